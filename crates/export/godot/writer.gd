# Writes out the text of a line, an option or a question.

const Bars = preload("bars.gd")
const Line = preload("line.gd")
const Lists = preload("lists.gd")
const Numbers = preload("numbers.gd")
const Rendered = preload("rendered.gd")
const Speakers = preload("speakers.gd")
const Variations = preload("variations.gd")

# What a link shows if its words come out empty, since it is on offer all the same.
const BLANK_LINK = "…"

var _values
var _rendered
# What `#` stands for.
var _number = 0.0


func _init(values):
	_values = values


# `owner` is a step or an option.
func write(owner, key = "text"):
	var text = owner[key]
	var line = Line.new()
	_rendered = Rendered.new()
	_rendered.is_escaped = owner.has("escaped")
	_write_pieces(text, line)
	_rendered.glue_after = line.glue_at_end()
	_rendered.text = line.finish(text[0] if text.size() > 0 else "")
	return _rendered


# Writes a `say` step, and moves its varying text on.
func write_line(step):
	var part = _values.part
	Variations.prepare(step["text"], part["varied"], _values.dice)
	var line = write(step)
	if _values.fault == null:
		Variations.advance(line.variations, part["varied"])
	if step.has("speaker"):
		line.speaker = part["story"].speakers[int(step["speaker"])]
		line.speaker_name = Speakers.name_of(line.speaker, _values.variables)
	return line


# The words of a link, as an option.
func write_link(link):
	var words = write(link)
	if words.text == "":
		words.text = BLANK_LINK
	return words


# `line` is what the `say` step came to.
static func is_only_tags(line, step):
	return line.tags.size() > 0 and _is_only_marks(step["text"])


# Whether a text has nothing that could show.
static func _is_only_marks(text):
	for piece in text:
		if piece is String:
			if piece.lstrip(Line.SPACES) != "":
				return false
		elif piece.has("show") or piece.has("number") or piece.has("link") or piece.has("bar"):
			return false
		elif not piece.has("tag"):
			for inner in Variations.inner_texts(piece):
				if not _is_only_marks(inner):
					return false
	return true


func _write_pieces(pieces, line):
	for piece in pieces:
		# The fault comes at the next step. To stop here keeps one line from filling memory first.
		if _values.fuel.work < 0:
			return
		if piece is String:
			_values.fuel.work -= piece.length()
			line.push(piece)
		elif piece.has("show"):
			_write_value(piece, line)
		elif piece.has("if"):
			_write_part(piece["then"] if _values.holds(piece["if"]) else piece["else"], line)
		elif piece.has("parts"):
			_write_selection(piece, line)
		elif piece.has("number"):
			line.push_value(Numbers.shown(_number))
		elif piece.has("link"):
			_rendered.links.append(piece["link"])
			var words = _write_apart(piece["text"])
			line.push(Rendered.LINK_START + (BLANK_LINK if words == "" else words) + Rendered.LINK_END)
		elif piece.has("bar"):
			_write_bar(piece, line)
		else:
			_pass_mark(piece, line)


func _write_value(piece, line):
	var value = _values.value(piece["show"])
	for each in Lists.texts_of(value):
		_values.fuel.work -= each.length()
	var text = "" if value is Array and _values.fuel.work < 0 else _values.shown(value)
	line.push_value(text.replace("*", Rendered.PLAIN_STAR) if piece.has("typed") else text)


func _write_bar(piece, line):
	var bar = {"value": _values.number(piece["bar"])}
	bar["max"] = _values.number(piece["max"])
	_values.fuel.work -= Bars.WIDTH
	_rendered.bars.append(bar)
	line.push(Rendered.BAR_START + Bars.as_text(bar))


func _write_part(pieces, line):
	line.open_part()
	_write_pieces(pieces, line)
	line.close_part()


func _write_selection(piece, line):
	var parts = piece["parts"]
	if piece.has("vary"):
		_rendered.variations.append(piece)
		_write_part(parts[Variations.part_of(piece, _values.part["varied"])], line)
		return
	var outer = _number
	_number = _values.number(piece["plural"])
	var part = _values.language.plural_part(_number)
	_write_part(parts[part if part < parts.size() else -1], line)
	_number = outer


func _write_apart(pieces):
	var line = Line.new()
	_write_pieces(pieces, line)
	return line.finish("")


# A tag, glue or a label.
func _pass_mark(piece, line):
	if piece.has("text"):
		_rendered.tags[piece["tag"]] = _write_apart(piece["text"]).replace(Rendered.PLAIN_STAR, "*")
	elif piece.has("tag"):
		_rendered.tags[piece["tag"]] = true
	elif piece.get("glue", "") == "after":
		line.glue_end(piece["spaced"])
	elif piece.has("glue") and line.is_blank():
		_rendered.glue_before = piece["spaced"]
	line.pass_edge()

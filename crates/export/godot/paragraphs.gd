# Makes paragraphs of a turn's lines. They become signals only once play has stopped, when it is
# known what glue joins and which links are on offer.

const Rendered = preload("rendered.gd")

# Each is a paragraph, or a signal as an Array.
var _shown = []
# The paragraph that glue can still add to, or null.
var _open = null
# From lines of nothing but tags. They go to the next line that has words.
var _tags = null


func add_line(given, is_only_tags):
	var line = given
	# The tags of a speaker's line, such as a mood, go to nobody else's.
	if _tags != null and line.is_interrupted_by(_tags):
		if line.text != "" or (is_only_tags and _tags.is_interrupted_by(line)):
			_shown.append(_tags)
			_tags = null
			_open = null
	if line.text == "":
		if _open != null and line.glue_before != null and _open.glue_after == null:
			_open.glue_after = line.glue_after
		if is_only_tags:
			_tags = Rendered.new() if _tags == null else _tags
			_tags.append(line)
		return
	if _tags != null:
		_tags.append(line)
		line = _tags
		_tags = null
	if _open != null and (_open.glue_after != null or line.glue_before != null) and not _open.is_interrupted_by(line):
		_open.append(line)
	else:
		_open = line
		_shown.append(line)


# A picture or a pause ends a paragraph. Anything else can happen in the middle of one.
func add_signal(pending):
	_shown.append(pending)
	if pending[0] in ["image_shown", "pause_requested"]:
		_open = null


# Each is a paragraph, or a signal as an Array. The last paragraph may have only tags.
func all():
	return _shown + ([] if _tags == null else [_tags])


func signals(are_links_offered):
	var found = []
	for each in all():
		if each is Array:
			found.append(each)
			continue
		var portrait = each.portrait()
		if portrait != "":
			found.append(["portrait_changed", portrait])
		if each.speaker != null and each.text != "":
			found.append(["speaker_shown", each.speaker_name, portrait])
		if each.tags.size() > 0:
			found.append(["tags_shown", each.tags])
		if each.text != "":
			found.append(["text_shown", each.words(), each.runs(are_links_offered)])
	return found

# Splits a paragraph at `*…*` and `**…**`, just as Talefold's own players do.

const Line = preload("line.gd")

const DIGITS = "0123456789"
const WORD_MARKS = DIGITS + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
const PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"


# Gives a list of {"text", "italic", "bold"}. If the text is `escaped`, its first stars are plain. So
# are those whose positions are in `plain`. `linked` gives the "link" for each position that has one,
# and `barred` the "bar".
static func runs(text, escaped, plain = {}, linked = {}, barred = {}):
	if linked.size() == 0 and barred.size() == 0 and not "*" in text:
		return [{"text": text, "italic": false, "bold": false}]
	var changes = _pair_stars(_as_paired(text, plain), escaped)
	var all = []
	var depths = [0, 0]
	var last_style = []
	for index in range(text.length()):
		if changes.has(index):
			depths[changes[index][0]] += changes[index][1]
			continue
		var style = [depths[0] > 0, depths[1] > 0, linked.get(index, -1), barred.get(index, -1)]
		if style != last_style:
			all.append({"text": "", "italic": style[0], "bold": style[1]})
			if linked.has(index):
				all[-1]["link"] = linked[index]
			if barred.has(index):
				all[-1]["bar"] = barred[index]
		all[-1]["text"] += text[index]
		last_style = style
	return all


# A plain star is paired as a letter would be.
static func _as_paired(text, plain):
	if plain.size() == 0:
		return text
	var paired = ""
	for index in range(text.length()):
		paired += "x" if plain.has(index) else text[index]
	return paired


# For each star that is markup: 0 for italics or 1 for bold, and whether it opens or closes.
static func _pair_stars(text, escaped):
	var changes = {}
	var open = []
	var end = 0
	while end < text.length():
		var start = end
		end += 1
		while text[start] == "*" and end < text.length() and text[end] == "*":
			end += 1
		# Stars inside a word pair only within it.
		while text[start] in Line.SPACES and open.size() > 0 and open[-1]["inside_word"]:
			open.pop_back()
		var before = text[start - 1] if start > 0 else " "
		var after = text[end] if end < text.length() else " "
		var is_sum = before in DIGITS and after in DIGITS
		if text[start] != "*" or end - start > 3 or is_sum or (escaped and start == 0):
			continue
		var starts_word = before in PUNCTUATION and after in WORD_MARKS
		while open.size() > 0 and start < end and not (before in Line.SPACES or starts_word):
			var opener = open[-1]
			var width = 2 if end - start >= 2 and opener["end"] - opener["start"] >= 2 else 1
			opener["end"] -= width
			for offset in range(width):
				changes[opener["end"] + offset] = [width - 1, 1]
				changes[start + offset] = [width - 1, -1]
			start += width
			if opener["start"] == opener["end"]:
				open.pop_back()
		if start < end and not after in Line.SPACES:
			open.append({"start": start, "end": end, "inside_word": before in WORD_MARKS})
	return changes

# The names and portraits of a story's `speakers`.

const Numbers = preload("numbers.gd")

# What Talefold takes for the same, beside capitals. A file's name cannot always have a space.
const ALIKE = {"-": " ", "_": " ", "\t": " ", "\u00A0": " ", "\u3000": " ", "ß": "ss", "ς": "σ", "’": "'"}


static func name_of(speaker, variables):
	var value = variables.get(speaker.get("variable"), speaker["name"])
	if not value is Array:
		return Numbers.shown(value)
	var joined = ""
	for at in range(value.size()):
		joined += (", " if at > 0 else "") + value[at]
	return joined


# For a paragraph that has these tags. "" if the speaker has none.
static func portrait(speaker, tags):
	var mood = tags.get("mood")
	if mood is String:
		var key = _key_of(mood)
		for each in speaker["moods"]:
			var spellings = [each["mood"]] + each.get("spellings", [])
			if mood in spellings or key in spellings:
				return each["src"]
	return speaker.get("src", "")


static func _key_of(mood):
	var plain = mood.to_lower()
	for mark in ALIKE:
		plain = plain.replace(mark, ALIKE[mark])
	var key = ""
	for word in plain.split(" ", false):
		key += word if key == "" else " " + word
	return key

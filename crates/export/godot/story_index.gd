# One exported story, with all that play or a save can name in it. The places here are shared, so
# play goes on from a copy.

const Places = preload("places.gd")
const Variations = preload("variations.gd")

var part
var first
var speakers
# The name of its status page, or "".
var status
var has_checkpoints = false
# By name, and by the key of each name that they have had. `Game` fills in the keys.
var sections = {}
var by_key = {}
# By a section's name: its position; the place after each of its lists; and all of its options.
var numbers = {}
var lists = {}
var options_in = {}
# By a section's name: the place after each of its `call`s and `play`s.
var detours = {}
# By id: the place after each step that play can wait at. A `draw` counts as a call.
var waits = {"call": {}, "play": {}, "ask": {}}
# By id: {"option", "section", "start"}, with the position of its "list" among its section's.
# A link has "is_link" instead, and a storylet has neither.
var options = {}
# By id: {"place"}, with the "option" that the label is on, if it is on one.
var labels = {}
# By key: the id of each label whose name no other has.
var labels_by_key = {}
# By id: the section of each varying text.
var variations = {}
# The names of the sections that can end the story.
var endings = {}
# By a pool's name: its sections, in order.
var pools = {}


func _init(story):
	part = story["part"]
	first = story["sections"][0]
	speakers = story.get("speakers", [])
	status = story.get("status", "")
	for section in story["sections"]:
		var name = section["name"]
		numbers[name] = sections.size()
		sections[name] = section
		lists[name] = []
		options_in[name] = []
		detours[name] = []
		if section.has("storylet"):
			_add_storylet(section)
		_add_steps(Places.start_of(section), null)


# `type` is as in the piece's record.
func has_piece(type, id):
	var others = {"section": sections, "option": options, "label": labels, "variation": variations}
	return (waits[type] if waits.has(type) else others[type]).has(id)


func _add_storylet(section):
	var pool = section["storylet"]["pool"]
	if not pools.has(pool):
		pools[pool] = []
	pools[pool].append(section)
	_add_option(section["storylet"], Places.start_of(section), {})


func _add_option(option, start, entry):
	entry["option"] = option
	entry["section"] = start["section"]
	entry["start"] = start
	options_in[start["section"]["name"]].append(option)
	_add_variations(option["text"] + option.get("reason", []), start["section"])
	# The first release gave no ids.
	if option.has("id"):
		options[option["id"]] = entry


# `option` is the one that these steps are directly under, or null.
func _add_steps(start, option):
	for at in range(start["steps"].size()):
		var step = start["steps"][at]
		_add_variations(step.get("text", []), start["section"])
		match step["do"]:
			"say":
				for link in step.get("links", []):
					var jump = Places.inside(Places.moved_to(start, at + 1), link["steps"])
					_add_option(link, jump, {"is_link": true})
					_add_steps(jump, link)
			"checkpoint":
				has_checkpoints = true
			"end":
				endings[start["section"]["name"]] = true
			"call", "draw", "play", "ask":
				_add_wait(step, Places.moved_to(start, at + 1))
			"offer":
				_add_list(Places.moved_to(start, at + 1))
			"branch":
				for branch in step["branches"]:
					_add_steps(Places.inside(Places.moved_to(start, at + 1), branch["steps"]), null)
			"label":
				var own = option if step.has("of_option") else null
				labels[step["name"]] = {"place": Places.moved_to(start, at), "option": own}


func _add_variations(text, section):
	for piece in text:
		if piece is String:
			continue
		if piece.has("vary"):
			variations[piece["id"]] = section
		for inner in Variations.inner_texts(piece):
			_add_variations(inner, section)


func _add_wait(step, after):
	if step["do"] in ["call", "play"]:
		detours[after["section"]["name"]].append(after)
	if step.has("id"):
		waits["call" if step["do"] == "draw" else step["do"]][step["id"]] = after


func _add_list(after):
	var in_section = lists[after["section"]["name"]]
	var list = in_section.size()
	var entries = Places.options_before(after)
	in_section.append(after)
	for at in range(entries.size()):
		var start = Places.inside(after, entries[at]["steps"], at)
		_add_option(entries[at], start, {"list": list})
		_add_steps(start, entries[at])

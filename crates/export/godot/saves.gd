# Writes the place in a story by name, and finds it again in one that may have been edited since.

const FORMAT = "talefold-godot-save"
const VERSION = 1
const SHAPE = {"dice": [], "variables": {}, "parts": [], "status": "", "outcome": "", "music": ""}
const PART_SHAPE = {"part": "", "section": "", "visits": {}, "used": [], "detours": []}


static func is_readable(save):
	if not _fits(save, SHAPE) or str(save.get("format")) != FORMAT or save["dice"].size() != 2:
		return false
	for number in save["dice"] + [save.get("version")]:
		if not is_number(number):
			return false
	return save["version"] == VERSION and save["parts"].size() > 0


static func is_number(value):
	return value is int or (value is float and not is_inf(value) and not is_nan(value))


static func step_before(place):
	return place["steps"][place["next"] - 1]


# If it is `waiting` for another part, its last detour is that `play`.
static func write_part(part, waiting):
	var detours = []
	for place in part["returns"] + ([part["place"]] if waiting else []):
		var step = step_before(place)
		var earlier = _detours(place["section"], _goal(step))
		var nth = 0
		while earlier[nth]["option"] != place["option"] or earlier[nth]["next"] != place["next"]:
			nth += 1
		detours.append({"from": place["section"]["name"], "to": _goal(step), "nth": nth})
	return {
		"part": part["story"]["part"],
		"section": part["place"]["section"]["name"],
		"visits": part["visits"].duplicate(),
		"used": part["used"].keys(),
		"detours": detours,
	}


# Gives null if the save is damaged, or its place is gone.
static func read_part(saved, stories, waiting):
	if not _fits(saved, PART_SHAPE) or not stories.has(saved["part"]):
		return null
	var story = stories[saved["part"]]
	var part = {"story": story, "visits": {}, "used": {}, "returns": []}
	for name in saved["visits"]:
		if _section(story, name) != null and is_number(saved["visits"][name]):
			part["visits"][_section(story, name)["name"]] = int(saved["visits"][name])
	for key in saved["used"]:
		part["used"][_renamed(story, str(key))] = true
	for detour in saved["detours"]:
		part["returns"].append(_find_detour(story, detour))
	if part["returns"].has(null) or _section(story, saved["section"]) == null:
		return null
	part["place"] = {"section": _section(story, saved["section"])}
	if waiting:
		part["place"] = part["returns"].pop_back()
	return part if part["place"] != null else null


static func _fits(value, shape):
	if not value is Dictionary:
		return false
	for key in shape:
		if typeof(value.get(key)) != typeof(shape[key]):
			return false
	return true


static func key_of(name):
	var key = ""
	for word in str(name).to_lower().split(" ", false):
		key += word if key == "" else " " + word
	return key


static func _section(story, name):
	return story["sections"].get(str(name), story["by_key"].get(key_of(name)))


# A `once` goes by its section's name and its own words.
static func _renamed(story, key):
	var cut = key.find(" > ")
	var section = _section(story, key.substr(0, cut)) if cut > 0 else null
	return key if section == null else section["name"] + key.substr(cut, key.length())


static func _goal(step):
	return step["to"] if step["do"] == "call" else step["part"]


# The place after each `call` or `play` in a section that goes there.
static func _detours(section, goal):
	var found = []
	for option in range(-1, section["options"].size()):
		var steps = section["steps"] if option < 0 else section["options"][option]["steps"]
		for index in range(steps.size()):
			if steps[index]["do"] in ["call", "play"] and _goal(steps[index]) == goal:
				found.append({"section": section, "option": option, "steps": steps, "next": index + 1})
	return found


static func _find_detour(story, saved):
	if not _fits(saved, {"from": "", "to": ""}) or _section(story, saved["from"]) == null:
		return null
	var goal = _section(story, saved["to"])
	var found = _detours(_section(story, saved["from"]), saved["to"] if goal == null else goal["name"])
	var nth = saved.get("nth")
	return found[int(nth)] if is_number(nth) and nth >= 0 and nth < found.size() else null

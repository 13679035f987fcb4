# Saves of version 1, which name an option by its words and a call by its order, and have no earlier
# turns. A story that was exported with no ids still writes them.
#
# Such a save does not say which edition made it. So it is read only if each thing that it names can
# be nothing else; and order alone is trusted only if nothing in the save shows an edit.

const History = preload("history.gd")
const Interpreter = preload("interpreter.gd")
const Parts = preload("parts.gd")
const Places = preload("places.gd")
const SavedLists = preload("saved_lists.gd")
const Saves = preload("saves.gd")
const Similarity = preload("similarity.gd")
const Variables = preload("variables.gd")

const SHAPE = {"dice": [], "variables": {}, "parts": [], "status": "", "outcome": "", "music": ""}
const PART_SHAPE = {"part": "", "section": "", "visits": {}, "used": [], "detours": []}
const DETOUR_SHAPE = {"from": "", "to": "", "nth": 0}
const STOPS = ["choosing", "waiting", "ended"]
const WITHOUT_EFFECT = ["say", "image", "music", "label", "sound", "background", "pause", "award", "checkpoint"]
const PUNCTUATION = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\u2018\u2019\u201C\u201D\u2013\u2014\u2026"

# As in `save_reader.gd`.
var play = null
var history = History.new()
var has_gone_back = false
var is_edited = false
var awarded = []

var _game
var _is_in_doubt = false
var _shows_an_edit = false
var _relies_on_order = false


static func write(current):
	var parts = []
	for depth in range(current.parts.size()):
		parts.append(_write_part(current.parts[depth], current.status_of(depth) == "waiting"))
	return {
		"format": Saves.FORMAT,
		"version": 1,
		"dice": current.dice_before_picks.duplicate() if current.picks.size() > 0 else current.values.dice.state(),
		"variables": current.values.variables.duplicate(),
		"parts": parts,
		"status": current.status,
		"outcome": current.outcome,
		"music": current.scenery["music"],
	}


# Says whether it is a save of this game, and undamaged.
func read(save, game, dice_seed):
	_game = game
	if not _is_readable(save) or not _is_same_game(save["parts"][0]):
		return false
	var loaded = Interpreter.new(game)
	loaded.begin({}, dice_seed)
	loaded.values.fault = null
	loaded.outbox.take()
	Saves.note_origin(history, loaded, {})
	_read_variables(save["variables"], loaded)
	var is_ended = save["status"] == "ended"
	for saved in save["parts"]:
		var is_last = loaded.parts.size() == save["parts"].size() - 1
		loaded.parts.append(_read_part(saved, save["status"] if is_last else "waiting"))
	if loaded.parts.has(null) or (not is_ended and (_is_in_doubt or (_shows_an_edit and _relies_on_order))):
		return true
	# Which turn it was is not known, but 0 would make it the opening.
	loaded.turn = 1
	loaded.outcome = save["outcome"]
	loaded.scenery["music"] = save["music"]
	loaded.values.dice.set_state(save["dice"])
	loaded.resume(save["status"])
	play = null if loaded.status == "faulted" else loaded
	return true


# If it is waiting for another part, its last detour is that `play`.
static func _write_part(part, is_waiting):
	var detours = []
	for place in part["returns"] + ([part["place"]] if is_waiting else []):
		var step = Places.step_before(place)
		var goal = step["to"] if step["do"] == "call" else step["part"]
		var earlier = _detours(part["story"], place["section"], step["do"], goal)
		var nth = 0
		while earlier[nth]["option"] != place["option"] or earlier[nth]["next"] != place["next"]:
			nth += 1
		detours.append({"from": place["section"]["name"], "to": goal, "nth": nth})
	return {
		"part": part["story"].part,
		"section": part["place"]["section"]["name"],
		"visits": part["visits"].duplicate(),
		"used": part["used"].keys(),
		"detours": detours,
	}


static func _is_readable(save):
	if not Saves.fits(save, SHAPE) or not Saves.are_dice(save["dice"]) or save["parts"].size() == 0:
		return false
	for part in save["parts"]:
		if not Saves.fits(part, PART_SHAPE):
			return false
		for detour in part["detours"]:
			if not Saves.fits(detour, DETOUR_SHAPE):
				return false
		for name in part["visits"]:
			if not Saves.fits(part["visits"], {name: 0}):
				return false
	return save["status"] in STOPS and (save["status"] != "ended" or save["parts"].size() == 1)


# It names no game. It is taken for this one's if this has its file, and half of the sections that
# it has visited.
func _is_same_game(saved):
	var story = _game.story_keyed(_game.key_of(saved["part"]))
	if story == null:
		return false
	var found = 0
	for name in saved["visits"]:
		found += int(_section(story, name) != null)
	return 2 * found >= saved["visits"].size()


# The section of this name, or the one that it has been folded into. Null if there is neither.
func _section(story, name):
	var label = _label_for(story, name)
	return _own_section(story, name) if label == null else story.labels[label]["place"]["section"]


func _own_section(story, name):
	return story.sections.get(name, _game.find_by_key(_game.key_of(name), story.by_key))


# The label that marks where a section was folded into another, or null.
func _label_for(story, name):
	return _game.find_by_key(_game.key_of(name), story.labels_by_key) if _own_section(story, name) == null else null


func _read_variables(saved, loaded):
	var unsaved = loaded.values.variables.duplicate()
	var gone = []
	for name in saved:
		var variable = _game.find_by_key(_game.key_of(name), _game.variables)
		if variable == null:
			gone.append(saved[name])
		else:
			unsaved.erase(variable["name"])
			# If it cannot take its value, only a blank one is surely no loss.
			if not Variables.store(loaded.values.variables, variable, saved[name]):
				_shows_an_edit = true
				_is_in_doubt = _is_in_doubt or loaded.values.holds(Saves.read_value(saved[name]))
		_shows_an_edit = _shows_an_edit or variable == null or variable["name"] != str(name)
	_shows_an_edit = _shows_an_edit or unsaved.size() > 0
	# A new variable might be one that is gone, renamed.
	for value in gone:
		for first in unsaved.values():
			_is_in_doubt = _is_in_doubt or (Variables.type_of(value) == Variables.type_of(first) and value != first)


# Null if its place is gone.
func _read_part(saved, status):
	var story = _game.story_keyed(_game.key_of(saved["part"]))
	if story == null:
		return null
	var part = Parts.make(story)
	_read_visits(saved["visits"], part)
	_read_used(saved["used"], part)
	for index in range(saved["detours"].size()):
		var is_play = status == "waiting" and index == saved["detours"].size() - 1
		var place = _find_detour(saved["detours"][index], "play" if is_play else "call", part)
		if place == null and status != "ended":
			return null
		if place != null:
			part["returns"].append(place)
	if status == "waiting":
		part["place"] = part["returns"].pop_back()
		return null if part["place"] == null else part
	var section = _section(story, saved["section"])
	if section == null:
		return null
	part["place"] = {"section": section} if status == "ended" else _list_of(story, saved["section"])
	return null if part["place"] == null else part


# A section had only one list then. Any others are taken to have been added after it, or inside it.
func _list_of(story, name):
	var label = _label_for(story, name)
	if label != null:
		return SavedLists.list_after(story.labels[label]["place"])
	var lists = story.lists[_own_section(story, name)["name"]]
	return lists[0] if lists.size() > 0 else null


func _read_visits(saved, part):
	var has_lost_one = false
	for name in saved:
		var section = _section(part["story"], name)
		has_lost_one = has_lost_one or section == null
		_shows_an_edit = _shows_an_edit or section == null or section["name"] != str(name)
		var label = _label_for(part["story"], name)
		if label != null:
			part["labels"][label] = int(saved[name])
		elif section != null:
			part["visits"][section["name"]] = part["visits"].get(section["name"], 0) + int(saved[name])
	# A section whose visits are counted might be one that is gone, renamed.
	for name in _counted(part["story"].sections, {}) if has_lost_one else {}:
		_is_in_doubt = _is_in_doubt or not (part["visits"].has(name) or part["labels"].has(name))


static func _counted(value, names):
	if value is Dictionary and value.get("op") is String and value["op"] == "visits":
		names[value.get("label", value.get("name"))] = true
	elif value is Dictionary or value is Array:
		for inner in value.values() if value is Dictionary else value:
			_counted(inner, names)
	return names


# A `once` goes by its section's name and its own words. Namesakes have a number on a second line.
func _read_used(saved, part):
	var options = {}
	for section in part["story"].sections.values():
		for option in part["story"].options_in[section["name"]]:
			if option.has("once"):
				options[option["once"]] = [section["name"], option]
	var missing = []
	for each in saved:
		var name = str(each)
		var cut = name.find(" > ")
		var section = _section(part["story"], name.substr(0, cut)) if cut > 0 else null
		var words = name.substr(cut + 3, name.length())
		if section != null and not options.has(name):
			name = section["name"] + " > " + words
		if options.has(name):
			part["used"][name] = options[name][1].get("id", "")
			_relies_on_order = _relies_on_order or "\n" in name or options.has(name + "\n2")
		else:
			missing.append([null if section == null else section["name"], words])
	for each in missing:
		_shows_an_edit = true
		_find_corrected(each[0], each[1], options, part)


# Only a single keystroke is taken for a typo, since "Kill the prince" is two from "Kiss the prince".
# Any other option that might be this one is offered again, unless that could pay twice.
func _find_corrected(section, words, options, part):
	var was = _plain(words.split("\n")[0])
	var said = _game.identity.get("was", {}).get(_game.key_of(words))
	var corrected = []
	var might_pay = false
	for name in options:
		if part["used"].has(name):
			continue
		var home = options[name][0]
		var now = _plain(name.substr(home.length() + 3, name.length()).split("\n")[0])
		var is_typo = Similarity.typo_distance(was, now) == 1
		var is_corrected = now == was or is_typo or (said != null and _plain(said) == now)
		if is_corrected and home == section and not "\n" in words:
			corrected.append(name)
		if is_corrected or home == section:
			might_pay = might_pay or _has_effect(options[name][1], home)
	if corrected.size() == 1:
		part["used"][corrected[0]] = options[corrected[0]][1].get("id", "")
	else:
		_is_in_doubt = _is_in_doubt or might_pay


static func _plain(words):
	var plain = ""
	for mark in words.to_lower():
		if not mark in PUNCTUATION:
			plain += mark
	return words if plain == "" else plain


static func _has_effect(option, section):
	if option.has("pool"):
		return true
	for step in option["steps"]:
		var is_back = step["do"] == "jump" and step.get("to", "") == section
		if not step["do"] in WITHOUT_EFFECT and not is_back:
			return true
	return false


# The place after each `call`, or each `play`, in a section that goes to this goal.
static func _detours(story, section, type, goal):
	var found = []
	for place in story.detours[section["name"]]:
		var step = Places.step_before(place)
		if step["do"] == type and step.get("to" if type == "call" else "part", "") == goal:
			found.append(place.duplicate())
	return found


func _find_detour(saved, type, part):
	var from = _section(part["story"], saved["from"])
	var goal = _section(part["story"], saved["to"]) if type == "call" else {"name": saved["to"]}
	if from == null or goal == null:
		return null
	var found = _detours(part["story"], from, type, goal["name"])
	if saved["nth"] < 0 or saved["nth"] >= found.size():
		return null
	_relies_on_order = _relies_on_order or found.size() > 1
	return found[int(saved["nth"])]

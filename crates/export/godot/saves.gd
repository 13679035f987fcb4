# The save format. It names each piece of content by its id, so that a save outlives edits. It holds
# the turn now in full, each earlier turn as the changes from the one after it, the older turns
# that have a checkpoint, and the records of the sections that those name. `lasting.gd` adds its own keys.

const Lists = preload("lists.gd")
const Numbers = preload("numbers.gd")
const Pieces = preload("pieces.gd")
const Places = preload("places.gd")
const SavedLists = preload("saved_lists.gd")
const Variables = preload("variables.gd")

const FORMAT = "talefold-godot-save"
const VERSION = 2
# The values of an interpreter's `status` at which it can be saved.
const STOPS = ["choosing", "asking", "waiting", "ended"]
# Godot's JSON keeps every digit of a whole number below this, and not of other numbers.
const LARGEST_PLAIN = 1e14


# 0 for anything that is not a save.
static func version_of(save):
	var is_save = fits(save, {"format": "", "version": 0}) and save["format"] == FORMAT
	return save["version"] if is_save else 0


# Whether it is a Dictionary with a value of the same type as each of the shape's.
static func fits(value, shape):
	if not value is Dictionary:
		return false
	for key in shape:
		var field = value.get(key)
		if not (Numbers.is_number(field) if shape[key] is int else typeof(field) == typeof(shape[key])):
			return false
	return true


static func are_dice(dice):
	return dice.size() == 2 and Numbers.is_number(dice[0]) and Numbers.is_number(dice[1])


# It shares parts with the playthrough.
static func write(play, history):
	var game = play.game
	var now = write_turn(play, null)
	var later = now
	var earlier = []
	var needed = {}
	_note_needs(game, now, now, needed)
	for at in range(history.earlier.size() - 1, -1, -1):
		earlier.append(history.changes(at, later))
		later = history.earlier[at]["turn"]
		_note_needs(game, later, earlier[-1], needed)
	for turn in history.named:
		_note_needs(game, turn, turn, needed)
	var made_by = {"title": game.source["title"], "part": game.first_story().part}
	for key in ["edition", "sample", "keys"]:
		made_by[key] = game.identity[key]
	made_by["id"] = game.identity.get("id", "")
	if game.identity.has("logic"):
		made_by["logic"] = game.identity["logic"]
	var pieces = {}
	for part in needed:
		pieces[part] = _records(game.identity["stories"][part]["pieces"], needed[part])
	var save = {
		"format": FORMAT,
		"version": VERSION,
		"game": made_by,
		"now": now,
		"earlier": earlier,
		"origin": history.origin,
		"given": write_values(history.given),
		"variables": game.identity["variables"]["pieces"],
		"pieces": pieces,
	}
	if history.named.size() > 0:
		save["checkpoints"] = history.named
	return save


# `answer` is the id of the option that is taken here, what is typed, the outcome of the part, or null.
static func write_turn(play, answer):
	# Not a list, so that each turn differs from the last by little.
	var parts = {}
	for depth in range(play.parts.size()):
		parts[str(depth)] = _write_part(play.parts[depth], play.status_of(depth))
	var turn = {
		"turn": play.turn,
		"status": play.status,
		"outcome": play.outcome,
		"music": play.scenery["music"],
		"played": play.played,
		"dice": play.values.dice.state(),
		"variables": write_values(play.values.variables),
		"parts": parts,
	}
	for key in ["background", "portrait"]:
		if play.scenery[key] != "":
			turn[key] = play.scenery[key]
	# An ending is nowhere to go back to.
	if play.checkpoints.size() > 0 and play.status != "ended":
		turn["checkpoints"] = play.checkpoints.duplicate()
	if play.picks.size() > 0:
		turn["picks"] = play.picks
	if answer != null:
		turn["answer"] = answer
	return turn


# `play` has its first values, and has not taken a step.
static func note_origin(history, play, given):
	history.origin = {"variables": write_values(play.values.variables), "dice": play.values.dice.state()}
	for name in given:
		Variables.store(history.given, play.game.variable_named(name), given[name])


# A number that JSON would round is written as its bits, in an Array. So a list is {"list"}.
static func write_values(values):
	var written = values.duplicate()
	for name in values:
		var value = values[name]
		if value is float and (value != floor(value) or abs(value) >= LARGEST_PLAIN):
			written[name] = [Marshalls.variant_to_base64(value)]
		elif value is Array:
			written[name] = {"list": value}
	return written


# Null if it cannot be read.
static func read_value(written):
	if written is Dictionary:
		return written["list"].duplicate() if Lists.is_list(written.get("list")) else null
	var value = written
	if value is Array and value.size() == 1 and value[0] is String:
		value = Marshalls.base64_to_variant(value[0])
	if value is String or value is bool:
		return value
	return value * 1.0 if Numbers.is_number(value) else null


static func _write_part(part, status):
	var returns = []
	for place in part["returns"]:
		returns.append(Places.step_before(place)["id"])
	var used = {}
	for id in part["used"].values():
		used[id] = true
	var varied = {}
	for id in part["varied"]:
		varied[id] = part["varied"][id] * 1.0
	var written = {
		"part": part["story"].part,
		"at": part["place"]["section"]["name"],
		"play": Places.step_before(part["place"])["id"] if status == "waiting" else "",
		"returns": returns,
		"visits": part["visits"].duplicate(),
		"used": used,
	}
	var optional = {"links": part["links"], "labels": part["labels"], "varied": write_values(varied)}
	for key in optional:
		if optional[key].size() > 0:
			written[key] = optional[key].duplicate()
	var among = SavedLists.options_naming(part["story"], part["place"]) if status == "choosing" else null
	if among != null:
		written["among"] = among
	if status == "asking":
		written["ask"] = Places.step_before(part["place"])["id"]
	return written


# Notes, by story and number, the sections that a turn names: true if all that is in one is needed.
# What is not among the `changes` has been noted for the turn after it.
static func _note_needs(game, turn, changes, needed):
	for depth in changes.get("parts", {}):
		if not turn["parts"].has(depth):
			continue
		var part = turn["parts"][depth]
		var changed = part if changes["parts"][depth].has("part") else changes["parts"][depth]
		var story = game.stories[part["part"]]
		if not needed.has(part["part"]):
			needed[part["part"]] = {}
		var sections = needed[part["part"]]
		for name in _sections_named(story, part, changed):
			sections[story.numbers[name]] = true
		for id in changed.get("returns", []):
			# A call is known by its target, so a rename of that must be seen too.
			var target = story.numbers.get(Places.step_before(story.waits["call"][id]).get("to"))
			if target != null:
				sections[target] = sections.get(target, false)


static func _sections_named(story, part, changed):
	var names = [part["at"]]
	for id in _still_there("used", part, changed) + part.get("links", []):
		names.append(story.options[id]["section"]["name"])
	for id in _still_there("labels", part, changed):
		names.append(story.labels[id]["place"]["section"]["name"])
	for id in _still_there("varied", part, changed):
		names.append(story.variations[id]["name"])
	for id in changed.get("returns", []):
		names.append(story.waits["call"][id]["section"]["name"])
	return names


# The ids under this key that have changed, but for those that the change takes away.
static func _still_there(key, part, changed):
	var ids = []
	for id in changed.get(key, {}) if part.has(key) else []:
		if part[key].has(id):
			ids.append(id)
	return ids


# A section whose visits are counted is always recorded, if only by itself.
static func _records(sections, needed):
	var records = []
	for number in range(sections.size()):
		var all = sections[number]
		if needed.get(number, false):
			records.append(all)
		elif needed.has(number) or int(all.substr(0, 20).split(" ")[2]) & Pieces.REMEMBERED:
			records.append(all.split("\n", true, 1)[0])
	return records

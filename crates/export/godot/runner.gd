# Plays a story that Talefold has exported. Connect to the signals, and call `start`.
extends Node

# One paragraph. `runs` is the same, split by emphasis: a list of {"text", "italic", "bold"}.
signal text_shown(text, runs)
signal image_shown(path, description)
# Loop it until the next. The path is "" for silence.
signal music_changed(path)
# Answer with `choose`.
signal choices_offered(labels)
# A `play` statement. Answer with `finish_part`, or if it is a story with `play_part`.
signal part_requested(part)
signal ended(outcome)
# A mistake in the story, such as a choice with no option left.
signal faulted(message, file, line)

const Emphasis = preload("emphasis.gd")
const Expressions = preload("expressions.gd")
const Saves = preload("saves.gd")

const MOST_STEPS = 1000000
const STEPS_A_SIGNAL = 50
const DEEPEST_CALL = 10000
const DEEPEST_PLAY = 100
# An endless loop would otherwise tell thousands.
const SIGNALS_KEPT_AT_FAULT = 100

var title = ""

var _game = {}
var _media_folder = ""
var _stories = {}
var _variables = {}
var _values = Expressions.new()
# Each but the last is waiting for the next to end.
var _parts = []
# "", "running", "choosing", "waiting", "ended" or "faulted".
var _status = ""
var _outcome = ""
var _music = ""
var _offered = []
# So that the same options come again, whatever was left to chance.
var _dice_before_offer = []
var _untold = []
var _is_telling = false


# Takes a story as `talefold export --to json` writes it. An exported script has done this already.
func use(game, media_folder):
	_game = game
	_media_folder = media_folder
	title = game["title"]
	for variable in game["variables"]:
		_variables[Saves.key_of(variable["name"])] = variable
	for story in game["stories"]:
		var own = {"part": story["part"], "first": story["sections"][0], "sections": {}, "by_key": {}}
		for section in story["sections"]:
			own["sections"][section["name"]] = section
			for each in section.get("was", []) + [section["name"]]:
				own["by_key"][Saves.key_of(each)] = section
		_stories[story["part"]] = own


# Starts, or starts again. The same seed and choices give the same story as Talefold's `--seed`.
func start(first_values = {}, dice_seed = null):
	_untold = []
	_set_music("")
	if _begin(first_values, _any_seed() if dice_seed == null else dice_seed):
		_enter(_game["stories"][0]["part"])
	_tell()


# Counts from 0, among the labels. Says whether that option was on offer.
func choose(index):
	if _status != "choosing" or index < 0 or index >= _offered.size():
		return false
	var section = _parts[-1]["place"]["section"]
	var option = section["options"][_offered[index]]
	if option.has("once"):
		_parts[-1]["used"][option["once"]] = true
	_parts[-1]["place"] = {
		"section": section, "option": _offered[index], "steps": option["steps"], "next": 0
	}
	_run()
	_tell()
	return true


# Says whether a part had been requested.
func finish_part(outcome):
	if _status != "waiting":
		return false
	_values.variables[_last_step()["sets"]] = str(outcome)
	_run()
	_tell()
	return true


# Plays the part that was requested, if it is a story, and says whether it is.
func play_part():
	if _status != "waiting" or not _stories.has(_last_step()["part"]):
		return false
	if _parts.size() >= DEEPEST_PLAY:
		var words = "`%s` is played %d parts deep, and none has ended"
		_fault(words % [_last_step()["part"], DEEPEST_PLAY], _last_step()["line"])
	else:
		_enter(_last_step()["part"])
	_tell()
	return true


# A float, a bool or a String; or null if there is none of that name, or the story has not started.
func get_variable(variable):
	return _values.variables.get(_variables.get(Saves.key_of(variable), {}).get("name"))


# Says whether there is such a variable, of that type. At a choice, it offers the options again.
func set_variable(variable, value):
	if _status == "" or not _store(variable, value):
		return false
	if _status == "choosing":
		_set_dice(_dice_before_offer)
		_offer()
		_tell()
	return true


# A Dictionary of plain values, by name. Gives null before the start, and after a fault.
func save():
	if not _status in ["choosing", "waiting", "ended"]:
		return null
	var parts = []
	for part in _parts:
		parts.append(Saves.write_part(part, _status == "waiting" or parts.size() < _parts.size() - 1))
	return {
		"format": Saves.FORMAT,
		"version": Saves.VERSION,
		"dice": _dice_before_offer.duplicate() if _status == "choosing" else _dice(),
		"variables": _values.variables.duplicate(),
		"parts": parts,
		"status": _status,
		"outcome": _outcome,
		"music": _music,
	}


# Tells the music and the choices again. False, with nothing changed, if the place is gone.
func restore(saved):
	var parts = _read_parts(saved) if Saves.is_readable(saved) else null
	if parts == null:
		return false
	_untold = []
	# A variable that is new since the save keeps its first value.
	if _begin({}, _any_seed()):
		for variable in saved["variables"]:
			_store(variable, saved["variables"][variable])
		_parts = parts
		_values.part = parts[-1]
		_set_dice(saved["dice"])
		_set_music(saved["music"])
		if saved["status"] == "choosing":
			_offer()
		elif saved["status"] == "waiting":
			_stop("waiting", ["part_requested", _last_step()["part"]])
		else:
			_end(saved["outcome"])
	_tell()
	return true


func _read_parts(saved):
	var parts = []
	for each in saved["parts"]:
		var waiting = saved["status"] == "waiting" or parts.size() < saved["parts"].size() - 1
		var part = Saves.read_part(each, _stories, waiting)
		if part == null or (waiting and Saves.step_before(part["place"])["do"] != "play"):
			return null
		parts.append(part)
	var has_options = parts[-1]["place"]["section"]["options"].size() > 0
	var stands = {"choosing": has_options, "waiting": true, "ended": parts.size() == 1}
	return parts if stands.get(saved["status"], false) else null


func _any_seed():
	var generator = RandomNumberGenerator.new()
	generator.randomize()
	return generator.randi()


func _dice():
	return [_values.dice.high, _values.dice.low]


func _set_dice(halves):
	_values.dice.high = int(halves[0]) & 0xFFFFFFFF
	_values.dice.low = int(halves[1]) & 0xFFFFFFFF


func _store(variable, value):
	var known = _variables.get(Saves.key_of(variable))
	var type = "text" if value is String else "bool" if value is bool else "number"
	if known == null or not type in known["types"]:
		return false
	if type == "number" and not Saves.is_number(value):
		return false
	_values.variables[known["name"]] = value * 1.0 if type == "number" else value
	return true


# Gives every variable its first value, and says whether that met no fault.
func _begin(given, dice_seed):
	_parts = []
	_outcome = ""
	_values.fault = null
	_values.part = {"visits": {}, "used": {}}
	_values.dice.start(int(dice_seed))
	for variable in _game["variables"]:
		_values.variables[variable["name"]] = _values.value(variable["first"])
	var is_given = {}
	for variable in given:
		if _store(variable, given[variable]):
			is_given[Saves.key_of(variable)] = true
		else:
			push_error("The story has no variable called `%s`, of that type." % variable)
	for story in _game["stories"]:
		for first in story["first_values"]:
			if not is_given.has(Saves.key_of(first["name"])):
				_values.variables[first["name"]] = _values.value(first["to"])
			if _values.fault != null:
				_stop("faulted", ["faulted", _values.fault[0], first["file"], int(_values.fault[1])])
				return false
	return true


func _enter(part):
	_parts.append({"story": _stories[part], "visits": {}, "used": {}, "returns": []})
	_go_to(_stories[part]["first"])
	_run()


func _go_to(section):
	var part = _parts[-1]
	part["visits"][section["name"]] = part["visits"].get(section["name"], 0) + 1
	part["place"] = {"section": section, "option": -1, "steps": section["steps"], "next": 0}


func _last_step():
	return Saves.step_before(_parts[-1]["place"])


func _run():
	_status = "running"
	var steps = 0
	while steps + STEPS_A_SIGNAL * _untold.size() < MOST_STEPS:
		steps += 1
		_values.part = _parts[-1]
		_values.part["place"]["next"] += 1
		var step = _last_step()
		if not step.has("if") or _values.holds(step["if"]):
			if _values.fault == null:
				_take(step, _values.part)
		if _values.fault != null and _status != "faulted":
			_fault(_values.fault[0], _values.fault[1])
		if _status != "running":
			return
	var section = _parts[-1]["place"]["section"]
	var words = "the story loops through `%s` for ever, without reaching a choice or an ending"
	_fault(words % section["name"], section["line"])


func _take(step, part):
	match step["do"]:
		"say":
			var text = _values.write(step["text"])
			if text != "" and _values.fault == null:
				_untold.append(["text_shown", text, Emphasis.runs(text, step.has("escaped"))])
		"set":
			var value = _values.value(step["to"])
			if _values.fault == null:
				_values.variables[step["name"]] = value
		"image":
			_untold.append(["image_shown", _media_folder + step["src"], step["alt"]])
		"music":
			_music = step.get("src", "")
			_tell_of_music()
		"jump":
			_go_to(part["story"]["sections"][step["to"]])
		"call":
			if part["returns"].size() >= DEEPEST_CALL:
				_fault("the story is %d calls deep, and none has returned" % DEEPEST_CALL, step["line"])
			else:
				part["returns"].append(part["place"])
				_go_to(part["story"]["sections"][step["to"]])
		"return":
			if part["returns"].size() == 0:
				_fault("`!RETURN!` has no `~ call` to return to", step["line"])
			else:
				part["place"] = part["returns"].pop_back()
		"offer":
			_offer()
		"play":
			_stop("waiting", ["part_requested", step["part"]])
		"end":
			var outcome = _values.value(step.get("outcome", part["place"]["section"]["name"]))
			if _values.fault == null:
				_end(outcome)


func _offer():
	var section = _parts[-1]["place"]["section"]
	var labels = []
	_offered = []
	_dice_before_offer = _dice()
	for index in range(section["options"].size()):
		var option = section["options"][index]
		var label = _values.write(option["text"]) if _values.holds(option.get("if", true)) else ""
		if label != "":
			_offered.append(index)
			labels.append(label)
	if _values.fault != null:
		_fault(_values.fault[0], _values.fault[1])
	elif labels.size() == 0:
		_fault("no option of `%s` is on offer" % section["name"], section["line"])
	else:
		_stop("choosing", ["choices_offered", labels])


func _end(outcome):
	if _parts.size() > 1:
		_parts.pop_back()
		_values.variables[_last_step()["sets"]] = outcome
	else:
		_outcome = outcome
		_stop("ended", ["ended", outcome])


func _set_music(path):
	if path != _music:
		_music = path
		_tell_of_music()


func _tell_of_music():
	_untold.append(["music_changed", _media_folder + _music if _music != "" else ""])


func _fault(message, line):
	if _untold.size() > SIGNALS_KEPT_AT_FAULT:
		_untold.resize(SIGNALS_KEPT_AT_FAULT)
	_stop("faulted", ["faulted", message, _parts[-1]["place"]["section"]["file"], int(line)])


func _stop(status, news):
	_status = status
	_untold.append(news)


# Signals go out only once play has stopped, and one at a time, so a handler may call any method.
func _tell():
	if _is_telling:
		return
	_is_telling = true
	while _untold.size() > 0:
		callv("emit_signal", _untold.pop_front())
	_is_telling = false

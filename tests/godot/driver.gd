# Plays each of the runs in plan.gd, and prints every signal as a line of JSON.
extends SceneTree

const Numbers = preload("addons/talefold/numbers.gd")
const Plan = preload("plan.gd")
const SIGNALS = [
	"tags_shown",
	"text_shown",
	"image_shown",
	"music_changed",
	"options_shown",
	"choices_offered",
	"question_asked",
	"answer_refused",
	"part_requested",
	"ended",
	"faulted",
	"message_said",
	"speaker_shown",
	"portrait_changed",
	"background_changed",
	"sound_played",
	"pause_requested",
	"award_won",
	"checkpoint_reached",
]

var _story
var _is_quiet = false
var _hears_of_moves = false
var _holds_pauses = false
var _slot
# The music, the background and the portrait, as this story has sent them.
var _scenery = []
# The sounds and the awards since `print_staging`.
var _cues = []
var _offered = []
var _options = []
# The id and the arguments of the message that the next signal has.
var _message = []


func _init():
	for run in Plan.RUNS:
		_say(["run"])
		_play(run)
	print("@done")
	quit(0)


func _play(run):
	var script = load(run["script"])
	_hears_of_moves = run.get("hears_of_moves", false)
	_holds_pauses = run.get("holds_pauses", false)
	_story = _listen_to(script.new())
	_story.start(run["set"], run["seed"])
	for input in run["inputs"]:
		if run["restores"]:
			_carry_over_to(script.new())
		if has_method(input[0]):
			callv(input[0], input[1])
		else:
			_say(["took", _story.callv(input[0], input[1])])
	print_variables(run["variables"])
	_story.free()


func print_variables(variables):
	for variable in variables:
		var value = _story.get_variable(variable)
		_say(["variable", variable, _shown(value) if value != null else null])


func _shown(value):
	if not value is Array:
		return Numbers.shown(value)
	var joined = ""
	for at in range(value.size()):
		joined += (", " if at > 0 else "") + value[at]
	return joined


# Takes the first of these options that is on offer, for as long as one is.
func play_on(wanted):
	for _turn in range(30):
		var indexes = []
		for label in wanted:
			if label in _offered:
				indexes.append(_offered.find(label))
		if indexes.size() == 0 or not _story.choose(indexes[0]):
			return


func print_turn():
	_say(["turn", _story.get_turn()])


func print_save():
	print("@" + _godots_json(_story.save()))


func print_staging(shows_cues):
	var status = null
	if _story.status_title != "":
		status = []
		for entry in _story.get_status():
			status += _entry_lines(entry)
	var awards = []
	for award in _story.get_awards():
		awards.append([award["name"], award["description"]])
	var checkpoints = []
	for checkpoint in _story.get_checkpoints():
		checkpoints.append(checkpoint["name"])
	_say(["staging", _scenery, awards, _story.award_count, checkpoints, status, _cues if shows_cues else null])
	_cues = []


# As the signals for an entry of the status page would be printed.
func _entry_lines(entry):
	if entry.has("image"):
		return [["image", entry["image"], entry["description"]]]
	if entry.has("message"):
		return [["notice", entry["text"], entry["message"]["id"], entry["message"]["args"]]]
	var lines = [["speaker", entry["speaker"], entry["portrait"]]] if entry["speaker"] != "" and entry["text"] != "" else []
	lines += [["tags", entry["tags"]]] if entry["tags"].size() > 0 else []
	return lines + ([["text", entry["text"], _drawn(entry["runs"])]] if entry["text"] != "" else [])


func save_in_slot():
	_slot = _from_json(_godots_json(_story.save()))


func load_slot():
	_say(["took", _story.restore(_slot)])


# As a program would that has been closed and opened again.
func inherit_slot():
	var script = _story.get_script()
	_story.free()
	_story = _listen_to(script.new())
	_say(["took", _story.inherit(_slot)])


# Saves as JSON, and restores that in another script.
func update_to(path):
	var saved = _from_json(_godots_json(_story.save()))
	_story.free()
	_story = _listen_to(load(path).new())
	_say(["took", _story.restore(saved)])


func _godots_json(value):
	if Engine.get_version_info()["major"] < 4:
		return Engine.get_singleton("JSON").call("print", value)
	return ClassDB.call("instantiate", "JSON").call("stringify", value)


func _from_json(text):
	if Engine.get_version_info()["major"] < 4:
		return Engine.get_singleton("JSON").call("parse", text).result
	return ClassDB.call("instantiate", "JSON").call("parse_string", text)


func _carry_over_to(other):
	var saved = _story.save()
	if saved == null:
		other.free()
		return
	_story.free()
	_story = _listen_to(other)
	_is_quiet = true
	var is_restored = _story.restore(Marshalls.base64_to_variant(Marshalls.variant_to_base64(saved)))
	_is_quiet = false
	if not is_restored:
		_say(["not restored"])


func _listen_to(story):
	_scenery = ["", "", ""]
	_cues = []
	for each in SIGNALS + (["moved_back"] if _hears_of_moves else []):
		if Engine.get_version_info()["major"] < 4:
			story.call("connect", each, self, "_on_" + each)
		else:
			story.call("connect", each, get("_on_" + each))
	return story


func _say(line):
	if not _is_quiet:
		print("@" + _json(line))


# Godot 3's own leaves some marks unescaped.
func _json(value):
	if value is String:
		var text = value.replace("\\", "\\\\").replace("\"", "\\\"")
		return "\"" + text.replace("\t", "\\t").replace("\n", "\\n") + "\""
	if value is Dictionary:
		var fields = ""
		for key in value:
			fields += ("" if fields == "" else ",") + _json(key) + ":" + _json(value[key])
		return "{" + fields + "}"
	if value is float:
		return Numbers.shown(value)
	if not value is Array:
		return "null" if value == null else str(value).to_lower()
	var items = ""
	for item in value:
		items += ("" if items == "" else ",") + _json(item)
	return "[" + items + "]"


func _drawn(runs):
	var drawn = []
	for run in runs:
		if run["text"] != "":
			drawn.append([run["text"], run["italic"], run["bold"]] + ([run["link"]] if run.has("link") else []))
		if run.has("bar"):
			drawn[-1].append([Numbers.shown(run["bar"]["value"]), Numbers.shown(run["bar"]["max"])])
	return drawn


func _take_message():
	var message = _message
	_message = []
	return message


func _on_message_said(id, args):
	_message = [id, args]


func _on_tags_shown(tags):
	_say(["tags", tags])


func _on_text_shown(text, runs):
	_say(["text", text, _drawn(runs)] + _take_message())


func _on_image_shown(path, description):
	_say(["image", path, description])


func _on_music_changed(path):
	_scenery[0] = path
	_say(["music", path])


func _on_background_changed(path):
	_scenery[1] = path
	_say(["background", path])


func _on_portrait_changed(path):
	_scenery[2] = path
	_say(["portrait", path])


func _on_speaker_shown(speaker, portrait):
	_say(["speaker", speaker, portrait])


func _on_sound_played(path):
	_cues.append(["sound", path])
	_say(_cues[-1])


func _on_award_won(award, description):
	_cues.append(["award", award, description])
	_say(_cues[-1])


func _on_checkpoint_reached(checkpoint):
	_say(["checkpoint", checkpoint])


func _on_pause_requested(seconds):
	_say(["pause", Numbers.shown(seconds)])
	if not _holds_pauses:
		_story.finish_pause()


func _on_options_shown(options):
	_options = options


func _on_choices_offered(labels):
	var shown = []
	var is_plain = true
	for each in _options:
		var reason = each["reason"] if each["is_locked"] else null
		shown.append([each["text"], _drawn(each["runs"]), each["tags"], each["index"], each["is_link"], reason])
		is_plain = is_plain and not (each["is_locked"] or each["is_link"] or each["tags"].size() > 0 or "*" in each["text"])
	_offered = labels
	_say(["choices", labels] if is_plain else ["choices", labels, shown])


func _on_question_asked(ask):
	_say(["ask", ask["text"], _drawn(ask["runs"]), ask["tags"], ask["default"], ask["is_numeric"], ask["longest"]])


func _on_answer_refused(reason):
	_say(["refused", reason] + _take_message())


func _on_part_requested(part):
	if not _story.play_part():
		_say(["part", part])


func _on_ended(outcome):
	_say(["ended", outcome])


func _on_faulted(message, file, line):
	_say(["faulted", message, file, line] + _take_message())


func _on_moved_back(notice, turn):
	_say(["moved back", notice, turn] + _take_message())

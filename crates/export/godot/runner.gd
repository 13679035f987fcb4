# Plays a story that Talefold has exported. Connect to the signals, and call `start`.
extends Node

# Who says the paragraph that comes next, and their portrait in its mood, or "".
signal speaker_shown(speaker, portrait)
# The tags of the paragraph that comes next: for each name, its text or true.
signal tags_shown(tags)
# One paragraph. `runs` is the same, split by emphasis: a list of {"text", "italic", "bold"}. A run
# that is a link also has "link", which is the index to give to `choose`. One that is a meter has
# "bar", which is {"value", "max"}.
signal text_shown(text, runs)
signal image_shown(path, description)
# Loop it until the next. The path is "" for silence.
signal music_changed(path)
# Show it behind the words until the next. The path is "" for none.
signal background_changed(path)
# The last portrait that a paragraph has had since the last background, or "".
signal portrait_changed(path)
# Play it once, over the music. `load_sound` loads it.
signal sound_played(path)
# No other signal comes until you call `finish_pause`. Call it after so many seconds, or if that is 0
# when the player asks.
signal pause_requested(seconds)
# The player has won it for the first time.
signal award_won(award, description)
# `go_to_checkpoint` can come back to the prompt that follows.
signal checkpoint_reached(checkpoint)
# Comes just before `choices_offered`, with the locked options too. Each is {"text", "runs", "tags",
# "index", "is_link", "is_locked", "reason"}.
signal options_shown(options)
# Answer with `choose`.
signal choices_offered(labels)
# It is {"text", "runs", "tags", "default", "is_numeric", "longest"}. Answer with `answer`.
signal question_asked(question)
# The question still stands. Show the player the reason.
signal answer_refused(reason)
# A `play` statement. Answer with `finish_part`, or if it is a story with `play_part`.
signal part_requested(part)
signal ended(outcome)
# A mistake in the story, such as a choice with no option left.
signal faulted(message, file, line)
# An edit has made `restore` go back to this turn, or start again. Show the player the notice.
signal moved_back(notice, turn)
# Comes just before a refusal, a fault or a notice, and says which of Talefold's messages that is.
signal message_said(id, args)

const Game = preload("game.gd")
const Lasting = preload("lasting.gd")
const Messages = preload("messages.gd")
const Numbers = preload("numbers.gd")
const Outbox = preload("outbox.gd")
const Playthrough = preload("playthrough.gd")
const RichText = preload("rich_text.gd")
const SaveReader = preload("save_reader.gd")
const Saves = preload("saves.gd")
const SavesVersion1 = preload("saves_version_1.gd")
const SignalQueue = preload("signal_queue.gd")
const StatusPage = preload("status_page.gd")
const Variables = preload("variables.gd")

var title = ""
# The name of the status page, or "" if there is none.
var status_title = ""
# How many awards there are to win.
var award_count = 0

var _game
var _playthrough
var _queue = SignalQueue.new()
# What `inherit` has taken, for the next `start` or `restore`.
var _legacies = []


# Takes a story as `talefold export --to json` writes it. An exported script has done this already.
# Says whether it could.
func use(game, media_folder):
	if not Saves.fits(game, Game.SHAPE) or game["format"] != Game.FORMAT or game["stories"].size() == 0:
		push_error("That is not a story as `talefold export --to json` writes it.")
		return false
	if game["version"] > Game.VERSION:
		push_error("The story is in a later format. Export it with `--to godot` to update the runner.")
		return false
	_game = Game.new(game, media_folder)
	_playthrough = Playthrough.new(_game)
	_legacies = []
	_queue.clear(false)
	title = game["title"]
	status_title = "" if _game.status_story == null else _game.status_story.status
	award_count = game.get("awards", []).size()
	return true


# Starts, or starts again. The same seed and choices give the same story as Talefold's `--seed`.
# Awards and kept variables stay as they are.
func start(first_values = {}, dice_seed = null):
	for variable in first_values:
		if not Variables.can_hold(_game.variable_named(variable), first_values[variable]):
			push_error("The story has no variable called `%s`, of that type." % variable)
	_queue.clear()
	_playthrough.start(first_values, _random_seed() if dice_seed == null else dice_seed)
	_take_legacies()
	_send_signals()


# Counts from 0, among the labels. Says whether that option was on offer.
func choose(index):
	var play = _playthrough.play
	# A label's `meta_clicked` may give anything.
	if not _is_at("choosing") or not Numbers.is_number(index) or index < 0 or index >= play.offered.size():
		return false
	_playthrough.remember_turn(play.offered[int(index)]["option"].get("id"))
	play.choose(int(index))
	_send_signals()
	return true


# Takes what the player has typed. An empty answer keeps the default. Says whether it was taken.
func answer(typed):
	if not _is_at("asking") or not typed is String:
		return false
	var read = _playthrough.play.read_answer(typed)
	if read.has("refusal"):
		_queue.add([Outbox.announcement(read["refusal"]), ["answer_refused", read["refusal"]["text"]]])
	else:
		_playthrough.remember_turn(read["text"])
		_playthrough.play.take_answer(read["value"])
	_send_signals()
	return read.has("value")


# Says whether there was a pause to end.
func finish_pause():
	if not _queue.is_paused:
		return false
	_queue.is_paused = false
	_send_signals()
	return true


func can_undo():
	return _game.source.get("undo", true) and _playthrough.history.earlier.size() > 0


# Goes back to before the last answer of any sort, and sends the signals for the scenery and the
# prompt again. Says whether there was one to go back to.
func undo():
	if not can_undo() or not _playthrough.undo():
		return false
	_queue.clear(false)
	_send_signals()
	return true


# Those that the player can go back to, the oldest first. Each is {"name", "turn"}.
func get_checkpoints():
	var turns = _playthrough.checkpoints()
	var all = []
	for checkpoint in turns:
		all.append({"name": checkpoint, "turn": int(turns[checkpoint]["turn"])})
	return all


# Sends the same signals as `undo`. Awards and kept variables stay as they are. Says whether the
# player has come to a checkpoint of that name.
func go_to_checkpoint(checkpoint):
	var turns = _playthrough.checkpoints()
	for known in turns:
		if _game.key_of(known) == _game.key_of(checkpoint) and _playthrough.go_back_to(turns[known]):
			_queue.clear()
			_send_signals()
			return true
	return false


# Those that the player has, in the order that they were won. Each is {"name", "description"}.
func get_awards():
	var awards = _playthrough.lasting.awards
	var all = []
	for award in awards:
		all.append({"name": award, "description": awards[award]["description"]})
	return all


# The status page as it reads now: a list of paragraphs, each {"text", "runs", "tags", "speaker",
# "portrait"}, and pictures, each {"image", "description"}. Null if there is none, or before the start.
func get_status():
	return null if status_title == "" or _playthrough.play.status == "" else StatusPage.entries(_playthrough.play)


# Adds the `runs` of a paragraph, an option or a question to a RichTextLabel. A click on a link sends
# the label's `meta_clicked` with the index to give to `choose`.
func add_runs(label, runs):
	RichText.add_runs(label, runs)


# The stream for a path of `sound_played`, or null if Godot cannot load it. Godot 3 imports each Ogg
# and MP3 as a loop, and a WAV may have a loop of its own. It is a copy, as the file may be music too.
func load_sound(path):
	var stream = load(path) if ResourceLoader.exists(path) else null
	if stream != null:
		stream = stream.duplicate()
		stream.set("loop", false)
		stream.set("loop_mode", 0)
	return stream


# Says whether a part had been requested.
func finish_part(outcome):
	if not _is_at("waiting"):
		return false
	_playthrough.remember_turn(str(outcome))
	_playthrough.play.finish_part(str(outcome))
	_send_signals()
	return true


# Plays the part that was requested, if it is a story, and says whether it is.
func play_part():
	if _queue.is_paused or not _playthrough.play.can_play_part():
		return false
	_playthrough.play.play_part()
	_send_signals()
	return true


# How many times `choose`, `answer` and `finish_part` have been called on the way here.
func get_turn():
	return _playthrough.play.turn


# A float, a bool, a String or an Array of Strings; or null if there is none of that name, or the
# story has not started.
func get_variable(variable):
	var known = _game.variable_named(variable)
	return null if known == null else Variables.copy_of(_playthrough.play.values.variables.get(known["name"]))


# Says whether there is such a variable, of that type. At a choice or a question, it asks again.
func set_variable(variable, value):
	var play = _playthrough.play
	if play.status == "" or not Variables.store(play.values.variables, _game.variable_named(variable), value):
		return false
	if play.status in ["choosing", "asking"]:
		if _queue.is_paused:
			_queue.drop_prompt()
		play.resume(play.status)
		_send_signals()
	return true


# A Dictionary of plain values. Gives null before the start, and after a fault.
func save():
	return _playthrough.save() if _playthrough.play.status in Saves.STOPS else null


# Sends the signals for the scenery and the prompt again. The game that it replaces hands on its awards
# and kept variables. Gives false, and changes nothing, if the save is damaged or is another game's. It
# also gives false if none of the save fits and nothing is connected to `moved_back` to say so.
func restore(saved):
	var dice_seed = _random_seed()
	var reader = _read(saved, dice_seed)
	var has_listener = get_signal_connection_list("moved_back").size() > 0
	if reader == null or (reader.play == null and not has_listener):
		return false
	_queue.clear()
	if reader.play == null:
		_tell_of_move(Messages.make("restore-started-again"), 0, has_listener)
	elif reader.has_gone_back:
		_tell_of_move(Messages.make("restore-went-back"), reader.play.turn, has_listener)
	_legacies.append(_playthrough.legacy())
	_playthrough = Playthrough.new(_game)
	_playthrough.resume(reader, saved, dice_seed)
	_take_legacies()
	_send_signals()
	return true


# Hands on a save's awards and kept variables to the next `start` or `restore`. Gives false if the save
# is damaged or is another game's.
func inherit(saved):
	if _read(saved, 0) == null:
		return false
	var lasting = Lasting.new(_game)
	lasting.read(saved)
	_legacies.append({"awards": lasting.awards, "kept": lasting.kept_in(saved)})
	return true


# Null if the save is damaged, or is another game's.
func _read(saved, dice_seed):
	var reader = SavesVersion1.new() if Saves.version_of(saved) == 1 else SaveReader.new()
	return reader if reader.read(saved, _game, dice_seed) else null


func _take_legacies():
	for legacy in _legacies:
		_playthrough.inherit(legacy)
	_legacies = []


# During a pause, the host has not yet been sent the prompt.
func _is_at(status):
	return _playthrough.play.status == status and not _queue.is_paused


func _tell_of_move(message, turn, has_listener):
	var notice = message["text"]
	var paragraph = ["text_shown", notice, [{"text": notice, "italic": true, "bold": false}]]
	_queue.add([Outbox.announcement(message), ["moved_back", notice, turn] if has_listener else paragraph])


func _random_seed():
	var generator = RandomNumberGenerator.new()
	generator.randomize()
	return generator.randi()


func _send_signals():
	_queue.add(_playthrough.take_signals())
	_queue.send(self, _game)

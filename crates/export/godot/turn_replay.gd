# Replays a saved turn in an edited game, to find the few things that an edit may change in it: its
# scenery, awards, checkpoints and links, the name of its ending, and whether the story now goes on
# past that ending.

const Outbox = preload("outbox.gd")
const Places = preload("places.gd")
const SavedLists = preload("saved_lists.gd")
const Scenery = preload("scenery.gd")
const VariableWatch = preload("variable_watch.gd")
const Variables = preload("variables.gd")

const PROMPTS = ["choosing", "asking"]
# An endless loop is not worth a long wait in each of two hundred turns.
const MOST_STEPS_AFTER_A_FAULT = 5000


# `earlier` is at the turn before `saved`, and is changed by the replay. `answer` is the position of
# an option, what was typed, the outcome of a part, or null for the opening. Gives the interpreter
# to go on with.
static func replay(earlier, answer, saved, turn_reader):
	if turn_reader.has_replay_faulted and saved.status != "ended":
		earlier.most_steps = MOST_STEPS_AFTER_A_FAULT
	var is_typed = answer != null and earlier.status == "asking"
	var again = _play_again(earlier, answer, saved)
	turn_reader.has_replay_faulted = turn_reader.has_replay_faulted or again.status == "faulted"
	var place = again.section_now()["name"]
	var is_same_turn = (
		again.status == saved.status
		and again.parts.size() == saved.parts.size()
		and place == saved.section_now()["name"]
	)
	if saved.status == "ended":
		var is_renamed = again.outcome == place and turn_reader.has_become(saved.outcome, place)
		is_same_turn = is_same_turn and (again.outcome == saved.outcome or is_renamed)
		if not is_same_turn and again.watch.has_met_saved and _goes_the_same_way(saved, again):
			return saved if _still_ends(saved, again) else _in_place_of_the_save(again)
	if is_same_turn and _goes_the_same_way(saved, again):
		var is_as_saved = (turn_reader.has_same_logic or not again.watch.has_strayed) and _has_same_state(saved, again)
		# As in Talefold, what a typed answer showed at the time stands if it now does something else.
		if is_as_saved or not is_typed:
			saved.scenery = again.scenery
			saved.awards = again.awards
			saved.checkpoints = again.checkpoints
		if saved.status == "ended":
			saved.outcome = again.outcome
			saved.outbox.take()
			saved.resume("ended")
		elif is_as_saved and saved.parts[-1]["links"] != again.parts[-1]["links"]:
			saved.parts[-1]["links"] = again.parts[-1]["links"]
			saved.outbox.take()
			saved.resume(saved.status)
	return saved


static func _play_again(play, answer, saved):
	play.outbox.take()
	play.watch = VariableWatch.new(play.values.variables, saved.values.variables, saved.status == "ended")
	if answer == null:
		play.enter_first_story()
	elif play.status == "asking":
		play.take_answer(play.read_answer(answer)["value"])
	elif answer is String:
		play.finish_part(answer)
	else:
		play.choose(answer)
	while play.played < saved.played and play.can_play_part():
		# Its `part_requested`.
		play.outbox.signals.pop_back()
		play.play_part()
	return play


# The runner sends signals of its own for the scenery at the end, and the player has heard the sounds.
static func _in_place_of_the_save(play):
	play.outbox.signals = Outbox.without(play.outbox.signals, Scenery.KEYS.keys() + ["sound_played"])
	play.watch = null
	return play


# Whether the turn has again led through every section and label that it did, and to no other prompt.
static func _goes_the_same_way(saved, again):
	for depth in range(saved.parts.size()):
		var was = saved.parts[depth]
		var now = again.parts[depth]
		if was["story"].part != now["story"].part:
			return false
		for key in ["visits", "labels"]:
			for name in was[key]:
				if now[key].get(name, 0) < was[key][name]:
					return false
	return not (saved.status in PROMPTS and again.status in PROMPTS) or _prompt_of(saved) == _prompt_of(again)


# But for links, which the text offers. New text may have labels and varying text of its own too.
static func _has_same_state(saved, again):
	if saved.values.dice.state() != again.values.dice.state() or saved.picks != again.picks:
		return false
	for depth in range(saved.parts.size()):
		var was = saved.parts[depth]
		var now = again.parts[depth]
		for key in ["visits", "used", "labels"]:
			if not Variables.has_all(now[key], was[key]) or (key != "labels" and now[key].size() > was[key].size()):
				return false
		if _calls_of(was) != _calls_of(now):
			return false
	return Variables.has_all(again.values.variables, saved.values.variables)


static func _calls_of(part):
	var ids = []
	for place in part["returns"]:
		ids.append(Places.step_before(place)["id"])
	return ids


# What tells a list or a question from the others of its section.
static func _prompt_of(play):
	if play.status == "asking":
		return play.last_step()["id"]
	return str(SavedLists.options_naming(play.parts[-1]["story"], play.parts[-1]["place"]))


# A choice may have several endings. The player's is gone if their option now leads on, never to
# come back.
static func _still_ends(saved, again):
	var was = saved.parts[0]
	var now = again.parts[0]
	var section = was["place"]["section"]["name"]
	var name = now["place"]["section"]["name"]
	var has_entered = now["visits"].get(name, 0) > was["visits"].get(name, 0)
	if not again.status_of(0) in PROMPTS + ["waiting"] and not has_entered:
		return true
	var has_led_on = again.status_of(0) in PROMPTS and now["returns"].size() <= was["returns"].size()
	return was["story"].endings.has(section) and not (was["story"].lists[section].size() > 0 and has_led_on)

# Runs the steps of one playthrough, from each stop to the next.

const Answers = preload("answers.gd")
const Characters = preload("characters.gd")
const Expressions = preload("expressions.gd")
const Fuel = preload("fuel.gd")
const Messages = preload("messages.gd")
const Offers = preload("offers.gd")
const Outbox = preload("outbox.gd")
const Parts = preload("parts.gd")
const Places = preload("places.gd")
const Scenery = preload("scenery.gd")
const Storylets = preload("storylets.gd")
const Variables = preload("variables.gd")
const Variations = preload("variations.gd")
const Writer = preload("writer.gd")

const DEEPEST_PLAY = 100

var game
# The variables and the dice, and what works out expressions from them.
var values
# As `Parts` makes them. Each but the last is waiting for the next to end.
var parts = []
# "", "running", "choosing", "asking", "waiting", "ended" or "faulted".
var status = ""
var outcome = ""
# As of the last stop.
var scenery = Scenery.blank()
# The names of those that this turn has come to, each once.
var awards = []
var checkpoints = []
# How many choices, answers and `finish_part`s have led here.
var turn = 0
# How many stories `play_part` has begun in this turn.
var played = 0
# The options that can be taken, as `Offers` gives them.
var offered = []
# The random picks that decided the options or the question, so that they come again the same.
var picks = []
# As they were before those picks. A save of version 1 has these instead.
var dice_before_picks = []
var outbox = Outbox.new()
# In one turn.
var most_steps = Fuel.MOST_STEPS
# A `VariableWatch`, or null.
var watch = null
# Whether it has passed a prompt by taking a fallback.
var has_fallen_back = false

var _writer
var _question


func _init(played_game):
	game = played_game
	values = Expressions.new(game.language)
	values.part = Parts.make(null)
	_writer = Writer.new(values)


# Gives every variable its first value, and says whether that met no fault.
func begin(given, dice_seed):
	values.dice.start(int(dice_seed))
	for variable in game.source["variables"]:
		values.variables[variable["name"]] = values.value(variable["first"])
	var is_given = {}
	for name in given:
		if Variables.store(values.variables, game.variable_named(name), given[name]):
			is_given[game.variable_named(name)["name"]] = true
	for story in game.source["stories"]:
		for first in story["first_values"]:
			if not is_given.has(first["name"]):
				values.variables[first["name"]] = values.value(first["to"])
			if values.fault != null:
				_report(values.fault, first["file"])
				return false
	return true


func enter_first_story():
	values.fuel.refill(most_steps)
	_enter(game.first_story())


# Takes the option at this position in `offered`.
func choose(index):
	var shown = offered[index]
	Variations.advance(shown["words"].variations, parts[-1]["varied"])
	parts[-1]["links"] = []
	_begin_turn()
	_take_option(shown, parts[-1])
	_run()


# As `Answers.read`.
func read_answer(typed):
	var now = values.variables[last_step()["name"]]
	return Answers.read(typed, now, game.source.get("spellings", {}))


func take_answer(value):
	Variations.advance(_question.variations, parts[-1]["varied"])
	_set_variable(last_step()["name"], value)
	_begin_turn()
	_run()


func finish_part(part_outcome):
	_set_variable(last_step()["sets"], part_outcome)
	_begin_turn()
	_run()


func can_play_part():
	return status == "waiting" and game.stories.has(last_step()["part"])


# The turn goes on, and so its fuel is not refilled.
func play_part():
	played += 1
	values.fuel.steps -= Fuel.STEPS_A_SIGNAL
	if parts.size() >= DEEPEST_PLAY:
		var path = Characters.shortened(last_step()["part"])
		_fault(Messages.make("engine-too-deep", {"part": path, "depth": DEEPEST_PLAY}), last_step()["line"])
	else:
		_enter(game.stories[last_step()["part"]])


# Comes to the stop that a save was made at, once its parts, values and picks are in place. If no
# option is on offer there any more, play goes on by a fallback.
func resume(saved_status):
	if saved_status == "ended":
		_stop("ended", [["ended", outcome]])
		return
	parts[-1]["place"] = Places.moved_to(parts[-1]["place"], parts[-1]["place"]["next"] - 1)
	values.fuel.refill(most_steps)
	status = "running"
	_run()


func section_now():
	return parts[-1]["place"]["section"]


func last_step():
	return Places.step_before(parts[-1]["place"])


# What the part at this depth has stopped for, as `status` says it.
func status_of(depth):
	return "waiting" if depth < parts.size() - 1 else status


func _enter(story):
	parts.append(Parts.make(story))
	Parts.enter(parts[-1], story.first)
	status = "running"
	_run()


func _begin_turn():
	turn += 1
	played = 0
	awards = []
	checkpoints = []
	picks = []
	values.fuel.refill(most_steps)
	status = "running"


func _run():
	var fuel = values.fuel
	while status == "running":
		fuel.steps -= 1
		if fuel.steps < 0 or fuel.work < 0:
			_fault(Messages.make("story-endless", {"section": _section_name()}), section_now()["line"])
			return
		if watch != null:
			watch.before_step(values.variables)
		var part = parts[-1]
		values.part = part
		part["place"] = Places.with_step(part["place"])
		part["place"]["next"] += 1
		var step = last_step()
		if (not step.has("if") or values.holds(step["if"])) and values.fault == null:
			_take(step, part)
		if values.fault != null and status != "faulted":
			_report(values.fault, section_now()["file"])


func _take(step, part):
	match step["do"]:
		"say":
			_say(step, part)
		"set":
			var value = values.value(step["to"])
			if values.fault == null:
				_set_variable(step["name"], value)
		"reset":
			for first in step["values"]:
				_set_variable(first["name"], values.value(first["value"]))
		"image":
			_show(["image_shown", step["src"], step["alt"]])
		"music":
			_show(["music_changed", step.get("src", "")])
		"background":
			_show(["background_changed", step.get("src", "")])
		"sound":
			_show(["sound_played", step["src"]])
		"pause":
			_show(["pause_requested", step.get("seconds", 0) * 1.0])
		"award":
			if not step["name"] in awards:
				awards.append(step["name"])
			_show([Outbox.AWARD, step["name"]])
		"checkpoint":
			checkpoints.erase(step["name"])
			checkpoints.append(step["name"])
			_show(["checkpoint_reached", step["name"]])
		"branch":
			part["place"] = Places.in_branch(part["place"], values)
		"label":
			Parts.pass_label(part, step["name"])
		"jump":
			Parts.jump(part, step)
		"call":
			if _remember_call(part):
				Parts.jump(part, step)
		"draw":
			var section = Storylets.draw(part["story"].pools.get(step["pool"], []), values)
			if section != null and values.fault == null:
				_call_storylet(section, part)
		"return":
			if part["returns"].size() == 0:
				_fault(Messages.make("story-nowhere-to-return"), step["line"])
			else:
				part["place"] = part["returns"].pop_back()
		"offer":
			_offer(part)
		"ask":
			_ask(step, part)
		"play":
			_stop("waiting", [["part_requested", step["part"]]])
		"end":
			var ending = values.value(step.get("outcome", part["place"]["section"]["name"]))
			if values.fault == null:
				_end(ending)


func _set_variable(name, value):
	values.variables[name] = value
	if watch != null:
		watch.on_set(name, value)


func _say(step, part):
	var line = _writer.write_line(step)
	if values.fault != null:
		return
	for at in range(line.links.size()):
		line.links[at] = Parts.offer_link(part, line.links[at])
	if line.text != "":
		values.fuel.steps -= Fuel.STEPS_A_SIGNAL
	outbox.paragraphs.add_line(line, Writer.is_only_tags(line, step))


func _show(pending):
	values.fuel.steps -= Fuel.STEPS_A_SIGNAL
	outbox.paragraphs.add_signal(pending)


# Says whether there was room for one more. If not, that is a fault.
func _remember_call(part):
	if Parts.remember_call(part):
		return true
	_fault(Messages.make("story-too-deep", {"depth": Parts.DEEPEST_CALL}), last_step()["line"])
	return false


func _call_storylet(section, part):
	Parts.use_up(part, section["storylet"])
	if _remember_call(part):
		Parts.enter(part, section)


func _take_option(shown, part):
	if shown.has("storylet"):
		# It returns to just after the `draw` that is its option's only step.
		part["place"] = Places.moved_to(shown["start"], 1)
		_call_storylet(shown["storylet"], part)
	else:
		Parts.use_up(part, shown["option"])
		part["place"] = shown["start"].duplicate()


func _offer(part):
	Offers.prepare(part, values.dice)
	var work = _begin_prompt()
	var shown = Offers.show_all(part, values, _writer)
	_end_prompt(work)
	offered = Offers.unlocked(shown)
	if values.fault != null:
		return
	if offered.size() > 0:
		_stop("choosing", Offers.signals(shown))
		return
	picks = []
	var fallback = Offers.fallback(part, values)
	if fallback != null:
		has_fallen_back = true
		_take_option(fallback, part)
	elif values.fault == null:
		_fault(Messages.make("story-dead-end", {"section": _section_name()}), section_now()["line"])


func _ask(step, part):
	Variations.prepare(step["text"], part["varied"], values.dice)
	var work = _begin_prompt()
	_question = _writer.write(step)
	_end_prompt(work)
	if values.fault == null:
		var question = _question.described()
		question["default"] = values.shown(values.variables[step["name"]])
		question["is_numeric"] = values.variables[step["name"]] is float
		question["longest"] = Answers.LONGEST
		_stop("asking", [["question_asked", question]])


# A prompt repeats its picks and has fuel of its own, so that it comes out the same after a restore.
# Gives the turn's fuel for work, which `_end_prompt` puts back.
func _begin_prompt():
	if picks.size() == 0:
		dice_before_picks = values.dice.state()
	values.dice.begin_picks(picks)
	var work = values.fuel.work
	values.fuel.work = Fuel.MOST_WORK
	return work


func _end_prompt(work):
	picks = values.dice.end_picks()
	values.fuel.work = work


func _end(ending):
	if parts.size() > 1:
		outbox.finish_paragraphs(false, scenery)
		parts.pop_back()
		_set_variable(last_step()["sets"], ending)
	else:
		outcome = ending
		_stop("ended", [["ended", outcome]])


func _section_name():
	return Characters.shortened(section_now()["name"])


func _fault(message, line):
	_report({"message": message, "line": line}, section_now()["file"])


# `file` serves if the fault names none.
func _report(fault, file):
	outbox.add_fault(fault["message"], fault.get("file", file), fault["line"], scenery)
	_stop("faulted", [])


func _stop(reason, signals):
	status = reason
	outbox.finish_paragraphs(reason == "choosing", scenery)
	if reason != "choosing" and parts.size() > 0:
		parts[-1]["links"] = []
	outbox.signals += signals

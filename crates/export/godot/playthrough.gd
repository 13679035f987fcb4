# One player's way through a game: the turn now, the earlier turns, and what outlives them all. Each
# move to another turn is made here.

const History = preload("history.gd")
const Interpreter = preload("interpreter.gd")
const Lasting = preload("lasting.gd")
const Outbox = preload("outbox.gd")
const Saves = preload("saves.gd")
const SavesVersion1 = preload("saves_version_1.gd")
const TurnReader = preload("turn_reader.gd")
const Variables = preload("variables.gd")

# The interpreter, at the turn now.
var play
var history = History.new()
var lasting

var _game
var _dice_seed = 0


func _init(game):
	_game = game
	play = Interpreter.new(game)
	lasting = Lasting.new(game)


# Starts, or starts again with the awards and the kept values.
func start(given, dice_seed):
	_dice_seed = dice_seed
	_begin(given, _kept_values())


# Goes on from a save that `reader` has read, or starts again if none of it fits.
func resume(reader, saved, dice_seed):
	_dice_seed = dice_seed
	lasting.read(saved)
	if reader.play == null:
		_begin(reader.history.given, lasting.kept_in(saved))
		return
	history = reader.history
	lasting.secure_awards_after(reader.play.turn)
	var announcements = []
	for each in reader.awarded:
		announcements += _win(each["name"], each["turn"])
	reader.play.outbox.signals = announcements + reader.play.outbox.signals
	_switch_to(reader.play)
	if reader.is_edited:
		_restore_brought()


func save():
	if _game.identity.size() == 0:
		return SavesVersion1.write(play)
	var saved = Saves.write(play, history)
	lasting.write_into(saved)
	return saved.duplicate(true)


# `answer` is as `Saves.write_turn` takes it.
func remember_turn(answer):
	if _game.identity.size() > 0:
		history.add(Saves.write_turn(play, answer))


# Says whether it could.
func undo():
	var earlier = _read_turn(history.earlier[-1]["turn"])
	if earlier == null:
		return false
	history.drop_from(earlier.turn)
	lasting.take_back_awards_after(earlier.turn)
	_switch_to(earlier)
	_restore_brought()
	return true


# By name, the oldest first: the latest turn of each, as a save has it.
func checkpoints():
	if not _game.has_checkpoints and history.named.size() == 0:
		return {}
	return history.checkpoints([Saves.write_turn(play, null)] if play.status in Saves.STOPS else [])


# Takes one of the `checkpoints`, and says whether it could. Awards and kept values stay as they are.
func go_back_to(turn):
	var found = _read_turn(turn)
	if found == null:
		return false
	var kept = _kept_values()
	for name in kept.keys():
		if Variables.is_identical(kept[name], found.values.variables[name]) and not lasting.brought.has(name):
			kept.erase(name)
	history.drop_from(found.turn)
	lasting.secure_awards_after(Lasting.SECURE)
	lasting.brought = {}
	_switch_to(found)
	_bring(kept)
	return true


# What a playthrough that replaces this one can `inherit`.
func legacy():
	var kept = _kept_values()
	if play.turn == 0:
		kept = Variables.merged(_kept_at_origin(), lasting.brought)
	return {"awards": lasting.awards, "kept": kept}


# No award is lost. Each kept variable takes whichever of its two values is further from its first.
func inherit(other):
	var own = legacy()["kept"]
	var fresh = Interpreter.new(_game)
	var changes = {}
	fresh.begin(history.given, _dice_seed)
	for name in other["kept"]:
		var merged = Lasting.further(fresh.values.variables[name], own.get(name), other["kept"][name])
		if not Variables.is_identical(merged, own.get(name)):
			changes[name] = merged
	for name in other["awards"]:
		lasting.awards[name] = {"description": other["awards"][name]["description"], "turn": Lasting.SECURE}
	for pending in play.outbox.take():
		if not (pending[0] == "award_won" and other["awards"].has(pending[1])):
			play.outbox.signals.append(pending)
	if play.turn > 0:
		_bring(changes)
	elif changes.size() > 0:
		_begin(history.given, Variables.merged(own, changes))


# Gives the signals that are waiting, and leaves none.
func take_signals():
	_take_awards()
	return play.outbox.take()


func _begin(given, kept):
	history = History.new()
	lasting.brought = {}
	lasting.secure_awards_after(Lasting.SECURE)
	_switch_to(Interpreter.new(_game))
	if play.begin(Variables.merged(given, kept), _dice_seed):
		Saves.note_origin(history, play, given)
		play.enter_first_story()
		_take_awards()


func _switch_to(other):
	play = other
	play.outbox.signals.push_front([Outbox.SCENERY, play.scenery.duplicate()])
	_take_awards()


# An interpreter at a turn of this playthrough, or null if that has no way on.
func _read_turn(turn):
	var reader = TurnReader.new({"game": _game.identity, "origin": history.origin}, _game)
	reader.first_values = play.values.variables
	return reader.resume(turn)


# Only the first winning of an award becomes a signal.
func _take_awards():
	for pending in play.outbox.take():
		if pending[0] == Outbox.AWARD:
			play.outbox.signals += _win(pending[1], play.turn)
		else:
			play.outbox.signals.append(pending)


func _win(name, turn):
	return [["award_won", name, lasting.awards[name]["description"]]] if lasting.win(name, turn) else []


# What a restart would carry over.
func _kept_values():
	var kept = {}
	for name in _game.kept if play.status != "" else []:
		kept[name] = play.values.variables[name]
	return Variables.merged(kept, lasting.lacking_at(play.turn))


func _kept_at_origin():
	return lasting.read_kept(history.origin.get("variables", {}))


# Gives the turn these kept values, which no undo then takes back.
func _bring(values):
	if values.size() > 0:
		for name in lasting.brought.keys() if play.turn >= lasting.brought_at else []:
			lasting.brought[name] = play.values.variables[name]
		lasting.brought = Variables.merged(lasting.brought, values)
		lasting.brought_at = Lasting.NEVER
	_restore_brought()


# If the values would leave this prompt with no way on, they wait for an undo or a restart.
func _restore_brought():
	var lacking = lasting.lacking_at(play.turn)
	if lacking.size() == 0:
		return
	var turn = Saves.write_turn(play, null)
	turn["variables"] = Variables.merged(turn["variables"], Saves.write_values(lacking))
	var changed = _read_turn(turn)
	lasting.brought_at = Lasting.NEVER if changed == null else play.turn
	if changed != null:
		changed.outbox.signals = Outbox.without(play.outbox.signals, Outbox.PROMPTS) + changed.outbox.signals
		play = changed
		_take_awards()

# Reads a save back into the game as it is now, and finds its latest turn that is certain.

const TurnReader = preload("turn_reader.gd")
const History = preload("history.gd")
const Interpreter = preload("interpreter.gd")
const TurnReplay = preload("turn_replay.gd")
const Saves = preload("saves.gd")

const SHAPE = {"game": {}, "now": {}, "earlier": [], "origin": {}, "given": {}, "pieces": {}}
const GAME_SHAPE = {"title": "", "part": "", "id": "", "edition": "", "sample": "", "keys": {}}
# How much of its text a game with no `id` must keep, in a hundred, by how many of its title and its
# first file's name differ.
const TEXT_NEEDED = [35, 80, 90]
# More than a game can have.
const MOST_CHECKPOINTS = 1000

# At the latest turn that is certain, or null if none is.
var play = null
var history = History.new()
var has_gone_back = false
var is_edited = false
# The awards that the turns give when they are played again after an edit, each {"name", "turn"}.
var awarded = []

var _game
var _turn_reader


# Says whether it is a save of this game, and undamaged.
func read(save, game, dice_seed):
	_game = game
	if not _is_readable(save) or game.identity.size() == 0 or not _is_same_game(save["game"]):
		return false
	var turns = [save["now"]]
	for changes in save["earlier"]:
		if not changes is Dictionary:
			return false
		turns.append(History.patched(turns[-1], changes))
	_turn_reader = TurnReader.new(save, game)
	is_edited = _turn_reader.is_edited
	_read_turns(turns, _read_origin(save, dice_seed))
	_read_checkpoints(save.get("checkpoints", []))
	has_gone_back = play != null and play.turn != save["now"].get("turn")
	return not _turn_reader.is_damaged and (is_edited or (play != null and not has_gone_back))


static func _is_readable(save):
	return (
		Saves.version_of(save) == Saves.VERSION
		and Saves.fits(save, SHAPE)
		and save.has("variables")
		and Saves.fits(save["game"], GAME_SHAPE)
		and Saves.fits(save["now"], {"turn": 0})
		and Saves.fits(save["origin"], {"variables": {}})
		and save["earlier"].size() <= History.TURNS_KEPT + Interpreter.DEEPEST_PLAY
		and save.get("checkpoints", []) is Array
		and save.get("checkpoints", []).size() <= MOST_CHECKPOINTS
	)


# If the save and the game both have an `id`, that decides. Otherwise the game must still have much
# of the text that the save has a sample of.
func _is_same_game(made_by):
	if made_by["id"] != "" and _game.identity.has("id"):
		return made_by["id"] == _game.identity["id"]
	if made_by["edition"] == _game.identity["edition"]:
		return true
	var differing = 0
	for names in [[made_by["title"], _game.source["title"]], [made_by["part"], _game.first_story().part]]:
		if _game.find_by_key(_game.key_of(names[0], made_by["keys"]), {_game.key_of(names[1]): true}) == null:
			differing += 1
	# The sample stands in for the text of the parts that are not stories.
	var text = _game.identity["sample"] + " "
	for story in _game.identity["stories"].values():
		for section in story["text"]:
			text += section
	var stretches = made_by["sample"].split(" ", false)
	var found = 0
	for stretch in stretches:
		found += int(text.find(stretch) >= 0)
	return 100 * found >= TEXT_NEEDED[differing] * stretches.size()


# Gives an interpreter as the save's was before its first step.
func _read_origin(save, dice_seed):
	var given = {}
	for name in save["given"]:
		var variable = _turn_reader.variable_for(name)
		if variable != null:
			given[variable["name"]] = Saves.read_value(save["given"][name])
	var fresh = Interpreter.new(_game)
	fresh.begin(given, dice_seed)
	Saves.note_origin(history, fresh, given)
	_turn_reader.first_values = fresh.values.variables.duplicate()
	var origin = _turn_reader.begin(save["origin"])
	if origin != null:
		Saves.note_origin(history, origin, {})
	return origin


# `turns` has the latest first.
func _read_turns(turns, origin):
	var answer = null
	for age in range(turns.size() - 1, -1, -1):
		var later = _turn_reader.resume(turns[age])
		# Undo must not go back to a prompt that the player was never at.
		if later == null or (later.has_fallen_back and age > 0):
			continue
		if play != null:
			var written = play.offered[answer]["option"]["id"] if answer is int else answer
			history.earlier.append({"turn": Saves.write_turn(play, written)})
		if is_edited:
			if play == null and later.turn == 0 and origin != null:
				later = TurnReplay.replay(origin, null, later, _turn_reader)
			elif answer != null and play.turn + 1 == later.turn:
				later = TurnReplay.replay(play, answer, later, _turn_reader)
		play = later
		answer = _answer(turns[age])
		for name in play.awards:
			awarded.append({"name": name, "turn": play.turn})


# Those that undo no longer reaches. If no other turn is certain, play goes on from the latest of these.
func _read_checkpoints(turns):
	var latest = null
	for turn in turns:
		var found = _turn_reader.resume(turn)
		if found != null and not found.has_fallen_back:
			latest = found
			history.named.append(Saves.write_turn(found, null))
	if play == null and latest != null:
		play = latest
		history.named.pop_back()


# What was answered at the turn that `play` is at, as `TurnReplay` takes it, or null.
func _answer(turn):
	if not turn.get("answer") is String or turn["status"] != play.status or play.status == "ended":
		return null
	if play.status == "choosing":
		return _turn_reader.option_taken(turn, play)
	return null if play.status == "asking" and play.read_answer(turn["answer"]).has("refusal") else turn["answer"]

# Reads the turns of a save into a game, which may have been edited since the save was made.

const Interpreter = preload("interpreter.gd")
const Lists = preload("lists.gd")
const Matching = preload("matching.gd")
const Numbers = preload("numbers.gd")
const PartReader = preload("part_reader.gd")
const Pieces = preload("pieces.gd")
const Saves = preload("saves.gd")
const StoryMatching = preload("story_matching.gd")
const Variables = preload("variables.gd")

const TURN_SHAPE = {
	"turn": 0, "status": "", "outcome": "", "music": "", "played": 0, "dice": [], "parts": {}
}
const BLANKS = {"number": 0.0, "bool": false, "text": "", "list": []}

var is_edited
# Whether nothing that has an effect has been edited.
var has_same_logic
# True once it has met anything that no runner would have written.
var is_damaged = false
# What the variables start as in this edition.
var first_values = {}
# Whether a turn that was played again has met a fault, which may be an endless loop.
var has_replay_faulted = false

var _game
var _save
var _variables = null
# By old name: what each variable is now, or null.
var _known_variables = {}
# By old path and new.
var _part_readers = {}


func _init(save, game):
	_game = game
	_save = save
	is_edited = save["game"]["edition"] != game.identity["edition"]
	has_same_logic = Variables.is_identical(save["game"].get("logic", ""), game.identity.get("logic"))
	if is_edited:
		_variables = _match_variables()


# An interpreter that has stopped where this turn had. Null if any part of the turn is uncertain, or
# if an edit has left it with no way on.
func resume(turn):
	if not _require(Saves.fits(turn, TURN_SHAPE) and turn["status"] in Saves.STOPS):
		return null
	var count = turn["parts"].size()
	var most = 1 if turn["status"] == "ended" else Interpreter.DEEPEST_PLAY
	var play = begin(turn) if _require(count > 0 and count <= most) else null
	if play == null:
		return null
	for depth in range(count):
		var status = turn["status"] if depth == count - 1 else "waiting"
		var part = _read_part(turn["parts"].get(str(depth)), depth, status)
		if part == null:
			return null
		play.parts.append(part)
	play.turn = int(turn["turn"])
	play.played = int(turn["played"])
	play.outcome = turn["outcome"]
	for key in play.scenery.keys():
		play.scenery[key] = turn.get(key, "") if _require(turn.get(key, "") is String) else ""
	var checkpoints = turn.get("checkpoints", [])
	play.checkpoints = checkpoints.duplicate() if _require(Lists.is_list(checkpoints)) else []
	play.picks = _read_picks(turn.get("picks", []))
	play.resume(turn["status"])
	return null if play.status == "faulted" else play


# An interpreter with only the saved "variables" and "dice". Null if any variable is uncertain. A
# new variable has its first value. So has a variable that cannot take its saved value, which is
# right only if the player had not yet changed it.
func begin(saved):
	if not _require(Saves.fits(saved, {"variables": {}, "dice": []}) and Saves.are_dice(saved["dice"])):
		return null
	var play = Interpreter.new(_game)
	var is_set = {}
	play.values.dice.set_state(saved["dice"])
	play.values.variables = first_values.duplicate()
	for name in saved["variables"]:
		var value = Saves.read_value(saved["variables"][name])
		var variable = variable_for(name)
		if not _require(value != null):
			return null
		if variable != null and _store(play, variable, value, is_set):
			continue
		var first = Saves.read_value(_save["origin"]["variables"].get(name))
		if is_edited and not Variables.is_identical(first, value):
			var finding = _variables.finding_of("variable", str(name))
			if variable != null or (finding != null and finding.fate == Matching.Fate.DOUBTFUL):
				return null
	return play


# What a variable of the save is now, or null.
func variable_for(name):
	if not _known_variables.has(name):
		var variable = _game.variables.get(_key_of(name))
		var piece = _variables.find("variable", str(name)) if is_edited else null
		if variable == null and piece != null:
			# One that holds a table now is no story's, and can take no saved value.
			variable = _game.variables.get(_game.key_of(piece.id), {"name": piece.id, "types": []})
		_known_variables[name] = variable
	return _known_variables[name]


# The position in `offered` of the option that was taken at a turn, or null if it is not on offer.
func option_taken(turn, play):
	var depth = turn["parts"].size() - 1
	var id = _part_reader(turn["parts"][str(depth)]["part"], depth).matching.find("option", turn["answer"])
	for at in range(play.offered.size()):
		if play.offered[at]["option"]["id"] == id:
			return at
	return null


# Whether the first story's section that was called `old_name` is now called `name`.
func has_become(old_name, name):
	return is_edited and _part_reader(_save["game"]["part"], 0).matching.find("section", old_name) == name


func _require(is_valid):
	is_damaged = is_damaged or not is_valid
	return is_valid


func _key_of(name):
	return _game.key_of(name, _save["game"]["keys"])


# Variables that are compared or copied are of one type, which the first to be set decides.
func _store(play, variable, value, is_set):
	var type = Variables.type_of(value)
	if not type in variable["types"]:
		return false
	var is_other_type = typeof(play.values.variables[variable["name"]]) != typeof(value)
	for group in _game.identity["groups"] if is_other_type else []:
		if not variable["name"] in group:
			continue
		for member in group:
			if is_set.has(member) and member != variable["name"]:
				return false
		for member in group:
			play.values.variables[member] = BLANKS[type]
	is_set[variable["name"]] = true
	play.values.variables[variable["name"]] = value
	return true


# The two editions' pieces.
func _read_pieces(records, exported):
	var old = Pieces.new()
	var now = Pieces.new()
	now.read_exported(exported)
	return [old if _require(old.read(records)) else Pieces.new(), now]


func _match_variables():
	var pieces = _read_pieces(_save["variables"], _game.identity["variables"])
	var labels = {}
	for piece in pieces[0].all:
		var found = _game.find_by_key(_key_of(piece.id), _game.variables) if piece.is_labelled else null
		if found != null:
			labels[piece.type + " " + piece.id] = found["name"]
	return Matching.new(pieces[0], pieces[1], labels, null)


# Null if there is no such story. The game starts in one story, whatever that is called now.
func _part_reader(path, depth):
	var story = _game.first_story() if depth == 0 else _game.story_keyed(_key_of(path))
	if story == null:
		return null
	var key = path + "\n" + story.part
	if not _part_readers.has(key):
		var matching = StoryMatching.new(_game, story, _save["game"]["keys"])
		if is_edited:
			var pieces = _read_pieces(_save["pieces"].get(path), _game.identity["stories"][story.part])
			matching.compare(pieces[0], pieces[1], _variables)
		_part_readers[key] = PartReader.new(matching, is_edited)
	return _part_readers[key]


func _read_part(saved, depth, status):
	var reader = _part_reader(saved["part"], depth) if _require(PartReader.is_readable(saved)) else null
	var part = null if reader == null else reader.read(saved, status)
	return part if _require(reader == null or not reader.is_damaged) else null


func _read_picks(saved):
	var picks = []
	for pick in saved if _require(saved is Array) else []:
		if _require(Numbers.is_number(pick) and pick >= 0 and pick <= 0xFFFFFFFF):
			picks.append(int(pick))
	return picks

# What outlives a restart, an update and the loading of another save: awards, and kept values. It
# follows Talefold's `lasting.rs`.

const Saves = preload("saves.gd")
const Variables = preload("variables.gd")

# The turn of an award that no undo takes back.
const SECURE = -1
# Later than any turn.
const NEVER = 0x7FFFFFFFFFFF
# A save with more is forged.
const MOST_AWARDS = 10000

# By name, in the order that they were won: {"description", "turn"}.
var awards = {}
# Kept values that were won on another way through the game. The turns before `brought_at` lack them.
var brought = {}
var brought_at = NEVER

var _game


func _init(game):
	_game = game


# Says whether the player did not have it.
func win(name, turn):
	if awards.has(name):
		return false
	awards[name] = {"description": _game.award_named(name)["description"], "turn": turn}
	return true


func take_back_awards_after(turn):
	for name in awards.keys():
		if awards[name]["turn"] > turn:
			awards.erase(name)


func secure_awards_after(turn):
	for award in awards.values():
		if award["turn"] > turn:
			award["turn"] = SECURE


func lacking_at(turn):
	return brought if turn < brought_at else {}


func write_into(save):
	var written = []
	for name in awards:
		written.append({"name": name, "description": awards[name]["description"], "turn": awards[name]["turn"]})
	if written.size() > 0:
		save["awards"] = written
	if brought.size() > 0:
		save["brought"] = {"variables": Saves.write_values(brought)}
		if brought_at != NEVER:
			save["brought"]["turn"] = brought_at


# Takes a save that a reader has accepted. It passes over whatever it cannot read, since a damaged
# save should still give what it has.
func read(save):
	for saved in save["awards"] if save.get("awards") is Array else []:
		if awards.size() < MOST_AWARDS and Saves.fits(saved, {"name": "", "description": "", "turn": 0}):
			# One that an edit has taken out keeps its old words.
			var known = _game.award_named(saved["name"], _keys_of(save))
			var award = saved if known == null else known
			if not awards.has(award["name"]):
				awards[award["name"]] = {"description": award["description"], "turn": int(saved["turn"])}
	if Saves.fits(save.get("brought"), {"variables": {}}):
		brought = read_kept(save["brought"]["variables"], _keys_of(save))
		brought_at = int(save["brought"]["turn"]) if Saves.fits(save["brought"], {"turn": 0}) else NEVER


# The kept values that a new game takes from the save that has been read. One with no input in it
# gives what it started with, so that an opening which counts runs does not count it twice.
func kept_in(save):
	if Saves.version_of(save) == 1:
		return read_kept(save["variables"])
	var turn = save["now"]["turn"]
	var state = save["origin"] if turn == 0 else save["now"]
	var kept = read_kept(state["variables"], _keys_of(save)) if Saves.fits(state, {"variables": {}}) else {}
	return Variables.merged(kept, brought if turn == 0 else lacking_at(turn))


# Those of some saved variables that are kept, and that can still hold their values.
func read_kept(saved, keys = {}):
	var kept = {}
	for name in saved:
		var variable = _game.find_by_key(_game.key_of(name, keys), _game.variables)
		if variable != null and variable.has("kept"):
			Variables.store(kept, variable, Saves.read_value(saved[name]))
	return kept


# A save holds no time, so which value is the later cannot be known. Most kept values only ever move
# away from their first.
static func further(first, own, other):
	if first is float and own is float and other is float and abs(other - first) > abs(own - first):
		return other
	if not (first is Array and own is Array and other is Array):
		return other if Variables.is_identical(own, first) else own
	var both = []
	for text in own:
		if text in other or not text in first:
			both.append(text)
	for text in other:
		if not (text in first or text in own):
			both.append(text)
	return both


static func _keys_of(save):
	return {} if Saves.version_of(save) == 1 else save["game"]["keys"]

# The turns that a save can go back to, and how the playthrough began.

const TURNS_KEPT = 200

# The values that the host gave to `start`.
var given = {}
# The "variables" and the "dice" before the first step, as a save has them.
var origin = {}
# The oldest first. Each has its "turn" as a save has it. Once it has been saved it has its
# "changes" from the turn after it too, since a game may be saved after every choice.
var earlier = []
# The turns with a checkpoint that undo no longer reaches, the oldest first, as a save has them.
var named = []


# Drops the oldest turns, but keeps the last turn before each story that is still being played. If
# an edit deletes that story, there is then a turn to go back to, however long ago it was.
func add(turn):
	earlier.append({"turn": turn})
	while earlier.size() > TURNS_KEPT:
		var spared = 0
		while _depth(spared) < min(_depth(spared + 1), _depth(-1)):
			spared += 1
		if earlier.size() - spared <= TURNS_KEPT:
			return
		var kept = []
		for _each in range(spared):
			kept.append({"turn": earlier.pop_front()["turn"]})
		_set_aside(earlier.pop_front()["turn"])
		earlier = kept + earlier


# Forgets the turn of this number, and all that are later.
func drop_from(number):
	while earlier.size() > 0 and earlier[-1]["turn"]["turn"] >= number:
		earlier.pop_back()
	while named.size() > 0 and named[-1]["turn"] >= number:
		named.pop_back()
	# The turn that it was saved as changes from is being played again.
	if earlier.size() > 0:
		earlier[-1].erase("changes")


# By name, the oldest first: the latest turn of each checkpoint. `later` are turns to count after these.
func checkpoints(later):
	var turns = named.duplicate()
	for entry in earlier:
		turns.append(entry["turn"])
	return _latest_of_each(turns + later)


# What turns `later` into the earlier turn at this position.
func changes(at, later):
	var entry = earlier[at]
	if entry.has("changes"):
		return entry["changes"]
	var found = _diff(later, entry["turn"])
	# The turn that is being played may yet change.
	if at < earlier.size() - 1:
		entry["changes"] = found
	return found


# The changes are a JSON merge patch: null takes a key away. Neither argument is changed.
static func patched(whole, patch):
	var result = whole.duplicate()
	for key in patch:
		if patch[key] == null:
			result.erase(key)
		elif patch[key] is Dictionary and whole.get(key) is Dictionary:
			result[key] = patched(whole[key], patch[key])
		else:
			result[key] = patch[key]
	return result


static func _diff(from, to):
	var patch = {}
	for key in from:
		if not to.has(key):
			patch[key] = null
	for key in to:
		var was = from.get(key)
		if was is Dictionary and to[key] is Dictionary:
			var inner = _diff(was, to[key])
			if inner.size() > 0:
				patch[key] = inner
		elif typeof(was) != typeof(to[key]) or was != to[key]:
			patch[key] = to[key]
	return patch


static func _latest_of_each(turns):
	var latest = {}
	for turn in turns:
		for name in turn.get("checkpoints", []):
			latest.erase(name)
			latest[name] = turn
	return latest


func _set_aside(turn):
	if not turn.has("checkpoints"):
		return
	var latest = _latest_of_each(named + [turn]).values()
	named = []
	for each in latest:
		if named.size() == 0 or named[-1]["turn"] != each["turn"]:
			named.append(each)


func _depth(at):
	return earlier[at]["turn"]["parts"].size()

# What stays on screen, or goes on playing, from one turn to the next. It is a Dictionary of paths
# from the game's folder, with "" for none.

# The key that each signal sets.
const KEYS = {"music_changed": "music", "background_changed": "background", "portrait_changed": "portrait"}


static func blank():
	return {"music": "", "background": "", "portrait": ""}


# Brings the scenery up to date with some signals, and gives those to send. A portrait is sent only
# if it is another, and a background takes it away.
static func follow(scenery, signals):
	var all = []
	for pending in signals:
		if pending[0] == "portrait_changed" and pending[1] == scenery["portrait"]:
			continue
		all.append(pending)
		if KEYS.has(pending[0]):
			scenery[KEYS[pending[0]]] = pending[1]
		if pending[0] == "background_changed":
			all += follow(scenery, [["portrait_changed", ""]])
	return all


# The signals that turn one scenery into another.
static func changes(from, to):
	var all = []
	for each in KEYS:
		if from[KEYS[each]] != to[KEYS[each]]:
			all.append([each, to[KEYS[each]]])
	return all

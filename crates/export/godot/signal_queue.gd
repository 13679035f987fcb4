# Sends the runner's signals. They go out only once play has stopped, and one at a time, so a handler
# may call any method.

const Outbox = preload("outbox.gd")
const Scenery = preload("scenery.gd")

# Which argument of each signal is a path from the game's folder.
const PATHS = {
	"image_shown": 1, "sound_played": 1, "speaker_shown": 2,
	"music_changed": 1, "background_changed": 1, "portrait_changed": 1,
}

# Whether the rest are held back until the host ends a pause.
var is_paused = false

var _pending = []
var _is_sending = false
# As the host has been told it. A pause may be holding back a later one.
var _scenery = Scenery.blank()


func add(signals):
	_pending += signals


# An award that the player keeps must still be announced, since it is never won again.
func clear(keeps_awards = true):
	var announcements = []
	for pending in _pending if keeps_awards else []:
		if pending[0] == "award_won":
			announcements.append(pending)
	_pending = announcements
	is_paused = false


func drop_prompt():
	_pending = Outbox.without(_pending, Outbox.PROMPTS)


func send(runner, game):
	if _is_sending:
		return
	_is_sending = true
	while _pending.size() > 0 and not is_paused:
		var next = _pending.pop_front()
		if next[0] == Outbox.SCENERY:
			_pending = Scenery.changes(_scenery, next[1]) + _pending
			continue
		if Scenery.KEYS.has(next[0]):
			_scenery[Scenery.KEYS[next[0]]] = next[1]
		if PATHS.has(next[0]):
			next[PATHS[next[0]]] = game.media_path(next[PATHS[next[0]]])
		# A host that knows nothing of pauses would never end one.
		is_paused = next[0] == "pause_requested" and runner.get_signal_connection_list(next[0]).size() > 0
		runner.callv("emit_signal", next)
	_is_sending = false

# The signals that a playthrough has yet to send, each as its name and then its arguments. Each
# path is from the game's folder.

const Paragraphs = preload("paragraphs.gd")
const Scenery = preload("scenery.gd")

# An endless loop would otherwise send thousands of signals.
const KEPT_AT_FAULT = 100
const PROMPTS = ["options_shown", "choices_offered", "question_asked", "part_requested", "ended"]
# These two are never sent. The first becomes `award_won` if the award is new. The second has a
# scenery, and becomes the signals for whatever of that the host lacks.
const AWARD = "award"
const SCENERY = "scenery"

var signals = []
# What has been shown since the last stop, and is not yet among the signals.
var paragraphs = Paragraphs.new()


# The signal that says which message the next signal's words are.
static func announcement(message):
	return ["message_said", message["id"], message["args"]]


static func without(all, names):
	var rest = []
	for pending in all:
		if not pending[0] in names:
			rest.append(pending)
	return rest


# Brings the scenery up to date too.
func finish_paragraphs(are_links_offered, scenery):
	signals += Scenery.follow(scenery, paragraphs.signals(are_links_offered))
	paragraphs = Paragraphs.new()


func add_fault(message, file, line, scenery):
	finish_paragraphs(false, scenery)
	if signals.size() > KEPT_AT_FAULT:
		signals.resize(KEPT_AT_FAULT)
	signals += [announcement(message), ["faulted", message["text"], file, int(line)]]


# Gives the signals, and leaves none.
func take():
	var taken = signals
	signals = []
	return taken

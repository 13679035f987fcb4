# A line that has been written out, on its way to becoming a paragraph or an option.
#
# Tidying and glue move text about. So until the end, links, bars and typed stars are marked in the
# text itself, with characters that Unicode keeps for such use. No answer can hold them.

const Bars = preload("bars.gd")
const Emphasis = preload("emphasis.gd")
const Speakers = preload("speakers.gd")

const PLAIN_STAR = "\uFDD0"
const LINK_START = "\uFDD1"
const LINK_END = "\uFDD2"
const BAR_START = "\uFDD3"

var text = ""
var is_escaped = false
# Null for no `{+}`, or else whether a space is written beside it.
var glue_before = null
var glue_after = null
var tags = {}
# The pieces of varying text that were shown.
var variations = []
# The id of each link. The interpreter replaces it with the link's index among the next options.
var links = []
# Each is {"value", "max"}.
var bars = []
# One of the story's `speakers`, or null; and the name to show.
var speaker = null
var speaker_name = ""


# Makes one paragraph of this line and the next.
func append(next):
	if text == "":
		is_escaped = next.is_escaped
		glue_before = next.glue_before
	elif next.text != "" and (glue_after or next.glue_before):
		text += " "
	if next.text != "":
		# Stars that a `\` made plain are no longer at the start.
		var rest = next.text.lstrip("*") if next.is_escaped and text != "" else next.text
		for _star in range(next.text.length() - rest.length()):
			text += PLAIN_STAR
		text += rest
		glue_after = next.glue_after
	links += next.links
	bars += next.bars
	if speaker == null:
		speaker = next.speaker
		speaker_name = next.speaker_name
	for tag in next.tags:
		tags[tag] = next.tags[tag]


# Whether the next line is said by someone else, so that no glue can join the two.
func is_interrupted_by(next):
	return next.speaker != null and (speaker == null or speaker["name"] != next.speaker["name"])


# It is chosen last, since the mood may be on any line of the paragraph.
func portrait():
	return "" if speaker == null else Speakers.portrait(speaker, tags)


func words():
	return text.replace(PLAIN_STAR, "*").replace(LINK_START, "").replace(LINK_END, "").replace(BAR_START, "")


# As `text_shown` gives them. A link that is not on offer is plain text.
func runs(are_links_offered = false):
	if links.size() == 0 and bars.size() == 0 and not PLAIN_STAR in text:
		return Emphasis.runs(text, is_escaped)
	var plain = {}
	var linked = {}
	var barred = {}
	var link_marks = 0
	var bar_marks = 0
	for at in range(text.length()):
		var position = at - link_marks - bar_marks
		if text[at] == LINK_START or text[at] == LINK_END:
			link_marks += 1
		elif text[at] == BAR_START:
			for offset in range(Bars.WIDTH if bar_marks < bars.size() else 0):
				barred[position + offset] = bar_marks
			bar_marks += 1
		else:
			if text[at] == PLAIN_STAR:
				plain[position] = true
			if are_links_offered and link_marks % 2 == 1 and link_marks >> 1 < links.size():
				linked[position] = links[link_marks >> 1]
	var all = Emphasis.runs(words(), is_escaped, plain, linked, barred)
	for run in all:
		if run.has("bar"):
			run["bar"] = bars[run["bar"]]
	return all


# What the signals say of an option or a question.
func described():
	return {"text": words(), "runs": runs(), "tags": tags}

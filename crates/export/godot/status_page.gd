# Works out the status page, on copies of the dice and the counts, so that to look changes nothing.

const Expressions = preload("expressions.gd")
const Messages = preload("messages.gd")
const Paragraphs = preload("paragraphs.gd")
const Parts = preload("parts.gd")
const Places = preload("places.gd")
const Rendered = preload("rendered.gd")
const Writer = preload("writer.gd")


# As the runner's `get_status` gives it.
static func entries(play):
	var story = play.game.status_story
	var section = story.sections[story.status]
	var values = Expressions.new(play.game.language)
	values.variables = play.values.variables
	values.dice.set_state(play.values.dice.state())
	values.part = _copy_of_part(play, story)
	var all = []
	for each in _run(section, values).all():
		all.append(_entry(each, play.game))
	if values.fault != null:
		all.append(_notice(values.fault, section, play.game))
	return all


# With no counts, if the story is not being played.
static func _copy_of_part(play, story):
	for part in play.parts:
		if part["story"] == story:
			var copy = part.duplicate()
			copy["varied"] = part["varied"].duplicate()
			return copy
	return Parts.make(story)


static func _run(section, values):
	var paragraphs = Paragraphs.new()
	var writer = Writer.new(values)
	var place = Places.with_step(Places.start_of(section))
	while place != null and values.fault == null and values.fuel.work >= 0:
		place["next"] += 1
		var step = Places.step_before(place)
		match step["do"] if values.holds(step.get("if", true)) and values.fault == null else "":
			"say":
				var line = writer.write_line(step)
				if values.fault == null:
					paragraphs.add_line(line, Writer.is_only_tags(line, step))
			"image":
				paragraphs.add_signal(["image_shown", step["src"], step["alt"]])
			"branch":
				place = Places.in_branch(place, values)
			"return", "end":
				return paragraphs
		place = Places.with_step(place)
	return paragraphs


static func _entry(shown, game):
	if shown is Array:
		return {"image": game.media_path(shown[1]), "description": shown[2]}
	var entry = shown.described()
	entry["speaker"] = shown.speaker_name
	entry["portrait"] = game.media_path(shown.portrait())
	return entry


static func _notice(fault, section, game):
	var reason = fault["message"]["text"]
	var file = fault.get("file", section["file"])
	var message = Messages.make("engine-status-fault", {"reason": reason, "file": file, "line": int(fault["line"])})
	var entry = _entry(Rendered.new(), game)
	entry["text"] = message["text"]
	entry["runs"] = [{"text": message["text"], "italic": true, "bold": false}]
	# As in Talefold's frames, an argument that is a message has its own id.
	message["args"]["reason"] = fault["message"].duplicate()
	if fault["message"]["args"].size() == 0:
		message["args"]["reason"].erase("args")
	entry["message"] = {"id": message["id"], "args": message["args"]}
	return entry

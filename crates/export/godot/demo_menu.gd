# Takes the place of the demo's page, to show the status page, the awards and the checkpoints.
extends VBoxContainer

signal checkpoint_chosen(checkpoint)
signal closed

const Messages = preload("messages.gd")
const Option = preload("demo_option.gd")
const Signals = preload("demo_signals.gd")

const TALLEST_PICTURE = 200.0

var _page = RichTextLabel.new()
var _buttons = VBoxContainer.new()


func _init():
	var button_area = ScrollContainer.new()
	button_area.follow_focus = true
	button_area.size_flags_stretch_ratio = 0.5
	button_area.add_child(_buttons)
	_buttons.size_flags_horizontal = SIZE_EXPAND_FILL
	for each in [_page, button_area]:
		each.size_flags_vertical = SIZE_EXPAND_FILL
		add_child(each)


static func has_something(story):
	return story.status_title != "" or story.get_awards().size() > 0 or story.get_checkpoints().size() > 0


# The runs that go before a speaker's words.
static func speaker_runs(speaker):
	return [] if speaker == "" else [{"text": speaker + ": ", "italic": false, "bold": true}]


static func award_runs(award, description):
	var won = Messages.text("terminal-award", {"name": award})
	return [{"text": (won + " " + description).strip_edges(), "italic": true, "bold": false}]


func fill(story):
	_page.clear()
	for entry in story.get_status() if story.status_title != "" else []:
		if entry.has("image"):
			_add_picture(entry)
		else:
			story.add_runs(_page, speaker_runs(entry["speaker"]) + entry["runs"])
		_page.add_text("\n\n")
	for award in story.get_awards():
		story.add_runs(_page, award_runs(award["name"], award["description"]))
		_page.add_text("\n\n")
	for button in _buttons.get_children():
		_buttons.remove_child(button)
		button.queue_free()
	_add_button(Messages.text("story-continue"), "_close", []).grab_focus()
	for each in story.get_checkpoints():
		_add_button(Messages.text("terminal-checkpoint", {"name": each["name"]}), "_choose", [each])


func _add_picture(entry):
	var picture = load(entry["image"]) if ResourceLoader.exists(entry["image"]) else null
	if picture == null:
		_page.add_text(Messages.text("godot-cannot-load", {"path": entry["image"]}))
		return
	var shown = picture.get_size() * min(1.0, TALLEST_PICTURE / max(1.0, picture.get_size().y))
	_page.add_image(picture, int(shown.x), int(shown.y))


func _add_button(label, method, arguments):
	var button = Option.new()
	_buttons.add_child(button)
	button.show_option(Option.plain(label))
	Signals.join(button, "pressed", self, method, arguments)
	return button


func _close():
	emit_signal("closed")


func _choose(checkpoint):
	emit_signal("checkpoint_chosen", checkpoint)

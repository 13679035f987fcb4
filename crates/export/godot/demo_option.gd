# A button whose label wraps and has emphasis. A plain one can do neither.
extends Button

const RichText = preload("rich_text.gd")

const PADDING = Vector2(12, 8)
const FILLS = {
	"normal": "262c3b", "hover": "333b4f", "pressed": "3f4961", "disabled": "1a1e28", "focus": "f2c66d"
}
const LOCKED_COLOUR = Color("9aa0ad")

var _label = RichTextLabel.new()


func _init():
	# Its own text is for scripts and screen readers, and is not drawn.
	clip_text = true
	for state in ["", "_hover", "_pressed", "_focus", "_hover_pressed", "_disabled"]:
		set("custom_colors/font_color" + state, Color(0, 0, 0, 0))
		set("theme_override_colors/font%s_color" % state, Color(0, 0, 0, 0))
	for state in FILLS:
		var box = StyleBoxFlat.new()
		box.bg_color = Color(FILLS[state])
		box.border_color = box.bg_color
		box.draw_center = state != "focus"
		box.set_border_width_all(2)
		for prefix in ["custom_styles/", "theme_override_styles/"]:
			set(prefix + state, box)
	_label.scroll_active = false
	_label.mouse_filter = MOUSE_FILTER_IGNORE
	_label.set_position(PADDING)
	add_child(_label)


# Godot 3 sends no signal when a label has been wrapped afresh.
func _process(_delta):
	var height = _label.get_content_height()
	_label.set_size(Vector2(get_rect().size.x - 2 * PADDING.x, max(height, 1)))
	for property in ["rect_min_size", "custom_minimum_size"]:
		set(property, Vector2(0, height + 2 * PADDING.y))


# An option that has only these words.
static func plain(label):
	return {"text": label, "runs": [{"text": label, "italic": false, "bold": false}]}


# `option` is as the runner's `options_shown` gives it. A locked one is greyed, with its reason.
func show_option(option):
	text = option["text"]
	disabled = option.get("is_locked", false)
	RichText.add_runs(_label, option["runs"])
	if disabled:
		_label.modulate = LOCKED_COLOUR
		focus_mode = FOCUS_NONE
	if option.get("reason", "") != "":
		text += "\n" + option["reason"]
		RichText.add_runs(_label, [{"text": "\n" + option["reason"], "italic": true, "bold": false}])

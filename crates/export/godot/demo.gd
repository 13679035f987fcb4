# A small player for the story that is this scene's child. Copy it, and make it your own.
extends Control

const Autosave = preload("res://addons/talefold/autosave.gd")
const Fonts = preload("res://addons/talefold/demo_fonts.gd")
const GameMenu = preload("res://addons/talefold/demo_menu.gd")
const Messages = preload("res://addons/talefold/messages.gd")
const Option = preload("res://addons/talefold/demo_option.gd")
const Signals = preload("res://addons/talefold/demo_signals.gd")

const BACKGROUND = Color("14171f")
const NOTICE_COLOUR = Color("f2c66d")
const TAG_COLOUR = Color("9aa0ad")
# Dark enough for the words to be read over any background.
const BACKGROUND_TINT = Color(0.35, 0.35, 0.35)
const MARGIN = 28
# Of the page's width.
const PORTRAIT_SHARE = 0.3
const PAGES_KEPT = 200
const SIGNALS = [
	"tags_shown", "text_shown", "image_shown", "music_changed", "options_shown", "question_asked",
	"answer_refused", "part_requested", "ended", "faulted", "moved_back", "speaker_shown", "portrait_changed",
	"background_changed", "sound_played", "pause_requested", "award_won",
]

var _story
var _autosave
# What is on the page. `restore` does not send it again, so it is kept with the save.
var _paragraphs = []
var _picture_path = ""
# The paragraphs and the picture of each earlier turn, for `undo` and the checkpoints.
var _earlier_pages = {}
var _question
# Of the paragraph that comes next.
var _speaker = ""
# How many of the paragraphs came before the last pause.
var _paragraphs_read = 0
var _fonts = Fonts.new()
var _margins = MarginContainer.new()
var _column = VBoxContainer.new()
var _background = TextureRect.new()
var _portrait = TextureRect.new()
var _notice = Label.new()
var _tags = Label.new()
var _picture = TextureRect.new()
var _page = RichTextLabel.new()
var _button_area = ScrollContainer.new()
var _buttons = VBoxContainer.new()
var _answer_box = LineEdit.new()
var _undo_button = Button.new()
var _start_again = Button.new()
var _menu_button = Button.new()
var _menu = GameMenu.new()
var _music_player = AudioStreamPlayer.new()
var _sound_players = Node.new()
var _pause_timer = Timer.new()


func _ready():
	_story = get_node("Story")
	_lay_out()
	for each in SIGNALS:
		_connect_signal(_story, each, "_on_" + each)
	_connect_signal(_music_player, "finished", "_on_music_finished")
	_connect_signal(_start_again, "pressed", "_restart")
	_connect_signal(_undo_button, "pressed", "_undo")
	_connect_signal(_pause_timer, "timeout", "_finish_pause")
	_connect_signal(_menu_button, "pressed", "_open_menu")
	_connect_signal(_menu, "closed", "_close_menu")
	_connect_signal(_menu, "checkpoint_chosen", "_go_to_checkpoint")
	_connect_signal(_page, "meta_clicked", "_choose")
	_connect_signal(_answer_box, "text_entered" if Signals.is_godot_3() else "text_submitted", "_answer")
	_autosave = Autosave.new(_story.get_script().resource_path.get_file().get_basename())
	var saved = _autosave.read()
	if saved is Dictionary:
		_resume(saved)
	else:
		_restart()


# Many options scroll, and leave half of the room to the text.
func _process(_delta):
	var room = get_rect().size.y - (_notice.get_rect().size.y if _notice.visible else 0.0)
	var height = clamp(room / 2 - MARGIN, 0.0, _buttons.get_combined_minimum_size().y)
	for property in ["rect_min_size", "custom_minimum_size"]:
		_button_area.set(property, Vector2(0, height))
	# Anchors would not do: in Godot 3.2 a container that has once had to grow never shrinks back.
	_margins.set_size(get_rect().size)


func _resume(saved):
	_paragraphs = saved.get("paragraphs", [])
	_earlier_pages = saved.get("earlier_pages", {})
	_on_image_shown(saved.get("picture", ""), "")
	if not _story.restore(saved.get("save")):
		_clear_page()
		_on_image_shown("", "")
		_show_notice(Messages.text("godot-unusable-save"))


func _show_tools():
	_undo_button.visible = _story.can_undo()
	_menu_button.visible = GameMenu.has_something(_story)


func _save_game():
	_show_tools()
	var saved = {
		"save": _story.save(), "paragraphs": _paragraphs, "picture": _picture_path, "earlier_pages": _earlier_pages
	}
	if not _autosave.write(saved):
		_show_notice(Messages.text("godot-not-saved"))


func _show_notice(notice):
	if not notice in _notice.text:
		_notice.text += ("\n" if _notice.visible else "") + notice
	_notice.visible = true


# A bar is drawn as a picture, so it needs no letters.
func _check_glyphs(runs):
	for run in runs:
		if not run.has("bar") and not _fonts.can_draw(run["text"]):
			_show_notice(Messages.text("godot-missing-letters", {"path": Fonts.OWN}))


# Null, with a notice, if Godot cannot load it.
func _load(path):
	var media = load(path) if ResourceLoader.exists(path) else null
	if media == null:
		_show_notice(Messages.text("godot-cannot-load", {"path": path}))
	return media


func _on_moved_back(notice, _turn):
	_clear_page()
	_on_image_shown("", "")
	_show_notice(notice)


# Your game might shake the screen here.
func _on_tags_shown(tags):
	for tag in tags:
		# The portrait shows a speaker's mood.
		if tag != "mood" or _speaker == "":
			_tags.text += "@%s %s" % [tag, tags[tag] + " " if tags[tag] is String else ""]
			_tags.visible = true


func _on_speaker_shown(speaker, _portrait_path):
	_speaker = speaker


func _on_text_shown(_text, runs):
	_paragraphs.append(GameMenu.speaker_runs(_speaker) + runs)
	_speaker = ""


func _on_award_won(award, description):
	_paragraphs.append(GameMenu.award_runs(award, description))


# A page that was saved before an edit may have links that are no longer among the `options`.
func _draw_page(options = []):
	var links = {}
	for option in options:
		if option["is_link"]:
			links[option["index"]] = option["text"]
	_page.clear()
	for runs in _paragraphs:
		for run in runs:
			if run.has("link") and not run["text"] in links.get(run["link"], ""):
				run.erase("link")
		_check_glyphs(runs)
		_story.add_runs(_page, runs)
		_page.add_text("\n\n")
	if _paragraphs_read > 0:
		_page.call("scroll_to_line" if Signals.is_godot_3() else "scroll_to_paragraph", 2 * _paragraphs_read)


func _on_image_shown(path, _description):
	_picture_path = path
	_set_picture(_picture, path)


func _on_background_changed(path):
	_set_picture(_background, path)


func _on_portrait_changed(path):
	_set_picture(_portrait, path)


func _set_picture(frame, path):
	frame.texture = _load(path) if path != "" else null
	frame.visible = frame.texture != null


# Each has a player of its own, so that one does not cut another short.
func _on_sound_played(path):
	if _load(path) == null:
		return
	var player = AudioStreamPlayer.new()
	player.stream = _story.load_sound(path)
	_sound_players.add_child(player)
	Signals.join(player, "finished", player, "queue_free")
	player.play()


func _on_music_changed(path):
	_music_player.stream = _load(path) if path != "" else null
	_on_music_finished()


func _on_music_finished():
	if _music_player.stream != null:
		_music_player.play()


# The button cuts a timed pause short. No link is on offer yet, so a copy is drawn, which loses them.
func _on_pause_requested(seconds):
	var page = _paragraphs
	_paragraphs = page.duplicate(true)
	_draw_page()
	_paragraphs = page
	_show_tools()
	_add_button(Messages.text("story-continue"), "_finish_pause", [])
	if seconds > 0:
		_pause_timer.start(seconds)


func _finish_pause():
	_paragraphs_read = _paragraphs.size()
	_clear_buttons()
	_story.finish_pause()


# A link gets a button too, since a keyboard or a gamepad cannot reach it in the text.
func _on_options_shown(options):
	_draw_page(options)
	for option in options:
		_add_option(option, "_choose", [option["index"]])
	_save_game()


func _on_question_asked(question):
	_question = question
	_draw_page()
	_story.add_runs(_page, question["runs"])
	_check_glyphs(question["runs"])
	_add_button(Messages.text("story-ask-submit"), "_answer_as_typed", [])
	_answer_box.placeholder_text = question["default"]
	_answer_box.max_length = question["longest"]
	_answer_box.visible = true
	_answer_box.grab_focus()
	_save_game()


func _on_answer_refused(reason):
	_show_notice(reason)


# Your game would run its own scene here, and report how that came out.
func _on_part_requested(part):
	if not _story.play_part():
		_draw_page()
		_page.add_text(Messages.text("godot-part-requested", {"part": part}))
		for outcome in ["won", "lost"]:
			_add_button(outcome, "_finish_part", [outcome])
		_save_game()


func _on_ended(outcome):
	_draw_page()
	_page.add_text(Messages.text("godot-ending", {"outcome": outcome}))
	_add_button(Messages.text("ending-play-again"), "_restart", [])
	_start_again.visible = false
	_save_game()


func _on_faulted(message, file, line):
	_draw_page()
	_show_tools()
	_page.add_text(Messages.text("ending-fault", {"message": message, "file": file, "line": line}))
	_add_button(Messages.text("godot-start-again"), "_restart", [])
	_start_again.visible = false


func _restart():
	_clear_page()
	_earlier_pages = {}
	_on_image_shown("", "")
	_story.start()


func _choose(index):
	_turn_page()
	_story.choose(index)


func _answer_as_typed():
	_answer(_answer_box.text)


func _answer(typed):
	var page = _paragraphs
	_turn_page()
	if not _story.answer(typed):
		_paragraphs = page
		_on_question_asked(_question)
		_answer_box.text = typed
		_answer_box.select_all()


func _undo():
	_turn_back_to(_story.get_turn() - 1)
	_story.undo()


func _go_to_checkpoint(checkpoint):
	_close_menu()
	_turn_back_to(checkpoint["turn"])
	_story.go_to_checkpoint(checkpoint["name"])


func _turn_back_to(turn):
	if turn == _story.get_turn():
		_turn_page()
	var page = _earlier_pages.get(turn, {"paragraphs": [], "picture": ""})
	_clear_page()
	_paragraphs = page["paragraphs"]
	_on_image_shown(page["picture"], "")


func _open_menu():
	_pause_timer.paused = true
	_column.visible = false
	_menu.visible = true
	_menu.fill(_story)


func _close_menu():
	_pause_timer.paused = false
	_menu.visible = false
	_column.visible = true
	_menu_button.grab_focus()


func _finish_part(outcome):
	_turn_page()
	_story.finish_part(outcome)


func _turn_page():
	_earlier_pages[_story.get_turn()] = {"paragraphs": _paragraphs, "picture": _picture_path}
	var checkpoint_turns = []
	for checkpoint in _story.get_checkpoints():
		checkpoint_turns.append(checkpoint["turn"])
	for turn in _earlier_pages.keys():
		if turn <= _story.get_turn() - PAGES_KEPT and not turn in checkpoint_turns:
			_earlier_pages.erase(turn)
	_clear_page()


func _clear_page():
	_page.clear()
	_notice.text = ""
	_paragraphs = []
	_paragraphs_read = 0
	_tags.text = ""
	_answer_box.text = ""
	for each in [_notice, _tags, _answer_box]:
		each.visible = false
	_start_again.visible = true
	_clear_buttons()


func _clear_buttons():
	_pause_timer.stop()
	for button in _buttons.get_children():
		_buttons.remove_child(button)
		button.queue_free()


func _add_button(label, method, arguments):
	_add_option(Option.plain(label), method, arguments)


func _add_option(option, method, arguments):
	var button = Option.new()
	var is_first = true
	for earlier in _buttons.get_children():
		is_first = is_first and earlier.disabled
	_buttons.add_child(button)
	button.show_option(option)
	_check_glyphs(option["runs"] + [{"text": option.get("reason", "")}])
	_connect_signal(button, "pressed", method, arguments)
	if is_first and not button.disabled:
		button.grab_focus()


# Where Godot 3 and 4 name a property differently, both are set, and the other is ignored.
func _lay_out():
	var colour = ColorRect.new()
	var tools = HBoxContainer.new()
	var row = HBoxContainer.new()
	theme = _fonts.theme
	colour.color = BACKGROUND
	for layer in [colour, _background]:
		add_child(layer)
		layer.anchor_right = 1.0
		layer.anchor_bottom = 1.0
	add_child(_margins)
	for prefix in ["custom_constants/", "theme_override_constants/"]:
		for box in [_column, row]:
			box.set(prefix + "separation", 16)
		for side in ["left", "top", "right", "bottom"]:
			_margins.set(prefix + "margin_" + side, MARGIN)
	for frame in [_picture, _portrait, _background]:
		frame.set("expand", true)
		frame.set("expand_mode", 1)
		frame.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_portrait.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT
	_portrait.size_flags_stretch_ratio = PORTRAIT_SHARE
	_background.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_COVERED
	_background.modulate = BACKGROUND_TINT
	for each in [_portrait, _page]:
		each.size_flags_horizontal = SIZE_EXPAND_FILL
		row.add_child(each)
	_picture.size_flags_vertical = SIZE_EXPAND_FILL
	row.size_flags_vertical = SIZE_EXPAND_FILL
	for each in [_picture, _portrait, _background, _notice, _tags, _answer_box, _undo_button, _menu_button, _menu]:
		each.visible = false
	_notice.modulate = NOTICE_COLOUR
	_tags.modulate = TAG_COLOUR
	for label in [_notice, _tags]:
		label.set("autowrap", true)
		label.set("autowrap_mode", 3)
	# Or from Godot 4.4 on, a second question would ignore what is typed.
	_answer_box.set("keep_editing_on_text_submit", true)
	_undo_button.text = Messages.text("godot-undo")
	_start_again.text = Messages.text("godot-start-again")
	_menu_button.text = _story.title if _story.status_title == "" else _story.status_title
	for button in [_menu_button, _undo_button, _start_again]:
		button.flat = true
		tools.add_child(button)
	tools.size_flags_horizontal = SIZE_SHRINK_END
	_buttons.size_flags_horizontal = SIZE_EXPAND_FILL
	_button_area.follow_focus = true
	_button_area.add_child(_buttons)
	for each in [tools, _notice, _tags, _picture, row, _answer_box, _button_area]:
		_column.add_child(each)
	for each in [_column, _menu]:
		_margins.add_child(each)
	_pause_timer.one_shot = true
	for each in [_music_player, _sound_players, _pause_timer]:
		add_child(each)


func _connect_signal(source, signal_name, method, arguments = []):
	Signals.join(source, signal_name, self, method, arguments)

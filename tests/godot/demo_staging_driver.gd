# Opens the project's demo scene, presses the buttons that plan.gd names, and prints what a player then
# sees and hears. For "", it lets a pause's timer run out.
extends SceneTree

const Plan = preload("plan.gd")

var _demo
var _is_godot_3 = Engine.get_version_info()["major"] < 4


func _initialize():
	var scene = load(ProjectSettings.get_setting("application/run/main_scene"))
	_demo = scene.call("instance" if _is_godot_3 else "instantiate")
	get_root().add_child(_demo)
	call_deferred("_play")


func _play():
	_look()
	for label in Plan.PRESSES:
		if label == "" and not _demo._pause_timer.is_stopped():
			_demo._pause_timer.emit_signal("timeout")
		for button in _buttons():
			if button.text == label:
				button.emit_signal("pressed")
		_look()
	print("@done")
	quit(0)


func _buttons():
	var shown = []
	for button in _demo._buttons.get_children() + _demo._menu._buttons.get_children() + [_demo._menu_button]:
		if button.is_visible_in_tree():
			shown.append(button)
	return shown


func _look():
	var page = _demo._menu._page if _demo._menu.visible else _demo._page
	var seen = page.call("get_text" if _is_godot_3 else "get_parsed_text").strip_edges().replace("\n\n", " / ")
	seen += _demo._notice.text
	for button in _buttons():
		seen += " <%s>" % button.text
	for frame in [_demo._background, _demo._portrait]:
		if frame.is_visible_in_tree():
			seen += " " + frame.texture.resource_path.get_file()
	for player in [_demo._music_player] + _demo._sound_players.get_children():
		if player.stream != null:
			seen += " (loop)" if player.stream.loop else " (once)"
	print("@\"%s\"" % seen.json_escape())

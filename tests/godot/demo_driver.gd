# Opens the project's demo scene, and presses its last button until the story has ended.
extends SceneTree

var _demo
var _presses = 0


func _initialize():
	var scene = load(ProjectSettings.get_setting("application/run/main_scene"))
	_demo = scene.call("instance" if Engine.get_version_info()["major"] < 4 else "instantiate")
	get_root().add_child(_demo)
	call_deferred("_play")


func _play():
	while _presses < 500 and _demo._buttons.get_child(0).text != "Play again":
		_demo._buttons.get_children()[-1].emit_signal("pressed")
		_presses += 1
	print("@[\"%s\", %d]" % [_demo._buttons.get_child(0).text, _presses])
	print("@done")
	quit(0)

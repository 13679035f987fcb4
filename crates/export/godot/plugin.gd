# For Godot 4 only.
@tool
extends EditorPlugin

const Importer = preload("importer.gd")

var _importer := Importer.new()


func _enter_tree() -> void:
	if not ProjectSettings.has_setting(Importer.COMMAND_SETTING):
		ProjectSettings.set_setting(Importer.COMMAND_SETTING, "talefold")
	ProjectSettings.set_initial_value(Importer.COMMAND_SETTING, "talefold")
	ProjectSettings.set_as_basic(Importer.COMMAND_SETTING, true)
	add_import_plugin(_importer)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_show_what_was_written)


func _exit_tree() -> void:
	EditorInterface.get_resource_filesystem().resources_reimported.disconnect(_show_what_was_written)
	remove_import_plugin(_importer)


func _show_what_was_written(paths: PackedStringArray) -> void:
	if Array(paths).any(func(path: String) -> bool: return path.get_extension() == "story"):
		EditorInterface.get_resource_filesystem().scan_sources.call_deferred()

# In your own scripts, connect a signal in your Godot's usual way. The demo must serve both.


static func is_godot_3():
	return Engine.get_version_info()["major"] < 4


static func join(source, signal_name, target, method, arguments = []):
	if is_godot_3():
		source.call("connect", signal_name, target, method, arguments)
	else:
		source.call("connect", signal_name, target.get(method).bindv(arguments))

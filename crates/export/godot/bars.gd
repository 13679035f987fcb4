# Draws a `{bar(value, max)}`, which is a Dictionary with those two keys.

# In characters.
const WIDTH = 10
# In pixels.
const PICTURE_WIDTH = 120
const PICTURE_HEIGHT = 12
# Red, green, blue and opacity. These show on a dark page and on a light one.
const FILLED = [217, 164, 65, 255]
const EMPTY = [128, 128, 128, 96]


static func as_text(bar):
	var filled = _filled(bar, WIDTH)
	var text = ""
	for at in range(WIDTH):
		text += "█" if at < filled else "░"
	return text


# Few fonts have the block characters.
static func as_texture(bar):
	var filled = _filled(bar, PICTURE_WIDTH)
	var row = []
	for x in range(PICTURE_WIDTH):
		row += FILLED if x < filled else EMPTY
	var bytes = []
	for _y in range(PICTURE_HEIGHT):
		bytes += row
	var is_godot_3 = Engine.get_version_info()["major"] < 4
	var image = Image.new()
	var texture = ImageTexture.new()
	var fill = "create_from_data" if is_godot_3 else "set_data"
	image.call(fill, PICTURE_WIDTH, PICTURE_HEIGHT, false, Image.FORMAT_RGBA8, bytes)
	texture.call("create_from_image" if is_godot_3 else "set_image", image)
	return texture


# It is empty or full only when its value is.
static func _filled(bar, width):
	if bar["value"] <= 0.0 or bar["max"] <= 0.0:
		return 0
	if bar["value"] >= bar["max"]:
		return width
	return int(clamp(round(bar["value"] / bar["max"] * width), 1, width - 1))

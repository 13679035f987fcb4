# Draws the runs of a paragraph or an option. It never writes BBCode, so no text, typed or written,
# can be taken for a tag.

const Bars = preload("bars.gd")


# A link's `meta` is the index to give to `choose`.
static func add_runs(label, runs):
	for run in runs:
		var depth = 0
		if run.has("link"):
			label.push_meta(run["link"])
			depth += 1
		if run["bold"] or run["italic"]:
			var is_both = run["bold"] and run["italic"]
			label.call("push_bold_italics" if is_both else "push_bold" if run["bold"] else "push_italics")
			depth += 1
		if run.has("bar"):
			label.add_image(Bars.as_texture(run["bar"]))
		else:
			label.add_text(run["text"])
		for _style in range(depth):
			label.pop()

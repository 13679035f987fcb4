# A place in a story is a Dictionary: its "section", a list of "steps", the position of the "next"
# of those, and the "outer" place that play goes on from when they run out. Its "option" is the
# position, in its list, of the option that those steps are under, or -1.


static func start_of(section):
	return {"section": section, "option": -1, "steps": section["steps"], "next": 0, "outer": null}


# The start of an option's or a branch's steps. `outer` must not be changed afterwards.
static func inside(outer, steps, option = -1):
	return {"section": outer["section"], "option": option, "steps": steps, "next": 0, "outer": outer}


# Takes the place after a `branch` step. Gives the start of the first branch that holds, or else the
# same place.
static func in_branch(place, values):
	for branch in step_before(place)["branches"]:
		if values.holds(branch.get("if", true)):
			return inside(place, branch["steps"])
	return place


static func moved_to(place, next):
	var moved = place.duplicate()
	moved["next"] = next
	return moved


# The same place, unless its steps have run out. Null at the end of a section.
static func with_step(from):
	var place = from
	while place != null and place["next"] >= place["steps"].size():
		place = null if place["outer"] == null else place["outer"].duplicate()
	return place


static func step_before(place):
	return place["steps"][place["next"] - 1]


# Those of the `offer` that comes before this place.
static func options_before(place):
	return step_before(place).get("options", place["section"]["options"])

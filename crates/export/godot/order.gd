# Tells whether a player among nested steps and lists would meet a step twice after an edit, or
# never, as Talefold's `order.rs` does. The reasons for each rule are given there.

const Matching = preload("matching.gd")

# Where a step is, seen from the player's place. ASIDE is under an option that they did not take.
enum Side { BEHIND, AHEAD, ASIDE }


# Whether a player who waited at the old piece at `was` can wait at the new one at `place`. Each is a
# step; or an option, which stands for its list; or a section, which stands for its end.
static func keeps_its_turn(matching, was, place):
	var outer = matching.old.self_and_ancestors(was)
	for at in outer:
		if matching.findings[at].is_out_of_order and (at != was or outer.size() == 1):
			return false
	var old_sides = _view_from(matching.old, was)
	var new_sides = _view_from(matching.now, place)
	var home = matching.findings[outer[-1]].place
	var has_left = not new_sides.has(home if home >= 0 else matching.stand_in(outer[-1]))
	if has_left and _returns(matching.old, old_sides) != _returns(matching.now, new_sides):
		return false
	return _no_step_has_crossed(matching, old_sides, new_sides, has_left, [was, place])


# `places` are the player's, old and new.
static func _no_step_has_crossed(matching, old_sides, new_sides, has_left, places):
	# Steps that do the same cannot always be paired. Each of those is listed as [step, side, change].
	var unpaired = []
	# Those that a `once` option may have taken along, counted by the option and their logic.
	var carried = {}
	var is_paired = {}
	for at in _steps(matching.old, old_sides):
		var side = old_sides[at]
		var partner = matching.findings[at].place
		var option = _once_option(matching, at, side, places)
		if option != null and not new_sides.has(option):
			continue
		if new_sides.has(partner):
			var has_crossed = side != new_sides[partner] and not Side.ASIDE in [side, new_sides[partner]]
			if has_crossed and option == null:
				return false
			# A step that seems to have been changed may instead have swapped places with another.
			if matching.now.all[partner].logic == matching.old.all[at].logic:
				is_paired[partner] = true
				continue
		elif partner >= 0:
			if has_left and side == Side.AHEAD:
				return false
			continue
		unpaired.append([matching.old.all[at], side, 1])
		if option != null:
			_count(carried, str([option, matching.old.all[at].logic]), side, 1)
	for at in _steps(matching.now, new_sides):
		if not is_paired.has(at):
			var side = _take_old_side(carried, matching.now, at, new_sides[at])
			unpaired.append([matching.now.all[at], side, -1])
	var logics = [_logics(matching.old, old_sides), _logics(matching.now, new_sides)]
	return _is_balanced(unpaired, logics, has_left)


# `logics` are those of the old steps, and of the new.
static func _is_balanced(unpaired, logics, has_left):
	# For each logic: how many fewer are on each side.
	var fewer = {}
	# A rename changes a step's logic, so a logic that only one edition has is counted by its shape too.
	var renamed = {}
	for entry in unpaired:
		var step = entry[0]
		_count(fewer, step.logic, entry[1], entry[2])
		if not (logics[0].has(step.logic) and logics[1].has(step.logic)):
			_count(renamed, step.shape, entry[1], entry[2])
	for counts in fewer.values() + renamed.values():
		if counts[Side.BEHIND] * counts[Side.AHEAD] < 0:
			return false
	for counts in fewer.values():
		if has_left and counts[Side.AHEAD] > 0:
			return false
	return true


# The new position of a `once` option that holds this old step and may take it across the player, or
# null. From behind it may, since it cannot run twice; from ahead, only if the author has labelled it.
static func _once_option(matching, step, side, places):
	var step_now = matching.findings[step].place
	for at in matching.old.self_and_ancestors(step):
		var partner = matching.findings[at].place
		var piece = matching.old.all[at]
		if matching.findings[at].fate != Matching.Fate.SAME or piece.parent == Matching.TOP:
			continue
		var is_once = piece.is_remembered and matching.now.all[partner].is_remembered
		var holds_player = matching.old.holds(at, places[0]) or matching.now.holds(partner, places[1])
		var keeps_step = step_now < 0 or matching.now.holds(partner, step_now)
		if is_once and keeps_step and not holds_player and (side == Side.BEHIND or piece.is_labelled):
			return partner
	return null


static func _logics(pieces, sides):
	var logics = {}
	for at in _steps(pieces, sides):
		logics[pieces.all[at].logic] = true
	return logics


# A step that a `once` option took along counts on its old side. Any other counts on `side`.
static func _take_old_side(carried, pieces, step, side):
	for option in pieces.self_and_ancestors(step):
		var counts = carried.get(str([option, pieces.all[step].logic]), [])
		for old_side in range(counts.size()):
			if counts[old_side] > 0:
				counts[old_side] -= 1
				return old_side
	return side


static func _count(counts, key, side, change):
	if not counts.has(key):
		counts[key] = [0, 0, 0]
	counts[key][side] += change


# The side of each piece of the section that has this place, by position.
static func _view_from(pieces, place):
	var outer = pieces.self_and_ancestors(place)
	var section = outer.pop_back()
	var sides = {}
	for at in range(section, pieces.all[section].end):
		sides[at] = Side.BEHIND if at < place or place == section else Side.AHEAD
	for option in outer:
		if pieces.all[option].is_ordered or pieces.all[option].is_block:
			continue
		for other in _list_of(pieces, option):
			if other != option:
				_set_side(sides, pieces, other, Side.AHEAD if option == place else Side.ASIDE)
	if pieces.all[place].is_ordered:
		_set_side(sides, pieces, place, Side.ASIDE)
	return sides


static func _set_side(sides, pieces, piece, side):
	for at in range(piece, pieces.all[piece].end):
		sides[at] = side


# The options of the list that has this one.
static func _list_of(pieces, option):
	var list = []
	for at in pieces.children(pieces.all[option].parent):
		if pieces.all[at].type != pieces.all[option].type:
			continue
		if pieces.all[at].starts_list:
			if at > option:
				break
			list = []
		list.append(at)
	return list


# Those of the pieces that are steps which do something.
static func _steps(pieces, sides):
	var steps = []
	for at in sides:
		var piece = pieces.all[at]
		if piece.is_ordered and piece.has_effect and piece.type != "jump":
			steps.append(at)
	return steps


# Whether any of the pieces goes back to a caller.
static func _returns(pieces, sides):
	for at in sides:
		if pieces.all[at].type == "jump" and pieces.all[at].excerpt == "return":
			return true
	return false

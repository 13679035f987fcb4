# The values that variables hold, and how they pass between a story and its host.

const Lists = preload("lists.gd")
const Numbers = preload("numbers.gd")


# As in a variable's "types", or "" for a value that no variable can hold.
static func type_of(value):
	if value is String or value is bool:
		return "text" if value is String else "bool"
	if Lists.is_list(value):
		return "list"
	return "number" if Numbers.is_number(value) else ""


# The variable may be null.
static func can_hold(variable, value):
	return variable != null and type_of(value) in variable["types"]


# Puts a value from outside into `all`, and says whether the variable can hold it.
static func store(all, variable, value):
	if not can_hold(variable, value):
		return false
	all[variable["name"]] = value * 1.0 if value is int else copy_of(value)
	return true


# For a value that passes to or from the host, which may change its own.
static func copy_of(value):
	return value.duplicate() if value is Array else value


# A new Dictionary, in which the second's values replace the first's.
static func merged(one, other):
	var both = one.duplicate()
	for key in other:
		both[key] = other[key]
	return both


# `==` is an error between most types.
static func is_identical(one, other):
	return typeof(one) == typeof(other) and one == other


# Whether a Dictionary has each of the other's keys, with the same value.
static func has_all(whole, some):
	for key in some:
		if not is_identical(whole.get(key), some[key]):
			return false
	return true

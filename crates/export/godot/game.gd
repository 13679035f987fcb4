# An exported game, with what is needed to find its stories, sections and steps by name or by id.

const Language = preload("language.gd")
const StoryIndex = preload("story_index.gd")

const FORMAT = "talefold-story"
# The highest version of the story format that this runner plays.
const VERSION = 2
const SHAPE = {"format": "", "version": 0, "title": "", "variables": [], "stories": []}

# As `talefold export --to json` writes it.
var source
# Its "saves". Empty for a game that was exported before pieces had ids.
var identity
var language
# By path, each as a `StoryIndex`.
var stories = {}
# By key.
var variables = {}
# The names of the variables that outlive a restart.
var kept = []
# The first story that has a status page, or null.
var status_story = null
var has_checkpoints = false

var _media_folder
var _awards_by_key = {}
var _stories_by_key = {}


func _init(exported, folder):
	source = exported
	identity = exported.get("saves", {})
	_media_folder = folder
	language = Language.new(exported.get("language"))
	for variable in exported["variables"]:
		_add(variables, variable["name"], variable)
		if variable.has("kept"):
			kept.append(variable["name"])
	for award in exported.get("awards", []):
		_add(_awards_by_key, award["name"], award)
	for story in exported["stories"]:
		var index = _indexed(story)
		stories[story["part"]] = index
		_add(_stories_by_key, story["part"], index)
		has_checkpoints = has_checkpoints or index.has_checkpoints
		if status_story == null and index.status != "":
			status_story = index


func first_story():
	return stories[source["stories"][0]["part"]]


# A name's key. Names that differ only in capitals and spaces have the same key. GDScript can
# compute it only for ASCII, so the export and each save list the `keys` of their other names.
func key_of(name, keys = {}):
	var key = keys.get(name, identity.get("keys", {}).get(name))
	return key if key is String else _lowered(name)


# Whatever has this key now, or had it before a rename. Null if there is nothing.
func find_by_key(key, by_key):
	return by_key.get(key, by_key.get(identity.get("was", {}).get(key)))


func story_keyed(key):
	return find_by_key(key, _stories_by_key)


func variable_named(name):
	return variables.get(key_of(name))


# The award that has this name now, or had it before a rename. Null if there is none.
func award_named(name, keys = {}):
	return find_by_key(key_of(name, keys), _awards_by_key)


# The path to give to `load`, or "" for none.
func media_path(path):
	return "" if path == "" else _media_folder + path


static func _lowered(name):
	var key = ""
	for word in str(name).to_lower().split(" ", false):
		key += word if key == "" else " " + word
	return key


# A host may write a name in other capitals, and then only its lowered form can be worked out.
func _add(by_key, name, value):
	by_key[_lowered(name)] = value
	by_key[key_of(name)] = value


func _indexed(story):
	var index = StoryIndex.new(story)
	for section in story["sections"]:
		for each in section.get("was", []):
			index.by_key[each] = section
		_add(index.by_key, section["name"], section)
	for id in index.labels:
		if not "." in id:
			_add(index.labels_by_key, id, id)
	return index

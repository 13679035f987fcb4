## The transcript, and the line that the player types in.

adventure-transcript = Transcript
adventure-so-far = The adventure so far
# The part in backticks is drawn in bold.
adventure-your-score = Your score is `{ $score }`.
# Lets a player who has quit back in.
adventure-carry-on = Carry on
adventure-input-move = What do you do?
adventure-input-pattern = A word or pattern
adventure-input-action = An action
adventure-input-description = The description
adventure-input-number = A number
adventure-input-order = The numbers, in order
adventure-input-name = A name
adventure-input-words = Your answer
adventure-input-path = The file’s path
adventure-input-file = Drop a file
adventure-browse = Browse
adventure-cancel = Cancel
adventure-send = Send
# Ends a list of patterns or actions.
adventure-end-list = Done
# Each key is in backticks.
adventure-keys = `↑``↓` earlier lines `:help` commands

## What a screen reader calls each group of buttons.

adventure-buttons-exits = Exits
adventure-buttons-here = In sight
adventure-buttons-carried = Carried
adventure-buttons-with = What to do with { $thing }
adventure-buttons-answers = Answers

## The picture and the music.

adventure-picture-height = Height of the picture
adventure-music = Music
adventure-no-music = No music here
adventure-music-unplayable = This browser cannot play the music
adventure-play = Play
adventure-pause = Pause
adventure-music-position = Place in the music
adventure-volume = Volume

## The status bar, and the list of adventures.

# The part in backticks is drawn in bold.
adventure-score = Score `{ $score }`
adventure-adventures = Adventures
adventure-edit = Edit
adventure-download = Download { $file }
adventure-download-tip = Download this adventure, or drag it out
adventure-your-adventures = Your adventures
adventure-none-yet = There are none yet.
adventure-new = New adventure
adventure-import = Import a zip

## Files that are dropped on the page, or picked. $file is a file's name.

adventure-drop-media = Drop a picture or music for this scene
adventure-drop-media-or-zip = Drop a picture or music for this scene, or an adventure’s zip
adventure-drop-one = Drop one file at a time.
adventure-drop-after-end = The adventure has stopped, so nothing can be brought into it.
adventure-drop-during-question = Answer the question first, or cancel it.
adventure-file-unknown = “{ $file }” is not a picture, music or a zip.
adventure-file-by-path = This page cannot open a file by its path. Drop it here instead.
adventure-file-unreadable = “{ $file }” cannot be read.
adventure-file-too-large = “{ $file }” is over { $megabytes } MB.
adventure-file-not-music = “{ $file }” is not music in mp3, wav, aac or ogg.
adventure-file-not-a-picture = “{ $file }” is not a picture that this browser can show.
adventure-file-picture-too-large = “{ $file }” is too large a picture.
adventure-zip-lacks-files = The zip lacks { LIST($files) }, which this page cannot read.

## Where edits are kept.

adventure-edits-on-disk = Each edit is written to the adventure’s files at once.
adventure-edits-in-browser = Your edits stay in this browser. Download the zip to keep or share them.
# Follows the message above.
adventure-edits-hide-update = The adventure has been changed since you edited it, and your copy hides that.
adventure-edits-not-stored = This browser’s storage is full or turned off, so your edits last only until the page is closed. Download the zip to keep them.
adventure-disconnected = The talefold command cannot be reached.
adventure-disconnected-with-edits = The talefold command cannot be reached. Your edits are kept here, and will be written when it is back.
adventure-discard = Discard my edits
adventure-discard-question = Throw away this page’s edits, and play the adventure as its own file has it?

## The panel that edits a scene.

# The backticks keep the scene's name in its own direction of writing, and are not shown.
adventure-editing = Editing `{ $scene }`
adventure-close-editor = Close the editor
adventure-question-waiting = A question is waiting under the transcript. Answer it or cancel it first.
adventure-description = Description
adventure-add-picture = Add picture
adventure-change-picture = Change picture
adventure-remove-picture = Remove the picture
adventure-remove-picture-question = Delete this scene’s picture?
adventure-add-music = Add music
adventure-change-music = Change music
adventure-remove-music = Remove the music
adventure-remove-music-question = Delete this scene’s music?
adventure-unanswered-heading = Typed here, with no answer
# A button that starts a rule for a line which a player typed.
adventure-answer-line = Answer { $line }

## The panel's pages, and its forms for the world.

adventure-page-scene = Scene
adventure-page-things = Things
adventure-page-everywhere = Everywhere
adventure-exits = Exits
adventure-exit-way = Which way
adventure-exit-to = To which scene
adventure-exit-add = Add the exit
adventure-things-explained = Players can take, drop, open and examine a thing with no rule written. These are in sight.
adventure-thing-new = A new thing
adventure-thing-add = Add the thing
adventure-find-thing = Find a thing that is elsewhere
adventure-thing-name = Name
adventure-thing-lacks-name = A thing needs a name.
adventure-thing-also = Other names
adventure-thing-also-hint = lantern, light
adventure-thing-place = Where it starts
adventure-thing-place-hint = A scene, a thing, player or nowhere
adventure-thing-is = What sort of thing
# These words are the world file's own, and are not translated.
adventure-thing-is-hint = fixed, scenery, person, container, surface, door, closed, locked
adventure-thing-key = Its key
adventure-thing-verbs = More buttons
adventure-thing-verbs-hint = push, read
adventure-thing-delete = Delete this thing
adventure-thing-delete-question = Delete “{ $thing }” and its rules?
adventure-everywhere-explained = These rules are tried in every scene, after the scene’s own.
adventure-same = Words that mean the same
adventure-same-new = Words, with commas between
adventure-same-add = Add the words
adventure-has-buttons = Show buttons for exits and things
adventure-answers = Standard answers
adventure-answers-explained = Empty a box to bring back the standard words.

## The list of a scene's rules.

adventure-rules = Rules
adventure-rules-explained = A rule is some words that a player might type, and what happens then.
adventure-find-rule = Find a rule
adventure-more-rules = And { $count } more. Search to find one.
adventure-no-patterns = No patterns
# Follows the name of a scene that has not been written yet.
adventure-new-scene-tag = (new)
adventure-leave-rule-question = Throw away your changes to the rule that is open?
adventure-rule-changed-elsewhere = This rule was changed elsewhere while you were editing it. Save adds yours as a new one.

## The form for one rule. Each $number counts its actions from 1.

adventure-rule = Rule
adventure-new-rule = New rule
adventure-when = When the player types
adventure-patterns-explained = One word or pattern to a line. `?lamp` is a check that must hold.
adventure-then = Then
# $hint is one of the hints in the next group.
adventure-action-text = Action { $number }: { $hint }
adventure-action-kind = Kind of action { $number }
adventure-action-up = Move action { $number } up
adventure-action-delete = Delete action { $number }
adventure-another-action = Another action
adventure-rule-lacks-pattern = A rule needs a word for the player to type.
adventure-rule-lacks-action = A rule needs an action.
adventure-save = Save
adventure-rule-up = Move the rule up
adventure-rule-down = Move the rule down
adventure-delete = Delete
# The same button, when it has been pressed once.
adventure-delete-confirm = Sure?

## What an action does, and the hint in the box for what follows it.

adventure-verb-say = Say
adventure-verb-say-hint = What the player reads
adventure-verb-go = Go to
adventure-verb-go-hint = A scene, old or new
adventure-verb-gain = Gain
adventure-verb-lose = Lose
adventure-verb-points-hint = Points
adventure-verb-do = Do
adventure-verb-do-hint = lamp = true
adventure-verb-move = Move a thing
adventure-verb-move-hint = lamp to player
adventure-verb-open = Open a thing
adventure-verb-close = Close a thing
adventure-verb-lock = Lock a thing
adventure-verb-unlock = Unlock a thing
adventure-verb-thing-hint = Its name
adventure-verb-as-if = Go on as if they typed
adventure-verb-as-if-hint = go north
adventure-verb-continue = Go on as usual
adventure-verb-show-score = Show the score
adventure-verb-restart = Restart
adventure-verb-end = End the game
adventure-verb-extend = Ask for a rule
adventure-verb-list = List the rules

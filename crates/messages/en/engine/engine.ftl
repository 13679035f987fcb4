## What the engine says, whatever the kind of game.

# Words of the program that is playing the game, which are already in the player's language.
engine-host-words = { $text }
# $reason is the message of a fault.
engine-status-fault = The rest of this page cannot be shown: { $reason } ({ $file }, line { $line }).

## Refusals.

engine-no-checkpoint = You have not come to a checkpoint called “{ $name }”.
engine-no-undo = This game does not allow undo.
# $undo and $restart are inputs, as JSON.
engine-stopped = The game has stopped. Send { $undo } or { $restart }.
engine-cannot-skip = Only a table or a dungeon that another part plays can be skipped.
# $reason is one of the messages about variables, below.
engine-cannot-set = That cannot be set: { $reason }.
engine-no-files = The program that is playing this game gives it no files to work with.
engine-not-editable = This part of the game is edited in its file.
# $reason and $hint are those of the compiler's first error.
engine-bad-edit = That will not do, because { $reason }. { $hint }

## Why a variable cannot be given a value. Each can follow "because".

engine-unknown-variable = the game has no variable called `{ $name }`
engine-misspelt-variable = the game has no variable called `{ $name }`; did you mean `{ $nearest }`?
engine-wrong-type =
    { $wanted ->
        [number] `{ $name }` must be a number, but was given `{ $given }`
        [bool] `{ $name }` must be true or false, but was given `{ $given }`
        [text] `{ $name }` must be text, but was given `{ $given }`
        [number-or-text] `{ $name }` must be a number or text, but was given `{ $given }`
        [list] `{ $name }` must be a list of at most 1,000 texts, such as `["rope", "lamp"]`, but was given `{ $given }`
        [json] `{ $name }` must be an array, an object or null, but was given `{ $given }`
       *[any] `{ $name }` must be a value, but was given `{ $given }`
    }

## Faults, each with its hint.

# $part is the path of a file.
engine-too-deep = `{ $part }` is played { $depth } parts deep, and none has ended
engine-too-deep-hint = A part that plays itself needs a way to end first.
# $reason is in the words of the program that lent the function.
engine-function-failed = `{ $name }` failed: { $reason }
engine-function-failed-hint = That function is lent by the program that is playing this game.

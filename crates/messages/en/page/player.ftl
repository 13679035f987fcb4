## The bar and the menu round a game.

# Undoes the last move.
player-back = Back
player-mute = Mute
player-load-from-file = Load from a file
player-restart = Restart
player-restart-question = Start again from the beginning? You can come back to this game from the menu.
player-keep-playing = Keep playing
player-last-game = Back to my last game
player-earlier-game = Back to an earlier game
player-music-volume = Music
player-sound-volume = Sounds
# How far a saved game has come.
player-moves =
    { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }

## The saves that a player names.

player-saves = Save or load
player-save = Save
player-save-name = A name for this save
# The name of a save that the player has not named.
player-save-number = Save { $number }
player-load = Load
player-replace = Save over
player-delete = Delete
player-replace-sure = Yes, save over it
player-delete-sure = Yes, delete it
player-cancel = Cancel
player-no-saves = The game saves itself as you play. To keep this moment as well, save it here.
player-saved-as = Saved as “{ $name }”.
player-save-deleted = “{ $name }” is deleted.
player-name-taken = You already have a save called “{ $name }”.
player-too-many-saves = There is room for { $count } saves. Delete one, or save over one.
player-no-room = Nothing was saved, because this browser’s storage is full or turned off. Delete a save, or save to a file from the menu.

## The menu's hints about the keyboard. The name of each key stands in backticks.

player-keys-choose = `1`–`9` choose
player-keys-back = `B` back
player-keys-mute = `M` mute

## A game that will not start. Each $reason is a clause from the engine, with no full stop.

player-cannot-start = This game cannot start
player-needs-newer-browser = It needs a browser from 2023 or later, with WebAssembly turned on.
player-cannot-load = The game cannot be loaded: { $reason }.
player-values-refused = The game cannot start, because { $reason }.

## Saves. Each $reason is a clause, from the engine or from the `player-reason-` messages.

player-not-saving = Your progress is not being saved, because this browser’s storage is full or turned off. You can play on, and save to a file from the menu.
player-save-from-newer = You last played this game in a newer version than the one on this page. If you play on here, that game is kept for the newer version.
player-other-saves-found = This browser held more than one save of this game. The others are in the menu.
player-unusable-save-earlier = Your saved game cannot be used, because { $reason }. It has been left as it is, and play goes on from an earlier one.
player-unusable-save-new = Your saved game cannot be used, because { $reason }. It has been left as it is, and a new game has started.
player-unusable-last-game = That game cannot be loaded, because { $reason }. Your game is as it was.
player-unusable-file = “{ $file }” cannot be loaded, because { $reason }. Your game is as it was.
player-reason-game-changed = the game has changed too much
player-reason-file-too-large = it is far too large to be a save
player-reason-file-unreadable = it cannot be read
player-forgets-on-close = On this site, your browser may forget your progress when it closes. To keep it, save to a file before you leave. The menu can do that at any time.
player-forgets-in-a-week = Your browser may forget your progress if you stay away for a week. To keep it, save to a file before you leave. The menu can do that at any time.
player-outdated = This page is out of date
player-outdated-why = A newer version of this game has saved since. Open the game again to carry on from there.
player-reload = Reload

## What a writer is told under `talefold play`. What stands in backticks is set as code.

player-recorder-unreachable = The talefold command cannot be reached, so nothing more is recorded.
player-disconnected = Edits will not show until `talefold play` is running again.
player-errors-label = Errors in the game
player-errors-to-mend =
    { $count ->
        [one] { $count } error to mend
       *[other] { $count } errors to mend
    }
player-errors-advice = Save the file, and the game carries on from where it was.
player-problems-label = Problems in the draft
player-error-count =
    { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
player-warning-count =
    { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
# $counts is the count of errors, of warnings, or both.
player-problem-counts = { LIST($counts) }
player-more-problems = And { $count } more, listed in the terminal.
player-location = { $file }, line { $line }
player-location-with-note = { $file }, line { $line }: { $note }

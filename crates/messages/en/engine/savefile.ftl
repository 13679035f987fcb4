## What the `talefold` command tells a player about the file that their game is saved in.

savefile-played-elsewhere = This game has been played on somewhere else. It carries on from there, without your last move.
savefile-played-in-other-version = This game has been played on somewhere else, in another version. Start it again to carry on from there.

## Warnings and errors, which have no full stop, and the hints that follow them. Each $file is a path in backticks.

savefile-cannot-write = { $file } cannot be written: { $reason }
savefile-cannot-write-hint = Play goes on, and saving will be tried again after each input.
savefile-no-folder = there is no folder to autosave in, so this game will not be saved
savefile-no-folder-hint = Name a file with `--save FILE`.
savefile-cannot-read = the save { $file } cannot be read: { $error }
savefile-cannot-read-hint = Name another file.
savefile-cannot-use = the save { $file } cannot be used: { $error }
savefile-does-not-fit = the game has changed too much for the save { $file } to fit it
savefile-folder-full = { $folder } is full of other games' saves
savefile-newer-hint = It has been left as it is. Update Talefold to play on from it, or name another file to start again.
savefile-other-game-hint = It has been left as it is. Play that game with it, or name another file to start again.
savefile-damaged-hint = It has been left as it is. Put back a copy if you have one, or name another file to start again.
savefile-saved-elsewhere-hint = It has been left as it is. This game is now saved in { $file }.
savefile-new-game-hint = It has been left as it is. A new game starts, and is saved beside it.
savefile-unsaved-hint = It has been left as it is, and this game will not be saved.

## Saves that the player names.

savefile-no-slots = This game is not being saved, so it cannot be saved under a name either.
savefile-slot-unwritten = The game cannot be saved: { $reason }.
savefile-no-loading = A save cannot be loaded while a walkthrough is being recorded.

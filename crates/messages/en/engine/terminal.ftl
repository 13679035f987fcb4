## What the terminal player says in every kind of game. The letters and words that are to be typed stay in English.

terminal-commands =
    { $undo ->
        [yes] u to undo, r to restart, q to quit
       *[no] r to restart, q to quit
    }
# $commands is terminal-commands, here and below.
terminal-introduction = Type an option's number, or { $commands }.
# $count is how many options there are.
terminal-help =
    { $count ->
        [0] Type { $commands }.
        [1] Type 1 to go on, l to look again, { $commands }.
       *[other] Type a number from 1 to { $count } or an option's first words; l to look again, { $commands }.
    }
terminal-examples = There are also examples of each kind. Type a name: { LIST($names) }.
terminal-line-too-long = That line is over 1 MB long.
terminal-no-status = There is no status to show.
terminal-press-enter = Press Enter to go on.

terminal-resumed = Carrying on from where you left off.
terminal-saved = Your place is saved.
terminal-confirm-restart = Start again from the beginning? Type y to do so.
terminal-not-restarting = Carrying on.
terminal-restarting = Starting again.
terminal-undoing = Going back.
terminal-nothing-to-undo = There is nothing to undo.

terminal-score = Your score is { $score }.
terminal-picture = [Picture: { $description }]
terminal-picture-with-path = [Picture: { $description } ({ $path })]
terminal-end = The End
terminal-end-with-outcome = The End: { $outcome }
terminal-fault = The game cannot go on. { $file }:{ $line }: { $problem }.

## Staging. Each $place and $sound is a file's name, as words.

terminal-background = [Scene: { $place }]
terminal-sound = [Sound: { $sound }]
terminal-pause = Press any key.
terminal-award = You have won an award: { $name }.
terminal-checkpoint = [Checkpoint: { $name }]

## What a page has in its menu.

terminal-menu-hint =
    { $status ->
        [yes] Type `:status` to see how things stand, or `:menu` for saves and more.
       *[no] Type `:menu` for saves and more.
    }
terminal-menu = You can type { OR($commands) }.
terminal-back-to-fight = Press Enter to go back to the fight.
terminal-awards =
    { $all ->
        [0] This game has no awards.
       *[other] Awards won: { $won } of { $all }.
    }
terminal-no-credits = This game has no credits.
terminal-checkpoints =
    { $count ->
        [0] You have not come to a checkpoint.
       *[other] To go back to one, type `:checkpoint` and its number.
    }
terminal-checkpoint-hint = Or type `:checkpoint` to go back to a checkpoint, such as { $name }.
terminal-save-needs-name = Give the save a name, as in `:save bridge`.
terminal-saved-as = Saved. To come back here, type `:load { $name }`.
terminal-slots =
    { $count ->
        [0] You have no named saves. To make one, type `:save` and a name.
       *[other] Type `:load` and one of these names.
    }
terminal-minutes-ago =
    { $count ->
        [0] just now
        [one] a minute ago
       *[other] { $count } minutes ago
    }
terminal-hours-ago = { $count } hours ago
terminal-days-ago = { $count } days ago

## A last game is one that a restart or an update has replaced.

terminal-last-game-hint = Type :last to go back to your last game.
terminal-last-game-which = Type a game's number, or just Enter for the last one.
terminal-last-game-back = You are back in that game.
terminal-last-game-none = There is no last game to go back to.
terminal-last-game-unknown = There is no such game. The numbers go from 1 to { $count }.
terminal-fight-kept = This fight is kept as your last game.
terminal-moves =
    { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }

## Stories.

# Each follows the words of an option that cannot be taken.
terminal-locked = [locked]
terminal-locked-because = [locked: { $reason }]
terminal-colon-commands =
    { $undo ->
        [yes] `:u` to undo, `:r` to restart, `:q` to quit
       *[no] `:r` to restart, `:q` to quit
    }
# $commands is terminal-colon-commands, here and below.
terminal-ask-commands =
    { $numeric ->
        [yes] Type a number, or { $commands }.
       *[no] Type your answer, or { $commands }.
    }
terminal-ask-help = Type your answer, or `:l` to look again, { $commands }. If your answer starts with a colon, put a space before it.
terminal-ask-default = Leave it empty to keep “{ $default }”.

## Decks.

terminal-deck-keys =
    { $undo ->
        [yes] Press ← or → to swipe, s for the status, u to undo, r to restart, q to quit.
       *[no] Press ← or → to swipe, s for the status, r to restart, q to quit.
    }
terminal-deck-words = Type left or right; or status, undo, restart or quit.
terminal-deck-last-game-hint = Press g to go back to your last game.
terminal-deck-odds-out = { $card } (line { $line }): { $why }
terminal-deck-odds-in =
    { $dealt ->
        [yes] { $card } (line { $line }): dealt
       *[no] { $card } (line { $line })
    }

## Adventures.

terminal-adventure-help =
    { $undo ->
        [yes] Type what you do. `:help` lists the commands, `:undo` goes back, `:quit` stops.
       *[no] Type what you do. `:help` lists the commands, `:quit` stops.
    }
# Each stands before a line that is being typed.
terminal-adventure-pattern = pattern
terminal-adventure-action = action

## Tables.

terminal-table-help = Type an option's number; `all` to play your hand; `bot` to let the bot choose; `x` and the name of a card or pile to read it; `l` to see the table; { $commands }.
terminal-table-no-card = There is no card to play just now.
terminal-table-seen-too-much = There is no going back, now that a hidden card has been seen.
terminal-table-result = [The game of cards: { $outcome }]
terminal-table-mastermind = { TERM("Mastermind") }
terminal-table-scheme = { TERM("Scheme") }
terminal-table-street = { TERM("Street") } { $number }
terminal-table-escaped = { TERM("Escaped") }
terminal-table-hq = { TERM("HQ") }
terminal-table-decks = Decks
terminal-table-hand = Hand
terminal-table-twists = { $scheme }; { TERM("twists") } so far: { $twists }
terminal-table-progress = { $count } of { $limit } { $label }
terminal-table-deck-sizes = { TERM("villains") } { $villains }, { TERM("heroes") } { $heroes }, yours { $yours }
terminal-table-pools = [{ $attack } { TERM("Attack") }, { $recruit } { TERM("Recruit") }]
terminal-table-pile = { $pile }: { $cards }
terminal-table-unknown-card = No card in sight has that name. The piles are { LIST($piles) }.
# These are listed together, with commas.
terminal-table-cost = costs { $cost }
terminal-table-attack = { $amount } { TERM("Attack") }
terminal-table-recruit = { $amount } { TERM("Recruit") }
terminal-table-points = { $amount } { TERM("VP") }
terminal-table-to-fight = { $attack } to { TERM("fight") }
terminal-table-tactics = { TERM("tactics") } left: { $count }
terminal-table-holding = holding { $cards }

## Dungeons.

terminal-dungeon-help = Type what to do and for how many milliseconds: `wait 500`, `click 840 300 500`, `left 500`, `attack 500` or `dash up 150`; or { $commands }.
terminal-dungeon-result = [The fight: { $outcome }]
terminal-dungeon-level = Level { $level }
# $time is in minutes and seconds, as in 2:05.
terminal-dungeon-won = Game complete: { $kills } beaten in { $time }, with seed { $seed }.
terminal-dungeon-lost = Game over, in level { $level } of { $levels }: { $kills } beaten in { $time }, with seed { $seed }.
terminal-dungeon-clock = { $level }, { $ms } ms
terminal-dungeon-fighter = { $name } at { $x }, { $y } with { $health } health
terminal-dungeon-fighter-striking = { $name } at { $x }, { $y } with { $health } health, striking in { $ms } ms
terminal-dungeon-more = and { $count } more
terminal-dungeon-paused = Paused
terminal-dungeon-left = { $count } left { $arrow }
terminal-dungeon-cleared = Cleared!
terminal-dungeon-seed = seed { $seed }
terminal-dungeon-keys-hint = p: keys
terminal-dungeon-tip = Step out of the red shading.
terminal-dungeon-arrow-keys = Arrows, WASD
terminal-dungeon-space-key = Space
# What each key does.
terminal-dungeon-walk = walk, until x stops you
terminal-dungeon-attack = attack
terminal-dungeon-chase = go for the nearest
terminal-dungeon-dash = dash
terminal-dungeon-pause = pause, and go on
terminal-dungeon-retry = this level again
terminal-dungeon-restart = restart
terminal-dungeon-last-game = back to my last game
terminal-dungeon-menu = saves and more
terminal-dungeon-quit = quit

## A deck's screen, in the player and in `Carder`.

# The name of each key stands in backticks.
deck-keys = `←``→` twice to swipe `S` status
deck-card = Card
# Under "The End".
deck-cards-played =
    { $count ->
        [one] after { $count } card
       *[other] after { $count } cards
    }

## The status page.

deck-status = Status
deck-restart = Restart
deck-restart-question = Restart the game?
# $button is the author's own name for the restart button.
deck-own-restart-question = { $button }?
deck-keep-playing = Keep playing
deck-last-game =
    { $count ->
        [one] Back to my last game ({ $count } card)
       *[other] Back to my last game ({ $count } cards)
    }
deck-earlier-game =
    { $count ->
        [one] Back to an earlier game ({ $count } card)
       *[other] Back to an earlier game ({ $count } cards)
    }

## For screen readers.

deck-side =
    { $side ->
        [left] Left
       *[right] Right
    }
deck-side-with-hint =
    { $side ->
        [left] Left: { $hint }
       *[right] Right: { $hint }
    }
# $choice is one of the two messages above. $changes is a list of the two below.
deck-choice-with-changes = { $choice }. { LIST($changes) }
deck-meter-rises = { $meter } up
deck-meter-falls = { $meter } down
deck-confirm = Confirm { $choice }
deck-cancel = Cancel
deck-meter-level = { $meter } { $percent }%
deck-meter-levels = { LIST($levels) }

## For a writer, under `--debug`.

deck-odds-heading = Odds of this deal
deck-odds-label = Odds
deck-odds-chance = { $percent }%
deck-odds-line = line { $line }
deck-odds-line-dealt = line { $line }: dealt
# $why says why the card could not be dealt.
deck-odds-line-excluded = line { $line }: { $why }
# A button at an ending. $checkpoint is the author's name for it.
deck-back-to = Back to { $checkpoint }

## The title screen.

staging-begin = Begin
staging-continue = Continue
staging-new-game = New game
staging-load = Load
staging-credits = Credits

## Awards, checkpoints and the status page.

staging-awards = Awards
staging-awards-count = Awards: { $won } of { $all }
# For a screen reader. The award's name follows.
staging-award-won = You have won an award:
staging-awards-left =
    { $count ->
        [0] You have won them all.
        [one] There is one still to win.
       *[other] There are { $count } still to win.
    }
staging-checkpoints = Checkpoints
staging-back-to-checkpoint = Go back to a checkpoint
# For a screen reader: how full a meter is.
staging-bar = { $value } of { $max }
# The name of each key stands in backticks.
staging-keys-status = `S` status

## A visual novel.

staging-next = Next
staging-history = History
# Reads on by itself.
staging-auto = Auto
# Hurries through lines that have been read before.
staging-skip = Skip
staging-text-speed = Text speed
# One hint on each line.
staging-keys-novel =
    `Space` next
    `H` history
    `A` auto
    `F` skip
# These two are for a screen reader.
staging-has-ended = The game has ended.
staging-options-follow =
    { $count ->
        [one] One option follows.
       *[other] { $count } options follow.
    }

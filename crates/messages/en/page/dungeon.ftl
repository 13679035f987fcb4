# The menu's hint about the keyboard. The name of each key stands in backticks.
dungeon-keys = `WASD` move `Space` attack `Shift` dash `P` pause
# How far a saved game has come.
dungeon-level = Level { $level }

## The title screen.

dungeon-play = Play
dungeon-seed-label = Seed
dungeon-seed-help = Digits. The same seed gives the same levels.
# Stands in the seed's box while that is empty.
dungeon-any-seed = any

## How to play. $device is `mouse` (with a keyboard), `touch` or `pad` (a gamepad).

dungeon-move = Move
dungeon-attack = Attack
dungeon-dash = Dash
dungeon-dodge = Dodge
dungeon-how-to-move =
    { $device ->
       *[mouse] Click the floor, or WASD
        [touch] Tap the floor, or drag
        [pad] Left stick
    }
dungeon-how-to-attack =
    { $device ->
       *[mouse] Click an enemy, or Space
        [touch] Tap an enemy, or the sword
        [pad] A, or the right stick
    }
dungeon-how-to-dash =
    { $device ->
       *[mouse] Right-click, or Shift
        [touch] The » button
        [pad] B
    }
dungeon-how-to-dodge = Step out before the red fills
dungeon-how-to-begin =
    { $device ->
       *[mouse] Click or move to begin
        [touch] Tap or drag to begin
        [pad] Move to begin
    }

## The difficulty.

dungeon-difficulty = Difficulty
dungeon-difficulty-name =
    { $difficulty ->
        [easy] Easy
        [hard] Hard
       *[normal] Normal
    }

## Lessons in the first level.

dungeon-lesson-move =
    { $device ->
       *[mouse] Click the floor to walk there, or use WASD.
        [touch] Tap the floor to walk there, or drag anywhere to steer.
        [pad] Walk with the left stick.
    }
dungeon-lesson-attack =
    { $device ->
       *[mouse] Click an enemy to fight it, or press Space when it is near. Beat them all to go on.
        [touch] Tap an enemy to fight it, or hold the sword when it is near. Beat them all to go on.
        [pad] Hold A when an enemy is near. Beat them all to go on.
    }
dungeon-lesson-dodge = Red shows where a blow will fall. Step out before it fills!
dungeon-lesson-dash =
    { $device ->
       *[mouse] Right-click or press Shift to dash. Nothing hurts you while you dash.
        [touch] Press » to dash. Nothing hurts you while you dash.
        [pad] Press B to dash. Nothing hurts you while you dash.
    }

## Over a fight.

dungeon-level-of = Level { $level } of { $levels }
dungeon-enemies-left = Level { $level } of { $levels } · { $enemies } left
dungeon-health-of = Health of { $name }
dungeon-wound = { $name } took { $damage }
dungeon-minimap = Map of what you have seen
dungeon-pause = Pause
dungeon-cleared = Cleared!

## The pause screen.

dungeon-paused = Paused
dungeon-carry-on = Carry on
dungeon-restart-level = Start this level again

## Between levels.

dungeon-level-complete = Level Complete
dungeon-levels-done = { $level } of { $levels } levels
dungeon-health-left = { $health } of { $most } health left.
# Stands above the upgrades on offer.
dungeon-take-one = Take one:
dungeon-next-level = Next level

## The ending, and the summary of a run.

# $name is the name of the level where the hero fell.
dungeon-lost-at = { $name }: level { $level } of { $levels }
# Goes back to the title screen.
dungeon-to-title = Title
dungeon-upgrades = Your upgrades
dungeon-upgrade-repeated = { $name } ×{ $times }
# $time is in minutes and seconds, as in 1:05.
dungeon-kills = { $kills } beaten in { $time }
# What stands in backticks is bold.
dungeon-seed = Seed `{ $seed }`
dungeon-copy-seed = Copy
dungeon-copy-link = Copy link
dungeon-copied = Copied

# What is shown for a level that its author has not named.
dungeon-nameless-level = Level { $level }

## Between levels.

dungeon-cleared-notice = Level complete.
dungeon-option-next-level = Next level
# $name is the upgrade's, and $effect is `dungeon-effects`.
dungeon-option-upgrade = { $name }: { $effect }

## What an upgrade or a pickup does. $sign is + or −.

# Each of $effects is one of the messages below.
dungeon-effects = { LIST($effects) }
dungeon-effect-weapon = wield { $weapon }
dungeon-effect-damage = { $sign }{ $amount } damage
dungeon-effect-max-health = { $sign }{ $amount } max health
dungeon-effect-health = { $sign }{ $amount } health
dungeon-effect-leech = { $sign }{ $amount } health a kill
dungeon-effect-swing-sooner = swing again { $ms } ms sooner
dungeon-effect-swing-later = swing again { $ms } ms later
dungeon-effect-speed = { $sign }{ $amount } speed
dungeon-effect-dash = { $sign }{ $amount } dash
dungeon-effect-reach = { $sign }{ $amount } reach
dungeon-effect-sweep = { $sign }{ $amount }° sweep
dungeon-effect-knockback = { $sign }{ $amount } knockback

## Refusals. $example is an input, as JSON, and $key is one of a tick's keys.

dungeon-takes-a-tick = A fight takes a tick, as in { $example }.
dungeon-takes-a-choice = The level is complete. Take one of the options on offer, as in { $example }.
dungeon-tick-no-time = A tick needs its milliseconds, as in { $example }.
dungeon-tick-takes-a-pair = A tick's `{ $key }` takes two numbers, as in [1,0].
dungeon-tick-takes-a-truth = A tick's `{ $key }` takes true or false.
dungeon-tick-unknown-key = A tick has no `{ $key }`. It takes `ms`, `click`, `move`, `attack`, `aim` and `dash`.
dungeon-tick-too-long = In this level a tick's `ms` is from 0 to { $most }. Send several for longer.
dungeon-tick-too-far = A place or a direction in that tick is too large.

## Faults, each with its hint.

# $stat is a key such as `hp`.
dungeon-bad-stat = the hero's `{ $stat }` has come to { $value }
dungeon-bad-stat-hint = Keep it within bounds, as in `clamp(health, 1, 100)`.

## Why a level cannot be laid out, each with its hint. $level is its name, and $id is that of an enemy or a pickup.

dungeon-layout-body-too-wide = a body in `{ $level }` is { $tiles } tiles across or more
dungeon-layout-body-too-wide-hint = Lower its `rad`, or raise the level's `tile`.
dungeon-layout-too-many-rooms = `{ $level }` asks for { $rooms } rooms, and its grid holds { $most }
dungeon-layout-too-many-rooms-hint = Ask for fewer `rooms`, or make the `grid` larger.
dungeon-layout-hero-stuck = the hero does not fit where it starts in `{ $level }`
dungeon-layout-hero-stuck-hint = Give it more floor all round, or lower its `rad`.
dungeon-layout-no-room = there is no room for `{ $id }` in `{ $level }`
dungeon-layout-full = the { $count } enemies of `{ $level }` do not fit: it is full after about { $placed }
dungeon-layout-full-hint = Make the level larger, or the crowd smaller: a lower `count`, or a lower `rad`.
dungeon-layout-outside = this `{ $id }` is not wholly inside `{ $level }`
dungeon-layout-outside-hint = Move it in. `at` is its centre, in pixels from the top left.
dungeon-layout-too-wide = this `{ $id }` is too wide for its place in `{ $level }`
dungeon-layout-too-wide-hint = Give it more floor all round, lower its `rad`, or raise the level's `tile`.
dungeon-layout-in-wall = this `{ $id }` is in a wall of `{ $level }`
dungeon-layout-in-wall-hint = Move it onto open floor. `at` is its centre, in pixels and not in tiles.
dungeon-layout-on-hero = this `{ $id }` overlaps the hero in `{ $level }`
dungeon-layout-on-hero-hint = Move it further from where the hero starts.
dungeon-layout-on-enemy = this `{ $id }` overlaps another enemy in `{ $level }`
dungeon-layout-on-enemy-hint = Their centres must be at least their two `rad`s apart.
dungeon-layout-unreachable = this `{ $id }` cannot be reached by the hero in `{ $level }`
dungeon-layout-unreachable-hint = Open a way to it that is as wide as the hero. In a map, floor is `.`, and a space is wall.

## A difficulty that there is not.

dungeon-bad-difficulty = `dungeon_difficulty` is { $name }, which is no difficulty
dungeon-bad-difficulty-hint = Make it "easy", "normal" or "hard".
dungeon-tick-takes-a-difficulty = A tick's `difficulty` is "easy", "normal" or "hard".

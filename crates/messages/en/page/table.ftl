### The words of a table's page. What happens in the game is worded by engine/table.ftl, and what teaches it by
### rules.ftl. `TERM` marks a word that an author can replace.

## Players. $name is a player's own name, or `table-player`.

# This must read as a player does in engine/table.ftl: the page finds it in the log, to put the player's name there.
table-player = Player { $player }
# A seat's button has this word and then the number. On a small screen it has only the number.
table-seat-word = Player
table-bot = bot
table-person = person
table-seat =
    { $who ->
        [you] { $name }, you
        [bot] { $name }, a bot
        [away] { $name }, away
       *[other] { $name }
    }

## Setting up.

table-deal = Deal the cards
table-players = Players
table-is-bot = { $name } is a bot
table-pick-mastermind = { TERM("Mastermind") }
table-pick-scheme = { TERM("Scheme") }
table-pick-heroes = { TERM("Heroes") }
table-pick-villains = { TERM("Villains") }
table-pick-henchmen = { TERM("Henchmen") }
table-picked-none = drawn at random, unless you choose
table-picked-some = any more are drawn at random

## Areas of the board.

table-area-enemies = { TERM("Mastermind") } and { TERM("scheme") }
table-area-city = { TERM("City") }
table-area-shared = Shared piles
table-area-played = Played this turn
table-area-piles = { $name }'s piles
table-area-hand = { $name }'s hand
# These two stand in an area that has no cards.
table-nothing-played = Cards in play
table-empty-hand = No cards in hand
# These stand over their rows.
table-caption-hq = { TERM("HQ") }: { TERM("heroes") } to { TERM("to recruit") }
table-caption-own-hand = Your hand
# $who is `you` where one person has the screen to themselves.
table-whose-turn =
    { $who ->
        [you] Turn { $turn }: yours
        [bot] Turn { $turn }: { $name }, a bot
       *[other] Turn { $turn }: { $name }
    }
table-news = What the { TERM("villains") } did
table-no-news = Nothing yet.

## How near each ending is.

table-goals = How the game can end
table-goal-win = To win
table-goal-lose = To lose
table-goal-draw = To draw
table-tactics =
    { $count ->
        [one] { $count } { TERM("tactic") } left
       *[other] { $count } { TERM("tactics") } left
    }
# $label is the author's, as in "dark lamps".
table-scheme-progress = { $count } of { $limit } { $label }
table-twists =
    { $count ->
        [one] { $count } { TERM("twist") } so far
       *[other] { $count } { TERM("twists") } so far
    }
table-cards-left =
    { $count ->
        [one] { $count } card left
       *[other] { $count } cards left
    }

## Several people at one screen.

table-pass-device = Pass the device to { $name }
table-pass-device-why = Their hand is face down until they have it.
table-take-device = I am { $name }
table-open-hands = Stop asking: we play with open hands

## Piles.

table-street = { TERM("Street") } { $number }
table-pile =
    { $pile ->
        [hq] { TERM("HQ") }
        [mastermind] { TERM("Mastermind") }
        [hero-deck] { TERM("Hero") } deck
        [villain-deck] { TERM("Villain") } deck
        [bystander] { TERM("Bystanders") }
        [wound] { TERM("Wounds") }
        [shield] { TERM("Officers") }
        [scheme] { TERM("Scheme") }
        [escaped] { TERM("Escaped") }
        [ko] { TERM("KO pile") }
        [playerdeck] Deck
        [hand] Hand
        [played] Played
        [discard] Discard
        [victory] Victory
       *[working] Set aside
    }
table-pile-of =
    { $pile ->
        [playerdeck] { $name }: deck
        [hand] { $name }: hand
        [played] { $name }: played
        [discard] { $name }: discard
        [victory] { $name }: victory
       *[working] { $name }: set aside
    }
table-pile-face-down = { $count } face down.
table-pile-empty = Empty.

## Cards.

table-face-down = A face-down card
table-type-villain = { TERM("Villain") }
table-type-mastermind = { TERM("Mastermind") }
table-type-tactic = { TERM("Tactic") }
table-type-scheme = { TERM("Scheme") }
# What a number on a card is. VP is victory points.
table-points =
    { $kind ->
        [attack] { TERM("Attack") }
        [recruit] { TERM("Recruit") }
        [cost] Cost
       *[vp] { TERM("VP") }
    }
# How many cards lie under an enemy or a scheme.
table-holds-count = holds { $count }
table-card-moved = This card has moved on, since you opened it.
table-holds = It holds: { LIST($cards) }.

## Moves.

table-your-move = Your move
table-bot-playing = { $name } is playing…
# At a hosted table, a question is put to its player without their name. $card is the card that asks.
table-your-turn = Your turn
# How far a saved game has come.
table-progress = Turn { $turn } against { $mastermind }, in { $scheme }
table-asked-by-card = For { $card }: { $prompt }
table-play-all = Play all
table-end-turn = End turn
# The same button, pressed once while there are cards to play.
table-end-anyway = End anyway
table-choose-card = Choose this card
# Each key is between backticks.
table-key-hints = `←``→` cards `I` read `A` play all `E` end turn `L` log `H` rules

## The log.

table-log = Log
table-log-label = What has happened
# It follows the line that caused it. $change has its sign, as in +2.
table-log-points =
    { $pool ->
        [attack] { $change } { TERM("Attack") }
       *[recruit] { $change } { TERM("Recruit") }
    }

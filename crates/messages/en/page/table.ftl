### The words of a table's page. What happens in the game is worded by engine/table.ftl.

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
table-pick-mastermind = Mastermind
table-pick-scheme = Scheme
table-pick-heroes = Heroes
table-picked-none = drawn at random, unless you choose
table-picked-some = any more are drawn at random
table-how-to-play = How to play
table-how-to-win =
    { $players ->
        [1] You win by beating the mastermind until it has no tactics left. You lose if its scheme comes off.
       *[other] You all win by beating the mastermind until it has no tactics left. You all lose if its scheme comes off.
    }
table-how-turns-go = Each turn opens with a card from the villain deck. Villains push each other along five streets, and escape from the last. Then play your hand for red Attack and gold Recruit. Spend Attack on villains or the mastermind, and Recruit on heroes from the HQ, who join your deck. Whatever you can afford is lit.
table-how-to-heal = If you spend nothing in a turn, you may heal the wounds in your hand. Tap or point at any card to read it.
table-begin = Begin

## Areas of the board.

table-area-enemies = Mastermind and scheme
table-area-city = City
table-area-shared = Shared piles
table-area-played = Played this turn
table-area-piles = { $name }'s piles
table-area-hand = { $name }'s hand
# These two stand in an area that has no cards.
table-nothing-played = Cards in play
table-empty-hand = No cards in hand

## Piles.

table-street = Street { $number }
table-pile =
    { $pile ->
        [hq] HQ
        [mastermind] Mastermind
        [hero-deck] Hero deck
        [villain-deck] Villain deck
        [bystander] Bystanders
        [wound] Wounds
        [shield] Officers
        [scheme] Scheme
        [escaped] Escaped
        [ko] KO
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
table-type-villain = Villain
table-type-mastermind = Mastermind
table-type-tactic = Tactic
table-type-scheme = Scheme
# What a number on a card is. VP is victory points.
table-points =
    { $kind ->
        [attack] Attack
        [recruit] Recruit
        [cost] Cost
       *[vp] VP
    }
table-tactics =
    { $count ->
        [one] { $count } tactic
       *[other] { $count } tactics
    }
table-twists =
    { $count ->
        [one] { $count } twist
       *[other] { $count } twists
    }
# How many cards lie under an enemy or a scheme.
table-holds-count = holds { $count }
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
table-key-hints = `←``→` cards `I` read `A` play all `E` end turn `L` log

## The log.

table-log = Log
table-log-label = What has happened
# It follows the line that caused it. $change has its sign, as in +2.
table-log-points =
    { $pool ->
        [attack] { $change } Attack
       *[recruit] { $change } Recruit
    }

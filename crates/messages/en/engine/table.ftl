### What the engine says at a table. `$player` is always a player's number, from 1. `$card`, `$enemy`, `$scheme` and
### `$mastermind` are cards' names, or for a card that is out of sight the message that stands for one.
### `TERM` marks a word that an author can replace. The forms that it knows are in the table crate's `terms.rs`.

## Players, cards and piles, as other messages name them.

# Word a player this way in every message of this file. The page looks for `table-player` of page/table.ftl in them, to
# put the player's own name there.
table-player = Player { $player }
# A card that not everyone can see. The first is for the start of a sentence.
table-hidden-card-first = A card
table-hidden-card = a card
table-face-down-card = A face-down card
table-shared-pile =
    { $pile ->
        [hq] the { TERM("HQ") }
        [city-0] the first { TERM("street") }
        [city-1] the second { TERM("street") }
        [city-2] the third { TERM("street") }
        [city-3] the fourth { TERM("street") }
        [city-4] the fifth { TERM("street") }
        [mastermind] the { TERM("mastermind") }
        [hero-deck] the { TERM("hero") } deck
        [villain-deck] the { TERM("villain") } deck
        [bystander] the { TERM("bystander") } stack
        [wound] the { TERM("wound") } stack
        [shield] the { TERM("officer") } stack
        [scheme] the { TERM("scheme") }
        [escaped] the { TERM("escaped") } pile
       *[ko] the { TERM("KO pile") }
    }
table-player-pile =
    { $pile ->
        [playerdeck] Player { $player }'s deck
        [hand] Player { $player }'s hand
        [played] Player { $player }'s played cards
        [discard] Player { $player }'s discard pile
        [victory] Player { $player }'s victory pile
       *[working] Player { $player }'s set-aside cards
    }

## What is printed on a card beside its author's words.

# Says when an effect happens.
table-card-label =
    { $effect ->
        [fight] { TERM("Fight") }:
        [ambush] { TERM("Ambush") }:
        [escape] { TERM("Escape") }:
        [strike] { TERM("Strike") }:
        [setup] Setup:
        [twist] { TERM("Twist") }:
       *[evil-wins] You lose:
    }
table-card-effect = { $label } { $text }

## Questions. `$prompt` is a card's own words, or one of the `table-prompt-` messages.

table-question-turn = Player { $player }'s turn
table-question = Player { $player }: { $prompt }
# $card is the card that asks.
table-question-for-card = Player { $player }, for { $card }: { $prompt }
# $players is a list of `table-player` messages.
table-question-waiting = Waiting for { AND($players) }.
table-prompt-choose = Choose one.
table-prompt-ko-hero = { TERM("KO") } { TERM("a hero") } from the { TERM("HQ") }.
table-prompt-discard = { TERM("Bystanders") } were carried off. Discard a card.

## Options.

table-option-play = Play { $card }
table-option-recruit = { TERM("to Recruit") } { $card } for { $cost }
table-option-fight = { TERM("Fight") } { $card } for { $attack }
table-option-heal = { TERM("Heal") }
table-option-end = End the turn
table-option-card = { $card }, in { $pile }
table-option-pass = Pass
table-option-yes = Yes
table-option-no = No

## Why an input is refused.

table-not-a-choice = A table takes a choice, such as {"{"}"choose":0{"}"}.
table-seat-not-asked = That seat is not being asked anything.
table-no-such-option = Option { $index } is not on offer. The options here are 0 to { $last }.

## The log. `$pile`, `$from` and `$to` are the messages that name piles.

table-log-opening = You face { $mastermind }. The { TERM("scheme") } is { $scheme }.
table-log-turn = Turn { $turn }: Player { $player }.
table-log-plays = Player { $player } plays { $card }.
table-log-recruits = Player { $player } { TERM("to recruits") } { $card }.
table-log-gains = Player { $player } gains { $card }.
table-log-discards = Player { $player } discards { $card }.
table-log-gains-points =
    { $pool ->
        [attack] Player { $player } gets +{ $amount } { TERM("Attack") }.
       *[recruit] Player { $player } gets +{ $amount } { TERM("Recruit") }.
    }
# $amount is below 0.
table-log-loses-points =
    { $pool ->
        [attack] Player { $player } gets { $amount } { TERM("Attack") }.
       *[recruit] Player { $player } gets { $amount } { TERM("Recruit") }.
    }
table-log-draws =
    { $count ->
        [one] Player { $player } draws a card.
       *[other] Player { $player } draws { $count } cards.
    }
table-log-rescues =
    { $count ->
        [one] Player { $player } rescues { TERM("a bystander") }.
       *[other] Player { $player } rescues { $count } { TERM("bystanders") }.
    }
table-log-heals =
    { $count ->
        [one] Player { $player } { TERM("heals") } { TERM("a wound") }.
       *[other] Player { $player } { TERM("heals") } { $count } { TERM("wounds") }.
    }
table-log-wounded = Player { $player } gains { TERM("a wound") }.
table-log-defeats =
    { $captives ->
        [0] Player { $player } defeats { $enemy }.
        [one] Player { $player } defeats { $enemy }, and frees a captive.
       *[other] Player { $player } defeats { $enemy }, and frees { $captives } captives.
    }
table-log-takes-back = Player { $player } takes back a move.
table-log-extra-turn = Player { $player } will take another turn.
table-log-reshuffles = Player { $player } shuffles their discard pile.
table-log-shuffled = The cards of { $pile } are shuffled.
table-log-revealed = { $card } is revealed in { $pile }.
table-log-moved = { $card } goes from { $from } to { $to }.
table-log-moved-to-top = { $card } goes to the top of { $pile }.
table-log-moved-to-bottom = { $card } goes to the bottom of { $pile }.
table-log-ko = { $card } is { TERM("KO'd") } from { $pile }.
table-log-twist = { TERM("Twist") } { $twist } of { $scheme }.
table-log-strikes = { $mastermind } { TERM("strikes") }.
table-log-enters = { $enemy } enters the { TERM("city") }.
table-log-escapes =
    { $bystanders ->
        [0] { $enemy } { TERM("escapes") }.
        [one] { $enemy } { TERM("escapes") } with { TERM("a bystander") }.
       *[other] { $enemy } { TERM("escapes") } with { $bystanders } { TERM("bystanders") }.
    }
table-log-captured = { $card } is captured by { $enemy }.
table-log-captures =
    { $count ->
        [one] { $enemy } captures { TERM("a bystander") }.
       *[other] { $enemy } captures { $count } { TERM("bystanders") }.
    }
# $fault has no full stop, but it may end in a question.
table-log-abandoned =
    { $is_question ->
        [yes] An effect of { $card } is abandoned: { $fault }
       *[no] An effect of { $card } is abandoned: { $fault }.
    }
table-log-abandoned-at =
    { $is_question ->
        [yes] An effect of { $card } is abandoned ({ $file }:{ $line }): { $fault }
       *[no] An effect of { $card } is abandoned ({ $file }:{ $line }): { $fault }.
    }
table-log-endless = Cards keep setting each other off in Player { $player }'s turn, so their effects are abandoned.

## How a game ends. `$reason` is the scheme's own words, or one of the `table-reason-` messages.

table-reason-no-tactics = The { TERM("mastermind") } has no { TERM("tactics") } left.
table-reason-no-cards = There are no cards left in { $pile }.
table-log-end =
    { $outcome ->
        [won] { $reason } You have won.
        [lost] { $reason } You have lost.
       *[draw] { $reason } It is a draw.
    }
# The scheme has won, and gives no reason.
table-log-lost = You have lost.
table-log-score =
    { $is_best ->
        [yes] Player { $player } scores { $score }, the most.
       *[no] Player { $player } scores { $score }.
    }

## Faults, each with its hint. A fault has no capital letter and no full stop, because it is put into a longer sentence.
## The author's names come with backticks round them.

table-fault-did-you-mean = { $fault }; did you mean { $nearest }?
table-fault-abandoned = an effect of { $card } is abandoned: { $fault }
table-fault-endless = cards keep setting each other off, so their effects are abandoned
table-fault-endless-hint = Look for two effects that each lead to the other.
table-fault-large-action = this makes too large an action
table-fault-large-action-hint = Look for one that holds itself many times over.
table-fault-circular-bonus = this bonus depends on itself
table-fault-circular-bonus-hint = Work it out from something other than `card-attack` or `card-vp`.
table-fault-no-owner = `card-owner` was asked about a card that is in no player's pile
table-fault-no-owner-hint = Ask only about cards that a player has.
table-fault-no-pile = `{ $function }` knows no pile called { $name }
table-fault-player-piles-hint = A player's piles are { AND($piles) }.
table-fault-shared-piles-hint = The shared piles are { AND($piles) }.
table-fault-no-variable = the game has no number called { $name }
table-fault-no-variable-hint = Put it under `[vars]` in `talefold.toml`.
table-fault-unwritten-part = `play` was given { $name }, which no `play` has written out
table-fault-unwritten-part-hint = Put the file's name straight after `play`, in quotes, so that it goes with the game.
table-fault-made-in-play = `{ $function }` was called during play
table-fault-made-in-play-hint = Cards are made at the top of a file, when it is loaded.
table-fault-no-board = `{ $function }` needs a board, and there is none yet
table-fault-no-board-to-compare = `==` needs a board to compare cards, and there is none yet
table-fault-no-board-hint = Put it inside `@`, which waits for play.
table-fault-never-dealt = the save holds a table that was never dealt
table-fault-never-dealt-hint = Restart the game.

## Faults of the code that makes a card.

table-fault-same-name = there are two cards called { $name }
table-fault-same-name-hint = Rename one of them.
table-fault-too-many-designs = there are over { $limit } designs
table-fault-too-many-designs-hint = Split them between folders.
# $cards says which cards the modifier is for.
table-fault-wrong-modifier =
    { $cards ->
        [heroes] `{ $modifier }` is for heroes, and { $name } is not one
        [villains] `{ $modifier }` is for villains and henchmen, and { $name } is not one
        [enemies] `{ $modifier }` is for villains, henchmen and masterminds, and { $name } is not one
        [masterminds] `{ $modifier }` is for masterminds, and { $name } is not one
       *[schemes] `{ $modifier }` is for schemes, and { $name } is not one
    }
table-fault-wrong-modifier-hint = Take it off this card, or use the modifier for this kind.
table-fault-copies = the number of cards for { $name } must be from 0 to { $limit }
table-fault-copies-hint = See that its numbers are in the right order.
table-fault-no-tactics = the mastermind { $name } has no tactics, so it cannot be beaten
table-fault-no-tactics-hint = Give it some with `add-tactic`. Four is usual.
table-fault-no-count = `set-count` knows no count called { $name }
table-fault-no-count-hint = The counts are { AND($counts) }.

## Why the cards cannot be dealt. `$sort` says what was to be picked.

table-fault-players = a table seats 1 to 5 players, not { $count }
table-fault-players-hint = Change `--players`, or `table_players`.
table-fault-no-heroes = there are no heroes to recruit
table-fault-no-heroes-hint = Write a `(hero-set …)`, and `(make-hero …)` after it.
table-fault-too-many-cards = this game would have over { $limit } cards
table-fault-too-many-cards-hint = Use fewer copies.
table-fault-unknown-group =
    { $sort ->
        [mastermind] there is no mastermind called { $name }
        [scheme] there is no scheme for this many players called { $name }
        [heroes] there is no hero set called { $name }
        [villains] there is no villain group called { $name }
       *[henchmen] there is no henchman group called { $name }
    }
table-fault-unknown-group-hint = Name each once, with commas between.
table-fault-none-to-pick =
    { $sort ->
        [mastermind] there is no mastermind
       *[scheme] there is no scheme for this many players
    }
table-fault-none-to-pick-hint = Write one.

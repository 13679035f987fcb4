### What teaches a table: its rules, what each term means, why a move is not allowed, and the guide.
### `TERM` marks a word that an author can replace.

rules-button = Rules
rules-how-to-play = How to play
rules-win =
    { $players ->
        [1] You win by beating the { TERM("mastermind") } until it has no { TERM("tactics") } left.
       *[other] You play as a team. You all win by beating the { TERM("mastermind") } until it has no { TERM("tactics") } left.
    }
rules-lose = You lose if its { TERM("scheme") } comes off. The { TERM("scheme") } card says how.
rules-draw = It is a draw if the { TERM("villain") } deck or the { TERM("hero") } deck is empty at the end of a turn.
rules-turn = A turn
rules-turn-villains = A card comes off the { TERM("villain") } deck: { TERM("a villain") } enters the { TERM("city") }, or some other trouble.
rules-turn-play = Play the cards in your hand. They give you { TERM("Attack") } and { TERM("Recruit") }.
rules-turn-spend = Spend { TERM("Attack") } on enemies, and { TERM("Recruit") } on { TERM("heroes") } from the { TERM("HQ") }. Whatever you can afford is lit.
rules-turn-end = End your turn. Points that are left are lost, and you draw six new cards.
rules-tap = Tap any card, pile or label to see what it is.
rules-terms = Terms
rules-start-guide = Guide me through this game

## Each term's name, and what it means.

rules-name =
    { $term ->
        [attack] { TERM("Attack") }
        [recruit] { TERM("Recruit") }
        [cost] Cost
        [vp] { TERM("VP") }
        [plus] +
        [hero] { TERM("Hero") }
        [class] Class
        [team] Team
        [officer] { TERM("Officer") }
        [hq] { TERM("HQ") }
        [hero-deck] { TERM("Hero") } deck
        [villain] { TERM("Villain") }
        [city] { TERM("City") }
        [villain-deck] { TERM("Villain") } deck
        [ambush] { TERM("Ambush") }
        [fight] { TERM("Fight") }
        [escape] { TERM("Escape") }
        [mastermind] { TERM("Mastermind") }
        [tactic] { TERM("Tactic") }
        [strike] { TERM("Strike") }
        [scheme] { TERM("Scheme") }
        [twist] { TERM("Twist") }
        [bystander] { TERM("Bystander") }
        [wound] { TERM("Wound") }
        [ko] { TERM("KO") }
        [hand] Hand
        [played] Played cards
        [playerdeck] Deck
        [discard] Discard pile
        [victory] Victory pile
       *[draw] A draw
    }
rules-meaning =
    { $term ->
        [attack] The red shield. On { TERM("a hero") }, it is what playing the card gives you. On an enemy, it is what you must spend to defeat it. What you do not spend is lost when your turn ends.
        [recruit] The gold coin. { TERM("Heroes") } give it, and you spend it on new { TERM("heroes") } from the { TERM("HQ") }. What you do not spend is lost when your turn ends.
        [cost] The number in the gold frame: how much { TERM("Recruit") } you must spend to get this card.
        [vp] What the card scores at the end, if it is in your victory pile. Scores only rank the players: you win or lose together.
        [plus] A number with a + after it can grow. The card's text says how.
        [hero] A card that you play from your hand, at no cost, for its numbers and its text.
        [class] Each { TERM("hero") } has a class, which gives the card its colour. A class's name in a card's text is often a class bonus: you get that part only if you have already played another card of that class this turn. So the order of play matters.
        [team] Each set of { TERM("heroes") } belongs to a team. Some cards do more after another card of the team that they name.
        [officer] This { TERM("hero") } is always on offer, beside the { TERM("HQ") }.
        [hq] The { TERM("heroes") } that you can { TERM("to recruit") }. A new one goes to your discard pile, and comes to your hand after your deck is next shuffled.
        [hero-deck] It refills the { TERM("HQ") }. If it is empty at the end of a turn, the game is a draw.
        [villain] An enemy in the { TERM("city") }. Spend as much { TERM("Attack") } as it shows to defeat it. It goes to your victory pile, with any { TERM("bystanders") } that it holds.
        [city] Five { TERM("streets") }. Each new { TERM("villain") } enters at the first, and pushes the others along. One that is pushed out of the last { TERM("escapes") }.
        [villain-deck] Each turn starts with its top card: { TERM("a villain") }, { TERM("a bystander") }, { TERM("a twist") }, or { TERM("a strike") } by the { TERM("mastermind") }. If it is empty at the end of a turn, the game is a draw.
        [ambush] This happens when the { TERM("villain") } enters the { TERM("city") }.
        [fight] This happens when you defeat the card.
        [escape] { TERM("A villain") } { TERM("escapes") } when it is pushed out of the last { TERM("street") }. Then a cheap { TERM("hero") } in the { TERM("HQ") } is { TERM("KO'd") }. If it carries off { TERM("bystanders") }, each player discards a card.
        [mastermind] The enemy that you must beat. Each time that you spend as much { TERM("Attack") } as it shows, you take one of its { TERM("tactics") }. Take the last, and you have won.
        [tactic] One of the face-down cards under the { TERM("mastermind") }. You take one each time that you beat it, and its text then happens.
        [strike] A card in the { TERM("villain") } deck. When it comes up, the { TERM("mastermind") } does what its own card says.
        [scheme] The enemy's plan. Its text says how you lose, and what each { TERM("twist") } does.
        [twist] A card in the { TERM("villain") } deck that moves the { TERM("scheme") } on. In a game for one, a cheap { TERM("hero") } in the { TERM("HQ") } is also { TERM("KO'd") }.
        [bystander] Enemies capture { TERM("bystanders") }. Defeat the enemy to rescue them: each is worth 1 { TERM("VP") }.
        [wound] It does nothing but take up room in your hand. In a turn in which you neither { TERM("to recruit") } nor { TERM("fight") }, you may { TERM("heal") }: all the { TERM("wounds") } in your hand leave the game.
        [ko] A card that is { TERM("KO'd") } is out of the game, in the { TERM("KO pile") }. To { TERM("KO") } your own weak cards is good: you then draw the strong ones more often.
        [hand] The cards that you can play this turn. You draw six new ones when it ends.
        [played] What has been played this turn. It all goes to the discard pile when the turn ends.
        [playerdeck] You draw from it. When it runs out, your discard pile is shuffled to make a new one.
        [discard] Cards that you have used, and new { TERM("heroes") }. They are shuffled into your deck when that runs out.
        [victory] The enemies that you have defeated, and the { TERM("bystanders") } that you have rescued. They give your score.
       *[draw] If the { TERM("villain") } deck or the { TERM("hero") } deck is empty at the end of a turn, nobody wins. The count is of whichever has fewer cards.
    }

## Why a card cannot be used just now.

rules-not-your-turn = It is not your move.
rules-answer-first = This card is no answer to the question. Answer that first.
rules-healed = You chose to { TERM("heal") }, so you cannot { TERM("to recruit") } or { TERM("fight") } until your next turn.
rules-too-dear =
    { $can ->
        [yes] It costs { $need } { TERM("Recruit") }, and you have { $have }. Play the cards in your hand first.
       *[no] It costs { $need } { TERM("Recruit") }, and you have { $have }.
    }
rules-too-strong =
    { $can ->
        [yes] It takes { $need } { TERM("Attack") }, and you have { $have }. Play the cards in your hand first.
       *[no] It takes { $need } { TERM("Attack") }, and you have { $have }.
    }
rules-condition = You have enough { TERM("Attack") }, but its own text keeps you from it just now.
rules-wound = { TERM("A wound") } cannot be played. You may { TERM("heal") } in place of spending anything this turn.
rules-wound-after-spending = { TERM("A wound") } cannot be played. You have spent points this turn, so you cannot { TERM("heal") } until your next.
rules-not-playable = This card cannot be played.
rules-not-played = { $card } stays in your hand: its text asks for something first.

## The guide.

rules-guide = Guide
rules-guide-next = Next
rules-guide-skip = Skip guide
rules-guide-win =
    { $count ->
        [one] To win, beat { $mastermind } once. That takes { $attack } { TERM("Attack") } in one turn, so you will need better cards.
        [2] To win, beat { $mastermind } twice. That takes { $attack } { TERM("Attack") } in one turn, so you will need better cards.
       *[other] To win, beat { $mastermind } { $count } times. That takes { $attack } { TERM("Attack") } in one turn, so you will need better cards.
    }
rules-guide-lose = You lose if the { TERM("scheme") } comes off: tap it to read how. The top row shows how near each ending is.
rules-guide-city = Each turn, a card comes off the { TERM("villain") } deck. { TERM("Villains") } cross the { TERM("city") }, and do harm if they { TERM("escape") }.
rules-guide-play = Press Play all to play your hand, or tap the cards one by one. They give { TERM("Attack") } and { TERM("Recruit") }.
rules-guide-fight = You have { $points } { TERM("Attack") }: enough to { TERM("fight") } { $card }. Tap it.
rules-guide-recruit = You have { $points } { TERM("Recruit") }, to buy a better card for your deck. Try { $card }: tap it.
rules-guide-heal = You may { TERM("heal") }, in place of spending: the { TERM("wounds") } in your hand then leave the game.
rules-guide-end = There is nothing more worth doing. Press End turn, and you draw six new cards.
# $answer is the card or the option that the bot would take.
rules-guide-answer = A card is asking you something. A fair answer: { $answer }.
rules-guide-wait = Now it is { $name }'s move. Meanwhile, tap any card to read it.

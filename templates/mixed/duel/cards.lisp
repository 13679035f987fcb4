; The duel is a table of cards. Recruit buys better cards, and Attack beats the Baron.
; Whatever follows a semicolon is a note. Plain stand-ins fill any part that is not written here.

(hero-set "Good Manners" "Family")

; Title, class, cost, copies, the text that players read, and what the card really does.
(make-hero "Polite Cough" "Tact" 2 10 "" (add-attack 2))
(make-hero "Mention Grandmother" "Tact" 4 10 "" (add-attack 3))

; `var` reads one of the game's variables. It goes inside an @, which waits until the card is played.
; `as-starter` puts that many copies in the deck that you begin with.
(make-hero "Jingle Your Purse" "Cheek" 0 0 "+1 Attack for each gold that you have."
  (. (as-starter 1)
     (add-attack-plus 0)
     (add-play-effect @(attack (var "gold")))))
(make-hero "Small Talk" "Tact" 0 0 "" (. (as-starter 7) (add-recruit 1)))
(make-hero "Hard Stare" "Cheek" 0 0 "" (. (as-starter 4) (add-attack 1)))

; Name, the villains that he leads (none), attack, victory points, and what he does.
; With only one tactic, he need be beaten only once. `set-var` changes a variable for the story to find.
(make-mastermind "The Baron" "" 7 5
  (. (add-master-strike "He tells an anecdote. Gain a wound." @(player-gain-wound current-player 1))
     (add-tactic "Double or Quits" "He makes your purse up to 20 gold." @(set-var "gold" 20))))

; The scheme is how you lose. Name, the twists to shuffle in among the villains, text, and rules.
(make-scheme "Play for Time" 8 "The Baron keeps looking at the clock."
  (. (add-evil-wins "At the fifth twist, it is his bedtime." @(>= twists-played 5))
     (add-progress "twists" @twists-played @5)))

(set-art "Good Manners" "teapot")
(set-art "Jingle Your Purse" "two-coins")
(set-art "The Baron" "top-hat")

; A table is a card game. Talefold knows the rules, and you write the cards.
; Heroes give Recruit, which buys better heroes, and Attack, which beats villains.
; Beat the mastermind once for each of its tactics, before the scheme comes off.
;
; Whatever follows a semicolon is a note. Every bracket that opens must close.

; ---- Heroes

(hero-set "Bakers" "Village")   ; a set of heroes, and its team

; Title, class, cost, copies, the text that players read, and what the card really does.
(make-hero "Tray of Scones" "Kitchen" 2 6 "" (add-recruit 2))
(make-hero "Rock Cake" "Kitchen" 3 5 "" (add-attack 2))

; A dot joins several abilities. An @ marks something that waits until the card is played.
(make-hero "Fresh Pot of Tea" "Kitchen" 4 3 "Draw two cards."
  (. (add-recruit 1)
     (add-play-effect @(draw 2))))

(hero-set "Brass Band" "Village")

(make-hero "Pass the Hat" "Music" 3 5 "" (. (add-recruit 2) (add-attack 1)))
(make-hero "Big Drum" "Music" 6 3 "" (add-attack 5))

; A guard does something only if its check holds.
(make-hero "Second Trombone" "Music" 4 6 "After another Music card: +2 Attack."
  (. (add-attack-plus 2)
     (add-play-effect @(guard (played "Music") (attack 2)))))

(hero-set "Gardeners" "Village")

(make-hero "Prize Marrow" "Garden" 5 7 "" (add-attack 3))

; A card can ask a question. To KO a card is to put it out of the game, and noop is to do nothing.
(make-hero "Weeding" "Garden" 3 7 "You may KO a card from your hand."
  (. (add-attack 1)
     (add-play-effect
       @(choose-card "Weed out which card?" (cards-at-current-player-location "Hand") ko noop))))

; Try: copy a hero, and give it a new title and numbers. A set usually has 14 cards in all.

; ---- Enemies

(villain-group "Magpies")

; Name, attack, victory points, copies, and what it does.
(make-villain "Spoon Thief" 3 2 5
  (add-fight-effect "It drops the spoons: +2 Recruit." @(recruit 2)))
(make-villain "Wig Snatcher" 5 3 3
  (add-ambush-effect "It captures a bystander, who will not let go." @(capture-bystander current-card 1)))

; Henchmen are small villains. Name, attack, victory points, and what they do.
(make-henchmen "Jam Wasps" 2 1 (add-fight-effect "Draw a card." @(draw 1)))

; Name, the group that it leads, attack, victory points, and what it does.
(make-mastermind "The Magpie Queen" "Magpies" 9 5
  (. (add-master-strike "She pecks. Gain a wound." @(player-gain-wound current-player 1))
     (add-tactic "Raid the Raffle" "+3 Recruit." @(recruit 3))
     (add-tactic "Unpick the Bunting" "Draw two cards." @(draw 2))
     (add-tactic "Make Off with the Cup" "Rescue a bystander." @(rescue-bystander 1))))

; The scheme is how you lose. Name, the twists to shuffle in among the villains, text, and rules.
(make-scheme "Steal Everything Shiny" 8 "One by one, the prizes are going missing."
  (. (add-evil-wins "At the seventh twist, there is nothing left to win." @(>= twists-played 7))
     (add-progress "twists" @twists-played @7)))   ; shows the players how near that is

; Try: change the Queen's attack, then run `talefold sim --bot greedy` on this folder to see how often a bot wins.
; Try: set table_players to 2 in talefold.toml. That takes a second villain group, so plain Raiders
; stand in until you write one.

; ---- Pictures: the name of a card, set or group, and a built-in icon.

(set-art "Bakers" "cake-slice")
(set-art "Fresh Pot of Tea" "teapot")
(set-art "Brass Band" "hunting-horn")
(set-art "Gardeners" "spade")
(set-art "Magpies" "raven")
(set-art "Jam Wasps" "bee")
(set-art "The Magpie Queen" "queen-crown")
(set-art "Steal Everything Shiny" "trophy-cup")

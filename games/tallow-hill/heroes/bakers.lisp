; The Bakers look after the other players.
(hero-set "Bakers" "Market")

; A play guard is handed the action "play this card". Either answer takes the loaf out of your
; hand. Alone you may not pass it, or you could draw for ever.
(make-hero "Warm Loaf" "Hearth" 3 5
  "Instead of playing this, you may put it in the next player's hand, to keep, and draw a card. (Not in a solo game.)"
  (. (add-recruit 2)
     (add-play-guard
       @(fn [play]
          (if (== player-count 1)
            play
            (choose-yesno "Pass this card to the next player and draw, instead of playing it?"
              (combine (reveal current-card)
                       (move current-card (player-location next-player "Hand"))
                       (draw 1))
              play))))))

(make-hero "Up Before Dawn" "Craft" 4 5
  "Choose one: +1 Attack, or the next player draws a card."
  (. (add-attack-plus 2)
     (add-play-effect
       @(must-choose [(choice "+1 Attack" (attack 1))
                      (choice "The next player draws a card" (draw-player next-player 1))]))))

; `card-owner` is asked before the KO is applied, while the Wound still has an owner.
(make-hero "A Seat by the Oven" "Hearth" 5 3
  "You may KO a Wound from any player's discard pile. That player draws a card."
  (. (add-attack 3)
     (add-play-effect
       @(choose-card "You may KO a Wound from a discard pile."
          (filter is-wound (concat-map (fn [p] (theirs p "Discard")) all-players))
          (fn [c] (combine (ko c) (draw-player (card-owner c) 1)))
          noop))))

(make-hero "Midwinter Pie" "Lore" 7 1
  "Each player draws a card. You may put a Hero costing 4 or less from the HQ into the next player's hand."
  (. (add-attack 4)
     (add-play-effect @(each all-players (fn [p] (draw-player p 1))))
     (add-play-effect
       @(choose-card "You may give the next player a Hero." (hq-up-to 4)
          (fn [c] (move c (player-location next-player "Hand"))) noop))))

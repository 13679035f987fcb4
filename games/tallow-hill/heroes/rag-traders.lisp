; The Rag Traders discard cards, and like being discarded.
(hero-set "Rag Traders" "Market")

(make-hero "Any Old Rags" "Song" 3 5
  "You may discard a card. If you do, draw a card."
  (. (add-recruit 2)
     (add-play-effect
       @(choose-card "You may discard a card to draw a card." (mine "Hand")
          (fn [c] (combine (discard c) (draw 1))) noop))))

; A discarded effect runs for the card's owner, on anyone's turn.
(make-hero "Patchwork Coat" "Craft" 3 5
  "When you discard this, except at the end of your turn, draw 2 cards."
  (. (add-attack 2)
     (add-discarded-effect @(fn [self] (draw 2)))))

; The candidates are listed once, so a card drawn along the way cannot be picked.
(make-hero "Shake Out the Sack" "Grit" 6 3
  "Discard up to 2 of the cards now in your hand. +2 Attack for each."
  (. (add-attack-plus 2)
     (add-play-effect
       @(choose-upto 2 "You may discard a card for +2 Attack." (mine "Hand")
          (fn [c] (combine (discard c) (attack 2)))))))

(make-hero "Nothing Wasted" "Lore" 7 1
  "When you discard this, except at the end of your turn, you may gain a Hero from the HQ. Market: Draw a card."
  (. (add-attack 5)
     (add-play-effect @(guard (played-team "Market") (draw 1)))
     (add-discarded-effect
       @(fn [self] (choose-card "You may gain a Hero." (heroes-at (location "HQ")) gain noop)))))

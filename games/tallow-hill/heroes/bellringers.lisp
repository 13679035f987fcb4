; The Bellringers draw cards, and care about the order you play them in.
(hero-set "Bellringers" "Tower")

; `played-this-turn` leaves out the card being played.
(make-hero "Treble Leads" "Song" 2 5
  "Draw a card. If this is the first card you played this turn, +1 Recruit."
  (. (add-recruit-plus 0)
     (add-play-effect @(combine (draw 1) (guard (empty played-this-turn) (recruit 1))))))

(make-hero "Ring the Changes" "Song" 3 5
  "If this is the third or sixth card you played this turn, draw a card. Song: +1 Attack."
  (. (add-attack-plus 1)
     (add-play-effect
       @(let [place (+ 1 (length played-this-turn))]
          (guard (or (== place 3) (== place 6)) (draw 1))))
     (add-play-effect @(guard (played "Song") (attack 1)))))

(make-hero "Haul on the Tenor" "Grit" 5 3
  "Choose one: draw 2 cards, or +3 Attack."
  (. (add-attack-plus 0)
     (add-play-effect
       @(must-choose [(choice "Draw 2 cards" (draw 2))
                      (choice "+3 Attack" (attack 3))]))))

(make-hero "Midnight Peal" "Song" 8 1
  "+1 Attack for each other card you have played this turn. Your next hand has one more card."
  (. (add-attack-plus 0)
     (add-play-effect @(combine (attack (length played-this-turn)) (at-end-step (draw 1))))))

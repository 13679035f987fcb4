; The Sweeps clear weak cards out of a deck.
(hero-set "Sweeps" "Lanes")

; The last argument of `choose-card` runs on a pass, and when there is nothing to choose.
(make-hero "Up the Flue" "Grit" 3 5
  "You may KO a Hero costing 0 that you have in play. If you do not, +1 Recruit."
  (. (add-recruit-plus 1)
     (add-play-effect
       @(choose-card "KO a Hero costing 0, or pass for +1 Recruit."
          (filter is-starter (mine "Played")) ko (recruit 1)))))

; There are no counters: the KO pile itself keeps the tally.
(make-hero "Bag of Soot" "Craft" 4 5
  "+1 Attack if the KO pile holds 3 or more Heroes costing 0, or +2 Attack if it holds 8 or more."
  (. (add-attack-plus 2)
     (add-play-effect
       @(let [swept (count is-starter (cards-at (location "KO")))]
          (combine (guard (>= swept 3) (attack 1))
                   (guard (>= swept 8) (attack 1)))))))

(make-hero "Lucky Handshake" "Hearth" 5 3
  "Each player may KO a card from their discard pile. Lanes: +1 Attack."
  (. (add-attack-plus 2)
     (add-play-effect
       @(each-player (fn [p]
          (player-choose-card p "You may KO a card from your discard pile."
            (theirs p "Discard") ko noop))))
     (add-play-effect @(guard (played-team "Lanes") (attack 1)))))

(make-hero "A Clean Draught" "Grit" 7 1
  "KO up to 3 cards from your discard pile. +1 Attack for each."
  (. (add-attack-plus 4)
     (add-play-effect
       @(choose-upto 3 "You may KO a card for +1 Attack." (mine "Discard")
          (fn [c] (combine (ko c) (attack 1)))))))

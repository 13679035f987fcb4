; `make-mastermind` takes a name, the group it always leads, Attack, points and a modifier.
; Its pile holds the Mastermind, then its tactics, then its captives.

(def lair (location "Mastermind"))

(make-mastermind "Old Mother Rime" "Frost Kin" 10 6
  (. (add-master-strike "Each player puts a Hero costing 1 or more from their hand under their deck, or gains a Wound."
       @(each-player (fn [p]
          (pay-or-wound p "Put a Hero costing 1 or more under your deck, or pass and gain a Wound."
            (filter (costs-at-least 1) (theirs p "Hand"))
            (fn [c] (move c (player-location p "Deck")))))))
     (add-tactic "Shake the Featherbed" "Each other player discards a card."
       @(concurrently (map discard-one (except current-player all-players))))
     (add-tactic "Black Ice" "Gain a Wound. +3 Recruit." @(combine (wound current-player) (recruit 3)))
     (add-tactic "A Drip from the Eaves" "Each player may KO a Wound from their hand or discard pile."
       @(each-player (fn [p]
          (player-choose-card p "You may KO a Wound."
            (filter is-wound (concat [(theirs p "Hand") (theirs p "Discard")])) ko noop))))
     (add-tactic "The First Snowdrop" "You may put a Hero from your discard pile on top of your deck."
       @(choose-card "You may put a Hero on top of your deck." (heroes-at (my "Discard"))
          (fn [c] (move-top c (my "Deck"))) noop))))

(make-mastermind "The Antlered King" "The Sky Hunt" 7 6
  (. (add-note "+1 Attack for each Villain in the last three streets.")
     (add-attack-bonus @(length (villains-in (drop 2 city-locations))))
     (add-master-strike "You gain a Wound. Play another card from the Villain deck."
       @(combine (wound current-player) play-villain-card))
     (add-tactic "View Halloo" "Play a card from the Villain deck." @play-villain-card)
     (add-tactic "Call Off the Pack" "You may defeat a Villain with 4 Attack or less."
       @(choose-card "You may defeat a Villain."
          (filter (fn [v] (<= (card-attack v) 4)) (villains-in city-locations)) defeat noop))
     (add-tactic "The Stirrup Cup" "You and the previous player each draw a card. (Alone, draw one.)"
       @(each (uniq [current-player (player-left current-player)]) (fn [p] (draw-player p 1))))
     (add-tactic "A Broken Tine" "+1 Recruit for each Villain in your victory pile, up to +5."
       @(recruit (at-most 5 (count is-villain (mine "Victory")))))))

(make-mastermind "The Queen Under the Hill" "The Hollow Court" 9 6
  (. (add-note "+1 Attack for each Bystander she holds, up to +3.")
     (add-attack-bonus @(at-most 3 (count is-bystander (cards-at lair))))
     (add-master-strike "Each player gives her a Bystander from their victory pile, or gains a Wound."
       @(each-player (fn [p]
          (pay-or-wound p "Give the Queen a Bystander, or pass and gain a Wound."
            (filter is-bystander (theirs p "Victory"))
            (fn [c] (move c lair))))))
     ; In a tactic, `current-card` is the tactic. The Queen is the top card of her pile.
     (add-tactic "One More Dance" "The Queen captures 2 Bystanders." @(capture-bystander (top-of lair) 2))
     (add-tactic "Fairy Gold" "+5 Recruit. After you draw your next hand, gain a Wound."
       @(combine (recruit 5) (at-end-step (wound current-player))))
     (add-tactic "Coats Inside Out" "Rescue every Bystander held in the streets."
       @(each (filter is-bystander (concat-map cards-at city-locations)) (fn [c] (move c (my "Victory")))))
     (add-tactic "Her True Name" "Draw a card for each class you have in play besides Basic, up to 3."
       @(draw (at-most 3 classes-in-play)))))

; A Mastermind may lead Henchmen. This one grows as his pile shrinks.
(make-mastermind "Old Snuffer" "Candle Moths" 8 6
  (. (add-note "+1 Attack for each of his tactics already taken.")
     (add-attack-bonus @(- 5 (count (compose not is-bystander) (cards-at lair))))
     (add-master-strike "Each player KOs a Hero costing 1 or more from their hand or discard pile, or gains a Wound."
       @(each-player (fn [p]
          (pay-or-wound p "KO a Hero costing 1 or more, or pass and gain a Wound."
            (filter (costs-at-least 1) (concat [(theirs p "Hand") (theirs p "Discard")])) ko))))
     (add-tactic "Pinch the Wick" "KO a Hero you have in play."
       @(must-choose-card "KO a Hero you have in play." (heroes-at (my "Played")) ko))
     (add-tactic "Shutters Down" "KO every Hero costing 3 or less in the HQ." @(each (hq-up-to 3) ko))
     (add-tactic "A Pocket of Candle Ends" "Each player may gain an Officer into their hand."
       @(each all-players (fn [p]
          (player-choose-yesno p "Gain an Officer into your hand?"
            (move (top-of (location "Officers")) (player-location p "Hand")) noop))))
     (add-tactic "Grey in the East" "Choose one: +3 Attack, or your next hand has 2 more cards."
       @(must-choose [(choice "+3 Attack" (attack 3))
                      (choice "2 more cards in your next hand" (at-end-step (draw 2)))]))))

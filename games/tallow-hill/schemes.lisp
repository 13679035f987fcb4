; `make-scheme` takes a name, the number of Twists, its text and a modifier.
; The text of `add-evil-wins` is what the players read when they lose. `add-progress` shows them how near that is.

(def escaped (location "Escaped"))

; A clock that can be held back, at a price. The Twists kept under the Scheme are the counter.
; The Scheme itself is the first card of its pile.
(def dark-lamps @(length (tail (cards-at (location "Scheme")))))

(make-scheme "The Lamps Go Out" 10
  "Each Twist kept under this Scheme is a dark lamp. You lose when all 8 are dark."
  (. (set-count "twists" (fn [players] (if (== players 1) 8 10)))
     (add-twist-effect "KO a Hero costing 4 or more from your hand, or keep this Twist under the Scheme."
       @(fn [n]
          (choose-card "KO a Hero costing 4 or more, or pass and let a lamp go dark."
            (filter (costs-at-least 4) (mine "Hand"))
            ko
            (move current-card (location "Scheme")))))
     (add-progress "dark lamps" dark-lamps @8)
     (add-evil-wins "The last lamp is out, and morning cannot find the town." @(>= dark-lamps 8))))

; Lost through Bystanders: fight the Villains that hold them first.
(def dancers @(+ twists-played (count is-bystander (cards-at escaped))))

(make-scheme "The Dance Under the Hill" 8
  "Each Twist played and each escaped Bystander is a dancer. You lose at 5 dancers, plus 1 for each player."
  (. (set-count "bystanders" (fn [players] (+ players 2)))
     (add-twist-effect "The Villain furthest from the first street captures a Bystander."
       @(fn [n] (each (last-of (villains-in city-locations)) (fn [v] (capture-bystander v 1)))))
     (add-progress "dancers" dancers @(+ 5 player-count))
     (add-evil-wins "The ring is complete, and the hill closes over the dancers." @(>= dancers (+ 5 player-count)))))

; Lost through escapes: keep the far streets clear. A plain `move` sets off no escape effects.
(make-scheme "Snow to the Rooftops" 8
  "You lose when the escaped pile holds 2 Villains, plus 2 for each player."
  (. (set-count "twists" (fn [players] (if (== players 1) 6 8)))
     (add-twist-effect "Put the furthest Villain in the last three streets, and its captives, in the escaped pile. Play another Villain deck card."
       @(fn [n]
          (combine (each (last-of (villains-in (drop 2 city-locations))) (fn [v] (move-villain v escaped)))
                   play-villain-card)))
     (add-progress "escaped" @(length (villains-at escaped)) @(+ 2 (* 2 player-count)))
     (add-evil-wins "They have walked over the drifts and in at the attic windows."
       @(>= (length (villains-at escaped)) (+ 2 (* 2 player-count))))))

; Lost through Wounds: someone must give up a turn to heal.
(defn wounds-of [p]
  (count is-wound (concat-map (theirs p) ["Deck" "Hand" "Played" "Discard" "Working"])))

(make-scheme "The Cold Gets In" 8
  "You lose when any one player has 6 Wounds among their deck, hand and discard pile."
  (. (set-count "wounds" (fn [players] (+ 20 (* 6 players))))
     (add-setup-effect "Each player gains a Wound." @(each-player wound))
     (add-twist-effect "Each player gains a Wound. On Twists 1 to 4, they may discard a Hero costing 1 or more instead."
       @(fn [n]
          (each-player (fn [p]
            (if (<= n 4)
              (pay-or-wound p "Discard a Hero costing 1 or more, or pass and gain a Wound."
                (filter (costs-at-least 1) (theirs p "Hand")) discard)
              (wound p))))))
     (add-progress "Wounds" @(reduce (fn [most n] (if (> n most) n most)) 0 (map wounds-of all-players)) @6)
     (add-evil-wins "The cold is in the town's bones, and nobody gets up to mend the fire."
       @(any (fn [p] (>= (wounds-of p) 6)) all-players))))

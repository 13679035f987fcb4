; Five groups of eight. `make-villain` takes a name, Attack, points, copies and a modifier.
; In a Villain's effects, `current-card` is that Villain and "you" are the current player.

; ---- The Sky Hunt comes fast, and in a pack.
(villain-group "The Sky Hunt")

(defn other-hunters [cards] (count (in-group "The Sky Hunt") (except current-card cards)))

(make-villain "Gabriel Hound" 3 2 3
  (. (add-note "+1 Attack for each other Sky Hunt Villain in the streets.")
     (add-attack-bonus @(other-hunters (villains-in city-locations)))))

(make-villain "Grey Rider" 5 3 2
  (. (add-ambush-effect "It rides on to the furthest empty street, if there is one."
       @(each (last-of (filter is-clear city-locations)) (move-villain current-card)))
     (add-escape-effect "Each player gains a Wound." @(each-player wound))))

(make-villain "Horn Blower" 4 3 2
  (. (add-ambush-effect "Play another card from the Villain deck." @play-villain-card)
     (add-fight-effect "Draw a card." @(draw 1))))

; When points are counted, `mine` means the piles of whoever holds the card.
(make-villain "Master of Hounds" 7 4 1
  (. (add-note "Worth +1 point for each other Sky Hunt Villain in your victory pile.")
     (add-vp-bonus @(other-hunters (mine "Victory")))
     (add-escape-effect "Play another card from the Villain deck." @play-villain-card)))

; ---- The Hobs meddle with the HQ and the housekeeping.
(villain-group "Larder Hobs")

(make-villain "Boggart" 3 2 3
  (. (add-ambush-effect "Discard a card." @(discard-one current-player))
     (add-fight-effect "You may gain an Officer."
       @(choose-card "You may gain an Officer." (take 1 (cards-at (location "Officers"))) gain noop))))

(make-villain "Milk Sourer" 4 2 2
  (. (add-ambush-effect "KO a Hero with the highest cost in the HQ."
       @(let [hq (heroes-at (location "HQ"))
              is-dearest (fn [c] (not (any (costs-at-least (+ (card-cost c) 1)) hq)))]
          (must-choose-card "KO one of the dearest Heroes." (filter is-dearest hq) ko)))
     (add-fight-effect "+2 Recruit." @(recruit 2))))

(make-villain "Clap-Cans" 4 3 2
  (. (add-fight-condition "You must have 2 or more classes in play, besides Basic." @(>= classes-in-play 2))
     (add-escape-effect "Each player discards a card." @(each-player discard-one))))

(make-villain "Lob Lie-by-the-Fire" 6 4 1
  (. (add-fight-effect "You may gain a Hero costing 5 or less from the HQ, on top of your deck."
       @(choose-card "You may put a Hero on top of your deck." (hq-up-to 5)
          (fn [c] (move-top c (my "Deck"))) noop))
     (add-escape-effect "KO every Hero costing 4 or less in the HQ." @(each (hq-up-to 4) ko))))

; ---- The Court steals people.
(villain-group "The Hollow Court")

(make-villain "Lantern Man" 4 2 3
  (add-ambush-effect "It captures a Bystander." @(capture-bystander current-card 1)))

; The second choice is built inside the first one's function, once the answer is known.
(make-villain "Changeling" 4 2 2
  (add-fight-effect "You may KO a Hero you have in play, to gain a Hero from the HQ costing up to 3 more."
    @(choose-card "You may KO a Hero, to gain one costing up to 3 more." (heroes-at (my "Played"))
       (fn [old]
         (combine (ko old)
                  (must-choose-card "Gain a Hero." (hq-up-to (+ (card-cost old) 3)) gain)))
       noop)))

(make-villain "Thorn Knight" 5 3 2
  (. (add-note "+1 Attack for each Bystander held in the streets.")
     (add-attack-bonus @(count is-bystander (concat-map cards-at city-locations)))
     (add-escape-effect "You gain a Wound." @(wound current-player))))

(make-villain "The Green Fiddler" 6 3 1
  (. (add-note "Worth +1 point for each Bystander in your victory pile, up to +4.")
     (add-vp-bonus @(at-most 4 (count is-bystander (mine "Victory"))))
     (add-ambush-effect "Each Villain in the first two streets captures a Bystander."
       @(each (villains-in (take 2 city-locations)) (fn [v] (capture-bystander v 1))))))

; ---- The old dead of the hilltop deal in Wounds.
(villain-group "Barrow Folk")

(make-villain "Bone Rattler" 4 2 3
  (. (add-fight-effect "You may KO a Wound from your hand or discard pile."
       @(choose-card "You may KO a Wound."
          (filter is-wound (concat [(mine "Hand") (mine "Discard")])) ko noop))
     (add-escape-effect "You gain a Wound." @(wound current-player))))

(make-villain "Church Grim" 5 3 2
  (add-ambush-effect "Discard a Hero costing 1 or more, or gain a Wound."
    @(pay-or-wound current-player "Discard a Hero costing 1 or more, or pass and gain a Wound."
       (filter (costs-at-least 1) (mine "Hand")) discard)))

(make-villain "Gold-Hoarder" 5 3 2
  (. (add-fight-effect "You may gain a Wound for +4 Recruit."
       @(guard (not (empty (cards-at (location "Wounds"))))
          (choose-yesno "Gain a Wound for +4 Recruit?" (combine (wound current-player) (recruit 4)) noop)))
     (add-escape-effect "Each player discards a card." @(each-player discard-one))))

(make-villain "The First Mayor" 6 5 1
  (. (add-fight-condition "No other Barrow Folk may be in the streets."
       @(not (any (in-group "Barrow Folk") (except current-card (villains-in city-locations)))))
     (add-escape-effect "Each player gains a Wound." @(each-player wound))))

; ---- The Frost Kin slow everything down.
(villain-group "Frost Kin")

(make-villain "Window Painter" 4 2 3
  (. (add-ambush-effect "Put a Hero costing 0 from your discard pile on top of your deck."
       @(must-choose-card "Put a Hero costing 0 on top of your deck." (filter is-starter (mine "Discard"))
          (fn [c] (move-top c (my "Deck")))))
     (add-fight-effect "You may KO a Hero costing 0 from your discard pile."
       @(choose-card "You may KO a Hero costing 0." (filter is-starter (mine "Discard")) ko noop))))

(make-villain "Rolling Snowball" 3 3 2
  (. (add-note "+1 Attack for each street it has rolled past the first.")
     (add-attack-bonus
       @(count (fn [n] (has current-card (villains-in (drop n city-locations)))) [1 2 3 4]))
     (add-escape-effect "Each player discards a card." @(each-player discard-one))))

(make-villain "Icicle Wife" 6 4 2
  (. (add-note "-2 Attack while you have a Hearth Hero in play.")
     (add-attack-bonus @(if (played "Hearth") -2 0))
     (add-escape-effect "You gain a Wound." @(wound current-player))))

(make-villain "The North Wind" 7 5 1
  (. (add-ambush-effect "Each player with 6 or more cards in hand discards a card."
       @(each-player (fn [p] (guard (>= (length (theirs p "Hand")) 6) (discard-one p)))))
     (add-fight-effect "Each player draws a card." @(each all-players (fn [p] (draw-player p 1))))))

; The Farriers turn Wounds into strength.
(hero-set "Farriers" "Market")

(make-hero "Burnt Thumbs" "Grit" 4 5
  "You may gain a Wound into your hand for +2 Attack."
  (. (add-attack-plus 2)
     (add-play-effect
       @(guard (not (empty (cards-at (location "Wounds"))))
          (choose-yesno "Gain a Wound into your hand for +2 Attack?"
            (combine (gain-wound-to (my "Hand") 1) (attack 2))
            noop)))))

(make-hero "The Quenching Trough" "Hearth" 3 5
  "You may KO a Wound from your hand. If you do, draw a card."
  (. (add-recruit 2)
     (add-play-effect
       @(choose-card "You may KO a Wound to draw a card." (filter is-wound (mine "Hand"))
          (fn [c] (combine (ko c) (draw 1))) noop))))

; A wound effect is handed the action "gain this Wound" and says what happens instead.
; It works on anyone's turn, and `draw` is then for this card's owner.
(make-hero "Scarred Apron" "Craft" 5 3
  "Whenever you gain a Wound while this is in your hand or in play, reveal this and draw a card."
  (. (add-attack 3)
     (add-wound-effect @(fn [hurt self] (combine hurt (reveal self) (draw 1))))))

(make-hero "Cold Iron" "Grit" 7 1
  "Reveal the Wounds in your hand: +2 Attack for each. +1 Attack for each Wound in your discard pile."
  (. (add-attack-plus 4)
     (add-play-effect
       @(let [held (filter is-wound (mine "Hand"))]
          (combine (each held reveal)
                   (attack (* 2 (length held)))
                   (attack (count is-wound (mine "Discard"))))))))

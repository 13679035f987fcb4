; The Almanac Makers arrange the top of a deck, then profit from knowing it.
(hero-set "Almanac Makers" "Tower")

(make-hero "Read the Frost" "Lore" 3 5
  "Look at the top 2 cards of your deck. You may discard one. Put the rest back in the same order."
  (. (add-recruit 2)
     (set-aside 2 reveal-to-owner)
     (add-play-effect @(choose-card "You may discard one of these." (mine "Working") discard noop))))

; The code knows the answer all along, but the labels give nothing away.
(make-hero "Snow by Morning" "Lore" 4 5
  "Guess whether the top card of your deck costs 1 or more, then reveal it. If you were right, +2 Attack."
  (. (add-attack-plus 1)
     (add-play-effect
       @(let [top (top-of (my "Deck"))
              dear (costs-at-least 1 top)
              settle (fn [right] (combine (reveal top) (guard right (attack 2))))]
          (must-choose [(choice "My top card costs 1 or more" (settle dear))
                        (choice "My top card costs nothing" (settle (not dear)))])))))

(make-hero "Red-Letter Day" "Craft" 5 3
  "You may put a Hero from your discard pile on top of your deck. Tower: Draw a card."
  (. (add-attack 2)
     (add-play-effect
       @(choose-card "You may put a Hero on top of your deck." (heroes-at (my "Discard"))
          (fn [c] (move-top c (my "Deck"))) noop))
     (add-play-effect @(guard (played-team "Tower") (draw 1)))))

; `each` over `take 1` asks nothing when the Villain deck is empty.
(make-hero "Tomorrow, as Printed" "Lore" 7 1
  "Reveal your deck's top card: +Attack equal to its cost. Reveal the Villain deck's top card: you may put it on the bottom."
  (. (add-attack-plus 3)
     (add-play-effect
       @(let [top (top-of (my "Deck"))]
          (combine (reveal top) (attack (card-cost top)))))
     (add-play-effect
       @(let [deck (location "VillainDeck")]
          (each (take 1 (cards-at deck)) (fn [omen]
            (combine (reveal omen)
                     (choose-yesno "Put the revealed card on the bottom of the Villain deck?"
                       (move omen deck) (hide omen)))))))))

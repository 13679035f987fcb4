; Four groups of ten like cards. `make-henchmen` takes a name, Attack, points and a modifier.

; With no card left to reveal, `top` is a dead reference and nothing is asked.
(make-henchmen "Candle Moths" 3 1
  (add-fight-effect "Reveal the top card of your deck. You may KO it."
    @(let [top (top-of (my "Deck"))]
       (combine (reveal top) (choose-card "You may KO the revealed card." [top] ko noop)))))

(make-henchmen "Turnip Heads" 2 1
  (. (add-note "+1 Attack for each other Turnip Heads card in the streets, up to +2.")
     (add-attack-bonus
       @(at-most 2 (count (fn [v] (== (card-name v) "Turnip Heads"))
                          (except current-card (villains-in city-locations)))))))

(make-henchmen "Keyhole Draughts" 3 1
  (add-fight-effect "The next player draws a card." @(draw-player next-player 1)))

(make-henchmen "Gutter Imps" 3 1
  (add-fight-effect "Choose one: rescue a Bystander, or shuffle a Hero from the HQ into the Hero deck."
    @(must-choose
       [(choice "Rescue a Bystander" (rescue-bystander 1))
        (choice "Shuffle away a Hero from the HQ"
          (must-choose-card "Shuffle a Hero into the Hero deck." (heroes-at (location "HQ"))
            (fn [c] (combine (move c (location "HeroDeck")) (shuffle (location "HeroDeck"))))))])))

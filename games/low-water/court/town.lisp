; The town's case. Title, class, cost, copies, text, and what the card does.

; The starting deck. Three of its cards are as good as the day that you have had.
(hero-set "The Clerk" "")
(make-hero "Polite Cough" "Manners" 0 0 "" (. (as-starter 5) (add-recruit 1)))
(make-hero "Objection" "Manners" 0 0 "" (. (as-starter 4) (add-attack 1)))
(make-hero "Friends in the Gallery" "Witness" 0 0 "+1 Attack for each of Wick, Nan and Captain Orde who is on your side."
  (. (as-starter 1) (add-attack-plus 0) (add-play-effect @(attack witnesses))))
(make-hero "Turn Out Your Pockets" "Exhibit" 0 0 "+1 Recruit for every three pearls that you brought, up to +3."
  (. (as-starter 1) (add-recruit-plus 2) (add-play-effect @(recruit pearl-bonus))))
(make-hero "The Keeper’s Receipt" "Paper" 0 0 "+2 Attack if you found the receipt in the clockhouse."
  (. (as-starter 1) (add-recruit 1) (add-attack-plus 0) (add-play-effect @(attack (* 2 (var "receipt"))))))
(make-hero "Duty Solicitor" "Manners" 3 8 "A whelk. Always available." (. as-officer (add-recruit 2)))

(hero-set "The Witnesses" "Sallow Quay")
(make-hero "What Wick Saw" "Witness" 3 3 "If Wick is on your side, draw a card."
  (. (add-attack 2) (add-play-effect @(draw (var "ally_wick")))))
(make-hero "Nan Speaks Her Mind" "Witness" 4 3 "+1 Attack if Nan Pollock is on your side."
  (. (add-attack-plus 3) (add-play-effect @(attack (var "ally_nan")))))
(make-hero "The Pilot’s Opinion" "Witness" 5 3 "+1 Attack if Captain Orde is on your side."
  (. (add-attack-plus 4) (add-play-effect @(attack (var "ally_pilot")))))

(hero-set "The Paperwork" "Sallow Quay")
(make-hero "Query the Sum" "Paper" 3 3 "Strike 1 pearl off the bill."
  (. (add-attack 3) (add-play-effect @(strike-off 1))))
(make-hero "Fifty Years of Tide Tables" "Paper" 4 3 "Draw a card."
  (. (add-attack 2) (add-play-effect @(draw 1))))
(make-hero "The Original Lease" "Paper" 6 2 "Nobody else has read it." (add-attack 5))

(hero-set "The Exhibits" "Sallow Quay")
(make-hero "Fifteen More Buttons" "Exhibit" 2 3 "They turn up in the court’s own drawer." (add-attack 2))
(make-hero "Pearls on the Table" "Exhibit" 4 3 "+1 Attack for every three pearls that you brought, up to +3."
  (. (add-attack-plus 2) (add-play-effect @(attack pearl-bonus))))
(make-hero "Bang on the Floor" "Exhibit" 3 3 "+1 Attack if you brought the boathook."
  (. (add-attack-plus 2) (add-play-effect @(attack (var "boathook")))))

(set-art "Polite Cough" "teapot")
(set-art "Objection" "megaphone")
(set-art "Friends in the Gallery" "three-friends")
(set-art "Turn Out Your Pockets" "swap-bag")
(set-art "The Keeper’s Receipt" "wax-seal")
(set-art "Duty Solicitor" "snail")
(set-art "What Wick Saw" "lantern")
(set-art "Nan Speaks Her Mind" "fist")
(set-art "The Pilot’s Opinion" "ship-wheel")
(set-art "Query the Sum" "magnifying-glass")
(set-art "Fifty Years of Tide Tables" "open-book")
(set-art "The Original Lease" "scroll-unfurled")
(set-art "Fifteen More Buttons" "sewing-needle")
(set-art "Pearls on the Table" "gem-pendant")
(set-art "Bang on the Floor" "shepherds-crook")

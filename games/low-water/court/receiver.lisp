; The other side: the Receiver, his charges, his ushers and the clock.

; Name, the group that he leads, attack, victory points. Two tactics, so he must be beaten twice.
(make-mastermind "The Receiver of Wreck" "The Charges" 8 5
  (. (add-fight-condition "+1 Attack if you were arrested on the sea bed. +2 after his first defeat." @true)
     (add-attack-bonus @(var "arrested"))
     ; His pile holds himself, and the tactics that are left.
     (add-attack-bonus @(if (< (length (cards-at (location "Mastermind"))) 3) 2 0))
     (add-master-strike "He looks at you over his spectacles. Gain a Wound." @(player-gain-wound current-player 1))
     (add-tactic "A Slip in the Addition" "He is mortified. Strike 1 pearl off the bill." @(strike-off 1))
     (add-tactic "The Wrong Form" "It should have been the green one. Strike 1 pearl off the bill." @(strike-off 1))))

(villain-group "The Charges")

(defn worth [n text] (add-fight-effect text @(strike-off n)))

; Name, attack, victory points, copies.
(make-villain "Wear and Tear to Waves" 3 1 1 (worth 2 "Strike 2 pearls off the bill."))
(make-villain "Hire of the Moon" 4 2 1 (worth 2 "Strike 2 pearls off the bill."))
(make-villain "Compound Interest" 5 3 1 (worth 3 "Strike 3 pearls off the bill."))

(make-henchmen "Shrimp Ushers" 2 1 (add-fight-effect "He shows you to a better seat. +1 Recruit." @(recruit 1)))

; The villain deck is the clock. It has nine cards, one is turned each turn, and the eighth ends the hearing.
(make-scheme "The Hearing" 2 "Beat the Receiver twice by the end of turn 7."
  (. (set-count "bystanders" (fn [players] 0))
     (add-twist-effect "A short recess. Draw a card, but one card on offer is ruled out of order." @(fn [n] (draw 1)))
     (add-progress "turns gone" @(- 8 (length (cards-at (location "VillainDeck")))) @7)
     (add-evil-wins "Your seven turns are up, and the court rises."
       @(<= (length (cards-at (location "VillainDeck"))) 1))))

(set-art "The Receiver of Wreck" "gavel")
(set-art "Wear and Tear to Waves" "big-wave")
(set-art "Hire of the Moon" "moon")
(set-art "Compound Interest" "chart")
(set-art "Shrimp Ushers" "ringing-bell")
(set-art "The Hearing" "hourglass")

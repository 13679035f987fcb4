; Helpers for the hearing. This file is read before the others.
; `var` reads a number from the rest of the game, and `set-var` writes one back.

; The ending takes `struck_off` from the bill.
(defn strike-off [n] (set-var "struck_off" (+ (var "struck_off") n)))

(def witnesses @(apply + [(var "ally_wick") (var "ally_nan") (var "ally_pilot")]))

; 1 for every three pearls, up to 3. There is no division, so count the thresholds passed.
(def pearl-bonus @(length (filter (fn [n] (>= (var "pearls") n)) [3 6 9])))

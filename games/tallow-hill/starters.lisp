; The twelve cards that everyone starts with, and the Officer, who is always for sale.
(hero-set "Townsfolk" "")

; title, class, cost, copies, text, modifier
(make-hero "Good Neighbour" "Basic" 0 0 "" (. (as-starter 8) (add-recruit 1)))
(make-hero "Stout Broom" "Basic" 0 0 "" (. (as-starter 4) (add-attack 1)))
(make-hero "Town Crier" "Basic" 3 30 "" (. as-officer (add-recruit 2)))

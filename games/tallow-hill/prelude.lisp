; Tallow Hill: helpers. This file loads after the standard prelude and before the cards.
;
; On the cards, a "street" is a city space, and Villains enter at the first. "In play" is your
; Played pile. A "starter" is a Hero that costs 0. Alone, you are your own "next player".

; ---- Lists and actions

(defn count [test xs] (length (filter test xs)))
(defn has [x xs] (any (== x) xs))
(defn except [x xs] (filter (fn [y] (not (== x y))) xs))
(defn at-most [limit n] (if (< n limit) n limit))

; The last element, as a list of one or none. With `each` it is safe where `head` would fault.
(defn last-of [xs] (drop (- (length xs) 1) xs))

(defn all-of [actions] (apply-with combine noop actions))
(defn each [xs f] (all-of (map f xs)))

; ---- Players and their piles

(defn my [pile] (player-location current-player pile))
(defn mine [pile] (cards-at (my pile)))
(defn theirs [p pile] (cards-at (player-location p pile)))

; By position: whichever card is on top at the moment it is used.
(defn top-of [pile] (card-location pile 0))

; A value that needs the board goes behind `@`. Inside another `@` it reads as a plain value.
(def next-player @(player-right current-player))
(def player-count @(length all-players))

; Everyone decides at the same time.
(defn each-player [f] (concurrently (map f all-players)))

(defn wound [p] (player-gain-wound p 1))
(defn discard-one [p] (player-must-choose-card p "Discard a card." (theirs p "Hand") discard))

; A pass, or having nothing to pay with, brings the Wound.
(defn pay-or-wound [p prompt cards pay] (player-choose-card p prompt cards pay (wound p)))

; ---- Cards

(defn costs-at-least [n c] (and (is-hero c) (>= (card-cost c) n)))
(defn costs-at-most [n c] (and (is-hero c) (<= (card-cost c) n)))
(def is-starter (costs-at-most 0))
(defn in-group [group c] (== group (card-group c)))

; The five classes. The Townsfolk's "Basic" is not one of them.
(def classes ["Craft" "Grit" "Hearth" "Lore" "Song"])
(defn classes-among [cards] (filter (fn [class] (any (is-type class) cards)) classes))
(def classes-in-play @(length (classes-among (mine "Played"))))

(defn hq-up-to [n] (filter (costs-at-most n) (cards-at (location "HQ"))))

; ---- The streets

(defn villains-in [streets] (concat-map villains-at streets))
(defn is-clear [street] (empty (cards-at street)))

; A Villain and then its captives; nothing if it is not in a street.
(defn with-captives [v] (concat (filter (has v) (map cards-at city-locations))))
(defn captives-of [v] (filter is-bystander (with-captives v)))
(defn move-villain [v pile] (each (with-captives v) (fn [c] (move c pile))))

; ---- Modifiers

; Sets your top n cards aside in "Working", then applies `show` to each. It takes two effects,
; because a query sees the board as it was before its own effect's actions. Cards left in
; "Working" go back on the deck by themselves, in order.
(defn set-aside [n show]
  (. (add-play-effect @(all-of (replicate n (move (top-of (my "Deck")) (my "Working")))))
     (add-play-effect @(each (mine "Working") show))))

; A bonus has no text of its own. A fight condition that always holds can carry it.
(defn add-note [text] (add-fight-condition text @true))

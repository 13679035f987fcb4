; What every program starts with, as far as it needs no board.

(defn id [x] x)
(defn compose [f g x] (f (g x)))
(def choice tuple)
(defn is-odd [n] (== (mod n 2) 1))
(defn empty [xs] (== (length xs) 0))
(defn concat-map [f xs] (concat (map f xs)))
(defn any [f xs] (not (empty (filter f xs))))
(def apply-with reduce)
(defn apply [f xs] (reduce f (#first xs) (tail xs)))

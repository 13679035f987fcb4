; The closing sums. Any expression can call these, with `_` for `-`: main.story has `still_owing(…)`.

(def arrears 20)
(def receipt-worth 5)

; What is left of the bill. `receipt` is 0 or 1.
(defn still-owing [pearls receipt struck-off]
  (let [left (- arrears (apply + [pearls (* receipt receipt-worth) struck-off]))]
    (if (< left 0) 0 left)))

; The Receiver does not hold with figures.
(defn in-words [n]
  (if (> n 20)
    "more than twenty"
    (head (drop n ["no" "one" "two" "three" "four" "five" "six" "seven" "eight" "nine" "ten" "eleven" "twelve"
                   "thirteen" "fourteen" "fifteen" "sixteen" "seventeen" "eighteen" "nineteen" "twenty"]))))

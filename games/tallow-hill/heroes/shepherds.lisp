; The Shepherds bring Bystanders in from the cold, and the rescued lend a hand.
(hero-set "Shepherds" "Lanes")

(def my-flock @(filter is-bystander (mine "Victory")))

(make-hero "Count the Flock" "Hearth" 2 5
  "Rescue a Bystander. Lanes: +1 Recruit."
  (. (add-recruit-plus 1)
     (add-play-effect @(combine (rescue-bystander 1) (guard (played-team "Lanes") (recruit 1))))))

(make-hero "Many Hands" "Grit" 4 5
  "You may return a Bystander from your victory pile to the stack for +2 Attack."
  (. (add-attack-plus 2)
     (add-play-effect
       @(choose-card "You may return a Bystander for +2 Attack." my-flock
          (fn [c] (combine (move c (location "Bystanders")) (attack 2))) noop))))

(make-hero "Whistle Up the Dog" "Song" 5 3
  "You may choose a Villain. Rescue its Bystanders, and move it to the first street if that is empty."
  (. (add-attack 3)
     (add-play-effect
       @(choose-card "You may set the dog on a Villain." (villains-in city-locations)
          (fn [v]
            (combine (each (captives-of v) (fn [c] (move c (my "Victory"))))
                     (each (filter is-clear (take 1 city-locations)) (move v))))
          noop))))

; Two effects, so that the second counts the Bystanders that the first rescued.
(make-hero "All Safely Gathered" "Hearth" 7 1
  "Rescue 2 Bystanders. You may defeat a Villain with Attack no higher than the number of Bystanders in your victory pile."
  (. (add-attack 4)
     (add-play-effect @(rescue-bystander 2))
     (add-play-effect
       @(choose-card "You may defeat a Villain."
          (filter (fn [v] (<= (card-attack v) (length my-flock))) (villains-in city-locations))
          defeat noop))))

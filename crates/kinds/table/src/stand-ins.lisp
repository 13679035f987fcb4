; Each of these is used only where a folder has nothing of its own.

(hero-set "Stand-ins" "")
(make-hero "Volunteer" "Basic" 0 0 "" (add-recruit 1))
(make-hero "Guard" "Basic" 0 0 "" (add-attack 1))
; It is given the class and team of the starter that recruits, since some cards count classes.
(make-hero "Officer" "Basic" 3 30 "" (. as-officer (add-recruit 2)))

(defn raiders [group]
  (make-villain-full group "Raider" 4 2 3 id)
  (make-villain-full group "Veteran Raider" 5 3 3 id)
  (make-villain-full group "Raider Captain" 6 4 2 id))
(map raiders ["Raiders 1" "Raiders 2" "Raiders 3" "Raiders 4" "Raiders 5" "Raiders 6"])

(map (fn [name] (make-henchmen name 3 1 id)) ["Rabble 1" "Rabble 2" "Rabble 3" "Rabble 4"])

(make-scheme "Overrun" 8 ""
  (. (add-twist-effect "The villain nearest the entry captures a bystander."
       @(fn [twist]
          (apply-with combine noop
            (map (fn [villain] (capture-bystander villain 1)) (take 1 (concat-map villains-at city-locations))))))
     (add-progress "escaped" @(length (villains-at (location "Escaped"))) @(* 4 (length all-players)))
     (add-evil-wins "Four villains for each player have escaped."
       @(>= (length (villains-at (location "Escaped"))) (* 4 (length all-players))))))

(make-mastermind "The Warlord" "" 8 5
  (. (add-master-strike "The current player gains a wound." @(player-gain-wound current-player 1))
     (add-tactic "Vanguard" "" @noop)
     (add-tactic "Left Flank" "" @noop)
     (add-tactic "Right Flank" "" @noop)
     (add-tactic "Rearguard" "" @noop)))

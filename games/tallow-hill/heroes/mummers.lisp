; The Mummers want a part for everyone: as many different classes as you can play.
(hero-set "Mummers" "Lanes")

; A card is already in "Played" when its effect runs, so its own class counts.
(make-hero "In Comes I" "Lore" 3 5
  "If you have 3 or more classes in play, draw a card. (Basic does not count.)"
  (. (add-recruit 2)
     (add-play-effect @(guard (>= classes-in-play 3) (draw 1)))))

(make-hero "Wooden Sword" "Craft" 3 5
  "Grit: +1 Attack. Lore: +1 Attack. Song: +1 Attack."
  (. (add-attack-plus 1)
     (add-play-effect @(attack (count played ["Grit" "Lore" "Song"])))))

(make-hero "Send for the Doctor" "Hearth" 5 3
  "Reveal your top 3 cards. You may take into your hand one Hero of a class (not Basic) that you lack in play. Put the rest back."
  (. (add-attack 2)
     (set-aside 3 reveal)
     (add-play-effect
       @(let [on-stage (classes-among (mine "Played"))
              is-new (fn [c] (and (has (card-type c) classes) (not (has (card-type c) on-stage))))]
          (choose-card "You may take a Hero of a new class." (filter is-new (mine "Working"))
            (fn [c] (move-top c (my "Hand"))) noop)))))

; The extra turn costs the card itself, so it can happen only once a game.
(make-hero "The Whole Company" "Song" 8 1
  "+1 Attack for each class you have in play, except Basic. With 4 or more, you may KO this to take another turn after this one."
  (. (add-attack-plus 4)
     (add-play-effect
       @(combine (attack classes-in-play)
                 (guard (>= classes-in-play 4)
                   (choose-yesno "KO The Whole Company to take another turn?"
                     (combine (ko current-card) (add-turn current-player))
                     noop))))))

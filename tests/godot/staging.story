~ speaker Mira "mira.png"
~ speaker Bo
~ speaker {hero} "hero.png"
~ speaker {crew}
~ keep runs = 0
~ keep luck = 5
~ keep seen = list("gate", "well")
~ keep motto = ""
~ var hero = "Ana"
~ var crew = list("Bo", "Cy")
~ var oil = 2.5
~ var mood = "Very_Sad"
~ status Stats

<Dawn>
~ runs += 1
~ checkpoint "Dawn"
~ if [runs > 2]
  ~ award "Regular" "Come back twice"
Run {runs}.
!Quay!

|Quay|
The quay, with {bar(oil, 3)} of oil and *{bar(luck, 7)}{bar(1, 0)} luck*.
> Talk {bar(luck, 100)}
  ~ luck += 1
  MIRA: Hello, {+}
  ~ sound door.wav
  ~ background cafe.png
  {+} {hero}. {@mood {mood}}
  {hero}: I am {+}
  ~ pause 1.5
  {+} here, {+}
  Mira: I see. {+}
  Bo: So do I. {+}
  Bo: {bar(1, 1)} {> Truly !Quay!} {bar(9, 1)}.
  {crew}: Aye.
  {@mood ÄRGERLICH}
  Mira: Hush.
  ~ mood = "süß"
  !Quay!
> [luck > 3] Drink
  ~ luck -= 1.25
  ~ oil -= 1
  ~ seen -= "gate"
  ~ music tune.ogg
  Mira: Cheers. {@mood}
  ~ award "Thirsty" "Have a drink"
  ~ award "thirsty"
  ~ checkpoint "Café"
  !Cellar!
> Rest
  ~ reset oil, crew, mood
  ~ background off
  ~ music off
  ~ pause
  ~ call Stats
  !Quay!
> [luck != 5] Sail
  ~ motto = "run " + hero
  ~ checkpoint "Sea"
  ~ award "Ёж" "Put to sea"
  {hero}: Away.
  !END!

|Cellar|
~ background cellar.png
> Search
  ~ seen += "cellar"
  ~ crew += "Di"
  ~ sound door.wav
  ~ award "Nosy" "Search the cellar"
  ~ checkpoint "Café"
  ~ checkpoint "Dawn"
  !Cellar!
> Sign
  ~ ask hero "Name? {bar(oil, 3)}"
  {hero}: Done.
  Mira: {@mood very sad}
  !Quay!
> Climb
  !Quay!

<Stats>
~ image cafe.png "The café"
Oil {bar(oil, 3)} {+}
{+} after {visits("Quay")} {~cycle: a|b|c}
~ if [has(seen, "cellar")]
  Mira: You found it. {@mood very sad}
~ else
  Seen: {seen}. {motto}
[luck < 5] !RETURN!
Lucky.

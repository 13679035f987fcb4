~ speaker Mira "mira.png"
~ keep runs = 0
~ keep ends = list()
~ var gold = 3
~ status Stats

<Start>
~ background cafe.png; music rain.mp3; checkpoint "Morning"
Mira: You came.
~ pause 1
!Cafe!

|Cafe|
> Pay
  ~ gold -= 1
  ~ award "Generous" "Pay for two"
> Wait
  Mira: Still raining. {@mood sad}
> Go out !Street!
> [count(ends) = 2] Ask her name
  ~ reset gold, ends
  !END!
She sips.
!Cafe!

|Street|
~ sound door.wav; background street.png; music off; checkpoint "Outside"
Wet.
> North
  ~ runs += 1; ends += "north"; award "Cold" "Go north"
  !END!
> South
  ~ runs += 1; ends += "south"
  !END!

<Stats>
Gold {bar(gold, 3)}

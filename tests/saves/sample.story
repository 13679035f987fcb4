// The saves beside this file were made with `--seed 1`, by choosing Go in, Buy rope and Gamble.
~ var gold = 5
~ var name = "Zoë"
|Road|
> Go in
  ~ call Shop
  You leave with {gold}.
  !Road!
|Shop|
Visit {visits("Shop")}, {name}.
> [once] Buy rope
  ~ gold -= 2 / 3; has rope = true
  !Shop!
> Gamble {roll(100)}
  ~ gold += roll(6)
  !Shop!
> Done
  !RETURN!

// Evenings in the shop, and what `~ draw night` brings after them.

|Evening|
{~then: You put up the shutters and light the gas. Forty clocks, all in pawn, disagree quietly.|Evening. You eat a kipper off somebody’s wedding china.|The shop ticks.|You catch yourself saying good night to the overcoats.|You wind the clocks, though it may be for the bank.}
// A link in a sentence is an option too.
There is an hour left in the gas. {not knows("rings"): On the desk lies {> your aunt’s pledge book !The Pledge Book!}.} {not knows("the bursary"): At the top of the stairs is {> a locked door !The Stairs!}.} {not parcel_opened and not parcel_out: On the shelf, {> the parcel !The String!} minds its own business.}
> Mend something for the window. (Hands: {odds(hands, HARD)} in 6)
  ~ if [passes(hands, HARD)]
    ~ till += 2
    You get {~shuffle: a musical box|a barometer|a clockwork hen} going, and a passer-by knocks on the shutter with two pounds.
  ~ else
    The spring goes somewhere behind the overcoats.
    ~ call Learn Hands
> Go to bed, on the counter.
  {~then: There is a hollow in it already, about your aunt’s length. {not knows("the bursary"): It seems odd, in a house with an upstairs.}|You are getting used to the counter.}
!RETURN!

<The Pledge Book>
~ secrets += list("rings", "the parcel")
She wrote a small, cross hand, and kept notes. *Noakes, cornet. Says lost interest. Liar.*
Two entries have a ring drawn round them: the suitcase and the tankard. It is explained inside the cover. *Ring: NOT to go home, whoever asks.*
And every week or so for forty years, under every name in town: *One parcel, said to be silver. £2.* About one in ten has never been paid back. You add those up, and then do it again. The wonder is that she owed so little.
!RETURN!

|The Stairs|
{~then: Effie has never been past this door, and thinks that it is where the good things are.|The door is still locked.}
> [has(pockets, "a small key") else "The undertaker has her things"] Try the small key.
  ~ pockets -= "a small key"
> Pick the lock. (Hands: {odds(hands, HARD)} in 6)
  ~ if [not passes(hands, HARD)]
    You break two hatpins, neither of them yours.
    ~ call Learn Hands
    !RETURN!
> Go down again. !RETURN!
~ secrets += "the bursary"
There is nothing in the room. There are four dents in the linoleum where a bed was, and four more for a piano.
On the mantelpiece is a spike of tickets, made out by D. Prowse to D. Prowse, all forfeit and sold. She has given herself very poor prices.
*Piano: {name}, school fees. Wardrobe: {name}, ditto. Bed: {name}, examination.* The last says *Father’s watch*, and no price.
When you were twelve you won the Northern Counties Bursary. You have always been a little vain of it. It occurs to you that you never met anybody else who had.
~ award "The Northern Counties Bursary" "Find out what is upstairs."
> [has(pockets, "a watch") else "You sold it to Crake"] Open the back of your watch.
  Under the lid, where you took it for the maker’s, is a very small *Prowse*.
> Sit down on the floor.
  You stay until the gas goes. From down here you can see the one thing left on the walls, behind the door. It is your school photograph. She could have got ninepence for the frame.
!RETURN!

|The String|
The knot has been tied once, a long time ago, and never touched. Nobody living could swear that this is not silver.
> Cut the string.
  ~ parcel_opened = true; secrets += "the parcel"
  It is a brick.
  ~ award "Said to Be Silver" "Cut the string."
  It is quite a good one. You wrap it up again, and your knot looks like a knot made by somebody who knows.
> Put it back.
  It settles into its place in the dust.
!RETURN!

|The Back Step|
~ storylet night [once and day <= 3]
~ priority 1
Effie comes back in her nightgown and a man’s cap. “You’ve not put the parcel out. It goes on the back step. She said it needed the air.”
> Put it out.
  ~ parcel_out = true
  Some time after two you hear the yard gate, opened by someone who knows where it squeaks.
> “Stock stays indoors.”
  Some time after two you hear the yard gate. Someone stands at the step for a good while, and then the gate goes again.
!RETURN!

|Effie’s Sums|
~ storylet night [once]
You find Effie under the counter, long after she should have gone, doing the shop’s accounts on a bag. She says that it is quieter here than at home, where there are nine.
> [has(pockets, "a custard tart") else "You have nothing to give her"] Leave a custard tart where she will find it.
  ~ pockets -= "a custard tart"; friends += "Effie"; till += 3
  After a time a hand comes up with three pounds in it. “It was in the tuba,” she says. “It’s for emergencies. I was seeing if you were one.”
> Check her working.
  ~ friends += "Effie"
  It is right. She has also worked out what the grammar school costs, and crossed it through, neatly, with a ruler.
> Send her home.
  She goes. She has left the total, which is not encouraging, and spelled {name} wrong.
!RETURN!

|Mr Marsden|
~ storylet night [once and ivy = "away"]
~ priority 2
The knock is quite soft. Mr Marsden has put on a collar to come.
“My wife’s been taken poorly and wandered off,” he says. “I’m told you were at the station. I only want the address.” He has put one foot on the sill, in a friendly way.
> Send him somewhere else. (Patter: {odds(patter, EASY)} in 6)
  ~ if [passes(patter, EASY)]
    You let him drag it out of you: a temperance hotel, three hundred miles north, with two changes. He thanks you.
    !RETURN!
  You name a town, and then, unfortunately, another.
  ~ call Learn Patter
> “A pawnbroker does not discuss customers.”
He nods, and takes off his jacket, and folds it.
> [count(friends) >= 4 else "Needs 4 friends"] Shout.
  Windows go up all along the street. Nobody says anything. They have been not saying anything about Mr Marsden for twelve years, but never before all at once, at him.
  He puts his jacket back on.
> Get behind the counter, and go on not telling him.
  ~ till = max(0, till - 3)
  He does the window, the banjos and a case of stuffed finches. It comes to three pounds. He does not get the address, and it is only afterwards that you remember that you never had it.
!RETURN!

<Coal>
~ storylet night [once and count(friends) >= 3]
~ till += 1
Someone has left a scuttle of coal at the door, with a pound note under the top lump. A label says *Found this. Think it is yours.* It is in three different handwritings.
!RETURN!

<Chalk>
~ storylet night [once and count(sold) >= 2]
~ priority 1
There is a scratching at the shutters. When you take the lamp out, someone has chalked *CRAKE’S* across them, quite neatly, as a correction.
!RETURN!

|The Constable|
~ storylet night [once and day >= 2]
Constable Peck tries your door at midnight, and, finding it locked, knocks to say so. He generally had a cocoa.
> Make the cocoa.
  ~ friends += "Constable Peck"; has_handcart = true
  He tells you that a bank can only take what it finds on the premises. He tells you that there is a handcart behind the coal yard gate, and that on Fridays he is at the other end of town. He is just making conversation.
> Say that you have an early start.
  You hear him go on down the street, trying doors, all of them locked.
!RETURN!

<Small Hours>
~ storylet night
~ weight 0.5
{~shuffle: At three all the clocks strike, over a period of twenty minutes.|You dream that you are on a shelf, and that it is restful.|A goods train goes through, and every banjo in the shop answers.}
!RETURN!

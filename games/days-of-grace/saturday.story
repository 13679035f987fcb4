// The reckoning, and the eight endings.

~ define neighbours = friends - list("Effie", "Ivy Marsden")

|Last Night|
You count the till twice. It comes to {~plural till: # pound|# pounds}, {till >= owed: and the bank wants only {owed}|which is {owed - till} short}.
Round you in the dark are six hundred things that belong to people.
> [has_handcart else "You would need a handcart"] Fetch the handcart.
  You could have it all home by morning, and leave the bank the shelves. It would be the end of the shop, and of your good name.
  > Start with the clocks. !Vacant Possession!
  > Wheel it back again.
> Try to sleep.
!Saturday!

|Saturday|
~ checkpoint "Saturday"
~ expect [not parcel_out] "The parcel is back on its shelf by Saturday"
* * *
**Saturday.** Mr Sayle comes in on the stroke of noon, by three of the clocks. He takes off his hat, and looks for somewhere to put it that is not an asset.
{word_out: There is a noise in the street, a sort of shuffle. Effie has her eye to the shutter, and will not say.}
“I make it {owed} pounds, {name},” he says.
> [till >= owed else "You have only {till}"] Count it out on the counter.
  ~ till -= owed
  [count(sold) >= 3 or count(friends) < 3] !A Sound Business! !The Name over the Door!
> [word_out and till + whip_round >= owed else "{word_out: Too few would come|You never told the town}"] Ask Effie to open the door. !The Run on Prowse’s!
> [knows("the parcel") else "You never learned what it is for"] Offer the parcel as security.
  You put it on the counter. “The family silver,” you say.
  “I have to ask,” says Mr Sayle, “whether you have any knowledge that the contents are not as stated.”
  ~ if [parcel_opened]
    He is looking at your knot.
  > [not parcel_opened else "You cut the string"] “None.”
    [knows("Sayle")] !Contents as Stated!
    It is the truth, and he waits to see if you have anything to go with it.
    > Talk about spoons. (Patter: {odds(patter, HARD)} in 6)
      [passes(patter, HARD)] !Contents as Stated! !One Brick!
    > Take it back, and give him the keys. !The Twelve-Forty!
  > [parcel_opened] Lie. (Patter: {odds(patter + if(knows("Sayle"), 2, 0), HARD)} in 6)
    [passes(patter + if(knows("Sayle"), 2, 0), HARD)] !Contents as Stated! !One Brick!
  > [parcel_opened] “It’s a brick.” !One Brick!
> [crake_offer] Send Effie to tell Mr Crake that you accept. !Crake and Company!
> Give him the keys. !The Twelve-Forty!

// What became of people. Most of the endings call this.
<Afterwards>
~ if [ivy = "away"]
  A postcard comes from the city, of a gasworks, unsigned. It says *Have a key of my own.*
~ else if [ivy = "found out"]
  The step at 9 Alma Terrace is whiter than ever. You think of it more often than you would like.
~ else if [has(sold, "a suitcase")]
  There used to be a woman who went to the station most days, only to look. She has given it up.
~ else if [ivy = "ready"]
  Most days, at ten past four, Ivy Marsden is on the platform, only looking.
~ if [joe = "drinking"]
  Somebody else has the coal round now.
~ else if [joe = "free"]
  Joe Tuke reaches a thousand days, and is given a teapot, from his friends.
{cornet_player = "Lil": Lil Noakes is barred from the contest under a new rule, and wins it again in a moustache.}
{visits("bribed"): The mill clock goes on losing. The weavers tell people that you did your best.}
{visits("blackmail"): Mrs Birtle is seen at chapel without her brooch.}
{visits("christening"): Little {name} Oddy walks at ten months, and bites.}
{knows("a sweetheart"): Someone in a bath chair is wheeled up to the cemetery on Sundays, and leaves four shillings’ worth of flowers.}
!RETURN!

<The Name over the Door>
~ award "Late Prowse" "Pay the bank yourself, and keep the town’s good opinion."
Mr Sayle counts it, and writes a receipt, and then shakes your hand as if it were something he had been saving.
You have {till: {~plural till: # pound|# pounds}|nothing} left, and {has(pockets, "a return ticket"): a railway ticket, which you use as a bookmark|no way of getting home}. In the spring you have the sign repainted: *{name}, late Prowse*.
~ call Afterwards
You never make a penny. People say that you are getting hard, and bring you their boots. {knows("the bursary"): In September Effie wins the Northern Counties Bursary, to her great suspicion, and you find that one can do without a wardrobe.|Last thing at night you put the parcel out for its air.}
!END!

<A Sound Business>
It is all there. Mr Sayle says that head office will be gratified.
You put in a brass grille and a proper scale of charges. Parcels are opened at the counter. By the second year the shop is making eight per cent, as it always could have, and you have a bed.
~ call Afterwards
People are perfectly civil. Now and then, at about two in the morning, you hear the yard gate, and you have been meaning to get a bolt for it.
!END!

<The Run on Prowse’s>
~ award "About My Silver" "Open the door to the town."
The queue goes past the pump. {neighbours: You can see {neighbours}, and behind them|It is made up of} a great many people whom you have never done anything for.
“I’ve come about my silver,” says the first, and puts down two pounds. It was nineteen years ago. “I’ve come about *my* silver,” says the next. Each is handed the parcel, looks it over, and leaves it with you for safety.
Some have only shillings. By one o’clock there are {till + whip_round} pounds on the counter. Nobody has given you anything, and they would like that understood.
Mr Sayle writes the receipt. Then he goes outside, and round, and joins the end of the queue.
~ call Afterwards
You stay, of course. You are in their debt, and there is no date on it.
!END!

<Contents as Stated>
~ award "Georgian, I Should Say" "Get the bank to lend on the parcel."
Mr Sayle lifts the parcel. He holds it low, in both arms, the way a much smaller person would.
“Georgian, I should say,” he says. “It would be a pity to disturb the wrapping.” He values it at {owed} pounds, and extends the loan for ninety-nine years.
It ought to go in the vault. But he feels that the vault is damp, and asks if you would keep it here for the bank, and see that it gets some air.
~ call Afterwards
Once a year an inspector comes from head office to verify that the silver exists. {knows("the bursary"): You put him up in your aunt’s room, on the floor.|On two occasions it has had to be fetched.}
!END!

<One Brick>
Mr Sayle shuts his eyes. There is a procedure, and he has a penknife.
It lies on the counter in forty years of brown paper. Effie, who has always known, bursts into tears. He writes *One brick* on the inventory, and the bank has the shop by two.
~ call Afterwards
At the auction it is Lot 212. You have stayed on to see the end, and so you are there when the bidding starts at a penny, and goes all round the room, and is still going when you leave for your train.
!END!

<Vacant Possession>
~ award "Stock: Nil" "Take everything home on a handcart."
It takes thirty-one journeys. You leave clocks on steps and hang suits on railings. About three, you notice that doors are opening before you reach them, and that other people are pushing the cart.
{has(shelf, "a suitcase"): The suitcase you leave with the stationmaster, to be called for.} {has(shelf, "a tankard"): The tankard goes in the canal.} The parcel goes behind the copper in the wash-house.
At noon Mr Sayle walks through the empty shop. Two hundred people are prepared to swear that they never pawned anything in their lives. He writes *Stock: nil*, and is heard humming.
~ call Afterwards
You are made bankrupt, which takes a morning. On Sunday the whole town goes to chapel in its own clothes.
!END!

<Crake and Company>
Mr Crake pays off the bank out of his trouser pocket. He has the stock in a van by three, and the brass balls by four.
You turn out to have a gift. You can go through a dead man’s house in twenty minutes, and tell from the hall what the daughter will take. In five years it is *Crake and Company*, and you are the company.
~ call Afterwards
The parcel was not worth listing. It holds the yard door open, and you step over it several times a day.
!END!

<The Twelve-Forty>
He gives you a receipt for the keys. Effie hangs up the duster, and asks him whether the bank has a ladder.
{has(pockets, "a return ticket"): You catch the twelve-forty, and get a corner seat.|Having no ticket, you watch the twelve-forty go, and ride home on a load of cloth.} It was only a week. {returned: You did get {returned} off the shelf, and not by way of Crake.}
~ call Afterwards
{knows("the bursary"): You have the spike of tickets in your bag. You have added them up, with interest, and you keep the figure by you, though there is no counter you can take it to.|At Christmas you notice that you are one card short, and it takes you a moment to think whose.}
!END!

// Afternoons: the owners of the five pledges, and the dealer who would buy them instead.

|Mr Noakes|
~ storylet town "See Mr Noakes about his cornet." [once and has(shelf, "a cornet")]
~ weight 3
Mr Noakes was solo cornet in the mill band for thirty years. You knock three times, and find him in the yard with his back to you, mending a hutch.
“I’ve no use for it,” he says, when you have walked round to the front. “Lost interest.”
{#yard}
> [once] Ask about the band.
  “Contest’s {day = 5: today|Friday}. They’ve a lad from the bleach works on my part.” He drives a nail. “They tell me he’s very clean.”
  !yard!
> [once] Watch him while you talk. (Eye: {odds(eye, EASY)} in 6)
  ~ if [passes(eye, EASY)]
    He never takes his eyes off your mouth.
  ~ else
    You learn nothing, until a slate comes off the privy and smashes behind him, and he goes on waiting for you to finish.
    ~ call Learn Eye
  ~ secrets += "deaf"
  !yard!
> [knows("deaf") else "There is something he is not saying"] {knows("deaf"): Ask, slowly, how long he has been deaf.|Ask for the real reason.}
  “It’s the looms. I came in a bar late at Whitsun, in front of everybody, and I’d have sworn I was right.”
  At the kitchen window a girl is drying a cup. Her fingers are going on it, three of them, up and down.
  ~ shelf -= "a cornet"; returned += "a cornet"; friends += "Mr Noakes"
  > Tell him to stand against the bass drum, and count by his ribs.
    ~ cornet_player = "Mr Noakes"
    “That’s no way to make music,” he says. But he has taken the case from you, to show you how it should be carried.
  > Turn him round to face the window.
    ~ cornet_player = "Lil"
    He watches her for sixteen bars. “That’s the test piece,” he says. “Our Lil. She’s rushing it.” He takes the cornet indoors.
> Take him at his word, and take it away.
  “Keep the third valve oiled,” he calls after you, much too loudly.
!RETURN!

|The Contest|
~ storylet town "Go and hear the band contest." [once and day = 5 and cornet_player != ""]
~ priority 1
Nine bands play the same piece in the drill hall, to a judge shut in a box.
~ if [cornet_player = "Lil"]
  ~ till += 5
  Lil Noakes stands up in her father’s tunic, with the sleeves pinned. He sits in front with one hand flat on the boards of the stage. She does not rush it.
  They come first. The band votes you five pounds of the prize, for storage.
~ else
  ~ till += 3
  Mr Noakes stands with his back against the drum, and comes in dead on the bar. He is a shade flat and will never know. Men from other bands take off their caps.
  They come second. The band votes you three pounds of the prize, for storage.
> Stay for the supper.
  ~ friends += "the band"
  It is tripe. You are called {name} by twenty-four people, and made to hold a trombone.
> Go round with the hat while they are feeling warm.
  ~ till += 2
  You get two pounds and a mouthpiece.
!RETURN!

|Alderman Birtle|
~ storylet town "Call on Alderman Birtle, discreetly, with the teeth." [once and has(shelf, "a set of teeth")]
~ weight 3
Alderman Birtle has not opened his mouth in public for a year, and has got such a name for wisdom that they have made him a director of the bank.
He receives you in a large house with pale oblongs on the wallpaper. You put the box on the desk. He writes on a pad: *Cannot pay. Rubber shares.*
> Give them to him, and look out of the window.
  ~ shelf -= "a set of teeth"; returned += "a set of teeth"; friends += "Alderman Birtle"
  There is a click. “Sausages,” says the Alderman softly. “Sixty-six. Assistance.” He blows his nose. “Is there any I can give?”
  > Ask him to speak to the bank. (Patter: {odds(patter, EASY)} in 6)
    ~ if [passes(patter, EASY)]
      ~ owed -= 8
      You write it out for him, in short words. The board is so startled to hear him that it strikes off eight pounds of interest.
    ~ else
      ~ owed -= 3
      He speaks for two hours. The board takes off three pounds to make him stop, and his reputation never recovers.
      ~ call Learn Patter
  > Advise him to keep them for meals.
    ~ owed -= 5
    He sees the force of it. At the next board, when your aunt’s interest comes up, he slowly shakes his head, and five pounds of it are struck off in awe.
> Wonder aloud what the newspaper would give for them.
  ~ shelf -= "a set of teeth"; sold += "a set of teeth"; till += 8
  He goes upstairs. You hear a drawer, and a woman’s voice asking a question. He comes down with eight pounds that smell of lavender. {#blackmail}
> Take them away again.
  He sees you to the door himself, there being nobody else to do it.
!RETURN!

|Ivy Marsden|
~ storylet town "Take the suitcase round to Mrs Marsden’s." [once and has(shelf, "a suitcase")]
~ weight 3
The suitcase was pledged for one penny, and it is packed. Number 9 Alma Terrace has the whitest step in the street.
A big, pleasant man answers the door. Behind him in the passage a woman has stopped moving, with a plate in her hand.
“What’s that, then?” he says.
> [knows("rings") else "Your aunt’s book might have told you something"] “Samples. Can I interest you in a hairbrush?”
  You cannot. He shuts the door, and you hear him ask who she was looking at.
> Look at her before you answer. (Eye: {odds(eye, EASY)} in 6)
  ~ if [passes(eye, EASY)]
    Her sleeves are buttoned to the wrist, and she has been washing up. You say that you have the wrong house.
  ~ else
    You look too long, and he turns to see what at. You say that you have the wrong house, and he says that you have, and stands on the step until you are out of the street.
    ~ call Learn Eye
> “Your wife’s suitcase. There’s nothing to pay.”
  ~ shelf -= "a suitcase"; returned += "a suitcase"; ivy = "found out"
  “Is it?” he says. “That’s kind.” He feels the weight of it. “Look, Ivy. It’s your suitcase.”
  She thanks you. He closes the door very gently.
  !RETURN!
~ ivy = "ready"
She catches you up at the pump, with a jug for an excuse.
“Miss Prowse let me come and put things in it. One thing a month, that he’d not miss. I heard it’s all to be auctioned, with the names read out.” The jug is running over. “There’s a train at ten past four. I’m at the station most days. Only looking.”
!RETURN!

|The Ten Past Four|
~ storylet town "Be at the station at ten past four." [once and (ivy = "found out" or (ivy = "ready" and has(shelf, "a suitcase")))]
~ priority 1
~ if [ivy = "ready"]
  Ivy Marsden is on the platform with a shopping basket. You put the suitcase down near her, as one might anywhere.
~ else
  Ivy Marsden is on the platform, with her hat pulled down on one side. “It was two years’ packing,” she says. “He burned it in the yard. You weren’t to know. You might have *asked*.”
She has a sister in the city, and fourpence.
> [has(pockets, "a return ticket")] Give her your own ticket home.
  ~ pockets -= "a return ticket"
  “How will you get back?” You say that there is no hurry, and are surprised to hear it.
> [till >= 3 else "Needs 3 pounds"] Lend her three pounds on the basket.
  ~ till -= 3
  You write out the ticket on your knee. *One basket, one cabbage.* She reads it through, and stands a little straighter for being a customer.
> Tell her that you are sorry, but you have nothing to spare.
  “No,” she says. “It’s a bad time for everybody.” You both watch it go out.
  !RETURN!
~ [ivy = "ready"] friends += "Ivy Marsden"
~ ivy = "away"; shelf -= "a suitcase"; returned += "a suitcase"
~ award "The Ten Past Four" "See Ivy Marsden on to her train."
She does not wave. She sits facing the engine, with her gloves on, and you stay until the signal goes back up.
!RETURN!

|Joe Tuke|
~ storylet town "Find Joe Tuke, the coalman, whose tankard it is." [once and has(shelf, "a tankard") and not visits("The Canal")]
~ weight 3
The tankard is silver, and engraved *J. Tuke, Fourteen Pints, from his Friends*. Joe Tuke is in the coal yard. When he sees what you are carrying he puts the cart between you.
“I never could drink out of a glass,” he says. “It had to be that. Is it out of time already?”
> [knows("rings") else "Your aunt’s book might have told you something"] Ask how many days it has been.
  “Four hundred and six. She used to chalk it up inside the cupboard.”
> Get him talking. (Patter: {odds(patter, EASY)} in 6)
  ~ if [passes(patter, EASY)]
    It comes out by way of the horse. Four hundred and six days; and his daughter has started letting him hold the baby.
  ~ else
    You say that a drink never hurt anybody. He tells you whom, in order. He has been dry four hundred and six days.
    ~ call Learn Patter
> Make him a present of it.
  ~ shelf -= "a tankard"; returned += "a tankard"; joe = "drinking"
  “That’s handsome,” he says. His hand has gone through the handle by itself. “I’ll just keep it on the mantelpiece.”
  !RETURN!
~ friends += "Joe Tuke"; has_handcart = true
> Promise to keep it where it is.
  ~ till += 2
  He pays two pounds’ interest, with relief. “If you ever want a handcart,” he says, “it’s behind the gate. I don’t ask what for.”
> Offer him the coal hammer.
  ~ shelf -= "a tankard"; returned += "a tankard"; till += 4; joe = "free"
  ~ award "Beyond Repair" "Let Joe Tuke settle with his tankard."
  It takes him a minute to start and some time to stop. What is left fetches four pounds as scrap, and he will not touch it. “Have the handcart too, any night you want it,” he says, breathing hard.
!RETURN!

|Mrs Lazar|
~ storylet town "Wheel the sewing machine up to Mrs Lazar’s." [once and has(shelf, "a sewing machine")]
~ weight 3
Mrs Lazar pawned her machine to bury her husband. To redeem it she makes shirts, by hand, at a fifth of the speed. She has worked out that she will be clear at ninety-one.
“I do not take presents,” she says, not looking at it. “I have been given things in three countries.”
> Say that it seizes up in the shop, and must be run daily. (Patter: {odds(patter, EASY)} in 6)
  ~ if [not passes(patter, EASY)]
    “That is a very bad lie,” she says. “Go out and come in with a better.” You go out. The third one she accepts.
    ~ call Learn Patter
  ~ else
    She asks what you pay for this service. You settle on nothing, and she lets you know that you have a bargain.
> [hands >= 3 else "Needs Hands 3"] Slip the belt off, and tell her it is scrap.
  She has the belt back on in four seconds. “You are a fool and I have cheated you,” she says, radiant.
> Ask for whatever she has saved, and call it square.
  ~ shelf -= "a sewing machine"; returned += "a sewing machine"; till += 2
  It is two pounds, in a cocoa tin, and it was also the coal. She asks for a receipt.
  !RETURN!
~ shelf -= "a sewing machine"; returned += "a sewing machine"; friends += "Mrs Lazar"
You can hear it going from the bottom of the stairs. {#lent on trust}
!RETURN!

|Crake’s|
{~then: Mr Crake has the only plate glass in Bobbin Street. He is a clean, friendly man who has never asked where anything came from, or been kept awake by where it went.|“{name}!” says Mr Crake. “I kept the window clear.”}
{#prices}
> [has(shelf, "a sewing machine")] Sell the sewing machine, for 8 pounds.
  ~ shelf -= "a sewing machine"; sold += "a sewing machine"; till += 8
  There is half a shirt still under the needle. He gives you that back.
> [has(shelf, "a cornet")] Sell the cornet, for 7 pounds.
  ~ shelf -= "a cornet"; sold += "a cornet"; till += 7
  He knows a public house that wants one for the wall.
> [has(shelf, "a tankard")] Sell the tankard, for 6 pounds.
  ~ shelf -= "a tankard"; sold += "a tankard"; till += 6; joe = "drinking"; friends -= "Joe Tuke"
  It goes in the front of the window, on the coalman’s way home.
> [has(shelf, "a set of teeth")] Sell the teeth, for 5 pounds.
  ~ shelf -= "a set of teeth"; sold += "a set of teeth"; till += 5
  “They’ll fit somebody,” he says.
> [has(shelf, "a suitcase")] Sell the suitcase, for 2 pounds.
  ~ shelf -= "a suitcase"; sold += "a suitcase"; till += 2
  He tips it out. One blouse, one towel, a birth certificate and a railway timetable, soft with reading.
> [has(pockets, "a watch")] Sell your own watch, for 6 pounds.
  ~ pockets -= "a watch"; till += 6
  {knows("the bursary"): It has been sold for your sake once already, so it knows the way.|It came with your bursary, when you were twelve. “Hello,” says Crake, opening the back. “This is a local watch.”}
> Leave.
  !RETURN!
~ if [count(sold) >= 3 and not crake_offer]
  ~ crake_offer = true
  “You don’t dither,” he says. “I like that. If Saturday goes badly, or if it goes well, there’s a stool here for you.”
> [shelf or has(pockets, "a watch")] Show him something else. !prices!
> Put the money away, and go. !RETURN!

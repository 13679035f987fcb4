// Days of Grace. This file has the rules, the opening and the round of each day.

~ include counter.story
~ include pledges.story
~ include town.story
~ include evenings.story
~ include saturday.story

~ var name = "Frances"
~ var day = 1
~ var errands = 0
~ var till = 12
~ var owed = 40

// Skills. Your old trade adds 2 to one of them, and each failure teaches you 1.
~ var eye = 1
~ var patter = 1
~ var hands = 1

// Each of the five pledges is on one of these three lists.
~ var shelf = list("a cornet", "a set of teeth", "a suitcase", "a tankard", "a sewing machine")
~ var returned = list()
~ var sold = list()

~ var pockets = list("a watch", "a return ticket")
~ var friends = list()
~ var secrets = list()

// What you have done that will come back to you.
~ var parcel_opened = false
~ var parcel_out = false
~ var word_out = false
~ var has_handcart = false
~ var crake_offer = false
~ var cornet_player = ""
~ var ivy = "waiting"
~ var joe = "dry"

// A skill check is one die plus the skill. `odds` is how many of the six faces would pass.
~ define EASY = 5
~ define HARD = 7
~ define passes(skill, need) = roll(6) + skill >= need
~ define odds(skill, need) = clamp(7 + skill - need, 0, 6)

~ define knows(secret) = has(secrets, secret)
~ define today = if(day = 1, "Monday", if(day = 2, "Tuesday", if(day = 3, "Wednesday", if(day = 4, "Thursday", "Friday"))))
// What the town could raise, if it knew that you needed it.
~ define whip_round = 3 * count(friends)

// The player can open this section at any prompt.
~ status The Day Book

// Rules that `talefold check` tries to break.
~ expect [till >= 0] "Nothing is lent or spent that is not in the till"
~ expect [count(shelf) + count(returned) + count(sold) = 5] "Each pledge is in exactly one place"
~ expect [not (ivy = "away" and has(shelf, "a suitcase"))] "Ivy does not leave without her suitcase"

|Tenter Bridge|
Your Aunt Dorcas kept the pawnshop at Tenter Bridge for forty-four years, and died on a Wednesday, which was early closing.
You met her twice. She sent a card each Christmas, with the price rubbed out. You have got on without family, by way of a school bursary and your own merits.
Now she has left you the business, and you have come up on the Monday train to see how quickly it can be got rid of.
A man from the District Bank is waiting under the three brass balls, a little to one side, in case they fall.
“Sayle,” he says, and holds out a form. “Christian name will do. We have the rest.”
~ ask name "What name do you sign?"
He blots it. “And your occupation, {name}?”
> “I check invoices.” You notice things. (Eye)
  ~ eye += 2
  You have already noticed that his cuffs have been turned, and that he knew to duck for the lintel.
> “I travel in floor polish.” You can talk. (Patter)
  ~ patter += 2
  By the time you have the door unlocked, he has agreed that the bank’s linoleum is not what it was.
> “I repair typewriters.” You can mend things. (Hands)
  ~ hands += 2
  The lock sticks. You lift the key a hair and lean on it, and it gives up.
Inside it smells of camphor and other people’s Sundays.
“Miss Prowse owed us {owed} pounds,” says Mr Sayle. “It falls due today. The bank allows five days of grace.”
{#questions}
> [once] “And if I don’t pay?”
  “We take the premises and auction the contents. I shall be sorry. It makes no difference, but people like to be told.”
  !questions!
> [once] “How does a pawnbroker lose money?”
  “It is thought to be impossible. Head office has sent twice for the figures.”
  > “Did she drink?”
    “Cocoa.”
  > “Was she soft?”
    “She once made a curate cry over a fish slice.”
  He looks for a moment at an empty place on the shelf behind the counter, and then at his hat.
  !questions!
> [once] “What is there to sell?”
  “Five pledges are out of time, and yours in law: {shelf}. Crake, in Bobbin Street, will give you half what they are worth.”
  He squares the form. “Their owners are all living. I mention it as a drawback.”
  !questions!
> “Until Saturday, then.”
“At noon,” he says.
When he has gone, a girl of about eleven comes out from under the counter with a duster.
“I’m Effie. I do the ladder. She gave me sixpence a week and told me I was a fool.”
> “Sixpence it is.”
  ~ friends += "Effie"
  She waits. You tell her she is a fool. She nods, and has to go and dust something at the back for a while.
> “I shan’t be here long enough to need anyone.”
  “No,” Effie agrees, and takes down the shutters.
!Morning!

// Each day is one customer, two errands and an evening.
<Morning>
// Each day is a chapter, which the player can go back to.
~ [day = 1] checkpoint "Monday"
~ [day = 2] checkpoint "Tuesday"
~ [day = 3] checkpoint "Wednesday"
~ [day = 4] checkpoint "Thursday"
~ [day = 5] checkpoint "Friday"
* * *
**{today}.** {~then: The mill hooter goes at ten, the mill being on half time.|Rain. The gutter over the door delivers it to each customer personally.|Early closing. Nobody has told the customers.|Market day. A sheep looks in, and is fetched.|Frost, and every chimney in town going straight up.}
~ call Take Stock
~ draw counter
~ [day = 4] draw counter
~ errands = 2
!Afternoon!

|Afternoon|
~ if [errands = 2]
  {~then: At one you leave Effie in charge, as she evidently is. There is time for two errands before dark.|You turn the sign round and take your aunt’s umbrella.|The river is maroon today, from the dye works.|You go out by the yard. Two people have nodded to you before you reach the corner.|It is the last afternoon. You can find your way about now, which seems a waste.}
~ else
  {~cycle: There is time for one more call.|The lamplighter has started at the far end of town. One more.|Your feet would like to stop, but there is an hour of daylight left.}
~ offer town 4
> [shelf or has(pockets, "a watch")] Take something to Crake, the dealer.
  ~ call Crake’s
> Stay in the back room and practise on the stock.
  ~ if [eye <= patter and eye <= hands]
    You guess at spoons, and then turn them over.
    ~ call Learn Eye
  ~ else if [hands <= patter]
    You take a clock apart, and have fewer pieces left over than you feared.
    ~ call Learn Hands
  ~ else
    You sell Effie the same vase until she wants it.
    ~ call Learn Patter
~ errands -= 1
[errands > 0] !Afternoon!
~ call Evening
~ draw night
~ day += 1
[day <= 5] !Morning! !Last Night!

<Take Stock>
You have {~plural till: # pound|# pounds} in the till. The bank wants {owed}, in {~plural 6 - day: # day|# days}.
Eye {eye}, Patter {patter}, Hands {hands}. {friends: You have {~plural count(friends): # friend|# friends} in town.}
{shelf and day > 1: On the shelf: {shelf}.} {pockets: In your pockets: {pockets}.|Your pockets are empty.}
!RETURN!

// The status page. A skill of 6 passes every check, so that is where its bar is full.
<The Day Book>
**{day <= 5: {today}|The end of the week}.** {visits("Saturday"): The days of grace are up.|The bank wants {owed} pounds by noon on Saturday.}
{bar(till, owed)} {~plural till: # pound|# pounds} in the till
{bar(eye, 6)} Eye {eye}
{bar(patter, 6)} Patter {patter}
{bar(hands, 6)} Hands {hands}
**Pockets:** {pockets: {pockets}|empty}.
**On the shelf:** {shelf: {shelf}|dust}.
{returned: **Given back:** {returned}.}
{sold: **Sold:** {sold}.}
**Friends:** {friends: {friends}|none so far}.

<Learn Eye>
~ eye += 1
*Your Eye rises to {eye}.*
!RETURN!

<Learn Patter>
~ patter += 1
*Your Patter rises to {patter}.*
!RETURN!

<Learn Hands>
~ hands += 1
*Your Hands rise to {hands}.*
!RETURN!

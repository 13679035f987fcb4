// The Spare Hour. This file has the cast, and the opening that all three routes share.

~ include edie.story
~ include tam.story
~ include guard.story

// A mood is a file beside the portrait: {@mood cross} on one of Edie's lines shows art/edie-cross.svg.
~ speaker Edie "art/edie.svg"
~ speaker Tam "art/tam.svg"
// The guard's name is a variable, because you learn it late.
~ var guard = "The guard"
~ speaker {guard} "art/guard.svg"

// These outlive an ending. Each twin's route leaves a ticket in your pocket, and the two together open the third.
~ keep ticket_north = false
~ keep ticket_south = false
~ define both_tickets = ticket_north and ticket_south
// A clue from Edie's route, which you can use in the third.
~ keep seen_marks = false

// What you have put in the letter, this time round.
~ var letter = "nothing"

|The Night Mail|
~ checkpoint "The night mail"
~ background art/carriage.svg
~ music sound/night-mail.mp3
It is the last Sunday in October, a minute short of two in the morning, and you are the only passenger on the night mail.
On the table are a currant bun and a sheet of paper. The paper says *Dear Robin*. It has said so since Easter of last year.
Robin is your brother. There was a disagreement about a piano. You have always meant to write, as soon as you had a spare hour.
~ sound sound/brakes.mp3
~ pause 1.5
The train slows, thinks better of the whole thing, and stops.
The door slides back. The guard wears her cap pulled well down, like a lid.
{guard}: Marl Junction. We stand here one hour.
> “Is something wrong?”
  {guard}: Only the time.
> “I have a connection to make.”
  {guard}: It’s standing in a field somewhere, the same as us.
{guard}: Clocks go back tonight. If we kept on, we’d get in an hour early, and there’d be complaints.
{guard}: So we wait for two o’clock to come round again. It’s not in the timetable. It’s not in anything. You can do as you like with it. {@mood wry}
She is looking at your bun.
> Offer her half.
  {guard}: That’s kind. But I can’t be doing with currants. It’s like finding someone’s been there first. {@mood wry}
> Move it a little nearer to yourself.
  {guard}: It’s safe from me. I can’t be doing with currants. It’s like finding someone’s been there first. {@mood wry}
{guard}: You’d best get down. The heating goes off when we stop.
You fold up *Dear Robin* and put him in your coat.
// Only the lines that change are new to a player who is skipping what they have read.
~ if [both_tickets]
  There are two railway tickets in there already, one for the north and one for the south. You remember who gave you each. It was about an hour from now.
~ else if [ticket_north or ticket_south]
  There is a railway ticket in there already, a single to the {ticket_north: north|south}. You remember being given it, about an hour from now.
!The Platform!

|The Platform|
~ background art/platform.svg
Marl Junction is where two lines cross on a moor. There is no Marl. There was going to be.
It has a refreshment room at one end, a signal box at the other, and a clock exactly halfway between them, like a referee.
~ sound sound/clock.mp3
~ pause 2
The clock strikes two. A door opens at each end of the platform, and two people come out, each with a stepladder.
Edie: Put that away, Tam. The eldest does the clock. {@mood cross}
Tam: I know. That’s why I’ve brought the ladder.
They have the same chin, and the same streak of white in their hair. They are about thirty, and about six.
Edie: You. Passenger. I was born at ten to two, and he came twenty minutes after. Who’s the eldest?
> “You are.”
  Edie: There. And that’s a member of the public. {@mood happy}
  Tam: Ask her what night it was.
> “Is this a trick?”
  Tam: It’s more of a tragedy. {@mood sad}
Tam: It was this night. The clocks went back in between. She’s ten to two, and I’m ten past one. It’s on the certificates.
Tam: I’m forty minutes older, in law. {@mood happy}
Edie: I was *there*, Tam. I had the place to myself. It was lovely. {@mood cross}
In the end they both go up, one on each side, and push the same hand backwards round the dial without speaking.
~ sound sound/wind-back.mp3
~ pause 1.5
It is one o’clock. It has been one o’clock once already tonight, but you slept through that one.
Edie: Tea’s on, if you want it. Happy birthday, Tam.
Tam: There’s a stove in the box. Happy birthday, Edie.
// Setting the background, even to the same picture, clears the last speaker's portrait.
~ background art/platform.svg
Two doors shut. Far down the train, where the lamps give out, the guard is standing with her back to the station.
~ checkpoint "One o’clock, again"
You have an hour.
> Follow Edie to the refreshment room. !The Refreshment Room!
> Follow Tam to the signal box. !The Signal Box!
> [both_tickets else "{ticket_north or ticket_south: You have heard only one side|You have not heard either side}"] Walk down to the guard. !The End of the Platform!

// Both of the twins' routes finish here, and hint at what is left.
<Round Again>
~ background art/carriage.svg
~ music sound/night-mail.mp3
You take your seat, and get out the letter. {letter = "nothing": It still says *Dear Robin*.|It has one more line than it had, and that seems to be all there is in the pen.}
Through the window you can see the clock. The long hand climbs to the hour, and trembles.
~ pause 1.5
~ sound sound/wind-back.mp3
There is nobody near it, and no ladder. It begins to go backwards.
{guard}: It does that, if it’s not been used properly. {@mood wry}
~ if [both_tickets]
  You have a ticket from each of them now. You think about a plain bun, and two words in a book, and who it is that never comes in to get warm.
  **Begin again. A third way down the platform is open.**
~ else
  You feel in your pocket. The ticket is still there. And there was a light at the other end of the platform, too.
  **Begin again, and follow {ticket_north: Tam|Edie}. You will keep the ticket.**
!RETURN!

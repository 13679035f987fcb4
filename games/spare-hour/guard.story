// The third route, which needs both tickets.

|The End of the Platform|
~ checkpoint "The end of the platform"
~ music off
You walk down past the mail vans, past the last lamp, to where the platform slopes off into heather.
{guard}: Nothing down here for passengers.
You show her the two tickets. She holds them to her lamp, and looks at the dates, and then at you.
{guard}: These are still in a tin and a rule book, by rights. You’ve been round more than once. {@mood wry}
{guard}: Well, you can’t use both. What do you want with me?
{#questions}
> [once] “The birds here don’t like currants.”
  {guard}: It’s a hard country. They get set in their ways.
  !questions!
> [once and seen_marks] “There are three sets of marks on that doorpost.”
  {guard}: He painted that over. {@mood sad}
  {guard}: I should think. It’s what people do, with doorposts.
  !questions!
> “Neither of them is the eldest, are they?”
~ pause 2
The engine sighs, a long way off. She puts down the lamp, and takes off her cap.
{guard}: It was that or dye it. {@mood bare}
The streak is in just the same place.
~ guard = "Win"
~ music sound/night-mail.mp3
{guard}: Winifred. Win. They won’t have heard it. {@mood bare}
{guard}: I was seventeen. I’d a place at the college, and my box packed. Then Mum started early, and it was twins, and she wasn’t right after. {@mood bare}
{guard}: He came out on the platform with one on each arm, and said, “You’ll not be going now. The eldest stays.” {@mood bare}
{guard}: And there was the mail, stood here with its doors open. Any other night, it doesn’t stop. {@mood bare}
{guard}: I thought, it’s not a real hour. It won’t count. {@mood tears}
~ pause
{guard}: Mum went that spring. I was going to write. I’d got as far as *Dear Dad*. {@mood tears}
You say that you know the kind of letter.
{guard}: I put in for this turn twenty-four years ago. Six nights a week, through here at fifty. You can see in at the kitchen for about a second. {@mood bare}
{guard}: I’ve watched them grow up. It comes to about two hours, all told. {@mood bare}
{guard}: He never once looked out. That box was always dark. The buns will have been some porter. {@mood bare}
!What the Register Says!

|What the Register Says|
> “He turned the lamp down so that he could see you.”
  {guard}: You can’t know that. {@mood bare}
  You say that it is in writing.
> “Come and read something.”
  {guard}: I’m not to leave the train. {@mood bare}
  You point out that it is not a real hour, and won’t count.
  ~ award "It Won’t Count" "Give Win her own excuse back."
~ checkpoint "The register"
~ background art/signal-box.svg
She takes the nineteen steps without looking, and misses out the one that creaks.
Tam: You can’t come up here, it’s staff only. Oh. You are staff.
Then he sees her hair, and puts a hand up slowly to his own.
You lift down an old register, and open it anywhere. She runs a finger down the square, slow writing.
*Night mail. Guard well. Night mail. Guard well. Night mail. Guard has new coat.*
~ pause 2
Tam: It’s a motto.
{guard}: It was a green one. I only had it a week. {@mood tears}
She takes down another year, and another. He has not missed a night.
{guard}: The stupid, stubborn old man. He’d a *signal*. He could have stopped the train. {@mood tears}
Tam: Not without a reason. You have to put the reason in the book. {@mood sad}
Tam: I think I’d better ring for Edie.
~ sound sound/bell.mp3
!My Eldest!

|My Eldest|
~ checkpoint "The luggage label"
~ background art/tearoom.svg
~ music sound/stove.mp3
~ sound sound/door.mp3
It takes a quarter of an hour, and a good deal of it is Edie.
Edie: Thirty years! Stood out there in the cold! With me not forty yards off, throwing away *soup!* {@mood cross}
Edie: I thought you were an *owl!* {@mood cross}
{guard}: They were very good buns. {@mood bare}
Edie: Of course they were. Sit down. Not there, that’s the draught. {@mood sad}
{guard}: I know where the draught is. {@mood smile}
Tam has unhooked the frame from behind the counter. *My watch to my eldest. My eldest to stay.* And the blot.
{guard}: There you are, then. He never changed his mind. Same orders. {@mood bare}
> “It’s a luggage label. Has anyone looked at the back?”
  Nobody has. It came from the solicitor in the frame.
  ~ award "Please Turn Over" "Think of looking at the back of the label."
> Wait.
  Tam’s hands are not steady. The frame slides off the counter, and comes apart on two tiles that Edie is not speaking to.
~ pause 1.5
The blot has soaked right through. On the other side, he has gone on from it.
It says: *for her tea, if she would like.*
~ pause 3
Nobody says anything. The urn ticks.
Tam: He ran out of label. {@mood sad}
Edie: Three years I’ve been horrible to you. {@mood sad}
Tam: You were very good at it.
This seems to be the moment. You put the two tickets on the table.
> Give each of them the one that the other bought.
  Edie smells lever oil. Tam smells sago. They look at each other with the deepest suspicion.
> Let them work it out.
  Edie goes and looks in the sago. Tam starts to say something about a bicycle, and has to stop.
Edie: You sly, underhanded, *thoughtful* little… {@mood cross}
Tam: You started it. You’re older. {@mood happy}
Edie: But we can’t both go. Somebody has to see to the place.
{guard}: I’ve been through this station seven thousand times. I wouldn’t mind seeing it keep still. {@mood smile}
> “He only asked you to tea.”
  {guard}: I know. That’s why I can. {@mood smile}
  {guard}: I’ll give my month’s notice. Then I’ll stop till I’ve had enough, and then the railway can find somebody. {@mood smile}
> “Nobody has to stay. You could all go.”
  It has not occurred to any of them. They turn it over, like the label.
  {guard}: So we could. Well, I’ll do a winter, because I want to. Then I might come and look at these lemons. {@mood smile}
Edie fetches the watch from its little stand. Win holds it to her ear, and then to her nose, and shuts her eyes.
Nobody has liked to set it since the spring. It has lost, by now, exactly an hour, and so for once it is right.
~ sound sound/cup.mp3
There is a bun, with no currants. She has it indoors.
!Two O’Clock!

|Two O’Clock|
~ checkpoint "Two o’clock"
~ background art/platform.svg
At two minutes to two, they walk her to the train, one on each side, both explaining.
Edie: Tomorrow you’re to slow down. I’ll be on the platform with a flask.
Tam: I could put the signal against her. I’ve thought of a reason. {@mood happy}
~ background art/carriage.svg
~ music sound/night-mail.mp3
You take your seat, and get out the letter. Whatever you wrote in the other hours has gone. There is *Dear Robin*, and a great deal of room.
> Write about the piano.
  It takes one line. You find that you have gone on to the next.
> Write, “A curious thing happened at Marl Junction.”
  It is a long story, and he is the only person you know who would like it.
> Write, “Come and stay.”
  You look at that for a moment. Then you add, “for your tea, if you would like,” on the same side.
  ~ award "The Same Side" "Finish the sentence."
Through the window you can see the clock. The long hand climbs to the hour, and trembles.
~ pause 2
~ sound sound/clock.mp3
~ pause 2
It is one minute past two.
~ sound sound/whistle.mp3
The platform begins to slide. Up in the box, with the lamp turned as high as it will go, somebody is writing two words in a book.
The door rolls back.
{guard}: Tickets, please. Just the one will do. {@mood smile}
~ award "Guard Well" "Use the hour properly."
!END!

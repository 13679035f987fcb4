// Edie's route, which ends with the ticket north.

|The Refreshment Room|
~ checkpoint "The refreshment room"
~ background art/tearoom.svg
~ music sound/stove.mp3
~ sound sound/door.mp3
The refreshment room has chairs for forty. The urn has been polished so often that the maker’s name has gone.
Edie: Sit anywhere. Not there, that’s the draught. Not there. There.
~ sound sound/cup.mp3
The tea arrives before you do.
Edie: You’re the fourth this month. We had a man in August, but he only wanted to know where he was.
She sits down opposite with a bun and a hatpin, and starts taking out the currants, one at a time.
{#questions}
> [once] “What has that bun done?”
  Edie: It’s for the birds. Dad did it every year, on clock night. One bun, no currants, on the barrow at the far end.
  Edie: With a napkin.
  > “Birds like currants.”
    Edie: Not ours. Ours are very particular. They fold the napkin.
  > “At one in the morning?”
    Edie: Owls, I suppose. You didn’t ask Dad things. It was like posting a letter in a wall.
  !questions!
> [once] Look at the pencil marks on the doorpost.
  Two ladders of them go up side by side, marked E and T. Every rung has been disputed.
  Round the edge of the post, under a coat of green paint, you can just feel a third. It goes up as far as your eyebrow.
  Edie: That’s woodworm.
  It is very evenly spaced woodworm.
  ~ seen_marks = true
  ~ award "Woodworm" "Find a third set of marks on the doorpost."
  !questions!
> “Why does it matter who’s the eldest?”
She points the hatpin at a frame behind the counter. It holds a luggage label.
Edie: That’s the will. Three years ago. He never used a big piece of paper if a small one would do.
It says: *My watch to my eldest. My eldest to stay.* Then there is a blot, where he seems to have rested the pen for some time.
Edie: So one of us gets a watch, and stops here for good. And the other can please themselves.
> “It must be a very good watch.”
  Edie: It’s a horrible watch. It loses, and it smells of him. {@mood cross}
> “You must love it here.”
  Edie: I’ve counted the tiles. Then I gave them names. There’s two I’m not speaking to. {@mood cross}
She goes to refill the pot. The tray that she has left behind is lined with a map, worn white along the folds.
It is all harbours. Somebody has been round the coast with a pencil, putting a small cross wherever there is a fish market.
Edie: That’s only to catch drips.
> “Which one would you go to first?”
  Edie: Port Sorrel. {@mood happy}
  She has said it before you have quite finished asking.
  Edie: There’s a boat goes south from there with sixty crew, and they’re always short of a cook. Sixty! All hungry! Every day! {@mood happy}
  Edie: They have lemons just hanging about out of doors. Nobody even locks them up. {@mood happy}
  ~ pause
  Edie: So I’ve heard. I don’t follow it.
  ~ award "Lemons" "Get Edie to say where she would go."
> Put your cup down on it, and say nothing.
  She moves the cup an inch, off a place called Port Sorrel, and wipes the harbour with her thumb.
Edie: Come here. I’ll show you something. Don’t let him see you looking.
Through the window, a long way off, the signal box hangs in the dark. A small figure is leaning out of it backwards.
Edie: That’s a telescope. He made it out of a drainpipe. He ground the glass himself, two winters, on my pastry slab.
Edie: There’s an observatory at Cold Ness that’s written to him three times. He uses the letters to level the stove.
Edie: He’d never go and leave me with it. Not if he thought he had a choice. {@mood sad}
Edie: So I’m the eldest. I’ll be the eldest if it kills me. I’ll be so nasty about it that he’ll be glad to see the back of the place. {@mood cross}
> “Does he know that’s why?”
  Edie: He thinks I want the watch. {@mood sad}
  Edie: He gave me a little stand for it, at Christmas. In case I won. {@mood sad}
> “Three years is a long time to be nasty.”
  Edie: It is. I have to think things up the night before. {@mood sad}
The corner of your letter is sticking out. She has read it upside down before you can stop her.
Edie: That’s not much of a letter. What did he do?
You explain about the piano. It takes less time than you expected. You had remembered there being more to it.
Edie: Do you play?
You do not.
Edie: Here’s a pencil.
> Write, “You can have the piano.”
  ~ letter = "piano"
  Edie: That’s it. Then put something rude, so he knows you’re not ill. {@mood happy}
> Write, “Are you eating properly?”
  ~ letter = "eating"
  Edie: Oh, that’s strong. I’ve never had the nerve to go that far. {@mood happy}
> Say that you will do it on the train.
  Edie: Yes. I’m going to do a lot of things on the train. {@mood sad}
~ pause
She lifts down a tin marked SAGO, which nobody would ever open, and takes out a railway ticket.
It is a single to Cold Ness, in the north. It has been paid for in very small coins; you can tell by how she holds it.
Edie: He won’t take it from me. Say you found it. Say it’ll only go to waste. He can’t bear waste.
~ ticket_north = true
!One Bun, Plain!

|One Bun, Plain|
~ background art/platform.svg
It is six minutes to two. She carries the bun down the platform on a plate, sets it on the barrow, and walks back without looking round.
Edie: You mustn’t look, or they don’t come. Dad was very firm.
Tam is at the foot of his steps, with a lamp. You hold out the ticket.
> “I found this. It will only go to waste.”
  Tam: That’s a shame. Somebody’s saved up for that.
> “Your sister wants you to have this.”
  Tam: Does she? She must want that watch very badly. {@mood sad}
He turns it over. He smells it.
Tam: Sago.
~ pause 1.5
For a moment you think that he is going to say something else. Then he puts it back in your pocket, and does up the button for you.
Tam: I couldn’t, you see. I’m the eldest. {@mood sad}
Edie: You are *not!* {@mood cross}
~ background art/platform.svg
They are still at it when you climb aboard. At the far end of the platform, the plate is empty, and the napkin has been folded in four.
~ award "A Single North" "Spend the hour with Edie."
~ call Round Again
!END!

// Tam's route, which ends with the ticket south.

|The Signal Box|
~ checkpoint "The signal box"
~ background art/signal-box.svg
~ music sound/stove.mp3
Nineteen steps go up to the signal box. It is all windows, and the night comes right up to them, like cattle.
Tam: Mind the levers. Mind the drainpipe. You can sit on the coal, it’s the comfortable kind.
~ sound sound/bell.mp3
A bell rings on the shelf. He taps an answer without looking.
Tam: That’s Scar Top, asking if anything’s happened. I’ve said no. He likes to be kept up to date.
He opens a register the size of a paving stone, and writes: *Night mail. Guard well.*
{#questions}
> [once] “Guard what well?”
  Tam: Everything, I think. It’s a sort of motto. Dad put it every night, when the mail went through, so I’ve kept it up.
  Tam: He’d stand at that window with the lamp turned low, and watch it right to the last van. Then he’d write that.
  > Turn back a few years.
    The writing changes to a square, slow hand. *Guard well. Guard well. Guard well.* There are thousands.
    One February it says *Guard has a cough.* The next night it says *Guard well*, and the nib has gone through the paper.
    Tam: Yes, I’ve wondered about that one. I think it’s a proverb.
    ~ award "A Proverb" "Find the one night when the register says something else."
  > “It’s a good motto.”
    Tam: It’s the longest thing he ever said twice. {@mood happy}
  !questions!
> [once] Ask if you can pull a lever.
  Tam: Have number nine. It’s for the branch to Marl.
  ~ sound sound/lever.mp3
  ~ pause
  It comes over like a cow getting up. Far out on the moor, a small green light gives permission to nobody.
  Tam: That was very nicely done. {@mood happy}
  !questions!
> “Why do you want to be the eldest?”
Tam: It’s the will. It’s on a luggage label. *My watch to my eldest. My eldest to stay.*
Tam: Mum died when we were babies, so there’s only us it can mean. One stays, and the other’s let off.
Tam: And I’m suited to it. I’ve no interests.
You both look at the drainpipe. It is six feet long, mounted on part of a bicycle, and pointing at the sky.
Tam: That’s for drainage.
> “May I look at the drainage?”
  He has the lamp out and the window open before you have got off the coal.
  ~ pause 2
  There is a smudge, like a thumbprint on a glass. Then your eye settles, and it has arms.
  Tam: That’s all stars. That’s more stars than there’s been people. And the light set off before there was anyone to be late for. {@mood happy}
  Tam: It comes all that way, and if I’m not stood here it just hits the roof. {@mood happy}
  Tam: They’ve a glass at Cold Ness that’s a yard across. They did write. I expect they write to everybody. {@mood sad}
  ~ award "Drainage" "Look through Tam’s telescope."
> Look at the envelopes under the leg of the stove.
  There are three, from the observatory at Cold Ness. They have been opened and shut so often that they have gone like cloth.
  Tam: They wanted someone for nights. It was just the right thickness, that offer. The stove used to rock. {@mood sad}
He goes to the other window. Down at the end of the platform, the refreshment room is lit up like a liner.
Edie is going round the tables, straightening forty chairs that nobody has moved.
Tam: She made a bouillabaisse once. Out of a book. There’s no fish here, so she did it with turnip.
Tam: I cried. It was like being told about the sea by someone who’d been. {@mood sad}
Tam: She should be on a ship, shouting at people. And she’ll never go while she thinks it’s her turn.
Tam: So I sent off for the certificates. I’ve had a solicitor’s opinion. I’ve been absolutely hateful. {@mood cross}
> “You don’t seem very hateful.”
  Tam: Last week I said her scones were *fine*. {@mood cross}
  Tam: I had to come up here afterwards and lie down. {@mood sad}
> “You could just tell her.”
  Tam: If she knew I was being kind, she’d stay for ever, to get her own back.
Your letter crackles as you shift on the coal. He asks, and you tell him about the piano.
Tam: We’ve a bell code for that. Two, then one. It means, “Last message sent in error. Are you still there?”
Tam: It gets used more than any of the others. You can borrow the pen.
> Write, “Last message sent in error.”
  ~ letter = "error"
  Tam: He has to acknowledge that. It’s the rules. {@mood happy}
> Write, “Are you still there?”
  ~ letter = "there"
  Tam: They generally are. That’s what I’ve found. {@mood happy}
> Say that you need to think about the wording.
  Tam: Dad was a great one for thinking about the wording. {@mood sad}
~ pause
He takes down the Rule Book, and opens it at Fog. There is a railway ticket inside, pressed like a flower.
It is a single to Port Sorrel, in the south, where the boats go from.
Tam: I sold the rest of the bicycle. Could you leave it under a saucer? She’d have to keep it, if it was a tip.
~ ticket_south = true
!A Hundred and Ninety Miles!

|A Hundred and Ninety Miles|
~ background art/tearoom.svg
~ sound sound/door.mp3
It is six minutes to two. Edie is just coming in from the platform, with an empty tray.
Edie: You’ve left it late. You’ll have to drink it standing up.
~ sound sound/cup.mp3
> Slip the ticket under the saucer.
  You have got as far as the door.
  Edie: You’ve dropped a hundred and ninety miles.
> Put it in her hand.
  Edie: What’s this? We don’t take these.
She reads it. She reads the back, which is only by-laws. There is a thumbprint on it, in lever oil.
~ pause 1.5
Edie: He told me that bicycle was stolen. {@mood sad}
Edie: He *loved* that bicycle. The great soft article. {@mood sad}
She looks at the door, and you see her get as far as the coast. Then she tucks the ticket into your pocket, hard.
Edie: Trying to get rid of me. Well, he can think again. I’m the eldest. {@mood cross}
~ background art/platform.svg
Outside, up in the box, the lamp has been turned low. Tam is standing where his father stood, watching the last van, without knowing what for.
~ award "A Single South" "Spend the hour with Tam."
~ call Round Again
!END!

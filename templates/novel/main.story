// A line that starts with two slashes is a note. Players never see it.
// Keep the game open in the browser while you write: it changes each time you save.

// Each speaker has a name and a portrait.
~ speaker Guard "art/guard.svg"
~ speaker Edie "art/edie.svg"
~ speaker Tam "art/tam.svg"

// A kept variable is remembered when the player starts again.
~ keep asked_edie = false
~ keep asked_tam = false

// A name between bars starts a section with options. A background stays until the next one.
|Junction|
~ background art/carriage.svg
You wake up at a small station, in the middle of the night, without your hat.
// A line that starts with a speaker's name is spoken. A mood picks another portrait: here, art/guard-wry.svg.
Guard: We stop for ten minutes. That's time to ask one person. {@mood wry}
~ background art/platform.svg
> Try the tea room !Tea!
> Try the signal box !Signals!
// A check in square brackets locks this option until both of the other routes are finished.
> [asked_edie and asked_tam else "Finish both other routes"] Look hard at the guard !Found!

// A name in angle brackets starts a section with no options.
<Tea>
~ background art/tearoom.svg
Edie: A hat? This is a tea room. We have cosies. {@mood cross}
Edie: Mind you, the guard was in just now, and I thought she'd grown. {@mood happy}
~ asked_edie = true
You travel on in a tea cosy. Start again, and {asked_tam: look at the guard|try the signal box}.
!END!

<Signals>
~ background art/signal-box.svg
~ sound sound/bell.mp3
Tam: That's the next box, reporting a hat. It blew out of your window at the viaduct. {@mood sad}
Tam: But somebody in the last van caught it! {@mood happy}
~ asked_tam = true
The whistle goes, and you run. Start again, and {asked_edie: look at the guard|try the tea room}.
!END!

<Found>
Guard: Can I help you?
~ pause 2
Guard: It's under my cap. I was keeping it warm. {@mood wry}
~ award "Hats off" "Get your hat back."
!END!

// Try: add a picture called edie-sad to the art folder, and give Edie a line with that mood.

## An adventure's standard answers. An author rewords one by its id, without `world-`.
## $thing and $other are names such as “the lamp”, and $things is a list. The first letter of each answer is made a capital.

world-here = You can see { $things } here.
world-inside = In { $thing } you can see { $things }.
world-on-top = On { $thing } you can see { $things }.
world-held = { $thing } has { $things }.
world-exits-here = You can go { $things }.
world-exits = You can go { $things }.
world-that-way = You see nothing more in that direction.
world-no-exits = There is no way out that you can see.
world-carrying = You are carrying { $things }.
world-carrying-nothing = You are carrying nothing.
world-nothing-special = You see nothing special about { $thing }.
world-found-nothing = You search { $thing }, and find nothing more.
world-yourself = You are much as you were.
world-taken = You take { $thing }.
world-already-have = You have { $thing } already.
world-fixed = You cannot carry { $thing } off.
world-take-person = { $thing } would not care to be carried.
world-kept = { $other } will not part with { $thing }.
world-dropped = You put down { $thing }.
world-not-holding = You do not have { $thing }.
world-put-in = You put { $thing } in { $other }.
world-put-on = You put { $thing } on { $other }.
world-cannot-hold = { $other } will not hold { $thing }.
world-given = You hand { $thing } to { $other }.
world-shown = { $other } looks at { $thing }, and has nothing to say.
world-not-a-person = You would get no response from { $thing }.
world-opened = You open { $thing }.
world-closed = You close { $thing }.
world-cannot-open = You see no way to open or close { $thing }.
world-already-open = You find { $thing } open already.
world-already-closed = You find { $thing } closed already.
world-is-closed = You would have to open { $thing } to see inside.
world-is-locked = You try { $thing }. Locked.
world-unlocked = You unlock { $thing } with { $other }.
world-locked = You lock { $thing } with { $other }.
world-no-lock = You see no lock on { $thing }.
world-already-unlocked = You find { $thing } unlocked already.
world-already-locked = You find { $thing } locked already.
world-no-key = You have no key for { $thing }.
world-wrong-key = { $other } will not fit { $thing }.
world-no-way = You cannot go that way.
world-cannot-enter = You cannot get into { $thing }.
# In these two, $word is a verb such as “push”.
world-no-effect = You try to { $word } { $thing }, but nothing comes of it.
world-no-need = There is no need to { $word } here.
world-nobody = There is nobody here to talk to.
world-no-reply = { $thing } has nothing to say about that.
world-smell = You smell nothing unexpected.
world-listen = You hear nothing unexpected.
world-wait = Time passes.
world-inedible = You would rather not put { $thing } in your mouth.
world-violence = It would do no good to damage { $thing }.
world-nothing-for-all = There is nothing here to { $word }.
world-not-here = You see nothing like that here.
world-unimportant = That is only part of the scenery.
world-unknown-word = This story does not know the word “{ $word }”. Type *help* for some that it does know.
world-unknown-verb = You see no way to { $word } { $thing } that would help.
world-not-understood = That is not clear. Try a few plain words, or type *help*.
world-did-you-mean = Did you mean “{ $word }”?
world-which = Which do you mean, { $things }?
world-what = What do you want to { $word }?
# $word is “put”, and $other is “in”.
world-what-with = What do you want to { $word } { $thing } { $other }?
world-no-it = It is not clear what you mean by “{ $word }”. Please name it.
world-no-again = There is nothing to do again yet.
world-no-question = Nobody has asked you anything.
world-never-mind = Then try it in other words.
world-help = Type a few words, such as *look*, *north*, *examine* something, *take* it, *open* it, *use* it *on* something else, or *talk to* someone. *Inventory* lists what you carry, *exits* says where you can go, and *again* repeats your last move.
world-no-hint = Examine everything that is mentioned, and try every way out.

## These cannot be reworded in the world file.

# $command is such as “:restart”.
world-use-command = For that, type `{ $command }`.
# The name of a thing in a list, and elsewhere. $starts is “vowel” or “consonant”.
world-a-name =
    { $starts ->
        [vowel] an { $name }
       *[consonant] a { $name }
    }
world-the-name = the { $name }
world-either = { OR($items) }

## What a player can type, with commas between. Rules see each verb and direction as the first of its list.

world-verb-look = look, l, where am i, what is here, what can i see, what do i see
world-verb-examine = examine, x, look at, l at, inspect, study, check, check out, view, watch, observe, describe, see, admire, what is, what s, what are, who is, who s, who are, who am, where is, where s
world-verb-read = read
world-verb-search = search, look in, look inside, look into, look under, look behind, look beneath, look through, look for, find, rummage, what is in, what s in
world-verb-inventory = inventory, i, inv, items, take inventory, check inventory, show inventory, what am i carrying, what am i holding, what do i have, what have i got
world-verb-take = take, get, pick up, pick, grab, fetch, collect, carry, lift, remove, steal, pluck, catch, hold, borrow, have
world-verb-drop = drop, put down, set down, discard, throw away
world-verb-put = put, place, insert, set, lay, fit, attach, hang, add
world-verb-give = give, offer, hand, feed
world-verb-show = show
world-verb-use = use, apply, operate
world-verb-open = open
world-verb-close = close, shut
world-verb-unlock = unlock
world-verb-lock = lock
world-verb-go = go, walk, run, head, travel, return, visit, step, follow
world-verb-enter = enter, get in, get into
world-verb-leave = leave, exit, get out
world-verb-climb = climb, scale
world-verb-exits = exits, map, directions, where can i go, which way
world-verb-again = again, g, repeat, do it again, do that again
world-verb-wait = wait, z, rest
world-verb-score = score, points, what is my score, what s my score
world-verb-help = help, h, about, instructions, commands, verbs, how do i play, how to play, what can i do
world-verb-hint = hint, hints, clue, stuck, i m stuck, i am stuck, what now, what next, what do i do, what should i do, what am i supposed to do
world-verb-talk = talk to, talk, speak, chat, ask, tell, say, greet, hello, hi, hey, say hello, say hi, good evening, thank, call
world-verb-push = push, press, shove, move, slide, nudge
world-verb-pull = pull, tug, drag, yank
world-verb-turn = turn, twist, spin, rotate, wind
world-verb-touch = touch, feel, rub, pat, pet, stroke, poke, tickle, reach
world-verb-light = light, turn on, switch on, ignite, kindle, burn, start, set fire to
world-verb-extinguish = extinguish, turn off, switch off, put out, blow out, turn out, douse, snuff
world-verb-cut = cut, slice, chop, prune, trim
world-verb-throw = throw, toss, hurl
world-verb-wear = wear, put on
world-verb-kiss = kiss, hug
world-verb-shake = shake
world-verb-wake = wake, wake up
world-verb-fill = fill
world-verb-pour = pour, empty
world-verb-eat = eat, taste, lick, bite, chew, drink, sip
world-verb-attack = attack, hit, break, smash, kick, kill, fight, punch, stab, tear, rip
world-verb-smell = smell, sniff
world-verb-listen = listen, hear
world-verb-knock = knock, tap, bang
world-verb-wave = wave
world-verb-sit = sit, sit down, lie, lie down
world-verb-stand = stand, stand up, get up, get on, ride
world-verb-jump = jump, leap, hop
world-verb-swim = swim, wade, dive
world-verb-dig = dig
world-verb-sing = sing, hum, whistle
world-verb-dance = dance
world-verb-shout = shout, yell, scream
world-verb-sleep = sleep, nap, go to sleep
world-verb-yes = yes, y, yeah, ok
world-verb-no = no, nope
world-verb-undo = undo
world-verb-save = save
world-verb-restart = restart, start again, start over
world-verb-quit = quit

# Each is followed by its opposite.
world-way-north = north, n
world-way-south = south, s
world-way-east = east, e
world-way-west = west, w
world-way-northeast = northeast, ne, north east
world-way-southwest = southwest, sw, south west
world-way-northwest = northwest, nw, north west
world-way-southeast = southeast, se, south east
world-way-up = up, u, upstairs, ascend
world-way-down = down, d, downstairs, descend
world-way-in = in, inside, indoors
world-way-out = out, outside, outdoors

# Passed over in the name of a thing.
world-words-articles = the, a, an, some, my, your, his, her, its, their, this, these, those, of, s, one, another, any
# Passed over at the start and the end of a line.
world-words-fillers = please, oops, i, we, you, can, could, may, shall, will, ll, would like to, d like to, want to, let s, lets, let me, try, try to, try and, how do, how can, again, now, just, then, first, slowly, quickly, quietly, gently, carefully, closely, closer, loudly, hard, more, here, there, thanks, for me
world-words-prepositions = in, on, to, with, about, into, inside, onto, upon, on top of, using, at, from, for, off, out of, under, beneath, behind, beside, near, down, up, through, over, across, along, around, towards, toward
# What comes before the second thing when rules see a command: after “put”, “use”, “give” and any other verb. Then before a topic.
world-words-joins = in, on, to, with, about
world-words-topic = about, for, that
# A line that starts so, and is no command, asks about the thing that it names; or with the second list, for a hint.
world-words-asking = what, who, where, which, is, are, does, do, has, was
world-words-how = how, why
world-words-it = it, them, that
world-words-him = him, her
world-words-them = them, both
world-words-all = all, everything, both
world-words-except = except, but, apart from
world-words-and = and
world-words-then = then, and then
world-words-back = back
world-words-me = me, myself, self, yourself, i
world-words-room = around, round, about, room, scene, place, area, surroundings, air, game
# So that “key” finds “keys”, and the other way round.
world-words-endings = s, es

## On the buttons. $verb is the first of a verb's list.

world-button-with = { $verb } { $join }…

## Editing the world during play.

world-ask-thing =
    { $things ->
        [0] What is the thing called?
       *[other] Which thing? Type a new name to make one. Here: { $names }.
    }
world-ask-thing-to-delete = Which thing should be deleted?
world-ask-description = What does a player see on examining “{ $name }”?
world-ask-also = What else might a player call it? Put commas between the names, or leave this blank.
world-ask-place = Where does it start? Type a scene, another thing, `player`, `nowhere` or `everywhere`.
world-ask-is = What sort of thing is it? Type any of { $traits }; or leave this blank for one that can be carried.
world-ask-key = Which thing is its key? Leave this blank if there is none.
world-ask-verbs = Should it have more buttons, such as `push` or `read`? Put commas between them, or leave this blank.
# $exits has a line for each, such as “north: Hall”.
world-ask-way =
    { $exits }
    Which way? Type a direction such as `north`, or any word such as `ladder`.
world-ask-destination = Which scene does “{ $name }” lead to? A new name makes a new scene, and a blank line removes the exit.
world-ask-same =
    { $lists }
    Type words that mean the same, with commas between. To change one of these lists, type just one of its words.
world-ask-same-again = What should that list be? A blank line deletes it.
world-ask-answer =
    { $answers }
    Which answer do you want to reword? Type the word before its colon.
world-ask-answer-text = What should it say? A blank line brings back the standard words.
# $rules is as in adventure-view.
world-view-everywhere =
    Everywhere:
    { $rules }
world-view-thing =
    Thing: { $name }
    Description: { $description }
    { $rules }
world-edited = The world is changed.
world-edited-with-way-back = The exit is made, and so is the way back.
world-buttons-are =
    { $on ->
        [yes] Players now get buttons for the exits and things.
       *[no] Players now get no buttons.
    }
world-line-removed = That removes “{ $value }”.
world-still-used = “{ $name }” is still named by { $sort ->
        [key] the Key of “{ $user }”
        [place] the Place of “{ $user }”
       *[rule] a rule
    }. Change that first.
world-no-such-thing = There is no thing called “{ $name }”. Type `:thing` to make one.
world-no-such-answer = There is no standard answer called “{ $name }”.
world-blank-name = That needs a name.
world-not-a-way = An exit cannot be called “{ $name }”, since the world file would read that as another sort of line.

## Faults, and their hints.

world-inside-itself = this would put `{ $name }` inside itself
world-inside-itself-hint = Check first where each of the two things is, with `is_in`.
world-endless-commands = this `do` keeps setting itself off
world-endless-commands-hint = To have the standard action happen after a rule, write `continue`.

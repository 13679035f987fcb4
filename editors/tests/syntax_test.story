// SYNTAX TEST "Packages/Talefold/Talefold Story.sublime-syntax"

// Comments

  // A note, with {braces}, *stars* and !Marks!
//^^ punctuation.definition.comment
//   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ comment.line - meta.prose - markup - meta.jump

// Before the first section

~ var gold = 3
// <- keyword.control.statement
//^^^ storage.type
//    ^^^^ variable.other.declaration
//         ^ keyword.operator.assignment
//           ^ meta.statement meta.expression constant.numeric
~ VAR Has Key = false; var name = “Ana”
//^^^ storage.type
//    ^^^^^^^ variable.other.declaration
//              ^^^^^ constant.language.boolean
//                   ^ punctuation.terminator - meta.expression
//                         ^^^^ variable.other.declaration
//                                ^^^^^ string.quoted - meta.prose
~ include parts/the toll.story
//^^^^^^^ keyword.control.import
//        ^^^^^^^^^^^^^^^^^^^^ string.other.path
~ keep endings = 0; keep seen = false
//^^^^ storage.type
//     ^^^^^^^ variable.other.declaration
//                       ^^^^ variable.other.declaration
~ speaker Old Tom “art/old tom.png”
//^^^^^^^ storage.type.speaker
//        ^^^^^^^ support.type.speaker
//                ^^^^^^^^^^^^^^^^^ string.other.path
~ speaker {hero} "you.png"
//         ^^^^ meta.braces variable
//               ^^^^^^^^^ string.other.path
~ status Your things
//^^^^^^ keyword.other.status
//       ^^^^^^^^^^^ string.other.link.section
~ Sound and Fury ~
//^^^^^^^^^^^^^^ - keyword - string
~ Status Quo ~
//^^^^^^^^^^ - keyword - string

// Headers

*Title page*
// <- markup.heading.picture punctuation.definition.heading.begin
//^^^^^^^^^ entity.name.section - markup.italic
~ was "Cover"
//^^^ keyword.other.was
//    ^^^^^^^ string.quoted
the old map.PNG
// <- string.other.path - meta.prose
//^^^^^^^^^^^^^ string.other.path - meta.prose
!Jetty!

<Jetty>
// <- markup.heading.text punctuation.definition.heading.begin - entity
//^^^^ markup.heading.text entity.name.section - meta.prose
//    ^ punctuation.definition.heading.end - entity
  |  Pay the man  |
//^ markup.heading.choice punctuation.definition.heading.begin
//   ^^^^^^^^^^^ markup.heading.choice entity.name.section
//                ^ punctuation.definition.heading.end
<Round 2!>
//^^^^^^^ entity.name.section
<Пристань у реки>
//^^^^^^^^^^^^^^ entity.name.section
|渡し場|
//^^ entity.name.section
<🚣 Ferry 🌊>
//^^^^^^^^ entity.name.section
//        ^ punctuation.definition.heading.end
<b>Bold</b>
// <- meta.prose - markup
//^^^^^^^^^ meta.prose - markup
<Jetty> lies ahead.
// <- meta.prose - markup
//^^^^^^^^^^^^^^^^^ meta.prose - markup
|a|b|
// <- meta.prose - markup - keyword
//^^^ meta.prose - markup - keyword
<  >
// <- meta.prose - markup
//^^ meta.prose - markup

// A line in stars is italics within a section, and a header once play has left it.

*The wind drops.*
// <- meta.prose markup.italic - markup.heading
//^^^^^^^^^^^^^^^ meta.prose markup.italic - markup.heading
[lit] !Jetty!
*Still the same section*
// <- markup.italic - markup.heading
//^^^^^^^^^^^^^^^^^^^^^^ markup.italic - markup.heading
!Jetty!

*After a jump*
//^^^^^^^^^^^ markup.heading.picture entity.name.section
map.svg
// <- string.other.path
//^^^^^ string.other.path
*A caption*
// <- markup.italic - markup.heading
//^^^^^^^^^ markup.italic - markup.heading
[lit] !Jetty! !END!
*After a pair*
//^^^^^^^^^^^ entity.name.section
map.svg
~ gold = 0; end "Drowned"
*After the end*
//^^^^^^^^^^^^ entity.name.section
map.svg
!END!
> Another option
  *He sighs.*
//^^^^^^^^^^^ markup.italic - markup.heading
  ~ end game = true
//  ^^^^^^^^ variable.other.readwrite
  *Again.*
//^^^^^^^^ markup.italic - markup.heading
  The file is called map.svg
//                   ^^^^^^^ meta.prose - string

// Jumps

!Crossing!
// <- meta.jump keyword.control.jump.begin
//^^^^^^^ string.other.link.section - meta.prose - entity
//       ^ keyword.control.jump.end
  !END!
// ^^^ meta.jump keyword.control.flow - string
  ! return !
//  ^^^^^^ keyword.control.flow
  !End of the road!
// ^^^^^^^^^^^^^^^ string.other.link.section
  !Round 2!!
// ^^^^^^^^ string.other.link.section
//         ^ keyword.control.jump.end
  !🚣 Пристань!
// ^^^^^^^^^^ string.other.link.section
//           ^ keyword.control.jump.end
  !!!
//^^^ meta.prose - meta.jump
  !Stop! she cries.
//^^^^^^^^^^^^^^^^^ meta.prose - meta.jump
  Go on !Crossing!
//      ^^^^^^^^^^ meta.prose - meta.jump
[strength > 3] !Inside! !The Door!
// <- meta.jump meta.check punctuation.section.brackets.begin
//^^^^^^^ meta.check variable.other.readwrite
//        ^ keyword.operator.comparison
//           ^ meta.check punctuation.section.brackets.end
//              ^^^^^^ string.other.link.section - meta.check
//                    ^ keyword.control.jump.end
//                      ^ keyword.control.jump.begin
//                       ^^^^^^^^ string.other.link.section
[!lit] !Round 2!! !END!
 // <- meta.check keyword.operator.logical
//      ^^^^^^^^ string.other.link.section
//                 ^^^ keyword.control.flow
[lit] !Round 2!!
//     ^^^^^^^^ string.other.link.section
[lit]!Up!!Down!
//    ^^ string.other.link.section
//      ^^ keyword.control.jump
//        ^^^^ string.other.link.section
[mark = "]"] !Inside!
//      ^^^ meta.check string.quoted
//            ^^^^^^ string.other.link.section
[A door slams]
// <- meta.prose - meta.check
//^^^^^^^^^^^^ meta.prose - meta.check
[Aside] What a night!
// <- meta.prose - meta.check - meta.jump
//^^^^^^^^^^^^^^^^^^^ meta.prose - meta.check - meta.jump

// Options

> Pay him
// <- meta.option keyword.control.option - meta.prose
//^^^^^^^ meta.option meta.prose
  > [once and gold >= 1] Pay *all* {gold}
//  ^^^^^^^^^^^^^^^^^^^^ meta.option meta.check - meta.prose
//   ^^^^ storage.modifier.once
//        ^^^ keyword.operator.word
//                 ^^ keyword.operator.comparison
//                       ^^^ meta.prose - meta.check
//                            ^^^ markup.italic
//                                  ^^^^ meta.braces variable.other
>[Once Bitten][Lie] Go
//^^^^^^^^^^^ meta.check variable.other - storage
//            ^^^^^^^^ meta.prose - meta.check
> \[Lie] "Never."
//^^ constant.character.escape
//  ^^^^^^^^^^^^^ meta.prose - meta.check - string
> [lit] \*Shrug*
//      ^^ constant.character.escape
//        ^^^^^^ meta.prose - markup
> Wait -> [for now]
//^^^^^^^^^^^^^^^^^ meta.prose - meta.check
> [never closed
//^^^^^^^^^^^^^ meta.prose - meta.check
  A reply.
//^^^^^^^^ meta.prose - meta.option

// Text

She said "go"; 2 + 2 = 4 and a | b // so there ~ 🙂
// <- meta.prose - string - keyword - comment - constant - invalid
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ meta.prose - string - keyword - comment - constant - invalid
\~ A line that starts with a mark \~
// <- constant.character.escape
// ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ meta.prose - meta.statement - constant
  \> Dear Tom
//^^ constant.character.escape - meta.option
  \<Not a header>
//  ^^^^^^^^^^^^^ meta.prose - markup
  \!Not a jump!
//  ^^^^^^^^^^^ meta.prose - meta.jump
  \// Not a comment
//    ^^^^^^^^^^^^^ meta.prose - comment
  \{gold}
//  ^^^^^ meta.prose - meta.braces
  \no escape
//^^^ meta.prose - constant
Some {{real braces}} and a lone } too.
//   ^^ constant.character.escape
//     ^^^^^^^^^^^ meta.prose - meta.braces
//                ^^ constant.character.escape
//                              ^^^^^^ meta.prose - invalid - punctuation
🙂🙂 {gold} coin{gold != 1:s}.
// ^ meta.braces punctuation.section.embedded.begin
//  ^^^^ meta.prose meta.expression variable.other
//      ^ punctuation.section.embedded.end - meta.expression
//        ^^^^ meta.prose - meta.braces
//                  ^^ keyword.operator.comparison
//                      ^ keyword.control.conditional.then
//                       ^ meta.prose meta.braces - meta.expression
//                         ^ meta.prose - meta.braces
So {a: x|{b: y}} | z
//     ^ meta.braces - meta.expression
//      ^ keyword.control.conditional.else
//        ^ meta.braces meta.braces variable.other
//           ^ meta.braces meta.braces - meta.expression
//            ^^ punctuation.section.embedded.end - constant
//               ^^^ meta.prose - meta.braces - keyword
So {a || b: it's 10:30, "sir" {{|or not} then
//    ^^ keyword.operator.logical
//          ^^^^^^^^^^^^^^^^^ meta.braces - meta.expression - string - keyword - invalid
//                            ^^ constant.character.escape
//                               ^^^^^^ meta.braces - keyword
//                                       ^^^^ - meta.braces
So {mark = "}:": yes} then
//         ^^^^ string.quoted
//               ^^^ meta.braces - meta.expression
//                    ^^^^ - meta.braces
So {a: one|two|three}
//            ^ invalid.illegal

// Emphasis

A *quiet* and **loud** and ***both*** word
//^ punctuation.definition.italic.begin
//^^^^^^^ markup.italic - markup.bold
//        ^^^ - markup
//            ^^^^^^^^ markup.bold - markup.italic
//                         ^^^^^^^^^^ markup.bold markup.italic
//                                    ^^^^ - markup
A *one **two** three* and **four *five*** six
// ^^^ markup.italic - markup.bold
//       ^^^ markup.italic markup.bold
//             ^^^^^ markup.italic - markup.bold
//                          ^^^^ markup.bold - markup.italic
//                                ^^^^ markup.bold markup.italic
//                                        ^^^ - markup
It is un*believ*able, “*Run!*” これは*大事*です
//       ^^^^^^ markup.italic
//              ^^^^ - markup
//                      ^^^^ markup.italic
//                                 ^^ markup.italic
//                                    ^^ - markup
A *purse of {gold * 2} coins* and {lit: *this*|that}
//           ^^^^ markup.italic variable.other
//                ^ keyword.operator.arithmetic
//                     ^^^^^ markup.italic
//                                       ^^^^ meta.braces markup.italic
//                                             ^^^^ meta.braces - markup
So 2 * 3 * 4, 2*3*4, d*mn and bl*st, f*** it
// <- meta.prose - markup
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ meta.prose - markup
An *unclosed and **bold** star
// ^^^^^^^^^^^^^ - markup
//               ^^^^^^^^ markup.bold - markup.italic
\*sigh* *yes*
//^^^^^ - markup
//      ^^^^^ markup.italic
***
// <- meta.separator - markup
//^ meta.separator - markup
  * * *
//^^^^^ meta.separator - markup

// Statements

~ gold += 1; Has Key = true; debt –= 2.5
//^^^^ variable.other.readwrite
//     ^^ keyword.operator.assignment
//         ^ punctuation.terminator
//           ^^^^^^^ variable.other.readwrite
//                                ^^ keyword.operator.assignment
//                                   ^^^ constant.numeric
~ image x.png "words; more words"; music rain.mp3; music OFF
//^^^^^ keyword.other.media
//      ^^^^^ string.other.path - meta.prose
//            ^^^^^^^^^^^^^^^^^^^ meta.prose string.quoted
//                                 ^^^^^ keyword.other.media
//                                       ^^^^^^^^ string.other.path
//                                                       ^^^ constant.language
~ image art/old mill.jpeg “The miller’s house”
//      ^^^^^^^^^^^^^^^^^ string.other.path
//                        ^^^^^^^^^^^^^^^^^^^^ meta.prose string.quoted
~ image "a; b.png"; image Tom's map.png
//      ^^^^^^^^^^ string.other.path
//                        ^^^^^^^^^^^^^ string.other.path - invalid
~ music volume = 3; player = 1; variety = 2
//^^^^^^^^^^^^ variable.other.readwrite - keyword
//                  ^^^^^^ variable.other.readwrite - keyword
//                              ^^^^^^^ variable.other.readwrite - storage
~ sound old door.wav; background cafe.png; background OFF
//^^^^^ keyword.other.media
//      ^^^^^^^^^^^^ string.other.path
//                    ^^^^^^^^^^ keyword.other.media
//                               ^^^^^^^^ string.other.path
//                                                    ^^^ constant.language.off
~ pause; PAUSE 1.5; reset oil, crew
//^^^^^ keyword.control
//       ^^^^^ keyword.control
//             ^^^ constant.numeric
//                  ^^^^^ keyword.control
//                        ^^^ variable
//                             ^^^^ variable
~ award "Silver; Tongue" "Talk"; checkpoint Chapter 2; x = 1
//^^^^^ keyword.other.award
//      ^^^^^^^^^^^^^^^^^^^^^^^ meta.prose string.quoted
//                               ^^^^^^^^^^ keyword.other.checkpoint
//                                          ^^^^^^^^^ string.quoted
//                                                     ^ variable
~ sound level = 3; sound(2); pause(1); awards += 1; reset = true
//^^^^^^^^^^^ variable.other.readwrite - keyword
//                           ^^^^^ variable.function - keyword
//                                     ^^^^^^ variable - keyword
//                                                  ^^^^^ variable - keyword
~ sound(2)
//^^^^^ variable.function - keyword
Old Tom: {@mood sad} Down to {bar(oil, 10)}.
// <- support.type.speaker - meta.prose
//^^^^^ support.type.speaker - meta.prose
//     ^ punctuation.separator.speaker
//                   ^^^^^^^ meta.prose - support
//                            ^^^ support.function
ミラさん：こんにちは
// <- support.type.speaker
//^^ support.type.speaker
//   ^^^^^ meta.prose
She said: no. At 10:30.
// <- meta.prose - support
//^^^^^^^^^^ meta.prose - support
!Jetty!
~ keep calm = 1
//^^^^^^^^^ variable.other.readwrite - storage
~ speaker Mira
//^^^^^^^^^^^^ - storage - support
~ status Stats
//^^^^^^^^^^^^ - keyword - string
<Statements>
~ call The Toll; play duel.json; ring_bell(2); end "Drowned"
//^^^^ keyword.control.flow
//     ^^^^^^^^ string.other.link.section
//               ^^^^ keyword.control.import
//                    ^^^^^^^^^ string.other.path
//                               ^^^^^^^^^ variable.function
//                                             ^^^ keyword.control.flow
//                                                 ^^^^^^^^^ string.quoted

// Expressions

<Sums>
~ x = (1 + 2) * 3 / 4 % 5 − 6
//    ^ punctuation.section.parens.begin
//       ^ keyword.operator.arithmetic
//          ^ punctuation.section.parens.end
//            ^ keyword.operator.arithmetic
//                ^ keyword.operator.arithmetic
//                    ^ keyword.operator.arithmetic
//                        ^ keyword.operator.arithmetic
~ x = a == b && c ≠ d OR NOT e ≤ f
//      ^^ keyword.operator.comparison
//           ^^ keyword.operator.logical
//                ^ keyword.operator.comparison
//                    ^^ keyword.operator.word
//                       ^^^ keyword.operator.word
//                             ^ keyword.operator.comparison
~ x = android or notes and Room 2 and 2nd try and truest
//    ^^^^^^^ variable.other - keyword
//               ^^^^^ variable.other - keyword
//                         ^^^^^^ variable.other - constant
//                                    ^^^^^^^ variable.other - constant
//                                                ^^^^^^ variable.other - constant
~ x = Miller’s Key and золото + सोना + 金貨
//    ^^^^^^^^^^^^ variable.other - string - invalid
//                     ^^^^^^ variable.other
//                              ^^^^ variable.other
//                                     ^^ variable.other
~ x = min(a, ROLL(6)) + max + rank_for(b) + if(c, 1, 2) + visits("Hall")
//    ^^^ support.function
//         ^ punctuation.separator
//           ^^^^ support.function
//                      ^^^ variable.other - support
//                            ^^^^^^^^ variable.function - support
//                                          ^^ support.function
//                                                        ^^^^^^ support.function
//                                                               ^^^^^^ string.quoted
~ x = 'it's' + ‘it’s’ + „ja“ + «oui» + "a “b” c" + y
//    ^^^^^^ string.quoted
//             ^^^^^^ string.quoted
//                      ^^^^ string.quoted
//                             ^^^^^ string.quoted
//                                     ^^^^^^^^^ string.quoted
//                                               ^^^ - string
~ x = “mixed" + y
//    ^^^^^^^ string.quoted
//            ^^^ - string

// Options on one line, fallbacks and locked options

|Hut|
> Walk out !Long corridor!
//^^^^^^^^ meta.option meta.prose - meta.jump
//         ^ keyword.control.jump.begin
//          ^^^^^^^^^^^^^ meta.jump string.other.link.section - meta.prose
//                       ^ keyword.control.jump.end
> [once] Stop! Thief! !Round 2!! {#chase} {@mood cross}
//       ^^^^^^^^^^^^ meta.prose - meta.jump
//                     ^^^^^^^^ string.other.link.section
//                                 ^^^^^ entity.name.label
//                                          ^^^^ entity.name.tag
> *Leave* {#left} !END!
// ^^^^^ markup.italic
//          ^^^^ entity.name.label
//                 ^^^ meta.jump keyword.control.flow
> Halte ! Au voleur !
//^^^^^^^^^^^^^^^^^^^ meta.prose - meta.jump
> [else] !Hut.tea!
// ^^^^ meta.check keyword.control.conditional.else
//        ^^^^^^^ string.other.link.section - meta.prose
> [else and once]
// ^^^^ keyword.control.conditional.else
//          ^^^^ storage.modifier.once
> [has key else "Needs {cost} [gold]"] Bribe
// ^^^^^^^ variable.other
//         ^^^^ keyword.control.conditional.else - variable
//               ^^^^^ meta.prose string.quoted
//                      ^^^^ meta.braces variable.other
//                            ^^^^^^ string.quoted
//                                     ^^^^^ meta.prose - meta.check - string
> [once else ""] Ask
// ^^^^ storage.modifier.once
//           ^^ string.quoted
//               ^^^ - meta.check
> [something else] Go
// ^^^^^^^^^^^^^^ variable.other - keyword
> Go !Hall!
*After an option*
//^^^^^^^^^^^^^^ entity.name.section
map.svg
!END!
|Hut|
> Go
  !Hall!
*The branches rejoin.*
//   ^^^^^^^^ markup.italic - markup.heading
*And go on*
//   ^^^^^ markup.italic - markup.heading

// Blocks, and statements with a check

~ if [visits("polite") and trust > 2]
//^^ keyword.control.conditional - support
//    ^^^^^^ meta.check support.function
  ~ else if [trust < 0]
//  ^^^^ keyword.control.conditional
//       ^^ keyword.control.conditional
//           ^^^^^ meta.check variable.other
~ ELSE
//^^^^ keyword.control.conditional
~ [gold = 1] gold += 1; call Toll
// ^^^^^^^^ meta.check
//           ^^^^ variable.other - meta.check
//                ^^ keyword.operator.assignment
//                           ^^^^ string.other.link.section
~ weight = 3; draw count += 1; if only = true; offer = 1
//^^^^^^ variable.other - keyword
//            ^^^^^^^^^^ variable.other - keyword
//                             ^^^^^^^ variable.other - keyword
//                                             ^^^^^ variable.other - keyword

// Constants, functions, lists, questions and rules

~ define SHOE = 1
//^^^^^^ storage.type
//       ^^^^ entity.name.constant
//              ^ constant.numeric
~ define fair(x, n) = x + n
//       ^^^^ entity.name.function
//            ^ variable.parameter
//               ^ variable.parameter
//                  ^ keyword.operator.assignment
//                    ^ meta.expression variable.other
~ define b = 2
//       ^ entity.name.constant
~ bag = list("a") + pick(b) + caps(c) + count(d) + has(e, "f")
//      ^^^^ support.function
//                  ^^^^ support.function
//                            ^^^^ support.function
//                                      ^^^^^ support.function
//                                                 ^^^ support.function
~ ask first name "Who; {title}?"
//^^^ keyword.control
//    ^^^^^^^^^^ variable.other
//                ^^^^ meta.prose string.quoted
//                      ^^^^^ meta.braces variable.other
~ expect [not dead] "Why"
//^^^^^^ keyword.control
//        ^^^ meta.check keyword.operator.word
//                   ^^^ meta.prose string.quoted

// Storylets

~ storylet high street "A hand" [heat > 2 and once]
//^^^^^^^^ keyword.other.storylet
//         ^^^^^^^^^^^ entity.name.type.pool
//                      ^^^^^^ meta.prose string.quoted
//                                            ^^^^ meta.check storage.modifier.once
~ weight heat * 2
//^^^^^^ keyword.other.storylet
//       ^^^^ meta.expression variable.other
~ priority 1
//^^^^^^^^ keyword.other.storylet
//         ^ constant.numeric
~ draw high street
//^^^^ keyword.control.flow
//     ^^^^^^^^^^^ entity.name.type.pool
~ offer street 3
//^^^^^ keyword.control.flow
//      ^^^^^^ entity.name.type.pool
//             ^ constant.numeric - entity

// Glue, labels, tags, links and varying text

He nods, and {+}
//            ^ meta.braces keyword.control.glue
Two cups. {#the tea} More
//         ^ keyword.control.label
//          ^^^^^^^ meta.label entity.name.label
//                   ^^^^ meta.prose - meta.braces
Oh. {@mood-2 very {mood}} {@loud} on
//    ^^^^^^ meta.tag entity.name.tag
//           ^^^^ string.unquoted
//                 ^^^^ meta.tag meta.expression variable.other
//                          ^^^^ entity.name.tag
//                                ^^ - meta.braces
Try {> the *{size}* door! !Hall!} now!
//   ^ meta.link keyword.control.option
//     ^^^ meta.link - meta.expression
//           ^^^^ markup.italic variable.other
//                  ^^^^^ meta.link - meta.jump
//                         ^^^^ meta.jump string.other.link.section
//                                ^^^^ - meta.link
So {~then: a|b||{~cycle: *c*|d|e}} f|g
//  ^^^^^ keyword.control.varying
//         ^ - meta.expression
//            ^^ keyword.control.conditional.else - invalid
//               ^^^^^^ keyword.control.varying
//                       ^^^ markup.italic
//                                 ^^^ - meta.braces - keyword
So {~shuffle: #1|2|3}
//  ^^^^^^^^ keyword.control.varying
//            ^^ - constant
So {~plural coins + 1: # coin|# coins|many} #
//  ^^^^^^^ keyword.control.varying
//          ^^^^^ meta.expression variable.other
//                     ^ constant.other.placeholder
//                       ^^^^ - meta.expression
//                                   ^^^^^ - invalid

// Nothing that is left open reaches the next line.

An {open brace
// ^ invalid.illegal
//  ^^^^^^^^^^ meta.prose - meta.braces
The next} line
// <- meta.prose - meta.braces - invalid
//^^^^^^^^^^^^ meta.prose - meta.braces - invalid
An {a: *open {b} part
The next|line}
// <- meta.prose - meta.braces - markup - keyword
//^^^^^^^^^^^^ meta.prose - meta.braces - markup - keyword
~ name = "Ana
//       ^ invalid.illegal
The next" line
// <- meta.prose - string - meta.statement
//^^^^^^^^^^^^ meta.prose - string - meta.statement
> [name = "Ana] Go
//        ^ invalid.illegal
//              ^^ meta.prose - meta.check
~ ask name "Who
~ define f(a,
~ if [a
> [a else "b
~ x = min(1,
The next) line
// <- meta.prose - meta.expression
//^^^^^^^^^^^^ meta.prose - meta.expression
~
>
An *open star
The next* line
// <- meta.prose - markup - meta.option - meta.statement
//^^^^^^^^^^^^ meta.prose - markup - meta.option - meta.statement
!END!
//^^ keyword.control.flow

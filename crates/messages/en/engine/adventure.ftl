## Playing an adventure. A word in backticks that starts with a colon is a command, and stays as it is.

adventure-gain-points =
    You gain { $points ->
        [one] { $points } point
       *[other] { $points } points
    }.
adventure-lose-points =
    You lose { $points ->
        [one] { $points } point
       *[other] { $points } points
    }.
adventure-saved = Saved.
adventure-done = Done.

## What is said to a line that no rule answers. One of these is picked.

adventure-no-answer-1 = Nothing here answers to that.
adventure-no-answer-2 = That has no effect that you can see.
adventure-no-answer-3 = The story has no reply to that yet.
adventure-no-answer-4 = Nothing comes of it.
adventure-no-answer-5 = That means nothing in this place.
adventure-no-answer-6 = Those words find nothing to hold on to.
adventure-no-answer-7 = Nobody has written what that does.
adventure-no-answer-8 = All stays as it was.
adventure-no-answer-9 = That gets no answer here.
adventure-no-answer-10 = Try putting it another way.
adventure-no-answer-11 = This place does not know those words.
# In these two, $reply is one of the sentences above.
adventure-no-answer-try-help = { $reply } Type `:help` for the commands.
adventure-no-answer-try-extend = { $reply } Type `:extend` to teach this scene an answer, or `:help`.

## Faults, which stop the game, and their hints.

adventure-missing-scene = there is no scene called `{ $name }`
adventure-missing-scene-hint = Write it, or take `edit = false` out of `talefold.toml`.
adventure-too-much-text = this turn has too much to show
adventure-too-much-text-hint = Split it among several rules.

## Why an input of the play protocol is refused.

adventure-takes-a-line = An adventure takes a typed line, such as { $example }.
adventure-unknown-command = `command` takes a command without its colon: one of { OR($commands) }.
adventure-question-stands = Answer the question first, or type `:cancel`.

## What the commands say.

adventure-help =
    Type what you want to do, in a few words. A line that starts with a colon is a command:
    `:look` shows the scene again.
    `:extend` teaches this scene a new answer. Send the player to a scene that does not exist, and you get to write it.
    `:description` changes what this scene says.
    `:thing` adds something to take or examine, and `:exits` adds a way out.
    `:cancel` leaves a question unanswered.
    `:restart` goes back to the start, and keeps your edits.
    `:quit` saves and stops.
    `:helpa` lists the rest.
adventure-more-help =
    Playing: `:look`, `:restart`, `:save`, `:quit`
    This scene's words: `:view`, `:description`, `:unanswered`
    Its rules: `:extend`, `:edit`, `:remove`, `:reorder`, `:cancel`
    The world: `:thing`, `:delete`, `:exits`, `:same`, `:reword`, `:buttons`
    Rules for every scene, or for one thing: `:extend everywhere`, `:extend lamp`
    This scene's picture and music: `:import image`, `:import music`, `:clear image`, `:clear music`
    Adventures: `:new`, `:change story`, `:import adventure`
    This program: `:help`, `:helpa`, `:about`, `:license`
    A rule's patterns are words or regular expressions, and `?lamp` is a check that it needs.
    Its actions: `pTEXT` prints, `gSCENE` goes, `+5` and `-5` score, `s` shows the score, `r` restarts, `q` ends, `x` extends, `l` lists the rules, and `~ lamp = true` sets a variable.
    With things: `move lamp to player`, `open box`, `do go north` and `continue`; and checks such as `?carrying("lamp")`.
adventure-about = This is Talefold { $version }, a toolkit for narrative games. It reads and writes the adventures of Grow, and shares no code with it.
adventure-licence = Talefold is free software, under the MIT licence or Apache-2.0, as you choose. An adventure belongs to whoever wrote it.
adventure-nothing-to-cancel = There is nothing to cancel.
adventure-cancelled = Cancelled.
adventure-closed-to-editing = This adventure is closed to editing.
adventure-no-rules-yet = This scene has no rules yet. Type `:extend` to write one.
# Here and below, $rules is a numbered list with a line for each rule, or else adventure-no-rules.
adventure-view =
    Scene: { $name }
    Description: { $description }
    { $rules }
adventure-no-rules = It has no rules.
# Stands in the list of rules for patterns or actions that a rule lacks.
adventure-no-items = (none)
adventure-none-unanswered = Nothing typed here is waiting for an answer.
adventure-unanswered =
    Typed here, with no answer yet:
    { $lines }

## Questions about a scene and its rules. $items is a numbered list, with a line for each pattern or action.

adventure-ask-patterns = What might a player type? Type each word or pattern on a line of its own, then a blank line.
adventure-ask-more-patterns = Any patterns to add? Type each word or pattern on a line of its own, then a blank line.
adventure-ask-actions =
    What happens then? Type each action on a line of its own, then a blank line.
    `pSome words` prints them, `gcellar` goes to that scene, even a new one, and `+5` scores.
adventure-ask-more-actions =
    Any actions to add? Type each action on a line of its own, then a blank line.
    `pSome words` prints them, `gcellar` goes to that scene, even a new one, and `+5` scores.
adventure-ask-description = What should this scene say?
adventure-ask-new-scene = Nobody has been to “{ $name }” before. What is it like there?
adventure-ask-rule-to-remove =
    { $rules }
    Which rule should go? Type its number.
adventure-ask-rule-to-edit =
    { $rules }
    Which rule do you want to change? Type its number.
adventure-ask-part-of-rule =
    1. Its patterns
    2. Its actions
    3. The order of its actions
    Which? Type a number.
adventure-ask-pattern-to-edit =
    { $items }
    Type the number of the pattern to change, or a blank line to move on.
adventure-ask-action-to-edit =
    { $items }
    Type the number of the action to change, or a blank line to move on.
adventure-ask-new-pattern = What should that pattern be? A blank line deletes it.
adventure-ask-new-action = What should that action be? A blank line deletes it.
# $items lists either rules or actions.
adventure-ask-order =
    { $items }
    Type all of their numbers in the order that you want, with spaces between.
adventure-ask-order-of-no-rules =
    It has no rules.
    There is nothing to put in order, so leave this line blank.
adventure-ask-order-of-no-actions = There is nothing to put in order, so leave this line blank.
adventure-question-is-stale = The rules have been changed elsewhere. Type `:cancel`, and begin again.

## What an edit has done.

adventure-scene-made = The scene is made. Type `:extend` to give it a way out.
adventure-description-changed = The description is changed.
adventure-rule-added = The rule is added.
adventure-rule-added-incomplete = The rule is added, but does nothing until it has both a pattern and an action. Type `:edit` for that.
adventure-rule-added-shadowed = The rule is added, but rule { $number } answers “{ $words }” first. Type `:reorder` to change that.
adventure-rule-changed = The rule is changed.
adventure-rule-removed = The rule is removed.
adventure-rules-reordered = The rules are in that order.
adventure-actions-reordered = The actions are in that order.
adventure-answer-is-stale = That was not used, because the rules were changed elsewhere after the question was asked.

## Why an answer or an edit is refused.

# $reason is one or more whole sentences, such as those below.
adventure-try-again = { $reason } Try again, or type `:cancel`.
adventure-command-during-question = A command cannot be run until this question is out of the way.
adventure-backtick-in-answer = An answer cannot hold a backtick. Try ' in its place.
adventure-not-one-line = That has a line break or a control character in it, and must be one plain line.
adventure-blank-description = A description cannot be blank.
adventure-not-a-listed-number =
    { $count ->
        [1] The only number here is 1.
       *[other] That is not a number from 1 to { $count }.
    }
adventure-not-an-order =
    { $count ->
        [0] There is nothing to put in order, so leave the line blank.
       *[other] An order has each number from 1 to { $count } once, with spaces between.
    }
adventure-separator-in-item = A pattern or an action cannot hold a backtick or ->, because the file uses them. Try ' or →.
adventure-rule-is-gone = That rule is no longer there.
# Only a mistake in a page's editor gives this. $error is from the reader of JSON.
adventure-unreadable-change = That change cannot be read: { $error }.
# $hint is one of the three below.
adventure-invalid-action = `{ $action }` is not an action. { $hint }
adventure-action-lacks-scene = Put a scene's name straight after the g, as in gcellar.
# $sign is + or -.
adventure-action-lacks-points = Put a whole number straight after the { $sign }, up to { $most }, as in { $sign }5.
adventure-action-forms = To print it, write `{ $printed }`. An action starts with p to print, g to go to a scene, + or - to score, or ~ for a statement; or it is just one of the letters s, r, q, x and l.
# $reason is one of the clauses in the next group, and $hint is adventure-pattern-hint.
adventure-invalid-pattern = `{ $pattern }` is not a valid pattern: { $reason }. { $hint }
adventure-pattern-hint = To match one of the marks \ . * + ? ( ) [ ] {"{ }"} | ^ $ itself, put \ before it.

## What is wrong with a pattern. "It" is the pattern.

adventure-pattern-too-large = it is too large
adventure-pattern-unusable = it is too large, or has a class or a look-behind that cannot be used
adventure-pattern-unopened-group = it has a ) with no ( before it
adventure-pattern-unclosed-group = it has a ( that is never closed
adventure-pattern-unclosed-class = it has a [ that is never closed
adventure-pattern-nothing-to-repeat = it has a *, +, ? or {"{"} with nothing before it to repeat
adventure-pattern-no-count = its {"{"} is not followed by a count, as in {"{2}"} or {"{1,3}"}
adventure-pattern-counts-reversed = its counts are the wrong way round
adventure-pattern-too-deep = its brackets are too deeply nested
adventure-pattern-group-name = a group's name must be letters and digits, and used once
adventure-pattern-unknown-flag = its (? is followed by nothing that has a meaning there
adventure-pattern-range-reversed = it has a range that runs backwards, once its letters are capitals
adventure-pattern-escape-in-class = it has an escape that cannot stand inside [ ]
adventure-pattern-ends-in-backslash = it ends in a \
adventure-pattern-unknown-group = its \k<…> names no group before it
adventure-pattern-unknown-escape = it has a \ before a letter or number that has no meaning there
adventure-pattern-no-class-name = its \p is not followed by the name of a class, as in \p{"{L}"}

## A scene's picture and music. $medium is "picture" or "music".

adventure-ask-media =
    { $medium ->
        [picture] Which picture should this scene have? Type its path, or drop it here.
       *[music] Which music should this scene have? Type its path, or drop it here.
    }
adventure-no-media =
    { $medium ->
        [picture] This scene has no picture.
       *[music] This scene has no music.
    }
adventure-media-stored =
    { $medium ->
        [picture] This scene's picture is in place.
       *[music] This scene's music is in place.
    }
adventure-media-removed =
    { $medium ->
        [picture] This scene's picture is gone.
       *[music] This scene's music is gone.
    }
adventure-scene-cannot-have-media = A scene's picture and music are files named for it, and this scene's name cannot be a file's.
adventure-names-no-file = That names no file.

## The library of adventures.

adventure-no-library = There is only this adventure here. To keep several, and to make new ones, run `talefold grow`.
adventure-library-is-empty = You have no adventures yet. Type `:new` to begin one.
adventure-waiting-for-list = One moment.
# $names is a numbered list, with a line for each adventure.
adventure-ask-adventure =
    { $names }
    Which adventure? Type its number.
adventure-ask-name = What is the new adventure called? Leave it blank for “{ $offered }”.
adventure-ask-zip = Which zip holds the adventure? Type its path, or drop it here.
adventure-ask-zip-name = You have an adventure of that name already. What is this one called? Leave it blank for “{ $offered }”.
adventure-name-taken = You have an adventure of that name already.
adventure-name-has-marks = A name becomes a file's name, so it cannot hold / \ : * ? " < > or |.
adventure-name-has-dot-or-space = A name cannot start or end with a dot or a space.
adventure-name-too-long = That is too long for a file's name.
adventure-name-reserved = Windows keeps that name for itself.

## These are written into a story file, so none may hold a backtick or a line break.

# The first scene of a new adventure.
adventure-first-description = This is where it all begins, and nothing has been written yet. Type :description to say what is here, and :extend to teach this place its first answer.
# The one scene that is played while no adventure of the library is open, and its answer to any line.
adventure-welcome-scene = No adventure is open
adventure-welcome-description = An adventure is written by playing it, one answer at a time.
adventure-welcome-answer = Type *:new* to begin an adventure, *:change story* to open one, or *:import adventure* to bring one in.

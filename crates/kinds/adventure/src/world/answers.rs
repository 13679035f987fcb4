//! The standard answers, and an author's own words for them.

use talefold_messages::{capitalised, catalogue, message};

use super::World;

macro_rules! answers {
    ($($answer:ident = $id:ident($($blank:ident),*),)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Answer { $($answer,)+ }

        /// Each with its message's id and the names of its blanks.
        const ANSWERS: &[(Answer, &str, &[&str])] = &[$((Answer::$answer, catalogue::$id::ID, &[$(stringify!($blank)),*]),)+];

        impl Answer {
            fn standard(self, fillings: &[&str]) -> String {
                let mut fillings = fillings.iter().copied();
                let mut next = || talefold_messages::Arg::from(fillings.next().unwrap_or_default());
                match self { $(Answer::$answer => message!($id $(, $blank = next())*),)+ }.text
            }
        }
    };
}

answers! {
    Here = world_here(things),
    Inside = world_inside(thing, things),
    OnTop = world_on_top(thing, things),
    Held = world_held(thing, things),
    ExitsHere = world_exits_here(things),
    Exits = world_exits(things),
    ThatWay = world_that_way(),
    NoExits = world_no_exits(),
    Carrying = world_carrying(things),
    CarryingNothing = world_carrying_nothing(),
    NothingSpecial = world_nothing_special(thing),
    FoundNothing = world_found_nothing(thing),
    Yourself = world_yourself(),
    Taken = world_taken(thing),
    AlreadyHave = world_already_have(thing),
    Fixed = world_fixed(thing),
    TakePerson = world_take_person(thing),
    Kept = world_kept(thing, other),
    Dropped = world_dropped(thing),
    NotHolding = world_not_holding(thing),
    PutIn = world_put_in(thing, other),
    PutOn = world_put_on(thing, other),
    CannotHold = world_cannot_hold(thing, other),
    Given = world_given(thing, other),
    Shown = world_shown(thing, other),
    NotAPerson = world_not_a_person(thing),
    Opened = world_opened(thing),
    Closed = world_closed(thing),
    CannotOpen = world_cannot_open(thing),
    AlreadyOpen = world_already_open(thing),
    AlreadyClosed = world_already_closed(thing),
    IsClosed = world_is_closed(thing),
    IsLocked = world_is_locked(thing),
    Unlocked = world_unlocked(thing, other),
    Locked = world_locked(thing, other),
    NoLock = world_no_lock(thing),
    AlreadyUnlocked = world_already_unlocked(thing),
    AlreadyLocked = world_already_locked(thing),
    NoKey = world_no_key(thing),
    WrongKey = world_wrong_key(thing, other),
    NoWay = world_no_way(),
    CannotEnter = world_cannot_enter(thing),
    NoEffect = world_no_effect(thing, word),
    NoNeed = world_no_need(word),
    Nobody = world_nobody(),
    NoReply = world_no_reply(thing),
    Smell = world_smell(),
    Listen = world_listen(),
    Wait = world_wait(),
    Inedible = world_inedible(thing),
    Violence = world_violence(thing),
    NothingForAll = world_nothing_for_all(word),
    NotHere = world_not_here(),
    Unimportant = world_unimportant(),
    UnknownWord = world_unknown_word(word),
    UnknownVerb = world_unknown_verb(thing, word),
    NotUnderstood = world_not_understood(),
    DidYouMean = world_did_you_mean(word),
    Which = world_which(things),
    What = world_what(word),
    WhatWith = world_what_with(word, thing, other),
    NoIt = world_no_it(word),
    NoAgain = world_no_again(),
    NoQuestion = world_no_question(),
    NeverMind = world_never_mind(),
    Help = world_help(),
    NoHint = world_no_hint(),
}

impl Answer {
    pub(crate) fn all() -> impl Iterator<Item = Answer> {
        ANSWERS.iter().map(|(answer, ..)| *answer)
    }

    pub(crate) fn named(name: &str) -> Option<Answer> {
        Answer::all().find(|answer| answer.name().eq_ignore_ascii_case(name))
    }

    /// What the world file calls it.
    pub(crate) fn name(self) -> &'static str {
        ANSWERS[self as usize].1.trim_start_matches("world-")
    }

    /// As they are written: `{thing}`.
    pub(crate) fn blanks(self) -> Vec<String> {
        ANSWERS[self as usize].2.iter().map(|blank| format!("{{{blank}}}")).collect()
    }

    /// As an author would write the standard words.
    pub(crate) fn standard_text(self) -> String {
        self.standard(&Vec::from_iter(self.blanks().iter().map(String::as_str)))
    }
}

/// The name and the standard words of each answer.
pub fn standard_answers() -> impl Iterator<Item = (&'static str, String)> {
    Answer::all().map(|answer| (answer.name(), answer.standard_text()))
}

impl World {
    pub(crate) fn reworded(&self, answer: Answer) -> Option<&str> {
        self.reworded.iter().find(|(own, _)| *own == answer).map(|(_, text)| text.as_str())
    }

    /// `fillings` are for its blanks, in order. Any more are passed over.
    pub(crate) fn answer(&self, answer: Answer, fillings: &[&str]) -> String {
        let Some(text) = self.reworded(answer) else { return capitalised(&answer.standard(fillings)) };
        let blanks = ANSWERS[answer as usize].2.iter().zip(fillings);
        capitalised(&blanks.fold(text.to_owned(), |text, (blank, filling)| {
            let capital = format!("{{{}}}", capitalised(blank));
            text.replace(&format!("{{{blank}}}"), filling).replace(&capital, &capitalised(filling))
        }))
    }
}

//! What each verb does when no rule answers it.

use talefold_core::Fault;
use talefold_messages::message;

use super::{RunResult, Runner};
use crate::command::Command;
use crate::world::answers::Answer;
use crate::world::parser::Action;
use crate::world::vocabulary::{Object, Verb};
use crate::world::{Lock, Place, Question, Queued, Trait};

/// What comes of a standard action.
enum Outcome {
    /// The answer's blanks are filled with the names of these things.
    Says(Answer, Option<u32>, Option<u32>),
    /// These must be done first. It is then tried once more.
    Needs(Vec<Action>),
    Means(Action),
    Done,
}

use Outcome::{Done, Means, Needs, Says};

fn about(answer: Answer, thing: u32) -> Outcome {
    Says(answer, Some(thing), None)
}

fn plainly(answer: Answer) -> Outcome {
    Says(answer, None, None)
}

impl Runner<'_, '_> {
    pub(super) fn act(&mut self, action: &Action, queued: &Queued) -> RunResult {
        let world = self.world();
        let word = world.vocabulary.word_for(action.verb);
        let outcome = match action.thing {
            _ if action.verb == Verb::Save => return self.run_command(Command::Save),
            Some(thing) => self.act_on(thing, action)?,
            None if action.verb.object() == Object::Needed => {
                let after = self.adventure.parser(self.sight()).ending(action.verb, action.other);
                self.ask_player(
                    Question { before: word.to_owned(), after, ..Question::default() },
                    Answer::What,
                    &[word],
                );
                Done
            }
            None => self.act_alone(action, queued)?,
        };
        let implied = |action: &Action| Queued { is_implied: true, ..Queued::of(action.line(world)) };
        match outcome {
            // The rule that unlocked it has opened it too.
            Says(Answer::AlreadyOpen, ..) if queued.is_retry => {}
            Says(answer, thing, other) => {
                let names = thing.into_iter().chain(other).map(|at| &*world.thing(at).definite);
                self.say(answer, &Vec::from_iter(names.chain([word])));
            }
            // Whatever stopped the first action has said why.
            Needs(_) if queued.is_retry => {}
            Needs(first) => {
                let retry = Queued { is_retry: true, skips_rules: queued.skips_rules, ..implied(action) };
                self.now().queue.extend([retry].into_iter().chain(first.iter().rev().map(implied)));
            }
            Means(action) => self.now().queue.push(implied(&action)),
            Done => {}
        }
        Ok(None)
    }

    fn act_alone(&mut self, action: &Action, queued: &Queued) -> Result<Outcome, Fault> {
        match action.verb {
            Verb::Look if action.words.is_empty() => self.describe()?,
            Verb::Look => return Ok(plainly(Answer::ThatWay)),
            Verb::Exits if self.list_exits(Answer::Exits) => {}
            Verb::Exits => return Ok(plainly(Answer::NoExits)),
            Verb::Inventory => self.list_carried(),
            Verb::Score => self.show_score(),
            Verb::Go => return Ok(self.go_by(&action.words)),
            Verb::Again => match self.now().last_line.clone().filter(|_| !queued.is_implied) {
                Some(line) => self.now().queue.push(Queued { is_implied: true, ..Queued::of(&*line) }),
                None => return Ok(plainly(Answer::NoAgain)),
            },
            Verb::Undo => self.notice(message!(world_use_command, command = ":undo")),
            Verb::Restart => self.notice(message!(world_use_command, command = Command::Restart.line())),
            Verb::Quit => self.notice(message!(world_use_command, command = Command::Quit.line())),
            verb => {
                return Ok(plainly(match verb {
                    Verb::Wait => Answer::Wait,
                    Verb::Help => Answer::Help,
                    Verb::Hint => Answer::NoHint,
                    Verb::Yes | Verb::No => Answer::NoQuestion,
                    Verb::Smell => Answer::Smell,
                    Verb::Listen => Answer::Listen,
                    Verb::Talk if self.ask_whom(action) => return Ok(Done),
                    Verb::Talk => Answer::Nobody,
                    _ => Answer::NoNeed,
                }));
            }
        }
        Ok(Done)
    }

    /// Says whether there is anyone to talk to.
    fn ask_whom(&mut self, action: &Action) -> bool {
        let (world, choices) = (self.world(), self.adventure.parser(self.sight()).people().to_vec());
        let items = Vec::from_iter(choices.iter().map(|thing| &world.thing(*thing).definite));
        let before = world.vocabulary.word_for(Verb::Talk).to_owned();
        let (after, has_anyone) = (action.line(world)[before.len()..].to_owned(), !choices.is_empty());
        if has_anyone {
            let question = Question { before, after, choices, is_yes_or_no: false };
            self.ask_player(question, Answer::Which, &[&message!(world_either, items).text]);
        }
        has_anyone
    }

    fn go_by(&mut self, way: &str) -> Outcome {
        let view = self.sight();
        let Some(exit) = self.adventure.parser(view).exit_named(&view.world.vocabulary.phrase(way)) else {
            if !way.is_empty() {
                self.say(Answer::NoWay, &[]);
            }
            self.now().queue.clear();
            return if self.list_exits(Answer::Exits) || !way.is_empty() { Done } else { plainly(Answer::NoExits) };
        };
        if let Some(door) = exit.door.filter(|door| view.can_see(*door) && view.state.of(*door).lock != Lock::Open) {
            return Needs(vec![Action::of(Verb::Open, Some(door), None)]);
        }
        let steps = self.adventure.rule((self.adventure.exits_set(), exit.rule)).steps.clone();
        self.state.pending.extend(steps);
        Done
    }

    fn act_on(&mut self, at: u32, action: &Action) -> Result<Outcome, Fault> {
        let (thing, now) = (self.world().thing(at), self.now().of(at));
        let on_it = |verb: Verb| Action::of(verb, Some(at), action.other);
        Ok(match (action.verb, action.other) {
            (Verb::Examine, _) => return self.examine(at),
            (Verb::Go, _) => Means(Action::going(&action.words)),
            (Verb::Read, _) => Means(on_it(Verb::Examine)),
            (Verb::Search, _) if now.lock != Lock::Open && thing.is(Trait::Container) => Needs(vec![on_it(Verb::Open)]),
            (Verb::Search, _) if self.list_contents(at, &self.sight().in_sight()) => Done,
            (Verb::Search, _) => about(Answer::FoundNothing, at),
            (Verb::Take, _) => self.take(at),
            (Verb::Drop, Some(other)) if self.world().thing(other).can_hold() => Means(on_it(Verb::Put)),
            (Verb::Drop, _) if !self.sight().is_carried(at) => about(Answer::NotHolding, at),
            (Verb::Drop, _) => self.put(at, Place::Scene(self.state.scene), about(Answer::Dropped, at)),
            (Verb::Put | Verb::Give | Verb::Show, Some(other)) => self.hand_over(action.verb, at, other),
            (Verb::Use, other) if self.opened_by(at, other).is_some() => {
                Means(Action::of(Verb::Unlock, self.opened_by(at, other), Some(at)))
            }
            (Verb::Use, Some(other)) if self.world().thing(other).is(Trait::Person) && thing.is_portable() => {
                Means(on_it(Verb::Show))
            }
            (Verb::Use, None) if thing.can_open() && !thing.is_portable() => Means(on_it(Verb::Open)),
            (Verb::Put | Verb::Give | Verb::Show | Verb::Use, None)
                if action.verb != Verb::Use || thing.is_portable() =>
            {
                self.ask_for_other(action);
                Done
            }
            (Verb::Open | Verb::Close | Verb::Unlock | Verb::Lock, other) => self.work_lock(action.verb, at, other),
            (Verb::Enter, _) => about(Answer::CannotEnter, at),
            (Verb::Talk, _) => about(if thing.is(Trait::Person) { Answer::NoReply } else { Answer::NotAPerson }, at),
            (Verb::Smell, _) => plainly(Answer::Smell),
            (Verb::Listen, _) => plainly(Answer::Listen),
            (Verb::Eat, _) => about(Answer::Inedible, at),
            (Verb::Attack | Verb::Cut, _) => about(Answer::Violence, at),
            (verb, _) if verb.object() == Object::Anything || verb == Verb::Knock => plainly(Answer::NoNeed),
            _ => about(Answer::NoEffect, at),
        })
    }

    fn examine(&mut self, at: u32) -> Result<Outcome, Fault> {
        let own = self.adventure.rule_set(self.adventure.thing_set(at));
        let has_description = !own.text.description.is_empty();
        if has_description {
            self.print(&own.description, own.span)?;
        }
        let is_shut = self.now().of(at).lock != Lock::Open && self.world().thing(at).is(Trait::Container);
        Ok(match self.list_contents(at, &self.sight().in_sight()) {
            false if is_shut => about(Answer::IsClosed, at),
            false if !has_description => about(Answer::NothingSpecial, at),
            _ => Done,
        })
    }

    fn take(&mut self, at: u32) -> Outcome {
        let (world, place) = (self.world(), self.now().of(at).place);
        match place {
            Place::Player => about(Answer::AlreadyHave, at),
            _ if world.thing(at).is(Trait::Person) => about(Answer::TakePerson, at),
            // What the player has given can be taken back.
            Place::Thing(holder)
                if world.thing(holder).is(Trait::Person) && world.start[at as usize].place == place =>
            {
                Says(Answer::Kept, Some(at), Some(holder))
            }
            _ => self.put(at, Place::Player, about(Answer::Taken, at)),
        }
    }

    fn put(&mut self, at: u32, place: Place, outcome: Outcome) -> Outcome {
        if !self.world().thing(at).is_portable() || self.now().of(at).place == Place::Everywhere {
            return about(Answer::Fixed, at);
        }
        self.now().of_mut(at).place = place;
        outcome
    }

    fn hand_over(&mut self, verb: Verb, at: u32, other: u32) -> Outcome {
        let (view, receiver) = (self.sight(), self.world().thing(other));
        let says = |answer: Answer| Says(answer, Some(at), Some(other));
        let answer = match verb {
            Verb::Put if receiver.is(Trait::Person) => return Means(Action::of(Verb::Give, Some(at), Some(other))),
            Verb::Put if !receiver.can_hold() => return says(Answer::CannotHold),
            Verb::Put if receiver.is(Trait::Container) => Answer::PutIn,
            Verb::Put => Answer::PutOn,
            _ if !receiver.is(Trait::Person) => return about(Answer::NotAPerson, other),
            Verb::Show => return says(Answer::Shown),
            _ => Answer::Given,
        };
        let first =
            [(Verb::Take, at, !view.is_carried(at)), (Verb::Open, other, view.state.of(other).lock != Lock::Open)];
        let first = first
            .into_iter()
            .filter(|(.., is_needed)| *is_needed)
            .map(|(verb, thing, _)| Action::of(verb, Some(thing), None));
        match Vec::from_iter(first) {
            _ if view.state.would_enclose(at, Place::Thing(other)) => says(Answer::CannotHold),
            first if !first.is_empty() => Needs(first),
            _ => self.put(at, Place::Thing(other), says(answer)),
        }
    }

    /// The locked thing that this is the key of: `wanted`, or else one in sight.
    fn opened_by(&self, key: u32, wanted: Option<u32>) -> Option<u32> {
        let view = self.sight();
        let fits =
            |thing: &u32| view.world.thing(*thing).key == Some(key) && view.state.of(*thing).lock == Lock::Locked;
        wanted.map_or_else(|| view.in_sight(), |wanted| vec![wanted]).into_iter().find(fits)
    }

    fn work_lock(&mut self, verb: Verb, at: u32, offered: Option<u32>) -> Outcome {
        let (view, thing) = (self.sight(), self.world().thing(at));
        let key = offered.or(thing.key.filter(|key| view.is_carried(*key) && view.can_see(*key)));
        let (lock, answer) = match (verb, view.state.of(at).lock) {
            (Verb::Open | Verb::Close, _) if !thing.can_open() => return about(Answer::CannotOpen, at),
            (Verb::Open, Lock::Open) => return about(Answer::AlreadyOpen, at),
            (Verb::Open, Lock::Locked) if key.is_some() => return Needs(vec![Action::of(Verb::Unlock, Some(at), key)]),
            (Verb::Open, Lock::Locked) => return about(Answer::IsLocked, at),
            (Verb::Open, _) => (Lock::Open, Answer::Opened),
            (Verb::Close, Lock::Open) => (Lock::Closed, Answer::Closed),
            (Verb::Close, _) => return about(Answer::AlreadyClosed, at),
            (_, lock) if lock != Lock::Locked && thing.key.is_none() && !thing.is(Trait::Locked) => {
                return about(Answer::NoLock, at);
            }
            (Verb::Lock, Lock::Locked) => return about(Answer::AlreadyLocked, at),
            (Verb::Unlock, Lock::Open | Lock::Closed) => return about(Answer::AlreadyUnlocked, at),
            (_, lock) => match key {
                None => return about(Answer::NoKey, at),
                Some(_) if key != thing.key => return Says(Answer::WrongKey, Some(at), key),
                Some(key) if !view.is_carried(key) => return Needs(vec![Action::of(Verb::Take, Some(key), None)]),
                _ if lock == Lock::Open => return Needs(vec![Action::of(Verb::Close, Some(at), None)]),
                _ if verb == Verb::Lock => (Lock::Locked, Answer::Locked),
                _ => (Lock::Closed, Answer::Unlocked),
            },
        };
        self.now().of_mut(at).lock = lock;
        self.say(answer, &[&thing.definite, key.map_or("", |key| &self.world().thing(key).definite)]);
        if lock == Lock::Open {
            self.list_contents(at, &self.sight().in_sight());
        }
        Done
    }
}

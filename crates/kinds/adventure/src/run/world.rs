//! Plays a line in a world: by the first rule that answers it, or else by its standard action, in `verbs`.

use std::sync::Arc;

use talefold_core::{Event, Fault, Turn, shortened};
use talefold_messages::message;

use super::{RunResult, Runner, SHORT_NOTICE_COST};
use crate::program::{Effect, Rule, Step};
use crate::world::answers::Answer;
use crate::world::parser::{Action, LONGEST_READ, Reading, Unclear};
use crate::world::rules::Understood;
use crate::world::vocabulary::{Verb, Word};
use crate::world::{Lock, Place, Question, Queued, View, World, WorldState};

/// So that one turn can hold 200 of them.
const DO_COST: i64 = Turn::FUEL / 200;

/// Whether several lines are one verb's things, and not several commands.
fn is_list(verb: Verb) -> bool {
    verb != Verb::Go
}

impl<'a> Runner<'a, '_> {
    pub(super) fn world(&self) -> &'a World {
        self.adventure.world.as_ref().expect("only an adventure with a world gets here")
    }

    pub(super) fn now(&mut self) -> &mut WorldState {
        self.state.world.as_mut().expect("an adventure with a world has its state")
    }

    pub(super) fn sight(&self) -> View<'_> {
        self.adventure.view(self.state).expect("an adventure with a world has its state")
    }

    pub(super) fn say(&mut self, answer: Answer, fillings: &[&str]) {
        self.turn.fuel -= SHORT_NOTICE_COST;
        if self.turn.sink.is_watched() && self.turn.fuel > -Turn::FUEL {
            let text = self.world().answer(answer, fillings);
            if !text.is_empty() {
                self.turn.sink.emit(Event::text(text, false));
            }
        }
    }

    /// Takes the line as the answer to the question that stands, if it can be one.
    pub(super) fn take_world_line(&mut self, line: &str) -> RunResult {
        let question = self.now().question.take();
        let parser = self.adventure.parser(self.sight());
        let line = match question.as_deref() {
            Some(Question { before, is_yes_or_no: true, .. }) => match parser.read(line) {
                Reading::Action(Action { verb: Verb::Yes, .. }) => before,
                Reading::Action(Action { verb: Verb::No, .. }) => {
                    self.say(Answer::NeverMind, &[]);
                    return Ok(None);
                }
                _ => line,
            },
            Some(question) => &parser.filling(question, line).map_or(line.to_owned(), |words| question.filled(&words)),
            None => line,
        };
        self.play(Queued::of(line))
    }

    pub(super) fn play(&mut self, queued: Queued) -> RunResult {
        let Understood { reading, named, rules } = self.adventure.parser(self.sight()).understand(&queued.line);
        named.iter().for_each(|thing| self.turn.visit(self.adventure.thing_point(*thing), None));
        let mut rule = None;
        for candidate in rules.into_iter().filter(|_| !queued.skips_rules).map(|rule| self.adventure.rule(rule)) {
            if self.checks_hold(candidate)? {
                rule = Some(candidate);
                break;
            }
        }
        if !queued.is_implied {
            self.remember(&queued.line, &reading, &named, rule.is_some());
        }
        match (rule, reading) {
            (rule, Reading::Unclear(unclear)) if rule.is_none_or(|rule| rule.is_last_resort) => {
                self.fail(&queued.line, unclear, rule)
            }
            (Some(rule), reading) => {
                let standard =
                    if let Reading::Action(action) = reading { action.line(self.world()) } else { queued.line };
                self.begin_rule(rule, &standard);
            }
            (None, Reading::Action(action)) => return self.act(&action, &queued),
            (None, Reading::Several(verb, lines)) if lines.is_empty() => {
                self.say(Answer::NothingForAll, &[self.world().vocabulary.word_for(verb)]);
            }
            (None, Reading::Several(verb, lines)) => {
                let each = Queued { is_implied: queued.is_implied || is_list(verb), ..queued };
                self.now().queue.extend(lines.into_iter().rev().map(|line| Queued { line, ..each.clone() }));
            }
            (None, Reading::Ambiguous(question)) => {
                let items = Vec::from_iter(question.choices.iter().map(|thing| &self.world().thing(*thing).definite));
                self.ask_player(question, Answer::Which, &[&message!(world_either, items).text]);
            }
            (None, Reading::Unfinished(action)) => {
                self.now().it = action.thing;
                self.ask_for_other(&action);
            }
            (None, Reading::Unclear(_)) => {}
        }
        Ok(None)
    }

    /// Notes what "it", "them" and "again" will stand for.
    fn remember(&mut self, line: &str, reading: &Reading, named: &[u32], has_rule: bool) {
        let parser = self.adventure.parser(self.sight());
        let object = |line: &String| if let Reading::Action(action) = parser.read(line) { action.thing } else { None };
        let (is_repeatable, listed) = match reading {
            Reading::Action(action) => (action.verb != Verb::Again, Vec::new()),
            Reading::Several(verb, lines) if is_list(*verb) => (true, lines.iter().filter_map(object).collect()),
            Reading::Unclear(Unclear::NoVerb(_) | Unclear::NoThing(_)) => (has_rule, Vec::new()),
            _ => (false, Vec::new()),
        };
        let now = self.now();
        if let Some(&it) = named.first().or(listed.last()) {
            (now.it, now.them) = (Some(it), listed);
        }
        if is_repeatable {
            now.last_line = Some(line.into());
        }
    }

    fn begin_rule(&mut self, rule: &'a Rule, standard: &str) {
        self.state.pending.extend(rule.steps.clone().rev());
        for step in self.adventure.steps_of(rule).iter().rev() {
            let (line, skips_rules) = match step.effect {
                Effect::Do => (self.adventure.action_text(step).split_once(' ').unwrap_or_default().1, false),
                Effect::Continue => (standard, true),
                _ => continue,
            };
            self.now().queue.push(Queued { skips_rules, is_implied: true, ..Queued::of(line) });
        }
    }

    /// Whatever else was on the line waits for the answer, since it may rest on this.
    pub(super) fn ask_player(&mut self, mut question: Question, answer: Answer, fillings: &[&str]) {
        self.say(answer, fillings);
        let waiting = std::mem::take(&mut self.now().queue);
        let parser = self.adventure.parser(self.sight());
        for Queued { line, .. } in waiting.iter().rev().filter(|own| !own.is_retry && !own.skips_rules) {
            if parser.is_command(line) && question.after.len() + line.len() < LONGEST_READ / 2 {
                question.after.extend([". ", line]);
            }
        }
        self.now().question = Some(Arc::new(question));
    }

    pub(super) fn ask_for_other(&mut self, action: &Action) {
        let (world, verb) = (self.world(), action.verb);
        let (word, join) = (world.vocabulary.word_for(verb), world.vocabulary.join_for(verb));
        let question = Question { before: format!("{} {join}", action.line(world)), ..Question::default() };
        self.ask_player(
            question,
            Answer::WhatWith,
            &[word, action.thing.map_or("", |at| &world.thing(at).definite), join],
        );
    }

    /// Answers a line that is not understood.
    fn fail(&mut self, line: &str, unclear: Unclear, last_resort: Option<&'a Rule>) {
        self.now().queue.clear();
        let (parser, vocabulary) = (self.adventure.parser(self.sight()), &self.world().vocabulary);
        let is_slip = !matches!(unclear, Unclear::TooLong) && !line.starts_with(':');
        if let Some(mended) = is_slip.then(|| parser.mended(line)).flatten() {
            let question = Question { before: mended.clone(), is_yes_or_no: true, ..Question::default() };
            return self.ask_player(question, Answer::DidYouMean, &[&mended]);
        } else if let Some(rule) = last_resort {
            return self.begin_rule(rule, line);
        } else if line.trim_start().starts_with(':') {
            return self.give_fallback_reply(line);
        }
        let is_pronoun = |words: &str| vocabulary.is(words, Word::It) || vocabulary.is(words, Word::Him);
        let object = if let Unclear::NoVerb(word) = &unclear { parser.object_after(word, line) } else { None };
        let is_scenery = |words: &str| words.split(' ').all(|word| parser.is_scenery(word));
        let (answer, word) = match &unclear {
            Unclear::NoThing(words) if is_pronoun(words) => (Answer::NoIt, words.to_lowercase()),
            Unclear::NoThing(words) if vocabulary.is(words, Word::Me) => (Answer::Yourself, String::new()),
            Unclear::NoThing(words) if parser.is_scenery(words) && !parser.is_elsewhere(words) => {
                (Answer::Unimportant, String::new())
            }
            Unclear::NoThing(_) => (Answer::NotHere, String::new()),
            Unclear::NoVerb(word) if object.is_some() => (Answer::UnknownVerb, shortened(word)),
            Unclear::NoVerb(_) if is_scenery(&vocabulary.name_key(line)) => (Answer::Unimportant, String::new()),
            Unclear::NoVerb(_) if parser.is_elsewhere(&vocabulary.phrase(line)) => (Answer::NotHere, String::new()),
            Unclear::NoVerb(word) if parser.is_unknown(word) => (Answer::UnknownWord, shortened(word)),
            Unclear::NoVerb(_) | Unclear::TooLong => (Answer::NotUnderstood, String::new()),
        };
        let object = object.map(|thing| &*self.world().thing(thing).definite);
        self.say(answer, &Vec::from_iter(object.into_iter().chain([&*word])));
        self.keep_unanswered(line);
    }

    /// Places the things for a player whose save is from before there were any.
    pub(crate) fn upgrade(&mut self) -> RunResult {
        if self.state.world.as_mut().is_some_and(|world| std::mem::take(&mut world.needs_upgrade)) {
            for rule in &self.adventure.rule_set(self.adventure.upgrades_set()).rules {
                if self.checks_hold(rule)? {
                    self.adventure.steps_of(rule).iter().try_for_each(|step| self.change_world(step))?;
                }
            }
        }
        Ok(None)
    }

    /// Runs one of the actions that only a world has.
    pub(super) fn change_world(&mut self, step: &Step) -> Result<(), Fault> {
        let scene = self.state.scene;
        match step.effect {
            Effect::Move(thing, place) if self.now().would_enclose(thing, place) => {
                let message = message!(world_inside_itself, name = shortened(&self.world().thing(thing).name));
                return Err(Fault::new(step.span, message, message!(world_inside_itself_hint)));
            }
            Effect::Move(thing, place) => self.now().of_mut(thing).place = place,
            Effect::Bring(thing) => self.now().of_mut(thing).place = Place::Scene(scene),
            Effect::SetLock(thing, Lock::Unlocked) if self.now().of(thing).lock == Lock::Locked => {
                self.now().of_mut(thing).lock = Lock::Closed;
            }
            Effect::SetLock(thing, Lock::Closed) if self.now().of(thing).lock == Lock::Locked => {}
            Effect::SetLock(_, Lock::Unlocked) => {}
            Effect::SetLock(thing, lock) => self.now().of_mut(thing).lock = lock,
            Effect::Do if self.turn.fuel < 2 * DO_COST => {
                return Err(Fault::new(
                    step.span,
                    message!(world_endless_commands),
                    message!(world_endless_commands_hint),
                ));
            }
            Effect::Do => self.turn.fuel -= DO_COST,
            _ => {}
        }
        Ok(())
    }
}

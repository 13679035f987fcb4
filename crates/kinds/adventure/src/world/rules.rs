//! Finds the rules that answer a line in a world, ahead of its standard action.
//!
//! A rule sees the line as it was typed, with the words that mean the same put in, and in its standard form: "get it"
//! is also "take brass lamp". A pattern that is itself a command is put in its standard form too, when it is compiled.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::nouns::Things;
use super::parser::{Action, Parser, Reading, Unclear};
use super::vocabulary::{LONGEST_PHRASE, Verb, Word, cuts};
use crate::pattern::NormalisedLine;
use crate::program::{Adventure, Rule};

/// How many things one ambiguous pattern stands for.
const MOST_READINGS: usize = 8;

/// A rule's set, and its place in that.
pub(crate) type RuleId = (u32, u32);

/// A line as the world takes it.
pub(crate) struct Understood {
    pub(crate) reading: Reading,
    /// The things in sight that it names.
    pub(crate) named: Things,
    /// Those that match it, in the order that they are tried.
    pub(crate) rules: SmallVec<[RuleId; 4]>,
}

impl Adventure {
    pub(crate) fn rule(&self, (set, rule): RuleId) -> &Rule {
        &self.rule_set(set).rules[rule as usize]
    }
}

impl Parser<'_> {
    pub(crate) fn understand(&self, line: &str) -> Understood {
        let reading = self.split(line).map_or_else(|| self.read(line), |lines| Reading::Several(Verb::Go, lines));
        let named = match &reading {
            Reading::Action(action) => {
                let in_words = self.mentioned(&self.world.vocabulary.phrase(&action.words));
                let in_words = in_words.into_iter().filter(|_| action.thing.is_none() && action.verb != Verb::Go);
                action
                    .thing
                    .into_iter()
                    .chain(action.other.filter(|other| Some(*other) != action.thing))
                    .chain(in_words)
                    .collect()
            }
            // "give bone to dog" must not set off the dog's rule while the bone is somewhere else.
            Reading::Unclear(Unclear::NoThing(_) | Unclear::NoVerb(_)) if !self.names_one_elsewhere(line) => {
                self.mentioned(&self.world.vocabulary.phrase(line))
            }
            _ => Things::new(),
        };
        let rules = self.rules_for(line, &reading, &named);
        Understood { reading, named, rules }
    }

    fn rules_for(&self, line: &str, reading: &Reading, named: &[u32]) -> SmallVec<[RuleId; 4]> {
        let (Some(view), Some(adventure)) = (self.view, self.adventure) else { return SmallVec::new() };
        let things = named.iter().map(|thing| adventure.thing_set(*thing));
        let sets = [view.scene].into_iter().chain(things).chain([adventure.everywhere_set()]);
        let sets = sets.take(match reading {
            Reading::Unfinished(_) => 0,
            // The question comes before the rules for everywhere, or the things' own would never be tried.
            Reading::Ambiguous(_) => 1,
            _ => usize::MAX,
        });
        let (mut forms, mut found) = (Vec::new(), SmallVec::<[RuleId; 4]>::new());
        for set in sets.filter(|set| !adventure.rule_set(*set).rules.is_empty()) {
            if forms.is_empty() {
                forms = self.forms(line, reading, named);
            }
            let (matcher, first) = (&adventure.rule_set(set).matcher, found.len());
            for rule in forms.iter().flat_map(|form| matcher.matches(form)) {
                if let Err(at) = found[first..].binary_search(&(set, rule)) {
                    found.insert(first + at, (set, rule));
                }
            }
        }
        let is_last_resort = |rule: &RuleId| adventure.rule(*rule).is_last_resort;
        let last_resort = found.iter().copied().find(is_last_resort).filter(|_| matches!(reading, Reading::Unclear(_)));
        found.retain(|rule| !is_last_resort(rule));
        found.extend(last_resort);
        // A rule that any one of several commands would set off is left for that command.
        if let Reading::Several(_, lines) = reading {
            for piece in lines.iter().take(MOST_READINGS) {
                if !found.is_empty() {
                    let own = self.understand(piece).rules;
                    found.retain(|rule| !own.contains(rule));
                }
            }
        }
        found
    }

    fn forms(&self, line: &str, reading: &Reading, named: &[u32]) -> Vec<NormalisedLine> {
        let vocabulary = &self.world.vocabulary;
        let mut forms = vec![line.to_owned(), vocabulary.phrase(line)];
        match reading {
            Reading::Action(action) => {
                forms.push(action.line(self.world));
                // So that a thing's own rule need not name the thing: `give to tortoise`, `ask about tea`.
                let has_more = action.thing.is_some() && (action.other.is_some() || !action.words.is_empty());
                forms.extend(has_more.then(|| Action { thing: None, ..action.clone() }.line(self.world)));
            }
            Reading::Unclear(_) if named.len() == 1 => {
                let is_pronoun = |word: &str| vocabulary.is(word, Word::It) || vocabulary.is(word, Word::Him);
                let words = forms[1]
                    .split(' ')
                    .map(|word| if is_pronoun(word) { &self.world.thing(named[0]).name } else { word });
                let spelt_out = Vec::from_iter(words).join(" ");
                // With a verb of the author's own, "ring the chime" is also "ring bell".
                let is_named = |(_, rest): &(&str, &str)| self.things(rest).contains(&named[0]);
                let verb = cuts(&forms[1]).take(LONGEST_PHRASE).find(is_named).map(|(verb, _)| verb);
                let standard = verb.map(|verb| format!("{verb} {}", self.world.thing(named[0]).name));
                forms.extend([spelt_out].into_iter().chain(standard));
            }
            _ => {}
        }
        forms.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        forms.iter().map(|form| NormalisedLine::of(form)).collect()
    }

    /// The first command and the rest, if the line has several: "take lamp. go north", "open box and take key".
    fn split(&self, line: &str) -> Option<Vec<String>> {
        let line = Some(line.trim()).filter(|line| line.len() <= super::parser::LONGEST_READ)?;
        // People type "n.e" too.
        let line = match line.contains('.') {
            true => Cow::from(Vec::from_iter(line.split_inclusive('.').map(str::trim)).join(" ")),
            false => Cow::from(line),
        };
        let starts_with_command = |tail: &str| {
            self.is_command(tail) || self.breaks(tail).next().is_some_and(|(first, _)| self.is_command(first))
        };
        let (head, tail) =
            self.breaks(&line).find(|(head, tail)| self.is_command(head) && starts_with_command(tail))?;
        Some(vec![head.to_owned(), tail.to_owned()])
    }

    /// What comes before and after each place where one command might end.
    fn breaks<'b>(&self, line: &'b str) -> impl Iterator<Item = (&'b str, &'b str)> {
        let vocabulary = &self.world.vocabulary;
        cuts(line).filter(|(_, tail)| !tail.is_empty()).filter_map(|(head, tail)| {
            let (next, later) = tail.split_once(' ').unwrap_or_default();
            if head.ends_with(['.', ';', ',', '!', '?']) {
                return Some((head, tail));
            }
            let next = vocabulary.phrase(next);
            (vocabulary.is(&next, Word::And) || vocabulary.is(&next, Word::Then)).then_some((head, later))
        })
    }

    /// What else a pattern of plain words should match: its standard forms, and itself with the words that mean the same.
    pub(crate) fn standard_forms(&self, pattern: &str) -> Vec<String> {
        let phrase = self.world.vocabulary.phrase(pattern);
        let things = self.things(&phrase).into_iter().take(MOST_READINGS).filter(|_| self.verb(&phrase).is_none());
        let mut forms = Vec::from_iter(things.map(|thing| self.world.thing(thing).name.clone()));
        let mut readings = vec![self.read(pattern)];
        for _ in 0..2 * MOST_READINGS {
            match readings.pop() {
                Some(Reading::Action(action)) => forms.push(action.line(self.world)),
                Some(Reading::Ambiguous(question)) => {
                    let names = question.choices.iter().take(MOST_READINGS).map(|thing| &self.world.thing(*thing).name);
                    readings.extend(names.map(|name| self.read(&question.filled(name))));
                }
                _ => {}
            }
        }
        forms.into_iter().chain([phrase]).collect()
    }
}

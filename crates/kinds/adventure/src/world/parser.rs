//! Reads a typed line as a verb and the things that it is done to.

use super::nouns::Things;
use super::vocabulary::{Object, Verb, Vocabulary, Word, cuts};
use super::{Exit, Question, Trait, View, World};
use crate::program::Adventure;

/// In bytes. Only rules answer a longer line.
pub(crate) const LONGEST_READ: usize = 500;

#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    pub(crate) world: &'a World,
    /// These two are `None` for a rule's pattern, which is read as if everything were in sight.
    pub(crate) view: Option<View<'a>>,
    pub(crate) adventure: Option<&'a Adventure>,
    pub(crate) exits: &'a [Exit],
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) verb: Verb,
    pub(crate) thing: Option<u32>,
    pub(crate) other: Option<u32>,
    /// A direction, a topic, or whatever else followed the verb and is no thing.
    pub(crate) words: String,
}

pub(crate) enum Reading {
    Action(Action),
    /// One line for each of several things.
    Several(Verb, Vec<String>),
    /// Several things fit one gap.
    Ambiguous(Question),
    /// It stops at a preposition, as the line of a button does.
    Unfinished(Action),
    Unclear(Unclear),
}

pub(crate) enum Unclear {
    /// With the line's first word.
    NoVerb(String),
    /// With the words that stand for nothing in sight.
    NoThing(String),
    TooLong,
}

impl Action {
    pub(crate) fn of(verb: Verb, thing: Option<u32>, other: Option<u32>) -> Action {
        Action { verb, thing, other, words: String::new() }
    }

    pub(crate) fn going(way: &str) -> Action {
        Action { words: way.to_owned(), ..Action::of(Verb::Go, None, None) }
    }

    /// The one way to say it, which is what rules see: "put brass lamp in box".
    pub(crate) fn line(&self, world: &World) -> String {
        let (vocabulary, name) =
            (&world.vocabulary, |thing: Option<u32>| thing.map_or("", |at| &*world.thing(at).name));
        let has_join = self.other.is_some() || (self.verb == Verb::Talk && !self.words.is_empty());
        let join = if has_join { vocabulary.join_for(self.verb) } else { "" };
        let mut line = vocabulary.word_for(self.verb).to_owned();
        for words in
            [name(self.thing), join, name(self.other), &self.words].into_iter().filter(|words| !words.is_empty())
        {
            line.extend([" ", words]);
        }
        line
    }
}

impl Adventure {
    pub(crate) fn parser<'a>(&'a self, view: View<'a>) -> Parser<'a> {
        Parser {
            world: view.world,
            view: Some(view),
            adventure: Some(self),
            exits: &view.world.exits[view.scene as usize],
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn vocabulary(&self) -> &'a Vocabulary {
        &self.world.vocabulary
    }

    pub(crate) fn read(&self, line: &str) -> Reading {
        if line.len() > LONGEST_READ {
            return Reading::Unclear(Unclear::TooLong);
        }
        let phrase = self.vocabulary().phrase_of_line(line);
        match self.read_command(self.trimmed(&phrase)) {
            Reading::Unclear(unclear) => self.read_remark(&phrase).unwrap_or(Reading::Unclear(unclear)),
            reading => reading,
        }
    }

    /// A question, or words that are said to someone: "cat, come here".
    fn read_remark(&self, phrase: &str) -> Option<Reading> {
        let (vocabulary, first) = (self.vocabulary(), cuts(phrase).next().filter(|_| self.view.is_some())?.0);
        if vocabulary.is(first, Word::How) {
            Some(Reading::Action(Action::of(Verb::Hint, None, None)))
        } else if vocabulary.is(first, Word::Asking) {
            let missing =
                || Reading::Unclear(Unclear::NoThing(phrase.rsplit(' ').next().unwrap_or_default().to_owned()));
            let named = self.mentioned(phrase);
            Some(
                named
                    .last()
                    .map_or_else(missing, |thing| Reading::Action(Action::of(Verb::Examine, Some(*thing), None))),
            )
        } else {
            let (name, _) = vocabulary.around(phrase, Word::And).next()?;
            let is_person = matches!(self.things(name)[..], [thing] if self.world.thing(thing).is(Trait::Person));
            is_person.then(|| self.read_talk(phrase))
        }
    }

    /// Whether all of its words are those of one thing's names, as with "light switch".
    fn is_name(&self, phrase: &str) -> bool {
        !Parser { adventure: None, ..*self }.things(phrase).is_empty()
    }

    fn read_command(&self, phrase: &str) -> Reading {
        let reading = self.verb(phrase).map(|(verb, rest)| self.read_after(verb, rest));
        match reading {
            Some(reading @ (Reading::Action(Action { thing: Some(_), .. }) | Reading::Several(..))) => reading,
            // A word can be a verb and a name too, as "light" is.
            _ => self.read_bare(phrase, reading.is_some()).or(reading).unwrap_or_else(|| {
                Reading::Unclear(Unclear::NoVerb(cuts(phrase).next().unwrap_or_default().0.to_lowercase()))
            }),
        }
    }

    /// Without "please" and the like at its ends. A rule's pattern keeps them, since they may be its point.
    fn trimmed<'b>(&self, mut phrase: &'b str) -> &'b str {
        let vocabulary = self.vocabulary();
        let is_spare = |words: &str| {
            self.view.is_some() && (vocabulary.is(words, Word::Filler) || vocabulary.is(words, Word::And))
        };
        while let Some((head, tail)) =
            cuts(phrase).take(3).filter(|(head, tail)| !tail.is_empty() && is_spare(head)).last()
            && !cuts(phrase).take(8).any(|(verb, _)| verb.len() > head.len() && vocabulary.verb(verb).is_some())
            && !self.is_name(phrase)
        {
            phrase = tail;
        }
        while let Some((head, tail)) = cuts(phrase).find(|(_, tail)| is_spare(tail))
            && vocabulary.verb(phrase).is_none()
            && !vocabulary.is(tail, Word::Me)
            && !self.world.by_word.contains_key(tail)
        {
            phrase = head;
        }
        phrase
    }

    /// The longest verb at the start, or one that stands round its object, as in "pick it up". Gives the rest too.
    pub(super) fn verb<'b>(&self, phrase: &'b str) -> Option<(Verb, &'b str)> {
        let vocabulary = self.vocabulary();
        let leading = cuts(phrase).take(8).filter_map(|(head, tail)| Some((vocabulary.verb(head)?, tail))).last();
        let parted = || {
            let (first, (middle, last)) =
                phrase.split_once(' ').and_then(|(first, rest)| Some((first, rest.rsplit_once(' ')?)))?;
            let verb = vocabulary.verb(&[first, last].join(" ")).filter(|verb| verb.object() == Object::Needed)?;
            let is_alone = leading.is_none_or(|(_, rest)| rest.len() == phrase.len() - first.len() - 1);
            (is_alone && vocabulary.around(middle, Word::Preposition).next().is_none()).then_some((verb, middle))
        };
        parted().or(leading)
    }

    /// Whether a line starts as a command does.
    pub(crate) fn is_command(&self, line: &str) -> bool {
        let phrase = self.vocabulary().phrase(line);
        let phrase = self.trimmed(&phrase);
        self.vocabulary().way(phrase).is_some() || (self.verb(phrase).is_some() && !self.is_name(phrase))
    }

    /// A line that is only a direction, an exit or a thing.
    fn read_bare(&self, phrase: &str, is_verb: bool) -> Option<Reading> {
        let is_way = self.vocabulary().way(phrase).is_some() || self.exit_named(phrase).is_some();
        let is_verb_alone = is_verb && (self.vocabulary().verb(phrase).is_some() || self.view.is_none());
        if is_way || (!is_verb && (self.vocabulary().is(phrase, Word::Back) || self.things(phrase).is_empty())) {
            self.way(phrase).map(Reading::Action)
        } else {
            (!is_verb_alone && self.view.is_some() && (!is_verb || self.is_name(phrase)))
                .then(|| self.read_one(Verb::Examine, phrase, None))
                .flatten()
        }
    }

    pub(super) fn read_after(&self, verb: Verb, rest: &str) -> Reading {
        let vocabulary = self.vocabulary();
        let inner = vocabulary.after(rest, Word::Preposition).unwrap_or(rest);
        let is_about_room = [rest, &vocabulary.without_articles(inner)]
            .iter()
            .any(|words| words.is_empty() || vocabulary.is(words, Word::Room));
        let is_about_room = is_about_room && self.things(inner).is_empty() && vocabulary.way(rest).is_none();
        let plain = |verb: Verb, words: &str| {
            Reading::Action(Action { words: words.to_lowercase(), ..Action::of(verb, None, None) })
        };
        match verb {
            Verb::Go | Verb::Enter | Verb::Leave | Verb::Climb => self.read_going(verb, rest, is_about_room),
            _ if verb.object() == Object::Nothing => plain(verb, rest),
            Verb::Talk => self.read_talk(rest),
            Verb::Look | Verb::Examine | Verb::Search if is_about_room && (verb == Verb::Look || !rest.is_empty()) => {
                plain(Verb::Look, "")
            }
            Verb::Look if vocabulary.way(rest).is_some() => plain(Verb::Look, rest),
            Verb::Look => self.read_after(Verb::Examine, rest),
            _ if rest.is_empty() || (is_about_room && verb.object() != Object::Needed) => plain(verb, ""),
            _ => self.read_things(verb, rest).unwrap_or_else(|missing| {
                // "take the stairs", "move north"
                let going = matches!(verb, Verb::Take | Verb::Use | Verb::Push).then(|| self.way(rest)).flatten();
                match going.filter(|going| self.leads_somewhere(going)) {
                    Some(going) => Reading::Action(going),
                    None if verb.object() == Object::Anything => plain(verb, rest),
                    None => Reading::Unclear(Unclear::NoThing(missing.to_owned())),
                }
            }),
        }
    }

    /// The error is the words that stand for nothing.
    fn read_things<'b>(&'b self, verb: Verb, rest: &'b str) -> Result<Reading, &'b str> {
        let vocabulary = self.vocabulary();
        if let Some(reading) = self.read_list(verb, rest, None) {
            return Ok(self.with_likely_other(reading));
        }
        let mut missing = None;
        for (first, second) in vocabulary.around(rest, Word::Preposition) {
            let tail = vocabulary.after(second, Word::Preposition).unwrap_or(second);
            let others = self.things(tail);
            let reading = match (first, &others[..]) {
                ("", _) if !verb.needs_other() && verb != Verb::Unlock => return self.read_things(verb, second),
                ("", [other]) => Some(Reading::Action(Action::of(verb, None, Some(*other)))),
                // "look for key in box", "examine scratch on door"
                (_, [other]) if matches!(verb, Verb::Examine | Verb::Search | Verb::Read) && self.view.is_some() => {
                    self.read_list(verb, first, None).or(Some(Reading::Action(Action::of(verb, Some(*other), None))))
                }
                (_, [other]) => self.read_list(verb, first, Some(*other)),
                (_, []) if tail.is_empty() || self.can_pass_over(verb, rest[first.len()..].trim_start(), tail) => {
                    self.read_list(verb, first, None).map(|reading| match reading {
                        Reading::Action(action) if verb.needs_other() && tail.is_empty() => Reading::Unfinished(action),
                        reading => reading,
                    })
                }
                // "use knife to cut rope"
                (_, []) => match (&self.objects(verb, first)[..], self.verb(second)) {
                    ([tool], Some((purpose, object))) if verb == Verb::Use => {
                        self.read_list(purpose, object, Some(*tool))
                    }
                    ([], _) => None,
                    _ => {
                        missing = Some(tail);
                        None
                    }
                },
                _ => self.read_list(verb, first, None).map(|_| {
                    let before = [vocabulary.word_for(verb), first, vocabulary.join_for(verb)].join(" ");
                    Reading::Ambiguous(Question { before, choices: others.to_vec(), ..Question::default() })
                }),
            };
            if let Some(reading) = reading {
                return Ok(reading);
            }
            missing = missing.or(Some(first).filter(|first| !first.is_empty())).or(Some(tail));
        }
        // "give tortoise dandelion"
        let pairs = cuts(rest).filter(|_| matches!(verb, Verb::Give | Verb::Show));
        let mut pairs = pairs.filter_map(|(first, second)| match self.things(first)[..] {
            [person] if self.world.thing(person).is(Trait::Person) => self.read_list(verb, second, Some(person)),
            _ => None,
        });
        pairs.next().ok_or(missing.unwrap_or(rest))
    }

    /// Whether a phrase that starts with a preposition adds nothing: "for my aunt", or "from the shelf" if that is no thing.
    fn can_pass_over(&self, verb: Verb, phrase: &str, noun: &str) -> bool {
        let vocabulary = self.vocabulary();
        let is_aside =
            vocabulary.after(phrase, Word::Topic).is_some() || (!verb.needs_other() && self.is_scenery(noun));
        vocabulary.is(&vocabulary.without_articles(noun), Word::Room) || (is_aside && self.view.is_some())
    }

    /// With one person in sight, there is no need to say who is given something.
    fn with_likely_other(&self, reading: Reading) -> Reading {
        match reading {
            Reading::Action(Action {
                verb: verb @ (Verb::Give | Verb::Show), thing: Some(thing), other: None, ..
            }) => {
                let is_person = self.world.thing(thing).is(Trait::Person) && self.view.is_some();
                Reading::Action(match self.people()[..] {
                    _ if is_person => Action::of(verb, None, Some(thing)),
                    [person] => Action::of(verb, Some(thing), Some(person)),
                    _ => Action::of(verb, Some(thing), None),
                })
            }
            reading => reading,
        }
    }

    pub(super) fn read_one(&self, verb: Verb, phrase: &str, other: Option<u32>) -> Option<Reading> {
        match &self.objects(verb, phrase)[..] {
            [] => None,
            [thing] => Some(Reading::Action(Action::of(verb, Some(*thing), other))),
            choices => {
                let (before, after) = (self.vocabulary().word_for(verb).to_owned(), self.ending(verb, other));
                Some(Reading::Ambiguous(Question { before, after, choices: choices.to_vec(), is_yes_or_no: false }))
            }
        }
    }

    /// As in "in box".
    pub(crate) fn ending(&self, verb: Verb, other: Option<u32>) -> String {
        other
            .map(|other| [self.vocabulary().join_for(verb), &self.world.thing(other).name].join(" "))
            .unwrap_or_default()
    }

    /// One thing, or "lamp and key", or "all but the lamp".
    fn read_list(&self, verb: Verb, phrase: &str, other: Option<u32>) -> Option<Reading> {
        let vocabulary = self.vocabulary();
        let line = |name: &str| [vocabulary.word_for(verb), name, &self.ending(verb, other)].join(" ");
        if let Some(view) = self.view.filter(|view| view.state.them.len() > 1 && vocabulary.is(phrase, Word::Them)) {
            let them = view.state.them.iter().filter(|thing| view.can_see(**thing));
            return Some(Reading::Several(verb, them.map(|thing| line(&self.world.thing(*thing).name)).collect()));
        } else if let Some(reading) = self.read_one(verb, phrase, other) {
            return Some(reading);
        }
        let (Some(view), Some(rest)) = (self.view, vocabulary.after(phrase, Word::All)) else {
            let names = self.parts(phrase);
            let is_list = names.len() > 1 && names.iter().all(|name| !self.things(name).is_empty());
            return is_list.then(|| Reading::Several(verb, names.into_iter().map(line).collect()));
        };
        let (sort, spared) = vocabulary.around(rest, Word::Except).next().unwrap_or((rest, ""));
        let spared = Vec::from_iter(self.parts(spared).into_iter().map(|name| self.things(name)));
        let sort = Some(sort).filter(|sort| !sort.is_empty()).map(|sort| self.things(sort));
        if spared.iter().chain(&sort).any(Things::is_empty) {
            return None;
        }
        let is_wanted = |thing: &u32| {
            let is_from_there = verb != Verb::Take
                || other.is_none_or(|other| view.state.is_within(*thing, super::Place::Thing(other)));
            let is_spared = Some(*thing) == other || spared.iter().flatten().any(|own| own == thing);
            let suits = || match (verb, other) {
                (Verb::Take, Some(_)) => self.world.thing(*thing).is_portable(),
                _ => self.suits(verb, *thing),
            };
            is_from_there && !is_spared && sort.as_ref().map_or_else(suits, |sort| sort.contains(thing))
        };
        let lines = view.in_sight().into_iter().filter(is_wanted).map(|thing| line(&self.world.thing(thing).name));
        Some(Reading::Several(verb, lines.collect()))
    }

    /// What is between its "and"s.
    fn parts<'b>(&'b self, mut phrase: &'b str) -> Vec<&'b str> {
        let mut parts = Vec::new();
        while let Some((head, tail)) = self.vocabulary().around(phrase, Word::And).next() {
            parts.push(head);
            phrase = tail;
        }
        parts.into_iter().chain([phrase]).filter(|part| !part.is_empty()).collect()
    }

    fn read_talk(&self, rest: &str) -> Reading {
        let vocabulary = self.vocabulary();
        let rest = vocabulary.after(rest, Word::And).unwrap_or(rest);
        let (topic, to) = (vocabulary.after(rest, Word::Topic), vocabulary.after(rest, Word::Preposition));
        let said = topic.map_or(to.unwrap_or(rest), |_| "");
        let about = |words| {
            vocabulary.after(words, Word::Topic).or_else(|| vocabulary.after(words, Word::And)).unwrap_or(words)
        };
        // "ask the cat about fish", or else "say hello to the cat"
        let first =
            cuts(said).filter(|(name, _)| !self.things(name).is_empty()).map(|(name, tail)| (name, about(tail))).last();
        let last = || {
            vocabulary
                .around(said, Word::Preposition)
                .map(|(words, name)| (name, words))
                .find(|(name, _)| !self.things(name).is_empty())
        };
        let (name, words) = first.or_else(last).unwrap_or(("", topic.unwrap_or(said)));
        let words = vocabulary.without_articles(words).to_lowercase();
        match self.read_one(Verb::Talk, name, None) {
            Some(Reading::Action(action)) => Reading::Action(Action { words, ..action }),
            Some(Reading::Ambiguous(question)) if !words.is_empty() => {
                Reading::Ambiguous(Question { after: [vocabulary.join_for(Verb::Talk), &words].join(" "), ..question })
            }
            Some(reading) => reading,
            None if topic.is_none() && self.is_elsewhere(said) => Reading::Unclear(Unclear::NoThing(said.to_owned())),
            None => {
                let thing = if let [person] = self.people()[..] { Some(person) } else { None };
                Reading::Action(Action { words, ..Action::of(Verb::Talk, thing, None) })
            }
        }
    }
}

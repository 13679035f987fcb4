//! Finds the things that some of a line's words stand for.

use smallvec::SmallVec;

use super::parser::Parser;
use super::vocabulary::{LONGEST_PHRASE, Verb, Word, cuts};
use super::{Lock, Place, Question, Trait};
use crate::pattern::NormalisedLine;

pub(crate) type Things = SmallVec<[u32; 4]>;

/// Keeps those that pass, unless none does.
fn prefer(things: &mut Things, is_better: &dyn Fn(u32) -> bool) {
    if things.len() > 1 && things.iter().any(|thing| is_better(*thing)) {
        things.retain(|thing| is_better(*thing));
    }
}

impl Parser<'_> {
    fn can_see(&self, thing: u32) -> bool {
        self.view.is_none_or(|view| view.can_see(thing))
    }

    /// Whether the two are one word, perhaps with an ending on one of them.
    pub(super) fn is_alike(&self, one: &str, other: &str) -> bool {
        let ending = one.strip_prefix(other).or_else(|| other.strip_prefix(one));
        ending.is_some_and(|ending| ending.is_empty() || self.world.vocabulary.endings.iter().any(|own| own == ending))
    }

    /// The things, in sight or not, that have this word in a name.
    pub(super) fn with_word(&self, word: &str) -> impl Iterator<Item = u32> {
        let endings = self.world.vocabulary.endings.iter();
        let others = endings.flat_map(move |ending| {
            [
                word.strip_suffix(ending.as_str()).and_then(|stem| self.world.by_word.get(stem)),
                self.world.by_word.get(&[word, ending].concat()),
            ]
        });
        [self.world.by_word.get(word)].into_iter().chain(others).flatten().flatten().copied()
    }

    fn has_word(&self, thing: u32, word: &str) -> bool {
        self.world.thing(thing).keys.iter().flat_map(|key| key.split(' ')).any(|own| self.is_alike(own, word))
    }

    /// Whether the scene's description has the word, or that of a thing in sight.
    pub(super) fn is_described(&self, word: &str) -> bool {
        let has = |text: &str| NormalisedLine::of(text).runs(1).any(|own| self.is_alike(own, word));
        self.view.zip(self.adventure).is_some_and(|(view, adventure)| {
            let things = view.in_sight().into_iter().map(|thing| adventure.thing_set(thing));
            [view.scene].into_iter().chain(things).any(|set| has(&adventure.rule_set(set).text.description))
        })
    }

    /// The things in sight that the whole phrase may stand for, narrowed to the likeliest.
    pub(super) fn things(&self, phrase: &str) -> Things {
        let (world, vocabulary) = (self.world, &self.world.vocabulary);
        let key = if phrase.contains(' ') { &vocabulary.without_articles(phrase) } else { phrase };
        if let Some(exact) = world.by_name.get(key).filter(|thing| self.can_see(**thing)) {
            return Things::from_slice(&[*exact]);
        } else if vocabulary.is(key, Word::It) || vocabulary.is(key, Word::Him) {
            return self.pronoun(key);
        }
        let words: SmallVec<[&str; 4]> = key.split(' ').collect();
        let Some((last, before)) = words.split_last().filter(|_| words.len() <= LONGEST_PHRASE) else {
            return Things::new();
        };
        let mut things = Things::new();
        for thing in self.with_word(last).filter(|thing| self.can_see(*thing)) {
            things.extend((!things.contains(&thing)).then_some(thing));
        }
        let fits = |thing: u32, word: &str| self.has_word(thing, word);
        if things.iter().any(|thing| before.iter().all(|word| fits(*thing, word))) {
            things.retain(|thing| before.iter().all(|word| fits(*thing, word)));
        } else {
            things.retain(|thing| before.iter().all(|word| fits(*thing, word) || self.is_adjective(word)));
        }
        let keys = |thing: u32| &world.thing(thing).keys;
        prefer(&mut things, &|thing| {
            keys(thing).iter().any(|own| own.rsplit(' ').next().is_some_and(|own| self.is_alike(own, last)))
        });
        prefer(&mut things, &|thing| keys(thing).iter().any(|own| own.split(' ').any(|own| own == *last)));
        things
    }

    /// Whether the word can be passed over before a thing's name: "the *large* tortoise", or "the *tortoise's* shell". One
    /// that tells another thing apart cannot be, or "red key" would find the blue key while a red ball is in sight.
    fn is_adjective(&self, word: &str) -> bool {
        let named: Things = self.with_word(word).filter(|thing| self.can_see(*thing)).collect();
        let is_whole_name = |thing: &u32| self.world.thing(*thing).keys.iter().any(|key| self.is_alike(key, word));
        let is_preposition =
            self.world.vocabulary.is(word, Word::Preposition) || self.world.vocabulary.is(word, Word::And);
        !is_preposition
            && self.view.is_some()
            && if named.is_empty() { self.is_described(word) } else { named.iter().any(is_whole_name) }
    }

    fn pronoun(&self, word: &str) -> Things {
        let Some(view) = self.view else { return Things::new() };
        let it = view.state.it.filter(|thing| view.can_see(*thing));
        match self.world.vocabulary.is(word, Word::Him) {
            true if it.is_none_or(|it| !self.world.thing(it).is(Trait::Person)) && !self.people().is_empty() => {
                self.people()
            }
            _ => it.into_iter().collect(),
        }
    }

    pub(crate) fn people(&self) -> Things {
        let in_sight = self.view.map(|view| view.in_sight()).unwrap_or_default();
        in_sight.into_iter().filter(|thing| self.world.thing(*thing).is(Trait::Person)).collect()
    }

    /// Whether the verb's standard action could do anything with the thing.
    pub(super) fn suits(&self, verb: Verb, at: u32) -> bool {
        let Some(view) = self.view else { return true };
        let (thing, now) = (self.world.thing(at), view.state.of(at));
        match verb {
            Verb::Take => {
                let is_given = matches!(now.place, Place::Thing(holder) if self.world.thing(holder).is(Trait::Person));
                thing.is_portable() && !view.is_carried(at) && !is_given
            }
            Verb::Drop | Verb::Put | Verb::Give | Verb::Show => thing.is_portable() && now.place == Place::Player,
            Verb::Open | Verb::Unlock => now.lock != Lock::Open,
            Verb::Close | Verb::Lock => thing.can_open(),
            Verb::Talk => thing.is(Trait::Person),
            _ => !thing.is(Trait::Minor),
        }
    }

    /// As [`Parser::things`], for what a verb is done to.
    pub(super) fn objects(&self, verb: Verb, phrase: &str) -> Things {
        let mut things = self.things(phrase);
        let has_rule = |thing: u32| {
            let word = NormalisedLine::of(self.world.vocabulary.word_for(verb));
            self.adventure.is_some_and(|own| own.rule_set(own.thing_set(thing)).matcher.matches(&word).next().is_some())
        };
        prefer(&mut things, &|thing| self.suits(verb, thing) || has_rule(thing));
        things
    }

    /// Whether the words are the name of a thing that is out of sight.
    pub(crate) fn is_elsewhere(&self, phrase: &str) -> bool {
        self.things(phrase).is_empty() && !Parser { view: None, ..*self }.things(phrase).is_empty()
    }

    /// Whether any word after the line's first is a whole name of such a thing, and no word of one in sight.
    pub(super) fn names_one_elsewhere(&self, line: &str) -> bool {
        let phrase = self.world.vocabulary.phrase(line);
        let ends_name = |word: &str, thing: u32| {
            self.world
                .thing(thing)
                .keys
                .iter()
                .any(|key| key.rsplit(' ').next().is_some_and(|last| self.is_alike(last, word)))
        };
        phrase.split(' ').skip(1).any(|word| {
            self.with_word(word).any(|thing| ends_name(word, thing))
                && !self.with_word(word).any(|thing| self.can_see(thing))
        })
    }

    /// Whether the words are no thing, and yet the description speaks of them.
    pub(crate) fn is_scenery(&self, phrase: &str) -> bool {
        let words = self.world.vocabulary.without_articles(phrase);
        let is_described = |word: &str| {
            word.len() > 2
                && !self.world.vocabulary.is_known(word)
                && self.things(word).is_empty()
                && self.is_described(word)
        };
        words.rsplit(' ').next().is_some_and(is_described) && words.split(' ').count() <= 3
    }

    /// The thing that a line names straight after an unknown verb, as in "polish the lamp with spit".
    pub(crate) fn object_after(&self, verb: &str, line: &str) -> Option<u32> {
        let vocabulary = &self.world.vocabulary;
        let (phrase, verb) = (vocabulary.phrase(line), vocabulary.phrase(verb));
        let rest = cuts(&phrase).find(|(head, _)| head.rsplit(' ').next() == Some(&verb))?.1;
        let rest = vocabulary.after(rest, Word::Preposition).unwrap_or(rest);
        let object = vocabulary.around(rest, Word::Preposition).next().map_or(rest, |(head, _)| head);
        self.things(object).first().copied().filter(|_| !vocabulary.is_known(&verb))
    }

    /// Whether it is no standard word, and no word of any thing.
    pub(crate) fn is_unknown(&self, word: &str) -> bool {
        let word = self.world.vocabulary.phrase(word);
        !word.is_empty() && !self.world.vocabulary.is_known(&word) && self.with_word(&word).next().is_none()
    }

    /// What a line puts in the gap of a question, unless it is a new command.
    pub(crate) fn filling(&self, question: &Question, line: &str) -> Option<String> {
        let vocabulary = &self.world.vocabulary;
        let phrase = vocabulary.phrase(line);
        let phrase = vocabulary.after(&phrase, Word::Preposition).filter(|rest| !rest.is_empty()).unwrap_or(&phrase);
        let key = vocabulary.without_articles(phrase);
        let fits = |thing: &u32| !key.is_empty() && key.split(' ').all(|word| self.has_word(*thing, word));
        let mut things = Things::from_iter(question.choices.iter().copied().filter(fits));
        prefer(&mut things, &|thing| self.world.thing(thing).keys[0] == key);
        match things[..] {
            [thing] => Some(self.world.thing(thing).name.clone()),
            [] if !question.choices.is_empty() => vocabulary.is(&key, Word::All).then(|| {
                Vec::from_iter(question.choices.iter().map(|thing| &*self.world.thing(*thing).name)).join(", ")
            }),
            _ => (!self.things(phrase).is_empty() || vocabulary.is(phrase, Word::All)).then(|| phrase.to_lowercase()),
        }
    }

    /// Each thing in sight that is named anywhere in a line which is not understood.
    pub(super) fn mentioned(&self, phrase: &str) -> Things {
        let (words, mut all) = (Vec::from_iter(phrase.split(' ')), Things::new());
        let mut end = words.len();
        while end > 0 {
            let named = (end.saturating_sub(4)..end).map(|start| (start, self.things(&words[start..end].join(" "))));
            let (start, things) =
                named.into_iter().find(|(_, things)| !things.is_empty()).unwrap_or((end - 1, Things::new()));
            if let [thing] = things[..]
                && !all.contains(&thing)
            {
                all.insert(0, thing);
            }
            end = start;
        }
        all
    }
}

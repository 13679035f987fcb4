//! The words that every world knows, and those that its author has said mean the same.
//!
//! A "phrase" here is words in capitals with one space between each and the next, as [`Vocabulary::phrase`] gives them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use talefold_messages::{Message, message};

use crate::pattern::NormalisedLine;

/// In words, of any phrase that is looked up.
pub(crate) const LONGEST_PHRASE: usize = 12;

/// What a verb is done to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Object {
    /// Whatever follows the verb is passed over.
    Nothing,
    /// A thing, or any other words, or none.
    Anything,
    Optional,
    Needed,
}

macro_rules! verbs {
    ($($object:ident: $($verb:ident = $id:ident),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb { $($($verb,)+)+ }

        const VERBS: &[(Verb, Object, fn() -> Message)] = &[$($((Verb::$verb, Object::$object, || message!($id)),)+)+];
    };
}

verbs! {
    Nothing: Inventory = world_verb_inventory, Exits = world_verb_exits, Again = world_verb_again, Wait = world_verb_wait,
        Score = world_verb_score, Help = world_verb_help, Hint = world_verb_hint, Yes = world_verb_yes, No = world_verb_no,
        Undo = world_verb_undo, Save = world_verb_save, Restart = world_verb_restart, Quit = world_verb_quit;
    Anything: Talk = world_verb_talk, Listen = world_verb_listen, Wave = world_verb_wave, Sit = world_verb_sit,
        Stand = world_verb_stand, Jump = world_verb_jump, Swim = world_verb_swim, Dig = world_verb_dig,
        Sing = world_verb_sing, Dance = world_verb_dance, Shout = world_verb_shout, Sleep = world_verb_sleep;
    Optional: Look = world_verb_look, Go = world_verb_go, Enter = world_verb_enter, Leave = world_verb_leave,
        Climb = world_verb_climb, Smell = world_verb_smell, Knock = world_verb_knock;
    Needed: Examine = world_verb_examine, Read = world_verb_read, Search = world_verb_search, Take = world_verb_take,
        Drop = world_verb_drop, Put = world_verb_put, Give = world_verb_give, Show = world_verb_show, Use = world_verb_use,
        Open = world_verb_open, Close = world_verb_close, Unlock = world_verb_unlock, Lock = world_verb_lock,
        Push = world_verb_push, Pull = world_verb_pull, Turn = world_verb_turn, Touch = world_verb_touch,
        Light = world_verb_light, Extinguish = world_verb_extinguish, Cut = world_verb_cut, Throw = world_verb_throw,
        Wear = world_verb_wear, Kiss = world_verb_kiss, Shake = world_verb_shake, Wake = world_verb_wake,
        Fill = world_verb_fill, Pour = world_verb_pour, Eat = world_verb_eat, Attack = world_verb_attack;
}

impl Verb {
    pub(crate) fn object(self) -> Object {
        VERBS[self as usize].1
    }

    /// Whether its standard action needs a second thing.
    pub(crate) fn needs_other(self) -> bool {
        matches!(self, Verb::Put | Verb::Give | Verb::Show | Verb::Use)
    }
}

/// Each is beside its opposite.
const WAYS: [fn() -> Message; 12] = [
    || message!(world_way_north),
    || message!(world_way_south),
    || message!(world_way_east),
    || message!(world_way_west),
    || message!(world_way_northeast),
    || message!(world_way_southwest),
    || message!(world_way_northwest),
    || message!(world_way_southeast),
    || message!(world_way_up),
    || message!(world_way_down),
    || message!(world_way_in),
    || message!(world_way_out),
];
pub(crate) const UP: usize = 8;
pub(crate) const IN: usize = 10;
pub(crate) const OUT: usize = 11;

/// What a phrase can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Verb(Verb),
    /// An index into the directions.
    Way(u8),
    Article,
    Filler,
    Preposition,
    Topic,
    Asking,
    How,
    It,
    Him,
    Them,
    All,
    Except,
    And,
    Then,
    Back,
    Me,
    Room,
}

const OTHER_WORDS: [(Word, fn() -> Message); 16] = [
    (Word::Asking, || message!(world_words_asking)),
    (Word::How, || message!(world_words_how)),
    (Word::Article, || message!(world_words_articles)),
    (Word::Filler, || message!(world_words_fillers)),
    (Word::Preposition, || message!(world_words_prepositions)),
    (Word::Topic, || message!(world_words_topic)),
    (Word::It, || message!(world_words_it)),
    (Word::Him, || message!(world_words_him)),
    (Word::Them, || message!(world_words_them)),
    (Word::All, || message!(world_words_all)),
    (Word::Except, || message!(world_words_except)),
    (Word::And, || message!(world_words_and)),
    (Word::Then, || message!(world_words_then)),
    (Word::Back, || message!(world_words_back)),
    (Word::Me, || message!(world_words_me)),
    (Word::Room, || message!(world_words_room)),
];

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    meanings: FxHashMap<String, SmallVec<[Word; 2]>>,
    /// Every phrase of `meanings` and `same`, in a fixed order.
    pub(crate) phrases: Vec<String>,
    /// Each phrase that the author has said means the same as another, and that other.
    same: FxHashMap<String, String>,
    /// The usual word for each, as it is shown.
    verbs: Vec<String>,
    pub(crate) ways: Vec<String>,
    joins: Vec<String>,
    and: String,
    pub(crate) endings: Vec<String>,
}

/// The marks that come between the items of a list.
pub(crate) const COMMAS: [char; 3] = [',', '，', '、'];

pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(COMMAS).map(str::trim).filter(|item| !item.is_empty())
}

fn plain_phrase(text: &str) -> String {
    NormalisedLine::of(text).joined_words()
}

/// Each way to cut a phrase after a word, the shortest head first. The last head is the whole phrase.
pub(crate) fn cuts(phrase: &str) -> impl Iterator<Item = (&str, &str)> {
    let inner =
        phrase.bytes().enumerate().filter(|(_, byte)| *byte == b' ').map(|(at, _)| (&phrase[..at], &phrase[at + 1..]));
    inner.chain((!phrase.is_empty()).then_some((phrase, "")))
}

impl Vocabulary {
    pub(crate) fn standard() -> Vocabulary {
        let mut all = Vocabulary::default();
        all.verbs = VERBS.iter().map(|(verb, _, list)| all.add(Word::Verb(*verb), list())).collect();
        all.ways = (0..).zip(WAYS).map(|(way, list)| all.add(Word::Way(way), list())).collect();
        for (word, list) in OTHER_WORDS {
            let first = all.add(word, list());
            if word == Word::And {
                all.and = format!(" {first} ");
            }
        }
        all.joins = items(&message!(world_words_joins).text).map(String::from).collect();
        all.endings = items(&message!(world_words_endings).text).map(plain_phrase).collect();
        all
    }

    /// Gives the first of the list.
    fn add(&mut self, word: Word, list: Message) -> String {
        for phrase in items(&list.text).map(plain_phrase) {
            self.meanings.entry(phrase.clone()).or_default().push(word);
            self.phrases.push(phrase);
        }
        items(&list.text).next().unwrap_or_default().to_owned()
    }

    /// Has each word of the list read as one of them: a standard word if there is one, and otherwise the first. The error
    /// is a word that is in an earlier list too.
    pub(crate) fn add_same<'a>(&mut self, list: &'a str) -> Result<(), &'a str> {
        let phrases =
            Vec::from_iter(items(list).map(|item| (item, plain_phrase(item))).filter(|(_, own)| !own.is_empty()));
        if let Some((item, _)) = phrases.iter().find(|(_, phrase)| self.same.contains_key(phrase)) {
            return Err(item);
        }
        let usual = phrases.iter().find(|(_, phrase)| self.meanings.contains_key(phrase)).or(phrases.first());
        for ((_, phrase), (_, usual)) in phrases.iter().zip(usual.into_iter().cycle()) {
            self.same.insert(phrase.clone(), usual.clone());
            self.phrases.push(phrase.clone());
        }
        Ok(())
    }

    /// The words of a text, each as the one that it means the same as.
    pub(crate) fn phrase(&self, text: &str) -> String {
        let plain = plain_phrase(text);
        if self.same.is_empty() {
            return plain;
        }
        let (mut words, mut rest) = (Vec::new(), &*plain);
        while let Some(first) = cuts(rest).next() {
            let known =
                cuts(rest).take(LONGEST_PHRASE).filter_map(|(head, tail)| Some((&**self.same.get(head)?, tail)));
            let (word, tail) = known.last().unwrap_or(first);
            words.push(word);
            rest = tail;
        }
        words.join(" ")
    }

    /// As [`Vocabulary::phrase`], with "and" for each comma.
    pub(crate) fn phrase_of_line(&self, line: &str) -> String {
        if line.contains(COMMAS) { self.phrase(&line.replace(COMMAS, &self.and)) } else { self.phrase(line) }
    }

    /// A regular expression with each whole word in it as the one that it means the same as, if that changes any.
    pub(crate) fn same_pattern(&self, pattern: &str) -> Option<String> {
        let (mut changed, mut is_changed) = (String::new(), false);
        for piece in pattern.split_inclusive(|mark: char| !mark.is_alphanumeric()) {
            let (word, mark) = piece.split_at(piece.trim_end_matches(|mark: char| !mark.is_alphanumeric()).len());
            let is_whole = !changed.ends_with(['\\', '[', '?', '{']) && !mark.starts_with(['?', '*', '+', '{', ']']);
            let phrase = plain_phrase(word);
            let usual = self.same.get(&phrase).filter(|usual| is_whole && **usual != phrase);
            is_changed |= usual.is_some();
            changed.extend([usual.map_or(word, String::as_str), mark]);
        }
        is_changed.then_some(changed)
    }

    pub(crate) fn without_articles(&self, phrase: &str) -> String {
        Vec::from_iter(phrase.split(' ').filter(|word| !self.is(word, Word::Article))).join(" ")
    }

    /// Equal for two ways to write one name.
    pub(crate) fn name_key(&self, name: &str) -> String {
        let phrase = self.phrase(name);
        Some(self.without_articles(&phrase)).filter(|key| !key.is_empty()).unwrap_or(phrase)
    }

    /// Equal for two ways to write one exit's name, such as `n` and `North`.
    pub(crate) fn way_key(&self, name: &str) -> String {
        self.way(&self.phrase(name)).map_or_else(|| self.name_key(name), |way| plain_phrase(&self.ways[way]))
    }

    fn meanings(&self, phrase: &str) -> &[Word] {
        self.meanings.get(phrase).map_or(&[], |all| all)
    }

    pub(crate) fn is(&self, phrase: &str, word: Word) -> bool {
        self.meanings(phrase).contains(&word)
    }

    pub(crate) fn is_known(&self, phrase: &str) -> bool {
        self.meanings.contains_key(phrase)
    }

    pub(crate) fn verb(&self, phrase: &str) -> Option<Verb> {
        self.meanings(phrase).iter().find_map(|word| if let Word::Verb(verb) = word { Some(*verb) } else { None })
    }

    pub(crate) fn way(&self, phrase: &str) -> Option<usize> {
        self.meanings(phrase).iter().find_map(|word| if let Word::Way(way) = word { Some((*way).into()) } else { None })
    }

    /// What follows the longest such phrase at the start.
    pub(crate) fn after<'a>(&self, phrase: &'a str, word: Word) -> Option<&'a str> {
        cuts(phrase).take(3).filter(|(head, _)| self.is(head, word)).last().map(|(_, tail)| tail)
    }

    /// What comes before and after each such phrase, from the left.
    pub(crate) fn around<'a>(&'a self, phrase: &'a str, word: Word) -> impl Iterator<Item = (&'a str, &'a str)> {
        let starts = [("", phrase)].into_iter().chain(cuts(phrase));
        starts.filter_map(move |(head, tail)| Some((head, self.after(tail, word)?)))
    }

    pub(crate) fn word_for(&self, verb: Verb) -> &str {
        &self.verbs[verb as usize]
    }

    /// What comes between the verb's two things.
    pub(crate) fn join_for(&self, verb: Verb) -> &str {
        let at = match verb {
            Verb::Put => 0,
            Verb::Use => 1,
            Verb::Give | Verb::Show => 2,
            Verb::Talk => 4,
            _ => 3,
        };
        self.joins.get(at).map_or("", String::as_str)
    }
}

//! An adventure's world: things, exits, and the commands that work with no rule written.
//!
//! `file` reads the world file and `edit` changes it. `compile` readies it for play, and `facts` are the checks that
//! ask about it. `parser` reads a typed line by the `vocabulary`, and `rules` finds the rules that overrule it.
//! `run::world` and `run::verbs` then play it, in the words of `answers`.

pub(crate) mod answers;
pub(crate) mod buttons;
pub(crate) mod compile;
pub(crate) mod edit;
pub(crate) mod facts;
pub(crate) mod file;
pub(crate) mod flow;
mod going;
pub(crate) mod moves;
pub(crate) mod names;
mod nouns;
pub(crate) mod parser;
pub(crate) mod rules;
pub(crate) mod save;
mod spelling;
mod state;
pub(crate) mod vocabulary;

use std::sync::Arc;

use rustc_hash::FxHashMap;
pub(crate) use state::{Placement, Question, Queued, View, WorldState};
use talefold_messages::Language;

use self::answers::Answer;
use self::facts::Fact;
use self::vocabulary::Vocabulary;

#[derive(Debug)]
pub(crate) struct World {
    /// The world file, which an edit changes in place so that its notes and order are kept.
    pub(crate) source: Arc<String>,
    pub(crate) language: Language,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) things: Vec<Thing>,
    /// By [`Vocabulary::name_key`] of the thing's own name.
    pub(crate) by_name: FxHashMap<String, u32>,
    /// The things that have this word in any of their names.
    pub(crate) by_word: FxHashMap<String, Vec<u32>>,
    /// Where each thing starts.
    pub(crate) start: Arc<[Placement]>,
    /// For each scene.
    pub(crate) exits: Vec<Vec<Exit>>,
    pub(crate) reworded: Vec<(Answer, String)>,
    pub(crate) has_buttons: bool,
    pub(crate) facts: Vec<Fact>,
    pub(crate) plans: moves::Plans,
}

#[derive(Debug, Default)]
pub(crate) struct Thing {
    /// With no article.
    pub(crate) name: String,
    /// As in a list, "a lamp", and as anywhere else, "the lamp".
    pub(crate) indefinite: String,
    pub(crate) definite: String,
    /// The key of each of its names, its own first.
    pub(crate) keys: Vec<String>,
    /// A bit for each [`Trait`].
    pub(crate) traits: u16,
    /// The scenes that it is in while its place is [`Place::Several`].
    pub(crate) scenes: Vec<u32>,
    pub(crate) key: Option<u32>,
    /// For its buttons, beside the standard ones.
    pub(crate) verbs: Vec<String>,
}

/// What can follow `Is:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    Fixed,
    Scenery,
    Minor,
    Person,
    Container,
    Surface,
    Door,
    Open,
    Closed,
    Locked,
}

/// In the order of [`Trait`], with what an editor says of each.
pub const TRAITS: [(&str, &str); 10] = [
    ("fixed", "It cannot be taken."),
    ("scenery", "It cannot be taken, and is not listed, since the scene's description speaks of it."),
    ("minor", "Scenery that gets no button."),
    ("person", "It can be talked to and given things, and cannot be taken."),
    ("container", "Things can be put in it."),
    ("surface", "Things can be put on it."),
    ("door", "While it is closed, it bars the exits between the two scenes that it is in."),
    ("open", "It opens and closes, and starts open."),
    ("closed", "It opens and closes, and starts closed."),
    ("locked", "It starts closed and locked."),
];

pub(crate) fn trait_names() -> [&'static str; 10] {
    TRAITS.map(|(name, _)| name)
}

impl Thing {
    pub(crate) fn is(&self, wanted: Trait) -> bool {
        self.traits & 1 << wanted as u16 != 0
    }

    fn is_any(&self, wanted: &[Trait]) -> bool {
        wanted.iter().any(|one| self.is(*one))
    }

    pub(crate) fn is_portable(&self) -> bool {
        self.is_listed() && !self.is_any(&[Trait::Fixed, Trait::Person, Trait::Door]) && self.scenes.is_empty()
    }

    /// Whether it is named after the scene's description.
    pub(crate) fn is_listed(&self) -> bool {
        !self.is_any(&[Trait::Scenery, Trait::Minor])
    }

    pub(crate) fn can_open(&self) -> bool {
        self.is_any(&[Trait::Open, Trait::Closed, Trait::Locked, Trait::Door]) || self.key.is_some()
    }

    /// Whether a player can put things in it or on it.
    pub(crate) fn can_hold(&self) -> bool {
        self.is_any(&[Trait::Container, Trait::Surface])
    }
}

#[derive(Debug)]
pub(crate) struct Exit {
    /// Its first name. A direction is written out in full.
    pub(crate) name: String,
    /// The key of each of its names.
    pub(crate) keys: Vec<String>,
    /// `None` if the scene is not written yet.
    pub(crate) to: Option<u32>,
    /// The key of that scene's name.
    pub(crate) destination: String,
    /// The thing that bars it while that is closed.
    pub(crate) door: Option<u32>,
    /// Among the rules of [`Adventure::exits_set`](crate::Adventure::exits_set).
    pub(crate) rule: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Nowhere,
    Player,
    Everywhere,
    /// In each of [`Thing::scenes`], as a door is.
    Several,
    Scene(u32),
    /// In it, on it, or held by it.
    Thing(u32),
}

impl Place {
    /// Different for each place.
    pub(crate) fn number(self) -> u32 {
        match self {
            Place::Nowhere => 0,
            Place::Player => 1,
            Place::Everywhere => 2,
            Place::Several => 3,
            Place::Scene(scene) => 4 + 2 * scene,
            Place::Thing(thing) => 5 + 2 * thing,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lock {
    Open,
    Closed,
    Locked,
    /// What the action `unlock` asks for. No thing is ever so: a locked one becomes closed, and any other stays as it is.
    Unlocked,
}

impl World {
    pub(crate) fn thing(&self, thing: u32) -> &Thing {
        &self.things[thing as usize]
    }

    /// The thing whose own name this is, with or without its article.
    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.by_name.get(&self.vocabulary.name_key(name)).copied()
    }
}

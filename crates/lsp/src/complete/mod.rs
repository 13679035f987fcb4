//! What could be typed at the cursor.
//!
//! The text there is half written, so no parser is asked. Each language looks at what comes just before, and says what
//! is [`Expected`]; the names then come from the index.

mod adventure;
mod candidates;
mod data;
mod known_names;
mod labels;
mod lines;
mod staging;
mod story;

pub(crate) use data::key_at;
pub(crate) use known_names::KnownNames;
use serde::Serialize;
use talefold_compiler::form::Form;
use talefold_compiler::index::Noun;
use talefold_compiler::plugin::Syntax;
use talefold_core::media::Medium;
use ts_rs::TS;

use crate::manual::StatementPlace;
use crate::position::{Position, Range};
use crate::refactor::toml_key;
use crate::{Analysis, Language};

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct Completions {
    /// The text that a completion replaces.
    pub range: Range,
    pub items: Vec<Completion>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct Completion {
    pub label: String,
    /// What is put in.
    pub text: String,
    pub kind: CompletionKind,
    pub detail: String,
    pub about: String,
}

#[derive(Clone, Copy, Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "lowercase")]
pub enum CompletionKind {
    Keyword,
    Key,
    Icon,
    #[serde(untagged)]
    Symbol(Noun),
}

/// A sort of word that could be typed at the cursor.
#[derive(Clone, Copy)]
enum Expected {
    Named(Noun),
    /// Of this medium, or else any that is text.
    File(Option<Medium>),
    Icon,
    /// With `are_exact`, each is written after its section's name.
    Labels {
        are_exact: bool,
    },
    Formulas,
    Functions,
    Braces {
        is_story: bool,
    },
    Statements(StatementPlace),
    StatusPages,
    /// The word `mood`, and then what follows it.
    MoodTag,
    Moods,
    Lisp,
    /// These three are for an adventure's world.
    Facts,
    Traits,
    Answers,
    Keys(&'static Form),
    Words(Words),
}

/// Each with what it means.
type Words = &'static [(&'static str, &'static str)];

impl Expected {
    fn labels(typed: &str) -> Expected {
        Expected::Labels { are_exact: typed.contains('.') }
    }
}

/// How much on each side of the cursor is replaced, and what by.
struct Context<'a> {
    typed: &'a str,
    rest: &'a str,
    expected: Vec<Expected>,
    /// Those of the function that is being defined, with commas between.
    parameters: &'a str,
    /// The text that is put before and after the name.
    affixes: [&'static str; 2],
    /// Whether this may well be prose, so that only names which start with what is typed are offered.
    may_be_prose: bool,
    /// Whether it is a key of TOML, which needs quotes unless it is one plain word.
    is_bare_key: bool,
}

impl<'a> Context<'a> {
    fn new(typed: &'a str, expected: impl IntoIterator<Item = Expected>) -> Self {
        let expected = expected.into_iter().collect();
        Context { typed, rest: "", expected, parameters: "", affixes: [""; 2], may_be_prose: false, is_bare_key: false }
    }
}

impl Analysis {
    pub fn complete(&self, path: &str, at: Position) -> Option<Completions> {
        let (text, language) = (self.files.text(path)?, self.language(path)?);
        let (before, after) = text.split_at(at.offset_in(&text));
        let (line, rest) = (before.rsplit(['\n', '\r']).next()?, after.split(['\n', '\r']).next()?);
        let mut context = match language {
            Language::Part(Syntax::Story) => story::in_story(line, rest, before, self.place_in_story(path, at)),
            Language::Part(Syntax::Lisp) => lines::in_lisp(before),
            Language::Part(Syntax::Grow) => adventure::in_story_file(line),
            Language::Part(Syntax::World) => adventure::in_world_file(line, before),
            Language::Part(Syntax::Sheet) => lines::in_prose(line, false),
            _ => data::in_data(path, before),
        }?;
        context.typed = context.typed.rsplit(['\n', '\r']).next()?;
        let named = context.expected.iter().flat_map(|expected| self.candidates(*expected, path, at));
        let mut items: Vec<Completion> = candidates::parameters(context.parameters).chain(named).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        items.retain(|completion| seen.insert(completion.label.clone()));
        if context.may_be_prose {
            let typed = context.typed.to_lowercase();
            items.retain(|completion| completion.label.to_lowercase().starts_with(&typed));
        }
        for Completion { text, .. } in &mut items {
            let name = if context.is_bare_key { toml_key(text) } else { text.clone() };
            *text = [context.affixes[0], &name, context.affixes[1]].concat();
        }
        Some(Completions { range: Range::around(at, context.typed, context.rest), items })
    }
}

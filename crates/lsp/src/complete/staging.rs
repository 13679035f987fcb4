//! Lists speakers, moods, awards and checkpoints, and says which statements a line of a story can have.

use std::collections::BTreeSet;

use talefold_compiler::Speaker;
use talefold_compiler::index::Noun;
use talefold_compiler::plugin::Syntax;

use super::candidates::completion;
use super::{Completion, CompletionKind};
use crate::manual::{MOOD, StatementPlace};
use crate::position::Position;
use crate::speakers::mood_files;
use crate::{Analysis, Language};

impl Analysis {
    pub(crate) fn place_in_story(&self, path: &str, at: Position) -> StatementPlace {
        match self.section_at(path, at) {
            None => StatementPlace::Preamble,
            section if self.index.parts.iter().any(|part| part.status == section) => StatementPlace::StatusPage,
            Some(_) => StatementPlace::Section,
        }
    }

    /// Play starts at a story's first section, so that cannot be one.
    pub(super) fn status_pages(&self, path: &str) -> Vec<Completion> {
        let parts = self.parts_with(path);
        let near = self.index.parts.iter().filter(|part| part.path == path || parts.contains(&&*part.path));
        let starts = Vec::from_iter(near.filter_map(|part| Some(&self.index.symbols[part.start?].name)));
        self.named(Noun::Section, path).into_iter().filter(|item| !starts.contains(&&item.label)).collect()
    }

    /// Only a story's line can name a speaker by a variable.
    pub(super) fn speakers(&self, path: &str) -> Vec<Completion> {
        let is_story = self.language(path) == Some(Language::Part(Syntax::Story));
        let named = self.speakers_in(path).filter(|own| !own.name.is_empty() && (is_story || own.variable.is_none()));
        let item = |Speaker { name, portrait, .. }: &Speaker| {
            completion(CompletionKind::Symbol(Noun::Speaker), name, portrait.as_deref().unwrap_or_default(), "")
        };
        named.map(item).collect()
    }

    /// The portraits that a mood here could change. A card's speaker may be given anywhere, so any of the deck's will do.
    fn portraits_at(&self, path: &str, at: Position) -> BTreeSet<&str> {
        let speakers = match self.language(path) {
            Some(Language::Part(Syntax::Story)) => Vec::from_iter(self.speaker_at(path, at)),
            Some(Language::Part(Syntax::Grow | Syntax::World)) => Vec::new(),
            _ => self.speakers_in(path).collect(),
        };
        speakers.into_iter().filter_map(|speaker| speaker.portrait.as_deref()).collect()
    }

    pub(super) fn mood_tag(&self, path: &str, at: Position) -> Vec<Completion> {
        let (name, form, does) = MOOD;
        let item = Completion { text: format!("{name} "), ..completion(CompletionKind::Keyword, name, form, does) };
        if self.portraits_at(path, at).is_empty() { Vec::new() } else { vec![item] }
    }

    pub(super) fn moods(&self, path: &str, at: Position) -> Vec<Completion> {
        let files = self.portraits_at(path, at).into_iter().flat_map(|portrait| mood_files(portrait, &self.files));
        files.map(|(mood, file)| completion(CompletionKind::Symbol(Noun::File), &mood, &file, "")).collect()
    }

    /// An award or a checkpoint exists as soon as it is typed, so the one that is only at the cursor is left out.
    pub(super) fn used_elsewhere(&self, noun: Noun, path: &str, at: Position) -> Vec<Completion> {
        let typed = self.mention_at(path, at).filter(|mention| self.mentions_of(mention.symbol).len() == 1);
        let typed = typed.map(|mention| &self.index.symbols[mention.symbol].name);
        self.named(noun, path).into_iter().filter(|item| Some(&item.label) != typed).collect()
    }
}

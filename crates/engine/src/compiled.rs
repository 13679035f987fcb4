//! A short game of stories alone, shipped compiled, so that its page needs no compiler.
//!
//! It is one text: a line of base64 that holds the game as [postcard](https://postcard.jamesmunns.com), and then each
//! story's words. The format is not stored anywhere but in a page, beside the very engine that reads it.

use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use talefold_compiler::save_compat::Renames;
use talefold_compiler::{Sources, Variables};
use talefold_core::{Award, PartId, TaggedValue, Value, VarId};
use talefold_story::Story;

use crate::game::Content;
use crate::kinds::Part;
use crate::manifest::{About, Entry};
use crate::{Functions, Game};

/// What a page's list of texts calls it.
pub const COMPILED_NAME: &str = "compiled";

/// It borrows the two large parts to be written, and owns them when it is read.
#[derive(Serialize, Deserialize)]
struct Compiled<AnyVariables, AnyStory> {
    about: About,
    is_untitled: bool,
    is_whole: bool,
    /// That of the text that it was compiled from, so that saves know it for the same game.
    edition: u64,
    renames: Renames,
    line_lengths: Vec<(String, Vec<u32>)>,
    variables: AnyVariables,
    first_values: Vec<FirstValue>,
    /// Pairs of a name and a description.
    awards: Vec<(String, String)>,
    has_checkpoints: bool,
    status: Option<PartId>,
    /// Each with its path, and the length of its words.
    stories: Vec<(String, usize, AnyStory)>,
}

#[derive(Serialize, Deserialize)]
struct FirstValue(VarId, #[serde(with = "TaggedValue")] Value);

/// `None` if the game has a part of another kind, or calls a function that is not built in.
pub(crate) fn write(game: &Game) -> Option<String> {
    let content = &*game.0;
    let stories = content
        .parts
        .iter()
        .map(|(path, part)| part.downcast::<Story>().map(|story| (path.clone(), story.words().len(), story)));
    let compiled = Compiled {
        about: game.about().clone(),
        is_untitled: content.is_untitled,
        is_whole: content.is_whole,
        edition: game.edition(),
        renames: content.renames.clone(),
        line_lengths: content.sources.line_lengths(),
        variables: &content.variables,
        first_values: content
            .first_values
            .iter()
            .map(|(variable, value)| FirstValue(*variable, value.clone()))
            .collect(),
        awards: content.awards.iter().map(|award| (award.name.clone(), award.description.clone())).collect(),
        has_checkpoints: content.has_checkpoints,
        status: content.status,
        stories: stories.collect::<Option<_>>()?,
    };
    let mut text = BASE64_STANDARD.encode(postcard::to_allocvec(&compiled).ok()?) + "\n";
    text.extend(compiled.stories.iter().map(|(.., story)| story.words()));
    Some(text)
}

pub(crate) fn read(text: &str) -> Option<Game> {
    let (encoded, mut words) = text.split_once('\n')?;
    let compiled: Compiled<Variables, Story> = postcard::from_bytes(&BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    let mut parts = Vec::new();
    for (path, length, mut story) in compiled.stories {
        let (own, rest) = words.split_at_checked(length)?;
        story.set_words(own);
        parts.push((path, Part::Story(story)));
        words = rest;
    }
    Some(Game(Arc::new(Content {
        about: compiled.about,
        is_untitled: compiled.is_untitled,
        is_whole: compiled.is_whole,
        edition: compiled.edition.into(),
        renames: compiled.renames,
        sources: Sources::from_line_lengths(compiled.line_lengths),
        variables: compiled.variables,
        first_values: compiled.first_values.into_iter().map(|FirstValue(variable, value)| (variable, value)).collect(),
        awards: compiled.awards.into_iter().map(|(name, description)| Award::new(name, description)).collect(),
        has_checkpoints: compiled.has_checkpoints,
        status: compiled.status,
        parts,
        identities: OnceLock::new(),
        // Only tools and editing in play need these.
        has_staged_parts: false,
        diagnostics: Vec::new(),
        media: Vec::new(),
        icons: Vec::new(),
        entry: Entry::Named(String::new()),
        folder_name: None,
        listings: Default::default(),
        functions: Functions::default(),
    })))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MemoryFiles;

    #[test]
    fn the_authors_comments_are_left_out() {
        let story = "// SPOILER\n~ var secret = 1\n|A|\n> Go\n  // SPOILER\n  Gone.\n  // SPOILER\n!END!\n";
        let text = write(&Game::load(&MemoryFiles::from_iter([("a.story", story)]), "a.story").unwrap()).unwrap();
        let (encoded, words) = text.split_once('\n').unwrap();
        let all = String::from_utf8_lossy(&BASE64_STANDARD.decode(encoded).unwrap()).into_owned() + words;
        assert!(all.contains("secret") && all.contains("Gone.") && !all.contains("SPOILER"), "{all}");
    }
}

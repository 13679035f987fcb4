//! Guesses which game a file is in. The first guess that does read the file is right.

use std::path::{Path, PathBuf};

use talefold_core::decode;
use talefold_core::media::has_ending;
use talefold_engine::disk::{names_in, read_limited};

use super::documents::Document;
use crate::Language;

const FOLDERS_ABOVE: usize = 6;
const MOST_NEIGHBOURS: usize = 200;
const MARKS_OF_A_GAME: [&str; 3] = ["talefold.toml", "main.story", "main.dungeon.toml"];

/// A game's folder, and where in it the game starts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Home {
    pub(super) root: PathBuf,
    pub(super) entry: String,
}

impl Home {
    /// The path from the game's folder.
    pub(super) fn inside(&self, path: &Path) -> Option<String> {
        let steps = path.strip_prefix(&self.root).ok()?.iter().map(|step| step.to_str());
        Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
    }
}

/// The widest first.
pub(super) fn guesses(path: &Path, document: &Document) -> Vec<Home> {
    let home = |root: &Path, entry: &str| Home { root: root.to_owned(), entry: entry.to_owned() };
    let name_of = |path: &Path| path.file_name().and_then(|name| name.to_str()).unwrap_or_default().to_owned();
    let above: Vec<&Path> = path.ancestors().skip(1).take(FOLDERS_ABOVE).collect();
    let (Some(folder), name) = (above.first(), name_of(path)) else { return Vec::new() };
    let games = above.iter().rev().filter(|own| MARKS_OF_A_GAME.iter().any(|mark| own.join(mark).is_file()));
    let mut homes: Vec<Home> = games.map(|root| home(root, "")).collect();
    for root in above.iter().take(2).rev() {
        let mut stories = names_in(root);
        stories.retain(|own| has_ending(own, "story") && root.join(own) != path);
        stories.sort();
        let namers = stories.iter().take(MOST_NEIGHBOURS).filter(|own| has_statement_about(&root.join(own), &name));
        homes.extend(namers.map(|entry| home(root, entry)));
    }
    if document.language == Some(Language::Cards) {
        let cards = above.iter().find(|own| own.join("prelude.lisp").is_file()).unwrap_or(folder);
        homes.extend(cards.parent().map(|root| home(root, &name_of(cards))));
    }
    homes.extend(document.looks_like_a_part().then(|| home(folder, &name)));
    homes
}

fn has_statement_about(story: &Path, name: &str) -> bool {
    let (text, name) = (read_limited(story).ok().and_then(|bytes| decode(bytes).ok()), name.to_lowercase());
    text.is_some_and(|text| {
        text.lines().any(|line| line.trim_start().starts_with('~') && line.to_lowercase().contains(&name))
    })
}

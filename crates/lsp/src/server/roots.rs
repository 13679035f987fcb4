//! Guesses which game a file is in. The first guess that does read the file is right.

use std::path::{Path, PathBuf};

use talefold_compiler::plugin::Syntax;
use talefold_core::media::has_ending;
use talefold_engine::tools::KINDS;
use talefold_project::disk::{Folder, names_in, read_limited};
use talefold_project::{decode, start};

use super::documents::Document;
use crate::Language;
use crate::language::has_syntax;

const FOLDERS_ABOVE: usize = 6;
const MOST_NEIGHBOURS: usize = 200;

/// A game's folder, and where in it the game starts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GameRoot {
    pub(super) folder: PathBuf,
    pub(super) entry: String,
}

impl GameRoot {
    /// The path from the game's folder.
    pub(super) fn inside(&self, path: &Path) -> Option<String> {
        let steps = path.strip_prefix(&self.folder).ok()?.iter().map(|step| step.to_str());
        Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
    }
}

/// The games that the file may be in, the widest first.
pub(super) fn guesses(path: &Path, document: &Document) -> Vec<GameRoot> {
    let game_at = |root: &Path, entry: &str| GameRoot { folder: root.to_owned(), entry: entry.to_owned() };
    let above: Vec<&Path> = path.ancestors().skip(1).take(FOLDERS_ABOVE).collect();
    let (Some(folder), name) = (above.first(), name_of(path)) else { return Vec::new() };
    let games =
        above.iter().rev().filter(|folder| Folder::open(folder).is_ok_and(|files| start::is_game(&files, KINDS)));
    let mut roots: Vec<GameRoot> = games.map(|root| game_at(root, "")).collect();
    let is_world = document.language == Some(Language::Part(Syntax::World));
    let mut adventures = if is_world { names_in(folder) } else { Vec::new() };
    adventures.retain(|name| has_syntax(name, Syntax::Grow));
    let parts =
        [path.to_owned()].into_iter().chain(adventures.iter().take(MOST_NEIGHBOURS).map(|name| folder.join(name)));
    let stories = Vec::from_iter(parts.flat_map(|part| stories_naming(&part, &above[..above.len().min(2)])));
    roots.extend(stories.iter().rev().filter_map(|story| Some(game_at(story.parent()?, &name_of(story)))));
    if document.language == Some(Language::Part(Syntax::Lisp)) {
        let cards = above.iter().find(|folder| folder.join("prelude.lisp").is_file()).unwrap_or(folder);
        roots.extend(cards.parent().map(|root| game_at(root, &name_of(cards))));
    }
    roots.extend(adventures.iter().take(MOST_NEIGHBOURS).map(|adventure| game_at(folder, adventure)));
    roots.extend(document.looks_like_a_part().then(|| game_at(folder, &name)));
    roots
}

fn name_of(path: &Path) -> String {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default().to_owned()
}

/// The stories in these folders that name the file or its folder, then those that name them, and so on.
fn stories_naming(path: &Path, folders: &[&Path]) -> Vec<PathBuf> {
    let mut others: Vec<(PathBuf, String)> = Vec::new();
    for folder in folders {
        let mut names = names_in(folder);
        names.sort_unstable();
        let stories = names.into_iter().filter(|name| has_ending(name, "story"));
        let stories = stories.map(|name| folder.join(name)).filter(|story| story != path).take(MOST_NEIGHBOURS);
        others.extend(stories.map(|story| (story.clone(), statements_in(&story))));
    }
    let (mut found, mut sought) = (Vec::new(), Vec::from_iter(path.ancestors().take(2).map(name_of)));
    while let Some(name) = sought.pop().map(|name| name.to_lowercase()) {
        for (story, _) in others.extract_if(.., |(_, statements)| !name.is_empty() && statements.contains(&name)) {
            sought.push(name_of(&story));
            found.push(story);
        }
    }
    found
}

fn statements_in(story: &Path) -> String {
    let text = read_limited(story).ok().and_then(|bytes| decode(bytes).ok()).unwrap_or_default();
    text.split_inclusive('\n').filter(|line| line.trim_start().starts_with('~')).collect::<String>().to_lowercase()
}

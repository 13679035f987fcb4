//! Paths within a game: listing them, checking them, and writing one from where another is.

use talefold_compiler::{Files, is_hidden, is_inside, is_reserved, join_path};
use talefold_core::media::Medium;
use talefold_core::quote;

use crate::Language;

/// How many names are looked at, since a game's folder may have all sorts of things in it.
const MOST_NAMES: usize = 5_000;
const NOT_THE_AUTHORS: [&str; 2] = ["node_modules", "target"];
/// In bytes, on every common disk.
const LONGEST_NAME: usize = 255;

/// The text and media in a folder, at any depth, but for what is hidden.
pub fn files_under(folder: &str, files: &dyn Files) -> Vec<String> {
    let (mut paths, mut folders, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(folder) = folders.pop().filter(|_| seen < MOST_NAMES) {
        for name in files.list(&folder) {
            let path = join_path(&folder, &name);
            seen += 1;
            match () {
                _ if is_hidden(&name) || NOT_THE_AUTHORS.contains(&name.as_str()) => {}
                _ if Language::of(&name).is_some() || Medium::of(&name).is_some() => paths.push(path),
                _ => folders.insert(0, path),
            }
        }
    }
    paths
}

/// Refuses a path that is hidden, leaves the game's folder, or could not be a file's on every system.
pub fn check_name(path: &str) -> Result<(), String> {
    let is_odd = |mark: char| mark.is_control() || r#"\:*?"<>|"#.contains(mark);
    let is_unfit =
        |step: &str| is_reserved(step) || is_hidden(step) || step.ends_with(['.', ' ']) || step.len() > LONGEST_NAME;
    if !is_inside(path) || path.contains(is_odd) || path.split('/').any(is_unfit) {
        return Err(format!(
            "{} cannot be the name of one of the game's files. Use letters, digits, `-` and `/`.",
            quote(path)
        ));
    }
    Ok(())
}

pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(crate) fn stem_of(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// How the file `namer` writes the path of `target`.
pub(super) fn relative(namer: &str, target: &str) -> String {
    let steps = |path| Vec::from_iter(str::split(path, '/').filter(|step| !step.is_empty()));
    let (folders, steps) = (steps(folder_of(namer)), steps(target));
    let shared = folders.iter().zip(&steps).take_while(|(left, right)| left == right).count();
    let all: Vec<&str> = folders[shared..].iter().map(|_| "..").chain(steps[shared..].iter().copied()).collect();
    if all.is_empty() { ".".into() } else { all.join("/") }
}

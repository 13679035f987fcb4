//! One module for each command, and for each way to play.

mod browser;
pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod grow;
pub(crate) mod play;
mod protocol;

use talefold_core::fingerprint;

use crate::files::GameSource;

/// A title as the name of a file.
fn slug(title: &str) -> String {
    let words: Vec<&str> = title.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".to_owned() } else { words.join("-").to_lowercase().chars().take(50).collect() }
}

/// The name of the autosave. A run with `--seed` or `--set` has its own, since resuming another would undo them.
fn save_name(source: &GameSource, seed: Option<u64>, set: &[(String, String)]) -> String {
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let values = set.iter().flat_map(|(name, value)| [name, value]);
    let hash = fingerprint([&source.identity, &seed].into_iter().chain(values).map(|piece| piece.as_bytes()));
    format!("{}-{hash:016x}", slug(source.identity.rsplit(std::path::is_separator).next().unwrap_or_default()))
}

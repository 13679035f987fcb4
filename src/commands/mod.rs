//! One module for each command, and for each way to play.

mod browser;
pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod play;
mod protocol;

/// A title as the name of a file.
fn slug(title: &str) -> String {
    let words: Vec<&str> = title.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".to_owned() } else { words.join("-").to_lowercase().chars().take(50).collect() }
}

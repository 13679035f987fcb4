//! The kinds of picture, sound and font that a game may use: those that browsers play.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MEDIA_TYPES: &[(&str, &str)] = &[
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("svg", "image/svg+xml"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("bmp", "image/bmp"),
    ("mp3", "audio/mpeg"),
    ("ogg", "audio/ogg"),
    ("oga", "audio/ogg"),
    ("opus", "audio/ogg"),
    ("wav", "audio/wav"),
    ("m4a", "audio/mp4"),
    ("aac", "audio/aac"),
    ("flac", "audio/flac"),
    ("woff2", "font/woff2"),
    ("woff", "font/woff"),
    ("ttf", "font/ttf"),
    ("otf", "font/otf"),
];

/// What a media file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export_to = "shared.ts")]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Picture,
    Sound,
    Font,
    /// It is a part of the game, but editors and the history treat it as they do any file that is not text.
    Workbook,
}

impl Medium {
    /// Judges by the file name's ending.
    pub fn of(path: &str) -> Option<Medium> {
        media_type(path).map(Medium::of_type).or_else(|| is_workbook(path).then_some(Medium::Workbook))
    }

    fn of_type(media_type: &str) -> Medium {
        match media_type.split_once('/') {
            Some(("image", _)) => Medium::Picture,
            Some(("audio", _)) => Medium::Sound,
            _ => Medium::Font,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Medium::Picture => "picture",
            Medium::Sound => "sound file",
            Medium::Font => "font",
            Medium::Workbook => "workbook",
        }
    }

    pub fn endings(self) -> impl Iterator<Item = &'static str> {
        MEDIA_TYPES.iter().filter(move |(_, media_type)| Medium::of_type(media_type) == self).map(|(ending, _)| *ending)
    }
}

/// Whether a file's name has this ending, in any letter case.
pub fn has_ending(path: &str, ending: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, actual)| actual.eq_ignore_ascii_case(ending))
}

pub fn is_workbook(path: &str) -> bool {
    has_ending(path, "xlsx") || has_ending(path, "ods")
}

/// The type to tell a browser.
pub fn media_type(path: &str) -> Option<&'static str> {
    MEDIA_TYPES.iter().find(|(ending, _)| has_ending(path, ending)).map(|(_, media_type)| *media_type)
}

/// A file's name as words: `art/old-mill.png` gives "Old mill".
pub fn words_of(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    let stem = name.split('.').find(|piece| !piece.is_empty()).unwrap_or(name);
    let mut letters = stem.chars().map(|ch| if matches!(ch, '-' | '_') { ' ' } else { ch });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

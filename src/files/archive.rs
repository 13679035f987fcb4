//! A game in a zip. It is read into memory, never unpacked to disk.

use std::io::{self, Cursor, Read};
use std::path::Path;

use talefold_engine::MemoryFiles;

use super::disk::{LARGEST_FILE, read_limited};
use crate::failure::Failure;
use crate::report::quote_path;

pub(super) fn open(path: &Path) -> Result<MemoryFiles, Failure> {
    let unreadable = |error| {
        Failure::usage(
            format!("the zip {} cannot be read: {error}", quote_path(path)),
            "Zip the game's folder again, or name the folder itself.",
        )
    };
    let mut entries = read_entries(path).map_err(unreadable)?;
    // Zipping a folder puts everything inside it, and macOS adds files of its own.
    entries.retain(|(name, _)| !name.starts_with("__MACOSX/") && !name.ends_with(".DS_Store"));
    while let Some(top) = entries.first().and_then(|(name, _)| Some(name[..=name.find('/')?].to_owned()))
        && entries.iter().all(|(name, _)| name.starts_with(&top))
    {
        entries.iter_mut().for_each(|(name, _)| drop(name.drain(..top.len())));
    }
    let has = |wanted: &str| entries.iter().any(|(name, _)| name.to_ascii_lowercase().ends_with(wanted));
    if has("index.html") && !has(".story") && !has("talefold.toml") {
        let message = format!("{} is an export, not a game's own files", quote_path(path));
        return Err(Failure::usage(message, "Unzip it, and open `index.html` in a browser."));
    }
    Ok(entries.into_iter().collect())
}

fn read_entries(path: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(read_limited(path)?))?;
    let (mut entries, mut room) = (Vec::new(), LARGEST_FILE);
    let too_large = || io::Error::other(format!("it unpacks to over {} MB", LARGEST_FILE >> 20));
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // macOS writes names in UTF-8 without saying so.
        let name = str::from_utf8(entry.name_raw())
            .map(String::from)
            .or_else(|_| entry.name().map(String::from))?
            .replace('\\', "/");
        if entry.size() > room {
            return Err(too_large());
        }
        let mut content = Vec::new();
        entry.take(room + 1).read_to_end(&mut content)?;
        room = room.checked_sub(content.len() as u64).ok_or_else(too_large)?;
        if !name.ends_with('/') {
            entries.push((name.trim_start_matches("./").to_owned(), content));
        }
    }
    Ok(entries)
}

//! Files on this computer.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use talefold_engine::Files;

use crate::failure::Failure;
use crate::report::quote_path;

pub(super) const LARGEST_FILE: u64 = 512 << 20;

/// A game's folder, by its canonical path.
pub(super) struct Folder(pub(super) PathBuf);

impl Folder {
    /// Follows links, but not out of the folder: what a game names gets served and exported.
    fn inside(&self, path: &str) -> io::Result<PathBuf> {
        let real = self.0.join(path).canonicalize()?;
        if real.starts_with(&self.0) {
            Ok(real)
        } else {
            Err(io::Error::other("it is a link to somewhere outside the game's folder"))
        }
    }
}

impl Files for Folder {
    fn list(&self, folder: &str) -> Vec<String> {
        self.inside(folder).map(|folder| names_in(&folder)).unwrap_or_default()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        read_limited(&self.inside(path)?)
    }

    fn name(&self) -> Option<&str> {
        self.0.file_name()?.to_str()
    }
}

pub(super) fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
}

/// Reads an ordinary file. A device or a pipe might never end.
pub(crate) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
    }
    if metadata.len() > LARGEST_FILE {
        return Err(io::Error::other(format!("it is over {} MB", LARGEST_FILE >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file whole or not at all.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<(), Failure> {
    replace(path, content).map_err(|error| {
        // The library's own words would name its temporary file.
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
            kind => kind.to_string(),
        };
        Failure::usage(
            format!("{} cannot be written: {reason}", quote_path(path)),
            "Name a file in a folder that you may write to, on a disk with room.",
        )
    })
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Such as /dev/stdout, which must not be replaced by a file.
        return fs::write(path, content);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Made as any file is, since a temporary file would be private to this user.
    let create = |temporary: &Path| File::create_new(temporary);
    let mut file = tempfile::Builder::new().prefix(".talefold-").make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

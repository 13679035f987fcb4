//! Files on this computer.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use talefold_core::{fingerprint, is_inside};
use talefold_engine::Files;

use crate::failure::Failure;
use crate::report::quote_path;

pub(super) const LARGEST_FILE: u64 = 512 << 20;

/// A game's folder, by its canonical path.
pub(crate) struct Folder(pub(crate) PathBuf);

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

    /// Writes a file, or with no content deletes it.
    pub(super) fn change(&self, path: &str, content: Option<&[u8]>) -> io::Result<()> {
        if !is_inside(path) {
            return Err(io::Error::other("it would be outside the game's folder"));
        }
        let mut folder = self.0.clone();
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        for end in folders.match_indices('/').map(|(at, _)| at).chain((!folders.is_empty()).then_some(folders.len())) {
            // If it cannot be made, the next line says why.
            fs::create_dir(self.0.join(&path[..end])).ok();
            folder = self.inside(&path[..end])?;
        }
        match (content, folder.join(name)) {
            (None, file) => fs::remove_file(file)
                .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }),
            (Some(content), file) if file.is_symlink() => replace(&self.inside(path)?, content),
            (Some(content), file) => replace(&file, content),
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

    fn is_hollow(&self, path: &str) -> bool {
        self.0.join(path).metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    fn revision(&self, path: &str) -> u64 {
        revision(&self.0.join(path))
    }
}

/// Changes when a file is written or replaced.
pub(super) fn revision(path: &Path) -> u64 {
    let marks =
        path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok(), metadata.created().ok()));
    fingerprint([format!("{marks:?}").as_bytes()])
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
}

pub(crate) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = open_limited(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len() as usize);
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens an ordinary file. A device or a pipe might never end.
pub(super) fn open_limited(path: &Path) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
    }
    if metadata.len() > LARGEST_FILE {
        return Err(io::Error::other(format!("it is over {} MB", LARGEST_FILE >> 20)));
    }
    File::open(path)
}

/// Why a write failed, to follow a colon. The library's own words would name its temporary file.
pub(crate) fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::Other => error.to_string(),
        kind => kind.to_string(),
    }
}

/// Writes a file whole or not at all.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<(), Failure> {
    replace(path, content).map_err(|error| {
        Failure::usage(
            format!("{} cannot be written: {}", quote_path(path), reason(&error)),
            "Name a file in a folder that you may write to, on a disk with room.",
        )
    })
}

/// As [`write_whole`], with the system's own error.
pub(crate) fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Such as /dev/stdout, which must not be replaced by a file.
        return fs::write(path, content);
    }
    // Putting another file in its place would get round this.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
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

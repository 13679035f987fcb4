//! Lists, reads and writes the game's files for the studio. A write names the text that it was made to.
//!
//! Whatever writes holds the history's lock, so that a scan never takes the studio's own save for another's.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use talefold_compiler::is_inside;
use talefold_core::media::{Medium, media_type};
use talefold_core::{name, quote};
use talefold_engine::tools::file_type;
use talefold_lsp::{Language, check_name, files_under};
use talefold_project::history::{Cause, History};
use talefold_project::{decode, encode_like};

use crate::file_types::check_suffix;
use crate::protocol::{FileEntry, FolderState, SaveConflict};
use crate::studio::{Studio, locked};

pub(crate) fn history_failure(error: &io::Error) -> String {
    format!("Earlier versions cannot be kept in your data folder: {error}.")
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

impl Studio {
    /// The files that the page may see.
    pub(crate) fn paths(&self) -> BTreeSet<String> {
        let mut paths = locked(&self.known_paths).clone();
        let mut listings = BTreeMap::new();
        paths.retain(|path| {
            let (folder, name) = split(path);
            let list = || BTreeSet::from_iter(self.files.list(folder));
            listings.entry(folder.to_owned()).or_insert_with(list).contains(name)
        });
        if self.entry().is_empty() {
            paths.extend(files_under("", &*self.files));
        }
        paths
    }

    /// Whether a file has this path, with just these capitals.
    pub(crate) fn exists(&self, path: &str) -> bool {
        self.files.list(split(path).0).iter().any(|name| name == split(path).1)
    }

    /// Has the history record what other programs have done, and lists the files.
    pub(crate) fn scan(&self) -> Option<FolderState> {
        // A zip that is being written has nothing in it, and has not therefore lost its files.
        if !self.writer.is_available() {
            return None;
        }
        let history = &mut *self.history();
        self.finish_unfinished(history);
        let mut watched = self.paths();
        watched.extend(self.possible_new_names(&watched));
        let history_error = history.scan(&*self.files, &watched).err().map(|error| history_failure(&error));
        let moves = history.moves();
        moves.iter().filter(|(_, to)| watched.contains(**to)).for_each(|(from, to)| self.note_move(from, to));
        let entry = |path: String| {
            let (language, medium) = (Language::of(&path), Medium::of(&path));
            let kind = file_type(&path).filter(|_| language != Some(Language::Settings)).map(|(kind, _)| kind.name);
            FileEntry { revision: format!("{:x}", self.files.revision(&path)), path, language, kind, medium }
        };
        Some(FolderState {
            entries: self.paths().into_iter().map(entry).collect(),
            moves: moves.into_iter().map(|(from, to)| (from.to_owned(), to.to_owned())).collect(),
            pending_edit_ids: history.pending_edit_ids(&self.identity),
            shown_path: self.shown_path(),
            history_error,
        })
    }

    /// If a part was named, other files are looked at only if they have appeared just as one of the game's has gone.
    fn possible_new_names(&self, paths: &BTreeSet<String>) -> Vec<String> {
        if self.entry().is_empty() {
            return Vec::new();
        }
        let known = locked(&self.known_paths).clone();
        let folders: BTreeSet<&str> = known.iter().map(|path| split(path).0).collect();
        let within = |folder| self.files.list(folder).into_iter().map(move |name| (folder, name));
        let whole = |(folder, name)| format!("{folder}/{name}").trim_start_matches('/').to_owned();
        let now: BTreeSet<String> = folders.into_iter().flat_map(within).map(whole).collect();
        let before = std::mem::replace(&mut *locked(&self.neighbours), now.clone());
        let file_sort = |path: &str| (Language::of(path), Medium::of(path));
        let gone: Vec<_> =
            known.difference(paths).filter(|path| before.contains(*path)).map(|path| file_sort(path)).collect();
        now.difference(&before).filter(|path| gone.contains(&file_sort(path))).cloned().collect()
    }

    pub(crate) fn note_move(&self, from: &str, to: &str) {
        let mut known = locked(&self.known_paths);
        if known.remove(from) {
            known.insert(to.to_owned());
        }
        drop(known);
        if self.entry() == from {
            to.clone_into(&mut locked(&self.entry));
            self.writer.entry_moved(to);
        }
    }

    /// A file's bytes, or `None` if it is not there. A file that the page may not see is refused unless it is not there.
    pub(crate) fn content(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        let paths = self.paths();
        let (is_hidden, is_listed) = (path.split('/').any(talefold_compiler::is_hidden), paths.contains(path));
        if !is_inside(path) || is_hidden || !is_listed {
            check_name(path)?;
        }
        match self.files.read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            // On a disk that ignores capitals, this has found a file whose name has others.
            _ if !is_listed
                && !self.exists(path)
                && paths.iter().any(|listed| name::key(listed) == name::key(path)) =>
            {
                Ok(None)
            }
            _ if !is_listed => Err(format!("{} is there already, and is no part of this game.", quote(path))),
            read => read.map(Some).map_err(|error| format!("{} cannot be read: {error}.", quote(path))),
        }
    }

    pub(crate) fn read(&self, path: &str) -> Result<Option<String>, String> {
        self.content(path)?.map(|bytes| text_of(path, bytes)).transpose()
    }

    /// With no `base` the file is made. Text that is not saved is still kept in the history.
    pub(crate) fn save(&self, path: &str, base: Option<&str>, text: &str) -> Result<Option<SaveConflict>, String> {
        let history = &mut *self.history();
        let reply = self.try_to_save(path, base, text, history);
        if reply != Ok(None) && Language::of(path).is_some() && check_name(path).is_ok() {
            history.record(path, text.as_bytes(), Cause::Unsaved).ok();
        }
        reply
    }

    fn try_to_save(
        &self,
        path: &str,
        base: Option<&str>,
        text: &str,
        history: &mut History,
    ) -> Result<Option<SaveConflict>, String> {
        let old = self.content(path)?;
        let now = old.clone().map(|bytes| text_of(path, bytes)).transpose()?;
        if now.as_deref() == Some(text) {
            return Ok(None);
        }
        if now.as_deref() != base {
            return Ok(Some(SaveConflict { changed: now }));
        }
        if old.is_none() {
            check_suffix(path)?;
        }
        // A deleted file that is put back keeps its encoding and line ends.
        let content = encode_like(text, &old.clone().or_else(|| history.last_content(path)).unwrap_or_default());
        if decode(content.clone()).is_err() {
            return Err(format!("{} has something pasted in it that is not plain text. Take that out.", quote(path)));
        }
        match self.write(path, old.as_deref(), Some(content), Cause::Typed, history)? {
            true => Ok(None),
            false => Ok(Some(SaveConflict { changed: self.read(path)? })),
        }
    }

    pub(crate) fn upload(&self, path: &str, content: Vec<u8>) -> Result<(), String> {
        // Not a workbook either: that is a part, and could change where the game starts.
        if media_type(path).is_none() {
            return Err(format!("{} is not a picture, a sound or a font that browsers can use.", quote(path)));
        }
        let is_kept = match self.content(path)? {
            Some(old) => old == content,
            None => self.write(path, None, Some(content), Cause::Found, &mut self.history())?,
        };
        is_kept
            .then_some(())
            .ok_or_else(|| format!("The game has another {} already. Rename one of them.", quote(path)))
    }

    /// Says whether the file still held `old`, and so was written. The history gets the old content and the new.
    pub(crate) fn write(
        &self,
        path: &str,
        old: Option<&[u8]>,
        content: Option<Vec<u8>>,
        cause: Cause,
        history: &mut History,
    ) -> Result<bool, String> {
        let (folder, file_name) = split(path);
        let is_alike = |listed: &String| old.is_none() && name::key(listed) == name::key(file_name);
        if let Some(other) = self.files.list(folder).into_iter().find(is_alike) {
            return Err(format!("There is {} already, and capitals do not make names differ.", quote(&other)));
        }
        let is_expected = || self.files.read(path).ok().as_deref() == old;
        // A history that cannot be written is reported by each scan, and does not stop the work.
        old.iter().for_each(|old| _ = history.record_found(path, old));
        if !self.writer.write(path, content.clone(), &is_expected)? {
            return Ok(false);
        }
        locked(&self.known_paths).extend(old.is_none().then(|| path.to_owned()));
        match content {
            Some(content) => history.record(path, &content, cause).ok(),
            None => history.record_gone(path, None).ok(),
        };
        Ok(true)
    }
}

fn text_of(path: &str, bytes: Vec<u8>) -> Result<String, String> {
    decode(bytes).map_err(|why| format!("{} {}, so it is left as it is. {}", quote(path), why.reason(), why.hint()))
}

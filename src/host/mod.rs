//! Does on disk what an adventure asks for: keeps its edits, brings in pictures and music, and opens other adventures.
//!
//! The terminal, the protocol and the browser all go through this. An edit that cannot go where the game lives goes to
//! a backup zip, and a change that another program made is never written over.

mod import;
mod library;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use library::scene_and_score;
use talefold_adventure::{blank_story, names, normal_story, welcome_story};
use talefold_compiler::is_inside;
use talefold_core::media::Medium;
use talefold_core::{HostReply, HostRequest};
use talefold_engine::tools::KINDS;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Command, Files, Input, MemoryFiles, Playthrough, Setup};
use talefold_export::Inspection;
use talefold_messages::{Message, message};
use talefold_project::archive::{self, Archive};
use talefold_project::disk::{reason, replace};
use talefold_project::library::Library;
use talefold_project::{FileChange, Storage, decode, encode_like};

use crate::files::GameSource;
use crate::report::quote_path;
use crate::saves::SavedPlay;

/// The name of the adventure that is played while none of the library's is open.
const WELCOME: &str = "Talefold";

pub(crate) struct DiskHost {
    pub(crate) source: GameSource,
    library: Option<Library>,
    /// Every file that the game used when it last loaded, for a copy of it.
    used_paths: Vec<String>,
    /// The story files of its adventures, each followed by its world file, whether or not that exists yet.
    editable: Vec<String>,
    /// The zip that takes the edits which cannot be written to the game's own files.
    backup: Option<PathBuf>,
    /// Those edits. Each new backup has them all.
    backed_up: Vec<FileChange>,
}

/// An edit that did not reach the game's own file.
pub(crate) struct WriteFailure {
    pub(crate) message: Message,
    /// Whether it is on disk all the same, in the backup zip.
    pub(crate) is_backed_up: bool,
}

impl DiskHost {
    pub(crate) fn new(source: GameSource) -> DiskHost {
        DiskHost {
            source,
            library: None,
            used_paths: Vec::new(),
            editable: Vec::new(),
            backup: None,
            backed_up: Vec::new(),
        }
    }

    /// Starts in the welcome adventure, which only says how to open another.
    pub(crate) fn in_library(library: Library) -> DiskHost {
        let (path, story) = (names::story_file(WELCOME), welcome_story(WELCOME));
        let files = MemoryFiles::from_iter([(&*path, &*story), ("talefold.toml", "edit = false")]);
        DiskHost { library: Some(library), ..DiskHost::new(GameSource::built_in(Arc::new(files), Path::new("grow"))) }
    }

    pub(crate) fn library(&self) -> Option<&Library> {
        self.library.as_ref()
    }

    /// The library, and the name that the open adventure has in it.
    fn library_entry(&self) -> Option<(&Library, &str)> {
        self.library.as_ref().zip(self.source.shown_root.file_stem()?.to_str()).filter(|_| !self.is_at_welcome())
    }

    pub(crate) fn is_at_welcome(&self) -> bool {
        self.library.is_some() && matches!(self.source.storage, Storage::BuiltIn)
    }

    pub(crate) fn inspect(&mut self) -> Inspection {
        let inspection = self.source.inspect();
        if let Some(bundle) = &inspection.bundle {
            self.used_paths = bundle.paths().map(String::from).collect();
            self.editable = bundle.game.editable_files().map(String::from).collect();
        }
        inspection
    }

    /// The open adventure at the place that the library has for it. The welcome adventure asks for a new adventure's
    /// name.
    pub(crate) fn resume(&mut self, setup: &Setup, drops_question: bool) -> Option<SavedPlay> {
        let mut play = Playthrough::start(&self.inspect().bundle?.game, setup.clone()).ok()?;
        let Some((library, name)) = self.library_entry() else {
            play.begin(&Input::Command(Command::New)).ok()?;
            play.reply(self.run(&HostRequest::List, None));
            return Some(SavedPlay::new(play, setup.clone(), None));
        };
        let mut saved = library::resume(library, name, play, setup);
        if drops_question && saved.play.is_asking() {
            saved.play.step(&Input::Command(Command::Cancel)).ok()?;
            saved.play.reopen();
        }
        Some(saved)
    }

    /// Where the library keeps the open adventure's save.
    pub(crate) fn save_file(&self) -> Option<PathBuf> {
        self.library_entry().map(|(library, name)| library.save_file(name))
    }

    /// Keeps the scene and the score as Grow does, if there is a library.
    pub(crate) fn keep_state(&self, scene: &str, score: f64) -> Result<(), Message> {
        self.library_entry().map_or(Ok(()), |(library, name)| library.keep_state(name, scene, score))
    }

    /// Names the open adventure as the one to resume.
    pub(crate) fn keep_as_current(&self) -> Result<(), Message> {
        self.library_entry().map_or(Ok(()), |(library, name)| library.keep_as_current(name))
    }

    /// Whether the path is a file of an adventure which this game plays, and the text is fit for it.
    pub(crate) fn can_write(&mut self, path: &str, text: &str) -> bool {
        self.inspect();
        let is_readable = names::is_world_file(path) || normal_story(text, "").is_some();
        !self.is_at_welcome() && self.editable.iter().any(|own| own == path) && is_readable
    }

    /// Gives a story file or a world file new text. `base` is the text that the edit was made to, and is empty for a new file.
    pub(crate) fn write_story(&mut self, path: &str, base: &str, text: &str) -> Result<(), WriteFailure> {
        let file = quote_path(&self.source.shown_file(path));
        let is_new = |error: &io::Error| error.kind() == io::ErrorKind::NotFound && base.is_empty();
        let problem = match self
            .source
            .files
            .read(path)
            .or_else(|error| if is_new(&error) { Ok(Vec::new()) } else { Err(error) })
        {
            Ok(old) if holds(path, &old, base) || holds(path, &old, text) => {
                match self.source.change(&[(path.to_owned(), Some(encode_like(text, &old)))]) {
                    Ok(()) => {
                        self.backed_up.retain(|(earlier, _)| earlier != path);
                        return Ok(());
                    }
                    Err(error) => message!(host_cannot_write, file, reason = reason(&error)),
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => message!(host_file_is_gone, file),
            _ => message!(host_file_was_changed, file),
        };
        Err(match self.write_backup(path, text) {
            Some(backup) => WriteFailure {
                message: message!(host_edits_in_backup, problem, file = quote_path(&backup)),
                is_backed_up: true,
            },
            None => WriteFailure { message: message!(host_edits_in_memory, problem), is_backed_up: false },
        })
    }

    /// Writes the whole game with this edit to a new zip: beside the game if that can be done, or else elsewhere.
    fn write_backup(&mut self, path: &str, text: &str) -> Option<PathBuf> {
        let story =
            self.editable.chunks(2).find(|files| files.iter().any(|own| own == path)).map(|files| files[0].clone());
        let name = names::adventure_of(story.as_deref().unwrap_or(path)).unwrap_or("adventure");
        self.backed_up.retain(|(earlier, _)| earlier != path);
        self.backed_up.push((path.to_owned(), Some(text.into())));
        let elsewhere =
            [dirs::data_dir().map(|data| data.join("talefold").join("rescued")), Some(std::env::temp_dir())];
        let folders = [self.source.folder().map(Path::to_owned)].into_iter().chain(elsewhere).flatten();
        let fresh = folders.map(|folder| {
            let zip = |name: &str| folder.join(format!("{name}.zip"));
            let inside =
                |name: &str| if names::is_world_file(path) { path.to_owned() } else { names::story_file(name) };
            let saved = |name: &str| Archive::open(&zip(name), KINDS).ok()?.read(&inside(name)).ok();
            // One that an earlier run made of this very edit will do.
            let is_this_edit = |name: &str| saved(name).is_some_and(|saved| holds(path, &saved, text));
            let backup = names::next_version(name, |name| zip(name).exists() && !is_this_edit(name));
            (zip(&backup).exists(), zip(&backup))
        });
        let write = |zip: &PathBuf| {
            std::fs::create_dir_all(zip.parent().unwrap_or(zip))?;
            replace(zip, &self.copy(archive::name_of(zip).unwrap_or(name), self.backed_up.clone())?)
        };
        let mut backups = self.backup.clone().map(|zip| (false, zip)).into_iter().chain(fresh);
        let (_, written) = backups.find(|(is_written, zip)| *is_written || write(zip).is_ok())?;
        Some(self.backup.insert(written).clone())
    }

    /// The game as a zip, with these changes. If it is one adventure, that is called `name`.
    pub(crate) fn copy(&self, name: &str, mut changes: Vec<FileChange>) -> io::Result<Vec<u8>> {
        if let Storage::Zip(archive) = &self.source.storage
            && let Ok(zip) = archive.repacked(Some(name), &changes)
        {
            return Ok(zip);
        }
        let unchanged: Vec<&String> =
            self.used_paths.iter().filter(|path| changes.iter().all(|(changed, _)| changed != *path)).collect();
        changes.extend(unchanged.into_iter().map(|path| (path.clone(), self.source.files.read(path).ok())));
        let is_named_elsewhere = |story: &str| {
            let texts = changes
                .iter()
                .filter(|(path, _)| Medium::of(path).is_none())
                .filter_map(|(_, content)| content.as_deref());
            texts.map(String::from_utf8_lossy).any(|text| text.contains(story))
        };
        let alone = changes.iter().position(|(path, _)| {
            self.editable.contains(path)
                && !names::is_world_file(path)
                && !path.contains('/')
                && !is_named_elsewhere(path)
        });
        if let Some((path, Some(content))) = alone.map(|index| &mut changes[index])
            && let Some(story) = archive::renamed_story(content, name)
        {
            (*path, *content) = (names::story_file(name), story);
        }
        archive::packed(name, changes)
    }

    /// Does what the game has asked for. `upload` is the content of its `from`, if a page has sent that.
    pub(crate) fn run(&mut self, host_request: &HostRequest, upload: Option<Vec<u8>>) -> HostReply {
        let done = match (host_request, self.library.clone()) {
            (HostRequest::Rewrite { .. }, _) => Ok(HostReply::Done),
            (HostRequest::Save { quitting: true }, _) => self.keep_as_current().map(|()| HostReply::Done),
            (HostRequest::Save { quitting: false }, _) => Ok(self.normalise_zip()),
            (HostRequest::Media { medium, stem, old, from }, _) => {
                self.replace_media(*medium, stem, old, from.as_deref(), upload)
            }
            (_, None) => Ok(HostReply::NoLibrary),
            (HostRequest::List, Some(library)) => Ok(HostReply::Names(library.names())),
            (HostRequest::Open { name }, Some(_)) => self.open(name),
            (HostRequest::Create { name }, Some(library)) => self.add_to_library(&library, name, || {
                archive::packed(name, vec![(names::story_file(name), Some(blank_story(name).into()))])
            }),
            (HostRequest::Adopt { from, name }, Some(library)) => {
                self.import_zip(&library, from, name.as_deref(), upload)
            }
        };
        done.unwrap_or_else(HostReply::Failed)
    }

    /// Edits are on disk already, so all that is left to save is a zip that Grow could not open as it is.
    fn normalise_zip(&mut self) -> HostReply {
        if matches!(&self.source.storage, Storage::Zip(archive) if archive.is_adventure()) {
            self.source.change(&[]).ok();
        }
        HostReply::Done
    }

    fn replace_media(
        &mut self,
        medium: Medium,
        stem: &str,
        old: &[String],
        from: Option<&str>,
        upload: Option<Vec<u8>>,
    ) -> Result<HostReply, Message> {
        if !is_inside(stem)
            || old.iter().any(|path| !self.used_paths.contains(path) || Medium::of(path) != Some(medium))
        {
            return Err(message!(host_not_a_scene));
        }
        let new = from.map(|from| import::media(medium, from, upload)).transpose()?;
        let new = new.map(|(ending, content)| (format!("{stem}.{ending}"), Some(content)));
        let stored = new.as_ref().map(|(path, _)| path.clone());
        // On most disks a name that differs only in letter case is the same file.
        let is_folder = matches!(self.source.storage, Storage::Folder(_));
        let same = old.iter().find(|path| {
            stored.as_ref().is_some_and(|new| new == *path || (is_folder && new.eq_ignore_ascii_case(path)))
        });
        let stored = same.cloned().or(stored);
        let new = stored.clone().zip(new.map(|(_, content)| content));
        let changes: Vec<FileChange> = new
            .into_iter()
            .chain(old.iter().filter(|path| Some(*path) != same).map(|path| (path.clone(), None)))
            .collect();
        let file = quote_path(&self.source.shown_file(changes.first().map_or("", |(path, _)| path)));
        self.source
            .change(&changes)
            .map_err(|error| message!(host_cannot_write_media, file, reason = reason(&error)))?;
        self.inspect();
        Ok(stored.map_or(HostReply::Done, HostReply::Stored))
    }

    /// Makes one of the library's adventures the open one, if it can be played.
    pub(crate) fn open(&mut self, name: &str) -> Result<HostReply, Message> {
        let zip = self.library.as_ref().and_then(|library| library.find(name));
        let source = open_playable(&zip.ok_or_else(|| message!(host_no_such_adventure, name))?)?;
        *self = DiskHost { library: self.library.take(), ..DiskHost::new(source) };
        self.inspect();
        Ok(HostReply::Done)
    }

    fn import_zip(
        &mut self,
        library: &Library,
        from: &str,
        name: Option<&str>,
        upload: Option<Vec<u8>>,
    ) -> Result<HostReply, Message> {
        let (path, _uploaded) = import::zip(from, upload)?;
        let file = &quote_path(Path::new(path.file_name().unwrap_or_default()));
        let archive =
            Archive::open(&path, KINDS).map_err(|error| message!(host_damaged_zip, file, error = error.to_string()))?;
        if !archive.is_adventure() {
            return Err(message!(host_zip_lacks_adventure, file));
        }
        open_playable(&path)?;
        let name = name.or(archive::name_of(&path).filter(|name| names::check(name).is_ok())).unwrap_or("adventure");
        self.add_to_library(library, name, || archive.repacked(Some(name), &[]))
    }

    /// Adds an adventure to the library, and opens it at its start.
    fn add_to_library(
        &mut self,
        library: &Library,
        name: &str,
        zip: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> Result<HostReply, Message> {
        names::check(name)?;
        if names::is_taken(name, &library.names()) {
            return Ok(HostReply::Taken(name.to_owned()));
        }
        library.add(name, zip)?;
        self.open(name)
    }
}

/// Whether the file has that text. A story file may differ in its name and layout, which an edit does not keep.
fn holds(path: &str, content: &[u8], text: &str) -> bool {
    decode(content.to_owned()).is_ok_and(|decoded| match names::is_world_file(path) {
        true => decoded.lines().eq(text.lines()),
        false => normal_story(&decoded, "") == normal_story(text, ""),
    })
}

/// The error tells of its first mistake.
fn open_playable(zip: &Path) -> Result<GameSource, Message> {
    let source = GameSource::open(zip).map_err(|failure| message!(host_not_a_game, sentences = failure.sentence()))?;
    let found = source.inspect().diagnostics.into_iter().find(|found| !found.playable);
    let file = &quote_path(Path::new(zip.file_name().unwrap_or_default()));
    found.map_or(Ok(source), |found| {
        Err(message!(host_cannot_open, file, mistake = found.to_string(), hint = found.hint))
    })
}

//! A compiled game.

use std::io;
use std::sync::{Arc, OnceLock};

use talefold_compiler::index::IndexedPart;
use talefold_compiler::save_compat::Renames;
use talefold_compiler::{Diagnostic, Files, Icon, Listings, Loaded, Loader, MemoryFiles, Sources, Variables};
use talefold_core::{Award, Discard, PartId, Rng, Span, Turn, Value, VarId, fingerprint, name};
use talefold_messages::Language;
use talefold_project::loader;
use talefold_project::start::start_in;

use crate::Functions;
use crate::identity::Identities;
use crate::kinds::{KINDS, Part};
use crate::manifest::{About, Entry, Manifest};
use crate::setup::Presets;

/// A game's content, compiled. It never changes, and a clone is cheap and can be sent to another thread.
#[derive(Clone, Debug)]
pub struct Game(pub(crate) Arc<Content>);

#[derive(Debug)]
pub(crate) struct Content {
    pub(crate) about: About,
    /// Whether its title is only made from a file's name.
    pub(crate) is_untitled: bool,
    pub(crate) is_whole: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) media: Vec<String>,
    pub(crate) icons: Vec<Icon>,
    pub(crate) edition: OnceLock<u64>,
    pub(crate) identities: OnceLock<Identities>,
    /// These four and the sources are enough to load it again.
    pub(crate) entry: Entry,
    pub(crate) folder_name: Option<String>,
    pub(crate) listings: Listings,
    pub(crate) functions: Functions,
    pub(crate) renames: Renames,
    pub(crate) sources: Sources,
    pub(crate) variables: Variables,
    pub(crate) first_values: Vec<(VarId, Value)>,
    pub(crate) awards: Vec<Award>,
    pub(crate) has_checkpoints: bool,
    /// See [`Staging::is_used`](talefold_compiler::Staging::is_used).
    pub(crate) has_staged_parts: bool,
    /// The first part that has a status page.
    pub(crate) status: Option<PartId>,
    /// Each with its path. Play starts in the first.
    pub(crate) parts: Vec<(String, Part)>,
}

/// A game has mistakes that keep it from being played.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.diagnostics.iter().filter(|found| !found.playable).map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct LoadError {
    /// All that was found, warnings too, in order of file and line.
    pub diagnostics: Vec<Diagnostic>,
}

impl Game {
    /// Compiles a game. `entry` is the path of one part, such as a story, or `""` for the folder as a whole.
    pub fn load(files: &dyn Files, entry: &str) -> Result<Game, LoadError> {
        Game::load_with(files, entry, &Functions::default())
    }

    /// Compiles a game of one part, such as a story, from its text. The name's ending tells its kind.
    pub fn from_text(name: &str, text: &str) -> Result<Game, LoadError> {
        Game::load(&MemoryFiles::from_iter([(name, text)]), name)
    }

    /// As [`Game::load`], for a game whose expressions may call the host's functions.
    pub fn load_with(files: &dyn Files, entry: &str, functions: &Functions) -> Result<Game, LoadError> {
        Game::load_by(loader(files), Entry::Named(entry.to_owned()), functions)
    }

    pub(crate) fn load_by(mut loader: Loader, entry: Entry, functions: &Functions) -> Result<Game, LoadError> {
        let folder_name = loader.folder_name().map(String::from);
        (loader.functions, loader.function_finder) =
            (functions.0.clone(), KINDS.iter().find_map(|kind| kind.finds_functions));
        let Manifest { mut about, first_values, mut is_untitled, is_whole } = Manifest::load(&entry, &mut loader);
        loader.language = about.language.as_deref().map(Language::of).unwrap_or_default();
        let mut parts = Vec::new();
        // Compiling one part can ask for more.
        while let Some((path, named_at)) = loader.requested_part(PartId(parts.len() as u32)) {
            let Some(path) = part_at(path, named_at, &mut loader) else {
                loader.with_index(|index| index.parts.push(IndexedPart::default()));
                parts.push(None);
                continue;
            };
            loader.with_index(|index| index.parts.push(IndexedPart { path: path.clone(), ..IndexedPart::default() }));
            loader.outcomes.is_played = !parts.is_empty();
            parts.push(Part::compile(&path, named_at, &mut loader).map(|part| (path, part)));
        }
        if loader.needs_second_pass {
            return Game::load_by(loader.second_pass(), entry, functions);
        }
        if let Some(title) = parts.first().and_then(|first| first.as_ref()?.1.title()).filter(|_| is_untitled) {
            (about.title, is_untitled) = (title.to_owned(), false);
        }
        loader.with_index(|index| (index.title, index.style) = (about.title.clone(), about.style.clone()));
        let Loaded { sources, variables, media, icons, listings, renames, staging, diagnostics } = loader.finish();
        match parts.into_iter().collect::<Option<Vec<_>>>() {
            Some(mut parts) if diagnostics.iter().all(|found| found.playable) => {
                if !staging.resets.is_empty() {
                    link_resets(&mut parts, Presets::of(&variables, &first_values), &staging.meters);
                }
                let status = (0..).zip(&parts).find_map(|(id, (_, part))| Some((PartId(id), part.status_name()?)));
                (about.status, about.awards) = (status.map(|(_, name)| name.to_owned()), staging.awards.len() as u32);
                let status = status.map(|(part, _)| part);
                let edition = OnceLock::new();
                Ok(Game(Arc::new(Content {
                    about,
                    is_untitled,
                    is_whole,
                    diagnostics,
                    media,
                    icons,
                    edition,
                    identities: OnceLock::new(),
                    entry,
                    folder_name,
                    listings,
                    functions: functions.clone(),
                    renames,
                    sources,
                    variables,
                    first_values,
                    awards: staging.awards,
                    has_checkpoints: !staging.checkpoints.is_empty(),
                    has_staged_parts: staging.is_used,
                    status,
                    parts,
                })))
            }
            _ => Err(LoadError { diagnostics }),
        }
    }

    /// Its title, author and other settings.
    pub fn about(&self) -> &About {
        &self.0.about
    }

    /// Warnings, and the errors that a draft can be played with, such as a jump to a section not yet written.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The paths of the pictures and sounds that the game uses.
    pub fn media(&self) -> impl Iterator<Item = &str> {
        self.0.media.iter().map(String::as_str)
    }

    /// The game as it would be with this change to its files.
    pub(crate) fn edited(&self, change: &FileChange) -> Result<Game, LoadError> {
        Game::load_by(loader(&EditedFiles { content: &self.0, change }), self.0.entry.clone(), &self.0.functions)
    }

    /// Differs whenever the game's text does.
    pub(crate) fn edition(&self) -> u64 {
        *self.0.edition.get_or_init(|| {
            fingerprint(self.0.sources.iter().flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]))
        })
    }

    /// The part that a save means by this path and kind. The game starts in one part, whatever that is called now.
    pub(crate) fn saved_part(&self, path: &str, kind: &str, is_first: bool) -> Option<PartId> {
        let find = |path: &str| {
            self.0.parts.iter().position(|(part_path, _)| is_first || name::key(part_path) == name::key(path))
        };
        self.0.renames.follow(path, find).map(|index| PartId(index as u32)).filter(|id| self.part(*id).kind() == kind)
    }

    pub(crate) fn part(&self, part: PartId) -> &Part {
        &self.0.parts[part.index()].1
    }
}

/// A variable that a `reset` names starts the same in every game, so any dice will do.
fn link_resets(parts: &mut [(String, Part)], Presets { mut values, mut is_set }: Presets, meters: &[VarId]) {
    for (_, part) in &*parts {
        // A fault here stops the game at its start, before any `reset`.
        part.declare(&mut is_set, &mut Turn::new(&mut values, &mut Rng::seeded(0), &mut Discard)).ok();
    }
    parts.iter_mut().for_each(|(_, part)| part.link_resets(&values, meters));
}

/// The path itself, or if it is a folder's, the part that play starts in there.
fn part_at(path: String, named_at: Option<Span>, loader: &mut Loader) -> Option<String> {
    if path.is_empty() || loader.names_in(&path).is_empty() {
        return Some(path);
    }
    let span = |loader: &mut Loader| named_at.unwrap_or_else(|| loader.start_of(&path));
    start_in(&path, KINDS, loader).or_report(&path, KINDS, span, loader).map(|(path, _)| path)
}

#[derive(Default)]
pub(crate) struct FileChange<'a> {
    /// A source's path, and its new text. The file may be a new one.
    pub(crate) text: Option<(&'a str, &'a str)>,
    pub(crate) removed_media: &'a [String],
    pub(crate) added_media: Option<&'a str>,
}

/// The files that a game was loaded from, as far as it looked at them, with a change.
struct EditedFiles<'a> {
    content: &'a Content,
    change: &'a FileChange<'a>,
}

impl Files for EditedFiles<'_> {
    fn list(&self, folder: &str) -> Vec<String> {
        let name_here = |path: &str| {
            let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
            (parent == folder).then(|| name.to_owned())
        };
        let removed = self.change.removed_media.iter().map(String::as_str);
        let added = self.change.added_media.or(self.change.text.map(|(path, _)| path));
        let changed: Vec<String> = removed.chain(added).filter_map(name_here).collect();
        let listed = self.content.listings.get(folder).into_iter().flatten().map(|(_, name)| name.clone());
        listed.filter(|name| !changed.contains(name)).chain(added.and_then(name_here)).collect()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let found = self.change.text.into_iter().chain(self.content.sources.iter()).find(|(file, _)| *file == path);
        let unknown = || io::Error::other("only an editor can bring a new file into the game");
        found.map(|(_, text)| text.into()).ok_or_else(unknown)
    }

    fn name(&self) -> Option<&str> {
        self.content.folder_name.as_deref()
    }
}

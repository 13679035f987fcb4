//! A game compiled with its index, at one moment.

use std::sync::{Arc, OnceLock};

use serde::Serialize;
use talefold_compiler::index::Index;
use talefold_compiler::plugin::{KindInfo, Syntax};
use talefold_compiler::{Diagnostic, Files, Location};
use talefold_core::Span;
use talefold_core::media::is_workbook;
use talefold_engine::Game;
use talefold_engine::tools::{KINDS, file_type, load_indexed};
use talefold_export::{Bundle, Inspection, inspect_loaded};
use ts_rs::TS;

use crate::complete::KnownNames;
use crate::fixes::Fix;
use crate::position::{Range, Site};
use crate::sites::Sites;
use crate::{Language, Manual, WorkingCopy, speakers};

/// The built-in files that every analysis reads.
pub struct Resources {
    /// The built browser player, for its icons.
    pub player: Arc<dyn Files + Send + Sync>,
    pub manual: Manual,
}

pub struct Analysis {
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if its mistakes keep it from being played.
    pub bundle: Option<Bundle>,
    pub(crate) files: WorkingCopy,
    pub(crate) entry: String,
    pub(crate) resources: Arc<Resources>,
    pub(crate) index: Index,
    /// The names in the last edition that could all be read. Half-typed text hides the names that follow it.
    pub(crate) last_known_names: Arc<KnownNames>,
    pub(crate) sites: OnceLock<Sites>,
}

/// A diagnostic, with its range as an editor counts it, and its quick fixes.
#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct EditorDiagnostic {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    pub range: Range,
    pub fixes: Vec<Fix>,
}

impl Analysis {
    /// `earlier` is the last analysis of the same game.
    pub fn of(files: WorkingCopy, entry: &str, resources: &Arc<Resources>, earlier: Option<&Analysis>) -> Analysis {
        let (loaded, mut index) = load_indexed(&files, entry);
        speakers::add_from_settings(&mut index, &files);
        let Inspection { bundle, diagnostics } = inspect_loaded(loaded, &files, entry, &*resources.player);
        let last_known_names = match earlier {
            Some(earlier) if diagnostics.iter().any(|found| found.code == "syntax") => earlier.last_known_names.clone(),
            _ => Arc::new(KnownNames::of(&index)),
        };
        let (entry, resources, sites) = (entry.to_owned(), resources.clone(), OnceLock::new());
        Analysis { diagnostics, bundle, files, entry, resources, index, last_known_names, sites }
    }

    pub fn game(&self) -> Option<&Game> {
        self.bundle.as_ref().map(|bundle| &bundle.game)
    }

    /// The text files that the game is made from, in the order that they were read.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let style = self.game().and_then(|game| game.about().style.as_deref());
        self.index.sources.iter().map(|(path, _)| path).chain(style)
    }

    pub fn paths_and_media(&self) -> impl Iterator<Item = &str> {
        self.paths().chain(self.bundle.iter().flat_map(Bundle::media))
    }

    /// As [`Language::of`], but a file that the game uses is what the game reads it as, whatever its name.
    pub fn language(&self, path: &str) -> Option<Language> {
        let Some(kind) = self.kind_of(path) else { return Language::of(path) };
        Some(Language::Part(match kind.file_type(path).or(kind.file_types.first())?.syntax {
            Syntax::Workbook => Syntax::Sheet,
            syntax => syntax,
        }))
    }

    /// The kind of game that reads this file.
    pub fn kind_of(&self, path: &str) -> Option<&'static KindInfo> {
        let part = self.index.parts.iter().find(|part| part.path == path);
        let played_as = KINDS.iter().copied().find(|kind| part.is_some_and(|part| part.kind == kind.name));
        played_as.or_else(|| match (Language::of(path), file_type(path)) {
            (Some(Language::Settings | Language::Style), _) => None,
            (_, Some((kind, _))) => Some(kind),
            // The first kind takes any file that no other recognises.
            (_, None) => self.index.sources.find(path).and(KINDS.first().copied()),
        })
    }

    pub fn for_editor(&self, diagnostic: &Diagnostic) -> EditorDiagnostic {
        let (range, fixes) = (self.site(&diagnostic.location).range, self.fixes(diagnostic));
        EditorDiagnostic { diagnostic: diagnostic.clone(), range, fixes }
    }

    pub(crate) fn site(&self, location: &Location) -> Site {
        let Some(span) = self.span(location) else {
            // A style sheet is not among the sources, and a workbook has no text for an editor.
            let at = crate::Position { line: location.line - 1, character: location.column - 1 };
            return Site { file: location.file.clone(), range: Range::around(at, "", &location.excerpt[1]) };
        };
        Site::of(&self.index.sources, span)
    }

    pub(crate) fn span(&self, Location { file, line, column, excerpt, .. }: &Location) -> Option<Span> {
        let (sources, file) = (&self.index.sources, self.index.sources.find(file).filter(|_| !is_workbook(file))?);
        let (text, line_start) = (sources.text(file), *sources.line_starts(file).get(*line as usize - 1)? as usize);
        let after =
            |from: usize, count: usize| text[from..].char_indices().nth(count).map_or(text.len(), |(at, _)| from + at);
        let start = after(line_start, *column as usize - 1);
        let end = after(start, excerpt[1].chars().count());
        Some(self.as_written(Span { file, start: start as u32, end: end as u32 }))
    }
}

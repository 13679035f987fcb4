//! Finds where a game writes paths, and rewrites each that would no longer lead where it did.

use std::collections::BTreeMap;

use talefold_compiler::index::Noun;
use talefold_compiler::plugin::Syntax;
use talefold_compiler::{Severity, Snippet, resolve_path};
use talefold_core::media::Medium;
use talefold_core::{Span, name};
use talefold_engine::tools::KINDS;
use talefold_export::relative_url;
use talefold_project::loader;
use talefold_project::start::{Start, start_in};

use super::paths::{relative, stem_of};
use super::plan::Plan;
use super::styles;
use crate::language::has_syntax;
use crate::position::{Site, TextEdit};
use crate::{Analysis, Language};

/// A path where it is written.
pub(super) struct PathUse {
    pub(super) site: Site,
    /// From the game's folder.
    pub(super) target: String,
    pub(super) spelling: Spelling,
}

pub(super) enum Spelling {
    Plain,
    /// The `src` of a picture on a card.
    Html,
    /// All of a `url(…)`, with what follows its `?` or `#`.
    Url {
        suffix: String,
    },
}

impl Analysis {
    /// A meter's name may stand for an icon's file, and is no path.
    pub(super) fn is_guessed_icon(&self, span: Span) -> bool {
        let holds =
            |guessed: &Span| guessed.file == span.file && guessed.start <= span.start && span.end <= guessed.end;
        self.index.guessed_icons.iter().any(|(guessed, _)| holds(guessed))
    }

    fn path_uses(&self) -> Vec<PathUse> {
        let index = &self.index;
        if Language::of(&self.entry) == Some(Language::Style) {
            return styles::paths_in(&self.entry, &self.files);
        }
        let written = self.sites().written.iter().filter(|mention| index.symbols[mention.symbol].noun == Noun::File);
        let written = written.filter(|mention| !self.is_guessed_icon(mention.span));
        let mut uses: Vec<PathUse> = written
            .flat_map(|mention| {
                self.repeated_paths(mention.span)
                    .into_iter()
                    .map(|span| self.path_use(span, index.symbols[mention.symbol].name.clone()))
            })
            .collect();
        uses.extend(self.missing_paths());
        uses.extend(index.style.iter().flat_map(|path| styles::paths_in(path, &self.files)));
        uses
    }

    /// Card code gives a picture's path as a value, so only the first place that has it is indexed.
    fn repeated_paths(&self, span: Span) -> Vec<Span> {
        let sources = &self.index.sources;
        if !has_syntax(sources.path(span.file), Syntax::Lisp) {
            return vec![span];
        }
        let quoted = format!("\"{}\"", sources.snippet(span).text);
        let cards = sources.iter().filter(|(path, _)| has_syntax(path, Syntax::Lisp));
        let cards = cards.filter_map(|(path, text)| Some(Snippet::whole(sources.find(path)?, text)));
        let inside = |file: Snippet, at: usize| file.span_of(at + 1..at + quoted.len() - 1);
        cards.flat_map(|file| file.text.match_indices(&quoted).map(move |(at, _)| inside(file, at))).collect()
    }

    fn path_use(&self, span: Span, target: String) -> PathUse {
        let earlier =
            self.index.sources.text(span.file)[..span.start as usize].trim_end_matches(['"', '\'', '\\', ' ']);
        let is_html = earlier.strip_suffix('=').is_some_and(|rest| rest.trim_end().ends_with("src"));
        let spelling = if is_html { Spelling::Html } else { Spelling::Plain };
        PathUse { site: Site::of(&self.index.sources, span), target, spelling }
    }

    /// A draft may name a picture that is still to be drawn.
    pub(super) fn missing_paths(&self) -> impl Iterator<Item = PathUse> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.code == "missing-file").filter_map(|diagnostic| {
            let written = self
                .index
                .sources
                .snippet(self.span(&diagnostic.location)?)
                .trim_matches(|character| "\"'".contains(character));
            // The warning for a mood with no file is at a whole line or card.
            let is_path = Medium::of(written.text).is_some() && !written.text.contains('{');
            if diagnostic.severity != Severity::Error && !is_path {
                return None;
            }
            Some(
                self.path_use(
                    written.span(),
                    resolve_path(&diagnostic.location.file, &written.text.replace("%20", " "))?,
                ),
            )
        })
    }

    /// The pictures and music that an adventure finds by the name of this scene.
    pub(super) fn media_of_scene(&self, adventure: &str, scene: &str) -> Vec<&String> {
        let stem = resolve_path(adventure, scene).unwrap_or_default();
        self.index.media.iter().filter(|path| name::key(stem_of(path)) == name::key(&stem)).collect()
    }
}

impl Plan<'_> {
    pub(super) fn path_edits(&self, others: &[Analysis]) -> Vec<TextEdit> {
        let uses = others.iter().chain([self.before]).flat_map(Analysis::path_uses);
        let uses: BTreeMap<Site, PathUse> = uses.map(|path_use| (path_use.site.clone(), path_use)).collect();
        let (files, old_files) = (self.files(), &self.before.files);
        let (now, then) = (&mut loader(&files), &mut loader(old_files));
        let mut edits = Vec::new();
        for PathUse { site, target, spelling } in uses.into_values() {
            let mut new = self.new_path(&target);
            // A folder that is played must still start where it did, or else that part is named in its place.
            let is_folder = !target.is_empty() && !then.names_in(&target).is_empty();
            if let Some(Start::At(start, _)) = is_folder.then(|| start_in(&target, KINDS, then)) {
                let wanted = self.new_path(&start);
                if !matches!(start_in(&new, KINDS, now), Start::At(path, _) if path == wanted) {
                    new = wanted;
                }
            }
            let written = relative(&self.new_path(&site.file), &new);
            if written != relative(&site.file, &target) {
                let text = match spelling {
                    Spelling::Plain => written,
                    Spelling::Html => written.replace('&', "&amp;").replace('\'', "&#39;").replace(' ', "%20"),
                    Spelling::Url { suffix } => format!("url(\"{}{suffix}\")", relative_url(&written)),
                };
                edits.push(TextEdit { site, text });
            }
        }
        edits
    }
}

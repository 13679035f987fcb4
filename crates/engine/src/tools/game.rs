//! What tools ask of a compiled game.

use easy_ext::ext;
use talefold_compiler::identity::Pieces;
use talefold_compiler::index::Index;
use talefold_compiler::plugin::KindInfo;
use talefold_compiler::{Diagnostic, Files, Icon, Problem, Variables};
use talefold_core::{Kind, PartId, Span};
use talefold_project::loader;

use crate::manifest::{About, Entry, Layout};
use crate::{Functions, Game, LoadError};

/// As [`Game::load`], with an index of as much as could be read.
pub fn load_indexed(files: &dyn Files, entry: &str) -> (Result<Game, LoadError>, Index) {
    let mut index = Index::default();
    (Game::load_by(loader(files).indexing(&mut index), Entry::Named(entry.to_owned()), &Functions::default()), index)
}

#[ext(GameTools)]
pub impl Game {
    /// Whether its page needs more than a plain book and menu. A player can add any statement to a part that they edit.
    fn has_staging(&self) -> bool {
        let About { cover, layout, theme, credits, status, .. } = self.about();
        let has_settings = [cover, theme, status].iter().any(|setting| setting.is_some()) || !credits.is_empty();
        let is_editable = self.0.parts.iter().any(|(_, part)| part.is_editable());
        self.0.has_staged_parts || has_settings || *layout != Layout::Book || is_editable
    }

    /// For a page, which has only the files that the game uses, and so cannot work these two out again.
    fn load_packed(
        files: &dyn Files,
        first_part: String,
        is_whole: bool,
        functions: &Functions,
    ) -> Result<Game, LoadError> {
        Game::load_by(loader(files), Entry::Packed { first_part, is_whole }, functions)
    }

    /// For a page that has no compiler. `None` unless the game is stories alone.
    fn to_compiled(&self) -> Option<String> {
        crate::compiled::write(self)
    }

    /// Reads what this very build of the engine wrote with [`GameTools::to_compiled`].
    fn from_compiled(text: &str) -> Option<Game> {
        crate::compiled::read(text)
    }

    /// The path and text of each file that was compiled.
    fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.sources.iter()
    }

    fn icons(&self) -> &[Icon] {
        &self.0.icons
    }

    /// False for one part of a larger game, played by itself.
    fn is_whole(&self) -> bool {
        self.0.is_whole
    }

    /// The kind of each part.
    fn kinds(&self) -> impl Iterator<Item = &'static KindInfo> {
        self.0.parts.iter().map(|(_, part)| part.info())
    }

    /// For a problem that only a later step can see.
    fn locate(&self, problem: Problem) -> Diagnostic {
        problem.locate(&self.0.sources)
    }

    /// The path of each part, and its pieces of content.
    fn pieces(&self) -> impl Iterator<Item = (&str, &Pieces)> {
        self.0.parts.iter().map(|(path, _)| path.as_str()).zip(self.identities().each_part())
    }

    /// The path of the part that play starts in.
    fn first_part(&self) -> &str {
        &self.0.parts[0].0
    }

    fn variables(&self) -> &Variables {
        &self.0.variables
    }

    /// The file, the line and the words at a span.
    fn written_at(&self, span: Span) -> (&str, u32, &str) {
        let sources = &self.0.sources;
        (sources.path(span.file), sources.line(span), sources.snippet(span).text)
    }

    /// The path of each file that a player's edit can rewrite, or make.
    fn editable_files(&self) -> impl Iterator<Item = &str> {
        self.0.parts.iter().flat_map(|(_, part)| part.editable_files())
    }

    /// The part that play starts in, if it is of this kind.
    fn first_part_as<K: Kind>(&self) -> Option<&K> {
        self.part(PartId(0)).downcast()
    }
}

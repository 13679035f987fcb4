//! Renames something everywhere, and proves by compiling the result that nothing else has changed its meaning.

use rustc_hash::FxHashMap;
use talefold_core::index::{Mention, Noun, Role, Symbol};
use talefold_core::{Severity, Span, quote};

use crate::position::{Edit, Position, Site, edited};
use crate::{Language, Study};

impl Study {
    /// Where the name is, and what it is. The error is a sentence for the writer.
    pub fn renamable(&self, path: &str, at: Position) -> Result<(Site, &Symbol), String> {
        let Mention { symbol: id, span, .. } = self.mention_at(path, at).ok_or("There is no name here to change.")?;
        let symbol = &self.index.symbols[id];
        let reason = match symbol.noun {
            Noun::BuiltIn | Noun::Function => Some("it is built in"),
            Noun::File => Some("it is a file"),
            Noun::Card | Noun::Level | Noun::Table => Some("nothing refers to it: just type over it"),
            Noun::Variable if self.sites().implied.contains(&id) => Some("the game sets or reads it by that name"),
            _ if self.sites().implied.contains(&id) => Some("it is written with escapes somewhere"),
            _ => symbol.fixed_by,
        };
        if let Some(reason) = reason {
            return Err(format!("{} cannot be renamed, because {reason}.", quote(&symbol.name)));
        }
        match self.diagnostics.iter().find(|found| matches!(found.code, "syntax" | "unreadable")) {
            Some(found) => Err(format!(
                "Mend line {} of {} first: the name may be used there too.",
                found.location.line,
                quote(&found.location.file)
            )),
            None => Ok((Site::of(&self.index.sources, span), symbol)),
        }
    }

    /// With `keeps_saves`, a section is given a `~ was` line.
    pub fn rename(&self, path: &str, at: Position, new: &str, keeps_saves: bool) -> Result<Vec<Edit>, String> {
        let (symbol, new, sources) = (self.renamable(path, at)?.1, new.trim(), &self.index.sources);
        if new.is_empty() || new.contains(char::is_control) {
            return Err("A name needs at least one letter, and must be on one line.".into());
        }
        let mentions = self.mention_at(path, at).map(|own| self.mentions_of(own.symbol)).unwrap_or_default();
        let edit = |Mention { span, .. }: &Mention| {
            let is_expression = Language::of(sources.path(span.file)) != Some(Language::Cards);
            let text =
                if symbol.noun == Noun::Definition && is_expression { new.replace('-', "_") } else { new.into() };
            Edit { site: Site::of(sources, *span), text }
        };
        let mut edits: Vec<Edit> = mentions.iter().map(edit).collect();
        let header = mentions.iter().find(|own| own.role == Role::Defines && symbol.noun == Noun::Section);
        let is_other_name = symbol.noun.key(new) != symbol.noun.key(&symbol.name);
        if let Some(Mention { span, .. }) = header.filter(|_| keeps_saves && is_other_name) {
            let rest = &sources.text(span.file)[span.end as usize..];
            let end = span.end + rest.find('\n').unwrap_or(rest.len()) as u32;
            let [opening, closing] = if symbol.name.contains('"') { ['«', '»'] } else { ['"'; 2] };
            let text = format!("\n~ was {opening}{}{closing}", symbol.name);
            edits.push(Edit { site: Site::of(sources, Span { start: end, end, ..*span }), text });
        }
        edits.sort();
        self.prove(&edits).map_err(|why| format!("{} will not do here, because {why}.", quote(new)))?;
        Ok(edits)
    }

    /// What keeps other files naming one that is to be moved.
    pub fn edits_for_moving(&self, from: &str, to: &str) -> Vec<Edit> {
        let sources = &self.index.sources;
        let edit = |Mention { span, .. }: Mention| {
            let (namer, steps): (Vec<_>, Vec<_>) =
                (sources.path(span.file).split('/').collect(), to.split('/').collect());
            let folders = &namer[..namer.len() - 1];
            let shared = folders.iter().zip(&steps).take_while(|(one, other)| one == other).count();
            Edit {
                site: Site::of(sources, span),
                text: "../".repeat(folders.len() - shared) + &steps[shared..].join("/"),
            }
        };
        let mentions = self.index.find(Noun::File, from).map(|file| self.mentions_of(file)).unwrap_or_default();
        mentions.into_iter().filter(|own| sources.path(own.span.file) != from).map(edit).collect()
    }

    fn prove(&self, edits: &[Edit]) -> Result<(), String> {
        let mut files = self.files.clone();
        for own in edits.chunk_by(|one, other| one.site.file == other.site.file) {
            let text = self.files.text(&own[0].site.file).ok_or("a file has gone")?;
            files.typed.insert(own[0].site.file.clone(), edited(&text, own.iter()).into());
        }
        let after = Study::of(files, &self.entry, &self.kit, None);
        let count = |study: &Study, code| {
            study.diagnostics.iter().filter(|own| own.severity == Severity::Error && own.code == code).count()
        };
        if let Some(new) = after.diagnostics.iter().find(|own| count(&after, own.code) > count(self, own.code)) {
            return Err(format!("then {}", new.message));
        }
        if after.pattern() != self.pattern() {
            return Err("it is taken by something else, or is not read as one name".into());
        }
        Ok(())
    }

    /// For each name in order, the first that means the same.
    fn pattern(&self) -> Vec<usize> {
        let mut first = FxHashMap::default();
        self.sites().written.iter().enumerate().map(|(at, own)| *first.entry(own.symbol).or_insert(at)).collect()
    }
}

//! Quick fixes: the edits that would mend a mistake.

use serde::Serialize;
use talefold_compiler::index::Noun;
use talefold_compiler::{Diagnostic, Snippet};
use talefold_core::media::is_workbook;
use talefold_core::name::key;
use talefold_core::{Span, quote};
use ts_rs::TS;

use crate::Analysis;
use crate::position::{Site, TextEdit};

/// What stands in a new section or scene until the writer types over it.
const PLACEHOLDER: &str = "Write what happens here.";

/// The mistakes that point at just the word which their hint would replace.
const MISSPELLINGS: [&str; 12] = [
    "missing-section",
    "missing-scene",
    "missing-pool",
    "never-added",
    "empty-stage",
    "unknown-name",
    "unknown-function",
    "unknown-key",
    "unknown-id",
    "unknown-speaker",
    "unread-variable",
    "input",
];

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct Fix {
    pub title: String,
    pub edit: TextEdit,
    /// Words in the new text that are there to be typed over.
    pub placeholder: Option<&'static str>,
}

impl Analysis {
    pub(crate) fn fixes(&self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let given =
            diagnostic.fix.iter().filter(|fix| !is_workbook(self.index.sources.path(fix.span.file))).map(|fix| Fix {
                title: fix.title.clone(),
                edit: TextEdit {
                    site: Site::of(&self.index.sources, self.as_written(fix.span)),
                    text: fix.text.clone(),
                },
                placeholder: None,
            });
        given.chain(self.name_fixes(diagnostic)).collect()
    }

    /// For a name that nothing has: the one that was probably meant, or a new place of that name.
    fn name_fixes(&self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let Some(span) = self.span(&diagnostic.location).filter(|_| MISSPELLINGS.contains(&diagnostic.code)) else {
            return Vec::new();
        };
        let Some(written) = self.index.sources.text(span.file).get(span.range()) else { return Vec::new() };
        let name = Snippet::at(span, written).trim_matches(|character| character == '"');
        let is_about_name = diagnostic.fix.is_none() && diagnostic.message.contains(&quote(name.text));
        let respelling = diagnostic.suggestion.as_deref().filter(|_| is_about_name);
        let respelling = respelling.map(|meant| Fix {
            title: format!("Change it to “{meant}”"),
            edit: TextEdit { site: Site::of(&self.index.sources, name.span()), text: meant.to_owned() },
            placeholder: None,
        });
        respelling.into_iter().chain(self.stub(diagnostic.code, name)).collect()
    }

    /// The fix that writes a missing section, pool or scene.
    fn stub(&self, code: &str, name: Snippet) -> Option<Fix> {
        let (span, name) = (name.span(), name.text);
        let end_of_file = self.index.sources.text(span.file).trim_end().len() as u32;
        let (what, at, text) = match code {
            "missing-section" if !name.contains(['<', '>']) && !name.ends_with('…') => {
                let sections = self.extents(span.file).into_iter().filter(|(symbol, ..)| symbol.noun == Noun::Section);
                let around =
                    sections.map(|(.., extent)| extent).find(|extent| extent.range().contains(&span.range().start));
                (
                    "the section",
                    around.map_or(end_of_file, |extent| extent.end),
                    format!("\n\n<{name}>\n{PLACEHOLDER}\n!END!"),
                )
            }
            "missing-scene" => ("the scene", end_of_file, format!("\nName: {name}\nDescription: {PLACEHOLDER}\n```")),
            "missing-pool" => {
                let is_free =
                    |header: &String| self.index.symbols.iter().all(|symbol| key(&symbol.name) != key(header));
                let header = (1..).map(|number| format!("{} {number}", name.replace(['<', '>'], ""))).find(is_free)?;
                let text = format!("\n\n<{header}>\n~ storylet {name} \"{header}\"\n{PLACEHOLDER}\n!RETURN!");
                ("a storylet for", end_of_file, text)
            }
            _ => return None,
        };
        let site = Site::of(&self.index.sources, Span { start: at, end: at, ..span });
        Some(Fix {
            title: format!("Write {what} “{name}”"),
            edit: TextEdit { site, text },
            placeholder: Some(PLACEHOLDER),
        })
    }
}

//! What a file defines, in order.

use serde::Serialize;
use talefold_compiler::index::{Noun, Symbol};
use talefold_core::{FileId, Span};
use ts_rs::TS;

use crate::Analysis;
use crate::position::Range;
use crate::story_map::is_whole_part;

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct OutlineItem {
    pub name: String,
    pub noun: Noun,
    pub detail: String,
    /// Of its name.
    pub range: Range,
    /// Of all its lines.
    pub extent: Range,
}

impl Analysis {
    pub fn outline(&self, path: &str) -> Vec<OutlineItem> {
        let sources = &self.index.sources;
        let heading = |(symbol, span, extent): (&Symbol, Span, Span)| OutlineItem {
            name: if symbol.name.trim().is_empty() { format!("({})", symbol.noun.word()) } else { symbol.name.clone() },
            noun: symbol.noun,
            detail: symbol.detail.clone(),
            range: Range::of(sources, span),
            extent: Range::of(sources, extent),
        };
        let Some(file) = sources.find(path) else { return Vec::new() };
        let labels = self.index.symbols.iter().filter(|symbol| symbol.noun == Noun::Label);
        let labels =
            labels.filter_map(|label| label.defined.filter(|span| span.file == file).map(|span| (label, span, span)));
        let mut all = Vec::from_iter(self.extents(file).into_iter().chain(labels));
        all.sort_by_key(|(_, span, _)| *span);
        all.into_iter().map(heading).collect()
    }

    /// Each definition in the file, with the span of its name and the span of its lines. Those run up to the next
    /// definition, less any last lines that are blank or a comment.
    pub(crate) fn extents(&self, file: FileId) -> Vec<(&Symbol, Span, Span)> {
        let (sources, implied) = (&self.index.sources, &self.sites().implied);
        let listed = self.index.symbols.iter().enumerate().filter(|(id, symbol)| match symbol.noun {
            Noun::Variable => !implied.contains(id),
            // These lie within a section.
            Noun::Label | Noun::Pool | Noun::Award => false,
            noun => !is_whole_part(noun) && symbol.scope.is_none(),
        });
        let mut found: Vec<(&Symbol, Span)> =
            listed.filter_map(|(_, symbol)| Some((symbol, symbol.defined.filter(|span| span.file == file)?))).collect();
        found.sort_by_key(|(_, span)| *span);
        found.dedup_by_key(|(symbol, span)| (symbol.noun, *span));
        let (text, line_start) =
            (sources.text(file), |span| sources.line_starts(file)[sources.line(span) as usize - 1]);
        let ends = found.iter().skip(1).map(|(_, next)| line_start(*next) as usize).chain([text.len()]);
        let extent = |(&(_, span), end): (&(_, Span), usize)| {
            let mut kept = text[..end].trim_end();
            while let Some((before, last)) =
                kept.rsplit_once('\n').filter(|(before, _)| before.len() >= span.end as usize)
                && (last.trim_start().starts_with("//") || last.starts_with(';') || last.starts_with("# "))
            {
                kept = before.trim_end();
            }
            Span { start: line_start(span), end: span.end.max(kept.len() as u32), file }
        };
        let extents: Vec<Span> = found.iter().zip(ends).map(extent).collect();
        found.into_iter().zip(extents).map(|((symbol, span), extent)| (symbol, span, extent)).collect()
    }
}

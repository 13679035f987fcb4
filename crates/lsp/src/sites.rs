//! Exactly where each name is written, for "go to definition" and "find references".

use talefold_compiler::Snippet;
use talefold_compiler::index::{Mention, Noun, Role, SymbolId};
use talefold_compiler::plugin::Syntax;
use talefold_core::Span;

use crate::Analysis;
use crate::language::has_syntax;
use crate::position::{Position, Site};

pub(crate) struct Sites {
    /// In order. Each span is the name alone.
    pub(crate) written: Vec<Mention>,
    /// The symbols that are also meant somewhere without being named, as `play` means `outcome`.
    pub(crate) implied: Vec<SymbolId>,
}

/// Past this many words, a span is prose and not a name with marks round it.
const MOST_WORDS: usize = 60;

impl Analysis {
    pub(crate) fn sites(&self) -> &Sites {
        self.sites.get_or_init(|| {
            let (mut written, mut implied) = (Vec::new(), Vec::new());
            for mention in &self.index.mentions {
                match self.narrowed(mention) {
                    Some(span) => written.push(Mention { span, ..*mention }),
                    None => implied.push(mention.symbol),
                }
            }
            written.sort_by_key(|mention| (mention.span, mention.symbol));
            written.dedup_by_key(|mention| (mention.span, mention.symbol));
            Sites { written, implied }
        })
    }

    fn narrowed(&self, mention: &Mention) -> Option<Span> {
        let (symbol, span) = (&self.index.symbols[mention.symbol], self.as_written(mention.span));
        let source = Snippet::at(span, self.index.sources.text(span.file).get(span.range())?);
        if !matches!(symbol.noun, Noun::Variable | Noun::Section | Noun::Label | Noun::Pool | Noun::Stage) {
            let is_quoted = !matches!(symbol.noun, Noun::Scene | Noun::Thing) && !symbol.noun.is_staging();
            return Some(source.trim_matches(|character| is_quoted && matches!(character, '"' | '\'')).span());
        }
        let key = symbol.noun.key(&symbol.name);
        if symbol.noun.key(source.text) == key {
            return Some(source.trim().span());
        }
        // A deck's `when` may list several, and a sheet's heading has a side before the name.
        let is_edge = |at: &usize| {
            let is_in_word = |character: char| {
                character.is_alphanumeric() || character == '_' || (character == '-' && symbol.noun == Noun::Stage)
            };
            !source.text[..*at].ends_with(is_in_word) || !source.text[*at..].starts_with(is_in_word)
        };
        let all = source.text.char_indices().map(|(at, _)| at).chain([source.text.len()]);
        let edges: Vec<usize> = all.filter(is_edge).take(2 * MOST_WORDS).collect();
        let pieces =
            edges.iter().flat_map(|start| edges.iter().filter(move |end| *end > start).map(move |end| *start..*end));
        let is_name = |piece: &Snippet| talefold_core::name::key(piece.text) == talefold_core::name::key(&key);
        pieces.map(|range| source.slice(range).trim()).find(is_name).map(Snippet::span)
    }

    /// A span that counts in a text with its escapes undone, as it lies in the file.
    pub(crate) fn as_written(&self, span: Span) -> Span {
        let holds = |(whole, _): &&(Span, String)| {
            whole.file == span.file && whole.start <= span.start && span.end <= whole.end && *whole != span
        };
        let Some((whole, value)) = self.index.escaped.iter().find(holds) else { return span };
        let written = &self.index.sources.text(span.file)[whole.range()];
        let is_sheet = has_syntax(self.index.sources.path(span.file), Syntax::Sheet);
        let (mut start, mut end, mut at) = (None, whole.end, 0);
        for (offset, character) in value.char_indices() {
            let Some(range) = next_written(written, at, character, is_sheet) else { return span };
            let offset = whole.start + offset as u32;
            start = start.or((offset >= span.start).then_some(whole.start + range.start as u32));
            end = if offset < span.end { whole.start + range.end as u32 } else { end };
            at = range.end;
        }
        let start = start.unwrap_or(whole.end);
        Span { start, end: end.max(start), ..span }
    }

    /// The name that the position is in or just after.
    pub(crate) fn mention_at(&self, path: &str, at: Position) -> Option<Mention> {
        let file = self.index.sources.find(path)?;
        let offset = at.offset_in(self.index.sources.text(file)) as u32;
        let holds = |mention: &&Mention| {
            mention.span.file == file && mention.span.start <= offset && offset <= mention.span.end
        };
        // A card's title is not a name that anything refers to.
        let named = self.sites().written.iter().filter(holds).filter(|mention| !mention.span.range().is_empty());
        // A meter's name may also stand for its icon's file.
        let is_file = |mention: &Mention| self.index.symbols[mention.symbol].noun == Noun::File;
        named.min_by_key(|mention| (mention.span.end == offset, mention.span.range().len(), is_file(mention))).copied()
    }

    /// Everywhere that it is written. A file that is in two parts has each of its names twice over.
    pub(crate) fn mentions_of(&self, symbol: SymbolId) -> Vec<Mention> {
        let sought = &self.index.symbols[symbol];
        let is_same = |other: SymbolId| {
            let theirs = &self.index.symbols[other];
            other == symbol
                || (sought.defined.is_some()
                    && (theirs.noun, theirs.defined) == (sought.noun, sought.defined)
                    && theirs.name == sought.name)
        };
        let mut all: Vec<Mention> =
            self.sites().written.iter().filter(|mention| is_same(mention.symbol)).copied().collect();
        all.dedup_by_key(|mention| mention.span);
        all
    }

    /// Of a variable with no first value, where it is first set.
    pub(crate) fn defining_span(&self, symbol: SymbolId) -> Option<Span> {
        let all = self.mentions_of(symbol);
        let first = |role| all.iter().find(|mention| mention.role == role).map(|mention| mention.span);
        first(Role::Defines).or_else(|| first(Role::Sets))
    }

    pub fn definition(&self, path: &str, at: Position) -> Option<Site> {
        let Some(Mention { symbol, span, .. }) = self.mention_at(path, at) else {
            return Some(Site { file: self.mood_at(path, at)?.portrait, range: Default::default() });
        };
        let sought = &self.index.symbols[symbol];
        if sought.noun != Noun::File {
            // Several stories and the settings may each declare a speaker, and a story's own comes first.
            let is_own = |mention: &Mention| mention.role == Role::Defines && mention.span.file == span.file;
            let own = self.mentions_of(symbol).into_iter().find(is_own).filter(|_| sought.noun == Noun::Speaker);
            return Some(Site::of(&self.index.sources, own.map(|own| own.span).or(self.defining_span(symbol))?));
        }
        let inside = format!("{}/", sought.name);
        let file = self.paths().find(|path| path.starts_with(&inside)).unwrap_or(&sought.name);
        Some(Site { file: file.to_owned(), range: Default::default() })
    }

    pub fn references(&self, path: &str, at: Position, with_definition: bool) -> Vec<Site> {
        let all = self.mention_at(path, at).map(|mention| self.mentions_of(mention.symbol)).unwrap_or_default();
        let wanted = all.iter().filter(|mention| with_definition || mention.role != Role::Defines);
        wanted.map(|mention| Site::of(&self.index.sources, mention.span)).collect()
    }
}

/// The bytes from `at` on that stand for the next character of a text.
fn next_written(written: &str, mut at: usize, character: char, is_sheet: bool) -> Option<std::ops::Range<usize>> {
    loop {
        let rest = written.get(at..)?;
        let first = rest.chars().next()?;
        let length = match (first, rest.as_bytes().get(1)) {
            ('"', Some(b'"')) if is_sheet && character == '"' => 2,
            ('\\', Some(b'u')) if !is_sheet => 6 * character.len_utf16(),
            ('\\', Some(b'U')) if !is_sheet => 10,
            ('\\', Some(b'x')) if !is_sheet => 4,
            ('\\', Some(next)) if !is_sheet && next.is_ascii_graphic() => 2,
            _ if first == character || (first.is_whitespace() && character == ' ') => first.len_utf8(),
            _ => {
                at += first.len_utf8();
                continue;
            }
        };
        return written.is_char_boundary(at + length).then_some(at..at + length);
    }
}

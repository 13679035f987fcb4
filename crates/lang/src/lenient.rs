//! Compiles text that was perhaps never meant to hold `{…}`. Braces that are not a valid form over known
//! variables stay as they are, and nothing is reported.

use talefold_compiler::{ReadContext, Snippet};

use crate::Compiler;
use crate::code::{Segment, Template};
use crate::forms::{Opening, parse_opening, parse_tag};
use crate::lexer::TokenKind;
use crate::syntax::{DEEPEST, Parser, Tree, TreeKind};

/// What a stretch of text is inside.
#[derive(Clone, Copy)]
struct Nesting {
    depth: u32,
    in_plural: bool,
    first_selection: usize,
}

impl Compiler<'_, '_> {
    pub fn lenient_template(&mut self, text: Snippet) -> Template {
        let first = self.code.segments.len();
        if text.text.contains('{') {
            let first_selection = self.code.selections.len();
            self.lenient_segments(text, Nesting { depth: 0, in_plural: false, first_selection });
        }
        if self.code.segments[first..].iter().all(|segment| matches!(segment, Segment::Words(_))) {
            self.code.segments.truncate(first);
            return self.literal(text.text);
        }
        Template { lead: 0..0, segments: first as u32..self.next_segment(), escaped: false }
    }

    fn lenient_segments(&mut self, text: Snippet, nesting: Nesting) {
        let mut copied = 0;
        for (open, close) in brace_pairs(text.text) {
            let Some(close) = close.filter(|_| open >= copied && nesting.depth < DEEPEST) else { continue };
            let Some(form) = self.parse_leniently(text.slice(open..close + 1)) else { continue };
            self.lenient_words(&text.text[std::mem::replace(&mut copied, open)..open], nesting);
            let (segments, problems) = (self.code.segments.len(), self.loader.problem_count());
            let inner = Nesting { depth: nesting.depth + 1, ..nesting };
            if self.lenient_form(form, text.slice(open..close + 1), inner, problems) {
                copied = close + 1;
            } else {
                self.loader.retract_since(problems);
                self.code.segments.truncate(segments);
            }
        }
        self.lenient_words(&text.text[copied..], nesting);
    }

    fn lenient_words(&mut self, words: &str, nesting: Nesting) {
        for (count, piece) in words.split(|ch| ch == '#' && nesting.in_plural).enumerate() {
            self.code.segments.extend((count > 0).then_some(Segment::Number));
            self.words(piece);
        }
    }

    fn knows_all(&self, tree: &Tree) -> bool {
        let (variables, definitions) = (&self.loader.variables, &self.loader.definitions);
        let is_known = |name: &str| variables.find(name).is_some() || variables.is_declared_as_list(name);
        tree.names().iter().all(|name| is_known(name.text) || definitions.find(name.text).is_some())
    }

    /// `whole` has its braces.
    fn parse_leniently<'a>(&self, whole: Snippet<'a>) -> Option<Form<'a>> {
        let inside = whole.after(1);
        if let Some(rest) = inside.strip_prefix('~') {
            let (opening, rest) = parse_opening(whole, rest).ok()?;
            let is_known = if let Opening::Plural(count) = &opening { self.knows_all(count) } else { true };
            return is_known.then_some(Form::Select(opening, rest.strip_suffix('}')?));
        } else if let Some(rest) = inside.strip_prefix('@') {
            let (name, rest) = parse_tag(rest).ok()?;
            return Some(Form::Tag(name, rest.strip_suffix('}')?.trim()));
        }
        let mut parser = Parser::new(inside).ok()?;
        let tree = parser.expression().ok().filter(|tree| self.knows_all(tree))?;
        let is_literal = matches!(tree.kind, TreeKind::Number(_) | TreeKind::Bool(_) | TreeKind::Text(_));
        let is_defined =
            matches!(tree.kind, TreeKind::Call(name, _) if self.loader.definitions.find(name.text).is_some());
        let can_vary = !tree.names().is_empty() || tree.is_random() || tree.calls(&|name| self.places.is_fact(name));
        match parser.next.kind {
            // A bare `{007}` is likelier to be the author's own words.
            TokenKind::Punctuation('}') if parser.rest().is_empty() && !is_literal => Some(Form::Value(tree)),
            TokenKind::Punctuation(':') if can_vary || is_defined => {
                Some(Form::If(tree, parser.rest().strip_suffix('}')?))
            }
            _ => None,
        }
    }

    /// Says whether the form is valid. `problems` is how many had been reported before it.
    fn lenient_form(&mut self, form: Form, whole: Snippet, nesting: Nesting, problems: usize) -> bool {
        let pending = self.code.segments.len();
        match form {
            Form::Value(tree) => {
                let value = self.lower(&tree, ReadContext::Braces).expr;
                self.code.segments.push(Segment::Value(value));
            }
            Form::If(tree, text) => {
                let check = self.check_as(&tree, ReadContext::Braces);
                self.code.segments.push(Segment::Unless(check, 0));
                if self.loader.problem_count() == problems {
                    self.lenient_branches(text, pending, nesting);
                }
            }
            Form::Select(opening, text) => {
                let (index, parts) = (self.open_selection(&opening, whole.span()), parts_of(text));
                // Its limits are checked before its parts are compiled, so that no part is compiled twice.
                parts.iter().for_each(|_| self.end_part(index));
                let is_valid = self.close_selection(index, nesting.first_selection, whole.span()).is_ok();
                if !is_valid || self.loader.problem_count() > problems {
                    self.code.selections.pop();
                    return false;
                }
                self.code.selections[index as usize].bounds.truncate(1);
                let in_plural = nesting.in_plural || matches!(opening, Opening::Plural(_));
                for part in parts {
                    self.lenient_segments(part, Nesting { in_plural, ..nesting });
                    self.end_part(index);
                }
            }
            Form::Tag(name, value) => {
                self.open_tag(name);
                self.lenient_segments(value, nesting);
                self.patch_jump(pending);
            }
        }
        self.loader.problem_count() == problems
    }

    /// Compiles the `this|that` that follows a check.
    fn lenient_branches(&mut self, text: Snippet, mut pending: usize, nesting: Nesting) {
        let then = parts_of(text)[0];
        self.lenient_segments(then, nesting);
        if then.text.len() < text.text.len() {
            self.code.segments.push(Segment::Skip(0));
            self.patch_jump(pending);
            pending = self.code.segments.len() - 1;
            self.lenient_segments(text.after(then.text.len() + 1), nesting);
        }
        self.patch_jump(pending);
        self.code.segments.push(Segment::EndIf);
    }
}

/// Each snippet is the text inside the form.
enum Form<'a> {
    Value(Tree<'a>),
    If(Tree<'a>, Snippet<'a>),
    Select(Opening<'a>, Snippet<'a>),
    Tag(Snippet<'a>, Snippet<'a>),
}

/// Splits at each `|` that is not inside braces.
fn parts_of(text: Snippet<'_>) -> Vec<Snippet<'_>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, byte) in text.text.bytes().enumerate() {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if byte == b'|' && depth == 0 {
            parts.push(text.slice(start..at));
            start = at + 1;
        }
    }
    parts.push(text.after(start));
    parts
}

/// Where each `{` is, and its `}` if it has one.
fn brace_pairs(text: &str) -> Vec<(usize, Option<usize>)> {
    let (mut pairs, mut open) = (Vec::new(), Vec::new());
    for (at, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            open.push(pairs.len());
            pairs.push((at, None));
        } else if let Some(index) = open.pop() {
            pairs[index].1 = Some(at);
        }
    }
    pairs
}

//! Compiles a line of text with `{value}`, `{check: this|that}` and the forms of `forms` in it.

use talefold_compiler::{Problem, ReadContext, Snippet};
use talefold_core::Span;

use crate::Compiler;
use crate::code::{Segment, Template};
use crate::forms::{LINK_EXAMPLE, Opening, TextPlace, parse_opening, parse_tag, split_target, without_spaces};
use crate::lexer::TokenKind;
use crate::render::is_wide_space;
use crate::syntax::{DEEPEST, Parser};

const AS_TEXT: &str = "If the brace is part of the text, write `{{`.";

/// A form whose `}` is still to come. Each `pending` is the segment whose jump is yet to be patched.
#[derive(Clone, Copy)]
enum Form {
    If { pending: usize, has_bar: bool },
    Select { index: u32, is_plural: bool },
    Link { pending: usize, words_start: u32 },
    Tag { pending: usize },
}

/// How far a line has been read.
struct Reading<'a> {
    line: Snippet<'a>,
    place: TextPlace,
    /// Each with its `{`, the outermost first.
    open: Vec<(Snippet<'a>, Form)>,
    first_selection: usize,
}

impl Reading<'_> {
    /// Where the next character that means something here is.
    fn next_mark(&self, rest: &str) -> Option<usize> {
        let has_parts = matches!(self.open.last(), Some((_, Form::If { .. } | Form::Select { .. })));
        // A link's words are also worked out apart from its line.
        let mut forms = self.open.iter().rev().take_while(|(_, form)| !matches!(form, Form::Link { .. }));
        let in_plural = forms.any(|(_, form)| matches!(form, Form::Select { is_plural: true, .. }));
        rest.bytes()
            .position(|byte| matches!(byte, b'{' | b'}') || (byte == b'|' && has_parts) || (byte == b'#' && in_plural))
    }

    fn is_in_link_or_tag(&self) -> bool {
        self.open.iter().any(|(_, form)| matches!(form, Form::Link { .. } | Form::Tag { .. }))
    }
}

impl Compiler<'_, '_> {
    /// Compiles a trimmed line. A `\` before punctuation or a wide space at its start makes that mark plain text.
    pub fn template(&mut self, line: Snippet, place: TextPlace) -> Template {
        let escape = line.strip_prefix('\\').and_then(|rest| Some((rest, rest.text.chars().next()?)));
        let escape =
            escape.filter(|(_, mark)| is_wide_space(*mark) || !(mark.is_alphanumeric() || mark.is_whitespace()));
        let (line, plain) = escape.map_or((line, 0), |(rest, mark)| (rest, mark.len_utf8()));
        Template { escaped: plain > 0 && line.text.starts_with('*'), ..self.template_after(line, plain, place) }
    }

    /// Compiles text from a file of data, where `\` means nothing.
    pub fn data_template(&mut self, text: Snippet) -> Template {
        self.template_after(text, 0, TextPlace::Other)
    }

    /// Keeps text as it is, braces and all.
    pub fn literal(&mut self, text: &str) -> Template {
        Template { lead: self.code.add_words(text), segments: 0..0, escaped: false }
    }

    /// Adds tags and labels to the option's words that have just been compiled.
    pub fn add_marks(&mut self, words: &mut Template, marks: Snippet) {
        words.segments.end = self.template_after(marks, 0, TextPlace::Option).segments.end;
    }

    /// The first `plain` bytes are text whatever they hold.
    fn template_after(&mut self, line: Snippet, plain: usize, place: TextPlace) -> Template {
        let brace = line.text[plain..].find('{').into_iter().chain(line.text[plain..].find('}')).min();
        let lead_end = brace.map_or(line.text.len(), |at| plain + at);
        let (mut lead, first) = (&line.text[..lead_end], self.code.segments.len());
        if brace.is_some() {
            let (links, first_selection) = (self.links.len(), self.code.selections.len());
            let reading = &mut Reading { line, place, open: Vec::new(), first_selection };
            let result = self.segments(line.after(lead_end), reading);
            let is_only_labels = self.code.segments[first..].iter().all(|segment| matches!(segment, Segment::Edge));
            if self.loader.accept(result).is_none() || is_only_labels {
                self.code.segments.truncate(first);
                self.links.truncate(links);
                lead = lead.trim_end();
            }
        }
        Template { lead: self.code.add_words(lead), segments: first as u32..self.next_segment(), escaped: false }
    }

    pub(crate) fn words(&mut self, words: &str) {
        if !words.is_empty() {
            let range = self.code.add_words(words);
            self.code.segments.push(Segment::Words(range));
        }
    }

    fn segments<'a>(&mut self, mut rest: Snippet<'a>, reading: &mut Reading<'a>) -> Result<(), Problem> {
        while let Some(at) = reading.next_mark(rest.text) {
            let (words, mark, after) = (rest.before(at), rest.slice(at..at + 1), rest.after(at + 1));
            let doubled = after.text.starts_with(mark.text);
            if (mark.text == "{" && doubled) || (mark.text == "}" && reading.open.is_empty()) {
                self.words(&rest.text[..=at]);
                rest = after.after(usize::from(doubled));
                continue;
            }
            rest = after;
            if let Some((brace, form)) = reading.open.pop_if(|_| mark.text == "}") {
                self.close(form, brace.span().to(mark.span()), words, reading)?;
                continue;
            }
            self.words(words.text);
            match (mark.text, reading.open.last_mut()) {
                ("|", Some((_, Form::If { has_bar: true, .. }))) => {
                    return Err(Problem::error("syntax", mark.span(), "text by condition has at most two parts")
                        .hint("For a third, put one inside another: `{a: first|{b: second|third}}`."));
                }
                ("|", Some((_, Form::If { pending, has_bar }))) => {
                    self.code.segments.push(Segment::Skip(0));
                    self.patch_jump(*pending);
                    (*pending, *has_bar) = (self.code.segments.len() - 1, true);
                }
                ("|", Some((_, Form::Select { index, .. }))) => self.end_part(*index),
                ("#", _) => self.code.segments.push(Segment::Number),
                _ => rest = self.braces(mark, after, reading).map_err(|problem| problem.hint(AS_TEXT))?,
            }
        }
        self.words(rest.text);
        reading.open.last().map_or(Ok(()), |(brace, _)| Err(unclosed(*brace).hint(AS_TEXT)))
    }

    /// Compiles a form's last `words`, and ends it. `whole` is from its `{` to its `}`.
    fn close(&mut self, form: Form, whole: Span, words: Snippet, reading: &Reading) -> Result<(), Problem> {
        match form {
            Form::If { pending, .. } => {
                self.words(words.text);
                self.patch_jump(pending);
                self.code.segments.push(Segment::EndIf);
            }
            Form::Select { index, .. } => {
                self.words(words.text);
                self.end_part(index);
                self.close_selection(index, reading.first_selection, whole)?;
            }
            Form::Link { pending, words_start } => {
                let no_jump = || Problem::error("no-jump", whole, "this link has no jump").hint(LINK_EXAMPLE);
                let (words, target) = split_target(words).ok_or_else(no_jump)?;
                self.words(words.text);
                self.close_link(pending, Span { start: words_start, ..words.span() }, target.span())?;
            }
            Form::Tag { pending } => {
                self.words(words.text.trim_end());
                self.patch_jump(pending);
            }
        }
        Ok(())
    }

    /// Compiles what follows a `{`, up to its `}` or to where its text starts, and returns the rest of the line.
    fn braces<'a>(
        &mut self,
        brace: Snippet<'a>,
        after: Snippet<'a>,
        reading: &mut Reading<'a>,
    ) -> Result<Snippet<'a>, Problem> {
        let closing = after.text.find('}').ok_or_else(|| unclosed(brace))?;
        if reading.open.len() >= DEEPEST as usize {
            return Err(Problem::error("limit", brace.span(), "this text is too deeply nested")
                .hint("Split it into several lines."));
        }
        let (whole, pending) = (brace.span().to(after.before(closing + 1).span()), self.code.segments.len());
        let misplaced = |message: &str, hint: &str| Err(Problem::error("misplaced", whole, message).hint(hint));
        let is_line = reading.place == TextPlace::Line && !reading.is_in_link_or_tag();
        let (form, rest) = match after.text.as_bytes()[0] {
            b'~' => {
                let (opening, rest) = parse_opening(brace, after.after(1))?;
                let index = self.open_selection(&opening, brace.span());
                (Form::Select { index, is_plural: matches!(opening, Opening::Plural(_)) }, rest)
            }
            b'@' if reading.open.iter().any(|(_, form)| matches!(form, Form::Tag { .. })) => {
                return misplaced("a tag cannot be inside another", "Write them side by side.");
            }
            b'@' => parse_tag(after.after(1)).map(|(name, rest)| (Form::Tag { pending: self.open_tag(name) }, rest))?,
            b'>' if is_line => {
                self.code.segments.push(Segment::Link(self.links.len() as u32, 0));
                let rest = without_spaces(after.after(1));
                (Form::Link { pending, words_start: rest.span().start }, rest)
            }
            b'>' => return misplaced("a link cannot be here", "Put it in a line of text in a story."),
            b'#' if reading.place != TextPlace::Other && reading.open.is_empty() => {
                self.code.segments.push(Segment::Edge);
                return Ok(after.after(closing + 1));
            }
            b'#' => {
                return misplaced(
                    "a label cannot be here",
                    "Put it on a story's line or option, outside any other braces.",
                );
            }
            b'+' if closing == 1 && is_line => {
                let before = (brace.span().start - reading.line.span().start) as usize;
                self.glue(&reading.line.text[..before], &after.text[2..], whole)?;
                return Ok(after.after(2));
            }
            b'+' if closing == 1 => return misplaced("`{+}` cannot be here", "It joins two lines of text in a story."),
            _ => return self.value_or_check(brace, after, reading),
        };
        reading.open.push((brace, form));
        Ok(rest)
    }

    fn value_or_check<'a>(
        &mut self,
        brace: Snippet<'a>,
        after: Snippet<'a>,
        reading: &mut Reading<'a>,
    ) -> Result<Snippet<'a>, Problem> {
        let mut parser = Parser::new(after)?;
        let tree = parser.expression()?;
        let segment = match parser.next.kind {
            TokenKind::Punctuation('}') => match self.bar(&tree).filter(|_| !reading.is_in_link_or_tag()) {
                Some(operands) => Segment::Bar(Box::new(operands)),
                None => Segment::Value(self.lower(&tree, ReadContext::Braces).expr),
            },
            TokenKind::Punctuation(':') => {
                reading.open.push((brace, Form::If { pending: self.code.segments.len(), has_bar: false }));
                Segment::Unless(self.check_as(&tree, ReadContext::Braces), 0)
            }
            TokenKind::Punctuation('|') => {
                let message = "there is no check to choose between these parts";
                return Err(Problem::error("syntax", parser.next.source.span(), message)
                    .hint("Put one first, with a colon: `{lit: this|that}`.")
                    .hint("For one part after another, write `{~then: this|that}`.")
                    .fix("Show them one after another", brace.span(), "{~then: "));
            }
            TokenKind::End => return Err(unclosed(brace)),
            _ => return Err(parser.unexpected()),
        };
        self.code.segments.push(segment);
        Ok(parser.rest())
    }

    pub(crate) fn patch_jump(&mut self, pending: usize) {
        let here = self.next_segment();
        if let Segment::Unless(_, next) | Segment::Skip(next) | Segment::Link(_, next) | Segment::Tag(_, next) =
            &mut self.code.segments[pending]
        {
            *next = here;
        }
    }
}

fn unclosed(brace: Snippet) -> Problem {
    Problem::error("syntax", brace.span(), "this `{` is never closed").hint("Add a `}` on the same line.")
}

//! A line's flat segments, read back as the nested forms that were written.

use std::ops::Range;

use talefold_compiler::{Moods, Speaker};

use crate::code::{Code, Expr, Segment, Template};
use crate::line::may_vanish;
use crate::rendered::Glue;

/// Each range is of segments, which [`Code::elements`] can read in turn.
pub(crate) enum Element<'a> {
    Words(&'a str),
    Value(Expr),
    If(Expr, Range<u32>, Range<u32>),
    /// One of [`Code::selections`].
    Select(u32),
    Number,
    Link(u32, Range<u32>),
    Tag(&'a str, Range<u32>),
    GlueBefore(Glue),
    GlueAfter(Glue),
    Edge,
    Bar([Expr; 2]),
}

impl Code {
    pub(crate) fn elements(&self, Range { start: mut next, end }: Range<u32>) -> impl Iterator<Item = Element<'_>> {
        std::iter::from_fn(move || {
            let segment = self.segments.get(next as usize).filter(|_| next < end)?;
            let first = next + 1;
            let (element, after) = match segment {
                Segment::Words(words) => (Element::Words(self.words(words)), first),
                Segment::Value(expr) => (Element::Value(*expr), first),
                Segment::Unless(check, otherwise) => match self.segments[*otherwise as usize - 1] {
                    Segment::Skip(end_if) => {
                        (Element::If(*check, first..otherwise - 1, *otherwise..end_if), end_if + 1)
                    }
                    _ => (Element::If(*check, first..*otherwise, 0..0), otherwise + 1),
                },
                Segment::Select(index) => (Element::Select(*index), self.selections[*index as usize].end()),
                Segment::Bar(operands) => (Element::Bar(**operands), first),
                Segment::Number => (Element::Number, first),
                Segment::Link(link, end) => (Element::Link(*link, first..*end), *end),
                Segment::Tag(name, end) => (Element::Tag(self.words(name), first..*end), *end),
                Segment::GlueBefore(glue) => (Element::GlueBefore(*glue), first),
                Segment::GlueAfter(glue) => (Element::GlueAfter(*glue), first),
                Segment::Edge | Segment::Skip(_) | Segment::EndIf => (Element::Edge, first),
            };
            next = after;
            Some(element)
        })
    }

    /// Whether the line can come out with no words in it.
    pub fn may_be_blank(&self, template: &Template) -> bool {
        let lead = self.words(&template.lead);
        if template.is_fixed() {
            lead.trim().is_empty()
        } else {
            may_vanish(lead) && self.may_show_nothing(template.segments.clone())
        }
    }

    fn may_show_nothing(&self, segments: Range<u32>) -> bool {
        self.elements(segments).all(|element| match element {
            Element::Words(words) => may_vanish(words),
            Element::If(_, then, otherwise) => self.may_show_nothing(then) || self.may_show_nothing(otherwise),
            Element::Select(index) => self.selections[index as usize].parts().any(|part| self.may_show_nothing(part)),
            Element::Number | Element::Link(..) | Element::Bar(_) => false,
            Element::Value(_) | Element::Tag(..) | Element::GlueBefore(_) | Element::GlueAfter(_) | Element::Edge => {
                true
            }
        })
    }

    /// The moods that all the part's text names.
    pub fn moods(&self) -> Moods {
        let mut moods = Moods::default();
        for mood in self.moods_in(0..self.segments.len() as u32) {
            moods.is_open |= mood.is_none();
            moods.written.extend(mood.map(String::from));
        }
        moods
    }

    /// The moods that a line names outright.
    pub fn moods_of(&self, template: &Template) -> impl Iterator<Item = &str> {
        self.moods_in(template.segments.clone()).flatten()
    }

    /// The value of each mood tag, or `None` if it is worked out in play.
    fn moods_in(&self, segments: Range<u32>) -> impl Iterator<Item = Option<&str>> {
        segments.filter_map(|at| match &self.segments[at as usize] {
            Segment::Tag(name, end) if self.words(name) == Speaker::MOOD => match self.segments_in(&(at + 1..*end)) {
                [] => None,
                [Segment::Words(words)] => Some(Some(self.words(words))),
                _ => Some(None),
            },
            _ => None,
        })
    }

    /// Whether the line has tags, and nothing to show.
    pub fn is_only_tags(&self, template: &Template) -> bool {
        self.words(&template.lead).trim().is_empty() && self.has_only_tags(template.segments.clone())
    }

    fn has_only_tags(&self, segments: Range<u32>) -> bool {
        self.elements(segments).all(|element| match element {
            Element::Words(words) => words.trim().is_empty(),
            Element::If(_, then, otherwise) => self.has_only_tags(then) && self.has_only_tags(otherwise),
            Element::Select(index) => self.selections[index as usize].parts().all(|part| self.has_only_tags(part)),
            Element::Tag(..) | Element::Edge | Element::GlueBefore(_) | Element::GlueAfter(_) => true,
            Element::Value(_) | Element::Number | Element::Link(..) | Element::Bar(_) => false,
        })
    }
}

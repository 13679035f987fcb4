//! A line that has been written out, on its way to becoming a paragraph or an option.
//!
//! Tidying and glue move text about. So until the end, links, bars and typed stars are marked in the text itself, with
//! characters that Unicode keeps for such private use.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_compiler::Speaker;
use talefold_core::{Bar, Choice, Event, Link, Markup, MarkupFields, TagValue, Value};

pub(crate) const PLAIN_STAR: &str = "\u{FDD0}";
pub(crate) const LINK_START: &str = "\u{FDD1}";
pub(crate) const LINK_END: &str = "\u{FDD2}";
pub(crate) const BAR_START: &str = "\u{FDD3}";

/// A `{+}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glue {
    /// Whether a space is written between it and the line's words.
    pub is_spaced: bool,
}

#[derive(Debug, Default)]
pub struct Rendered {
    pub(crate) text: String,
    pub(crate) escaped: bool,
    pub glue_before: Option<Glue>,
    pub glue_after: Option<Glue>,
    /// Most lines have none.
    pub(crate) extras: Option<Box<Extras>>,
}

#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub(crate) variations: Vec<u32>,
    pub(crate) links: Vec<u32>,
    /// A later one replaces an earlier one of its name.
    pub(crate) tags: Vec<(String, TagValue)>,
    pub(crate) has_typed_stars: bool,
    /// The value and the most of each.
    pub(crate) bars: Vec<[f64; 2]>,
    /// With the name to show. The portrait is chosen last, since the mood may be on another line of the paragraph.
    speaker: Option<(Arc<Speaker>, String)>,
}

impl Rendered {
    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The varying texts that were shown.
    #[inline]
    pub fn variations(&self) -> &[u32] {
        self.extras.as_ref().map_or(&[], |extras| &extras.variations)
    }

    /// The number of each link that was shown. The kind replaces it with the link's index among the next options.
    #[inline]
    pub fn links_mut(&mut self) -> &mut [u32] {
        self.extras.as_mut().map_or(&mut [], |extras| &mut extras.links)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it has no varying text, link, tag or typed star.
    #[inline]
    pub fn is_only_text(&self) -> bool {
        self.extras.is_none()
    }

    pub fn has_tags(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| !extras.tags.is_empty())
    }

    pub fn set_speaker(&mut self, speaker: &Arc<Speaker>, vars: &[Value]) {
        let name = speaker.variable.map_or_else(|| speaker.name.clone(), |variable| vars[variable.index()].to_string());
        self.extras().speaker = Some((speaker.clone(), name));
    }

    /// Whether the next line is said by someone else, so that no glue can join the two.
    pub fn is_interrupted_by(&self, next: &Rendered) -> bool {
        let speaker = |line: &Rendered| Some(Arc::as_ptr(&line.extras.as_ref()?.speaker.as_ref()?.0));
        speaker(next).is_some() && speaker(next) != speaker(self)
    }

    /// Makes one paragraph of this line and the next.
    pub fn append(&mut self, next: Rendered) {
        let is_spaced = [self.glue_after, next.glue_before].into_iter().flatten().any(|glue| glue.is_spaced);
        if self.is_empty() {
            (self.escaped, self.glue_before) = (next.escaped, next.glue_before);
        } else if is_spaced && !next.is_empty() {
            self.text.push(' ');
        }
        if !next.is_empty() {
            // Stars that a `\` made plain are no longer at the start.
            let stars = if next.escaped && !self.is_empty() {
                next.text.len() - next.text.trim_start_matches('*').len()
            } else {
                0
            };
            self.text.extend([&*PLAIN_STAR.repeat(stars), &next.text[stars..]]);
            self.glue_after = next.glue_after;
            if stars > 0 {
                self.extras().has_typed_stars = true;
            }
        }
        if let Some(more) = next.extras {
            let extras = self.extras();
            extras.links.extend(more.links);
            extras.tags.extend(more.tags);
            extras.bars.extend(more.bars);
            extras.speaker = extras.speaker.take().or(more.speaker);
            extras.has_typed_stars |= more.has_typed_stars;
        }
    }

    /// Its text, whether that is escaped, and the rest.
    #[inline]
    pub fn into_parts(self) -> (String, bool, Markup) {
        match self.extras {
            None => (self.text, self.escaped, Markup::default()),
            Some(extras) => without_marks(self.text, self.escaped, *extras),
        }
    }

    #[inline]
    pub fn into_text(self) -> String {
        self.into_parts().0
    }

    #[inline]
    pub fn into_event(self) -> Event {
        let (text, escaped, markup) = self.into_parts();
        Event::marked_text(text, escaped, markup)
    }

    #[inline]
    pub fn into_choice(self) -> Choice {
        let (text, escaped, markup) = self.into_parts();
        let mut choice = Choice::new(text, escaped);
        choice.markup = markup;
        choice
    }
}

#[inline(never)]
fn without_marks(marked: String, escaped: bool, extras: Extras) -> (String, bool, Markup) {
    let mut fields = MarkupFields::default();
    fields.tags.extend(extras.tags);
    if let Some((speaker, name)) = extras.speaker {
        (fields.speaker, fields.portrait) = (Some(name), speaker.portrait_in(fields.tags.get(Speaker::MOOD)));
    }
    if extras.links.is_empty() && extras.bars.is_empty() && !extras.has_typed_stars {
        return (marked, escaped, fields.into());
    }
    let (mut text, mut options, mut at, mut start) = (String::with_capacity(marked.len()), extras.links.iter(), 0, 0);
    for ch in marked.chars() {
        if LINK_START.starts_with(ch) {
            start = at;
        } else if BAR_START.starts_with(ch) {
            fields.bars.extend(extras.bars.get(fields.bars.len()).map(|[value, max]| Bar::new(at, *value, *max)));
        } else if LINK_END.starts_with(ch) {
            fields.links.extend(options.next().map(|option| Link::new(start, at, *option)));
        } else {
            let is_plain = PLAIN_STAR.starts_with(ch);
            fields.plain.extend(is_plain.then_some(at));
            text.push(if is_plain { '*' } else { ch });
            at += 1;
        }
    }
    // A host that knows only `escaped` then gets the commonest case right.
    (text, escaped || fields.plain.first() == Some(&0), fields.into())
}

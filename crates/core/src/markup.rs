//! What a paragraph or an option has beside its words: a speaker, tags, links, bars, and stars that are no emphasis.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::{Config, TS, TypeVisitor};

use crate::Value;
use crate::emphasis::{self, EmphasisRun};
use crate::json::{Json, optional};

/// Most text has none, so it is small until it has. Read it through its [`MarkupFields`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Markup(Option<Box<MarkupFields>>);

/// Positions count the text's Unicode code points, from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "shared.ts", rename = "Markup")]
#[non_exhaustive]
pub struct MarkupFields {
    /// Who says the paragraph, as plain text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub speaker: Option<String>,
    /// The path of the speaker's picture, in the paragraph's mood.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub portrait: Option<String>,
    /// What the author wrote as `{@name value}`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub tags: BTreeMap<String, TagValue>,
    /// The positions of stars that a player typed, in order. They are no emphasis.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub plain: Vec<u32>,
    /// The stretches of a paragraph that are options, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub links: Vec<Link>,
    /// The stretches that are meters, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub bars: Vec<Bar>,
}

/// A `{bar(value, max)}`. The text has it as block characters, for a front end that draws no meters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "shared.ts", rename = "TextBar")]
#[non_exhaustive]
pub struct Bar {
    pub start: u32,
    /// The position after its last character.
    pub end: u32,
    #[ts(type = "number")]
    pub value: Value,
    #[ts(type = "number")]
    pub max: Value,
}

impl Bar {
    /// How many characters a bar takes.
    pub const WIDTH: u32 = 10;

    #[doc(hidden)]
    pub fn new(start: u32, value: f64, max: f64) -> Bar {
        Bar { start, end: start.saturating_add(Bar::WIDTH), value: value.into(), max: max.into() }
    }
}

/// What follows a tag's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "shared.ts")]
#[serde(untagged)]
pub enum TagValue {
    Text(String),
    /// Always true: the tag has only a name.
    Flag(bool),
}

/// Words in a paragraph that a player can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "shared.ts", rename = "TextLink")]
#[non_exhaustive]
pub struct Link {
    pub start: u32,
    /// The position after its last character.
    pub end: u32,
    /// Its index among the options of the same frame's prompt. The link is dead unless that option is `inline`.
    pub option: u32,
}

impl Link {
    #[doc(hidden)]
    pub fn new(start: u32, end: u32, option: u32) -> Link {
        Link { start, end, option }
    }
}

static NO_FIELDS: MarkupFields = MarkupFields {
    speaker: None,
    portrait: None,
    tags: BTreeMap::new(),
    plain: Vec::new(),
    links: Vec::new(),
    bars: Vec::new(),
};

impl Markup {
    /// For text that is all a player's own.
    #[doc(hidden)]
    pub fn all_plain(text: &str) -> Markup {
        let plain = (0..).zip(text.chars()).filter(|(_, ch)| *ch == '*').map(|(at, _)| at).collect();
        MarkupFields { plain, ..MarkupFields::default() }.into()
    }

    /// Reads its fields from among those of an object. As for an event, a derived reader would weigh too much.
    #[doc(hidden)]
    pub fn from_json(json: &Json) -> Option<Markup> {
        let text = |key: &str| Some(optional(&json[key], Json::as_str)?.map(String::from));
        let items = |key: &str| Some(optional(&json[key], Json::as_array)?.into_iter().flatten());
        let position = |json: &Json| u32::try_from(json.as_u64()?).ok();
        let mut fields = MarkupFields { speaker: text("speaker")?, portrait: text("portrait")?, ..Default::default() };
        for (name, value) in optional(&json["tags"], Json::as_object)?.into_iter().flatten() {
            let text = || value.as_str().map(|text| TagValue::Text(text.to_owned()));
            fields.tags.insert(name.clone(), value.as_bool().map(TagValue::Flag).or_else(text)?);
        }
        for at in items("plain")? {
            fields.plain.push(position(at)?);
        }
        for link in items("links")? {
            fields.links.push(Link::new(
                position(&link["start"])?,
                position(&link["end"])?,
                position(&link["option"])?,
            ));
        }
        for bar in items("bars")? {
            fields.bars.push(Bar::new(position(&bar["start"])?, bar["value"].as_f64()?, bar["max"].as_f64()?));
        }
        Some(fields.into())
    }

    /// Splits the text into stretches that are each drawn in one style. If it is `escaped`, its first stars are plain.
    pub fn runs(&self, text: &str, escaped: bool) -> Vec<EmphasisRun> {
        emphasis::runs(text, escaped, self)
    }

    /// Whether a paragraph is `***` or `* * *`.
    pub fn is_scene_break(&self, text: &str, escaped: bool) -> bool {
        let is_stars = text.chars().all(|ch| ch == '*' || ch.is_whitespace()) && text.matches('*').count() >= 3;
        is_stars && !escaped && self.plain.is_empty() && self.links.is_empty()
    }
}

/// Keeps the code that frees the fields out of line, so that dropping text which has none costs one test.
impl Drop for Markup {
    #[inline]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn free(_: Box<MarkupFields>) {}
        if let Some(fields) = self.0.take() {
            free(fields);
        }
    }
}

impl Deref for Markup {
    type Target = MarkupFields;

    fn deref(&self) -> &MarkupFields {
        self.0.as_deref().unwrap_or(&NO_FIELDS)
    }
}

impl From<MarkupFields> for Markup {
    fn from(fields: MarkupFields) -> Markup {
        Markup((fields != NO_FIELDS).then(|| Box::new(fields)))
    }
}

impl<'de> Deserialize<'de> for Markup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Markup, D::Error> {
        Markup::from_json(&Json::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("it is not markup"))
    }
}

impl TS for Markup {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        MarkupFields::name(config)
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn inline_flattened(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<MarkupFields>();
    }
}

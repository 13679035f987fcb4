//! A deck's prompt and input, and what front ends draw round them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use talefold_compiler::html;
use talefold_core::json::Json;
use talefold_core::name::key;
use talefold_core::{Choice, LineMeaning, OwnInput, OwnPrompt, PartInput, Refusal, TagValue};
use talefold_messages::{MaybeMessageRef, message};
use ts_rs::TS;

/// The way that a card is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TS)]
#[ts(export_to = "deck.ts", rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// `left` or `right`, as in the play protocol.
    pub fn name(self) -> &'static str {
        if self == Side::Left { "left" } else { "right" }
    }

    pub(crate) fn named(name: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| side.name() == name)
    }
}

impl OwnInput for Side {
    const KEY: &'static str = "swipe";

    fn from_json(json: &Json) -> Result<Side, Refusal> {
        json.as_str().and_then(Side::named).ok_or_else(|| Refusal::new(message!(deck_swipe_takes)))
    }

    fn to_json(&self) -> Json {
        self.name().into()
    }
}

/// The card that a deck has dealt. Its HTML is as the author wrote it: clean it before you show it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "deck.ts")]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Swipe {
    pub html: String,
    /// The class that the author gave the card, for their style sheet.
    pub css_class: String,
    pub left: Swiper,
    pub right: Swiper,
    pub meters: Vec<Meter>,
    /// The path of a picture to show above the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub image: Option<String>,
    /// Who says it, as plain text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub speaker: Option<String>,
    /// The path of the speaker's picture, in the card's mood.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub portrait: Option<String>,
    /// Whether the content sits at the top of the card, and not in the middle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub align: bool,
    /// What the author wrote in its text as `{@name value}`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub tags: BTreeMap<String, TagValue>,
}

impl Swipe {
    /// What throwing the card that way promises.
    pub fn side(&self, side: Side) -> &Swiper {
        if side == Side::Left { &self.left } else { &self.right }
    }
}

impl OwnPrompt for Box<Swipe> {
    type Input = Side;

    fn offers(&self) -> Vec<(PartInput<'static, Side>, Choice)> {
        let words = |side: Side| match (self.side(side).hint.as_str(), side) {
            ("", Side::Left) => message!(deck_answer_left).into(),
            ("", Side::Right) => message!(deck_answer_right).into(),
            // A hint has no emphasis.
            (hint, _) => Choice::typed(hint.to_owned()),
        };
        Side::BOTH.map(|side| (PartInput::Own(side), words(side))).into()
    }

    fn offer_name(&self, index: usize, words: String) -> String {
        let (name, hint) = (Side::BOTH[index].name(), &self.side(Side::BOTH[index]).hint);
        if hint.is_empty() || hint == name { name.to_owned() } else { format!("{name}: {words}") }
    }

    fn transcript(&self, _: &str) -> Vec<String> {
        let meters =
            Vec::from_iter(self.meters.iter().map(|meter| format!("{} {:.0}%", meter.name, meter.level * 100.0)));
        let meters = (!meters.is_empty()).then(|| format!("({})", meters.join(", ")));
        let speaker = self.speaker.as_ref().map(|name| format!("{name}:"));
        meters.into_iter().chain(speaker).chain(html::paragraphs(&self.html)).collect()
    }

    fn text_length(&self) -> usize {
        self.html.chars().count()
    }

    /// A line names the side, its hint, or both. The side is what counts.
    fn read_line<'a>(&self, line: &'a str) -> Option<LineMeaning<PartInput<'a, Side>>> {
        let named = key(line.split(':').next().unwrap_or_default());
        let has_hint = |side: &Side| !self.side(*side).hint.is_empty() && key(&self.side(*side).hint) == key(line);
        let side = Side::named(&named);
        let input = PartInput::Own(side.or_else(|| Side::BOTH.into_iter().find(has_hint))?);
        Some(if line.contains(": ") { LineMeaning::Annotated(input) } else { LineMeaning::Exactly(input) })
    }
}

/// What one side of a card promises.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "deck.ts")]
#[non_exhaustive]
pub struct Swiper {
    /// Plain text.
    pub hint: String,
    /// HTML.
    pub preview: String,
    /// The variables that will rise (1) or fall (-1).
    #[serde(serialize_with = "as_object")]
    #[ts(type = "Record<string, number>")]
    pub meters: Vec<(Arc<str>, i8)>,
    /// What the author wrote in its hint and its preview as `{@name value}`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub tags: BTreeMap<String, TagValue>,
}

fn as_object<S: Serializer>(signs: &[(Arc<str>, i8)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(signs.iter().map(|(name, sign)| (name, sign)))
}

/// How full one of a deck's meters is.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "deck.ts")]
#[non_exhaustive]
pub struct Meter {
    pub name: Arc<str>,
    /// From 0 to 1.
    pub level: f64,
}

// Sound because a level is never a NaN.
impl Eq for Meter {}

/// What Talefold's own front ends draw round a deck's card. Unlike the prompt, it is still there at the end.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "deck.ts")]
#[serde(rename_all = "camelCase")]
pub struct Dashboard {
    pub gauges: Vec<Gauge>,
    /// HTML.
    pub status: Option<String>,
    pub reset_text: Option<String>,
    pub reset_confirm_text: Option<String>,
    /// Each `src` in the deck's HTML as it is written, and its path from the game's folder.
    pub pictures: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "deck.ts")]
pub struct Gauge {
    pub name: Arc<str>,
    pub level: f64,
    pub label: Option<String>,
    /// The path of an SVG, or the name of a built-in icon.
    pub icon: String,
}

/// For `--debug`: how chance came to the card that is showing.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export_to = "deck.ts")]
pub struct DealOdds(pub Vec<Odds>);

/// How likely one card was to be dealt just now, or why it could not be.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "deck.ts")]
pub struct Odds {
    pub card: String,
    pub line: u32,
    pub chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub why: Option<String>,
    /// Which of Talefold's messages `why` is.
    #[serde(flatten)]
    pub message_ref: MaybeMessageRef,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub dealt: bool,
}

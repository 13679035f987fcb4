//! Where a game has halted, and what it will take next.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Input, Side};

/// An option that is on offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The author's words, with emphasis marked as in [`Event::Text`](crate::Event::Text).
    pub text: String,
    /// As in [`Event::Text`](crate::Event::Text).
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub escaped: bool,
}

impl Choice {
    #[doc(hidden)]
    pub fn new(text: String, escaped: bool) -> Self {
        Choice { text, escaped }
    }
}

/// What the game is waiting for. Undo and restart can be asked for at any prompt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Prompt {
    /// Answer with [`Input::Choose`].
    #[non_exhaustive]
    Choice { options: Vec<Choice> },
    /// Answer with [`Input::Swipe`].
    Swipe(Box<Swipe>),
    /// Answer with [`Input::Say`]. Every line is taken.
    Line(Line),
    /// Answer with [`Input::Choose`] or [`Input::ChooseFor`].
    Table(Box<crate::table::Table>),
    /// Answer with [`Input::Tick`].
    Dungeon(Box<crate::dungeon::Dungeon>),
    /// The game is over.
    #[non_exhaustive]
    End { outcome: String },
    /// A mistake in the game stops it from going on.
    #[non_exhaustive]
    Fault { message: String, hint: String, file: String, line: u32 },
}

// Other crates cannot write these variants out, since each may gain fields.
#[doc(hidden)]
impl Prompt {
    #[inline]
    pub fn choice(options: Vec<Choice>) -> Prompt {
        Prompt::Choice { options }
    }

    pub fn end(outcome: String) -> Prompt {
        Prompt::End { outcome }
    }

    pub fn fault(message: String, hint: String, file: String, line: u32) -> Prompt {
        Prompt::Fault { message, hint, file, line }
    }
}

impl Prompt {
    /// Every input on offer, each with the words that a player knows it by. A line or a fight has none to list.
    pub fn offers(&self) -> Vec<(Input, Choice)> {
        match self {
            Prompt::Choice { options } => (0..).map(Input::Choose).zip(options.iter().cloned()).collect(),
            Prompt::Swipe(card) => {
                let words = |side: Side, hint: &str| {
                    Choice::new(if hint.is_empty() { side.name() } else { hint }.to_owned(), false)
                };
                Side::BOTH.map(|side| (Input::Swipe(side), words(side, &card.side(side).hint))).into()
            }
            Prompt::Table(table) => (0..)
                .map(Input::Choose)
                .zip(table.options.iter().map(|offer| Choice::new(offer.text.clone(), false)))
                .collect(),
            Prompt::Line(_) | Prompt::Dungeon(_) | Prompt::End { .. } | Prompt::Fault { .. } => Vec::new(),
        }
    }
}

/// An adventure is waiting for a typed line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The old text, when it is being edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefill: Option<String>,
    /// What the line will be taken as, if it answers a question and is no move in the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asking: Option<Asking>,
}

/// What an adventure wants typed while it is being edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Asking {
    /// The pattern that a rule answers to.
    Pattern,
    /// Something for a rule to do.
    Action,
    /// A scene's description.
    Description,
    /// The number of an item in a list.
    Number,
    /// A new order for a list's items.
    Order,
    /// An adventure's name.
    Name,
    /// The path of a picture, a tune or a zip.
    File,
}

/// What Talefold's own front ends draw round an adventure's transcript.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    /// The adventure's name, which its zip goes by.
    pub adventure: String,
    pub picture: Option<String>,
    pub music: Option<Arc<str>>,
    pub can_edit: bool,
    /// Whether the player has quit, and can be let back in.
    pub has_quit: bool,
}

/// The card that a deck has dealt. Its HTML is as the author wrote it: clean it before you show it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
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
    pub image: Option<String>,
    /// Whether the content sits at the top of the card, and not in the middle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub align: bool,
}

impl Swipe {
    /// What throwing the card that way promises.
    pub fn side(&self, side: Side) -> &Swiper {
        if side == Side::Left { &self.left } else { &self.right }
    }
}

/// What one side of a card promises.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Swiper {
    /// Plain text.
    pub hint: String,
    /// HTML.
    pub preview: String,
    /// The variables that will rise (1) or fall (-1).
    #[serde(serialize_with = "as_object")]
    pub meters: Vec<(Arc<str>, i8)>,
}

fn as_object<S: Serializer>(signs: &[(Arc<str>, i8)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(signs.iter().map(|(name, sign)| (name, sign)))
}

/// How full one of a deck's meters is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Meter {
    pub name: Arc<str>,
    /// From 0 to 1.
    pub level: f64,
}

// Sound because a level is never a NaN.
impl Eq for Meter {}

impl Meter {
    #[doc(hidden)]
    pub fn new(name: Arc<str>, level: f64) -> Self {
        Meter { name, level }
    }
}

/// What Talefold's own front ends draw round a deck's card. Unlike the prompt, it is still there at the end.
#[derive(Clone, Debug, Serialize)]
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

#[derive(Clone, Debug, Serialize)]
pub struct Gauge {
    pub name: Arc<str>,
    pub level: f64,
    pub label: Option<String>,
    /// The path of an SVG, or the name of a built-in icon.
    pub icon: String,
}

/// How likely one card was to be dealt just now, or why it could not be.
#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    pub card: String,
    pub line: u32,
    pub chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dealt: bool,
}

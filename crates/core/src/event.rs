//! What a game shows between two prompts.

use serde::{Deserialize, Serialize};

/// Something for a front end to show or play. Ignore a variant that you do not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// One paragraph of the author's words. Draw `*…*` and `**…**` as emphasis, and all else as plain text.
    Text {
        text: String,
        /// The author put `\` before the star that starts the text, so it is no emphasis.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        escaped: bool,
    },
    /// The engine's own words. Set them apart from the author's.
    Notice { text: String },
    /// Show the picture at `src`, a path from the game's folder.
    Image {
        src: Option<String>,
        /// Words for a player who cannot see it.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        alt: String,
    },
    /// Loop the sound at `src` until the next music event, or with `None` stop.
    Music { src: Option<String> },
}

/// Where events go.
pub trait Sink {
    /// When false, a kind may skip building events, but must use chance and fuel just as if it had built them.
    fn is_watched(&self) -> bool;

    fn emit(&mut self, event: Event);
}

impl Sink for Vec<Event> {
    fn is_watched(&self) -> bool {
        true
    }

    fn emit(&mut self, event: Event) {
        self.push(event);
    }
}

/// The sink for play that nobody is reading.
pub struct Discard;

impl Sink for Discard {
    fn is_watched(&self) -> bool {
        false
    }

    fn emit(&mut self, _: Event) {}
}

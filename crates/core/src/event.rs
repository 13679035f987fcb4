//! What a game shows between two prompts.

use std::any::Any;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use talefold_messages::{MaybeMessageRef, Message};
use ts_rs::TS;

use crate::json::{Json, optional};
use crate::{Markup, Value};

/// Something for a front end to show or play. Ignore a variant that you do not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "shared.ts", rename = "GameEvent")]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// One paragraph of the author's words. Draw `*…*` and `**…**` as emphasis, and all else as plain text.
    #[non_exhaustive]
    Text {
        text: String,
        /// The author put `\` before the star that starts the text, so it is no emphasis.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<_>", optional)]
        escaped: bool,
        /// Its speaker, tags, links and bars, and the stars in it that a player typed.
        #[serde(flatten)]
        markup: Markup,
    },
    /// The engine's own words. Set them apart from the author's.
    #[non_exhaustive]
    Notice {
        text: String,
        /// Which of Talefold's messages it is. A notice in an old save has none.
        #[serde(flatten)]
        message_ref: MaybeMessageRef,
    },
    /// Show the picture at `src`, a path from the game's folder.
    #[non_exhaustive]
    Image {
        src: String,
        /// Words for a player who cannot see it.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        #[ts(as = "Option<_>", optional)]
        alt: String,
    },
    /// Loop the sound at `src` until the next music event, or with `None` stop.
    #[non_exhaustive]
    Music { src: Option<String> },
    /// Play the sound at `src` once, over the music.
    #[non_exhaustive]
    Sound { src: String },
    /// Show the picture at `src` behind the words until the next background event, or with `None` show none.
    #[non_exhaustive]
    Background { src: Option<String> },
    /// Hold back the events after this one until the player asks for them, or for this many seconds.
    #[non_exhaustive]
    Pause {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional, type = "number")]
        seconds: Option<Value>,
    },
    /// The player has won this for the first time.
    Award(Box<Award>),
    /// The player can come back to this frame by its name.
    #[non_exhaustive]
    Checkpoint { name: String },
    /// Tell the player their score.
    #[non_exhaustive]
    Score {
        #[ts(type = "number")]
        value: Value,
    },
    /// Play has passed into another part of the game. The events before this one belong to the part that it left.
    Part(Box<Join>),
}

/// Read by way of JSON, since the derived reader would add 20 KB to every player's download.
impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Event, D::Error> {
        Event::from_json(&Json::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("it is not an event"))
    }
}

impl Event {
    fn from_json(json: &Json) -> Option<Event> {
        let text = |key: &str| json[key].as_str().map(String::from);
        let text_if_any = |key: &str| Some(optional(&json[key], Json::as_str)?.map(String::from));
        Some(match json["type"].as_str()? {
            "text" => Event::marked_text(text("text")?, json["escaped"] == true, Markup::from_json(json)?),
            "notice" => Event::Notice {
                text: text("text")?,
                message_ref: MaybeMessageRef::deserialize(json).unwrap_or_default(),
            },
            "image" => Event::image(text("src")?, text_if_any("alt")?.unwrap_or_default()),
            "music" => Event::music(text_if_any("src")?),
            "sound" => Event::sound(text("src")?),
            "background" => Event::background(text_if_any("src")?),
            "pause" => Event::pause(optional(&json["seconds"], Json::as_f64)?),
            "award" => Event::Award(Box::new(Award::new(text("name")?, text("description")?))),
            "checkpoint" => Event::checkpoint(text("name")?),
            "score" => Event::score(json["value"].as_f64()?.into()),
            "part" => {
                let (part, kind, from) = (text("part")?, text("kind")?, text("from")?);
                Event::Part(Box::new(Join { part, kind, from, outcome: text_if_any("outcome")? }))
            }
            _ => return None,
        })
    }
}

/// Where one part of a game plays another, or is come back to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export_to = "shared.ts")]
#[non_exhaustive]
pub struct Join {
    /// The path of the part that play is now in.
    pub part: String,
    /// The name of its kind, such as `story`.
    pub kind: String,
    /// The kind of the part that was left.
    pub from: String,
    /// How the part that was left ended, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outcome: Option<String>,
}

/// Something that a player has done, which the game remembers through every restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "shared.ts")]
#[non_exhaustive]
pub struct Award {
    /// Plain text, as is the description, which may be empty.
    pub name: String,
    pub description: String,
}

impl Award {
    #[doc(hidden)]
    pub fn new(name: String, description: String) -> Award {
        Award { name, description }
    }
}

// Other crates cannot write the variants out, since each may gain fields.
#[doc(hidden)]
impl Event {
    #[inline]
    pub fn text(text: String, escaped: bool) -> Event {
        Event::marked_text(text, escaped, Markup::default())
    }

    #[inline]
    pub fn marked_text(text: String, escaped: bool, markup: Markup) -> Event {
        Event::Text { text, escaped, markup }
    }

    #[inline]
    pub fn notice(message: Message) -> Event {
        let (text, message_ref) = message.into_parts();
        Event::Notice { text, message_ref }
    }

    pub fn image(src: String, alt: String) -> Event {
        Event::Image { src, alt }
    }

    pub fn music(src: Option<String>) -> Event {
        Event::Music { src }
    }

    pub fn sound(src: String) -> Event {
        Event::Sound { src }
    }

    pub fn background(src: Option<String>) -> Event {
        Event::Background { src }
    }

    pub fn pause(seconds: Option<f64>) -> Event {
        Event::Pause { seconds: seconds.map(Value::Number) }
    }

    pub fn checkpoint(name: String) -> Event {
        Event::Checkpoint { name }
    }

    pub fn score(value: Value) -> Event {
        Event::Score { value }
    }
}

/// Where events go.
pub trait Sink {
    /// When false, a kind may skip building events, but must use chance and fuel just as if it had built them.
    fn is_watched(&self) -> bool;

    fn emit(&mut self, event: Event);

    /// Where a host wants more than events. The kind that the host is made for knows its type, and others pass it by.
    fn details(&mut self) -> Option<&mut dyn Any> {
        None
    }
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

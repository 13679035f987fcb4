//! All that Talefold says to players, as message ids with arguments.
//!
//! The catalogue is the [Fluent](https://projectfluent.org) files in `en`. Those in `en/engine` are compiled into this
//! crate, and those in `en/page` into the browser player. `en/godot.ftl` has what only a Godot export says. Beside
//! Fluent's own `{ $name }` and selection by plural or by word, a message can join a list with `AND($names)`,
//! `OR($names)` or, for commas alone, `LIST($names)`. `TERM("hero")` is a word that an author may replace: see
//! [`Terms`].
//!
//! This crate is internal to Talefold and may change in any release.

mod arg;
mod cldr;
mod language;
mod pattern;
mod terms;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

pub use arg::Arg;
pub use language::Language;
use serde::{Deserialize, Serialize};
pub use terms::{Terms, capitalised};
use ts_rs::{Config, TS, TypeVisitor};

#[doc(hidden)]
#[allow(non_camel_case_types, unused_imports)]
pub mod catalogue {
    use crate::cldr::ListStyle;
    use crate::pattern::{Entry, Key, Piece};
    use crate::{Arg, Message};

    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}

/// The messages that a Godot export can say: those with no selection or list. Each id has words and the name of an
/// argument, in turn.
pub const FOR_GODOT: &[(&str, &[&str])] = include!(concat!(env!("OUT_DIR"), "/for_godot.rs"));

/// Makes the [`Message`] with this id, written with `_` for `-`. An argument that is given no value takes the variable
/// of its name.
///
/// ```
/// let forms = vec!["left", "right", "up"];
/// assert_eq!(talefold_messages::message!(input_unknown, forms).text, "That is not an input that this game takes. Send one of left, right or up.");
/// ```
#[macro_export]
macro_rules! message {
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::catalogue::$id { $($name: $crate::Arg::from($crate::message!(@value $name $($value)?))),* }.build()
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// Something that Talefold says.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export_to = "shared.ts")]
pub struct Message {
    /// In English.
    pub text: String,
    #[serde(flatten)]
    pub message_ref: MessageRef,
}

/// Which message a text is, for a host that acts on it or puts it into other words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export_to = "shared.ts")]
pub struct MessageRef {
    pub id: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, Arg>>", optional)]
    pub args: BTreeMap<Cow<'static, str>, Arg>,
}

/// Goes beside a text that may be one of Talefold's messages. It is a type of its own so that it can be flattened there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MaybeMessageRef(pub Option<Box<MessageRef>>);

impl MaybeMessageRef {
    pub fn id(&self) -> Option<&str> {
        self.0.as_ref().map(|message| &*message.id)
    }
}

impl TS for MaybeMessageRef {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        "Partial<MessageRef>".into()
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn inline_flattened(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<MessageRef>();
    }
}

impl Message {
    /// Its text, and its id and arguments as a field beside that text holds them.
    pub fn into_parts(self) -> (String, MaybeMessageRef) {
        (self.text, MaybeMessageRef(Some(Box::new(self.message_ref))))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

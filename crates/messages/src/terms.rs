//! An author's own words for the ones that messages mark with `TERM`.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::catalogue::WITH_TERMS;
use crate::{Arg, Message};

/// The author's word for each form that a message may ask for, as in `a hero` or `heroes`. A form that a message gives
/// a capital letter is found without it. A verb that is spelt like another term has `to` before it, which is not shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
pub struct Terms(pub BTreeMap<String, String>);

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Terms {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn word(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned().or_else(|| self.0.get(&key.to_ascii_lowercase()).map(|word| capitalised(word)))
    }

    /// The message in the author's words. Card names and other texts that it was given stay as they are.
    #[inline]
    pub fn reword(&self, message: Message) -> Message {
        if self.is_empty() { message } else { self.write_again(message) }
    }

    fn write_again(&self, mut message: Message) -> Message {
        let Some(entry) = WITH_TERMS.iter().find(|entry| entry.id == message.message_ref.id) else { return message };
        let args = entry.args.iter().filter_map(|name| message.message_ref.args.remove(*name));
        let mut args: Vec<Arg> = args.map(|arg| self.reword_arg(arg)).collect();
        let mut reworded = entry.message_in(Some(self), &mut args);
        // A term such as KO has its capital wherever it stands, and the author's word needs one only at the start.
        if message.text.starts_with(char::is_uppercase) {
            reworded.text = capitalised(&reworded.text);
        }
        reworded
    }

    fn reword_arg(&self, arg: Arg) -> Arg {
        match arg {
            Arg::Message(message) => self.write_again(*message).into(),
            Arg::List(items) => Arg::List(items.into_iter().map(|item| self.reword_arg(item)).collect()),
            other => other,
        }
    }
}

//! Why a game ended, and how that is put into words.

use std::sync::Arc;

use talefold_messages::{Arg, Message, Terms, message};

use crate::pile::Pile;
use crate::protocol::{Ending, Outcome};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameEnd {
    pub(crate) reason: EndReason,
    /// By seat.
    pub(crate) scores: Vec<i64>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum EndReason {
    NoTactics,
    NoCardsIn(Pile),
    /// The players have lost, for a reason in the author's words.
    Scheme(Arc<str>),
}

impl EndReason {
    pub(crate) fn outcome(&self) -> Outcome {
        match self {
            EndReason::NoTactics => Outcome::Won,
            EndReason::NoCardsIn(_) => Outcome::Draw,
            EndReason::Scheme(_) => Outcome::Lost,
        }
    }

    /// One of Talefold's messages, or else the author's words.
    fn in_words(&self) -> Result<Message, &str> {
        match self {
            EndReason::NoTactics => Ok(message!(table_reason_no_tactics)),
            EndReason::NoCardsIn(pile) => Ok(message!(table_reason_no_cards, pile = pile.in_words())),
            EndReason::Scheme(words) => Err(words),
        }
    }

    pub(crate) fn log_line(&self) -> Message {
        let reason: Arg = match self.in_words().map_err(str::trim_start) {
            Ok(message) => message.into(),
            Err("") => return message!(table_log_lost),
            Err(words) => words.into(),
        };
        message!(table_log_end, reason, outcome = self.outcome().name())
    }
}

impl GameEnd {
    pub(crate) fn to_protocol(&self, terms: &Terms) -> Ending {
        let (reason, reason_message) = match self.reason.in_words().map(|reason| terms.reword(reason)) {
            Ok(Message { text, message_ref }) => (text, Some(message_ref)),
            Err(words) => (words.to_owned(), None),
        };
        Ending { outcome: self.reason.outcome(), reason, reason_message, scores: self.scores.clone() }
    }
}

//! A table at one prompt, ready to be shown to any number of clients without running card code again.

use std::sync::Arc;

use talefold_messages::{Arg, Message};

use crate::action::{PendingChoice, Question, all_open_choices};
use crate::bot::{best_option, play_all_option};
use crate::layout::{Changes, Layout, SentBoard, Viewer};
use crate::protocol::{self, Ending, Offer, QuestionKind};
use crate::state::TableState;
use crate::table::Table;
use crate::view::ChoiceView;

#[derive(Debug)]
pub struct TableSnapshot {
    layout: Layout,
    /// Every open choice. An answer goes to the first of its seat's.
    pub questions: Vec<OpenQuestion>,
    pub ending: Option<Ending>,
    /// How many times a hidden card has come into someone's sight.
    pub reveals: u32,
}

/// A question, in words that only its seat may see.
#[derive(Debug, PartialEq, Eq)]
pub struct OpenQuestion {
    pub seat: u8,
    pub kind: QuestionKind,
    /// As the card or the rules word it.
    pub prompt: Option<Arc<str>>,
    /// The same, with who is asked and by what.
    pub question: Message,
    pub options: Vec<Offer>,
    /// The option that the greedy bot would take.
    pub advice: usize,
    /// The option that "play all" takes next.
    pub play_all: Option<usize>,
}

impl TableSnapshot {
    pub(crate) fn new(table: &Table, TableState { board, pending, ending, .. }: &TableState) -> TableSnapshot {
        let layout = Layout::of(table, board);
        let question = |choice: &PendingChoice| {
            let viewer = ChoiceView { table, board, layout: &layout, choice };
            let advice = best_option(table, board, choice);
            OpenQuestion {
                seat: choice.player,
                kind: match choice.question {
                    Question::Turn(_) => QuestionKind::Turn,
                    Question::Card { .. } => QuestionKind::Card,
                    Question::YesNo(..) => QuestionKind::YesNo,
                    Question::Options(_) | Question::Part(..) => QuestionKind::Option,
                },
                prompt: viewer.prompt().and_then(|prompt| match prompt {
                    Arg::Text(words) => Some(words),
                    Arg::Message(message) => Some(message.text.into()),
                    _ => None,
                }),
                question: viewer.question(),
                options: viewer.options(),
                advice,
                play_all: play_all_option(choice, advice),
            }
        };
        let questions = all_open_choices(pending).into_iter().filter(|_| ending.is_none()).map(question).collect();
        let ending = ending.as_deref().map(|ending| ending.to_protocol(&table.terms));
        TableSnapshot { layout, questions, ending, reveals: board.reveals }
    }

    pub fn question(&self, seat: u8) -> Option<&OpenQuestion> {
        self.questions.iter().find(|question| question.seat == seat)
    }

    pub fn players(&self) -> u8 {
        self.layout.players.len() as u8
    }

    /// The board as the viewer may see it, and a record of that for working out later changes.
    pub fn board(&self, table: &Table, viewer: Viewer) -> (protocol::Board, SentBoard) {
        self.layout.board(table, viewer)
    }

    /// What has changed since the board that was `sent`, which is brought up to date.
    pub fn changes<'a>(&'a self, table: &'a Table, sent: &mut SentBoard) -> Changes<'a> {
        self.layout.changes(table, sent)
    }

    /// Every card that the author wrote, and the stand-ins that were dealt, as legendary-bench describes them.
    pub fn templates(&self, table: &Table) -> serde_json::Map<String, serde_json::Value> {
        let designs = table.designs.iter().enumerate();
        let designs = designs.filter(|(index, design)| !design.is_stand_in || self.layout.has_design(*index));
        designs
            .filter_map(|(_, design)| Some((design.id.to_string(), design.template(&table.program.heap())?)))
            .collect()
    }
}

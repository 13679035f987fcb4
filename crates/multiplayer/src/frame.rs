//! Makes a client's frames. Nothing else about a table reaches a seat or a spectator.

use std::borrow::Cow;

use talefold_table::{SentBoard, Viewer};

use crate::json::to_json_text;
use crate::protocol::{Frame, LogStep, ServerMessage};
use crate::room::{Room, RoomState};

/// Writes one client's frames, and remembers what it has been sent.
pub(crate) struct FrameWriter {
    seat: Option<u8>,
    version: u64,
    sent: Option<SentBoard>,
}

impl FrameWriter {
    /// For a client that has the log up to `version`, and no board.
    pub(crate) fn new(seat: Option<u8>, version: u64) -> FrameWriter {
        FrameWriter { seat, version, sent: None }
    }

    /// The first frame has the whole board, and each later one only the changes.
    pub(crate) fn frame(&mut self, room: &Room, state: &RoomState) -> String {
        let table = room.hosted_game.table();
        let message = match &mut self.sent {
            Some(sent) => {
                let changes = state.table_view.changes(table, sent);
                ServerMessage::Change(self.with_board(state, changes))
            }
            None => {
                let (board, sent) = state.table_view.board(table, self.seat.map_or(Viewer::Onlooker, Viewer::Seat));
                self.sent = Some(sent);
                ServerMessage::Table(self.with_board(state, board))
            }
        };
        self.version = state.version;
        to_json_text(&message)
    }

    fn with_board<'a, B>(&self, state: &'a RoomState, board: B) -> Frame<'a, B> {
        let RoomState { version, table_view, seats, past_games, .. } = state;
        let question = self.seat.and_then(|seat| table_view.question(seat));
        Frame {
            version: *version,
            seat: self.seat,
            seats,
            waiting: (0..table_view.players()).filter(|seat| table_view.question(*seat).is_some()).collect(),
            question: question.map(|question| question.question.text.as_str()),
            question_message: question.map(|question| &question.question.message_ref),
            options: question.map_or(&[], |question| &question.options),
            advice: question.map(|question| question.advice),
            play_all: question.and_then(|question| question.play_all),
            can_undo: self.seat.is_some() && self.seat == state.can_undo,
            ending: table_view.ending.as_ref(),
            rematch: (0..).zip(seats).filter(|(_, seat)| seat.wants_rematch).map(|(index, _)| index).collect(),
            past_games: *past_games,
            board,
            log: self.new_log(state),
        }
    }

    /// The steps that the client lacks, going back no further than the last deal.
    fn new_log<'a>(&self, state: &'a RoomState) -> Vec<LogStep<'a>> {
        let mut log = Vec::new();
        for step in state.steps.iter().rev().take_while(|step| step.version > self.version) {
            let (lines, messages) = (Cow::Borrowed(&*step.lines), step.messages.as_deref().map(Cow::Borrowed));
            log.push(LogStep { version: step.version, lines, messages, deal: step.option.is_none() });
            if step.option.is_none() {
                break;
            }
        }
        log.reverse();
        log
    }
}

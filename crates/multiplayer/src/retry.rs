//! Makes choices idempotent: tells from a table's steps whether a choice is new, a retry, or too late.

use talefold_messages::message;
use talefold_table::TableSnapshot;

use crate::error::{ApiError, ErrorCode};
use crate::room::RoomState;
use crate::step::{Step, TAKE_BACK};

impl RoomState {
    /// For [`Step::asked_anew`], if this seat's choice leads to `next`.
    pub(crate) fn asked_anew(&self, seat: u8, next: &TableSnapshot) -> u8 {
        let changed = (0..next.players())
            .filter(|other| *other == seat || next.question(*other) != self.table_view.question(*other));
        changed.map(|other| 1 << other).sum()
    }

    /// As [`RoomState::earlier_answer`], for a request to take back a move.
    pub(crate) fn earlier_undo(&self, seat: u8, seen: u64) -> Result<Option<u64>, ApiError> {
        let is_same = |step: &&Step| (step.seat, step.seen, step.option) == (seat, seen, Some(TAKE_BACK));
        match self.steps.iter().rev().take_while(|step| step.version > seen).find(is_same) {
            Some(step) => Ok(Some(step.version)),
            None if seen != self.version => {
                Err(ErrorCode::Stale.because(message!(hosting_stale, seen, version = self.version)))
            }
            None if self.can_undo == Some(seat) => Ok(None),
            None => Err(ErrorCode::NotOnOffer.because(message!(hosting_cannot_undo))),
        }
    }

    /// If the choice is a retry, the version that it led to the first time. `None` if it is new, and answers the seat's
    /// current question. `option` is `None` for a request to play again.
    pub(crate) fn earlier_answer(&self, seat: u8, seen: u64, option: Option<usize>) -> Result<Option<u64>, ApiError> {
        let since = || self.steps.iter().rev().take_while(|step| step.version > seen);
        let is_unchanged =
            || since().filter(|step| step.asked_anew >> seat & 1 == 0).count() as u64 + seen == self.version;
        let is_current = match option {
            Some(_) => self.table_view.question(seat).is_some() && seen <= self.version && is_unchanged(),
            None => self.table_view.ending.is_some() && seen == self.version,
        };
        if is_current {
            let count = self.table_view.question(seat).map_or(0, |question| question.options.len());
            let unknown = |index| message!(hosting_no_such_option, index, last = count - 1);
            return option
                .filter(|index| *index >= count)
                .map_or(Ok(None), |index| Err(ErrorCode::NotOnOffer.because(unknown(index))));
        }
        // Several players may each ask for the next game.
        let is_same =
            |step: &&Step| step.seen == seen && step.option == option && (step.seat == seat || option.is_none());
        since().find(is_same).filter(|_| seen > 0).map(|step| Some(step.version)).ok_or_else(|| match option {
            _ if seen != self.version => {
                ErrorCode::Stale.because(message!(hosting_stale, seen, version = self.version))
            }
            None => ErrorCode::NotOnOffer.because(message!(hosting_game_not_over)),
            Some(_) if self.table_view.ending.is_some() => ErrorCode::NotOnOffer.because(message!(hosting_game_over)),
            Some(_) => ErrorCode::NotOnOffer.because(message!(hosting_seat_not_asked)),
        })
    }
}

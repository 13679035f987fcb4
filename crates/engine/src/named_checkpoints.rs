//! The checkpoints that an author has named with `~ checkpoint`, which a player can go back to however long ago they were.
//!
//! One is known by its event. While undo reaches it, it is among the earlier checkpoints. After that it is set aside.

use talefold_core::{Event, Refusal, name};
use talefold_messages::message;

use crate::Playthrough;
use crate::checkpoint::Checkpoint;
use crate::state::Status;

impl Checkpoint {
    /// An ending is nowhere to go back to, so it has none.
    pub(crate) fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        let events = if self.state.status == Status::Playing { &self.events[..] } else { &[] };
        events
            .iter()
            .filter_map(|event| if let Event::Checkpoint { name, .. } = event { Some(name.as_str()) } else { None })
    }
}

/// The latest checkpoint of each name, with that name. It takes and gives the oldest first.
pub(crate) fn latest_of_each<'a>(
    all: impl DoubleEndedIterator<Item = &'a Checkpoint>,
) -> Vec<(&'a str, &'a Checkpoint)> {
    let mut found: Vec<(&str, &Checkpoint)> = Vec::new();
    for at in all.rev() {
        for name in at.names().rev() {
            found.extend(found.iter().all(|(later, _)| *later != name).then_some((name, at)));
        }
    }
    found.reverse();
    found
}

impl Playthrough {
    pub(crate) fn named_checkpoints(&self) -> Vec<(&str, &Checkpoint)> {
        if !self.game.0.has_checkpoints && self.named.is_empty() {
            return Vec::new();
        }
        latest_of_each(self.named.iter().chain(&self.earlier).chain([&self.now]))
    }

    /// Takes a checkpoint that undo no longer reaches.
    #[inline]
    pub(crate) fn set_aside(&mut self, at: Checkpoint) {
        if self.game.0.has_checkpoints && at.names().next().is_some() {
            self.named.push(at.unanswered());
            let latest = Vec::from_iter(latest_of_each(self.named.iter()).into_iter().map(|(_, at)| at.turn));
            self.named.retain(|at| latest.contains(&at.turn));
        }
    }

    /// Kept values and awards stay as they are, as they do at a restart.
    pub(crate) fn go_back_to(&mut self, wanted: &str) -> Result<(), Refusal> {
        let all = self.named_checkpoints();
        let Some((_, found)) = all.iter().find(|(name, _)| name::key(name) == name::key(wanted)) else {
            return Err(Refusal::new(message!(engine_no_checkpoint, name = talefold_core::shortened(wanted))));
        };
        let (found, mut kept) = (Checkpoint::clone(found).unanswered(), self.kept_values());
        self.earlier.retain(|at| at.turn < found.turn);
        self.named.retain(|at| at.turn < found.turn);
        // It was saved as its changes from a checkpoint that may have gone.
        self.earlier.back_mut().map(|before| before.saved.take());
        let brought = self.lasting.forget_brought();
        kept.retain(|(variable, value)| found.state.vars[variable.index()] != *value || brought.contains(variable));
        self.lasting.secure_awards(None);
        self.set_now(found);
        self.bring(kept);
        Ok(())
    }
}

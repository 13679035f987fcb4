//! Where a player is in an adventure.

use std::collections::VecDeque;
use std::sync::Arc;

use talefold_core::{HostRequest, Value};
use talefold_lang::Variations;

use crate::dialogue::Dialogue;
use crate::world::WorldState;

/// How many unanswered lines are remembered, in all scenes together, and how many characters of each.
const UNANSWERED_KEPT: usize = 100;
const LONGEST_UNANSWERED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AdventureState {
    pub(crate) scene: u32,
    /// The steps of a rule that are still to run, the next last.
    pub(crate) pending: Vec<u32>,
    /// The step that a rule has stopped at, to play another part or to ask something.
    pub(crate) stopped_at: Option<u32>,
    /// What to show again before the pending steps run, once the edit under way has been made.
    pub(crate) redisplay: Option<Redisplay>,
    pub(crate) dialogue: Option<Arc<Dialogue>>,
    /// The thing whose rules the dialogue is about, or `""` for the rules for everywhere. `None` for the scene's.
    pub(crate) subject: Option<Arc<str>>,
    pub(crate) host_request: Option<Arc<HostRequest>>,
    /// The `image` and `music` statements that override the scene's own, until it is left.
    pub(crate) media_overrides: Vec<u32>,
    pub(crate) has_quit: bool,
    /// The oldest first.
    pub(crate) unanswered: Arc<VecDeque<Arc<Unanswered>>>,
    /// What each variable that the adventure sets held when the adventure began.
    pub(crate) first_values: Arc<[Option<Value>]>,
    pub(crate) variations: Variations,
    pub(crate) world: Option<Box<WorldState>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Redisplay {
    Description,
    Picture,
    Music,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unanswered {
    /// Counts up, so that a save's list changes by one entry at a time.
    pub(crate) number: u32,
    pub(crate) scene: u32,
    pub(crate) line: String,
}

impl AdventureState {
    pub(crate) fn abandon_rule(&mut self) {
        self.pending.clear();
        self.stopped_at = None;
        self.world.iter_mut().for_each(|world| world.queue.clear());
    }

    /// How many lines have gone unanswered.
    pub(crate) fn unanswered_count(&self) -> u32 {
        self.unanswered.back().map_or(0, |last| last.number)
    }

    pub(crate) fn record_unanswered(&mut self, line: &str) {
        let line = line.trim().chars().take(LONGEST_UNANSWERED).collect();
        let entry = Unanswered { number: self.unanswered_count().saturating_add(1), scene: self.scene, line };
        let all = Arc::make_mut(&mut self.unanswered);
        all.retain(|old| old.scene != entry.scene || !old.line.eq_ignore_ascii_case(&entry.line));
        if all.len() >= UNANSWERED_KEPT {
            all.pop_front();
        }
        all.push_back(entry.into());
    }
}

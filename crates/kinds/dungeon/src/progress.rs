//! What lasts from one level of a run to the next.

use talefold_core::Rng;

use crate::Difficulty;
use crate::program::Stat;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub(crate) seed: u32,
    pub(crate) level: u32,
    pub(crate) difficulty: Difficulty,
    /// The seed that this level is laid out from.
    pub(crate) layout_seed: u32,
    /// What the hero's expressions came to.
    pub(crate) computed_stats: Vec<(Stat, f64)>,
    pub(crate) upgrades: Vec<u32>,
    /// From pickups.
    pub(crate) atk: f64,
    pub(crate) weapon: Option<u32>,
    /// Under `carry_hp`, what the hero had left after the last level.
    pub(crate) hp: Option<f64>,
    pub(crate) kills: u32,
    /// In the levels that are over.
    pub(crate) ticks: u64,
    /// Those still to run, the next first, each with how many of its statements have.
    pub(crate) hooks: Vec<(Hook, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Kill(u32),
    Pickup(u32),
    Clear,
}

impl Run {
    /// Chance that depends only on the seed and the level, so that those who share a seed meet the same dungeon.
    pub(crate) fn rng(&self, purpose: u64) -> Rng {
        Rng::seeded(u64::from(self.seed) << 32 | u64::from(self.level) << 8 | purpose)
    }
}

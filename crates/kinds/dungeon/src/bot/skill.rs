//! How quick and exact a bot is.

use talefold_core::{Chance, Rng};

pub(super) struct Skill {
    /// The least and the most milliseconds from the start of a wind-up until it is noticed.
    pub(super) reaction: (f64, f64),
    /// The share of blows that it never notices, and how many attackers it can keep in mind at once.
    pub(super) overlooks: f64,
    pub(super) attention: usize,
    /// How many milliseconds it keeps to a decision: under attack, and near an enemy.
    pub(super) alarmed_ms: f64,
    pub(super) wary_ms: f64,
    /// How many ways it thinks of going.
    pub(super) ways: u32,
    /// The most degrees by which its walk and its aim are off.
    pub(super) walk_error: f64,
    pub(super) aim_error: f64,
    /// The share of the times that it thinks of its dash.
    pub(super) dashes: f64,
}

impl Skill {
    pub(super) const EXPERT: Skill = Skill {
        reaction: (250.0, 250.0),
        overlooks: 0.0,
        attention: usize::MAX,
        alarmed_ms: 60.0,
        wary_ms: 100.0,
        ways: 16,
        walk_error: 0.0,
        aim_error: 0.0,
        dashes: 1.0,
    };

    /// It also waits for its next decision, so it acts 250 to 550 ms after a warning, and 400 ms on average.
    pub(super) const HUMAN: Skill = Skill {
        reaction: (250.0, 400.0),
        overlooks: 0.1,
        attention: 3,
        alarmed_ms: 150.0,
        wary_ms: 150.0,
        ways: 8,
        walk_error: 20.0,
        aim_error: 25.0,
        dashes: 0.5,
    };
}

/// Numbers from 0 to 1 that depend only on a level's seed, a tick and a body. So a bot needs no memory to go on overlooking
/// a blow, and draws nothing from the game's own dice.
pub(super) fn luck<const COUNT: usize>(seed: u32, tick: u32, who: usize) -> [f64; COUNT] {
    const STEPS: u32 = 1 << 16;
    let mut rng = Rng::seeded(u64::from(seed).rotate_right(20) ^ (u64::from(tick) << 20) ^ who as u64);
    std::array::from_fn(|_| f64::from(rng.below(STEPS)) / f64::from(STEPS))
}

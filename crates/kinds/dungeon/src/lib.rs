//! Real-time dungeons: a hero, weapons, enemies and levels from one TOML file, played on a fixed tick.
//!
//! `compile` reads the file, and `layout` makes a level of it from a seed. `fight` is that level in play, one tick at a
//! time; `run` leads from each level to the next.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod bot;
mod compile;
mod difficulty;
mod explore;
mod fight;
mod forms;
pub mod geometry;
mod identity;
mod index;
mod layout;
mod losses;
mod packed;
mod plugin;
mod program;
mod progress;
pub mod protocol;
mod run;
mod save;
mod space;
mod tick;
mod view;

pub use difficulty::Difficulty;
pub use program::Dungeon;
pub use run::DungeonState;
use run::Phase;
use talefold_compiler::Problem;
use talefold_compiler::identity::{Comparison, PieceBuilder, RestoreContext, RestoreFailure, SaveContext};
use talefold_compiler::plugin::Save;
use talefold_core::json::Json;
use talefold_core::{InputOf, Kind, PartInput, PartPrompt, Place, Refusal, Seat, StartAnywhere, Stop, Turn, Value};
use talefold_messages::message;
pub use tick::Tick;

use crate::protocol::DungeonPrompt;
use crate::tick::EXAMPLE_TICK;

/// The variable that fixes a run's seed, unless it is 0.
const SEED: &str = "dungeon_seed";

impl Kind for Dungeon {
    type State = DungeonState;
    type Input = Tick;
    type Prompt = Box<DungeonPrompt>;

    fn start(&self, turn: &mut Turn) -> (DungeonState, Stop) {
        self.start_on(0, turn)
    }

    fn answer(&self, state: &mut DungeonState, input: InputOf<Self>, turn: &mut Turn) -> Result<Stop, Refusal> {
        match (&input, &state.phase) {
            (PartInput::Own(tick), Phase::Fighting(fight)) => {
                fight.check(tick)?;
                Ok(self.pass_time(state, tick, turn).unwrap_or_else(Stop::Fault))
            }
            (_, Phase::Fighting(_)) => Err(Refusal::new(message!(dungeon_takes_a_tick, example = EXAMPLE_TICK))),
            (PartInput::Choose(index), Phase::Choosing(offers)) if *index < offers.len().max(1) => {
                offers.get(*index).inspect(|upgrade| turn.visit(self.upgrade_point(**upgrade), None));
                self.take_upgrade(state, *index);
                Ok(self.resume(state, turn))
            }
            _ => Err(Refusal::new(message!(dungeon_takes_a_choice, example = r#"{"choose":0}"#))),
        }
    }

    fn resume(&self, state: &mut DungeonState, turn: &mut Turn) -> Stop {
        self.run_on(state, turn).unwrap_or_else(Stop::Fault)
    }

    fn prompt(&self, state: &DungeonState, _: Seat, _: &[Value]) -> PartPrompt<Self::Prompt> {
        view::prompt(self, state)
    }

    fn is_checkpoint(&self, state: &DungeonState) -> bool {
        state.fight().is_none_or(|fight| !fight.has_begun)
    }

    fn place(&self, state: &DungeonState) -> Place<'_> {
        let level = self.level(&state.run);
        Place { file: level.span.file, name: &level.name }
    }

    fn as_start_anywhere(&self) -> Option<&dyn StartAnywhere<DungeonState>> {
        Some(self)
    }
}

impl StartAnywhere<DungeonState> for Dungeon {
    fn start_at(&self, place: &str, turn: &mut Turn) -> Option<(DungeonState, Stop)> {
        Some(self.start_on(self.levels.iter().position(|level| *level.name == *place)? as u32, turn))
    }
}

impl Save for Dungeon {
    fn describe(&self, pieces: &mut PieceBuilder) {
        identity::describe(self, pieces);
    }

    fn save(&self, state: &DungeonState, pieces: &mut SaveContext) -> Json {
        save::save(self, state, pieces)
    }

    fn restore(&self, saved: &Json, pieces: &mut RestoreContext) -> Result<DungeonState, RestoreFailure> {
        save::restore(self, saved, pieces)
    }

    fn losses_since(&self, old: &Self, comparison: &Comparison) -> Vec<Problem> {
        losses::losses(self, old, comparison)
    }
}

//! Adventures: scenes whose rules answer typed lines, edited while they are played. Their files are Grow's.
//!
//! `file` reads and writes the story file, and `compile` readies it for play, with `pattern` for matching. `run` plays
//! a line or a `command`, and `dialogue` has the questions that a command asks. An adventure may have a `world` of things
//! and exits, in a second file. An edit never changes an `Adventure`:
//! it asks the engine, by a `HostRequest`, for a new one made from new text.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod command;
mod compile;
mod dialogue;
mod draft;
mod explore;
mod file;
mod identity;
mod index;
mod item;
mod media;
pub mod names;
mod pattern;
mod plugin;
mod program;
pub mod protocol;
mod run;
mod save;
mod state;
mod triggers;
mod world;

use std::sync::Arc;

pub use file::{blank_story, normal_story, welcome_story};
pub use program::Adventure;
use run::Runner;
pub use state::AdventureState;
use talefold_compiler::Problem;
use talefold_compiler::identity::{Comparison, PieceBuilder, RestoreContext, RestoreFailure, SaveContext};
use talefold_compiler::plugin::Save;
use talefold_core::json::Json;
use talefold_core::media::Medium;
use talefold_core::{
    Editable, HostReply, HostRequest, InputOf, Kind, PartInput, PartPrompt, Place, Refusal, Seat, StartAnywhere, Stop,
    Turn, Value,
};
use talefold_messages::message;

use crate::protocol::{Command, Line};

/// The words of a world file, for editors and exports.
pub mod world_file {
    pub use crate::world::TRAITS;
    pub use crate::world::answers::standard_answers;
    pub use crate::world::facts::FACTS;
    pub use crate::world::file::{HEADINGS, THING_KEYS};
}

impl Kind for Adventure {
    type State = AdventureState;
    type Input = Command;
    type Prompt = Line;

    fn start(&self, turn: &mut Turn) -> (AdventureState, Stop) {
        self.open_at(self.start, turn)
    }

    #[inline]
    fn answer(&self, state: &mut AdventureState, input: InputOf<Self>, turn: &mut Turn) -> Result<Stop, Refusal> {
        let runner = Runner { adventure: self, state, turn };
        match input {
            PartInput::Say(line) => Ok(runner.run(|runner| runner.take_line(&line))),
            // Typed, it would be taken as the answer.
            PartInput::Own(command) if command != Command::Cancel && runner.state.dialogue.is_some() => {
                Err(Refusal::new(message!(adventure_question_stands)))
            }
            PartInput::Own(command) => {
                runner.state.host_request = None;
                Ok(runner.run(|runner| runner.run_command(command)))
            }
            _ => Err(Refusal::new(message!(adventure_takes_a_line, example = r#"{"say":"go north"}"#))),
        }
    }

    fn restarts(&self, state: &AdventureState, input: InputOf<Self>) -> bool {
        let command = match input {
            PartInput::Say(line) => Command::in_line(&line, self.world.is_some()).map(|(command, _)| command),
            PartInput::Own(command) => Some(command),
            _ => None,
        };
        command == Some(Command::Restart) && state.dialogue.is_none()
    }

    fn resume(&self, state: &mut AdventureState, turn: &mut Turn) -> Stop {
        self.record_first_values(state, turn.vars);
        Runner { adventure: self, state, turn }.run(|runner| runner.upgrade())
    }

    #[inline]
    fn prompt(&self, state: &AdventureState, _: Seat, _: &[Value]) -> PartPrompt<Self::Prompt> {
        PartPrompt::Own(state.dialogue.as_ref().map(|dialogue| dialogue.prompt(self, state)).unwrap_or_default())
    }

    fn place(&self, state: &AdventureState) -> Place<'_> {
        Place { file: self.file, name: &self.text_of(state.scene).name }
    }

    /// A scene's music stops when the scene is left, with no event to say so.
    #[inline]
    fn music(&self, state: &AdventureState, _: Option<Arc<str>>) -> Option<Arc<str>> {
        self.current_media(state, Medium::Sound).map(Into::into)
    }

    #[inline]
    fn as_editable(&self) -> Option<&dyn Editable<AdventureState>> {
        Some(self)
    }

    fn as_start_anywhere(&self) -> Option<&dyn StartAnywhere<AdventureState>> {
        Some(self)
    }
}

impl StartAnywhere<AdventureState> for Adventure {
    fn start_at(&self, place: &str, turn: &mut Turn) -> Option<(AdventureState, Stop)> {
        Some(self.open_at(self.find_scene(place)?, turn))
    }
}

impl Editable<AdventureState> for Adventure {
    fn files(&self) -> Vec<&str> {
        vec![&self.path, &self.world_path]
    }

    fn request<'a>(&self, state: &'a AdventureState) -> Option<&'a HostRequest> {
        state.host_request.as_deref()
    }

    fn reply(&self, state: &mut AdventureState, reply: HostReply, turn: &mut Turn) -> Stop {
        Runner { adventure: self, state, turn }.run(|runner| runner.take_reply(reply))
    }

    fn revise(&self, state: &AdventureState, change: &Json) -> Result<HostRequest, Refusal> {
        draft::revise(self, state, change).map_err(Refusal::new)
    }

    fn reopen(&self, state: &mut AdventureState, turn: &mut Turn) -> bool {
        state.has_quit = false;
        let stop = Runner { adventure: self, state, turn }.run(|runner| runner.show_again().map(|()| None));
        matches!(stop, Stop::Halt)
    }

    fn is_asking(&self, state: &AdventureState) -> bool {
        state.dialogue.is_some()
    }

    fn has_quit(&self, state: &AdventureState) -> bool {
        state.has_quit
    }
}

impl Save for Adventure {
    fn describe(&self, pieces: &mut PieceBuilder) {
        identity::describe(self, pieces);
    }

    fn save(&self, state: &AdventureState, pieces: &mut SaveContext) -> Json {
        save::save(self, state, pieces)
    }

    fn restore(&self, saved: &Json, pieces: &mut RestoreContext) -> Result<AdventureState, RestoreFailure> {
        save::restore(self, saved, pieces)
    }

    fn losses_since(&self, old: &Adventure, comparison: &Comparison) -> Vec<Problem> {
        identity::lost_things(old, comparison)
    }

    fn adopt_text(&self, saved: &mut AdventureState, replayed: &AdventureState) -> bool {
        *saved == AdventureState { variations: saved.variations.clone(), ..replayed.clone() }
    }
}

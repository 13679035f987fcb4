//! Stories: named sections of text, choices and pictures, each pointing to the next.
//!
//! `line` says what each line is, `outline` gathers files into sections, and `lower` compiles those to one flat list of
//! steps. `run` plays the steps, and `save` writes a reader's place by name.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod explore;
mod index;
mod line;
mod losses;
mod lower;
mod names;
mod outline;
mod portable;
mod program;
mod prose;
mod run;
mod save;
mod state;
mod target;

use talefold_core::json::Json;
use talefold_core::{
    Fault, Input, Kind, Loader, PartId, Place, Problem, Prompt, Refusal, Seat, Span, Stop, Turn, Unrestorable, Value,
};
use talefold_lang::Statement;

pub use portable::Surroundings;
pub use program::Story;
use program::{Detour, Step};
pub use state::StoryState;
use state::Waiting;

impl Kind for Story {
    type State = StoryState;

    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
        let files = outline::read_files(path, named_at, loader)?;
        let outline = outline::Outline::of(&files, loader)?;
        let story = lower::lower(&outline, loader);
        if loader.index().is_some() {
            index::add_to_index(&story, &outline.headings, loader);
        }
        Some(story)
    }

    fn declare(&self, given: &mut [bool], turn: &mut Turn) -> Result<(), Fault> {
        self.give_first_values(given, turn)
    }

    fn start(&self, turn: &mut Turn) -> (StoryState, Stop) {
        self.enter(0, turn)
    }

    fn start_at(&self, place: &str, turn: &mut Turn) -> Option<(StoryState, Stop)> {
        Some(self.enter(self.names.find(place)?, turn))
    }

    fn waiting_for(&self, part: PartId) -> Option<StoryState> {
        let plays_it = |(_, detour): &(u32, &Detour)| matches!(self.steps[detour.step as usize], Step::Run(Statement::Play(played, _)) if played == part);
        let (index, Detour { section, .. }) = (0..).zip(&self.detours).find(plays_it)?;
        Some(StoryState { section: *section, waiting: Waiting::Part(index), ..StoryState::default() })
    }

    #[inline]
    fn answer(&self, state: &mut StoryState, input: &Input, turn: &mut Turn) -> Result<Stop, Refusal> {
        match input {
            Input::Choose(index) => self.choose(state, *index, turn),
            _ => Err(Refusal::new(r#"A story takes a choice, such as {"choose":0}."#)),
        }
    }

    fn resume(&self, state: &mut StoryState, turn: &mut Turn) -> Stop {
        self.carry_on(state, turn)
    }

    #[inline]
    fn prompt(&self, state: &StoryState, _: Seat, vars: &[Value]) -> Prompt {
        Prompt::choice(self.labels(state, vars))
    }

    fn place(&self, state: &StoryState) -> Place<'_> {
        let section = &self.sections[state.section as usize];
        Place { file: section.header.file, name: &section.name }
    }

    fn save(&self, state: &StoryState) -> Json {
        save::save(self, state)
    }

    fn restore(&self, saved: &Json) -> Result<StoryState, Unrestorable> {
        save::restore(self, saved)
    }

    fn losses_since(&self, old: &Self) -> Vec<Problem> {
        losses::losses(self, old)
    }
}

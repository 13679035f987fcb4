//! Stories: named sections of text, choices and pictures, each pointing to the next.
//!
//! `line` says what each line is, `outline` gathers files into sections, `layout` finds which lines are under which,
//! and `lower` compiles those to one flat list of steps. `run` plays the steps, and `save` writes a reader's place by the ids that `identity` leads to.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod ask;
mod callers;
mod diagnostics;
mod directive;
mod explore;
mod foreign_syntax;
mod identity;
mod index;
mod labels;
mod layout;
mod line;
mod losses;
mod lower;
mod names;
mod offer;
mod option_line;
mod outline;
mod paragraphs;
mod plugin;
mod portable;
mod program;
mod run;
mod save;
mod slips;
mod speakers;
mod state;
mod status;
mod storylets;
mod target;

pub use ask::Ask;
use identity::OPTION;
pub use portable::ExportContext;
pub use program::Story;
use program::{CallSite, Step, Target};
pub use state::StoryState;
use state::Waiting;
use talefold_compiler::Problem;
use talefold_compiler::identity::{Comparison, PieceBuilder, RestoreContext, RestoreFailure, SaveContext};
use talefold_compiler::plugin::{Save, SaveEvidence};
use talefold_core::json::Json;
use talefold_core::{
    Fault, InputOf, Kind, NoOwn, PartId, PartInput, PartPrompt, Place, Refusal, Seat, StartAnywhere, Stop, Turn, Value,
};
use talefold_lang::{Counters, Statement};
use talefold_messages::message;

impl Kind for Story {
    type State = StoryState;
    type Input = NoOwn;
    type Prompt = Box<Ask>;

    fn declare(&self, is_set: &mut [bool], turn: &mut Turn) -> Result<(), Fault> {
        self.give_first_values(is_set, turn)
    }

    fn start(&self, turn: &mut Turn) -> (StoryState, Stop) {
        self.enter(0, turn)
    }

    #[inline]
    fn answer(&self, state: &mut StoryState, input: InputOf<Self>, turn: &mut Turn) -> Result<Stop, Refusal> {
        match (input, &state.waiting) {
            (PartInput::Say(typed), Waiting::Answer { step, picks }) => {
                let (step, picks) = (*step, picks.clone());
                self.take_answer(state, step, &picks, &typed, turn)
            }
            (_, Waiting::Answer { .. }) => {
                Err(Refusal::new(message!(story_takes_an_answer, example = r#"{"say":"Ana"}"#)))
            }
            (PartInput::Choose(index), _) => self.choose(state, index, turn),
            _ => Err(Refusal::new(message!(story_takes_a_choice, example = r#"{"choose":0}"#))),
        }
    }

    fn resume(&self, state: &mut StoryState, turn: &mut Turn) -> Stop {
        self.run_on(state, turn)
    }

    #[inline]
    fn prompt(&self, state: &StoryState, _: Seat, vars: &[Value]) -> PartPrompt<Self::Prompt> {
        if let Waiting::Answer { step, picks } = &state.waiting {
            return PartPrompt::Own(self.ask_prompt(*step, picks, state, vars));
        }
        let (options, locked) = self.choices(state, vars);
        PartPrompt::Choice(options, locked)
    }

    fn place(&self, state: &StoryState) -> Place<'_> {
        let section = &self.sections[state.section as usize];
        Place { file: section.header.file, name: &section.name }
    }

    fn status_name(&self) -> Option<&str> {
        self.status.as_ref().map(|status| &*self.sections[status.section as usize].name)
    }

    fn show_status(&self, state: Option<&StoryState>, turn: &mut Turn) -> Result<(), Fault> {
        self.run_status(state, turn)
    }

    fn as_start_anywhere(&self) -> Option<&dyn StartAnywhere<StoryState>> {
        Some(self)
    }
}

impl StartAnywhere<StoryState> for Story {
    fn start_at(&self, place: &str, turn: &mut Turn) -> Option<(StoryState, Stop)> {
        match self.names.find_from(place, u32::MAX)? {
            Target::Label(label) => {
                Some(self.enter_midway(self.names.labels.all[label as usize].section, Some(label), turn))
            }
            target => Some(self.enter_midway(self.place_of(&target)?, None, turn)),
        }
    }

    fn waiting_for(&self, part: PartId) -> Option<StoryState> {
        let plays_it = |(_, call_site): &(u32, &CallSite)| matches!(self.steps[call_site.step as usize], Step::Run(Statement::Play(played, _)) if played == part);
        let (index, CallSite { section, .. }) = (0..).zip(&self.call_sites).find(plays_it)?;
        Some(StoryState { section: *section, waiting: Waiting::Part(index), ..StoryState::default() })
    }
}

impl Save for Story {
    const EVIDENCE: SaveEvidence = SaveEvidence { has_authored_options: true, ..SaveEvidence::NONE };
    const CAN_RUN_ON: bool = true;

    fn describe(&self, pieces: &mut PieceBuilder) {
        identity::describe(self, pieces);
    }

    fn save(&self, state: &StoryState, pieces: &mut SaveContext) -> Json {
        save::save(self, state, pieces)
    }

    fn restore(&self, saved: &Json, pieces: &mut RestoreContext) -> Result<StoryState, RestoreFailure> {
        save::restore(self, saved, pieces)
    }

    fn option_taken<'a>(
        &self,
        state: &StoryState,
        input: InputOf<Self>,
        vars: &[Value],
        pieces: &mut SaveContext<'a>,
    ) -> Option<&'a str> {
        let PartInput::Choose(index) = input else { return None };
        Some(pieces.id(OPTION, (*self.on_offer(state, vars).get(index)?).into()))
    }

    fn input_for(
        &self,
        state: &StoryState,
        id: &str,
        vars: &[Value],
        pieces: &RestoreContext,
    ) -> Option<InputOf<'static, Self>> {
        let option = pieces.find(OPTION, id)? as u32;
        self.on_offer(state, vars).iter().position(|offered| *offered == option).map(PartInput::Choose)
    }

    fn continues(&self, earlier: &StoryState, later: &StoryState, past_ending: bool) -> bool {
        // A choice may have several endings. The player's is gone if their option now leads on, never to come back.
        let is_choice = self.lists_of(earlier.section).next().is_some();
        let has_led_on = later.waiting.step().is_some() && later.returns.len() <= earlier.returns.len();
        let has_ending = self.steps_of(earlier.section).any(|step| self.steps[step as usize].is_ending());
        let has_entered = later.counts.visits(later.section) > earlier.counts.visits(later.section);
        let ends_as_it_did = later.waiting == Waiting::Nothing && !has_entered;
        let still_ends = ends_as_it_did || (has_ending && !(is_choice && has_led_on));
        let is_on_the_way = |(section, count): &(u32, u32)| later.counts.visits(*section) >= *count;
        let is_same_prompt = earlier.waiting.step().zip(later.waiting.step()).is_none_or(|(was, now)| was == now);
        earlier.counts.visits.iter().all(is_on_the_way) && is_same_prompt && !(past_ending && still_ends)
    }

    fn adopt_text(&self, saved: &mut StoryState, replayed: &StoryState) -> bool {
        save::adopt_text(self, saved, replayed)
    }

    fn losses_since(&self, old: &Self, comparison: &Comparison) -> Vec<Problem> {
        losses::losses(self, old, comparison)
    }
}

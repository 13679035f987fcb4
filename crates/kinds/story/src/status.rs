//! The status page: a section that can be shown at any prompt, and that changes nothing.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use talefold_compiler::{Problem, wording};
use talefold_core::flow::{Op, Term};
use talefold_core::{Discard, Event, Fault, Rng, Turn, quote};
use talefold_lang::{Env, Statement};

use crate::paragraphs::Paragraphs;
use crate::program::{Step, Story, Target};
use crate::state::StoryState;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StatusPage {
    pub(crate) section: u32,
    /// If not, a search need not show it.
    pub(crate) may_fault: bool,
}

impl Story {
    /// A problem for each line of the section that does more than show something.
    pub(crate) fn misplaced_in_status(&self, section: u32) -> Vec<Problem> {
        let only_shows = |at: &u32| match &self.steps[*at as usize] {
            Step::Text(_) | Step::Branch { .. } | Step::Goto(_) | Step::Label(_) => true,
            Step::Run(Statement::Show(event)) => matches!(**event, Event::Image { .. }),
            Step::Jump(target) | Step::JumpIf(_, target) => matches!(target, Target::End | Target::Return(_)),
            _ => false,
        };
        let problem = |at: u32| {
            let name = quote(&self.sections[section as usize].name);
            let message = wording!("{name} is the status page, so it can only show text and pictures");
            Problem::error("misplaced", self.step_lines[at as usize], message)
                .hint("Move this line to another section. `~ if` and `{…}` can stay.")
        };
        self.steps_of(section).find(|at| !only_shows(at)).map(problem).into_iter().collect()
    }

    /// All that these steps of the page may work out.
    pub(crate) fn status_term(&self, steps: Range<u32>) -> Term {
        let terms = self.outermost(steps).filter_map(|at| match &self.steps[at as usize] {
            Step::Text(line) => Some(self.code.text_term(line)),
            Step::JumpIf(check, _) => Some(self.code.term(*check)),
            Step::Branch { check, end, .. } => {
                let check = check.map_or(Term::ALWAYS, |check| self.code.term(check));
                Some(Term::of(Op::If, [check, self.status_term(at + 1..*end), Term::ALWAYS]))
            }
            _ => None,
        });
        Term::of(Op::Words, terms)
    }

    pub(crate) fn run_status(&self, state: Option<&StoryState>, turn: &mut Turn) -> Result<(), Fault> {
        let Some(StatusPage { section, .. }) = self.status else { return Ok(()) };
        let counts = state.map(|state| state.counts.clone()).unwrap_or_default();
        let (state, mut paragraphs) = (&mut StoryState { counts, ..StoryState::default() }, Paragraphs::default());
        let result = self.show_section(section, state, &mut paragraphs, turn);
        paragraphs.finish(turn.sink);
        result
    }

    fn show_section(
        &self,
        section: u32,
        state: &mut StoryState,
        paragraphs: &mut Paragraphs,
        turn: &mut Turn,
    ) -> Result<(), Fault> {
        let Range { start: mut at, end } = self.steps_of(section);
        while at < end && turn.fuel >= 0 {
            at = match &self.steps[at as usize] {
                Step::Text(line) => self.show_line(line, at, state, Some(paragraphs), turn).map(|()| at + 1)?,
                Step::Run(Statement::Show(event)) => {
                    paragraphs.add_event(Event::clone(event), turn.sink);
                    at + 1
                }
                Step::Branch { check: Some(check), end, .. }
                    if !self.code.holds(*check, &mut Env::of(turn, &state.counts))? =>
                {
                    *end
                }
                Step::JumpIf(check, _) if self.code.holds(*check, &mut Env::of(turn, &state.counts))? => end,
                Step::Jump(_) => end,
                Step::Goto(next) => *next,
                _ => at + 1,
            };
        }
        Ok(())
    }

    /// Tells any observer of a fault that a player would meet on opening the page now.
    pub(crate) fn check_status(&self, state: &StoryState, turn: &mut Turn) {
        if self.status.as_ref().is_some_and(|status| status.may_fault) {
            turn.observe(|observer, vars| {
                let (vars, chance) = (&mut vars.to_vec(), &mut Rng::seeded(0));
                if let Err(fault) = self.run_status(Some(state), &mut Turn::new(vars, chance, &mut Discard)) {
                    observer.fault(&fault, true);
                }
            });
        }
    }
}

//! Plays a story's steps until it must stop.

use std::ops::ControlFlow;

use talefold_core::{Event, Fault, FaultKind, ReplayChance, Stop, Turn, Value, shortened};
use talefold_lang::{Env, Rendered, Statement, Template};
use talefold_messages::message;

use crate::paragraphs::Paragraphs;
use crate::program::{Expectation, LabelPlace, Section, Step, Story, Target};
use crate::state::{Counts, StoryState, Waiting};

pub(crate) const DEEPEST_CALL: usize = 10_000;

/// The step to run next, or why there is none.
pub(crate) type Next = ControlFlow<Stop, u32>;

impl Story {
    pub(crate) fn give_first_values(&self, is_set: &mut [bool], turn: &mut Turn) -> Result<(), Fault> {
        for (variable, value) in
            self.first_values.iter().filter(|(variable, _)| !std::mem::replace(&mut is_set[variable.index()], true))
        {
            turn.vars[variable.index()] = self.code.value(*value, &mut Env::of(turn, &Counts::default()))?;
        }
        Ok(())
    }

    pub(crate) fn enter(&self, section: u32, turn: &mut Turn) -> (StoryState, Stop) {
        let mut state = StoryState { section, ..StoryState::default() };
        state.counts.add_visits(section, 1);
        let stop = self.run(&mut state, self.sections[section as usize].first_step, turn);
        (state, stop)
    }

    /// Starts where a writer asks to: at a section, or at one of its labels. It starts as if it had been called or drawn.
    pub(crate) fn enter_midway(&self, section: u32, label: Option<u32>, turn: &mut Turn) -> (StoryState, Stop) {
        let mut state = StoryState { section, ..StoryState::default() };
        state.counts.add_visits(section, 1);
        if let Some(option) = self.storylet_option(section) {
            self.use_up(option, &mut state);
        }
        let next = match label {
            Some(label) => self.jump(&mut state, &Target::Label(label)),
            None => Ok(Next::Continue(self.sections[section as usize].first_step)),
        };
        if let Ok(Next::Continue(step)) = next {
            state.returns.extend(self.callers_of(step));
        }
        let stop = self.run_from(&mut state, next, turn);
        (state, stop)
    }

    pub(crate) fn run_on(&self, state: &mut StoryState, turn: &mut Turn) -> Stop {
        let next = match std::mem::take(&mut state.waiting) {
            Waiting::Choice { step, options, picks } => self.halt(state, step, options, &picks, turn),
            Waiting::Answer { step, picks } => self.ask(state, step, &picks, turn),
            Waiting::Part(call_site) => Ok(Next::Continue(self.call_sites[call_site as usize].step + 1)),
            Waiting::Nothing => return Stop::End(self.section(state).name.clone()),
        };
        self.run_from(state, next, turn)
    }

    #[inline]
    pub(crate) fn run_from(&self, state: &mut StoryState, next: Result<Next, Fault>, turn: &mut Turn) -> Stop {
        match next {
            Ok(Next::Continue(at)) => self.run(state, at, turn),
            Ok(Next::Break(stop)) => stop,
            Err(fault) => Stop::Fault(fault),
        }
    }

    pub(crate) fn section(&self, state: &StoryState) -> &Section {
        &self.sections[state.section as usize]
    }

    fn run(&self, state: &mut StoryState, mut at: u32, turn: &mut Turn) -> Stop {
        state.waiting = Waiting::Nothing;
        let mut paragraphs = (self.joins_lines && turn.sink.is_watched()).then(Box::<Paragraphs>::default);
        let stop = loop {
            turn.fuel -= 1;
            if turn.fuel < 0 {
                break Stop::Fault(self.endless(state));
            }
            turn.visit(at, Some(&|state_key| self.write_key(state, state_key)));
            match self.step(state, at, paragraphs.as_deref_mut(), turn) {
                Ok(Next::Continue(next)) => at = next,
                Ok(Next::Break(stop)) => break stop,
                Err(fault) => break Stop::Fault(fault),
            }
        };
        if !matches!(state.waiting, Waiting::Choice { .. }) {
            state.links.clear();
        }
        if let Some(paragraphs) = paragraphs {
            paragraphs.finish(turn.sink);
        }
        stop
    }

    fn endless(&self, state: &StoryState) -> Fault {
        let section = self.section(state);
        Fault::new(
            section.header,
            message!(story_endless, section = shortened(&section.name)),
            message!(story_endless_hint),
        )
    }

    #[inline]
    fn step(
        &self,
        state: &mut StoryState,
        at: u32,
        paragraphs: Option<&mut Paragraphs>,
        turn: &mut Turn,
    ) -> Result<Next, Fault> {
        match (&self.steps[at as usize], paragraphs) {
            (Step::Text(line), paragraphs) => self.show_line(line, at, state, paragraphs, turn)?,
            (Step::Run(Statement::Show(event)), Some(paragraphs)) => {
                turn.fuel -= Turn::EVENT_COST;
                paragraphs.add_event(Event::clone(event), turn.sink);
            }
            (Step::Run(statement), _) => {
                if let Some(stop) = self.code.run(statement, &self.section(state).name, &state.counts, turn)? {
                    if let Stop::Play(..) = stop {
                        state.waiting = Waiting::Part(self.call_site_at(at));
                    }
                    return Ok(Next::Break(stop));
                }
            }
            (Step::Jump(target), _) => return self.jump(state, target),
            (Step::JumpIf(check, target), _) => {
                if self.code.holds(*check, &mut Env::of(turn, &state.counts))? {
                    return self.jump(state, target);
                }
            }
            (Step::Call(target, call_site), _) => return self.call(state, target, *call_site),
            (Step::Offer { options, .. }, _) => return self.halt(state, at, options.clone(), &[], turn),
            (Step::Goto(next), _) => return Ok(Next::Continue(*next)),
            (Step::Branch { check: None, .. }, _) => {}
            (Step::Branch { check: Some(check), end, .. }, _) => {
                if !self.code.holds(*check, &mut Env::of(turn, &state.counts))? {
                    return Ok(Next::Continue(*end));
                }
            }
            (Step::Label(label), _) => state.counts.add_visits(self.place_of_label(*label), 1),
            (Step::Links(_), _) => return Ok(Next::Continue(self.after(at))),
            (Step::Draw(pool, call_site), _) => {
                if let Some(option) = self.draw(*pool, &mut Env::of(turn, &state.counts))? {
                    return self.call_storylet(state, option, *call_site);
                }
            }
            (Step::Ask(_), _) => return self.ask(state, at, &[], turn),
            (Step::Expect(expectation), _) => self.expect(expectation, &state.counts, turn),
        }
        Ok(Next::Continue(at + 1))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn show_line(
        &self,
        line: &Template,
        at: u32,
        state: &mut StoryState,
        paragraphs: Option<&mut Paragraphs>,
        turn: &mut Turn,
    ) -> Result<(), Fault> {
        turn.fuel -= Turn::EVENT_COST;
        state.counts.variations.prepare(&self.code, line, turn.chance);
        let (is_watched, env) = (turn.sink.is_watched(), &mut Env::of(turn, &state.counts));
        let mut shown = if is_watched { self.code.render(line, env)? } else { self.code.dry_run(line, env)? };
        if let Some(speaker) = self.speakers.of_step(at).filter(|_| is_watched) {
            shown.set_speaker(&self.speakers.all[speaker as usize], turn.vars);
        }
        if paragraphs.is_none() && shown.is_only_text() {
            if !shown.is_empty() {
                turn.sink.emit(shown.into_event());
            }
            return Ok(());
        }
        self.show_marked_line(line, shown, state, paragraphs, turn);
        Ok(())
    }

    /// For a line that varies, has links or tags, or may be joined to another.
    #[inline(never)]
    fn show_marked_line(
        &self,
        line: &Template,
        mut shown: Rendered,
        state: &mut StoryState,
        paragraphs: Option<&mut Paragraphs>,
        turn: &mut Turn,
    ) {
        state.counts.variations.advance(&self.code, &shown);
        for link in shown.links_mut() {
            let option = self.links[*link as usize];
            turn.fuel -= state.links.len() as i64;
            *link = state.links.iter().position(|earlier| *earlier == option).unwrap_or_else(|| {
                state.links.push(option);
                state.links.len() - 1
            }) as u32;
        }
        match paragraphs {
            Some(paragraphs) => {
                let is_only_tags = shown.is_empty() && self.code.is_only_tags(line);
                paragraphs.add_line(shown, is_only_tags, turn.sink);
            }
            None if shown.is_empty() => {}
            None => turn.sink.emit(shown.into_event()),
        }
    }

    /// Tells any observer if the author's rule does not hold. It uses no chance or fuel, so play is the same without one.
    #[inline(never)]
    pub(crate) fn expect(&self, Expectation { check, reason, span }: &Expectation, counts: &Counts, turn: &mut Turn) {
        turn.observe(|observer, vars: &[Value]| {
            let holds = self
                .code
                .holds(*check, &mut Env::new(vars, &mut ReplayChance::new(&[], None), counts, &mut { Turn::FUEL }));
            if !holds.unwrap_or(false) {
                let message = match reason.is_empty() {
                    true => message!(story_expectation),
                    false => message!(story_expectation_because, reason = reason.as_str()),
                };
                let fault = Fault::new(*span, message, message!(story_expectation_hint));
                observer.fault(&fault.of_kind(FaultKind::Expectation), true);
            }
        });
    }

    pub(crate) fn call(&self, state: &mut StoryState, target: &Target, call_site: u32) -> Result<Next, Fault> {
        if state.returns.len() >= DEEPEST_CALL {
            let (message, hint) = (message!(story_too_deep, depth = DEEPEST_CALL), message!(story_too_deep_hint));
            return Err(Fault::new(self.call_sites[call_site as usize].span, message, hint));
        }
        state.returns.push(call_site);
        self.jump(state, target)
    }

    #[inline]
    fn jump(&self, state: &mut StoryState, target: &Target) -> Result<Next, Fault> {
        match target {
            Target::Section(section, first_step) => {
                state.section = *section;
                state.counts.add_visits(*section, 1);
                Ok(Next::Continue(*first_step))
            }
            Target::Label(label) => {
                let (section, LabelPlace { step, option }) =
                    (self.names.labels.all[*label as usize].section, self.label_places[*label as usize]);
                if std::mem::replace(&mut state.section, section) != section {
                    state.counts.add_visits(section, 1);
                }
                option.inspect(|option| self.use_up(*option, state));
                Ok(Next::Continue(step))
            }
            Target::End => Ok(Next::Break(Stop::End(self.section(state).name.clone()))),
            Target::Return(span) => {
                let nowhere =
                    || Fault::new(**span, message!(story_nowhere_to_return), message!(story_nowhere_to_return_hint));
                let call_site = &self.call_sites[state.returns.pop().ok_or_else(nowhere)? as usize];
                state.section = call_site.section;
                Ok(Next::Continue(call_site.step + 1))
            }
            Target::Missing(missing) => {
                let message = message!(story_missing_section, section = shortened(&missing.1));
                Err(Fault::new(missing.0, message, message!(story_missing_section_hint)))
            }
        }
    }
}

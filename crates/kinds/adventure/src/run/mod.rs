//! Plays a line: finds its rule, and runs that rule's actions.
//!
//! A line may instead be one of the `commands`, or one of the `answers` to a question. Those lead to `edits` of the
//! scene, to `world_edits`, and to `requests` to the host. In an adventure with a `world`, a line is first read as a command.

mod answers;
mod commands;
mod edits;
mod listing;
mod requests;
mod verbs;
mod world;
mod world_edits;

use std::sync::Arc;

use talefold_core::media::Medium;
use talefold_core::{Event, Fault, HostRequest, Span, Stop, Turn, Value, VarId, fingerprint, shortened};
use talefold_lang::{Env, Expr, Statement, Template, Variations};
use talefold_messages::{Message, message};

use crate::command::Command;
use crate::dialogue::Dialogue;
use crate::pattern::NormalisedLine;
use crate::program::{Adventure, Effect, Rule, Scene, Step};
use crate::state::{AdventureState, Redisplay};
use crate::world::WorldState;

/// What is said to a line that no rule answers.
const FALLBACK_REPLIES: [fn() -> Message; 11] = [
    || message!(adventure_no_answer_1),
    || message!(adventure_no_answer_2),
    || message!(adventure_no_answer_3),
    || message!(adventure_no_answer_4),
    || message!(adventure_no_answer_5),
    || message!(adventure_no_answer_6),
    || message!(adventure_no_answer_7),
    || message!(adventure_no_answer_8),
    || message!(adventure_no_answer_9),
    || message!(adventure_no_answer_10),
    || message!(adventure_no_answer_11),
];

/// The fuel for a notice of one short sentence.
const SHORT_NOTICE_COST: i64 = 20;

/// The error is why the answer is refused, and then the same question stands.
type AnswerResult = Result<(), Message>;

/// `Some` stops the adventure; with `None` it goes on to whatever is still to run.
pub(crate) type RunResult = Result<Option<Stop>, Fault>;

/// An adventure in the middle of a turn.
pub(crate) struct Runner<'a, 'turn> {
    pub(crate) adventure: &'a Adventure,
    pub(crate) state: &'a mut AdventureState,
    pub(crate) turn: &'a mut Turn<'turn>,
}

impl Adventure {
    pub(crate) fn open_at(&self, scene: u32, turn: &mut Turn) -> (AdventureState, Stop) {
        let mut state =
            AdventureState { scene, world: self.world.as_ref().map(WorldState::at_start), ..AdventureState::default() };
        self.record_first_values(&mut state, turn.vars);
        let stop = Runner { adventure: self, state: &mut state, turn }.run(|play| play.show_again().map(|()| None));
        (state, stop)
    }

    /// A variable with no recorded value is one that this adventure has never yet set.
    pub(crate) fn record_first_values(&self, state: &mut AdventureState, vars: &[Value]) {
        let first = |(index, (_, variable)): (usize, &(String, VarId))| {
            let now = &vars[variable.index()];
            let recorded = state.first_values.get(index).and_then(Option::as_ref);
            Some(recorded.filter(|recorded| recorded.type_of() == now.type_of()).unwrap_or(now).clone())
        };
        state.first_values = self.assigned_variables.iter().enumerate().map(first).collect();
    }

    /// The medium that a step shows, and its path if it is not turning it off.
    pub(crate) fn media_set_by(&self, step: u32) -> Option<(Medium, Option<&str>)> {
        match &self.steps[step as usize].effect {
            Effect::Statement(Statement::Show(event)) => match &**event {
                Event::Image { src, .. } => Some((Medium::Picture, Some(src.as_str()))),
                Event::Music { src, .. } => Some((Medium::Sound, src.as_deref())),
                _ => None,
            },
            _ => None,
        }
    }

    pub(crate) fn current_media(&self, state: &AdventureState, medium: Medium) -> Option<&str> {
        let mut media_overrides = state.media_overrides.iter().filter_map(|step| self.media_set_by(*step));
        let of_scene = || self.scenes[state.scene as usize].files(medium).next();
        media_overrides.find(|(shown, _)| *shown == medium).map_or_else(of_scene, |(_, path)| path)
    }
}

impl<'a> Runner<'a, '_> {
    /// Does `first`, and then all that is still to run.
    #[inline]
    pub(crate) fn run(mut self, first: impl FnOnce(&mut Self) -> RunResult) -> Stop {
        let stop = first(&mut self).and_then(|stop| stop.map_or_else(|| self.run_pending(), Ok));
        let stop = stop.unwrap_or_else(Stop::Fault);
        if let Stop::End(_) | Stop::Fault(_) = stop {
            self.state.abandon_rule();
        }
        if self.state.dialogue.is_none() {
            self.state.subject = None;
        }
        stop
    }

    fn scene(&self) -> &'a Scene {
        &self.adventure.scenes[self.state.scene as usize]
    }

    #[inline]
    pub(crate) fn take_line(&mut self, line: &str) -> RunResult {
        self.state.host_request = None;
        if let Some(dialogue) = self.state.dialogue.clone() {
            self.take_answer(&dialogue, line);
            return Ok(None);
        }
        if let Some((command, argument)) = Command::in_line(line, self.state.world.is_some()) {
            return self.run_typed_command(command, argument);
        } else if self.state.world.is_some() {
            return self.take_world_line(line);
        }
        match self.rule_for(line)? {
            Some(rule) => self.state.pending.extend(rule.steps.clone().rev()),
            None => self.give_fallback_reply(line),
        }
        Ok(None)
    }

    fn rule_for(&mut self, line: &str) -> Result<Option<&'a Rule>, Fault> {
        let (scene, line) = (self.scene(), NormalisedLine::of(line));
        for rule in scene.matcher.matches(&line).map(|rule| &scene.rules[rule as usize]) {
            if self.checks_hold(rule)? {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    #[inline]
    fn checks_hold(&mut self, rule: &Rule) -> Result<bool, Fault> {
        for check in &rule.checks {
            if !self.holds(*check)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn holds(&mut self, check: Expr) -> Result<bool, Fault> {
        self.adventure.code.holds(check, &mut Env::of(self.turn, &self.adventure.known(self.state)))
    }

    /// The reply is picked without the game's dice, so that a slip of the keyboard does not change what they give next.
    fn give_fallback_reply(&mut self, line: &str) {
        let (count, can_edit) = (self.state.unanswered_count(), self.adventure.can_edit);
        self.short_notice(|| {
            let hash = fingerprint([line.as_bytes(), &count.to_le_bytes()]) >> 32;
            let reply = FALLBACK_REPLIES[hash as usize % FALLBACK_REPLIES.len()]();
            if line.trim_start().starts_with(':') {
                message!(adventure_no_answer_try_help, reply)
            } else if count < 2 && can_edit {
                message!(adventure_no_answer_try_extend, reply)
            } else {
                reply
            }
        });
        self.keep_unanswered(line);
    }

    fn keep_unanswered(&mut self, line: &str) {
        if !line.trim().is_empty() && !line.starts_with(':') {
            self.state.record_unanswered(line);
        }
    }

    fn run_pending(&mut self) -> Result<Stop, Fault> {
        while self.state.host_request.is_none() && self.state.dialogue.is_none() {
            match self.state.redisplay.take() {
                Some(Redisplay::Description) => self.describe()?,
                Some(Redisplay::Picture) => self.show(Medium::Picture),
                Some(Redisplay::Music) => self.show(Medium::Sound),
                None => {}
            }
            self.state.stopped_at = self.state.pending.pop();
            let stop = match self.state.stopped_at {
                Some(step) => self.step(step)?,
                None => match self.state.world.as_mut().and_then(|world| world.queue.pop()) {
                    Some(queued) => self.play(queued)?,
                    None => break,
                },
            };
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
        Ok(Stop::Halt)
    }

    #[inline]
    fn step(&mut self, index: u32) -> RunResult {
        let step = &self.adventure.steps[index as usize];
        self.turn.fuel -= Turn::EVENT_COST;
        self.turn.visit(index, None);
        if let Some((check, end)) = step.check
            && !self.holds(check)?
        {
            while self.state.pending.pop_if(|next| (index..end).contains(next)).is_some() {}
            return Ok(None);
        }
        match &step.effect {
            Effect::Print(text) => self.print(text, step.span)?,
            Effect::Go(Some(scene)) => self.go(*scene)?,
            Effect::Go(None) => return self.go_to_missing_scene(index, step),
            Effect::Statement(statement) => {
                if let Some((medium, _)) = self.adventure.media_set_by(index) {
                    self.drop_media_override(medium);
                    self.state.media_overrides.push(index);
                }
                return self.adventure.code.run(
                    statement,
                    &self.scene().place,
                    &self.adventure.known(self.state),
                    self.turn,
                );
            }
            Effect::Score(points) => self.add_to_score(*points),
            Effect::ShowScore => self.show_score(),
            Effect::Restart => self.restart()?,
            Effect::Quit => return Ok(Some(self.quit(self.scene().place.clone()))),
            Effect::Extend => self.begin_edit(Dialogue::extend()),
            Effect::View => self.view(),
            Effect::Move(..) | Effect::Bring(_) | Effect::SetLock(..) | Effect::Do | Effect::Continue => {
                self.change_world(step)?
            }
        }
        Ok(None)
    }

    /// The step stays pending, to run again once the scene has been written.
    fn go_to_missing_scene(&mut self, index: u32, step: &Step) -> RunResult {
        let name = &self.adventure.action_text(step)[1..];
        if !self.adventure.can_edit {
            let message = message!(adventure_missing_scene, name = shortened(name));
            return Err(Fault::new(step.span, message, message!(adventure_missing_scene_hint)));
        }
        self.state.pending.push(index);
        self.ask(Dialogue::NewScene { name: name.to_owned() });
        Ok(None)
    }

    fn print(&mut self, text: &Template, span: Span) -> Result<(), Fault> {
        let code = &self.adventure.code;
        let event = if let Some(fixed) = code.fixed_text(text) {
            self.turn.fuel -= fixed.len() as i64;
            Event::text(fixed.to_owned(), false)
        } else {
            self.state.variations.prepare(code, text, self.turn.chance);
            let shown = code.render(text, &mut Env::of(self.turn, &self.adventure.known(self.state)))?;
            self.state.variations.advance(code, &shown);
            shown.into_event()
        };
        if self.turn.fuel < 0 {
            return Err(Fault::new(span, message!(adventure_too_much_text), message!(adventure_too_much_text_hint)));
        }
        self.turn.sink.emit(event);
        Ok(())
    }

    fn describe(&mut self) -> Result<(), Fault> {
        self.turn.visit(self.adventure.description_point(self.state.scene), None);
        self.print(&self.scene().description, self.scene().span)?;
        if self.state.world.is_some() {
            self.list_scene();
        }
        Ok(())
    }

    fn notice(&mut self, message: Message) {
        self.turn.fuel -= message.text.len() as i64;
        // One rule could list a huge scene thousands of times.
        if self.turn.fuel > -Turn::FUEL {
            self.turn.sink.emit(Event::notice(message));
        }
    }

    /// For the notices of ordinary play. Their fuel is fixed, so a search need not put them into words.
    #[inline]
    fn short_notice(&mut self, message: impl FnOnce() -> Message) {
        self.turn.fuel -= SHORT_NOTICE_COST;
        if self.turn.sink.is_watched() && self.turn.fuel > -Turn::FUEL {
            self.turn.sink.emit(Event::notice(message()));
        }
    }

    fn send(&mut self, host_request: HostRequest) {
        self.state.host_request = Some(Arc::new(host_request));
    }

    fn drop_media_override(&mut self, medium: Medium) {
        self.state
            .media_overrides
            .retain(|step| self.adventure.media_set_by(*step).is_some_and(|(set, _)| set != medium));
    }

    fn show(&mut self, medium: Medium) {
        let Some(src) = self.adventure.current_media(self.state, medium).map(String::from) else { return };
        self.turn.sink.emit(match medium {
            Medium::Picture => Event::image(src, String::new()),
            _ => Event::music(Some(src)),
        });
    }

    /// Shows the scene as on opening, and any question that stands.
    pub(crate) fn show_again(&mut self) -> Result<(), Fault> {
        self.show(Medium::Picture);
        self.show(Medium::Sound);
        self.describe()?;
        self.ask_again();
        Ok(())
    }

    fn go(&mut self, scene: u32) -> Result<(), Fault> {
        if scene == self.state.scene {
            return self.describe();
        }
        let left = std::mem::replace(&mut self.state.scene, scene);
        self.state.world.iter_mut().for_each(|world| world.came_from = Some(left));
        self.state.media_overrides.clear();
        self.show_again()
    }

    fn restart(&mut self) -> Result<(), Fault> {
        for ((_, variable), first) in self.adventure.assigned_variables.iter().zip(&*self.state.first_values) {
            self.turn.vars[variable.index()] =
                first.clone().unwrap_or_else(|| self.turn.vars[variable.index()].clone());
        }
        self.turn.vars[self.adventure.score.index()] = Value::Number(0.0);
        self.state.media_overrides.clear();
        self.state.variations = Variations::default();
        self.state.world = self.adventure.world.as_ref().map(WorldState::at_start);
        self.go(self.adventure.start)?;
        self.state.world.iter_mut().for_each(|world| world.came_from = None);
        Ok(())
    }

    fn add_to_score(&mut self, points: i32) {
        if let Value::Number(score) = &mut self.turn.vars[self.adventure.score.index()] {
            *score = (*score + f64::from(points)).clamp(i32::MIN.into(), i32::MAX.into());
        }
        self.short_notice(|| match points {
            ..0 => message!(adventure_lose_points, points = points.unsigned_abs()),
            _ => message!(adventure_gain_points, points),
        });
    }

    fn show_score(&mut self) {
        self.turn.sink.emit(Event::score(self.turn.vars[self.adventure.score.index()].clone()));
    }

    fn quit(&mut self, outcome: Arc<str>) -> Stop {
        self.show_score();
        self.state.has_quit = true;
        Stop::End(outcome)
    }
}

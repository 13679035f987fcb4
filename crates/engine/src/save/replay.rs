//! Brings a save's text up to date after the game is edited.
//!
//! Each saved input is given again to the checkpoint before it. If that goes the same way, what it shows replaces the
//! saved text, so a corrected sentence is corrected in the scrollback too. But no line may then show a value that the
//! player never had. The saved states themselves stand, except where play had stopped and the edit lets it go on, and for
//! the links that the new text offers.

use talefold_compiler::identity::is_typo;
use talefold_core::explore::{ObservedChance, Observer, StateKeyWriter};
use talefold_core::{Choice, Event, MarkupFields, PartId, Turn, Value};

use super::state_reader::StateReader;
use crate::checkpoint::Checkpoint;
use crate::state::{self, State, Status};
use crate::{Game, Input, Prompt, Scenery};

/// How many values are looked at in one turn, after which it is taken to have had others than the player's.
const MOST_WATCHED: usize = 1_000_000;

pub(super) struct RestoredTurn {
    pub(super) checkpoint: Checkpoint,
    /// The words of its answer when it was saved, and the id of the option.
    pub(super) words: Option<Choice>,
    pub(super) option: Option<String>,
    /// Whether the save has the turn that led here.
    pub(super) is_replayable: bool,
    pub(super) has_dropped: bool,
    pub(super) assumptions: Vec<u64>,
}

pub(super) struct Replayer<'a> {
    pub(super) game: &'a Game,
    pub(super) reader: &'a StateReader<'a>,
    pub(super) origin: &'a State,
    /// Whether nothing that has an effect has been edited.
    pub(super) has_same_logic: bool,
    /// Whether the save goes back to the game's opening.
    pub(super) is_whole: bool,
}

/// A turn, played again.
struct Replayed {
    checkpoint: Checkpoint,
    /// Whether a variable held something other than its saved values from before and after the turn.
    had_other_values: bool,
    /// Whether there was a moment when every variable held its saved value from after the turn.
    reached_values: bool,
}

impl Replayer<'_> {
    /// Takes and gives checkpoints in order, the oldest first. It leaves out those that rest on a false assumption.
    pub(super) fn replay_all(&self, turns: Vec<RestoredTurn>) -> Vec<RestoredTurn> {
        let mut kept: Vec<RestoredTurn> = Vec::new();
        for mut later in turns {
            let replayed = match kept.last_mut() {
                Some(earlier) => {
                    let follows = earlier.checkpoint.turn.checked_add(1) == Some(later.checkpoint.turn);
                    self.replay_answer(earlier, &later.checkpoint.state).filter(|_| follows)
                }
                None if later.checkpoint.turn == 0 => self.replay(self.origin, None, &later.checkpoint.state),
                None => None,
            };
            let (saved, earlier) = (&later.checkpoint.state, kept.last());
            let is_assumed = later
                .assumptions
                .iter()
                .any(|assumption| earlier.is_none_or(|at| !at.assumptions.contains(assumption)));
            let is_testable = later.is_replayable && (earlier.is_some() || self.is_whole);
            let is_confirmed = |replayed: &Replayed| self.with_text_of(saved, &replayed.checkpoint.state).is_some();
            if is_assumed
                && is_testable
                && saved.status == Status::Playing
                && !replayed.as_ref().is_some_and(is_confirmed)
            {
                continue;
            }
            let is_typed = earlier.is_some_and(|at| matches!(at.checkpoint.answer, Some(Input::Say(_))));
            if let Some(replayed) = replayed {
                let before = earlier.map(|at| at.checkpoint.scenery.clone()).unwrap_or_default();
                self.adopt(replayed, &mut later, is_typed, before);
            }
            repoint_links(&mut later.checkpoint, self.game);
            kept.push(later);
        }
        kept
    }

    /// Finds the input that now means what the player answered, and plays it. If there is none, only its words are kept.
    fn replay_answer(&self, earlier: &mut RestoredTurn, led_to: &State) -> Option<Replayed> {
        let RestoredTurn { checkpoint: at, words, option, .. } = earlier;
        let words = words.take()?;
        let (old, prompt) = (at.answer.take(), at.state.prompt(self.game));
        let replay = |input: &Input| self.replay(&at.state, Some(input), led_to);
        let offers = prompt.offers();
        let is_old = |input: &&Input| old.as_ref() == Some(*input);
        let text = &words.text;
        let with_words = |is_like: fn(&str, &str) -> bool| {
            offers.iter().filter(move |(_, offered)| is_like(&offered.text, text)).map(|(input, _)| input)
        };
        let same = || with_words(|one, other| one == other);
        at.answer = match (&old, option) {
            (None | Some(Input::Say(_)), _) => old.clone(),
            (_, Some(option)) => self.reader.input_for(&at.state, option),
            // A save of version 1 has no ids for a story's options.
            _ if matches!(prompt, Prompt::Choice { .. }) => {
                same().find(is_old).or_else(|| same().next()).or_else(|| with_words(is_typo).find(is_old)).cloned()
            }
            _ => same().find(is_old).or_else(|| same().next()).cloned().or_else(|| {
                old.clone()
                    .filter(|old| replay(old).is_some_and(|replayed| replayed.checkpoint.state.vars == led_to.vars))
            }),
        };
        let replayed = at.answer.as_ref().and_then(replay);
        at.orphaned_words = at.answer.is_none().then_some(words.clone());
        replayed
    }

    /// With no input, plays the opening.
    fn replay(&self, from: &State, input: Option<&Input>, saved: &State) -> Option<Replayed> {
        let (mut state, mut events) = (from.clone(), Vec::new());
        let watcher = ValueWatcher { before: &from.vars, after: &saved.vars, watched: 0, found: [false; 2] };
        let mut chance = ObservedChance(from.dice.clone(), watcher);
        let turn = &mut Turn::new(&mut state.vars, &mut chance, &mut events);
        state.status = match input {
            Some(input) => state::answer(self.game, &from.status, &mut state.stack, input, turn).ok()?,
            None => state::resume(self.game, &from.status, &mut state.stack, turn),
        };
        let ObservedChance(dice, mut watcher) = chance;
        watcher.compare(&state.vars);
        let [had_other_values, reached_values] = watcher.found;
        state.dice = dice;
        Some(Replayed {
            checkpoint: Checkpoint::new(self.game, 0, state, events, Scenery::default()),
            had_other_values,
            reached_values,
        })
    }

    fn adopt(&self, replayed: Replayed, later: &mut RestoredTurn, is_typed: bool, before: Scenery) {
        let Replayed { checkpoint: Checkpoint { state, events, .. }, had_other_values, reached_values } = replayed;
        let (game, saved) = (self.game, &mut later.checkpoint);
        let is_same_place =
            saved.state.stack.len() == state.stack.len() && saved.state.place(game) == state.place(game);
        let is_same_turn = match (&saved.state.status, &state.status) {
            (Status::Playing, Status::Playing) => is_same_place,
            (Status::Ended(was), Status::Ended(now)) => {
                is_same_place
                    && (was == now || (**now == *state.place(game).1 && self.reader.is_renamed_ending(&state, was)))
            }
            _ => false,
        };
        let goes_on = match saved.state.status {
            Status::Faulted(_) => true,
            Status::Ended(_) => !is_same_turn && reached_values && saved.state.leads_to(&state, game, true),
            Status::Playing => false,
        };
        if goes_on && saved.answer.is_none() {
            *saved = Checkpoint::new(game, saved.turn, state, events, before);
            return;
        }
        if !is_same_turn || !saved.state.leads_to(&state, game, false) {
            return;
        }
        saved.state.status = state.status.clone();
        let has_own_values = state.dice == saved.state.dice && (self.has_same_logic || !had_other_values);
        let refreshed = self.with_text_of(&saved.state, &state).filter(|_| has_own_values);
        let events = match (is_typed, refreshed) {
            // A typed line may now match another rule, or list other rules, and then what it showed at the time must stand.
            (true, _) if !notices(&events).eq(notices(&saved.events)) => None,
            (_, Some(refreshed)) => {
                saved.state = refreshed;
                Some(events)
            }
            (true, None) => None,
            (false, None) => self.without_other_values(events, &saved.events),
        };
        if let Some(events) = events {
            let Checkpoint { events, scenery, .. } = Checkpoint::new(game, 0, state, events, before);
            (saved.events, saved.scenery) = (events, scenery);
        }
    }

    /// The saved state, fitted to the text of the turn that was played again. `None` if they differ in more than that.
    fn with_text_of(&self, saved: &State, replayed: &State) -> Option<State> {
        let is_alike = saved.vars == replayed.vars && saved.stack.len() == replayed.stack.len();
        let mut fitted = is_alike.then(|| saved.clone())?;
        let mut parts = fitted.stack.iter_mut().zip(&replayed.stack);
        parts
            .all(|((part, saved), (other, replayed))| {
                part == other && self.game.part(*part).adopt_text(saved, replayed)
            })
            .then_some(fitted)
    }

    /// The new events, with the saved one in place of each that might show a value. `None` if they cannot be lined up.
    fn without_other_values(&self, mut events: Vec<Event>, saved: &[Event]) -> Option<Vec<Event>> {
        let is_lined_up = events.len() == saved.len();
        for (at, event) in events.iter_mut().enumerate() {
            let is_safe = match &*event {
                Event::Image { .. } | Event::Music { .. } | Event::Sound { .. } | Event::Background { .. } => true,
                Event::Pause { .. } | Event::Award(_) | Event::Checkpoint { .. } => true,
                Event::Text { text, .. }
                    if self.game.identities().each_part().any(|part| part.has_fixed_line(text)) =>
                {
                    true
                }
                other => saved.iter().skip(at.saturating_sub(100)).take(200).any(|old| shows_the_same(old, other)),
            };
            if !is_safe {
                *event = saved.get(at).filter(|_| is_lined_up)?.clone();
            }
        }
        Some(events)
    }
}

/// A link in saved text names its option by position, which is out of date if an edit has taken away a link before it.
fn repoint_links(Checkpoint { state, events, .. }: &mut Checkpoint, game: &Game) {
    let markups =
        events.iter().filter_map(|event| if let Event::Text { markup, .. } = event { Some(markup) } else { None });
    let Some(last) = markups.flat_map(|markup| &markup.links).map(|link| link.option).max() else { return };
    let Prompt::Choice { options, .. } = state.prompt(game) else { return };
    if options.get(last as usize).is_some_and(|option| option.inline) {
        return;
    }
    for event in events {
        let Event::Text { text, markup, .. } = event else { continue };
        let mut fields = MarkupFields::clone(markup);
        let chars: Vec<char> = text.chars().collect();
        fields.links.retain_mut(|link| {
            let words = String::from_iter(chars.get(link.start as usize..link.end as usize).unwrap_or_default());
            let mut inline = options.iter().take_while(|option| option.inline);
            inline.position(|option| option.text == words).map(|option| link.option = option as u32).is_some()
        });
        *markup = fields.into();
    }
}

/// By their text, since a notice in an old save has no id.
fn notices(events: &[Event]) -> impl Iterator<Item = &String> {
    events.iter().filter_map(|event| if let Event::Notice { text, .. } = event { Some(text) } else { None })
}

fn shows_the_same(saved: &Event, new: &Event) -> bool {
    match (saved, new) {
        (Event::Notice { text: saved, .. }, Event::Notice { text: new, .. }) => saved == new,
        _ => saved == new,
    }
}

/// Compares the values of a turn that is played again with those that the player had.
struct ValueWatcher<'a> {
    before: &'a [Value],
    after: &'a [Value],
    watched: usize,
    /// As the last two fields of [`Replayed`].
    found: [bool; 2],
}

impl ValueWatcher<'_> {
    fn compare(&mut self, vars: &[Value]) {
        self.watched += vars.len();
        let mut values = vars.iter().zip(self.before.iter().zip(self.after));
        self.found[0] |=
            self.watched > MOST_WATCHED || values.any(|(value, (before, after))| value != before && value != after);
        self.found[1] |= self.watched <= MOST_WATCHED && vars == self.after;
    }
}

impl Observer for ValueWatcher<'_> {
    fn enter(&mut self, _: PartId) {}

    fn visit(&mut self, _: u32, vars: &[Value], _: Option<StateKeyWriter>) {
        self.compare(vars);
    }
}

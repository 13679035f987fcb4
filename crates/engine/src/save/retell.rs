//! Brings a save's text up to date after the game is edited.
//!
//! Each remembered input is given again to the checkpoint before it. If that arrives at the same place, what it shows
//! replaces the saved text, so a mended sentence is mended in the scrollback too. The saved states themselves stand,
//! with one exception: where play had stopped and the edit lets it go on.

use talefold_core::{Event, Input, name};

use crate::Game;
use crate::playthrough::Checkpoint;
use crate::state::{State, Status};

pub(super) struct Remembered {
    pub(super) checkpoint: Checkpoint,
    /// The words of its answer, when it was saved.
    pub(super) words: Option<String>,
}

/// `remembered` is in order, the oldest first.
pub(super) fn retell(game: &Game, origin: &State, remembered: &mut [Remembered]) {
    if let Some(first) = remembered.first_mut().filter(|first| first.checkpoint.turn == 0) {
        take_up(game, Checkpoint::opening(game, origin), &mut first.checkpoint);
    }
    for index in 1..remembered.len() {
        let [earlier, later] = &mut remembered[index - 1..=index] else { continue };
        let (before, after) = (&mut earlier.checkpoint, &mut later.checkpoint);
        let is_typed = matches!(before.answer, Some(Input::Say(_)));
        if !is_typed {
            before.answer = earlier.words.as_deref().and_then(|words| same_answer(game, before, words, &after.state));
        }
        let follows = before.turn.checked_add(1) == Some(after.turn);
        let again = before.answer.as_ref().filter(|_| follows).and_then(|input| before.next(game, input).ok());
        if let Some(again) = again.filter(|again| !is_typed || does_the_same(again, after)) {
            take_up(game, again, after);
        }
    }
}

/// A typed line may now match another rule, or list other rules, and then what it showed at the time must stand.
fn does_the_same(again: &Checkpoint, saved: &Checkpoint) -> bool {
    let is_notice = |event: &&Event| matches!(event, Event::Notice { .. });
    let has_same_notices = again.events.iter().filter(is_notice).eq(saved.events.iter().filter(is_notice));
    matches!(saved.state.status, Status::Faulted(_)) || (again.state == saved.state && has_same_notices)
}

/// The input that now means what the player chose: by its words, by words like them, or by where it leads.
fn same_answer(game: &Game, at: &Checkpoint, words: &str, led_to: &State) -> Option<Input> {
    let offers = at.state.prompt(game).offers();
    let is_same_input = |input: &Input| at.answer.as_ref() == Some(input);
    let same_words = || offers.iter().filter(|(_, offered)| offered.text == words).map(|(input, _)| input);
    let leads_there = |input: &&Input| at.next(game, input).is_ok_and(|next| next.state == *led_to);
    let found = same_words().find(|input| is_same_input(input)).or_else(|| same_words().next());
    let found =
        found.or_else(|| name::nearest(words, offers.iter().map(|(input, offered)| (offered.text.as_str(), input))));
    found.or_else(|| at.answer.as_ref().filter(leads_there)).cloned()
}

fn take_up(game: &Game, again: Checkpoint, saved: &mut Checkpoint) {
    let is_same_place = saved.state.place(game) == again.state.place(game);
    match (&saved.state.status, &again.state.status) {
        (Status::Playing, Status::Playing) | (Status::Ended(_), Status::Ended(_)) if is_same_place => {
            (saved.events, saved.music, saved.state.status) = (again.events, again.music, again.state.status);
        }
        (Status::Faulted(_), _) | (Status::Ended(_), Status::Playing | Status::Ended(_)) if saved.answer.is_none() => {
            *saved = again
        }
        _ => {}
    }
}

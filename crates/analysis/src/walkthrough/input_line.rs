//! Writes an input as a line of a walkthrough, and parses it back. A line names an option by its words, so that it
//! still works when the options are reordered.

use talefold_core::json::Json;
use talefold_core::name::{key, reworded};
use talefold_core::{LineMeaning, Seat, quote};
use talefold_engine::tools::Skip;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Input, Playthrough, Prompt, Value};

/// A line that has been parsed.
pub(super) struct ParsedInput {
    pub(super) input: Input,
    /// Whether the line's words may be out of date, so that it is to be written afresh.
    pub(super) is_reworded: bool,
}

/// The text as it is, or as a JSON string if it would not be read back the same without quotes.
pub(super) fn on_one_line(text: &str) -> String {
    let is_plain =
        text == text.trim() && !text.is_empty() && !text.starts_with('"') && !text.contains(char::is_control);
    if is_plain { text.to_owned() } else { Json::from(text).to_string() }
}

pub(super) fn unquoted(written: &str) -> String {
    serde_json::from_str(written).unwrap_or_else(|_| written.to_owned())
}

/// The inputs on offer, each with words that no other has.
pub(super) fn named_offers(prompt: &Prompt) -> Vec<(Input, String)> {
    let mut named: Vec<(Input, String)> = Vec::new();
    for (index, (input, words)) in prompt.offers().into_iter().enumerate() {
        let words = prompt.offer_name(index, words.text);
        let mut numbered = (1..).map(|count| if count == 1 { words.clone() } else { format!("{words} ({count})") });
        named.extend(numbered.find(|name| named.iter().all(|(_, taken)| taken != name)).map(|name| (input, name)));
    }
    named
}

fn prompt_for(play: &Playthrough, seat: Option<u8>) -> Prompt {
    play.state().prompt_for(play.game(), seat.map_or(Seat::Asked, Seat::At))
}

/// The line for an input that is about to be given.
pub(super) fn write_input(input: &Input, play: &Playthrough) -> String {
    if let Some(line) = input.to_line() {
        return format!("> {line}");
    }
    let (seat, input) = match input {
        Input::Say(line) => return format!("> {}", on_one_line(line)),
        Input::Restart => return ">! restart".to_owned(),
        Input::Undo(count) => return format!(">! undo {count}"),
        Input::Checkpoint(name) => return format!(">! checkpoint {}", on_one_line(name)),
        Input::Skip(skip) if skip.set.is_empty() => return format!(">> {}", on_one_line(&skip.outcome)),
        Input::Skip(skip) => return format!(">> {} {}", on_one_line(&skip.outcome), input.to_value()["set"]),
        Input::ChooseFor { seat, index } => (Some(*seat), &Input::Choose(*index)),
        _ => (None, input),
    };
    let words =
        named_offers(&prompt_for(play, seat)).into_iter().find(|(offered, _)| offered == input).map(|(_, words)| words);
    let player = seat.map(|seat| (u32::from(seat) + 1).to_string());
    format!(">{} {}", player.unwrap_or_default(), on_one_line(&words.unwrap_or_default()))
}

/// The error is a message and a hint. `were_listed` says whether an option with these words was on offer when the
/// walkthrough was recorded.
pub(super) fn parse_input(
    line: &str,
    play: &Playthrough,
    were_listed: impl Fn(&str) -> bool,
) -> Result<ParsedInput, (String, String)> {
    let exactly = |input| Ok(ParsedInput { input, is_reworded: false });
    if let Some(rest) = line.strip_prefix(">>") {
        let wrong = || {
            (
                format!("{} is not an outcome with its variables", quote(rest.trim())),
                r#"Write it like `>> won {"gold":3}`."#.into(),
            )
        };
        return exactly(Input::Skip(read_skip(rest.trim()).ok_or_else(wrong)?.into()));
    }
    if let Some(input) = line.strip_prefix(">! ").and_then(read_going_back) {
        return exactly(input);
    }
    let rest = &line[1..];
    let seated =
        rest.split_once(' ').and_then(|(player, words)| Some((player.parse::<u8>().ok()?.checked_sub(1), words)));
    let (seat, words) = seated.filter(|_| prompt_for(play, None).has_seats()).unwrap_or((None, rest));
    let (words, prompt) = (unquoted(words.trim()), prompt_for(play, seat));
    if let Prompt::End { outcome, .. } = &prompt {
        let hint = "Take out the lines from here on, or record it again.";
        return Err((format!("the game has already ended, in {}", quote(outcome)), hint.into()));
    }
    match prompt.read_line(&words) {
        Some(LineMeaning::Exactly(input)) => return exactly(input),
        Some(LineMeaning::Annotated(input)) => return Ok(ParsedInput { input, is_reworded: true }),
        Some(LineMeaning::Wrong { message, hint }) => return Err((message, hint)),
        None => {}
    }
    let offers = named_offers(&prompt);
    let is_meant = |name: &str| key(name) == key(&words);
    let same =
        offers.iter().find(|(_, name)| *name == words).or_else(|| offers.iter().find(|(_, name)| is_meant(name)));
    let new = || offers.iter().filter(|(_, name)| !were_listed(name) && matches!(prompt, Prompt::Choice { .. }));
    let begun: Vec<&Input> =
        new().filter(|(_, name)| key(name).starts_with(&key(&words))).map(|(input, _)| input).collect();
    let input = same.map(|(input, _)| input).or(begun.first().copied().filter(|_| begun.len() == 1));
    let input = input.or_else(|| reworded(&words, new().map(|(input, name)| (name.as_str(), input))));
    let input = match (input, seat) {
        (Some(Input::Choose(index)), Some(seat)) => Input::ChooseFor { seat, index: *index },
        (Some(input), _) => input.clone(),
        (None, _) => {
            let locked = if let Prompt::Choice { locked, .. } = &prompt { &locked[..] } else { &[] };
            let why = if locked.iter().any(|option| is_meant(&option.words.text)) { "locked" } else { "not on offer" };
            let listed: Vec<String> = offers.iter().take(12).map(|(_, name)| quote(name)).collect();
            return Err((
                format!("{} is {why}", quote(&words)),
                format!("Change this line to one of {}, or record it again.", listed.join(", ")),
            ));
        }
    };
    Ok(ParsedInput { input, is_reworded: same.is_none() })
}

fn read_going_back(written: &str) -> Option<Input> {
    match written.trim().split_once(' ') {
        None => (written.trim() == "restart").then_some(Input::Restart),
        Some(("undo", count)) => count.trim().parse().ok().map(Input::Undo),
        Some(("checkpoint", name)) => Some(Input::Checkpoint(unquoted(name.trim()))),
        _ => None,
    }
}

fn read_skip(written: &str) -> Option<Skip> {
    let (outcome, set) = match written.find(" {").filter(|_| written.ends_with('}')) {
        Some(at) => (&written[..at], serde_json::from_str(&written[at..]).ok()?),
        None => (written, serde_json::Map::new()),
    };
    let set = set.iter().map(|(name, value)| (name.clone(), Value::from_json(value))).collect();
    (!outcome.is_empty()).then(|| Skip { outcome: unquoted(outcome.trim()), set })
}

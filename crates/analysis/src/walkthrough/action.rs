//! An input as a line of a walkthrough. It names an option by its words, so that it outlives a change of order.

use talefold_core::geometry::Point;
use talefold_core::json::Json;
use talefold_core::name::{key, reworded};
use talefold_core::{Seat, Side, Skip, Tick, quote};
use talefold_engine::{Input, Playthrough, Prompt, Value};

const TICK_FORM: &str = "A fight takes a time and what is held, as in `> 500 ms, move 1 0, attack`. To pass over a dungeon that a story plays, write `>> won`.";

/// What a line turned out to mean.
pub(super) struct Meaning {
    pub(super) input: Input,
    /// Whether the option's words have changed a little since the line was written, or only their start was.
    pub(super) is_reworded: bool,
}

/// In quotes, if it would not come back the same from a line without them.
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
    for (input, words) in prompt.offers() {
        let words = match input {
            Input::Swipe(side) if words.text != side.name() => format!("{}: {}", side.name(), words.text),
            _ => words.text,
        };
        let mut numbered = (1..).map(|count| if count == 1 { words.clone() } else { format!("{words} ({count})") });
        named.extend(numbered.find(|name| named.iter().all(|(_, taken)| taken != name)).map(|name| (input, name)));
    }
    named
}

fn prompt_for(play: &Playthrough, seat: Option<u8>) -> Prompt {
    play.state().prompt_for(play.game(), seat.map_or(Seat::Asked, Seat::At))
}

/// The line for an input that is about to be given.
pub(super) fn written(input: &Input, play: &Playthrough) -> String {
    let (seat, input) = match input {
        Input::Say(line) => return format!("> {}", on_one_line(line)),
        Input::Tick(tick) => return written_tick(tick),
        Input::Skip(skip) if skip.set.is_empty() => return format!(">> {}", on_one_line(&skip.outcome)),
        Input::Skip(skip) => return format!(">> {} {}", on_one_line(&skip.outcome), input.to_value()["set"]),
        Input::ChooseFor { seat, index } => (Some(*seat), &Input::Choose(*index)),
        _ => (None, input),
    };
    let words = named_offers(&prompt_for(play, seat)).into_iter().find(|(own, _)| own == input).map(|(_, words)| words);
    let player = seat.map(|seat| (u32::from(seat) + 1).to_string());
    format!(">{} {}", player.unwrap_or_default(), on_one_line(&words.unwrap_or_default()))
}

fn exactly(number: f64) -> String {
    if number != 0.0 && number.abs() < 1e-6 { format!("{number:e}") } else { number.to_string() }
}

pub(super) fn written_tick(tick: &Tick) -> String {
    let place =
        |name: &str, point: Option<Point>| point.map(|Point(x, y)| format!("{name} {} {}", exactly(x), exactly(y)));
    let held = |name: &str, is_held: bool| is_held.then(|| name.to_owned());
    let walk = place("move", Some(tick.walk).filter(|walk| *walk != Point::ZERO));
    let pieces = [Some(format!("{} ms", tick.ms)), place("click", tick.click), walk, place("aim", tick.aim)];
    let pieces = pieces.into_iter().chain([held("attack", tick.attack), held("dash", tick.dash)]);
    format!("> {}", pieces.flatten().collect::<Vec<_>>().join(", "))
}

/// The error is a message and a hint. `were_listed` says of an option's words whether they were there all along.
pub(super) fn meaning(
    line: &str,
    play: &Playthrough,
    were_listed: impl Fn(&str) -> bool,
) -> Result<Meaning, (String, String)> {
    let exactly = |input| Ok(Meaning { input, is_reworded: false });
    if let Some(rest) = line.strip_prefix(">>") {
        let wrong = || {
            (
                format!("{} is not an outcome with its variables", quote(rest.trim())),
                r#"Write it like `>> won {"gold":3}`."#.into(),
            )
        };
        return exactly(Input::Skip(read_skip(rest.trim()).ok_or_else(wrong)?.into()));
    }
    let rest = &line[1..];
    let seated =
        rest.split_once(' ').and_then(|(player, words)| Some((player.parse::<u8>().ok()?.checked_sub(1), words)));
    let (seat, words) = seated.filter(|_| play.tabletop().is_some()).unwrap_or((None, rest));
    let (words, prompt) = (unquoted(words.trim()), prompt_for(play, seat));
    match &prompt {
        Prompt::Line(_) => return exactly(Input::Say(words)),
        Prompt::Dungeon(_) => {
            return exactly(Input::Tick(
                read_tick(&words)
                    .ok_or_else(|| (format!("{} is no move in a fight", quote(&words)), TICK_FORM.into()))?,
            ));
        }
        Prompt::End { outcome, .. } => {
            return Err((
                format!("the game has already ended, in {}", quote(outcome)),
                "Take out the lines from here on, or record it again.".into(),
            ));
        }
        Prompt::Swipe(_) => {
            let named = key(words.split(':').next().unwrap_or_default());
            if let Some(side) = Side::BOTH.into_iter().find(|side| side.name() == named) {
                return exactly(Input::Swipe(side));
            }
        }
        _ => {}
    }
    let offers = named_offers(&prompt);
    let is_meant = |own: &str| {
        key(own) == key(&words)
            || own
                .split_once(": ")
                .is_some_and(|(_, hint)| key(hint) == key(&words) && matches!(prompt, Prompt::Swipe(_)))
    };
    let same = offers.iter().find(|(_, own)| *own == words).or_else(|| offers.iter().find(|(_, own)| is_meant(own)));
    let new = || offers.iter().filter(|(_, own)| !were_listed(own) && matches!(prompt, Prompt::Choice { .. }));
    let begun: Vec<&Input> =
        new().filter(|(_, own)| key(own).starts_with(&key(&words))).map(|(input, _)| input).collect();
    let input = same.map(|(input, _)| input).or(begun.first().copied().filter(|_| begun.len() == 1));
    let input = input.or_else(|| reworded(&words, new().map(|(input, own)| (own.as_str(), input))));
    let input = match (input, seat) {
        (Some(Input::Choose(index)), Some(seat)) => Input::ChooseFor { seat, index: *index },
        (Some(input), _) => input.clone(),
        (None, _) => {
            let listed: Vec<String> = offers.iter().take(12).map(|(_, own)| quote(own)).collect();
            return Err((
                format!("{} is not on offer", quote(&words)),
                format!("Change this line to one of {}, or record it again.", listed.join(", ")),
            ));
        }
    };
    Ok(Meaning { input, is_reworded: same.is_none() })
}

fn read_skip(written: &str) -> Option<Skip> {
    let (outcome, set) = match written.find(" {").filter(|_| written.ends_with('}')) {
        Some(at) => (&written[..at], serde_json::from_str(&written[at..]).ok()?),
        None => (written, serde_json::Map::new()),
    };
    let set = set.iter().map(|(name, value)| (name.clone(), Value::from_json(value))).collect();
    (!outcome.is_empty()).then(|| Skip { outcome: unquoted(outcome.trim()), set })
}

fn read_tick(written: &str) -> Option<Tick> {
    let (mut tick, written) = (Tick::of(f64::NAN), written.to_lowercase());
    for piece in written.split(',') {
        let point = |x: &str, y: &str| Some(Point(x.parse().ok()?, y.parse().ok()?));
        match piece.split_whitespace().collect::<Vec<_>>()[..] {
            [ms, "ms"] => tick.ms = ms.parse().ok()?,
            ["click", x, y] => tick.click = Some(point(x, y)?),
            ["move", x, y] => tick.walk = point(x, y)?,
            ["aim", x, y] => tick.aim = Some(point(x, y)?),
            ["attack"] => tick.attack = true,
            ["dash"] => tick.dash = true,
            _ => return None,
        }
    }
    tick.ms.is_finite().then_some(tick)
}

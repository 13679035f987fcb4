//! What a player is shown after an input, as plain lines.

use talefold_core::{Locked, Markup, TagValue};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Playthrough, Prompt};

use super::input_line::{named_offers, on_one_line};

/// Each line is trimmed, and none is empty.
pub(super) fn transcript_lines(play: &Playthrough) -> Vec<String> {
    if play.is_mid_action() {
        return Vec::new();
    }
    let frame = play.frame();
    let mut lines: Vec<String> = frame.events.iter().filter_map(event_line).collect();
    match &frame.prompt {
        Prompt::End { outcome, .. } => lines.push(format!("(the end: {outcome})")),
        Prompt::Fault { message, file, line, .. } => lines.push(format!("(a fault at {file}:{line}: {message})")),
        prompt => lines.extend(prompt.transcript(frame.at)),
    }
    if let Prompt::Ask(ask) = &frame.prompt {
        lines.push(tags_line(&ask.markup));
    }
    if frame.prompt.lists_offers() {
        lines.extend(offer_lines(&frame.prompt));
    }
    let each_line =
        lines.iter().flat_map(|text| text.split(['\n', '\r'])).map(|line| line.replace(char::is_control, " "));
    each_line
        .map(|line| talefold_compiler::tidy_spaces(line).trim().to_owned())
        .filter(|line| !line.is_empty())
        .collect()
}

pub(super) fn listed(words: &str) -> String {
    format!("- {}", on_one_line(words))
}

/// Each offer is followed by its tags, on a line of their own so that a change to them leaves its name as it was.
fn offer_lines(prompt: &Prompt) -> Vec<String> {
    let locked = if let Prompt::Choice { locked, .. } = prompt { &locked[..] } else { &[] };
    let (mut locked, mut lines) = (locked.iter().peekable(), Vec::new());
    for (index, ((_, name), (_, choice))) in named_offers(prompt).iter().zip(prompt.offers()).enumerate() {
        lines.extend(std::iter::from_fn(|| locked.next_if(|option| option.before <= index)).flat_map(locked_lines));
        lines.extend([listed(name), tags_line(&choice.markup)]);
    }
    lines.extend(locked.flat_map(locked_lines));
    lines
}

fn locked_lines(Locked { words, reason, .. }: &Locked) -> [String; 2] {
    let reason = if reason.is_empty() { String::new() } else { format!(": {reason}") };
    [format!("{} (locked{reason})", listed(&words.text)), tags_line(&words.markup)]
}

/// Empty if there are none.
fn tags_line(markup: &Markup) -> String {
    let written = |(name, value): (&String, &TagValue)| match value {
        TagValue::Text(text) => format!("{name} {text}"),
        TagValue::Flag(_) => name.clone(),
    };
    let tags: Vec<String> = markup.tags.iter().map(written).collect();
    if tags.is_empty() { String::new() } else { format!("(tags: {})", tags.join(", ")) }
}

fn event_line(event: &Event) -> Option<String> {
    Some(match event {
        Event::Text { text, markup, .. } => {
            let speaker = markup.speaker.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            format!("{speaker}{text}\n{}", tags_line(markup))
        }
        Event::Sound { src, .. } => format!("(sound: {src})"),
        Event::Background { src, .. } => format!("(background: {})", src.as_deref().unwrap_or("none")),
        Event::Pause { seconds: Some(seconds), .. } => format!("(pause: {seconds})"),
        Event::Pause { .. } => "(pause)".to_owned(),
        Event::Award(award) => format!("(award: {})", award.name),
        Event::Checkpoint { name, .. } => format!("(checkpoint: {name})"),
        Event::Notice { text, .. } => format!("({text})"),
        Event::Image { src, .. } => format!("(picture: {src})"),
        Event::Music { src, .. } => format!("(music: {})", src.as_deref().unwrap_or("none")),
        Event::Score { value, .. } => format!("(score: {value})"),
        Event::Part(join) => match &join.outcome {
            Some(outcome) => format!("(back in {}, with the outcome {outcome})", join.part),
            None => format!("(into {})", join.part),
        },
        _ => return None,
    })
}

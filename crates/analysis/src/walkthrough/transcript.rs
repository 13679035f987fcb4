//! What a player is shown after an input, as plain lines.

use talefold_core::html::paragraphs;
use talefold_engine::{Event, Playthrough, Prompt};

use super::action::{named_offers, on_one_line};

/// Each is trimmed, and none is empty.
pub(super) fn shown(play: &Playthrough) -> Vec<String> {
    if play.is_fighting_on() {
        return Vec::new();
    }
    let frame = play.frame();
    let mut lines: Vec<String> = frame.events.iter().filter_map(told).collect();
    match &frame.prompt {
        Prompt::Swipe(card) => {
            let meters = card.meters.iter().map(|meter| format!("{} {:.0}%", meter.name, meter.level * 100.0));
            lines.extend((!card.meters.is_empty()).then(|| format!("({})", meters.collect::<Vec<_>>().join(", "))));
            lines.extend(paragraphs(&card.html));
        }
        Prompt::Dungeon(_) => lines.push(format!("(a fight in {})", frame.at)),
        Prompt::End { outcome, .. } => lines.push(format!("(the end: {outcome})")),
        Prompt::Fault { message, file, line, .. } => lines.push(format!("(a fault at {file}:{line}: {message})")),
        _ => {}
    }
    // A table's options are many, and its log tells the same story.
    if !matches!(frame.prompt, Prompt::Table(_)) {
        lines.extend(named_offers(&frame.prompt).iter().map(|(_, words)| listed(words)));
    }
    let each_line =
        lines.iter().flat_map(|text| text.split(['\n', '\r'])).map(|line| line.replace(char::is_control, " "));
    each_line.map(|line| talefold_core::tidy_spaces(line).trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

pub(super) fn listed(words: &str) -> String {
    format!("- {}", on_one_line(words))
}

fn told(event: &Event) -> Option<String> {
    Some(match event {
        Event::Text { text, .. } => text.clone(),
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

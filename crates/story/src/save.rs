//! Writes a reader's place by name, and finds it again in a story that may have been edited since.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use talefold_core::{Unrestorable, name};
use talefold_lang::Counters;

use crate::program::{Detour, Story};
use crate::state::{Counts, StoryState, Waiting};

#[derive(Serialize, Deserialize)]
struct Saved {
    at: String,
    /// Present while the reader is at the section's options: the random picks that decided them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choosing: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    playing: Option<SavedDetour>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    returns: Vec<SavedDetour>,
    visits: BTreeMap<String, u32>,
    /// For each choice with a `once` used, all its options and whether each was. Knowing the unused ones too is what
    /// tells a reworded option from a neighbour that merely resembles a removed one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    once: BTreeMap<String, BTreeMap<String, bool>>,
}

#[derive(Serialize, Deserialize)]
struct SavedDetour {
    from: String,
    to: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    option: Option<String>,
    /// Which of those that match in all else, from 0.
    nth: usize,
}

pub(crate) fn save(story: &Story, state: &StoryState) -> Json {
    let name = |section: u32| story.sections[section as usize].name.to_string();
    let once = story.option_names.iter().filter_map(|(section, labels)| {
        let taken = || story.sections[*section as usize].options.clone().map(|option| state.counts.is_taken(option));
        taken().any(|is_taken| is_taken).then(|| (name(*section), labels.iter().cloned().zip(taken()).collect()))
    });
    let saved = Saved {
        at: name(state.section),
        choosing: if let Waiting::Choice { picks } = &state.waiting { Some(picks.clone()) } else { None },
        playing: if let Waiting::Part(detour) = state.waiting { Some(save_detour(story, detour)) } else { None },
        returns: state.returns.iter().map(|detour| save_detour(story, *detour)).collect(),
        visits: state.counts.visits.iter().map(|(section, count)| (name(*section), *count)).collect(),
        once: once.collect(),
    };
    serde_json::to_value(saved).unwrap_or_default()
}

/// The detours that leave from a section, each with its index.
fn detours_from(story: &Story, section: u32) -> impl Iterator<Item = (u32, &Detour)> {
    let first = story.detours.partition_point(|detour| detour.section < section);
    (first as u32..).zip(&story.detours[first..]).take_while(move |(_, detour)| detour.section == section)
}

fn save_detour(story: &Story, index: u32) -> SavedDetour {
    let detour = &story.detours[index as usize];
    let earlier = detours_from(story, detour.section).take_while(|(other, _)| *other < index);
    SavedDetour {
        from: story.sections[detour.section as usize].name.to_string(),
        to: detour.to.clone(),
        option: detour.option.clone(),
        nth: earlier.filter(|(_, other)| other.to == detour.to && other.option == detour.option).count(),
    }
}

pub(crate) fn restore(story: &Story, saved: &Json) -> Result<StoryState, Unrestorable> {
    let saved = Saved::deserialize(saved).map_err(|_| Unrestorable::Damaged)?;
    find_state(story, saved).ok_or(Unrestorable::PlaceIsGone)
}

fn find_state(story: &Story, saved: Saved) -> Option<StoryState> {
    let section = story.names.find_saved(&saved.at)?;
    let waiting = match (saved.choosing, &saved.playing) {
        (Some(_), _) if story.sections[section as usize].options.is_empty() => return None,
        (Some(picks), _) => Waiting::Choice { picks },
        (None, Some(detour)) => Waiting::Part(find_detour(story, detour)?),
        (None, None) => Waiting::Nothing,
    };
    let returns = saved.returns.iter().map(|detour| find_detour(story, detour)).collect::<Option<_>>()?;
    let mut counts = Counts::default();
    for (name, count) in &saved.visits {
        if let Some(section) = story.names.find_saved(name) {
            counts.add_visits(section, *count);
        }
    }
    for (name, options) in &saved.once {
        if let Some(section) = story.names.find_saved(name) {
            restore_once(story, section, options, &mut counts);
        }
    }
    Some(StoryState { section, waiting, returns, counts })
}

fn find_detour(story: &Story, saved: &SavedDetour) -> Option<u32> {
    let goes_there = |detour: &Detour| match story.names.find_saved(&saved.to) {
        Some(section) => story.names.find(&detour.to) == Some(section),
        None => name::key(&detour.to) == name::key(&saved.to),
    };
    let from = story.names.find_saved(&saved.from)?;
    let candidates: Vec<_> = detours_from(story, from)
        .filter(|(_, detour)| goes_there(detour) && detour.option.is_some() == saved.option.is_some())
        .collect();
    let labels = || candidates.iter().filter_map(|(_, detour)| detour.option.as_deref());
    let option = saved.option.as_deref().and_then(|old| {
        let only = labels().next().filter(|first| labels().all(|label| label == *first));
        labels().find(|label| *label == old).or_else(|| name::nearest_of(old, labels())).or(only)
    });
    let matching = candidates.iter().filter(|(_, detour)| detour.option.as_deref() == option);
    matching.take(saved.nth.saturating_add(1)).last().map(|(index, _)| *index)
}

fn restore_once(story: &Story, section: u32, old: &BTreeMap<String, bool>, counts: &mut Counts) {
    let Ok(found) = story.option_names.binary_search_by_key(&section, |(section, _)| *section) else { return };
    let labels = story.option_names[found].1.iter().map(String::as_str);
    let options = labels
        .zip(story.sections[section as usize].options.clone())
        .filter(|(_, option)| story.options[*option as usize].is_once);
    let (kept, new): (Vec<_>, Vec<_>) = options.partition(|(label, _)| old.contains_key(*label));
    let gone = old.iter().filter(|(label, _)| !story.option_names[found].1.contains(label));
    let gone: Vec<_> = gone.map(|(label, was_taken)| (label.as_str(), *was_taken)).collect();
    let kept = kept.into_iter().filter(|(label, _)| old[*label]);
    let reworded = new.into_iter().filter(|(label, _)| name::nearest(label, gone.iter().copied()) == Some(true));
    kept.chain(reworded).for_each(|(_, option)| counts.take(option));
}

//! Writes a reader's place by name, and finds it again in a story that may have been edited since.

use talefold_core::json::{self, Json, Map, object, optional};
use talefold_core::{Unrestorable, name};
use talefold_lang::Counters;

use crate::program::{Detour, Story};
use crate::state::{Counts, StoryState, Waiting};

struct Saved<'a> {
    at: &'a str,
    /// Present while the reader is at the section's options: the random picks that decided them.
    choosing: Option<Vec<u32>>,
    playing: Option<SavedDetour<'a>>,
    returns: Vec<SavedDetour<'a>>,
    /// A count for each section.
    visits: &'a Map<String, Json>,
    /// For each choice with a `once` used, all its options and whether each was. Knowing the unused ones too is what
    /// tells a reworded option from a neighbour that merely resembles a removed one.
    once: &'a Map<String, Json>,
}

pub(crate) struct SavedDetour<'a> {
    from: &'a str,
    to: &'a str,
    option: Option<&'a str>,
    /// Which of those that match in all else, from 0.
    nth: u32,
}

impl<'a> Saved<'a> {
    fn read(saved: &'a Json) -> Option<Self> {
        let (visits, once) = (saved["visits"].as_object()?, saved["once"].as_object()?);
        (visits.values().all(|count| json::count(count).is_some()) && once.values().all(Json::is_object)).then_some(
            Saved {
                at: saved["at"].as_str()?,
                choosing: optional(&saved["choosing"], |picks| json::list(picks, json::count))?,
                playing: optional(&saved["playing"], SavedDetour::read)?,
                returns: json::list(&saved["returns"], SavedDetour::read)?,
                visits,
                once,
            },
        )
    }
}

impl<'a> SavedDetour<'a> {
    pub(crate) fn read(saved: &'a Json) -> Option<Self> {
        let (from, to) = (saved["from"].as_str()?, saved["to"].as_str()?);
        Some(SavedDetour {
            from,
            to,
            option: optional(&saved["option"], Json::as_str)?,
            nth: json::count(&saved["nth"])?,
        })
    }
}

pub(crate) fn save(story: &Story, state: &StoryState) -> Json {
    let name = |section: u32| &*story.sections[section as usize].name;
    let once = story.option_names.iter().filter_map(|(section, labels)| {
        let taken = || story.sections[*section as usize].options.clone().map(|option| state.counts.is_taken(option));
        let options = || json::map(labels.iter().map(String::as_str).zip(taken().map(Json::Bool)));
        taken().any(|is_taken| is_taken).then(|| (name(*section), options()))
    });
    let waiting = match &state.waiting {
        Waiting::Choice { picks, .. } => ("choosing", picks.as_slice().into()),
        Waiting::Part(detour) => ("playing", save_detour(story, *detour)),
        Waiting::Nothing => ("", Json::Null),
    };
    object([
        ("at", name(state.section).into()),
        waiting,
        ("returns", state.returns.iter().map(|detour| save_detour(story, *detour)).collect()),
        ("visits", json::map(state.counts.visits.iter().map(|(section, count)| (name(*section), (*count).into())))),
        ("once", json::map(once)),
    ])
}

/// The detours that leave from a section, each with its index.
pub(crate) fn detours_from(story: &Story, section: u32) -> impl Iterator<Item = (u32, &Detour)> {
    let first = story.detours.partition_point(|detour| detour.section < section);
    (first as u32..).zip(&story.detours[first..]).take_while(move |(_, detour)| detour.section == section)
}

pub(crate) fn save_detour(story: &Story, index: u32) -> Json {
    let detour = &story.detours[index as usize];
    let earlier = detours_from(story, detour.section).take_while(|(other, _)| *other < index);
    object([
        ("from", (*story.sections[detour.section as usize].name).into()),
        ("to", detour.to.as_str().into()),
        ("option", detour.option.as_deref().into()),
        ("nth", earlier.filter(|(_, other)| other.to == detour.to && other.option == detour.option).count().into()),
    ])
}

pub(crate) fn restore(story: &Story, saved: &Json) -> Result<StoryState, Unrestorable> {
    find_state(story, Saved::read(saved).ok_or(Unrestorable::Damaged)?).ok_or(Unrestorable::PlaceIsGone)
}

fn find_state(story: &Story, saved: Saved) -> Option<StoryState> {
    let section = story.names.find_saved(saved.at)?;
    let options = story.sections[section as usize].options.clone();
    let waiting = match (saved.choosing, &saved.playing) {
        (Some(_), _) if options.is_empty() => return None,
        (Some(picks), _) => Waiting::Choice { options, picks },
        (None, Some(detour)) => Waiting::Part(find_detour(story, detour)?),
        (None, None) => Waiting::Nothing,
    };
    let returns = saved.returns.iter().map(|detour| find_detour(story, detour)).collect::<Option<_>>()?;
    let mut counts = Counts::default();
    for (name, count) in saved.visits {
        if let Some(section) = story.names.find_saved(name) {
            counts.add_visits(section, json::count(count)?);
        }
    }
    for (name, options) in saved.once {
        if let Some(section) = story.names.find_saved(name) {
            restore_once(story, section, options.as_object()?, &mut counts);
        }
    }
    Some(StoryState { section, waiting, returns, counts })
}

pub(crate) fn find_detour(story: &Story, saved: &SavedDetour) -> Option<u32> {
    let goes_there = |detour: &Detour| match story.names.find_saved(saved.to) {
        Some(section) => story.names.find(&detour.to) == Some(section),
        None => story.names.is_same_file(saved.to, &detour.to),
    };
    let from = story.names.find_saved(saved.from)?;
    let candidates: Vec<_> = detours_from(story, from)
        .filter(|(_, detour)| goes_there(detour) && detour.option.is_some() == saved.option.is_some())
        .collect();
    let labels = || candidates.iter().filter_map(|(_, detour)| detour.option.as_deref());
    let option = saved.option.and_then(|old| {
        let only = labels().next().filter(|first| labels().all(|label| label == *first));
        labels().find(|label| *label == old).or_else(|| name::nearest_of(old, labels())).or(only)
    });
    let matching = candidates.iter().filter(|(_, detour)| detour.option.as_deref() == option);
    matching.take(saved.nth.saturating_add(1) as usize).last().map(|(index, _)| *index)
}

pub(crate) fn restore_once(story: &Story, section: u32, old: &Map<String, Json>, counts: &mut Counts) {
    let Ok(found) = story.option_names.binary_search_by_key(&section, |(section, _)| *section) else { return };
    let labels = story.option_names[found].1.iter().map(String::as_str);
    let options = labels
        .zip(story.sections[section as usize].options.clone())
        .filter(|(_, option)| story.options[*option as usize].is_once);
    let (kept, new): (Vec<_>, Vec<_>) = options.partition(|(label, _)| old.contains_key(*label));
    let gone =
        old.iter().filter(|(label, was_taken)| **was_taken == true && !story.option_names[found].1.contains(label));
    let reworded = gone.filter_map(|(label, _)| name::reworded(label, new.iter().map(|option| (option.0, *option))));
    let kept = kept.into_iter().filter(|(label, _)| old[*label] == true);
    kept.chain(reworded).for_each(|(_, option)| counts.take(option));
}

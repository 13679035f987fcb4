//! Tells an author what saves made in an older story will lose in this one.

use talefold_core::edition::{gone, likely_new_name, loses, moves};
use talefold_core::{Problem, json, quote};

use crate::program::{Detour, Story};
use crate::save::{SavedDetour, detours_from, find_detour, restore_once, save_detour};
use crate::state::Counts;

/// Tries each place where a reader of the old story could be waiting, and each thing that it could have counted.
pub(crate) fn losses(story: &Story, old: &Story) -> Vec<Problem> {
    let mut losses = Vec::new();
    let new = story.sections.iter().map(|section| &*section.name).filter(|name| old.names.find(name).is_none());
    let new: Vec<&str> = new.collect();
    let counted: Vec<u32> = old.code.places_counted().collect();
    for (index, section) in (0..).zip(&old.sections) {
        let (name, is_choice) = (quote(&section.name), !section.options.is_empty());
        let Some(now) = story.names.find_saved(&section.name) else {
            let likely = likely_new_name(&section.name, new.iter().copied());
            let hint =
                format!("If it was renamed, put `~ was \"{}\"` under the header of {}.", section.name, quote(likely));
            if is_choice || detours_from(old, index).next().is_some() {
                losses.push(gone(section.header, "section", &section.name).hint(hint));
            } else if counted.contains(&index) {
                losses.push(
                    loses(section.header, format!("the section {name} is gone, so saves forget their visits to it"))
                        .hint(hint),
                );
            }
            continue;
        };
        if is_choice && story.sections[now as usize].options.is_empty() {
            let message = format!("{name} has no options now, so a player who saved there will be moved back");
            losses.push(moves(section.header, message).hint("Give this name to the choice that they should come to."));
        }
        for (detour, Detour { span, to, .. }) in detours_from(old, index) {
            if SavedDetour::read(&save_detour(old, detour)).and_then(|saved| find_detour(story, &saved)).is_none() {
                let message = format!(
                    "{name} no longer goes to {} here, so a player who saved in that will be moved back",
                    quote(to)
                );
                losses
                    .push(moves(*span, message).hint("Keep the line in this section, or tell of a rename with `was`."));
            }
        }
        losses.extend(once_offered_again(story, now, old, index).map(|label| {
            let message = format!(
                "the `once` option {} of {name} is gone, and a new one will be offered to those who took it",
                quote(label)
            );
            loses(section.header, message).hint("If they are one option, change its words less, or go by a variable.")
        }));
    }
    losses
}

/// The old section's `once` options that nothing answers to, where the new section has one that is not accounted for.
fn once_offered_again<'a>(story: &Story, now: u32, old: &'a Story, was: u32) -> impl Iterator<Item = &'a str> {
    let labels = old.option_names.iter().filter(|(section, _)| *section == was).flat_map(|(_, labels)| labels);
    let options: Vec<(&str, bool)> = labels
        .zip(old.sections[was as usize].options.clone())
        .map(|(label, option)| (label.as_str(), old.options[option as usize].is_once))
        .collect();
    let taken_after = |is_taken: &dyn Fn(&str) -> bool| {
        let (mut counts, saved) = (
            Counts::default(),
            json::map(options.iter().map(|(label, is_once)| (*label, (*is_once && is_taken(label)).into()))),
        );
        saved.as_object().inspect(|saved| restore_once(story, now, saved, &mut counts));
        counts.taken.len()
    };
    let all =
        story.sections[now as usize].options.clone().filter(|option| story.options[*option as usize].is_once).count();
    let has_new = taken_after(&|_| true) < all;
    let lost = options.iter().filter(|(label, is_once)| has_new && *is_once && taken_after(&|own| own == *label) == 0);
    lost.map(|(label, _)| *label).collect::<Vec<_>>().into_iter()
}

//! Writes where the things are by their ids, and finds them again in a world that may have been edited since.
//!
//! Only what play has changed is written. So a thing that the player has not touched is wherever the author now puts it.

use std::sync::Arc;

use talefold_compiler::identity::{Class, RestoreContext, SaveContext};
use talefold_core::json::{self, Json, object, optional};

use super::state::rings;
use super::{Lock, Place, Question, Queued, World, WorldState};
use crate::identity::{SCENE, THING};

const WORDS: [(Place, &str); 3] =
    [(Place::Nowhere, "nowhere"), (Place::Player, "player"), (Place::Everywhere, "everywhere")];
const LOCKS: [(Lock, &str); 3] = [(Lock::Open, "open"), (Lock::Closed, "closed"), (Lock::Locked, "locked")];

fn word_for<T: PartialEq>(words: &[(T, &'static str)], value: T) -> Json {
    words.iter().find(|(own, _)| *own == value).map(|(_, word)| *word).into()
}

fn meaning_of<T: Copy>(words: &[(T, &str)], word: &Json) -> Option<T> {
    words.iter().find(|(_, own)| word == own).map(|(value, _)| *value)
}

pub(crate) fn save(world: &World, state: &WorldState, pieces: &mut SaveContext) -> Json {
    if state.needs_upgrade {
        return Json::Null;
    }
    let mut id = |class: Class, index: u32| pieces.id(class, index.into());
    let mut things = serde_json::Map::new();
    for (thing, (now, start)) in
        (0..).zip(state.things.iter().zip(&*world.start)).filter(|(_, (now, start))| now != start)
    {
        let place = match now.place {
            _ if now.place == start.place => Json::Null,
            Place::Scene(scene) => object([(SCENE.name, id(SCENE, scene).into())]),
            Place::Thing(holder) => object([(THING.name, id(THING, holder).into())]),
            place => word_for(&WORDS, place),
        };
        let lock = if now.lock == start.lock { Json::Null } else { word_for(&LOCKS, now.lock) };
        things.insert(id(THING, thing).to_owned(), object([("place", place), ("is", lock)]));
    }
    let flag = |holds: bool| holds.then_some(true).into();
    let question = state.question.as_deref().map(|Question { before, after, choices, is_yes_or_no }| {
        let choices = choices.iter().map(|thing| id(THING, *thing)).collect();
        object([
            ("before", before.as_str().into()),
            ("after", after.as_str().into()),
            ("choices", choices),
            ("isYesOrNo", flag(*is_yes_or_no)),
        ])
    });
    let queue = state.queue.iter().map(|Queued { line, skips_rules, is_retry, is_implied }| {
        object([
            ("line", line.as_str().into()),
            ("skipsRules", flag(*skips_rules)),
            ("isRetry", flag(*is_retry)),
            ("isImplied", flag(*is_implied)),
        ])
    });
    object([
        ("things", things.into()),
        ("it", state.it.map(|thing| id(THING, thing)).into()),
        ("them", (!state.them.is_empty()).then(|| state.them.iter().map(|at| id(THING, *at)).collect::<Json>()).into()),
        ("again", state.last_line.as_deref().into()),
        ("cameFrom", state.came_from.map(|scene| id(SCENE, scene)).into()),
        ("question", question.into()),
        ("queue", (!state.queue.is_empty()).then(|| queue.collect::<Json>()).into()),
    ])
}

/// `None` if the save is damaged. One from before the adventure had a world has every thing where it starts.
pub(crate) fn restore(world: &World, saved: &Json, pieces: &mut RestoreContext) -> Option<Box<WorldState>> {
    let mut state = WorldState::at_start(world);
    state.needs_upgrade = saved.is_null();
    let find = |pieces: &RestoreContext, class: Class, id: &Json| Some(pieces.find(class, id.as_str()?)? as u32);
    for (id, changes) in optional(&saved["things"], Json::as_object)?.into_iter().flatten() {
        let (place, lock) = (&changes["place"], optional(&changes["is"], |lock| meaning_of(&LOCKS, lock))?);
        let found = if place == "player" { pieces.held(THING, id) } else { pieces.find(THING, id) };
        let Some(thing) = found.map(|thing| thing as u32) else { continue };
        // If the scene or thing that it was left in is gone, it goes back to where it starts.
        let left_in = find(pieces, SCENE, &place[SCENE.name]).map(Place::Scene);
        let place = left_in.or(find(pieces, THING, &place[THING.name]).map(Place::Thing)).or(meaning_of(&WORDS, place));
        pieces.has_dropped |= place.is_none() && !changes["place"].is_null();
        let now = state.of_mut(thing);
        now.place = place.unwrap_or(now.place);
        now.lock = lock.filter(|_| world.thing(thing).can_open()).unwrap_or(now.lock);
    }
    // The player put the lamp in the box, and the author has since put the box in the lamp.
    while let Some(mut thing) = rings(&state.things).pop() {
        while let Place::Thing(holder) = state.of(thing).place
            && world.start[thing as usize].place == Place::Thing(holder)
        {
            thing = holder;
        }
        state.of_mut(thing).place = world.start[thing as usize].place;
    }
    let text = |json: &Json| json.as_str().map(String::from);
    let question = optional(&saved["question"], |question| {
        let choices =
            json::list(&question["choices"], |id| Some(find(pieces, THING, id)))?.into_iter().flatten().collect();
        let (before, after) = (text(&question["before"])?, text(&question["after"])?);
        Some(Arc::new(Question { before, after, choices, is_yes_or_no: question["isYesOrNo"] == true }))
    })?;
    let queued = |one: &Json| {
        let [skips_rules, is_retry, is_implied] = ["skipsRules", "isRetry", "isImplied"].map(|key| one[key] == true);
        Some(Queued { line: text(&one["line"])?, skips_rules, is_retry, is_implied })
    };
    (state.it, state.came_from) = (find(pieces, THING, &saved["it"]), find(pieces, SCENE, &saved["cameFrom"]));
    let them = optional(&saved["them"], |all| json::list(all, |id| Some(find(pieces, THING, id))))?;
    state.them = them.into_iter().flatten().flatten().collect();
    (state.last_line, state.question) = (saved["again"].as_str().map(Arc::from), question);
    state.queue = optional(&saved["queue"], |all| json::list(all, queued))?.unwrap_or_default();
    Some(state)
}

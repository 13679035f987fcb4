//! Writes a player's place by name, and finds it again in an adventure that may have been edited since.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use talefold_core::edition::{gone, rename_hint};
use talefold_core::json::{self, Json, object, optional};
use talefold_core::{Problem, Unrestorable, Value, name};

use crate::dialogue::Dialogue;
use crate::program::Adventure;
use crate::state::{AdventureState, Owed, Unanswered};

impl Adventure {
    fn saved_scene(&self, name: &str) -> Option<u32> {
        self.renames.follow(name, |name| self.find_scene(name))
    }
}

pub(crate) fn losses(adventure: &Adventure, old: &Adventure) -> Vec<Problem> {
    let new = || adventure.scenes.iter().map(|scene| &*scene.place).filter(|name| old.find_scene(name).is_none());
    let scenes = old.scenes.iter().filter(|scene| adventure.saved_scene(&scene.place).is_none());
    scenes.map(|scene| gone(scene.span, "scene", &scene.place).hint(rename_hint(&scene.place, new()))).collect()
}

pub(crate) fn save(adventure: &Adventure, state: &AdventureState) -> Json {
    let steps = |steps: &[u32]| {
        let text = |index: &u32| {
            let step = &adventure.steps[*index as usize];
            let (text, statement) = (adventure.action_text(step), step.origin.statement);
            match alike(adventure, statement).filter(|(own, other)| *own == text && other < index).count() {
                0 => json!([text, statement]),
                earlier => json!([text, statement, earlier]),
            }
        };
        Json::from((!steps.is_empty()).then(|| steps.iter().map(text).collect::<Json>()))
    };
    let unanswered = state
        .unanswered
        .iter()
        .map(|own| (format!("{:010}", own.number), json!([adventure.text_of(own.scene).name, own.line])));
    let first_values = adventure.own_variables.iter().zip(&*state.first_values);
    object([
        ("scene", adventure.text_of(state.scene).name.as_str().into()),
        ("pending", steps(&state.pending)),
        ("owed", json!(state.owed)),
        ("dialogue", json!(state.dialogue)),
        ("standIns", steps(&state.stand_ins)),
        ("hasQuit", state.has_quit.then_some(true).into()),
        ("unanswered", unanswered.collect()),
        (
            "firstValues",
            json::map(first_values.filter_map(|((name, _), value)| Some((&**name, value.as_ref()?.to_json())))),
        ),
    ])
}

pub(crate) fn restore(adventure: &Adventure, saved: &Json) -> Result<AdventureState, Unrestorable> {
    let scene = saved["scene"].as_str().ok_or(Unrestorable::Damaged)?;
    read(adventure, adventure.saved_scene(scene).ok_or(Unrestorable::PlaceIsGone)?, saved).ok_or(Unrestorable::Damaged)
}

fn read(adventure: &Adventure, scene: u32, saved: &Json) -> Option<AdventureState> {
    let steps = |key: &str| {
        let read = |step: &Json| {
            Some(find_step(adventure, step[0].as_str()?, json::count(&step[1])?, json::count(&step[2]).unwrap_or(0)))
        };
        Some(
            optional(&saved[key], |steps| json::list(steps, read))?
                .into_iter()
                .flatten()
                .flatten()
                .collect::<Vec<u32>>(),
        )
    };
    let unanswered = saved["unanswered"].as_object()?.iter().map(|(number, entry)| {
        let (number, line) = (number.parse().ok()?, entry[1].as_str()?.to_owned());
        Some(adventure.saved_scene(entry[0].as_str()?).map(|scene| Arc::new(Unanswered { number, scene, line })))
    });
    let first_value = |(name, _): &(String, _)| saved["firstValues"].get(name).map(Value::from_json);
    let as_it_stands = |open: Dialogue| match &open {
        Dialogue::Listing { .. } => None,
        Dialogue::NewScene { name } => adventure.find_scene(name).is_none().then_some(open),
        _ => Some(if open.fits(adventure.text_of(scene)) { open } else { Dialogue::Lapsed }),
    };
    Some(AdventureState {
        scene,
        pending: steps("pending")?,
        owed: Option::<Owed>::deserialize(&saved["owed"]).ok()?,
        dialogue: Option::<Dialogue>::deserialize(&saved["dialogue"]).ok()?.and_then(as_it_stands).map(Arc::new),
        errand: None,
        stand_ins: steps("standIns")?,
        has_quit: saved["hasQuit"] == true,
        unanswered: Arc::new(unanswered.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()),
        first_values: adventure.own_variables.iter().map(first_value).collect(),
    })
}

/// The words and index of each step that is this statement of its action.
fn alike(adventure: &Adventure, statement: u32) -> impl Iterator<Item = (&str, u32)> + Clone {
    let steps = (0..).zip(&adventure.steps).filter(move |(_, step)| step.origin.statement == statement);
    steps.map(|(index, step)| (adventure.action_text(step), index))
}

/// The step with these words that has so many `earlier` ones like it; but any of them does the same thing. One whose words
/// are gone is taken as mended, or else is dropped.
fn find_step(adventure: &Adventure, text: &str, statement: u32, earlier: u32) -> Option<u32> {
    let prints = alike(adventure, statement).filter(|(own, _)| own.starts_with('p') && text.starts_with('p'));
    let same = alike(adventure, statement).filter(|(own, _)| *own == text).take(earlier.saturating_add(1) as usize);
    same.last().map(|(_, index)| index).or_else(|| name::reworded(text, prints))
}

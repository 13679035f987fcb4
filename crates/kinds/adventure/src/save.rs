//! Writes a player's place by the ids of its pieces, and finds it again in an adventure that may have been edited
//! since.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use talefold_compiler::identity::RestoreFailure::{self, Damaged, PlaceIsGone};
use talefold_compiler::identity::{PLAY, RestoreContext, SaveContext};
use talefold_core::json::{self, Json, object, optional};
use talefold_core::{Value, name};
use talefold_lang::Variations;

use crate::dialogue::Dialogue;
use crate::identity::{ACTION, SCENE};
use crate::program::{Adventure, Effect};
use crate::state::{AdventureState, Redisplay, Unanswered};
use crate::world;

pub(crate) fn save(adventure: &Adventure, state: &AdventureState, pieces: &mut SaveContext) -> Json {
    let stopped_at = state.stopped_at.map(|step| {
        let class = adventure.steps[step as usize].waiting_class();
        let again = (state.pending.last() == Some(&step)).then_some(true);
        object([(class.name, pieces.id(class, step.into()).into()), ("again", again.into())])
    });
    let media_overrides = state.media_overrides.iter().map(|index| {
        let step = &adventure.steps[*index as usize];
        let (text, statement) = (adventure.action_text(step), step.origin.statement);
        json!([text, statement, steps_with_text(adventure, text, statement).filter(|earlier| earlier < index).count()])
    });
    let unanswered = state
        .unanswered
        .iter()
        .map(|entry| (format!("{:010}", entry.number), json!([adventure.text_of(entry.scene).name, entry.line])));
    let first_values = adventure.assigned_variables.iter().zip(&*state.first_values);
    let varied = Some(BTreeMap::from_iter(state.variations.save(pieces))).filter(|varied| !varied.is_empty());
    object([
        ("scene", pieces.id(SCENE, state.scene.into()).into()),
        ("stoppedAt", stopped_at.into()),
        ("owed", json!(state.redisplay)),
        ("dialogue", json!(state.dialogue)),
        ("subject", state.subject.as_deref().into()),
        ("world", adventure.view(state).map(|view| world::save::save(view.world, view.state, pieces)).into()),
        ("standIns", (!state.media_overrides.is_empty()).then(|| media_overrides.collect::<Json>()).into()),
        ("hasQuit", state.has_quit.then_some(true).into()),
        ("varied", json!(varied)),
        ("unanswered", unanswered.collect()),
        (
            "firstValues",
            json::map(first_values.filter_map(|((name, _), value)| Some((&**name, value.as_ref()?.to_json())))),
        ),
    ])
}

pub(crate) fn restore(
    adventure: &Adventure,
    saved: &Json,
    pieces: &mut RestoreContext,
) -> Result<AdventureState, RestoreFailure> {
    let scene = pieces.find(SCENE, saved["scene"].as_str().ok_or(Damaged)?).ok_or(PlaceIsGone)? as u32;
    let mut state = read(adventure, scene, saved, pieces).ok_or(Damaged)?;
    if let Some(world) = &adventure.world {
        state.world = Some(world::save::restore(world, &saved["world"], pieces).ok_or(Damaged)?);
    }
    let stop = match &saved["stoppedAt"] {
        _ if pieces.version == 1 => stop_in_version_1(adventure, saved, pieces)?,
        Json::Null => None,
        at => {
            let class = if at[PLAY.name].is_null() { ACTION } else { PLAY };
            Some((pieces.place(class, at[class.name].as_str().ok_or(Damaged)?)? as u32, at["again"] == true))
        }
    };
    if let Some((step, is_to_run_again)) = stop {
        let end = adventure.rule_of(step).steps.end;
        (state.stopped_at, state.pending) = (Some(step), (step + u32::from(!is_to_run_again)..end).rev().collect());
    }
    Ok(state)
}

/// All but the rule that is under way.
fn read(adventure: &Adventure, scene: u32, saved: &Json, pieces: &RestoreContext) -> Option<AdventureState> {
    let unanswered = saved["unanswered"].as_object()?.iter().map(|(number, entry)| {
        let (number, line) = (number.parse().ok()?, entry[1].as_str()?.to_owned());
        Some(
            pieces
                .find(SCENE, entry[0].as_str()?)
                .map(|scene| Arc::new(Unanswered { number, scene: scene as u32, line })),
        )
    });
    let first_values = saved["firstValues"].as_object()?;
    let first_value = |(key, _): &(String, _)| {
        let is_renamed = |old: &str| pieces.variable(old).is_some_and(|now| name::key(now) == *key);
        let renamed = || first_values.iter().find(|(old, _)| is_renamed(old)).map(|(_, value)| value);
        first_values.get(key).or_else(renamed).map(Value::from_data)
    };
    let subject = optional(&saved["subject"], Json::as_str)?;
    let edited = adventure.edited_set(scene, subject);
    let if_still_valid = |dialogue: Dialogue| match &dialogue {
        Dialogue::Listing { .. } => None,
        Dialogue::NewScene { name } => adventure.find_scene(name).is_none().then_some(dialogue),
        _ => Some(if edited.is_ok_and(|edited| dialogue.fits(&edited.text)) { dialogue } else { Dialogue::Stale }),
    };
    // If one of these is gone, the scene's own picture or music shows.
    let media_overrides = optional(&saved["standIns"], |steps| json::list(steps, |step| find_step(adventure, step)))?;
    Some(AdventureState {
        scene,
        subject: subject.map(Arc::from),
        redisplay: Option::<Redisplay>::deserialize(&saved["owed"]).ok()?,
        dialogue: Option::<Dialogue>::deserialize(&saved["dialogue"]).ok()?.and_then(if_still_valid).map(Arc::new),
        media_overrides: media_overrides.into_iter().flatten().flatten().collect(),
        has_quit: saved["hasQuit"] == true,
        unanswered: Arc::new(unanswered.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()),
        first_values: adventure.assigned_variables.iter().map(first_value).collect(),
        variations: Variations::restore(
            &Vec::from_iter(Option::<BTreeMap<_, _>>::deserialize(&saved["varied"]).ok()?.unwrap_or_default()),
            pieces,
        ),
        ..AdventureState::default()
    })
}

/// Version 1 lists the steps that are still to run, by their text, the next last. Gives the step that the rule stopped
/// at, and whether that is among them.
fn stop_in_version_1(
    adventure: &Adventure,
    saved: &Json,
    pieces: &mut RestoreContext,
) -> Result<Option<(u32, bool)>, RestoreFailure> {
    let Some(next) = optional(&saved["pending"], Json::as_array).ok_or(Damaged)?.and_then(|steps| steps.last()) else {
        return Ok(None);
    };
    pieces.assume(&[&saved["pending"].to_string()]);
    let next = find_step(adventure, next).ok_or(Damaged)?.ok_or(PlaceIsGone)?;
    let is_first = adventure.rule_of(next).steps.start == next;
    let is_asking = matches!(Option::deserialize(&saved["dialogue"]), Ok(Some(Dialogue::NewScene { .. })));
    let before = adventure.steps.get((next as usize).wrapping_sub(1)).filter(|_| !is_first);
    match (&adventure.steps[next as usize].effect, before) {
        (Effect::Go(_), _) if is_asking => Ok(Some((next, true))),
        (_, Some(before)) if matches!(before.effect, Effect::Extend) || before.waiting_class().name == PLAY.name => {
            Ok(Some((next - 1, false)))
        }
        _ => Err(PlaceIsGone),
    }
}

/// Each step that is this statement of an action with this text.
fn steps_with_text(adventure: &Adventure, text: &str, statement: u32) -> impl Iterator<Item = u32> {
    let steps = (0..).zip(&adventure.steps).filter(move |(_, step)| step.origin.statement == statement);
    steps.filter(move |(_, step)| adventure.action_text(step) == text).map(|(index, _)| index)
}

/// Reads an action's text, a statement's position in it, and how many earlier steps are the same. The outer `None` is
/// damage.
fn find_step(adventure: &Adventure, saved: &Json) -> Option<Option<u32>> {
    let earlier = json::count(&saved[2]).unwrap_or(0) as usize;
    Some(steps_with_text(adventure, saved[0].as_str()?, json::count(&saved[1])?).take(earlier.saturating_add(1)).last())
}

//! Describes an adventure's scenes, things, rules and actions as pieces of content, which saves know them by.

use talefold_compiler::Problem;
use talefold_compiler::identity::{
    Class, Comparison, EFFECT, JUMP, ORDERED, PLACE, PLAY, PieceBuilder, STATEMENT, Token,
};
use talefold_compiler::save_compat::save_loses;
use talefold_core::quote;
use talefold_lang::Statement;

use crate::item::is_check;
use crate::program::{Adventure, Effect, Step};

pub(crate) const SCENE: Class = Class { name: "scene", flags: PLACE };
pub(crate) const THING: Class = Class { name: "thing", flags: 0 };
/// The rules for everywhere, or all the exits.
const SHARED: Class = Class { name: "shared-rules", flags: 0 };
const RULE: Class = Class { name: "rule", flags: 0 };
/// One that can stop a rule in order to ask the player something.
pub(crate) const ACTION: Class = Class { name: "action", flags: ORDERED | EFFECT };

pub(crate) fn describe(adventure: &Adventure, pieces: &mut PieceBuilder) {
    pieces.make_sparse();
    for (index, scene) in (0..).zip(&adventure.scenes) {
        describe_set(adventure, index, (SCENE, index), &scene.place, pieces);
    }
    let Some(world) = &adventure.world else { return };
    describe_set(adventure, adventure.everywhere_set(), (SHARED, 0), "everywhere", pieces);
    describe_set(adventure, adventure.exits_set(), (SHARED, 1), "exits", pieces);
    for (index, thing) in (0..).zip(&world.things) {
        describe_set(adventure, adventure.thing_set(index), (THING, index), &thing.name, pieces);
    }
}

fn describe_set(adventure: &Adventure, set: u32, (class, index): (Class, u32), name: &str, pieces: &mut PieceBuilder) {
    let own = adventure.rule_set(set);
    pieces.open(class, index.into(), Some(own.span), name);
    pieces.label(name);
    adventure.code.describe_line(&own.description, Some(own.span), pieces);
    adventure.code.describe_variations(&own.description, None, pieces);
    for (position, (rule, text)) in (0..).zip(own.rules.iter().zip(&own.text.rules)) {
        let patterns: Vec<&str> =
            text.patterns.iter().map(String::as_str).filter(|pattern| !is_check(pattern)).collect();
        pieces.open(RULE, u64::from(set) << 32 | position, Some(rule.span), &patterns.join(", "));
        rule.checks.iter().for_each(|check| adventure.code.describe(*check, &|_| "", pieces));
        rule.steps.clone().for_each(|step| describe_step(adventure, step, pieces));
        pieces.close();
    }
    pieces.close();
}

/// Warns of each thing that a player could have moved or opened, and that the new edition lacks.
pub(crate) fn lost_things(old: &Adventure, comparison: &Comparison) -> Vec<Problem> {
    let things = (0..).zip(old.world.iter().flat_map(|world| &world.things));
    let is_moved = |at: u32| {
        old.steps.iter().any(|step| matches!(step.effect, Effect::Move(own, _) | Effect::Bring(own) if own == at))
    };
    let gone = things.filter(|(at, _)| comparison.pieces.successor(THING, (*at).into()).is_none());
    let lost =
        gone.filter(|(at, thing)| thing.is_portable() || thing.can_open() || is_moved(*at)).map(|(at, thing)| {
            let message = format!("the thing {} is gone, so saves will forget where it was", quote(&thing.name));
            save_loses(old.rule_set(old.thing_set(at)).span, message)
                .hint(comparison.pieces.rename_hint(THING, at.into()))
        });
    lost.collect()
}

impl Step {
    /// The class of a step that a rule can be waiting at.
    pub(crate) fn waiting_class(&self) -> Class {
        if let Effect::Statement(Statement::Play(..)) = self.effect { PLAY } else { ACTION }
    }
}

fn describe_step(adventure: &Adventure, index: u32, pieces: &mut PieceBuilder) {
    let step = &adventure.steps[index as usize];
    let (span, can_ask) = (Some(step.span), if adventure.can_edit { PLACE } else { 0 });
    let (class, flags, name) = match &step.effect {
        Effect::Print(text) => {
            adventure.code.describe_line(text, span, pieces);
            return adventure.code.describe_variations(text, None, pieces);
        }
        Effect::Statement(statement) => {
            step.check.inspect(|(check, _)| adventure.code.describe(*check, &|_| "", pieces));
            return adventure.code.describe_statement(statement, index.into(), span, &|_| "", pieces);
        }
        Effect::ShowScore | Effect::View => return,
        Effect::Score(_) => (STATEMENT, 0, "score"),
        Effect::Go(Some(_)) => (ACTION, 0, &adventure.action_text(step)[1..]),
        Effect::Go(None) => (ACTION, can_ask, &adventure.action_text(step)[1..]),
        Effect::Extend => (ACTION, can_ask, ":extend"),
        Effect::Move(..) | Effect::Bring(_) | Effect::SetLock(..) | Effect::Do | Effect::Continue => {
            (STATEMENT, 0, adventure.action_text(step))
        }
        Effect::Restart => (JUMP, EFFECT, ":restart"),
        Effect::Quit => (JUMP, EFFECT, ":quit"),
    };
    pieces.open(class, index.into(), span, "");
    pieces.set_name(name);
    pieces.set_flags(flags);
    pieces.logic(Token::Name(name));
    if let Effect::Score(points) = step.effect {
        pieces.logic(Token::Number(points as u64));
    }
    pieces.close();
}

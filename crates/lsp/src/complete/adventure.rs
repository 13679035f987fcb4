//! What is expected at the cursor in an adventure's story file or world file.

use talefold_adventure::world_file::{HEADINGS, THING_KEYS};
use talefold_compiler::index::Noun;

use super::lines::{QUOTES, in_expression, in_prose, in_statements};
use super::{Context, Expected, Words};
use crate::manual::StatementPlace;

const SCENE: Expected = Expected::Named(Noun::Scene);
const THING: Expected = Expected::Named(Noun::Thing);
const PLACES: Words = &[
    ("player", "The player carries it."),
    ("nowhere", "It is out of play, until a rule moves it."),
    ("everywhere", "It is in sight in every scene."),
];
const HERE: Words = &[("here", "The scene that the player is in.")];
const SWITCH: Words = &[("off", ""), ("on", "")];

pub(super) fn in_story_file(line: &str) -> Option<Context<'_>> {
    match line.strip_prefix("Start: ") {
        Some(name) => Some(Context::new(name, [SCENE])),
        None if line.starts_with('[') => in_rule(line),
        None => with_facts(line, in_prose(line, false)),
    }
}

/// `before` is the whole file up to the cursor, which says what block this is.
pub(super) fn in_world_file<'a>(line: &'a str, before: &str) -> Option<Context<'a>> {
    let line = line.trim_start();
    let key_of = |line: &str| line.split(':').next().unwrap_or_default().trim().to_ascii_lowercase();
    let mut earlier = before.rsplit('\n').skip(1).map(key_of);
    let block = earlier
        .find(|key| ["thing", "exits", "everywhere", "answers", "upgrade"].contains(&&**key))
        .unwrap_or_default();
    let last_item = |list: &'a str| list.rsplit(',').next().unwrap_or(list).trim_start();
    match line.split_once(':').map(|(_, value)| (key_of(line), value.trim_start())) {
        _ if line.starts_with('#') => None,
        _ if line.starts_with('[') => in_rule(line),
        None => {
            let own = match &*block {
                "thing" => Some(Expected::Words(&THING_KEYS)),
                "answers" => Some(Expected::Answers),
                _ => None,
            };
            Some(Context {
                affixes: ["", ": "],
                ..Context::new(line, own.into_iter().chain([Expected::Words(&HEADINGS)]))
            })
        }
        Some((key, value)) => match (&*block, &*key) {
            (_, "buttons") => Some(Context::new(value, [Expected::Words(SWITCH)])),
            (_, "thing" | "same") => None,
            ("exits", _) | (_, "exits") => Some(Context::new(value, [SCENE])),
            ("thing", "place") => Some(Context::new(last_item(value), [SCENE, THING, Expected::Words(PLACES)])),
            ("thing", "key") => Some(Context::new(value, [THING])),
            ("thing", "is") => Some(Context::new(last_item(value), [Expected::Traits])),
            ("thing", "description") => with_facts(value, in_prose(value, false)),
            _ => None,
        },
    }
}

fn in_rule(line: &str) -> Option<Context<'_>> {
    let (list, is_action) = line.split_once("-> [").map_or((&line[1..], false), |(_, actions)| (actions, true));
    let item = list.rsplit('`').next()?;
    match (item.split_once(' ').filter(|_| is_action), item.split_at_checked(1)?, is_action) {
        (Some(("move", rest)), ..) => Some(match rest.split_once(" to ") {
            Some((_, place)) => Context::new(place, [SCENE, THING, Expected::Words(PLACES), Expected::Words(HERE)]),
            None => Context::new(rest, [THING]),
        }),
        (Some(("open" | "close" | "lock" | "unlock", thing)), ..) => Some(Context::new(thing, [THING])),
        (_, ("g", name), true) => Some(Context::new(name, [SCENE])),
        (_, ("~", statements), true) => with_facts(statements, in_statements(statements, StatementPlace::OtherKind)),
        (_, ("p", words), true) => with_facts(words, in_prose(words, false)),
        (_, ("?", check), false) => with_facts(check, in_expression(check)),
        _ => None,
    }
}

/// Adds the checks that ask about the world, wherever a function could go; and inside one, the names that it takes.
fn with_facts<'a>(text: &'a str, found: Option<Context<'a>>) -> Option<Context<'a>> {
    let named = || {
        let (before, arguments) = text.rsplit_once('(')?;
        let name = arguments.rsplit_once(QUOTES).filter(|_| arguments.matches(QUOTES).count() % 2 == 1)?.1;
        match before.rsplit(|mark: char| !mark.is_alphanumeric() && mark != '_').next()? {
            "is_at" => Some(Context::new(name, [SCENE])),
            "is_in" if arguments.contains(',') => Some(Context::new(name, [SCENE, THING, Expected::Words(PLACES)])),
            "carrying" | "can_see" | "is_open" | "is_locked" | "is_in" => Some(Context::new(name, [THING])),
            _ => None,
        }
    };
    let mut context = found.or_else(named)?;
    let takes_functions = context.expected.iter().any(|expected| matches!(expected, Expected::Functions));
    context.expected.extend(takes_functions.then_some(Expected::Facts));
    Some(context)
}

//! What one pattern or action means, and whether a typed one may go in the file.

use talefold_core::shortened;
use talefold_messages::{Message, message};

use crate::pattern::Pattern;
use crate::world::Lock;

/// Grow also breaks lines at these.
pub(crate) const LINE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// An action, by its first character or its first word. The text of each is what follows that.
#[derive(Clone, Copy)]
pub(crate) enum ActionKind {
    Print,
    Go,
    Statements,
    Score(i32),
    ShowScore,
    Restart,
    Quit,
    Extend,
    View,
    Move,
    SetLock(Lock),
    Do,
    Continue,
}

/// The actions that need a world. No action of Grow's starts like one of these.
const WORD_ACTIONS: [(&str, ActionKind); 6] = [
    ("move ", ActionKind::Move),
    ("open ", ActionKind::SetLock(Lock::Open)),
    ("close ", ActionKind::SetLock(Lock::Closed)),
    ("unlock ", ActionKind::SetLock(Lock::Unlocked)),
    ("lock ", ActionKind::SetLock(Lock::Locked)),
    ("do ", ActionKind::Do),
];

fn word_action(action: &str) -> Option<ActionKind> {
    let found = WORD_ACTIONS.iter().find(|(word, _)| action.starts_with(word)).map(|(_, kind)| *kind);
    found.or((action.trim_end() == "continue").then_some(ActionKind::Continue))
}

/// The error is a hint.
pub(crate) fn action_kind(action: &str) -> Result<ActionKind, Message> {
    let (first, rest) = action.split_at(action.ceil_char_boundary(1));
    Ok(match (first, rest) {
        ("p", _) => ActionKind::Print,
        ("g", "") => return Err(message!(adventure_action_lacks_scene)),
        ("g", _) => ActionKind::Go,
        ("~", _) => ActionKind::Statements,
        ("+" | "-", _) => match rest.parse::<i32>() {
            Ok(points @ 0..) => ActionKind::Score(if first == "-" { -points } else { points }),
            _ => return Err(message!(adventure_action_lacks_points, sign = first, most = i32::MAX)),
        },
        ("s", "") => ActionKind::ShowScore,
        ("r", "") => ActionKind::Restart,
        ("q", "") => ActionKind::Quit,
        ("x", "") => ActionKind::Extend,
        ("l", "") => ActionKind::View,
        _ => return word_action(action).ok_or_else(|| action_hint(action)),
    })
}

pub(crate) fn action_hint(action: &str) -> Message {
    message!(adventure_action_forms, printed = shortened(&format!("p{action}")))
}

/// The action as it is written to the file.
pub(crate) fn normal_action(action: &str) -> String {
    match action_kind(action) {
        Ok(ActionKind::Score(points)) => format!("{points:+}"),
        _ => action.to_owned(),
    }
}

/// Whether a pattern is a check. A lone `?`, which Grow's authors use for help, is not.
pub(crate) fn is_check(pattern: &str) -> bool {
    let starts_expression = |character: char| character.is_alphanumeric() || "_(!-.\"'“‘".contains(character);
    pattern.strip_prefix('?').is_some_and(|rest| rest.trim_start().starts_with(starts_expression))
}

/// Whether only compiling the whole game can tell if the item is valid.
pub(crate) fn is_code(list: RuleList, item: &str) -> bool {
    if list == RuleList::Patterns { is_check(item) } else { item.starts_with('~') || word_action(item).is_some() }
}

/// One of a rule's two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RuleList {
    Patterns,
    Actions,
}

/// Refuses what a line of the file cannot hold.
pub(crate) fn check_line(typed: &str) -> Result<(), Message> {
    if typed
        .contains(|character: char| (character.is_control() && character != '\t') || LINE_BREAKS.contains(&character))
    {
        return Err(message!(adventure_not_one_line));
    }
    Ok(())
}

pub(crate) fn check_description(typed: &str) -> Result<(), Message> {
    if typed.trim().is_empty() { Err(message!(adventure_blank_description)) } else { check_line(typed) }
}

/// The item as it goes in the file, or why it cannot.
pub(crate) fn checked(list: RuleList, typed: &str) -> Result<String, Message> {
    check_line(typed)?;
    if typed.contains('`') || typed.contains("->") {
        return Err(message!(adventure_separator_in_item));
    }
    match list {
        RuleList::Patterns if is_check(typed) => Ok(typed.to_owned()),
        RuleList::Patterns => match Pattern::checked(typed) {
            Ok(()) => Ok(typed.to_owned()),
            Err(reason) => {
                Err(message!(adventure_invalid_pattern, pattern = shortened(typed), reason, hint = Pattern::hint()))
            }
        },
        RuleList::Actions => match action_kind(typed) {
            Ok(_) => Ok(normal_action(typed)),
            Err(hint) => Err(message!(adventure_invalid_action, action = shortened(typed), hint)),
        },
    }
}

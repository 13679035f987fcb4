//! What is expected at the cursor in a line of a story.

use talefold_compiler::index::Noun;
use talefold_core::media::Medium;

use super::lines::{in_check, in_prose, in_statements, split_check};
use super::{Context, Expected};
use crate::manual::StatementPlace;

const ENDS: &[(&str, &str)] = &[
    ("END", "Ends the story. This section's name is the ending's."),
    ("RETURN", "Goes back to the last `~ call`, `~ draw` or `~ offer`."),
];
const FOR_OPTIONS: &[(&str, &str)] = &[
    ("once", "The option can be taken only once."),
    (
        "else",
        "Alone, it is taken when no other option is on offer. After a check, `else \"Why\"` shows the option locked.",
    ),
];

/// `line` is up to the cursor, `rest` is after it, and `before` is the whole file up to it.
pub(super) fn in_story<'a>(line: &'a str, rest: &'a str, before: &str, place: StatementPlace) -> Option<Context<'a>> {
    let line = line.trim_start();
    if line.starts_with("//") || line.starts_with('\\') {
        return None;
    }
    if let Some(statements) = line.strip_prefix('~') {
        return in_statements(statements, place);
    }
    let option = line.strip_prefix('>').map(str::trim_start);
    let after = match split_check(option.unwrap_or(line)) {
        Some((check, None)) => return in_check(check, if option.is_some() { FOR_OPTIONS } else { &[] }),
        Some((_, Some(after))) => after,
        None => option.unwrap_or(line),
    };
    if option.is_none() && after.starts_with('!') {
        return after.rsplit('!').next().filter(|_| after.matches('!').count() % 2 == 1).map(|name| target(name, rest));
    }
    let above =
        before.lines().rev().skip(usize::from(!before.ends_with('\n'))).map(str::trim).find(|above| !above.is_empty());
    let is_under_stars = above.is_some_and(|above| above.len() > 2 && above.starts_with('*') && above.ends_with('*'));
    if is_under_stars && !line.contains([' ', '{', '>']) {
        return Some(Context::new(line, [Expected::File(Some(Medium::Picture))]));
    }
    let link = after
        .rsplit_once("{>")
        .map(|(_, link)| link)
        .filter(|link| link.matches('}').count() <= link.matches('{').count());
    let jump = link.or(option.and(Some(after))).and_then(last_jump).map(|name| target(name, rest));
    jump.or_else(|| in_prose(line, true)).or_else(|| (place != StatementPlace::Preamble).then(|| speaker(line, rest)))
}

/// If the cursor is in a name that has its colon already, all of that is replaced.
fn speaker<'a>(name: &'a str, rest: &'a str) -> Context<'a> {
    let words = rest.trim_start_matches(char::is_alphanumeric).strip_prefix([':', '：']);
    let rest = words.map_or("", |words| &rest[..rest.len() - words.trim_start().len()]);
    Context { rest, affixes: ["", ": "], may_be_prose: true, ..Context::new(name, [Expected::Named(Noun::Speaker)]) }
}

/// What has been typed of a jump after the words of an option or a link.
fn last_jump(words: &str) -> Option<&str> {
    let (before, name) = words.rsplit_once('!')?;
    let is_apart = before.is_empty() || before.ends_with(char::is_whitespace);
    (is_apart && !name.starts_with(char::is_whitespace) && !name.contains(['{', '}'])).then_some(name)
}

fn target<'a>(name: &'a str, rest: &'a str) -> Context<'a> {
    let end = rest.find(['!', '{', '}']).filter(|at| rest[*at..].starts_with('!'));
    let expected = [Expected::Named(Noun::Section), Expected::labels(name), Expected::Words(ENDS)];
    Context { rest: end.map_or("", |at| &rest[..=at]), affixes: ["", "!"], ..Context::new(name, expected) }
}

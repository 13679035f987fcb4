//! What is expected at the cursor in text, statements, expressions or card code.

use talefold_compiler::index::Noun;
use talefold_core::media::Medium;

use super::{Context, Expected, Words};
use crate::manual::StatementPlace;
use crate::speakers::mood_in;

const TRUTHS: Words = &[("true", ""), ("false", "")];
const OFF: Words = &[("off", "Stops the music.")];
const NO_BACKGROUND: Words = &[("off", "Takes the background away.")];
const ONCE: Words = &[("once", "The storylet can be drawn or taken only once.")];
pub(super) const QUOTES: [char; 3] = ['"', '“', '”'];

/// In prose, only inside braces.
pub(super) fn in_prose(text: &str, is_story: bool) -> Option<Context<'_>> {
    let (before, inside) = text.rsplit_once('{')?;
    let is_doubled = (before.len() - before.trim_end_matches('{').len()) % 2 == 1;
    if is_doubled || inside.contains(['}', ':']) || inside.starts_with(['#', '>', '+']) {
        return None;
    }
    if let Some(tag) = inside.strip_prefix('@') {
        let name = (!tag.contains(' ')).then(|| Context::new(tag, [Expected::MoodTag]));
        return mood_in(inside).map(|mood| Context::new(mood, [Expected::Moods])).or(name);
    }
    if let Some(form) = inside.strip_prefix('~') {
        return match form.trim_start().split_once(' ') {
            Some((word, count)) => in_expression(count).filter(|_| word.eq_ignore_ascii_case("plural")),
            None => Some(Context::new(inside, [Expected::Braces { is_story: false }])),
        };
    }
    let mut context = in_expression(inside)?;
    context.expected.extend(inside.is_empty().then_some(Expected::Braces { is_story }));
    Some(context)
}

/// If the text starts with `[`: the check, and what follows it if it is closed. A `]` in quotes does not close it.
pub(super) fn split_check(text: &str) -> Option<(&str, Option<&str>)> {
    let inside = text.strip_prefix('[')?;
    let end = unquoted(inside).find(|(_, character)| *character == ']');
    Some(end.map_or((inside, None), |(at, _)| (&inside[..at], Some(inside[at + 1..].trim_start()))))
}

fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().filter(move |(_, character)| {
        is_quoted ^= QUOTES.contains(character);
        !is_quoted
    })
}

/// `words` are those that only this sort of check may have.
pub(super) fn in_check(check: &str, words: Words) -> Option<Context<'_>> {
    let mut after_else = check.match_indices("else").map(|(at, word)| check[at + word.len()..].trim_start());
    if let Some(reason) = after_else.find(|rest| rest.starts_with(QUOTES)) {
        return in_prose(reason, false);
    }
    let mut context = in_expression(check)?;
    context.expected.extend(check.matches(QUOTES).count().is_multiple_of(2).then_some(Expected::Words(words)));
    Some(context)
}

pub(super) fn in_expression(text: &str) -> Option<Context<'_>> {
    if text.matches(QUOTES).count() % 2 == 1 {
        let (before, name) = text.rsplit_once(QUOTES)?;
        return before.trim_end().ends_with("visits(").then(|| section_or_label(name));
    }
    let mut name = text
        [text.trim_end_matches(|character: char| character.is_alphanumeric() || "_ ".contains(character)).len()..]
        .trim_start();
    // A name may have spaces in it, but none of these words.
    let is_operator = |word: &&str| ["and ", "or ", "not "].iter().any(|operator| operator.eq_ignore_ascii_case(word));
    if let Some(last) =
        name.split_inclusive(' ').enumerate().filter(|(_, word)| is_operator(word)).map(|numbered| numbered.0).last()
    {
        name = name.splitn(last + 2, ' ').last()?.trim_start();
    }
    let is_number = name.starts_with(|character: char| character.is_ascii_digit());
    let expected = [Expected::Named(Noun::Variable), Expected::Formulas, Expected::Functions, Expected::Words(TRUTHS)];
    (!is_number).then(|| Context::new(name, expected))
}

fn section_or_label(name: &str) -> Context<'_> {
    Context::new(name, [Expected::Named(Noun::Section), Expected::labels(name)])
}

pub(super) fn in_statements(text: &str, place: StatementPlace) -> Option<Context<'_>> {
    let line = text.rsplit('\n').next()?;
    let start = unquoted(line).filter(|(_, character)| *character == ';').last().map_or(0, |(at, _)| at + 1);
    let last = match split_check(line[start..].trim_start()) {
        Some((check, None)) => return in_check(check, &[]),
        Some((_, Some(after))) => after,
        None => line[start..].trim_start(),
    };
    let (word, argument) = last.split_once(' ').map_or(("", last), |(word, rest)| (word, rest.trim_start()));
    let word = word.to_ascii_lowercase();
    match unquoted(last).find(|(_, character)| matches!(character, '=' | '[')) {
        Some((at, '=')) => {
            let mut context = in_expression(&last[at + 1..])?;
            let parameters = last[..at]
                .split_once('(')
                .filter(|_| word == "define" && last.matches(QUOTES).count().is_multiple_of(2));
            context.parameters = parameters.map_or("", |(_, list)| list.trim_end().trim_end_matches(')'));
            return Some(context);
        }
        Some((at, _)) => {
            return match split_check(&last[at..])? {
                (check, None) => in_check(check, if word == "storylet" { ONCE } else { &[] }),
                (_, Some(after)) => in_prose(after, false),
            };
        }
        None => {}
    }
    let is_preamble = place == StatementPlace::Preamble;
    Some(match word.as_str() {
        "keep" if is_preamble => return None,
        "speaker" if is_preamble => return in_speaker(argument),
        "status" if is_preamble => Context::new(argument, [Expected::StatusPages]),
        "sound" => Context::new(argument, [Expected::File(Some(Medium::Sound))]),
        "background" => Context::new(argument, [Expected::File(Some(Medium::Picture)), Expected::Words(NO_BACKGROUND)]),
        "award" => return in_quoted_name(argument, Noun::Award),
        "checkpoint" => return in_quoted_name(argument, Noun::Checkpoint),
        "reset" => Context::new(argument.rsplit(',').next()?.trim_start(), [Expected::Named(Noun::Variable)]),
        "ask" | "storylet" if argument.contains(QUOTES) => return in_prose(argument, false),
        "ask" => Context::new(argument, [Expected::Named(Noun::Variable)]),
        "storylet" | "draw" | "offer" => Context::new(argument, [Expected::Named(Noun::Pool)]),
        "call" => section_or_label(argument),
        "include" | "play" => Context::new(argument, [Expected::File(None)]),
        "image" => Context::new(argument, [Expected::File(Some(Medium::Picture))]),
        "music" => Context::new(argument, [Expected::File(Some(Medium::Sound)), Expected::Words(OFF)]),
        "end" | "weight" | "priority" => return in_expression(argument),
        "var" | "was" | "define" | "if" | "expect" | "pause" => return None,
        _ => Context::new(last, [Expected::Named(Noun::Variable), Expected::Statements(place)]),
    })
}

/// `Mira "mira.png"`, or `{hero}`.
fn in_speaker(argument: &str) -> Option<Context<'_>> {
    if let Some((_, portrait)) = argument.split_once(QUOTES) {
        return (!portrait.contains(QUOTES)).then(|| Context::new(portrait, [Expected::File(Some(Medium::Picture))]));
    }
    let variable = argument.strip_prefix('{').filter(|variable| !variable.contains('}'))?;
    Some(Context::new(variable, [Expected::Named(Noun::Variable)]))
}

/// Single quotes are for a statement that is itself in double ones.
fn in_quoted_name(argument: &str, noun: Noun) -> Option<Context<'_>> {
    let expected = [Expected::Named(noun)];
    let (name, is_closed) = match argument.trim_start_matches('\\').strip_prefix(QUOTES) {
        Some(name) => (name, name.contains(QUOTES)),
        None if argument.starts_with('\'') => (&argument[1..], argument[1..].contains('\'')),
        None => return Some(Context { affixes: ["\""; 2], ..Context::new(argument, expected) }),
    };
    (!is_closed).then(|| Context::new(name, expected))
}

/// `before` is the whole file up to the cursor, since text can run over lines.
pub(super) fn in_lisp(before: &str) -> Option<Context<'_>> {
    let (mut characters, mut text_start) = (before.char_indices(), None);
    while let Some((at, character)) = characters.next() {
        match (character, text_start) {
            ('"', _) => text_start = text_start.xor(Some(at)),
            ('\\', Some(_)) => _ = characters.next(),
            (';', None) => _ = characters.find(|(_, character)| *character == '\n')?,
            _ => {}
        }
    }
    if let Some(start) = text_start {
        let head = before[..start].trim_end().rsplit('(').next()?;
        return matches!(head, "var" | "set-var")
            .then(|| Context::new(&before[start + 1..], [Expected::Named(Noun::Variable)]));
    }
    let name = &before[before
        .trim_end_matches(|character: char| character.is_alphanumeric() || "+*-/<=>_.".contains(character))
        .len()..];
    (!name.starts_with(|character: char| character.is_ascii_digit())).then(|| Context::new(name, [Expected::Lisp]))
}

//! What is expected at the cursor in JSON or TOML: finds the keys that lead to the cursor, and looks them up in the file's form.

use talefold_compiler::form::{Key, Shape};
use talefold_compiler::index::Noun;
use talefold_compiler::plugin::Syntax;
use talefold_core::media::Medium;

use super::lines::{in_expression, in_prose, in_statements};
use super::{Context, Expected, Words};
use crate::Language;
use crate::language::{form_of, has_syntax};
use crate::manual::StatementPlace;

const LAYOUTS: Words =
    &[("book", "The story is a page that grows."), ("novel", "One line at a time, in a box over the background.")];
const THEMES: Words = &[("classic", ""), ("modern", ""), ("gothic", ""), ("storybook", ""), ("terminal", "")];
/// Any heading will do. These are the usual ones.
const CREDITS: Words = &[("Writing", ""), ("Art", ""), ("Music", ""), ("Sound", ""), ("Testing", ""), ("Thanks", "")];

/// An object or a list that is open.
#[derive(Default)]
struct Container<'a> {
    is_list: bool,
    /// More than one for TOML's dotted keys.
    keys: Vec<&'a str>,
    is_at_value: bool,
}

/// Where the cursor is in a file of data.
struct DataCursor<'a> {
    /// The keys that lead to it.
    path: Vec<&'a str>,
    /// The word, or all of the text since its opening quote.
    typed: &'a str,
    is_quoted: bool,
    is_key: bool,
    is_heading: bool,
}

/// `None` in a comment.
fn cursor(text: &str, is_toml: bool) -> Option<DataCursor<'_>> {
    let (mut containers, mut heading) = (vec![Container { is_list: !is_toml, ..Container::default() }], Vec::new());
    let (mut rest, mut is_heading) = (text, false);
    let (typed, is_quoted) = loop {
        let Some(character) = rest.chars().next() else { break ("", false) };
        let (is_root, top) = (containers.len() == 1, containers.last_mut()?);
        let is_bare = |character: char| character.is_alphanumeric() || "_-$".contains(character);
        if character == '"' || (is_toml && character == '\'') || is_bare(character) {
            let (word, after) = if is_bare(character) { bare(rest, is_bare) } else { quoted(rest, character) };
            let Some(after) = after else { break (word, !is_bare(character)) };
            top.keys.extend((!top.is_list && !top.is_at_value).then_some(word));
            rest = after;
            continue;
        }
        rest = match character {
            '#' if is_toml => &rest[rest.find('\n')?..],
            '/' if rest.starts_with("//") => &rest[rest.find('\n')?..],
            '/' if rest.starts_with("/*") => &rest[rest.find("*/")? + 2..],
            _ => &rest[character.len_utf8()..],
        };
        match character {
            ':' | '=' => top.is_at_value = true,
            ',' => (top.keys, top.is_at_value) = (Vec::new(), false),
            '\n' if is_root => (top.keys, top.is_at_value, is_heading) = (Vec::new(), false, false),
            '[' if is_toml && is_root && !top.is_at_value => (heading, is_heading) = (Vec::new(), true),
            ']' if is_heading => heading.append(&mut top.keys),
            '{' | '[' => containers.push(Container { is_list: character == '[', ..Container::default() }),
            '}' | ']' if !is_root => _ = containers.pop(),
            _ => {}
        }
    };
    let is_key = containers.last().is_some_and(|top| !top.is_list && !top.is_at_value);
    let path = heading.into_iter().chain(containers.into_iter().flat_map(|container| container.keys)).collect();
    Some(DataCursor { path, typed, is_quoted, is_key, is_heading })
}

/// The unquoted word that starts the text, and what follows it unless the text runs out first.
fn bare(text: &str, is_bare: impl Fn(char) -> bool) -> (&str, Option<&str>) {
    text.find(|character| !is_bare(character)).map_or((text, None), |end| (&text[..end], Some(&text[end..])))
}

/// As [`bare`], for text in quotes.
fn quoted(text: &str, quote: char) -> (&str, Option<&str>) {
    let fence = if text.starts_with(&quote.to_string().repeat(3)) { &text[..3] } else { &text[..1] };
    let (inside, mut is_escaped) = (&text[fence.len()..], false);
    for (at, character) in inside.char_indices() {
        if !is_escaped && inside[at..].starts_with(fence) {
            return (&inside[..at], Some(&inside[at + fence.len()..]));
        }
        // A quote that is left open does not swallow the lines after it.
        if character == '\n' && fence.len() == 1 {
            return (&inside[..at], Some(&inside[at..]));
        }
        is_escaped = !is_escaped && character == '\\' && quote == '"';
    }
    (inside, None)
}

/// Each thing that a value of this shape, or an item in it, can be.
fn alternatives(shape: Shape) -> Vec<Shape> {
    match shape {
        Shape::List(Shape::Nested(..)) => Vec::new(),
        Shape::Needed(inner) | Shape::Nested(_, inner) | Shape::List(inner) | Shape::Pair(inner) => {
            alternatives(*inner)
        }
        Shape::Either(all) => all.iter().copied().flat_map(alternatives).collect(),
        plain => vec![plain],
    }
}

fn key_in(shape: Shape, written: &str) -> Option<&'static Key> {
    let Shape::Form(form) = shape else { return None };
    form.details.iter().find(|key| key.name.eq_ignore_ascii_case(written) || key.also == Some(written))
}

fn shapes_at(file: &str, path: &[&str]) -> Option<Vec<Shape>> {
    Some(path.iter().fold(vec![Shape::Form(form_of(file)?)], |shapes, key| {
        let inner =
            |shape| if let Shape::ByName(_, each) = shape { Some(*each) } else { Some(key_in(shape, key)?.shape) };
        shapes.into_iter().filter_map(inner).flat_map(alternatives).collect()
    }))
}

/// The key that the text ends with.
pub(crate) fn key_at(file: &str, text: &str) -> Option<&'static Key> {
    let cursor = cursor(text, !has_syntax(file, Syntax::Json)).filter(|cursor| cursor.is_key)?;
    shapes_at(file, &cursor.path)?.into_iter().find_map(|shape| key_in(shape, cursor.typed))
}

pub(super) fn in_data<'a>(file: &str, before: &'a str) -> Option<Context<'a>> {
    let is_toml = !has_syntax(file, Syntax::Json);
    let DataCursor { path, typed, is_quoted, is_key, is_heading } = cursor(before, is_toml)?;
    let shapes = shapes_at(file, &path)?;
    let path = Vec::from_iter(path.iter().map(|key| key.to_ascii_lowercase()));
    let path = Vec::from_iter(path.iter().map(String::as_str));
    let setting = if Language::of(file) == Some(Language::Settings) { &path[..] } else { &[] };
    if is_key {
        let chosen = match setting {
            ["keep"] => Some(Expected::Named(Noun::Variable)),
            ["speakers"] => Some(Expected::Named(Noun::Speaker)),
            ["credits"] => Some(Expected::Words(CREDITS)),
            _ => None,
        };
        let keys = shapes.into_iter().filter_map(|shape| match shape {
            Shape::Form(form) => Some(Expected::Keys(form)),
            Shape::ByName(noun, _) => noun.map(Expected::Named),
            _ => None,
        });
        let affixes = match () {
            _ if is_quoted || is_heading => ["", ""],
            _ if is_toml => ["", " = "],
            _ => ["\"", "\": "],
        };
        let is_bare_key = is_toml && !is_quoted && chosen.is_some();
        return Some(Context { affixes, is_bare_key, ..Context::new(typed, keys.chain(chosen)) });
    }
    let listed = match setting {
        ["layout"] => Some(Expected::Words(LAYOUTS)),
        ["theme"] => Some(Expected::Words(THEMES)),
        [] if path.last() == Some(&"speaker") && !shapes.is_empty() => Some(Expected::Named(Noun::Speaker)),
        _ => None,
    };
    if let Some(listed) = listed {
        return Some(Context { affixes: [if is_quoted { "" } else { "\"" }; 2], ..Context::new(typed, [listed]) });
    }
    let medium = match path[..] {
        ["speakers", _] | [.., "image" | "cover" | "portrait"] => Some(Medium::Picture),
        [.., "music"] => Some(Medium::Sound),
        _ => None,
    };
    let mut contexts = shapes.into_iter().filter_map(|shape| match shape {
        Shape::Truth if !is_quoted => Some(Context::new(typed, [Expected::Words(&[("true", ""), ("false", "")])])),
        _ if !is_quoted => None,
        Shape::Words => in_prose(typed, false),
        Shape::Expression => in_expression(typed),
        Shape::Statements => in_statements(typed, StatementPlace::OtherKind).map(|context| {
            // Double quotes would end the text that the statement is in.
            if context.affixes == ["\""; 2] { Context { affixes: ["\\\""; 2], ..context } } else { context }
        }),
        Shape::Name(Noun::File) => Some(Context::new(typed, [Expected::File(medium)])),
        Shape::Name(Noun::Stage) => Some(Context::new(typed.rsplit(' ').next()?, [Expected::Named(Noun::Stage)])),
        Shape::Name(noun) => Some(Context::new(typed, [Expected::Named(noun)])),
        Shape::Icon => Some(Context::new(typed, [Expected::Icon])),
        _ => None,
    });
    let mut first = contexts.next()?;
    first.expected.extend(contexts.flat_map(|context| context.expected));
    Some(first)
}

//! Takes the author's comments and notes out of a game's text, since anyone can read an export's.
//!
//! Every line keeps its number, so that a fault that a player reports still names the right one.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, parse_to_ast};
use quick_xml::events::Event;
use talefold_compiler::index::{Index, SheetCells};
use talefold_compiler::plugin::Syntax;
use talefold_compiler::{Files, html};
use talefold_core::media::has_ending;
use talefold_core::name::is_invisible;
use talefold_engine::Game;
use talefold_engine::tools::prelude::*;
use talefold_engine::tools::{file_type, load_indexed};
use talefold_project::Overlay;
use toml_parser::lexer::TokenKind;

pub(crate) fn without_comments(game: &Game, files: &dyn Files, entry: &str) -> io::Result<Game> {
    let mut texts =
        Overlay { saved: files, typed: game.sources().map(|(path, text)| (path.into(), text.into())).collect() };
    let syntax = |path: &str| file_type(path).map(|(_, file_type)| file_type.syntax);
    // Only a compiler knows which keys, cells and lines it reads. A story with no unread line need not be compiled again.
    let needs_index =
        game.sources().any(|(path, _)| matches!(syntax(path), Some(Syntax::Json | Syntax::Sheet | Syntax::Workbook)))
            || game.diagnostics().iter().any(|found| ["unknown-key", "never-shown"].contains(&found.code));
    let index = if needs_index { load_indexed(&texts, entry).1 } else { Index::default() };
    for (path, text) in &mut texts.typed {
        let file = index.sources.find(path);
        let unread =
            index.unread_keys.iter().filter(|key| Some(key.file) == file).map(|key| key.start as usize).collect();
        let stripped = match index.sheets.iter().find(|sheet| Some(sheet.file) == file) {
            Some(sheet) => sheet_as_text(sheet),
            // The format has no comments, and a player who edits it needs it as it is.
            None if syntax(path) != Some(Syntax::World) && game.editable_files().any(|own| own == path) => continue,
            None => match syntax(path) {
                // A workbook's text already has only the cells that are read.
                Some(Syntax::Workbook) => continue,
                Some(Syntax::Json) => blank_out(text, in_json(text, &unread)),
                Some(Syntax::Toml) => blank_out(text, in_toml(text, &unread)),
                Some(Syntax::Lisp) => blank_out(text, in_lisp(text)),
                Some(Syntax::World) => blank_out(text, after_mark(text, "#")),
                _ => {
                    let unshown = index.unshown_lines.iter().filter(|line| Some(line.file) == file);
                    let text =
                        with_ellipses(text, unshown.map(|line| (line.start as usize, line.end as usize)).collect());
                    blank_out(&text, after_mark(&text, "//"))
                }
            },
        };
        *text = stripped.into();
    }
    if game.sources().all(|(path, text)| *texts.typed[path] == *text) {
        return Ok(game.clone());
    }
    let broken = |error| io::Error::other(format!("the game does not compile without its comments: {error}"));
    Game::load(&texts, entry).map_err(broken)
}

/// The text with nothing left of these ranges but their line ends.
pub(crate) fn blank_out(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.sort_by_key(|range| range.start);
    let (mut kept, mut at) = (String::with_capacity(text.len()), 0);
    for range in ranges {
        let range = range.start.max(at)..range.end.max(at);
        kept += &text[at..range.start];
        kept.extend(text[range.clone()].matches('\n'));
        at = range.end;
    }
    kept + &text[at..]
}

/// Each line stays a line of text, so that the lines round it are read as before.
fn with_ellipses(text: &str, lines: BTreeSet<(usize, usize)>) -> String {
    let (mut kept, mut at) = (String::with_capacity(text.len()), 0);
    for (start, end) in lines {
        kept.extend([&text[std::mem::replace(&mut at, end)..start], "…"]);
    }
    kept + &text[at..]
}

/// The file as players are given it. In a drawing, a comment that starts with `<!--!` is kept, as a licence is.
pub(crate) fn read_media(files: &dyn Files, path: &str) -> io::Result<Vec<u8>> {
    let content = crate::packing::read(files, path)?;
    Ok(match str::from_utf8(&content) {
        Ok(drawing) if has_ending(path, "svg") => svg_without_comments(drawing).into_bytes(),
        _ => content,
    })
}

pub(crate) fn svg_without_comments(drawing: &str) -> String {
    let text = drawing.trim_start_matches('\u{FEFF}');
    let (mut reader, mut comments) = (quick_xml::Reader::from_str(text), Vec::new());
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Comment(_)) if !text[start..].starts_with("<!--!") => {
                comments.push(start..reader.buffer_position() as usize)
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    if comments.is_empty() { drawing.to_owned() } else { blank_out(text, comments) }
}

/// The `//` of each comment stays.
fn after_mark(text: &str, mark: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let comment = |line: &str| {
        end += line.len() + 1;
        let words = line
            .trim_start_matches(|character: char| character.is_whitespace() || is_invisible(character))
            .strip_prefix(mark)?;
        Some(end - 1 - words.len()..end - 1)
    };
    text.split('\n').filter_map(comment).collect()
}

/// Its comments, and the text of keys that are not read. `unread` holds where those keys start.
fn in_toml(text: &str, unread: &BTreeSet<usize>) -> Vec<Range<usize>> {
    let (mut found, mut is_note) = (Vec::new(), false);
    for token in toml_parser::Source::new(text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        match token.kind() {
            _ if unread.contains(&start) => is_note = true,
            TokenKind::Comment => found.push(start..end),
            TokenKind::BasicString | TokenKind::LiteralString if is_note => found.push(start + 1..end - 1),
            TokenKind::MlBasicString | TokenKind::MlLiteralString if is_note => found.push(start + 3..end - 3),
            _ => is_note &= matches!(token.kind(), TokenKind::Whitespace | TokenKind::Equals),
        }
    }
    found
}

/// Only the cells that are read, with each row on the line that it was on.
fn sheet_as_text(SheetCells { separator, rows, .. }: &SheetCells) -> String {
    let (mut text, mut line) = (String::new(), 1);
    for (wanted, cells) in rows {
        let quoted =
            |cell: &String| format!("\"{}\"", blank_out(cell, html::comments(cell).collect()).replace('"', "\"\""));
        let row = cells.iter().map(quoted).collect::<Vec<_>>().join(&separator.to_string());
        let blank = wanted.saturating_sub(line);
        line += blank + row.matches('\n').count() as u32 + 1;
        text += &format!("{}{row}\n", "\n".repeat(blank as usize));
    }
    text
}

fn in_lisp(text: &str) -> Vec<Range<usize>> {
    let (mut comments, mut characters, mut is_in_text) = (Vec::new(), text.char_indices(), false);
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => is_in_text = !is_in_text,
            '\\' if is_in_text => _ = characters.next(),
            ';' if !is_in_text => {
                comments.push(at..characters.find(|(_, character)| *character == '\n').map_or(text.len(), |end| end.0))
            }
            _ => {}
        }
    }
    comments
}

/// Its comments, the HTML comments in its strings, and the text under keys that are not read.
fn in_json(text: &str, unread: &BTreeSet<usize>) -> Vec<Range<usize>> {
    let options = CollectOptions { comments: CommentCollectionStrategy::Separate, tokens: false };
    let Ok(parsed) = parse_to_ast(text, &options, &ParseOptions::default()) else { return Vec::new() };
    let comments = parsed.comments.iter().flat_map(|comments| comments.values()).flat_map(|list| list.iter());
    let mut found: Vec<_> = comments.map(|comment| comment.start()..comment.end()).collect();
    let mut pending = Vec::from_iter(parsed.value.iter().map(|value| (value, false)));
    while let Some((value, is_note)) = pending.pop() {
        match value {
            Value::StringLit(words) if is_note => found.push(words.start() + 1..words.end() - 1),
            Value::StringLit(words) => {
                let comments = html::comments(&text[words.start()..words.end()]);
                found.extend(comments.map(|comment| words.start() + comment.start..words.start() + comment.end));
            }
            Value::Array(list) => pending.extend(list.elements.iter().map(|item| (item, is_note))),
            Value::Object(object) => {
                pending.extend(
                    object
                        .properties
                        .iter()
                        .map(|property| (&property.value, is_note || unread.contains(&property.name.start()))),
                );
            }
            _ => {}
        }
    }
    found
}

//! Each reader of untrusted bytes, with what must hold of whatever it accepts. A panic is a finding.

use std::sync::{Arc, LazyLock};

use talefold_analysis::walkthrough::Script;
use talefold_compiler::html;
use talefold_core::{Chance, Markup, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Diagnostic, Game, Input, MemoryFiles, Playthrough, Setup};
use talefold_lsp::{Analysis, Manual, Position, RefactorRequest, Resources, WorkingCopy};
use talefold_project::decode;
use talefold_table::Evaluator;

use crate::laws::{assert_laws, candidates};

pub(crate) type Reader = fn(&[u8]);

pub(crate) const READERS: [(&str, Reader); 14] = [
    ("story", |bytes| game("main.story", bytes)),
    ("expression", expression),
    ("deck", |bytes| game("main.json", bytes)),
    ("sheet", |bytes| game("main.csv", bytes)),
    ("workbook", |bytes| game("main.xlsx", bytes)),
    ("adventure", |bytes| game("main_world.txt", bytes)),
    ("world", world),
    ("pattern", pattern),
    ("cards", cards),
    ("dungeon", |bytes| game("main.dungeon.toml", bytes)),
    ("walkthrough", walkthrough),
    ("save", save),
    ("small", small),
    ("editor", editor),
];

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_bytes!(concat!("../templates/mixed/", $path)).as_slice())),*] };
}

const MIXED_FILES: [(&str, &[u8]); 6] =
    template!["talefold.toml", "main.story", "road.json", "gate_world.txt", "cellar.dungeon.toml", "duel/cards.lisp"];

/// Has a part of every kind.
pub(crate) static MIXED: LazyLock<Game> =
    LazyLock::new(|| Game::load(&MemoryFiles::from_iter(MIXED_FILES), "").unwrap());

fn assert_explained(diagnostics: &[Diagnostic]) {
    for found in diagnostics {
        assert!(!found.message.is_empty() && !found.hint.is_empty(), "no cause or no fix: {found:?}");
        assert!(found.message.len() + found.hint.len() < 4_000, "too long to read: {found:?}");
    }
}

fn loaded(files: &[(&str, &[u8])], entry: &str) -> Option<Game> {
    let neighbours = [("b.story", &b"<B>\n!END!\n"[..]), ("map.svg", b"<svg/>"), ("tune.ogg", b"Ogg")];
    let loaded = Game::load(&neighbours.iter().chain(files).copied().collect::<MemoryFiles>(), entry);
    assert_explained(loaded.as_ref().map_or_else(|error| &error.diagnostics[..], Game::diagnostics));
    loaded.ok()
}

fn game(name: &str, bytes: &[u8]) {
    if let Some(game) = loaded(&[(name, bytes)], name) {
        assert_laws(&game, 1, 2);
        game.portable().ok();
    }
}

/// As a statement, a check and text, since each has its own way in.
fn expression(bytes: &[u8]) {
    for (before, after) in [("~ ", ""), ("[", "] !END!"), ("{", "}")] {
        let opening = format!("~ var n = 2; lit = true; name = \"Al\"\n<A>\n{before}");
        game("main.story", &[opening.as_bytes(), bytes, after.as_bytes(), b"\n!END!\n"].concat());
    }
}

fn world(bytes: &[u8]) {
    let story = b"Name: a\nStart: Hall\nName: Hall\nDescription: A.\n```\nName: Yard\nDescription: B.\n```\n";
    let game = loaded(&[("a_world.txt", story), ("a.world", bytes)], "a_world.txt");
    game.iter().for_each(|game| _ = assert_laws(game, 1, 4));
}

/// A pattern, and on the next line what the player types.
fn pattern(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (pattern, typed) = text.split_once('\n').unwrap_or((&text, "look"));
    let story = format!("Name: a\nStart: a\nName: a\nDescription: A.\n[{pattern}] -> [pYes.]\n```\n");
    if let Some(game) = loaded(&[("a_world.txt", story.as_bytes())], "a_world.txt") {
        let mut play = Playthrough::start(&game, Setup::seeded(1)).unwrap();
        play.state().sample(&game, &mut Rng::seeded(1));
        typed.lines().for_each(|line| _ = play.step(&Input::Say(line.into())));
    }
}

/// A file that defines a scheme is played; anything else is worked out.
fn cards(bytes: &[u8]) {
    match decode(bytes.to_owned()) {
        Ok(text) if !text.contains("(make-scheme") => {
            assert_explained(&Evaluator::default().evaluate("expression", &text).err().unwrap_or_default())
        }
        _ => loaded(&[("cards.lisp", bytes)], "cards.lisp").iter().for_each(|game| _ = assert_laws(game, 1, 2)),
    }
}

fn walkthrough(bytes: &[u8]) {
    let Ok(text) = decode(bytes.to_owned()) else { return };
    let error = Script::read(&text).and_then(|script| script.replay(&MIXED)).map_or_else(Some, |replay| replay.error);
    assert!(error.is_none_or(|error| (1..=text.split('\n').count()).contains(&(error.line as usize))));
}

fn save(bytes: &[u8]) {
    let Ok(text) = decode(bytes.to_owned()) else { return };
    let Ok(mut play) = Playthrough::restore(&MIXED, Setup::seeded(1), &text) else { return };
    let mut dice = Rng::seeded(1);
    for _ in 0..3 {
        let offers = candidates(&play);
        if !offers.is_empty() {
            play.step(&offers[dice.below(offers.len() as u32) as usize]).unwrap();
        }
    }
    play.step(&Input::Undo(4)).ok();
    Playthrough::restore(&MIXED, Setup::seeded(1), &play.save()).unwrap();
}

/// Settings, a line of the protocol, emphasis, and a card's HTML.
fn small(bytes: &[u8]) {
    loaded(&[("talefold.toml", bytes)], "");
    let Ok(text) = decode(bytes.to_owned()) else { return };
    if let Ok(input) = Input::from_json(&text) {
        assert_eq!(Input::from_value(&input.to_value()), Ok(input));
    }
    Markup::default().runs(&text, true);
    html::paragraphs(&text);
    html::Markup::of(&text).words.into_iter().for_each(|words| assert!(text[words].starts_with('<')));
}

/// Which file of the mixed game, the cursor's line and column, and then what has been typed there.
pub(crate) fn typed_into(name: &str, text: &[u8]) -> Option<Vec<u8>> {
    let file = MIXED_FILES.iter().position(|(own, _)| *own == name)?;
    Some([&[file as u8, 7, 9], text].concat())
}

fn editor(bytes: &[u8]) {
    let [file, line, character, text @ ..] = bytes else { return };
    let (path, text) = (MIXED_FILES[*file as usize % MIXED_FILES.len()].0, String::from_utf8_lossy(text));
    let at = Position { line: u32::from(*line) % text.split('\n').count() as u32, character: (*character).into() };
    let saved = Arc::new(MemoryFiles::from_iter(MIXED_FILES));
    let resources = Arc::new(Resources { player: Arc::new(MemoryFiles::default()), manual: Manual::of("", "") });
    let analysis =
        Analysis::of(WorkingCopy { saved, typed: [(path.to_owned(), text.into())].into() }, path, &resources, None);
    analysis.diagnostics.iter().take(5).for_each(|found| _ = analysis.for_editor(found));
    let _ =
        (analysis.complete(path, at), analysis.hover(path, at), analysis.definition(path, at), analysis.outline(path));
    let _ = (analysis.references(path, at, true), analysis.story_map());
    let rename = RefactorRequest::Rename { path: path.into(), at, name: "Née".into(), keeps_saves: true };
    let _ = [rename, RefactorRequest::Move(vec![(path.into(), format!("née/{path}"))])]
        .map(|intent| analysis.refactor(&intent));
}

//! Runs the fuzzer's readers on a few seeds, and on all that it has ever found.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use talefold_core::{Chance, Rng};
use talefold_engine::{Playthrough, Setup};

use crate::cases::rerun;
use crate::fuzzed::{MIXED, READERS, typed_into};
use crate::laws::candidates;
use crate::support::{files_under, repository};

/// Every file of the templates, the cases and the manual, with its path.
fn samples() -> BTreeSet<(String, Vec<u8>)> {
    let all_in = |folder: &Path| {
        files_under(folder)
            .into_iter()
            .map(|path| (path.clone(), fs::read(folder.join(path)).unwrap()))
            .collect::<Vec<_>>()
    };
    let mut samples = BTreeSet::from_iter(all_in(&repository().join("templates")));
    for (_, page) in ["tests/cases", "docs"].iter().flat_map(|folder| all_in(&repository().join(folder))) {
        rerun(str::from_utf8(&page).unwrap_or_default(), &mut |folder, _, _| {
            samples.extend(all_in(&folder.path("")));
            String::new()
        });
    }
    samples
}

/// From all through a game, so that each kind's state is in some.
fn saves() -> Vec<Vec<u8>> {
    let (mut play, mut dice) = (Playthrough::start(&MIXED, Setup::seeded(1)).unwrap(), Rng::seeded(2));
    let mut saves = Vec::new();
    for turn in 0..150 {
        let offers = candidates(&play);
        let Some(input) = offers.get(dice.below(offers.len().max(1) as u32) as usize) else { break };
        let mut recent = Playthrough::restore(&MIXED, Setup::seeded(1), &play.save_without_history()).unwrap();
        recent.step(input).unwrap();
        saves.push(recent.save().into());
        // Its edits would make another game.
        if std::ptr::eq(recent.game().about(), MIXED.about()) {
            play = recent;
        }
        if turn % 15 == 14 && turn < 60 {
            play.step(&talefold_engine::Input::from_json(r#"{"skip":"won"}"#).unwrap()).ok();
        }
    }
    saves
}

fn seeds(reader: &str, samples: &BTreeSet<(String, Vec<u8>)>) -> Vec<Vec<u8>> {
    let ending_in = |ending: &'static str| {
        samples.iter().filter(move |(path, _)| path.ends_with(ending)).map(|(_, content)| content.clone())
    };
    let pieces = |ending, open: &str, close: char| {
        let texts: String = ending_in(ending).map(|content| String::from_utf8(content).unwrap()).collect();
        let piece = |rest: &str| rest.split([close, '\n']).next().unwrap().into();
        texts.split(open).skip(1).map(piece).collect::<Vec<Vec<u8>>>()
    };
    match reader {
        "story" => ending_in(".story").collect(),
        "expression" => [pieces(".story", "~ ", '\n'), pieces(".story", "{", '}'), pieces(".story", "[", ']')].concat(),
        "deck" => ending_in(".json").collect(),
        "sheet" => ending_in("sv").collect(),
        "workbook" => ["watch.xlsx", "watch.ods"]
            .map(|name| fs::read(repository().join("tests/workbooks").join(name)).unwrap())
            .into(),
        "adventure" => ending_in("_world.txt").collect(),
        "world" => ending_in(".world").collect(),
        "pattern" => pieces("_world.txt", "\n[", '`').into_iter().chain([PATTERN.into()]).collect(),
        "cards" => pieces(".lisp", "\n(", '\n')
            .iter()
            .map(|form| [b"(", &form[..]].concat())
            .chain(ending_in(".lisp"))
            .collect(),
        "dungeon" => ending_in("dungeon.toml").collect(),
        "walkthrough" => ending_in(".walkthrough").collect(),
        "save" => saves(),
        "small" => ending_in("talefold.toml").chain(SMALL.map(Vec::from)).collect(),
        _ => samples
            .iter()
            .filter_map(|(path, content)| typed_into(path.strip_prefix("mixed/").unwrap_or(path), content))
            .collect(),
    }
}

const PATTERN: &str =
    r"(?i)^(?<verb>get|take)\b\s++(?:the )?[a-z&&[^q]]{1,9}?\Q.\E\p{L}\1(?<!x)(?=\x41|\u00e9)\k<verb>$";
const SMALL: [&str; 4] = [
    r#"{"tick":{"ms":16.5,"click":[3,4],"move":[0,1]}}"#,
    r#"{"say":"hello"}"#,
    r"A *soft* and **loud** \*word_",
    "<p>A &amp; B&#233;<br><img alt='' src=\"a b.png\"></p><!-- c -->",
];

#[test]
fn every_reader_takes_its_seeds_and_its_findings() {
    let samples = samples();
    for (name, read) in READERS {
        let seeds = seeds(name, &samples);
        assert!(!seeds.is_empty(), "{name} has no seeds");
        seeds.iter().take(3).for_each(|seed| read(seed));
        if let Some(corpus) = std::env::var_os("TALEFOLD_CORPUS") {
            let folder = Path::new(&corpus).join(name);
            fs::create_dir_all(&folder).unwrap();
            seeds
                .iter()
                .enumerate()
                .for_each(|(index, seed)| fs::write(folder.join(format!("seed-{index}")), seed).unwrap());
        }
        let findings = repository().join("fuzz/findings").join(name);
        findings.read_dir().into_iter().flatten().for_each(|found| read(&fs::read(found.unwrap().path()).unwrap()));
    }
}

//! Past each limit comes a short refusal. How soon is for the benchmark to say.

use talefold_engine::{Game, Input, MemoryFiles, Playthrough, RestoreError, Setup};

use crate::support::{Folder, story, story_file, zip_of};

const LOOP: &str = "|A|\n> Go\n!A!\n";

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn a_file_past_a_limit_is_refused_in_a_few_lines() {
    for (name, text, words) in [
        ("a.story", "a\n".repeat(2_000_002), "over 2 million lines"),
        ("a.lisp", " ".repeat(9 << 20), "over 8 MB"),
        ("a.json", format!(r#"{{"cards": [{}]}}"#, "1,".repeat(250_001)), "more than 250000 cards"),
        ("a.json", format!("{{{}}}", each(10_001, |n| format!("a{n}: 1,"))), "more than 10000 keys"),
        ("a.json", format!(r#"{{"cards": ["a"], "meters": [{}]}}"#, "1,".repeat(1_001)), "more than 1000 meters"),
        ("a.json", format!(r#"{{"cards": [{{"when": "{}"}}]}}"#, "a ".repeat(1_001)), "more than 1000 stages"),
        ("a.csv", format!("text{}", ",a".repeat(1_000)), "more than 1000 columns"),
        ("a.csv", format!("text,left\na{}", ",".repeat(20_000)), "more than 16384 cells"),
        ("a_world.txt", story_file(&each(21, |n| format!("[((\\w{{10}}){{10}}){{10}}{n}] -> [pA]\n"))), "too large"),
        ("a.story", format!("<A>\n{}", "{\n".repeat(5_000)), "more. `talefold check` lists them"),
    ] {
        let outcome = Folder::with(name, text).run(&format!("play {name} --json"), "");
        assert!(
            outcome.status > 0 && outcome.err.contains(words) && outcome.err.len() < 10_000,
            "{words}: {}",
            outcome.err
        );
    }
}

#[test]
fn a_sheet_as_wide_as_a_spreadsheet_allows_is_read() {
    let row = |first: &str| format!("{first}{}\n", ",".repeat(16_383));
    let frames = Folder::with("a.csv", row("text") + &row("Hello") + &row("")).run("play a.csv --json", "").frames();
    assert_eq!(frames[0]["prompt"]["html"], "Hello");
}

#[test]
fn of_too_many_problems_those_that_stop_the_game_are_kept() {
    let text = format!("<A>\n{}{{1 +}}\n!END!\n", each(1_500, |n| format!("~ image {n}.png\n")));
    let found = Game::from_text("a.story", &text).unwrap_err().diagnostics;
    assert_eq!((found.len(), found[999].code), (1_001, "syntax"));
    assert!(found[1_000].message.starts_with("501 more problems"));
}

#[test]
fn too_many_files_or_variables_are_refused() {
    let others = (0..10_000).map(|n| (format!("{n}.story"), String::new()));
    let main = ("main.story".to_owned(), each(10_000, |n| format!("~ include {n}.story\n")) + LOOP);
    let error = Game::load(&others.chain([main]).collect::<MemoryFiles>(), "").unwrap_err();
    assert!(error.to_string().contains("over 10,000 files"));
    let error = Game::from_text("a.story", &(each(100_001, |n| format!("~ var v{n} = 0\n")) + LOOP)).unwrap_err();
    assert!(error.to_string().starts_with("a.story:100001: with this one the game has over 100,000 variables"));
}

#[test]
fn a_zip_is_refused_by_the_length_that_it_gives_its_list() {
    let mut zip = zip_of(&[("a.story", LOOP)]);
    let length_of_list = zip.len() - 10;
    zip[length_of_list..][..4].copy_from_slice(&(20u32 << 20).to_le_bytes());
    Folder::with("a.zip", zip).run("check a.zip", "").assert_fails(2, &["too many files"]);
}

#[test]
fn a_save_leaves_out_old_turns_to_stay_small_and_a_huge_one_is_refused() {
    let game = story(&format!("|A|\n{}\n> Go\n!A!\n", "a".repeat(1 << 20)));
    let mut play = Playthrough::start(&game, Setup::seeded(1)).unwrap();
    (0..20).for_each(|_| play.step(&Input::Choose(0)).unwrap());
    let mut restored = Playthrough::restore(&game, Setup::seeded(1), &play.save()).unwrap();
    restored.step(&Input::Undo(200)).unwrap();
    assert_eq!(restored.turn(), 5);
    assert_eq!(Playthrough::restore(&game, Setup::seeded(1), &"{".repeat(2 << 20)).err(), Some(RestoreError::TooLarge));
}

#[test]
fn other_input_past_a_limit_is_refused() {
    let folder = Folder::with("main.story", LOOP);
    folder.write("a.walkthrough", "\n".repeat(2_000_001));
    folder.run("test . a.walkthrough", "").assert_fails(1, &["over 2 million lines"]);
    folder.run("lsp", "Content-Length: 99999999999\r\n\r\n{").assert_fails(2, &["up to 128 MB"]);
    folder.run("eval", format!("[{}", "\n".repeat(3_000))).assert_fails(2, &["still open"]);
    folder.write("main.story", "<A>\n~ image a.png\n!END!\n");
    std::fs::File::create(folder.path("a.png")).unwrap().set_len(257 << 20).unwrap();
    folder.run("export . -o a.html", "").assert_fails(2, &["`a.png`", "over the 256 MB"]);
}

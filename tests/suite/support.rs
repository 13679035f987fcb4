use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;
use talefold_engine::{Event, Game, Input, MemoryFiles, Playthrough, Prompt, Setup};
use tempfile::TempDir;

pub(crate) const TALEFOLD: &str = env!("CARGO_BIN_EXE_talefold");

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// How many times to repeat something: `quick` times, or many more under `cargo xtask soak`.
pub(crate) fn count(quick: u32) -> u32 {
    if std::env::var_os("TALEFOLD_SOAK").is_some() { quick * 100 } else { quick }
}

/// As [`count`], for cases that one run of Godot plays. At a hundred times, a run would take over a quarter of an hour.
pub(crate) fn count_in_godot(quick: u32) -> u32 {
    count(quick).min(quick * 5)
}

pub(crate) struct Folder(TempDir);

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Folder {
    pub(crate) fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write(name, content);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(TALEFOLD);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        for setting in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR"] {
            command.env(setting, self.path("home"));
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
        // The command may stop before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Outcome {
    pub(crate) fn frames(&self) -> Vec<Json> {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, status: i32, words: &[&str]) {
        let said = format!("{}{}", self.err, self.out);
        assert_eq!(self.status, status, "{said}");
        for word in words {
            assert!(said.contains(word), "no {word:?} in: {said}");
        }
    }
}

/// The paths of every file under a folder, from that folder, in order.
pub(crate) fn files_under(folder: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => paths.extend(files_under(&entry.path()).into_iter().map(|inner| format!("{name}/{inner}"))),
            false => paths.push(name),
        }
    }
    paths.sort();
    paths
}

pub(crate) fn in_memory(folder: &Path) -> MemoryFiles {
    files_under(folder)
        .into_iter()
        .map(|path| (fs::read(folder.join(&path)).unwrap(), path))
        .map(|(bytes, path)| (path, bytes))
        .collect()
}

pub(crate) fn story(text: &str) -> Game {
    Game::load(&MemoryFiles::from_iter([("a.story", text)]), "a.story").unwrap()
}

/// Starts a game, and takes the options that begin with these words.
pub(crate) fn played(game: &Game, choices: &[&str]) -> Playthrough {
    let mut play = Playthrough::start(game, Setup::seeded(1)).unwrap();
    choices.iter().for_each(|words| choose(&mut play, words));
    play
}

pub(crate) fn choose(play: &mut Playthrough, words: &str) {
    let options = options(play);
    let index = options.iter().position(|option| option.starts_with(words));
    play.step(&Input::Choose(index.unwrap_or_else(|| panic!("no {words:?} among {options:?}")))).unwrap();
}

pub(crate) fn options(play: &Playthrough) -> Vec<String> {
    match play.frame().prompt {
        Prompt::Choice { options, .. } => options.into_iter().map(|option| option.text).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn texts(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(|event| if let Event::Text { text, .. } = event { Some(text.as_str()) } else { None })
        .collect()
}

pub(crate) fn deck(json: &str) -> Game {
    Game::load(&MemoryFiles::from_iter([("a.json", json)]), "a.json").unwrap()
}

pub(crate) fn card(play: &Playthrough) -> String {
    if let Prompt::Swipe(card) = play.frame().prompt { card.html } else { String::new() }
}

pub(crate) fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn entries_of(zip: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut entry, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut content).unwrap();
        (entry.name().unwrap().to_string(), content)
    };
    (0..count).map(read).collect()
}

/// An adventure called `a`, whose one scene has these rules.
pub(crate) fn story_file(rules: &str) -> String {
    format!("Name: a\nStart: hall\nName: hall\nDescription: A hall.\n{rules}```\n")
}

/// Lines for the protocol. A `|` parts them.
pub(crate) fn saying(lines: &str) -> String {
    lines.split('|').map(|line| format!("{}\n", serde_json::json!({ "say": line }))).collect()
}

/// The `field` of each of a frame's events of one kind.
pub(crate) fn shown(frame: &Json, kind: &str, field: &str) -> String {
    let events = frame["events"].as_array().unwrap().iter().filter(|event| event["type"] == kind);
    events.map(|event| event[field].as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

/// The prompt of a game that has ended so. Only the engine can make one.
pub(crate) fn end(outcome: &str) -> talefold_engine::Prompt {
    let game = Game::from_text("end.story", &format!("<Last>\n~ end {outcome:?}\n")).unwrap();
    talefold_engine::Playthrough::start(&game, talefold_engine::Setup::seeded(0)).unwrap().frame().prompt
}

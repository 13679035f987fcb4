//! Plays editions of a story in the engine and in Godot, and compares what they do.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value as Json, json};
use talefold_core::Rng;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Game, Input, MemoryFiles, Playthrough, Prompt, Setup, Severity};
use talefold_export::godot;

use crate::godot::{call_for, lines_for, play_runs, random_answer, scenery, told, with_message};
use crate::support::{Folder, in_memory, repository};

const MEDIA: &str = "res://talefold/story/";
/// A journey compares none of these, since a save in Godot has no text.
const PASSED_OVER: [&str; 11] =
    ["tags", "text", "image", "music", "speaker", "portrait", "background", "sound", "pause", "award", "checkpoint"];

static ADD_ON: LazyLock<Vec<godot::File>> =
    LazyLock::new(|| godot::add_on_files(&in_memory(&repository().join("web/dist"))).unwrap());

pub(super) type Texts = BTreeMap<String, String>;

/// A Godot project with many editions of many stories in it, and the runs to make of them.
pub(super) struct Project {
    folder: Folder,
    scripts: usize,
    runs: Vec<Json>,
}

pub(super) fn load(texts: &Texts) -> Option<Game> {
    Game::load(&MemoryFiles::from_iter(texts.clone()), "").ok()
}

/// Far quicker than trying an export, for a game that has only stories.
pub(super) fn is_exportable(texts: &Texts) -> bool {
    load(texts).is_some_and(|game| game.diagnostics().iter().all(|found| found.severity != Severity::Error))
}

pub(super) fn texts(files: &[(&str, &str)]) -> Texts {
    files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect()
}

pub(super) fn story(text: &str) -> Texts {
    texts(&[("main.story", text), ("talefold.toml", "id = 'tale'")])
}

impl Project {
    pub(super) fn new() -> Project {
        Project { folder: Folder::new(), scripts: 0, runs: Vec::new() }
    }

    /// Gives the path of its script.
    pub(super) fn export(&mut self, texts: &Texts) -> String {
        let exported = load(texts).unwrap_or_else(|| panic!("{texts:#?}")).portable_for_godot().unwrap();
        self.export_json(&exported, texts)
    }

    pub(super) fn export_json(&mut self, exported: &Json, texts: &Texts) -> String {
        self.scripts += 1;
        let (path, story_script) = (format!("story_{}.gd", self.scripts), "talefold/story.gd");
        let (files, _) = godot::story_files(exported, "story", &MemoryFiles::from_iter(texts.clone())).unwrap();
        if self.scripts == 1 {
            ADD_ON.iter().for_each(|file| self.folder.write(&file.path, &file.content));
        }
        for file in files.into_iter().filter(|file| file.path == story_script || self.scripts == 1) {
            self.folder.write(if file.path == story_script { &path } else { &file.path }, file.content);
        }
        format!("res://{path}")
    }

    /// Gives the run, whose settings can then be changed.
    pub(super) fn plan(&mut self, script: &str, inputs: Json) -> &mut Json {
        self.runs.push(json!({
            "script": script, "seed": 1, "set": {}, "inputs": inputs, "variables": [], "restores": false, "hears_of_moves": true,
        }));
        self.runs.last_mut().unwrap()
    }

    /// What each run printed.
    pub(super) fn played(&self) -> Vec<Vec<Json>> {
        play_runs(&self.folder, &self.runs)
    }
}

/// One player's way through several editions in the engine, and what Godot should print on the same way.
pub(super) struct Journey {
    pub(super) play: Playthrough,
    script: String,
    inputs: Vec<Json>,
    pub(super) expected: Vec<Json>,
    editions: Vec<Texts>,
    slot: String,
    /// The sounds and awards since they were last compared. `None` after an edit, which may have played a turn again.
    cues: Option<Vec<Json>>,
}

impl Journey {
    pub(super) fn start(project: &mut Project, texts: &Texts) -> Journey {
        let play = Playthrough::start(&load(texts).unwrap(), Setup::seeded(1)).unwrap();
        let expected = Vec::from_iter(told(&play, "").pop());
        let (script, editions) = (project.export(texts), vec![texts.clone()]);
        Journey { play, script, inputs: Vec::new(), expected, editions, slot: String::new(), cues: None }
    }

    pub(super) fn choose(&mut self, index: usize) {
        self.give(&Input::Choose(index));
    }

    pub(super) fn give(&mut self, input: &Input) {
        self.play.step(input).unwrap();
        self.inputs.push(call_for(input));
        let mut lines = told(&self.play, MEDIA);
        let took = json!(["took", (*input != Input::Restart).then_some(true)]);
        self.expected.extend(lines.pop().into_iter().chain([took]));
        if let Some(cues) = self.cues.as_mut().filter(|_| !matches!(input, Input::Undo(_) | Input::Checkpoint(_))) {
            cues.extend(lines.into_iter().filter(|line| line[0] == "sound" || line[0] == "award"));
        }
    }

    pub(super) fn wander(&mut self, turns: u32, dice: &mut Rng) {
        for _ in 0..turns {
            let Some(input) = random_answer(&self.play, dice) else { break };
            self.give(&input);
        }
    }

    pub(super) fn has_faulted(&self) -> bool {
        matches!(self.play.frame().prompt, Prompt::Fault { .. })
    }

    pub(super) fn update(&mut self, project: &mut Project, texts: &Texts) {
        self.play = Playthrough::restore(&load(texts).unwrap(), Setup::seeded(1), &self.play.save()).unwrap();
        self.editions.push(texts.clone());
        self.cues = None;
        self.expect_restore(json!(["update_to", [project.export(texts)]]));
    }

    pub(super) fn save_in_slot(&mut self) {
        self.slot = self.play.save();
        self.inputs.push(json!(["save_in_slot", []]));
    }

    pub(super) fn load_slot(&mut self) {
        let mut loaded = Playthrough::restore(self.play.game(), Setup::seeded(1), &self.slot).unwrap();
        loaded.inherit(&self.play.save());
        self.play = loaded;
        // At the start, new kept values play the opening again.
        self.cues = self.cues.take().filter(|_| self.editions.len() == 1 && self.play.turn() > 0);
        self.expect_restore(json!(["load_slot", []]));
    }

    fn expect_restore(&mut self, call: Json) {
        if let Some(notice @ Event::Notice { text, .. }) = self.play.frame().events.first() {
            self.expected.push(with_message(json!(["moved back", text, self.play.turn()]), &json!(notice)));
        }
        self.expected.extend(told(&self.play, "").pop());
        self.expected.extend([json!(["took", true]), json!(["turn", self.play.turn()])]);
        self.inputs.extend([call, json!(["print_turn", []])]);
        self.compare_variables();
    }

    /// Compares the scenery, awards, checkpoints, status page, cues and variables.
    pub(super) fn compare_staging(&mut self) {
        let (frame, cues) = (self.play.frame(), self.cues.replace(Vec::new()));
        let lines = |event: &Event| match event {
            Event::Notice { text, .. } => vec![with_message(json!(["notice", text]), &json!(event))],
            _ => lines_for(event, MEDIA, 0),
        };
        let status = frame.status.as_ref().map(|events| Vec::from_iter(events.iter().flat_map(lines)));
        let awards = Vec::from_iter(frame.awards.iter().map(|award| [&award.name, &award.description]));
        let (scenery, all) = (scenery(&self.play, MEDIA), self.play.game().about().awards);
        self.inputs.push(json!(["print_staging", [cues.is_some()]]));
        self.expected.push(json!(["staging", scenery, awards, all, frame.checkpoints, status, cues]));
        self.compare_variables();
    }

    pub(super) fn compare_variables(&mut self) {
        let frame = self.play.frame();
        self.expected.extend(frame.vars.iter().map(|(name, value)| json!(["variable", name, value.to_string()])));
        self.inputs.push(json!(["print_variables", [frame.vars.iter().map(|(name, _)| name).collect::<Json>()]]));
    }

    /// A game that starts again has new dice, and each stops an endless loop at a count of its own.
    pub(super) fn is_comparable(&self) -> bool {
        let told = json!(self.expected).to_string();
        let is_random = |text: &String| {
            ["chance(", "roll(", "pick(", "~shuffle", "~ storylet"].iter().any(|form| text.contains(form))
        };
        let has_new_dice =
            told.contains("started again") && self.editions.iter().flat_map(Texts::values).any(is_random);
        !has_new_dice && !told.contains("for ever") && !told.contains("calls deep")
    }

    pub(super) fn was_moved(&self) -> bool {
        self.expected.iter().any(|line| line[0] == "moved back")
    }
}

pub(super) fn assert_alike(mut project: Project, journeys: &[Journey]) {
    journeys.iter().for_each(|journey| _ = project.plan(&journey.script, json!(journey.inputs)));
    let played = project.played();
    assert_eq!(played.len(), journeys.len());
    for (Journey { expected, editions, .. }, mut printed) in journeys.iter().zip(played) {
        printed.retain(|line| !PASSED_OVER.iter().any(|kind| line[0] == *kind));
        let same = expected.iter().zip(&printed).take_while(|(one, other)| one == other).count();
        let listing: String = editions.iter().flatten().map(|(path, text)| format!("--- {path}\n{text}\n")).collect();
        assert_eq!(printed.get(same), expected.get(same), "after {}\n{listing:.9000}", json!(expected[..same]));
    }
}

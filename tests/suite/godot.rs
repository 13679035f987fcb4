//! Exported stories, played in Godot beside the engine. `GODOT` names another program than Debian's `godot3-server`.

use std::fs;
use std::process::Command;

use serde_json::{Value as Json, json};
use talefold_core::{Chance, Choice, EmphasisRun, Locked, Markup, MarkupFields, Rng};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Game, Input, Playthrough, Prompt, Setup, Value};

use crate::cases::rerun;
use crate::check::random_games::Writer;
use crate::support::{Folder, TALEFOLD, count_in_godot, files_under, in_memory, repository};

const MOST_CHOICES: usize = 25;
/// The files that `tests/godot/staging.story` names.
pub(crate) const STAGING_MEDIA: [&str; 9] = [
    "mira.png",
    "mira-very-sad.png",
    "mira-ärgerlich.png",
    "mira-süß.png",
    "hero.png",
    "cafe.png",
    "cellar.png",
    "door.wav",
    "tune.ogg",
];

/// One project, with many stories in it, and what each run of them should print.
pub(crate) struct Project {
    pub(crate) folder: Folder,
    pub(crate) runs: Vec<Json>,
    pub(crate) expected: Vec<(String, Vec<Json>)>,
}

/// What it prints, and its complaints.
pub(crate) fn godot(project: &Folder, arguments: &[&str]) -> [String; 2] {
    // An error in a script can leave Godot running, and never changes its exit status.
    let mut command = Command::new("timeout");
    command.arg(count_in_godot(100).to_string()).arg(std::env::var("GODOT").unwrap_or("godot3-server".into()));
    command.args(["--headless", "--path", "."]).args(arguments).current_dir(project.path(""));
    let output = command.env("HOME", project.path(".home")).env("LC_ALL", "C.UTF-8").output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// The lines that a script marks with `@`.
pub(crate) fn printed_by(folder: &Folder, script: &str) -> Vec<Json> {
    folder.write("driver.gd", fs::read(repository().join("tests/godot").join(script)).unwrap());
    let [out, err] = godot(folder, &["-s", "driver.gd"]);
    assert!(out.contains("@done") && !err.contains("SCRIPT ERROR"), "Godot failed: {err:.3000}");
    let lines = out.lines().filter_map(|line| line.strip_prefix('@')).filter(|line| *line != "done");
    lines.map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// What the driver prints for each run.
pub(crate) fn play_runs(folder: &Folder, runs: &[Json]) -> Vec<Vec<Json>> {
    // Godot 4 refuses a script that has this mark of direction, unless it is escaped.
    folder.write("plan.gd", format!("const RUNS = {}\n", json!(runs)).replace('\u{202E}', "\\u202E"));
    printed_by(folder, "driver.gd").split(|line| line[0] == "run").skip(1).map(<[Json]>::to_vec).collect()
}

/// A file of `tests/saves`.
pub(crate) fn sample(name: &str) -> String {
    fs::read_to_string(repository().join("tests/saves").join(name)).unwrap()
}

/// `links` is how many options are links, and so which of the text's are live.
fn runs(text: &str, escaped: bool, markup: &Markup, links: usize) -> Json {
    let mut markup = MarkupFields::clone(markup);
    markup.links.retain(|link| (link.option as usize) < links);
    let (markup, mut all) = (Markup::from(markup), Vec::new());
    let mut bars = markup.bars.iter();
    for EmphasisRun { text, italic, bold, link, .. } in markup.runs(text, escaped) {
        // The runner gives each bar a run of its own.
        let mut rest = &text[..];
        while !rest.is_empty() {
            let start = rest.find(['█', '░']).filter(|_| bars.len() > 0);
            let bar = if start == Some(0) { bars.next() } else { None };
            let length = bar.map(|bar| (bar.end - bar.start) as usize * '█'.len_utf8()).or(start);
            let (own, later) = rest.split_at(length.unwrap_or(rest.len()));
            let bar = bar.map(|bar| json!([bar.value.to_string(), bar.max.to_string()]));
            let run = [json!(own), json!(italic), json!(bold)].into_iter().chain(link.map(Json::from)).chain(bar);
            all.push(Json::from_iter(run));
            rest = later;
        }
    }
    all.into()
}

/// The labels, and all that is shown if there is more to it than those.
fn choices(options: &[Choice], locked: &[Locked]) -> Json {
    let mut shown = Vec::new();
    for index in 0..=options.len() {
        for Locked { words: own, reason, .. } in locked.iter().filter(|own| own.before == index) {
            shown.push(json!([
                own.text,
                runs(&own.text, own.escaped, &own.markup, 0),
                own.markup.tags,
                -1,
                false,
                reason
            ]));
        }
        shown.extend(options.get(index).map(|own| {
            json!([own.text, runs(&own.text, own.escaped, &own.markup, 0), own.markup.tags, index, own.inline, null])
        }));
    }
    let is_plain = |own: &Choice| !own.inline && own.markup.tags.is_empty() && !own.text.contains('*');
    let labels = Vec::from_iter(options.iter().map(|option| &option.text));
    if locked.is_empty() && options.iter().all(is_plain) {
        json!(["choices", labels])
    } else {
        json!(["choices", labels, shown])
    }
}

/// The line, and then the id and the arguments that a fault, a refusal or a notice has in the engine.
pub(crate) fn with_message(mut line: Json, said: &Json) -> Json {
    line.as_array_mut().unwrap().extend([said["id"].clone(), said.get("args").cloned().unwrap_or(json!({}))]);
    line
}

fn in_folder(media: &str, src: Option<&str>) -> String {
    src.map(|src| format!("{media}{src}")).unwrap_or_default()
}

/// The music, the background and the portrait.
pub(crate) fn scenery(play: &Playthrough, media: &str) -> [String; 3] {
    let frame = play.frame();
    [frame.music, frame.background, frame.portrait].map(|src| in_folder(media, src))
}

/// What the driver prints for an event, but for any change of portrait.
pub(crate) fn lines_for(event: &Event, media: &str, links: usize) -> Vec<Json> {
    let at = |src: &Option<String>| in_folder(media, src.as_deref());
    let line = match event {
        Event::Text { text, escaped, markup, .. } => {
            let speaker = markup.speaker.as_ref().filter(|_| !text.is_empty());
            let lines = [
                speaker.map(|speaker| json!(["speaker", speaker, at(&markup.portrait)])),
                (!markup.tags.is_empty()).then(|| json!(["tags", markup.tags])),
                (!text.is_empty()).then(|| json!(["text", text, runs(text, *escaped, markup, links)])),
            ];
            return lines.into_iter().flatten().collect();
        }
        Event::Image { src, alt, .. } => json!(["image", format!("{media}{src}"), alt]),
        Event::Music { src, .. } => json!(["music", at(src)]),
        Event::Background { src, .. } => json!(["background", at(src)]),
        Event::Sound { src, .. } => json!(["sound", format!("{media}{src}")]),
        Event::Pause { seconds, .. } => json!(["pause", seconds.as_ref().map_or("0".into(), Value::to_string)]),
        Event::Award(award) => json!(["award", award.name, award.description]),
        Event::Checkpoint { name, .. } => json!(["checkpoint", name]),
        _ => return Vec::new(),
    };
    vec![line]
}

/// What the driver prints for the last turn. The last line is the prompt.
pub(crate) fn told(play: &Playthrough, media: &str) -> Vec<Json> {
    let (frame, mut lines) = (play.frame(), Vec::new());
    let mut portrait = play.scrollback().next_back().and_then(|before| before.scenery.portrait.as_deref());
    let links = match &frame.prompt {
        Prompt::Choice { options, .. } => options.iter().filter(|option| option.inline).count(),
        _ => 0,
    };
    // A link is dropped when play passes into another part.
    let last_part = frame.events.iter().rposition(|event| matches!(event, Event::Part { .. })).unwrap_or(0);
    for (position, event) in frame.events.iter().enumerate() {
        if let Event::Text { markup, .. } = event
            && markup.portrait.is_some()
            && markup.portrait.as_deref() != portrait
        {
            portrait = markup.portrait.as_deref();
            lines.push(json!(["portrait", in_folder(media, portrait)]));
        }
        lines.extend(lines_for(event, media, if position < last_part { 0 } else { links }));
        if matches!(event, Event::Background { .. }) && portrait.take().is_some() {
            lines.push(json!(["portrait", ""]));
        }
    }
    lines.push(match &frame.prompt {
        Prompt::Choice { options, locked, .. } => choices(options, locked),
        Prompt::Ask(ask) => {
            let runs = runs(&ask.question, false, &ask.markup, 0);
            json!(["ask", ask.question, runs, ask.markup.tags, ask.default, ask.numeric, ask.longest])
        }
        Prompt::End { outcome, .. } => json!(["ended", outcome]),
        Prompt::Fault { message, file, line, .. } => {
            with_message(json!(["faulted", message, file, line]), &json!(frame.prompt))
        }
        _ => json!(["part", frame.part]),
    });
    lines
}

/// An answer that the story takes, if it is waiting for one.
pub(crate) fn random_answer(play: &Playthrough, dice: &mut Rng) -> Option<Input> {
    let mut one_of = |all: &[&str]| Input::Say(all[dice.below(all.len() as u32) as usize].into());
    match &play.frame().prompt {
        Prompt::Ask(ask) if ask.numeric => Some(one_of(&["", "0", "1", "2", "5", "2.5", "-1"])),
        Prompt::Ask(_) => Some(one_of(&["", "glad", " *ana* ", "**", "[b]élan{x}", "rope"])),
        Prompt::Choice { options, .. } => Some(Input::Choose(dice.below(options.len() as u32) as usize)),
        _ => None,
    }
}

/// The runner's method for an input, and its arguments.
pub(crate) fn call_for(input: &Input) -> Json {
    match input {
        Input::Choose(index) => json!(["choose", [index]]),
        Input::Say(typed) => json!(["answer", [typed]]),
        Input::Restart => json!(["start", [{}, 1]]),
        Input::Checkpoint(name) => json!(["go_to_checkpoint", [name]]),
        _ => json!(["undo", []]),
    }
}

fn input_as_json(input: &Input) -> Json {
    match input {
        Input::Choose(index) => json!({ "choose": index }),
        Input::Say(typed) => json!({ "say": typed }),
        _ => json!({ "undo": 1 }),
    }
}

impl Project {
    pub(crate) fn new() -> Project {
        Project { folder: Folder::new(), runs: Vec::new(), expected: Vec::new() }
    }

    /// Gives the script's path and its media's, unless the game cannot be exported.
    pub(crate) fn export(&self, from: &Folder, game: &str) -> Option<[String; 2]> {
        let outcome = from.run(&format!("export '{game}' --to godot -o '{}'", self.folder.path("").display()), "");
        let name = outcome.out.rsplit_once("_demo.tscn")?.0.rsplit_once('`')?.1;
        // Many of the stories have the same title.
        let script = format!("story_{}.gd", self.runs.len());
        fs::rename(self.folder.path(&format!("talefold/{name}.gd")), self.folder.path(&script)).unwrap();
        Some([format!("res://{script}"), format!("res://talefold/{name}/")])
    }

    /// Plans random play and undo, with every other run saved and restored before each input. Says whether it could be exported.
    pub(crate) fn add(
        &mut self,
        from: &Folder,
        name: &str,
        set: &[(&str, &str)],
        seeds: impl Iterator<Item = u64>,
    ) -> bool {
        let (root, entry) = if from.path(name).is_dir() { (from.path(name), "") } else { (from.path(""), name) };
        let Ok(game) = Game::load(&in_memory(&root), entry) else { return false };
        let Some([script, media]) = self.export(from, name) else { return false };
        let flags = set.iter().flat_map(|(name, typed)| ["--set".to_owned(), format!("{name}={typed}")]);
        let flags: Vec<String> = [name.to_owned(), "--json".into()].into_iter().chain(flags).collect();
        let flags = shlex::try_join(flags.iter().map(String::as_str)).unwrap();
        let set: Vec<(&str, Value)> =
            set.iter().filter_map(|(name, typed)| Some((*name, game.parse_value(name, typed).ok()?))).collect();
        for seed in seeds {
            let setup = set.iter().fold(Setup::seeded(seed), |setup, (name, value)| setup.set(name, value.clone()));
            let Ok(mut play) = Playthrough::start(&game, setup) else { continue };
            let (mut dice, mut inputs, mut lines) = (Rng::seeded(!seed), Vec::new(), told(&play, &media));
            let (mut typed, mut frames) = (String::new(), vec![json!(play.frame())]);
            while inputs.len() < MOST_CHOICES
                && let Some(answer) = random_answer(&play, &mut dice)
            {
                let (is_undo, before) = (play.can_undo() && dice.below(8) == 0, scenery(&play, &media));
                let input = if is_undo { Input::Undo(1) } else { answer };
                play.step(&input).unwrap();
                inputs.push(call_for(&input));
                typed += &format!("{}\n", input_as_json(&input));
                frames.push(json!(play.frame()));
                let mut shown = told(&play, &media);
                if is_undo {
                    // The runner sends no text or sound again.
                    let now = ["music", "background", "portrait"].into_iter().zip(scenery(&play, &media));
                    let changed = now.zip(before).filter(|((_, now), was)| now != was).map(|(line, _)| json!(line));
                    shown = changed.chain(shown.pop()).collect();
                }
                lines.extend(shown.into_iter().chain([json!(["took", true])]));
            }
            // So what Godot is held to is what the command prints. It alone refuses a `--set` that looks like a slip.
            let printed = from.run(&format!("play {flags} --seed {seed}"), typed);
            if !printed.err.contains("Correct the `--set`") {
                assert_eq!(printed.frames(), frames, "{name}");
            }
            // Each stops an endless loop at a count of its own, and another kind of part has begun only in the engine.
            if matches!(play.frame().prompt, Prompt::Fault { message, .. } if message.contains("for ever")) {
                continue;
            }
            let is_in_story = play.state().kind(&game) == "story";
            let variables: Vec<_> =
                play.frame().vars.iter().filter(|(_, value)| is_in_story && !matches!(value, Value::Json(_))).collect();
            if !is_in_story {
                lines.truncate(
                    lines.iter().rposition(|line| line[0] == "choices" || line[0] == "ask").map_or(0, |last| last + 1),
                );
                inputs.pop();
                if lines.is_empty() {
                    continue;
                }
                lines.extend((!inputs.is_empty()).then(|| json!(["took", true])));
            }
            lines.extend(variables.iter().map(|(name, value)| json!(["variable", name, value.to_string()])));
            let names: Vec<&str> = variables.iter().map(|(name, _)| *name).collect();
            let set: Json = set.iter().map(|(name, value)| (*name, json!(value))).collect();
            self.runs.push(json!({ "script": script, "seed": seed as i64, "set": set, "inputs": inputs, "variables": names, "restores": seed % 2 == 0 }));
            self.expected.push((format!("{name}, seed {seed}"), lines));
        }
        true
    }

    pub(crate) fn played(&self) -> Vec<Vec<Json>> {
        play_runs(&self.folder, &self.runs)
    }

    pub(crate) fn assert_plays_alike(&self) {
        let played = self.played();
        assert_eq!(played.len(), self.expected.len());
        for ((name, expected), printed) in self.expected.iter().zip(played) {
            let same = expected.iter().zip(&printed).take_while(|(one, other)| one == other).count();
            assert_eq!(
                printed.get(same),
                expected.get(same),
                "{name}, after {:?}",
                &expected[same.saturating_sub(3)..same]
            );
        }
    }
}

#[test]
fn every_story_in_the_cases_and_the_manual_plays_as_in_the_engine() {
    let (mut project, mut exported) = (Project::new(), 0);
    for folder in ["tests/cases", "docs"].map(|folder| repository().join(folder)) {
        for page in files_under(&folder).iter().filter(|page| page.ends_with(".md")) {
            rerun(&fs::read_to_string(folder.join(page)).unwrap(), &mut |folder, arguments, _| {
                let words = shlex::split(arguments).unwrap();
                let set = words.windows(2).filter(|pair| pair[0] == "--set").filter_map(|pair| pair[1].split_once('='));
                if words[0] == "play" && words[1].ends_with(".story") {
                    exported += u32::from(project.add(folder, &words[1], &set.collect::<Vec<_>>(), 1..3));
                }
                String::new()
            });
        }
    }
    assert!(exported > 40, "only {exported} were found");
    project.assert_plays_alike();
}

/// Random lines of punctuation, round parts that come out empty or not.
fn gaps(lines: u32) -> String {
    let pieces = "a| | |*|**|,|.|...|!|(|)|\"|“|”|「|」|«|»|—|、|。|{false: x}|{false: x}|{true: y}|{true:{false:x} }|{\"\"}|{1}";
    let (pieces, mut dice): (Vec<&str>, _) = (pieces.split('|').collect(), Rng::seeded(1));
    let mut piece = || pieces[talefold_core::Chance::below(&mut dice, pieces.len() as u32) as usize];
    let line = |_| format!("{{false: x}}{}\n", (0..7).map(|_| piece()).collect::<String>());
    format!("<A>\n{}!END!\n", (0..lines).map(line).collect::<String>())
}

#[test]
fn random_stories_odd_marks_and_the_examples_play_as_in_the_engine() {
    let (mut project, folder) = (Project::new(), Folder::new());
    for seed in 0..u64::from(count_in_godot(20)) {
        folder.write("a.story", Writer(Rng::seeded(seed)).story(None));
        assert!(project.add(&folder, "a.story", &[], seed..seed + 2));
    }
    folder.write("marks.story", fs::read(repository().join("tests/godot/marks.story")).unwrap());
    assert!(project.add(&folder, "marks.story", &[], (0..6).chain([u64::MAX, 1 << 63 | 5, 0xFFFF_FFFF])));
    folder.write("gaps.story", gaps(count_in_godot(400)));
    assert!(project.add(&folder, "gaps.story", &[], 0..1));
    for example in ["games/night-post", "games/days-of-grace"] {
        assert!(project.add(&folder, &repository().join(example).display().to_string(), &[], 0..6));
    }
    assert!(project.add(&folder, &repository().join("games/spare-hour").display().to_string(), &[], 0..2));
    project.assert_plays_alike();
}

pub(crate) const HOSTED: &str = "~ var gold = 1\n|Gate|\n> [gold > 4] Bribe\n  !END!\n> [once] Duel\n  ~ call Fight\n  You {outcome}.\n  !Gate!\n> Wait\n  !Gate!\n\
                      <Fight>\n~ play duel.json\n!RETURN!\n";
pub(crate) const DUEL: &str = r#"{"cards":[{"html":"Strike"}]}"#;

fn run_of(script: &str, inputs: Json) -> Json {
    json!({ "script": script, "seed": 1, "set": {}, "inputs": inputs, "variables": ["GOLD", "nothing"], "restores": true })
}

#[test]
fn a_host_answers_for_a_part_and_sets_variables() {
    let (mut project, folder) = (Project::new(), Folder::with("gate.story", HOSTED));
    folder.write("duel.json", DUEL);
    let [script, _] = project.export(&folder, "gate.story").unwrap();
    let refused = json!([
        ["choose", [2]],
        ["choose", ["https://example.com"]],
        ["finish_part", ["won"]],
        ["set_variable", ["gold", "much"]],
        ["set_variable", ["silver", 1]],
        ["restore", [{}]]
    ]);
    project.runs.push(run_of(
        &script,
        json!([["choose", [0]], ["choose", [0]], ["finish_part", ["won"]], ["set_variable", ["Gold", 5]]]),
    ));
    project.runs.push(run_of(&script, refused));
    let [played, refused] = project.played().try_into().unwrap();
    assert_eq!(
        json!(played),
        json!([
            ["choices", ["Duel", "Wait"]],
            ["part", "duel.json"],
            ["took", true],
            ["took", false],
            ["text", "You won.", [["You won.", false, false]]],
            ["choices", ["Wait"]],
            ["took", true],
            ["choices", ["Bribe", "Wait"]],
            ["took", true],
            ["variable", "GOLD", "5"],
            ["variable", "nothing", null],
        ])
    );
    assert_eq!(refused[1..7], vec![json!(["took", false]); 6]);
}

#[test]
fn a_save_of_version_1_outlives_an_edit() {
    let edited = HOSTED
        .replace("|Gate|", "|Door|\n~ was \"Gate\"")
        .replace("!Gate!", "!Door!")
        .replace("> [gold", "> Knock\n  !Door!\n> [gold");
    let (mut project, folder) = (Project::new(), Folder::with("gate.story", edited));
    folder.write("duel.json", DUEL);
    let [script, _] = project.export(&folder, "gate.story").unwrap();
    let save: Json = serde_json::from_str(&sample("godot-version-1.json")).unwrap();
    let gone: Json = serde_json::from_str(&save.to_string().replace("Fight", "Brawl")).unwrap();
    project.runs.push(run_of(&script, json!([["restore", [gone]], ["restore", [save]], ["finish_part", ["lost"]]])));
    assert_eq!(
        json!(project.played()[0][1..]),
        json!([
            ["took", false],
            ["part", "duel.json"],
            ["took", true],
            ["text", "You lost.", [["You lost.", false, false]]],
            ["choices", ["Knock", "Bribe", "Wait"]],
            ["took", true],
            ["variable", "GOLD", "7"],
            ["variable", "nothing", null],
        ])
    );
}

#[test]
fn the_demo_scene_plays_the_example_to_its_end() {
    let folder = Folder::new();
    assert_eq!(folder.run("export night-post --to godot -o .", "").status, 0);
    assert_eq!(
        folder.read("talefold/the_night_post/music/the-night-post.mp3").len(),
        fs::read(repository().join("games/night-post/music/the-night-post.mp3")).unwrap().len()
    );
    let ending = &printed_by(&folder, "demo_driver.gd")[0];
    assert!(ending[0] == "Play again" && ending[1].as_u64() > Some(3), "{ending}");
}

#[test]
fn it_writes_over_nothing_of_the_projects_own() {
    let folder = Folder::with("a.story", "<A>\nHello.\n!END!");
    folder.write("game/project.godot", "mine");
    folder.write("game/talefold/a.gd", "extends Node");
    folder.run("export a.story --to godot -o game/stories", "").assert_fails(2, &["inside a Godot project"]);
    folder.run("export a.story --to godot -o game", "").assert_fails(2, &["a.gd", "not from an earlier export"]);
    assert_eq!(files_under(&folder.path("game")).len(), 2);
    fs::remove_file(folder.path("game/talefold/a.gd")).unwrap();
    assert_eq!([(); 2].map(|()| folder.run("export a.story --to godot -o game", "").status), [0, 0]);
    assert_eq!(folder.read("game/project.godot"), b"mine");
    folder.write("deck.json", DUEL);
    folder.run("export a.story -o deck.json", "").assert_fails(2, &["not an earlier export"]);
    assert_eq!([(); 2].map(|()| folder.run("export a.story -o a.json", "").status), [0, 0]);
}

/// The first block of this language on a page of the manual.
fn example(page: &str, label: &str) -> String {
    let page = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    page.split_once(&format!("```{label}\n")).unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_manuals_json_is_what_is_written() {
    let folder = Folder::with("toll.story", example("programmers/story-format.md", "story toll.story"));
    folder.run("export toll.story --to json", "");
    let written: Json = serde_json::from_slice(&folder.read("toll.json")).unwrap();
    let page = fs::read_to_string(repository().join("docs/programmers/story-format.md")).unwrap();
    let blocks = page.split("```json\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let [mut shown, language, saves]: [Json; 3] =
        blocks.map(|block| serde_json::from_str(block).unwrap()).collect::<Vec<_>>().try_into().unwrap();
    shown["saves"] = saves;
    assert_eq!(written, shown);
    let with_a_list = Game::from_text("a.story", "~ var bag = list()\n<A>\n!END!").unwrap();
    assert_eq!(with_a_list.portable().unwrap()["language"], language);
}

#[test]
#[ignore = "needs GODOT to name a Godot 4"]
fn in_godot_4_the_plugin_exports_each_change_and_the_manuals_script_plays_it() {
    let folder = Folder::with("tales/ferry.story", example("guide/godot.md", "story ferry.story"));
    folder.write("tales/saga/main.story", "~ include more.story\n<A>\n!B!");
    folder.write("tales/saga/more.story", "<B>\nOld words.\n!END!");
    folder.run("export tales/ferry.story --to godot -o .", "");
    fs::remove_file(folder.path("talefold/ferry.gd")).unwrap();
    let plugin =
        r#"[editor_plugins]\nenabled=PackedStringArray("res://addons/talefold/plugin.cfg")"#.replace("\\n", "\n");
    folder.write(
        "project.godot",
        format!("config_version=5\n{plugin}\n[talefold]\nexport/command={}\n", json!(TALEFOLD)),
    );
    let saga = || String::from_utf8(folder.read("talefold/saga.gd")).unwrap();
    let [_, complaints] = godot(&folder, &["--import"]);
    assert!(saga().contains("Old words.") && !complaints.contains("ERROR"), "{complaints}");
    folder.write("tales/saga/more.story", "<B>\nNew words.\n!Nowhere!");
    assert!(godot(&folder, &["--import"])[1].contains("no section called `Nowhere`") && saga().contains("Old words."));
    folder.write("tales/saga/more.story", "<B>\nNewer words.\n!END!");
    godot(&folder, &["--import"]);
    assert!(saga().contains("Newer words."));

    folder.write("tales/saga/a.svg", "<svg><text>Inn</text></svg>");
    folder.write("tales/saga/more.story", "<B>\n~ image a.svg\n!END!");
    assert!(godot(&folder, &["--import"])[1].contains("leaves out the text in `a.svg`"));

    folder.write("own.gd", format!("extends Node\n{}", example("programmers/godot.md", "gdscript")));
    folder.write("own.tscn", "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://own.gd\" id=\"1\"]\n[node name=\"Own\" type=\"Node\"]\nscript = ExtResource(\"1\")\n");
    let [printed, _] = godot(&folder, &["own.tscn", "--quit-after", "2"]);
    assert!(printed.contains("The ferryman holds out his hand.\nJetty: 2.0"), "{printed}");
}

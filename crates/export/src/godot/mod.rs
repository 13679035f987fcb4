//! A game's stories as files of a Godot project. The scripts in `godot/` run in Godot 3 and 4, but for the plugin's
//! two.

mod catalogue;
mod dependencies;
mod file;
mod media;
mod picture;
mod prepared;
mod script;
mod sound;
mod svg;

use std::io;

pub use file::{File, FileRole};
pub use media::{Warning, media_in};
use script::literal;
pub use script::story_in;
use serde_json::Value as Json;
use talefold_compiler::Files;

use crate::fonts;
use crate::packing::{read, slug, zipped};

/// The first line of every script. A script that starts with it may be overwritten.
pub const SCRIPT_HEADER: &str = "# Written by `talefold export`, which will write it again.\n";

macro_rules! scripts {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../godot/", $name)))),*]
    };
}

const ADD_ON: &[(&str, &str)] = scripts![
    "answers.gd",
    "autosave.gd",
    "bars.gd",
    "characters.gd",
    "demo.gd",
    "demo_fonts.gd",
    "demo_menu.gd",
    "demo_option.gd",
    "demo_signals.gd",
    "dice.gd",
    "emphasis.gd",
    "expressions.gd",
    "fuel.gd",
    "game.gd",
    "history.gd",
    "importer.gd",
    "interpreter.gd",
    "language.gd",
    "lasting.gd",
    "line.gd",
    "lists.gd",
    "matching.gd",
    "messages.gd",
    "numbers.gd",
    "offers.gd",
    "order.gd",
    "outbox.gd",
    "paragraphs.gd",
    "part_reader.gd",
    "parts.gd",
    "pieces.gd",
    "places.gd",
    "playthrough.gd",
    "plugin.gd",
    "rendered.gd",
    "rich_text.gd",
    "runner.gd",
    "save_reader.gd",
    "saved_lists.gd",
    "saves.gd",
    "saves_version_1.gd",
    "scenery.gd",
    "siblings.gd",
    "signal_queue.gd",
    "similarity.gd",
    "speakers.gd",
    "status_page.gd",
    "story_index.gd",
    "story_matching.gd",
    "storylets.gd",
    "turn_reader.gd",
    "turn_replay.gd",
    "variable_watch.gd",
    "variables.gd",
    "variations.gd",
    "writer.gd",
];
const FOR_THE_PLUGIN: [&str; 2] = ["importer.gd", "plugin.gd"];
const FOR_THE_DEMO: [&str; 6] =
    ["autosave.gd", "demo.gd", "demo_fonts.gd", "demo_menu.gd", "demo_option.gd", "demo_signals.gd"];

/// What its script and its scenes are called, unless another game in the project has that name.
pub fn name_of(story: &Json) -> String {
    slug(story["title"].as_str().unwrap_or_default()).replace('-', "_")
}

/// A whole project. `player` holds the built browser player.
pub fn zip(story: &Json, game: &dyn Files, player: &dyn Files) -> io::Result<(Vec<u8>, Vec<Warning>)> {
    let (of_story, warnings) = story_files(story, &name_of(story), game)?;
    let files = add_on_files(player)?.into_iter().chain(of_story);
    Ok((zipped(files.map(|file| Ok((file.path, file.content))))?, warnings))
}

fn in_add_on(name: &str) -> String {
    format!("addons/talefold/{name}")
}

/// What all the stories in a project share. `player` holds the built browser player, whose fonts the demo uses in Godot
/// 3.
pub fn add_on_files(player: &dyn Files) -> io::Result<Vec<File>> {
    let script = |name: &str, text: &str| File::new(in_add_on(name), [SCRIPT_HEADER, text].concat(), FileRole::Script);
    let mut all = Vec::from_iter(ADD_ON.iter().map(|(name, text)| script(name, text)));
    all.push(script(catalogue::NAME, &catalogue::script()));
    let mut for_the_demo = Vec::from(FOR_THE_DEMO.map(in_add_on));
    for (path, content) in fonts::as_truetype(player)? {
        for_the_demo.push(in_add_on(&path));
        all.push(File::new(in_add_on(&path), content, FileRole::Project));
    }
    all.extend(dependencies::listing(&in_add_on("demo.files"), &for_the_demo));
    all.push(File::new(in_add_on("fonts/LICENSE.txt"), read(player, "fonts/LICENSE")?, FileRole::Project));
    all.push(File::new(in_add_on("plugin.cfg"), include_str!("../../godot/plugin.cfg"), FileRole::Project));
    Ok(all)
}

/// One game's own files, and what Godot will leave out of its media. `story` is in the portable format.
pub fn story_files(story: &Json, name: &str, game: &dyn Files) -> io::Result<(Vec<File>, Vec<Warning>)> {
    let mut story = story.clone();
    let (media, warnings) = media::prepare(&mut story, game)?;
    let in_project = |(path, content)| File::new(format!("talefold/{name}/{path}"), content, FileRole::Media);
    let mut all: Vec<File> = media.into_iter().map(in_project).collect();

    let scripts = ADD_ON.iter().map(|(script_name, _)| *script_name).chain([catalogue::NAME]);
    let runner = scripts
        .filter(|script_name| !FOR_THE_PLUGIN.contains(script_name) && !FOR_THE_DEMO.contains(script_name))
        .map(in_add_on);
    let needed: Vec<String> = runner.chain(all.iter().map(|file| file.path.clone())).collect();
    all.extend(dependencies::listing(&format!("talefold/{name}.files"), &needed));

    let filled = |template: &str| template.replace("NAME", name).replace("TITLE", &literal(&story["title"], 0));
    let script = filled(include_str!("../../godot/story.gd.in")).replace("{STORY}", &literal(&story, 0));
    let once = |path: String, template| File::new(path, filled(template), FileRole::Project);
    all.extend([
        File::new(format!("talefold/{name}.gd"), [SCRIPT_HEADER, &script].concat(), FileRole::Script),
        once(format!("talefold/{name}_story.tscn"), include_str!("../../godot/story.tscn.in")),
        once(format!("talefold/{name}_demo.tscn"), include_str!("../../godot/demo.tscn.in")),
        once("project.godot".into(), include_str!("../../godot/project.godot.in")),
    ]);
    Ok((all, warnings))
}

//! Every test that goes through the command or the engine's public surface. One program, so that it links once.

mod adventure;
mod balance;
mod cases;
mod check;
mod compiled;
mod deck;
mod deck_model;
mod dungeon;
mod edits;
mod example;
mod exports;
mod files;
mod flat_stories;
#[path = "../../fuzz/readers.rs"]
mod fuzzed;
#[cfg(unix)]
mod godot;
mod godot_forms;
#[cfg(unix)]
mod godot_project;
mod godot_saves;
mod grow_files;
mod grow_root;
mod laws;
mod limits;
mod lisp;
mod lsp;
mod manual;
mod mixed;
mod properties;
mod protocol;
mod readers;
#[cfg(unix)]
mod save_files;
mod save_law;
mod saves;
mod saves_nested;
mod saves_released;
mod serve;
mod staging;
mod start;
mod structure;
mod studio;
mod sublime;
mod support;
mod table;
mod table_scenes;
#[cfg(unix)]
mod terminal;
mod typescript;
mod updates;
mod walkthroughs;
mod workbooks;
mod world;

//! Every test that goes through the command or the engine's public surface. One program, so that it links once.

mod adventure;
mod cases;
mod deck;
mod deck_model;
mod dungeon;
mod example;
mod files;
mod fuzz;
mod grow_files;
mod grow_root;
mod laws;
mod lisp;
mod protocol;
mod saves;
mod support;
mod table;
mod table_scenes;
#[cfg(unix)]
mod terminal;

//! The engine for the browser. Everything crosses as JSON text, whose shapes are in `web/src/generated`.
//!
//! This crate is internal to Talefold and may change in any release.

mod editing;
mod hosted;
mod lend;

use serde::Serialize;
use talefold_engine::tools::COMPILED_NAME;
use talefold_engine::tools::prelude::*;
use talefold_engine::{
    Frame, Functions, Game, Input, MemoryFiles, Message, Playthrough, RestoreError, Setup, SetupError,
};
use wasm_bindgen::prelude::wasm_bindgen;

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Gathers a game's files, then compiles them.
#[wasm_bindgen]
#[derive(Default)]
pub struct GameFiles {
    texts: Vec<(String, String)>,
    functions: Functions,
    /// The first part, and whether it is the whole game, if the command has worked those out.
    packed: Option<(String, bool)>,
}

#[wasm_bindgen]
impl GameFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> GameFiles {
        GameFiles::default()
    }

    pub fn add(&mut self, path: String, text: String) {
        self.texts.push((path, text));
    }

    pub fn start_at(&mut self, first_part: String, is_whole: bool) {
        self.packed = Some((first_part, is_whole));
    }

    /// `varies` is whether each restart draws other random results.
    pub fn load(self, entry: &str, seed: u64, varies: bool) -> Result<LoadedGame, String> {
        let game = match self.texts.iter().find(|(path, _)| cfg!(feature = "compiled") && path == COMPILED_NAME) {
            None if cfg!(feature = "deck") || !cfg!(feature = "compiled") => self.compile(entry)?,
            compiled => {
                compiled.and_then(|(_, text)| Game::from_compiled(text)).ok_or("the game in this page is damaged")?
            }
        };
        Ok(LoadedGame { game, setup: if varies { Setup::varying(seed) } else { Setup::seeded(seed) } })
    }
}

impl GameFiles {
    fn compile(self, entry: &str) -> Result<Game, String> {
        let files = MemoryFiles::from_iter(self.texts);
        let game = match self.packed {
            Some((first_part, is_whole)) => Game::load_packed(&files, first_part, is_whole, &self.functions),
            None => Game::load_with(&files, entry, &self.functions),
        };
        game.map_err(|error| error.to_string())
    }
}

#[wasm_bindgen]
pub struct LoadedGame {
    game: Game,
    setup: Setup,
}

#[wasm_bindgen]
impl LoadedGame {
    pub fn about(&self) -> String {
        to_json(self.game.about())
    }

    /// Replaces a first value, given as a person would type it.
    pub fn set(&mut self, name: &str, typed: &str) -> Result<(), String> {
        match self.game.parse_value(name, typed) {
            Ok(value) => self.setup = self.setup.clone().set(name, value),
            // The command has warned of it already, or an edit has since taken it away.
            Err(SetupError::UnknownVariable { .. }) => {}
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    pub fn start(&self) -> Result<Play, String> {
        Playthrough::start(&self.game, self.setup.clone()).map(Play).map_err(|error| error.to_string())
    }

    pub fn restore(&self, save: &str) -> Result<Play, String> {
        Playthrough::restore(&self.game, self.setup.clone(), save).map(Play).map_err(with_code)
    }

    #[wasm_bindgen(js_name = carryOver)]
    pub fn carry_over(&self, save: &str) -> Result<Play, String> {
        Playthrough::carry_over(&self.game, self.setup.clone(), save).map(Play).map_err(with_code)
    }
}

/// A code for the page to act on, and the reason as words and as an id with arguments. `UnusableSave` in
/// `web/src/engine.ts` reads it.
fn with_code(error: RestoreError) -> String {
    let code = match error {
        RestoreError::OtherGame { .. } => "otherGame",
        RestoreError::Newer { .. } => "newer",
        _ => "unreadable",
    };
    let Message { text, message_ref } = error.message();
    to_json(&(code, text, message_ref))
}

#[wasm_bindgen]
pub struct Play(Playthrough);

#[wasm_bindgen]
impl Play {
    /// Takes an input of the play protocol, and gives the frame that follows.
    pub fn step(&mut self, input: &str) -> String {
        let refusal = Input::from_json(input).and_then(|input| self.0.step(&input)).err();
        to_json(&refusal.into_iter().fold(self.0.frame(), Frame::refusing))
    }

    pub fn frame(&self) -> String {
        to_json(&self.0.frame())
    }

    pub fn kind(&self) -> String {
        self.0.state().kind(self.0.game()).to_owned()
    }

    pub fn turn(&self) -> f64 {
        self.0.turn() as f64
    }

    #[wasm_bindgen(js_name = canUndo)]
    pub fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    pub fn scrollback(&self) -> String {
        to_json(&self.0.scrollback().collect::<Vec<_>>())
    }

    /// What the running part's kind shows under this name, or `null`.
    pub fn view(&self, name: &str) -> String {
        self.0.view_json(name).unwrap_or_else(|| "null".to_owned())
    }

    #[wasm_bindgen(js_name = viewNumbers)]
    pub fn view_numbers(&self) -> Vec<f64> {
        self.0.view_numbers()
    }

    /// As `step`, with no frame made. Says whether the action simply goes on, so that none is needed.
    #[wasm_bindgen(js_name = stepQuietly)]
    pub fn step_quietly(&mut self, input: &str) -> bool {
        Input::from_json(input).and_then(|input| self.0.step(&input)).is_ok() && self.0.is_mid_action()
    }

    /// Takes pairs of a variable's name and its first value. Gives the message that says why, if one is refused.
    #[wasm_bindgen(js_name = restartWith)]
    pub fn restart_with(&mut self, values: &str) -> String {
        editing::when_full(|| {
            let values: Vec<(String, String)> = serde_json::from_str(values).unwrap_or_default();
            to_json(&self.0.restart_with(&values).err().map(|error| error.message()))
        })
    }

    pub fn inherit(&mut self, save: &str) {
        self.0.inherit(save);
    }

    #[wasm_bindgen(js_name = eventsAhead)]
    pub fn events_ahead(&self) -> String {
        to_json(&self.0.events_ahead())
    }

    pub fn save(&self) -> String {
        self.0.save()
    }
}

/// The runs of a paragraph, or `null` for a scene break. `markup` is the JSON of its `plain` and `links`.
#[wasm_bindgen]
pub fn emphasis(text: &str, escaped: bool, markup: &str) -> String {
    let markup =
        talefold_core::Markup::from_json(&serde_json::from_str(markup).unwrap_or_default()).unwrap_or_default();
    to_json(&(!markup.is_scene_break(text, escaped)).then(|| markup.runs(text, escaped)))
}

/// Takes the turns of each last game, and gives whether to keep it.
#[wasm_bindgen(js_name = lastGamesKept)]
pub fn last_games_kept(turns: &str) -> String {
    let turns: serde_json::Value = serde_json::from_str(turns).unwrap_or_default();
    let turns = turns.as_array().into_iter().flatten().map(|turn| turn.as_u64().unwrap_or(0));
    to_json(&talefold_engine::tools::last_games_kept(&Vec::from_iter(turns)))
}

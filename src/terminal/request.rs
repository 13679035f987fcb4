//! What the player can ask the terminal for.

use talefold_engine::Input;

pub(super) enum Request {
    Input(Input),
    Look,
    Status,
    /// Lets the kind's bot answer.
    Advice,
    /// One that the kind's presenter carries out.
    Command(String),
    /// Leaves for one of the examples.
    Open(&'static str),
    /// Goes back to a game that was replaced. They count from 1, the latest.
    LastGame(Option<usize>),
    Menu(MenuItem),
    Quit,
    Nothing,
    Unclear,
}

/// What a page has in its menu. Each name may be empty.
pub(super) enum MenuItem {
    Awards,
    Credits,
    Checkpoint(String),
    Save(String),
    Load(String),
    /// Lists these, and all else that can be typed with a colon.
    Help,
}

impl Request {
    /// Reads a command that works in every kind, with or without a colon.
    pub(super) fn for_any_kind(line: &str) -> Option<Request> {
        let line = line.trim().trim_start_matches([':', '/']);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(match (&*word.to_lowercase(), rest.trim().to_owned()) {
            ("last", rest) if rest.is_empty() => Request::LastGame(None),
            ("last", number) => Request::LastGame(Some(number.parse().ok()?)),
            ("checkpoint" | "checkpoints", name) => Request::Menu(MenuItem::Checkpoint(name)),
            ("save", name) => Request::Menu(MenuItem::Save(name)),
            ("load" | "saves", name) => Request::Menu(MenuItem::Load(name)),
            (_, rest) if !rest.is_empty() => return None,
            ("status", _) => Request::Status,
            ("awards", _) => Request::Menu(MenuItem::Awards),
            ("credits", _) => Request::Menu(MenuItem::Credits),
            ("menu", _) => Request::Menu(MenuItem::Help),
            _ => return None,
        })
    }
}

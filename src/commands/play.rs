//! `talefold play`: loads the game, and hands it to the browser, the terminal or the protocol.

use std::io::IsTerminal;

use talefold_engine::{Game, Setup, SetupError};
use talefold_export::Inspection;

use super::browser::{self, Values};
use super::{protocol, save_name};
use crate::args::Play;
use crate::desk::Desk;
use crate::failure::Failure;
use crate::files::{GameSource, Home};
use crate::saves::Saved;
use crate::session::Session;
use crate::{report, terminal};

pub(crate) fn run(arguments: &Play) -> Result<(), Failure> {
    let mut desk = Desk::new(arguments.game.as_deref().map_or_else(GameSource::here_or_example, GameSource::open)?);
    let Inspection { bundle, mut diagnostics } = desk.inspect();
    // An input that is being given a value is no oversight.
    let is_given = |name: &str| {
        arguments.set.iter().any(|(given, _)| talefold_core::name::key(given) == talefold_core::name::key(name))
    };
    diagnostics.retain(|found| found.code != "input" || !is_given(&found.location.excerpt[1]));
    report::before_play(&desk.source.shown_root, &diagnostics);
    let (front, values) = (&arguments.front, Values { set: arguments.set.clone(), debug: arguments.debug });
    let Some(game) = bundle.map(|bundle| bundle.game) else {
        return match desk.source.failure(&diagnostics) {
            // The page shows the errors, and starts the game when they are mended.
            Failure::Game if front.is_browser() && matches!(desk.source.home, Home::Folder(_)) => {
                browser::run(front, values, desk)
            }
            failure => Err(failure),
        };
    };
    let setup = setup(arguments, &game)?;
    if front.is_browser() {
        Saved::unsaved(&game, setup)?;
        return browser::run(front, values, desk);
    }
    // Input from a pipe is a script, which should give the same output each time.
    let saved = match &arguments.save {
        Some(path) => Saved::in_file(&game, setup.clone(), path)?,
        None if front.terminal && std::io::stdin().is_terminal() => {
            Saved::autosaved(&game, setup.clone(), &save_name(&desk.source, front.seed, &arguments.set))?
        }
        None => Saved::unsaved(&game, setup.clone())?,
    };
    let session = Session::new(saved, desk, setup);
    if front.json { protocol::run(session, arguments.debug) } else { terminal::run(session, arguments.debug) }
}

fn setup(arguments: &Play, game: &Game) -> Result<Setup, Failure> {
    if arguments.players.is_some_and(|players| players > 1) {
        report::warning("this game is for one player, so `--players` changes nothing", "");
    }
    let mut setup = arguments.front.setup();
    for (name, typed) in &arguments.set {
        match game.parse_value(name, typed) {
            Ok(value) => setup = setup.set(name, value),
            // A host may hand every story the same variables, so only what looks like a slip is refused.
            Err(error @ SetupError::UnknownVariable { nearest: None, .. }) => {
                report::warning(&error.to_string(), "Its `--set` changes nothing.")
            }
            Err(error) => return Err(Failure::usage(error.to_string(), "Correct the `--set`.")),
        }
    }
    Ok(setup)
}

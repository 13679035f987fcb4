//! `talefold play`: loads the game, and hands it to the browser, the terminal or the protocol.

use std::io::IsTerminal;

use talefold_core::fingerprint;
use talefold_engine::{Game, Setup, SetupError};
use talefold_export::Inspection;

use super::{browser, protocol, slug};
use crate::args::Play;
use crate::failure::Failure;
use crate::files::GameSource;
use crate::saves::Session;
use crate::{report, terminal};

pub(crate) fn run(arguments: &Play) -> Result<(), Failure> {
    let source = arguments.game.as_deref().map_or_else(GameSource::here_or_example, GameSource::open)?;
    let Inspection { bundle, mut diagnostics } = source.inspect();
    // An input that is being given a value is no oversight.
    let is_given = |name: &str| {
        arguments.set.iter().any(|(given, _)| talefold_core::name::key(given) == talefold_core::name::key(name))
    };
    diagnostics.retain(|found| found.code != "input" || !is_given(&found.location.excerpt[1]));
    report::before_play(&source.shown_root, &diagnostics);
    let in_browser = !arguments.json && !arguments.terminal;
    let Some(game) = bundle.map(|bundle| bundle.game) else {
        return match source.failure(&diagnostics) {
            // The page shows the errors, and starts the game when they are mended.
            Failure::Game if in_browser && source.folder.is_some() => {
                browser::run(arguments, save_name(arguments, &source), source)
            }
            failure => Err(failure),
        };
    };
    let setup = setup(arguments, &game)?;
    if in_browser {
        Session::unsaved(&game, setup)?;
        return browser::run(arguments, save_name(arguments, &source), source);
    }
    // Input from a pipe is a script, which should give the same output each time.
    let session = match &arguments.save {
        Some(path) => Session::in_file(&game, setup, path)?,
        None if arguments.terminal && std::io::stdin().is_terminal() => {
            Session::autosaved(&game, setup, &save_name(arguments, &source))?
        }
        None => Session::unsaved(&game, setup)?,
    };
    if arguments.json {
        protocol::run(session, arguments.debug)
    } else {
        terminal::run(game.about(), session, arguments.debug)
    }
}

fn setup(arguments: &Play, game: &Game) -> Result<Setup, Failure> {
    if arguments.players.is_some_and(|players| players > 1) {
        report::warning("this game is for one player, so `--players` changes nothing", "");
    }
    let mut setup = arguments.seed.map_or_else(|| Setup::varying(getrandom::u64().unwrap_or_default()), Setup::seeded);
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

/// The name of the autosave. A run with `--seed` or `--set` has its own, since resuming another would undo them.
fn save_name(arguments: &Play, source: &GameSource) -> String {
    let seed = arguments.seed.map(|seed| seed.to_string()).unwrap_or_default();
    let values = arguments.set.iter().flat_map(|(name, value)| [name, value]);
    let hash = fingerprint([&source.identity, &seed].into_iter().chain(values).map(|piece| piece.as_bytes()));
    format!("{}-{hash:016x}", slug(source.identity.rsplit(std::path::is_separator).next().unwrap_or_default()))
}

//! `talefold play`: loads the game, and hands it to the browser, the terminal or the protocol.

use std::io::IsTerminal;

use talefold_export::Inspection;
use talefold_table::PLAYERS;

use super::browser::{self, Values};
use super::{first_values, protocol, save_name};
use crate::args::{Front, Play};
use crate::desk::Desk;
use crate::failure::Failure;
use crate::files::{GameSource, Home};
use crate::saves::Saved;
use crate::session::Session;
use crate::{report, terminal};

pub(crate) fn run(arguments: &Play) -> Result<(), Failure> {
    let mut desk = Desk::new(arguments.game.as_deref().map_or_else(GameSource::here_or_example, GameSource::open)?);
    let Inspection { bundle, mut diagnostics } = desk.inspect();
    super::drop_given_inputs(&mut diagnostics, &arguments.values);
    report::before_play(&desk.source.shown_root, &diagnostics);
    let players = arguments.values.players.map(|players| (PLAYERS.to_owned(), players.to_string()));
    let set = [players.as_slice(), &arguments.values.set].concat();
    let (front, values) = (&arguments.front, Values { set, debug: arguments.debug });
    let Some(game) = bundle.map(|bundle| bundle.game) else {
        return match desk.source.failure(&diagnostics) {
            // The page shows the errors, and starts the game when they are mended.
            Failure::Game if front.is_browser() && matches!(desk.source.home, Home::Folder(_)) => {
                browser::run(front, values, desk)
            }
            failure => Err(failure),
        };
    };
    let setup = first_values(&arguments.values, &game)?
        .into_iter()
        .fold(front.setup(), |setup, (name, value)| setup.set(&name, value));
    if front.is_browser() {
        Saved::unsaved(&game, setup)?;
        return browser::run(front, values, desk);
    }
    // Input from a pipe is a script, which should give the same output each time.
    let saved = match &arguments.save {
        Some(path) => Saved::in_file(&game, setup.clone(), path)?,
        None if front.terminal && std::io::stdin().is_terminal() => {
            Saved::autosaved(&game, setup.clone(), &save_name(&desk.source, front.seed, &values.set))?
        }
        None => Saved::unsaved(&game, setup.clone())?,
    };
    let session = Session::new(saved, desk, setup);
    if front.json {
        return protocol::run(session, arguments.debug);
    }
    let Some(example) = terminal::run(session, arguments.debug)? else { return Ok(()) };
    run(&Play { game: Some(example.into()), front: Front { terminal: true, ..Front::default() }, ..Play::default() })
}

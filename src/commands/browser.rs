//! `talefold play`, in the browser.

use std::io::Write;

use talefold_server::{Hosted, News};

use crate::args::Play;
use crate::failure::Failure;
use crate::files::{GameSource, player};
use crate::report;

pub(super) fn run(arguments: &Play, save_name: String, source: GameSource) -> Result<(), Failure> {
    let listener = talefold_server::listen(arguments.port).map_err(|error| {
        let port = arguments.port.map_or("a port".into(), |port| format!("port {port}"));
        Failure::usage(
            format!("the game cannot be served on {port}: {error}"),
            "Choose another with `--port`, or leave that out.",
        )
    })?;
    let address = format!("http://{}/", listener.local_addr()?);
    let GameSource { files, entry, shown_root, folder, .. } = source;
    let editing = if folder.is_some() { "Save a file, and the game reloads where you are. " } else { "" };
    writeln!(anstream::stdout(), "Playing at {address}\n{editing}Press Ctrl-C to stop.")?;
    if !arguments.no_open {
        // On a thread of its own, since a browser that runs in the terminal does not return.
        std::thread::spawn(move || {
            if webbrowser::open(&address).is_err() {
                report::warning(
                    "no browser could be opened",
                    &format!("Open {address} in one yourself, or play here with `talefold play -t`."),
                );
            }
        });
    }
    let hosted = Hosted {
        files,
        entry,
        folder,
        player: player(),
        save_name,
        seed: arguments.seed,
        debug: arguments.debug,
        set: arguments.set.clone(),
    };
    let tell = move |news: News| match news {
        News::Reloaded(found) => {
            report::before_play(&shown_root, found);
            let is_playable = found.iter().all(|diagnostic| diagnostic.playable);
            writeln!(
                anstream::stdout(),
                "{}",
                if is_playable { "Reloaded." } else { "Waiting for the errors to be mended." }
            )
            .ok();
        }
        News::CannotWatch(reason) => {
            report::warning(
                &format!("the game's folder cannot be watched: {reason}"),
                "Run this command again to see your edits.",
            );
        }
    };
    Ok(talefold_server::serve(listener, hosted, tell)?)
}

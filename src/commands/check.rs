//! `talefold check`.

use std::io::Write;
use std::path::Path;

use serde_json::json;
use talefold_engine::{Diagnostic, Game, Severity};
use talefold_export::Inspection;

use crate::args::Check;
use crate::failure::Failure;
use crate::files::GameSource;
use crate::report::{self, quote_path};

pub(crate) fn run(arguments: &Check) -> Result<(), Failure> {
    let source = GameSource::named_or_cards(arguments.game.as_deref())?;
    let old = arguments.since.as_deref().map(older_edition).transpose()?;
    let Inspection { bundle, diagnostics: own } = source.inspect();
    let losses = old.as_ref().zip(bundle).map(|((_, old), bundle)| bundle.game.losses_since(old));
    let all = [&own[..], losses.as_deref().unwrap_or_default()].concat();
    let mut out = anstream::stdout().lock();
    let shown = if arguments.json {
        let mut found = json!(all);
        found.as_array_mut().into_iter().flatten().skip(own.len()).for_each(|loss| loss["old"] = true.into());
        // Mistakes are found by reading the game. No way of playing it is searched.
        writeln!(out, "{}", json!({ "diagnostics": found, "search": { "complete": false, "states": 0 } }))
    } else {
        let old_root = old.as_ref().map_or(&source.shown_root, |(source, _)| &source.shown_root);
        report::diagnostics(&mut out, &source.shown_root, &own)
            .and_then(|()| report::diagnostics(&mut out, old_root, &all[own.len()..]))
            .and_then(|()| writeln!(out, "{}", summary(&all, arguments.since.as_deref(), losses.as_deref())))
    };
    if all.iter().any(|diagnostic| arguments.strict || diagnostic.severity == Severity::Error) {
        return Err(source.failure(&all));
    }
    Ok(shown?)
}

fn older_edition(path: &Path) -> Result<(GameSource, Game), Failure> {
    let source = GameSource::open(path)?;
    let game = Game::load(&*source.files, &source.entry).map_err(|error| {
        let first = error.to_string().lines().next().unwrap_or_default().to_owned();
        let message = format!("the older game {} cannot be loaded: {first}", quote_path(path));
        Failure::usage(message, "Give `--since` the game's files as they were when you last released it.")
    })?;
    Ok((source, game))
}

fn summary(found: &[Diagnostic], since: Option<&Path>, losses: Option<&[Diagnostic]>) -> String {
    let tally = report::tally(found).map_or("No mistakes found.".into(), |tally| format!("Found {tally}."));
    match (since.map(quote_path), losses) {
        (Some(old), Some([])) => format!("{tally} Every save made in {old} will load as it was."),
        (Some(old), None) => format!("{tally} It will be compared with {old} once it can be played."),
        _ => tally,
    }
}

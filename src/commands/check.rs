//! `talefold check`.

use std::io::Write;

use serde_json::json;
use talefold_engine::Severity;

use crate::args::Check;
use crate::failure::Failure;
use crate::files::GameSource;
use crate::report;

pub(crate) fn run(arguments: &Check) -> Result<(), Failure> {
    let source = GameSource::named_or_cards(arguments.game.as_deref())?;
    let found = source.inspect().diagnostics;
    let mut out = anstream::stdout().lock();
    let shown = if arguments.json {
        // Mistakes are found by reading the game. No way of playing it is searched.
        writeln!(out, "{}", json!({ "diagnostics": found, "search": { "complete": false, "states": 0 } }))
    } else {
        let summary = report::tally(&found).map_or("No mistakes found.".into(), |tally| format!("Found {tally}."));
        report::diagnostics(&mut out, &source.shown_root, &found).and_then(|()| writeln!(out, "{summary}"))
    };
    if found.iter().any(|diagnostic| arguments.strict || diagnostic.severity == Severity::Error) {
        return Err(source.failure(&found));
    }
    Ok(shown?)
}

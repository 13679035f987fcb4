//! `talefold sim`.

use std::io::Write;

use indicatif::{ProgressBar, ProgressStyle};
use talefold_analysis::bots::Bot;
use talefold_analysis::sim::Sim;
use talefold_core::name::nearest_of;
use talefold_core::quote;
use talefold_engine::Game;
use talefold_export::Inspection;
use talefold_export::seal::sealed;

use super::balance;
use super::vary::wrong_value;
use crate::args;
use crate::failure::Failure;
use crate::files::{GameSource, refuse_to_replace_other_work, write_whole};
use crate::report::{self, quote_path};

pub(crate) fn run(arguments: &args::Sim) -> Result<(), Failure> {
    let source = GameSource::named_or_cards(arguments.game.as_deref())?;
    let Inspection { bundle, mut diagnostics } = source.inspect();
    super::drop_answered_warnings(&mut diagnostics, bundle.as_ref(), &arguments.values, arguments.vary.as_slice());
    report::before_play(&source.shown_root, &diagnostics);
    let game = bundle.ok_or_else(|| source.failure(&diagnostics))?.game;
    let bot = match arguments.bot {
        None => Bot::Usual,
        Some(args::Bot::Random) => Bot::Random,
        Some(args::Bot::Greedy) => Bot::Greedy,
        Some(args::Bot::Search) => Bot::Search,
        Some(args::Bot::Human) => Bot::Human,
        Some(args::Bot::Reckless) => Bot::Reckless,
    };
    let defaults = Sim::new(arguments.runs, bot);
    let sim = Sim {
        seed: arguments.seed,
        threads: arguments.threads.map_or(defaults.threads, usize::from),
        aim: arguments.aim.as_deref().map(Into::into),
        max_steps: arguments.max_steps,
        with_text: arguments.with_text,
        values: super::first_values(&arguments.values, &game)?,
        varied: super::vary::varied(arguments.vary.as_slice(), &game)?.pop(),
        ..defaults
    };
    if let Some(number) = arguments.replay {
        return replay(&sim, &game, &source.entry, number, arguments.json);
    }
    arguments.html.as_deref().map(|path| refuse_to_replace_other_work(path, "an earlier report")).transpose()?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} games, {eta} left");
    let bar = ProgressBar::new(sim.total_runs()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let is_hidden = bar.is_hidden();
    let results = sim.run(&game, &|runs| {
        if !is_hidden {
            bar.inc(runs);
        }
        true
    });
    bar.finish_and_clear();
    let (results, players) = (results.map_err(wrong_value)?, sim.players(&game));
    if let Some(aim) = arguments.aim.as_deref().filter(|aim| !results.summary.outcomes.contains_key(*aim)) {
        let nearest = nearest_of(aim, results.summary.outcomes.keys().map(String::as_str));
        let hint = nearest.map(|nearest| format!("Did you mean {}?", quote(nearest)));
        let unsure = || "Check its spelling. A bot may also miss an ending that takes long planning.".into();
        report::warning(&format!("no game ended in {}", quote(aim)), &hint.unwrap_or_else(unsure));
    }
    let written = arguments
        .html
        .as_ref()
        .map(|path| write_whole(path, sealed(results.page(&game.about().title, &players)).as_bytes()).map(|()| path));
    let out = &mut anstream::stdout().lock();
    if arguments.json {
        results
            .fault_counts
            .iter()
            .take(3)
            .for_each(|fault| report::warning(&format!("{}:{}: {}", fault.file, fault.line, fault.message), ""));
        serde_json::to_writer(&mut *out, &results).map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        balance::draw(out, &results, &players)?;
    }
    match written.transpose()?.filter(|_| !arguments.json) {
        Some(path) => Ok(writeln!(out, "The charts are in {}.", quote_path(path))?),
        None => Ok(()),
    }
}

fn replay(sim: &Sim, game: &Game, entry: &str, number: u64, is_json: bool) -> Result<(), Failure> {
    // A run is the same however many there are, unless they are shared out among values.
    if sim.varied.is_some() && number > sim.total_runs() {
        let message = format!("there is no run {number}, since this command makes {}", sim.total_runs());
        return Err(Failure::usage(message, "Give the same `--runs` and `--vary` as for the report."));
    }
    let walkthrough = sim.replay(game, number).map_err(wrong_value)?;
    let out = &mut anstream::stdout().lock();
    Ok(match is_json {
        true => writeln!(out, "{}", serde_json::json!(walkthrough)),
        false => write!(out, "{}", walkthrough.recorded(game, entry).map_err(wrong_value)?),
    }?)
}

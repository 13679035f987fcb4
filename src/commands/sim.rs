//! `talefold sim`.

use std::io::Write;

use talefold_analysis::{Bot, Sim};
use talefold_export::Inspection;

use crate::args;
use crate::failure::Failure;
use crate::files::GameSource;
use crate::report;
use crate::terminal::printable;

pub(crate) fn run(arguments: &args::Sim) -> Result<(), Failure> {
    let source = GameSource::named_or_cards(arguments.game.as_deref())?;
    let Inspection { bundle, mut diagnostics } = source.inspect();
    super::drop_given_inputs(&mut diagnostics, &arguments.values);
    report::before_play(&source.shown_root, &diagnostics);
    let game = bundle.ok_or_else(|| source.failure(&diagnostics))?.game;
    if game.adventures().next().is_some() {
        report::warning("bots type no lines, so a run that comes to an adventure counts as unfinished", "");
    }
    let sim = Sim {
        runs: arguments.runs,
        seed: arguments.seed,
        threads: arguments.threads.unwrap_or(0).into(),
        bot: match arguments.bot {
            None => Bot::Usual,
            Some(args::Bot::Random) => Bot::Random,
            Some(args::Bot::Greedy) => Bot::Greedy,
            Some(args::Bot::Reckless) => Bot::Reckless,
        },
        max_steps: arguments.max_steps,
        with_text: arguments.with_text,
        values: super::first_values(&arguments.values, &game)?,
    };
    let found = sim.run(&game).map_err(|error| Failure::usage(error.to_string(), "Correct the `--set`."))?;
    if let Some((_, fault)) = &found.first_fault {
        report::warning(&format!("play met a fault: {fault}"), "");
    }
    if let Some((_, said)) = &found.first_effect_fault {
        report::warning(
            &format!("{} effects of cards met a fault", found.effect_faults),
            &format!("The first: {said}"),
        );
    }
    let mut out = anstream::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::json!(found))?);
    }
    let each = |total: u64| total as f64 / found.runs.max(1) as f64;
    writeln!(
        out,
        "{} game{}, of {:.1} inputs on average.",
        found.runs,
        if found.runs == 1 { "" } else { "s" },
        each(found.steps)
    )?;
    let mut rows: Vec<(&str, u64)> = found.outcomes.iter().map(|(outcome, count)| (outcome.as_str(), *count)).collect();
    rows.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    for (name, count) in rows
        .into_iter()
        .chain([("(unfinished)", found.unfinished), ("(a fault)", found.faults)])
        .filter(|(_, count)| *count > 0)
    {
        writeln!(out, "{:6.1}%  {}", each(count) * 100.0, printable(name))?;
        let mut levels: Vec<_> = found
            .losses
            .iter()
            .filter(|((is_lost, _), _)| name == if *is_lost { "lost" } else { "(unfinished)" })
            .collect();
        levels.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        for ((_, level), count) in levels {
            writeln!(out, "{:15.1}%  in {}", each(*count) * 100.0, printable(level))?;
        }
    }
    Ok(())
}

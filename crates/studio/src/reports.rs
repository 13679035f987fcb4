//! What is wrong with the game, and how it tends to go: its diagnostics, `check` and `sim`.

use std::time::Duration;

use talefold_analysis::bots::Bot;
use talefold_analysis::check::{Check, Finding, Limit, merge_findings};
use talefold_analysis::sim::Sim;
use talefold_engine::tools::KINDS;
use talefold_lsp::Analysis;

use crate::Jobs;
use crate::playtest::{parse_values, playable};
use crate::protocol::{
    BotName, CheckReport, CompileReport, Coverage, Problem, ProblemList, Route, Simulation, SimulationReport, Traffic,
    UsedFile,
};

/// Nobody reads more, and a list of them all would slow down typing.
const MOST_PROBLEMS: usize = 200;
const TRAFFIC_RUNS: u64 = 1_000;
const TRAFFIC_TIME: Duration = Duration::from_secs(1);
const LONGEST_SIMULATION: Duration = Duration::from_secs(30);
/// Of the route to a problem, only the last so many inputs are shown.
const INPUTS_SHOWN: usize = 5;

fn first_few<T>(all: &[T], problem: impl Fn(&T) -> Problem) -> ProblemList {
    let problems = all.iter().take(MOST_PROBLEMS).map(problem).collect();
    ProblemList { problems, more: all.len().saturating_sub(MOST_PROBLEMS) }
}

pub(crate) fn diagnostics(analysis: &Analysis) -> CompileReport {
    let mut all = Vec::from_iter(&analysis.diagnostics);
    // Those that stop the game come first, so that they are never the ones left out.
    all.sort_by_key(|diagnostic| diagnostic.playable);
    let used_file = |path: &str| UsedFile {
        path: path.to_owned(),
        language: analysis.language(path),
        kind: analysis.kind_of(path).map(|kind| kind.name),
        speakers: Vec::from_iter(analysis.speaker_names(path)),
    };
    CompileReport {
        list: first_few(&all, |diagnostic| Problem { diagnostic: analysis.for_editor(diagnostic), route: None }),
        title: analysis.game().map(|game| game.about().title.clone()),
        used: analysis.paths().map(used_file).collect(),
    }
}

/// The search keeps to its time by itself, on this thread.
pub(crate) fn check(analysis: &Analysis, seconds: u8, entry: &str) -> Result<CheckReport, String> {
    let game = playable(analysis)?;
    let result = Check::within(Duration::from_secs(seconds.into())).run(game).map_err(|error| error.to_string())?;
    let all = merge_findings(analysis.diagnostics.clone(), result.findings);
    let problem = |Finding { diagnostic, walkthrough, .. }: &Finding| {
        let route = walkthrough.as_ref().map(|walkthrough| {
            let recording = walkthrough.recorded(game, entry).ok();
            let mut inputs: Vec<String> =
                recording.iter().flat_map(|recording| recording.inputs()).map(|input| input.to_string()).collect();
            let (length, last) = (inputs.len(), inputs.split_off(inputs.len().saturating_sub(INPUTS_SHOWN)));
            Route { walkthrough: serde_json::json!(walkthrough), length, last }
        });
        Problem { diagnostic: analysis.for_editor(diagnostic), route }
    };
    let unreachable = all.iter().map(|found| &found.diagnostic).filter(|diagnostic| diagnostic.code == "unreachable");
    let sampled =
        Vec::from_iter(result.sampled.iter().filter_map(|sampled| Some(analysis.kind_of(&sampled.part)?.name)));
    Ok(CheckReport {
        list: first_few(&all, problem),
        unreachable: unreachable
            .map(|diagnostic| (diagnostic.location.file.clone(), diagnostic.location.line))
            .collect(),
        states: result.states,
        coverage: match result.limit {
            None if result.complete => Coverage::Complete,
            None => Coverage::Sampled,
            Some(Limit::Time) => Coverage::OutOfTime,
            Some(_) => Coverage::Stopped,
        },
        sampled_kinds: KINDS.iter().map(|kind| kind.name).filter(|name| sampled.contains(name)).collect(),
    })
}

pub(crate) fn traffic(analysis: &Analysis, jobs: &dyn Jobs) -> Result<Traffic, String> {
    let counted =
        Sim::new(TRAFFIC_RUNS, Bot::Usual).visit_counts(playable(analysis)?, jobs.start(TRAFFIC_TIME), |counts| {
            Traffic { runs: counts.runs, visits: analysis.story_map().visits(&counts) }
        });
    counted.map_err(|error| error.to_string())
}

pub(crate) fn simulate(
    analysis: &Analysis,
    simulation: &Simulation,
    jobs: &dyn Jobs,
) -> Result<SimulationReport, String> {
    let (game, may_go_on) = (playable(analysis)?, jobs.start(LONGEST_SIMULATION));
    let bot = match simulation.bot {
        BotName::Usual => Bot::Usual,
        BotName::Greedy => Bot::Greedy,
        BotName::Search => Bot::Search,
    };
    let values = parse_values(&simulation.set, game);
    let sim = Sim { values, threads: jobs.threads(), ..Sim::new(simulation.runs, bot) };
    let report = sim.run(game, &|_| may_go_on()).map_err(|error| error.to_string())?;
    Ok(SimulationReport { runs: report.summary.runs, page: report.page(&game.about().title, &sim.players(game)) })
}

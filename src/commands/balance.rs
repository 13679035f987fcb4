//! Draws the report of `talefold sim` for a terminal.

use std::io::{self, Write};

use anstyle::Style;
use talefold_analysis::sim::{Card, Content, Report, Sweep};
use talefold_analysis::words::{counted, percent, points, thousands, times};
use textwrap::core::display_width;

use crate::report::wrapped;
use crate::terminal::printable;

const BOLD: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();
const BAR_WIDTH: f64 = 16.0;
const WIDEST_NAME: usize = 30;
const WIDEST_SPARK: usize = 40;
const MOST_ROWS: usize = 20;
const FEW_ROWS: usize = 6;

pub(super) fn draw(out: &mut dyn Write, report: &Report, how: &str) -> io::Result<()> {
    let Report { summary, length, content, .. } = report;
    writeln!(out, "{}, played by {how}.", counted(summary.runs, "game"))?;
    let endings = summary.endings.iter().map(|own| {
        let range = format!("{} to {}", percent(own.share.low), percent(own.share.high));
        vec![
            short(&own.outcome),
            percent(own.share.share),
            bar(own.share.share),
            range,
            format!("run {}", own.first_run),
        ]
    });
    table(out, "Endings", "with the 95% confidence interval, and the first run", endings.collect(), MOST_ROWS)?;
    let faults = report.mishaps.iter().map(|own| {
        vec![format!(
            "{}:{}: {} ({}, first in run {})",
            own.file,
            own.line,
            own.message,
            times(own.times),
            own.first_run
        )]
    });
    table(out, "Faults", "", faults.collect(), FEW_ROWS)?;
    report.sweep.iter().try_for_each(|own| sweep(out, own, report))?;
    let tallest = length.bars.iter().copied().max().unwrap_or(0).max(1) as f64;
    let spread = format!(
        "{} {} {}",
        thousands(length.least),
        spark(&length.bars.iter().map(|runs| *runs as f64 / tallest).collect::<Vec<_>>()),
        thousands(length.most)
    );
    let typical = format!(
        "{:.1} on average; eight in ten take from {} to {}",
        length.mean,
        thousands(length.p10),
        thousands(length.p90)
    );
    let lengths = if length.least == length.most {
        vec![vec![format!("always {}", thousands(length.most))]]
    } else {
        vec![vec![spread], vec![typical]]
    };
    table(out, "Length", "in inputs", lengths, FEW_ROWS)?;
    let meters = report.meters.iter().map(|own| {
        let level = |level: Option<&f64>| format!("{:.0}%", level.unwrap_or(&0.0) * 100.0);
        vec![
            short(&own.name),
            level(own.median.first()),
            spark(&own.median),
            format!("{} after {}", level(own.median.last()), counted(own.runs.len() as u64 - 1, "swipe")),
        ]
    });
    table(out, "Meters", "in the middle game of those still going", meters.collect(), MOST_ROWS)?;
    let levels = report.levels.iter().map(|own| {
        vec![
            short(&own.name),
            percent(own.share.share),
            bar(own.share.share),
            format!("{} of {}", thousands(own.deaths), thousands(own.reached)),
        ]
    });
    table(out, "Deaths by level", "as a share of those who got that far", levels.collect(), MOST_ROWS)?;
    let card = |own: &Card| {
        vec![
            short(&own.name),
            points(own.effect),
            format!("{} to {}", points(own.low), points(own.high)),
            format!("{}, in {}", own.kind, counted(own.games, "game")),
        ]
    };
    let clear = || report.cards.iter().filter(|own| own.is_clear());
    table(
        out,
        "Cards that won more",
        "in points of win rate",
        clear().filter(|own| own.effect > 0.0).map(card).collect(),
        FEW_ROWS,
    )?;
    table(out, "Cards that won less", "", clear().rev().filter(|own| own.effect < 0.0).map(card).collect(), FEW_ROWS)?;
    let listed = |own: &Content| {
        let place = own.line.map(|line| format!("{}:{line}", own.file)).unwrap_or_default();
        vec![
            short(&own.name),
            if own.runs > 0 { counted(own.runs, "game") } else { String::new() },
            own.kind.to_owned(),
            place,
        ]
    };
    table(out, "Never seen", "", content.never.iter().map(listed).collect(), FEW_ROWS)?;
    table(
        out,
        "Rarely seen",
        "in fewer than one game in a hundred",
        content.rarely.iter().map(listed).collect(),
        FEW_ROWS,
    )?;
    let seen = format!(
        "Bots saw {} of the {} things written.",
        thousands(content.seen as u64),
        thousands(content.total as u64)
    );
    writeln!(out, "\n{}", wrapped(&format!("{seen} To read a run, add `--replay N`; for charts, `--html`."), 0))
}

fn sweep(out: &mut dyn Write, Sweep { name, rows }: &Sweep, report: &Report) -> io::Result<()> {
    let outcomes = || report.summary.endings.iter().take(5).map(|own| own.outcome.as_str());
    let head = [name.as_str()].into_iter().chain(outcomes()).map(short).collect();
    let lines = rows.iter().map(|row| {
        let shares = outcomes()
            .map(|outcome| row.summary.share_of(outcome))
            .map(|own| format!("{:>6} ±{:.1}", percent(own.share), (own.high - own.low) * 50.0));
        [short(&row.value.to_string())].into_iter().chain(shares).collect()
    });
    table(out, &format!("Endings by {}", short(name)), "", [head].into_iter().chain(lines).collect(), usize::MAX)
}

/// The second column is set to the right. With no rows, nothing is drawn.
fn table(out: &mut dyn Write, title: &str, note: &str, mut rows: Vec<Vec<String>>, most: usize) -> io::Result<()> {
    let (count, columns) = (rows.len(), rows.first().map_or(0, Vec::len));
    if count == 0 {
        return Ok(());
    }
    rows.truncate(if count - 1 <= most { count } else { most });
    writeln!(
        out,
        "\n{BOLD}{title}{BOLD:#}{}",
        if note.is_empty() { String::new() } else { format!("{QUIET}, {note}{QUIET:#}") }
    )?;
    let widths: Vec<usize> =
        (0..columns).map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0)).collect();
    for row in &rows {
        let cells =
            row.iter().zip(&widths).enumerate().filter(|(_, (_, width))| **width > 0).map(|(column, (cell, width))| {
                let padding = " ".repeat(width - display_width(cell));
                if column == 1 || rows.iter().skip(1).all(|row| row[column].contains('±')) && count > 1 {
                    format!("  {padding}{cell}")
                } else {
                    format!("  {cell}{padding}")
                }
            });
        writeln!(out, "{}", printable(cells.collect::<String>().trim_end()))?;
    }
    if count > rows.len() {
        writeln!(out, "  {QUIET}and {} more{QUIET:#}", thousands((count - rows.len()) as u64))
    } else {
        Ok(())
    }
}

fn short(name: &str) -> String {
    let name = printable(&name.split_whitespace().collect::<Vec<_>>().join(" "));
    if name.chars().count() > WIDEST_NAME { name.chars().take(WIDEST_NAME - 1).chain(['…']).collect() } else { name }
}

fn bar(share: f64) -> String {
    let eighths = (share * BAR_WIDTH * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Levels are from 0 to 1.
fn spark(levels: &[f64]) -> String {
    let marks = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    levels
        .iter()
        .step_by(levels.len().div_ceil(WIDEST_SPARK).max(1))
        .map(|level| marks[(level * 8.0).ceil() as usize])
        .collect()
}

//! Runs the benchmark, after building and installing what the wanted part needs.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{suite, tools};

pub(crate) fn run(shell: &Shell, parts: &[String]) -> Result<()> {
    let wants = |some: &[&str]| parts.first().is_none_or(|part| some.contains(&part.as_str()));
    tools::install_npm_packages(shell, "bench")?;
    if wants(&["dungeons", "player", "studio"]) {
        tools::install_npm_packages(shell, "web")?;
        tools::chromium(shell)?.into_iter().for_each(|(variable, path)| shell.set_var(variable, path));
    }
    if wants(&["adventures", "dungeons", "analysis", "serving", "player", "studio", "limits"]) {
        cmd!(shell, "cargo build --release --locked").run()?;
    }
    shell.set_var("TALEFOLD", suite::command(shell, "release"));
    Ok(cmd!(shell, "cargo run --release --locked --manifest-path bench/Cargo.toml --example compare -- {parts...}")
        .run()?)
}

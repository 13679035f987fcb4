//! The test commands.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::stamp;
use crate::tools::{self, WASM_TARGET};

pub(crate) fn test(shell: &Shell) -> Result<()> {
    stamp::check(shell)?;
    tools::install_npm_packages(shell, "web")?;
    tools::install_npm_packages(shell, "editors/vscode")?;
    let (npm, browsers) = (tools::npm()?, tools::browsers(shell)?);
    tools::for_the_suite(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --check --manifest-path bench/Cargo.toml").run()?;
    cmd!(shell, "{npm} --prefix web run lint").run()?;
    cmd!(shell, "{npm} --prefix editors/vscode run lint").run()?;
    cmd!(shell, "{npm} --prefix editors/vscode test").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings").run()?;
    cmd!(shell, "cargo clippy --locked --manifest-path bench/Cargo.toml --all-targets -- --deny warnings").run()?;
    // The studio must stay fit to run in a browser.
    tools::install_wasm_target(shell)?;
    cmd!(shell, "cargo check --locked --package talefold-studio --target {WASM_TARGET}").run()?;
    cmd!(shell, "cargo test --locked --workspace --exclude xtask").run()?;
    let talefold = command(shell, "debug");
    cmd!(shell, "{npm} --prefix web test").envs(browsers).env("TALEFOLD", talefold).run()?;
    Ok(())
}

pub(crate) fn soak(shell: &Shell) -> Result<()> {
    tools::for_the_suite(shell)?;
    cmd!(shell, "cargo test --locked --profile soak --test suite").env("TALEFOLD_SOAK", "1").run()?;
    Ok(())
}

pub(crate) fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Where the `talefold` command of this profile is built.
pub(crate) fn command(shell: &Shell, profile: &str) -> PathBuf {
    target(shell).join(profile).join(format!("talefold{}", std::env::consts::EXE_SUFFIX))
}

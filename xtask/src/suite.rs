//! The test commands.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{stamp, tools};

pub(crate) fn test(shell: &Shell) -> Result<()> {
    stamp::check(shell)?;
    tools::install_npm_packages(shell, "web")?;
    tools::install_npm_packages(shell, "editors/vscode")?;
    let (npm, chromium) = (tools::npm()?, tools::chromium(shell)?);
    tools::for_the_suite(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --check --manifest-path bench/Cargo.toml").run()?;
    cmd!(shell, "{npm} --prefix web run lint").run()?;
    cmd!(shell, "{npm} --prefix editors/vscode run lint").run()?;
    cmd!(shell, "{npm} --prefix editors/vscode test").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings").run()?;
    cmd!(shell, "cargo clippy --locked --manifest-path bench/Cargo.toml --all-targets -- --deny warnings").run()?;
    cmd!(shell, "cargo test --locked --workspace --exclude xtask").run()?;
    let talefold = command(shell, "debug");
    cmd!(shell, "{npm} --prefix web test").env("CHROMIUM", chromium).env("TALEFOLD", talefold).run()?;
    Ok(())
}

pub(crate) fn soak(shell: &Shell) -> Result<()> {
    tools::for_the_suite(shell)?;
    cmd!(shell, "cargo test --locked --release --test suite").env("TALEFOLD_SOAK", "1").run()?;
    cmd!(shell, "cargo package --locked --workspace --allow-dirty").run()?;
    let home = shell.create_temp_dir()?;
    let root = home.path();
    cmd!(shell, "cargo install --locked --path . --root {root}").run()?;
    let _outside = shell.push_dir(root);
    cmd!(shell, "{root}/bin/talefold export night-post -o game.html").run()?;
    ensure!(
        shell.read_file("game.html")?.contains("<title>The Night Post</title>"),
        "the installed command did not export the example"
    );
    Ok(())
}

/// Where the `talefold` command of this profile is built.
pub(crate) fn command(shell: &Shell, profile: &str) -> std::path::PathBuf {
    let target = shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    target.join(profile).join(format!("talefold{}", std::env::consts::EXE_SUFFIX))
}

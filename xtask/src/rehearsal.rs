//! Installs Talefold in each of the ways that the README gives, and uses it outside the checkout.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::suite;

/// Installing from git takes the last commit, and not what has been changed since.
pub(crate) fn run(shell: &Shell) -> Result<()> {
    let (home, checkout) = (shell.create_temp_dir()?, std::path::absolute(shell.current_dir())?);
    let (home, target) = (home.path(), suite::target(shell));
    cmd!(shell, "cargo package --locked --workspace").run()?;

    let address = format!("file:///{}", checkout.to_string_lossy().replace('\\', "/").trim_start_matches('/'));
    cmd!(shell, "cargo install --locked --git {address} talefold --root {home} --target-dir {target}").run()?;
    try_out(shell, &home.join("bin"))?;

    cmd!(shell, "cargo xtask dist").run()?;
    let archive = shell.read_dir(target.join("dist"))?.into_iter().find(|path| path.is_file());
    let (archive, unpacked) = (archive.context("there is no archive")?, shell.create_dir(home.join("unpacked"))?);
    cmd!(shell, "tar -xf {archive} -C {unpacked}").run()?;
    try_out(shell, shell.read_dir(unpacked)?.first().context("the archive is empty")?)
}

fn try_out(shell: &Shell, folder: &Path) -> Result<()> {
    let (talefold, empty) = (folder.join("talefold"), shell.create_temp_dir()?);
    let _outside = shell.push_dir(empty.path());
    ensure!(
        cmd!(shell, "{talefold} play --json").stdin("").read()?.contains("Sallow Quay"),
        "the showcase did not play"
    );
    cmd!(shell, "{talefold} test low-water").run()?;
    cmd!(shell, "{talefold} new trial --kind mixed").ignore_stdout().run()?;
    cmd!(shell, "{talefold} export trial -o trial.html").run()?;
    ensure!(shell.read_file("trial.html")?.contains("<title>Trial</title>"), "the new game was not exported");
    Ok(())
}

//! Installs what the tasks need beside Rust.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

/// Runs `npm ci` in the folder, unless its lock file is installed already.
pub(crate) fn install_npm_packages(shell: &Shell, folder: &str) -> Result<()> {
    let _inside = shell.push_dir(folder);
    let (lock, installed) = (shell.read_file("package-lock.json")?, "node_modules/.installed-lock");
    if shell.read_file(installed).ok().as_ref() != Some(&lock) {
        let npm = npm()?;
        cmd!(shell, "{npm} ci --no-audit --no-fund").run()?;
        shell.write_file(installed, lock)?;
    }
    Ok(())
}

pub(crate) fn npm() -> Result<PathBuf> {
    on_path(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .context("this needs Node.js 20.19 or later, with npm: install it and try again")
}

/// The browser for the tests: the one that `CHROMIUM` names, or one on the path, or Debian's.
pub(crate) fn chromium(shell: &Shell) -> Result<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    match std::env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| names.into_iter().find_map(on_path)) {
        Some(found) => Ok(found),
        None => install(shell, "chromium")
            .context("the browser tests need Chromium: install it, or set CHROMIUM to the path of it or of Chrome"),
    }
}

/// The Rust tests play in a real terminal, and in a real Godot.
pub(crate) fn for_the_suite(shell: &Shell) -> Result<()> {
    if cfg!(unix) && on_path("tmux").is_none() {
        install(shell, "tmux").context("the terminal tests need tmux: install it")?;
    }
    if cfg!(unix) && shell.var_os("GODOT").is_none() && on_path("godot3-server").is_none() {
        install(shell, "godot3-server").context("the Godot tests need Godot 3 or 4: set GODOT to its path")?;
    }
    Ok(())
}

fn install(shell: &Shell, package: &str) -> Result<PathBuf> {
    if on_path("apt-get").is_none() {
        bail!("there is no apt-get to install it with");
    }
    let is_root = cmd!(shell, "id -u").quiet().read()? == "0";
    let apt = || if is_root { cmd!(shell, "apt-get") } else { cmd!(shell, "sudo --non-interactive apt-get") };
    apt().arg("update").run()?;
    apt()
        .args(["install", "--yes", "--no-install-recommends", package])
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    on_path(package).context("it is still not on the path")
}

fn on_path(program: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

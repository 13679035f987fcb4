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

/// A browser for the tests.
struct Browser {
    /// The variable that can give its path, and that hands it to the tests.
    variable: &'static str,
    /// What it may be called on the path.
    names: &'static [&'static str],
    packages: &'static [&'static str],
}

const CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    names: &["chromium", "chromium-browser", "google-chrome"],
    packages: &["chromium"],
};
/// With no windows of its own to draw, it opens a page for half the work.
const HEADLESS_CHROMIUM: Browser = Browser {
    variable: "CHROMIUM",
    names: &["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
    packages: &["chromium-headless-shell"],
};
const FIREFOX: Browser =
    Browser { variable: "FIREFOX", names: &["firefox-esr", "firefox"], packages: &["firefox-esr"] };
const WEBKIT: Browser =
    Browser { variable: "WEBKIT_DRIVER", names: &["WebKitWebDriver"], packages: &["webkit2gtk-driver", "xvfb"] };

impl Browser {
    fn path(&self) -> Option<PathBuf> {
        std::env::var_os(self.variable).map(PathBuf::from).or_else(|| self.names.iter().copied().find_map(on_path))
    }
}

/// Each browser's variable and path.
type Browsers = Vec<(&'static str, PathBuf)>;

pub(crate) fn chromium(shell: &Shell) -> Result<Browsers> {
    find_or_install(shell, &[CHROMIUM])
}

pub(crate) fn browsers(shell: &Shell) -> Result<Browsers> {
    let all = [HEADLESS_CHROMIUM, FIREFOX, WEBKIT];
    // WebKitGTK is only for Linux.
    find_or_install(shell, if cfg!(target_os = "linux") { &all } else { &all[..2] })
}

fn find_or_install(shell: &Shell, wanted: &[Browser]) -> Result<Browsers> {
    let missing: Vec<&Browser> = wanted.iter().filter(|browser| browser.path().is_none()).collect();
    let packages: Vec<&str> = missing.iter().flat_map(|browser| browser.packages).copied().collect();
    install(shell, &packages).with_context(|| {
        let variables: Vec<&str> = missing.iter().map(|browser| browser.variable).collect();
        format!(
            "the browser tests need {}: install them, or give their paths in {}",
            packages.join(", "),
            variables.join(", ")
        )
    })?;
    let found =
        |browser: &Browser| browser.path().with_context(|| format!("set {} to its browser's path", browser.variable));
    wanted.iter().map(|browser| Ok((browser.variable, found(browser)?))).collect()
}

/// The Rust tests play in a real terminal, and in a real Godot.
pub(crate) fn for_the_suite(shell: &Shell) -> Result<()> {
    if cfg!(unix) && on_path("tmux").is_none() {
        install(shell, &["tmux"]).context("the terminal tests need tmux: install it")?;
    }
    if cfg!(unix) && shell.var_os("GODOT").is_none() && on_path("godot3-server").is_none() {
        install(shell, &["godot3-server"]).context("the Godot tests need Godot 3 or 4: set GODOT to its path")?;
    }
    Ok(())
}

fn install(shell: &Shell, packages: &[&str]) -> Result<()> {
    if packages.is_empty() {
        return Ok(());
    }
    if on_path("apt-get").is_none() {
        bail!("there is no apt-get to install with");
    }
    let is_root = cmd!(shell, "id -u").quiet().read()? == "0";
    let apt = || if is_root { cmd!(shell, "apt-get") } else { cmd!(shell, "sudo --non-interactive apt-get") };
    apt().arg("update").run()?;
    let install = apt().args(["install", "--yes", "--no-install-recommends"]).args(packages);
    Ok(install.env("DEBIAN_FRONTEND", "noninteractive").run()?)
}

fn on_path(program: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

pub(crate) const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub(crate) fn install_wasm_target(shell: &Shell) -> Result<()> {
    if !shell.path_exists(cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").quiet().read()?) {
        cmd!(shell, "rustup target add {WASM_TARGET}").run()?;
    }
    Ok(())
}

/// Where the source of the standard library is, once it is installed.
#[cfg(feature = "web")]
pub(crate) fn rust_source(shell: &Shell) -> Result<PathBuf> {
    Ok(PathBuf::from(cmd!(shell, "rustc --print sysroot").quiet().read()?).join("lib/rustlib/src/rust"))
}

#[cfg(feature = "web")]
pub(crate) fn install_rust_source(shell: &Shell) -> Result<()> {
    if !shell.path_exists(rust_source(shell)?) {
        cmd!(shell, "rustup component add rust-src").run()?;
    }
    Ok(())
}

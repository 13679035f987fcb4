//! Builds, tests and measures Talefold: `cargo xtask TASK`.

mod fuzz;
mod stamp;
mod suite;
mod tools;
#[cfg(feature = "bindgen")]
mod web;

use std::path::Path;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

const TASKS: &str = "\
Usage: cargo xtask TASK

  test    Format, lints and every test, with small counts of the long ones
  soak    The long tests at full count, then packaging and installing
  fuzz    Fuzz each reader, or those that are named, for ten minutes
  web     Rebuild the browser player in web/dist
  bench   Measure Talefold beside its peers";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    // Read when run, not when built, so that a moved checkout still finds itself.
    let own_folder = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
    shell.change_dir(Path::new(&own_folder).join(".."));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("test", [])) => suite::test(&shell),
        Some(("soak", [])) => suite::soak(&shell),
        Some(("fuzz", readers)) => fuzz::run(&shell, readers),
        #[cfg(feature = "bindgen")]
        Some(("web", [])) => web::build(&shell),
        // In a folder of its own, since Windows cannot replace the program that is running.
        #[cfg(not(feature = "bindgen"))]
        Some(("web", [])) => Ok(cmd!(
            shell,
            "cargo run --package xtask --example xtask --features bindgen --target-dir target/bindgen -- web"
        )
        .run()?),
        Some(("bench", rest)) => {
            tools::install_npm_packages(&shell, "bench")?;
            if rest.is_empty() || rest == ["dungeons"] || rest == ["studio"] {
                tools::install_npm_packages(&shell, "web")?;
                shell.set_var("CHROMIUM", tools::chromium(&shell)?);
            }
            if rest
                .first()
                .is_none_or(|part| ["adventures", "dungeons", "analysis", "serving", "studio"].contains(&part.as_str()))
            {
                cmd!(shell, "cargo build --release --locked").run()?;
            }
            shell.set_var("TALEFOLD", suite::command(&shell, "release"));
            Ok(cmd!(
                shell,
                "cargo run --release --locked --manifest-path bench/Cargo.toml --example compare -- {rest...}"
            )
            .run()?)
        }
        _ => bail!(TASKS),
    }
}

//! Gathers the licences of all that is inside the command: its crates, and the browser player with its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value as Json;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

const NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
const OTHERS: &str = "\
The Rust standard library, copyright The Rust Project Contributors (MIT OR Apache-2.0).
SQLite, which is in the public domain.";

pub(crate) fn of_all_that_is_bundled(shell: &Shell, host: &str) -> Result<String> {
    let mut out = String::from("Talefold holds the work below. The Apache License 2.0 is in LICENSE-APACHE.\n");
    let mut section = |title: &str, text: &str| write!(out, "\n{0}\n{title}\n{0}\n\n{text}\n", "=".repeat(79));
    section("Built in", OTHERS)?;
    for path in shell.read_dir("web/dist")?.iter().filter(|path| path.to_string_lossy().ends_with("credits.txt")) {
        section("In the browser", shell.read_file(path)?.trim())?;
    }
    section("Literata", shell.read_file("web/dist/fonts/LICENSE")?.trim())?;
    for (text, crates) in crates_by_licence(shell, host)? {
        section(&crates.join("\n"), &text)?;
    }
    Ok(out)
}

/// Each text once, with the crates that come with it.
fn crates_by_licence(shell: &Shell, host: &str) -> Result<BTreeMap<String, Vec<String>>> {
    let mut bundled = BTreeSet::new();
    for (package, target) in [("talefold", host), ("talefold-wasm", "wasm32-unknown-unknown")] {
        let tree = cmd!(
            shell,
            "cargo tree --locked --edges normal,no-proc-macro --prefix none --package {package} --target {target}"
        );
        bundled.extend(tree.quiet().read()?.lines().map(|line| line.trim_end_matches(" (*)").to_owned()));
    }
    let metadata: Json =
        serde_json::from_str(&cmd!(shell, "cargo metadata --locked --format-version 1").quiet().read()?)?;
    let mut by_text: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if bundled.contains(&name) {
            let licence = package["license"].as_str().with_context(|| format!("{name} states no licence"))?;
            let mut texts = texts_in(Path::new(field("manifest_path")).parent().context("a crate has no folder")?)?;
            if texts.is_empty() {
                texts.push(format!("Under {licence}, copyright its authors. See {}", field("repository")));
            }
            texts.into_iter().for_each(|text| by_text.entry(text).or_default().push(format!("{name} ({licence})")));
        }
    }
    Ok(by_text)
}

/// Those in folders too, since a crate may hold another's code or tables.
fn texts_in(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.file_type().is_file() && !name.ends_with(".RS") && NAMES.iter().any(|own| name.starts_with(own)) {
            texts.push(String::from_utf8_lossy(&std::fs::read(entry.path())?).replace('\r', "").trim().to_owned());
        }
    }
    Ok(texts)
}

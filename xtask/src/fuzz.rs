//! Runs cargo-fuzz on each reader in `fuzz/readers.rs`.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const PROJECT: &str = "target/fuzz";
const TEN_MINUTES: &str = "-max_total_time=600";

/// With no readers named, fuzzes them all.
pub(crate) fn run(shell: &Shell, named: &[String]) -> Result<()> {
    if cmd!(shell, "cargo fuzz --version").quiet().ignore_stderr().read().is_err() {
        cmd!(shell, "cargo install --locked cargo-fuzz").run()?;
    }
    let corpus = shell.create_dir(PROJECT)?.join("corpus");
    shell.copy_file("fuzz/manifest.toml", format!("{PROJECT}/Cargo.toml"))?;
    shell.copy_file("Cargo.lock", PROJECT)?;
    cmd!(shell, "cargo test --locked --test suite readers").env("TALEFOLD_CORPUS", &corpus).run()?;
    for folder in shell.read_dir(&corpus)? {
        let reader = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if named.is_empty() || named.contains(&reader) {
            // There is no `unsafe` for a sanitizer to watch, and without one it runs on stable Rust.
            let fuzz = cmd!(shell, "cargo fuzz run --fuzz-dir {PROJECT} --sanitizer none --codegen-units 16 reader");
            let limits = [TEN_MINUTES, "-timeout=60", "-rss_limit_mb=2048", "-max_len=8192"];
            fuzz.arg(&folder).arg("--").args(limits).env("TALEFOLD_READER", reader).run()?;
        }
    }
    ensure!(named.iter().all(|name| corpus.join(name).is_dir()), "the readers are those in fuzz/readers.rs");
    Ok(())
}

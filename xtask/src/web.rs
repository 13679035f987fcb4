//! Builds the browser player into `web/dist`.

use std::process::Command;

use anyhow::{Result, ensure};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use xshell::{Shell, cmd};

use crate::stamp;
use crate::tools::{self, WASM_TARGET};

/// Each with its features. An export takes the smallest that can play it.
const BUILDS: [(&str, &str); 4] =
    [("compiled", "compiled"), ("story", "prechecked"), ("deck", "deck,prechecked"), ("full", "full")];

/// A panic in the page prints nothing, so its message, file and line are only weight. Stable Rust takes these flags, and
/// the next, only under `RUSTC_BOOTSTRAP`.
const SILENT_PANICS: [&str; 3] = ["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none"];

/// The standard library as it ships is built for speed. Its sorts alone are then a twentieth of the engine.
const SMALL_STD: [&str; 2] = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];

/// Of the passes that were tried, these give the smallest engine once it is compressed. Inlining and merging functions
/// make the code shorter, but leave xz fewer repeats. Sorting by name puts like functions side by side.
const SHRINK: [&str; 8] = [
    "--one-caller-inline-max-function-size=0",
    "--skip-pass=merge-similar-functions",
    "-Oz",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    "--reorder-functions-by-name",
];

pub(crate) fn build(shell: &Shell) -> Result<()> {
    BUILDS.into_iter().try_for_each(|(build, features)| compile_engine(shell, build, features))?;
    // The player has one set of bindings, the full build's. A smaller build may leave some of its imports unused.
    let bindings = |build: &str| shell.read_file(format!("target/bindings/{build}/engine.js"));
    let full = bindings("full")?;
    for (build, _) in BUILDS {
        let mut lines = full.lines();
        let fits = bindings(build)?.lines().all(|own| lines.any(|line| line == own));
        ensure!(fits, "the {build} build of the engine needs bindings that the full build lacks");
    }
    tools::install_npm_packages(shell, "web")?;
    shell.remove_path("web/dist")?;
    // Side by side, since this is most of the wait.
    let shrinking = BUILDS.map(|(build, _)| {
        let (large, small) =
            (format!("target/bindings/{build}/engine_bg.wasm"), format!("target/bindings/{build}/small.wasm"));
        let shrink = cmd!(
            shell,
            "node web/node_modules/binaryen/bin/wasm-opt {SHRINK...} --strip-debug --strip-producers {large} -o {small}"
        );
        (build, Command::from(shrink).spawn(), small)
    });
    for (build, running, small) in shrinking {
        ensure!(running?.wait()?.success(), "wasm-opt failed on the {build} build");
        shell.write_file(format!("web/dist/engine-{build}.wasm.xz"), compress(&shell.read_binary_file(small)?)?)?;
    }
    let npm = tools::npm()?;
    cmd!(shell, "{npm} --prefix web run build").run()?;
    Ok(shell.write_file(stamp::PATH, stamp::current(shell)?)?)
}

/// One large engine stands for them all. It has no stamp, so it cannot be committed by mistake.
pub(crate) fn build_draft(shell: &Shell) -> Result<()> {
    compile_engine(shell, "full", "full,compiled")?;
    tools::install_npm_packages(shell, "web")?;
    let engine = compress(&shell.read_binary_file("target/bindings/full/engine_bg.wasm")?)?;
    for (build, _) in BUILDS {
        shell.write_file(format!("web/dist/engine-{build}.wasm.xz"), &engine)?;
    }
    let npm = tools::npm()?;
    cmd!(shell, "{npm} --prefix web run build").run()?;
    Ok(shell.write_file(stamp::PATH, "This is a draft.\n")?)
}

fn compile_engine(shell: &Shell, build: &str, features: &str) -> Result<()> {
    tools::install_rust_source(shell)?;
    cmd!(shell, "cargo build --locked {SMALL_STD...} --package talefold-wasm --no-default-features --features={features} --profile wasm --target {WASM_TARGET} --target-dir target")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", [without_local_paths(shell)?, SILENT_PANICS.map(String::from).into()].concat().join("\x1f"))
        .run()?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(shell.current_dir().join(format!("target/{WASM_TARGET}/wasm/talefold_wasm.wasm")))
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(shell.current_dir().join("target/bindings").join(build))
}

/// The engine is compressed before it is put in a page, because base64 compresses poorly afterwards. Even with its
/// decoder, xz comes to a sixth less than gzip.
fn compress(engine: &[u8]) -> Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    let tuning = &mut options.lzma_options;
    (tuning.dict_size, tuning.lc, tuning.pb, tuning.nice_len) = (4 << 20, 4, 0, 273);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    std::io::Write::write_all(&mut writer, engine)?;
    Ok(writer.finish()?)
}

/// Panic messages hold source paths, which would otherwise tell every player about the machine that built the engine.
fn without_local_paths(shell: &Shell) -> Result<Vec<String>> {
    let registries = std::path::PathBuf::from(shell.var("CARGO_HOME")?).join("registry/src");
    let own = [shell.current_dir().canonicalize()?, tools::rust_source(shell)?];
    let folders = shell.read_dir(registries).unwrap_or_default().into_iter().chain(own);
    Ok(folders.map(|folder| format!("--remap-path-prefix={}=.", folder.display())).collect())
}

//! `talefold export --to godot`.

use std::io::Write;
use std::path::{Path, PathBuf};

use talefold_core::quote;
use talefold_export::Bundle;
use talefold_export::godot::{self, File, MARK, Owner};

use super::export::unread;
use crate::failure::Failure;
use crate::files::{GameSource, read_limited, write_whole};
use crate::report::{self, quote_path};

pub(super) fn export(
    source: &GameSource,
    bundle: &Bundle,
    story: &serde_json::Value,
    named: Option<&Path>,
) -> Result<(), Failure> {
    let project =
        named.map_or_else(|| PathBuf::from(super::slug(&bundle.game.about().title) + "-godot"), Path::to_owned);
    check_folder(&project)?;
    for path in godot::media_in(story).iter().filter(|path| !godot::can_load(path)) {
        let hint = "Godot takes PNG, JPEG, WebP, SVG and BMP pictures, and Ogg Vorbis, MP3 and WAV sound.";
        report::warning(&format!("Godot cannot load {}", quote(path)), hint);
    }
    let mut changed = Vec::new();
    for file in godot::files(story, &*source.files).map_err(unread)? {
        if is_wanted(&project, &file)? {
            changed.push(file);
        }
    }
    for File { path, content, .. } in &changed {
        let path = project.join(path);
        // If this fails, so does the write, and that says why.
        path.parent().map(std::fs::create_dir_all);
        write_whole(&path, content)?;
    }
    let name = godot::name_of(story);
    let script = quote_path(&project.join(format!("talefold/{name}.gd")));
    Ok(writeln!(anstream::stdout(), "Wrote {script}. Open the project in Godot 3 or 4, and run `{name}_demo.tscn`.")?)
}

fn check_folder(project: &Path) -> Result<(), Failure> {
    if project.is_file() {
        return Err(Failure::usage(
            format!("{} is a file", quote_path(project)),
            "Name a Godot project's folder after `-o`.",
        ));
    }
    // As much of it as is there already is made real, so that a `..` leads out.
    let whole = std::path::absolute(project)?;
    let real = whole.ancestors().find_map(|own| Some(own.canonicalize().ok()?.join(whole.strip_prefix(own).ok()?)));
    let whole = real.unwrap_or(whole);
    match whole.ancestors().find(|folder| folder.join("project.godot").is_file()) {
        Some(outer) if outer != whole => Err(Failure::usage(
            format!("{} is inside a Godot project", quote_path(project)),
            format!("Name the project's own folder after `-o`: {}.", quote_path(outer)),
        )),
        _ => Ok(()),
    }
}

/// A file that is as it should be is left alone, so that the editor does not load it again.
fn is_wanted(project: &Path, File { path, content, owner }: &File) -> Result<bool, Failure> {
    let Ok(old) = read_limited(&project.join(path)) else { return Ok(true) };
    if *owner == Owner::Script && !old.starts_with(MARK.trim_end().as_bytes()) {
        let message =
            format!("{} is there already, and is not from an earlier export", quote_path(&project.join(path)));
        return Err(Failure::usage(message, "Move it, or give the game another title. Nothing was written."));
    }
    Ok(*owner != Owner::Project && old != *content)
}

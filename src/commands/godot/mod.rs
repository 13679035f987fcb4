//! `talefold export --to godot`.

mod naming;
mod record;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use naming::{ExportedGame, exported_story};
use record::Record;
use talefold_core::quote;
use talefold_engine::tools::prelude::*;
use talefold_export::Bundle;
use talefold_export::godot::{self, File, FileRole, SCRIPT_HEADER};
use talefold_project::Storage;

use crate::failure::Failure;
use crate::files::{GameSource, player, read_limited, write_whole};
use crate::report::{self, quote_path};

pub(super) fn export(
    source: &GameSource,
    bundle: &Bundle,
    story: &serde_json::Value,
    named: Option<&Path>,
) -> Result<(), Failure> {
    let project =
        named.map_or_else(|| PathBuf::from(super::slug(&bundle.game.about().title) + "-godot"), Path::to_owned);
    let origin = path_from(&check_folder(&project)?, source, bundle);
    let name = ExportedGame { game: &bundle.game, story, source: &origin }.name_in(&project);
    let earlier = EarlierExport {
        name: &name,
        story: exported_story(&project, &name),
        record: Record::read(&project, &name),
        holds_originals: holds_originals(&project.join("talefold").join(&name), source, bundle),
    };

    let (story_files, warnings) = godot::story_files(story, &name, &*source.files).map_err(Failure::packing)?;
    let record = Record::new(origin, &story_files);
    let mut changed = Vec::new();
    // The record goes last, so that it never speaks for a file that was not written.
    for file in godot::add_on_files(&*player())?.into_iter().chain(story_files).chain([record.to_file(&name)]) {
        if needs_writing(&project, &file, &earlier)? {
            changed.push(file);
        }
    }
    earlier.delete_unused_media(&project, &record);
    for File { path, content, .. } in &changed {
        let path = project.join(path);
        // If this fails, so does the write, and that says why.
        path.parent().map(std::fs::create_dir_all);
        write_whole(&path, content)?;
    }

    let is_for_godot_4 = is_for_godot_4(&project);
    for warning in warnings.iter().filter(|warning| !(warning.is_only_for_godot_3 && is_for_godot_4)) {
        report::warning(&warning.message, warning.hint);
    }
    let plain = godot::name_of(story);
    if name != plain && earlier.story.is_none() {
        report::warning(
            &format!("another game in this project is called {}, so this one is {}", quote(&plain), quote(&name)),
            "If they are one game, delete both scripts, give it an `id` in talefold.toml, and export it again.",
        );
    }
    let script = quote_path(&project.join(format!("talefold/{name}.gd")));
    Ok(writeln!(anstream::stdout(), "Wrote {script}. Open the project in Godot 3 or 4, and run `{name}_demo.tscn`.")?)
}

/// Refuses a file, or a folder inside another project. Gives the folder's real path.
fn check_folder(project: &Path) -> Result<PathBuf, Failure> {
    if project.is_file() {
        return Err(Failure::usage(
            format!("{} is a file", quote_path(project)),
            "Name a Godot project's folder after `-o`.",
        ));
    }
    // As much of it as is there already is made real, so that a `..` leads out.
    let absolute = std::path::absolute(project)?;
    let real = absolute
        .ancestors()
        .find_map(|ancestor| Some(ancestor.canonicalize().ok()?.join(absolute.strip_prefix(ancestor).ok()?)));
    let absolute = real.unwrap_or(absolute);
    match absolute.ancestors().find(|folder| folder.join("project.godot").is_file()) {
        Some(outer) if outer != absolute => Err(Failure::usage(
            format!("{} is inside a Godot project", quote_path(project)),
            format!("Name the project's own folder after `-o`: {}.", quote_path(outer)),
        )),
        _ => Ok(absolute),
    }
}

/// The game's path from the project's folder, which stays true when both are moved or cloned together.
fn path_from(project: &Path, source: &GameSource, bundle: &Bundle) -> String {
    let start = match &source.storage {
        Storage::Folder(folder) => folder.path().join(bundle.game.first_part()),
        Storage::Zip(_) => PathBuf::from(&source.identity),
        Storage::BuiltIn => return source.identity.to_lowercase(),
    };
    let path = pathdiff::diff_paths(&start, project).unwrap_or(start);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn holds_originals(media: &Path, source: &GameSource, bundle: &Bundle) -> bool {
    let (Ok(media), Storage::Folder(folder)) = (media.canonicalize(), &source.storage) else { return false };
    bundle.paths().any(|path| folder.path().join(path).canonicalize().is_ok_and(|real| real.starts_with(&media)))
}

fn is_for_godot_4(project: &Path) -> bool {
    let settings = read_limited(&project.join("project.godot")).unwrap_or_default();
    let version = |line: &str| line.strip_prefix("config_version=")?.trim().parse::<u32>().ok();
    String::from_utf8_lossy(&settings).lines().find_map(version) >= Some(5)
}

/// What the last export of this name left.
struct EarlierExport<'a> {
    name: &'a str,
    story: Option<serde_json::Value>,
    record: Option<Record>,
    /// Whether the author keeps the game, or its pictures, in the folder that its media is copied to.
    holds_originals: bool,
}

impl EarlierExport<'_> {
    /// With no record, all the media that its script names is taken to be its own.
    fn wrote(&self, path: &str, content: &[u8]) -> bool {
        match (&self.record, &self.story, path.strip_prefix(&format!("talefold/{}/", self.name))) {
            _ if self.holds_originals => false,
            (Some(record), ..) => record.wrote(path, content),
            (None, Some(story), Some(path)) => godot::media_in(story).contains(path),
            _ => false,
        }
    }

    /// Godot would otherwise ship a picture that the author has cut from the story.
    fn delete_unused_media(&self, project: &Path, now: &Record) {
        for path in self.record.iter().flat_map(|record| record.dropped_by(now)) {
            if read_limited(&project.join(path)).is_ok_and(|content| self.wrote(path, &content)) {
                std::fs::remove_file(project.join(path)).ok();
            }
        }
    }
}

/// Whether the file has to be written. One that is already right is left alone, so that the editor does not load it
/// again.
fn needs_writing(
    project: &Path,
    File { path, content, role }: &File,
    earlier: &EarlierExport,
) -> Result<bool, Failure> {
    let old = match read_limited(&project.join(path)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(true),
        Ok(old) if old == *content => return Ok(false),
        read => read.ok(),
    };
    let is_ours = match role {
        FileRole::Project => return Ok(false),
        // The author has changed the project's copy, and the game has nothing newer.
        FileRole::Media if earlier.record.as_ref().is_some_and(|record| record.wrote(path, content)) => {
            return Ok(false);
        }
        FileRole::Media => old.is_some_and(|old| earlier.wrote(path, &old)),
        FileRole::Script => old.is_some_and(|old| old.starts_with(SCRIPT_HEADER.trim_end().as_bytes())),
        FileRole::Listing => true,
    };
    if !is_ours {
        let message =
            format!("{} is there already, and is not from an earlier export", quote_path(&project.join(path)));
        return Err(Failure::usage(message, "Move it, or give the game another title. Nothing was written."));
    }
    Ok(true)
}

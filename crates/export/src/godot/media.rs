//! Makes a story's pictures and sounds fit for Godot, which goes by a file's extension and reads fewer formats than a
//! browser. It converts what it can, and warns of whatever will still be lost.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde_json::Value as Json;
use talefold_compiler::Files;
use talefold_core::media::{Medium, has_ending, media_type};
use talefold_core::quote;

use super::prepared::Loss;
use super::{picture, sound, svg};
use crate::comments::read_media;

const FILES_NAMED: usize = 5;
const WARNINGS_IN_A_SUMMARY: usize = 3;

pub struct Warning {
    pub message: String,
    pub hint: &'static str,
    pub is_only_for_godot_3: bool,
}

impl Warning {
    fn of((loss, paths): (Loss, Vec<String>)) -> Warning {
        let mut names = paths.iter().take(FILES_NAMED).map(|path| quote(path)).collect::<Vec<_>>().join(", ");
        if paths.len() > FILES_NAMED {
            names += &format!(" and {} more", paths.len() - FILES_NAMED);
        }
        Warning {
            message: format!("{} {names}", loss.what),
            hint: loss.hint,
            is_only_for_godot_3: loss.is_only_in_godot_3,
        }
    }

    /// The first few as one paragraph, which is empty if there are none.
    pub fn summary(all: &[Warning]) -> String {
        let shown =
            all.iter().take(WARNINGS_IN_A_SUMMARY).map(|warning| format!("{}. {}", warning.message, warning.hint));
        let rest =
            (all.len() > WARNINGS_IN_A_SUMMARY).then(|| "Mend these and export again to see the rest.".to_owned());
        shown.chain(rest).collect::<Vec<_>>().join(" ")
    }
}

/// The pictures, portraits, music and sounds that its stories use, and not its other parts.
pub fn media_in(story: &Json) -> BTreeSet<&str> {
    sources_in(&story["stories"])
}

fn sources_in(json: &Json) -> BTreeSet<&str> {
    let inner =
        json.as_array().into_iter().flatten().chain(json.as_object().into_iter().flat_map(|fields| fields.values()));
    inner.flat_map(sources_in).chain(json["src"].as_str()).collect()
}

/// Each file's content, by its path in the story's media folder.
type Media = BTreeMap<String, Vec<u8>>;

/// Where a file must have another name, `story` is changed to match.
pub(super) fn prepare(story: &mut Json, game: &dyn Files) -> io::Result<(Media, Vec<Warning>)> {
    let paths: BTreeSet<String> = media_in(story).into_iter().map(String::from).collect();
    let (mut media, mut renamed, mut losses) = (Media::new(), BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for path in &paths {
        let content = read_media(game, path)?;
        let prepared = match Medium::of(path) {
            Some(Medium::Sound) => sound::prepare(path, &content),
            _ if has_ending(path, "svg") && !infer::is_image(&content) => svg::prepare(&content),
            _ => picture::prepare(&content),
        };
        let mut name = name_in_godot(path, prepared.extension);
        while name != *path && (paths.contains(&name) || media.contains_key(&name)) {
            name.insert(0, '_');
        }
        prepared.losses.into_iter().for_each(|loss| losses.entry(loss).or_default().push(path.clone()));
        renamed.insert(path.as_str(), name.clone());
        media.insert(name, prepared.converted.unwrap_or(content));
    }
    rename(&mut story["stories"], &renamed);
    let mut warnings: Vec<Warning> = losses.into_iter().map(Warning::of).collect();
    warnings.sort_by_key(|warning| warning.is_only_for_godot_3);
    Ok((media, warnings))
}

/// Godot passes over a name that starts with a dot, and cannot import one with a straight quote.
fn name_in_godot(path: &str, extension: Option<&str>) -> String {
    let name = format!("/{path}").replace("/.", "/_").replace('"', "_").split_off(1);
    let is_right = |extension: &&str| {
        has_ending(path, extension) || (*extension == "jpg" && media_type(path) == Some("image/jpeg"))
    };
    match extension.filter(|extension| !is_right(extension)) {
        Some(extension) => format!("{name}.{extension}"),
        None => name,
    }
}

fn rename(json: &mut Json, names: &BTreeMap<&str, String>) {
    if let Some(name) = json["src"].as_str().and_then(|path| names.get(path)) {
        json["src"] = name.as_str().into();
    }
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| rename(item, names)),
        Json::Object(fields) => fields.values_mut().for_each(|field| rename(field, names)),
        _ => {}
    }
}

//! Finds each scene's picture and music.

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_compiler::{Loader, is_inside};
use talefold_core::media::{Medium, has_ending};
use talefold_core::name;

use crate::program::{Scene, media_stem};

/// A file belongs to the scene that it is named for exactly, or else to the only one that differs just in letter case.
pub(crate) fn find_media(story: &str, scenes: &mut [Scene], loader: &mut Loader) {
    let stems: Vec<String> = scenes.iter().map(|scene| media_stem(story, &scene.text.name)).collect();
    let (mut by_key, mut folders) = (FxHashMap::<String, Vec<usize>>::default(), FxHashSet::default());
    let mut paths = Vec::new();
    for (index, stem) in stems.iter().enumerate().filter(|(_, stem)| is_inside(stem)) {
        by_key.entry(name::key(stem)).or_default().push(index);
        let folder = stem.rsplit_once('/').map_or("", |(folder, _)| folder);
        if folders.insert(folder) {
            paths.extend(loader.media_in(folder));
        }
    }
    // Those that Grow reads come first, so that both show the same.
    let is_unknown_to_grow =
        |path: &String| !["jpeg", "mp3", "wav", "aac"].iter().any(|ending| has_ending(path, ending));
    paths.sort_by_cached_key(|path| (is_unknown_to_grow(path), path.clone()));
    for path in paths {
        let stem = path.rsplit_once('.').map_or("", |(stem, _)| stem);
        let candidates = by_key.get(&name::key(stem)).map_or(&[][..], Vec::as_slice);
        let owner = candidates
            .iter()
            .find(|index| stems[**index] == stem)
            .or(candidates.first().filter(|_| candidates.len() == 1));
        if let Some(owner) = owner.filter(|_| matches!(Medium::of(&path), Some(Medium::Picture | Medium::Sound))) {
            loader.use_media(&path);
            scenes[*owner].media.push(path);
        }
    }
}

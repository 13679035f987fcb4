//! Who speaks in a file, and which pictures are the moods of a portrait.

use std::collections::BTreeSet;

use talefold_compiler::index::{Index, Noun};
use talefold_compiler::plugin::Syntax;
use talefold_compiler::{Files, Snippet, Speaker, resolve_path, settings};
use talefold_core::TagValue;
use talefold_core::media::Medium;
use talefold_core::name::key;
use talefold_project::loader;

use crate::position::{Position, Range};
use crate::refactor::{folder_of, name_of, stem_of};
use crate::{Analysis, Language};

/// Notes where `[speakers]` has each name, and gives its speakers to each part that does not have them yet.
pub(crate) fn add_from_settings(index: &mut Index, files: &dyn Files) {
    let (sources, loader) = (index.sources.clone(), &mut loader(files));
    let is_settings = |path: &str| Language::of(path) == Some(Language::Settings);
    let Some((path, text)) = sources.iter().find(|(path, _)| is_settings(path)) else { return };
    let Some(file) = sources.find(path) else { return };
    loader.sources = sources.clone();
    let source = Snippet::whole(file, text);
    let fields = settings::read(source, "", loader).unwrap_or_default();
    let tables = fields.iter().filter(|field| field.key.eq_ignore_ascii_case("speakers"));
    for field in tables.filter_map(|table| table.value.as_fields()).flatten() {
        let written = source.within(field.key_span);
        let quoted = ['"', '\''].into_iter().find_map(|mark| written.strip_prefix(mark)?.strip_suffix(mark));
        index.define(Noun::Speaker, &field.key, quoted.unwrap_or(written).span());
        let portrait = field.value.as_snippet().and_then(|written| loader.find(&resolve_path(path, written.text)?));
        let speaker = Speaker { name: field.key.clone(), portrait, ..Speaker::default() };
        for part in &mut index.parts {
            if part.speakers.iter().all(|own| key(&own.name) != key(&speaker.name)) {
                part.speakers.push(speaker.clone());
            }
        }
    }
}

/// The pictures that are named as moods of this portrait, used or not: each mood as its file spells it, and the path.
pub(crate) fn mood_files(portrait: &str, files: &dyn Files) -> Vec<(String, String)> {
    let wanted = key(stem_of(name_of(portrait)));
    let with_mood = |path: String| {
        let stem = stem_of(name_of(&path));
        let (dash, _) = stem.match_indices('-').find(|(dash, _)| key(&stem[..*dash]) == wanted)?;
        Some((stem[dash + 1..].to_owned(), path.clone()))
    };
    let beside = loader(files).media_in(folder_of(portrait)).into_iter();
    beside.filter(|path| Medium::of(path) == Some(Medium::Picture)).filter_map(with_mood).collect()
}

/// What follows `{@mood `, if that is how the tag starts.
pub(crate) fn mood_in(tag: &str) -> Option<&str> {
    let rest = tag.trim_start().strip_prefix('@')?.strip_prefix(Speaker::MOOD)?;
    rest.starts_with(' ').then(|| rest.trim_start())
}

/// A `{@mood …}` in a story, and the picture that it shows.
pub(crate) struct Mood<'a> {
    pub(crate) range: Range,
    pub(crate) speaker: &'a Speaker,
    pub(crate) portrait: String,
}

impl Analysis {
    /// The names that start a spoken line in this file, without the colon.
    pub fn speaker_names(&self, path: &str) -> BTreeSet<String> {
        let has_any = self.index.parts.iter().any(|part| !part.speakers.is_empty());
        if !has_any || self.language(path) != Some(Language::Part(Syntax::Story)) {
            return BTreeSet::new();
        }
        self.speakers_in(path).map(|speaker| speaker.name.clone()).collect()
    }

    /// Those of the parts that the file is in, or of every part for the settings. One may come twice.
    pub(crate) fn speakers_in(&self, path: &str) -> impl Iterator<Item = &Speaker> {
        let (near, is_settings) = (self.parts_with(path), Language::of(path) == Some(Language::Settings));
        let fresh = self.index.parts.iter().flat_map(|part| part.speakers.iter().map(|speaker| (&part.path, speaker)));
        let last_known = self.last_known_names.speakers.iter().map(|(part, speaker)| (part, speaker));
        let path = path.to_owned();
        let is_near = move |part: &str| is_settings || part == path || near.contains(&part);
        fresh.chain(last_known).filter(move |(part, _)| is_near(part)).map(|(_, speaker)| speaker)
    }

    /// Who says the line of a story that the position is in.
    pub(crate) fn speaker_at(&self, path: &str, at: Position) -> Option<&Speaker> {
        let text = self.files.text(path)?;
        let line = text[..at.offset_in(&text)].rsplit(['\n', '\r']).next()?;
        let name = key(line.split_once([':', '：'])?.0);
        self.speakers_in(path).find(|speaker| key(&speaker.name) == name)
    }

    pub(crate) fn mood_at(&self, path: &str, at: Position) -> Option<Mood<'_>> {
        let text = self.files.text(path).filter(|_| self.language(path) == Some(Language::Part(Syntax::Story)))?;
        let (before, after) = text.split_at(at.offset_in(&text));
        let head = mood_in(before.rsplit_once('{')?.1).filter(|head| !head.contains(['}', '\n', '\r']))?;
        let tail = after.split_once('}').map(|(tail, _)| tail).filter(|tail| !tail.contains(['{', '\n', '\r']))?;
        let speaker = self.speaker_at(path, at)?;
        let portrait = speaker.portrait_in(Some(&TagValue::Text([head, tail].concat())))?;
        Some(Mood { range: Range::around(at, head, tail), speaker, portrait })
    }
}

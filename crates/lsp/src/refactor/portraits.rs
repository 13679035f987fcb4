//! Moves a portrait's moods with it, since they are found by its name, and checks that every speaker looks as before.

use talefold_compiler::Speaker;
use talefold_core::name::key;
use talefold_core::quote;

use super::paths::stem_of;
use super::plan::Plan;
use crate::Analysis;
use crate::speakers::mood_files;

impl Plan<'_> {
    /// A mood that no line has yet goes too, unless its picture has some other use.
    pub(super) fn move_moods(&mut self, game: &Analysis) -> Result<(), String> {
        let speakers = || game.index.parts.iter().flat_map(|part| &part.speakers);
        let mut portraits = Vec::from_iter(speakers().filter_map(|speaker| speaker.portrait.as_deref()));
        // One speaker's mood may be another's portrait, which has a longer name and moods of its own.
        portraits.sort_by_key(|portrait| (stem_of(portrait).len(), *portrait));
        portraits.dedup();
        let (files, needed) = (&self.before.files, &game.needs() | &self.before.needs());
        for (at, portrait) in portraits.iter().copied().enumerate() {
            let Some(moved) = self.moves.get(portrait).cloned() else { continue };
            let prefix = key(stem_of(portrait)) + "-";
            let longer = portraits[at + 1..].iter().filter(|other| key(other).starts_with(&prefix));
            let of_others = Vec::from_iter(longer.flat_map(|other| mood_files(other, files)).map(|(_, path)| path));
            let own = speakers().filter(|speaker| speaker.portrait.as_deref() == Some(portrait));
            let shown = Vec::from_iter(own.flat_map(|speaker| &speaker.moods).map(|(_, path)| path));
            for (mood, path) in mood_files(portrait, files) {
                if shown.contains(&&path) || !(needed.contains(&path) || of_others.contains(&path)) {
                    let beside = format!("{}-{mood}{}", stem_of(&moved), &path[stem_of(&path).len()..]);
                    let refusal = |why| format!("The mood {} must go with {}. {why}", quote(&path), quote(portrait));
                    self.move_file(&path, &beside).map_err(refusal)?;
                }
            }
        }
        Ok(())
    }

    /// `asked_for` has the new paths of the files that the writer has moved. The error follows the word "because".
    pub(super) fn compare_portraits(&self, after: &Analysis, asked_for: &[String]) -> Result<(), String> {
        for part in self.before.index.parts.iter().filter(|part| !part.kind.is_empty()) {
            let path = self.new_path(&part.path);
            let Some(now) = after.index.parts.iter().find(|now| now.path == path) else { continue };
            for old in &part.speakers {
                let mut namesakes = now.speakers.iter().filter(|new| key(&new.name) == key(&old.name)).peekable();
                // The one that is being renamed has none.
                if namesakes.peek().is_none() {
                    continue;
                }
                let wanted = old.portrait.as_deref().map(|portrait| key(&self.new_path(portrait)));
                let new = namesakes.find(|new| new.portrait.as_deref().map(key) == wanted);
                let new = new.ok_or_else(|| format!("{} would have another portrait", called(old)))?;
                self.compare_moods(old, new, asked_for)?;
            }
        }
        Ok(())
    }

    fn compare_moods(&self, old: &Speaker, new: &Speaker, asked_for: &[String]) -> Result<(), String> {
        let Some(portrait) = old.portrait.as_deref() else { return Ok(()) };
        let is_lost = |(mood, path): &&(String, String)| !new.moods.contains(&(mood.clone(), self.new_path(path)));
        let lost = old.moods.iter().find(is_lost);
        if let Some((mood, _)) = lost.filter(|(_, path)| asked_for.contains(&self.new_path(path))) {
            let (who, mood, portrait) = (called(old), quote(mood), quote(portrait));
            return Err(format!(
                "it is found by its name, as the portrait of {who} for the mood {mood}. Rename {portrait}, and its moods go with it"
            ));
        }
        // A picture that the writer has given a mood's name is meant to be that mood.
        let is_gained = |(mood, path): &&(String, String)| {
            old.moods.iter().all(|(known, _)| known != mood) && !asked_for.contains(path)
        };
        let gained = new.moods.iter().find(is_gained).filter(|_| self.new_path(portrait) != portrait);
        lost.or(gained).map_or(Ok(()), |(mood, _)| {
            Err(format!("{} would have another portrait for the mood {}", called(old), quote(mood)))
        })
    }
}

/// A card may have a portrait and no name.
fn called(speaker: &Speaker) -> String {
    if speaker.name.is_empty() { "a card".into() } else { quote(&speaker.name) }
}

//! The people who speak in a game, and their portraits.

use serde::{Deserialize, Serialize};
use talefold_core::media::Medium;
use talefold_core::{Span, TagValue, VarId, name, quote};

use crate::{Loader, Problem, wording};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    /// As it is written before the colon.
    pub name: String,
    /// The variable that holds the name to show, for a speaker that is written `{hero}`.
    pub variable: Option<VarId>,
    pub portrait: Option<String>,
    /// The [`mood_key`] of each mood that has a portrait of its own, and that portrait's path.
    pub moods: Vec<(String, String)>,
}

/// The moods that a part's `{@mood …}` tags name.
#[derive(Default)]
pub struct Moods {
    pub written: Vec<String>,
    /// Whether any is worked out in play, and so may be anything.
    pub is_open: bool,
}

/// A file's name cannot always have a space, so `very sad` is also `very-sad`.
fn mood_key(mood: &str) -> String {
    name::key(&mood.replace(['-', '_'], " "))
}

impl Speaker {
    /// The tag that chooses a portrait.
    pub const MOOD: &str = "mood";

    /// The warning for a name with braces in it, anywhere but in a story's `~ speaker`.
    pub fn has_braces(name: &str, span: Span) -> Option<Problem> {
        name.contains('{').then(|| {
            Problem::warning("misplaced", span, "this name is shown as it is written, braces and all")
                .hint("Only a story can take a speaker's name from a variable, with `~ speaker {hero}`.")
        })
    }

    fn portrait_for(&self, mood: &str) -> Option<&String> {
        let key = mood_key(mood);
        self.moods.iter().find(|(own, _)| *own == key).map(|(_, path)| path)
    }

    /// The portrait for a line that has this mood tag.
    pub fn portrait_in(&self, mood: Option<&TagValue>) -> Option<String> {
        let own = if let Some(TagValue::Text(mood)) = mood { self.portrait_for(mood) } else { None };
        own.or(self.portrait.as_ref()).cloned()
    }

    /// Looks beside the portrait for those of the moods. Others there are left out, so that no export gives away a sketch.
    pub fn find_moods(&mut self, moods: &Moods, loader: &mut Loader) {
        let Some((stem, _)) = self.portrait.as_deref().and_then(|path| path.rsplit_once('.')) else { return };
        let (folder, prefix) = (stem.rsplit_once('/').map_or("", |(folder, _)| folder), name::key(stem) + "-");
        for path in loader.media_in(folder).into_iter().filter(|path| Medium::of(path) == Some(Medium::Picture)) {
            let own_stem = name::key(path.rsplit_once('.').map_or("", |(stem, _)| stem));
            let Some(mood) = own_stem.strip_prefix(&prefix).map(mood_key) else { continue };
            let is_wanted = moods.is_open || moods.written.iter().any(|written| mood_key(written) == mood);
            if is_wanted && self.moods.iter().all(|(known, _)| *known != mood) {
                loader.use_media(&path);
                self.moods.push((mood, path));
            }
        }
    }

    /// The warning for a line at `span`, if the speaker has a portrait but none in its mood.
    pub fn lacks_mood(&self, mood: &str, span: Span) -> Option<Problem> {
        let (stem, ending) =
            self.portrait.as_deref()?.rsplit_once('.').filter(|_| self.portrait_for(mood).is_none())?;
        let message =
            wording!("{} has no portrait for the mood {}, so the usual one shows", quote(&self.name), quote(mood));
        let file = wording!("{stem}-{}.{ending}", mood_key(mood).replace(' ', "-"));
        Some(Problem::warning("missing-file", span, message).hint(wording!("Add {}, or mend the mood.", quote(&file))))
    }
}

//! Finds the thing, scene or place that an author has named, and says what is wrong if there is none.

use rustc_hash::FxHashMap;
use talefold_compiler::index::Noun;
use talefold_compiler::{Loader, Problem, Snippet};
use talefold_core::quote;

use super::{Place, World};
use crate::file::ParsedScene;
use crate::item::ActionKind;
use crate::program::Effect;

/// What the names in a world file or a rule can stand for.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(crate) world: &'a World,
    pub(crate) scenes: &'a [ParsedScene<'a>],
    pub(crate) scene_by_name: &'a FxHashMap<String, u32>,
}

impl Names<'_> {
    pub(crate) fn thing(&self, name: Snippet, loader: &mut Loader) -> Result<u32, Problem> {
        let found = self.world.find(name.text).ok_or_else(|| {
            let things = &self.world.things;
            let nearest = loader.suggester.nearest(name.text, things.len(), things.iter().map(|own| (&*own.name, own)));
            let key = self.world.vocabulary.name_key(name.text);
            let has_word = self.world.by_word.get(&key).and_then(|all| Some(self.world.thing(*all.first()?)));
            let message = format!("there is no thing called {}", quote(name.text));
            let problem = Problem::error("missing-thing", name.span(), message);
            match has_word.or(nearest) {
                Some(meant) => problem.suggest(Some(&meant.name)),
                None => problem.hint("Use the name on its `Thing:` line, or add such a thing to the world file."),
            }
        })?;
        let bare = || super::compile::bare_name(name, &self.world.vocabulary).span();
        loader.with_index(|index| index.refer(Noun::Thing, &self.world.thing(found).name, bare()));
        Ok(found)
    }

    pub(crate) fn scene(&self, name: Snippet, loader: &mut Loader) -> Result<u32, Problem> {
        loader.with_index(|index| index.refer(Noun::Scene, name.text, name.span()));
        self.scene_by_name.get(name.text).copied().ok_or_else(|| {
            let names = self.scenes.iter().map(|scene| (scene.name.text, scene.name.text));
            let message = format!("there is no scene called {}", quote(name.text));
            Problem::error("missing-scene", name.span(), message)
                .suggest(loader.suggester.nearest(name.text, self.scenes.len(), names))
                .hint("Capitals matter in a scene's name.")
        })
    }

    pub(crate) fn place(&self, name: Snippet, loader: &mut Loader) -> Result<Place, Problem> {
        let words = [("player", Place::Player), ("nowhere", Place::Nowhere), ("everywhere", Place::Everywhere)];
        let has_preposition = name.text.get(..3).is_some_and(|start| ["in ", "on "].contains(&&*start.to_lowercase()));
        let inner = if has_preposition && self.world.find(name.text).is_none() { name.after(3).trim() } else { name };
        if let Some(scene) = [name, inner].into_iter().find(|name| self.scene_by_name.contains_key(name.text)) {
            self.scene(scene, loader).map(Place::Scene)
        } else if let Some((_, place)) = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(name.text)) {
            Ok(*place)
        } else if self.world.find(inner.text).is_some() {
            self.thing(inner, loader).map(Place::Thing)
        } else {
            let scenes = self.scenes.iter().map(|scene| scene.name.text);
            let all =
                scenes.chain(self.world.things.iter().map(|thing| &*thing.name)).chain(words.map(|(word, _)| word));
            let count = self.scenes.len() + self.world.things.len();
            let message = format!("there is no scene or thing called {}", quote(inner.text));
            Err(Problem::error("missing-scene", inner.span(), message)
                .suggest(loader.suggester.nearest(inner.text, count, all.map(|name| (name, name))))
                .hint("A place is a scene, a thing, `player`, `nowhere` or `everywhere`."))
        }
    }

    /// Compiles one of the actions that only a world has.
    pub(crate) fn effect(&self, kind: ActionKind, action: Snippet, loader: &mut Loader) -> Result<Effect, Problem> {
        let rest = action.after(action.text.find(' ').unwrap_or(0)).trim();
        let wrong = |message: String, hint: &str| Problem::error("invalid-action", action.span(), message).hint(hint);
        match kind {
            ActionKind::Move => {
                let ways = || {
                    rest.text
                        .match_indices(" to ")
                        .map(|(at, to)| (rest.before(at).trim(), rest.after(at + to.len()).trim()))
                };
                let way = ways().find(|(thing, _)| self.world.find(thing.text).is_some()).or_else(|| ways().next());
                let hint =
                    "Write it as `move lamp to player`. The place can be a scene, a thing, `here` or `nowhere` too.";
                let (thing, place) = way.ok_or_else(|| wrong("this does not say where to".into(), hint))?;
                let thing = self.thing(thing, loader)?;
                if place.text.eq_ignore_ascii_case("here") && !self.scene_by_name.contains_key(place.text) {
                    return Ok(Effect::Bring(thing));
                }
                Ok(Effect::Move(thing, self.place(place, loader)?))
            }
            ActionKind::SetLock(lock) => match self.thing(rest, loader)? {
                thing if self.world.thing(thing).can_open() => Ok(Effect::SetLock(thing, lock)),
                _ => Err(wrong(
                    format!("{} neither opens nor closes", quote(rest.text)),
                    "Add `open`, `closed` or `locked` to its `Is:` line.",
                )),
            },
            ActionKind::Do if rest.is_empty() => {
                Err(wrong("this does not say what to do".into(), "Write it as `do go north`."))
            }
            ActionKind::Do => Ok(Effect::Do),
            _ => Ok(Effect::Continue),
        }
    }
}

//! Compares two editions of a game, for what the older one's saves will lose in the newer.

use talefold_core::edition::{gone, loses, rename_hint};
use talefold_core::{Diagnostic, Kind, Problem, Variable, quote};

use crate::Game;

impl Game {
    /// Warnings of each way in which a save made in `old` would move, or lose something, in this game. They point into the
    /// old game's files.
    #[doc(hidden)]
    pub fn losses_since(&self, old: &Game) -> Vec<Diagnostic> {
        let mut problems: Vec<Problem> = self.lost_identity(old).into_iter().collect();
        problems.extend(old.0.variables.list.iter().filter_map(|variable| self.lost_variable(variable, old)));
        for (index, (path, part)) in old.0.parts.iter().enumerate() {
            match self.saved_part(path, part.kind(), index == 0) {
                Some(now) => problems.extend(self.part(now).losses_since(part)),
                None => {
                    let new = self.0.parts.iter().filter(|(own, now)| {
                        now.kind() == part.kind() && old.saved_part(own, now.kind(), false).is_none()
                    });
                    let hint = rename_hint(path, new.map(|(own, _)| own.as_str()));
                    problems.push(gone(old.0.sources.whole(path), part.kind(), path).hint(hint));
                }
            }
        }
        let mut found: Vec<Diagnostic> = problems.into_iter().map(|problem| old.locate(problem)).collect();
        found.dedup();
        found
    }

    fn lost_identity(&self, old: &Game) -> Option<Problem> {
        let (now, was) = (self.about(), old.about());
        let (key, message, hint) = match (&was.id, &now.id) {
            (Some(id), now) if Some(id) != now.as_ref() => (
                "id",
                "the game's `id` has changed, so no player's save will be found",
                format!("Put back `id = {id:?}`."),
            ),
            (None, Some(_)) => (
                "title",
                "the game has gained an `id`, so browsers will not find the autosaves that they have",
                "Saves in files still load. Keep this `id` from now on.".into(),
            ),
            (None, None) if was.title != now.title && !(old.0.is_untitled && self.0.is_untitled) => (
                "title",
                "the title has changed and there is no `id`, so browsers will not find their autosaves",
                format!("Put back the title {}.", quote(&was.title)),
            ),
            _ => return None,
        };
        let start = old.0.sources.whole("talefold.toml");
        let line = old.0.sources.snippet(start).lines().find(|line| line.text.starts_with(key));
        Some(loses(line.map_or(start, |line| line.span()), message.into()).hint(hint))
    }

    fn lost_variable(&self, Variable { name, types, mentioned, .. }: &Variable, old: &Game) -> Option<Problem> {
        let Some(now) = self.saved_variable(name).map(|id| &self.0.variables.list[id.index()]) else {
            let new = self
                .0
                .variables
                .list
                .iter()
                .map(|own| own.name.as_str())
                .filter(|own| old.0.variables.find(own).is_none());
            let problem = loses(*mentioned, format!("the variable {} is gone, so saves forget its value", quote(name)));
            let is_backwards = self.0.renames.0.iter().any(|(_, now)| now == name);
            let problem =
                if is_backwards { problem.hint("Its line under `[was]` is the wrong way round.") } else { problem };
            return Some(problem.hint(rename_hint(name, new)));
        };
        let is = now.types;
        is.shared_with(*types).is_none().then(|| {
            let message = format!("{} was {types} and is now {is}, so saves go back to its first value", quote(name));
            loses(*mentioned, message).hint("Keep the old variable, and work the new one out from it.")
        })
    }
}

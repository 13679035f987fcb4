//! Finds the cards that a save names, in a set that may have been edited since.

use talefold_core::edition::{loses, moves, rename_hint};
use talefold_core::{Problem, Snippet, name, quote};

use crate::design::{Design, Role};
use crate::load::{Table, written_at};

impl Table {
    /// By its id, by what its name or its group's has become, or else with a slip mended. `is_old` tells the ids that
    /// were there before, since a card that was there is no mending of another.
    pub(crate) fn find_saved(&self, id: &str, is_old: impl Fn(&str) -> bool) -> Option<u16> {
        let renamed = |wanted: u8| {
            let renamed = |(index, name): (u8, _)| {
                self.renames.new_name(name).filter(|_| wanted >> index & 1 == 1).unwrap_or(name)
            };
            self.by_id.get(&*(0..8).zip(id.split('/')).map(renamed).collect::<Vec<_>>().join("/")).copied()
        };
        let mended = || {
            let (family, own) = id.split_once('/')?;
            let new = (0..).zip(&self.designs).filter(|(_, design)| !is_old(&design.id));
            let kin =
                new.filter_map(|(index, design)| Some((design.id.strip_prefix(family)?.strip_prefix('/')?, index)));
            name::mended(own, kin)
        };
        self.by_id.get(id).copied().or_else(|| [0b100, 0b010, 0b110].into_iter().find_map(renamed)).or_else(mended)
    }

    pub(crate) fn losses(&self, old: &Table) -> Vec<Problem> {
        let files: Vec<Snippet> = old.files.iter().map(|file| old.sources.snippet(*file)).collect();
        let is_old = |id: &str| old.by_id.contains_key(id);
        let loss = |design: &Design| {
            let (name, span) = (quote(&design.face.name), written_at(&design.face.name, &files).unwrap_or(old.span));
            let problem = match design.role {
                Role::Mastermind | Role::Scheme => {
                    moves(span, format!("{name} is gone, so a saved game against it cannot go on"))
                }
                _ => loses(span, format!("the card {name} is gone, and will be taken out of saved games")),
            };
            let new = self.designs.iter().filter(|own| own.role == design.role && !is_old(&own.id));
            problem.hint(rename_hint(&design.face.name, new.map(|own| &*own.face.name)))
        };
        let gone =
            old.designs.iter().filter(|design| !design.is_stand_in && self.find_saved(&design.id, is_old).is_none());
        let changed = (self.edition != old.edition).then(|| {
            let first = old.files.iter().zip(&files).zip(&self.files).find_map(|((span, was), now)| {
                let same = was
                    .text
                    .bytes()
                    .zip(self.sources.snippet(*now).text.bytes())
                    .take_while(|(was, now)| was == now)
                    .count();
                (same < was.text.len()).then(|| Snippet::at(*span, was.text).span_of(same..same + 1))
            });
            let message = "the cards have changed, so a turn that would now go otherwise starts again".into();
            moves(first.unwrap_or(old.span), message).hint("Nothing from before that turn is lost.")
        });
        gone.map(loss).chain(changed).collect()
    }
}

//! Tells an author what saves made in an older dungeon will lose in this one.

use talefold_core::edition::{gone, loses, moves, rename_hint};
use talefold_core::{Problem, Span, quote};

use crate::program::Dungeon;

pub(crate) fn losses(dungeon: &Dungeon, old: &Dungeon) -> Vec<Problem> {
    let levels = old.levels.iter().enumerate().filter_map(|(index, level)| {
        let Some(now) = dungeon.saved_level(&level.name, old.namesakes(index), level.shape) else {
            let new = dungeon
                .levels
                .iter()
                .map(|own| &*own.name)
                .filter(|name| old.levels.iter().all(|own| *own.name != **name));
            return Some(gone(level.span, "level", &level.name).hint(rename_hint(&level.name, new)));
        };
        (dungeon.levels[now as usize].shape != level.shape).then(|| {
            let message = format!(
                "{} has other ground or enemies, so a fight that was saved in it starts again",
                quote(&level.name)
            );
            moves(level.span, message).hint("Nothing from before that level is lost.")
        })
    });
    let taken_away = |span: Span, noun: &str, id: &str, new: Vec<&str>| {
        loses(span, format!("the {noun} {} is gone, and will be taken from heroes who have it", quote(id)))
            .hint(rename_hint(id, new))
    };
    let upgrades = old.upgrades.iter().filter(|own| dungeon.saved_upgrade(&own.id).is_none()).filter_map(|own| {
        let new = dungeon.upgrades.iter().map(|own| &*own.id).filter(|id| old.saved_upgrade(id).is_none());
        Some(taken_away(own.span?, "upgrade", &own.id, new.collect()))
    });
    let given = old.pickups.iter().map(|own| own.weapon).chain(old.upgrades.iter().map(|own| own.weapon));
    let weapons = given
        .flatten()
        .map(|weapon| &old.weapons[weapon as usize])
        .filter(|own| dungeon.saved_weapon(&own.id).is_none());
    let weapons = weapons.map(|own| {
        let new = dungeon.weapons.iter().map(|own| &*own.id).filter(|id| old.saved_weapon(id).is_none());
        taken_away(own.span, "weapon", &own.id, new.collect())
    });
    levels.chain(upgrades).chain(weapons).collect()
}

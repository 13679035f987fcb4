//! Reads a level's `tiles`.

use talefold_compiler::{Loader, Problem};
use talefold_core::name::nearest_of;
use talefold_core::quote;

use super::keys::TomlTable;
use crate::forms;
use crate::protocol::{TileStyle, Tileset};

const STYLES: [(&str, TileStyle); 5] = [
    ("cellar", TileStyle::Cellar),
    ("cave", TileStyle::Cave),
    ("sand", TileStyle::Sand),
    ("grass", TileStyle::Grass),
    ("snow", TileStyle::Snow),
];

pub(super) fn tileset(level: &TomlTable, loader: &mut Loader) -> Tileset {
    let Some(node) = level.get("tiles").filter(|node| node.as_fields().is_some()) else {
        return Tileset { style: style(level, "tiles", loader), ..Tileset::default() };
    };
    let table = TomlTable::within(node, &forms::TILES, "`tiles`".into(), node.span, loader);
    let [floor, wall] = ["floor", "wall"].map(|key| {
        let found = table.text(key, loader).map(|(path, span)| loader.optional_picture(path, span));
        loader.accept(found?)
    });
    Tileset { style: style(&table, "style", loader), floor, wall }
}

fn style(table: &TomlTable, key: &str, loader: &mut Loader) -> TileStyle {
    let Some((written, span)) = table.text(key, loader) else { return TileStyle::default() };
    let found = STYLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(written)).ok_or_else(|| {
        let (names, message) = (STYLES.map(|(name, _)| name), format!("there are no tiles called {}", quote(written)));
        let own = "For pictures of your own, write `tiles = { floor = \"floor.png\", wall = \"wall.png\" }`.";
        match nearest_of(written, names) {
            None => Problem::error("unknown-id", span, message).hint(format!("There are {}. {own}", names.join(", "))),
            nearest => Problem::error("unknown-id", span, message).suggest(nearest),
        }
    });
    loader.accept(found).map(|(_, style)| *style).unwrap_or_default()
}

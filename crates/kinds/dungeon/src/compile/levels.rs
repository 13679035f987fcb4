//! Compiles the levels, and lays each out once.

use std::sync::Arc;

use talefold_compiler::document::Node;
use talefold_compiler::save_compat::Renames;
use talefold_compiler::{Loader, Problem};
use talefold_core::media::Medium;
use talefold_core::{fingerprint, quote};

use super::keys::{TomlTable, number, pair, whole};
use super::tiles::tileset;
use super::{DungeonBuilder, IdTable};
use crate::fight::HERO;
use crate::forms;
use crate::geometry::Point;
use crate::layout::LayoutError;
use crate::program::{Dungeon, Ground, LONGEST, Level, Placement};
use crate::space::Terrain;

pub(super) const MOST_TILES_A_SIDE: u32 = 512;
const MOST_LEVELS: usize = 1_000;
const MOST_ROOMS: u32 = 500;
const MOST_OF_ONE_KIND: u32 = 100_000;
/// In all the levels together, so that loading is quick.
const MOST_PLACED: u32 = 250_000;
const MOST_TILES: u32 = 5_000_000;
const USUAL_ARENA: Point = Point(1200.0, 675.0);

impl DungeonBuilder<'_, '_> {
    pub(super) fn levels(&mut self, top: &TomlTable) -> Vec<Level> {
        let Some(node) = top.require("levels", self.compiler.loader) else { return Vec::new() };
        let problem = |at: &Node, message: String, hint: &str| Problem::error("range", at.span, message).hint(hint);
        if node.items().is_empty() {
            let hint = "Add `[[levels]]`, and under it a line such as `enemies = [\"rat\"]`.";
            self.compiler.loader.report(problem(node, "a dungeon needs at least one level".into(), hint));
        }
        let mut levels = Vec::new();
        for (number, node) in (1..).zip(node.items()) {
            levels.push(self.level(number, node));
            let excess = [
                (number > MOST_LEVELS, format!("{MOST_LEVELS} levels")),
                (self.placed > MOST_PLACED, format!("{MOST_PLACED} enemies and pickups")),
                (self.tiles > MOST_TILES, format!("{MOST_TILES} tiles")),
            ];
            if let Some((_, limit)) = excess.iter().find(|(is_over, _)| *is_over) {
                let hint = "Make it smaller, or split it into dungeons that a story plays in turn.";
                self.compiler.loader.report(problem(
                    node,
                    format!("with this level the dungeon has over {limit}"),
                    hint,
                ));
                break;
            }
        }
        levels
    }

    fn level(&mut self, number: usize, node: &Node) -> Level {
        let loader = &mut *self.compiler.loader;
        let table = TomlTable::within(node, &forms::LEVEL, format!("level {number}"), node.span, loader);
        let mut enemies = placements(&table, &self.enemies, loader);
        // The hero is creature 0.
        enemies.iter_mut().for_each(|placement| placement.kind += 1);
        let mut pickups = placements(&table, &self.pickups, loader);
        let ground = self.ground(&table, [&mut enemies, &mut pickups]);
        let loader = &mut *self.compiler.loader;
        let ground = loader.accept(ground).unwrap_or_else(|| arena(USUAL_ARENA));
        self.placed =
            enemies.iter().chain(&pickups).fold(self.placed, |sum, placement| sum.saturating_add(placement.count));
        self.tiles += match &ground {
            Ground::Fixed(terrain, _) => terrain.tiles.as_ref().map_or(0, |tiles| tiles.floor.len() as u32),
            Ground::Generated { grid, .. } => (grid[0] * grid[1]) as u32,
        };
        let music = table.text("music", loader).map(|(path, span)| loader.media(Medium::Sound, path, span));
        Level {
            // Saves and walkthroughs know a nameless level by this. Players are shown a message in its place.
            name: table.words("name", loader).unwrap_or_else(|| format!("Level {number}")).into(),
            is_nameless: table.get("name").is_none(),
            text: table.words("text", loader),
            music: music.and_then(|found| loader.accept(found)),
            color: table.color(loader),
            tileset: tileset(&table, loader),
            span: ["generate", "map", "size"].iter().find_map(|key| table.get(key)).unwrap_or(node).span,
            ground,
            enemies,
            pickups,
            on_clear: self.hook(&table, "on_clear"),
            fallback_seed: 0,
            shape: 0,
            shape_as_named: 0,
        }
    }

    fn ground(&mut self, table: &TomlTable, placed: [&mut Vec<Placement>; 2]) -> Result<Ground, Problem> {
        let loader = &mut *self.compiler.loader;
        let tile = table.whole("tile", 8, 390, loader).unwrap_or(48).into();
        let is_given = |node: &&Node| node.as_truth() != Some(false);
        let mut given =
            ["size", "map", "generate"].into_iter().filter_map(|key| Some((key, table.get(key).filter(is_given)?)));
        match (given.next(), given.next()) {
            (Some((one, _)), Some((other, node))) => {
                let message = format!("{} has both `{one}` and `{other}`", table.name);
                Err(Problem::error("conflict", node.span, message).hint("Keep one of `size`, `map` and `generate`."))
            }
            (Some(("size", node)), _) => {
                let [width, height] = pair(node, "size", "[1200, 675]")?.map(|side| number(side, "size", 1.0, LONGEST));
                Ok(arena(Point(width?, height?)))
            }
            (Some(("map", node)), _) => self.map(node, tile, placed),
            (Some((_, node)), _) => {
                if let Some(fixed) = placed.iter().flat_map(|list| list.iter()).find(|placement| placement.at.is_some())
                {
                    let problem = Problem::error("placement", fixed.span, "`at` cannot be used in a generated level");
                    return Err(problem.hint("Its walls differ each time. Leave `at` out, or draw a `map`."));
                }
                generated(node, tile, !placed[0].is_empty(), loader)
            }
            (None, _) => Ok(arena(USUAL_ARENA)),
        }
    }
}

fn arena(size: Point) -> Ground {
    Ground::Fixed(Arc::new(Terrain::open(size)), size * 0.5)
}

fn generated(node: &Node, tile: f64, has_enemies: bool, loader: &mut Loader) -> Result<Ground, Problem> {
    let table = match node.as_truth() {
        Some(_) => TomlTable::of(&[], &forms::GENERATE, String::new(), node.span, loader),
        None => TomlTable::within(node, &forms::GENERATE, "`generate`".into(), node.span, loader),
    };
    let mut grid = [40, 28];
    if let Some(node) = table.get("grid") {
        let [width, height] = pair(node, "grid", "[40, 28]")?.map(|side| whole(side, "grid", 7, MOST_TILES_A_SIDE));
        grid = [width? as i32, height? as i32];
    }
    let usual = ((grid[0] * grid[1]) as u32 / 180).clamp(2, MOST_ROOMS);
    let rooms = table.whole("rooms", 1, MOST_ROOMS, loader).unwrap_or(usual);
    if rooms == 1 && has_enemies {
        let problem =
            Problem::error("no-room", node.span, "no enemy starts in the first room, and this level has no other");
        return Err(problem.hint("Ask for at least 2 `rooms`, or use `size` for one open arena."));
    }
    Ok(Ground::Generated { grid, rooms, tile })
}

fn placements(level: &TomlTable, id_table: &IdTable, loader: &mut Loader) -> Vec<Placement> {
    let read = |node: &Node| {
        if let Some(id) = node.as_snippet() {
            return Some(Placement {
                kind: id_table.find(id.text, node.span, loader)?,
                count: 1,
                at: None,
                span: node.span,
            });
        }
        let table = TomlTable::within(node, &forms::PLACING, "this entry".into(), node.span, loader);
        let count = table.whole("count", 0, MOST_OF_ONE_KIND, loader).unwrap_or(1);
        let at = table.get("at").and_then(|at| {
            let place = pair(at, "at", "[900, 200]").and_then(|pair| {
                let [x, y] = pair.map(|node| number(node, "at", 0.0, LONGEST));
                let several = || Problem::error("placement", at.span, format!("{count} cannot all be at one place"));
                if count > 1 { Err(several().hint("Leave out `at` or `count`.")) } else { Ok(Point(x?, y?)) }
            });
            loader.accept(place)
        });
        let kind = id_table.named_by(table.require("type", loader)?, "type", loader)?;
        Some(Placement { kind, count, at, span: node.span }).filter(|_| count > 0)
    };
    level.get(id_table.key).map(Node::items).unwrap_or_default().iter().filter_map(read).collect()
}

/// Finds a seed that each level lays out from, or reports why there is none.
pub(super) fn find_fallback_seeds(dungeon: &mut Dungeon, loader: &mut Loader) {
    let (hero_rad, mut failures) = (dungeon.creatures[HERO].stats.rad, 0);
    for index in 0..dungeon.levels.len() {
        let level = &dungeon.levels[index];
        let tries = if level.roster().count() > 2_000 { 1 } else { 4 };
        let attempt = |seed| dungeon.lay_out(level, hero_rad, seed).map(|_| seed);
        let found = (1..tries).map(attempt).find(Result::is_ok).unwrap_or_else(|| attempt(0));
        if level.enemies.is_empty() {
            let problem = Problem::warning(
                "empty-level",
                level.span,
                format!("{} has no enemies, so it is over at once", quote(&level.name)),
            );
            loader.report(problem.hint("Add some, as in `enemies = [\"rat\"]`."));
        }
        let [shape, shape_as_named] =
            [&loader.renames, &Renames::default()].map(|renames| shape(dungeon, level, renames));
        let found = found.map_err(|LayoutError { code, fault }| {
            Problem::error(code, fault.span, &fault.message.text).hint(&fault.hint.text)
        });
        let (found, level) = (loader.accept(found), &mut dungeon.levels[index]);
        (level.fallback_seed, level.shape, level.shape_as_named) = (found.unwrap_or(0), shape, shape_as_named);
        failures += u32::from(found.is_none());
        // Each failure takes a while to be sure of.
        if failures == 10 {
            break;
        }
    }
}

/// A fingerprint of the level's walls and of the bodies in it. An enemy that was renamed counts by its first name.
fn shape(dungeon: &Dungeon, level: &Level, renames: &Renames) -> u64 {
    let (mut numbers, mut texts) =
        (vec![dungeon.creatures[HERO].stats.rad, u8::from(dungeon.dying_blocks).into()], Vec::new());
    match &level.ground {
        Ground::Fixed(terrain, _) => {
            numbers.extend([terrain.size.0, terrain.size.1]);
            texts.extend(terrain.rows.iter().map(String::as_bytes));
        }
        Ground::Generated { grid, rooms, tile } => {
            numbers.extend([grid[0].into(), grid[1].into(), f64::from(*rooms), *tile])
        }
    }
    for placement in &level.enemies {
        let (creature, at) = (&dungeon.creatures[placement.kind as usize], placement.at.unwrap_or_default());
        numbers.extend([creature.stats.rad, placement.count.into(), at.0, at.1]);
        let first_name = renames.0.iter().find(|rename| *rename.new == *creature.id);
        texts.push(first_name.map_or(&*creature.id, |rename| &rename.old).as_bytes());
    }
    let numbers: Vec<u8> = numbers.into_iter().flat_map(f64::to_le_bytes).collect();
    fingerprint(texts.into_iter().chain([&numbers[..]]))
}

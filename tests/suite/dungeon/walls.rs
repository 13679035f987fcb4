//! Levels with walls, drawn and generated.

use std::collections::BTreeSet;

use serde_json::json;
use talefold_core::{Chance, Rng};
use talefold_engine::{Dungeon, Point, Prompt};

use super::{Play, assert_at, assert_nothing_is_stuck, dungeon, end};
use crate::support::count;

const CAST: &str = r#"
hero = { hp = 1000, atk = 10, spd = 0.2, agl = 400, rad = 16, dash = 400, wpn = "club" }

[weapons]
club = { rng = 70, duration = 0.1, arc = 200, knockback = 300 }
bite = { rng = 12, duration = 0.4, knockback = 200 }
spit = { rng = 400, duration = 0.4, shot = 0.3 }
rush = { rng = 300, duration = 0.4, charge = 2 }

[enemies]
rat = { letter = "r", hp = 20, atk = 1, spd = 0.12, agl = 900, pcp = 600, rad = 14, wpn = "bite" }
toad = { letter = "t", hp = 20, atk = 1, spd = 0, agl = 900, pcp = 600, rad = 14, wpn = "spit" }
ogre = { letter = "O", hp = 900, atk = 1, spd = 0.12, agl = 900, pcp = 900, rad = 40, wpn = "bite" }
boar = { hp = 900, atk = 1, spd = 0.12, agl = 900, pcp = 900, rad = 55, wpn = "rush" }

[pickups]
loaf = { letter = "+", heal = 5 }
"#;

/// Rows are parted by spaces.
fn room(rows: &str) -> Play {
    Play::of(&format!("{CAST}[[levels]]\nmap = {:?}", rows.split(' ').collect::<Vec<_>>()))
}

fn centre(column: u32, row: u32) -> Point {
    Point(f64::from(column) + 0.5, f64::from(row) + 0.5) * 48.0
}

#[test]
fn a_wall_blocks_sight_and_blows() {
    let mut play = room("@#r# .#.# .#.# .#.# .#.# .#.# .#.# .#.# ...#");
    let now = play.tick(json!({ "ms": 3000, "attack": true, "aim": [200, 24] })).now();
    assert_eq!((now.hero.hp, now.enemies[0].hp), (1000.0, 20.0));
    assert!(now.enemies[0].pos.1 < 240.0, "the rat has come after a hero that it never saw");
}

#[test]
fn a_shot_stops_at_a_wall() {
    let mut play = room("@....t .#####");
    assert_eq!(play.until(500).shots.len(), 1);
    let hidden = play.tick(json!({ "ms": 400, "move": [0, 1] })).until(3000);
    assert_eq!((hidden.hero.hp, hidden.shots.len()), (1000.0, 0));
}

#[test]
fn an_enemy_follows_round_a_corner_and_forgets_after_three_seconds() {
    let mut near = room("@..r .### ....");
    near.click(centre(3, 2).0, centre(3, 2).1);
    assert!(near.until(5000).hero.hp < 1000.0);

    let mut far = room("@..........r .########### ............");
    let forgotten = far.click(centre(11, 2).0, centre(11, 2).1).until(8000);
    assert!(forgotten.hero.pos.distance(centre(11, 2)) < 2.0);
    assert!(forgotten.enemies[0].pos.1 < 48.0 && forgotten.enemies[0].pos.0 < 350.0, "{:?}", forgotten.enemies[0]);
}

#[test]
fn a_click_finds_its_way_round_walls_and_to_the_floor_nearest_a_wall() {
    let maze = "@#...#t .#.#.#. ...#... ####### ####### ###.###";
    let mut play = room(maze);
    assert_eq!(play.click(centre(6, 0).0, centre(6, 0).1).tick(json!({ "ms": 20_000 })).0.frame().prompt, end("won"));
    // Neither the wall nor the sealed room beyond it can be reached.
    for row in [4, 5] {
        let pos = room(maze).click(centre(3, row).0 - 1.0, centre(3, row).1).until(3000).hero.pos;
        assert!(pos.distance(centre(2, 2)) < 2.0, "{pos:?}");
    }
}

#[test]
fn nothing_squeezes_between_two_corners() {
    let mut play = room("r@#. ##.. ##..");
    let pos = play.tick(json!({ "ms": 2000, "move": [1, 1], "dash": true })).now().hero.pos;
    assert!(pos.0 <= 80.0 && pos.1 <= 32.0, "{pos:?}");
}

#[test]
fn the_hero_slides_along_a_wall_without_catching_on_its_joins() {
    let mut play = room("############ #@.........# ##########t#");
    let pos = play.tick(json!({ "ms": 2000, "move": [1, -1] })).now().hero.pos;
    assert_at(pos, 72.0 + 400.0 / 2f64.sqrt(), 64.0);
}

#[test]
fn a_big_enemy_takes_the_way_that_it_fits() {
    let mut play = room("...#... .@...O. ...#... ....... ....... .......");
    assert!(play.until(6000).hero.hp < 1000.0);
}

#[test]
fn a_crowd_spreads_round_the_hero() {
    let cast = CAST.replace(", knockback = 200", "");
    let mut play =
        Play::of(&format!("{cast}[[levels]]\nmap = ['.........', '.........', '..@.rrrrr', '.........', '.........']"));
    let now = play.until(8000);
    assert!(now.enemies.iter().all(|rat| rat.pos.distance(now.hero.pos) < 42.0), "{now:?}");
}

fn floor_reached(fight: &Dungeon, span: usize) -> BTreeSet<(usize, usize)> {
    let block = |(column, row): (usize, usize)| (0..span * span).map(move |at| (column + at % span, row + at / span));
    let is_floor =
        |(column, row): (usize, usize)| fight.map.get(row).and_then(|row| row.as_bytes().get(column)) == Some(&b'.');
    let start = [fight.hero.pos.0, fight.hero.pos.1].map(|at| (at / 48.0) as usize - span / 2);
    let (mut open, mut reached) = (vec![(start[0], start[1])], BTreeSet::new());
    while let Some((column, row)) = open.pop() {
        if block((column, row)).all(is_floor) && reached.insert((column, row)) {
            open.extend([(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]);
        }
    }
    reached.into_iter().flat_map(block).collect()
}

#[test]
fn over_a_thousand_seeds_all_floor_is_reachable_and_nothing_ends_up_in_a_wall() {
    let crowd = "enemies = [{ type = 'rat', count = 8 }, 'toad', 'ogre', 'boar']\npickups = ['loaf']";
    let grounds =
        ["{ grid = [48, 32], rooms = 7 }", "{ grid = [25, 19], rooms = 12 }", "{ grid = [40, 9], rooms = 3 }", "true"];
    let games = grounds.map(|ground| dungeon(&format!("{CAST}[[levels]]\ngenerate = {ground}\n{crowd}")));
    let mut maps = BTreeSet::new();
    for seed in 0..1000 {
        let (mut play, mut dice) = (Play::seeded(&games[seed as usize % 4], seed), Rng::seeded(seed));
        let start = play.now();
        // By the boar, which is three tiles wide.
        assert_eq!(floor_reached(&start, 3).len(), start.map.concat().matches('.').count(), "seed {seed}");
        // The first room is five tiles a side or more, and the hero is in its middle.
        let is_outside = |pos: Point| (pos.0 - start.hero.pos.0).abs().max((pos.1 - start.hero.pos.1).abs()) > 120.0;
        assert!(start.enemies.iter().all(|enemy| is_outside(enemy.pos)), "seed {seed}");
        maps.insert(start.map.concat());
        for step in 0..count(1).min(10) * 12 {
            let Prompt::Dungeon(now) = play.0.frame().prompt else { break };
            assert_nothing_is_stuck(&now);
            let (prey, way) = (now.enemies[10].pos, [dice.below(3), dice.below(3)].map(|way| f64::from(way) - 1.0));
            play.tick(match step % 12 {
                0 | 1 => json!({ "ms": 3000, "click": prey }),
                _ => json!({ "ms": 130, "move": way, "dash": true, "attack": true }),
            });
        }
    }
    assert!(maps.len() > 700, "only {} maps differ", maps.len());
}

#[test]
fn a_click_reaches_any_enemy_of_any_generated_level() {
    for rad in [10, 24, 30, 60] {
        let cast = CAST.replace("rad = 16", &format!("rad = {rad}"));
        let game =
            dungeon(&format!("{cast}[[levels]]\ngenerate = {{ grid = [48, 32], rooms = 9 }}\nenemies = ['toad']"));
        for seed in 0..count(25).min(250) {
            let mut play = Play::seeded(&game, seed.into());
            let toad = play.now().enemies[0].pos;
            assert_eq!(play.tick(json!({ "ms": 60_000, "click": toad })).0.frame().prompt, end("won"), "{rad} {seed}");
        }
    }
}

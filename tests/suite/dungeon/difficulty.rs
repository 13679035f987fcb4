//! Easy, normal and hard.

use serde_json::json;
use talefold_engine::{Playthrough, Setup};

use super::{Play, dungeon};

const POST: &str = "hero = { hp = 100, atk = 1, spd = 0.2, agl = 400, rad = 10, wpn = 'lash' }
weapons.lash = { rng = 200, duration = 1 }
enemies.post = { hp = 9, atk = 20, spd = 0, agl = 5000, pcp = 0, rad = 10, wpn = 'lash' }
levels = [{ enemies = [{ type = 'post', at = [640, 337.5] }] }]";

/// The first blow's wind-up and damage.
fn first_blow(mut play: Play) -> (u32, f64) {
    (play.until(10).enemies[0].windup.unwrap(), 100.0 - play.until(4_000).hero.hp)
}

fn on(text: &str, difficulty: &str) -> Play {
    Play(Playthrough::start(&dungeon(text), Setup::seeded(1).set("dungeon_difficulty", difficulty)).unwrap())
}

#[test]
fn normal_is_the_file_as_it_is_written_and_the_others_scale_each_enemys_blow() {
    let blows = ["", "easy", "normal", "Hard"].map(|difficulty| first_blow(on(POST, difficulty)));
    assert_eq!(blows, [(1000, 20.0), (1150, 15.0), (1000, 20.0), (950, 24.0)]);
    let own = format!("difficulty.easy = {{ warning = 2 }}\n{POST}");
    assert_eq!(first_blow(on(&own, "easy")), (2000, 15.0));
}

#[test]
fn a_tick_changes_it_for_the_rest_of_the_game_and_a_save_keeps_it() {
    let mut play = Play::of(POST);
    play.tick(json!({ "ms": 0, "difficulty": "hard" }));
    assert_eq!(play.0.frame().vars.get("dungeon_difficulty"), Some(&"hard".into()));
    assert_eq!(first_blow(play.restored_in(POST)), (950, 24.0));
}

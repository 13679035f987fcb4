//! Enemies that are in each other's way.

use talefold_engine::Point;

use super::{Play, assert_nothing_is_stuck, dungeon};

const CORRIDOR: &str = r#"map = """
##############
#......#######
#...........@#
#......#######
##############
""""#;

fn crowd(ground: &str) -> String {
    format!(
        "hero = {{ hp = 9, atk = 0, spd = 0.2, agl = 400, rad = 16, wpn = 'paw' }}
        weapons.paw = {{ rng = 5 }}
        enemies.rat = {{ hp = 9, atk = 0, spd = 0.15, agl = 1000, pcp = 5000, rad = 15, wpn = 'paw' }}
        [[levels]]
        enemies = [{{ type = 'rat', count = 18 }}]
        {ground}"
    )
}

#[test]
fn a_crowd_round_a_hero_who_stands_comes_to_rest() {
    for (ground, seed) in
        ["size = [700, 500]", CORRIDOR].into_iter().flat_map(|ground| (1..=6).map(move |seed| (ground, seed)))
    {
        let mut play = Play::seeded(&dungeon(&crowd(ground)), seed);
        let mut before = play.until(15_000).enemies;
        let (mut steps, mut turns_back) = (vec![Point(0.0, 0.0); before.len()], 0);
        for time in (15_010..18_000).step_by(10) {
            let now = play.until(time);
            assert_nothing_is_stuck(&now);
            for ((was, is), last) in before.iter().zip(&now.enemies).zip(&mut steps) {
                let step = is.pos - was.pos;
                // Those that have not seen the hero still stroll.
                if step != Point(0.0, 0.0) && is.pos.distance(now.hero.pos) < 200.0 {
                    turns_back += u32::from(step.0 * last.0 + step.1 * last.1 < 0.0);
                    *last = step;
                }
            }
            before = now.enemies;
        }
        assert!(turns_back <= 2, "they turned back {turns_back} times in three seconds, with seed {seed} in {ground}");
    }
}

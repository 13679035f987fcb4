//! A program of its own, because it replaces the allocator.
#![cfg(feature = "dungeon")]

use talefold_engine::{Game, Input, MemoryFiles, Playthrough, Point, Prompt, Setup, Tick};

const CAST: &str = r#"
hero = { hp = 1e9, atk = 1, spd = 0.2, agl = 400, rad = 16, dash = 100, wpn = "sweep" }
[weapons]
sweep = { rng = 40, duration = 0.1, arc = 120, knockback = 20 }
bite = { rng = 10, duration = 0.2 }
[enemies]
rat = { hp = 1e9, atk = 1, spd = 0.1, agl = 900, pcp = 900, rad = 14, wpn = "bite" }
[[levels]]
enemies = [{ type = "rat", count = 200 }]
"#;

#[test]
fn a_steady_tick_allocates_nothing_however_thick_the_fight() {
    for ground in ["size = [3000, 2000]", "generate = { grid = [48, 32], rooms = 7 }"] {
        let game = Game::load(&MemoryFiles::from_iter([("a.toml", format!("{CAST}{ground}"))]), "a.toml").unwrap();
        let mut play = Playthrough::start(&game, Setup::seeded(1)).unwrap();
        let Prompt::Dungeon(start) = play.frame().prompt else { panic!() };
        let mut fight = || {
            for step in 0..2_000 {
                let mut tick = Tick::of(10.0);
                tick.click = (step % 500 == 0).then(|| start.enemies[step / 10].pos + Point(30.0, 0.0));
                (tick.attack, tick.dash) = (true, step % 300 == 0);
                play.step(&Input::Tick(tick)).unwrap();
            }
        };
        // The level's start is copied for undo, and a few lists then grow to their size.
        fight();
        let counted = allocation_counter::measure(fight);
        let Prompt::Dungeon(end) = play.frame().prompt else { panic!() };
        assert!(end.hero.hp < 1e9 && end.enemies.iter().any(|enemy| enemy.hp < 1e9), "there was no fight");
        assert_eq!(counted.count_total, 0, "{ground}");
    }
}

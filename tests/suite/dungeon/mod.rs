//! Dungeons: the rules in an open arena, between walls, over a whole run, and the example.

mod arena;
mod crowds;
mod difficulty;
mod example;
mod run;
mod walls;

use serde_json::{Value as Json, json};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Dungeon, Game, Input, MemoryFiles, Playthrough, Point, Prompt, Setup};

fn dungeon(text: &str) -> Game {
    Game::load(&MemoryFiles::from_iter([("a.dungeon.toml", text)]), "a.dungeon.toml").unwrap()
}

#[derive(Clone)]
struct Play(Playthrough);

impl Play {
    fn of(text: &str) -> Play {
        Play::seeded(&dungeon(text), 1)
    }

    fn seeded(game: &Game, seed: u64) -> Play {
        Play(Playthrough::start(game, Setup::seeded(seed)).unwrap())
    }

    #[track_caller]
    fn send(&mut self, input: Json) -> &mut Play {
        self.0.step(&Input::from_value(&input).unwrap()).unwrap();
        self
    }

    #[track_caller]
    fn tick(&mut self, tick: Json) -> &mut Play {
        self.send(json!({ "tick": tick }))
    }

    #[track_caller]
    fn click(&mut self, x: f64, y: f64) -> &mut Play {
        self.tick(json!({ "ms": 0, "click": [x, y] }))
    }

    /// Waits until the level's clock says so.
    #[track_caller]
    fn until(&mut self, time: u64) -> Dungeon {
        let ms = time - self.now().time;
        self.tick(json!({ "ms": ms })).now()
    }

    #[track_caller]
    fn now(&self) -> Dungeon {
        match self.0.frame().prompt {
            Prompt::Dungeon(fight) => *fight,
            other => panic!("the fight is over: {other:?}"),
        }
    }

    /// Asserts that the fight lasts until the tick that ends at `time`, and gives the prompt after it.
    #[track_caller]
    fn ends_at(&mut self, time: u64) -> Prompt {
        self.until(time - 10);
        let prompt = self.tick(json!({ "ms": 10 })).0.frame().prompt;
        assert!(!matches!(prompt, Prompt::Dungeon(_)), "the fight goes on");
        prompt
    }

    fn restored_in(&self, text: &str) -> Play {
        Play(Playthrough::restore(&dungeon(text), Setup::seeded(1), &self.0.save()).unwrap())
    }
}

fn end(outcome: &str) -> Prompt {
    crate::support::end(outcome)
}

#[track_caller]
fn assert_at(pos: Point, x: f64, y: f64) {
    assert!(pos.distance(Point(x, y)) < 1e-6, "it is at {pos:?}, not {x}, {y}");
}

/// Worked out here from the prompt alone, and not by the engine's own tests of a place.
#[track_caller]
fn assert_nothing_is_stuck(fight: &Dungeon) {
    let living: Vec<_> = [&fight.hero].into_iter().chain(&fight.enemies).filter(|body| body.hp > 0.0).collect();
    let tile = f64::from(fight.tile.unwrap_or(1));
    for (index, body) in living.iter().enumerate() {
        let (Point(x, y), rad) = (body.pos, body.rad - 1e-6);
        assert!(x > rad && y > rad && x + rad < fight.size.0 && y + rad < fight.size.1, "{body:?} is outside");
        assert!(
            living[..index].iter().all(|other| other.pos.distance(body.pos) >= other.rad + rad),
            "{body:?} overlaps"
        );
        for (row, text) in fight.map.iter().enumerate().skip(((y - rad) / tile) as usize).take(10) {
            for (column, _) in
                text.bytes().enumerate().skip(((x - rad) / tile) as usize).take(10).filter(|(_, mark)| *mark == b'#')
            {
                let corner = Point(column as f64, row as f64) * tile;
                let nearest = Point(x.clamp(corner.0, corner.0 + tile), y.clamp(corner.1, corner.1 + tile));
                assert!(nearest.distance(body.pos) >= rad, "{body:?} is in a wall");
            }
        }
    }
}

//! A fight from a pipe, where time passes only when a line says so.

use talefold_engine::{Dungeon, Fighter, Point, Tick, Value};

pub(in crate::terminal) const GUIDANCE: &str = "Type what to do and for how many milliseconds: `wait 500`, `click 840 300 500`, `left 500`, `attack 500` or `dash up 150`";
const USUAL_MS: f64 = 500.0;
const MOST_LISTED: usize = 8;

pub(in crate::terminal) fn parse(mut words: &[&str]) -> Option<Tick> {
    let (mut tick, number) = (Tick::of(USUAL_MS), |word: &str| word.parse::<f64>().ok());
    loop {
        words = match words {
            [] => return Some(tick),
            ["click", x, y, rest @ ..] => {
                tick.click = Some(Point(number(x)?, number(y)?));
                rest
            }
            [word, rest @ ..] => {
                match *word {
                    "wait" => {}
                    "attack" => tick.attack = true,
                    "dash" => tick.dash = true,
                    "left" => tick.walk.0 = -1.0,
                    "right" => tick.walk.0 = 1.0,
                    "up" => tick.walk.1 = -1.0,
                    "down" => tick.walk.1 = 1.0,
                    _ => tick.ms = number(word)?,
                }
                rest
            }
        };
    }
}

/// One line for the level and the hero, and one for each of the nearest living enemies.
pub(in crate::terminal) fn describe(name: &str, fight: &Dungeon) -> Vec<String> {
    let one = |Fighter { id, pos, hp, windup, .. }: &Fighter| {
        let swing = windup.map(|ms| format!(", striking in {ms} ms")).unwrap_or_default();
        format!("  {id} at {}, {} with {} health{swing}", pos.0.round(), pos.1.round(), Value::Number(*hp))
    };
    let mut living: Vec<&Fighter> = fight.enemies.iter().filter(|enemy| enemy.hp > 0.0).collect();
    living.sort_by(|one, other| one.pos.distance(fight.hero.pos).total_cmp(&other.pos.distance(fight.hero.pos)));
    let mut lines = vec![format!("{name}, {} ms", fight.time), one(&fight.hero)];
    lines.extend(living.iter().take(MOST_LISTED).map(|enemy| one(enemy)));
    lines.extend((living.len() > MOST_LISTED).then(|| format!("  and {} more", living.len() - MOST_LISTED)));
    lines
}

//! Turns keys into ticks. A terminal does not say when a key comes up, so the hero walks on until it is told otherwise.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};
use talefold_dungeon::protocol::FightSnapshot;
use talefold_engine::{Point, Tick};

use crate::terminal::layouts;

/// Two directions pressed this close together make a diagonal.
const TOGETHER: Duration = Duration::from_millis(120);

pub(super) enum Command {
    /// The key is one that plays.
    Act,
    Pause,
    /// The window has lost the focus.
    Away,
    Retry,
    Restart,
    LastGame,
    Menu,
    Quit,
    Nothing,
}

#[derive(Default)]
pub(super) struct Controls {
    next: Tick,
    steered: Option<Instant>,
}

impl Controls {
    pub(super) fn take(&mut self, event: &Event, snapshot: &FightSnapshot) -> Command {
        let key = match event {
            Event::Key(key) if !key.is_release() => key,
            Event::FocusLost => return Command::Away,
            _ => return Command::Nothing,
        };
        match layouts::latin_key(key.code) {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => return Command::Quit,
            KeyCode::Char('q') => return Command::Quit,
            KeyCode::Char('p') | KeyCode::Esc => return Command::Pause,
            KeyCode::Char('u') => return Command::Retry,
            KeyCode::Char('r') => return Command::Restart,
            KeyCode::Char('g') => return Command::LastGame,
            KeyCode::Char(':') => return Command::Menu,
            KeyCode::Char('w') | KeyCode::Up => self.steer(Point(0.0, -1.0)),
            KeyCode::Char('a') | KeyCode::Left => self.steer(Point(-1.0, 0.0)),
            KeyCode::Char('s') | KeyCode::Down => self.steer(Point(0.0, 1.0)),
            KeyCode::Char('d') | KeyCode::Right => self.steer(Point(1.0, 0.0)),
            KeyCode::Char('x' | '.') => self.next.walk = Point::ZERO,
            KeyCode::Char(' ') => self.next.attack = true,
            KeyCode::Char('e') | KeyCode::Tab => self.next.dash = true,
            KeyCode::Char('f') | KeyCode::Enter => {
                (self.next.click, self.next.walk) = (nearest_enemy(snapshot), Point::ZERO)
            }
            _ => return Command::Nothing,
        }
        Command::Act
    }

    fn steer(&mut self, way: Point) {
        let is_together = self.steered.replace(Instant::now()).is_some_and(|then| then.elapsed() < TOGETHER);
        let across = way.sideways() * self.next.walk.dot(way.sideways());
        self.next.walk = if is_together { way + across } else { way };
    }

    /// What has been pressed since the last one.
    pub(super) fn tick(&mut self, passed: Duration) -> Tick {
        let mut tick = std::mem::take(&mut self.next);
        (tick.ms, self.next.walk) = (passed.as_millis() as f64, tick.walk);
        tick
    }
}

pub(super) fn nearest_enemy(snapshot: &FightSnapshot) -> Option<Point> {
    let hero = snapshot.figures.first()?.sprite.pos;
    let living = snapshot.figures[1..].iter().filter(|figure| figure.hp > 0.0).map(|figure| figure.sprite.pos);
    living.min_by(|one, other| one.distance(hero).total_cmp(&other.distance(hero)))
}

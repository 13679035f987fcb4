//! Draws a fight in character cells. Everything has a mark of its own, so colour is never needed.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};
use talefold_dungeon::geometry::{Area, Spread};
use talefold_dungeon::protocol::{Arena, FightSnapshot, Figure, Look, Sprite, Style as Blow};
use talefold_engine::{Point, Value};
use talefold_messages::message;

use super::controls::nearest_enemy;
use crate::terminal::printable;

/// How long a wound, the hero's blow, and the name of a pickup show.
const FLASH_MS: f64 = 250.0;
const BLOW_MS: f64 = 120.0;
const NEWS_MS: f64 = 2500.0;
const ARROWS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

pub(super) struct Banner {
    pub(super) heading: String,
    pub(super) text: String,
}

pub(super) struct Picture<'a> {
    pub(super) arena: &'a Arena,
    pub(super) snapshot: &'a FightSnapshot,
    pub(super) banner: Option<&'a Banner>,
    pub(super) can_undo: bool,
    pub(super) has_last_game: bool,
}

/// Which part of the level the cells show.
struct Camera {
    cells: Rect,
    corner: Point,
    /// The pixels in one cell, which is about twice as high as it is wide.
    cell: Point,
}

impl Camera {
    fn following(hero: Point, arena: &Arena, cells: Rect) -> Camera {
        let height = if arena.tile > 0.0 { arena.tile / (arena.tile / 24.0).round().max(1.0) } else { 28.0 };
        let cell = Point(height / 2.0, height);
        let along = |hero: f64, size: f64, cell: f64, count: u16| {
            let shown = cell * f64::from(count);
            let start = if size + 2.0 * cell <= shown {
                (size - shown) / 2.0
            } else {
                (hero - shown / 2.0).min(size + cell - shown).max(-cell)
            };
            (start / cell).round() * cell
        };
        let corner =
            Point(along(hero.0, arena.size.0, cell.0, cells.width), along(hero.1, arena.size.1, cell.1, cells.height));
        Camera { cells, corner, cell }
    }

    fn centre_of(&self, cell: Position) -> Point {
        let (across, down) = (f64::from(cell.x - self.cells.x) + 0.5, f64::from(cell.y - self.cells.y) + 0.5);
        self.corner + Point(across * self.cell.0, down * self.cell.1)
    }

    /// The cells that hold any of the square round a circle.
    fn round(&self, centre: Point, rad: f64) -> Rect {
        let (first, last) = (centre - self.corner - Point(rad, rad), centre - self.corner + Point(rad, rad));
        let (left, top) = ((first.0 / self.cell.0) as u16, (first.1 / self.cell.1) as u16);
        let (right, bottom) = ((last.0 / self.cell.0 + 1.0) as u16, (last.1 / self.cell.1 + 1.0) as u16);
        let (x, y) = (self.cells.x.saturating_add(left), self.cells.y.saturating_add(top));
        Rect::new(x, y, right.saturating_sub(left), bottom.saturating_sub(top)).intersection(self.cells)
    }

    fn mark(&self, buffer: &mut Buffer, at: Point, mark: char, style: Style) {
        self.round(at, 0.0).positions().for_each(|cell| _ = buffer[cell].set_char(mark).set_style(style));
    }

    fn shade(&self, buffer: &mut Buffer, area: &Area, mark: char, style: Style) {
        let beyond = if let Spread::Lane(rad) = area.spread { rad } else { 0.0 };
        for cell in self.round(area.from, area.length + beyond).positions() {
            if buffer[cell].symbol() != "█" && area.touches(self.centre_of(cell), self.cell.0 / 2.0) {
                buffer[cell].set_char(mark).set_style(style);
            }
        }
    }
}

fn letter(look: &Look) -> char {
    let own = look.letter.or(look.name.chars().next()).filter(char::is_ascii_graphic);
    own.unwrap_or('&')
}

fn bar(share: f64, width: usize) -> String {
    let full = ((share * width as f64).ceil() as usize).min(width);
    "█".repeat(full) + &"░".repeat(width - full)
}

impl Widget for &Picture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let [top, field, status, log] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ])
        .areas(area);
        let camera = Camera::following(self.snapshot.figures[0].sprite.pos, self.arena, field);
        self.draw_ground(&camera, buffer);
        self.draw_fight(&camera, buffer);
        self.heading().render(top, buffer);
        self.status().render(status, buffer);
        self.log().render(log, buffer);
        if let Some(banner) = self.banner {
            self.draw_banner(banner, area, buffer);
        }
    }
}

impl Picture<'_> {
    fn look(&self, look: u32) -> &Look {
        &self.arena.looks[look as usize]
    }

    fn is_floor(&self, Point(x, y): Point) -> bool {
        let Arena { size, tile, map, .. } = self.arena;
        let is_drawn =
            || map.get((y / tile) as usize).and_then(|row| row.as_bytes().get((x / tile) as usize)) == Some(&b'.');
        (0.0..size.0).contains(&x) && (0.0..size.1).contains(&y) && (map.is_empty() || is_drawn())
    }

    fn draw_ground(&self, camera: &Camera, buffer: &mut Buffer) {
        for cell in camera.cells.positions() {
            let (at, Point(across, down)) = (camera.centre_of(cell), camera.cell);
            let mut beside =
                [-2.0, 0.0, 2.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Point(x * across, y * down)));
            // The dots show the floor going by.
            let is_dotted = (at.0 / across) as u32 % 4 == 1 && (at.1 / down) as u32 % 2 == 1;
            let mark = match self.is_floor(at) {
                true if is_dotted => '·',
                false if beside.any(|offset| self.is_floor(at + offset)) => '█',
                _ => ' ',
            };
            buffer[cell].set_char(mark).set_fg(Color::DarkGray);
        }
    }

    fn draw_fight(&self, camera: &Camera, buffer: &mut Buffer) {
        let FightSnapshot { figures, warnings, shots, pickups, .. } = self.snapshot;
        for figure in figures.iter().filter(|figure| figure.hp <= 0.0) {
            camera.mark(buffer, figure.sprite.pos, '%', Style::new().dark_gray());
        }
        for warning in warnings {
            camera.shade(buffer, &warning.area, if warning.progress < 0.5 { '░' } else { '▒' }, Style::new().red());
        }
        let Figure { sprite: Sprite { pos: from, .. }, facing: aim, reach: length, arc, style, swung, windup, .. } =
            figures[0];
        if style != Blow::Shoot && swung.is_some_and(|age| (windup..windup + BLOW_MS).contains(&age)) {
            let spread = if style == Blow::Sweep { Spread::Fan(arc) } else { Spread::Lane(4.0) };
            camera.shade(buffer, &Area { from, aim, length, spread }, '/', Style::new().cyan());
        }
        for (sprite, _) in pickups.iter().filter(|(_, taken)| taken.is_none()) {
            camera.mark(
                buffer,
                sprite.pos,
                self.look(sprite.look).letter.filter(char::is_ascii_graphic).unwrap_or('+'),
                Style::new().green().bold(),
            );
        }
        for (who, figure) in figures.iter().enumerate().rev().filter(|(_, figure)| figure.hp > 0.0) {
            let Sprite { look, pos, rad, .. } = figure.sprite;
            let style = match who {
                _ if figure.wounded.is_some_and(|age| age < FLASH_MS) => Style::new().light_red().reversed(),
                0 if figure.is_dashing => Style::new().cyan().reversed(),
                0 => Style::new().light_yellow(),
                _ => Style::new().light_magenta(),
            };
            let covered =
                camera.round(pos, rad).positions().filter(|cell| camera.centre_of(*cell).is_within(rad * 0.8, pos));
            covered
                .filter(|_| rad > camera.cell.1)
                .for_each(|cell| _ = buffer[cell].set_char(letter(self.look(look))).set_style(style));
            camera.mark(buffer, pos, letter(self.look(look)), style.bold());
        }
        shots.iter().for_each(|shot| camera.mark(buffer, shot.pos, '*', Style::new().light_red().bold()));
    }

    fn heading(&self) -> Line<'_> {
        let Arena { level, levels, name, seed, .. } = self.arena;
        let (hero, enemies) = (&self.snapshot.figures[0], &self.snapshot.figures[1..]);
        let left = match nearest_enemy(self.snapshot).map(|pos| pos - hero.sprite.pos) {
            Some(Point(x, y)) => {
                let arrow = ARROWS[(y.atan2(x).to_degrees() / 45.0 + 8.5) as usize % 8];
                let count = enemies.iter().filter(|enemy| enemy.hp > 0.0).count();
                message!(terminal_dungeon_left, count, arrow = arrow.to_string())
            }
            None => message!(terminal_dungeon_cleared),
        };
        Line::from(vec![
            format!("{level}/{levels} {}", printable(name)).bold(),
            format!("  {left}").into(),
            format!("  {}", message!(terminal_dungeon_seed, seed = *seed)).dim(),
        ])
    }

    fn status(&self) -> Line<'_> {
        let health = |figure: &Figure| {
            let [now, most] = [figure.hp.max(0.0), figure.most_hp].map(f64::ceil);
            format!("{} {} {now}/{most}  ", printable(&self.look(figure.sprite.look).name), bar(now / most, 10))
        };
        let boss = self.snapshot.figures.iter().find(|figure| self.look(figure.sprite.look).boss && figure.hp > 0.0);
        let dash = self.snapshot.dash.map(|ready| {
            Span::from(format!("{} {}  ", message!(terminal_dungeon_dash), bar((ready * 4.0).floor() / 4.0, 4))).cyan()
        });
        let spans = [
            Some(health(&self.snapshot.figures[0]).green()),
            dash,
            boss.map(|boss| health(boss).red()),
            Some(message!(terminal_dungeon_keys_hint).text.dim()),
        ];
        spans.into_iter().flatten().collect()
    }

    fn log(&self) -> Line<'_> {
        let found = self.snapshot.pickups.iter().find(|(_, taken)| taken.is_some_and(|age| age < NEWS_MS));
        if let Some(Look { name, effect, .. }) = found.map(|(sprite, _)| self.look(sprite.look)) {
            return Line::from(printable(&format!("{name}  {effect}"))).green();
        }
        let wounds = self
            .snapshot
            .log
            .iter()
            .map(|(look, damage)| format!("{} −{}", self.look(*look).name, Value::Number(*damage)));
        Line::from(printable(&wounds.collect::<Vec<_>>().join(", "))).dim()
    }

    fn draw_banner(&self, Banner { heading, text }: &Banner, area: Rect, buffer: &mut Buffer) {
        let width = area.width.min(54);
        let text = textwrap::fill(&printable(text), usize::from(width).saturating_sub(4).max(1));
        let (arrows, space) = (message!(terminal_dungeon_arrow_keys), message!(terminal_dungeon_space_key));
        let keys = [
            Some((&*arrows.text, message!(terminal_dungeon_walk))),
            Some((&*space.text, message!(terminal_dungeon_attack))),
            Some(("Enter, f", message!(terminal_dungeon_chase))),
            self.snapshot.dash.map(|_| ("Tab, e", message!(terminal_dungeon_dash))),
            Some(("p, Esc", message!(terminal_dungeon_pause))),
            (self.can_undo && self.snapshot.time > 0.0).then(|| ("u", message!(terminal_dungeon_retry))),
            Some(("r", message!(terminal_dungeon_restart))),
            self.has_last_game.then(|| ("g", message!(terminal_dungeon_last_game))),
            Some((":", message!(terminal_dungeon_menu))),
            Some(("q", message!(terminal_dungeon_quit))),
        ];
        let keys = keys.into_iter().flatten();
        let keys = keys.map(|(key, does)| Line::from(vec![format!("{key:<13}").bold(), does.text.into()]));
        let story = text.lines().chain((!text.is_empty()).then_some("")).map(|line| Line::from(line).italic());
        let lines: Vec<Line> =
            story.chain(keys).chain([String::new(), message!(terminal_dungeon_tip).text].map(Line::from)).collect();
        let place =
            area.centered(Constraint::Length(width), Constraint::Length((lines.len() as u16).saturating_add(2)));
        let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
        Clear.render(place, buffer);
        Paragraph::new(lines)
            .wrap(Wrap { trim: false })
            .block(block.title(format!(" {} ", printable(heading)).bold()))
            .render(place, buffer);
    }
}

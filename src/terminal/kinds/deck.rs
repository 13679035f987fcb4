//! Draws a deck: its meters as bars, the card in a frame, and what each side would do.

use std::io;

use anstyle::{AnsiColor, Style};
use talefold_compiler::html;
use talefold_deck::protocol::{Dashboard, DealOdds, Gauge, Odds};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Input, Playthrough, Prompt, Side, Swipe};
use talefold_messages::{Message, message};
use textwrap::core::display_width;

use crate::terminal::keyboard::Keyboard;
use crate::terminal::presenter::{Presenter, Typed, commands};
use crate::terminal::request::Request;
use crate::terminal::screen::{ACCENT, PLAIN, QUIET, Screen, printable, speaker_label};

const BAR: usize = 20;
const WIDEST_CARD: usize = 52;
const FILL: Style = AnsiColor::Yellow.on_default();

pub(super) struct DeckPresenter {
    pub(super) shows_odds: bool,
}

impl Presenter for DeckPresenter {
    fn introduction(&self, play: &Playthrough) -> Option<Message> {
        Some(self.help(play, true))
    }

    fn help(&self, play: &Playthrough, is_interactive: bool) -> Message {
        match play.frame().prompt {
            Prompt::Swipe(_) if is_interactive => message!(terminal_deck_keys, undo = play.game().about().undo),
            Prompt::Swipe(_) => message!(terminal_deck_words),
            _ => message!(terminal_help, count = 0, commands = commands(play)),
        }
    }

    fn draw(&mut self, screen: &mut Screen, play: &Playthrough, events: &[Event], _: bool) -> io::Result<()> {
        screen.events(events)?;
        let Some(Dashboard { gauges, .. }) = play.view() else { return Ok(()) };
        if self.shows_odds {
            draw_odds(screen, &play.view::<DealOdds>().unwrap_or_default().0)?;
        }
        draw_meters(screen, &gauges)?;
        let Prompt::Swipe(card) = play.frame().prompt else { return Ok(()) };
        if let Some(name) = &card.speaker {
            screen.write("", &speaker_label(name, &card.tags))?;
        }
        draw_card(screen, &card.html)?;
        Side::BOTH.into_iter().try_for_each(|side| draw_side(screen, &card, side, &gauges))?;
        screen.gap()
    }

    fn read(&mut self, keyboard: &mut Keyboard, screen: &mut Screen, prompt: &Prompt) -> io::Result<Typed> {
        if let Prompt::Swipe(_) = prompt { keyboard.read_key() } else { keyboard.read(screen.prompt()) }
            .map(Typed::from)
    }

    /// `left` and `right` mean the sides, even if the other side's hint is that word.
    fn parse(&self, words: &[&str], prompt: &Prompt, _: bool) -> Option<Request> {
        let side = match words {
            ["l" | "left" | "<" | "\u{1B}[d"] => Side::Left,
            ["r" | "right" | ">" | "\u{1B}[c"] => Side::Right,
            _ => return None,
        };
        matches!(prompt, Prompt::Swipe(_)).then_some(Request::Input(Input::Swipe(side)))
    }

    fn show_status(&self, screen: &mut Screen, play: &Playthrough) -> io::Result<()> {
        let Some(status) = play.view::<Dashboard>().and_then(|dashboard| dashboard.status) else {
            return screen.aside(message!(terminal_no_status));
        };
        html::paragraphs(&status).iter().try_for_each(|paragraph| screen.write("", &printable(paragraph)))?;
        screen.gap()
    }

    /// A key leaves no line of its own to set the echo apart from.
    fn echo(&self, screen: &mut Screen, input: &Input, answered: &Prompt, _: bool) -> io::Result<()> {
        if !matches!(answered, Prompt::Swipe(_)) {
            screen.gap()?;
        }
        screen.echo(input, answered)
    }

    fn last_game_hint(&self, prompt: &Prompt) -> Option<Message> {
        Some(if let Prompt::Swipe(_) = prompt {
            message!(terminal_deck_last_game_hint)
        } else {
            message!(terminal_last_game_hint)
        })
    }
}

fn label(gauge: &Gauge) -> String {
    printable(gauge.label.as_deref().unwrap_or(&gauge.name))
}

fn draw_meters(screen: &mut Screen, gauges: &[Gauge]) -> io::Result<()> {
    let widest = gauges.iter().map(|gauge| display_width(&label(gauge))).max().unwrap_or(0);
    let length = if screen.is_terminal { screen.width().saturating_sub(widest + 9).clamp(4, BAR) } else { BAR / 2 };
    for gauge in gauges {
        let (label, filled) = (label(gauge), (gauge.level * length as f64).round() as usize);
        let (padding, full, empty) =
            (" ".repeat(widest - display_width(&label)), "█".repeat(filled), "░".repeat(length - filled));
        screen.write(
            "",
            &format!("{label}{padding} {FILL}{full}{FILL:#}{QUIET}{empty}{QUIET:#} {:3.0}%", gauge.level * 100.0),
        )?;
    }
    if gauges.is_empty() { Ok(()) } else { screen.gap() }
}

fn draw_card(screen: &mut Screen, card: &str) -> io::Result<()> {
    let paragraphs: Vec<String> = html::paragraphs(card).iter().map(|paragraph| printable(paragraph)).collect();
    if !screen.is_terminal {
        return paragraphs.iter().try_for_each(|paragraph| screen.write("", paragraph));
    }
    let inside = screen.width().min(WIDEST_CARD) - 6;
    let has_heading = paragraphs.len() > 1 && card.trim_start().starts_with("<h");
    screen.write("", &format!("{QUIET}╭{}╮{QUIET:#}", "─".repeat(inside + 2)))?;
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let style = if has_heading && index == 0 { PLAIN.bold() } else { PLAIN };
        for line in textwrap::wrap(paragraph, inside) {
            let padding = " ".repeat(inside.saturating_sub(display_width(&line)));
            screen.write("", &format!("{QUIET}│{QUIET:#} {style}{line}{style:#}{padding} {QUIET}│{QUIET:#}"))?;
        }
    }
    screen.write("", &format!("{QUIET}╰{}╯{QUIET:#}", "─".repeat(inside + 2)))
}

fn draw_side(screen: &mut Screen, card: &Swipe, side: Side, gauges: &[Gauge]) -> io::Result<()> {
    let swiper = card.side(side);
    let preview = html::paragraphs(&swiper.preview).join(" ");
    let mut pieces = vec![printable(&swiper.hint)];
    pieces.extend(
        (swiper.preview != swiper.hint && preview != swiper.hint)
            .then(|| format!("{}{}{:#}", PLAIN.italic(), printable(&preview), PLAIN.italic())),
    );
    for gauge in gauges {
        let sign = swiper.meters.iter().find(|(name, _)| *name == gauge.name).map(|(_, sign)| *sign);
        let (colour, arrow) = if sign == Some(1) { (AnsiColor::Green, '▲') } else { (AnsiColor::Red, '▼') };
        pieces.extend(sign.map(|_| format!("{}{}{arrow}{:#}", colour.on_default(), label(gauge), colour.on_default())));
    }
    pieces.retain(|piece| !piece.is_empty());
    screen.write(&format!("{ACCENT}{}{ACCENT:#} ", if side == Side::Left { '←' } else { '→' }), &pieces.join("  "))
}

/// The cards that could have been dealt come last, nearest to the one that was.
fn draw_odds(screen: &mut Screen, odds: &[Odds]) -> io::Result<()> {
    let (out, in_draw): (Vec<_>, Vec<_>) = odds.iter().partition(|card| card.why.is_some());
    for card in out {
        let why = card.why.as_deref().unwrap_or_default();
        screen.write(
            "     - ",
            &format!(
                "{QUIET}{}{QUIET:#}",
                printable(&message!(terminal_deck_odds_out, card = &card.card, line = card.line, why).text)
            ),
        )?;
    }
    for card in in_draw {
        screen.write(
            &format!("{:5.1}% ", card.chance * 100.0),
            &printable(&message!(terminal_deck_odds_in, card = &card.card, line = card.line, dealt = card.dealt).text),
        )?;
    }
    if odds.is_empty() { Ok(()) } else { screen.gap() }
}

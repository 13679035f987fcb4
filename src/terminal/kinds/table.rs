//! Draws a table as text, and works out the commands that only a table has.

use std::io;

use talefold_core::name::key;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Input, Playthrough, Prompt};
use talefold_messages::{Message, Terms, message};
use talefold_table::protocol::{Board, BoardView, Card, Face, Progress, Seen, TablePrompt};

use crate::terminal::presenter::{Presenter, commands};
use crate::terminal::request::Request;
use crate::terminal::screen::{ACCENT, PLAIN, QUIET, Screen, printable};

/// The piles that `x` knows by name. A player's own are of the seat that is looking.
const PILES: [(&str, &str); 8] = [
    ("hq", "hq"),
    ("ko", "ko"),
    ("escaped", "escaped"),
    ("hand", "player-hand"),
    ("played", "player-played"),
    ("discard", "player-discard"),
    ("victory", "player-victory"),
    ("scheme", "scheme"),
];

#[derive(Default)]
pub(super) struct TablePresenter {
    /// The turn whose board was last drawn.
    board_turn: Option<u32>,
    /// Whether the player has asked for their whole hand to be played.
    plays_all: bool,
}

impl Presenter for TablePresenter {
    fn introduction(&self, play: &Playthrough) -> Option<Message> {
        Some(message!(terminal_table_help, commands = commands(play)))
    }

    fn help(&self, play: &Playthrough, _: bool) -> Message {
        match play.frame().prompt {
            Prompt::Table(_) => message!(terminal_table_help, commands = commands(play)),
            _ => message!(terminal_help, count = 0, commands = commands(play)),
        }
    }

    fn draw(&mut self, screen: &mut Screen, play: &Playthrough, events: &[Event], _: bool) -> io::Result<()> {
        let Some(view) = play.view::<BoardView>() else { return screen.events(events) };
        for event in events {
            if let Event::Notice { text, .. } = event {
                screen.write("", &printable(text))?;
            }
        }
        if automatic(play, self.plays_all).is_some() {
            return Ok(());
        }
        screen.gap()?;
        let Prompt::Table(asked) = play.frame().prompt else {
            self.board_turn = None;
            return Ok(());
        };
        if self.board_turn.replace(view.board.turn) != Some(view.board.turn) {
            draw_board(screen, &view)?;
        }
        draw_question(screen, &asked, &view.terms)
    }

    fn look_again(&mut self) {
        self.board_turn = None;
    }

    fn parse(&self, words: &[&str], prompt: &Prompt, is_option: bool) -> Option<Request> {
        match words {
            _ if is_option || !matches!(prompt, Prompt::Table(_)) => None,
            ["a" | "all"] | ["play", "all"] => Some(Request::Command("all".into())),
            ["bot"] => Some(Request::Advice),
            ["x" | "examine", name @ ..] => Some(Request::Command(format!("x {}", name.join(" ")))),
            _ => None,
        }
    }

    fn matches_inside_options(&self) -> bool {
        true
    }

    fn run_command(&mut self, screen: &mut Screen, play: &Playthrough, words: &str) -> io::Result<()> {
        if let Some(name) = words.strip_prefix("x ") {
            return play.view().map_or(Ok(()), |view| inspect(screen, &view, name));
        }
        self.plays_all = automatic(play, true).is_some();
        if self.plays_all { Ok(()) } else { screen.aside(message!(terminal_table_no_card)) }
    }

    fn automatic(&mut self, play: &Playthrough) -> Option<Input> {
        let input = automatic(play, self.plays_all);
        self.plays_all &= input.is_some();
        input
    }

    fn cannot_undo(&self, play: &Playthrough) -> Message {
        if play.turn() > 0 { message!(terminal_table_seen_too_much) } else { message!(terminal_nothing_to_undo) }
    }

    fn result(&self, outcome: &str) -> Option<Message> {
        Some(message!(terminal_table_result, outcome))
    }
}

/// The input that needs no asking: a bot's, or with `plays_all` the next card of the hand.
fn automatic(play: &Playthrough, plays_all: bool) -> Option<Input> {
    play.view::<BoardView>()?.automatic(plays_all).map(Input::Choose)
}

fn pile<'a>(board: &'a Board, name: &str) -> &'a [Card] {
    board.cards.get(name).map_or(&[], Vec::as_slice)
}

fn seen(cards: &[Card]) -> impl Iterator<Item = &Seen> {
    cards.iter().filter_map(|card| if let Card::Seen(seen) = card { Some(seen) } else { None })
}

fn numbers(face: &Face, terms: &Terms) -> Vec<String> {
    let numbers = [
        face.cost.filter(|cost| *cost > 0).map(|cost| message!(terminal_table_cost, cost)),
        face.attack.as_ref().map(|amount| message!(terminal_table_attack, amount)),
        face.recruit.as_ref().map(|amount| message!(terminal_table_recruit, amount)),
        face.vp.as_ref().map(|amount| message!(terminal_table_points, amount)),
    ];
    numbers.into_iter().flatten().map(|number| terms.reword(number).text).collect()
}

fn listed(names: impl Iterator<Item = String>) -> String {
    let mut counted: Vec<(String, usize)> = Vec::new();
    for name in names {
        match counted.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counted.push((name, 1)),
        }
    }
    let each = counted.into_iter().map(|(name, count)| if count > 1 { format!("{name} ×{count}") } else { name });
    Some(each.collect::<Vec<_>>().join(", ")).filter(|all| !all.is_empty()).unwrap_or_else(|| "-".into())
}

fn names(cards: &[Card]) -> String {
    listed(seen(cards).map(|card| card.name.to_string()))
}

/// A villain or mastermind, with what it holds.
fn enemy(cards: &[Card], tactics: usize, terms: &Terms) -> String {
    let Some(Card::Seen(Seen { name, attack: Some(attack), .. })) = cards.first() else { return names(cards) };

    let details = [
        Some(message!(terminal_table_to_fight, attack = *attack)),
        (tactics > 0).then(|| message!(terminal_table_tactics, count = tactics)),
        seen(&cards[1..]).next().map(|_| message!(terminal_table_holding, cards = names(&cards[1..]))),
    ];
    details.into_iter().flatten().fold(name.to_string(), |line, detail| format!("{line}, {}", terms.reword(detail)))
}

fn draw_board(screen: &mut Screen, BoardView { board, seat, terms, .. }: &BoardView) -> io::Result<()> {
    let (count, seats_pile) = (|name: &str| pile(board, name).len(), |name: &str| format!("player-{seat}-{name}"));
    let mut row = |label: Message, text: &str| {
        screen.write(&format!("{QUIET}{:<10} {QUIET:#}", printable(&terms.reword(label).text)), &printable(text))
    };
    row(message!(terminal_table_mastermind), &enemy(pile(board, "mastermind"), board.tactics_left, terms))?;
    let twists = message!(terminal_table_twists, scheme = names(pile(board, "scheme")), twists = board.twists);
    let scheme = board.progress.iter().fold(terms.reword(twists).text, |line, Progress { label, count, limit }| {
        format!("{line}; {}", message!(terminal_table_progress, label, count = *count, limit = *limit))
    });
    row(message!(terminal_table_scheme), &scheme)?;
    for space in 0..5 {
        let villain = enemy(pile(board, &format!("city-{space}")), 0, terms);
        row(message!(terminal_table_street, number = space + 1), &villain)?;
    }
    row(message!(terminal_table_escaped), &names(pile(board, "escaped")))?;
    let priced = |card: &Seen| format!("{} ({})", card.name, board.templates[&card.template_id].cost.unwrap_or(0));
    row(message!(terminal_table_hq), &listed(seen(pile(board, "hq")).map(priced)))?;
    let (villains, heroes, deck) = (count("villain-deck"), count("hero-deck"), count(&seats_pile("playerdeck")));
    let decks = terms.reword(message!(terminal_table_deck_sizes, villains, heroes, yours = deck));
    row(message!(terminal_table_decks), &decks.text)?;
    row(message!(terminal_table_hand), &names(pile(board, &seats_pile("hand"))))?;
    screen.gap()
}

fn draw_question(screen: &mut Screen, table: &TablePrompt, terms: &Terms) -> io::Result<()> {
    let pools = table.seat.and_then(|seat| table.board.players.get(usize::from(seat))).map(|player| player.resources);
    let pools = pools
        .map(|pools| message!(terminal_table_pools, attack = pools.attack, recruit = pools.money))
        .map(|pools| format!(" {}", terms.reword(pools)))
        .unwrap_or_default();
    screen.write("", &format!("{}{}{:#}{pools}", PLAIN.bold(), printable(&table.question), PLAIN.bold()))?;
    for (number, option) in (1..).zip(&table.options) {
        let face = option.card.as_ref().and_then(|placed| seen(std::slice::from_ref(&placed.card)).next());
        let face = face.and_then(|card| table.board.templates.get(&card.template_id)).filter(|_| screen.is_terminal);
        let gist = face.map(|face| {
            let gives = numbers(&Face { cost: None, ..Face::clone(face) }, terms).join(", ");
            format!("  {QUIET}{}{QUIET:#}", printable(format!("{gives}. {}", face.text).trim_matches(['.', ' '])))
        });
        let digits = if screen.is_terminal { table.options.len().to_string().len() } else { 0 };
        let text = format!("{}{}", printable(&option.text), gist.unwrap_or_default());
        screen.write(&format!("{ACCENT}{number:digits$}.{ACCENT:#} "), &text)?;
    }
    screen.gap()
}

/// Shows each card of the pile so named, or each card in sight with these words in its name.
fn inspect(screen: &mut Screen, BoardView { board, seat, terms, .. }: &BoardView, words: &str) -> io::Result<()> {
    let words = if words == "city" { "enemy" } else { words };
    let named = PILES.iter().find(|(name, _)| *name == words);
    let cards = named.map(|(_, name)| pile(board, &name.replace("player-", &format!("player-{seat}-"))));
    let is_meant = |(id, face): &(&std::sync::Arc<str>, &std::sync::Arc<Face>)| match cards {
        Some(cards) => seen(cards).any(|card| card.template_id == **id),
        None => key(&face.name).contains(words) || serde_json::json!(face.kind) == words,
    };
    let faces: Vec<&Face> = board.templates.iter().filter(is_meant).map(|(_, face)| &**face).collect();
    match cards {
        Some(cards) => screen.aside(message!(terminal_table_pile, pile = words, cards = names(cards)))?,
        None if faces.is_empty() => {
            let piles = PILES.map(|(name, _)| name).to_vec();
            screen.aside(message!(terminal_table_unknown_card, piles))?;
        }
        None => {}
    }
    for face in faces {
        let marks = [&face.group, &face.class, &face.team].into_iter().filter(|mark| !mark.is_empty());
        let about = marks.map(|mark| mark.to_string()).chain(numbers(face, terms)).collect::<Vec<_>>().join(", ");
        screen.write("", &format!("{ACCENT}{}{ACCENT:#}  {}", printable(&face.name), printable(&about)))?;
        face.text.lines().try_for_each(|line| screen.write("  ", &printable(line)))?;
        screen.gap()?;
    }
    Ok(())
}

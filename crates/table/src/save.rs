//! Saves the board as it was at the turn's start, by the names of its designs, with the answers and picks since.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use talefold_core::json::Json;
use talefold_core::{Discard, Replay, Unrestorable};

use crate::TableState;
use crate::apply::Play;
use crate::board::{Board, Card, CardState, Pile, Visibility};
use crate::load::Table;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    /// Answers go by number, and so mean the same only to the same cards.
    edition: String,
    players: u8,
    /// The id of each design with how many cards in a row have it, in the order of the cards' own ids.
    cards: Vec<(String, u16)>,
    /// Those that have any.
    piles: BTreeMap<String, Vec<Card>>,
    /// The cards that do not lie as those in their piles usually do.
    turned: BTreeMap<Card, Visibility>,
    scheme: Option<Card>,
    mastermind: Option<Card>,
    pools: Vec<[i64; 2]>,
    is_prepared: bool,
    turn: u32,
    current: u8,
    last_regular: u8,
    extra_turns: Vec<u8>,
    twists: u32,
    secrets_told: u32,
    faults: u32,
    answers: Vec<(u8, u32)>,
    picks: Vec<u32>,
}

pub(crate) fn save(table: &Table, TableState { anchor: board, answers, picks, .. }: &TableState) -> Json {
    let runs = board.cards.chunk_by(|one, other| one.design == other.design);
    let is_turned =
        |(_, card): &(Card, &CardState)| card.pile.visibility().unwrap_or(Visibility::All) != card.visibility;
    let Board {
        players,
        scheme,
        mastermind,
        is_prepared,
        turn,
        current,
        last_regular,
        twists,
        secrets_told,
        faults,
        ..
    } = **board;
    let saved = Saved {
        edition: format!("{:x}", table.edition),
        cards: runs.map(|run| (table.designs[usize::from(run[0].design)].id.to_string(), run.len() as u16)).collect(),
        piles: (0..)
            .map(Pile)
            .zip(&board.piles)
            .filter(|(_, cards)| !cards.is_empty())
            .map(|(pile, cards)| (pile.wire_name(), cards.clone()))
            .collect(),
        turned: (0..).zip(&board.cards).filter(is_turned).map(|(id, card)| (id, card.visibility)).collect(),
        pools: board.pools.iter().take(players.into()).map(|pool| [pool.attack, pool.money]).collect(),
        extra_turns: board.extra_turns.clone(),
        answers: answers.clone(),
        picks: picks.clone(),
        players,
        scheme,
        mastermind,
        is_prepared,
        turn,
        current,
        last_regular,
        twists,
        secrets_told,
        faults,
    };
    serde_json::to_value(saved).unwrap_or_default()
}

pub(crate) fn restore(table: &Table, saved: &Json) -> Result<TableState, Unrestorable> {
    let saved = Saved::deserialize(saved).map_err(|_| Unrestorable::Damaged)?;
    if saved.players == 0 {
        return Ok(TableState::default());
    }
    if saved.edition != format!("{:x}", table.edition) && !saved.answers.is_empty() {
        return Err(Unrestorable::PlaceIsGone);
    }
    let designs =
        saved.cards.iter().map(|(id, count)| Some(std::iter::repeat_n(*table.by_id.get(&**id)?, (*count).into())));
    let designs = designs.collect::<Option<Vec<_>>>().ok_or(Unrestorable::PlaceIsGone)?;
    let board = board_of(&saved, designs.into_iter().flatten().take(Card::MAX.into()).collect())
        .ok_or(Unrestorable::Damaged)?;
    let mut chance = Replay::new(&saved.picks, None);
    let mut state = Play::from_anchor(table, board, &mut chance, &mut Discard);
    for (seat, index) in saved.answers {
        Play::answer(table, &mut state, Some(seat), index as usize, &mut chance, &mut Discard)
            .map_err(|_| Unrestorable::PlaceIsGone)?;
    }
    Ok(state)
}

/// `None` unless every card is in exactly one pile, and every seat and card that it names is there.
fn board_of(saved: &Saved, designs: Vec<u16>) -> Option<Board> {
    let Saved {
        players,
        scheme,
        mastermind,
        is_prepared,
        turn,
        current,
        last_regular,
        twists,
        secrets_told,
        faults,
        ..
    } = *saved;
    let has_seats =
        players <= 5 && [current, last_regular].iter().chain(&saved.extra_turns).all(|seat| *seat < players);
    let has_cards = [scheme, mastermind].iter().all(|card| card.is_some_and(|card| usize::from(card) < designs.len()));
    let (empty, extra_turns) =
        (Some(players).filter(|_| has_seats && has_cards).map(Board::empty)?, saved.extra_turns.clone());
    let mut board = Board {
        scheme,
        mastermind,
        is_prepared,
        turn,
        current,
        last_regular,
        extra_turns,
        twists,
        secrets_told,
        faults,
        ..empty
    };
    let mut cards: Vec<Option<CardState>> = vec![None; designs.len()];
    for pile in Pile::all(players) {
        for card in saved.piles.get(&pile.wire_name()).into_iter().flatten() {
            let visibility = saved.turned.get(card).copied().or(pile.visibility()).unwrap_or(Visibility::All);
            let state = CardState { design: *designs.get(usize::from(*card))?, pile, visibility };
            if cards[usize::from(*card)].replace(state).is_some() {
                return None;
            }
            board.pile_mut(pile).push(*card);
        }
    }
    for (pool, [attack, money]) in board.pools.iter_mut().zip(&saved.pools) {
        (pool.attack, pool.money) = (*attack.max(&0), *money.max(&0));
    }
    board.cards = cards.into_iter().collect::<Option<_>>()?;
    Some(board)
}

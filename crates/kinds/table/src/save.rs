//! Saves and restores a table.
//!
//! A save has the board as it was at the turn's start, with the answers and random picks since. Restoring replays
//! those.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use talefold_compiler::identity::{RestoreContext, RestoreFailure};
use talefold_core::json::Json;
use talefold_core::name::key;
use talefold_core::{Discard, ReplayChance, fingerprint};

use crate::board::{Board, CardState, NumberBits};
use crate::design::Role;
use crate::interpreter::Interpreter;
use crate::parts::{PART_SEAT, PartResult};
use crate::pile::{CardId, Pile, Visibility};
use crate::state::TableState;
use crate::table::Table;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedTable {
    /// Answers are option numbers. So after the cards are edited, they hold only if they lead to the same `board_hash`.
    edition: String,
    #[serde(default, rename = "cameTo")]
    board_hash: String,
    players: u8,
    /// The id of each design with how many cards in a row have it, in the order of the cards' own ids.
    cards: Vec<(String, u16)>,
    /// Empty piles are left out.
    piles: BTreeMap<String, Vec<CardId>>,
    /// The cards whose visibility is not the usual one for their pile.
    turned: BTreeMap<CardId, Visibility>,
    scheme: Option<CardId>,
    mastermind: Option<CardId>,
    pools: Vec<[i64; 2]>,
    is_prepared: bool,
    turn: u32,
    current: u8,
    last_regular: u8,
    extra_turns: Vec<u8>,
    twists: u32,
    #[serde(rename = "secretsTold")]
    reveals: u32,
    faults: u32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    vars: BTreeMap<String, f64>,
    answers: Vec<(u8, u32)>,
    picks: Vec<u32>,
    /// The outcome of each part that was played among the answers, and the variables after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parts: Vec<(String, BTreeMap<String, f64>)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_playing_part: bool,
}

/// A hash of where every card is, and of what there is to spend.
fn board_hash(board: &Board) -> String {
    let cards =
        board.piles.iter().flat_map(|pile| pile.iter().copied().chain([CardId::MAX])).flat_map(CardId::to_le_bytes);
    let pools = board.pools.iter().flat_map(|pool| [pool.attack, pool.money]).flat_map(i64::to_le_bytes);
    let vars = board.vars.iter().flatten().fold(0, |sum: u64, bits| sum.wrapping_add(*bits)).to_le_bytes();
    format!("{:x}", fingerprint([&cards.chain(pools).chain(vars).collect::<Vec<u8>>()[..]]))
}

pub(crate) fn save(
    table: &Table,
    TableState { board: now, turn_start: board, answers, picks, part_results, is_playing_part, .. }: &TableState,
) -> Json {
    let runs = board.cards.chunk_by(|one, other| one.design == other.design);
    let is_turned =
        |(_, card): &(CardId, &CardState)| card.pile.visibility().unwrap_or(Visibility::All) != card.visibility;
    let piles = (0..).map(Pile).zip(&board.piles).filter(|(_, cards)| !cards.is_empty());
    let by_name = |vars: &[NumberBits]| {
        let named = table.shared_vars.names().zip(vars);
        named.filter_map(|(name, bits)| Some((name.to_owned(), f64::from_bits((*bits)?)))).collect()
    };
    let saved = SavedTable {
        edition: format!("{:x}", table.edition),
        board_hash: board_hash(now),
        players: board.players,
        cards: runs.map(|run| (table.designs[usize::from(run[0].design)].id.to_string(), run.len() as u16)).collect(),
        piles: piles.map(|(pile, cards)| (pile.wire_name().to_owned(), cards.clone())).collect(),
        turned: (0..).zip(&board.cards).filter(is_turned).map(|(id, card)| (id, card.visibility)).collect(),
        scheme: board.scheme,
        mastermind: board.mastermind,
        pools: board.pools.iter().take(board.players.into()).map(|pool| [pool.attack, pool.money]).collect(),
        is_prepared: board.is_prepared,
        turn: board.turn,
        current: board.current,
        last_regular: board.last_regular,
        extra_turns: board.extra_turns.clone(),
        twists: board.twists,
        reveals: board.reveals,
        faults: board.faults,
        vars: by_name(&board.vars),
        parts: part_results.iter().map(|result| (result.outcome.to_string(), by_name(&result.vars))).collect(),
        is_playing_part: *is_playing_part,
        answers: answers.clone(),
        picks: picks.clone(),
    };
    serde_json::to_value(saved).unwrap_or_default()
}

pub(crate) fn restore(table: &Table, saved: &Json, pieces: &mut RestoreContext) -> Result<TableState, RestoreFailure> {
    let saved = SavedTable::deserialize(saved).map_err(|_| RestoreFailure::Damaged)?;
    // The table could not be dealt.
    if saved.players == 0 {
        return saved.cards.is_empty().then(TableState::default).ok_or(RestoreFailure::Damaged);
    }
    let is_edited = saved.edition != format!("{:x}", table.edition);
    let mut find =
        |id: &str| table.find_saved(id, |other_id| saved.cards.iter().any(|(old, _)| old == other_id), pieces);
    let designs = saved.cards.iter().flat_map(|(id, count)| std::iter::repeat_n(find(id), (*count).into()));
    let designs: Vec<Option<u16>> = designs.take(CardId::MAX.into()).collect();
    let mut board = board_of(&saved, &designs).ok_or(RestoreFailure::Damaged)?;
    let has_tactic = board.pile(Pile::MASTERMIND).iter().any(|card| table.design(&board, *card).role == Role::Tactic);
    if board.scheme.and(board.mastermind).is_none() || (designs.contains(&None) && !(is_edited && has_tactic)) {
        return Err(RestoreFailure::PlaceIsGone);
    }
    let in_order = |vars: &BTreeMap<String, f64>| {
        let old_name =
            |name: &str| vars.keys().find(|old| pieces.variable(old).is_some_and(|now| key(now) == key(name)));
        let number = |name: &str| vars.get(name).or_else(|| vars.get(old_name(name)?));
        table.shared_vars.names().map(|name| number(name).map(|number| number.to_bits())).collect()
    };
    board.vars = in_order(&saved.vars);
    let mut results =
        saved.parts.iter().map(|(outcome, vars)| PartResult { outcome: outcome.as_str().into(), vars: in_order(vars) });
    let mut chance = ReplayChance::new(&saved.picks, None);
    let mut state = Interpreter::from_turn_start(table, board, &mut chance, &mut Discard);
    for (seat, index) in &saved.answers {
        let is_taken = match *seat {
            PART_SEAT => Interpreter::finish_part(
                table,
                &mut state,
                results.next().ok_or(RestoreFailure::Damaged)?,
                &mut chance,
                &mut Discard,
            ),
            _ => {
                Interpreter::answer(table, &mut state, Some(*seat), *index as usize, &mut chance, &mut Discard).is_ok()
            }
        };
        is_taken.then_some(()).ok_or(RestoreFailure::PlaceIsGone)?;
    }
    state.is_playing_part = saved.is_playing_part;
    if state.is_playing_part && table.parts.due(&state).is_none() {
        return Err(RestoreFailure::PlaceIsGone);
    }
    let has_diverged = is_edited && board_hash(&state.board) != saved.board_hash;
    if has_diverged && !saved.answers.is_empty() {
        return Err(RestoreFailure::PlaceIsGone);
    }
    pieces.has_dropped |= (has_diverged && !saved.board_hash.is_empty()) || designs.contains(&None);
    Ok(state)
}

/// Leaves out the cards that have no design now. `None` unless every card is in exactly one pile, and every seat and
/// card that it names is there.
fn board_of(saved: &SavedTable, designs: &[Option<u16>]) -> Option<Board> {
    let mut seats = [&saved.current, &saved.last_regular].into_iter().chain(&saved.extra_turns);
    (saved.players <= 5 && seats.all(|seat| *seat < saved.players)).then_some(())?;
    let mut kept = 0..;
    let new_ids: Vec<Option<CardId>> = designs.iter().map(|design| design.and_then(|_| kept.next())).collect();
    let new_id = |card: CardId| new_ids.get(usize::from(card)).copied();
    let mut board = Board {
        scheme: new_id(saved.scheme?)?,
        mastermind: new_id(saved.mastermind?)?,
        is_prepared: saved.is_prepared,
        turn: saved.turn,
        current: saved.current,
        last_regular: saved.last_regular,
        extra_turns: saved.extra_turns.clone(),
        twists: saved.twists,
        reveals: saved.reveals,
        faults: saved.faults,
        ..Board::empty(saved.players)
    };
    let mut cards: Vec<Option<CardState>> = vec![None; kept.start.into()];
    for pile in Pile::all(saved.players) {
        for old in saved.piles.get(pile.wire_name()).into_iter().flatten() {
            let Some((card, design)) = new_id(*old)?.zip(designs[usize::from(*old)]) else { continue };
            let visibility = saved.turned.get(old).copied().or(pile.visibility()).unwrap_or(Visibility::All);
            if cards[usize::from(card)].replace(CardState { design, pile, visibility }).is_some() {
                return None;
            }
            board.pile_mut(pile).push(card);
        }
    }
    for (pool, [attack, money]) in board.pools.iter_mut().zip(&saved.pools) {
        (pool.attack, pool.money) = (*attack.max(&0), *money.max(&0));
    }
    board.cards = cards.into_iter().collect::<Option<_>>()?;
    Some(board)
}

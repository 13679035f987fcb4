//! Writes a game of cards by name, and finds it again in a deck that may have been edited since.

use talefold_core::json::{self, Json, object, optional};
use talefold_core::{Side, Unrestorable, name};

use crate::program::Deck;
use crate::state::{DeckState, Frame, Swiping, Tally, Waiting};

impl Deck {
    pub(crate) fn stage_name(&self, stage: u32) -> &str {
        &self.stages[stage as usize].name
    }

    pub(crate) fn type_name(&self, own: u32) -> &str {
        &self.types[own as usize].name
    }

    pub(crate) fn find_type(&self, name: &str) -> Option<u32> {
        self.types.iter().position(|own| own.name == name).map(|index| index as u32)
    }
}

impl Tally {
    pub(crate) fn by_name<'a>(&self, name: impl Fn(u32) -> &'a str) -> Json {
        json::map(self.0.iter().map(|(index, count)| (name(*index), (*count).into())))
    }

    /// Names that `find` does not know are dropped.
    pub(crate) fn from_names(saved: &Json, find: impl Fn(&str) -> Option<u32>) -> Option<Tally> {
        let mut tally = Tally::default();
        for (name, count) in saved.as_object()? {
            let count = json::count(count)?;
            if let Some(index) = find(name) {
                *tally.entry(index) = count;
            }
        }
        Some(tally)
    }
}

pub(crate) fn save(deck: &Deck, state: &DeckState) -> Json {
    let card_name = |card: u32| deck.card_details[card as usize].name.as_str();
    let frames = state.frames.iter().map(|frame| {
        object([
            ("stage", deck.stage_name(frame.stage).into()),
            ("deals", frame.deals.into()),
            ("cards", frame.cards.by_name(card_name)),
            ("types", frame.types.by_name(|own| deck.type_name(own))),
        ])
    });
    let waiting = match &state.waiting {
        Waiting::Swipe { card, gate_picks, face_picks } => (
            "showing",
            object([
                ("card", card_name(*card).into()),
                ("gatePicks", gate_picks[..].into()),
                ("facePicks", face_picks[..].into()),
            ]),
        ),
        Waiting::Part(Swiping { card, side, next_statement, was_at_bound }) => (
            "playing",
            object([
                ("card", card_name(*card).into()),
                ("side", side.name().into()),
                ("nextStatement", (*next_statement).into()),
                ("wasAtBound", (*was_at_bound).into()),
            ]),
        ),
        Waiting::Deal => ("", Json::Null),
    };
    object([
        ("frames", frames.collect()),
        ("deals", state.deals.into()),
        ("byStage", state.by_stage.by_name(|stage| deck.stage_name(stage))),
        ("byCard", state.by_card.by_name(card_name)),
        ("byType", state.by_type.by_name(|own| deck.type_name(own))),
        waiting,
    ])
}

pub(crate) fn restore(deck: &Deck, saved: &Json) -> Result<DeckState, Unrestorable> {
    read(deck, saved).ok_or(Unrestorable::Damaged)?.ok_or(Unrestorable::PlaceIsGone)
}

/// The outer `None` is damage, and the inner a place that is gone.
fn read(deck: &Deck, saved: &Json) -> Option<Option<DeckState>> {
    let find_card = |name: &str| deck.card_by_name.get(name).copied();
    let find_stage = |name: &str| deck.stage_by_name.get(name).copied();
    let frames = json::list(&saved["frames"], |frame| {
        let (cards, types) = (
            Tally::from_names(&frame["cards"], find_card)?,
            Tally::from_names(&frame["types"], |name| deck.find_type(name))?,
        );
        let deals = json::count(&frame["deals"])?;
        Some(find_stage(frame["stage"].as_str()?).map(|stage| Frame { stage, deals, cards, types }))
    })?;
    let showing = optional(&saved["showing"], |showing| {
        let picks = |key: &str| json::list(&showing[key], json::count);
        Some((showing["card"].as_str()?, picks("gatePicks")?, picks("facePicks")?))
    })?;
    let playing = optional(&saved["playing"], |playing| {
        let (side, next_statement) = (Side::from_json(&playing["side"])?, json::count(&playing["nextStatement"])?);
        let was_at_bound = playing["wasAtBound"].as_bool()?;
        Some(find_card(playing["card"].as_str()?).map(|card| Swiping { card, side, next_statement, was_at_bound }))
    })?;
    let mut state = DeckState {
        frames: Vec::new(),
        deals: json::count(&saved["deals"])?,
        by_stage: Tally::from_names(&saved["byStage"], find_stage)?,
        by_card: Tally::from_names(&saved["byCard"], find_card)?,
        by_type: Tally::from_names(&saved["byType"], |name| deck.find_type(name))?,
        waiting: Waiting::Deal,
    };
    let (Some(frames), None | Some(Some(_))) = (frames.into_iter().collect(), playing) else { return Some(None) };
    state.frames = frames;
    if let Some(swiping) = playing.flatten() {
        state.waiting = Waiting::Part(swiping);
    } else if let Some((name, gate_picks, face_picks)) = showing {
        // If the card has gone, the stage simply deals another.
        let card = state.frames.last().and_then(|frame| card_at(deck, frame.stage, name));
        state.waiting = card.map_or(Waiting::Deal, |card| Waiting::Swipe { card, gate_picks, face_picks });
    }
    Some(Some(state))
}

/// The card of this name, or one at this stage that is reworded from it.
fn card_at(deck: &Deck, stage: u32, saved_name: &str) -> Option<u32> {
    let piles = || deck.stages[stage as usize].piles.iter().chain(&deck.everywhere);
    match deck.card_by_name.get(saved_name) {
        Some(card) => piles().any(|pile| *pile == deck.cards[*card as usize].pile).then_some(*card),
        None => {
            let cards = piles().flat_map(|pile| &deck.piles[*pile as usize].cards);
            name::reworded(saved_name, cards.map(|card| (deck.card_details[*card as usize].name.as_str(), *card)))
        }
    }
}

//! Writes a game of cards by name, and finds it again in a deck that may have been edited since.

use talefold_core::edition::{gone, loses, rename_hint};
use talefold_core::json::{self, Json, object, optional};
use talefold_core::{Problem, Side, Unrestorable, fingerprint, name, quote};

use crate::program::Deck;
use crate::state::{DeckState, Frame, Swiping, Tally, Waiting};

const MARK: usize = 6;

pub(crate) fn mark(name: &str) -> String {
    format!("{:0MARK$x}", fingerprint([name.as_bytes()]) >> (64 - 4 * MARK))
}

impl Deck {
    /// The names of the cards that have a limit or a cool-off, and no `id`.
    pub(crate) fn counted_cards(&self) -> impl Iterator<Item = (&str, u32)> {
        let cards = self.cards.iter().zip(&self.card_details).zip(0..);
        let counted = cards.filter(|((card, own), _)| card.is_counted() && own.name != own.title);
        counted.map(|((_, own), index)| (own.name.as_str(), index))
    }

    /// The card that a save means by a name. `marks` are those of the deck that the save was made in.
    fn saved_card(&self, name: &str, marks: Option<&str>) -> Option<u32> {
        self.renames.follow(name, |name| self.card_by_name.get(name).copied()).or_else(|| {
            let old = marks?.as_bytes().chunks(MARK);
            let is_new = |own: &str| {
                let own = mark(own);
                old.clone().all(|old| old != own.as_bytes())
            };
            name::reworded(
                name,
                self.counted_cards().filter(|(own, _)| own.len().abs_diff(name.len()) <= name.len() / 3 && is_new(own)),
            )
        })
    }

    fn saved_stage(&self, name: &str) -> Option<u32> {
        self.renames.follow(name, |name| self.stage_by_name.get(name).copied())
    }

    pub(crate) fn stage_name(&self, stage: u32) -> &str {
        &self.stages[stage as usize].name
    }

    pub(crate) fn type_name(&self, own: u32) -> &str {
        &self.types[own as usize].name
    }

    pub(crate) fn find_type(&self, name: &str) -> Option<u32> {
        self.renames.follow(name, |name| self.types.iter().position(|own| own.name == name)).map(|index| index as u32)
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
        ("marks", Some(deck.marks.as_str()).filter(|marks| !marks.is_empty()).into()),
        waiting,
    ])
}

pub(crate) fn restore(deck: &Deck, saved: &Json) -> Result<DeckState, Unrestorable> {
    read(deck, saved).ok_or(Unrestorable::Damaged)?.ok_or(Unrestorable::PlaceIsGone)
}

/// The outer `None` is damage, and the inner a place that is gone.
fn read(deck: &Deck, saved: &Json) -> Option<Option<DeckState>> {
    let find_card = |name: &str| deck.saved_card(name, saved["marks"].as_str());
    let find_stage = |name: &str| deck.saved_stage(name);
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
    match deck.renames.follow(saved_name, |name| deck.card_by_name.get(name)) {
        Some(card) => piles().any(|pile| *pile == deck.cards[*card as usize].pile).then_some(*card),
        None => {
            let cards = piles().flat_map(|pile| &deck.piles[*pile as usize].cards);
            name::reworded(saved_name, cards.map(|card| (deck.card_details[*card as usize].name.as_str(), *card)))
        }
    }
}

pub(crate) fn losses(deck: &Deck, old: &Deck) -> Vec<Problem> {
    let first_card =
        |stage: &crate::program::Stage| Some(*old.piles[*stage.piles.first()? as usize].cards.first()? as usize);
    let stages = old.stages.iter().filter(|stage| deck.saved_stage(&stage.name).is_none()).filter_map(|stage| {
        let card = &old.card_details[first_card(stage)?];
        let new = deck.stages.iter().filter(|own| !own.is_generated() && !old.stage_by_name.contains_key(&*own.name));
        Some(match stage.is_generated() {
            true => gone(card.span, "way to the card", &card.title)
                .hint("Give the card that holds it an `id`, and its words can change."),
            false => gone(card.span, "stage", &stage.name).hint(rename_hint(&stage.name, new.map(|own| &*own.name))),
        })
    });
    let new = deck
        .cards
        .iter()
        .zip(&deck.card_details)
        .filter(|(card, own)| card.is_counted() && !old.card_by_name.contains_key(&own.name));
    let new: Vec<&str> = new.map(|(_, own)| own.name.as_str()).collect();
    // A count that no card could take over is no loss.
    let counted = old.cards.iter().zip(&old.card_details).filter(|(card, _)| card.is_counted() && !new.is_empty());
    let cards = counted.filter(|(_, own)| deck.saved_card(&own.name, Some(&old.marks)).is_none()).map(|(_, own)| {
        let problem =
            loses(own.span, format!("the card {} is gone, so saves forget that it was dealt", quote(&own.title)));
        problem.hint(rename_hint(&own.name, new.iter().copied()))
    });
    stages.chain(cards).collect()
}

//! A compiled deck. Cards, swipers, stages and types are known by their index.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use talefold_core::{FileId, Span, Value, VarId};
use talefold_lang::{Code, Expr, StatementList, Template};

use crate::protocol::Side;

/// The stage that play starts at.
pub(crate) const START: u32 = 0;
/// The swiper of a side that has none.
pub(crate) const BLANK_SWIPER: u32 = 0;

#[derive(Debug)]
pub struct Deck {
    pub(crate) file: FileId,
    pub(crate) code: Code,
    pub(crate) first_values: Vec<(VarId, Value)>,
    pub(crate) meters: Vec<CompiledMeter>,
    /// In file order, each followed by those nested in its left and then its right swiper.
    pub(crate) cards: Vec<Card>,
    /// Apart from the cards, because a deal does not read them.
    pub(crate) card_details: Vec<CardDetails>,
    pub(crate) buckets: Vec<Bucket>,
    pub(crate) swipers: Vec<CompiledSwiper>,
    pub(crate) stages: Vec<Stage>,
    /// The buckets whose cards have no `when`.
    pub(crate) everywhere: Vec<u32>,
    /// Whether those cards wait until a sequence is over. In JSON they do not, as they do not in Dealer.
    pub(crate) keeps_sequences_whole: bool,
    pub(crate) types: Vec<CardType>,
    pub(crate) counter_caps: OnceLock<CounterCaps>,
    pub(crate) classes: Vec<String>,
    /// One for each name with each portrait that a card gives it. A portrait may come with no name.
    pub(crate) speakers: Vec<talefold_compiler::Speaker>,
    pub(crate) renames: talefold_compiler::save_compat::Renames,
    pub(crate) card_by_name: FxHashMap<String, u32>,
    /// The same without capitals or punctuation, for saves of version 1.
    pub(crate) card_by_plain_name: OnceLock<FxHashMap<String, u32>>,
    pub(crate) stage_by_name: FxHashMap<String, u32>,
    pub(crate) status: Option<CardText>,
    pub(crate) reset_text: Option<String>,
    pub(crate) reset_confirm_text: Option<String>,
    /// Each `src` in the deck's HTML as it is written, and its path from the game's folder.
    pub(crate) pictures: Vec<(String, String)>,
}

#[derive(Debug)]
pub(crate) struct Card {
    pub(crate) html: CardText,
    pub(crate) swipers: [u32; 2],
    pub(crate) bucket: u32,
    /// Its place among the bucket's cards.
    pub(crate) position: u32,
    /// Each of these three is 0 for none.
    pub(crate) limit: u32,
    pub(crate) cool: u32,
    /// The `typeCool` of a card that has no type, and so is a type of its own.
    pub(crate) own_type_cool: u32,
    pub(crate) card_type: Option<u32>,
    pub(crate) step: SequenceStep,
    pub(crate) class: u32,
    pub(crate) align: bool,
    pub(crate) image: Option<Box<str>>,
    pub(crate) speaker: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct CardDetails {
    /// What a JavaScript deck and a save of version 1 know it by: its `id`, or else its text and stage.
    pub(crate) name: String,
    pub(crate) has_id: bool,
    /// What people know it by.
    pub(crate) title: String,
    pub(crate) span: Span,
    /// For a hosted deck, the host's number for the object that it was written as.
    pub(crate) source: Option<u32>,
}

impl Card {
    /// Whether saves remember that it was dealt.
    pub(crate) fn is_counted(&self) -> bool {
        self.limit > 0 || self.cool > 0 || self.own_type_cool > 0
    }
}

/// A card's part in a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SequenceStep {
    None,
    /// With the stage of the next step.
    Before(u32),
    Last,
}

/// Cards with the same conditions. They enter a deal or are kept out of it together, so a deal costs by the bucket.
#[derive(Debug)]
pub(crate) struct Bucket {
    pub(crate) conditions: Conditions,
    pub(crate) cards: Vec<u32>,
    /// The sum of the weights before each card, and last the sum of all.
    pub(crate) weight_before: Vec<f64>,
}

/// What the cards of a bucket have in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Conditions {
    /// Empty for every stage.
    pub(crate) stages: Vec<u32>,
    pub(crate) priority: f64,
    /// On the deals in the whole game, in the top frame, and at this stage over all visits.
    pub(crate) windows: [Window; 3],
    /// A type, its limit and its cool-off, if either is set.
    pub(crate) type_rule: Option<(u32, u32, u32)>,
    pub(crate) check: Option<Expr>,
    /// Multiplies the weight of every card.
    pub(crate) scale: Amount,
}

/// For each count of deals, a value past which no card behaves differently. A state key caps the counts there.
#[derive(Debug)]
pub(crate) struct CounterCaps {
    /// For each stage, as in [`Conditions::windows`]. The first is the same in all.
    pub(crate) stages: Vec<[u32; 3]>,
    pub(crate) types: Vec<u32>,
}

/// The least and the most, both allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Window(pub(crate) u32, pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amount {
    Fixed(f64),
    Computed(Expr),
    /// The host's function of this number gives it.
    Host(u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) enum CardText {
    #[default]
    None,
    Written(Template),
    Host(u32),
}

#[derive(Debug, Default)]
pub(crate) struct CompiledSwiper {
    pub(crate) hint: CardText,
    pub(crate) preview: CardText,
    pub(crate) changes: Vec<Change>,
    /// Signs that are shown in place of the real ones; 0 hides one.
    pub(crate) shown_signs: Vec<(Arc<str>, i8)>,
    pub(crate) statements: StatementList,
    pub(crate) callback: Option<u32>,
    pub(crate) pop: u32,
    pub(crate) push: Vec<u32>,
    pub(crate) stage: Option<u32>,
    /// The first stage of its sequence.
    pub(crate) sequence: Option<u32>,
    /// The stages made for the cards inside it, in order.
    pub(crate) nested: Vec<u32>,
    /// `left`, `right` or `next`.
    pub(crate) key: &'static str,
    /// The name of the group that hands it down, unless it is one card's own.
    pub(crate) group: Option<String>,
    pub(crate) span: Option<Span>,
}

/// All that a swiper does to one variable.
#[derive(Debug)]
pub(crate) struct Change {
    pub(crate) variable: VarId,
    pub(crate) name: Arc<str>,
    pub(crate) span: Span,
    pub(crate) plain: Option<Amount>,
    /// With the meter's least and most.
    pub(crate) scaled: Option<(Amount, f64, f64)>,
}

#[derive(Debug)]
pub(crate) struct Stage {
    /// Those made for nested cards start with `!`.
    pub(crate) name: Arc<str>,
    pub(crate) buckets: Vec<u32>,
    /// Whether it is in some swiper's `nested`.
    pub(crate) is_nested: bool,
}

impl Stage {
    pub(crate) fn is_generated(&self) -> bool {
        self.name.starts_with('!')
    }
}

#[derive(Debug)]
pub(crate) struct CardType {
    pub(crate) name: String,
    /// The longest `typeCool` among its cards: how long a deal must be remembered.
    pub(crate) longest_cool: u32,
}

#[derive(Debug)]
pub(crate) struct CompiledMeter {
    pub(crate) name: Arc<str>,
    pub(crate) label: Option<String>,
    pub(crate) icon: String,
    pub(crate) level_source: LevelSource,
}

#[derive(Debug)]
pub(crate) enum LevelSource {
    Ranged(MeterRange),
    /// It has no variable, and this gives its level.
    Level(Amount),
}

#[derive(Debug)]
pub(crate) struct MeterRange {
    pub(crate) variable: VarId,
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) clamp: bool,
    pub(crate) on_empty: Option<u32>,
    pub(crate) on_full: Option<u32>,
}

impl Deck {
    pub(crate) fn ranges(&self) -> impl Iterator<Item = &MeterRange> {
        self.meters
            .iter()
            .filter_map(|meter| if let LevelSource::Ranged(range) = &meter.level_source { Some(range) } else { None })
    }

    pub(crate) fn is_step_of_sequence(&self, stage: u32) -> bool {
        let first = self.stages[stage as usize].buckets.first().map(|bucket| self.buckets[*bucket as usize].cards[0]);
        first.is_some_and(|card| self.cards[card as usize].step != SequenceStep::None)
    }

    pub(crate) fn stage_name(&self, stage: u32) -> &str {
        &self.stages[stage as usize].name
    }

    pub(crate) fn type_name(&self, card_type: u32) -> &str {
        &self.types[card_type as usize].name
    }

    pub(crate) fn find_type(&self, name: &str) -> Option<u32> {
        self.renames
            .follow(name, |name| self.types.iter().position(|card_type| card_type.name == name))
            .map(|index| index as u32)
    }

    /// Empty if it is for every stage.
    pub(crate) fn stages_of(&self, card: u32) -> &[u32] {
        &self.buckets[self.cards[card as usize].bucket as usize].conditions.stages
    }

    pub(crate) fn is_at(&self, card: u32, stage: u32) -> bool {
        self.stages_of(card).is_empty() || self.stages_of(card).contains(&stage)
    }

    /// A card's own text, and then the hint and the preview of each side, in the order that they are worked out. Each has
    /// the side that it belongs to.
    pub(crate) fn texts_of(&self, card: u32) -> impl Iterator<Item = (Option<Side>, &Template)> {
        let (left, right) = (self.swiper(card, Side::Left), self.swiper(card, Side::Right));
        let texts = [
            (None, &self.cards[card as usize].html),
            (Some(Side::Left), &left.hint),
            (Some(Side::Left), &left.preview),
            (Some(Side::Right), &right.hint),
            (Some(Side::Right), &right.preview),
        ];
        texts.into_iter().filter_map(
            |(side, text)| if let CardText::Written(template) = text { Some((side, template)) } else { None },
        )
    }

    pub(crate) fn swiper(&self, card: u32, side: Side) -> &CompiledSwiper {
        &self.swipers[self.cards[card as usize].swipers[side as usize] as usize]
    }
}

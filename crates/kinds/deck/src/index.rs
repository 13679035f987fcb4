//! A deck's stages and the ways between them, for editors.
//!
//! The stages that are made for nested cards count as part of the one that leads to them. What can happen at any stage
//! is drawn from the first.

use rustc_hash::FxHashSet;
use talefold_compiler::index::{Destination, Index, LinkKind, Noun, SymbolId};
use talefold_core::Span;

use crate::program::{CardText, Deck, START, SequenceStep};
use crate::protocol::Side;

impl Deck {
    /// `top` is the start of its file.
    pub(crate) fn add_to(&self, index: &mut Index, top: Span) {
        let start = index.named(Noun::Stage, &self.stages[START as usize].name);
        index.symbols[start].rename_blocker = Some("a deck always starts at the stage `start`");
        index.start("deck", Some(start));
        self.add_speakers(index);
        for card in &self.card_details {
            index.defined_at(Noun::Card, &card.title, Span { end: card.span.start, ..card.span });
        }
        for (number, stage) in (0..).zip(&self.stages).filter(|(_, stage)| !stage.is_generated()) {
            let from = index.named(Noun::Stage, &stage.name);
            let buckets = stage.buckets.iter().chain(self.everywhere.iter().filter(|_| number == START));
            let count: usize = buckets.clone().map(|bucket| self.buckets[*bucket as usize].cards.len()).sum();
            index.symbols[from].detail = format!("{count} card{}", if count == 1 { "" } else { "s" });
            self.link_cards(from, buckets.copied().collect(), index);
        }
        index.symbols[start].defined.get_or_insert(top);
        for range in self.ranges() {
            for (stage, words) in [(range.on_empty, "a meter is empty"), (range.on_full, "a meter is full")] {
                let Some(stage) = stage else { continue };
                let to = index.named(Noun::Stage, &self.stages[stage as usize].name);
                index.link(start, Destination::Place(to), LinkKind::Checked, words);
            }
        }
    }

    fn add_speakers(&self, index: &mut Index) {
        for speaker in self.speakers.iter().filter(|speaker| !speaker.name.is_empty()) {
            let symbol = index.named(Noun::Speaker, &speaker.name);
            index.symbols[symbol].rename_blocker = Some("a deck's cards have it too, where a rename cannot follow it");
        }
        if let Some(part) = index.parts.last_mut() {
            part.speakers.clone_from(&self.speakers);
        }
    }

    fn link_cards(&self, from: SymbolId, mut buckets: Vec<u32>, index: &mut Index) {
        let mut entered = FxHashSet::default();
        while let Some(bucket) = buckets.pop().map(|bucket| &self.buckets[bucket as usize]) {
            for (card, side) in bucket.cards.iter().flat_map(|card| Side::BOTH.map(|side| (*card, side))) {
                let swiper = self.swiper(card, side);
                let words = if let CardText::Written(hint) = &swiper.hint { self.code.fixed_text(hint) } else { None };
                let words = words.unwrap_or_default();
                swiper.statements.iter().for_each(|statement| statement.link(from, words, index));
                let next =
                    if let SequenceStep::Before(next) = self.cards[card as usize].step { Some(next) } else { None };
                let onward = swiper.stage.into_iter().chain(swiper.sequence).chain(next);
                let onward = onward.map(|stage| (stage, LinkKind::checked_if(bucket.conditions.check.is_some())));
                for (number, link_kind) in onward.chain(swiper.push.iter().map(|stage| (*stage, LinkKind::Returns))) {
                    let stage = &self.stages[number as usize];
                    if !stage.is_generated() {
                        let to = index.named(Noun::Stage, &stage.name);
                        index.link(from, Destination::Place(to), link_kind, words);
                    } else if entered.insert(number) {
                        buckets.extend(&stage.buckets);
                    }
                }
            }
        }
    }
}

//! Makes one card of each that is written, with what it inherits, and puts it in a bucket with its like.

use talefold_compiler::document::{Data, Node};
use talefold_compiler::{Problem, html};
use talefold_core::media::Medium;
use talefold_core::name::ellipsize;
use talefold_core::{Span, Value, fingerprint, quote};

use super::keys::{self, CODE, Properties, SOURCE};
use super::{DeckBuilder, Origin};
use crate::deal::HEAVIEST;
use crate::forms::{CARD, WINDOW_KEYS};
use crate::identity::saved_words;
use crate::program::{
    Amount, BLANK_SWIPER, Bucket, Card, CardDetails, CardText, CardType, Conditions, SequenceStep, Window,
};

const SIDES: [&str; 3] = ["left", "right", "next"];

/// What surrounds a card.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    /// What the groups round it hand down, but for swipers.
    inherited: Properties<'a>,
    /// The nearest group's `left`, `right` and `next`.
    swipers: [Option<InheritedSwiper<'a>>; 3],
    /// The stage made for it, if it is nested in a swiper and no `when` has been written since.
    generated: Option<u32>,
    step: SequenceStep,
}

/// A swiper, and what its own nested cards inherit: the groups round the place where it is written.
#[derive(Clone)]
pub(super) struct InheritedSwiper<'a> {
    pub(super) written: &'a Node,
    pub(super) scope: std::rc::Rc<Scope<'a>>,
    /// What holds it, to name its stages by.
    pub(super) holder: String,
    pub(super) is_from_group: bool,
}

impl<'a> Scope<'a> {
    /// For the cards nested in a swiper that is written here. A swiper that itself holds cards is not handed down to
    /// them.
    pub(super) fn nested(&self, stage: u32, step: SequenceStep) -> Scope<'a> {
        let mut inherited = self.inherited.clone();
        inherited.remove("when");
        let swipers =
            self.swipers.clone().map(|swiper| swiper.filter(|swiper| !super::swipers::holds_cards(swiper.written)));
        Scope { inherited, swipers, generated: Some(stage), step }
    }

    /// For the cards of a group that has these properties.
    pub(super) fn inside(&self, mut group: Properties<'a>) -> Scope<'a> {
        let holder = group
            .remove("id")
            .or(group.get("type"))
            .or(group.get("when"))
            .and_then(keys::text)
            .unwrap_or_else(|| "group".to_owned());
        let written = SIDES.map(|side| group.remove(side));
        group.remove("cards");
        group.inherit(&self.inherited);
        let mut scope = Scope { inherited: group, ..self.clone() };
        let hand_down = |scope: &Scope<'a>, written| InheritedSwiper {
            written,
            scope: scope.clone().into(),
            holder: holder.clone(),
            is_from_group: true,
        };
        // Those that hold no cards first, so that the nested cards of those that do can inherit them.
        for holds_cards in [false, true] {
            for (slot, written) in written.iter().enumerate() {
                if let Some(written) = written.filter(|written| super::swipers::holds_cards(written) == holds_cards) {
                    scope.swipers[slot] = Some(hand_down(&scope, written));
                }
            }
        }
        scope
    }
}

impl DeckBuilder<'_, '_> {
    pub(super) fn all_cards(&mut self, set: &Node) {
        self.card_set(
            set,
            &Scope {
                inherited: Properties::default(),
                swipers: [None, None, None],
                generated: None,
                step: SequenceStep::None,
            },
        );
        if self.deck.cards.is_empty() {
            self.report(
                Problem::warning("no-cards", set.span, "there are no cards here, so the game ends at once")
                    .hint("Write one: any text in quotes is a card."),
            );
        }
    }

    pub(super) fn card_set<'a>(&mut self, set: &'a Node, scope: &Scope<'a>) {
        match &set.data {
            Data::List(sets) => sets.iter().for_each(|set| self.card_set(set, scope)),
            Data::Object(fields) if self.function(set).is_none() => {
                let properties = self.card_properties(fields, scope);
                match properties.get("cards") {
                    Some(cards) => self.card_set(cards, &scope.inside(properties)),
                    None => self.card(properties, set.span, scope),
                }
            }
            Data::Text(_) | Data::Number(_) | Data::Object(_) => {
                let mut properties = Properties::default();
                properties.set("html", set);
                self.card(properties, set.span, scope);
            }
            Data::Null | Data::Bool(_) => {
                self.report(
                    Problem::warning("type", set.span, "this is not a card, so it is left out")
                        .hint(r#"A card is text in quotes, or an object such as `{"html": "Hello."}`."#),
                );
            }
        }
    }

    pub(super) fn card_properties<'a>(
        &mut self,
        fields: &'a [talefold_compiler::document::Field],
        scope: &Scope,
    ) -> Properties<'a> {
        let properties = Properties::of(fields, &CARD, self.compiler.loader);
        if let Some(when) = properties.get("when").filter(|_| scope.generated.is_some()) {
            let problem = Problem::warning(
                "nested-when",
                when.span,
                "this card is inside a swiper, but its `when` puts it somewhere else",
            );
            self.report(problem.hint("Take the `when` away, and it will follow the swipe."));
        }
        properties
    }

    fn card<'a>(&mut self, written_keys: Properties<'a>, span: Span, scope: &Scope<'a>) {
        let mut properties = written_keys.clone();
        properties.inherit(&scope.inherited);
        let index = self.deck.cards.len() as u32;
        let stages =
            properties.get("when").map_or_else(|| scope.generated.into_iter().collect(), |when| self.when(when));
        let (details, holder) = self.details(&properties, &stages, span);
        self.deck.card_by_name.insert(details.name.clone(), index);
        self.deck.card_details.push(details);

        let card_type = properties
            .text("type", self.compiler.loader)
            .filter(|name| !name.is_empty())
            .map(|name| self.card_type(name));
        let [limit, cool, type_limit, type_cool] = ["limit", "cool", "typeLimit", "typeCool"]
            .map(|key| properties.count(key, f64::ceil, self.compiler.loader));
        let type_rule =
            card_type.filter(|_| type_limit > 0 || type_cool > 0).map(|index| (index, type_limit, type_cool));
        if let Some(of_type) = card_type.map(|of_type| &mut self.deck.types[of_type as usize]) {
            of_type.longest_cool = of_type.longest_cool.max(type_cool);
        }
        // A card with no type is a type of its own.
        let (own_type_limit, own_type_cool) = if card_type.is_none() { (type_limit, type_cool) } else { (0, 0) };
        let limit = [limit, own_type_limit].into_iter().filter(|limit| *limit > 0).min().unwrap_or(0);
        let (bucket, position) = self.put_in_bucket(index, &properties, stages, type_rule);
        let card = Card {
            html: properties.get("html").map_or(CardText::None, |html| self.words(html, "html", true)),
            swipers: [BLANK_SWIPER; 2],
            bucket,
            position,
            limit,
            cool,
            own_type_cool,
            card_type,
            step: scope.step,
            class: self.class(&properties),
            align: properties
                .get("align")
                .is_some_and(|align| keys::truth(align) != Some(false) && align.as_number() != Some(0.0)),
            image: properties.get("image").and_then(|image| self.image(image)),
            speaker: self.speaker(&properties),
        };
        self.deck.cards.push(card);

        // Last, so that the card is numbered before those nested in it.
        let mut here = None;
        let mut swiper = |slot: usize| match written_keys.raw(SIDES[slot]) {
            Some(written) => Some(InheritedSwiper {
                written,
                scope: here.get_or_insert_with(|| std::rc::Rc::new(scope.clone())).clone(),
                holder: holder.clone(),
                is_from_group: false,
            }),
            None => scope.swipers[slot].clone(),
        };
        let [left, right, next] = [0, 1, 2].map(|slot| {
            swiper(slot).filter(|swiper| !matches!(swiper.written.data, Data::Null)).zip(Some(SIDES[slot]))
        });
        for (side, swiper) in [left.or(next.clone()), right.or(next)].into_iter().enumerate() {
            self.deck.cards[index as usize].swipers[side] =
                swiper.map_or(BLANK_SWIPER, |(swiper, key)| self.swiper(&swiper, key));
        }
    }

    /// The card's names, and a short one for the stages that its swipers make.
    fn details(&mut self, properties: &Properties, stages: &[u32], span: Span) -> (CardDetails, String) {
        let source = properties.get(SOURCE).and_then(Node::as_number).map(|source| source as u32);
        if let Some(id) = properties.text("id", self.compiler.loader).filter(|id| !id.is_empty()) {
            if let Some(first) = self.deck.card_by_name.get(&id).filter(|_| self.origin != Origin::Host) {
                let problem = Problem::warning(
                    "duplicate-id",
                    properties.get("id").map_or(span, |id| id.span),
                    format!("another card has the id {}", quote(&id)),
                );
                self.report(
                    problem
                        .note(self.deck.card_details[*first as usize].span, "the first is here")
                        .hint("Give each its own, so that saves can tell them apart."),
                );
            }
            let name = self.distinct(id);
            return (CardDetails { title: name.clone(), name: name.clone(), has_id: true, span, source }, name);
        }
        let source_code = |html: &Node| {
            let code = html.as_fields()?.iter().find(|field| field.key == CODE)?.value.as_snippet()?;
            Some(format!("function {:x}", fingerprint([code.text.as_bytes()])))
        };
        let text = properties.get("html").and_then(|html| keys::text(html).or_else(|| source_code(html)));
        let text = text.unwrap_or_default();
        let words = saved_words(&text);
        let stage_names: Vec<&str> = stages.iter().map(|stage| self.deck.stage_name(*stage)).collect();
        let name =
            self.distinct(format!("{} @{}", if words.is_empty() { &text } else { &words }, stage_names.join(" ")));

        let holder = format!("{} {:04x}", ellipsize(&words, 20), fingerprint([name.as_bytes()]) >> 48);
        let title = if text.contains('&') { html::paragraphs(&text).join(" ") } else { words };
        (CardDetails { title: ellipsize(&title, 60), name, has_id: false, span, source }, holder)
    }

    fn card_type(&mut self, name: String) -> u32 {
        *self.types.entry(name.clone()).or_insert_with(|| {
            self.deck.types.push(CardType { name, longest_cool: 0 });
            self.deck.types.len() as u32 - 1
        })
    }

    fn class(&mut self, properties: &Properties) -> u32 {
        let Some(class) = properties.text("cssClass", self.compiler.loader).filter(|class| !class.is_empty()) else {
            return 0;
        };
        let classes = &mut self.deck.classes;
        *self.classes.entry(class).or_insert_with_key(|class| {
            classes.push(class.clone());
            classes.len() as u32 - 1
        })
    }

    fn image(&mut self, written: &Node) -> Option<Box<str>> {
        let (loader, origin) = (&mut *self.compiler.loader, self.origin);
        let find = || {
            let found = match keys::text(written) {
                Some(path) if path.is_empty() => return None,
                Some(path) if origin == Origin::Host => Ok(path),
                Some(path) => loader.media(Medium::Picture, &path, written.span),
                None => Err(keys::wrong(written, "image", "the name of a picture", "\"cook.png\"")),
            };
            loader.accept(found).map(Box::from)
        };
        self.images.entry(written.span).or_insert_with(find).clone()
    }

    /// Returns the bucket, and the card's place in it.
    fn put_in_bucket(
        &mut self,
        card: u32,
        properties: &Properties,
        stages: Vec<u32>,
        type_rule: Option<(u32, u32, u32)>,
    ) -> (u32, u32) {
        let windows = WINDOW_KEYS.map(|[least, most]| {
            let last = properties.count(most, f64::floor, self.compiler.loader);
            let first = properties.count(least, f64::ceil, self.compiler.loader);
            if let Some(written) = properties.get(most).filter(|_| (1..first).contains(&last)) {
                let message = format!("`{most}` is below `{least}`, so the card is never dealt");
                self.report(Problem::warning("range", written.span, message).hint("Swap the two."));
            }
            Window(first, if last == 0 { u32::MAX } else { last })
        });
        let (check, may_pass) = self.card_check(properties.get("if"));
        let (weight, is_own_weight) =
            properties.raw("weight").map_or((Amount::Fixed(1.0), false), |weight| self.weight(weight));
        let (scale, weight) = match weight {
            Amount::Fixed(weight) if weight > 0.0 && may_pass => (Amount::Fixed(1.0), weight.min(HEAVIEST)),
            computed @ (Amount::Computed(_) | Amount::Host(_)) if may_pass => (computed, 1.0),
            _ => (Amount::Fixed(0.0), 1.0),
        };
        let priority = properties.number("priority", self.compiler.loader).unwrap_or(0.0) + 0.0;
        let conditions = Conditions { stages, priority, windows, type_rule, check: check.map(|(expr, _)| expr), scale };
        // What can differ each time that it is asked must be asked of each card.
        let is_alone = is_own_weight || check.is_some_and(|(_, is_random)| is_random);
        let written_at = |key: &str| properties.get(key).map_or(0, |value| u64::from(value.span.start));
        let scale_key = if let Amount::Fixed(scale) = scale { scale.to_bits() } else { written_at("weight") };
        let mut key =
            vec![if is_alone { card.into() } else { u64::MAX }, priority.to_bits(), written_at("if"), scale_key];
        let (card_type, limit, cool) = type_rule.unwrap_or((u32::MAX, 0, 0));
        key.extend(
            windows
                .iter()
                .flat_map(|window| [window.0, window.1])
                .chain([card_type, limit, cool])
                .chain(conditions.stages.iter().copied())
                .map(u64::from),
        );

        let deck = &mut self.deck;
        let index = *self.buckets.entry(key).or_insert_with(|| {
            let index = deck.buckets.len() as u32;
            conditions.stages.iter().for_each(|stage| deck.stages[*stage as usize].buckets.push(index));
            deck.everywhere.extend(conditions.stages.is_empty().then_some(index));
            deck.buckets.push(Bucket { conditions, cards: Vec::new(), weight_before: vec![0.0] });
            index
        });
        let bucket = &mut deck.buckets[index as usize];
        bucket.weight_before.push(bucket.weight_before[bucket.cards.len()] + weight);
        bucket.cards.push(card);
        (index, bucket.cards.len() as u32 - 1)
    }

    /// The compiled `if`, and false if it is plainly `false`.
    fn card_check(&mut self, written: Option<&Node>) -> (Option<(talefold_lang::Expr, bool)>, bool) {
        let Some(written) = written else { return (None, true) };
        match (written.as_snippet(), Value::from_json(&written.to_json())) {
            (Some(source), _) if source.trim().is_empty() => (None, true),
            (Some(source), _) => (self.expression(source, None), true),
            (None, Value::Json(_)) => {
                self.report(keys::wrong(written, "if", "a check in quotes", "\"gold > 3\""));
                (None, true)
            }
            (None, constant) => (None, constant.holds()),
        }
    }

    fn weight(&mut self, written: &Node) -> (Amount, bool) {
        self.amount(written, "a weight").unwrap_or_else(|| {
            let problem =
                Problem::warning("type", written.span, "this weight is not a number, so the card is never dealt");
            self.report(problem.hint(r#"Write a number, or an expression in quotes such as `"gold / 10"`."#));
            (Amount::Fixed(0.0), false)
        })
    }
}

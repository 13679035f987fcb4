//! A deck whose host has functions in it, played one step at a time.
//!
//! Wherever a function is due, the step halts and the host calls it, so nothing is borrowed while the host's code runs
//! and it may call back in. The host holds all of the state, and sends what each step needs; its functions may have
//! changed any of it. In the deck's JSON, a function is `{"$call": n}`. The shapes are in
//! `web/src/library/compiledDeck.ts`.

use talefold_compiler::{Loader, MemoryFiles, Sources, TypeSet, Variables};
use talefold_core::json::{self, Json, object};
use talefold_core::{Chance, Discard, Fault, OwnInput, ReplayChance, Rng, Stop, Turn, Value};

use crate::compile::compile;
use crate::face::with_env;
use crate::program::{Amount, CardText, Deck};
use crate::protocol::{Side, Swipe};
use crate::read::Origin;
use crate::state::{DeckState, StageFrame, Swiping, Tally};
use crate::swipe::StageChange;

pub struct HostedDeck {
    deck: Deck,
    variables: Variables,
    sources: Sources,
    rng: Rng,
}

impl HostedDeck {
    pub fn compile(text: &str, seed: u64) -> Result<HostedDeck, String> {
        let files = MemoryFiles::from_iter([("deck.json", text)]);
        let mut loader = Loader::new(&files);
        let root = crate::read::read("deck.json", None, Origin::Host, &mut loader);
        let deck = root.and_then(|root| compile(&root, Origin::Host, &mut loader));
        let loaded = loader.finish();
        let errors = loaded.diagnostics.iter().filter(|found| !found.playable);
        let errors: Vec<String> = errors.map(|found| format!("{}. {}", found.message, found.hint)).collect();
        let deck = deck.filter(|_| errors.is_empty()).ok_or_else(|| errors.join("\n"))?;
        Ok(HostedDeck { deck, variables: loaded.variables, sources: loaded.sources, rng: Rng::seeded(seed) })
    }

    /// Takes one step, named by the request's `step`.
    pub fn ask(&mut self, request: &Json) -> Result<Json, String> {
        let mut vars: Vec<Value> = self.variables.list.iter().map(|variable| variable.blank.clone()).collect();
        for (value, variable) in vars.iter_mut().zip(&self.variables.list) {
            if let Some(given) = request["vars"].get(&variable.name).filter(|given| !given.is_null()) {
                // A page may have taken a number from a form or an address, as text.
                let number = given.as_str().and_then(|text| text.trim().parse::<f64>().ok());
                let number = number.filter(|number| number.is_finite() && variable.types == TypeSet::NUMBER);
                let list = || Value::from_json(given).to_list().filter(|_| variable.types == TypeSet::LIST);
                *value = number.map(Value::Number).or_else(list).unwrap_or_else(|| Value::from_json(given));
            }
        }
        let card = json::count(&request["card"]).filter(|card| (*card as usize) < self.deck.cards.len());
        let answer = match (request["step"].as_str(), card, Side::from_json(&request["side"]).ok()) {
            (Some("describe"), ..) => Ok(self.describe()),
            (Some("levels"), ..) => {
                Ok(self.deck.meters.iter().map(|meter| self.deck.level(&meter.level_source, &vars)).collect())
            }
            (Some("weigh"), ..) => self.weigh(request, &vars),
            (Some("deal"), ..) => self.deal(request, &vars),
            (Some("show"), Some(card), _) => self.show(card, request, &vars),
            (Some("pay"), Some(card), Some(side)) => self.pay(card, side, request, vars),
            (Some("move"), Some(card), Some(side)) => Ok(self.plan_move(card, side, request, vars)),
            _ => return Err("the engine was asked for something that it does not know".to_owned()),
        };
        answer.map_err(|fault| {
            let (span, message, hint) = (fault.span, &fault.message, &fault.hint);
            format!("{message}, in `{}`. {hint}", self.sources.locate(span).excerpt[1])
        })
    }

    fn describe(&self) -> Json {
        let deck = &self.deck;
        let words =
            |words: &CardText| if let CardText::Host(function) = words { Json::from(*function) } else { Json::Null };
        let cards = (0..).zip(&deck.cards).zip(&deck.card_details).map(|((index, card), details)| {
            let [left, right] = Side::BOTH.map(|side| {
                let swiper = deck.swiper(index, side);
                let amounts =
                    swiper.changes.iter().flat_map(|change| [change.plain, change.scaled.map(|(scaled, ..)| scaled)]);
                let amounts = amounts
                    .filter_map(|amount| if let Some(Amount::Host(function)) = amount { Some(function) } else { None });
                object([
                    ("hint", words(&swiper.hint)),
                    ("preview", words(&swiper.preview)),
                    ("amounts", amounts.collect()),
                    ("cb", swiper.callback.into()),
                ])
            });
            let text = match &card.html {
                CardText::Written(template) => deck.code.fixed_text(template),
                CardText::None => Some(""),
                CardText::Host(_) => None,
            };
            let conditions = &deck.buckets[card.bucket as usize].conditions;
            let when = conditions.stages.iter().map(|stage| deck.stage_name(*stage)).collect();
            object([
                ("name", details.name.as_str().into()),
                ("text", text.into()),
                ("source", details.source.into()),
                ("html", words(&card.html)),
                ("when", when),
                ("left", left),
                ("right", right),
            ])
        });
        let first_values = deck
            .first_values
            .iter()
            .map(|(variable, value)| (self.variables.list[variable.index()].name.as_str(), value.to_json()));
        let cools = deck
            .cards
            .iter()
            .flat_map(|card| [card.cool, card.own_type_cool])
            .chain(deck.types.iter().map(|card_type| card_type.longest_cool));
        object([
            ("cards", cards.collect()),
            ("variables", self.variables.list.iter().map(|variable| variable.name.as_str()).collect()),
            ("firstValues", first_values.collect()),
            ("stages", deck.stages.iter().map(|stage| &*stage.name).collect()),
            ("longestCool", cools.max().unwrap_or(0).into()),
            ("weighs", deck.buckets.iter().any(|bucket| matches!(bucket.conditions.scale, Amount::Host(_))).into()),
        ])
    }

    /// A name that no card or swiper has is the host's own stage, where only cards without `when` are dealt.
    fn stage(&self, name: &Json) -> u32 {
        let found = name.as_str().and_then(|name| self.deck.stage_by_name.get(name));
        found.copied().unwrap_or(self.deck.stages.len() as u32 - 1)
    }

    /// The top frame and the counts, from the host's own record of them.
    fn state(&self, request: &Json) -> DeckState {
        let (deck, count) = (&self.deck, |key: &str| json::count(&request[key]).unwrap_or(0));
        let is_card = |card: &u32| (*card as usize) < deck.cards.len();
        let recent =
            json::list(&request["recent"], |card| Some(json::count(card).unwrap_or(u32::MAX))).unwrap_or_default();
        let mut frame = StageFrame::at(self.stage(&request["stage"]));
        frame.deals = count("dealsInFrame").saturating_sub(recent.len() as u32);
        for card in recent {
            if is_card(&card) { frame.record(deck, card) } else { frame.deals = frame.deals.saturating_add(1) }
        }
        let counts = |key: &str| tuple_vec_map::deserialize(&request[key]).unwrap_or_default();
        DeckState {
            deals: count("deals"),
            by_stage: Tally(vec![(frame.stage, count("dealsAtStage"))]),
            by_card: Tally::from_names(counts("byCard"), |number| number.parse().ok().filter(is_card)),
            by_type: Tally::from_names(counts("byType"), |name| deck.find_type(name)),
            frames: vec![frame],
            ..DeckState::new()
        }
    }

    /// The weight functions that the deal needs. The generator is left where it was, so the deal sees the same picks.
    fn weigh(&self, request: &Json, vars: &[Value]) -> Result<Json, Fault> {
        let (state, mut due) = (self.state(request), Vec::new());
        let mut note = |function| {
            due.push(function);
            1.0
        };
        with_env(vars, &mut self.rng.clone(), |env| self.deck.find_candidates(&state, env, &mut note, |_, _| {}))?;
        Ok(due.into())
    }

    fn deal(&mut self, request: &Json, vars: &[Value]) -> Result<Json, Fault> {
        let state = self.state(request);
        let draw = with_env(vars, &mut self.rng, |env| {
            self.deck.find_candidates(&state, env, &mut results(request), |_, _| {})
        })?;
        if draw.is_empty() {
            return Ok(Json::Null);
        }
        let index = self.rng.weighted(&draw);
        let card = &self.deck.cards[index as usize];
        Ok(object([
            ("card", index.into()),
            ("isLimited", (card.limit > 0).into()),
            ("type", card.card_type.map(|card_type| self.deck.type_name(card_type)).into()),
        ]))
    }

    fn show(&mut self, card: u32, request: &Json, vars: &[Value]) -> Result<Json, Fault> {
        let (mut shown, mut amounts) = (Swipe::default(), [Vec::new(), Vec::new()]);
        let mut chance = ReplayChance::new(&[], Some(&mut self.rng));
        with_env(vars, &mut chance, |env| self.deck.show(card, env, &mut results(request), &mut shown))?;
        with_env(vars, &mut ReplayChance::new(&chance.picks, None), |env| {
            self.deck.amounts(card, env, &mut results(request), |side, _, amount| amounts[side as usize].push(amount))
        })?;
        let [left, right] = Side::BOTH.map(|side| {
            let crate::protocol::Swiper { hint, preview, meters, .. } = shown.side(side);
            let meters = meters.iter().map(|(name, sign)| (&**name, *sign)).collect();
            object([
                ("hint", hint[..].into()),
                ("preview", preview[..].into()),
                ("meters", meters),
                ("amounts", amounts[side as usize][..].into()),
            ])
        });
        let (html, class) = (shown.html.into(), shown.css_class.into());
        Ok(object([
            ("html", html),
            ("cssClass", class),
            ("align", shown.align.into()),
            ("image", shown.image.into()),
            ("speaker", shown.speaker.into()),
            ("portrait", shown.portrait.into()),
            ("left", left),
            ("right", right),
        ]))
    }

    fn pay(&mut self, card: u32, side: Side, request: &Json, mut vars: Vec<Value>) -> Result<Json, Fault> {
        let (before, amounts) = (vars.clone(), json::list(&request["amounts"], Json::as_f64).unwrap_or_default());
        let mut swiping = self.deck.pay(card, side, &amounts, &mut vars);
        let stop = self.deck.run_statements(&mut swiping, &mut Turn::new(&mut vars, &mut self.rng, &mut Discard))?;
        let outcome = if let Some(Stop::End(outcome)) = stop { Json::from(&*outcome) } else { Json::Null };
        Ok(object([
            ("vars", self.changed(&before, &vars)),
            ("wasAtBound", swiping.was_at_bound.into()),
            ("outcome", outcome),
        ]))
    }

    fn plan_move(&self, card: u32, side: Side, request: &Json, mut vars: Vec<Value>) -> Json {
        let frames = json::list(&request["stages"], |name| Some(StageFrame::at(self.stage(name)))).unwrap_or_default();
        let (before, swiping) =
            (vars.clone(), Swiping { card, side, next_statement: 0, was_at_bound: request["wasAtBound"] == true });
        self.deck.clamp_meters(&mut vars);
        let StageChange { kept, pushed } = self.deck.plan_move(&frames, swiping, &vars);
        let pushed = pushed.into_iter().map(|stage| self.deck.stage_name(stage)).collect();
        object([("vars", self.changed(&before, &vars)), ("kept", kept.into()), ("pushed", pushed)])
    }

    fn changed(&self, before: &[Value], after: &[Value]) -> Json {
        let all = self.variables.list.iter().zip(before.iter().zip(after));
        all.filter(|(_, (before, after))| before != after)
            .map(|(variable, (_, after))| (variable.name.as_str(), after.to_json()))
            .collect()
    }
}

/// What the host's functions returned, in the order that they were due. Anything but a number counts as 0.
fn results(request: &Json) -> impl FnMut(u32) -> f64 {
    let mut results = request["results"].as_array().into_iter().flatten();
    move |_| results.next().and_then(Json::as_f64).unwrap_or(0.0)
}

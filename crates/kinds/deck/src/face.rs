//! Works out what a card shows and what each side would pay, and what the meters read.

use std::collections::BTreeMap;
use std::sync::Arc;

use smallvec::SmallVec;
use talefold_compiler::{Speaker, html};
use talefold_core::decimal::sum;
use talefold_core::{Chance, Fault, ReplayChance, TagValue, Turn, Value, shortened};
use talefold_lang::{Counters, Env, NoCounters, Variations};
use talefold_messages::message;

use crate::deal::{Host, no_host};
use crate::program::{CardText, Change, CompiledSwiper, Deck, LevelSource};
use crate::protocol::{Dashboard, Gauge, Meter, Side, Swipe, Swiper};
use crate::state::{DeckState, Waiting};

/// Runs `work` with fuel of its own, so that a card reads the same however long the way to it was.
pub(crate) fn with_env<T>(vars: &[Value], chance: &mut dyn Chance, work: impl FnOnce(&mut Env) -> T) -> T {
    with_variations(vars, chance, &NoCounters, work)
}

/// As [`with_env`], for work that writes out a card's text.
fn with_variations<T>(
    vars: &[Value],
    chance: &mut dyn Chance,
    variations: &dyn Counters,
    work: impl FnOnce(&mut Env) -> T,
) -> T {
    work(&mut Env::new(vars, chance, variations, &mut { Turn::FUEL }))
}

impl Deck {
    /// Makes the card's random picks, after any `earlier` ones, and finds any fault in it.
    pub(crate) fn prepare_face(
        &self,
        card: u32,
        earlier: &[u32],
        variations: &mut Variations,
        turn: &mut Turn,
    ) -> Result<Vec<u32>, Fault> {
        if self.code.has_selections() {
            self.texts_of(card).for_each(|(_, text)| variations.prepare(&self.code, text, turn.chance));
        }
        let mut chance = ReplayChance::new(earlier, Some(turn.chance));
        with_variations(turn.vars, &mut chance, variations, |env| {
            self.amounts(card, env, &mut no_host, |_, _, _| {})?;
            for (_, text) in self.texts_of(card).filter(|(_, text)| !text.is_fixed()) {
                self.code.dry_run(text, env)?;
            }
            Ok::<_, Fault>(())
        })?;
        Ok(chance.picks)
    }

    /// Gives what each change of this side comes to, and moves on the varying text of the card and of that side.
    #[inline]
    pub(crate) fn take_side(
        &self,
        (card, side): (u32, Side),
        picks: &[u32],
        variations: &mut Variations,
        vars: &[Value],
    ) -> Result<SmallVec<[f64; 4]>, Fault> {
        let (mut amounts, mut shown) = (SmallVec::new(), Vec::new());
        with_variations(vars, &mut ReplayChance::new(picks, None), variations, |env| {
            self.amounts(card, env, &mut no_host, |paying, _, amount| {
                if paying == side {
                    amounts.push(amount);
                }
            })?;
            if self.code.has_selections() {
                // The other side's text is worked out too, so that the picks fall in the same places.
                for (owner, text) in self.texts_of(card) {
                    shown.extend(
                        Some(self.code.dry_run(text, env)?).filter(|_| owner.is_none_or(|owner| owner == side)),
                    );
                }
            }
            Ok::<_, Fault>(())
        })?;
        shown.iter().for_each(|text| variations.advance(&self.code, text));
        Ok(amounts)
    }

    /// Calls `found` with each change of each side, and how much it comes to.
    #[inline]
    pub(crate) fn amounts<'a>(
        &'a self,
        card: u32,
        env: &mut Env,
        host: Host,
        mut found: impl FnMut(Side, &'a Change, f64),
    ) -> Result<(), Fault> {
        for side in Side::BOTH {
            for change in &self.swiper(card, side).changes {
                let value = env.vars[change.variable.index()].number_or_zero();
                let mut amount = change.plain.map_or(Ok(0.0), |plain| self.amount(plain, env, host))?;
                if let Some((scaled, min, max)) = change.scaled {
                    let scaled = self.amount(scaled, env, host)?;
                    let room = if scaled > 0.0 { sum(max, -value) } else { sum(value, -min) };
                    amount = sum(amount, scaled * room / (max - min));
                }
                if !(value + amount).is_finite() {
                    let message = message!(deck_reward_too_large, variable = shortened(&change.name));
                    return Err(Fault::new(change.span, message, message!(deck_reward_too_large_hint)));
                }
                found(side, change, amount);
            }
        }
        Ok(())
    }

    pub(crate) fn current_card(&self, state: &DeckState, vars: &[Value]) -> Box<Swipe> {
        let mut shown = Box::<Swipe>::default();
        if let Waiting::Swipe { card, face_picks, .. } = &state.waiting {
            // The same variables and picks passed in `prepare_face`, so this cannot fault.
            let _ = with_variations(vars, &mut ReplayChance::new(face_picks, None), &state.variations, |env| {
                self.show(*card, env, &mut no_host, &mut shown)
            });
        }
        shown.meters = self
            .meters
            .iter()
            .map(|meter| Meter { name: meter.name.clone(), level: self.level(&meter.level_source, vars) })
            .collect();
        shown
    }

    /// Goes through the card in the same order as `prepare_face`, so that the picks fall in the same places.
    pub(crate) fn show(&self, index: u32, env: &mut Env, host: Host, shown: &mut Swipe) -> Result<(), Fault> {
        self.amounts(index, env, host, |side, change, amount| {
            let side = if side == Side::Left { &mut shown.left } else { &mut shown.right };
            side.meters.extend((amount != 0.0).then(|| (change.name.clone(), amount.signum() as i8)));
        })?;
        let card = &self.cards[index as usize];
        shown.html = self.words(&card.html, env, true, &mut shown.tags)?;
        (shown.css_class, shown.align) = (self.classes[card.class as usize].clone(), card.align);
        shown.image = card.image.as_deref().map(String::from);
        if let Some(speaker) = card.speaker.map(|speaker| &self.speakers[speaker as usize]) {
            shown.speaker = Some(speaker.name.clone()).filter(|name| !name.is_empty());
            shown.portrait = speaker.portrait_in(shown.tags.get(Speaker::MOOD));
        }
        self.show_side(self.swiper(index, Side::Left), env, &mut shown.left)?;
        self.show_side(self.swiper(index, Side::Right), env, &mut shown.right)
    }

    fn show_side(&self, swiper: &CompiledSwiper, env: &mut Env, shown: &mut Swiper) -> Result<(), Fault> {
        shown.hint = self.words(&swiper.hint, env, false, &mut shown.tags)?;
        shown.preview = self.words(&swiper.preview, env, true, &mut shown.tags)?;
        if shown.preview.is_empty() {
            // A hint is plain text, so neither a value in it nor a word such as `<sigh>` may turn into markup.
            let has_tag_like_words = shown.hint.contains('<') && !html::Markup::of(&shown.hint).words.is_empty();
            match &swiper.hint {
                CardText::Written(hint) if !hint.is_fixed() || has_tag_like_words => {
                    html::push_escaped(&mut shown.preview, &shown.hint)
                }
                _ => shown.preview.clone_from(&shown.hint),
            }
        }
        for (name, sign) in &swiper.shown_signs {
            shown.meters.retain(|(meter, _)| meter != name);
            shown.meters.extend((*sign != 0).then(|| (Arc::clone(name), *sign)));
        }
        Ok(())
    }

    /// Adds its tags to `tags`.
    #[inline]
    fn words(
        &self,
        words: &CardText,
        env: &mut Env,
        is_html: bool,
        tags: &mut BTreeMap<String, TagValue>,
    ) -> Result<String, Fault> {
        let CardText::Written(template) = words else { return Ok(String::new()) };
        if let Some(fixed) = self.code.fixed_text(template) {
            return Ok(fixed.to_owned());
        }
        let (text, _, markup) = self.code.render_as(template, env, is_html)?.into_parts();
        tags.extend(markup.tags.clone());
        Ok(text)
    }

    /// A level that cannot be worked out reads as empty, since a meter is no reason to stop the game.
    pub(crate) fn level(&self, meter: &LevelSource, vars: &[Value]) -> f64 {
        let level = match meter {
            LevelSource::Ranged(range) => {
                (vars[range.variable.index()].number_or_zero() - range.min) / (range.max - range.min)
            }
            LevelSource::Level(level) => {
                with_env(vars, &mut ReplayChance::new(&[], None), |env| self.amount(*level, env, &mut no_host))
                    .unwrap_or(0.0)
            }
        };
        if level > 0.0 { level.min(1.0) } else { 0.0 }
    }

    pub(crate) fn meters_and_status(&self, vars: &[Value]) -> Dashboard {
        let gauges = self.meters.iter().map(|meter| Gauge {
            name: meter.name.clone(),
            level: self.level(&meter.level_source, vars),
            label: meter.label.clone(),
            icon: meter.icon.clone(),
        });
        let status = self.status.as_ref().map(|status| {
            let write = |env: &mut Env| self.words(status, env, true, &mut BTreeMap::new());
            let written = with_env(vars, &mut ReplayChance::new(&[], None), write);
            written.unwrap_or_else(|fault| message!(deck_status_faulted, reason = fault.message.clone()).text)
        });
        Dashboard {
            gauges: gauges.collect(),
            status,
            reset_text: self.reset_text.clone(),
            reset_confirm_text: self.reset_confirm_text.clone(),
            pictures: self.pictures.clone(),
        }
    }
}

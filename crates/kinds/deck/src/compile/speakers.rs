//! Works out who says each card, and with which portrait.

use talefold_compiler::Speaker;
use talefold_compiler::document::Node;
use talefold_core::media::Medium;
use talefold_core::name;

use super::{DeckBuilder, Properties, keys};
use crate::program::CardText;
use crate::read::Origin;

impl DeckBuilder<'_, '_> {
    pub(super) fn speaker(&mut self, properties: &Properties) -> Option<u32> {
        let name = properties.get("speaker").and_then(keys::text).unwrap_or_default().trim().to_owned();
        if let Some(written) = properties.get("speaker").filter(|_| self.origin != Origin::Host) {
            self.compiler.loader.diagnose(|_| Speaker::has_braces(&name, written.span));
        }
        let portrait = properties.get("portrait").and_then(|written| self.portrait(written));
        let speaker =
            Some(Speaker { name, portrait, ..Speaker::default() }).filter(|own| *own != Speaker::default())?;
        let speakers = &mut self.deck.speakers;
        let index = speakers.iter().position(|known| *known == speaker).unwrap_or_else(|| {
            speakers.push(speaker);
            speakers.len() - 1
        });
        Some(index as u32)
    }

    fn portrait(&mut self, written: &Node) -> Option<String> {
        let (loader, origin) = (&mut *self.compiler.loader, self.origin);
        let find = || {
            let found = match keys::text(written).filter(|path| !path.is_empty())? {
                path if origin == Origin::Host => Ok(path),
                path if Medium::of(&path).is_some() => loader.media(Medium::Picture, &path, written.span),
                // A Dealer deck may keep something else under this key, and must still play.
                path => loader.optional_picture(&path, written.span),
            };
            loader.accept(found).map(Box::from)
        };
        self.images.entry(written.span).or_insert_with(find).as_deref().map(String::from)
    }

    /// Gives each speaker who has no portrait the one from `talefold.toml`, or else from their first card that has one.
    pub(super) fn find_portraits(&mut self) {
        let (loader, code, deck) = (&mut *self.compiler.loader, &self.compiler.code, &mut self.deck);
        if deck.speakers.is_empty() {
            return;
        }
        let (known, moods) = ([&loader.staging.speakers[..], &deck.speakers].concat(), code.moods());
        for speaker in &mut deck.speakers {
            let mut namesakes = known.iter().filter(|other| name::key(&other.name) == name::key(&speaker.name));
            speaker.portrait = speaker.portrait.take().or_else(|| namesakes.find_map(|other| other.portrait.clone()));
            speaker.find_moods(&moods, loader);
        }
        for (card, details) in deck.cards.iter().zip(&deck.card_details).filter(|_| self.origin != Origin::Host) {
            let (Some(speaker), CardText::Written(text)) = (card.speaker, &card.html) else { continue };
            let speaker = &deck.speakers[speaker as usize];
            loader.diagnose(|_| code.moods_of(text).filter_map(|mood| speaker.lacks_mood(mood, details.span)));
        }
    }
}

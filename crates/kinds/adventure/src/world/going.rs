//! Reads where a line says to go.

use super::Exit;
use super::parser::{Action, Parser, Reading, Unclear};
use super::vocabulary::{IN, OUT, UP, Verb, Word, cuts};

impl<'a> Parser<'a> {
    pub(crate) fn exit_named(&self, phrase: &str) -> Option<&'a Exit> {
        let key = (!self.exits.is_empty()).then(|| self.vocabulary().way_key(phrase))?;
        self.exits.iter().find(|exit| exit.keys.iter().any(|own| self.is_alike(own, &key)))
    }

    /// A direction, whether or not it leads anywhere; or an exit, by its name or by where it leads.
    pub(super) fn way(&self, phrase: &str) -> Option<Action> {
        let vocabulary = self.vocabulary();
        let (way, key) = (vocabulary.way(phrase), vocabulary.without_articles(phrase));
        let only = |mut exits: Vec<&'a Exit>| exits.pop().filter(|_| exits.is_empty());
        let exit = self.exit_named(phrase).or_else(|| match way {
            Some(OUT) => only(self.exits.iter().collect()),
            Some(_) => None,
            None if vocabulary.is(phrase, Word::Back) => {
                let came_from = self.view.and_then(|view| view.state.came_from);
                self.exits
                    .iter()
                    .find(|exit| exit.to.is_some() && exit.to == came_from)
                    .or_else(|| only(self.exits.iter().collect()))
            }
            None => only(Vec::from_iter(self.exits.iter().filter(|exit| {
                key.split(' ').all(|word| exit.destination.split(' ').any(|own| self.is_alike(own, word)))
            }))),
        });
        let back = vocabulary.is(phrase, Word::Back).then(|| phrase.to_lowercase());
        exit.map(|exit| &exit.name)
            .or(way.map(|way| &vocabulary.ways[way]))
            .or(back.as_ref())
            .map(|way| Action::going(way))
    }

    pub(super) fn leads_somewhere(&self, going: &Action) -> bool {
        self.exit_named(&self.vocabulary().phrase(&going.words)).is_some()
    }

    pub(super) fn read_going(&self, verb: Verb, rest: &str, is_about_room: bool) -> Reading {
        let vocabulary = self.vocabulary();
        let usual = |way: usize| self.way(&vocabulary.phrase(&vocabulary.ways[way]));
        let onward = vocabulary.after(rest, Word::Back).filter(|tail| !tail.is_empty()).unwrap_or(rest);
        let inner = vocabulary.after(onward, Word::Preposition).unwrap_or(onward);
        let inner = vocabulary.after(inner, Word::Preposition).unwrap_or(inner);
        let thing = self.things(inner).first().copied().or_else(|| self.mentioned(inner).first().copied());
        let by_name = || {
            self.way(&vocabulary.without_articles(inner))
                .filter(|_| verb != Verb::Climb || self.exit_named(inner).is_some())
        };
        let through_door = || {
            self.exits.iter().find(|exit| thing.is_some() && exit.door == thing).map(|exit| Action::going(&exit.name))
        };
        // "go north to the hall". With "climb down the well", the well's own rules come before the exit.
        let by_first_word = |has_exit: bool| {
            let first = cuts(onward).next()?.0;
            let going = self.way(first).filter(|going| self.leads_somewhere(going) == has_exit)?;
            let is_preposition = matches!(vocabulary.way(first), Some(IN | OUT)) || !has_exit;
            (thing.is_none() || !is_preposition).then_some(Action { thing, ..going })
        };
        let action = match verb {
            Verb::Leave if is_about_room || self.things(rest).is_empty() => usual(OUT),
            Verb::Leave => return self.read_after(Verb::Drop, rest),
            Verb::Enter if is_about_room => usual(IN),
            Verb::Climb if is_about_room => {
                usual(UP).filter(|up| self.leads_somewhere(up)).or(Some(Action::of(verb, None, None)))
            }
            _ if is_about_room => Some(Action::going("")),
            _ => self
                .way(onward)
                .or_else(|| by_first_word(true))
                .or_else(by_name)
                .or_else(through_door)
                .or_else(|| by_first_word(false)),
        };
        let verb_for_thing = if verb == Verb::Climb { verb } else { Verb::Enter };
        let on_thing = || {
            let named =
                thing.filter(|_| self.view.is_some()).map(|thing| Action::of(verb_for_thing, Some(thing), None));
            self.read_one(verb_for_thing, inner, None).or(named.map(Reading::Action))
        };
        action.map(Reading::Action).or_else(on_thing).unwrap_or_else(|| match verb {
            Verb::Go if self.view.is_some() && self.mended(inner).is_none() => {
                Reading::Action(Action::going(&inner.to_lowercase()))
            }
            _ => Reading::Unclear(Unclear::NoThing(inner.to_owned())),
        })
    }
}

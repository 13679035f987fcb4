//! The buttons that save a player on a phone from typing. Each has the line that it stands for.

use talefold_messages::{capitalised, message};

use super::parser::Action;
use super::vocabulary::Verb;
use super::{Lock, Place, Question, Trait, View};
use crate::protocol::{Button, Buttons};

/// Of the things in sight. The rest can still be typed.
const MOST_THINGS: usize = 50;

impl View<'_> {
    pub(crate) fn buttons(&self) -> Buttons {
        let world = self.world;
        let button = |label: &str, line: String| Button { label: capitalised(label), line };
        let plain = |verb: Verb| button(world.vocabulary.word_for(verb), Action::of(verb, None, None).line(world));
        let mut shown = self.in_sight();
        shown.retain(|thing| !world.thing(*thing).is(Trait::Minor));
        let named = |things: &mut dyn Iterator<Item = &u32>, line: &dyn Fn(u32) -> String| {
            things.take(MOST_THINGS).map(|thing| button(&world.thing(*thing).name, line(*thing))).collect()
        };
        let examining = |is_carried: bool| {
            let line = |thing| Action::of(Verb::Examine, Some(thing), None).line(world);
            named(&mut shown.iter().filter(|thing| self.is_carried(**thing) == is_carried), &line)
        };
        let focus = self.state.it.filter(|thing| self.can_see(*thing) && self.state.question.is_none());
        let actions = match self.state.question.as_deref() {
            Some(Question { is_yes_or_no: true, .. }) => vec![plain(Verb::Yes), plain(Verb::No)],
            Some(question) => {
                let all = if question.choices.is_empty() { &shown } else { &question.choices };
                let mut others =
                    all.iter().filter(|thing| !question.choices.is_empty() || Some(**thing) != self.state.it);
                named(&mut others, &|thing| question.filled(&world.thing(thing).name))
            }
            None => focus.map(|thing| self.actions(thing, &shown)).unwrap_or_default(),
        };
        let exits = world.exits[self.scene as usize]
            .iter()
            .map(|exit| button(&exit.name, Action::going(&exit.name).line(world)));
        Buttons {
            exits: exits.chain([plain(Verb::Look), plain(Verb::Hint)]).collect(),
            here: examining(false),
            carried: examining(true),
            focus: focus.map(|thing| capitalised(&world.thing(thing).name)),
            actions,
        }
    }

    fn actions(&self, at: u32, shown: &[u32]) -> Vec<Button> {
        let (world, now) = (self.world, self.state.of(at));
        let (thing, is_held) = (world.thing(at), now.place == Place::Player);
        let sees =
            |is_wanted: &dyn Fn(u32) -> bool| is_held && shown.iter().any(|other| *other != at && is_wanted(*other));
        let standard = [
            (Verb::Take, thing.is_portable() && !is_held),
            (Verb::Talk, thing.is(Trait::Person)),
            (Verb::Open, now.lock != Lock::Open),
            (Verb::Close, now.lock == Lock::Open && thing.can_open()),
            (Verb::Use, sees(&|_| true)),
            (Verb::Give, sees(&|other| world.thing(other).is(Trait::Person))),
            (Verb::Put, sees(&|other| world.thing(other).can_hold())),
            (Verb::Drop, is_held && thing.is_portable()),
        ];
        let standard = standard.into_iter().filter(|(_, is_offered)| *is_offered).map(|(verb, _)| {
            let (word, line) = (world.vocabulary.word_for(verb), Action::of(verb, Some(at), None).line(world));
            let join = world.vocabulary.join_for(verb);
            match verb.needs_other() {
                true => (message!(world_button_with, verb = word, join).text, format!("{line} {join}")),
                false => (word.to_owned(), line),
            }
        });
        let own = thing.verbs.iter().map(|verb| (verb.clone(), format!("{verb} {}", thing.name)));
        let mut buttons: Vec<Button> = Vec::new();
        for (label, line) in own.chain(standard) {
            let label = capitalised(&label);
            buttons.extend(buttons.iter().all(|earlier| earlier.label != label).then_some(Button { label, line }));
        }
        buttons
    }
}

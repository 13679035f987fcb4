//! Says what is in a scene, in a thing, or in the player's hands.

use talefold_messages::message;

use super::Runner;
use crate::world::answers::Answer;
use crate::world::{Place, Trait};

impl Runner<'_, '_> {
    /// What follows a scene's description.
    pub(super) fn list_scene(&mut self) {
        let view = self.sight();
        let around = Vec::from_iter(view.in_sight().into_iter().filter(|thing| !view.is_carried(*thing)));
        self.list(&around, &|place| !matches!(place, Place::Thing(_)), Answer::Here);
        self.list_all_contents(&around);
        self.list_exits(Answer::ExitsHere);
    }

    pub(super) fn list_carried(&mut self) {
        let view = self.sight();
        let carried = Vec::from_iter(view.in_sight().into_iter().filter(|thing| view.is_carried(*thing)));
        if !self.list(&carried, &|place| place == Place::Player, Answer::Carrying) {
            self.say(Answer::CarryingNothing, &[]);
        }
        self.list_all_contents(&carried);
    }

    /// Says whether there are any.
    pub(super) fn list_exits(&mut self, answer: Answer) -> bool {
        let exits = &self.world().exits[self.state.scene as usize];
        if !exits.is_empty() {
            let items = Vec::from_iter(exits.iter().map(|exit| &exit.name));
            let list = self.turn.sink.is_watched().then(|| message!(world_either, items).text);
            self.say(answer, &[&list.unwrap_or_default()]);
        }
        !exits.is_empty()
    }

    fn list_all_contents(&mut self, among: &[u32]) {
        let state = self.sight().state;
        let holder = |thing: &u32| if let Place::Thing(holder) = state.of(*thing).place { Some(holder) } else { None };
        let holders = Vec::from_iter(among.iter().filter_map(holder));
        for holder in among.iter().filter(|thing| holders.contains(thing)) {
            self.list_contents(*holder, among);
        }
    }

    /// Says whether any of these things are in it.
    pub(super) fn list_contents(&mut self, holder: u32, among: &[u32]) -> bool {
        let thing = self.world().thing(holder);
        let answer = match thing.is(Trait::Container) {
            true => Answer::Inside,
            false if thing.is(Trait::Person) => Answer::Held,
            false => Answer::OnTop,
        };
        let names = self.names(among, &|place| place == Place::Thing(holder));
        names.inspect(|names| self.say(answer, &[&thing.definite, names])).is_some()
    }

    fn list(&mut self, among: &[u32], is_there: &dyn Fn(Place) -> bool, answer: Answer) -> bool {
        self.names(among, is_there).inspect(|names| self.say(answer, &[names])).is_some()
    }

    /// As in "a lamp and a key".
    fn names(&self, among: &[u32], is_there: &dyn Fn(Place) -> bool) -> Option<String> {
        let view = self.sight();
        let things =
            among.iter().filter(|thing| is_there(view.state.of(**thing).place)).map(|thing| view.world.thing(*thing));
        let names = Vec::from_iter(things.filter(|thing| thing.is_listed()).map(|thing| &thing.indefinite));
        (!names.is_empty())
            .then(|| if self.turn.sink.is_watched() { view.world.language.join(&names) } else { String::new() })
    }
}

//! The checks that ask about the world, such as `carrying("lamp")`.

use std::cell::RefCell;

use talefold_compiler::{Loader, Problem, Snippet};
use talefold_core::quote;
use talefold_lang::{Counters, NoPlaces, Places, Variations};

use super::names::Names;
use super::{Lock, Place, View};
use crate::program::Adventure;
use crate::state::AdventureState;

const NO_PLACES: NoPlaces = NoPlaces { kind: "an adventure", hint: "Count in a variable: `~ knocks += 1`." };

/// Each with an example, and what an editor says of it.
pub const FACTS: [(&str, &str, &str); 6] = [
    ("carrying", r#"carrying("lamp")"#, "Whether the player has the thing, even inside another."),
    ("can_see", r#"can_see("lamp")"#, "Whether the thing is in sight."),
    ("is_open", r#"is_open("box")"#, "Whether the thing is open."),
    ("is_locked", r#"is_locked("box")"#, "Whether the thing is locked."),
    ("is_in", r#"is_in("lamp", "Shed")"#, "Whether the thing is in that scene or thing, or is `\"nowhere\"`."),
    ("is_at", r#"is_at("Shed")"#, "Whether the player is in that scene."),
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact {
    Within(u32, Place),
    InSight(u32),
    HasLock(u32, Lock),
    At(u32),
}

/// Gathers the facts that an adventure asks about, while it compiles.
pub(crate) struct Facts<'a> {
    /// `None` if it has no world.
    pub(crate) names: Option<Names<'a>>,
    pub(crate) asked: RefCell<Vec<Fact>>,
    /// Kept apart from the loader's, which forgets those inside a description's braces.
    pub(crate) problems: RefCell<Vec<Problem>>,
}

impl Places for Facts<'_> {
    fn find(&self, written: Snippet, name: &str, loader: &mut Loader) -> Result<u32, Problem> {
        NO_PLACES.find(written, name, loader)
    }

    fn is_fact(&self, function: &str) -> bool {
        self.names.is_some() && FACTS.iter().any(|(name, ..)| name.eq_ignore_ascii_case(function))
    }

    fn fact(&self, function: Snippet, arguments: &[(Snippet, Option<&str>)], loader: &mut Loader) -> u32 {
        let fact = self.names.as_ref().map(|names| read(names, function, arguments, loader));
        let fact = fact.and_then(|fact| fact.map_err(|problem| self.problems.borrow_mut().push(problem)).ok());
        let mut asked = self.asked.borrow_mut();
        asked.push(fact.unwrap_or(Fact::At(0)));
        asked.len() as u32 - 1
    }
}

fn read(
    names: &Names,
    function: Snippet,
    arguments: &[(Snippet, Option<&str>)],
    loader: &mut Loader,
) -> Result<Fact, Problem> {
    let (name, example, _) =
        FACTS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(function.text)).unwrap_or(&FACTS[0]);
    // The quotes are left out, so that an editor can rename what is inside them.
    let inside = |(written, text): &(Snippet<'_>, Option<&str>)| {
        let start = written.text.find((*text)?)?;
        Some(start..start + (*text)?.len())
    };
    let texts: Option<Vec<Snippet>> = arguments.iter().map(|one| Some(one.0.slice(inside(one)?))).collect();
    Ok(match (*name, texts.as_deref()) {
        ("carrying", Some([thing])) => Fact::Within(names.thing(*thing, loader)?, Place::Player),
        ("can_see", Some([thing])) => Fact::InSight(names.thing(*thing, loader)?),
        ("is_open", Some([thing])) => Fact::HasLock(names.thing(*thing, loader)?, Lock::Open),
        ("is_locked", Some([thing])) => Fact::HasLock(names.thing(*thing, loader)?, Lock::Locked),
        ("is_in", Some([thing, place])) => Fact::Within(names.thing(*thing, loader)?, names.place(*place, loader)?),
        ("is_at", Some([scene])) => Fact::At(names.scene(*scene, loader)?),
        _ => {
            let message = format!("{} is not given what it takes", quote(function.text));
            let hint = format!("It is used like this, with each name in quotes: `{example}`.");
            return Err(Problem::error("arguments", function.span(), message).hint(hint));
        }
    })
}

/// All of an adventure's state that its expressions can read.
pub(crate) struct Known<'a> {
    variations: &'a Variations,
    view: Option<View<'a>>,
}

impl Adventure {
    pub(crate) fn view<'a>(&'a self, state: &'a AdventureState) -> Option<View<'a>> {
        Some(View { world: self.world.as_ref()?, state: state.world.as_deref()?, scene: state.scene })
    }

    #[inline]
    pub(crate) fn known<'a>(&'a self, state: &'a AdventureState) -> Known<'a> {
        Known { variations: &state.variations, view: self.view(state) }
    }
}

impl Counters for Known<'_> {
    fn visits(&self, _: u32) -> u32 {
        0
    }

    fn is_taken(&self, _: u32) -> bool {
        false
    }

    fn progress(&self, variation: u32) -> u64 {
        self.variations.progress(variation)
    }

    fn fact(&self, fact: u32) -> bool {
        self.view.is_some_and(|view| match view.world.facts[fact as usize] {
            Fact::Within(thing, Place::Scene(scene)) if !view.is_carried(thing) => {
                view.state.is_within(thing, Place::Scene(scene)) || View { scene, ..view }.can_see(thing)
            }
            Fact::Within(thing, place) => view.state.is_within(thing, place),
            Fact::InSight(thing) => view.can_see(thing),
            Fact::HasLock(thing, lock) => view.state.of(thing).lock == lock,
            Fact::At(scene) => view.scene == scene,
        })
    }
}

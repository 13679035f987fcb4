//! Where the things are, and what the parser remembers from one line to the next.

use std::sync::Arc;

use super::{Lock, Place, World};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorldState {
    /// For each thing. No thing is ever inside itself.
    pub(crate) things: Arc<[Placement]>,
    pub(crate) it: Option<u32>,
    /// The things of the last list, until one thing is named alone.
    pub(crate) them: Vec<u32>,
    /// For "again".
    pub(crate) last_line: Option<Arc<str>>,
    /// For "back".
    pub(crate) came_from: Option<u32>,
    pub(crate) question: Option<Arc<Question>>,
    /// The lines that are still to be played in this turn, the next last.
    pub(crate) queue: Vec<Queued>,
    /// It comes from a save that had no world, and the author's upgrades have still to be run on it.
    pub(crate) needs_upgrade: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub(crate) place: Place,
    pub(crate) lock: Lock,
}

/// A line with a gap in it, which the player has been asked to fill.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub(crate) before: String,
    pub(crate) after: String,
    /// The things that fit the gap. If there are none, any in sight does.
    pub(crate) choices: Vec<u32>,
    /// It has no gap: `before` is a mended spelling, to be taken or left.
    pub(crate) is_yes_or_no: bool,
}

impl Question {
    pub(crate) fn filled(&self, words: &str) -> String {
        format!("{} {words} {}", self.before, self.after).trim().to_owned()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Queued {
    pub(crate) line: String,
    /// A rule has answered it, and said `continue`.
    pub(crate) skips_rules: bool,
    /// It had to wait for another action, such as the opening of a door. If that has failed, it is dropped.
    pub(crate) is_retry: bool,
    /// The player did not type it, so "it" and "again" take no notice of it.
    pub(crate) is_implied: bool,
}

impl Queued {
    pub(crate) fn of(line: impl Into<String>) -> Queued {
        Queued { line: line.into(), ..Queued::default() }
    }
}

impl WorldState {
    pub(crate) fn at_start(world: &World) -> Box<WorldState> {
        let things = world.start.clone();
        Box::new(WorldState {
            things,
            it: None,
            them: Vec::new(),
            last_line: None,
            came_from: None,
            question: None,
            queue: Vec::new(),
            needs_upgrade: false,
        })
    }

    pub(crate) fn of(&self, thing: u32) -> Placement {
        self.things[thing as usize]
    }

    pub(crate) fn of_mut(&mut self, thing: u32) -> &mut Placement {
        &mut Arc::make_mut(&mut self.things)[thing as usize]
    }

    /// Whether the thing is at this place, or in something that is.
    pub(crate) fn is_within(&self, thing: u32, place: Place) -> bool {
        places_round(&self.things, thing).any(|round| round == place)
    }

    /// Whether moving the thing there would put it inside itself.
    pub(crate) fn would_enclose(&self, thing: u32, place: Place) -> bool {
        matches!(place, Place::Thing(holder) if holder == thing || self.is_within(holder, Place::Thing(thing)))
    }
}

/// The thing's place, then the place of what holds it, and so on outwards.
fn places_round(things: &[Placement], thing: u32) -> impl Iterator<Item = Place> {
    let outer =
        |place: &Place| if let Place::Thing(holder) = place { Some(things[*holder as usize].place) } else { None };
    std::iter::successors(Some(things[thing as usize].place), outer)
}

/// Each thing that is inside itself, and of each ring of them only one. It takes one pass.
pub(crate) fn rings(things: &[Placement]) -> Vec<u32> {
    let (mut reached_from, mut rings) = (vec![None; things.len()], Vec::new());
    for first in 0..things.len() {
        let mut at = Some(first);
        while let Some(thing) = at.filter(|thing| reached_from[*thing].is_none()) {
            reached_from[thing] = Some(first);
            at = if let Place::Thing(holder) = things[thing].place { Some(holder as usize) } else { None };
        }
        rings.extend(at.filter(|thing| reached_from[*thing] == Some(first)).map(|thing| thing as u32));
    }
    rings
}

/// The world as a player in one scene finds it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) world: &'a World,
    pub(crate) state: &'a WorldState,
    pub(crate) scene: u32,
}

impl View<'_> {
    #[inline]
    pub(crate) fn can_see(&self, mut thing: u32) -> bool {
        loop {
            match self.state.of(thing).place {
                Place::Scene(scene) => return scene == self.scene,
                Place::Thing(holder) if self.state.of(holder).lock == Lock::Open => thing = holder,
                Place::Thing(_) | Place::Nowhere => return false,
                Place::Player | Place::Everywhere => return true,
                Place::Several => return self.world.thing(thing).scenes.contains(&self.scene),
            }
        }
    }

    /// In the order of the world file.
    pub(crate) fn in_sight(&self) -> Vec<u32> {
        // Nearly all of a large world is in other scenes, and is passed over with one comparison.
        let may_be_here = |(_, at): &(u32, &Placement)| !matches!(at.place, Place::Scene(scene) if scene != self.scene);
        let near = (0..).zip(&*self.state.things).filter(may_be_here);
        near.map(|(thing, _)| thing).filter(|thing| self.can_see(*thing)).collect()
    }

    pub(crate) fn is_carried(&self, thing: u32) -> bool {
        self.state.is_within(thing, Place::Player)
    }
}

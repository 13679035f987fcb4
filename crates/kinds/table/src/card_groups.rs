//! Sorts a folder's designs into the groups that a game can be dealt from.

use std::sync::Arc;

use crate::design::{CardStrings, Design, Role};
use crate::natives::Modifier;
use crate::protocol::{Face, Listing, SetupOptions};

pub(crate) const MAX_CARDS: usize = 10_000;

/// Designs that come into a game together.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) name: Arc<str>,
    pub(crate) is_stand_in: bool,
    /// A design for each card. A mastermind's starts with itself.
    pub(crate) cards: Vec<u16>,
}

/// All that a game could be played with.
#[derive(Debug, Default)]
pub(crate) struct CardGroups {
    pub(crate) heroes: Vec<Group>,
    pub(crate) villains: Vec<Group>,
    pub(crate) henchmen: Vec<Group>,
    pub(crate) masterminds: Vec<Group>,
    pub(crate) schemes: Vec<Group>,
    pub(crate) starters: Vec<u16>,
    pub(crate) officers: Vec<u16>,
}

pub(crate) fn copies(design: u16, count: i64) -> impl Iterator<Item = u16> {
    std::iter::repeat_n(design, count.clamp(0, MAX_CARDS as i64) as usize)
}

impl CardGroups {
    pub(crate) fn of(designs: &mut [Design]) -> CardGroups {
        let (mut card_groups, mut stand_in_officer) = (CardGroups::default(), None);
        for (index, design) in (0..).zip(&*designs) {
            let (Face { name, group, .. }, starters) = (&*design.face, design.first(Modifier::Starter));
            let (groups, name, count) = match design.role {
                Role::Hero if starters.is_some() => (None, name, starters.map_or(0, |count| count.int())),
                Role::Hero if design.first(Modifier::Officer).is_some() => {
                    if design.is_stand_in {
                        stand_in_officer = Some(index)
                    } else {
                        card_groups.officers.extend(copies(index, design.copies))
                    }
                    continue;
                }
                Role::Hero => (Some(&mut card_groups.heroes), group, design.copies),
                Role::Villain => (Some(&mut card_groups.villains), group, design.copies),
                Role::Henchman => (Some(&mut card_groups.henchmen), name, design.copies),
                Role::Mastermind => (Some(&mut card_groups.masterminds), name, 1),
                Role::Tactic => (Some(&mut card_groups.masterminds), group, 1),
                Role::Scheme => (Some(&mut card_groups.schemes), name, 1),
                _ => continue,
            };
            let Some(groups) = groups else {
                card_groups.starters.extend(copies(index, count));
                continue;
            };
            let cards = copies(index, count);
            match groups.iter_mut().rfind(|group| group.name == *name) {
                Some(group) => group.cards.extend(cards.filter(|_| group.is_stand_in == design.is_stand_in)),
                None => groups.extend((count > 0).then(|| Group {
                    name: name.clone(),
                    is_stand_in: design.is_stand_in,
                    cards: cards.collect(),
                })),
            }
        }
        card_groups.fill_gaps(designs, stand_in_officer);
        card_groups
    }

    /// Stand-ins are listed only where the folder has nothing of its own.
    pub(crate) fn setup_options(&self, designs: &[Design]) -> SetupOptions {
        let listing = |group: &Group| Listing {
            name: group.name.clone(),
            min_players: designs[usize::from(group.cards[0])]
                .first(Modifier::MinPlayers)
                .map_or(1, |least| least.int()),
            faces: group.cards.chunk_by(u16::eq).map(|run| designs[usize::from(run[0])].face.clone()).collect(),
        };
        let all = [&self.masterminds, &self.schemes, &self.heroes, &self.villains, &self.henchmen];
        let [masterminds, schemes, heroes, villains, henchmen] = all.map(|groups| {
            let has_own = groups.iter().any(|group| !group.is_stand_in);
            groups.iter().filter(|group| group.is_stand_in != has_own).map(listing).collect()
        });
        SetupOptions { terms: Default::default(), masterminds, schemes, heroes, villains, henchmen }
    }

    fn fill_gaps(&mut self, designs: &mut [Design], stand_in_officer: Option<u16>) {
        if self.starters.is_empty() {
            let first_with = |printed: fn(&Face) -> bool| {
                designs
                    .iter()
                    .position(|design| design.role == Role::Hero && design.copies == 0 && printed(&design.face))
                    .map(|index| index as u16)
            };
            let starters =
                [(first_with(|face| face.recruit.is_some()), 8), (first_with(|face| face.attack.is_some()), 4)];
            self.starters
                .extend(starters.into_iter().filter_map(|(design, count)| Some(copies(design?, count))).flatten());
        }
        let Some(officer) = stand_in_officer.filter(|_| self.officers.is_empty()) else { return };
        let recruiter = self
            .starters
            .iter()
            .map(|design| &designs[usize::from(*design)])
            .find(|design| design.face.recruit.is_some());
        if let Some((texts, face)) = recruiter.map(|design| (design.texts, design.face.clone())) {
            let stand_in = &mut designs[usize::from(officer)];
            stand_in.texts = CardStrings { class: texts.class, team: texts.team, ..stand_in.texts };
            stand_in.face =
                Arc::new(Face { class: face.class.clone(), team: face.team.clone(), ..Face::clone(&stand_in.face) });
        }
        self.officers.extend(copies(officer, designs[usize::from(officer)].copies));
    }
}

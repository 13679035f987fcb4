//! Finds the list of options that a player was waiting at, in a story that may have been edited since.
//!
//! A list is known by its options: it is the one that has most of them now.

use talefold_compiler::identity::{Class, Matching};
use talefold_lang::Statement;

use crate::identity::{OPTION, SECTION};
use crate::program::{Step, Story};

/// How a list was found.
pub(crate) enum FoundList {
    Certain(u32),
    /// It is the section's first, and nothing tells it from the others.
    First(u32),
}

/// Options of an old edition, each as it is numbered now and with its old id, in order.
type Found<'a> = [(u32, &'a str)];

fn find_options<'a>(ids: impl Iterator<Item = &'a str>, matching: &Matching) -> Vec<(u32, &'a str)> {
    let mut found = Vec::from_iter(ids.filter_map(|id| Some((matching.find(OPTION, id)?.index as u32, id))));
    talefold_core::heap_sort(&mut found);
    found
}

impl Story {
    /// The options that a save knows a list by. A section's only list needs none, unless it is inside something.
    /// One that has only links is known by having no options.
    pub(crate) fn options_naming(&self, list: u32) -> Option<impl Iterator<Item = u32>> {
        let section = self.section_of(list);
        let is_only = self.lists_of(section).nth(1).is_none() && self.outermost_lists(section).next().is_some();
        (!is_only || self.options_at(list).next().is_none()).then(|| self.options_at(list).map(|(option, _)| option))
    }

    fn outermost_lists(&self, section: u32) -> impl Iterator<Item = u32> {
        self.outermost(self.steps_of(section)).filter(|at| matches!(self.steps[*at as usize], Step::Offer { .. }))
    }

    /// The list that play comes to from a step, without a jump or a choice on the way.
    pub(crate) fn list_after(&self, mut at: u32) -> Option<u32> {
        let end = self.steps_of(self.section_of(at)).end;
        while at < end {
            at = match &self.steps[at as usize] {
                Step::Offer { .. } => return Some(at),
                Step::Jump(_) | Step::Run(Statement::End(_)) => return None,
                Step::Goto(next) => *next,
                _ => self.after(at),
            };
        }
        None
    }

    /// `among` has the ids of the list's options, if the save names them.
    pub(crate) fn find_list(&self, section: &str, among: Option<&[&str]>, matching: &Matching) -> Option<FoundList> {
        let kept = matching.find(SECTION, section).map(|piece| piece.index as u32);
        let label = self.names.label_for_section(section).filter(|_| kept.is_none());
        let home = kept.or(label.map(|label| self.names.labels.all[label as usize].section));
        let is_named = among.is_some_and(|among| !among.is_empty());
        let ids = among.filter(|_| is_named).map_or_else(|| matching.ids_within(SECTION, section, OPTION), Vec::from);
        let found = find_options(ids.iter().copied(), matching);

        // Each end is an option, which stands for its list, or else the end of a section.
        let keeps_its_turn = |was: Option<&str>, list: u32| {
            let now = self.options_at(list).next().map(|(option, _)| (OPTION, option.into()));
            let was = was.map_or((SECTION, section), |id| (OPTION, id));
            matching.keeps_its_turn(was, now.unwrap_or((SECTION, self.section_of(list).into()))).then_some(list)
        };
        if among.is_some() && !is_named {
            return keeps_its_turn(None, self.list_of_links(home?, &found)?).map(FoundList::Certain);
        }
        let mut holding = self.lists_holding(home.into_iter(), &found);
        if holding.is_empty() && is_named {
            // It may have been taken to another section, by itself or under an option.
            let mut sections: Vec<u32> =
                found.iter().map(|(option, _)| self.section_of(self.options[*option as usize].first_step)).collect();
            sections.dedup();
            holding = self.lists_holding(sections.into_iter(), &found);
        }
        let most = holding.iter().map(|(_, held)| held.len()).max();
        holding.retain(|(_, held)| Some(held.len()) == most);
        if holding.len() > 1 {
            // An option that has joined the options of another list has left its own.
            let all = find_options(matching.all_ids_within(SECTION, section, OPTION), matching);
            holding.retain(|(list, held)| self.held_by(*list, &all).len() == held.len());
        }
        match holding[..] {
            [(list, held)] => return keeps_its_turn(Some(held[0].1), list).map(FoundList::Certain),
            [] if most.is_none() && !is_named => {}
            _ => return None,
        }

        // It was its section's only list, so it is known by that, whatever has become of its options.
        let mut lists = self.lists_of(home?);
        let list =
            label.map_or_else(|| lists.next(), |label| self.list_after(self.label_places[label as usize].step))?;
        let gone = ids.iter().rfind(|id| matching.find(OPTION, id).is_none());
        keeps_its_turn(gone.copied().filter(|_| self.options_at(list).next().is_some()), list)?;
        match label.is_some() || lists.next().is_none() {
            true => Some(FoundList::Certain(list)),
            false => ids.is_empty().then_some(FoundList::First(list)),
        }
    }

    /// The lists of these sections that have any of the options, each with those that it has.
    fn lists_holding<'a>(&self, sections: impl Iterator<Item = u32>, found: &'a Found) -> Vec<(u32, &'a Found<'a>)> {
        let lists = sections.flat_map(|section| self.lists_of(section));
        lists.map(|list| (list, self.held_by(list, found))).filter(|(_, held)| !held.is_empty()).collect()
    }

    fn held_by<'a>(&self, list: u32, found: &'a Found) -> &'a Found<'a> {
        let Step::Offer { options, .. } = &self.steps[list as usize] else { return &[] };
        let position = |bound: u32| found.partition_point(|(option, _)| *option < bound);
        &found[position(options.start)..position(options.end)]
    }

    /// Where a section that ended with only links halts now: as it did, or at the one list that has been added there.
    fn list_of_links(&self, section: u32, found: &Found) -> Option<u32> {
        let lists: Vec<u32> = self.outermost_lists(section).collect();
        let added = lists.iter().rev().take_while(|list| self.held_by(**list, found).is_empty()).count();
        lists.last().copied().filter(|last| added == 1 || self.options_at(*last).next().is_none())
    }
}

/// The step of a `call`, `draw`, `play` or `ask` that a player can still wait at.
pub(crate) fn find_step(class: Class, id: &str, matching: &Matching) -> Option<u32> {
    let step = matching.place(class, id)?.index;
    matching.keeps_its_turn((class, id), (class, step)).then_some(step as u32)
}

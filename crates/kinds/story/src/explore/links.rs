//! Finds the lists at which each link may be on offer.

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_core::flow::Term;
use talefold_lang::Statement;

use crate::program::{Step, Story};

/// For the step of each list, the option of each link that may be on offer there. With it is what must hold at the list
/// for that, if it is known.
pub(super) type LinksAtLists = FxHashMap<u32, Vec<(u32, Option<Term>)>>;

impl Story {
    pub(super) fn links_at_lists(&self) -> LinksAtLists {
        let mut found = LinksAtLists::default();
        for (line_at, pair) in (0..).zip(self.steps.windows(2)) {
            let [Step::Text(line), Step::Links(_)] = pair else { continue };
            let (links, reached) = (self.code.link_terms(line), self.steps_before_prompt(line_at + 1));
            for &list in reached.iter().filter(|at| matches!(self.steps[**at as usize], Step::Offer { .. })) {
                let is_straight = self.runs_straight(line_at, list);
                // A link that was shown the last time round is still on offer, whatever its check is now.
                let is_unchanged = is_straight
                    && !reached.contains(&line_at)
                    && !(line_at..list).any(|at| {
                        matches!(self.steps[at as usize], Step::Run(Statement::Assign(..) | Statement::Reset(_)))
                    });
                found.entry(list).or_default().extend(links.iter().map(|(link, check)| {
                    let is_known = is_unchanged || (is_straight && *check == Term::ALWAYS);
                    (self.links[*link as usize], is_known.then(|| check.clone()))
                }));
            }
        }
        found
    }

    /// The steps that play can come to from this one, up to the next prompt or `play`.
    fn steps_before_prompt(&self, from: u32) -> FxHashSet<u32> {
        // With each step is whether it is in a call that was made on the way, whose return is already accounted for.
        let (mut pending, mut seen, mut next) = (vec![(from, false)], FxHashSet::default(), Vec::new());
        let mut has_returned = false;
        while let Some((at, is_called)) = pending.pop() {
            let step = &self.steps[at as usize];
            let halts = matches!(step, Step::Offer { .. } | Step::Ask(_) | Step::Run(Statement::Play(..)));
            if !seen.insert((at, is_called)) || halts {
                continue;
            }
            if step.may_return() && !is_called && !std::mem::replace(&mut has_returned, true) {
                next.extend(self.calls().map(|call| call + 1));
            }
            self.add_next_steps(at, &mut next);
            pending.extend(next.drain(..).map(|next| (next, is_called)));
            pending.extend(self.called_steps(at).into_iter().map(|called| (called, true)));
        }
        seen.into_iter().map(|(at, _)| at).collect()
    }

    /// Whether the only way to the later step is on from the earlier one, with no prompt between.
    fn runs_straight(&self, from: u32, to: u32) -> bool {
        let is_way_in = |at: u32| {
            matches!(
                self.steps[at as usize],
                Step::Offer { .. }
                    | Step::Ask(_)
                    | Step::Label(_)
                    | Step::Call(..)
                    | Step::Draw(..)
                    | Step::Run(Statement::Play(..))
            )
        };
        let section = self.section_of(from);
        let mut earlier = self.sections[section as usize].first_step..from;
        from < to
            && section == self.section_of(to)
            && !(from..to).any(is_way_in)
            && earlier.all(|outer| self.after(outer) <= from || self.keeps_together(outer, from, to))
    }

    /// Whether two steps are in the same block or option of the step that the first is under.
    fn keeps_together(&self, outer: u32, first: u32, second: u32) -> bool {
        second < self.after(outer)
            && self.options_at(outer).all(|(_, steps)| steps.contains(&first) == steps.contains(&second))
    }
}

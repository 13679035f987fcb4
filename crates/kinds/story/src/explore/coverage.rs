//! Lists what an author wrote for players to meet: sections, storylets, options, links, fallbacks and blocks.

use talefold_core::Value;
use talefold_core::flow::{CoverageItem, Term};

use crate::program::{BranchKind, OptionKind, Step, Story, Target};

/// How a report speaks of one sort of item.
struct Wording {
    verb: &'static str,
    noun: &'static str,
    hint: &'static str,
}

const NEVER_HOLDS: &str = "Its check never holds here. Look at what sets the variables in it.";
const OPTION: Wording = Wording { verb: "shows", noun: "option", hint: NEVER_HOLDS };
const LOCKED_OPTION: Wording = Wording { verb: "unlocks", ..OPTION };
const FALLBACK: Wording = Wording {
    verb: "takes",
    noun: "fallback",
    hint: "Something else is always on offer here, or its own check never holds.",
};
const LINK: Wording = Wording {
    verb: "offers",
    noun: "link",
    hint: "Its words are never shown, or a question, a `play` or an ending always comes before the next choice.",
};
const IF_BLOCK: Wording = Wording { verb: "enters", noun: "block", hint: NEVER_HOLDS };
const ELSE_IF_BLOCK: Wording =
    Wording { hint: "A check above it always holds first, or its own never does.", ..IF_BLOCK };
const ELSE_BLOCK: Wording =
    Wording { hint: "A check above it always holds. Look at what sets the variables there.", ..IF_BLOCK };
const STORYLET: Wording = Wording {
    verb: "draws or offers",
    noun: "storylet",
    hint: "Look at its check and its weight, at any storylet of a higher priority, and at where its pool is used.",
};
const LABELLED_SECTION: Wording = Wording {
    verb: "shows the start of",
    noun: "section",
    hint: "A jump to one of its labels passes over the lines at its top. Add a way to them, or take them out.",
};

impl Wording {
    fn of(&self, item: CoverageItem) -> CoverageItem {
        CoverageItem { verb: self.verb, noun: self.noun, ..item }.with_unreachable_hint(self.hint)
    }
}

impl Story {
    pub(super) fn coverage_items(&self) -> Vec<CoverageItem> {
        let (mut items, is_entered_at_label) = (Vec::new(), self.sections_entered_at_labels());
        let is_status = |index: u32| self.status.as_ref().is_some_and(|status| status.section == index);
        for (index, section) in (0..).zip(&self.sections).filter(|(index, _)| !is_status(*index)) {
            let item = CoverageItem::new(section.first_step, "section", Some(section.name.clone()), section.header);
            let is_storylet = |option: u32| self.options[option as usize].kind == OptionKind::Storylet;
            items.push(match item.on_the_map() {
                item if section.options.clone().any(is_storylet) => STORYLET.of(item),
                item if is_entered_at_label[index as usize] => LABELLED_SECTION.of(item),
                item => item,
            });
            self.add_inner_items(self.steps_of(index), section.first_step, &mut items);
        }
        items
    }

    fn sections_entered_at_labels(&self) -> Vec<bool> {
        let mut is_entered = vec![false; self.sections.len()];
        for (at, step) in (0..).zip(&self.steps) {
            if let Step::Jump(target) | Step::JumpIf(_, target) | Step::Call(target, _) = step
                && let Target::Label(label) = target
            {
                let home = self.names.labels.all[*label as usize].section;
                is_entered[home as usize] |= home != self.section_of(at);
            }
        }
        is_entered
    }

    /// `within` is the point of the item that these steps are in.
    fn add_inner_items(&self, steps: std::ops::Range<u32>, within: u32, items: &mut Vec<CoverageItem>) {
        let mut add = |wording: Option<&Wording>, span, inner: std::ops::Range<u32>| {
            let Some(wording) = wording else { return };
            let item = CoverageItem::new(inner.start, wording.noun, None, span);
            items.push(wording.of(CoverageItem { within: Some(within), ..item }));
            self.add_inner_items(inner.clone(), inner.start, items);
        };
        for at in self.outermost(steps) {
            if let Step::Branch { check, end, kind } = self.steps[at as usize] {
                let wording = match (kind, check) {
                    (BranchKind::Statement, _) => None,
                    (BranchKind::If, _) => Some(&IF_BLOCK),
                    (BranchKind::Else, Some(_)) => Some(&ELSE_IF_BLOCK),
                    (BranchKind::Else, None) => Some(&ELSE_BLOCK),
                };
                add(wording, self.step_lines[at as usize], at + 1..end);
            }
            for (option, inner) in self.options_at(at) {
                add(self.wording_of(option), self.option_words[option as usize], inner);
            }
        }
    }

    fn wording_of(&self, option: u32) -> Option<&'static Wording> {
        let option = &self.options[option as usize];
        let never = Some(Term::Constant(Value::Bool(false)));
        match option.kind {
            OptionKind::Pool(_) | OptionKind::Storylet => None,
            // `[false else "…"]` is there only to be seen.
            OptionKind::Lockable(_) if option.check.map(|check| self.code.term(check)) == never => None,
            OptionKind::Lockable(_) => Some(&LOCKED_OPTION),
            OptionKind::Fallback => Some(&FALLBACK),
            OptionKind::Link => Some(&LINK),
            OptionKind::Plain => Some(&OPTION),
        }
    }
}

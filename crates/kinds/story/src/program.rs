//! A compiled story. Sections, options and steps are known by their index.
//!
//! The steps are one flat list, in the order that they are written. A step that has others inside it, such as a list of
//! options, says where those end, so the nesting can be read back.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_core::{Span, VarId};
use talefold_lang::{Code, Expr, Statement, Template};

use crate::names::Names;
use crate::speakers::Speakers;
use crate::status::StatusPage;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Story {
    pub(crate) code: Code,
    pub(crate) first_values: Vec<(VarId, Expr)>,
    pub(crate) sections: Vec<Section>,
    pub(crate) names: Names,
    pub(crate) options: Vec<StoryOption>,
    /// Where each option's words are written. Apart from the options, because play does not read them.
    pub(crate) option_words: Vec<Span>,
    /// What exported stories and saves of version 1 call each option, for the sections that have a `once`.
    pub(crate) option_names: Vec<(u32, Vec<String>)>,
    pub(crate) steps: Vec<Step>,
    /// The line of each step.
    pub(crate) step_lines: Vec<Span>,
    /// In order of step.
    pub(crate) call_sites: Vec<CallSite>,
    /// For each of the labels in `names`.
    pub(crate) label_places: Vec<LabelPlace>,
    /// The option that each link is.
    pub(crate) links: Vec<u32>,
    pub(crate) locks: Vec<Lock>,
    pub(crate) pools: Vec<Pool>,
    pub(crate) pool_offers: Vec<PoolOffer>,
    /// Those that hold at every prompt.
    pub(crate) expectations: Vec<Expectation>,
    /// Whether any line has glue or tags, so that a paragraph may not be finished when its line is.
    pub(crate) joins_lines: bool,
    pub(crate) speakers: Speakers,
    pub(crate) status: Option<StatusPage>,
}

impl Story {
    /// The text that serde leaves out.
    pub fn words(&self) -> &str {
        &self.code.words
    }

    pub fn set_words(&mut self, words: &str) {
        words.clone_into(&mut self.code.words);
    }

    /// A section's steps, with all that are inside them.
    pub(crate) fn steps_of(&self, section: u32) -> Range<u32> {
        let next = self.sections.get(section as usize + 1);
        self.sections[section as usize].first_step..next.map_or(self.steps.len() as u32, |next| next.first_step)
    }

    pub(crate) fn section_of(&self, step: u32) -> u32 {
        self.sections.partition_point(|section| section.first_step <= step) as u32 - 1
    }

    /// The step that follows this one and all that are inside it.
    pub(crate) fn after(&self, at: u32) -> u32 {
        match &self.steps[at as usize] {
            Step::Offer { end, .. } | Step::Branch { end, .. } => *end,
            Step::Links(options) => at + 1 + options.len() as u32,
            _ => at + 1,
        }
    }

    /// The steps of a range that are inside no other of them.
    pub(crate) fn outermost(&self, Range { start, end }: Range<u32>) -> impl Iterator<Item = u32> {
        let within = move |at: u32| (at < end).then_some(at);
        std::iter::successors(within(start), move |at| within(self.after(*at)))
    }

    /// The options of a list or of a line's links, each with its steps. Any other step has none.
    pub(crate) fn options_at(&self, at: u32) -> impl Iterator<Item = (u32, Range<u32>)> + Clone {
        let options = match &self.steps[at as usize] {
            Step::Offer { options, .. } | Step::Links(options) => options.clone(),
            _ => 0..0,
        };
        let (last, end) = (options.end, self.after(at));
        let start_of = move |option: u32| if option < last { self.options[option as usize].first_step } else { end };
        options.map(move |option| (option, start_of(option)..start_of(option + 1)))
    }

    /// The steps at which a section offers options.
    pub(crate) fn lists_of(&self, section: u32) -> impl Iterator<Item = u32> {
        self.steps_of(section).filter(|at| matches!(self.steps[*at as usize], Step::Offer { .. }))
    }

    /// The call site at this step.
    #[inline]
    pub(crate) fn call_site_at(&self, step: u32) -> u32 {
        self.call_sites.partition_point(|call_site| call_site.step < step) as u32
    }

    /// A place is what `visits` counts: a section, or after all of those a label.
    pub(crate) fn place_of_label(&self, label: u32) -> u32 {
        self.sections.len() as u32 + label
    }

    pub(crate) fn label_at_place(&self, place: u32) -> Option<u32> {
        place.checked_sub(self.sections.len() as u32)
    }

    pub(crate) fn name_of(&self, place: u32) -> &str {
        match self.label_at_place(place) {
            Some(label) => &self.names.labels.all[label as usize].id,
            None => &self.sections[place as usize].name,
        }
    }

    /// The place that a jump goes to, if it goes to one.
    pub(crate) fn place_of(&self, target: &Target) -> Option<u32> {
        match target {
            Target::Section(section, _) => Some(*section),
            Target::Label(label) => Some(self.place_of_label(*label)),
            _ => None,
        }
    }

    /// The step that a jump goes to, if it goes to one.
    pub(crate) fn step_of(&self, target: &Target) -> Option<u32> {
        match target {
            Target::Section(_, step) => Some(*step),
            Target::Label(label) => Some(self.label_places[*label as usize].step),
            _ => None,
        }
    }

    /// The storylets of a pool, each with its option.
    pub(crate) fn storylets(&self, pool: u32) -> impl Iterator<Item = (&Storylet, &StoryOption)> + Clone {
        self.pools[pool as usize].storylets.iter().map(|storylet| (storylet, &self.options[storylet.option as usize]))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Section {
    pub(crate) name: Arc<str>,
    pub(crate) header: Span,
    pub(crate) first_step: u32,
    /// Those of all its lists and links, and its own if it is a storylet.
    pub(crate) options: Range<u32>,
}

/// Anything that a player may be offered.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StoryOption {
    pub(crate) check: Option<Expr>,
    pub(crate) words: Template,
    pub(crate) first_step: u32,
    pub(crate) is_once: bool,
    pub(crate) kind: OptionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum OptionKind {
    Plain,
    /// While its check fails, it is shown with this one of [`Story::locks`].
    Lockable(u32),
    /// It is taken by itself when nothing is on offer.
    Fallback,
    Link,
    /// It stands for the storylets of this one of [`Story::pool_offers`]. Its first step is a `Draw` that is never run,
    /// and that they return to.
    Pool(u32),
    /// A storylet's words and check. Its first step is its section's.
    Storylet,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub(crate) reason: Template,
    /// Whether the option is hidden once it has been used, since the reason is for the rest of its check.
    pub(crate) ends_with_once: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub(crate) name: String,
    /// In the order that they are written.
    pub(crate) storylets: Vec<Storylet>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Storylet {
    pub(crate) section: u32,
    pub(crate) option: u32,
    pub(crate) weight: Option<Expr>,
    pub(crate) priority: Option<Expr>,
}

/// A `~ offer`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PoolOffer {
    pub(crate) pool: u32,
    pub(crate) most: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LabelPlace {
    pub(crate) step: u32,
    /// The option that it is on.
    pub(crate) option: Option<u32>,
}

/// A `~ ask`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Question {
    pub(crate) variable: VarId,
    pub(crate) words: Template,
}

/// A `~ expect`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Expectation {
    pub(crate) check: Expr,
    pub(crate) reason: String,
    pub(crate) span: Span,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Step {
    Text(Template),
    Run(Statement),
    Jump(Target),
    JumpIf(Expr, Target),
    /// Jumps, to come back to this call site.
    Call(Target, u32),
    /// Halts at these options. Their steps come next, up to `end`, where they rejoin.
    Offer {
        options: Range<u32>,
        end: u32,
    },
    /// Goes on from `end` if the check fails. The steps between are under it.
    Branch {
        check: Option<Expr>,
        end: u32,
        kind: BranchKind,
    },
    /// Goes on from this step. No author writes it.
    Goto(u32),
    /// Counts a visit.
    Label(u32),
    /// Passes over the jumps of the links in the line before, which come next: one for each of these options.
    Links(Range<u32>),
    /// Calls a storylet of this pool, to come back to this call site.
    Draw(u32, u32),
    Ask(Box<Question>),
    Expect(Box<Expectation>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BranchKind {
    If,
    /// With a check or without. It is reached only if those before it fail.
    Else,
    /// A `~ [check] statement`.
    Statement,
}

impl Step {
    pub(crate) fn is_ending(&self) -> bool {
        matches!(self, Step::Run(Statement::End(_)) | Step::Jump(Target::End) | Step::JumpIf(_, Target::End))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Target {
    /// With the section's first step, filled in once every section is compiled, to save looking it up.
    Section(u32, u32),
    Label(u32),
    End,
    Return(Box<Span>),
    /// A draft's unwritten section.
    Missing(Box<(Span, String)>),
}

/// A `call`, `draw` or `play`: somewhere that the story leaves from and comes back to.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CallSite {
    pub(crate) section: u32,
    /// The step that leaves. Play comes back to the next.
    pub(crate) step: u32,
    pub(crate) span: Span,
    /// The section, pool or file that it goes to.
    pub(crate) to: String,
    /// The words of the option that it is in, if it is in one.
    pub(crate) option: Option<String>,
}

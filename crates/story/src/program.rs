//! A compiled story. Sections, options and steps are known by their index.

use std::ops::Range;
use std::sync::Arc;

use talefold_core::{Span, VarId};
use talefold_lang::{Code, Expr, Statement, Template};

use crate::names::Names;

#[derive(Debug)]
pub struct Story {
    pub(crate) code: Code,
    pub(crate) first_values: Vec<(VarId, Expr)>,
    pub(crate) sections: Vec<Section>,
    pub(crate) names: Names,
    pub(crate) options: Vec<StoryOption>,
    /// Where each option's words are written. Apart from the options, because play does not read them.
    pub(crate) option_words: Vec<Span>,
    /// What saves call each option, for the choices that have a `once`: by section, in order.
    pub(crate) option_names: Vec<(u32, Vec<String>)>,
    pub(crate) steps: Vec<Step>,
    /// In order of step.
    pub(crate) detours: Vec<Detour>,
}

#[derive(Debug)]
pub(crate) struct Section {
    pub(crate) name: Arc<str>,
    pub(crate) header: Span,
    pub(crate) first_step: u32,
    /// Empty unless it is a choice.
    pub(crate) options: Range<u32>,
}

#[derive(Debug)]
pub(crate) struct StoryOption {
    pub(crate) check: Option<Expr>,
    pub(crate) label: Template,
    pub(crate) first_step: u32,
    pub(crate) is_once: bool,
}

#[derive(Debug)]
pub(crate) enum Step {
    Text(Template),
    Run(Statement),
    Jump(Target),
    JumpIf(Expr, Target),
    /// Jumps, to come back by this detour.
    Call(Target, u32),
    /// Halts at these options.
    Offer(Range<u32>),
}

#[derive(Debug)]
pub(crate) enum Target {
    /// With the section's first step, filled in once every section is compiled, to save looking it up.
    Section(u32, u32),
    End,
    Return(Box<Span>),
    /// A draft's unwritten section.
    Missing(Box<(Span, String)>),
}

impl Target {
    pub(crate) fn section(&self) -> Option<u32> {
        if let Target::Section(section, _) = self { Some(*section) } else { None }
    }
}

/// A `call` or `play`: somewhere that the story leaves from and comes back to.
#[derive(Debug)]
pub(crate) struct Detour {
    pub(crate) section: u32,
    /// The step that leaves. Play comes back to the next.
    pub(crate) step: u32,
    pub(crate) span: Span,
    /// The section or file that it goes to.
    pub(crate) to: String,
    /// The words of the option that it is in, if it is in one.
    pub(crate) option: Option<String>,
}

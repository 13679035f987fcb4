//! A part's control-flow graph, which can be analysed without playing the part.
//!
//! It over-approximates: it may allow more than the part does, and never less. Nothing is played on it, so it can be rough
//! wherever the rules are hard to model. A "point" is a program point: the index of a node.

use std::sync::Arc;

use crate::{PartId, Span, Type, Value, VarId};

/// The longest text that a variable can hold, in bytes.
pub const LONGEST_TEXT: usize = 100_000;
/// The most characters that a player can type as an answer.
pub const LONGEST_ANSWER: usize = 200;
/// A number that a player types is below this, so that it is held exactly if it is whole.
pub const LARGEST_ANSWER: f64 = 1e15;

/// Somewhere that a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Variable(VarId),
    /// One of the part's own, which is 0 when the part starts.
    Counter(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term<S = Slot> {
    Constant(Value),
    Read(S),
    /// With where it is written, if it can fault or draws on chance.
    Apply(Op, Box<[Term<S>]>, Option<Span>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Not,
    /// These two take any number of terms, and stop at the first that settles it.
    And,
    Or,
    If,
    /// These three compare numbers as they are shown. Two lists are equal if they hold the same, in any order.
    Equal,
    Less,
    AtMost,
    /// Whether a number is above 0, by however little.
    IsPositive,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Abs,
    Round,
    Floor,
    Roll,
    Chance,
    /// A list of the texts in its terms, each of which is a text or a list. With a span, it may grow too long.
    Union,
    /// The first term's list, without the text or the list that is the second.
    Without,
    /// Whether a list holds a text.
    Has,
    Count,
    /// One of a list's texts, at random. It faults if there is none.
    Pick,
    /// A text, or a list as it is shown, with its first letter a capital. It faults if that is too long.
    Caps,
    /// Works out all its terms, and gives the last.
    Last,
    /// What a player types for the variable that its term reads: any value of that type.
    Answer,
    /// Breaks the author's rule at its span if its term fails or faults. Play goes on either way.
    Expect,
    /// Works out its terms, and gives nothing that matters.
    Words,
    /// Gives anything of this type, for all that the flow graph knows.
    Unknown(Type),
}

impl<S> Term<S> {
    pub const ALWAYS: Self = Term::Constant(Value::Bool(true));

    pub fn of(op: Op, terms: impl IntoIterator<Item = Self>) -> Self {
        Term::Apply(op, terms.into_iter().collect(), None)
    }

    pub fn at(span: Span, op: Op, terms: impl IntoIterator<Item = Self>) -> Self {
        Term::Apply(op, terms.into_iter().collect(), Some(span))
    }

    pub fn clamped(self, least: f64, most: f64) -> Self {
        Term::of(Op::Min, [Term::of(Op::Max, [self, least.into()]), most.into()])
    }

    /// Visits this term and each inside it.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if let Term::Apply(_, terms, _) = self {
            terms.iter().for_each(|term| term.visit(visit));
        }
    }

    /// Whether working it out can fault or draw on chance.
    pub fn has_effects(&self) -> bool {
        matches!(self, Term::Apply(_, terms, span) if span.is_some() || terms.iter().any(Term::has_effects))
    }
}

impl<S> From<f64> for Term<S> {
    fn from(number: f64) -> Self {
        Term::Constant(number.into())
    }
}

impl From<VarId> for Term {
    fn from(variable: VarId) -> Self {
        Term::Read(Slot::Variable(variable))
    }
}

/// One thing that a part does. The numbers are those of the points that come next.
#[derive(Clone, Debug)]
pub enum FlowNode<S = Slot> {
    Set(S, Term<S>, u32),
    /// Works out a term that changes nothing but words, unless it faults.
    Show(Term<S>, u32),
    /// To the first if the term holds.
    Branch(Term<S>, u32, u32),
    /// Halts for the player, who can take exactly those edges whose checks hold. If none does, that is a dead end at the
    /// span, if there is one.
    Ask(Vec<Edge<S>>, Option<Span>),
    /// The game takes one of the edges whose checks hold, by rules that are not on the flow graph.
    Fork(Vec<Edge<S>>),
    Play(PartId, u32),
    /// With the outcome.
    End(Term<S>),
    Fault(Span),
}

#[derive(Clone, Debug)]
pub struct Edge<S = Slot> {
    pub check: Term<S>,
    /// Worked out if the check holds, as in [`FlowNode::Show`].
    pub words: Option<Term<S>>,
    pub to: u32,
    /// The player gives up on the part. That does not count as a way out of a trap.
    pub is_last_resort: bool,
}

impl<S> Edge<S> {
    pub fn when(check: Term<S>, to: u32) -> Self {
        Edge { check, words: None, to, is_last_resort: false }
    }

    pub fn to(to: u32) -> Self {
        Edge::when(Term::ALWAYS, to)
    }
}

/// Something that an author wrote for players to meet. It is met when play passes its point.
#[derive(Clone, Debug)]
pub struct CoverageItem {
    pub point: u32,
    /// Such as "section".
    pub noun: &'static str,
    /// If it is not just what is written at the span.
    pub name: Option<Arc<str>>,
    pub span: Span,
    /// The point of the item that it is a piece of.
    pub within: Option<u32>,
    pub metric: Metric,
    /// Whether a map of the game shows it as a place.
    pub is_place: bool,
    /// What play does to it, as in "no way of playing shows the section".
    pub verb: &'static str,
    /// What to tell the author if no way of playing shows it, where there is better advice than to add a way there.
    pub unreachable_hint: Option<&'static str>,
}

/// What a designer wants to know of a coverage item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Only how often it is met.
    Seen,
    /// How often its part is won, with it and without.
    WinRate,
    /// How often its part is lost there.
    Deaths,
}

impl CoverageItem {
    pub fn new(point: u32, noun: &'static str, name: Option<Arc<str>>, span: Span) -> CoverageItem {
        CoverageItem {
            point,
            noun,
            name,
            span,
            within: None,
            metric: Metric::Seen,
            is_place: false,
            verb: "shows",
            unreachable_hint: None,
        }
    }

    pub fn on_the_map(self) -> CoverageItem {
        CoverageItem { is_place: true, ..self }
    }

    pub fn with_unreachable_hint(self, hint: &'static str) -> CoverageItem {
        CoverageItem { unreachable_hint: Some(hint), ..self }
    }
}

#[derive(Debug, Default)]
pub struct FlowGraph {
    pub nodes: Vec<FlowNode>,
    /// The part reports each point below this to an [`Observer`](crate::explore::Observer), as play passes it.
    pub observed: u32,
    pub entry: u32,
    pub coverage_items: Vec<CoverageItem>,
    /// Pairs of a point and the observed point that it is reported as. The latter leads nowhere: it stands for one scene,
    /// say, that several rules pass through.
    pub aliases: Vec<(u32, u32)>,
    /// What [`Kind::declare`](crate::Kind::declare) does.
    pub first_values: Vec<(VarId, Term)>,
    /// What [`Explore::check_expectations`](crate::explore::Explore::check_expectations) tests, and where each is written.
    pub expectations: Vec<(Term, Span)>,
    /// What the status page works out, if that can fault. It too is tested at every prompt.
    pub status: Option<Term>,
    /// The names of what [`Explore::meter_levels`](crate::explore::Explore::meter_levels) gives.
    pub meters: Vec<Arc<str>>,
}

impl FlowGraph {
    /// With so many observed nodes, each to be filled in.
    pub fn with_observed(observed: usize) -> FlowGraph {
        FlowGraph {
            nodes: vec![FlowNode::Fork(Vec::new()); observed],
            observed: observed as u32,
            ..FlowGraph::default()
        }
    }

    pub fn add(&mut self, node: FlowNode) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    pub fn put(&mut self, point: u32, node: FlowNode) {
        self.nodes[point as usize] = node;
    }
}

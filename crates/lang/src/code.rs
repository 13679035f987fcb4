//! The compiled form of a part's expressions and text: flat arrays, with every name turned to an index.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use talefold_compiler::TypedTexts;
use talefold_core::{Span, TaggedValue, Value, VarId};
use talefold_messages::Language;

use crate::functions::BuiltIn;
use crate::lexer::Operator;
use crate::list::ListOp;
use crate::rendered::Glue;
use crate::staging::Reset;

/// An expression in some [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expr {
    pub(crate) node: u32,
    pub(crate) shortcut: Shortcut,
}

/// The commonest expressions, spelt out where they are used. In a long story play is bound by cache misses, and this
/// saves the trip to the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Shortcut {
    None,
    Variable(u16),
    /// A variable and a small whole number, as in `gold > 3`.
    VariableWith(u16, Operator, i16),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Node {
    Constant(#[serde(with = "TaggedValue")] Value),
    Variable(VarId),
    Visits(u32),
    /// Holds until this option has been taken.
    Once(u32),
    Not(Expr),
    Negate(Expr),
    Binary(Operator, Expr, Expr),
    /// Its check and its two results. They are boxed, so that every node is smaller.
    If(Box<[Expr; 3]>),
    Call(BuiltIn, Box<[Expr]>),
    List(ListOp, Box<[Expr]>),
    Caps(Expr),
    /// A use of a function that a story defines: its arguments, and last its body, compiled for this use.
    Bind(Box<[Expr]>),
    /// One of the arguments of the `Bind` whose body it is in.
    Argument(u32),
    /// Calls a function that is not built in. This and the next cannot be shipped compiled, and must stay last, or serde
    /// would number the variants after them wrongly.
    #[serde(skip)]
    External(Box<(talefold_compiler::function::Function, Vec<Expr>)>),
    /// A check that the part answers from its own state. See [`Places::fact`](crate::Places::fact).
    #[serde(skip)]
    Fact(u32),
}

impl Node {
    /// What saves and exported stories call it.
    pub(crate) fn operation(&self) -> &'static str {
        match self {
            Node::Constant(_) | Node::External(_) => "",
            Node::Variable(_) => "var",
            Node::Visits(_) => "visits",
            Node::Once(_) => "once",
            Node::Fact(_) => "fact",
            Node::Not(_) => "not",
            Node::Negate(_) => "negate",
            Node::Binary(operator, ..) => operator.symbol(),
            Node::If(..) => "if",
            Node::Call(function, _) => function.name(),
            Node::List(op, _) => op.name(),
            Node::Caps(_) => "caps",
            Node::Bind(_) => "bind",
            Node::Argument(_) => "argument",
        }
    }

    /// Calls `visit` with each of its operands, in the order that they are written.
    pub(crate) fn each_operand(&self, mut visit: impl FnMut(Expr)) {
        let operands: &[Expr] = match self {
            Node::Constant(_) | Node::Variable(_) | Node::Argument(_) => &[],
            Node::Visits(_) | Node::Once(_) | Node::Fact(_) => &[],
            Node::Not(operand) | Node::Negate(operand) | Node::Caps(operand) => &[*operand],
            Node::Binary(_, left, right) => &[*left, *right],
            Node::If(operands) => &**operands,
            Node::Call(_, operands) | Node::List(_, operands) | Node::Bind(operands) => operands,
            Node::External(call) => &call.1,
        };
        operands.iter().for_each(|operand| visit(*operand));
    }
}

/// A line of text in some [`Code`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Template {
    /// Its words up to the first brace, as bytes of [`Code::words`].
    pub(crate) lead: Range<u32>,
    /// The rest, as items of [`Code::segments`].
    pub(crate) segments: Range<u32>,
    /// It starts with a star that is no emphasis.
    pub escaped: bool,
}

/// One step in writing out a line. `{a: B|C}` is `Unless(a)`, B, `Skip`, C, `EndIf`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Segment {
    Words(Range<u32>),
    Value(Expr),
    /// Goes on from this segment if the check fails.
    Unless(Expr, u32),
    Skip(u32),
    EndIf,
    /// One of [`Code::selections`]. Its parts come next.
    Select(u32),
    /// The `#` of a plural.
    Number,
    /// A link, by its number in the part. Its words come next, up to the second number.
    Link(u32, u32),
    /// A tag's name. Its value comes next, up to this segment.
    Tag(Range<u32>, u32),
    GlueBefore(Glue),
    GlueAfter(Glue),
    /// Where a label is written.
    Edge,
    /// A `{bar(value, max)}`.
    Bar(Box<[Expr; 2]>),
}

/// A `{~…: a|b|c}`, which shows one of its parts.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Selection {
    pub(crate) selector: Selector,
    /// The first segment of each part, and then the segment after the last part.
    pub(crate) bounds: Vec<u32>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Selector {
    Then,
    Cycle,
    Shuffle,
    Plural(Expr),
}

impl Selection {
    pub(crate) fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn part(&self, index: usize) -> Range<u32> {
        self.bounds[index]..self.bounds[index + 1]
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Range<u32>> {
        (0..self.count()).map(|index| self.part(index))
    }

    pub(crate) fn end(&self) -> u32 {
        self.bounds[self.count()]
    }
}

impl Selector {
    /// As it is written, and as saves and exported stories know it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Selector::Then => "then",
            Selector::Cycle => "cycle",
            Selector::Shuffle => "shuffle",
            Selector::Plural(_) => "plural",
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Code {
    pub(crate) nodes: Vec<Node>,
    /// Apart from the nodes, because only a fault reads them.
    pub(crate) spans: Vec<Span>,
    pub(crate) segments: Vec<Segment>,
    /// All its text, end to end. It is shipped apart from the rest, as text, which compresses better.
    #[serde(skip)]
    pub words: String,
    pub(crate) selections: Vec<Selection>,
    pub(crate) language: Language,
    /// The language's, once a plural needs them.
    pub(crate) plural_categories: Vec<String>,
    pub typed: TypedTexts,
    pub(crate) resets: Vec<Reset>,
}

impl Code {
    pub(crate) fn node(&self, expr: Expr) -> &Node {
        &self.nodes[expr.node as usize]
    }

    /// The first thing that `find` gives for the expression or for one inside it.
    pub(crate) fn find_in<T>(&self, expr: Expr, find: &mut impl FnMut(Expr, &Node) -> Option<T>) -> Option<T> {
        let mut found = find(expr, self.node(expr));
        self.node(expr).each_operand(|operand| found = found.take().or_else(|| self.find_in(operand, find)));
        found
    }

    /// Where the expression first leaves something to chance, if it does.
    pub fn random_part(&self, expr: Expr) -> Option<Span> {
        self.find_in(expr, &mut |inner, node| {
            let draws = matches!(node, Node::Call(BuiltIn::Roll | BuiltIn::Chance, _) | Node::List(ListOp::Pick, _));
            draws.then(|| self.span(inner))
        })
    }

    /// Whether the expression can differ with the variables unchanged: by chance, or by the host's doing.
    pub fn is_uncertain(&self, expr: Expr) -> bool {
        self.random_part(expr).is_some()
            || self.find_in(expr, &mut |_, node| matches!(node, Node::External(_)).then_some(())).is_some()
    }

    /// Each variable that the expression reads, and where.
    pub fn reads(&self, expr: Expr) -> Vec<(VarId, Span)> {
        let mut reads = Vec::new();
        self.find_in(expr, &mut |inner, node| -> Option<()> {
            reads.extend(if let Node::Variable(variable) = node { Some((*variable, self.span(inner))) } else { None });
            None
        });
        reads
    }

    pub(crate) fn segments_in(&self, range: &Range<u32>) -> &[Segment] {
        &self.segments[range.start as usize..range.end as usize]
    }

    pub(crate) fn add(&mut self, node: Node, span: Span) -> Expr {
        let shortcut = self.shortcut(&node).unwrap_or(Shortcut::None);
        self.nodes.push(node);
        self.spans.push(span);
        Expr { node: self.nodes.len() as u32 - 1, shortcut }
    }

    fn shortcut(&self, node: &Node) -> Option<Shortcut> {
        match node {
            Node::Variable(variable) => variable.index().try_into().ok().map(Shortcut::Variable),
            Node::Binary(Operator::And | Operator::Or, ..) => None,
            Node::Binary(operator, left, right) => match (left.shortcut, &self.nodes[right.node as usize]) {
                (Shortcut::Variable(variable), Node::Constant(Value::Number(number)))
                    if f64::from(*number as i16) == *number =>
                {
                    Some(Shortcut::VariableWith(variable, *operator, *number as i16))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The places whose `visits` are asked for.
    pub fn places_counted(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().filter_map(|node| if let Node::Visits(place) = node { Some(*place) } else { None })
    }

    pub(crate) fn add_words(&mut self, words: &str) -> Range<u32> {
        let start = self.words.len() as u32;
        self.words.push_str(words);
        start..self.words.len() as u32
    }

    /// The line with each stretch of its own words changed, in order.
    pub fn reworded(&mut self, template: Template, change: &mut dyn FnMut(&str) -> String) -> Template {
        let lead = change(self.words(&template.lead));
        for index in template.segments.start as usize..template.segments.end as usize {
            if let Segment::Words(words) = &self.segments[index] {
                let words = change(self.words(words));
                self.segments[index] = Segment::Words(self.add_words(&words));
            }
        }
        Template { lead: self.add_words(&lead), ..template }
    }

    #[inline]
    pub(crate) fn words(&self, range: &Range<u32>) -> &str {
        &self.words[range.start as usize..range.end as usize]
    }

    pub fn span(&self, expr: Expr) -> Span {
        self.spans[expr.node as usize]
    }
}

impl Template {
    /// Whether it has no `{…}`, and so is the same every time.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.segments.is_empty()
    }
}

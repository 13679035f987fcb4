//! The compiled form of a part's expressions and text: flat arrays, with every name turned to an index.

use std::ops::Range;

use talefold_core::{Span, Value, VarId};

use crate::functions::Function;
use crate::lexer::Operator;

/// An expression in some [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expr(pub(crate) u32);

#[derive(Debug)]
pub(crate) enum Node {
    Constant(Value),
    Variable(VarId),
    Visits(u32),
    /// Holds until this option has been taken.
    Once(u32),
    Not(Expr),
    Negate(Expr),
    Binary(Operator, Expr, Expr),
    If(Expr, Expr, Expr),
    Call(Function, Box<[Expr]>),
}

/// A line of text in some [`Code`].
#[derive(Clone, Debug)]
pub struct Template {
    pub(crate) form: TemplateForm,
    /// It starts with a star that is no emphasis.
    pub escaped: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum TemplateForm {
    /// Bytes of [`Code::words`].
    Fixed(Range<u32>),
    /// Items of [`Code::pieces`].
    Pieces(Range<u32>),
}

/// One step in writing out a line. `{a: B|C}` is `Unless(a)`, B, `Skip`, C, `Edge`.
#[derive(Debug)]
pub(crate) enum Piece {
    Words(Range<u32>),
    Value(Expr),
    /// Goes on from this piece if the check fails.
    Unless(Expr, u32),
    Skip(u32),
    Edge,
}

#[derive(Debug, Default)]
pub struct Code {
    pub(crate) nodes: Vec<Node>,
    /// Apart from the nodes, because only a fault reads them.
    pub(crate) spans: Vec<Span>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) words: String,
}

impl Code {
    pub(crate) fn add(&mut self, node: Node, span: Span) -> Expr {
        self.nodes.push(node);
        self.spans.push(span);
        Expr(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn add_words(&mut self, words: &str) -> Range<u32> {
        let start = self.words.len() as u32;
        self.words.push_str(words);
        start..self.words.len() as u32
    }

    #[inline]
    pub(crate) fn words(&self, range: &Range<u32>) -> &str {
        &self.words[range.start as usize..range.end as usize]
    }

    pub(crate) fn span(&self, expr: Expr) -> Span {
        self.spans[expr.0 as usize]
    }
}

impl Template {
    /// Whether it has no `{…}`, and so is the same every time.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        matches!(self.form, TemplateForm::Fixed(_))
    }
}

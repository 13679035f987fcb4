//! Describes compiled text and statements as pieces of content, which saves know them by.

use std::ops::Range;

use talefold_compiler::identity::{Class, EFFECT, JUMP, LINE, PLAY, PieceBuilder, STATEMENT, Token, VARIATION};
use talefold_core::{Span, Value};

use crate::code::{Code, Expr, Node, Segment, Selector, Template};
use crate::statement::Statement;

/// Gives the name of a place whose `visits` are counted.
type PlaceNames<'f, 'a> = &'f dyn Fn(u32) -> &'a str;

impl Code {
    /// Gives an expression's elements, each operator before its operands. What they are is part of the save format.
    pub fn tokens<'a>(&'a self, expr: Expr, places: PlaceNames<'_, 'a>, take: &mut dyn FnMut(Token<'a>)) {
        let node = self.node(expr);
        let token = match node {
            Node::Constant(Value::Number(number)) => Token::Number(number.to_bits()),
            Node::Constant(Value::Text(text)) => Token::Name(text),
            Node::Constant(other) => Token::Text(if other.holds() { "true" } else { "false" }),
            Node::Variable(variable) => Token::Variable(*variable),
            Node::Visits(place) => {
                take(Token::Text("visits"));
                Token::Name(places(*place))
            }
            Node::Argument(index) => {
                take(Token::Text("argument"));
                Token::Number((*index).into())
            }
            Node::External(call) => Token::Text(&call.0.name),
            _ => Token::Text(node.operation()),
        };
        take(token);
        node.each_operand(|operand| self.tokens(operand, places, take));
    }

    /// Adds an expression to what the open piece does.
    pub fn describe<'a>(&'a self, expr: Expr, places: PlaceNames<'_, 'a>, pieces: &mut PieceBuilder) {
        self.tokens(expr, places, &mut |token| pieces.logic(token));
    }

    /// The words of a line, from every branch, without what is worked out.
    pub fn written_words(&self, template: &Template) -> String {
        [self.words(&template.lead)].into_iter().chain(self.words_in(template.segments.clone())).collect()
    }

    /// Tags are left out, since no player reads them.
    fn words_in(&self, segments: Range<u32>) -> impl Iterator<Item = &str> {
        let mut tag_end = 0;
        segments.filter_map(move |at| match &self.segments[at as usize] {
            Segment::Words(words) if at >= tag_end => Some(self.words(words)),
            Segment::Tag(_, end) => {
                tag_end = tag_end.max(*end);
                None
            }
            _ => None,
        })
    }

    /// Describes each varying text of a line as a piece, so that a save can say how far it has got. `label` is the line's.
    pub fn describe_variations(&self, template: &Template, label: Option<&str>, pieces: &mut PieceBuilder) {
        for (count, (index, selection)) in (1..).zip(self.variations_in(template)) {
            pieces.open(VARIATION, index.into(), Some(selection.span), "");
            pieces.set_name(&self.words_in(selection.bounds[0]..selection.end()).collect::<String>());
            // A shuffle's progress means nothing to the others, nor theirs to it.
            pieces.logic(Token::Number((selection.selector == Selector::Shuffle).into()));
            label.inspect(|label| pieces.label(&format!("{label} {count}")));
            pieces.close();
        }
    }

    /// What a line works out.
    pub fn expressions(&self, template: &Template) -> impl Iterator<Item = Expr> {
        let of_each = self.segments_in(&template.segments).iter().flat_map(|segment| match segment {
            Segment::Value(expr) | Segment::Unless(expr, _) => std::slice::from_ref(expr),
            Segment::Select(index) => match &self.selections[*index as usize].selector {
                Selector::Plural(count) => std::slice::from_ref(count),
                _ => &[],
            },
            Segment::Bar(operands) => &**operands,
            _ => &[],
        });
        of_each.copied()
    }

    /// Notes the variables that a line of the open piece reads.
    pub fn describe_values(&self, template: &Template, pieces: &mut PieceBuilder) {
        for expr in self.expressions(template) {
            self.tokens(expr, &|_| "", &mut |token| {
                if let Token::Variable(variable) = token {
                    pieces.shows(variable);
                }
            });
        }
    }

    pub fn describe_line(&self, template: &Template, span: Option<Span>, pieces: &mut PieceBuilder) {
        if let Some(text) = self.fixed_text(template) {
            return pieces.fixed_line(span, text);
        }
        pieces.open(LINE, 0, span, &self.written_words(template));
        self.describe_values(template, pieces);
        pieces.close();
    }

    pub fn describe_statement<'a>(
        &'a self,
        statement: &Statement,
        index: u64,
        span: Option<Span>,
        places: PlaceNames<'_, 'a>,
        pieces: &mut PieceBuilder,
    ) {
        let own_span = match statement {
            Statement::Assign(_, expr) | Statement::Call(expr) => Some(self.span(*expr)),
            Statement::Play(_, span) => Some(*span),
            Statement::Show(_) | Statement::End(_) | Statement::Reset(_) => None,
        };
        pieces.open(statement.class(), index, own_span.or(span), "");
        match statement {
            Statement::Assign(variable, value) => {
                pieces.set_name(pieces.variable_name(*variable));
                pieces.logic(Token::Variable(*variable));
                self.describe(*value, places, pieces);
            }
            Statement::Call(call) => self.describe(*call, places, pieces),
            Statement::Play(part, _) => {
                pieces.set_name(pieces.path(*part));
                pieces.logic(Token::Name(pieces.path(*part)));
            }
            Statement::End(outcome) => {
                pieces.set_flags(EFFECT);
                pieces.logic(Token::Name("end"));
                outcome.iter().for_each(|outcome| self.describe(*outcome, places, pieces));
            }
            Statement::Reset(index) => {
                pieces.set_name("reset");
                pieces.logic(Token::Text("reset"));
                self.named_by_reset(*index).iter().for_each(|variable| pieces.logic(Token::Variable(*variable)));
            }
            Statement::Show(_) => {}
        }
        pieces.close();
    }
}

impl Statement {
    pub fn class(&self) -> Class {
        match self {
            Statement::Assign(..) | Statement::Call(_) | Statement::Reset(_) => STATEMENT,
            Statement::Play(..) => PLAY,
            Statement::End(_) => JUMP,
            Statement::Show(_) => LINE,
        }
    }
}

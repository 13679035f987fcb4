//! Translates expressions, text and statements for the flow graph.

use std::ops::Range;
use std::sync::Arc;

use talefold_core::flow::{FlowGraph, FlowNode, Op, Slot, Term};
use talefold_core::{Type, Value};

use crate::code::{Code, Expr, Node, Selector, Template};
use crate::element::Element;
use crate::functions::BuiltIn;
use crate::lexer::Operator;
use crate::list::ListOp;
use crate::staging::FirstValue;
use crate::statement::Statement;
use crate::variations::variation_counter;

/// The counter of a place's `visits`.
pub fn visits_counter(place: u32) -> u32 {
    2 * place
}

/// The counter that is 1 when a `once` option has been taken.
pub fn once_counter(option: u32) -> u32 {
    2 * option + 1
}

impl Code {
    pub fn term(&self, expr: Expr) -> Term {
        self.term_with(expr, &[])
    }

    /// `arguments` are those of the defined function that the expression is in.
    fn term_with(&self, expr: Expr, arguments: &[Term]) -> Term {
        let (span, term) = (self.span(expr), |expr: &Expr| self.term_with(*expr, arguments));
        match &self.nodes[expr.node as usize] {
            Node::Constant(value) => Term::Constant(value.clone()),
            Node::Variable(variable) => (*variable).into(),
            Node::Visits(place) => Term::Read(Slot::Counter(visits_counter(*place))),
            Node::Once(option) => Term::of(Op::Not, [Term::Read(Slot::Counter(once_counter(*option)))]),
            Node::Fact(_) => Term::of(Op::Unknown(Type::Bool), []),
            Node::Not(operand) => Term::of(Op::Not, [term(operand)]),
            Node::Negate(operand) => match term(operand) {
                Term::Constant(Value::Number(number)) => (-number).into(),
                operand => Term::of(Op::Subtract, [0.0.into(), operand]),
            },
            Node::If(operands) => Term::of(Op::If, operands.iter().map(term)),
            Node::Binary(operator, left, right) => {
                let [left, right] = [left, right].map(term);
                match operator {
                    Operator::Or => Term::of(Op::Or, [left, right]),
                    Operator::And => Term::of(Op::And, [left, right]),
                    Operator::Equal => Term::of(Op::Equal, [left, right]),
                    Operator::NotEqual => Term::of(Op::Not, [Term::of(Op::Equal, [left, right])]),
                    Operator::Less => Term::of(Op::Less, [left, right]),
                    Operator::AtMost => Term::of(Op::AtMost, [left, right]),
                    Operator::Greater => Term::of(Op::Less, [right, left]),
                    Operator::AtLeast => Term::of(Op::AtMost, [right, left]),
                    Operator::Add => Term::at(span, Op::Add, [left, right]),
                    Operator::Subtract => Term::at(span, Op::Subtract, [left, right]),
                    Operator::Multiply => Term::at(span, Op::Multiply, [left, right]),
                    Operator::Divide => Term::at(span, Op::Divide, [left, right]),
                    Operator::Remainder => Term::at(span, Op::Remainder, [left, right]),
                }
            }
            Node::Call(function, arguments) => {
                let terms = arguments.iter().map(term);
                match function {
                    BuiltIn::Min => Term::of(Op::Min, terms),
                    BuiltIn::Max => Term::of(Op::Max, terms),
                    BuiltIn::Abs => Term::of(Op::Abs, terms),
                    BuiltIn::Round => Term::of(Op::Round, terms),
                    BuiltIn::Floor => Term::of(Op::Floor, terms),
                    BuiltIn::Clamp => Term::of(Op::Min, [Term::of(Op::Max, terms.take(2)), term(&arguments[2])]),
                    BuiltIn::Roll => Term::at(span, Op::Roll, terms),
                    BuiltIn::Chance => Term::at(span, Op::Chance, terms),
                }
            }
            Node::External(call) => Term::at(span, Op::Unknown(call.0.gives), call.1.iter().map(term)),
            Node::List(op, operands) => match op {
                ListOp::Union => Term::at(span, Op::Union, operands.iter().map(term)),
                ListOp::Without => Term::of(Op::Without, operands.iter().map(term)),
                ListOp::Has => Term::of(Op::Has, operands.iter().map(term)),
                ListOp::Count => Term::of(Op::Count, operands.iter().map(term)),
                ListOp::Pick => Term::at(span, Op::Pick, operands.iter().map(term)),
            },
            Node::Caps(text) => Term::at(span, Op::Caps, [term(text)]),
            Node::Argument(index) => arguments[*index as usize].clone(),
            // A random argument is drawn again wherever the body reads it, which allows more than play does.
            Node::Bind(operands) => {
                let (body, given) = operands.split_last().expect("the body is always there");
                let given: Vec<Term> = given.iter().map(term).collect();
                let body = self.term_with(*body, &given);
                // Any other argument is worked out where the body reads it, and nothing can tell the difference.
                let first = given.into_iter().filter(Term::has_effects);
                let mut terms: Vec<Term> = first.chain([body]).collect();
                if terms.len() == 1 { terms.remove(0) } else { Term::of(Op::Last, terms) }
            }
        }
    }

    /// What writing the line works out.
    pub fn text_term(&self, template: &Template) -> Term {
        self.segments_term(template.segments.clone())
    }

    fn segments_term(&self, segments: Range<u32>) -> Term {
        let terms = self.elements(segments).filter_map(|element| match element {
            Element::Value(expr) => Some(self.term(expr)),
            Element::Bar(operands) => Some(Term::of(Op::Words, operands.map(|operand| self.term(operand)))),
            Element::If(check, then, otherwise) => {
                Some(Term::of(Op::If, [self.term(check), self.segments_term(then), self.segments_term(otherwise)]))
            }
            Element::Select(index) => Some(self.selection_term(index)),
            Element::Link(_, inside) | Element::Tag(_, inside) => Some(self.segments_term(inside)),
            _ => None,
        });
        Term::of(Op::Words, terms)
    }

    /// Works out what decides the part, and then any of the parts.
    fn selection_term(&self, index: u32) -> Term {
        let parts = self.selections[index as usize].parts().map(|part| self.segments_term(part));
        let parts = parts.filter(|part| !matches!(part, Term::Apply(_, terms, _) if terms.is_empty()));
        let perhaps = |part| Term::of(Op::If, [Term::of(Op::Unknown(Type::Bool), []), part, Term::ALWAYS]);
        Term::of(Op::Words, [self.selector_term(index)].into_iter().chain(parts.map(perhaps)))
    }

    /// Holds or fails by all that decides which of a selection's parts is shown.
    fn selector_term(&self, index: u32) -> Term {
        let (selection, progress) =
            (&self.selections[index as usize], Term::Read(Slot::Counter(variation_counter(index))));
        let deciders = match selection.selector {
            Selector::Plural(count) => vec![self.term(count)],
            Selector::Shuffle => vec![progress, Term::at(selection.span, Op::Chance, [0.5.into()])],
            Selector::Then | Selector::Cycle => vec![progress],
        };
        Term::of(Op::Unknown(Type::Bool), deciders)
    }

    /// Calls `visit` with each element, and the checks that must hold for it to be shown.
    fn each_guarded(&self, segments: Range<u32>, checks: &mut Vec<Term>, visit: &mut dyn FnMut(&Element, &[Term])) {
        for element in self.elements(segments) {
            visit(&element, checks);
            let parts = match element {
                Element::If(check, then, otherwise) => {
                    vec![(Some(self.term(check)), then), (Some(Term::of(Op::Not, [self.term(check)])), otherwise)]
                }
                Element::Select(index) => {
                    let parts = self.selections[index as usize].parts();
                    parts.map(|part| (Some(self.selector_term(index)), part)).collect()
                }
                Element::Link(_, inside) | Element::Tag(_, inside) => vec![(None, inside)],
                _ => continue,
            };
            for (check, part) in parts {
                let outer = checks.len();
                checks.extend(check);
                self.each_guarded(part, checks, visit);
                checks.truncate(outer);
            }
        }
    }

    /// Each of the line's links, with what must hold for it to be shown.
    pub fn link_terms(&self, template: &Template) -> Vec<(u32, Term)> {
        let mut links = Vec::new();
        self.each_guarded(template.segments.clone(), &mut Vec::new(), &mut |element, checks| {
            if let Element::Link(link, _) = element {
                links.push((*link, if checks.is_empty() { Term::ALWAYS } else { Term::of(Op::And, checks.to_vec()) }));
            }
        });
        links
    }

    /// Adds the moving on of a line's varying texts, which leads to `next`. Gives the first of its points.
    pub fn add_advance_to_flow(&self, template: &Template, mut next: u32, flow: &mut FlowGraph) -> u32 {
        if self.variations_in(template).next().is_none() {
            return next;
        }
        self.each_guarded(template.segments.clone(), &mut Vec::new(), &mut |element, checks| {
            if let Element::Select(index) = *element
                && !matches!(self.selections[index as usize].selector, Selector::Plural(_))
            {
                // It moves on only if it is shown.
                let deciders = [self.selector_term(index), Term::of(Op::And, checks.to_vec())];
                let progress = Term::of(Op::Unknown(Type::Number), deciders);
                next = flow.add(FlowNode::Set(Slot::Counter(variation_counter(index)), progress, next));
            }
        });
        next
    }

    /// `place` is as in [`Code::run`].
    pub fn flow_node(&self, statement: &Statement, place: &Arc<str>, next: u32, flow: &mut FlowGraph) -> FlowNode {
        match statement {
            Statement::Reset(index) => {
                let set = |next, FirstValue(variable, value): &FirstValue| {
                    flow.add(FlowNode::Set(Slot::Variable(*variable), Term::Constant(value.clone()), next))
                };
                FlowNode::Show(Term::ALWAYS, self.resets[*index as usize].first_values.iter().fold(next, set))
            }
            Statement::Assign(variable, value) => FlowNode::Set(Slot::Variable(*variable), self.term(*value), next),
            Statement::Call(call) => FlowNode::Show(self.term(*call), next),
            Statement::Show(_) => FlowNode::Show(Term::ALWAYS, next),
            Statement::Play(part, _) => FlowNode::Play(*part, next),
            Statement::End(None) => FlowNode::End(Term::Constant(Value::Text(place.clone()))),
            Statement::End(Some(outcome)) => FlowNode::End(self.term(*outcome)),
        }
    }

    /// Adds the starting again of every varying text, which leads to `next`. Gives the first of its points.
    pub fn add_restart_to_flow(&self, next: u32, flow: &mut FlowGraph) -> u32 {
        let varying = (0..).zip(&self.selections).filter(|(_, own)| !matches!(own.selector, Selector::Plural(_)));
        varying.fold(next, |next, (index, _)| {
            flow.add(FlowNode::Set(Slot::Counter(variation_counter(index)), 0.0.into(), next))
        })
    }
}

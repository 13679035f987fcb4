//! Writes compiled expressions, text and statements as the JSON of `docs/programmers/story-format.md`, for other
//! engines to run.

use std::ops::Range;

use talefold_compiler::identity::Pieces;
use talefold_compiler::identity::VARIATION;
use talefold_compiler::{Problem, Sources, Variables};
use talefold_core::json::{Json, object};
use talefold_core::{Event, FileId, PartId, Span, Value, VarId, quote};

use crate::code::{Code, Expr, Node, Selector, Template};
use crate::element::Element;
use crate::rendered::Glue;
use crate::staging::FirstValue;
use crate::statement::Statement;

/// The names of what code knows only by index.
pub trait ExportNames {
    /// The key that `visits` names this place under, and its name.
    fn place(&self, place: u32) -> (&'static str, &str);
    fn once(&self, option: u32) -> String;
    fn part(&self, part: PartId) -> &str;
    /// The id of the option that a link is.
    fn link(&self, link: u32) -> Json;
}

pub struct Exporter<'a> {
    pub code: &'a Code,
    pub variables: &'a Variables,
    pub sources: &'a Sources,
    pub pieces: &'a Pieces,
    pub names: &'a dyn ExportNames,
    /// The file that a runner will take a line to be in, if it can tell.
    pub file: Option<FileId>,
    /// What no other engine could run.
    pub problems: &'a mut Vec<Problem>,
}

impl Exporter<'_> {
    pub fn line(&self, span: Span) -> Json {
        self.sources.line(span).into()
    }

    pub fn variable(&self, variable: VarId) -> Json {
        self.variables.list[variable.index()].name.as_str().into()
    }

    pub fn expression(&mut self, expr: Expr) -> Json {
        let (code, span) = (self.code, self.code.span(expr));
        let node = code.node(expr);
        let named = |name: Json| object([("op", node.operation().into()), ("name", name)]);
        match node {
            Node::Constant(value) => value.to_json(),
            Node::Variable(variable) => named(self.variable(*variable)),
            Node::Visits(place) => {
                let (key, name) = self.names.place(*place);
                object([("op", node.operation().into()), (key, name.into())])
            }
            Node::Once(option) => named(self.names.once(*option).into()),
            Node::Argument(index) => object([("op", node.operation().into()), ("index", (*index).into())]),
            Node::External(call) => {
                let message = format!("{} is card code, which only Talefold can run", quote(&call.0.name));
                let hint = "Work it out in the story, or have your own engine set a variable.";
                self.problems.push(Problem::error("not-exportable", span, message).hint(hint));
                Json::Null
            }
            _ => {
                let mut operands = Vec::new();
                node.each_operand(|operand| operands.push(self.expression(operand)));
                let file = (self.file != Some(span.file)).then(|| self.sources.path(span.file));
                object([
                    ("op", node.operation().into()),
                    ("of", operands.into()),
                    ("line", self.line(span)),
                    ("file", file.into()),
                ])
            }
        }
    }

    pub fn text(&mut self, Template { lead, segments, .. }: &Template) -> Json {
        let lead = (!lead.is_empty()).then(|| Json::from(self.code.words(lead)));
        lead.into_iter().chain(self.items(segments.clone())).collect()
    }

    fn items(&mut self, segments: Range<u32>) -> Vec<Json> {
        let code = self.code;
        let glue = |side: &str, glue: Glue| object([("glue", side.into()), ("spaced", glue.is_spaced.into())]);
        let item = |element| match element {
            Element::Words(words) => Json::from(words),
            Element::Value(shown) => {
                object([("show", self.expression(shown)), ("typed", code.may_be_typed(shown).then_some(true).into())])
            }
            Element::If(check, then, otherwise) => object([
                ("if", self.expression(check)),
                ("then", self.items(then).into()),
                ("else", self.items(otherwise).into()),
            ]),
            Element::Select(index) => {
                let selection = &code.selections[index as usize];
                let parts = selection.parts().map(|part| Json::from(self.items(part))).collect();
                match selection.selector {
                    Selector::Plural(count) => object([("plural", self.expression(count)), ("parts", parts)]),
                    varying => object([
                        ("vary", varying.word().into()),
                        ("id", self.pieces.numbered(VARIATION, index.into()).map(|piece| piece.id.as_str()).into()),
                        ("parts", parts),
                    ]),
                }
            }
            Element::Bar([value, max]) => object([("bar", self.expression(value)), ("max", self.expression(max))]),
            Element::Number => object([("number", true.into())]),
            Element::Link(link, words) => object([("link", self.names.link(link)), ("text", self.items(words).into())]),
            Element::Tag(name, value) => {
                object([("tag", name.into()), ("text", (!value.is_empty()).then(|| self.items(value)).into())])
            }
            Element::GlueBefore(own) => glue("before", own),
            Element::GlueAfter(own) => glue("after", own),
            Element::Edge => object([("edge", true.into())]),
        };
        code.elements(segments).map(item).collect()
    }

    pub fn statement(&mut self, statement: &Statement) -> Json {
        match statement {
            Statement::Assign(variable, value) => {
                object([("do", "set".into()), ("name", self.variable(*variable)), ("to", self.expression(*value))])
            }
            // Only card code is called for nothing but its own sake, so this is always a problem.
            Statement::Call(call) => self.expression(*call),
            Statement::Show(event) => match &**event {
                Event::Image { src, alt, .. } => {
                    object([("do", "image".into()), ("src", src.as_str().into()), ("alt", alt.as_str().into())])
                }
                Event::Music { src, .. } => object([("do", "music".into()), ("src", src.as_deref().into())]),
                Event::Sound { src, .. } => object([("do", "sound".into()), ("src", src.as_str().into())]),
                Event::Background { src, .. } => object([("do", "background".into()), ("src", src.as_deref().into())]),
                Event::Pause { seconds, .. } => {
                    object([("do", "pause".into()), ("seconds", seconds.as_ref().map(Value::to_json).into())])
                }
                Event::Award(award) => object([("do", "award".into()), ("name", award.name.as_str().into())]),
                Event::Checkpoint { name, .. } => object([("do", "checkpoint".into()), ("name", name.as_str().into())]),
                _ => unreachable!("no statement makes any other event"),
            },
            Statement::Reset(index) => {
                let pair = |FirstValue(variable, value): &FirstValue| {
                    object([("name", self.variable(*variable)), ("value", value.to_json())])
                };
                // A table is no story's variable, so a runner has none.
                let values = self.code.resets[*index as usize].first_values.iter();
                let values = values.filter(|FirstValue(_, value)| !matches!(value, Value::Json(_)));
                object([("do", "reset".into()), ("values", values.map(pair).collect())])
            }
            Statement::Play(part, span) => object([
                ("do", "play".into()),
                ("part", self.names.part(*part).into()),
                ("sets", self.variables.find("outcome").map(|outcome| self.variable(outcome)).into()),
                ("line", self.line(*span)),
            ]),
            Statement::End(outcome) => {
                object([("do", "end".into()), ("outcome", outcome.map(|outcome| self.expression(outcome)).into())])
            }
        }
    }
}

//! Compiles and runs statements.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_compiler::index::{Destination, Index, LinkKind, SymbolId};
use talefold_compiler::{IS_PRECHECKED, Loader, Outcomes, Problem, ReadContext, Snippet, TextSource, TypeSet, wording};
use talefold_core::media::{Medium, words_of};
use talefold_core::{Event, Fault, PartId, Span, Stop, Turn, Value, VarId, quote};

use crate::code::{Code, Expr, Node};
use crate::compile::{Compiler, Inferred, Typed};
use crate::eval::{Counters, Env};
use crate::lexer::Operator;
use crate::list::ListOp;
use crate::parse_statement::{Action, ActionKind, Declaration};
use crate::staging::FirstValue;
use crate::syntax::{Tree, TreeKind};

#[derive(Debug, Serialize, Deserialize)]
pub enum Statement {
    Assign(VarId, Expr),
    Call(Expr),
    Show(#[serde(with = "talefold_core::json::as_text")] Box<Event>),
    Play(PartId, Span),
    /// Ends the part, with the name of the place as its outcome if it gives none.
    End(Option<Expr>),
    /// One of [`Code::resets`].
    Reset(u32),
}

impl Statement {
    /// Notes where it leads from a place, if anywhere.
    pub fn link(&self, from: SymbolId, words: &str, index: &mut Index) {
        match self {
            Statement::Play(part, _) => index.link(from, Destination::Part(*part), LinkKind::Returns, words),
            Statement::End(_) => index.symbols[from].is_ending = true,
            _ => {}
        }
    }
}

impl Compiler<'_, '_> {
    /// Compiles the first value of a variable.
    pub fn declaration(&mut self, Declaration { name, value, is_kept }: &Declaration) -> (VarId, Expr) {
        let was_met = self.loader.variables.find(name.text).is_some();
        let variable = self.loader.variables.declare(name.text, name.span());
        if *is_kept {
            self.loader.variables.keep(variable);
        }
        let value = self.assigned(variable, *name, None, value);
        if self.code.is_list(value) {
            self.loader.declare_list(name.text, was_met);
        }
        let Loader { staging, variables, .. } = &mut *self.loader;
        let varies = |(read, _): &(VarId, Span)| staging.uncertain.contains(read) || variables.is_kept(*read);
        if !IS_PRECHECKED && (self.code.is_uncertain(value) || self.code.reads(value).iter().any(varies)) {
            staging.uncertain.push(variable);
        }
        (variable, value)
    }

    fn assigned(&mut self, variable: VarId, name: Snippet, update: Option<Operator>, value: &Tree) -> Expr {
        let target = Typed {
            expr: self.code.add(Node::Variable(variable), name.span()),
            inferred: Inferred::Like(variable),
            source: name,
        };
        let value = self.lower(value, if update.is_some() { ReadContext::Other } else { ReadContext::Value });
        let expr = match update {
            None => {
                self.unify(target, value, "but a variable keeps one type");
                value.expr
            }
            Some(operator) => {
                let update = self.add_or_subtract(operator, target, value, "`-=`").1;
                self.code.add(update, name.span().to(value.source.span()))
            }
        };
        self.note_text_sources(variable, expr);
        expr
    }

    /// Compiles a statement, or reports why it cannot be.
    pub fn action(&mut self, Action(kind): &Action) -> Option<Statement> {
        Some(match kind {
            ActionKind::Assign { name, update, value } => {
                self.loader.outcomes.is_open |= name.text.eq_ignore_ascii_case(Outcomes::VARIABLE);
                let was_met = self.loader.variables.find(name.text).is_some();
                let variable = self.loader.variables.assign(name.text, name.span());
                let was_list = self.loader.variables.types(variable).0 == TypeSet::LIST;
                let value = self.assigned(variable, *name, *update, value);
                // It may be the only line that says so, and an earlier `+=` has then been read as joining text.
                if update.is_none() && !was_list && self.code.is_list(value) {
                    self.loader.declare_list(name.text, was_met);
                }
                Statement::Assign(variable, value)
            }
            ActionKind::Call(call) => {
                let expr = self.lower(call, ReadContext::Other).expr;
                let is_defined =
                    matches!(&call.kind, TreeKind::Call(name, _) if self.loader.definitions.find(name.text).is_some());
                if is_defined || !matches!(self.code.node(expr), Node::External(_) | Node::Constant(_)) {
                    let problem = Problem::error("syntax", call.span(), "the result of this is not kept");
                    self.loader.report(problem.hint(wording!(
                        "Put it in a variable, as in {}.",
                        quote(&wording!("result = {}", call.source.text))
                    )));
                }
                Statement::Call(expr)
            }
            ActionKind::End(outcome) => Statement::End(outcome.as_ref().map(|outcome| {
                match outcome.kind {
                    TreeKind::Text(text) => self.loader.outcomes.allow(text),
                    _ => self.loader.outcomes.is_open = true,
                }
                let outcome = self.lower(outcome, ReadContext::Outcome);
                self.require(outcome, TypeSet::TEXT, "`end`");
                if let Some(variable) = self.loader.variables.find(Outcomes::VARIABLE) {
                    self.note_text_sources(variable, outcome.expr);
                }
                outcome.expr
            })),
            ActionKind::Play(path) => {
                let outcome = self.loader.variables.declare(Outcomes::VARIABLE, path.span());
                self.loader.variables.text_flow.add(outcome, [TextSource::Computed]);
                if self.loader.variables.narrow(outcome, TypeSet::TEXT, path.span()).is_err() {
                    let problem = Problem::error(
                        "type",
                        path.span(),
                        "`play` sets `outcome` to text, but it is used as another type",
                    );
                    self.loader.report(problem.hint("Give your own variable another name."));
                }
                let found = self.loader.require("part", path.text, path.span());
                let found = self.loader.accept(found)?;
                Statement::Play(self.loader.request_part(found, Some(path.span())), path.span())
            }
            ActionKind::Music(path) if path.text.eq_ignore_ascii_case("off") => {
                Statement::Show(Box::new(Event::music(None)))
            }
            ActionKind::Music(path) => {
                let src = self.loader.media(Medium::Sound, path.text, path.span());
                Statement::Show(Box::new(Event::music(Some(self.loader.accept(src)?))))
            }
            ActionKind::Staging(action) => {
                let statement = self.staging(action);
                self.loader.accept(statement)?
            }
            ActionKind::Image { path, description } => self.picture(*path, description.map(|words| words.text))?,
        })
    }

    /// Compiles the showing of a picture. With no description, its file's name serves.
    pub fn picture(&mut self, path: Snippet, description: Option<&str>) -> Option<Statement> {
        let src = self.loader.media(Medium::Picture, path.text, path.span());
        let src = self.loader.accept(src)?;
        let alt = description.map_or_else(|| words_of(&src), String::from);
        Some(Statement::Show(Box::new(Event::image(src, alt))))
    }
}

impl Code {
    fn is_list(&self, expr: Expr) -> bool {
        matches!(self.node(expr), Node::List(ListOp::Union | ListOp::Without, _))
    }

    /// Runs a statement, and says if it stops the part. `place` is where it stands, for an `end` with no outcome.
    #[inline]
    pub fn run(
        &self,
        statement: &Statement,
        place: &Arc<str>,
        counters: &dyn Counters,
        turn: &mut Turn,
    ) -> Result<Option<Stop>, Fault> {
        match statement {
            Statement::Assign(variable, value) => match value.shortcut.on_numbers(turn.vars) {
                Some((operator @ (Operator::Add | Operator::Subtract), left, right)) => {
                    turn.fuel -= 1;
                    turn.vars[variable.index()] = Value::Number(self.calculate(*value, operator, left, right)?)
                }
                _ => turn.vars[variable.index()] = self.value(*value, &mut Env::of(turn, counters))?,
            },
            Statement::Call(call) => _ = self.value(*call, &mut Env::of(turn, counters))?,
            Statement::Show(event) => {
                turn.fuel -= Turn::EVENT_COST;
                if turn.sink.is_watched() {
                    turn.sink.emit(Event::clone(event));
                }
            }
            Statement::Reset(index) => {
                for FirstValue(variable, value) in &self.resets[*index as usize].first_values {
                    turn.fuel -= 1;
                    turn.vars[variable.index()] = value.clone();
                }
            }
            Statement::Play(part, span) => return Ok(Some(Stop::Play(*part, *span))),
            Statement::End(None) => return Ok(Some(Stop::End(place.clone()))),
            Statement::End(Some(outcome)) => {
                let outcome: Value = self.value(*outcome, &mut Env::of(turn, counters))?;
                return Ok(Some(Stop::End(outcome.to_string().into())));
            }
        }
        Ok(None)
    }
}

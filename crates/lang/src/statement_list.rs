//! The statements of a file of data, such as a card's `do`. Each of their lines may start with a `[check]`.

use std::ops::{Deref, Range};
use std::sync::Arc;

use talefold_compiler::identity::PieceBuilder;
use talefold_compiler::{Problem, Snippet};
use talefold_core::flow::{FlowGraph, FlowNode};
use talefold_core::{Fault, Span, Stop, Turn};

use crate::code::{Code, Expr};
use crate::compile::Compiler;
use crate::eval::{Env, NoCounters};
use crate::lexer::split_check;
use crate::parse_statement::{ActionKind, ParsedStatement, parse_statements};
use crate::staging::StagingAction;
use crate::statement::Statement;
use crate::syntax::parse_expression;

/// Statements that run in order. It reads as a slice of them all, whatever their checks.
#[derive(Debug, Default)]
pub struct StatementList {
    statements: Vec<Statement>,
    /// Each check, with the positions of the statements that it covers. They are in order.
    checks: Vec<(Range<u32>, Expr)>,
}

impl Deref for StatementList {
    type Target = [Statement];

    fn deref(&self) -> &[Statement] {
        &self.statements
    }
}

impl StatementList {
    /// The check that comes before the statement at this position, and the position after all that it covers.
    #[inline]
    fn check_at(&self, position: u32) -> Option<(Expr, u32)> {
        let found = self.checks.binary_search_by_key(&position, |(covered, _)| covered.start).ok()?;
        Some((self.checks[found].1, self.checks[found].0.end))
    }
}

impl Compiler<'_, '_> {
    /// Adds lines of statements to a list. `hint` is for a statement that only a story can have.
    pub fn data_statements(&mut self, text: Snippet, hint: &str, list: &mut StatementList) {
        for line in text.lines().map(Snippet::trim).filter(|line| !line.is_empty()) {
            let (check, statements) = self.statement_line(line.strip_prefix('~').unwrap_or(line), hint);
            let first = list.statements.len() as u32;
            list.statements.extend(statements);
            let covered = first..list.statements.len() as u32;
            list.checks.extend(check.filter(|_| !covered.is_empty()).map(|check| (covered, check)));
        }
    }

    /// Compiles one line: its check, if it has one, and its statements. `hint` is as in [`Compiler::data_statements`].
    pub fn statement_line(&mut self, line: Snippet, hint: &str) -> (Option<Expr>, Vec<Statement>) {
        let (check, rest) = split_check(line.trim()).map_or((None, line), |(check, rest)| (Some(check), rest));
        let tree = check.and_then(|check| self.loader.accept(parse_expression(check)));
        let (expr, mut statements) = (tree.map(|tree| self.check(&tree)), Vec::new());
        if check.is_some() && rest.is_empty() {
            let problem = Problem::error("syntax", line.trim().span(), "no statement follows this check");
            self.loader.report(problem.hint("Write it on the same line, as in `[lit] oil -= 1`."));
            return (None, statements);
        }
        for statement in self.loader.accept(parse_statements(rest)).unwrap_or_default() {
            let ParsedStatement::Action(action) = statement else {
                let message = "`var`, `include`, `call` and `was` are only for stories";
                self.loader.report(Problem::error("misplaced", line.span(), message).hint(hint));
                continue;
            };
            if let ActionKind::Staging(StagingAction::Pause(_)) = action.0 {
                let problem = Problem::error("misplaced", line.span(), "`pause` is only for stories");
                self.loader.report(problem.hint("Take it out. Here the game waits for the player at each turn."));
            }
            statements.extend(self.action(&action));
        }
        (expr, statements)
    }
}

impl Code {
    /// Runs the statement at `position`, which must be in the list, and moves `position` on. If a check comes first and
    /// fails, it moves past that line instead. Otherwise it is as [`Code::run`].
    #[inline]
    pub fn run_next(
        &self,
        list: &StatementList,
        position: &mut u32,
        place: &Arc<str>,
        turn: &mut Turn,
    ) -> Result<Option<Stop>, Fault> {
        let at = std::mem::replace(position, *position + 1);
        if let Some((check, end)) = list.check_at(at)
            && !self.holds(check, &mut Env::of(turn, &NoCounters))?
        {
            *position = end;
            return Ok(None);
        }
        self.run(&list[at as usize], place, &NoCounters, turn)
    }

    /// Adds the statements, which lead to `next`, and gives the first of their points.
    pub fn add_to_flow(&self, list: &StatementList, place: &Arc<str>, next: u32, flow: &mut FlowGraph) -> u32 {
        let mut points = vec![next; list.len() + 1];
        for (at, statement) in list.iter().enumerate().rev() {
            let node = self.flow_node(statement, place, points[at + 1], flow);
            points[at] = flow.add(node);
            if let Some((check, end)) = list.check_at(at as u32) {
                points[at] = flow.add(FlowNode::Branch(self.term(check), points[at], points[end as usize]));
            }
        }
        points[0]
    }

    /// Describes the statements, numbered from `first`. Their checks are part of what the open piece does.
    pub fn describe_statements(&self, list: &StatementList, first: u64, span: Option<Span>, pieces: &mut PieceBuilder) {
        for (at, statement) in (0..).zip(list.iter()) {
            list.check_at(at).inspect(|(check, _)| self.describe(*check, &|_| "", pieces));
            self.describe_statement(statement, first + u64::from(at), span, &|_| "", pieces);
        }
    }
}

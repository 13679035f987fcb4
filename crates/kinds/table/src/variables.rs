//! The game's variables, as cards read and set them.
//!
//! A board holds a copy of those that its cards can name, since a saved turn is played again from its start and must
//! see them as they were. What changes is written back after each input.

use std::sync::Arc;

use talefold_compiler::{Loader, Problem, ReadContext, Snippet, TypeSet};
use talefold_core::{Type, Value, VarId, quote};
use talefold_lisp::{Halt, Program, visit_calls};
use talefold_messages::message;

use crate::board::{Board, NumberBits};
use crate::suggestion::with_suggestion;

#[derive(Debug, Default)]
pub(crate) struct SharedVars {
    /// Each with the text that cards know it by.
    named: Vec<(Arc<str>, VarId)>,
    /// What each `set-var` sets: `None` where that is worked out in play.
    set: Vec<Option<VarId>>,
}

impl SharedVars {
    pub(crate) fn of(files: &[Snippet], program: &Program, loader: &mut Loader) -> SharedVars {
        let (mut is_used, mut set) = (false, Vec::new());
        loader.variables.declaration_hint = Some("To give it a first value, put it under `[vars]` in `talefold.toml`.");
        for file in files {
            visit_calls(*file, |head, named| {
                let is_ours = matches!(head, "var" | "set-var");
                is_used |= is_ours;
                set.extend((head == "set-var" && named.is_none()).then_some(None));
                let Some((name, span)) = named.filter(|_| is_ours) else { return };
                let variables = &mut loader.variables;
                let id = if head == "var" {
                    variables.read(name, span, ReadContext::Other)
                } else {
                    variables.assign(name, span)
                };
                set.extend((head == "set-var").then_some(Some(id)));
                if let (Err(_), (types, Some(since))) =
                    (variables.narrow(id, TypeSet::NUMBER, span), variables.types(id))
                {
                    let problem = Problem::error(
                        "type",
                        span,
                        format!("{} is {types}, but `{head}` needs a number", quote(name)),
                    );
                    let hint = "Cards know only numbers. Keep what they need in a variable of its own, as 0 or 1.";
                    loader.report(problem.note(since, format!("this made it {types}")).hint(hint));
                }
            });
        }
        loader.variables.declaration_hint = None;
        // A name may also come to `var` by way of a function.
        let named = program.texts().iter().filter(|_| is_used).filter_map(|text| {
            let id = loader.variables.find(text)?;
            loader.variables.types(id).0.allows(Type::Number).then(|| (text.clone(), id))
        });
        SharedVars { named: named.collect(), set }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = VarId> {
        self.named.iter().map(|(_, id)| *id)
    }

    /// The variables that cards may set.
    pub(crate) fn written(&self) -> impl Iterator<Item = VarId> {
        self.all().filter(|id| self.set.iter().any(|set| set.is_none_or(|set| set == *id)))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|(name, _)| &**name)
    }

    /// Where a variable is in a board's copy. Two spellings of one name share a place.
    pub(crate) fn find(&self, name: &str) -> Result<usize, Halt> {
        let id = self.named.iter().find(|(known, _)| **known == *name).map(|(_, id)| id);
        self.named.iter().position(|(_, known)| Some(known) == id).ok_or_else(|| {
            let fault = message!(table_fault_no_variable, name = quote(name));
            Halt::fault(with_suggestion(fault, name, self.names()), message!(table_fault_no_variable_hint))
        })
    }

    /// Copies the variables that the board does not have yet.
    pub(crate) fn copy_to_board(&self, vars: &[Value], board: &mut Board) {
        self.copy(vars, &mut board.vars);
    }

    pub(crate) fn copy(&self, vars: &[Value], copies: &mut Vec<NumberBits>) {
        copies.resize(self.named.len(), None);
        for ((_, id), copy) in self.named.iter().zip(copies) {
            let number = if let Value::Number(number) = vars[id.index()] { number } else { 0.0 };
            copy.get_or_insert(number.to_bits());
        }
    }

    #[inline]
    pub(crate) fn write_back(&self, before: &[NumberBits], board: &Board, vars: &mut [Value]) {
        for (((_, id), copy), _) in
            self.named.iter().zip(&board.vars).zip(before).filter(|((_, copy), before)| copy != before)
        {
            if let (Value::Number(number), Some(bits)) = (&mut vars[id.index()], copy) {
                *number = f64::from_bits(*bits);
            }
        }
    }
}

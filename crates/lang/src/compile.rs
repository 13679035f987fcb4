//! Checks the types in a tree and adds it to a part's code.
//!
//! A mistake is reported and compiling goes on, so that one run finds them all.

use std::sync::Arc;

use talefold_compiler::{Loader, Outcomes, Problem, ReadContext, Snippet, TypeSet, wording};
use talefold_core::{Span, Type, Value, VarId, quote};

use crate::code::{Code, Expr, Node};
use crate::definition::Inlining;
use crate::forms::WrittenLink;
use crate::lexer::Operator;
use crate::syntax::{Tree, TreeKind};

/// The places that `visits("…")` can name, and the checks that only one kind of game has.
pub trait Places {
    /// `written` is the name with its quotes.
    fn find(&self, written: Snippet, name: &str, loader: &mut Loader) -> Result<u32, Problem>;

    /// Whether this is the name of such a check, as `carrying` is in an adventure.
    fn is_fact(&self, _function: &str) -> bool {
        false
    }

    /// The number that [`Counters::fact`](crate::Counters::fact) will be asked for. Each argument is as it is written, with
    /// its text if it is in quotes. The kind reports any mistake.
    fn fact(&self, _function: Snippet, _arguments: &[(Snippet, Option<&str>)], _: &mut Loader) -> u32 {
        0
    }
}

/// For a kind of game that counts no visits.
pub struct NoPlaces {
    /// Such as "a deck".
    pub kind: &'static str,
    pub hint: &'static str,
}

impl Places for NoPlaces {
    fn find(&self, written: Snippet, _: &str, _: &mut Loader) -> Result<u32, Problem> {
        let message = wording!("`visits` counts a story's sections, and {} has none", self.kind);
        Err(Problem::error("misplaced", written.span(), message).hint(self.hint))
    }
}

pub struct Compiler<'a, 'files> {
    pub loader: &'a mut Loader<'files>,
    pub code: Code,
    pub(crate) places: &'a dyn Places,
    pub(crate) option: Option<OptionCheck>,
    pub(crate) inlining: Inlining,
    /// Every link so far, in order.
    pub links: Vec<WrittenLink>,
}

/// The option whose check is being compiled.
pub(crate) struct OptionCheck {
    option: u32,
    has_once: bool,
    /// Whether it is taken by itself. Its `else` then holds, since the check is tried only when nothing else is on offer.
    is_fallback: bool,
}

/// What is known of an expression's type.
#[derive(Clone, Copy)]
pub(crate) enum Inferred {
    Exactly(Type),
    Like(VarId),
    /// A mistake in it has been reported, and should cause no more.
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) struct Typed<'a> {
    pub(crate) expr: Expr,
    pub(crate) inferred: Inferred,
    pub(crate) source: Snippet<'a>,
}

impl<'a, 'files> Compiler<'a, 'files> {
    pub fn new(loader: &'a mut Loader<'files>, places: &'a dyn Places) -> Self {
        let (language, typed) = (loader.language.clone(), loader.variables.text_flow.typed.clone());
        let code = Code { language, typed, ..Code::default() };
        Compiler { loader, code, places, option: None, inlining: Inlining::default(), links: Vec::new() }
    }

    /// Compiles an expression that is used as true or false.
    pub fn check(&mut self, tree: &Tree) -> Expr {
        self.check_as(tree, ReadContext::Other)
    }

    /// Compiles an option's check, and says whether it uses `once`.
    pub fn option_check(&mut self, tree: &Tree, option: u32, is_fallback: bool) -> (Expr, bool) {
        self.option = Some(OptionCheck { option, has_once: false, is_fallback });
        let expr = self.check_as(tree, ReadContext::OptionCheck);
        (expr, self.option.take().is_some_and(|check| check.has_once))
    }

    pub(crate) fn check_as(&mut self, tree: &Tree, context: ReadContext) -> Expr {
        // `[not today]` may be as much prose as `[Lie]`.
        let typed = match &tree.kind {
            TreeKind::Not(operand) => Node::Not(self.check_as(operand, context)),
            _ => {
                let typed = self.lower(tree, context);
                if let Inferred::Like(variable) = typed.inferred {
                    self.loader.variables.check(variable);
                }
                return typed.expr;
            }
        };
        self.code.add(typed, tree.span())
    }

    pub(crate) fn lower<'s>(&mut self, tree: &Tree<'s>, context: ReadContext) -> Typed<'s> {
        let constant = |value: Value| (Inferred::Exactly(value.type_of()), Node::Constant(value));
        self.inlining.work += 1;
        if let Some((inferred, expr)) = self.defined(tree) {
            return Typed { expr, inferred, source: tree.source };
        }
        let (inferred, node) = match &tree.kind {
            TreeKind::Number(number) => constant((*number).into()),
            TreeKind::Bool(truth) => constant((*truth).into()),
            TreeKind::Text(text) => {
                let text = Arc::<str>::from(*text);
                self.loader.variables.text_flow.written.push(text.clone());
                constant(Value::Text(text))
            }
            TreeKind::Name(name) => self.name(*name, context),
            TreeKind::Not(operand) => (Inferred::Exactly(Type::Bool), Node::Not(self.check(operand))),
            TreeKind::Negate(operand) => (Inferred::Exactly(Type::Number), Node::Negate(self.number(operand, "`-`"))),
            TreeKind::Binary(operator, sides) => self.binary(*operator, &sides[0], &sides[1]),
            TreeKind::Call(name, arguments) => self.call(*name, arguments, tree.span()).unwrap_or_else(|problem| {
                self.loader.report(problem);
                (Inferred::Nothing, Node::Constant(0.0.into()))
            }),
        };
        Typed { expr: self.code.add(node, tree.span()), inferred, source: tree.source }
    }

    /// Compiles a use of what a `~ define` names, if that is what the tree is.
    #[inline]
    fn defined(&mut self, tree: &Tree) -> Option<(Inferred, Expr)> {
        match &tree.kind {
            _ if self.loader.definitions.is_empty() => None,
            TreeKind::Name(name) => self.defined_name(*name),
            TreeKind::Call(name, arguments) => {
                let definition = self.loader.definitions.find(name.text)?.clone();
                // A constant called `min` does not hide the function.
                (definition.parameters.is_some() || crate::functions::signature_of(name.text).is_none())
                    .then(|| self.defined_use(&definition, *name, Some(arguments), tree.span()))
            }
            _ => None,
        }
    }

    fn name(&mut self, name: Snippet, context: ReadContext) -> (Inferred, Node) {
        if self.option.as_ref().is_some_and(|check| check.is_fallback) && name.text.eq_ignore_ascii_case("else") {
            return (Inferred::Exactly(Type::Bool), Node::Constant(true.into()));
        }
        if !name.text.eq_ignore_ascii_case("once") {
            let variable = self.loader.variables.read(name.text, name.span(), context);
            if let (TypeSet::JSON, Some(since)) = self.loader.variables.types(variable) {
                let message = wording!("{} is {}, which expressions cannot read", quote(name.text), TypeSet::JSON);
                let problem = Problem::error("type", name.span(), message).note(since, "it is declared here");
                self.loader.report(
                    problem
                        .hint("Keep what the game needs in a variable of its own: a number, text, `true` or `false`."),
                );
                return (Inferred::Nothing, Node::Constant(false.into()));
            }
            return (Inferred::Like(variable), Node::Variable(variable));
        }
        let Some(OptionCheck { option, has_once, .. }) = &mut self.option else {
            let problem =
                Problem::error("syntax", name.span(), "`once` works only in the check of an option or a storylet")
                    .hint("For words that are shown only the first time, write `{~then: words|}`.")
                    .hint("For anything else, check `visits(\"Section\") = 1`.");
            self.loader.report(problem);
            return (Inferred::Nothing, Node::Constant(false.into()));
        };
        *has_once = true;
        (Inferred::Exactly(Type::Bool), Node::Once(*option))
    }

    fn binary(&mut self, operator: Operator, left: &Tree, right: &Tree) -> (Inferred, Node) {
        use Operator::*;
        let (truth, number) = (Inferred::Exactly(Type::Bool), Inferred::Exactly(Type::Number));
        let (inferred, left, right) = match operator {
            Or | And => (truth, self.check(left), self.check(right)),
            Less | AtMost | Greater | AtLeast => {
                (truth, self.number(left, "this comparison"), self.number(right, "this comparison"))
            }
            Multiply | Divide | Remainder => (number, self.number(left, "this sum"), self.number(right, "this sum")),
            Equal | NotEqual => {
                if let (TreeKind::Name(name), TreeKind::Text(text)) = (&left.kind, &right.kind)
                    && name.text.eq_ignore_ascii_case(Outcomes::VARIABLE)
                {
                    self.loader.outcomes.expect(text, right.span());
                }
                let (left, right) = (self.lower(left, ReadContext::Other), self.lower(right, ReadContext::Value));
                self.unify(left, right, "so they can never be equal");
                (truth, left.expr, right.expr)
            }
            Add | Subtract => {
                let (left, right) = (self.lower(left, ReadContext::Other), self.lower(right, ReadContext::Other));
                return self.add_or_subtract(operator, left, right, "this sum");
            }
        };
        (inferred, Node::Binary(operator, left, right))
    }

    /// `user` is what a message calls a subtraction.
    pub(crate) fn add_or_subtract(
        &mut self,
        operator: Operator,
        left: Typed,
        right: Typed,
        user: &str,
    ) -> (Inferred, Node) {
        if let Some(change) = self.list_change(operator, left, right) {
            return (Inferred::Exactly(Type::List), change);
        }
        let inferred = if matches!(left.inferred, Inferred::Nothing) {
            // It may be a parameter, which a list can be given for.
            Inferred::Nothing
        } else if operator == Operator::Add {
            self.sum(left, right)
        } else {
            [left, right].into_iter().for_each(|side| _ = self.require(side, TypeSet::NUMBER, user));
            Inferred::Exactly(Type::Number)
        };
        (inferred, Node::Binary(operator, left.expr, right.expr))
    }

    fn sum(&mut self, left: Typed, right: Typed) -> Inferred {
        let addable = [left, right].map(|side| self.require(side, TypeSet::NUMBER_OR_TEXT, "`+`"));
        if addable == [true; 2] { self.unify(left, right, "so `+` cannot join them") } else { Inferred::Nothing }
    }

    pub fn number(&mut self, tree: &Tree, user: &str) -> Expr {
        let typed = self.lower(tree, ReadContext::Other);
        self.require(typed, TypeSet::NUMBER, user);
        typed.expr
    }

    pub(crate) fn types(&mut self, inferred: Inferred) -> (TypeSet, Option<Span>) {
        match inferred {
            Inferred::Exactly(one) => (one.into(), None),
            Inferred::Like(variable) => self.loader.variables.types(variable),
            Inferred::Nothing => (TypeSet::ANY, None),
        }
    }

    fn narrow(&mut self, typed: Typed, to: TypeSet) -> bool {
        match typed.inferred {
            Inferred::Like(variable) => self.loader.variables.narrow(variable, to, typed.source.span()).is_ok(),
            inferred => self.types(inferred).0.shared_with(to).is_some(),
        }
    }

    /// Reports an expression that cannot be of a type that `user` needs.
    pub(crate) fn require(&mut self, typed: Typed, wanted: TypeSet, user: &str) -> bool {
        let fits = self.narrow(typed, wanted);
        if !fits {
            let found = self.types(typed.inferred).0;
            let message = wording!("{} is {found}, but {user} needs {wanted}", quote(typed.source.text));
            self.report_clash(typed.source.span(), message, [typed], [found, wanted]);
        }
        fits
    }

    /// Reports two expressions that cannot be of one type; `consequence` ends the message.
    pub(crate) fn unify(&mut self, left: Typed, right: Typed, consequence: &str) -> Inferred {
        let (left_types, right_types) = (self.types(left.inferred).0, self.types(right.inferred).0);
        let span = left.source.span().to(right.source.span());
        let fits = match (left.inferred, right.inferred) {
            (Inferred::Like(one), Inferred::Like(other)) => self.loader.variables.join(one, other, span).is_ok(),
            _ => self.narrow(left, right_types) && self.narrow(right, left_types),
        };
        if fits {
            return if matches!(right.inferred, Inferred::Exactly(_)) { right.inferred } else { left.inferred };
        }
        let (left_words, right_words) = (quote(left.source.text), quote(right.source.text));
        let message = wording!("{left_words} is {left_types} and {right_words} is {right_types}, {consequence}");
        self.report_clash(span, message, [left, right], [left_types, right_types]);
        Inferred::Nothing
    }

    fn report_clash<const N: usize>(&mut self, span: Span, message: String, parties: [Typed; N], types: [TypeSet; 2]) {
        let mut problem = Problem::error("type", span, message).hint(match types {
            [TypeSet::TEXT, TypeSet::NUMBER] | [TypeSet::NUMBER, TypeSet::TEXT] => {
                "A number is written with no quotes, and text with them. To show both in a line, write `You have {gold} coins`."
            }
            [TypeSet::BOOL, TypeSet::TEXT] | [TypeSet::TEXT, TypeSet::BOOL] => "`true` and `false` are written with no quotes.",
            [TypeSet::LIST, TypeSet::NUMBER] | [TypeSet::NUMBER, TypeSet::LIST] => "`count(bag)` is how many texts a list has.",
            [TypeSet::LIST, _] | [_, TypeSet::LIST | TypeSet::TEXT_OR_LIST] => {
                "A list holds texts. Declare one with `~ var bag = list()`, add to it with `bag += \"key\"`, and look in it with `has(bag, \"key\")`."
            }
            [TypeSet::JSON, _] => "Keep what the game needs in a variable of its own.",
            _ => "A check needs no comparison: write `[lit]` or `[not lit]`. To count it, write `if(lit, 1, 0)`.",
        });
        let reasons = parties.map(|party| self.types(party.inferred));
        if let Some((types, Some(since))) = reasons.into_iter().find(|(_, since)| since.is_some()) {
            problem = problem.note(since, wording!("this made it {types}"));
        }
        self.loader.report(problem);
    }
}

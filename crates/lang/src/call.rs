//! Compiles the call of a function: one that is built in, a host's, or one from the game's card files.

use std::ops::RangeInclusive;

use talefold_compiler::function::FunctionLookup;
use talefold_compiler::index::{Noun, Role};
use talefold_compiler::{IS_PRECHECKED, Loader, Problem, ReadContext, Snippet, TypeSet, wording};
use talefold_core::name::nearest_of;
use talefold_core::{Span, Type, Value, quote};

use crate::code::{Expr, Node};
use crate::compile::{Compiler, Inferred};
use crate::functions::{BuiltIn, Meaning, SIGNATURES, Signature, signature_of};
use crate::syntax::{Tree, TreeKind};

impl Compiler<'_, '_> {
    pub(crate) fn call(&mut self, name: Snippet, arguments: &[Tree], span: Span) -> Result<(Inferred, Node), Problem> {
        if self.places.is_fact(name.text) {
            let texts = arguments
                .iter()
                .map(|tree| (tree.source, if let TreeKind::Text(text) = tree.kind { Some(text) } else { None }));
            let fact = self.places.fact(name, &Vec::from_iter(texts), self.loader);
            return Ok((Inferred::Exactly(Type::Bool), Node::Fact(fact)));
        }
        let Some(signature) = signature_of(name.text).filter(|signature| !self.is_shadowed(signature, name.span()))
        else {
            return self.external_call(name, arguments, span);
        };
        self.loader.with_index(|index| index.refer(Noun::Function, signature.name, name.span()));
        if !signature.arguments.contains(&arguments.len()) {
            return Err(miscounted(name, &signature.arguments, arguments.len(), span, signature.example));
        }
        let number = Inferred::Exactly(Type::Number);
        Ok(match signature.meaning {
            Meaning::If => {
                let check = self.check(&arguments[0]);
                let (then, otherwise) =
                    (self.lower(&arguments[1], ReadContext::Value), self.lower(&arguments[2], ReadContext::Value));
                (
                    self.unify(then, otherwise, "but both results of `if` must be of one type"),
                    Node::If(Box::new([check, then.expr, otherwise.expr])),
                )
            }
            Meaning::Visits => {
                let TreeKind::Text(place) = arguments[0].kind else {
                    let problem = Problem::error("syntax", arguments[0].span(), "`visits` takes a name in quotes");
                    return Err(problem.suggest(Some(&wording!("visits(\"{}\")", arguments[0].source.text))));
                };
                let place = self.places.find(arguments[0].source, place, self.loader);
                (number, self.loader.accept(place).map_or(Node::Constant(0.0.into()), Node::Visits))
            }
            Meaning::List(op) => self.list_call(op, arguments, &quote(signature.name)),
            Meaning::Bar => {
                let problem = Problem::error("misplaced", span, "`bar` draws a meter, so it has no value to use");
                return Err(problem.hint("Give it braces of its own in a line of text: `{bar(health, 10)}`."));
            }
            Meaning::Caps => {
                let text = self.lower(&arguments[0], ReadContext::Value);
                self.require(text, TypeSet::TEXT_OR_LIST, "`caps`");
                (Inferred::Exactly(Type::Text), Node::Caps(text.expr))
            }
            Meaning::Numeric(function, result) => {
                if let (BuiltIn::Chance, TreeKind::Number(likelihood @ 1.000_001..)) = (function, &arguments[0].kind) {
                    let problem = Problem::warning(
                        "certain-chance",
                        span,
                        "this always holds, because `chance` goes from 0 to 1",
                    );
                    self.loader
                        .report(problem.suggest(Some(&wording!("chance({})", Value::Number(likelihood / 100.0)))));
                }
                let user = quote(signature.name);
                (
                    Inferred::Exactly(result),
                    Node::Call(function, arguments.iter().map(|tree| self.number(tree, &user)).collect()),
                )
            }
        })
    }

    /// The two numbers of a `bar`, if that is all that the tree is.
    pub(crate) fn bar(&mut self, tree: &Tree) -> Option<[Expr; 2]> {
        let TreeKind::Call(name, arguments) = &tree.kind else { return None };
        let signature = signature_of(name.text).filter(|signature| matches!(signature.meaning, Meaning::Bar))?;
        let [value, max] = &arguments[..] else { return None };
        if self.loader.definitions.find(name.text).is_some() || self.is_shadowed(signature, name.span()) {
            return None;
        }
        self.loader.with_index(|index| index.refer(Noun::Function, signature.name, name.span()));
        self.loader.staging.is_used = true;
        Some([value, max].map(|operand| self.number(operand, "`bar`")))
    }

    /// Whether the host or the game's card files have a function of this built-in's name that an expression can call.
    fn is_shadowed(&mut self, Signature { name, gives_way, .. }: &Signature, span: Span) -> bool {
        let is_known = |loader: &Loader| loader.functions.iter().any(|own| own.name.eq_ignore_ascii_case(name));
        if *gives_way && !is_known(self.loader) && !self.loader.unshadowed.contains(name) {
            let (problems, finder) = (self.loader.problem_count(), self.loader.function_finder);
            if let Some(finder) = finder {
                finder(name, span, self.loader);
            }
            if !is_known(self.loader) {
                // Card files that this call does not need are not its concern.
                self.loader.retract_since(problems);
                self.loader.function_finder = finder;
                self.loader.unshadowed.push(name);
            }
        }
        *gives_way && is_known(self.loader)
    }

    fn external_call(&mut self, name: Snippet, arguments: &[Tree], span: Span) -> Result<(Inferred, Node), Problem> {
        let find = |all: &[talefold_compiler::function::Function]| {
            all.iter().find(|function| function.name.eq_ignore_ascii_case(name.text)).cloned()
        };
        let sought = match self.loader.function_finder {
            Some(finder) if find(&self.loader.functions).is_none() => finder(name.text, name.span(), self.loader),
            _ => FunctionLookup::Missing(Vec::new()),
        };
        let function = match (find(&self.loader.functions), sought) {
            (Some(function), _) => function,
            (None, FunctionLookup::Missing(written)) => {
                let lent = self.loader.functions.iter().map(|function| function.name.as_str());
                let defined = if IS_PRECHECKED { Vec::new() } else { self.loader.definitions.names() };
                let own = lent.chain(written.iter().map(String::as_str)).chain(defined);
                return Err(unknown(name, own.collect()));
            }
            (None, _) => return Ok((Inferred::Nothing, Node::Constant(0.0.into()))),
        };
        self.loader.with_index(|index| {
            let written = index.find(Noun::Definition, &function.name);
            written.into_iter().for_each(|symbol| index.mention(symbol, name.span(), Role::Uses));
        });
        let count = function.takes.len();
        if arguments.len() != count {
            let example = |one: &Type| if *one == Type::Text { "\"text\"".to_owned() } else { one.blank().to_string() };
            let example =
                wording!("{}({})", function.name, function.takes.iter().map(example).collect::<Vec<_>>().join(", "));
            return Err(miscounted(name, &(count..=count), arguments.len(), span, &example));
        }
        let argument = |(tree, wanted): (&Tree, &Type)| {
            let typed = self.lower(tree, ReadContext::Value);
            self.require(typed, (*wanted).into(), &quote(&function.name));
            typed.expr
        };
        let arguments = arguments.iter().zip(&function.takes).map(argument).collect();
        Ok((Inferred::Exactly(function.gives), Node::External(Box::new((function, arguments)))))
    }
}

fn unknown(name: Snippet, external: Vec<&str>) -> Problem {
    if IS_PRECHECKED {
        return Problem::error("unknown-function", name.span(), "");
    }
    let names = || SIGNATURES.iter().map(|signature| signature.name);
    let problem =
        Problem::error("unknown-function", name.span(), wording!("there is no function called {}", quote(name.text)));
    let is_random = matches!(name.text.to_ascii_lowercase().as_str(), "random" | "rand" | "dice");
    match is_random.then_some("roll").or_else(|| nearest_of(name.text, names().chain(external))) {
        Some(nearest) => problem.suggest(Some(nearest)),
        None => problem
            .hint(wording!("The functions are: {}.", names().collect::<Vec<_>>().join(", ")))
            .hint("You can write others with `~ define`, before the first section of a story."),
    }
}

pub(crate) fn miscounted(
    name: Snippet,
    wanted: &RangeInclusive<usize>,
    given: usize,
    span: Span,
    example: &str,
) -> Problem {
    let wanted = match (*wanted.start(), *wanted.end()) {
        (1, 1) => "1 value".to_owned(),
        (least, usize::MAX) => wording!("{least} or more values"),
        (least, _) => wording!("{least} values"),
    };
    let message = wording!("{} takes {wanted}, but is given {given}", quote(name.text));
    Problem::error("arguments", span, message).hint(wording!("It is used like this: `{example}`."))
}

//! Parses an expression to a tree, by precedence climbing.

use talefold_compiler::{Problem, Snippet, wording};
use talefold_core::{Span, quote};

use crate::lexer::{Operator, Token, TokenKind, token, unquote};

/// Deeper than anything written by hand, and shallow enough for the stack.
const MAX_HEIGHT: u32 = 500;
pub(crate) const DEEPEST: u32 = 100;

/// An expression as written.
#[derive(Debug)]
pub struct Tree<'a> {
    pub(crate) kind: TreeKind<'a>,
    pub(crate) source: Snippet<'a>,
    height: u32,
}

#[derive(Debug)]
pub(crate) enum TreeKind<'a> {
    Number(f64),
    Bool(bool),
    Text(&'a str),
    Name(Snippet<'a>),
    Not(Box<Tree<'a>>),
    Negate(Box<Tree<'a>>),
    Binary(Operator, Box<[Tree<'a>; 2]>),
    Call(Snippet<'a>, Vec<Tree<'a>>),
}

impl<'a> Tree<'a> {
    pub fn span(&self) -> Span {
        self.source.span()
    }

    /// The name, if that is all there is.
    pub fn as_name(&self) -> Option<Snippet<'a>> {
        if let TreeKind::Name(name) = self.kind { Some(name) } else { None }
    }

    /// Whether this name is all of it, or one of the sides of its `and`s.
    pub fn requires(&self, word: &str) -> bool {
        match &self.kind {
            TreeKind::Binary(Operator::And, sides) => sides.iter().any(|side| side.requires(word)),
            _ => self.as_name().is_some_and(|name| name.text.eq_ignore_ascii_case(word)),
        }
    }

    /// Every name in the expression.
    pub fn names(&self) -> Vec<Snippet<'a>> {
        self.as_name().into_iter().chain(self.kind.children().iter().flat_map(Tree::names)).collect()
    }

    /// Whether it can come out differently each time.
    pub fn is_random(&self) -> bool {
        self.calls(&|name| ["roll", "chance", "pick"].iter().any(|random| random.eq_ignore_ascii_case(name)))
    }

    /// Whether it calls such a function anywhere.
    pub(crate) fn calls(&self, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        matches!(&self.kind, TreeKind::Call(name, _) if is_wanted(name.text))
            || self.kind.children().iter().any(|child| child.calls(is_wanted))
    }

    /// Whether it compares, or calls a function, as plain words never do.
    pub fn looks_like_code(&self) -> bool {
        let compares = matches!(self.kind, TreeKind::Binary(operator, _) if precedence(operator) == COMPARISON);
        compares || matches!(self.kind, TreeKind::Call(..)) || self.kind.children().iter().any(Tree::looks_like_code)
    }
}

impl<'a> TreeKind<'a> {
    fn children(&self) -> &[Tree<'a>] {
        match self {
            TreeKind::Not(operand) | TreeKind::Negate(operand) => std::slice::from_ref(operand),
            TreeKind::Binary(_, sides) => &**sides,
            TreeKind::Call(_, arguments) => arguments,
            TreeKind::Number(_) | TreeKind::Bool(_) | TreeKind::Text(_) | TreeKind::Name(_) => &[],
        }
    }
}

/// Parses all of `source` as one expression.
pub fn parse_expression(source: Snippet<'_>) -> Result<Tree<'_>, Problem> {
    let mut parser = Parser::new(source)?;
    let tree = parser.expression()?;
    if parser.next.kind == TokenKind::End { Ok(tree) } else { Err(parser.unexpected()) }
}

const COMPARISON: u8 = 4;
const NEGATION: u8 = 7;

fn precedence(operator: Operator) -> u8 {
    use Operator::*;
    match operator {
        Or => 1,
        And => 2,
        Equal | NotEqual | Less | AtMost | Greater | AtLeast => COMPARISON,
        Add | Subtract => 5,
        Multiply | Divide | Remainder => 6,
    }
}

/// Reads one token ahead, and no further, so that prose can follow an expression.
pub(crate) struct Parser<'a> {
    source: Snippet<'a>,
    pub(crate) next: Token<'a>,
    last: Option<Token<'a>>,
    depth: u32,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(source: Snippet<'a>) -> Result<Self, Problem> {
        Ok(Parser { source, next: token(source)?, last: None, depth: 0 })
    }

    /// All that follows the next token.
    pub(crate) fn rest(&self) -> Snippet<'a> {
        self.source.within(Span { start: self.next.source.span().end, ..self.source.span() })
    }

    pub(crate) fn advance(&mut self) -> Result<Token<'a>, Problem> {
        let taken = self.next;
        (self.last, self.next) = (Some(taken), token(self.rest())?);
        Ok(taken)
    }

    /// From `first` to the last token taken.
    fn since(&self, first: Snippet<'a>) -> Snippet<'a> {
        self.source.within(first.span().to(self.last.map_or(first, |last| last.source).span()))
    }

    fn tree(&self, first: Snippet<'a>, kind: TreeKind<'a>) -> Result<Tree<'a>, Problem> {
        let height = 1 + kind.children().iter().map(|child| child.height).max().unwrap_or(0);
        if height > MAX_HEIGHT { Err(self.too_complex()) } else { Ok(Tree { kind, source: self.since(first), height }) }
    }

    fn too_complex(&self) -> Problem {
        Problem::error("limit", self.next.source.span(), "this expression is too long or too deeply nested")
            .hint("Work it out in steps, keeping each step in a variable.")
    }

    pub(crate) fn expression(&mut self) -> Result<Tree<'a>, Problem> {
        self.binding_at_least(0)
    }

    fn binding_at_least(&mut self, loosest: u8) -> Result<Tree<'a>, Problem> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.too_complex());
        }
        let first = self.next.source;
        let mut left = self.operand()?;
        let mut compared = false;
        while let TokenKind::Operator(operator) = self.next.kind
            && precedence(operator) >= loosest
        {
            if std::mem::replace(&mut compared, precedence(operator) == COMPARISON) && compared {
                return Err(Problem::error("syntax", self.next.source.span(), "two comparisons cannot be chained")
                    .hint("Join them with `and`, as in `1 < gold and gold < 5`."));
            }
            self.advance()?;
            let right = self.binding_at_least(precedence(operator) + 1)?;
            left = self.tree(first, TreeKind::Binary(operator, Box::new([left, right])))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Tree<'a>, Problem> {
        let Token { kind, source: first } = self.next;
        let kind = match kind {
            TokenKind::Number(number) => self.advance().map(|_| TreeKind::Number(number))?,
            TokenKind::Bool(truth) => self.advance().map(|_| TreeKind::Bool(truth))?,
            TokenKind::Text => TreeKind::Text(unquote(self.advance()?.source).text),
            TokenKind::Not => {
                self.advance()?;
                TreeKind::Not(Box::new(self.binding_at_least(COMPARISON)?))
            }
            TokenKind::Operator(Operator::Subtract) => {
                self.advance()?;
                TreeKind::Negate(Box::new(self.binding_at_least(NEGATION)?))
            }
            TokenKind::Punctuation('(') => {
                self.advance()?;
                let inner = self.expression()?;
                self.close_bracket(first)?;
                inner.kind
            }
            TokenKind::Word => {
                let name = self.name()?;
                if self.next.kind == TokenKind::Punctuation('(') {
                    TreeKind::Call(name, self.arguments()?)
                } else {
                    TreeKind::Name(name)
                }
            }
            _ => return Err(self.missing_value()),
        };
        self.tree(first, kind)
    }

    /// Adjacent words, of which the next token is the first.
    pub(crate) fn name(&mut self) -> Result<Snippet<'a>, Problem> {
        let first = self.advance()?.source;
        while matches!(self.next.kind, TokenKind::Word | TokenKind::Number(_)) {
            self.advance()?;
        }
        Ok(self.since(first))
    }

    fn arguments(&mut self) -> Result<Vec<Tree<'a>>, Problem> {
        let opening = self.advance()?.source;
        let mut arguments = Vec::new();
        if self.next.kind != TokenKind::Punctuation(')') {
            arguments.push(self.expression()?);
            while self.next.kind == TokenKind::Punctuation(',') {
                self.advance()?;
                arguments.push(self.expression()?);
            }
        }
        self.close_bracket(opening)?;
        Ok(arguments)
    }

    fn close_bracket(&mut self, opening: Snippet) -> Result<(), Problem> {
        match self.next.kind {
            TokenKind::Punctuation(')') => self.advance().map(drop),
            TokenKind::End | TokenKind::Punctuation('}' | ':' | ';') => {
                Err(Problem::error("syntax", opening.span(), "this `(` is never closed").hint("Add a `)`."))
            }
            _ => Err(self.unexpected()),
        }
    }

    fn missing_value(&self) -> Problem {
        const VALUES: &str = "A value is a number, a name, `true`, `false`, or text in quotes.";
        let Some(last) = self.last else {
            let is_empty = matches!(self.next.kind, TokenKind::End | TokenKind::Punctuation('}' | ':' | ';'));
            let empty = || Problem::error("syntax", self.next.source.span(), "a value is missing here");
            return if is_empty { empty() } else { self.unexpected() }.hint(VALUES);
        };
        let problem = Problem::error(
            "syntax",
            last.source.span(),
            wording!("a value is missing after {}", quote(last.source.text)),
        );
        match (last.source.text, self.next.source.text) {
            ("=", ">") => problem.suggest(Some(">=")),
            ("=", "<") => problem.suggest(Some("<=")),
            ("<", ">") | ("=", "/") => problem.suggest(Some("!=")),
            ("==", "=") => problem.suggest(Some("==")),
            ("/", "/") => problem.hint("A comment needs a line of its own."),
            ("+", "+") => problem.suggest(Some("+= 1")),
            _ => problem.hint(VALUES),
        }
    }

    /// The next token makes no sense here.
    pub(crate) fn unexpected(&self) -> Problem {
        let Token { kind, source } = self.next;
        let message = match self.last {
            Some(last) => wording!("{} makes no sense after {}", quote(source.text), quote(last.source.text)),
            None => wording!("an expression cannot start with {}", quote(source.text)),
        };
        let problem = Problem::error("syntax", source.span(), message);
        match kind {
            TokenKind::Punctuation('&') => problem.suggest(Some("and")),
            TokenKind::Punctuation('|') => problem.suggest(Some("or")),
            TokenKind::Punctuation(',') if self.last.is_some_and(|last| matches!(last.kind, TokenKind::Number(_))) => {
                problem.hint("Write numbers with no commas, as in `1000` or `0.5`.")
            }
            TokenKind::Punctuation(')') => problem.hint("It has no `(` to close."),
            TokenKind::Punctuation('$') => problem.hint("Write a variable's name with no `$`."),
            TokenKind::Update(_) => problem.hint("To change a variable, use a line that starts with `~`."),
            _ if self.last.is_none() => problem,
            _ => problem.hint("Two values need something between them, such as `+`, `>` or `and`."),
        }
    }
}

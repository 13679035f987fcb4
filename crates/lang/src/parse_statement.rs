//! Parses statements.

use talefold_compiler::{IS_PRECHECKED, Problem, Snippet, wording};
use talefold_core::media::Medium;
use talefold_core::name::nearest_of;
use talefold_core::quote;

use crate::lexer::{Operator, TokenKind, is_quote, quoted_length, token, unquote};
use crate::staging::StagingAction;
use crate::syntax::{Parser, Tree, TreeKind};

/// A statement as written.
#[derive(Debug)]
pub enum ParsedStatement<'a> {
    Action(Action<'a>),
    Var(Declaration<'a>),
    /// These three are for a story to act on.
    Include(Snippet<'a>),
    Call(Snippet<'a>),
    Was(Snippet<'a>),
}

/// `var name = value`, or `keep name = value`.
#[derive(Debug)]
pub struct Declaration<'a> {
    pub name: Snippet<'a>,
    pub value: Tree<'a>,
    pub is_kept: bool,
}

/// A statement that every kind of game can run.
#[derive(Debug)]
pub struct Action<'a>(pub(crate) ActionKind<'a>);

#[derive(Debug)]
pub(crate) enum ActionKind<'a> {
    Assign {
        name: Snippet<'a>,
        update: Option<Operator>,
        value: Tree<'a>,
    },
    /// A function that is called for what it does.
    Call(Tree<'a>),
    Play(Snippet<'a>),
    End(Option<Tree<'a>>),
    Music(Snippet<'a>),
    Image {
        path: Snippet<'a>,
        description: Option<Snippet<'a>>,
    },
    Staging(StagingAction<'a>),
}

impl Action<'_> {
    /// Whether nothing after it can run.
    pub fn is_end(&self) -> bool {
        matches!(self.0, ActionKind::End(_))
    }

    /// Whether it starts with a word that a title may also start with, as in `~ Sound and Fury ~`.
    pub fn may_be_a_title(&self) -> bool {
        matches!(self.0, ActionKind::Staging(_))
    }
}

const KEYWORDS: [&str; 8] = ["var", "include", "call", "was", "play", "end", "music", "image"];
/// A host may lend a function of one of these names, and then a bracket follows.
const STAGING_KEYWORDS: [&str; 6] = ["sound", "background", "pause", "award", "checkpoint", "reset"];
/// A story reads the lines that start with these for itself.
const STORY_LINES: [&str; 8] = ["ask", "define", "expect", "storylet", "weight", "priority", "draw", "offer"];

/// Parses statements joined by `;`.
pub fn parse_statements(source: Snippet<'_>) -> Result<Vec<ParsedStatement<'_>>, Problem> {
    parse_line(source, false)
}

/// As [`parse_statements`], before a story's first section. Anywhere else, `keep calm = 1` sets `keep calm`.
pub fn parse_preamble(source: Snippet<'_>) -> Result<Vec<ParsedStatement<'_>>, Problem> {
    parse_line(source, true)
}

fn parse_line(mut rest: Snippet<'_>, may_keep: bool) -> Result<Vec<ParsedStatement<'_>>, Problem> {
    let mut statements = Vec::with_capacity(1);
    loop {
        let (statement, after) = parse_statement(rest.trim(), may_keep)?;
        statements.push(statement);
        rest = after.trim_matches(|ch| ch == ';' || ch.is_whitespace());
        if rest.is_empty() {
            return Ok(statements);
        }
    }
}

fn parse_statement(source: Snippet<'_>, may_keep: bool) -> Result<(ParsedStatement<'_>, Snippet<'_>), Problem> {
    let first = token(source).map_or(source.before(0), |token| token.source);
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(first.text));
    let rest = source.after(first.text.len()).trim();
    let is_kept = may_keep && first.text.eq_ignore_ascii_case("keep");
    if (keyword == Some("var") || is_kept) && token(rest)?.kind == TokenKind::Word {
        return match assignment(rest)? {
            Some((ActionKind::Assign { name, update: None, value }, after)) => {
                Ok((ParsedStatement::Var(Declaration { name, value, is_kept }), after))
            }
            _ => Err(Problem::error("syntax", rest.span(), "this variable has no first value")
                .hint(wording!("Write it like this: `~ {} gold = 3`.", if is_kept { "keep" } else { "var" }))),
        };
    }
    // Tried before the keywords, so that `music volume = 3` sets a variable.
    if let Some((action, after)) = assignment(source)? {
        return Ok((ParsedStatement::Action(Action(action)), after));
    }
    if keyword.is_none() && source.text[first.text.len()..].starts_with('(') {
        let mut parser = Parser::new(source)?;
        if let Ok(call @ Tree { kind: TreeKind::Call(..), .. }) = parser.expression()
            && at_statement_end(&parser)
        {
            return Ok((ParsedStatement::Action(Action(ActionKind::Call(call))), parser.rest()));
        }
    }
    if let Some(keyword) = STAGING_KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(first.text)) {
        let (action, after) = StagingAction::parse(keyword, first, rest)?;
        return Ok((ParsedStatement::Action(Action(ActionKind::Staging(action))), after));
    }
    let Some(keyword) = keyword.filter(|keyword| *keyword != "var") else { return Err(not_a_statement(source, first)) };
    if keyword == "end" {
        let mut parser = Parser::new(rest)?;
        let outcome = if at_statement_end(&parser) { None } else { Some(parser.expression()?) };
        return Ok((ParsedStatement::Action(Action(ActionKind::End(outcome))), after_statement(&parser)?));
    }
    let (argument, description, after) = argument(rest, keyword == "image");
    if argument.is_empty() {
        let wanted = if matches!(keyword, "call" | "was") { "the name of a section" } else { "the name of a file" };
        return Err(Problem::error("syntax", first.span(), wording!("{} needs {wanted}", quote(first.text)))
            .hint("Write it after the word."));
    }
    if keyword == "was" && !rest.text.starts_with(is_quote) {
        let problem = Problem::error("syntax", rest.span(), "`was` takes a section's old name in quotes");
        return Err(problem.suggest(Some(&wording!("was \"{}\"", argument.text))));
    }
    let written = match keyword {
        "include" => ParsedStatement::Include(argument),
        "call" => ParsedStatement::Call(argument),
        "was" => ParsedStatement::Was(argument),
        "play" => ParsedStatement::Action(Action(ActionKind::Play(argument))),
        "music" => ParsedStatement::Action(Action(ActionKind::Music(argument))),
        _ => ParsedStatement::Action(Action(ActionKind::Image { path: argument, description })),
    };
    Ok((written, after))
}

/// Parses `name = value`, if that is how the statement starts.
fn assignment(source: Snippet<'_>) -> Result<Option<(ActionKind<'_>, Snippet<'_>)>, Problem> {
    let Some(mut parser) = Parser::new(source).ok().filter(|parser| parser.next.kind == TokenKind::Word) else {
        return Ok(None);
    };
    let Ok(name) = parser.name() else { return Ok(None) };
    let update = match parser.next.kind {
        TokenKind::Update(operator) => Some(operator),
        _ if parser.next.source.text == "=" => None,
        _ => return Ok(None),
    };
    if name.text.eq_ignore_ascii_case("once") {
        return Err(Problem::error("syntax", name.span(), "a variable cannot be called `once`")
            .hint("Options use that word. Choose another name."));
    }
    parser.advance()?;
    let value = parser.expression()?;
    Ok(Some((ActionKind::Assign { name, update, value }, after_statement(&parser)?)))
}

fn at_statement_end(parser: &Parser) -> bool {
    matches!(parser.next.kind, TokenKind::End | TokenKind::Punctuation(';'))
}

fn after_statement<'a>(parser: &Parser<'a>) -> Result<Snippet<'a>, Problem> {
    if at_statement_end(parser) { Ok(parser.rest()) } else { Err(parser.unexpected()) }
}

/// A file's or a section's name, bare or in quotes; then any description in quotes; then the rest of the line.
pub(crate) fn argument(source: Snippet<'_>, may_describe: bool) -> (Snippet<'_>, Option<Snippet<'_>>, Snippet<'_>) {
    let quoted = |at: usize| {
        let rest = source.after(at);
        let length = quoted_length(rest.text).filter(|_| rest.text.starts_with(is_quote))?;
        Some((unquote(rest.before(length)), at + length))
    };
    let ends_at = |at: usize| matches!(source.after(at).trim().text.bytes().next(), None | Some(b';'));
    let bare_end = source.text.find(';').unwrap_or(source.text.len());
    let name = |end: usize| match quoted(0) {
        Some((name, length)) if length == source.before(end).trim().text.len() => name,
        _ => source.before(end).trim(),
    };
    let starts = source.text[..bare_end].match_indices(' ').map(|(at, _)| at + 1).filter(|_| may_describe);
    for start in starts.filter(|start| Medium::of(name(*start).text).is_some()) {
        if let Some((description, end)) = quoted(start).filter(|(_, end)| ends_at(*end)) {
            return (name(start), Some(description), source.after(end));
        }
    }
    let end = quoted(0).map(|(_, end)| end).filter(|end| ends_at(*end)).unwrap_or(bare_end);
    (name(end), None, source.after(end))
}

fn not_a_statement(source: Snippet, first: Snippet) -> Problem {
    if IS_PRECHECKED {
        return Problem::error("syntax", source.span(), "");
    }
    let message = if source.is_empty() {
        "there is no statement here".into()
    } else {
        wording!("{} is not a statement", quote(source.text))
    };
    let problem = Problem::error("syntax", source.span(), message);
    if first.text.eq_ignore_ascii_case("endif") {
        return problem.hint("None is needed: an `~ if` ends where its indented lines do.");
    }
    if ["if", "elif", "elseif", "else"].iter().any(|word| word.eq_ignore_ascii_case(first.text)) {
        return problem.hint(
            "In a story, write `~ if [gold > 3]` on a line of its own, and indent the lines under it. \
             For one statement, put its check first: `[lit] gold = 3`.",
        );
    }
    if STORY_LINES.iter().any(|word| word.eq_ignore_ascii_case(first.text)) {
        return problem.hint(wording!("{} starts a line of its own, and only a story can have it.", quote(first.text)));
    }
    if ["speaker", "status", "keep"].iter().any(|word| word.eq_ignore_ascii_case(first.text)) {
        return problem.hint(wording!("{} belongs in a story, before its first section.", quote(first.text)));
    }
    let setting = source.text.strip_prefix("set ").unwrap_or(source.text).trim_start_matches('$');
    let corrected = if setting.len() < source.text.len() && (setting.contains(" to ") || setting.contains('=')) {
        Some(setting.replacen(" to ", " = ", usize::from(!setting.contains('='))))
    } else if let Some(name) = source.text.strip_suffix("++") {
        Some(wording!("{} += 1", name.trim()))
    } else if let Some(name) = source.text.strip_suffix("--") {
        Some(wording!("{} -= 1", name.trim()))
    } else if source.text.contains("==") {
        Some(source.text.replacen("==", "=", 1))
    } else {
        nearest_of(first.text, KEYWORDS.into_iter().chain(STORY_LINES).chain(STAGING_KEYWORDS))
            .filter(|keyword| !keyword.eq_ignore_ascii_case(first.text))
            .map(String::from)
    };
    match corrected {
        Some(corrected) => problem.suggest(Some(&corrected)),
        None => problem.hint("A statement sets a variable (`gold = 3`, `gold += 1`), or starts with a word such as `call`, `play`, `end`, `image` or `music`."),
    }
}

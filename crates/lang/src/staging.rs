//! Parses and compiles `sound`, `background`, `pause`, `award`, `checkpoint` and `reset`.

use serde::{Deserialize, Serialize};
use talefold_compiler::{Problem, ReadContext, Snippet, wording};
use talefold_core::media::Medium;
use talefold_core::{Award, Event, TaggedValue, Value, VarId, quote};

use crate::code::Code;
use crate::compile::Compiler;
use crate::lexer::{is_quote, quoted_length, unquote};
use crate::parse_statement::argument;
use crate::statement::Statement;
use crate::syntax::parse_expression;

/// In seconds.
const LONGEST_PAUSE: f64 = 60.0;
/// In characters: of a name, and of a description.
const LONGEST_WORDS: usize = 300;

#[derive(Debug)]
pub(crate) enum StagingAction<'a> {
    Sound(Snippet<'a>),
    Background(Snippet<'a>),
    Pause(Option<f64>),
    /// With its description, which may be empty.
    Award(Snippet<'a>, Snippet<'a>),
    Checkpoint(Snippet<'a>),
    /// The word itself, and the variables.
    Reset(Snippet<'a>, Vec<Snippet<'a>>),
}

/// What one `reset` does.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reset {
    /// With none, it is for the meters.
    named: Vec<VarId>,
    pub(crate) first_values: Vec<FirstValue>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FirstValue(pub(crate) VarId, #[serde(with = "TaggedValue")] pub(crate) Value);

impl<'a> StagingAction<'a> {
    /// `word` is the keyword as it is written. Gives also the rest of the line.
    pub(crate) fn parse(keyword: &str, word: Snippet<'a>, rest: Snippet<'a>) -> Result<(Self, Snippet<'a>), Problem> {
        let (written, _, after) = argument(rest, false);
        let wrong = |wanted: &str, example: &str| {
            Problem::error("syntax", word.span().to(written.span()), wording!("{} takes {wanted}", quote(word.text)))
                .hint(wording!("Write it like this: `{example}`."))
        };
        let action = match keyword {
            "sound" | "background" if written.is_empty() => {
                return Err(wrong(
                    "the name of a file",
                    if keyword == "sound" { "sound door.wav" } else { "background cafe.png" },
                ));
            }
            "sound" => StagingAction::Sound(written),
            "background" => StagingAction::Background(written),
            "pause" if written.is_empty() => StagingAction::Pause(None),
            "pause" => {
                let seconds = written.text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= LONGEST_PAUSE);
                StagingAction::Pause(Some(
                    seconds.ok_or_else(|| wrong("a number of seconds up to 60, or nothing", "pause 1.5"))?,
                ))
            }
            "award" => {
                let wrong = || {
                    wrong(
                        "a name in quotes, and then a description in quotes",
                        "award \"Silver Tongue\" \"Talk your way in\"",
                    )
                };
                let (name, rest) = quoted(rest).filter(|(name, _)| !name.is_empty()).ok_or_else(wrong)?;
                let (description, after) = quoted(rest).unwrap_or((rest.before(0), rest));
                if !after.is_empty() && !after.text.starts_with(';') {
                    return Err(wrong());
                }
                return Ok((StagingAction::Award(name, description), after));
            }
            "checkpoint" if written.trim().is_empty() => {
                return Err(wrong("a name in quotes", "checkpoint \"Chapter 2\""));
            }
            "checkpoint" => StagingAction::Checkpoint(written.trim()),
            _ => {
                let (mut names, mut left) = (Vec::new(), written);
                while !left.is_empty() {
                    let end = left.text.find(',').unwrap_or(left.text.len());
                    let name = parse_expression(left.before(end).trim()).ok().and_then(|tree| tree.as_name());
                    names.push(
                        name.ok_or_else(|| wrong("variables with commas between them, or nothing", "reset oil, crew"))?,
                    );
                    left = left.after((end + 1).min(left.text.len())).trim();
                }
                StagingAction::Reset(word, names)
            }
        };
        Ok((action, after))
    }
}

/// The words in the quotes that the source starts with, and what follows them.
fn quoted(source: Snippet<'_>) -> Option<(Snippet<'_>, Snippet<'_>)> {
    let length = quoted_length(source.text).filter(|_| source.text.starts_with(is_quote))?;
    Some((unquote(source.before(length)).trim(), source.after(length).trim()))
}

/// A menu shows these words long after the line has run, so they cannot hang on a variable.
fn fixed_words<'a>(words: Snippet<'a>) -> Result<&'a str, Problem> {
    if words.text.contains('{') {
        return Err(Problem::error(
            "misplaced",
            words.span(),
            "these words are always the same, so they cannot have `{…}`",
        )
        .hint("Write them out in full."));
    }
    if words.text.chars().count() > LONGEST_WORDS {
        return Err(Problem::error("limit", words.span(), wording!("this is over {LONGEST_WORDS} characters long"))
            .hint("Shorten it."));
    }
    Ok(words.text)
}

impl Compiler<'_, '_> {
    pub(crate) fn staging(&mut self, action: &StagingAction) -> Result<Statement, Problem> {
        let loader = &mut *self.loader;
        let event = match action {
            StagingAction::Sound(path) => Event::sound(loader.media(Medium::Sound, path.text, path.span())?),
            StagingAction::Background(path) if path.text.eq_ignore_ascii_case("off") => Event::background(None),
            StagingAction::Background(path) => {
                Event::background(Some(loader.media(Medium::Picture, path.text, path.span())?))
            }
            StagingAction::Pause(seconds) => Event::pause(*seconds),
            StagingAction::Award(name, description) => {
                loader.with_index(|index| index.award(name.text, description.text, name.span()));
                let name = loader.staging.award(fixed_words(*name)?, fixed_words(*description)?, name.span())?;
                Event::Award(Box::new(Award::new(name, description.text.to_owned())))
            }
            StagingAction::Checkpoint(name) => {
                loader.with_index(|index| index.checkpoint(name.text, name.span()));
                Event::checkpoint(loader.staging.checkpoint(fixed_words(*name)?, name.span())?)
            }
            StagingAction::Reset(word, names) => {
                let mut named = Vec::new();
                for name in names {
                    // It counts as read, so that a name which nothing else sets gets its warning.
                    let variable = loader.variables.read(name.text, name.span(), ReadContext::Other);
                    loader.staging.resets.push((Some(variable), name.span()));
                    named.push(variable);
                }
                loader.staging.resets.extend(named.is_empty().then_some((None, word.span())));
                self.code.resets.push(Reset { named, first_values: Vec::new() });
                return Ok(Statement::Reset(self.code.resets.len() as u32 - 1));
            }
        };
        loader.staging.is_used = true;
        Ok(Statement::Show(Box::new(event)))
    }
}

impl Code {
    /// As [`Plugin::link_resets`](talefold_compiler::plugin::Plugin::link_resets).
    pub fn link_resets(&mut self, values: &[Value], meters: &[VarId]) {
        for Reset { named, first_values } in &mut self.resets {
            let variables = if named.is_empty() { meters } else { named };
            *first_values =
                variables.iter().map(|variable| FirstValue(*variable, values[variable.index()].clone())).collect();
        }
    }

    /// The variables that a `reset` names.
    pub(crate) fn named_by_reset(&self, index: u32) -> &[VarId] {
        &self.resets[index as usize].named
    }
}

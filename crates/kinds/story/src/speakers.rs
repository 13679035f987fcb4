//! Reads `~ speaker`, and finds the lines that each speaker says.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use talefold_compiler::index::{Noun, Role};
use talefold_compiler::{Loader, Problem, ReadContext, Snippet, Speaker, wording};
use talefold_core::media::Medium;
use talefold_core::name::{self, nearest_of};
use talefold_core::quote;
use talefold_lang::{parse_expression, unquoted};

use crate::directive::split_name;
use crate::program::{Step, Story};

/// In bytes. No colon is looked for further into a line.
const LONGEST_NAME: usize = 200;
const EXAMPLE: &str = "Write it like this: `~ speaker Mira \"mira.png\"`. The portrait may be left out.";

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Speakers {
    pub(crate) all: Vec<Arc<Speaker>>,
    /// The step of each line that is spoken, in order, and who says it.
    pub(crate) lines: Vec<(u32, u32)>,
}

impl Speakers {
    /// `declared` has what follows the word in each `~ speaker`. Those of `talefold.toml` come after them.
    pub(crate) fn of(declared: &[Snippet], loader: &mut Loader) -> Speakers {
        let mut speakers = Speakers::default();
        for source in declared {
            let speaker = read_speaker(*source, loader).and_then(|speaker| match speakers.find(&speaker.name) {
                None => Ok(speaker),
                Some(_) => {
                    let message = wording!("there is already a speaker called {}", quote(&speaker.name));
                    Err(Problem::error("duplicate-name", source.span(), message).hint("Keep one."))
                }
            });
            speakers.all.extend(loader.accept(speaker).map(Arc::new));
        }
        speakers.all.extend(loader.staging.speakers.iter().cloned().map(Arc::new));
        speakers
    }

    fn find(&self, written: &str) -> Option<u32> {
        let key = name::key(written);
        self.all.iter().position(|speaker| name::key(&speaker.name) == key).map(|at| at as u32)
    }

    /// Who says the line, if anyone does, and its words without the name. Nobody says one that starts `\Mira:`.
    pub(crate) fn split<'a>(&self, line: Snippet<'a>, loader: &mut Loader) -> (Option<u32>, Snippet<'a>) {
        let Some((name, words)) = before_colon(line).filter(|_| !self.all.is_empty()) else { return (None, line) };
        if name.text.strip_prefix('\\').is_some_and(|escaped| self.find(escaped).is_some()) {
            return (None, line.after(1));
        }
        let Some(speaker) = self.find(name.text) else {
            loader.diagnose(|_| self.misspelt(name));
            return (None, line);
        };
        if let Some((variable, written)) = self.all[speaker as usize].variable.zip(variable_in(name)) {
            loader.variables.record_mention(variable, written.span(), Role::Uses);
        }
        loader.with_index(|index| {
            if self.all[speaker as usize].variable.is_none() {
                index.refer(Noun::Speaker, name.text, name.span());
            }
        });
        (Some(speaker), words)
    }

    fn misspelt(&self, name: Snippet) -> Option<Problem> {
        // Among short words, such as `Note` and `Nora`, a slip cannot be told from another word.
        let meant = nearest_of(name.text, self.all.iter().map(|speaker| speaker.name.as_str()))
            .filter(|meant| talefold_compiler::identity::is_typo(meant, name.text) && !name.text.starts_with('\\'))?;
        let message = wording!("there is no speaker called {}, so this line is shown as it stands", quote(name.text));
        let problem = Problem::warning("unknown-speaker", name.span(), message).suggest(Some(meant));
        Some(problem.hint("If this is someone else, declare them with `~ speaker`."))
    }

    #[inline]
    pub(crate) fn of_step(&self, step: u32) -> Option<u32> {
        self.lines.binary_search_by_key(&step, |(spoken, _)| *spoken).ok().map(|at| self.lines[at].1)
    }
}

impl Story {
    /// Runs once all the lines are compiled, and so all their moods are known.
    pub(crate) fn find_moods(&mut self, loader: &mut Loader) {
        if self.speakers.lines.is_empty() {
            return;
        }
        loader.staging.is_used = true;
        let moods = self.code.moods();
        self.speakers.all.iter_mut().filter_map(Arc::get_mut).for_each(|speaker| speaker.find_moods(&moods, loader));
        for (step, speaker) in &self.speakers.lines {
            let (Step::Text(line), span) = (&self.steps[*step as usize], self.step_lines[*step as usize]) else {
                continue;
            };
            let speaker = &self.speakers.all[*speaker as usize];
            loader.diagnose(|_| self.code.moods_of(line).filter_map(|mood| speaker.lacks_mood(mood, span)));
        }
    }
}

/// Chinese and Japanese write the colon full width, and French puts a space before it.
fn before_colon(line: Snippet<'_>) -> Option<(Snippet<'_>, Snippet<'_>)> {
    let (at, colon) =
        line.text.char_indices().take_while(|(at, _)| *at <= LONGEST_NAME).find(|(_, ch)| matches!(ch, ':' | '：'))?;
    Some((line.before(at).trim(), line.after(at + colon.len_utf8()).trim()))
}

/// The name in `{hero}`.
fn variable_in(name: Snippet<'_>) -> Option<Snippet<'_>> {
    parse_expression(name.strip_prefix('{')?.strip_suffix('}')?).ok()?.as_name()
}

fn read_speaker(source: Snippet, loader: &mut Loader) -> Result<Speaker, Problem> {
    let wrong = |message| Problem::error("syntax", source.span(), message).hint(EXAMPLE);
    let (name, portrait) = split_name(source);
    if name.is_empty() || name.text.len() > LONGEST_NAME || name.text.contains([':', '：']) {
        return Err(wrong("a speaker needs a short name, with no quotes or colon"));
    }
    if Medium::of(name.text).is_some() || !(portrait.is_empty() || unquoted(portrait).is_some()) {
        return Err(wrong("a speaker's portrait goes in quotes, after the name"));
    }
    let variable =
        variable_in(name).map(|written| loader.variables.read(written.text, written.span(), ReadContext::Braces));
    if variable.is_none() && name.text.contains(['{', '}']) {
        return Err(wrong("a speaker's name is plain words, or one variable in braces"));
    }
    loader.with_index(|index| _ = variable.is_none().then(|| index.define(Noun::Speaker, name.text, name.span())));
    let portrait = unquoted(portrait).map(|path| loader.media(Medium::Picture, path.text, path.span())).transpose()?;
    Ok(Speaker { name: name.text.to_owned(), variable, portrait, moods: Vec::new() })
}

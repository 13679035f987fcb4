//! What a name under the pointer is.

use serde::Serialize;
use talefold_adventure::world_file::{FACTS, HEADINGS, THING_KEYS, TRAITS, standard_answers};
use talefold_compiler::index::{Destination, Mention, Noun, Role, Symbol, SymbolId};
use talefold_compiler::plugin::Syntax;
use talefold_core::{Span, quote};
use ts_rs::TS;

use crate::complete::key_at;
use crate::manual::{BRACES, FORMS, MOOD, statement};
use crate::position::{Position, Range};
use crate::speakers::{Mood, mood_files};
use crate::{Analysis, Language};

const EXCERPT_LINES: usize = 7;
const EXCERPT_WIDTH: usize = 160;

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct Hover {
    pub range: Range,
    /// It is shown as code.
    pub title: String,
    /// Talefold's own words, with code between backticks.
    pub about: String,
    /// The author's own text, from where the name is defined.
    pub excerpt: String,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn places(count: usize) -> String {
    counted(count, "place")
}

/// The first few lines, each cut short if need be.
fn excerpt<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let cut = |(number, line): (usize, &str)| match line.char_indices().nth(EXCERPT_WIDTH) {
        _ if number == EXCERPT_LINES => "…".to_owned(),
        Some((at, _)) => format!("{}…", &line[..at]),
        None => line.to_owned(),
    };
    lines.take(EXCERPT_LINES + 1).enumerate().map(cut).collect::<Vec<_>>().join("\n")
}

fn describe_mood(Mood { range, speaker, portrait }: Mood) -> Hover {
    let about = format!("The portrait that {} has in this mood.", quote(&speaker.name));
    Hover { range, title: portrait, about, excerpt: String::new() }
}

impl Analysis {
    pub fn hover(&self, path: &str, at: Position) -> Option<Hover> {
        let named = self.mention_at(path, at).and_then(|mention| self.describe(mention));
        named.or_else(|| self.mood_at(path, at).map(describe_mood)).or_else(|| self.keyword(path, at))
    }

    fn describe(&self, Mention { symbol: id, span, .. }: Mention) -> Option<Hover> {
        let (Symbol { noun, name, detail, defined, .. }, manual) = (&self.index.symbols[id], &self.resources.manual);
        let count = |role| self.mentions_of(id).iter().filter(|mention| mention.role == role).count();
        let typed = || if detail.is_empty() { name.clone() } else { format!("{name} : {detail}") };
        let (title, about, excerpt) = match (noun, defined) {
            (Noun::File | Noun::Card, _) => return None,
            (Noun::BuiltIn, _) => {
                (typed(), manual.built_ins.get(name).map(|(_, does)| does.clone()).unwrap_or_default(), String::new())
            }
            (Noun::Function, _) => {
                manual.functions.get(name).cloned().map(|(form, does)| (form, does, String::new()))?
            }
            (Noun::Definition, _) => {
                let is_local = self.index.symbols[id].scope.is_some();
                let comment = defined.filter(|_| !is_local).map(|span| self.comment_above(span, ";"));
                (typed(), String::new(), comment.unwrap_or_default())
            }
            (Noun::Variable, _) => {
                let (set, read) = (places(count(Role::Sets) + count(Role::Defines)), places(count(Role::Uses)));
                let line = self.defining_span(id).map(|span| self.index.sources.locate(span).excerpt.concat());
                let about = format!("A variable that holds {detail}. It is set in {set}, and read in {read}.");
                (name.clone(), about, line.unwrap_or_default().trim().to_owned())
            }
            (Noun::Formula, Some(defined)) => {
                let about = format!("This definition is used in {}.", places(count(Role::Uses)));
                (detail.clone(), about, self.comment_above(*defined, "//"))
            }
            (Noun::Parameter, _) => (name.clone(), "A value that this function is given.".into(), detail.clone()),
            (Noun::Label, Some(defined)) => {
                let about = format!("This label is named in {} elsewhere.", places(count(Role::Uses)));
                let line = self.index.sources.locate(*defined).excerpt.concat();
                (format!("{detail}.{name}"), about, if *defined == span { String::new() } else { line.trim().into() })
            }
            (Noun::Pool, Some(_)) => {
                let (storylets, uses) = (self.storylets(id), places(count(Role::Uses)));
                let held = counted(storylets.len(), "storylet");
                let about = format!("This pool has {held}. It is drawn or offered in {uses}.");
                (name.clone(), about, excerpt(storylets.into_iter()))
            }
            (Noun::Speaker, _) => {
                let (said, file) = (counted(count(Role::Uses), "line"), self.index.sources.path(span.file));
                (name.clone(), format!("This speaker says {said}.{}", self.portrait_of(name, file)), String::new())
            }
            (Noun::Award, _) => {
                let given = places(count(Role::Sets) + count(Role::Defines));
                (name.clone(), format!("This award is given in {given}."), detail.clone())
            }
            (Noun::Checkpoint, _) => {
                (name.clone(), format!("This checkpoint is made in {}.", places(count(Role::Sets))), String::new())
            }
            (_, None) => (name.clone(), format!("This {} is not written yet.", noun.word()), String::new()),
            (_, Some(defined)) => {
                let about = format!("This {} is named in {} elsewhere.", noun.word(), places(count(Role::Uses)));
                (name.clone(), about, if *defined == span { String::new() } else { self.opening_lines(*defined) })
            }
        };
        Some(Hover { range: Range::of(&self.index.sources, span), title, about, excerpt })
    }

    /// The sentences on a speaker's portrait and moods, each with a space before it.
    fn portrait_of(&self, speaker: &str, path: &str) -> String {
        let found = self.speakers_in(path).find(|own| Noun::Speaker.key(&own.name) == Noun::Speaker.key(speaker));
        let Some(portrait) = found.and_then(|speaker| speaker.portrait.as_deref()) else { return String::new() };
        let moods = Vec::from_iter(mood_files(portrait, &self.files).iter().map(|(mood, _)| quote(mood)));
        let moods = if moods.is_empty() { String::new() } else { format!(" Its moods are: {}.", moods.join(", ")) };
        format!(" The portrait is {}.{moods}", quote(portrait))
    }

    fn opening_lines(&self, name: Span) -> String {
        let extent = self.extents(name.file).into_iter().find(|(_, span, _)| *span == name);
        let text = extent.map_or("", |(.., extent)| &self.index.sources.text(name.file)[extent.range()]);
        excerpt(text.lines())
    }

    fn storylets(&self, pool: SymbolId) -> Vec<&str> {
        let name = |to| match to {
            Destination::Place(section) => Some(&*self.index.symbols[section].name),
            Destination::Part(_) => None,
        };
        self.index.links.iter().filter(|link| link.from == pool).filter_map(|link| name(link.to)).collect()
    }

    fn comment_above(&self, name: Span, mark: &str) -> String {
        let before = self.index.sources.text(name.file)[..name.start as usize].rsplit('\n').skip(1);
        let mut lines: Vec<&str> =
            before.map_while(|line| Some(line.trim().strip_prefix(mark)?.trim_start_matches(mark).trim())).collect();
        lines.reverse();
        lines.join("\n")
    }

    /// A key of a file of data, a statement's first word, the start of a form in braces, or a special form.
    fn keyword(&self, path: &str, at: Position) -> Option<Hover> {
        let (text, language) = (self.files.text(path)?, self.language(path)?);
        let (before, after) = text.split_at(at.offset_in(&text));
        let is_letter = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
        let (lead, tail) = (before.trim_end_matches(is_letter), after.trim_start_matches(is_letter));
        let word = &text[lead.len()..text.len() - tail.len()];
        let listed = |all: &[(&str, &str, &str)], word: &str| {
            all.iter().find(|(name, ..)| *name == word).map(|(_, form, does)| (form.to_string(), does.to_string()))
        };
        let line = lead.rsplit(['\n', '\r']).next()?.trim();
        // With a bracket after it, the word is the name of a host's function.
        let starts_statement = line.starts_with('~') && line.ends_with(['~', ';', ']']) && !tail.starts_with('(');
        let (title, about) = match language {
            _ if lead.ends_with("{~") => listed(&BRACES, &format!("~{word}"))?,
            _ if lead.ends_with("{@") => listed(&[MOOD], word).or(listed(&BRACES, "@"))?,
            Language::Part(Syntax::Story) if lead.ends_with('{') => listed(&BRACES, after.get(..1)?)?,
            Language::Part(Syntax::Story) if starts_statement => {
                statement(word).map(|(_, form, does)| (form.to_string(), does.to_string()))?
            }
            Language::Part(Syntax::Grow | Syntax::World) if tail.starts_with('(') => listed(&FACTS, word)?,
            Language::Part(Syntax::World) => {
                let all = if line.is_empty() { [&HEADINGS[..], &THING_KEYS].concat() } else { TRAITS.into() };
                let known = all.into_iter().map(|(name, means)| (name, means.to_owned()));
                let mut known = known.chain(standard_answers().filter(|_| line.is_empty()));
                let is_key = line.is_empty() || line.to_ascii_lowercase().starts_with("is:");
                known
                    .find(|(name, _)| is_key && name.eq_ignore_ascii_case(word))
                    .map(|(name, means)| (name.into(), means))?
            }
            Language::Part(Syntax::Lisp) if lead.ends_with('(') => {
                listed(&FORMS, word).or(self.resources.manual.built_ins.get(word).cloned())?
            }
            _ => key_at(path, &text[..text.len() - tail.len()]).map(|key| (key.name.into(), key.meaning.into()))?,
        };
        let range = Range::around(at, &before[lead.len()..], &after[..after.len() - tail.len()]);
        Some(Hover { range, title, about, excerpt: String::new() })
    }
}

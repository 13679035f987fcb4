//! Reads `talefold.toml`, or stands in for it when a game has none.

use serde::Serialize;
use talefold_core::media::{Medium, has_ending, words_of};
use talefold_core::name::nearest_of;
use talefold_core::{Loader, Problem, Snippet, Span, Value, VarId, quote, sorted};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const MANIFEST: &str = "talefold.toml";
const KEYS: [&str; 10] = ["title", "subtitle", "author", "id", "language", "start", "cover", "style", "undo", "vars"];

/// What a game says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct About {
    /// If the game gives none, the name of its first file.
    pub title: String,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// The lasting name that its saves go by.
    pub id: Option<String>,
    /// A tag such as `en-GB`.
    pub language: Option<String>,
    /// The path of a picture for the title page.
    pub cover: Option<String>,
    /// The path of the author's style sheet.
    pub style: Option<String>,
    /// Whether players may undo.
    pub undo: bool,
}

#[derive(Default)]
pub(crate) struct Manifest {
    pub(crate) about: About,
    pub(crate) first_values: Vec<(VarId, Value)>,
    /// The part to start in, and the line that names it.
    start: Option<(String, Option<Span>)>,
    /// Whether a start was written, even if it leads nowhere.
    names_start: bool,
}

impl Manifest {
    /// Reads the game's settings, and asks the loader for the part that it starts in.
    pub(crate) fn load(entry: &str, loader: &mut Loader) -> Manifest {
        let mut manifest = Manifest { about: About { undo: true, ..About::default() }, ..Manifest::default() };
        if !entry.is_empty() && !entry.eq_ignore_ascii_case(MANIFEST) {
            manifest.start = Some((loader.find(entry).unwrap_or_else(|| entry.to_owned()), None));
        } else {
            let text = loader.find(MANIFEST).and_then(|path| loader.read(&path, None, tidy_spaces));
            let source = text.as_ref().map(|(file, text)| Snippet::whole(*file, text));
            if let Some(source) = source {
                manifest.read(source, loader);
            }
            if !manifest.names_start {
                manifest.start =
                    only_story(source.map(|source| source.before(0).span()), loader).map(|path| (path, None));
            }
        }
        if let Some((path, named_at)) = manifest.start.take() {
            if manifest.about.title.is_empty() {
                manifest.about.title = words_of(&path);
            }
            let beside = format!("{}.css", path.rsplit_once('.').map_or(&*path, |(stem, _)| stem));
            manifest.about.style = manifest.about.style.take().or_else(|| loader.find(&beside));
            loader.want_part(path, named_at);
        }
        manifest
    }

    fn read(&mut self, source: Snippet, loader: &mut Loader) {
        let (table, errors) = DeTable::parse_recoverable(source.text);
        let mut last_line = None;
        for error in &errors {
            let span = span_of(source, error.span().unwrap_or(0..0));
            // One slip can trip the parser several times on its line.
            if last_line.replace(loader.sources.line(span)) != Some(loader.sources.line(span)) {
                let problem = Problem::error("syntax", span, format!("this line cannot be read: {}", error.message()));
                loader.report(
                    problem.hint(
                        "Write each setting once, like `title = \"The Ferry\"`, with straight quotes round text.",
                    ),
                );
            }
        }
        if !errors.is_empty() {
            self.names_start = true;
            return;
        }
        for (key, value) in in_file_order(table.get_ref()) {
            let setting = Setting {
                key: key.get_ref(),
                key_span: span_of(source, key.span()),
                value: value.get_ref(),
                span: span_of(source, value.span()),
            };
            let result = self.apply(&setting, source, loader);
            loader.accept(result);
        }
    }

    fn apply(&mut self, setting: &Setting, source: Snippet, loader: &mut Loader) -> Result<(), Problem> {
        let about = &mut self.about;
        let words = || setting.text().map(|text| Some(text.trim().to_owned()).filter(|text| !text.is_empty()));
        match setting.key.to_ascii_lowercase().as_str() {
            "title" => about.title = words()?.unwrap_or_default(),
            "subtitle" => about.subtitle = words()?,
            "author" => about.author = words()?,
            "id" => about.id = words()?,
            "language" => about.language = Some(setting.language()?),
            "cover" => about.cover = Some(loader.media(Medium::Picture, setting.text()?, setting.span)?),
            "style" => about.style = Some(loader.require("style sheet", setting.text()?, setting.span)?),
            "undo" => {
                about.undo =
                    setting.value.as_bool().ok_or_else(|| setting.wrong("`true` or `false`", "undo = false"))?
            }
            "start" => {
                self.names_start = true;
                self.start = Some((loader.require("file", setting.text()?, setting.span)?, Some(setting.span)));
            }
            "vars" => {
                let table = setting.value.as_table().ok_or_else(|| setting.wrong("a table", "[vars]"))?;
                for (name, value) in in_file_order(table) {
                    let declared = self.declare(name.get_ref(), span_of(source, name.span()), value.get_ref(), loader);
                    loader.accept(declared);
                }
            }
            _ => {
                let problem = Problem::warning(
                    "unknown-key",
                    setting.key_span,
                    format!("there is no setting called {}", quote(setting.key)),
                );
                return Err(match nearest_of(setting.key, KEYS) {
                    Some(nearest) => problem.suggest(Some(nearest)),
                    None => problem.hint(format!("The settings are: {}.", KEYS.join(", "))),
                });
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &str, span: Span, value: &DeValue, loader: &mut Loader) -> Result<(), Problem> {
        let value = match value {
            DeValue::String(text) => Some(Value::from(&**text)),
            DeValue::Boolean(truth) => Some(Value::Bool(*truth)),
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| Value::Number(whole as f64))
            }
            DeValue::Float(number) => {
                number.as_str().parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number)
            }
            _ => None,
        };
        let unusable = || {
            Problem::error("type", span, format!("the value of {} is not one that a variable can hold", quote(name)))
        };
        let value = value.ok_or_else(|| unusable().hint("Use a number, `true`, `false`, or text in quotes."))?;
        if loader.variables.find(name).is_some() {
            let problem = Problem::error("duplicate-variable", span, format!("{} is declared twice", quote(name)));
            return Err(problem.hint("Keep one. Capitals and spacing do not make names differ."));
        }
        if matches!(name, "start" | "undo" | "cover") {
            let problem = Problem::warning(
                "misplaced",
                span,
                format!("{} is under `[vars]`, so it is a variable and not a setting", quote(name)),
            );
            loader.report(problem.hint("For the setting, move this line above `[vars]`."));
        }
        let variable = loader.variables.declare(name, span);
        // A variable that has only just been met takes any type.
        let _ = loader.variables.narrow(variable, value.type_of().into(), span);
        self.first_values.push((variable, value));
        Ok(())
    }
}

struct Setting<'a> {
    key: &'a str,
    key_span: Span,
    value: &'a DeValue<'a>,
    span: Span,
}

impl Setting<'_> {
    fn wrong(&self, wanted: &str, example: &str) -> Problem {
        Problem::error("type", self.span, format!("{} must be {wanted}", quote(self.key)))
            .hint(format!("Write it like this: `{example}`."))
    }

    fn text(&self) -> Result<&str, Problem> {
        self.value.as_str().ok_or_else(|| self.wrong("text in quotes", &format!("{} = \"…\"", self.key)))
    }

    fn language(&self) -> Result<String, Problem> {
        let tag = self.text()?.trim().replace('_', "-");
        let mut pieces = tag.split('-');
        let starts_well = pieces.next().is_some_and(|first| {
            (2..=3).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_alphabetic())
        });
        let is_tag = starts_well
            && pieces.all(|piece| !piece.is_empty() && piece.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        if is_tag { Ok(tag) } else { Err(self.wrong("a language's short code", "language = \"pt-BR\"")) }
    }
}

type Entry<'a> = (&'a Spanned<std::borrow::Cow<'a, str>>, &'a Spanned<DeValue<'a>>);

fn in_file_order<'a>(table: &'a DeTable<'a>) -> impl Iterator<Item = Entry<'a>> {
    let entries: Vec<Entry> = table.iter().collect();
    let order = sorted(entries.iter().map(|(key, _)| key.span().start).zip(0..).collect::<Vec<(usize, usize)>>());
    order.into_iter().map(move |(_, index)| entries[index])
}

fn span_of(source: Snippet, range: std::ops::Range<usize>) -> Span {
    let start = source.text.floor_char_boundary(range.start);
    source.slice(start..source.text.ceil_char_boundary(range.end).max(start)).span()
}

/// TOML refuses the no-break spaces that come with text copied from a web page.
fn tidy_spaces(text: String) -> String {
    text.replace('\u{A0}', " ")
}

/// The story to start in when none is named: `main.story`, or the only one there is.
fn only_story(manifest: Option<Span>, loader: &mut Loader) -> Option<String> {
    let mut stories = loader.names_in("");
    stories.retain(|name| has_ending(name, "story") && !name.starts_with('.'));
    if let Some(start) = loader.find("main.story").or_else(|| stories.first().filter(|_| stories.len() == 1).cloned()) {
        return Some(start);
    }
    let span = manifest.unwrap_or_else(|| loader.start_of(MANIFEST));
    loader.report(match stories.first() {
        None => Problem::error("no-start", span, "this folder has no `.story` file to start from")
            .hint("Write one called `main.story`."),
        Some(first) => {
            Problem::error("no-start", span, "this folder has several stories, and nothing says which to start from")
                .hint(format!("Name one `main.story`, or put `start = \"{first}\"` in `{MANIFEST}`."))
        }
    });
    None
}

//! Reads `talefold.toml`, or stands in for it when a game has none.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use talefold_compiler::document::{Field, Node};
use talefold_compiler::form::{Form, Shape};
use talefold_compiler::index::Noun;
use talefold_compiler::save_compat::{Rename, Renames};
use talefold_compiler::{Loader, Problem, Snippet, Speaker, TextSource, forms, settings, wording};
use talefold_core::media::{Medium, words_of};
use talefold_core::name::{self, nearest_of};
use talefold_core::{Span, Type, Value, VarId, quote};
use talefold_project::start::{SETTINGS_FILE, Start, start_in};
use ts_rs::TS;

use crate::kinds::{KIND_SETTINGS, KINDS};
use crate::part::file_type;

forms! {
    COMMON_SETTINGS = "a game's settings" {
        /// The game's name.
        "title": Shape::Text,
        /// A line under the title.
        "subtitle": Shape::Text,
        /// Who made it.
        "author": Shape::Text,
        /// Keeps players' saves with the game wherever it is hosted. Never change it.
        "id": Shape::Text,
        /// A code such as `en-GB`, for screen readers.
        "language": Shape::Text,
        /// The part that play starts in.
        "start": Shape::Name(Noun::File),
        /// A picture for the title screen.
        "cover": Shape::Name(Noun::File),
        /// Your own style sheet.
        "style": Shape::Name(Noun::File),
        /// `book`, or `novel` for one line at a time over a background.
        "layout": Shape::Text,
        /// The look of the page: `classic`, `modern`, `gothic`, `storybook` or `terminal`.
        "theme": Shape::Text,
        /// Whether players may go back. They may unless you say.
        "undo": Shape::Truth,
        /// Whether players may change an adventure, and read its rules. They may unless you say.
        "edit": Shape::Truth,
        /// Variables and their first values, for every part.
        "vars": Shape::ByName(None, &Shape::Either(&[Shape::Number, Shape::Truth, Shape::Text])),
        /// Variables that outlive a restart, and their first values.
        "keep": Shape::ByName(None, &Shape::Either(&[Shape::Number, Shape::Truth, Shape::Text])),
        /// Speakers and their portraits, for every part.
        "speakers": Shape::ByName(None, &Shape::Name(Noun::File)),
        /// Each heading of the credits page, and the names under it.
        "credits": Shape::ByName(None, &Shape::Either(&[Shape::Text, Shape::List(&Shape::Text)])),
        /// New names with their old ones, so that players' saves follow a rename.
        "was": Shape::ByName(None, &Shape::Either(&[Shape::Text, Shape::List(&Shape::Text)])),
    }
}

/// Every key of `talefold.toml`: those for any game, and then each kind's.
pub static SETTINGS: LazyLock<Form> = LazyLock::new(|| {
    let forms = || [&COMMON_SETTINGS].into_iter().chain(KIND_SETTINGS.iter().flatten().copied());
    Form {
        noun: COMMON_SETTINGS.noun,
        keys: Vec::from_iter(forms().flat_map(|form| form.keys).copied()).leak(),
        details: Vec::from_iter(forms().flat_map(|form| form.details).copied()).leak(),
    }
});

/// What a game says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export_to = "frame.ts")]
#[non_exhaustive]
pub struct About {
    /// If the game gives none, the name of its first file or of its folder.
    pub title: String,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// The lasting name that its saves go by.
    pub id: Option<String>,
    /// A tag such as `en-GB`.
    pub language: Option<String>,
    /// The path of a picture for the title screen.
    pub cover: Option<String>,
    /// The path of the author's style sheet.
    pub style: Option<String>,
    /// Whether players may undo.
    pub undo: bool,
    pub layout: Layout,
    /// The name of one of the player's own looks.
    pub theme: Option<String>,
    pub credits: Vec<Credit>,
    /// The name of its status page.
    pub status: Option<String>,
    /// How many awards there are to win.
    pub awards: u32,
}

/// How a story is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export_to = "frame.ts")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    #[default]
    Book,
    /// One line at a time, in a box over the background.
    Novel,
}

/// One heading of the credits, with the lines under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export_to = "frame.ts")]
#[non_exhaustive]
pub struct Credit {
    pub role: String,
    pub names: Vec<String>,
}

/// Each but the first is in `web/src/styles/staging/themes.css`.
const THEMES: [&str; 5] = ["classic", "modern", "gothic", "storybook", "terminal"];

/// How a game was asked for.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    /// The path of a part, or `""` for the folder as a whole.
    Named(String),
    /// These were worked out when the game was packed into a page.
    Packed { first_part: String, is_whole: bool },
}

/// The settings that are not for one part of a game, played by itself.
const OF_THE_WHOLE: [&str; 3] = ["title", "subtitle", "cover"];

#[derive(Default)]
pub(crate) struct Manifest {
    pub(crate) about: About,
    pub(crate) first_values: Vec<(VarId, Value)>,
    /// Whether the title is only made from a file's name.
    pub(crate) is_untitled: bool,
    /// False for a part that was named, if the folder's settings are for a game that starts elsewhere.
    pub(crate) is_whole: bool,
}

impl Manifest {
    /// Reads the game's settings, and asks the loader for the part that it starts in.
    pub(crate) fn load(entry: &Entry, loader: &mut Loader) -> Manifest {
        let mut manifest = Manifest { about: About { undo: true, ..About::default() }, ..Manifest::default() };
        let text = loader.find(SETTINGS_FILE).and_then(|path| loader.read_code(&path, None, settings::tidy));
        let source = text.as_ref().map(|(file, text)| Snippet::whole(*file, text));
        let (start, is_whole) = match entry {
            Entry::Packed { first_part, is_whole } => (Start::At(first_part.clone(), None), *is_whole),
            Entry::Named(name) if name.is_empty() || name.eq_ignore_ascii_case(SETTINGS_FILE) => {
                (start_in("", KINDS, loader), true)
            }
            Entry::Named(name) => {
                let path = loader.find(name).unwrap_or_else(|| name.clone());
                let is_whole =
                    source.is_none() || matches!(start_in("", KINDS, loader), Start::At(start, _) if start == path);
                (Start::At(path, None), is_whole)
            }
        };
        manifest.is_whole = is_whole;
        source.into_iter().for_each(|source| manifest.read(source, is_whole, loader));
        let span = |loader: &mut Loader| {
            source.map_or_else(|| loader.start_of(SETTINGS_FILE), |source| source.before(0).span())
        };
        let Some((path, named_at)) = start.or_report("", KINDS, span, loader) else { return manifest };
        let about = &mut manifest.about;
        // Two games never share an `id`, or they would share their saves.
        about.id = about.id.take().map(|id| if is_whole { id } else { format!("{id}/{path}") });
        manifest.is_untitled = about.title.is_empty();
        if manifest.is_untitled {
            // A suffix such as `_world.txt` is no part of the name, and marks a name that the author has chosen.
            let stem = file_type(&path)
                .filter(|(_, file_type)| !file_type.suffix.starts_with('.'))
                .and_then(|(_, file_type)| file_type.stem(&path));
            let is_nameless = path.is_empty() || words_of(&path).eq_ignore_ascii_case("main");
            about.title = words_of(stem.or(loader.folder_name().filter(|_| is_nameless)).unwrap_or(&path));
        }
        let beside = loader.find(&format!("{}.css", path.rsplit_once('.').map_or(&*path, |(stem, _)| stem)));
        about.style = if is_whole { about.style.take().or(beside) } else { beside.or(about.style.take()) };
        loader.request_part(path, named_at);
        manifest
    }

    fn read(&mut self, source: Snippet, is_whole: bool, loader: &mut Loader) {
        let hint = "Write each setting once, like `title = \"The Ferry\"`, with straight quotes round text.";
        let Some(fields) = settings::read(source, hint, loader) else { return };
        let is_wanted = |field: &&Field| is_whole || !OF_THE_WHOLE.contains(&&*field.key.to_ascii_lowercase());
        for field in fields.iter().filter(is_wanted) {
            let result = self.apply(&Setting::of(field, &field.value), loader);
            loader.accept(result);
        }
    }

    fn apply(&mut self, setting: &Setting, loader: &mut Loader) -> Result<(), Problem> {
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
            "layout" if setting.one_of(&["book", "novel"])? == "novel" => about.layout = Layout::Novel,
            "layout" => {}
            "theme" => about.theme = Some(setting.one_of(&THEMES)?.to_owned()),
            "credits" => {
                for field in setting.table("[credits]")? {
                    let names =
                        field.value.items().iter().map(|name| Setting::of(field, name).text().map(String::from));
                    about.credits.push(Credit { role: field.key.clone(), names: names.collect::<Result<_, _>>()? });
                }
            }
            "speakers" => {
                for field in setting.table("[speakers]")? {
                    let own = Setting::of(field, &field.value);
                    loader.diagnose(|_| Speaker::has_braces(own.key, own.key_span));
                    let path = Some(own.text()?).filter(|path| !path.is_empty());
                    let portrait = path.map(|path| loader.media(Medium::Picture, path, own.span)).transpose()?;
                    loader.staging.speakers.push(Speaker { name: field.key.clone(), portrait, ..Speaker::default() });
                }
            }
            "undo" => about.undo = setting.truth()?,
            "edit" => loader.forbids_editing = !setting.truth()?,
            "start" => _ = setting.text()?,
            key if KIND_SETTINGS.iter().flatten().any(|form| form.keys.contains(&key)) => {
                let value = setting.value.clone();
                loader.settings.push(Field { key: setting.key.to_owned(), key_span: setting.key_span, value });
            }
            "was" => {
                let example = "\"New name\" = \"Old name\"";
                let mut renames = Vec::new();
                for Field { key, key_span, value } in
                    setting.value.as_fields().ok_or_else(|| setting.wrong("a table", "[was]"))?
                {
                    if ["id", "author", "subtitle", "language"].contains(&key.as_str()) {
                        let message = wording!("{} is under `[was]`, so it is read as a rename", quote(key));
                        let problem = Problem::warning("misplaced", *key_span, message);
                        loader.report(problem.hint("Settings go above every heading."));
                    }
                    for old in value.items() {
                        let wrong = || {
                            Setting { key, key_span: *key_span, value, span: old.span }
                                .wrong("an old name in quotes", example)
                        };
                        let old = old.as_snippet().ok_or_else(wrong)?.text;
                        renames.push(Rename { old: old.to_owned(), old_key: name::key(old), new: key.clone() });
                    }
                }
                loader.renames = Renames(renames.into());
            }
            table @ ("vars" | "keep") => {
                let fields = match table {
                    "keep" => setting.table("[keep]")?,
                    _ => setting.value.as_fields().ok_or_else(|| setting.wrong("a table", "[vars]"))?,
                };
                for field in fields {
                    let declared = self.declare(&field.key, field.key_span, &field.value, loader);
                    loader.accept(declared).filter(|_| table == "keep").inspect(|id| loader.variables.keep(*id));
                }
            }
            _ => {
                let problem = Problem::warning(
                    "unknown-key",
                    setting.key_span,
                    wording!("there is no setting called {}", quote(setting.key)),
                );
                return Err(match nearest_of(setting.key, SETTINGS.keys.iter().copied()) {
                    Some(nearest) => problem.suggest(Some(nearest)),
                    None => problem.hint(wording!("The settings are: {}.", SETTINGS.keys.join(", "))),
                });
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &str, span: Span, value: &Node, loader: &mut Loader) -> Result<VarId, Problem> {
        let value = Value::from_json(&value.to_json());
        let value = if value.type_of() == Type::Json { value.to_list() } else { Some(value) };
        let unusable = || {
            Problem::error("type", span, wording!("the value of {} is not one that a variable can hold", quote(name)))
        };
        let value = value.ok_or_else(|| {
            unusable().hint("Use a number, `true`, `false`, text in quotes, or a list such as `[\"rope\", \"lamp\"]`.")
        })?;
        if loader.variables.find(name).is_some() {
            let problem = Problem::error("duplicate-variable", span, wording!("{} is declared twice", quote(name)));
            return Err(problem.hint("Keep one. Capitals and spacing do not make names differ."));
        }
        let is_layout = name == "layout" && value == Value::from("novel");
        if matches!(name, "start" | "undo" | "cover") || is_layout {
            let problem = Problem::warning(
                "misplaced",
                span,
                wording!("{} is under `[vars]`, so it is a variable and not a setting", quote(name)),
            );
            loader.report(problem.hint("For the setting, move this line above `[vars]`."));
        }
        let variable = loader.variables.declare(name, span);
        // A variable that has only just been met takes any type.
        let _ = loader.variables.narrow(variable, value.type_of().into(), span);
        loader.variables.text_flow.add(variable, value.texts().iter().cloned().map(TextSource::Written));
        self.first_values.push((variable, value));
        Ok(variable)
    }
}

struct Setting<'a> {
    key: &'a str,
    key_span: Span,
    value: &'a Node,
    span: Span,
}

impl<'a> Setting<'a> {
    /// `value` is the field's, or one item of it.
    fn of(field: &'a Field, value: &'a Node) -> Self {
        let quotes = u32::from(value.as_snippet().is_some());
        let span = Span { start: value.span.start - quotes, end: value.span.end + quotes, ..value.span };
        Setting { key: &field.key, key_span: field.key_span, value, span }
    }

    /// The game plays on without a setting that fails this or the next.
    fn table(&self, heading: &str) -> Result<&'a [Field], Problem> {
        self.value.as_fields().ok_or_else(|| self.wrong("a table", heading).lenient())
    }

    fn one_of(&self, names: &[&'static str]) -> Result<&'static str, Problem> {
        let written = self.value.as_snippet().map_or("", |text| text.text.trim());
        names.iter().copied().find(|name| name.eq_ignore_ascii_case(written)).ok_or_else(|| {
            let message = wording!("{} must be one of: {}", quote(self.key), names.join(", "));
            Problem::warning("type", self.span, message).hint(wording!(
                "Write it like this: `{} = \"{}\"`.",
                self.key,
                names[1]
            ))
        })
    }

    fn wrong(&self, wanted: &str, example: &str) -> Problem {
        Problem::error("type", self.span, wording!("{} must be {wanted}", quote(self.key)))
            .hint(wording!("Write it like this: `{example}`."))
    }

    fn text(&self) -> Result<&'a str, Problem> {
        self.value
            .as_snippet()
            .map(|text| text.text)
            .ok_or_else(|| self.wrong("text in quotes", &wording!("{} = \"…\"", self.key)))
    }

    fn truth(&self) -> Result<bool, Problem> {
        self.value.as_truth().ok_or_else(|| self.wrong("`true` or `false`", &wording!("{} = false", self.key)))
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

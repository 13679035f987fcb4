//! The story file: reading it into scenes and rules that are still only text, and writing them back.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use talefold_compiler::{Loader, MemoryFiles, Problem, Snippet};
use talefold_core::name::nearest_of;
use talefold_core::{Span, fingerprint, quote};
use talefold_messages::message;
use ts_rs::TS;

use crate::item::{LINE_BREAKS, RuleList, normal_action};

const TERMINATOR: &str = "```";

/// A scene as it is written, or the description and rules of a thing.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct SceneText {
    pub name: String,
    pub description: String,
    pub rules: Vec<RuleText>,
}

/// A rule as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export_to = "adventure.ts")]
pub struct RuleText {
    pub patterns: Vec<String>,
    pub actions: Vec<String>,
}

impl SceneText {
    /// Differs whenever its rules do.
    pub(crate) fn fingerprint(&self) -> String {
        let lists = self.rules.iter().flat_map(|rule| [&rule.patterns, &rule.actions]);
        format!("{:x}", fingerprint(lists.flat_map(|list| list.iter().map(String::as_bytes).chain([&[][..]]))))
    }
}

impl RuleText {
    pub(crate) fn line(&self) -> String {
        format!("[{}] -> [{}]", self.patterns.join("`"), self.actions.join("`"))
    }

    pub(crate) fn list(&self, list: RuleList) -> &Vec<String> {
        if list == RuleList::Patterns { &self.patterns } else { &self.actions }
    }

    /// Changes one of its lists. A pattern that is then there twice is kept once.
    pub(crate) fn change(&mut self, list: RuleList, change: impl FnOnce(&mut Vec<String>)) {
        change(if list == RuleList::Patterns { &mut self.patterns } else { &mut self.actions });
        let mut seen = FxHashSet::default();
        self.patterns.retain(|pattern| seen.insert(pattern.clone()));
    }
}

pub(crate) struct StoryFile<'a> {
    pub(crate) name: Snippet<'a>,
    pub(crate) start: Snippet<'a>,
    pub(crate) scenes: Vec<ParsedScene<'a>>,
}

pub(crate) struct ParsedScene<'a> {
    pub(crate) name: Snippet<'a>,
    pub(crate) description: Snippet<'a>,
    pub(crate) rules: Vec<ParsedRule<'a>>,
}

/// The insides of its two pairs of brackets.
#[derive(Clone, Copy)]
pub(crate) struct ParsedRule<'a> {
    patterns: Snippet<'a>,
    actions: Snippet<'a>,
}

impl ParsedScene<'_> {
    pub(crate) fn owned(&self) -> SceneText {
        let (name, description) = (self.name.text.to_owned(), self.description.text.to_owned());
        SceneText { name, description, rules: self.rules.iter().map(ParsedRule::owned).collect() }
    }
}

impl<'a> ParsedRule<'a> {
    pub(crate) fn owned(&self) -> RuleText {
        RuleText {
            patterns: self.patterns().map(|item| item.text.to_owned()).collect(),
            actions: self.actions().map(|item| normal_action(item.text)).collect(),
        }
    }

    /// A pattern that is written twice is given once.
    pub(crate) fn patterns(&self) -> impl Iterator<Item = Snippet<'a>> + use<'a> {
        let (is_alone, mut seen) = (!self.patterns.text.contains('`'), FxHashSet::default());
        items(self.patterns).filter(move |item| is_alone || seen.insert(item.text))
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Snippet<'a>> + use<'a> {
        items(self.actions)
    }
}

fn items(list: Snippet<'_>) -> impl Iterator<Item = Snippet<'_>> {
    list.split('`').filter(|item| !item.is_empty())
}

pub(crate) fn tidy(text: String) -> String {
    if text.contains(LINE_BREAKS) { text.replace(LINE_BREAKS, "\n") } else { text }
}

/// Reads as much as it can, and reports the rest.
pub(crate) fn read<'a>(source: Snippet<'a>, loader: &mut Loader) -> Option<StoryFile<'a>> {
    let mut lines = source.lines().filter(|line| !line.trim().is_empty()).peekable();
    let mut header = |key: &str, meaning: &str| {
        let line = lines.next().unwrap_or(source.after(source.text.len()));
        loader.accept(named(line, key).map_err(|problem| problem.hint(meaning)))
    };
    let name = header("Name", "A story file's first line names the adventure.")?;
    let start = header("Start", "Its second line names the scene that play starts in.")?;
    let mut scenes = Vec::new();
    while let Some(line) = lines.next() {
        let name = loader.accept(named(line, "Name").map_err(|problem| problem.hint("Each scene starts with one.")));
        let is_description = |line: &Snippet| !line.text.starts_with('[') && line.trim().text != TERMINATOR;
        let description = match lines.next_if(is_description) {
            Some(line) => value(line, "Description"),
            None => value(lines.peek().copied().unwrap_or(line), "Description"),
        };
        let description = name.and_then(|_| loader.accept(description)).unwrap_or(line.before(0));
        let mut rules = Vec::new();
        while let Some(line) = lines.next_if(|line| line.trim().text != TERMINATOR && !line.text.starts_with("Name:")) {
            rules.extend(loader.accept(rule(line)));
        }
        if lines.next_if(|line| line.trim().text == TERMINATOR).is_none() {
            let last = || source.trim().lines().last().unwrap_or(line);
            let message = format!("the scene {} has no line to end it", quote(name.unwrap_or(line).text));
            let problem = Problem::error("syntax", lines.peek().copied().unwrap_or_else(last).span(), message);
            loader.report(problem.hint("After a scene's last rule, put a line of three backticks."));
        }
        scenes.extend(name.map(|name| ParsedScene { name, description, rules }));
    }
    Some(StoryFile { name, start, scenes })
}

/// What follows `Key: `, untrimmed.
fn value<'a>(line: Snippet<'a>, key: &str) -> Result<Snippet<'a>, Problem> {
    let rest = line.text.strip_prefix(key).and_then(|rest| rest.strip_prefix(':'));
    let rest = rest.and_then(|rest| rest.strip_prefix([' ', '\t', '\u{A0}']).or(rest.is_empty().then_some(rest)));
    rest.map(|rest| line.after(line.text.len() - rest.len())).ok_or_else(|| {
        let written = line.text.split(':').next().unwrap_or_default();
        let problem = Problem::error("syntax", line.span(), format!("this line should start with `{key}: `"));
        match nearest_of(written.trim(), [key]) {
            Some(_) => problem
                .hint(format!("Write it exactly so, with one space after the colon, in place of {}.", quote(written))),
            None => problem.hint(format!("Add a line such as `{key}: …` here.")),
        }
    })
}

fn named<'a>(line: Snippet<'a>, key: &str) -> Result<Snippet<'a>, Problem> {
    let nameless =
        || Problem::error("syntax", line.span(), format!("there is no name after `{key}:`")).hint("Write one.");
    Some(value(line, key)?).filter(|name| !name.is_empty()).ok_or_else(nameless)
}

pub(crate) fn rule(line: Snippet<'_>) -> Result<ParsedRule<'_>, Problem> {
    let wrong = |span: Span, message: &str| {
        Problem::error("syntax", span, message).hint("A rule looks like `[bell] -> [pA boat comes.]`.")
    };
    let mut arrows = line.text.match_indices("->").map(|(at, _)| (line.before(at).trim(), line.after(at + 2).trim()));
    let first = arrows.clone().next().ok_or_else(|| wrong(line.span(), "this rule has no arrow, `->`"))?;
    let between_lists = arrows.find(|(before, after)| before.text.ends_with(']') && after.text.starts_with('['));
    let (patterns, actions) = between_lists.unwrap_or(first);
    let [patterns, actions] = [(patterns, "patterns"), (actions, "actions")].map(|(list, noun)| {
        let inside = list.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        inside.ok_or_else(|| wrong(list.span(), &format!("this rule's {noun} lack a bracket")))
    });
    Ok(ParsedRule { patterns: patterns?, actions: actions? })
}

pub(crate) fn write<'a>(name: &str, start: &str, scenes: impl Iterator<Item = &'a SceneText>) -> String {
    let mut text = format!("Name: {name}\nStart: {start}\n");
    for SceneText { name, description, rules } in scenes {
        // Grow cannot read an empty one.
        let description = if description.is_empty() { " " } else { description };
        let _ = writeln!(text, "Name: {name}\nDescription: {description}");
        for rule in rules {
            let _ = writeln!(text, "{}", rule.line());
        }
        let _ = writeln!(text, "{TERMINATOR}");
    }
    text
}

/// The story file of a new adventure.
pub fn blank_story(name: &str) -> String {
    let description = message!(adventure_first_description).text;
    let start = SceneText { name: "start".into(), description, rules: Vec::new() };
    write(name, &start.name, [&start].into_iter())
}

/// The story file that a library plays while none of its adventures is open. It only says how to open one.
pub fn welcome_story(name: &str) -> String {
    let rule =
        RuleText { patterns: vec![".*".into()], actions: vec![format!("p{}", message!(adventure_welcome_answer))] };
    let (scene, description) = (message!(adventure_welcome_scene).text, message!(adventure_welcome_description).text);
    let start = SceneText { name: scene, description, rules: vec![rule] };
    write(name, &start.name, [&start].into_iter())
}

/// A story file as Talefold would write it under this name, or `None` if it cannot be read whole.
pub fn normal_story(text: &str, name: &str) -> Option<String> {
    let files = MemoryFiles::from_iter([("story", text)]);
    let mut loader = Loader::new(&files);
    let (file, text) = loader.read("story", None, tidy)?;
    let story = read(Snippet::whole(file, &text), &mut loader).filter(|_| loader.problem_count() == 0)?;
    let scenes: Vec<SceneText> = story.scenes.iter().map(ParsedScene::owned).collect();
    Some(write(name, story.start.text, scenes.iter()))
}

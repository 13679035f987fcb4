//! Reads the world file into blocks that are still only text.

use talefold_compiler::{Loader, Problem, Snippet, join_path};
use talefold_core::name::{self, nearest_of};
use talefold_core::quote;

use crate::file::{self, ParsedRule};
use crate::names::{WORLD_ENDING, adventure_of, is_world_file};

/// What a line can start a block with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    Thing,
    Exits,
    Everywhere,
    Answers,
    Upgrade,
    /// These two are whole on one line, which may stand anywhere.
    Same,
    Buttons,
}

/// Each in the order of [`Heading`], with what an editor says of it.
pub const HEADINGS: [(&str, &str); 7] = [
    ("Thing", "Starts a thing, and gives its name."),
    ("Exits", "Starts the exits of a scene. Each line under it is a direction, a colon and a scene."),
    ("Everywhere", "Starts the rules that are tried in every scene, after the scene's own."),
    ("Answers", "Starts your own words for the standard answers."),
    ("Upgrade", "Starts the rules that place the things for a save from before the adventure had this file."),
    ("Same", "Words that mean the same, with commas between."),
    ("Buttons", "`off` takes away the buttons for exits and things."),
];

/// What a thing can have, with what an editor says of each.
pub const THING_KEYS: [(&str, &str); 6] = [
    ("Description", "What a player sees on examining it."),
    ("Also", "Its other names, with commas between."),
    ("Place", "Where it starts: a scene, another thing, `player`, `nowhere` or `everywhere`."),
    ("Is", "What sort of thing it is, such as `scenery` or `container, closed`."),
    ("Key", "The thing that locks and unlocks it."),
    ("Verbs", "More buttons for it, such as `push, read`."),
];

impl Heading {
    const ALL: [Heading; 7] = [
        Heading::Thing,
        Heading::Exits,
        Heading::Everywhere,
        Heading::Answers,
        Heading::Upgrade,
        Heading::Same,
        Heading::Buttons,
    ];

    pub(crate) fn word(self) -> &'static str {
        HEADINGS[self as usize].0
    }
}

/// A line such as `Place: Shed`. Lines are numbered from 0.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) line: usize,
    pub(crate) key: Snippet<'a>,
    pub(crate) value: Snippet<'a>,
}

pub(crate) struct Block<'a> {
    pub(crate) heading: Heading,
    pub(crate) head: Field<'a>,
    pub(crate) fields: Vec<Field<'a>>,
    /// Each with its line.
    pub(crate) rules: Vec<(usize, ParsedRule<'a>)>,
}

impl<'a> Block<'a> {
    pub(crate) fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key.text.eq_ignore_ascii_case(key))
    }

    /// An empty snippet if there is no such field.
    pub(crate) fn value(&self, key: &str) -> Snippet<'a> {
        self.field(key).map_or(self.head.value.before(0), |field| field.value)
    }
}

#[derive(Default)]
pub(crate) struct WorldFile<'a> {
    pub(crate) blocks: Vec<Block<'a>>,
    pub(crate) problems: Vec<Problem>,
}

impl<'a> WorldFile<'a> {
    pub(crate) fn under(&self, heading: Heading) -> impl Iterator<Item = &Block<'a>> {
        self.blocks.iter().filter(move |block| block.heading == heading)
    }
}

/// Reads as much as it can.
pub(crate) fn read(source: Snippet<'_>) -> WorldFile<'_> {
    let (mut file, mut open) = (WorldFile::default(), None);
    for (line, text) in source.lines().map(Snippet::trim).enumerate() {
        if !text.is_empty() && !text.text.starts_with('#') {
            let problem = read_line(line, text, &mut file.blocks, &mut open).err();
            file.problems.extend(problem);
        }
    }
    file
}

/// `open` is the block that fields and rules go to.
fn read_line<'a>(
    line: usize,
    text: Snippet<'a>,
    blocks: &mut Vec<Block<'a>>,
    open: &mut Option<usize>,
) -> Result<(), Problem> {
    let wrong = |message: &str, hint: &str| Problem::error("syntax", text.span(), message).hint(hint);
    if text.text.starts_with('[') {
        let takes_rules =
            |block: &&mut Block| matches!(block.heading, Heading::Thing | Heading::Everywhere | Heading::Upgrade);
        let block = open.map(|at| &mut blocks[at]).filter(takes_rules).ok_or_else(|| {
            let hint = "Put it under a `Thing:` or `Everywhere:` line. A scene's own rules go in the story file.";
            wrong("this rule belongs to nothing", hint)
        })?;
        block.rules.push((line, file::rule(text)?));
        return Ok(());
    }
    let colon = text.text.match_indices([':', '：']).next();
    let (end, start) = colon.map_or((text.text.len(), text.text.len()), |(at, colon)| (at, at + colon.len()));
    let field = Field { line, key: text.before(end).trim(), value: text.after(start).trim() };
    if let Some(heading) = Heading::ALL.into_iter().find(|one| one.word().eq_ignore_ascii_case(field.key.text)) {
        if !matches!(heading, Heading::Same | Heading::Buttons) {
            *open = Some(blocks.len());
        }
        blocks.push(Block { heading, head: field, fields: Vec::new(), rules: Vec::new() });
        return match (heading, field.value.is_empty()) {
            (Heading::Everywhere | Heading::Answers | Heading::Upgrade, false) => {
                Err(wrong("nothing can follow this heading on its line", "Move the rest to the next line."))
            }
            _ => Ok(()),
        };
    }
    let block =
        open.map(|at| &mut blocks[at]).filter(|block| !matches!(block.heading, Heading::Everywhere | Heading::Upgrade));
    let keys = if block.as_ref().is_some_and(|block| block.heading == Heading::Thing) { &THING_KEYS[..] } else { &[] };
    let is_known = keys.is_empty() || keys.iter().any(|(key, _)| key.eq_ignore_ascii_case(field.key.text));
    match block.filter(|_| is_known && colon.is_some()) {
        Some(block) => {
            block.fields.push(field);
            Ok(())
        }
        None if colon.is_none() => Err(wrong(
            "this line is neither a rule nor of the form `Key: value`",
            "A description must be all on one line. To make this a note, start it with `#`.",
        )),
        None => {
            let known = || keys.iter().chain(&HEADINGS).map(|(key, _)| *key);
            let message = format!("a line here cannot start with {}", quote(field.key.text));
            let problem = Problem::error("syntax", field.key.span(), message);
            Err(match nearest_of(field.key.text, known()) {
                Some(nearest) => problem.suggest(Some(nearest)),
                None => problem.hint(format!("It can start with: {}.", Vec::from_iter(known()).join(", "))),
            })
        }
    }
}

/// The path of the adventure's world file, and whether there is one. It is named like the adventure. Renaming a zip
/// renames only the story file, so a folder's only world file belongs to its only adventure, whatever its name.
pub(crate) fn find(story: &str, loader: &mut Loader) -> (String, bool) {
    let (folder, file) = story.rsplit_once('/').unwrap_or(("", story));
    let stem = adventure_of(file).unwrap_or_else(|| file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    let (wanted, names) = (format!("{stem}{WORLD_ENDING}"), loader.names_in(folder));
    let worlds = Vec::from_iter(names.iter().filter(|name| is_world_file(name) && !name.starts_with('.')));
    let is_alone = worlds.len() == 1 && names.iter().all(|name| name == file || adventure_of(name).is_none());
    let found = worlds.into_iter().find(|name| is_alone || name::key(name) == name::key(&wanted));
    (join_path(folder, found.unwrap_or(&wanted)), found.is_some())
}

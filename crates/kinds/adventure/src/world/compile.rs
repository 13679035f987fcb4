//! Readies a world file's things, exits, words and answers for play, and reports what is wrong with them.
//!
//! Its rules and descriptions are compiled afterwards, with the scenes'.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use talefold_compiler::index::Noun;
use talefold_compiler::{Loader, Problem, Snippet};
use talefold_core::name::nearest_of;
use talefold_core::{Span, quote};
use talefold_messages::{capitalised, message};

use super::answers::Answer;
use super::file::{Block, Field, Heading, WorldFile};
use super::names::Names;
use super::state::rings;
use super::vocabulary::{COMMAS, LONGEST_PHRASE, Vocabulary, Word, items};
use super::{Exit, Lock, Place, Placement, Thing, Trait, World, trait_names};
use crate::file::ParsedScene;

const MOST_THINGS: usize = 5_000;
/// Of one thing's names, and of one scene's exits.
const MOST_NAMES: usize = 100;

/// The items of a list with commas in it.
fn listed(list: Snippet<'_>) -> impl Iterator<Item = Snippet<'_>> {
    items(list.text).map(move |item| {
        let start = item.as_ptr().addr() - list.text.as_ptr().addr();
        list.slice(start..start + item.len())
    })
}

fn said_twice(what: &str, again: Span, first: Option<Span>) -> Problem {
    let problem = Problem::error("duplicate", again, format!("{what} twice")).hint("Keep one, or rename one.");
    first.into_iter().fold(problem, |problem, first| problem.note(first, "the first is here"))
}

fn too_many(what: &str, most: usize, span: Span) -> Problem {
    Problem::error("limit", span, format!("this is past the limit of {most} {what}")).hint("Use fewer.")
}

/// A thing's name without its article.
pub(crate) fn bare_name<'a>(written: Snippet<'a>, vocabulary: &Vocabulary) -> Snippet<'a> {
    let article =
        written.text.split_once(' ').filter(|(first, _)| vocabulary.is(&vocabulary.phrase(first), Word::Article));
    article.map_or(written, |(first, _)| written.after(first.len()).trim())
}

/// Gives each exit's line too, in the order of their [`Exit::rule`].
pub(crate) fn compile<'a>(
    source: Arc<String>,
    file: &WorldFile<'a>,
    (scenes, scene_by_name): (&[ParsedScene], &FxHashMap<String, u32>),
    loader: &mut Loader,
) -> (World, Vec<Field<'a>>) {
    let mut world = World {
        source,
        language: loader.language.clone(),
        vocabulary: vocabulary(file, loader),
        things: Vec::new(),
        by_name: FxHashMap::default(),
        by_word: FxHashMap::default(),
        start: Arc::default(),
        exits: Vec::new(),
        reworded: reworded(file, loader),
        has_buttons: has_buttons(file, loader),
        facts: Vec::new(),
        plans: Default::default(),
    };
    let blocks = Vec::from_iter(file.under(Heading::Thing).take(MOST_THINGS));
    if let Some(extra) = file.under(Heading::Thing).nth(MOST_THINGS) {
        loader.report(too_many("things", MOST_THINGS, extra.head.value.span()));
    }
    blocks.iter().for_each(|block| world.add_thing(block, &blocks, loader));
    let mut start = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let names = Names { world: &world, scenes, scene_by_name };
        let (place, in_scenes) = first_place(block, &names, loader);
        let key = Some(block.value("Key")).filter(|key| !key.is_empty()).map(|key| names.thing(key, loader));
        let thing = &mut world.things[at];
        (thing.scenes, thing.key) = (in_scenes, key.and_then(|key| loader.accept(key)));
        let is_shut = thing.is(Trait::Closed) || (thing.can_open() && !thing.is(Trait::Open));
        let lock = if is_shut { Lock::Closed } else { Lock::Open };
        start.push(Placement { place, lock: if thing.is(Trait::Locked) { Lock::Locked } else { lock } });
    }
    for thing in rings(&start) {
        let problem = Problem::error(
            "inside-itself",
            blocks[thing as usize].value("Place").span(),
            "this puts the thing inside itself",
        );
        loader.report(problem.hint("Put it, or what holds it, in a scene."));
        start[thing as usize].place = Place::Nowhere;
    }
    world.start = start.into();
    let (exits, lines) = exits(file, &Names { world: &world, scenes, scene_by_name }, loader);
    world.exits = exits;
    (world, lines)
}

fn vocabulary(file: &WorldFile, loader: &mut Loader) -> Vocabulary {
    let mut vocabulary = Vocabulary::standard();
    for list in file.under(Heading::Same).map(|block| block.head.value) {
        let wrong = |message: &str, hint: &str| Problem::error("syntax", list.span(), message).hint(hint);
        if items(list.text).nth(1).is_none() {
            loader.report(wrong("this has fewer than two words", "Put commas between them: `Same: take, nab`."));
        } else if let Some(long) =
            listed(list).find(|item| vocabulary.phrase(item.text).split(' ').count() > LONGEST_PHRASE)
        {
            loader.report(too_many("words in one phrase", LONGEST_PHRASE, long.span()));
        } else if let Err(word) = vocabulary.add_same(list.text) {
            loader.report(wrong(&format!("{} is in an earlier `Same:` line", quote(word)), "Join the two lines."));
        }
    }
    vocabulary
}

fn has_buttons(file: &WorldFile, loader: &mut Loader) -> bool {
    file.under(Heading::Buttons).fold(true, |_, Block { head, .. }| match &*head.value.text.to_ascii_lowercase() {
        "off" | "no" | "false" => false,
        "on" | "yes" | "true" => true,
        _ => {
            let problem = Problem::error("syntax", head.key.span().to(head.value.span()), "this is neither on nor off");
            loader.report(problem.hint("Write `Buttons: off`."));
            true
        }
    })
}

fn reworded(file: &WorldFile, loader: &mut Loader) -> Vec<(Answer, String)> {
    let mut all: Vec<(Answer, String)> = Vec::new();
    for Field { key, value, .. } in file.under(Heading::Answers).flat_map(|block| &block.fields) {
        let Some(answer) = Answer::named(key.text) else {
            let message = format!("there is no standard answer called {}", quote(key.text));
            let problem = Problem::error("syntax", key.span(), message);
            let problem = problem.suggest(nearest_of(key.text, Answer::all().map(Answer::name)));
            loader.report(problem.hint("To list them, type `:reword` as you play."));
            continue;
        };
        let blanks = answer.blanks();
        let as_capital = |blank: &str| format!("{{{}", capitalised(&blank[1..]));
        let rest = blanks
            .iter()
            .fold(value.text.to_owned(), |text, blank| text.replace(blank, "").replace(&as_capital(blank), ""));
        if rest.contains('{') {
            let problem =
                Problem::warning("unknown-blank", value.span(), "this has braces that will be shown as they are");
            loader.report(problem.hint(format!("The standard words are {}.", quote(&answer.standard_text()))));
        }
        if all.iter().any(|(earlier, _)| *earlier == answer) {
            loader.report(said_twice("this answer is reworded", key.span(), None));
        } else {
            all.push((answer, value.text.to_owned()));
        }
    }
    all
}

impl World {
    fn add_thing(&mut self, block: &Block, blocks: &[&Block], loader: &mut Loader) {
        let (index, written) = (self.things.len() as u32, block.head.value);
        let name = bare_name(written, &self.vocabulary);
        let others = listed(block.value("Also"));
        let keys = Vec::from_iter([written].into_iter().chain(others).map(|name| self.vocabulary.name_key(name.text)));
        let first = *self.by_name.entry(keys[0].clone()).or_insert(index);
        if keys[0].is_empty() || written.text.contains(COMMAS) {
            let problem = Problem::error("syntax", block.head.key.span().to(written.span()), "a thing needs one name");
            loader.report(problem.hint("Write it as `Thing: lamp`, and any other names as `Also: lantern, light`."));
        } else if first != index {
            let what = format!("a thing called {} is written", quote(name.text));
            loader.report(said_twice(&what, written.span(), Some(blocks[first as usize].head.value.span())));
        } else if keys.len() > MOST_NAMES {
            loader.report(too_many("names for a thing", MOST_NAMES, block.value("Also").span()));
        } else if keys.iter().any(|key| key.split(' ').count() > LONGEST_PHRASE) {
            loader.report(too_many("words in a name", LONGEST_PHRASE, written.span()));
        }
        for field in &block.fields {
            if let Some(first) = block.field(field.key.text).filter(|first| first.line != field.line) {
                let what = format!("this thing has {}", quote(field.key.text));
                loader.report(said_twice(&what, field.key.span(), Some(first.key.span())));
            }
        }
        for word in keys.iter().flat_map(|key| key.split(' ')) {
            let things = self.by_word.entry(word.to_owned()).or_default();
            things.extend((things.last() != Some(&index)).then_some(index));
        }
        loader.with_index(|all| _ = all.define(Noun::Thing, name.text, name.span()));
        let (has_article, name) = (name.text != written.text, name.text.to_owned());
        // Talefold's articles are English, and a name such as "Miss Quill" takes none.
        let is_as_written = !self.language.is("en") || (!has_article && name.starts_with(char::is_uppercase));
        let starts = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "vowel" } else { "consonant" };
        let or_as_written = |holds: bool, text: String| if holds { written.text.to_owned() } else { text };
        self.things.push(Thing {
            indefinite: or_as_written(is_as_written || has_article, message!(world_a_name, name = &name, starts).text),
            definite: or_as_written(is_as_written, message!(world_the_name, name = &name).text),
            name,
            keys,
            traits: traits(block, loader),
            verbs: items(block.value("Verbs").text).map(String::from).collect(),
            ..Thing::default()
        });
    }
}

fn traits(block: &Block, loader: &mut Loader) -> u16 {
    let list = block.value("Is");
    let words =
        listed(list).flat_map(|item| item.split(' ')).filter(|word| !["", "a", "an", "and"].contains(&word.text));
    let bits =
        words.fold(0, |bits, word| match trait_names().iter().position(|own| own.eq_ignore_ascii_case(word.text)) {
            Some(at) => bits | 1 << at,
            None => {
                let problem =
                    Problem::error("syntax", word.span(), format!("{} is not a sort of thing", quote(word.text)));
                let problem = problem.suggest(nearest_of(word.text, trait_names()));
                loader.report(problem.hint(format!("The sorts are: {}.", trait_names().join(", "))));
                bits
            }
        });
    let has = |one: Trait| bits & 1 << one as u16 != 0;
    if has(Trait::Open) && (has(Trait::Closed) || has(Trait::Locked)) {
        let problem = Problem::error("syntax", list.span(), "a thing cannot start both open and shut");
        loader.report(problem.hint("Keep the one that it starts as. Either lets a player open and close it."));
    }
    bits
}

/// With the scenes, if it is in several.
fn first_place(block: &Block, names: &Names, loader: &mut Loader) -> (Place, Vec<u32>) {
    let written = block.value("Place");
    if written.is_empty() {
        let problem = Problem::error("syntax", block.head.value.span(), "this thing has no place");
        loader.report(
            problem.hint("Add `Place:` and a scene. For a thing that a rule brings in, write `Place: nowhere`."),
        );
        return (Place::Nowhere, Vec::new());
    }
    if names.scene_by_name.contains_key(written.text) || !written.text.contains(COMMAS) {
        let place = names.place(written, loader);
        return (loader.accept(place).unwrap_or(Place::Nowhere), Vec::new());
    }
    let scenes = Vec::from_iter(listed(written).map(|scene| names.scene(scene, loader)));
    (Place::Several, scenes.into_iter().filter_map(|scene| loader.accept(scene)).collect())
}

/// Any word can name an exit, so only a direction with its letters swapped, or one too few or too many, counts as a slip.
fn warn_of_misspelt_ways(written: Snippet, keys: &[String], vocabulary: &Vocabulary, loader: &mut Loader) {
    for key in keys.iter().filter(|key| key.len() >= 4 && !vocabulary.is_known(key)) {
        let key = &key.to_lowercase();
        let is_slip = |way: &&str| {
            let (shorter, longer) = if way.len() < key.len() { (*way, &**key) } else { (&**key, *way) };
            let has_letters =
                longer.chars().all(|letter| shorter.contains(letter)) || shorter.len() + 1 == longer.len();
            way.len() >= 4 && way.chars().next() == key.chars().next() && has_letters
        };
        if let Some(way) = nearest_of(key, vocabulary.ways.iter().map(String::as_str).filter(is_slip)) {
            let message = format!("{} is not a direction, so a player has to type it just so", quote(key));
            loader.report(Problem::warning("misspelt-exit", written.span(), message).suggest(Some(way)));
        }
    }
}

fn exits<'a>(file: &WorldFile<'a>, names: &Names, loader: &mut Loader) -> (Vec<Vec<Exit>>, Vec<Field<'a>>) {
    let (mut all, mut lines) = (Vec::from_iter(names.scenes.iter().map(|_| Vec::<Exit>::new())), Vec::new());
    let World { vocabulary, things, .. } = names.world;
    let doors = Vec::from_iter((0..).zip(things).filter(|(_, thing)| thing.is(Trait::Door)));
    for block in file.under(Heading::Exits) {
        // An exit to a scene that is not written yet has its way back here already.
        let scene = names.scene(block.head.value, loader).map_err(Problem::lenient);
        let Some(scene) = loader.accept(scene) else { continue };
        for field in &block.fields {
            let (own, keys) =
                (&mut all[scene as usize], Vec::from_iter(items(field.key.text).map(|way| vocabulary.way_key(way))));
            if field.value.is_empty() || keys.is_empty() || keys.contains(&String::new()) {
                let problem = Problem::error("syntax", field.key.span(), "an exit needs a name and a scene");
                loader.report(problem.hint("Write it as `north: Cellar`."));
            } else if own.len() >= MOST_NAMES || keys.len() > MOST_NAMES {
                loader.report(too_many("exits from a scene", MOST_NAMES, field.key.span()));
            } else if let Some(first) = own.iter().find(|exit| exit.keys.iter().any(|key| keys.contains(key))) {
                let first: &Field = &lines[first.rule as usize];
                loader.report(said_twice("this scene has that exit", field.key.span(), Some(first.key.span())));
            } else {
                let (first, to) =
                    (items(field.key.text).next().unwrap_or_default(), names.scene_by_name.get(field.value.text));
                warn_of_misspelt_ways(field.key, &keys, vocabulary, loader);
                let joins = |(at, door): &&(u32, &Thing)| {
                    let is_in = |scene: u32| {
                        door.scenes.contains(&scene) || names.world.start[*at as usize].place == Place::Scene(scene)
                    };
                    is_in(scene) && to.is_some_and(|to| *to != scene && is_in(*to))
                };
                own.push(Exit {
                    name: vocabulary.way(&keys[0]).map_or(first, |way| &vocabulary.ways[way]).to_owned(),
                    keys,
                    to: to.copied(),
                    destination: vocabulary.name_key(field.value.text),
                    door: doors.iter().find(joins).map(|(at, _)| *at),
                    rule: lines.len() as u32,
                });
                lines.push(*field);
            }
        }
    }
    let barring = Vec::from_iter(all.iter().flatten().filter_map(|exit| exit.door));
    let blocks = Vec::from_iter(file.under(Heading::Thing));
    for (at, _) in doors.iter().filter(|(at, _)| !barring.contains(at)) {
        let problem =
            Problem::warning("unused-door", blocks[*at as usize].value("Is").span(), "this door is in no exit");
        loader.report(problem.hint("Give it the two scenes that an exit joins, as in `Place: Hall, Cellar`."));
    }
    (all, lines)
}

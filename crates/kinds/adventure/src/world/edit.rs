//! Changes the world file a line at a time, so that the author's notes, order and spacing are kept.

use talefold_compiler::Snippet;
use talefold_core::{FileId, HostRequest, shortened};
use talefold_messages::{Message, message};

use super::Place;
use super::answers::Answer;
use super::file::{self, Block, Field, HEADINGS, Heading, THING_KEYS, WorldFile};
use super::vocabulary::{COMMAS, Vocabulary, items};
use crate::file::RuleText;
use crate::item::check_line;
use crate::program::{Adventure, Effect};
use crate::protocol::{ThingDraft, WorldChange, WorldDraft, WorldField};

/// The world file, and the changes so far.
pub(crate) struct Editor<'a> {
    adventure: &'a Adventure,
    /// The scene that the player is in.
    scene: &'a str,
    file: WorldFile<'a>,
    /// For each line of the file, those that take its place.
    lines: Vec<Vec<String>>,
    pub(crate) has_made_way_back: bool,
}

impl WorldField {
    /// The key that it has under a thing.
    pub(crate) fn key(self) -> Option<&'static str> {
        THING_KEYS.get((self as usize).checked_sub(WorldField::Description as usize)?).map(|(key, _)| *key)
    }
}

impl Adventure {
    pub(crate) fn editor(&self, scene: u32) -> Editor<'_> {
        let source = self.world.as_ref().map_or("", |world| world.source.trim_end());
        Editor {
            adventure: self,
            scene: &self.text_of(scene).name,
            file: file::read(Snippet::whole(FileId(0), source)),
            lines: source.lines().map(|line| vec![line.to_owned()]).collect(),
            has_made_way_back: false,
        }
    }

    pub(crate) fn thing_named(&self, name: &str) -> Result<u32, Message> {
        let found = self.world.as_ref().and_then(|world| world.find(name));
        found.ok_or_else(|| message!(world_no_such_thing, name = shortened(name)))
    }

    /// The name of the scene that this differs from only in its capitals, or else itself.
    fn scene_as_written<'a>(&'a self, name: &'a str) -> &'a str {
        let names = || self.scenes.iter().map(|scene| &*scene.place);
        names()
            .find(|own| *own == name)
            .or_else(|| names().find(|own| own.to_lowercase() == name.to_lowercase()))
            .unwrap_or(name)
    }

    /// Refuses to delete a thing that another thing or another's rule needs.
    fn check_unused(&self, name: &str) -> Result<(), Message> {
        let (at, Some(world)) = (self.thing_named(name)?, &self.world) else { return Ok(()) };
        let refuse = |sort: &str, user: &str| Err(message!(world_still_used, name = &world.thing(at).name, sort, user));
        for (thing, start) in world.things.iter().zip(&*world.start) {
            if thing.key == Some(at) {
                return refuse("key", &thing.name);
            } else if start.place == Place::Thing(at) {
                return refuse("place", &thing.name);
            }
        }
        let is_named =
            self.steps.iter().filter(|step| step.origin.set != self.thing_set(at)).any(|step| match step.effect {
                Effect::Move(thing, place) => thing == at || place == Place::Thing(at),
                Effect::Bring(thing) | Effect::SetLock(thing, _) => thing == at,
                _ => false,
            });
        if is_named { refuse("rule", "") } else { Ok(()) }
    }

    /// The rule set of the thing of this name, or for `""` that of everywhere.
    pub(crate) fn subject_set(&self, subject: &str) -> Result<u32, Message> {
        if subject.is_empty() {
            Ok(self.everywhere_set())
        } else {
            self.thing_named(subject).map(|thing| self.thing_set(thing))
        }
    }
}

impl<'a> Editor<'a> {
    fn with_words<T>(&self, work: impl FnOnce(&Vocabulary) -> T) -> T {
        match &self.adventure.world {
            Some(world) => work(&world.vocabulary),
            None => work(&Vocabulary::standard()),
        }
    }

    fn thing(&self, name: &str) -> Result<&Block<'a>, Message> {
        let block = self.file.under(Heading::Thing).nth(self.adventure.thing_named(name)? as usize);
        block.ok_or_else(|| message!(world_no_such_thing, name))
    }

    fn exits_of(&self, scene: &str) -> impl Iterator<Item = &Block<'a>> {
        self.file.under(Heading::Exits).filter(move |block| block.head.value.text == scene)
    }

    fn exit(&self, scene: &str, way: &str) -> Option<Field<'a>> {
        self.with_words(|words| {
            let is_it = |field: &&Field| {
                items(field.key.text).any(|own| items(way).any(|way| words.way_key(own) == words.way_key(way)))
            };
            self.exits_of(scene).flat_map(|block| &block.fields).find(is_it).copied()
        })
    }

    /// The line that holds what a change is about.
    fn field(&self, field: WorldField, name: &str) -> Option<Field<'a>> {
        let heads = |heading| self.file.under(heading).map(|block| block.head);
        match field {
            WorldField::Thing => self.thing(name).ok().map(|block| block.head),
            WorldField::Exit => self.exit(self.scene, name),
            WorldField::Same => heads(Heading::Same).find(|head| {
                head.value.text == name || items(head.value.text).any(|word| word.to_lowercase() == name.to_lowercase())
            }),
            WorldField::Answer => self.file.under(Heading::Answers).find_map(|block| block.field(name)).copied(),
            WorldField::Buttons => heads(Heading::Buttons).last(),
            _ => self.thing(name).ok()?.field(field.key()?).copied(),
        }
    }

    /// As it is written now.
    pub(crate) fn value(&self, field: WorldField, name: &str) -> Option<&'a str> {
        self.field(field, name).map(|field| field.value.text)
    }

    pub(crate) fn exits(&self) -> Vec<[String; 2]> {
        let fields = self.exits_of(self.scene).flat_map(|block| &block.fields);
        fields.map(|field| [field.key.text, field.value.text].map(String::from)).collect()
    }

    pub(crate) fn same(&self) -> Vec<String> {
        self.file.under(Heading::Same).map(|block| block.head.value.text.to_owned()).collect()
    }

    /// Adds lines at the end of the file, after a blank one.
    fn append(&mut self, lines: impl IntoIterator<Item = String>) {
        self.lines.push((!self.lines.is_empty()).then(String::new).into_iter().chain(lines).collect());
    }

    /// Adds a line after the last field of a block, or else in a new block with this heading.
    fn add_field(&mut self, block_end: Option<usize>, heading: String, line: String) {
        match block_end {
            Some(end) => self.lines[end].push(line),
            None => self.append([heading, line]),
        }
    }

    fn add_exit(&mut self, scene: &str, way: &str, to: &str) {
        let end = self.exits_of(scene).last().map(last_field_line);
        self.add_field(end, format!("{}: {scene}", Heading::Exits.word()), format!("{way}: {to}"));
    }

    pub(crate) fn apply(&mut self, WorldChange { field, name, value }: &WorldChange) -> Result<(), Message> {
        let (field, name, value) = (*field, name.trim(), value.trim());
        [name, value].into_iter().try_for_each(check_line)?;
        let answer = Answer::named(name).filter(|_| field == WorldField::Answer);
        let value = if answer.is_some_and(|answer| answer.standard_text() == value) { "" } else { value };
        let value = if field == WorldField::Place && value.is_empty() { self.scene } else { value };
        let value = if field == WorldField::Exit { self.adventure.scene_as_written(value) } else { value };
        match (field, self.field(field, name)) {
            (WorldField::Thing, Some(_)) if value.is_empty() => {
                self.adventure.check_unused(name)?;
                let block = self.thing(name)?;
                let own = block.fields.iter().chain([&block.head]).map(|field| field.line);
                for line in Vec::from_iter(own.chain(block.rules.iter().map(|(line, _)| *line))) {
                    self.lines[line].clear();
                }
            }
            (WorldField::Thing, None) if !name.is_empty() => return self.thing(name).map(|_| ()),
            (_, Some(old)) if value.is_empty() => self.lines[old.line].clear(),
            (_, Some(old)) => {
                let is_renamed = field == WorldField::Exit && name.contains(COMMAS);
                let key = if is_renamed { checked_way(name)? } else { old.key.text };
                self.lines[old.line] = vec![format!("{key}: {value}")];
            }
            (WorldField::Thing, None) => {
                let head = format!("{}: {}", Heading::Thing.word(), checked_name(value)?);
                self.append([head, format!("{}: {}", THING_KEYS[2].0, self.scene)]);
            }
            (WorldField::Answer, None) if answer.is_none() => {
                return Err(message!(world_no_such_answer, name = shortened(name)));
            }
            (_, None) if value.is_empty() => {}
            (WorldField::Exit, None) => self.add_exits(checked_way(name)?, value),
            (WorldField::Answer, None) => {
                let end = self.file.under(Heading::Answers).last().map(last_field_line);
                self.add_field(end, format!("{}:", Heading::Answers.word()), format!("{name}: {value}"));
            }
            (WorldField::Same | WorldField::Buttons, None) => {
                let heading = if field == WorldField::Same { Heading::Same } else { Heading::Buttons };
                let (line, last) = (format!("{}: {value}", heading.word()), self.file.under(heading).last());
                match last.map(|block| block.head.line) {
                    Some(last) => self.lines[last].push(line),
                    None => self.append([line]),
                }
            }
            (_, None) => {
                let end = last_field_line(self.thing(name)?);
                self.lines[end].push(format!("{}: {value}", field.key().unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// A direction gets its way back too, unless that direction is taken there.
    fn add_exits(&mut self, way: &str, to: &str) {
        let opposite =
            self.with_words(|words| Some(words.ways[words.way(&words.phrase(items(way).next()?))? ^ 1].clone()));
        let leads_back = |block: &Block| block.fields.iter().any(|field| field.value.text == self.scene);
        let back = opposite
            .filter(|back| to != self.scene && self.exit(to, back).is_none() && !self.exits_of(to).any(leads_back));
        self.add_exit(self.scene, way, to);
        self.has_made_way_back = back.inspect(|back| self.add_exit(to, back, self.scene)).is_some();
    }

    /// Replaces the rules of a thing, or for `""` those for everywhere. The lines of those that are unchanged stay as they are.
    pub(crate) fn replace_rules(&mut self, subject: &str, rules: &[RuleText]) {
        let blocks = match self.thing(subject) {
            Ok(block) => vec![block],
            Err(_) => self.file.under(Heading::Everywhere).collect(),
        };
        let old =
            Vec::from_iter(blocks.iter().flat_map(|block| &block.rules).map(|(line, rule)| (*line, rule.owned())));
        let Some(start) = blocks.first().map(|block| last_field_line(block)) else {
            return self.append(
                [format!("{}:", Heading::Everywhere.word())].into_iter().chain(rules.iter().map(RuleText::line)),
            );
        };
        let first = old.iter().zip(rules).take_while(|((_, old), new)| old == *new).count();
        let (changed, new) = (&old[first..], &rules[first..]);
        let last = changed.iter().rev().zip(new.iter().rev()).take_while(|((_, old), new)| old == *new).count();
        let mut new = new[..new.len() - last].iter().map(RuleText::line);
        let mut end = old[..first].last().map_or(start, |(line, _)| *line);
        for (line, _) in &changed[..changed.len() - last] {
            (self.lines[*line], end) = (Vec::from_iter(new.next()), *line);
        }
        self.lines[end].extend(new);
    }

    pub(crate) fn request(&self, is_trial: bool) -> HostRequest {
        let text = self.lines.iter().flatten().flat_map(|line| [line, "\n"]).collect();
        HostRequest::Rewrite { path: self.adventure.world_path.clone(), text, is_trial }
    }

    pub(crate) fn draft(&self, in_sight: &[u32]) -> WorldDraft {
        let (adventure, world) = (self.adventure, self.adventure.world.as_ref());
        let thing = |(at, block): (u32, &Block)| ThingDraft {
            name: block.head.value.text.to_owned(),
            fields: THING_KEYS.iter().map(|(key, _)| block.value(key).text.to_owned()).collect(),
            rules: adventure.rule_set(adventure.thing_set(at)).text.rules.clone(),
            is_in_sight: in_sight.binary_search(&at).is_ok(),
        };
        let answer = |answer: Answer| {
            let own = world.and_then(|world| world.reworded(answer)).map(String::from);
            [answer.name().to_owned(), own.unwrap_or_else(|| answer.standard_text())]
        };
        WorldDraft {
            things: (0..).zip(self.file.under(Heading::Thing)).map(thing).collect(),
            exits: self.exits(),
            everywhere: adventure.rule_set(adventure.everywhere_set()).text.rules.clone(),
            same: self.same(),
            answers: Answer::all().map(answer).collect(),
            has_buttons: world.is_none_or(|world| world.has_buttons),
        }
    }
}

fn last_field_line(block: &Block) -> usize {
    block.fields.last().unwrap_or(&block.head).line
}

fn checked_name(name: &str) -> Result<&str, Message> {
    if name.is_empty() { Err(message!(world_blank_name)) } else { Ok(name) }
}

/// Refuses a name that would be read as another sort of line.
pub(crate) fn checked_way(way: &str) -> Result<&str, Message> {
    let is_heading = HEADINGS.iter().any(|(word, _)| word.eq_ignore_ascii_case(way));
    let is_misread = is_heading || way.contains([':', '：']) || way.starts_with(['#', '[']);
    if is_misread { Err(message!(world_not_a_way, name = shortened(way))) } else { checked_name(way) }
}

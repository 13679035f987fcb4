//! A game's stories as the JSON of `docs/programmers/story-format.md`. What an older runner would play wrongly
//! needs a new `VERSION`.

mod language;
mod version_1;

use std::collections::BTreeMap;

use easy_ext::ext;
use talefold_compiler::{Diagnostic, Problem};
use talefold_core::json::{Json, object, to_json};
use talefold_core::{Discard, Rng, Turn, Type, name};
use talefold_messages::Language;
use talefold_story::{ExportContext, Story};

use super::GameTools;
use crate::{Game, Setup};

const FORMAT: &str = "talefold-story";
const VERSION: u32 = 2;
/// Version 1 lacks the last.
const TYPES: [(Type, &str); 4] =
    [(Type::Number, "number"), (Type::Bool, "bool"), (Type::Text, "text"), (Type::List, "list")];

#[ext(Portable)]
pub impl Game {
    /// In the lowest version that can hold it. The error is all that no other engine could run.
    fn portable(&self) -> Result<Json, Vec<Diagnostic>> {
        let mut json = self.in_lowest_version()?;
        if json["version"] == 1 {
            version_1::drop_later_keys(&mut json);
        }
        Ok(json)
    }

    /// As [`Portable::portable`], with the keys that only our own runner reads.
    fn portable_for_godot(&self) -> Result<Json, Vec<Diagnostic>> {
        let mut json = self.in_lowest_version()?;
        if !self.about().undo {
            json["undo"] = false.into();
        }
        Ok(json)
    }
}

impl Game {
    fn in_lowest_version(&self) -> Result<Json, Vec<Diagnostic>> {
        let (content, mut problems, mut stories) = (&*self.0, Vec::new(), Vec::new());
        let parts: Vec<&str> = content.parts.iter().map(|(path, _)| path.as_str()).collect();
        let context = ExportContext { variables: &content.variables, sources: &content.sources, parts: &parts };
        let mut first = Setup::seeded(0).presets(self).expect("nothing is set");
        for (index, (path, part)) in content.parts.iter().enumerate() {
            if let Some(story) = part.downcast::<Story>() {
                let [first_values, sections] =
                    story.portable(&context, &self.identities().parts[index], &mut first.is_set, &mut problems);
                stories.push(object([
                    ("part", path.as_str().into()),
                    ("first_values", first_values),
                    ("speakers", story.portable_speakers(&content.variables).into()),
                    ("status", part.status_name().into()),
                    ("sections", sections),
                ]));
                continue;
            }
            if index == 0 {
                let message =
                    format!("only a story can go to another engine, and the game starts in its {}", part.kind());
                let hint = "Use `--to html`, or start the game in a story that plays this part.";
                problems.push(Problem::error("not-exportable", content.sources.whole(path), message).hint(hint));
            }
            // The first values that another kind gives are worked out here, since its code goes nowhere.
            let dice = &mut Rng::seeded(0);
            let declared = part.declare(&mut first.is_set, &mut Turn::new(&mut first.values, dice, &mut Discard));
            problems.extend(declared.err().map(|fault| Problem::error("fault", fault.span, &fault.message.text)));
        }
        if !problems.is_empty() {
            return Err(problems.into_iter().map(|problem| self.locate(problem)).collect());
        }
        let has_lists = first.values.iter().any(|value| value.type_of() == Type::List);
        let is_version_1 = !has_lists && !self.has_lasting_state() && stories.iter().all(version_1::can_hold);
        let types = if is_version_1 { &TYPES[..TYPES.len() - 1] } else { &TYPES };
        let language = || language::portable(&self.about().language.as_deref().map(Language::of).unwrap_or_default());
        let variables =
            content.variables.list.iter().zip(&first.values).filter(|(_, value)| value.type_of() != Type::Json);
        let variables = variables.map(|(variable, value)| {
            let types =
                types.iter().filter(|(value_type, _)| variable.types.allows(*value_type)).map(|(_, name)| *name);
            object([
                ("name", variable.name.as_str().into()),
                ("types", types.collect()),
                ("first", value.to_json()),
                ("kept", variable.is_kept.then_some(true).into()),
            ])
        });
        Ok(object([
            ("format", FORMAT.into()),
            ("version", if is_version_1 { 1 } else { VERSION }.into()),
            ("title", self.about().title.as_str().into()),
            ("language", (!is_version_1).then(language).into()),
            ("variables", variables.collect()),
            ("spellings", content.parts[0].1.downcast::<Story>().and_then(Story::portable_spellings).into()),
            ("awards", (!content.awards.is_empty()).then(|| to_json(&content.awards)).into()),
            ("stories", stories.into()),
            ("saves", self.for_portable_saves(types, is_version_1)),
        ]))
    }

    /// What a runner needs to find a save's place after an edit, and to come to the same decisions as [`crate::save`].
    fn for_portable_saves(&self, types: &[(Type, &str)], is_version_1: bool) -> Json {
        let (content, identities) = (&*self.0, self.identities());
        let stories = self.pieces().zip(&content.parts).filter(|(_, (_, part))| part.downcast::<Story>().is_some());
        let stories: Vec<_> = stories.map(|(story, _)| story).collect();
        let pieces = stories.iter().flat_map(|(_, pieces)| pieces.iter()).chain(identities.variables.iter());
        let names = pieces.map(|piece| piece.id.as_str()).chain(stories.iter().map(|(path, _)| *path));
        let names = names.chain(content.awards.iter().map(|award| award.name.as_str()));
        let keys = names.chain([self.about().title.as_str()]).map(|name| (name, name::key(name)));
        let keys = keys.filter(|(name, key)| !name.is_ascii() || !name.eq_ignore_ascii_case(key));
        // The first entry for an old name is the one that is followed.
        let was = content.renames.0.iter().rev().map(|rename| (rename.old_key.as_str(), name::key(&rename.new)));
        let mut groups = BTreeMap::<_, Vec<&str>>::new();
        for variable in &content.variables.list {
            if types.iter().filter(|(value_type, _)| variable.types.allows(*value_type)).count() > 1 {
                groups.entry(variable.group).or_default().push(&variable.name);
            }
        }
        object([
            ("id", self.about().id.as_deref().into()),
            ("edition", crate::save::hex(self.edition()).into()),
            ("logic", (!is_version_1).then(|| crate::save::hex(identities.logic)).into()),
            ("sample", identities.sample().portable(identities.each_part())),
            ("keys", keys.collect()),
            ("was", was.collect()),
            ("groups", groups.into_values().filter(|group| group.len() > 1).collect()),
            ("variables", identities.variables.portable()),
            ("stories", stories.iter().map(|(path, pieces)| (*path, pieces.portable())).collect()),
        ])
    }
}

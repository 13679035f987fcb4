//! Lists the completions for each sort of word.

use talefold_adventure::world_file::{FACTS, TRAITS, standard_answers};
use talefold_compiler::index::{Mention, Noun, Symbol};
use talefold_compiler::plugin::Syntax;
use talefold_compiler::{Files, is_hidden};
use talefold_core::media::Medium;

use super::known_names::{KnownName, KnownNames};
use super::{Completion, CompletionKind, Expected};
use crate::language::has_syntax;
use crate::manual::{BRACES, FORMS, SHARED_BRACES};
use crate::position::Position;
use crate::{Analysis, Language};

/// A lone story may lie at the top of a very large tree.
const MOST_NAMES: usize = 2_000;

pub(super) fn completion(kind: CompletionKind, label: &str, detail: &str, about: &str) -> Completion {
    Completion { label: label.into(), text: label.into(), kind, detail: detail.into(), about: about.into() }
}

pub(super) fn parameters(list: &str) -> impl Iterator<Item = Completion> {
    let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| completion(CompletionKind::Symbol(Noun::Parameter), name, "parameter", ""))
}

impl Analysis {
    pub(super) fn candidates(&self, expected: Expected, path: &str, at: Position) -> Vec<Completion> {
        let manual = &self.resources.manual;
        let keyword = |(name, form, does): &(&str, &str, &str)| completion(CompletionKind::Keyword, name, form, does);
        match expected {
            Expected::Named(Noun::Speaker) => self.speakers(path),
            Expected::Named(noun @ (Noun::Award | Noun::Checkpoint)) => self.used_elsewhere(noun, path, at),
            Expected::Named(noun) => self.named(noun, path),
            Expected::StatusPages => self.status_pages(path),
            Expected::MoodTag => self.mood_tag(path, at),
            Expected::Moods => self.moods(path, at),
            Expected::File(medium) => self.files_beside(path, medium),
            Expected::Icon => {
                let icons = self.resources.player.read("icons.json").unwrap_or_default();
                let icons: serde_json::Map<_, _> = serde_json::from_slice(&icons).unwrap_or_default();
                icons.keys().map(|name| completion(CompletionKind::Icon, name, "", "")).collect()
            }
            Expected::Labels { are_exact } => self.labels(path, at, are_exact),
            Expected::Formulas => self.named(Noun::Formula, path),
            Expected::Braces { is_story } => {
                let all = if is_story { &BRACES } else { &BRACES[..SHARED_BRACES] };
                let text = |name: &str| match name {
                    "~plural" | ">" => format!("{name} "),
                    _ if name.starts_with('~') => format!("{name}: "),
                    _ => name.to_owned(),
                };
                all.iter().map(keyword).map(|item| Completion { text: text(&item.label), ..item }).collect()
            }
            Expected::Functions => {
                let built_in = manual
                    .functions
                    .iter()
                    .map(|(name, (form, does))| completion(CompletionKind::Symbol(Noun::Function), name, form, does));
                let is_callable =
                    |item: &Completion| item.detail.split(" -> ").all(|word| ["Int", "Bool", "String"].contains(&word));
                let written = self.named(Noun::Definition, path).into_iter().filter(is_callable);
                built_in
                    .chain(written.map(|item| {
                        completion(
                            CompletionKind::Symbol(Noun::Function),
                            &item.label.replace('-', "_"),
                            &item.detail,
                            "",
                        )
                    }))
                    .collect()
            }
            Expected::Statements(place) => {
                let may_be_whole = |name: &str| matches!(name, "else" | "pause" | "reset");
                let text = |name: &str| if may_be_whole(name) { name.to_owned() } else { format!("{name} ") };
                place.statements().map(keyword).map(|item| Completion { text: text(&item.label), ..item }).collect()
            }
            Expected::Lisp => {
                let about = |name: &str| manual.built_ins.get(name).map(|(_, does)| does.clone()).unwrap_or_default();
                let built_ins = self.named(Noun::BuiltIn, path).into_iter();
                let built_ins = built_ins.map(|item| Completion { about: about(&item.label), ..item });
                let forms = ["hero-set", "villain-group"]
                    .map(|name| completion(CompletionKind::Keyword, name, "", &about(name)));
                let written = self.locals(path, at).into_iter().chain(self.named(Noun::Definition, path));
                written.chain(FORMS.iter().map(keyword)).chain(forms).chain(built_ins).collect()
            }
            Expected::Keys(form) => {
                let keys =
                    form.details.iter().flat_map(|key| [key.name].into_iter().chain(key.also).zip([key.meaning; 2]));
                keys.map(|(name, meaning)| completion(CompletionKind::Key, name, "", meaning)).collect()
            }
            Expected::Facts if self.named(Noun::Thing, path).is_empty() => Vec::new(),
            Expected::Facts => FACTS
                .map(|(name, form, does)| completion(CompletionKind::Symbol(Noun::Function), name, form, does))
                .into(),
            Expected::Traits => TRAITS.map(|(name, means)| completion(CompletionKind::Keyword, name, "", means)).into(),
            Expected::Answers => {
                standard_answers().map(|(name, text)| completion(CompletionKind::Key, name, "", &text)).collect()
            }
            Expected::Words(words) => {
                words.iter().map(|(word, meaning)| completion(CompletionKind::Keyword, word, "", meaning)).collect()
            }
        }
    }

    /// The paths of the parts that have places in this file, or whose world it is.
    pub(crate) fn parts_with(&self, path: &str) -> Vec<&str> {
        let (index, file) = (&self.index, self.index.sources.find(path));
        let is_in_world = |mention: &&Mention| {
            Some(mention.span.file) == file && matches!(index.symbols[mention.symbol].noun, Noun::Scene | Noun::Thing)
        };
        let named = has_syntax(path, Syntax::World).then(|| index.mentions.iter().find(is_in_world)).flatten();
        let here = index
            .symbols
            .iter()
            .filter(|symbol| symbol.noun.is_place() && symbol.defined.map(|span| span.file) == file);
        let here = here.chain(named.map(|mention| &index.symbols[mention.symbol]));
        let mut parts: Vec<&str> =
            here.filter_map(|symbol| Some(&*index.parts.get(symbol.part.index())?.path)).collect();
        parts.dedup();
        parts
    }

    /// The names of this noun in the parts that the file is in.
    pub(super) fn named(&self, noun: Noun, path: &str) -> Vec<Completion> {
        let parts = self.parts_with(path);
        let is_near = |word: &&KnownName| noun.is_shared() || word.part == path || parts.contains(&&*word.part);
        let fresh = KnownNames::of(&self.index);
        let words =
            fresh.names.iter().chain(&self.last_known_names.names).filter(|word| word.noun == noun).filter(is_near);
        words.map(|word| completion(CompletionKind::Symbol(noun), &word.name, &word.detail, "")).collect()
    }

    /// The local names that are in scope, the innermost first.
    fn locals(&self, path: &str, at: Position) -> Vec<Completion> {
        let Some(file) = self.index.sources.find(path) else { return Vec::new() };
        let offset = at.offset_in(self.index.sources.text(file));
        let is_in_scope = |symbol: &&Symbol| {
            symbol.scope.zip(symbol.defined).is_some_and(|(scope, name)| {
                scope.file == file && (name.end as usize..scope.end as usize).contains(&offset)
            })
        };
        self.index
            .symbols
            .iter()
            .rev()
            .filter(is_in_scope)
            .map(|symbol| completion(CompletionKind::Symbol(Noun::Variable), &symbol.name, &symbol.detail, ""))
            .collect()
    }

    /// The files under this file's folder, by the paths that it would write.
    fn files_beside(&self, path: &str, medium: Option<Medium>) -> Vec<Completion> {
        let base = path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let (mut found, mut folders, mut seen) = (Vec::new(), vec![base.clone()], 0);
        while let Some(folder) = folders.pop().filter(|_| seen < MOST_NAMES) {
            for name in self.files.list(folder.trim_end_matches('/')).iter().filter(|name| !is_hidden(name)) {
                let whole = format!("{folder}{name}");
                let is_part = !matches!(Language::of(name), None | Some(Language::Plain | Language::Settings))
                    || Medium::of(name) == Some(Medium::Workbook);
                if medium.map_or(is_part && whole != path, |medium| Medium::of(name) == Some(medium)) {
                    found.push(whole[base.len()..].to_owned());
                }
                folders.extend((!name.contains('.')).then(|| format!("{whole}/")));
                seen += 1;
            }
        }
        found.sort();
        found.iter().map(|name| completion(CompletionKind::Symbol(Noun::File), name, "", "")).collect()
    }
}

//! Moves files and folders, and adds files.

use std::collections::BTreeMap;
use std::sync::Arc;

use talefold_adventure::names::{WORLD_ENDING, adventure_of, is_world_file};
use talefold_compiler::index::Noun;
use talefold_compiler::join_path;
use talefold_compiler::plugin::Syntax;
use talefold_compiler::{Diagnostic, Files, resolve_path};
use talefold_core::{name, quote};
use talefold_project::loader;
use talefold_project::start::SETTINGS_FILE;

use super::paths::{check_name, files_under, folder_of, name_of, relative, stem_of};
use super::plan::{MovedFiles, Plan, rest_within, text_in};
use super::{RefactorRequest, Refactoring, mend_first};
use crate::language::has_syntax;
use crate::{Analysis, Language, WorkingCopy};

impl Analysis {
    pub(super) fn move_files(&self, moves: &[(String, String)]) -> Result<Refactoring, String> {
        self.require_readable("a file may be named there too")?;
        let mut plan = Plan::new(self);
        for (from, to) in moves.iter().filter(|(from, to)| from != to) {
            if from.eq_ignore_ascii_case(SETTINGS_FILE) {
                return Err(format!("{} is found by its name, so it must keep that.", quote(from)));
            }
            if self.files.list(from).is_empty() {
                plan.move_file(from, to)?;
                continue;
            }
            plan.folders.push((from.clone(), to.clone()));
            let needed = self.needs().into_iter().filter(|path| rest_within(path, from).is_some());
            for path in files_under(from, &self.files).into_iter().chain(needed) {
                plan.move_file(&path, &plan.new_path(&path))?;
            }
        }
        let asked_for: Vec<String> = plan.moves.values().cloned().collect();
        plan.move_moods(self)?;
        let others = self.other_games_naming(&plan);
        others.iter().try_for_each(|other| plan.move_moods(other))?;
        plan.move_companion_files(&others)?;
        let (from, to) = moves.first().ok_or("There is nothing to move.")?;
        let refusal = |why| format!("{} cannot become {}, because {why}.", quote(from), quote(to));
        plan.edit_old(plan.path_edits(&others)).map_err(refusal)?;
        if self.first_part().is_some() {
            plan.keep_moved_game(&asked_for).map_err(refusal)?;
        }
        let back = moves.iter().map(|(from, to)| (to.clone(), from.clone())).collect();
        Ok(plan.finish(Some(RefactorRequest::Move(back))))
    }

    pub(super) fn follow_moves(&self, moves: &[(String, String)]) -> Result<Refactoring, String> {
        let is_back = |(from, to): &&(String, String)| loader(&self.files).find(from).is_some_and(|found| found != *to);
        if let Some((from, _)) = moves.iter().find(is_back) {
            return Err(format!("There is a file called {} again, so nothing was changed.", quote(from)));
        }
        let old_paths: BTreeMap<String, String> = moves.iter().map(|(from, to)| (to.clone(), from.clone())).collect();
        let saved = Arc::new(MovedFiles::new(self.files.clone(), &old_paths));
        let entry = old_paths.get(&self.entry).unwrap_or(&self.entry);
        let before = Analysis::of(WorkingCopy { saved, typed: BTreeMap::new() }, entry, &self.resources, None);
        let mut done = before.refactor(&RefactorRequest::Move(moves.to_vec()))?;
        for (from, to) in moves {
            done.changes.iter_mut().filter(|change| change.from == *from).for_each(|change| change.from.clone_from(to));
        }
        done.changes.retain(|change| change.from != change.to || change.after.is_some());
        Ok(Refactoring { inverse: None, ..done })
    }

    pub(super) fn add_file(&self, path: &str, text: &str) -> Result<Refactoring, String> {
        let mut plan = Plan::new(self);
        plan.require_vacant(path, None)?;
        plan.write(path, text.to_owned());
        let is_in_settings =
            |diagnostic: &&Diagnostic| Language::of(&diagnostic.location.file) == Some(Language::Settings);
        if let Some(found) =
            self.diagnostics.iter().filter(is_in_settings).find(|diagnostic| diagnostic.code == "syntax")
        {
            return Err(mend_first(found, "until then there is no telling where the game starts"));
        }
        if self.first_part().is_none() {
            return Ok(plan.finish(None));
        }
        let refusal = |why| format!("{} cannot be added, because {why}.", quote(path));
        plan.edit_old(plan.path_edits(&[])).map_err(refusal)?;
        let mut after = plan.keep_settings().map_err(refusal)?;
        // Cards and styles join a game by where they are, so until the writer has written some they must say nothing.
        if let Some(idle) = commented_out(path, text).filter(|_| after.uses(path) && !self.lacks(path)) {
            plan.write(path, idle);
            after = plan.compile();
        }
        plan.compare(&after, &[path.to_owned()]).map_err(refusal)?;
        Ok(plan.finish(None))
    }

    /// Whether a line names this file, though it is not there.
    fn lacks(&self, path: &str) -> bool {
        self.missing_paths().any(|missing| name::key(&missing.target) == name::key(path))
    }

    /// The games, drafts and style sheets beside this game that are moved, or that may name what is.
    fn other_games_naming(&self, plan: &Plan) -> Vec<Analysis> {
        let (needs, moved) = (self.needs(), plan.moves.keys().chain(plan.folders.iter().map(|(from, _)| from)));
        let names: Vec<String> = moved.map(|path| name_of(path).to_lowercase()).collect();
        let may_name = |path: &str| {
            let text = text_in(&self.files, path).unwrap_or_default().to_lowercase().replace("%20", " ");
            names.iter().any(|name| text.contains(name))
        };
        let mut paths =
            if self.entry.is_empty() { files_under("", &self.files) } else { plan.moves.keys().cloned().collect() };
        paths.retain(|path| !matches!(Language::of(path), None | Some(Language::Plain | Language::Settings)));
        paths.retain(|path| !needs.contains(path) && (plan.moves.contains_key(path) || may_name(path)));
        paths
            .iter()
            .map(|path| Analysis::of(self.files.clone(), path, &self.resources, None))
            .chain(self.other_game())
            .collect()
    }
}

fn commented_out(path: &str, text: &str) -> Option<String> {
    let is_code = |line: &str| !line.trim().is_empty() && !line.starts_with(';');
    match Language::of(path).filter(|_| !text.is_empty())? {
        Language::Style => Some(format!("/*\n{text}*/\n")),
        Language::Part(Syntax::Lisp) => {
            Some(text.split_inclusive('\n').flat_map(|line| [if is_code(line) { "; " } else { "" }, line]).collect())
        }
        _ => None,
    }
}

impl Plan<'_> {
    /// `leaving` is the file that wants the path, and may only be changing its capitals.
    fn require_vacant(&self, path: &str, leaving: Option<&str>) -> Result<(), String> {
        check_name(path)?;
        match loader(&self.files()).find(path).filter(|found| Some(found.as_str()) != leaving) {
            Some(found) if found == path => Err(format!("There is a file called {} already.", quote(path))),
            Some(found) => Err(format!("There is {} already, and capitals do not make names differ.", quote(&found))),
            None => Ok(()),
        }
    }

    pub(super) fn move_file(&mut self, from: &str, to: &str) -> Result<(), String> {
        if from != to && !self.moves.contains_key(from) {
            self.require_vacant(to, Some(from))?;
            self.moves.insert(from.to_owned(), to.to_owned());
        }
        Ok(())
    }

    /// What is found by being beside a file goes with it: its style sheet, and an adventure's world file and media.
    fn move_companion_files(&mut self, others: &[Analysis]) -> Result<(), String> {
        let before = self.before;
        let is_named = |style: &&String| before.index.find(Noun::File, style).is_some();
        if let Some((style, first)) =
            before.index.style.as_ref().filter(|style| !is_named(style)).zip(before.first_part())
        {
            // If that name is taken, it stays where it is and is named in the settings.
            let beside = format!("{}.css", stem_of(&self.new_path(first)));
            self.moves.contains_key(first).then(|| self.move_file(style, &beside));
        }
        for analysis in others.iter().chain([before]) {
            for scene in analysis.index.symbols.iter().filter(|symbol| symbol.noun == Noun::Scene) {
                let Some(old) = scene.defined.map(|span| analysis.index.sources.path(span.file)) else { continue };
                let new = self.new_path(old);
                for path in
                    analysis.media_of_scene(old, &scene.name).into_iter().filter(|_| folder_of(old) != folder_of(&new))
                {
                    self.move_file(path, &resolve_path(&new, &relative(old, path)).unwrap_or_default())?;
                }
            }
        }
        for analysis in others.iter().chain([before]) {
            let stories = analysis.index.parts.iter().filter_map(|part| Some((&part.path, adventure_of(&part.path)?)));
            for (story, name) in stories.filter(|(story, _)| self.new_path(story) != **story).collect::<Vec<_>>() {
                let beside = Vec::from_iter(
                    analysis.paths().filter(|path| is_world_file(path) && folder_of(path) == folder_of(story)),
                );
                let is_own = |path: &&&str| {
                    beside.len() == 1
                        || stem_of(path).rsplit('/').next().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
                };
                let new = self.new_path(story);
                if let Some((world, name)) = beside.iter().find(is_own).zip(adventure_of(&new)) {
                    let moved = join_path(folder_of(&new), &format!("{name}{WORLD_ENDING}"));
                    if self.new_path(world) == *world && moved != *world {
                        self.move_file(world, &moved)?;
                    }
                }
            }
        }
        // A part that is a folder of card files goes where the last of those go.
        for part in before.index.parts.iter().filter(|part| !part.kind.is_empty() && !part.path.is_empty()) {
            let is_inside = |path: &str| has_syntax(path, Syntax::Lisp) && rest_within(path, &part.path).is_some();
            let cards: Vec<String> =
                before.paths().filter(|path| is_inside(path)).map(|path| self.new_path(path)).collect();
            if self.new_path(&part.path) == part.path && !cards.iter().any(|path| is_inside(path)) {
                let place = cards.first().map(|first| if cards.len() == 1 { first } else { folder_of(first) });
                self.folders.extend(place.map(|place| (part.path.clone(), place.to_owned())));
            }
        }
        Ok(())
    }

    fn keep_moved_game(&mut self, asked_for: &[String]) -> Result<(), String> {
        let before = self.before;
        let has_id = before.game().is_some_and(|game| game.about().id.is_some());
        // A save finds the first part whatever it is called, but without an `id` it knows the game partly by that name.
        let skipped = usize::from(has_id || before.is_beside_another_game());
        for part in before.index.parts.iter().skip(skipped).filter(|part| !part.kind.is_empty()) {
            self.note_rename(&part.path, &self.new_path(&part.path), true, false)?;
        }
        let after = self.keep_settings()?;
        let after = self.keep_icons(after)?;
        self.compare_portraits(&after, asked_for)?;
        self.compare(&after, asked_for)?;
        self.compare_definitions(&after)?;
        self.compare_saves(&after, true);
        Ok(())
    }
}

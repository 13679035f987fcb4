//! What a part is given while it compiles: the game's files, its variables, and somewhere to report problems.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_core::media::Medium;
use talefold_core::name::Suggester;
use talefold_core::{FileId, PartId, Span, name, quote};
use talefold_messages::Language;

use crate::budget::{Density, TextBudget};
use crate::diagnostic::listed;
use crate::document::Field;
use crate::function::{Function, FunctionLookup};
use crate::index::{Icon, Index, Noun};
use crate::save_compat::Renames;
use crate::text::{self, Decode, Decoded};
use crate::{
    Definition, Definitions, Diagnostic, Files, HAS_TOOLS, IS_PRECHECKED, Outcomes, Problem, Snippet, Sources, Staging,
    VariableTable, Variables, join_path, resolve_path, wording,
};

/// For each folder looked in, each name's [`name::key`] and the name, in order.
pub type Listings = FxHashMap<String, Vec<(String, String)>>;

/// A reason, to follow the file's name, and a hint.
pub type ReadFailure = (String, &'static str);

/// Looks for a function that is written in the game's files, and adds it to the loader's.
pub type FunctionFinder = fn(name: &str, called_at: Span, &mut Loader) -> FunctionLookup;

type Tidy = fn(String) -> String;

pub struct Loader<'a> {
    files: &'a dyn Files,
    decode: Decode,
    listings: Listings,
    media: Vec<String>,
    parts: Vec<(String, Option<Span>)>,
    problems: Vec<Problem>,
    pub sources: Sources,
    pub variables: VariableTable,
    pub suggester: Suggester,
    pub outcomes: Outcomes,
    pub staging: Staging,
    /// What `talefold.toml` says for a part that cannot say it itself, such as a spreadsheet's meters.
    pub settings: Vec<Field>,
    /// Whether `talefold.toml` closes the game to editing during play.
    pub forbids_editing: bool,
    pub icons: Vec<Icon>,
    pub renames: Renames,
    /// Those that the host has lent, and those found so far in the game's files.
    pub functions: Vec<Function>,
    pub function_finder: Option<FunctionFinder>,
    /// The names of built-in functions that the game's files are known not to define for themselves.
    pub unshadowed: Vec<&'static str>,
    pub definitions: Definitions,
    /// Where definitions have mistakes whatever they are given.
    faulty_definitions: FxHashSet<Span>,
    pub language: Language,
    /// Whether a part has declared a list or a definition that an earlier part may have needed.
    pub needs_second_pass: bool,
    /// The text files that have been read, so that two parts which share one report its mistakes once.
    read: FxHashMap<String, (FileId, Arc<String>)>,
    budget: TextBudget,
    index: Option<&'a mut Index>,
}

/// What is left when every part has compiled.
pub struct Loaded {
    pub sources: Sources,
    pub variables: Variables,
    /// The pictures and sounds that the game names and that exist, in order.
    pub media: Vec<String>,
    pub icons: Vec<Icon>,
    pub listings: Listings,
    pub renames: Renames,
    pub staging: Staging,
    /// In order of file and line.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    /// It reads only UTF-8.
    pub fn new(files: &'a dyn Files) -> Self {
        Loader {
            files,
            decode: text::from_utf8,
            listings: FxHashMap::default(),
            media: Vec::new(),
            parts: Vec::new(),
            problems: Vec::new(),
            sources: Sources::default(),
            variables: VariableTable::default(),
            suggester: Suggester::default(),
            outcomes: Outcomes::default(),
            staging: Staging::default(),
            settings: Vec::new(),
            forbids_editing: false,
            icons: Vec::new(),
            renames: Renames::default(),
            functions: Vec::new(),
            function_finder: None,
            unshadowed: Vec::new(),
            definitions: Definitions::default(),
            faulty_definitions: FxHashSet::default(),
            language: Language::default(),
            needs_second_pass: false,
            read: FxHashMap::default(),
            budget: TextBudget::default(),
            index: None,
        }
    }

    pub fn decoding(self, decode: Decode) -> Self {
        Loader { decode, ..self }
    }

    /// One that also fills in an index.
    pub fn indexing(self, index: &'a mut Index) -> Self {
        Loader { index: Some(index), variables: VariableTable::indexing(), ..self }
    }

    /// One that starts again, knowing from the first line every definition and list that this one has met. Parts are
    /// found as they compile, so there is no other way for the first part to use what the last declares.
    pub fn second_pass(self) -> Self {
        let Loader { files, decode, listings, mut problems, sources, variables, definitions, read, budget, .. } = self;
        // The files are not read again.
        problems.retain(|problem| problem.span_if("encoding").is_some());
        let mut again = Loader { decode, listings, problems, sources, definitions, read, budget, ..Loader::new(files) };
        if let Some(index) = self.index {
            *index = Index::default();
            again = again.indexing(index);
        }
        again.variables.known_lists = variables.known_lists;
        again
    }

    /// Notes that a variable is declared as a list. `was_met` says whether anything has mentioned it before.
    pub fn declare_list(&mut self, name: &str, was_met: bool) {
        // An earlier adventure may have taken `{bag}` for words, and so mentioned nothing.
        let may_be_misread = was_met || self.outcomes.is_played;
        self.needs_second_pass |= self.variables.known_lists.insert(name::key(name)) && may_be_misread;
    }

    #[inline(always)]
    pub fn index(&mut self) -> Option<&mut Index> {
        self.index.as_deref_mut().filter(|_| HAS_TOOLS)
    }

    /// Adds to the index, if one is being kept.
    #[inline(always)]
    pub fn with_index(&mut self, add: impl FnOnce(&mut Index)) {
        self.index().map(add);
    }

    pub fn folder_name(&self) -> Option<&str> {
        self.files.name()
    }

    pub fn report(&mut self, problem: Problem) {
        self.with_index(|index| index.unread_keys.extend(problem.span_if("unknown-key")));
        self.problems.push(problem);
    }

    /// Reports whatever `find` finds, unless the game has been checked already. All of `find` is then left out of the build.
    #[inline(always)]
    pub fn diagnose<Found: IntoIterator<Item = Problem>>(&mut self, find: impl FnOnce(&Self) -> Found) {
        if !IS_PRECHECKED {
            find(self).into_iter().for_each(|problem| self.report(problem));
        }
    }

    /// How many problems have been reported so far.
    pub fn problem_count(&self) -> usize {
        self.problems.len()
    }

    /// How many of them keep the game from being played.
    pub fn error_count(&self) -> usize {
        self.problems.iter().filter(|problem| !problem.is_playable()).count()
    }

    /// Adds a sentence to the hint of each problem after the first `count`.
    pub fn hint_since(&mut self, count: usize, sentence: &str) {
        if IS_PRECHECKED {
            return;
        }
        let later = self.problems.split_off(count);
        self.problems.extend(later.into_iter().map(|problem| problem.hint(sentence)));
    }

    /// Has each problem after the first `count` point at a use of a definition, with a note where it was found. One that the
    /// definition has at any use has been reported already, and is dropped.
    pub fn move_since(&mut self, count: usize, span: Span, definition: &Definition) {
        for problem in self.problems.split_off(count) {
            if span == definition.named_at {
                self.faulty_definitions.insert(problem.span());
                self.problems.push(problem);
            } else if !self.faulty_definitions.contains(&problem.span()) {
                self.problems.push(problem.moved(span, &wording!("it is in {}", quote(&definition.name))));
            }
        }
    }

    /// Forgets each problem after the first `count`, and says whether there were any.
    pub fn retract_since(&mut self, count: usize) -> bool {
        !self.problems.split_off(count).is_empty()
    }

    /// Reports the problem, if there is one, and carries on.
    pub fn accept<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// Reads a text file into the sources, through `tidy`. `named_at` is the line that asked for it, if one did.
    pub fn read(&mut self, path: &str, named_at: Option<Span>, tidy: Tidy) -> Option<(FileId, Arc<String>)> {
        self.read_as(Density::Prose, path, named_at, tidy)
    }

    /// As [`Loader::read`], for TOML, cards and styles, of which a game may have less.
    pub fn read_code(&mut self, path: &str, named_at: Option<Span>, tidy: Tidy) -> Option<(FileId, Arc<String>)> {
        self.read_as(Density::Code, path, named_at, tidy)
    }

    fn read_as(
        &mut self,
        density: Density,
        path: &str,
        named_at: Option<Span>,
        tidy: Tidy,
    ) -> Option<(FileId, Arc<String>)> {
        if let Some(known) = self.read.get(path) {
            return Some(known.clone());
        }
        match self.text_of(path, density) {
            Ok(Decoded { text, doubt }) => {
                let added = self.sources.add(path, tidy(text));
                self.problems
                    .extend(doubt.and_then(|doubt| ambiguous_encoding(Snippet::whole(added.0, &added.1), doubt)));
                self.read.insert(path.to_owned(), added.clone());
                Some(added)
            }
            Err(why) => {
                self.refuse(path, named_at, why);
                None
            }
        }
    }

    /// Reads a file that is not text, through `convert`. What that gives is there for messages to point at. It is not among
    /// the game's own text, to which the caller adds as much of it as the game needs.
    pub fn read_converted(
        &mut self,
        path: &str,
        named_at: Option<Span>,
        convert: &mut dyn FnMut(Vec<u8>) -> Result<String, ReadFailure>,
    ) -> Option<(FileId, Arc<String>)> {
        let text = self.files.read(path).map_err(io_failure).and_then(convert).and_then(|text| {
            self.budget.admit_file(text.len(), Density::Prose).map_err(too_large)?;
            self.budget.admit_items(&text).map_err(too_large).map(|()| text)
        });
        let text = text.map_err(|why| self.refuse(path, named_at, why)).ok()?;
        Some(self.sources.add_built_in(path, &text))
    }

    fn refuse(&mut self, path: &str, named_at: Option<Span>, (reason, hint): ReadFailure) {
        let span = named_at.unwrap_or_else(|| self.start_of(path));
        self.report(Problem::error("unreadable", span, wording!("{} {reason}", quote(path))).hint(hint));
    }

    fn text_of(&mut self, path: &str, density: Density) -> Result<Decoded, ReadFailure> {
        let bytes = self.files.read(path).map_err(io_failure)?;
        self.budget.admit_file(bytes.len(), density).map_err(too_large)?;
        let decoded = (self.decode)(bytes).map_err(|why| (why.reason(), why.hint()))?;
        self.budget.admit_items(&decoded.text).map_err(too_large)?;
        Ok(decoded)
    }

    /// A file's text, to tell what kind it is.
    pub fn peek(&self, path: &str) -> Option<String> {
        Some((self.decode)(self.files.read(path).ok()?).ok()?.text)
    }

    /// Somewhere to point at, for a file that has no text.
    pub fn start_of(&mut self, path: &str) -> Span {
        Snippet::whole(self.sources.add(path, String::new()).0, "").span()
    }

    /// The file's path as it is really spelt, ignoring letter case as Windows and macOS do.
    pub fn find(&mut self, path: &str) -> Option<String> {
        let mut found = String::new();
        for step in path.split('/') {
            let (listing, key) = (self.listing(&found), name::key(step));
            let spellings = listing[listing.partition_point(|(other, _)| *other < key)..].iter();
            let spellings = spellings.take_while(|(other, _)| *other == key).map(|(_, spelling)| spelling);
            let spelling = spellings.min_by_key(|spelling| *spelling != step)?.clone();
            found = join_path(&found, &spelling);
        }
        Some(found)
    }

    fn listing(&mut self, folder: &str) -> &[(String, String)] {
        let list = || {
            let mut names = Vec::from_iter(self.files.list(folder).into_iter().map(|name| (name::key(&name), name)));
            names.sort_unstable();
            names
        };
        self.listings.entry(folder.to_owned()).or_insert_with(list)
    }

    /// The names inside a folder, in a fixed order.
    pub fn names_in(&mut self, folder: &str) -> Vec<String> {
        self.listing(folder).iter().map(|(_, name)| name.clone()).collect()
    }

    /// The path from the game's folder of a file that is `written` at `span`.
    fn path_from_game(&self, written: &str, span: Span) -> Result<String, Problem> {
        let outside = || {
            Problem::error("outside-game", span, wording!("{} is outside the game's folder", quote(written))).hint(
                "Copy the file into the game's folder and name it there, so that it can be shipped with the game.",
            )
        };
        let has_drive = written.as_bytes().get(1) == Some(&b':');
        if written.starts_with(['/', '\\']) || written.starts_with("~/") || written.contains("://") || has_drive {
            return Err(outside());
        }
        resolve_path(self.sources.path(span.file), written).ok_or_else(outside)
    }

    fn missing(&mut self, noun: &str, written: &str, path: &str, span: Span) -> Problem {
        if IS_PRECHECKED {
            return Problem::error("missing-file", span, "");
        }
        let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
        let folder = if folder.is_empty() { Some(String::new()) } else { self.find(folder) };
        let names = folder.map(|folder| self.names_in(&folder)).unwrap_or_default();
        let stem = |name: &str| name::key(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let candidates = names.iter().map(|name| (name.as_str(), name));
        let nearest = self.suggester.nearest(file_name, names.len(), candidates);
        let nearest = nearest.or_else(|| names.iter().find(|name| stem(name) == stem(file_name)));
        let problem = Problem::error("missing-file", span, wording!("there is no {noun} called {}", quote(written)));
        match nearest {
            Some(nearest) => problem.suggest(Some(nearest)),
            None => problem.hint(wording!("It should be at {}, starting from the game's folder.", quote(path))),
        }
    }

    /// Finds a file that the game cannot do without.
    pub fn require(&mut self, noun: &str, written: &str, span: Span) -> Result<String, Problem> {
        let path = self.path_from_game(written, span)?;
        // `.` is the game's own folder, which is how a part that is a whole folder is named.
        let found = self.find(&path).or((path.is_empty() && !written.is_empty()).then(String::new));
        let found = found.ok_or_else(|| self.missing(noun, written, &path, span))?;
        self.with_index(|index| index.refer(Noun::File, &found, span));
        Ok(found)
    }

    /// Finds a picture, sound or font. A draft plays without it, so a missing one still gets its path.
    pub fn media(&mut self, medium: Medium, written: &str, span: Span) -> Result<String, Problem> {
        let (path, missing) = self.look_for_media(medium, written, span)?;
        self.problems.extend(missing.map(Problem::playable));
        Ok(path)
    }

    /// Finds a picture that the game can do without, so that anything wrong with it is only a warning.
    pub fn optional_picture(&mut self, written: &str, span: Span) -> Result<String, Problem> {
        match self.look_for_media(Medium::Picture, written, span) {
            Ok((path, None)) => Ok(path),
            Ok((_, Some(problem))) | Err(problem) => Err(problem.lenient()),
        }
    }

    fn look_for_media(
        &mut self,
        medium: Medium,
        written: &str,
        span: Span,
    ) -> Result<(String, Option<Problem>), Problem> {
        let path = self.path_from_game(written, span)?;
        if Medium::of(&path) != Some(medium) {
            let endings: Vec<String> = medium.endings().map(|ending| wording!(".{ending}")).collect();
            let message = wording!("{} is not the name of a {} that browsers can use", quote(written), medium.noun());
            let hint = wording!("The name must end in one of: {}.", endings.join(" "));
            return Err(Problem::error("not-media", span, message).hint(hint));
        }
        let Some(found) = self.find(&path) else {
            let problem = self.missing(medium.noun(), written, &path, span);
            return Ok((path, Some(problem)));
        };
        self.use_media(&found);
        self.with_index(|index| index.refer(Noun::File, &found, span));
        Ok((found, None))
    }

    /// Notes that the game uses a file that is known to be there.
    pub fn use_media(&mut self, path: &str) {
        if let Err(index) = self.media.binary_search_by(|known| known.as_str().cmp(path)) {
            self.media.insert(index, path.to_owned());
        }
    }

    /// The paths of the media in a folder that have anything in them.
    pub fn media_in(&mut self, folder: &str) -> Vec<String> {
        self.listing(folder);
        let Some(listing) = self.listings.get_mut(folder) else { return Vec::new() };
        listing.retain(|(_, name)| Medium::of(name).is_none() || !self.files.is_empty_file(&join_path(folder, name)));
        listing.iter().filter(|(_, name)| Medium::of(name).is_some()).map(|(_, name)| join_path(folder, name)).collect()
    }

    /// Asks for a file to be compiled as a part of the game, once however often it is asked for.
    pub fn request_part(&mut self, path: String, named_at: Option<Span>) -> PartId {
        // The first part has been compiled by now, without noting how it may end.
        self.outcomes.is_open |= self.parts.first().is_some_and(|(first, _)| *first == path);
        let index = self.parts.iter().position(|(wanted, _)| *wanted == path).unwrap_or_else(|| {
            self.parts.push((path, named_at));
            self.parts.len() - 1
        });
        PartId(index as u32)
    }

    /// The path of a requested part, and the line that first named it.
    pub fn requested_part(&self, part: PartId) -> Option<(String, Option<Span>)> {
        self.parts.get(part.index()).cloned()
    }

    pub fn finish(mut self) -> Loaded {
        self.outcomes.is_open |= self.error_count() > 0;
        for (name, mentioned) in self.variables.mentioned().filter(|_| !IS_PRECHECKED) {
            self.problems.extend(self.definitions.find(name).map(|definition| {
                let message = wording!("{} is defined with `~ define`, so it cannot be a variable too", quote(name));
                let problem = Problem::error("duplicate-variable", mentioned, message);
                let hint = "Choose another name. For a value that changes, write `~ var` in place of `~ define`.";
                problem.note(definition.named_at, "it is defined here").hint(hint)
            }));
        }
        if !IS_PRECHECKED {
            self.staging.check_resets(&|variable| self.variables.name(variable).to_owned(), &mut self.problems);
        }
        self.outcomes.warn(&self.suggester, &mut self.problems);
        let variables = self.variables.finish(&self.suggester, &mut self.problems);
        if let Some(index) = self.index.filter(|_| HAS_TOOLS) {
            variables.add_to(index);
            if !self.definitions.is_empty() {
                index.drop_repeated_mentions();
            }
            (index.sources, index.media, index.icons) = (self.sources.clone(), self.media.clone(), self.icons.clone());
        }
        let diagnostics = listed(&self.problems, &self.sources);
        Loaded {
            sources: self.sources,
            variables,
            media: self.media,
            icons: self.icons,
            listings: self.listings,
            renames: self.renames,
            staging: self.staging,
            diagnostics,
        }
    }
}

fn io_failure(error: std::io::Error) -> ReadFailure {
    (wording!("cannot be read: {error}"), "Check that it is a file, and that you may open it.")
}

fn too_large(reason: &str) -> ReadFailure {
    (reason.to_owned(), "Check that it is the file you meant, or make two games.")
}

fn ambiguous_encoding(source: Snippet, text::Doubt { read, other }: text::Doubt) -> Option<Problem> {
    let at = source.text.find(read)?;
    let risk =
        other.map_or("its letters may be misread".into(), |other| wording!("`{read}` might be meant as `{other}`"));
    let message = wording!("this file does not say which encoding it is in, so {risk}");
    let hint = "Save the file as UTF-8. In a spreadsheet, choose \"CSV UTF-8\".";
    Some(Problem::warning("encoding", source.span_of(at..at + read.len_utf8()), message).hint(hint))
}

//! Renames a section, a variable or the like, everywhere that it is written.

use std::collections::BTreeSet;

use talefold_compiler::Snippet;
use talefold_compiler::index::{Mention, Noun, Role, Symbol, SymbolId};
use talefold_compiler::plugin::Syntax;
use talefold_core::media::is_workbook;
use talefold_core::{Span, name, quote};

use super::paths::{folder_of, stem_of};
use super::plan::Plan;
use super::{RefactorRequest, Refactoring, styles, toml_key};
use crate::language::has_syntax;
use crate::position::{Position, Site, TextEdit};
use crate::story_map::is_whole_part;
use crate::{Analysis, Language};

const NO_NAME: &str = "There is no name here to change.";

/// Whether saves know it by its name, and so need `[was]`. A section has a `~ was` line of its own.
pub(super) fn is_saved_by_name(noun: Noun) -> bool {
    use Noun::{Award, Enemy, Label, Pickup, Pool, Scene, Stage, Thing, Upgrade, Variable, Weapon};
    matches!(noun, Variable | Label | Pool | Stage | Scene | Thing | Enemy | Weapon | Pickup | Upgrade | Award)
}

fn was_line(name: &str) -> String {
    let [opening, closing] = if name.contains('"') { ['«', '»'] } else { ['"'; 2] };
    format!("\n~ was {opening}{name}{closing}")
}

impl Analysis {
    /// Where the name is, and what it is. The error is a sentence for the writer.
    pub fn prepare_rename(&self, path: &str, at: Position) -> Result<(Site, &Symbol), String> {
        self.require_readable("the name may be used there too")?;
        let Mention { symbol: id, span, .. } = self.mention_at(path, at).ok_or(NO_NAME)?;
        let symbol = &self.index.symbols[id];
        let reason = match symbol.noun {
            Noun::BuiltIn | Noun::Function => Some("it is built in"),
            Noun::File if self.is_guessed_icon(span) => return Err(NO_NAME.into()),
            Noun::File => Some("it is a file"),
            noun if matches!(noun, Noun::Card | Noun::Level) || is_whole_part(noun) => {
                Some("nothing refers to it: just type over it")
            }
            Noun::Variable if self.sites().implied.contains(&id) => Some("the game sets or reads it by that name"),
            _ if self.sites().implied.contains(&id) => Some("it is written with escapes somewhere"),
            _ if self.mentions_of(id).iter().any(|mention| is_workbook(self.index.sources.path(mention.span.file))) => {
                Some("it is used in a workbook, which only a spreadsheet program can change")
            }
            _ => symbol.rename_blocker,
        };
        if let Some(reason) = reason {
            return Err(format!("{} cannot be renamed, because {reason}.", quote(&symbol.name)));
        }
        if let Some(span) = self.quoted_use(symbol) {
            let (line, file) = (self.index.sources.line(span), quote(self.index.sources.path(span.file)));
            return Err(format!("Line {line} of {file} has this name in quotes, where a rename cannot follow it."));
        }
        Ok((Site::of(&self.index.sources, span), symbol))
    }

    /// Where text may stand for the name: an ending beside `outcome`, or a variable on its way to a card's `var`.
    fn quoted_use(&self, symbol: &Symbol) -> Option<Span> {
        let sources = &self.index.sources;
        let is_cards = |path| has_syntax(path, Syntax::Lisp);
        let has_open_var = |text: &str| text.split("var ").skip(1).any(|rest| !rest.trim_start().starts_with('"'));
        let is_passed_to_var = sources.iter().any(|(path, text)| is_cards(path) && has_open_var(text));
        let is_suspect = |path, line: &Snippet| match symbol.noun {
            Noun::Variable => is_passed_to_var && is_cards(path) && !line.text.contains("var \""),
            _ => symbol.is_ending && line.text.to_lowercase().contains("outcome"),
        };
        let has_name =
            |line: &Snippet| line.text.split(['"', '\'', '“', '”']).skip(1).any(|piece| piece == symbol.name);
        sources.iter().find_map(|(path, text)| {
            let mut lines = Snippet::whole(sources.find(path)?, text).lines();
            lines.find(|line| has_name(line) && is_suspect(path, line)).map(Snippet::span)
        })
    }

    /// Two games in a folder may share a file, such as the settings. This is a use of the name that only the other has.
    fn use_in_other_game(&self, id: SymbolId, other: &Analysis) -> Option<Site> {
        let ours: BTreeSet<Site> =
            self.mentions_of(id).iter().map(|mention| Site::of(&self.index.sources, mention.span)).collect();
        let mut theirs = ours.iter().map(|site| other.references(&site.file, site.range.start, true));
        theirs.find(|sites| !sites.is_empty())?.into_iter().find(|site| !ours.contains(site))
    }

    pub(super) fn rename(&self, path: &str, at: Position, new: &str, keeps_saves: bool) -> Result<Refactoring, String> {
        let (symbol, new) = (self.prepare_rename(path, at)?.1, new.trim());
        if new.is_empty() || new.contains(char::is_control) {
            return Err("A name needs at least one letter, and must be on one line.".into());
        }
        let id = self.mention_at(path, at).ok_or(NO_NAME)?.symbol;
        let other = self.other_game();
        if let Some(site) = other.as_ref().and_then(|other| self.use_in_other_game(id, other)) {
            let (name, line, file) = (quote(&symbol.name), site.range.start.line + 1, quote(&site.file));
            return Err(format!(
                "The folder's own game shares {name}, and has it on line {line} of {file}. Rename it there."
            ));
        }
        let mut plan = Plan::new(self);
        plan.rename(id, new, keeps_saves, other.as_ref())
            .map_err(|why| format!("{} will not do here, because {}.", quote(new), why.trim_end_matches('.')))?;
        let (noun, from, to) = (symbol.noun, new.to_owned(), symbol.name.clone());
        Ok(plan.finish(Some(RefactorRequest::RenameBack { noun, file: path.to_owned(), from, to, keeps_saves: false })))
    }

    pub(super) fn rename_back(
        &self,
        noun: Noun,
        file: &str,
        [from, to]: [&str; 2],
        keeps_saves: bool,
    ) -> Result<Refactoring, String> {
        let (symbols, sources) = (&self.index.symbols, &self.index.sources);
        let is_sought = |mention: &&Mention| {
            let symbol = &symbols[mention.symbol];
            symbol.noun == noun && noun.key(&symbol.name) == noun.key(from) && sources.path(mention.span.file) == file
        };
        let found: Vec<&Mention> = self.sites().written.iter().filter(is_sought).collect();
        let is_only = |first: &&&Mention| {
            found.iter().all(|mention| symbols[mention.symbol].defined == symbols[first.symbol].defined)
        };
        let unknown = || format!("The game has changed too much to find {} again. Rename it with F2.", quote(from));
        self.rename(
            file,
            Position::of(sources, found.first().filter(is_only).ok_or_else(unknown)?.span),
            to,
            keeps_saves,
        )
    }

    /// Whether it is a key that starts a line of `talefold.toml`, and has no quotes.
    fn is_bare_setting(&self, name: Span) -> bool {
        let sources = &self.index.sources;
        let (text, is_settings) =
            (sources.text(name.file), Language::of(sources.path(name.file)) == Some(Language::Settings));
        is_settings
            && text[..name.start as usize].trim_end_matches([' ', '\t']).ends_with('\n')
            && text[name.end as usize..].trim_start().starts_with('=')
    }

    /// Adds the old name under a section's header, and takes away the new one if it is there.
    fn was_edits(&self, header: Span, [old, new]: [&str; 2], keeps_saves: bool) -> Vec<TextEdit> {
        let (sources, stale) = (&self.index.sources, was_line(new));
        let text = sources.text(header.file);
        let end = text[header.end as usize..].find('\n').map_or(text.len(), |at| header.end as usize + at);
        let edit = |start: usize, end: usize, text| TextEdit {
            site: Site::of(sources, Span { start: start as u32, end: end as u32, ..header }),
            text,
        };
        let below = text[end..].split('\n').skip(1).take_while(|line| line.starts_with("~ was "));
        let length: usize = below.map(|line| line.len() + 1).sum();
        let removal =
            text[end..end + length].find(&stale).map(|at| edit(end + at, end + at + stale.len(), String::new()));
        keeps_saves.then(|| edit(end, end, was_line(old))).into_iter().chain(removal).collect()
    }
}

impl Plan<'_> {
    /// `other` is the folder's own game, if this is not it. The error follows the word "because".
    fn rename(&mut self, id: SymbolId, new: &str, keeps_saves: bool, other: Option<&Analysis>) -> Result<(), String> {
        let (analysis, index) = (self.before, &self.before.index);
        let (symbol, sources, mentions) = (&index.symbols[id], &index.sources, analysis.mentions_of(id));
        let (old, noun) = (symbol.name.as_str(), symbol.noun);
        let edit = |Mention { span, .. }: &Mention| {
            let is_expression = !has_syntax(sources.path(span.file), Syntax::Lisp);
            let text = match noun {
                Noun::Definition if is_expression => new.replace('-', "_"),
                Noun::Variable | Noun::Speaker if analysis.is_bare_setting(*span) => toml_key(new),
                _ => new.into(),
            };
            TextEdit { site: Site::of(sources, *span), text }
        };
        let mut edits: Vec<TextEdit> = mentions.iter().map(edit).collect();
        let definition = mentions.iter().find(|mention| mention.role == Role::Defines).map(|mention| mention.span);
        if let Some(header) = definition.filter(|_| noun == Noun::Section && noun.key(new) != noun.key(old)) {
            edits.extend(analysis.was_edits(header, [old, new], keeps_saves));
        }
        let is_other = |candidate: &&Symbol| (candidate.noun, candidate.defined) != (noun, symbol.defined);
        let namesakes =
            || index.symbols.iter().filter(is_other).filter(|candidate| name::key(&candidate.name) == name::key(old));
        if let Some(style) = index.style.as_ref().filter(|_| noun.is_place()) {
            let is_still_used = namesakes().any(|namesake| namesake.noun.is_place() && namesake.name == old);
            edits.extend(styles::rename_value(style, &analysis.files, "data-at", [old, new], is_still_used)?);
        }
        if let Some(style) = index.style.as_ref().filter(|_| noun == Noun::Speaker) {
            edits.extend(styles::rename_value(style, &analysis.files, "data-speaker", [old, new], false)?);
        }
        if let Some(adventure) = definition.filter(|_| noun == Noun::Scene).map(|span| sources.path(span.file)) {
            for path in analysis.media_of_scene(adventure, old) {
                let moved = format!("{}/{new}{}", folder_of(adventure), &path[stem_of(path).len()..]);
                let refusal = |why| format!("the scene's {} must have the same name. {why}", quote(path));
                self.move_file(path, moved.trim_start_matches('/')).map_err(refusal)?;
            }
        }
        edits.extend(self.path_edits(&[]));
        self.edit_old(edits)?;
        if is_saved_by_name(noun) {
            let successor = self.successor_of(new).filter(|successor| name::key(successor) != name::key(old));
            let is_variable = |successor: &String| index.find(Noun::Variable, successor).is_some();
            if let Some(successor) = successor.filter(is_variable).filter(|_| keeps_saves && noun == Noun::Variable) {
                return Err(format!("older saves keep {} under that name", quote(&successor)));
            }
        }
        // A section's new `was` is under its header, but the author may have put earlier ones under `[was]`.
        if (is_saved_by_name(noun) && noun != Noun::Label) || noun == Noun::Section {
            let theirs = other
                .iter()
                .flat_map(|game| &game.index.symbols)
                .filter(|candidate| name::key(&candidate.name) == name::key(old));
            let is_still_used = namesakes().chain(theirs).any(|namesake| is_saved_by_name(namesake.noun));
            self.note_rename(old, new, keeps_saves && is_saved_by_name(noun), is_still_used)?;
        }
        if matches!(noun, Noun::Label | Noun::Section) {
            self.note_label_ids(keeps_saves)?;
        }
        let after = self.keep_settings()?;
        let after = self.keep_icons(after)?;
        let is_misread = after.name_bindings() != analysis.name_bindings()
            || (noun.is_staging() && after.index.find(noun, new).is_none());
        self.compare(&after, &[])?;
        if is_misread {
            return Err(match noun {
                Noun::Label | Noun::Section => "a jump, a `call` or a `visits` would then mean another place".into(),
                Noun::Speaker => "it is another speaker's, or would change who says a line".into(),
                _ => "it is taken by something else, or is not read as one name".into(),
            });
        }
        self.compare_portraits(&after, &[])?;
        self.compare_saves(&after, keeps_saves);
        // Players would lose an award that they have won, which is no part of any place in a save.
        self.losses += usize::from(noun == Noun::Award && !keeps_saves && noun.key(new) != noun.key(old));
        Ok(())
    }
}

//! Writes into `talefold.toml` what a game only inferred from its names, and the old names that saves need.

use talefold_compiler::settings;
use talefold_core::name::key;
use talefold_core::quote;
use talefold_engine::tools::KINDS;
use talefold_project::loader;
use talefold_project::start::{SETTINGS_FILE, Start, start_in};
use toml_edit::{DocumentMut, Item, Key, TableLike, Value};

use super::plan::Plan;
use crate::Analysis;

/// The name as a key, in quotes if it needs them.
pub(crate) fn toml_key(name: &str) -> String {
    Key::new(name).display_repr().into_owned()
}

/// The key as the writer has spelt it, if they have.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(written, _)| written).find(|written| key(written) == key(name)).unwrap_or(name).to_owned()
}

fn old_names(item: &Item) -> Vec<String> {
    let listed = item.as_array().into_iter().flatten().filter_map(Value::as_str);
    listed.chain(item.as_str()).map(String::from).collect()
}

/// The value, with the comment at the end of the line that it replaces.
fn with_comment_of(old: Option<&Item>, mut value: Value) -> Item {
    if let Some(old) = old.and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    Item::Value(value)
}

impl Plan<'_> {
    fn settings_path(&self) -> Option<String> {
        loader(&self.files()).find(SETTINGS_FILE)
    }

    fn settings(&self) -> Result<DocumentMut, String> {
        let text = self.settings_path().and_then(|path| self.text(&path)).unwrap_or_default();
        // Tidying would write over the author's no-break spaces, so it is done only if the file cannot be read with them.
        text.parse()
            .or_else(|_| settings::tidy(text).parse())
            .map_err(|_| format!("{} could not be read", quote(SETTINGS_FILE)))
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut DocumentMut)) -> Result<(), String> {
        let mut settings = self.settings()?;
        let old = settings.to_string();
        change(&mut settings);
        if settings.to_string() != old {
            self.write(&self.settings_path().unwrap_or(SETTINGS_FILE.into()), settings.to_string());
        }
        Ok(())
    }

    fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.change_settings(|settings| {
            let name = spelling(settings.as_table(), name);
            let value = with_comment_of(settings.get(&name), text.into());
            settings[&name] = value;
        })
    }

    /// What `[was]` says that this is an old name of.
    pub(super) fn successor_of(&self, name: &str) -> Option<String> {
        let settings = self.settings().ok()?;
        let was = settings.get(&spelling(settings.as_table(), "was"))?.as_table_like()?;
        let found = was.iter().find(|(_, olds)| old_names(olds).iter().any(|old| key(old) == key(name)));
        found.map(|(new, _)| new.to_owned())
    }

    /// Moves the names that `old` once had over to `new`. With `is_kept`, `old` joins them.
    /// With `is_still_used`, something else is called `old` too, and they may be its names.
    pub(super) fn note_rename(
        &mut self,
        old: &str,
        new: &str,
        is_kept: bool,
        is_still_used: bool,
    ) -> Result<(), String> {
        if key(old) == key(new) {
            return Ok(());
        }
        self.change_settings(|settings| {
            let heading = spelling(settings.as_table(), "was");
            let is_new = !settings.contains_key(&heading);
            let Some(was) = settings.entry(&heading).or_insert(toml_edit::table()).as_table_like_mut() else { return };
            let (old_key, new_key) = (spelling(was, old), spelling(was, new));
            let comment = was
                .key(&old_key)
                .filter(|_| !is_still_used)
                .or(was.key(&new_key))
                .map(|written| written.leaf_decor().clone());
            let inherited = if is_still_used { None } else { was.remove(&old_key) };
            let mut names: Vec<String> = inherited.iter().chain(was.get(&new_key)).flat_map(old_names).collect();
            names.retain(|name| key(name) != key(new) && key(name) != key(old));
            names.extend(is_kept.then(|| old.to_owned()));
            let value = match &names[..] {
                [] => None,
                [only] => Some(Value::from(only)),
                _ => Some(Value::from_iter(&names)),
            };
            if let Some(item) = value.map(|value| with_comment_of(inherited.as_ref().or(was.get(&new_key)), value)) {
                was.insert(&new_key, item);
            }
            if let Some((mut written, comment)) = was.key_mut(&new_key).zip(comment) {
                *written.leaf_decor_mut() = comment;
            }
            if was.is_empty() && (is_new || inherited.is_some()) {
                settings.remove(&heading);
            }
        })
    }

    /// Says where the game starts, if its folder would now start elsewhere.
    pub(super) fn keep_start(&mut self) -> Result<(), String> {
        let Some(wanted) = self.before.first_part().map(|path| self.new_path(path)) else { return Ok(()) };
        // A part that is named needs no `start`, unless there are settings, which are only for the part that starts.
        let is_needed = self.before.entry.is_empty() || self.settings_path().is_some();
        let is_kept = matches!(start_in("", KINDS, &mut loader(&self.files())), Start::At(path, _) if path == wanted);
        if is_kept || !is_needed || self.before.is_beside_another_game() {
            return Ok(());
        }
        self.set("start", if wanted.is_empty() { "." } else { &wanted })
    }

    /// Keeps the start, the title and the style sheet, and gives the game as it then is.
    pub(super) fn keep_settings(&mut self) -> Result<Analysis, String> {
        self.keep_start()?;
        let (old, after) = (&self.before.index, self.compile());
        let style = old
            .style
            .as_ref()
            .map(|path| self.new_path(path))
            .filter(|style| Some(style) != after.index.style.as_ref());
        let title = Some(&old.title).filter(|title| **title != after.index.title);
        if (style.is_none() && title.is_none()) || self.before.is_beside_another_game() {
            return Ok(after);
        }
        title.map_or(Ok(()), |title| self.set("title", title))?;
        style.map_or(Ok(()), |style| self.set("style", &style))?;
        self.keep_start()?;
        Ok(self.compile())
    }
}

//! What each command does.

use talefold_core::HostRequest;
use talefold_core::media::Medium;
use talefold_messages::message;

use super::{RunResult, Runner};
use crate::command::{Command, EVERYWHERE};
use crate::dialogue::{Dialogue, LibraryAction, Selection, listed_rules};

impl Runner<'_, '_> {
    /// `argument` is what was typed after its name.
    pub(super) fn run_typed_command(&mut self, command: Command, argument: &str) -> RunResult {
        if command.is_about_world() {
            self.begin_world_edit(command, argument);
            return Ok(None);
        } else if !argument.is_empty() {
            let subject = if argument.eq_ignore_ascii_case(EVERYWHERE) { "" } else { argument };
            if !self.check_editable() || self.adventure.subject_set(subject).map_err(|why| self.notice(why)).is_err() {
                return Ok(None);
            }
            self.state.subject = Some(subject.into());
        }
        self.run_command(command)
    }

    pub(crate) fn run_command(&mut self, command: Command) -> RunResult {
        match command {
            Command::Thing | Command::Delete | Command::Exits | Command::Same | Command::Reword | Command::Buttons => {
                self.begin_world_edit(command, "");
            }
            Command::Help => self.notice(message!(adventure_help)),
            Command::MoreHelp => self.notice(message!(adventure_more_help)),
            Command::About => self.notice(message!(adventure_about, version = env!("CARGO_PKG_VERSION"))),
            Command::Licence => self.notice(message!(adventure_licence)),
            Command::Cancel => self.cancel(),
            Command::Quit => self.send(HostRequest::Save { quitting: true }),
            Command::Save => self.send(HostRequest::Save { quitting: false }),
            Command::Restart => self.restart()?,
            Command::Look => self.describe()?,
            Command::New => self.list_library(LibraryAction::New),
            Command::ChangeStory => self.list_library(LibraryAction::Change),
            Command::ImportAdventure => self.list_library(LibraryAction::Import),
            Command::Extend => self.begin_edit(Dialogue::extend()),
            Command::Description => self.begin_edit(Dialogue::Description),
            Command::Remove | Command::Edit if self.edited().rules.is_empty() => {
                let is_of_scene = self.state.subject.is_none();
                self.notice(if is_of_scene { message!(adventure_no_rules_yet) } else { message!(adventure_no_rules) });
            }
            Command::Remove => self.begin_selection(Selection::RuleToRemove),
            Command::Edit => self.begin_selection(Selection::RuleToEdit),
            Command::Reorder => self.begin_selection(Selection::RuleOrder),
            Command::ImportImage => self.import_media(Medium::Picture),
            Command::ImportMusic => self.import_media(Medium::Sound),
            Command::ClearImage => self.clear_media(Medium::Picture),
            Command::ClearMusic => self.clear_media(Medium::Sound),
            Command::View => {
                if self.check_editable() {
                    self.view();
                }
            }
            Command::Unanswered => self.list_unanswered(),
        }
        Ok(None)
    }

    /// Whether the adventure may be edited. If not, the player is told so.
    pub(super) fn check_editable(&mut self) -> bool {
        if !self.adventure.can_edit {
            self.notice(message!(adventure_closed_to_editing));
        }
        self.adventure.can_edit
    }

    pub(super) fn begin_edit(&mut self, dialogue: Dialogue) {
        if self.check_editable() {
            self.ask(dialogue);
        }
    }

    fn begin_selection(&mut self, selection: Selection) {
        self.begin_edit(Dialogue::selection(&self.edited().text, selection));
    }

    pub(super) fn view(&mut self) {
        let scene = &self.edited().text;
        let (name, description, rules) = (&scene.name, &scene.description, listed_rules(scene));
        self.notice(match self.state.subject.as_deref() {
            None => message!(adventure_view, name, description, rules),
            Some("") => message!(world_view_everywhere, rules),
            Some(_) => message!(world_view_thing, name, description, rules),
        });
    }

    fn list_unanswered(&mut self) {
        let lines = self.adventure.unanswered(self.state);
        self.notice(match lines.is_empty() {
            true => message!(adventure_none_unanswered),
            false => message!(adventure_unanswered, lines = lines.join("\n")),
        });
    }
}

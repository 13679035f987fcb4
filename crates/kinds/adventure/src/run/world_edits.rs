//! The commands and answers that change the world file. Each answer takes effect at once.

use talefold_core::shortened;
use talefold_messages::{Message, message};

use super::{AnswerResult, Runner};
use crate::command::Command;
use crate::dialogue::Dialogue;
use crate::protocol::{WorldChange, WorldField};
use crate::state::Redisplay;
use crate::world::answers::Answer;
use crate::world::edit::checked_way;
use crate::world::vocabulary::items;

impl Runner<'_, '_> {
    /// `argument` is what followed the command, which answers its first question.
    pub(super) fn begin_world_edit(&mut self, command: Command, argument: &str) {
        if !self.check_editable() {
            return;
        }
        let about = |field| Dialogue::World { field, name: None };
        let dialogue = match command {
            Command::Thing => about(WorldField::Thing),
            Command::Exits => about(WorldField::Exit),
            Command::Same => about(WorldField::Same),
            Command::Reword => about(WorldField::Answer),
            Command::Delete => Dialogue::Deletion,
            _ => return self.switch_buttons(argument),
        };
        if argument.is_empty() {
            self.ask(dialogue);
        } else if let Err(reason) = self.take_world_answer(&dialogue, argument) {
            self.notice(reason);
        }
    }

    fn switch_buttons(&mut self, argument: &str) {
        let are_on = self.adventure.world.as_ref().is_none_or(|world| world.has_buttons);
        let value = if argument.is_empty() { ["on", "off"][usize::from(are_on)] } else { argument };
        let on = !["off", "no", "false"].iter().any(|off| off.eq_ignore_ascii_case(value));
        let outcome = self.change(WorldField::Buttons, "", value).map(|_| message!(world_buttons_are, on));
        self.notice(outcome.unwrap_or_else(|reason| reason));
    }

    /// Says whether it has made a way back.
    fn change(&mut self, field: WorldField, name: &str, value: &str) -> Result<bool, Message> {
        let mut editor = self.adventure.editor(self.state.scene);
        if editor.value(field, name) != Some(value) {
            editor.apply(&WorldChange { field, name: name.to_owned(), value: value.to_owned() })?;
            self.send(editor.request(false));
        }
        Ok(editor.has_made_way_back)
    }

    fn finish_change(&mut self, field: WorldField, name: &str, value: &str) -> AnswerResult {
        let has_made_way_back = self.change(field, name, value)?;
        self.notice(if has_made_way_back { message!(world_edited_with_way_back) } else { message!(world_edited) });
        self.state.dialogue = None;
        self.state.redisplay =
            (!matches!(field, WorldField::Same | WorldField::Answer)).then_some(Redisplay::Description);
        Ok(())
    }

    fn ask_value(&mut self, field: WorldField, name: &str) -> AnswerResult {
        self.ask(Dialogue::World { field, name: Some(name.to_owned()) });
        Ok(())
    }

    pub(super) fn take_world_answer(&mut self, dialogue: &Dialogue, answer: &str) -> AnswerResult {
        let Dialogue::World { field, name } = dialogue else {
            self.adventure.thing_named(answer)?;
            return self.finish_change(WorldField::Thing, answer, "");
        };
        match (*field, name) {
            (WorldField::Thing, _) => {
                if self.adventure.thing_named(answer).is_err() {
                    self.change(WorldField::Thing, "", answer)?;
                }
                self.ask_value(WorldField::Description, answer)
            }
            (WorldField::Exit, None) => self.ask_value(WorldField::Exit, checked_way(answer)?),
            (WorldField::Answer, None) => {
                let known =
                    Answer::named(answer).ok_or_else(|| message!(world_no_such_answer, name = shortened(answer)))?;
                self.ask_value(WorldField::Answer, known.name())
            }
            (_, None)
                if items(answer).count() == 1
                    && self.adventure.editor(self.state.scene).value(*field, answer).is_some() =>
            {
                self.ask_value(*field, answer)
            }
            (_, None) if answer.is_empty() => Err(message!(world_blank_name)),
            (_, None) => self.finish_change(*field, "", answer),
            (field, Some(name)) => {
                // Input from a pipe has no old value to type over, so a blank line may be meant to keep it.
                let old = self.adventure.editor(self.state.scene).value(field, name).filter(|_| answer.is_empty());
                let answer = old.filter(|_| field == WorldField::Place).unwrap_or(answer);
                if let Some(value) = old.filter(|old| answer.is_empty() && !old.is_empty() && field.key().is_some()) {
                    self.notice(message!(world_line_removed, value));
                }
                let next = match field {
                    WorldField::Description => WorldField::Also,
                    WorldField::Also => WorldField::Place,
                    WorldField::Place => WorldField::Is,
                    WorldField::Is if ["open", "closed", "locked", "door"].iter().any(|word| answer.contains(word)) => {
                        WorldField::Key
                    }
                    WorldField::Is | WorldField::Key => WorldField::Verbs,
                    _ => return self.finish_change(field, name, answer),
                };
                self.change(field, name, answer)?;
                self.ask_value(next, name)
            }
        }
    }
}

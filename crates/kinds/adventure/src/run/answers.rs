//! Asks a question, and hands its answer to `edits` or `requests`.

use std::sync::Arc;

use talefold_messages::{Message, message};

use super::{AnswerResult, Runner};
use crate::command::Command;
use crate::dialogue::Dialogue;
use crate::file::SceneText;
use crate::item::check_line;

impl Runner<'_, '_> {
    pub(super) fn ask(&mut self, dialogue: Dialogue) {
        self.ask_about(&self.edited().text, dialogue);
    }

    /// `scene` is as it will be once the edit under way has been made.
    pub(super) fn ask_about(&mut self, scene: &SceneText, dialogue: Dialogue) {
        self.notice(dialogue.question(scene, self.adventure, self.state));
        self.state.dialogue = Some(Arc::new(dialogue));
    }

    pub(super) fn ask_again(&mut self) {
        if let Some(dialogue) = &self.state.dialogue {
            self.notice(dialogue.question(&self.edited().text, self.adventure, self.state));
        }
    }

    pub(super) fn cancel(&mut self) {
        let Some(dialogue) = self.state.dialogue.take() else {
            return self.notice(message!(adventure_nothing_to_cancel));
        };
        if let Dialogue::NewScene { .. } = *dialogue {
            self.state.abandon_rule();
        }
        self.notice(message!(adventure_cancelled));
    }

    pub(super) fn take_answer(&mut self, dialogue: &Dialogue, line: &str) {
        let answer = line.trim();
        if answer == Command::Cancel.line() {
            return self.cancel();
        }
        let result = match dialogue {
            Dialogue::NewScene { name } => self.create_scene(name, line),
            Dialogue::World { .. } if answer.starts_with(':') => Err(message!(adventure_command_during_question)),
            _ if answer.contains('`') => Err(message!(adventure_backtick_in_answer)),
            _ => check_line(answer).and_then(|()| self.take_checked_answer(dialogue, answer)),
        };
        if let Err(reason) = result {
            self.refuse(if answer.starts_with(':') { message!(adventure_command_during_question) } else { reason });
        }
    }

    fn take_checked_answer(&mut self, dialogue: &Dialogue, answer: &str) -> AnswerResult {
        match dialogue {
            Dialogue::Extend { rule, list } => self.extend(rule, *list, answer),
            Dialogue::Additions { rule, list, added, .. } => self.add_items(*rule, *list, added, answer),
            Dialogue::Stale => {
                self.state.dialogue = None;
                self.notice(message!(adventure_answer_is_stale));
                Ok(())
            }
            Dialogue::World { .. } | Dialogue::Deletion => self.take_world_answer(dialogue, answer),
            Dialogue::Description => self.replace_description(answer),
            Dialogue::Selection { selection, .. } => self.select(*selection, answer),
            _ => self.take_file_answer(dialogue, answer),
        }
    }

    /// The same question still stands.
    pub(super) fn refuse(&mut self, reason: Message) {
        self.notice(message!(adventure_try_again, reason));
    }
}

/// Reads a number from 1 to `count`, and gives it from 0.
pub(super) fn listed_index(answer: &str, count: usize) -> Result<usize, Message> {
    let number = answer.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
    number.map(|number| number - 1).ok_or_else(|| message!(adventure_not_a_listed_number, count))
}

//! The words of the questions about a world, and the prompts that go with them.

use talefold_messages::{Message, message};

use crate::program::Adventure;
use crate::protocol::{Asking, Line, WorldField};
use crate::state::AdventureState;
use crate::world::answers::Answer;
use crate::world::trait_names;

fn lines(all: impl IntoIterator<Item = [String; 2]>) -> String {
    Vec::from_iter(all.into_iter().map(|pair| pair.join(": "))).join("\n")
}

impl Adventure {
    pub(super) fn world_question(&self, state: &AdventureState, field: WorldField, name: Option<&str>) -> Message {
        let editor = || self.editor(state.scene);
        let mut question = match (field, name) {
            (WorldField::Thing | WorldField::Buttons, _) => {
                let in_sight = self
                    .view(state)
                    .into_iter()
                    .flat_map(|view| view.in_sight().into_iter().map(move |at| &view.world.thing(at).name));
                let names = Vec::from_iter(in_sight);
                message!(world_ask_thing, things = names.len(), names)
            }
            (WorldField::Description, name) => message!(world_ask_description, name = name.unwrap_or_default()),
            (WorldField::Also, _) => message!(world_ask_also),
            (WorldField::Place, _) => message!(world_ask_place),
            (WorldField::Is, _) => {
                message!(world_ask_is, traits = Vec::from_iter(trait_names().map(|word| format!("`{word}`"))))
            }
            (WorldField::Key, _) => message!(world_ask_key),
            (WorldField::Verbs, _) => message!(world_ask_verbs),
            (WorldField::Exit, None) => message!(world_ask_way, exits = lines(editor().exits())),
            (WorldField::Exit, Some(name)) => message!(world_ask_destination, name),
            (WorldField::Same, None) => message!(world_ask_same, lists = editor().same().join("\n")),
            (WorldField::Same, Some(_)) => message!(world_ask_same_again),
            (WorldField::Answer, None) => message!(world_ask_answer, answers = lines(editor().draft(&[]).answers)),
            (WorldField::Answer, Some(_)) => message!(world_ask_answer_text),
        };
        // Its list may be empty.
        question.text = question.text.trim_start().to_owned();
        question
    }

    pub(super) fn world_prompt(&self, state: &AdventureState, field: WorldField, name: Option<&str>) -> Line {
        let written = name.and_then(|name| self.editor(state.scene).value(field, name)).map(String::from);
        let standard = || Answer::named(name?).filter(|_| field == WorldField::Answer).map(Answer::standard_text);
        let is_prose = name.is_some() && matches!(field, WorldField::Description | WorldField::Answer);
        Line {
            prefill: written.or_else(standard),
            asking: Some(if is_prose { Asking::Description } else { Asking::Words }),
        }
    }
}

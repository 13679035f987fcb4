//! The messages that the scripts say, as a script.

use std::collections::BTreeSet;

use talefold_messages::FOR_GODOT;

use super::ADD_ON;
use super::script::string;

pub(super) const NAME: &str = "catalogue.gd";

/// It has each message whose id is in a script.
pub(super) fn script() -> String {
    let quoted = BTreeSet::from_iter(ADD_ON.iter().flat_map(|(_, text)| text.split('"')));
    let line = |(id, pieces): &(&str, &[&str])| {
        format!("\t\"{id}\": [{}],\n", Vec::from_iter(pieces.iter().map(|piece| string(piece))).join(", "))
    };
    let lines: String = FOR_GODOT.iter().filter(|(id, _)| quoted.contains(id)).map(line).collect();
    format!("# By id, each message as words and the name of an argument, in turn.\n\nconst MESSAGES = {{\n{lines}}}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rest of the line, from each call that names a message.
    fn calls() -> impl Iterator<Item = &'static str> {
        let lines = ADD_ON.iter().flat_map(|(_, text)| text.lines());
        lines.flat_map(|line| line.split("Messages.").skip(1))
    }

    #[test]
    fn each_message_that_a_script_says_is_in_the_catalogue_and_is_given_its_arguments() {
        assert!(calls().any(|call| call.contains("story-answer-too-long")));
        for call in calls() {
            let quoted = call.split_once("(\"").unwrap_or_else(|| panic!("write the id in the call: {call}")).1;
            let (id, rest) = quoted.split_once('"').unwrap();
            let found = FOR_GODOT.iter().find(|(own, _)| *own == id);
            let (_, pieces) =
                found.unwrap_or_else(|| panic!("`{id}` is not in the catalogue, or is not simple enough"));
            for argument in pieces.iter().skip(1).step_by(2) {
                assert!(rest.contains(&format!("\"{argument}\": ")), "`{id}` is not given `{argument}`");
            }
        }
    }

    #[test]
    fn every_message_of_godots_own_is_said() {
        let own = Vec::from_iter(FOR_GODOT.iter().map(|(id, _)| *id).filter(|id| id.starts_with("godot-")));
        assert!(own.contains(&"godot-undo"));
        let unsaid = Vec::from_iter(own.iter().filter(|id| !calls().any(|call| call.contains(&format!("(\"{id}\"")))));
        assert!(unsaid.is_empty(), "{unsaid:?}");
    }
}

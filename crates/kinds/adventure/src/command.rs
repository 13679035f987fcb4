//! The commands, which a player types after a colon and a host sends as an input.

use serde::Serialize;
use talefold_core::json::Json;
use talefold_core::{OwnInput, Refusal};
use talefold_messages::message;
use ts_rs::TS;

use crate::pattern::NormalisedLine;

/// As in `:extend everywhere`.
pub(crate) const EVERYWHERE: &str = "everywhere";

macro_rules! commands {
    ($($variant:ident = $name:tt,)+) => {
        /// One of an adventure's commands. It does what typing its name after a colon does. While a question stands, all
        /// but `cancel` are refused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
        #[ts(export_to = "adventure.ts")]
        #[non_exhaustive]
        pub enum Command {
            $(#[doc = concat!("`:", $name, "`")] #[serde(rename = $name)] $variant,)+
        }

        impl Command {
            pub(crate) const ALL: &[Command] = &[$(Command::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Command::$variant => $name),+
                }
            }
        }
    };
}

// A typed line that has the names of several means the first.
commands! {
    Help = "help",
    MoreHelp = "helpa",
    About = "about",
    Licence = "license",
    Quit = "quit",
    Restart = "restart",
    ChangeStory = "change story",
    New = "new",
    Extend = "extend",
    Remove = "remove",
    Edit = "edit",
    Reorder = "reorder",
    Description = "description",
    Cancel = "cancel",
    View = "view",
    ImportAdventure = "import adventure",
    Save = "save",
    ImportImage = "import image",
    ImportMusic = "import music",
    ClearImage = "clear image",
    ClearMusic = "clear music",
    Unanswered = "unanswered",
    Look = "look",
    Thing = "thing",
    Delete = "delete",
    Exits = "exits",
    Same = "same",
    Reword = "reword",
    Buttons = "buttons",
}

impl Command {
    /// The command that a typed line gives, and what follows it. As with a pattern, the name of one of Grow's may be anywhere
    /// among the words after the colon, and nothing then follows it.
    #[inline]
    pub(crate) fn in_line(line: &str, has_world: bool) -> Option<(Command, &str)> {
        let line = line.strip_prefix(':')?;
        let (first, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let takes_subject =
            |command: &Command| command.is_about_rules() && (has_world || rest.eq_ignore_ascii_case(EVERYWHERE));
        let all = || Command::ALL.iter().copied();
        let leading = all().find(|command| command.name().eq_ignore_ascii_case(first));
        leading
            .filter(|command| command.is_about_world() || takes_subject(command))
            .map(|command| (command, rest.trim()))
            .or_else(|| {
                let words = NormalisedLine::of(line);
                let is_there = |command: &Command| words.runs(2).any(|run| run.eq_ignore_ascii_case(command.name()));
                all().filter(|command| !command.is_about_world()).find(is_there).map(|command| (command, ""))
            })
    }

    pub(crate) fn is_about_world(self) -> bool {
        self as u8 >= Command::Thing as u8
    }

    /// Whether a thing's name or [`EVERYWHERE`] can follow it.
    fn is_about_rules(self) -> bool {
        matches!(self, Command::Extend | Command::Remove | Command::Edit | Command::Reorder | Command::View)
    }

    /// What a player types for it.
    pub(crate) fn line(self) -> String {
        format!(":{}", self.name())
    }
}

impl OwnInput for Command {
    const KEY: &'static str = "command";

    fn from_json(json: &Json) -> Result<Command, Refusal> {
        Command::ALL.iter().copied().find(|command| json == command.name()).ok_or_else(|| {
            let commands = Vec::from_iter(Command::ALL.iter().map(|command| command.to_json().to_string()));
            Refusal::new(message!(adventure_unknown_command, commands))
        })
    }

    fn to_json(&self) -> Json {
        self.name().into()
    }

    fn as_typed(&self) -> Option<String> {
        Some(self.line())
    }
}

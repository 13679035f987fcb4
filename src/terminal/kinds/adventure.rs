//! Reads an adventure's lines, and names its scenes.

use std::io;

use talefold_engine::{Asking, Event, Input, Playthrough, Prompt};
use talefold_messages::{Message, message};

use crate::terminal::keyboard::Keyboard;
use crate::terminal::presenter::{Presenter, Typed};
use crate::terminal::request::{MenuItem, Request};
use crate::terminal::screen::{ACCENT, Screen, printable};

#[derive(Default)]
pub(super) struct AdventurePresenter {
    /// The one whose name was last drawn.
    scene: String,
}

impl Presenter for AdventurePresenter {
    fn introduction(&self, play: &Playthrough) -> Option<Message> {
        Some(message!(terminal_adventure_help, undo = play.game().about().undo))
    }

    fn draw(&mut self, screen: &mut Screen, play: &Playthrough, events: &[Event], _: bool) -> io::Result<()> {
        let scene = play.frame().at;
        if std::mem::replace(&mut self.scene, scene.to_owned()) != scene && screen.is_terminal {
            screen.write("", &format!("{ACCENT}{}{ACCENT:#}", printable(scene)))?;
        }
        screen.events(events)
    }

    fn read(&mut self, keyboard: &mut Keyboard, screen: &mut Screen, prompt: &Prompt) -> io::Result<Typed> {
        let Prompt::Line(line) = prompt else { return keyboard.read(screen.prompt()).map(Typed::from) };
        let lead = match line.asking {
            None => screen.prompt().to_owned(),
            Some(Asking::Pattern) => format!("  {}> ", message!(terminal_adventure_pattern)),
            Some(Asking::Action) => format!("  {}> ", message!(terminal_adventure_action)),
            Some(_) => "  ? ".to_owned(),
        };
        Ok(Typed::Request(match keyboard.edit(&lead, &printable(line.prefill.as_deref().unwrap_or_default()))? {
            None => Request::Quit,
            Some(Err(why)) => screen.aside(why).map(|()| Request::Nothing)?,
            Some(Ok(typed)) if line.asking.is_none() && typed.trim_end().eq_ignore_ascii_case(":undo") => {
                Request::Input(Input::Undo(1))
            }
            // A `:save` with no name is the adventure's own.
            Some(Ok(typed)) => Request::for_any_kind(&typed)
                .filter(|request| !matches!(request, Request::Menu(MenuItem::Save(name)) if name.is_empty()))
                .filter(|_| line.asking.is_none() && typed.starts_with(':'))
                .unwrap_or(Request::Input(Input::Say(typed))),
        }))
    }

    /// A person has just seen their own line, as they typed it.
    fn echo(&self, screen: &mut Screen, input: &Input, answered: &Prompt, is_interactive: bool) -> io::Result<()> {
        match (input, answered) {
            (Input::Say(_), Prompt::Line(line)) if is_interactive && line.asking.is_some() => Ok(()),
            (Input::Say(_), _) if is_interactive => screen.gap(),
            (Input::Say(line), _) => screen.write("> ", &printable(line)),
            _ => screen.gap().and_then(|()| screen.echo(input, answered)),
        }
    }
}

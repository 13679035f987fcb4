//! `talefold play -t`.

mod keyboard;
mod request;
mod screen;

use talefold_engine::{About, Input, Prompt};

use crate::failure::Failure;
use crate::saves::Session;
use keyboard::Keyboard;
pub(crate) use keyboard::read_line;
use request::Request;
use screen::Screen;
pub(crate) use screen::printable;

pub(crate) fn run(about: &About, mut session: Session) -> Result<(), Failure> {
    let (mut keyboard, mut screen) = (Keyboard::new(), Screen::new());
    let commands = if about.undo { "u to undo, r to restart, q to quit" } else { "r to restart, q to quit" };
    if keyboard.is_interactive() {
        screen.title(about)?;
        screen.aside(&format!("Type an option's number, or {commands}."))?;
    }
    if session.was_resumed {
        screen.aside("Carrying on from where you left off.")?;
    }
    screen.frame(&session.play.frame(), keyboard.is_interactive().then_some(commands))?;
    while let Some(line) = keyboard.read(screen.prompt())? {
        let prompt = session.play.frame().prompt;
        let input = match Request::parse(&line, &prompt) {
            Request::Quit => break,
            Request::Nothing => continue,
            Request::Look => None,
            Request::Input(Input::Undo(_)) if about.undo && !session.play.can_undo() => {
                screen.aside("There is nothing to undo.")?;
                continue;
            }
            Request::Input(Input::Restart)
                if is_worth_keeping(&session, &prompt)
                    && !keyboard.confirm(&mut screen, "Start again from the beginning?")? =>
            {
                continue;
            }
            Request::Input(input) => Some(input),
            Request::Unclear => {
                screen.aside(&request::guidance(&prompt, commands))?;
                continue;
            }
        };
        if let Some(input) = input {
            if let Err(refusal) = session.play.step(&input) {
                screen.aside(&refusal.message)?;
                continue;
            }
            session.keep();
            screen.acknowledge(&input, &prompt)?;
        }
        screen.frame(&session.play.frame(), keyboard.is_interactive().then_some(commands))?;
    }
    if keyboard.is_interactive() && session.is_kept() && session.play.turn() > 0 {
        screen.aside("Your place is saved.")?;
    }
    session.finish()?;
    if matches!(session.play.frame().prompt, Prompt::Fault { .. }) { Err(Failure::Game) } else { Ok(()) }
}

fn is_worth_keeping(session: &Session, prompt: &Prompt) -> bool {
    session.play.turn() > 0 && !matches!(prompt, Prompt::End { .. } | Prompt::Fault { .. })
}

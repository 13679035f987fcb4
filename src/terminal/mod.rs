//! `talefold play -t`.

mod deck;
mod keyboard;
mod request;
mod screen;

use talefold_engine::{About, Input, Playthrough, Prompt};

use crate::failure::Failure;
use crate::saves::Session;
use keyboard::Keyboard;
pub(crate) use keyboard::read_line;
use request::Request;
use screen::Screen;
pub(crate) use screen::printable;

pub(crate) fn run(about: &About, mut session: Session, debug: bool) -> Result<(), Failure> {
    let (mut keyboard, mut screen) = (Keyboard::new(), Screen::new());
    let is_interactive = keyboard.is_interactive();
    let commands = if about.undo { "u to undo, r to restart, q to quit" } else { "r to restart, q to quit" };
    let draw = |screen: &mut Screen, play: &Playthrough| {
        let frame = play.frame();
        screen.events(&frame.events)?;
        if let Some(dashboard) = play.dashboard() {
            deck::draw(screen, &frame.prompt, &dashboard, &if debug { play.odds() } else { Vec::new() })?;
        }
        screen.prompt_of(&frame.prompt, is_interactive.then_some(commands))
    };
    if is_interactive {
        screen.title(about)?;
        screen.aside(&match session.play.frame().prompt {
            Prompt::Swipe(_) => deck::keys(about.undo),
            _ => format!("Type an option's number, or {commands}."),
        })?;
    }
    if session.was_resumed {
        screen.aside("Carrying on from where you left off.")?;
    }
    draw(&mut screen, &session.play)?;
    loop {
        let prompt = session.play.frame().prompt;
        let is_card = matches!(prompt, Prompt::Swipe(_));
        let Some(line) = (if is_card { keyboard.read_key()? } else { keyboard.read(screen.prompt())? }) else { break };
        let input = match Request::parse(&line, &prompt) {
            Request::Quit => break,
            Request::Nothing => continue,
            Request::Look => None,
            Request::Status => {
                deck::status(&mut screen, session.play.dashboard().as_ref())?;
                continue;
            }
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
                screen.aside(&if is_card {
                    deck::guidance(about.undo, is_interactive)
                } else {
                    request::guidance(&prompt, commands)
                })?;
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
        draw(&mut screen, &session.play)?;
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

//! `talefold play -t`.

mod keyboard;
mod kinds;
mod last_games;
mod layouts;
mod menu;
mod parse;
mod presenter;
mod prose;
mod request;
mod screen;

use std::io;

pub(crate) use keyboard::{Keyboard, read_line};
use kinds::presenter_for;
use presenter::{Presenter, Typed, commands};
use request::{MenuItem, Request};
use screen::Screen;
pub(crate) use screen::printable;
use talefold_core::PlayStyle;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Input, Playthrough, Prompt, Refusal};
use talefold_messages::message;

use crate::failure::Failure;
use crate::saves::{SaveConflict, SaveFile};
use crate::session::Session;

struct Terminal {
    keyboard: Keyboard,
    screen: Screen,
    debug: bool,
    /// The kind that was last drawn, and what drew it.
    kind: &'static str,
    presenter: Box<dyn Presenter>,
    /// The title that was last drawn, so that it is drawn only when it changes.
    title: Option<String>,
    /// The kinds whose commands have been explained.
    explained: Vec<&'static str>,
    /// The names of the games that can be typed at the title.
    examples: Vec<&'static str>,
}

fn kind_of(play: &Playthrough) -> &'static str {
    play.state().kind(play.game())
}

/// Gives the name of the game that the player has left for, if they have.
pub(crate) fn run(mut session: Session, debug: bool) -> Result<Option<&'static str>, Failure> {
    let kind = kind_of(session.play());
    let mut terminal = Terminal {
        keyboard: Keyboard::new(),
        screen: Screen::new(),
        debug,
        kind,
        presenter: presenter_for(kind, debug),
        title: None,
        explained: Vec::new(),
        examples: session.examples(),
    };
    let played = terminal.play(&mut session);
    let has_faulted = matches!(session.play().frame().prompt, Prompt::Fault { .. });
    // Even if the output has gone, since there may be an edit to write.
    session.finish()?;
    let next = played?;
    if has_faulted { Err(Failure::Game) } else { Ok(next) }
}

impl Terminal {
    fn play(&mut self, session: &mut Session) -> io::Result<Option<&'static str>> {
        self.introduce(session.play())?;
        if session.saved.was_resumed {
            self.screen.aside(message!(terminal_resumed))?;
            session.saved.play.reopen();
        }
        if session.play().turn() == 0 {
            self.offer_last_game(session)?;
        }
        self.draw_as(session.play(), !session.saved.was_resumed)?;
        // A fight fills the screen, so it waits while the menu's answers are read.
        let mut is_in_menu = false;
        loop {
            let prompt = session.play().frame().prompt;
            let automatic = self.presenter.automatic(session.play());
            let is_fighting = self.is_real_time(&prompt);
            is_in_menu &= is_fighting;
            let request = match automatic.clone() {
                Some(input) => Request::Input(input),
                None if is_in_menu => self.read_beside_fight(session.play())?,
                None if is_fighting => self.play_real_time(session)?,
                None => self.read(session.play(), &prompt)?,
            };
            is_in_menu = is_fighting && matches!(request, Request::Menu(_) | Request::Status);
            let input = match request {
                Request::Quit => break,
                Request::Open(example) => return Ok(Some(example)),
                Request::Input(input) => input,
                Request::Look => {
                    self.presenter.look_again();
                    self.draw(session.play())?;
                    continue;
                }
                Request::LastGame(number) => {
                    if last_games::go_back(&mut self.keyboard, &mut self.screen, session, number)? {
                        self.draw_afresh(session.play())?;
                    }
                    continue;
                }
                Request::Menu(item) => match menu::run(item, &mut self.screen, session)? {
                    menu::Outcome::Input(input) => input,
                    menu::Outcome::Loaded => {
                        self.draw_afresh(session.play())?;
                        continue;
                    }
                    menu::Outcome::Nothing => continue,
                },
                _ => continue,
            };
            session.reload_changed_files();
            if let Err(conflict) = session.saved.catch_up() {
                if self.give_way(conflict, session.play())? {
                    continue;
                }
                return Ok(None);
            }
            let replaces =
                session.play().restarts(&input) || session.saved.file.as_ref().is_some_and(SaveFile::keeps_old);
            let turn = session.play().turn();
            if let Err(refusal) = session.step(&input) {
                self.screen.aside(&refusal.message)?;
                // Another process wrote at the same moment.
                if session.play().turn() != turn {
                    self.draw_afresh(session.play())?;
                }
                continue;
            }
            // A bot would only answer the same again.
            while matches!(input, Input::Undo(_))
                && presenter_for(kind_of(session.play()), false).automatic(session.play()).is_some()
                && session.play().can_undo()
            {
                session.step(&Input::Undo(1)).ok();
            }
            if automatic.is_none() {
                self.presenter.echo(&mut self.screen, &input, &prompt, self.keyboard.is_interactive())?;
            }
            // An undo or a restart can change the part with no event to say so.
            if kind_of(session.play()) != self.kind {
                self.reset_presenter(session.play());
            }
            if matches!(session.play().frame().prompt, Prompt::End { outcome, .. } if outcome == "quit")
                && session.play().has_quit()
            {
                return self.screen.events(&session.play().frame().events).map(|()| None);
            }
            self.introduce(session.play())?;
            if replaces {
                self.offer_last_game(session)?;
            }
            self.draw_as(session.play(), !matches!(input, Input::Undo(_) | Input::Checkpoint(_)))?;
        }
        if self.keyboard.is_interactive() && session.is_saved() && session.play().turn() > 0 {
            self.screen.aside(message!(terminal_saved))?;
        }
        Ok(None)
    }

    fn offer_last_game(&mut self, session: &Session) -> io::Result<()> {
        if !self.keyboard.is_interactive() || session.last_games().is_empty() {
            return Ok(());
        }
        self.presenter.last_game_hint(&session.play().frame().prompt).map_or(Ok(()), |hint| self.screen.aside(hint))
    }

    /// Tells the player that another process has played on. Says whether this one can go on from there.
    fn give_way(&mut self, conflict: SaveConflict, play: &Playthrough) -> io::Result<bool> {
        let goes_on = matches!(conflict, SaveConflict::CaughtUp);
        self.screen.aside(&Refusal::from(conflict).message)?;
        if goes_on {
            self.draw_afresh(play)?;
        }
        Ok(goes_on)
    }

    /// For a game that did not come from the one last drawn.
    fn draw_afresh(&mut self, play: &Playthrough) -> io::Result<()> {
        self.reset_presenter(play);
        self.draw(play)
    }

    fn play_real_time(&mut self, session: &mut Session) -> io::Result<Request> {
        let (turn, has_last_game) = (session.play().turn(), !session.last_games().is_empty());
        let request = self.presenter.play_real_time(&mut session.saved.play, has_last_game);
        if session.play().turn() != turn
            && let Err(conflict) = session.saved.write_after_many_inputs()
        {
            self.screen.aside(message!(terminal_fight_kept))?;
            let goes_on = self.give_way(conflict, session.play())?;
            return Ok(if goes_on && !matches!(request?, Request::Quit) { Request::Nothing } else { Request::Quit });
        }
        match request? {
            Request::Input(Input::Restart) if !self.may_restart(session.play())? => Ok(Request::Nothing),
            request => Ok(request),
        }
    }

    fn read_beside_fight(&mut self, play: &Playthrough) -> io::Result<Request> {
        self.screen.aside(message!(terminal_back_to_fight))?;
        let Some(line) = self.keyboard.read(self.screen.prompt())? else { return Ok(Request::Quit) };
        let unknown = if line.trim().is_empty() { Request::Nothing } else { Request::Menu(MenuItem::Help) };
        let request = Request::for_any_kind(&line).unwrap_or(unknown);
        if let (Request::Status, Some(page)) = (&request, play.frame().status) {
            self.screen.events(&page)?;
        }
        Ok(request)
    }

    fn may_restart(&mut self, play: &Playthrough) -> io::Result<bool> {
        let has_stopped = matches!(play.frame().prompt, Prompt::End { .. } | Prompt::Fault { .. });
        Ok(play.turn() == 0 || has_stopped || self.keyboard.confirm_restart(&mut self.screen)?)
    }

    /// Whether time passes by the clock.
    fn is_real_time(&self, prompt: &Prompt) -> bool {
        self.presenter.is_real_time(prompt) && self.keyboard.is_interactive()
    }

    /// Reads a request, and answers any that does not reach the game.
    fn read(&mut self, play: &Playthrough, prompt: &Prompt) -> io::Result<Request> {
        let request = match self.presenter.read(&mut self.keyboard, &mut self.screen, prompt)? {
            Typed::Request(request) => request,
            Typed::Line(line) => match self.examples.iter().find(|name| name.eq_ignore_ascii_case(line.trim())) {
                Some(name) => Request::Open(name),
                None => {
                    let request = parse::parse(&line, prompt, &*self.presenter);
                    // In a pipe, a page of the menu would otherwise come with no word of what had asked for it.
                    let is_page = matches!(request, Request::Menu(_) | Request::Status) && line.starts_with(':');
                    if is_page && !self.keyboard.is_interactive() {
                        self.screen.echo_typed(line.trim())?;
                    }
                    request
                }
            },
        };
        if matches!(request, Request::Input(Input::Restart)) && !self.may_restart(play)? {
            return Ok(Request::Nothing);
        }
        let Terminal { keyboard, screen, presenter, .. } = self;
        match request {
            Request::Status => match play.frame().status {
                Some(page) => screen.gap().and_then(|()| screen.events(&page))?,
                None => presenter.show_status(screen, play)?,
            },
            Request::Command(words) => presenter.run_command(screen, play, &words)?,
            Request::Advice => {
                let advice = play.state().bot_move(play.game(), PlayStyle::Sensible);
                return Ok(advice.map_or(Request::Nothing, Request::Input));
            }
            Request::Input(Input::Undo(_)) if play.game().about().undo && !play.can_undo() => {
                screen.aside(presenter.cannot_undo(play))?
            }
            Request::Unclear => screen.aside(presenter.help(play, keyboard.is_interactive()))?,
            _ => return Ok(request),
        }
        Ok(Request::Nothing)
    }

    /// Draws the title, if it is new.
    fn introduce(&mut self, play: &Playthrough) -> io::Result<()> {
        let about = play.game().about();
        if !self.keyboard.is_interactive() || self.title.replace(about.title.clone()).as_ref() == Some(&about.title) {
            return Ok(());
        }
        self.reset_presenter(play);
        self.explained.clear();
        self.screen.title(about)?;
        self.screen.aside(message!(terminal_menu_hint, status = about.status.is_some()))?;
        if !self.examples.is_empty() {
            self.screen.aside(message!(terminal_examples, names = self.examples.clone()))?;
        }
        // If another part is come to at once, its commands wait until then.
        if play.frame().events.iter().any(|event| matches!(event, Event::Part(_))) {
            Ok(())
        } else {
            self.explain(play)
        }
    }

    fn reset_presenter(&mut self, play: &Playthrough) {
        (self.kind, self.presenter) = (kind_of(play), presenter_for(kind_of(play), self.debug));
    }

    /// Tells the commands of the kind that play is in, the first time that it is met.
    fn explain(&mut self, play: &Playthrough) -> io::Result<()> {
        if !self.keyboard.is_interactive() || self.explained.contains(&self.kind) {
            return Ok(());
        }
        self.explained.push(self.kind);
        self.presenter.introduction(play).map_or(Ok(()), |words| self.screen.aside(words))
    }

    /// Shows the events that led into the part that play is now in.
    fn draw_joins(&mut self, play: &Playthrough, events: &[Event]) -> io::Result<()> {
        self.reset_presenter(play);
        for event in events {
            match event {
                Event::Part(join) => {
                    let result =
                        join.outcome.as_ref().and_then(|outcome| presenter_for(&join.from, false).result(outcome));
                    result.map_or(Ok(()), |result| self.screen.aside(result))?;
                }
                _ => self.screen.events(std::slice::from_ref(event))?,
            }
        }
        // A fight takes the whole screen, and would hide them unread.
        let has_words = events.iter().any(|event| matches!(event, Event::Text { text, .. } if !text.is_empty()));
        if has_words && self.is_real_time(&play.frame().prompt) {
            self.screen.aside(message!(terminal_press_enter))?;
            self.keyboard.read(self.screen.prompt())?;
        }
        self.explain(play)
    }

    /// `is_new` is false for a frame that the player has been shown before, which then has no pauses, sounds or awards.
    fn draw_as(&mut self, play: &Playthrough, is_new: bool) -> io::Result<()> {
        (self.screen.is_new, self.screen.pauses) = (is_new, is_new && self.keyboard.is_interactive());
        let drawn = self.draw(play);
        (self.screen.is_new, self.screen.pauses) = (false, false);
        drawn
    }

    fn draw(&mut self, play: &Playthrough) -> io::Result<()> {
        let (frame, is_interactive) = (play.frame(), self.keyboard.is_interactive());
        let last_join = frame.events.iter().rposition(|event| matches!(event, Event::Part(_)));
        let (before, since) = frame.events.split_at(last_join.map_or(0, |at| at + 1));
        if !before.is_empty() {
            self.draw_joins(play, before)?;
        }
        self.presenter.draw(&mut self.screen, play, since, is_interactive)?;
        self.screen.draw_prompt(&frame.prompt, since, is_interactive.then(|| commands(play)))?;
        let has_stopped = matches!(frame.prompt, Prompt::End { .. } | Prompt::Fault { .. });
        match frame.checkpoints.last().filter(|_| has_stopped && is_interactive) {
            Some(name) => self.screen.aside(message!(terminal_checkpoint_hint, name = *name)),
            None => Ok(()),
        }
    }
}

//! Reads the player's lines: with editing and history at a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use talefold_messages::{Message, message};

use super::layouts;
use super::screen::Screen;

const LONGEST_LINE: u64 = 1 << 20;

pub(crate) struct Keyboard(Option<DefaultEditor>);

impl Keyboard {
    pub(crate) fn new() -> Keyboard {
        let config = Config::builder().auto_add_history(true).build();
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Keyboard(is_interactive.then(|| DefaultEditor::with_config(config).ok()).flatten())
    }

    pub(crate) fn is_interactive(&self) -> bool {
        self.0.is_some()
    }

    /// `None` at the end of input, or on Ctrl-C.
    pub(crate) fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        Ok(self.edit(prompt, "")?.map(|line| line.unwrap_or_else(|_| "?".into())))
    }

    /// As [`read_line`]. At a terminal the line starts as `old`.
    pub(super) fn edit(&mut self, prompt: &str, old: &str) -> io::Result<Option<Result<String, Message>>> {
        let Some(editor) = &mut self.0 else { return read_line(&mut io::stdin().lock()) };
        match editor.readline_with_initial(prompt, (old, "")) {
            Ok(line) => Ok(Some(Ok(line))),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// One key, as the word that it stands for. From a pipe, a line.
    pub(super) fn read_key(&mut self) -> io::Result<Option<String>> {
        if !self.is_interactive() {
            return self.read("");
        }
        terminal::enable_raw_mode()?;
        let key = loop {
            match event::read() {
                Ok(event::Event::Key(key)) if key.is_press() => break Ok(key),
                Ok(_) => {}
                Err(error) => break Err(error),
            }
        };
        terminal::disable_raw_mode()?;
        let key = key?;
        Ok(Some(String::from(match layouts::latin_key(key.code) {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(None),
            KeyCode::Esc | KeyCode::Char('q') => return Ok(None),
            KeyCode::Char(':') => return Ok(self.edit("  > ", ":")?.map(Result::unwrap_or_default)),
            KeyCode::Left => "left",
            KeyCode::Right => "right",
            KeyCode::Char('s') => "status",
            KeyCode::Char('u') | KeyCode::Backspace => "undo",
            KeyCode::Char('r') => "restart",
            KeyCode::Char('g') => ":last",
            KeyCode::Char(_) => "?",
            _ => "",
        })))
    }

    /// Asks a person; a script means what it says.
    pub(super) fn confirm_restart(&mut self, screen: &mut Screen) -> io::Result<bool> {
        if !self.is_interactive() {
            return Ok(true);
        }
        screen.aside(message!(terminal_confirm_restart))?;
        let answer = self.read(screen.prompt())?.unwrap_or_default();
        let answer = answer.trim().to_lowercase();
        // The Russian Y key types the letter that stands for "no".
        let agreed = answer != "н" && matches!(layouts::latin_command(&answer).as_str(), "y" | "yes");
        if !agreed {
            screen.aside(message!(terminal_not_restarting))?;
        }
        Ok(agreed)
    }
}

/// The next line, or why it was passed over; `None` at the end of input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Message>>> {
    let mut line = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
    if length == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(message!(terminal_line_too_long))));
    }
    Ok((length > 0).then(|| {
        Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']).to_owned())
    }))
}

/// Waits for a key, or at most this long. Gives false for Ctrl-C or Esc.
pub(super) fn wait_for_key(longest: Option<Duration>) -> io::Result<bool> {
    let until = longest.map(|longest| Instant::now() + longest);
    let wait = || loop {
        if let Some(until) = until
            && !event::poll(until.saturating_duration_since(Instant::now()))?
        {
            return Ok(true);
        }
        if let Some(key) = event::read()?.as_key_press_event() {
            let is_interrupt = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
            return Ok(!is_interrupt && key.code != KeyCode::Esc);
        }
    };
    terminal::enable_raw_mode()?;
    let goes_on = wait();
    terminal::disable_raw_mode().and(goes_on)
}

//! A dungeon in the terminal: live on the whole screen, or from a pipe one typed stretch of time at a go.

mod controls;
mod picture;
mod script;

use std::io;
use std::time::{Duration, Instant};

use controls::{Command, Controls};
use crossterm::event::{self, DisableFocusChange, EnableFocusChange};
use crossterm::execute;
use picture::{Banner, Picture};
use ratatui::DefaultTerminal;
use talefold_dungeon::protocol::{Arena, FightSnapshot, Stage, TICK_MS};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Input, Playthrough, Prompt};
use talefold_messages::{Message, message};

use crate::terminal::keyboard::Keyboard;
use crate::terminal::presenter::{Presenter, Typed, commands};
use crate::terminal::request::{MenuItem, Request};
use crate::terminal::screen::{Screen, printable};

const FRAME: Duration = Duration::from_millis(30);
/// After a stall, no more than this is caught up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(super) struct DungeonPresenter;

impl Presenter for DungeonPresenter {
    /// A fight lists its keys itself.
    fn introduction(&self, _: &Playthrough) -> Option<Message> {
        None
    }

    fn help(&self, play: &Playthrough, _: bool) -> Message {
        match play.frame().prompt {
            Prompt::Dungeon(_) => message!(terminal_dungeon_help, commands = commands(play)),
            prompt => message!(terminal_help, count = prompt.offers().len(), commands = commands(play)),
        }
    }

    fn draw(
        &mut self,
        screen: &mut Screen,
        play: &Playthrough,
        events: &[Event],
        is_interactive: bool,
    ) -> io::Result<()> {
        screen.events(events)?;
        let frame = play.frame();
        match &frame.prompt {
            Prompt::Dungeon(fight) if !is_interactive => {
                script::describe(frame.at, fight).iter().try_for_each(|line| screen.write("", &printable(line)))
            }
            Prompt::End { .. } => play.view().map_or(Ok(()), |arena| screen.aside(summary(&arena))),
            _ => Ok(()),
        }
    }

    fn read(&mut self, keyboard: &mut Keyboard, screen: &mut Screen, prompt: &Prompt) -> io::Result<Typed> {
        let line = keyboard.read(screen.prompt())?;
        if let (Some(line), Prompt::Dungeon(_)) = (&line, prompt) {
            screen.write("> ", &printable(line))?;
        }
        Ok(line.into())
    }

    fn parse(&self, words: &[&str], prompt: &Prompt, _: bool) -> Option<Request> {
        match (words, prompt) {
            (["bot"], _) => Some(Request::Advice),
            (_, Prompt::Dungeon(_)) => script::parse(words).map(|tick| Request::Input(Input::Tick(tick))),
            _ => None,
        }
    }

    fn echo(&self, screen: &mut Screen, input: &Input, answered: &Prompt, _: bool) -> io::Result<()> {
        if let Input::Tick(_) = input { Ok(()) } else { screen.gap().and_then(|()| screen.echo(input, answered)) }
    }

    fn is_real_time(&self, prompt: &Prompt) -> bool {
        matches!(prompt, Prompt::Dungeon(_))
    }

    fn play_real_time(&mut self, play: &mut Playthrough, has_last_game: bool) -> io::Result<Request> {
        fight(play, has_last_game)
    }

    fn last_game_hint(&self, prompt: &Prompt) -> Option<Message> {
        (!self.is_real_time(prompt)).then(|| message!(terminal_last_game_hint))
    }

    /// Its turns are ticks, which mean nothing to a player.
    fn progress(&self, play: &Playthrough) -> Message {
        let moves = || message!(terminal_moves, count = play.turn());
        play.view().map_or_else(moves, |Arena { level, .. }| message!(terminal_dungeon_level, level))
    }

    fn result(&self, outcome: &str) -> Option<Message> {
        Some(message!(terminal_dungeon_result, outcome))
    }
}

fn summary(&Arena { stage, level, levels, kills, time, seed, .. }: &Arena) -> Message {
    let time = format!("{}:{:02}", time / 60_000, time / 1000 % 60);
    match stage {
        Stage::Lost => message!(terminal_dungeon_lost, level, levels, kills, time, seed),
        _ => message!(terminal_dungeon_won, kills, time, seed),
    }
}

fn fight(play: &mut Playthrough, has_last_game: bool) -> io::Result<Request> {
    let mut terminal = ratatui::try_init()?;
    // Not every terminal tells of its focus, and play is the same without.
    execute!(io::stdout(), EnableFocusChange).ok();
    let request = run(&mut terminal, play, has_last_game);
    execute!(io::stdout(), DisableFocusChange).ok();
    drop(terminal);
    ratatui::try_restore()?;
    // Keys that were meant for the fight must not answer what comes after it.
    while event::poll(Duration::from_millis(if matches!(request, Ok(Request::Look)) { 150 } else { 0 }))? {
        event::read()?;
    }
    request
}

fn run(terminal: &mut DefaultTerminal, play: &mut Playthrough, has_last_game: bool) -> io::Result<Request> {
    let Some(arena) = play.view::<Arena>() else { return Ok(Request::Look) };
    let mut controls = Controls::default();
    let mut banner = Some(opening(play, &arena));
    let (can_undo, place) = (play.game().about().undo, (play.frame().part.to_owned(), arena.level));
    let mut clock = Instant::now();
    while let Some(snapshot) = play.view::<FightSnapshot>()
        && play.view::<Arena>().is_some_and(|now| (play.frame().part, now.level) == (&place.0, place.1))
    {
        let picture = Picture { arena: &arena, snapshot: &snapshot, banner: banner.as_ref(), can_undo, has_last_game };
        terminal.draw(|frame| frame.render_widget(&picture, frame.area()))?;
        let next_frame = Instant::now() + FRAME;
        let was_paused = banner.is_some();
        while was_paused || event::poll(next_frame.saturating_duration_since(Instant::now()))? {
            match controls.take(&event::read()?, &snapshot) {
                Command::Quit => return Ok(Request::Quit),
                Command::Retry if can_undo && was_paused => return Ok(Request::Input(Input::Undo(1))),
                Command::Restart if was_paused => return Ok(Request::Input(Input::Restart)),
                Command::LastGame if was_paused && has_last_game => return Ok(Request::LastGame(None)),
                Command::Menu => return Ok(Request::Menu(MenuItem::Help)),
                Command::Pause if was_paused => banner = None,
                Command::Pause | Command::Away => _ = banner.get_or_insert_with(paused),
                Command::Act => banner = None,
                _ => {}
            }
            if was_paused || Instant::now() >= next_frame {
                break;
            }
        }
        if was_paused || banner.is_some() {
            clock = Instant::now();
            continue;
        }
        let (now, tick) = (Instant::now(), Duration::from_millis(TICK_MS.into()));
        let passed = (now - clock).min(LONGEST_FRAME);
        let due = tick * (passed.as_millis() / tick.as_millis()) as u32;
        clock = now - (passed - due);
        if let Err(refusal) = play.step(&Input::Tick(controls.tick(due))) {
            return Err(io::Error::other(refusal));
        }
    }
    Ok(Request::Look)
}

fn paused() -> Banner {
    Banner { heading: message!(terminal_dungeon_paused).text, text: String::new() }
}

fn opening(play: &Playthrough, arena: &Arena) -> Banner {
    if arena.stage != Stage::Ready {
        return paused();
    }
    let frame = play.frame();
    let since_join = frame.events.rsplit(|event| matches!(event, Event::Part(_))).next().unwrap_or_default();
    let texts = since_join.iter().filter_map(|event| match event {
        Event::Text { text, .. } | Event::Notice { text, .. } => Some(text.as_str()),
        _ => None,
    });
    let title = if arena.level == 1 { format!("{}: ", play.game().about().title) } else { String::new() };
    Banner { heading: format!("{title}{}", arena.name), text: texts.collect::<Vec<_>>().join(" ") }
}

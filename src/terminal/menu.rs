//! The commands that stand for a page's menu: awards, credits, checkpoints and named saves.

use std::io;

use talefold_core::name::ellipsize;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Credit, Input, Playthrough};
use talefold_export::slug;
use talefold_messages::{Message, message};

use super::kinds::presenter_for;
use super::request::MenuItem;
use super::screen::{ACCENT, PLAIN, Screen, printable};
use crate::session::Session;

/// In characters.
const LONGEST_PLACE: usize = 60;

/// What is left for the terminal to do.
pub(super) enum Outcome {
    Nothing,
    Input(Input),
    /// Another game has taken this one's place.
    Loaded,
}

pub(super) fn run(item: MenuItem, screen: &mut Screen, session: &mut Session) -> io::Result<Outcome> {
    let play = session.play();
    match item {
        MenuItem::Help => screen.aside(help(play))?,
        MenuItem::Awards => awards(screen, play)?,
        MenuItem::Credits => credits(screen, &play.game().about().credits)?,
        MenuItem::Checkpoint(wanted) => return checkpoint(&wanted, screen, play),
        MenuItem::Save(name) if name.is_empty() => screen.aside(message!(terminal_save_needs_name))?,
        MenuItem::Save(name) => screen
            .aside(session.saved.save_as(&name).map_or_else(|why| why, |name| message!(terminal_saved_as, name)))?,
        MenuItem::Load(name) => return load(&name, screen, session),
    }
    Ok(Outcome::Nothing)
}

/// Names only what this game has.
fn help(play: &Playthrough) -> Message {
    let (about, mut commands) = (play.game().about(), vec![":save NAME", ":load"]);
    commands.extend(about.status.is_some().then_some(":status"));
    commands.extend((about.awards > 0).then_some(":awards"));
    commands.extend((!play.frame().checkpoints.is_empty()).then_some(":checkpoint"));
    commands.extend((!about.credits.is_empty()).then_some(":credits"));
    message!(terminal_menu, commands = Vec::from_iter(commands.iter().map(|command| format!("`{command}`"))))
}

fn awards(screen: &mut Screen, play: &Playthrough) -> io::Result<()> {
    let won = play.frame().awards;
    for award in &won {
        screen.write(
            &format!("{ACCENT}★{ACCENT:#} "),
            format!("{}. {}", bold(&award.name), printable(&award.description)).trim_end(),
        )?;
    }
    screen.aside(message!(terminal_awards, won = won.len(), all = won.len().max(play.game().about().awards as usize)))
}

fn credits(screen: &mut Screen, credits: &[Credit]) -> io::Result<()> {
    for Credit { role, names, .. } in credits {
        screen.write("", &bold(role))?;
        names.iter().flat_map(|name| name.lines()).try_for_each(|line| screen.write("  ", &printable(line)))?;
    }
    if credits.is_empty() { screen.aside(message!(terminal_no_credits)) } else { screen.gap() }
}

fn bold(text: &str) -> String {
    format!("{}{}{:#}", PLAIN.bold(), printable(text), PLAIN.bold())
}

/// `wanted` is a name, a number from the list, or nothing for the list.
fn checkpoint(wanted: &str, screen: &mut Screen, play: &Playthrough) -> io::Result<Outcome> {
    let names = play.frame().checkpoints;
    if !wanted.is_empty() {
        let numbered = wanted.parse::<usize>().ok().and_then(|number| names.get(number.checked_sub(1)?));
        return Ok(Outcome::Input(Input::Checkpoint(numbered.map_or(wanted, |name| name).to_owned())));
    }
    (1..).zip(&names).try_for_each(|(number, name)| screen.write(&format!("{number}. "), &printable(name)))?;
    screen.aside(message!(terminal_checkpoints, count = names.len())).map(|()| Outcome::Nothing)
}

fn load(wanted: &str, screen: &mut Screen, session: &mut Session) -> io::Result<Outcome> {
    let mut slots = session.saved.slots();
    if let Some(index) = slots.iter().position(|slot| !wanted.is_empty() && slot.name == slug(wanted)) {
        let loaded = slots.swap_remove(index).play.map_err(|why| why.text);
        return match loaded.and_then(|play| session.load(play).map_err(|refusal| refusal.message)) {
            Ok(()) => screen.aside(message!(terminal_last_game_back)).map(|()| Outcome::Loaded),
            Err(why) => screen.aside(why).map(|()| Outcome::Nothing),
        };
    }
    for slot in &slots {
        let minutes = slot.saved_at.elapsed().unwrap_or_default().as_secs() / 60;
        let age = match minutes {
            0..120 => message!(terminal_minutes_ago, count = minutes),
            120..2880 => message!(terminal_hours_ago, count = minutes / 60),
            _ => message!(terminal_days_ago, count = minutes / 1440),
        };
        let place = slot.play.as_ref().map_or_else(|why| why.text.clone(), place_of);
        screen.write("", &format!("{} ({age}): {}", bold(&slot.name), printable(&place)))?;
    }
    screen.aside(message!(terminal_slots, count = slots.len())).map(|()| Outcome::Nothing)
}

/// The last words that the player read, or else how far they had got.
fn place_of(play: &Playthrough) -> String {
    let progress = || presenter_for(play.state().kind(play.game()), false).progress(play).text;
    play.frame()
        .text()
        .filter(|text| !text.is_empty())
        .last()
        .map_or_else(progress, |text| ellipsize(text, LONGEST_PLACE))
}

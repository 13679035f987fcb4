//! Works out what a typed line asks for.

use talefold_core::name;
use talefold_engine::{Choice, Input, Prompt};

use super::layouts;
use super::presenter::Presenter;
use super::request::Request;

pub(super) fn parse(line: &str, prompt: &Prompt, presenter: &dyn Presenter) -> Request {
    // Without its colon, a command such as `last` or `save` gives way to an option that starts so.
    match (Request::for_any_kind(line), parse_words(line, prompt, presenter)) {
        (Some(command), _) if line.trim_start().starts_with(':') => command,
        (Some(command), Request::Unclear) if !starts_an_option(line, prompt) => command,
        // A lone Russian or Greek letter can be a word, so it is a command only if no option starts with it.
        (None, Request::Unclear) if !starts_an_option(line, prompt) => {
            parse_words(&layouts::latin_command(line), prompt, presenter)
        }
        (_, request) => request,
    }
}

fn parse_words(line: &str, prompt: &Prompt, presenter: &dyn Presenter) -> Request {
    let (typed, offers) = (name::key(line), prompt.offers());
    let words: Vec<&str> = typed.trim_start_matches([':', '/']).split(' ').collect();
    // An option called "Look" or "Back" is what a player who types that word means. The letters still do the rest.
    let exact =
        offers.iter().find(|(_, words)| typed.len() > 2 && name::key(words.text.trim_end_matches('.')) == typed);
    let exact = exact.map(|(input, _)| Request::Input(input.clone()));
    presenter.parse(&words, prompt, exact.is_some()).or(exact).unwrap_or_else(|| match words.as_slice() {
        ["s" | "status"] => Request::Status,
        [""] => Request::Nothing,
        ["q" | "quit" | "exit"] => Request::Quit,
        ["l" | "look"] => Request::Look,
        ["?" | "h" | "help"] => Request::Unclear,
        ["r" | "restart"] => Request::Input(Input::Restart),
        ["u" | "undo" | "back"] => Request::Input(Input::Undo(1)),
        ["u" | "undo" | "back", count] if count.parse::<usize>().is_ok() => {
            Request::Input(Input::Undo(count.parse().unwrap_or(1)))
        }
        _ => {
            find_option(&typed, &offers, presenter).map_or(Request::Unclear, |(input, _)| Request::Input(input.clone()))
        }
    })
}

/// By its number, or by enough of its words.
fn find_option<'a>(
    typed: &str,
    offers: &'a [(Input, Choice)],
    presenter: &dyn Presenter,
) -> Option<&'a (Input, Choice)> {
    if let Ok(number) = typed.trim_end_matches(['.', ')']).parse::<usize>() {
        return offers.get(number.checked_sub(1)?);
    }
    let typed = letters(typed);
    let mut starting = offers.iter().filter(|(_, words)| typed.len() > 1 && letters(&words.text).starts_with(&typed));
    let only = starting.next().filter(|_| starting.next().is_none());
    let looks_inside = presenter.matches_inside_options() && typed.len() > 2;
    let mut containing = offers.iter().filter(|(_, words)| looks_inside && letters(&words.text).contains(&typed));
    // Two cards of one name in a hand are the same choice.
    let alike = containing.next().filter(|(_, first)| containing.all(|(_, other)| other.text == first.text));
    only.or(alike).or_else(|| offers.iter().find(|(_, words)| !typed.is_empty() && letters(&words.text) == typed))
}

fn starts_an_option(line: &str, prompt: &Prompt) -> bool {
    let first_word = |words: &str| words.split_whitespace().next().map(letters);
    prompt.offers().iter().any(|(_, words)| first_word(&words.text) == first_word(line))
}

/// Nobody types an option's quotation marks.
fn letters(words: &str) -> String {
    name::key(words).chars().filter(|mark| mark.is_alphanumeric()).collect()
}

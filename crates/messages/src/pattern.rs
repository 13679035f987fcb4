//! A compiled message, and how its arguments are put into it.

use std::fmt::Write;

use crate::cldr::{self, ENGLISH, ListStyle};
use crate::{Arg, Message, MessageRef, Terms};

pub(crate) struct Entry {
    pub(crate) id: &'static str,
    pub(crate) args: &'static [&'static str],
    pub(crate) pieces: &'static [Piece],
}

/// Each number is an index into the arguments, but for `default`, which is one into the variants.
pub(crate) enum Piece {
    Text(&'static str),
    Term(&'static str),
    Arg(usize),
    List(usize, ListStyle),
    Select { arg: usize, variants: &'static [(Key, &'static [Piece])], default: usize },
}

pub(crate) enum Key {
    Number(f64),
    /// A plural category, such as `one`, or a word that the argument may be.
    Word(&'static str),
}

impl Entry {
    /// It takes the arguments by reference so that each message costs a player's download only a call.
    pub(crate) fn message(&self, args: &mut [Arg]) -> Message {
        self.message_in(None, args)
    }

    pub(crate) fn message_in(&self, terms: Option<&Terms>, args: &mut [Arg]) -> Message {
        let mut text = String::new();
        write(self.pieces, args, terms, &mut text);
        let mut message_ref = MessageRef { id: self.id.into(), args: Default::default() };
        for (name, arg) in self.args.iter().zip(args) {
            message_ref.args.insert((*name).into(), std::mem::replace(arg, Arg::Whole(0)));
        }
        Message { text, message_ref }
    }
}

fn write(pieces: &[Piece], args: &[Arg], terms: Option<&Terms>, out: &mut String) {
    for piece in pieces {
        match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Term(key) => match terms.and_then(|terms| terms.word(key)) {
                Some(word) => out.push_str(&word),
                None => out.push_str(key.strip_prefix("to ").unwrap_or(key)),
            },
            Piece::Arg(arg) => write_arg(&args[*arg], ListStyle::Plain, out),
            Piece::List(arg, style) => write_arg(&args[*arg], *style, out),
            Piece::Select { arg, variants, default } => {
                let chosen = variants.iter().find(|(key, _)| key.matches(&args[*arg]));
                write(chosen.unwrap_or(&variants[*default]).1, args, terms, out);
            }
        }
    }
}

fn write_arg(arg: &Arg, style: ListStyle, out: &mut String) {
    match arg {
        Arg::Whole(number) => _ = write!(out, "{number}"),
        Arg::Decimal(number) => _ = write!(out, "{number}"),
        Arg::Text(text) => out.push_str(text),
        Arg::Message(message) => out.push_str(&message.text),
        Arg::List(items) => {
            let written = |item| {
                let mut text = String::new();
                write_arg(item, ListStyle::Plain, &mut text);
                text
            };
            out.push_str(&cldr::list(ENGLISH, &Vec::from_iter(items.iter().map(written)), style));
        }
    }
}

impl Key {
    fn matches(&self, arg: &Arg) -> bool {
        match (self, arg) {
            (Key::Number(key), Arg::Whole(number)) => *key == *number as f64,
            (Key::Number(key), Arg::Decimal(number)) => key == number,
            (Key::Word(key), Arg::Whole(number)) => cldr::plural_category(ENGLISH, &number.to_string()) == *key,
            (Key::Word(key), Arg::Text(text)) => *key == &**text,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COINS: Entry = Entry {
        id: "coins",
        args: &["count", "who"],
        pieces: &[
            Piece::List(1, ListStyle::And),
            Piece::Select {
                arg: 0,
                default: 2,
                variants: &[
                    (Key::Number(0.0), &[Piece::Text(": none")]),
                    (Key::Word("one"), &[Piece::Text(": a coin")]),
                    (Key::Word("other"), &[Piece::Text(": "), Piece::Arg(0), Piece::Text(" coins")]),
                ],
            },
        ],
    };

    #[test]
    fn plurals_and_lists_follow_english() {
        let said = |count: f64, who: &[&str]| COINS.message(&mut [count.into(), who.to_vec().into()]).text;
        assert_eq!(said(0.0, &["Ann"]), "Ann: none");
        assert_eq!(said(1.0, &["Ann", "Bo"]), "Ann and Bo: a coin");
        assert_eq!(said(1.5, &["Ann", "Bo", "Cy"]), "Ann, Bo and Cy: 1.5 coins");
        assert_eq!(said(21.0, &[]), ": 21 coins");
    }

    #[test]
    fn a_message_comes_back_from_its_json() {
        let inner = COINS.message(&mut [1.into(), "Bo".into()]);
        let message = COINS.message(&mut [2.5.into(), vec![inner].into()]);
        let json = serde_json::to_string(&message).unwrap();
        let inner = r#"{"text":"Bo: a coin","id":"coins","args":{"count":1,"who":"Bo"}}"#;
        assert_eq!(
            json,
            format!(r#"{{"text":"Bo: a coin: 2.5 coins","id":"coins","args":{{"count":2.5,"who":[{inner}]}}}}"#)
        );
        assert_eq!(serde_json::from_str::<Message>(&json).unwrap(), message);
    }
}

//! Writes out a compiled line of text.

use std::ops::Range;

use talefold_core::{Fault, Value, write_number};

use crate::code::{Code, Piece, Template, TemplateForm};
use crate::eval::Env;

/// Room for the values in a line, so that it seldom has to grow.
const ROOM_FOR_A_VALUE: usize = 12;

/// A line being written, where spaces that meet at the edge of a `{check: …}` become one.
struct Line {
    text: String,
    at_edge: bool,
}

impl Line {
    fn push(&mut self, mut words: &str) {
        if self.at_edge && words.starts_with(' ') && self.text.ends_with(' ') {
            self.text.truncate(self.text.trim_end_matches(' ').len() + 1);
            words = words.trim_start_matches(' ');
        }
        self.at_edge &= words.is_empty();
        self.text.push_str(words);
    }

    fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len());
        self.text.drain(..self.text.len() - self.text.trim_start().len());
        self.text
    }
}

impl Code {
    /// The line, if it is the same every time.
    #[inline]
    pub fn fixed_text(&self, template: &Template) -> Option<&str> {
        if let TemplateForm::Fixed(words) = &template.form { Some(self.words(words)) } else { None }
    }

    /// The line as the player reads it, trimmed.
    #[inline]
    pub fn render(&self, template: &Template, env: &mut Env) -> Result<String, Fault> {
        match &template.form {
            TemplateForm::Fixed(words) => {
                *env.fuel -= words.len() as i64;
                Ok(self.words(words).to_owned())
            }
            TemplateForm::Pieces(pieces) => {
                let room = |piece: &Piece| if let Piece::Words(words) = piece { words.len() } else { ROOM_FOR_A_VALUE };
                let room = self.pieces[pieces.start as usize..pieces.end as usize].iter().map(room).sum();
                let mut line = Line { text: String::with_capacity(room), at_edge: false };
                self.walk(pieces, env, Some(&mut line))?;
                Ok(line.finish())
            }
        }
    }

    /// Uses chance and fuel, and faults, just as [`Code::render`] would, but writes nothing.
    #[inline]
    pub fn pass_over(&self, template: &Template, env: &mut Env) -> Result<(), Fault> {
        match &template.form {
            TemplateForm::Fixed(words) => *env.fuel -= words.len() as i64,
            TemplateForm::Pieces(pieces) => self.walk(pieces, env, None)?,
        }
        Ok(())
    }

    fn walk(&self, pieces: &Range<u32>, env: &mut Env, mut line: Option<&mut Line>) -> Result<(), Fault> {
        let mut next = pieces.start;
        // Whoever runs the line faults when the fuel is gone; stopping here keeps one line from filling memory first.
        while next < pieces.end && *env.fuel >= 0 {
            let piece = &self.pieces[next as usize];
            next += 1;
            let mut shown = None;
            match piece {
                Piece::Words(words) => *env.fuel -= words.len() as i64,
                Piece::Value(expr) => shown = Some(self.value(*expr, env)?),
                Piece::Unless(check, otherwise) if !self.holds(*check, env)? => next = *otherwise,
                Piece::Skip(onward) => next = *onward,
                Piece::Unless(..) | Piece::Edge => {}
            }
            if let Some(Value::Text(text)) = &shown {
                *env.fuel -= text.len() as i64;
            }
            let Some(line) = &mut line else { continue };
            match (piece, shown) {
                (Piece::Words(words), _) => line.push(self.words(words)),
                (_, Some(Value::Text(text))) => line.push(&text),
                (_, Some(Value::Number(number))) => {
                    line.at_edge = false;
                    write_number(&mut line.text, number);
                }
                (_, Some(other)) => line.push(&other.to_string()),
                (_, None) => line.at_edge = true,
            }
        }
        Ok(())
    }
}

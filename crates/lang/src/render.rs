//! Writes out a compiled line of text.

use talefold_core::{Fault, Value, html, write_number};

use crate::code::{Code, Piece, Template};
use crate::eval::Env;

/// Room for what follows the lead, so that a line seldom has to grow.
const ROOM_TO_SPARE: usize = 48;

/// A line being written, where spaces that meet at the edge of a `{check: …}` become one.
struct Line {
    text: String,
    at_edge: bool,
    is_html: bool,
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
        if self.text.starts_with(char::is_whitespace) {
            self.text = self.text.trim_start().to_owned();
        }
        self.text
    }
}

impl Code {
    /// The line, if it is the same every time.
    #[inline]
    pub fn fixed_text(&self, template: &Template) -> Option<&str> {
        template.is_fixed().then(|| self.words(&template.lead))
    }

    /// The line as the player reads it, trimmed.
    #[inline]
    pub fn render(&self, template: &Template, env: &mut Env) -> Result<String, Fault> {
        self.render_as(template, env, false)
    }

    /// As [`Code::render`]. If the line is HTML, values are escaped so that they stay text.
    #[inline]
    pub fn render_as(&self, template: &Template, env: &mut Env, is_html: bool) -> Result<String, Fault> {
        let lead = self.words(&template.lead);
        let mut line = Line { text: String::with_capacity(lead.len() + ROOM_TO_SPARE), at_edge: false, is_html };
        line.text.push_str(lead);
        self.walk(template, env, Some(&mut line))?;
        Ok(line.finish())
    }

    /// Uses chance and fuel, and faults, just as [`Code::render`] would, but writes nothing.
    #[inline]
    pub fn pass_over(&self, template: &Template, env: &mut Env) -> Result<(), Fault> {
        self.walk(template, env, None)
    }

    #[inline]
    fn walk(
        &self,
        Template { lead, pieces, .. }: &Template,
        env: &mut Env,
        mut line: Option<&mut Line>,
    ) -> Result<(), Fault> {
        *env.fuel -= lead.len() as i64;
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
                (_, Some(Value::Text(text))) if line.is_html => {
                    line.at_edge &= text.is_empty();
                    html::push_escaped(&mut line.text, &text);
                }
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

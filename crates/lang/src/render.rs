//! Writes out a compiled line of text.

use std::ops::Range;

use talefold_core::{Bar, Fault, TagValue, Value};

use crate::code::{Code, Expr, Segment, Selection, Selector, Template};
use crate::eval::Env;
use crate::line::LineBuilder;
use crate::rendered::{BAR_START, Extras, Glue, LINK_END, LINK_START, PLAIN_STAR, Rendered};

/// What a link shows if its words come out empty, since it is on offer all the same.
const BLANK_LINK: &str = "…";

/// What writing a line finds beside its words.
#[derive(Default)]
struct Marks {
    glue_before: Option<Glue>,
    extras: Option<Box<Extras>>,
}

impl Marks {
    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

/// What is being written, and where to.
struct Output<'a> {
    /// `None` if nobody is reading.
    line: Option<&'a mut LineBuilder>,
    marks: &'a mut Marks,
    /// What `#` stands for.
    number: f64,
}

impl Code {
    /// The line, if it is the same every time.
    #[inline]
    pub fn fixed_text(&self, template: &Template) -> Option<&str> {
        template.is_fixed().then(|| self.words(&template.lead))
    }

    /// The line as the player reads it. It is trimmed, but for an indent of wide spaces that is written at its start.
    #[inline(always)]
    pub fn render(&self, template: &Template, env: &mut Env) -> Result<Rendered, Fault> {
        self.render_as(template, env, false)
    }

    /// As [`Code::render`]. If the line is HTML, values are escaped so that they stay text.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn render_as(&self, template: &Template, env: &mut Env, is_html: bool) -> Result<Rendered, Fault> {
        let lead = self.words(&template.lead);
        let mut line = LineBuilder::new(lead, is_html);
        let mut marks = Marks::default();
        self.walk_line(template, env, Some(&mut line), &mut marks)?;
        let opening = match self.segments.get(template.segments.start as usize) {
            Some(Segment::Words(words)) if lead.is_empty() && !template.is_fixed() => self.words(words),
            _ => lead,
        };
        let (glue_after, text) = (line.glue_at_end(), line.finish(opening.starts_with(is_wide_space)));
        Ok(Rendered {
            text,
            escaped: template.escaped,
            glue_before: marks.glue_before,
            glue_after,
            extras: marks.extras,
        })
    }

    /// The words of a link, as an option.
    pub fn render_link(&self, words: &Template, env: &mut Env) -> Result<Rendered, Fault> {
        let mut rendered = self.render(words, env)?;
        if rendered.is_empty() {
            rendered.text = BLANK_LINK.to_owned();
        }
        Ok(rendered)
    }

    /// Uses chance and fuel, faults, and finds varying texts and links, just as [`Code::render`] would. But it writes nothing.
    #[inline]
    pub fn dry_run(&self, template: &Template, env: &mut Env) -> Result<Rendered, Fault> {
        let mut marks = Marks::default();
        self.walk_line(template, env, None, &mut marks)?;
        Ok(Rendered { extras: marks.extras, ..Rendered::default() })
    }

    #[inline]
    fn walk_line(
        &self,
        template: &Template,
        env: &mut Env,
        line: Option<&mut LineBuilder>,
        marks: &mut Marks,
    ) -> Result<(), Fault> {
        *env.fuel -= template.lead.len() as i64;
        if !template.is_fixed() {
            self.walk(template.segments.clone(), env, &mut Output { line, marks, number: 0.0 })?;
        }
        Ok(())
    }

    fn walk(&self, Range { start: mut next, end }: Range<u32>, env: &mut Env, out: &mut Output) -> Result<(), Fault> {
        // Whoever runs the line faults when the fuel is gone; stopping here keeps one line from filling memory first.
        while next < end && *env.fuel >= 0 {
            let segment = &self.segments[next as usize];
            next += 1;
            match segment {
                Segment::Words(words) => {
                    *env.fuel -= words.len() as i64;
                    out.write(|line| line.push(self.words(words)));
                }
                Segment::Value(expr) => self.show_value(*expr, env, out)?,
                Segment::Unless(check, otherwise) => {
                    if !self.holds(*check, env)? {
                        next = *otherwise;
                    }
                    out.write(LineBuilder::open_part);
                }
                Segment::Skip(onward) => {
                    next = *onward;
                    out.write(LineBuilder::close_part);
                }
                Segment::EndIf => out.write(LineBuilder::close_part),
                rarer => next = self.walk_rarer(rarer, next, env, out)?,
            }
        }
        Ok(())
    }

    /// `next` is the segment after this one. Gives the segment to go on from.
    #[inline(never)]
    fn walk_rarer(&self, segment: &Segment, next: u32, env: &mut Env, out: &mut Output) -> Result<u32, Fault> {
        *env.fuel -= 1;
        match segment {
            Segment::Select(index) => {
                let (selection, outer) = (&self.selections[*index as usize], out.number);
                let part = if let Selector::Plural(count) = selection.selector {
                    out.number = self.number(count, env)?;
                    self.plural_part(selection, out.number)
                } else {
                    out.marks.extras().variations.push(*index);
                    selection.part_at(env.counters.progress(*index))
                };
                out.write(LineBuilder::open_part);
                self.walk(selection.part(part), env, out)?;
                out.write(LineBuilder::close_part);
                out.number = outer;
                return Ok(selection.end());
            }
            Segment::Number => {
                let number = out.number;
                out.write(|line| line.push_number(number));
            }
            Segment::Link(link, end) => {
                out.marks.extras().links.push(*link);
                let words = self.walk_apart(next..*end, env, out)?;
                let words = if words.is_empty() { BLANK_LINK } else { &words };
                out.write(|line| line.push(&[LINK_START, words, LINK_END].concat()));
                return Ok(*end);
            }
            Segment::Tag(name, end) => {
                let value = self.walk_apart(next..*end, env, out)?.replace(PLAIN_STAR, "*");
                let value = if next == *end { TagValue::Flag(true) } else { TagValue::Text(value) };
                out.marks.extras().tags.push((self.words(name).to_owned(), value));
                out.write(LineBuilder::pass_edge);
                return Ok(*end);
            }
            Segment::GlueBefore(glue) => {
                if out.line.as_ref().is_some_and(|line| line.is_blank()) {
                    out.marks.glue_before = Some(*glue);
                }
                out.write(LineBuilder::pass_edge);
            }
            Segment::GlueAfter(glue) => out.write(|line| line.glue_end(*glue)),
            Segment::Edge => out.write(LineBuilder::pass_edge),
            Segment::Bar(operands) => {
                let (value, max) = (self.number(operands[0], env)?, self.number(operands[1], env)?);
                *env.fuel -= Bar::WIDTH as i64;
                match &mut out.line {
                    Some(line) if line.is_html() => {
                        let [value_text, max_text] = [value, max].map(Value::Number);
                        line.push(&format!(
                            "<meter value=\"{value_text}\" max=\"{max_text}\">{}</meter>",
                            blocks(value, max)
                        ));
                    }
                    Some(line) => {
                        line.push(&[BAR_START, &blocks(value, max)].concat());
                        out.marks.extras().bars.push([value, max]);
                    }
                    None => {}
                }
            }
            Segment::Words(_) | Segment::Value(_) | Segment::Unless(..) | Segment::Skip(_) | Segment::EndIf => {
                unreachable!("`walk` writes these itself")
            }
        }
        Ok(next)
    }

    /// Writes segments as a text of their own.
    fn walk_apart(&self, segments: Range<u32>, env: &mut Env, out: &mut Output) -> Result<String, Fault> {
        let mut line = out.line.is_some().then(LineBuilder::default);
        self.walk(segments, env, &mut Output { line: line.as_mut(), marks: out.marks, number: out.number })?;
        Ok(line.map(|line| line.finish(false)).unwrap_or_default())
    }

    #[inline]
    fn show_value(&self, expr: Expr, env: &mut Env, out: &mut Output) -> Result<(), Fault> {
        let value = self.value(expr, env)?;
        *env.fuel -= value.texts().iter().map(|text| text.len() as i64).sum::<i64>();
        let Some(line) = &mut out.line else { return Ok(()) };
        let joined;
        let text = match &value {
            Value::Number(number) => {
                line.push_number(*number);
                return Ok(());
            }
            Value::Text(text) => &**text,
            Value::List(_) if *env.fuel < 0 => "",
            Value::List(texts) => {
                joined = self.language.join(texts);
                &joined
            }
            other => {
                joined = other.to_string();
                &joined
            }
        };
        if text.contains('*') && !line.is_html() && self.may_be_typed(expr) {
            out.marks.extras().has_typed_stars = true;
            line.push_value(&text.replace('*', PLAIN_STAR));
        } else {
            line.push_value(text);
        }
        Ok(())
    }

    /// The last part also stands for any category that has none.
    fn plural_part(&self, selection: &Selection, number: f64) -> usize {
        let (category, last) =
            (self.language.plural_category(&Value::Number(number).to_string()), selection.count() - 1);
        let position = self.plural_categories.iter().position(|own| *own == category && category != "other");
        position.map_or(last, |position| position.min(last))
    }
}

impl Output<'_> {
    #[inline]
    fn write(&mut self, write: impl FnOnce(&mut LineBuilder)) {
        if let Some(line) = &mut self.line {
            write(line);
        }
    }
}

/// A bar as text. It is empty or full only when its value is.
fn blocks(value: f64, max: f64) -> String {
    let width = Bar::WIDTH as usize;
    let filled = match value {
        _ if value <= 0.0 || max <= 0.0 => 0,
        _ if value >= max => width,
        _ => ((value / max * width as f64).round() as usize).clamp(1, width - 1),
    };
    "█".repeat(filled) + &"░".repeat(width - filled)
}

/// Such as the ideographic space, with which Japanese and Chinese indent a paragraph.
pub(crate) fn is_wide_space(ch: char) -> bool {
    ch.is_whitespace() && !ch.is_ascii()
}

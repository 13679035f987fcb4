//! Draws frames: wrapped and styled at a terminal, and as plain lines into a pipe.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal, Stdout, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Reset, Style};
use talefold_compiler::Speaker;
use talefold_core::media::words_of;
use talefold_engine::{About, Choice, Event, Input, Locked, Prompt, TagValue, Value};
use talefold_messages::{Message, message};
use textwrap::core::display_width;

use super::keyboard::wait_for_key;
use super::prose::{Prose, linked_options};

const MARGIN: &str = "  ";
/// About as long a line as a book has.
const WIDEST_LINE: usize = 76;

pub(super) const PLAIN: Style = Style::new();
pub(super) const QUIET: Style = Style::new().dimmed();
pub(super) const ACCENT: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const ALARM: Style = AnsiColor::Red.on_default().bold();

pub(super) struct Screen {
    out: AutoStream<Stdout>,
    pub(super) is_terminal: bool,
    is_styled: bool,
    /// Whether the events being drawn have only just happened.
    pub(super) is_new: bool,
    /// Whether a pause among them waits.
    pub(super) pauses: bool,
}

/// Text with its control characters replaced, so that a game cannot send commands to the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .map(|mark| if mark.is_control() { if mark.is_whitespace() { ' ' } else { '\u{FFFD}' } } else { mark })
        .collect()
}

/// The mood stands in for the portrait.
pub(super) fn speaker_label(name: &str, tags: &BTreeMap<String, TagValue>) -> String {
    let mood = match tags.get(Speaker::MOOD) {
        Some(TagValue::Text(mood)) if !mood.is_empty() => format!(" {QUIET}({}){QUIET:#}", printable(mood)),
        _ => String::new(),
    };
    format!("{}{}{:#}{mood}:", PLAIN.bold(), printable(name), PLAIN.bold())
}

impl Screen {
    pub(super) fn new() -> Screen {
        let is_styled = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Screen {
            out: anstream::stdout(),
            is_terminal: io::stdout().is_terminal(),
            is_styled,
            is_new: false,
            pauses: false,
        }
    }

    pub(super) fn prompt(&self) -> &'static str {
        "  > "
    }

    /// Measured each time, as the window may have been resized.
    pub(super) fn width(&self) -> usize {
        terminal_size::terminal_size()
            .map_or(WIDEST_LINE, |(width, _)| usize::from(width.0).saturating_sub(2).clamp(10, WIDEST_LINE))
    }

    /// Writes text that may hold styles, with `lead` before its first line.
    pub(super) fn write(&mut self, lead: &str, text: &str) -> io::Result<()> {
        if !self.is_terminal {
            return writeln!(self.out, "{lead}{text}");
        }
        let first = format!("{MARGIN}{lead}");
        let hanging = " ".repeat(textwrap::core::display_width(&first));
        let options = textwrap::Options::new(self.width()).initial_indent(&first).subsequent_indent(&hanging);
        writeln!(self.out, "{}", textwrap::fill(text, options))
    }

    pub(super) fn gap(&mut self) -> io::Result<()> {
        if self.is_terminal { writeln!(self.out) } else { Ok(()) }
    }

    pub(super) fn line(&mut self, style: Style, text: &str) -> io::Result<()> {
        self.write("", &format!("{style}{}{style:#}", printable(text)))
    }

    fn paragraph(&mut self, style: Style, text: &str) -> io::Result<()> {
        self.line(style, text)?;
        self.gap()
    }

    fn centred(&mut self, style: Style, text: &str) -> io::Result<()> {
        let indent = (self.width() - MARGIN.len()).saturating_sub(textwrap::core::display_width(text)) / 2;
        self.write(
            &" ".repeat(if self.is_terminal { indent } else { 0 }),
            &format!("{style}{}{style:#}", printable(text)),
        )
    }

    fn prose<'a>(&self, prose: impl Into<Prose<'a>>, linked: &[u32]) -> String {
        if self.is_styled { prose.into().styled(linked) } else { prose.into().unstyled(linked) }
    }

    pub(super) fn title(&mut self, about: &About) -> io::Result<()> {
        self.gap()?;
        self.centred(ACCENT, &about.title)?;
        for line in [&about.subtitle, &about.author].into_iter().flatten() {
            self.centred(PLAIN.italic(), line)?;
        }
        self.gap()
    }

    /// Talefold's own words, set apart from the author's.
    pub(super) fn aside(&mut self, text: impl Display) -> io::Result<()> {
        let (plain, marked) = (QUIET.render().to_string(), AnsiColor::Cyan.on_default());
        for line in text.to_string().split('\n').map(printable) {
            let pieces = line.split('`').enumerate().map(|(index, piece)| match index % 2 {
                0 => piece.to_owned(),
                _ => format!("{QUIET:#}{marked}{piece}{marked:#}{plain}"),
            });
            let is_marked = self.is_styled && line.matches('`').count().is_multiple_of(2);
            self.write("", &format!("{QUIET}{}{QUIET:#}", if is_marked { pieces.collect() } else { line.clone() }))?;
        }
        self.gap()
    }

    /// The option that an input took, or else that it was an undo or a restart.
    pub(super) fn echo(&mut self, input: &Input, answered: &Prompt) -> io::Result<()> {
        match answered.offers().into_iter().find(|(offered, _)| offered == input) {
            Some((_, words)) => self.echo_words(&words),
            None if *input == Input::Restart => self.aside(message!(terminal_restarting)),
            None if matches!(input, Input::Checkpoint(_)) => Ok(()),
            None => self.aside(message!(terminal_undoing)),
        }
    }

    pub(super) fn echo_typed(&mut self, answer: &str) -> io::Result<()> {
        self.echo_words(&Choice::typed(answer.to_owned()))
    }

    fn echo_words(&mut self, words: &Choice) -> io::Result<()> {
        let lead = format!("{ACCENT}{}{ACCENT:#} ", if self.is_terminal { '»' } else { '>' });
        self.write(&lead, &self.prose(words, &[]))?;
        self.gap()
    }

    pub(super) fn events(&mut self, events: &[Event]) -> io::Result<()> {
        self.events_with_links(events, &[])
    }

    /// Only the links to the `linked` options are marked.
    pub(super) fn events_with_links(&mut self, events: &[Event], linked: &[u32]) -> io::Result<()> {
        events.iter().try_for_each(|event| self.event(event, linked))
    }

    pub(super) fn question(&mut self, question: Prose) -> io::Result<()> {
        self.write(&format!("{ACCENT}?{ACCENT:#} "), &self.prose(question, &[]))
    }

    /// Lists all but the `linked` options, whose numbers are in their sentences.
    fn options(&mut self, options: &[Choice], locked: &[Locked], linked: &[u32]) -> io::Result<()> {
        let digits = if self.is_terminal { options.len().to_string().len() } else { 0 };
        let mut locked = locked.iter().peekable();
        let is_list_empty = locked.peek().is_none() && (0..options.len() as u32).all(|index| linked.contains(&index));
        for index in 0..=options.len() {
            while let Some(Locked { words, reason, .. }) = locked.next_if(|locked| locked.before <= index) {
                let why = match reason.as_str() {
                    "" => message!(terminal_locked),
                    reason => message!(terminal_locked_because, reason),
                };
                // Emphasis ends by ending every style, so the dimming has to start again.
                let words = self.prose(words, &[]).replace(&Reset.to_string(), &format!("{Reset}{QUIET}"));
                let line = format!("{QUIET}{words} {}{QUIET:#}", printable(&why.text));
                self.write(&format!("{QUIET}{:>digits$}{QUIET:#}  ", "-"), &line)?;
            }
            if let Some(option) = options.get(index).filter(|_| !linked.contains(&(index as u32))) {
                self.write(&format!("{ACCENT}{:digits$}.{ACCENT:#} ", index + 1), &self.prose(option, &[]))?;
            }
        }
        if is_list_empty { Ok(()) } else { self.gap() }
    }

    /// `events` have just been drawn. `commands` says what can be typed when there is no option to choose.
    pub(super) fn draw_prompt(
        &mut self,
        prompt: &Prompt,
        events: &[Event],
        commands: Option<Message>,
    ) -> io::Result<()> {
        match prompt {
            Prompt::Choice { options, locked, .. } => {
                return self.options(options, locked, &linked_options(events, prompt));
            }
            Prompt::End { outcome, .. } if self.is_terminal => {
                self.centred(ACCENT, &message!(terminal_end).text)?;
                self.centred(PLAIN.italic(), outcome)?;
                self.gap()?;
            }
            Prompt::End { outcome, .. } => self.paragraph(PLAIN, &message!(terminal_end_with_outcome, outcome).text)?,
            Prompt::Fault { message, hint, file, line, .. } => {
                self.paragraph(ALARM, &message!(terminal_fault, file, line = *line, problem = message).text)?;
                self.aside(hint)?;
            }
            _ => return Ok(()),
        }
        commands.map_or(Ok(()), |commands| self.aside(message!(terminal_help, count = 0, commands)))
    }

    /// Ctrl-C or Esc passes over the rest of the frame's pauses.
    fn pause(&mut self, seconds: Option<f64>) -> io::Result<()> {
        let mark = if seconds.is_some() { "…".to_owned() } else { message!(terminal_pause).text };
        write!(self.out, "  {QUIET}{mark}{QUIET:#}")?;
        self.out.flush()?;
        self.pauses = wait_for_key(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))?;
        write!(self.out, "\r{}\r", " ".repeat(display_width(&mark) + 2))
    }

    fn event(&mut self, event: &Event, linked: &[u32]) -> io::Result<()> {
        match event {
            // It has only tags.
            Event::Text { text, markup, .. } if text.is_empty() && !markup.tags.is_empty() => return Ok(()),
            Event::Text { text, escaped, markup, .. } if self.is_terminal && markup.is_scene_break(text, *escaped) => {
                self.centred(QUIET, "*   *   *")?
            }
            Event::Text { text, escaped, markup, .. } => {
                let speaker =
                    markup.speaker.as_deref().map(|name| speaker_label(name, &markup.tags) + " ").unwrap_or_default();
                self.write("", &(speaker + &self.prose(Prose { text, escaped: *escaped, markup }, linked)))?
            }
            Event::Background { src: Some(src), .. } => {
                return self.aside(message!(terminal_background, place = words_of(src)));
            }
            Event::Sound { src, .. } if self.is_new => {
                return self.aside(message!(terminal_sound, sound = words_of(src)));
            }
            Event::Award(award) if self.is_new => {
                let words = message!(terminal_award, name = &award.name).text;
                self.write(
                    &format!("{ACCENT}★{ACCENT:#} "),
                    printable(&format!("{words} {}", award.description)).trim_end(),
                )?
            }
            Event::Checkpoint { name, .. } => return self.aside(message!(terminal_checkpoint, name)),
            Event::Pause { seconds, .. } if self.pauses => {
                return self.pause(seconds.as_ref().map(Value::number_or_zero));
            }
            Event::Notice { text, .. } => return self.aside(text),
            Event::Score { value, .. } => self.write("", &message!(terminal_score, score = value.to_string()).text)?,
            // A picture with no description is one that the text describes anyway.
            Event::Image { alt, .. } if alt.is_empty() => return Ok(()),
            Event::Image { src, alt, .. } if !self.is_terminal => {
                return self.aside(message!(terminal_picture_with_path, description = alt, path = src));
            }
            Event::Image { alt, .. } => return self.aside(message!(terminal_picture, description = alt)),
            _ => return Ok(()),
        }
        self.gap()
    }
}

//! `~ ask`: the prompt for a typed answer, and how an answer is read.

use serde::Serialize;
use talefold_compiler::TypedTexts;
use talefold_core::flow::{LARGEST_ANSWER, LONGEST_ANSWER};
use talefold_core::name::{is_bidi_control, is_invisible};
use talefold_core::{
    Fault, LineMeaning, Markup, NoOwn, OwnPrompt, PartInput, Refusal, ReplayChance, Stop, Turn, Value,
};
use talefold_lang::{Env, Rendered};
use talefold_messages::message;
use ts_rs::TS;

use crate::program::{Question, Step, Story};
use crate::run::Next;
use crate::state::{StoryState, Waiting};

/// The zero of each set of digits that a phone's keyboard may give: Arabic, Persian, Devanagari, Bengali, Thai and full-width.
const ZEROS: [char; 6] = ['٠', '۰', '०', '০', '๐', '０'];

/// A question that the player answers by typing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "frame.ts")]
#[non_exhaustive]
pub struct Ask {
    /// The author's words, with emphasis marked as in a paragraph.
    pub question: String,
    /// That of the question.
    #[serde(flatten)]
    pub markup: Markup,
    /// What an empty answer stands for, as plain text.
    pub default: String,
    /// Only a number is taken.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub numeric: bool,
    /// The most characters that an answer can have.
    pub longest: usize,
}

impl OwnPrompt for Box<Ask> {
    type Input = NoOwn;

    fn transcript(&self, _: &str) -> Vec<String> {
        let default = if self.default.is_empty() { String::new() } else { format!(", or keep {}", self.default) };
        vec![self.question.clone(), format!("(type {}{default})", if self.numeric { "a number" } else { "an answer" })]
    }

    fn text_length(&self) -> usize {
        self.question.chars().count()
    }

    fn read_line<'a>(&self, line: &'a str) -> Option<LineMeaning<PartInput<'a, NoOwn>>> {
        Some(LineMeaning::Exactly(PartInput::Say(line.into())))
    }
}

impl Story {
    pub(crate) fn question(&self, step: u32) -> &Question {
        match &self.steps[step as usize] {
            Step::Ask(question) => question,
            _ => unreachable!("a story waits for an answer only at a question"),
        }
    }

    /// Stops at a question, using the `earlier` picks before drawing new ones.
    #[inline(never)]
    pub(crate) fn ask(
        &self,
        state: &mut StoryState,
        step: u32,
        earlier: &[u32],
        turn: &mut Turn,
    ) -> Result<Next, Fault> {
        state.counts.variations.prepare(&self.code, &self.question(step).words, turn.chance);
        let mut chance = ReplayChance::new(earlier, Some(turn.chance));
        self.question_words(step, state, turn.vars, &mut chance)?;
        state.waiting = Waiting::Answer { step, picks: chance.picks };
        Ok(Next::Break(Stop::Halt))
    }

    fn question_words(
        &self,
        step: u32,
        state: &StoryState,
        vars: &[Value],
        chance: &mut ReplayChance,
    ) -> Result<Rendered, Fault> {
        self.code.render(&self.question(step).words, &mut Env::new(vars, chance, &state.counts, &mut { Turn::FUEL }))
    }

    /// The same variables and picks passed in `ask`, so this cannot fault.
    fn words_again(&self, step: u32, picks: &[u32], state: &StoryState, vars: &[Value]) -> Rendered {
        self.question_words(step, state, vars, &mut ReplayChance::new(picks, None)).unwrap_or_default()
    }

    pub(crate) fn ask_prompt(&self, step: u32, picks: &[u32], state: &StoryState, vars: &[Value]) -> Box<Ask> {
        let (question, _, markup) = self.words_again(step, picks, state, vars).into_parts();
        let value = &vars[self.question(step).variable.index()];
        let (default, numeric) = (value.to_string(), matches!(value, Value::Number(_)));
        Box::new(Ask { question, markup, default, numeric, longest: LONGEST_ANSWER })
    }

    pub(crate) fn take_answer(
        &self,
        state: &mut StoryState,
        step: u32,
        picks: &[u32],
        typed: &str,
        turn: &mut Turn,
    ) -> Result<Stop, Refusal> {
        let variable = self.question(step).variable.index();
        let answer = read_answer(typed, &turn.vars[variable], &self.code.typed)?;
        let words = self.words_again(step, picks, state, turn.vars);
        state.counts.variations.advance(&self.code, &words);
        turn.vars[variable] = answer;
        Ok(self.run_from(state, Ok(Next::Continue(step + 1)), turn))
    }
}

fn read_answer(typed: &str, default: &Value, known: &TypedTexts) -> Result<Value, Refusal> {
    // These could reorder the sentence round an answer, or be taken for the marks that a line is written with.
    let is_unsafe = |ch: &char| is_bidi_control(*ch) || matches!(ch, '\u{FDD0}'..='\u{FDEF}');
    let is_break = |ch: char| ch.is_control() || matches!(ch, '\u{2028}' | '\u{2029}');
    let answer: String =
        typed.chars().filter(|ch| !is_unsafe(ch)).map(|ch| if is_break(ch) { ' ' } else { ch }).collect();
    match (answer.trim_matches(|ch: char| ch.is_whitespace() || is_invisible(ch)), default) {
        ("", _) => Ok(default.clone()),
        (answer, _) if answer.chars().count() > LONGEST_ANSWER => {
            Err(Refusal::new(message!(story_answer_too_long, most = LONGEST_ANSWER)))
        }
        (answer, Value::Number(_)) => match read_number(answer) {
            Some(number) if number.abs() < LARGEST_ANSWER => Ok(Value::Number(number + 0.0)),
            Some(_) => Err(Refusal::new(message!(story_answer_too_large))),
            None => Err(Refusal::new(message!(story_answer_not_a_number))),
        },
        (answer, _) => Ok(Value::Text(known.respelt(answer))),
    }
}

/// A comma is refused, since it marks thousands in some languages and fractions in others.
fn read_number(answer: &str) -> Option<f64> {
    let ascii = |ch: char| match ch {
        '0'..='9' | '.' | '-' | '+' => Some(ch),
        '−' | '–' | '－' => Some('-'),
        '．' | '٫' => Some('.'),
        _ => ZEROS.iter().find_map(|zero| char::from_digit(u32::from(ch).checked_sub(u32::from(*zero))?, 10)),
    };
    talefold_core::decimal::parse(&answer.chars().map(ascii).collect::<Option<String>>()?)
}

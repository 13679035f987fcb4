//! Puts a typed line in one form, whichever keyboard it came from, and finds its words.

use regex_syntax::is_word_character;
use smallvec::SmallVec;
use talefold_core::name::is_invisible;
use talefold_core::spelling::{self, straight_quote};

/// The scripts that put no spaces between words: Thai and Lao, Myanmar, Khmer, and those of Japanese and Chinese.
const UNSPACED: [(char, char); 11] = [
    ('\u{E00}', '\u{EFF}'),
    ('\u{1000}', '\u{109F}'),
    ('\u{1780}', '\u{17FF}'),
    ('\u{3005}', '\u{3007}'),
    ('\u{3040}', '\u{312F}'),
    ('\u{31F0}', '\u{31FF}'),
    ('\u{3400}', '\u{4DBF}'),
    ('\u{4E00}', '\u{9FFF}'),
    ('\u{F900}', '\u{FAFF}'),
    ('\u{FF66}', '\u{FF9F}'),
    ('\u{20000}', '\u{3FFFF}'),
];

/// The one character that stands for all that keyboards type in its place.
pub(super) fn usual_form(character: char) -> char {
    match character {
        // Turkish has two letters I, and a capital does not say which was meant.
        'İ' => 'I',
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => ' ',
        // Input methods for Chinese and Japanese type wide letters and digits.
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        _ => straight_quote(character),
    }
}

fn is_unspaced(character: char) -> bool {
    character >= UNSPACED[0].0 && UNSPACED.iter().any(|(first, last)| (*first..=*last).contains(&character))
}

/// A regular expression for where a word may start or end, as [`words`] has it. The line's own ends count too, so
/// that a pattern may end in `。` or `？`.
pub(super) fn boundary() -> String {
    let class: String = UNSPACED.iter().flat_map(|(first, last)| [*first, '-', *last]).collect();
    format!(r"(?:\b|^|$|(?<=[{class}])|(?=[{class}]))")
}

/// Joins accents to their letters. It drops what cannot be seen, a second dot on an i, and the joiners and selectors
/// inside emoji, which the regex engine would take for letters.
pub(super) fn composed(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let (mut previous, mut follows_symbol) = (' ', false);
    let is_kept = |character: &char| {
        let is_stray = follows_symbol && matches!(character, '\u{200D}' | '\u{FE0E}' | '\u{FE0F}');
        follows_symbol = is_stray || !character.is_alphanumeric();
        let is_second_dot = std::mem::replace(&mut previous, *character) == 'i' && *character == '\u{307}';
        !is_stray && !is_second_dot && !is_invisible(*character)
    };
    spelling::composed(text).filter(is_kept).collect()
}

/// Where each word starts and ends.
type Words = SmallVec<[(usize, usize); 8]>;

/// In a script with no spaces, each letter counts as a word.
pub(super) fn words(text: &str) -> Words {
    if text.is_ascii() {
        return ascii_words(text);
    }
    let (mut words, mut was_unspaced) = (Words::new(), false);
    let is_letter =
        |character: char| character.is_ascii_alphanumeric() || (character >= '_' && is_word_character(character));
    for (at, character) in text.char_indices().filter(|(_, character)| is_letter(*character)) {
        let stands_alone = std::mem::replace(&mut was_unspaced, is_unspaced(character)) || was_unspaced;
        match words.last_mut() {
            Some((_, end)) if *end == at && !stands_alone => *end += character.len_utf8(),
            _ => words.push((at, at + character.len_utf8())),
        }
    }
    words
}

/// As [`words`], but quicker, for the most usual lines.
fn ascii_words(text: &str) -> Words {
    let (mut words, mut start) = (Words::new(), 0);
    for run in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_') {
        if !run.is_empty() {
            words.push((start, start + run.len()));
        }
        start += run.len() + 1;
    }
    words
}

/// A line in upper case, with each character in its usual form.
pub(crate) struct NormalisedLine {
    /// With single spaces, and none at its ends.
    pub(super) text: String,
    /// With its spaces as they were typed, if that differs.
    pub(super) as_spaced: Option<String>,
    pub(super) words: Words,
    pub(super) has_unspaced: bool,
}

impl NormalisedLine {
    pub(crate) fn of(line: &str) -> NormalisedLine {
        let upper: String = match line.is_ascii() {
            true => line.to_ascii_uppercase(),
            false => composed(line).to_uppercase().chars().map(usual_form).collect(),
        };
        let is_tidy =
            upper.trim() == upper && !upper.as_bytes().windows(2).any(|pair| matches!(pair, [b' ', b' '] | [b'\t', _]));
        let (text, as_spaced) =
            if is_tidy { (upper, None) } else { (upper.split_whitespace().collect::<Vec<_>>().join(" "), Some(upper)) };
        NormalisedLine {
            words: words(&text),
            has_unspaced: !text.is_ascii() && text.chars().any(is_unspaced),
            text,
            as_spaced,
        }
    }

    /// Its words alone, with a space between each and the next.
    pub(crate) fn joined_words(&self) -> String {
        let mut joined = String::with_capacity(self.text.len());
        for (start, end) in &self.words {
            joined.push_str(if joined.is_empty() { "" } else { " " });
            joined.push_str(&self.text[*start..*end]);
        }
        joined
    }

    /// Each run of up to `most` words.
    pub(crate) fn runs(&self, most: usize) -> impl Iterator<Item = &str> {
        self.words.iter().enumerate().flat_map(move |(first, (start, _))| {
            self.words[first..].iter().take(most).map(|(_, end)| &self.text[*start..*end])
        })
    }
}

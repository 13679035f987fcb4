//! Matches a typed line against patterns.
//!
//! Both are put in the normal form that `line` gives, and a pattern P matches if `\b(P)\b` is found in the line. Most
//! patterns are plain words, so a scene keeps those in a table and looks up each run of the line's words. Only the rest
//! go to the regex engine.

mod examples;
mod java;
mod line;

use std::sync::{Arc, OnceLock};

pub(crate) use examples::Examples;
use fancy_regex::{Regex, RegexBuilder};
pub(crate) use line::NormalisedLine;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use talefold_messages::{Message, message};

/// Backtracking steps that one pattern may take on one line, after which it counts as not matching.
const BACKTRACK_LIMIT: usize = 500_000;
/// After this many patterns have run out of steps on one line, the rest of its regular expressions are not tried.
const MOST_OVERRUNS: u32 = 8;
/// In bytes. Looking ahead from every place in a longer line takes too long, so only plain words match it.
const LONGEST_SEARCHED: usize = 10_000;
/// In words. A longer plain pattern is left to the regex engine, so that a line has few runs to look up.
const LONGEST_PLAIN: usize = 8;

/// The weight of a pattern that is about as large as the regex engine will build.
const HEAVIEST: u32 = 2_500;

/// A pattern that needs the regex engine.
#[derive(Debug)]
pub(crate) struct Pattern {
    translated: String,
    /// Compiled when a line first reaches it, since an adventure has hundreds and should open at once.
    regex: OnceLock<Option<Regex>>,
    /// The same, for a line in a script that has no spaces. It is slower.
    unspaced_regex: OnceLock<Option<Regex>>,
    /// It asks for spaces that a line loses when it is tidied, so it is also tried on them as they were typed.
    counts_spaces: bool,
}

impl Pattern {
    pub(crate) fn hint() -> Message {
        message!(adventure_pattern_hint)
    }

    /// The error says what is wrong, as a clause.
    pub(crate) fn new(written: &str) -> Result<Pattern, Message> {
        let java::Translation { regex, needs_compiling, .. } = java::translate(&line::composed(written))?;
        let counts_spaces = counts_spaces(written);
        let pattern =
            Pattern { translated: regex, regex: OnceLock::new(), unspaced_regex: OnceLock::new(), counts_spaces };
        if needs_compiling && pattern.regex().is_none() {
            return Err(message!(adventure_pattern_unusable));
        }
        Ok(pattern)
    }

    /// Roughly the memory that it will take, in ordinary patterns. A class of all the world's letters is a large table.
    pub(crate) fn weight(written: &str) -> u32 {
        let repeats = java::translate(written).map_or(1, |translation| translation.repeats);
        let has_letters = [r"\w", r"\W", r"\p", r"\P"].iter().any(|class| written.contains(class));
        (if has_letters { repeats } else { repeats.div_ceil(50) }).min(HEAVIEST)
    }

    pub(crate) fn checked(written: &str) -> Result<(), Message> {
        Pattern::new(written)?.regex().map(|_| ()).ok_or_else(|| message!(adventure_pattern_too_large))
    }

    fn regex(&self) -> Option<&Regex> {
        self.regex.get_or_init(|| self.compile_between(r"\b")).as_ref()
    }

    fn compile_between(&self, boundary: &str) -> Option<Regex> {
        RegexBuilder::new(&[boundary, &self.translated, boundary].concat())
            .backtrack_limit(BACKTRACK_LIMIT)
            .build()
            .ok()
    }

    /// An error if it runs out of steps.
    fn is_in(&self, line: &NormalisedLine) -> Result<bool, fancy_regex::Error> {
        let unspaced_regex = line
            .has_unspaced
            .then(|| self.unspaced_regex.get_or_init(|| self.compile_between(&line::boundary())).as_ref());
        let Some(regex) = unspaced_regex.flatten().or_else(|| self.regex()) else { return Ok(false) };
        let as_spaced = line.as_spaced.as_deref().filter(|_| self.counts_spaces);
        Ok(regex.is_match(&line.text)? || as_spaced.map_or(Ok(false), |text| regex.is_match(text))?)
    }
}

fn counts_spaces(written: &str) -> bool {
    let spaced = written.replace(r"\s", " ").replace(r"\h", " ");
    ["  ", " {", "^ ", " $", "\t", r"\t"].iter().any(|spaces| spaced.contains(spaces))
}

/// The pattern in upper case, if it is words with nothing between them that the regex engine would read.
pub(crate) fn plain_words(written: &str) -> Option<String> {
    let is_plain = !written.contains(['\\', '.', '*', '+', '?', '(', ')', '[', '{', '|', '^', '$']);
    let upper = (is_plain && written.trim() == written).then(|| NormalisedLine::of(written))?;
    let (first, last) = (upper.words.first()?, upper.words.last()?);
    (first.0 == 0 && last.1 == upper.text.len() && upper.words.len() <= LONGEST_PLAIN).then_some(upper.text)
}

/// The patterns of one scene, each with the number of its rule. Add them in order.
#[derive(Debug, Default)]
pub(crate) struct Matcher {
    plain: FxHashMap<Box<str>, Vec<u32>>,
    most_words: usize,
    searched: Vec<(u32, Arc<Pattern>)>,
}

impl Matcher {
    pub(crate) fn add_words(&mut self, words: String, rule: u32) {
        self.most_words = self.most_words.max(line::words(&words).len());
        self.plain.entry(words.into()).or_default().push(rule);
    }

    /// Adds a command in its standard form, whose names may hold any marks.
    pub(crate) fn add_line(&mut self, line: &str, rule: u32) {
        let line = NormalisedLine::of(line);
        if let Some(((start, _), (_, end))) = line.words.first().zip(line.words.last()) {
            self.add_words(line.text[*start..*end].to_owned(), rule);
        }
    }

    pub(crate) fn add_pattern(&mut self, pattern: Arc<Pattern>, rule: u32) {
        self.searched.push((rule, pattern));
    }

    /// The rules that the line matches, in order. Regular expressions are tried only as far as the caller reads.
    pub(crate) fn matches<'a>(&'a self, line: &'a NormalisedLine) -> impl Iterator<Item = u32> + 'a {
        let mut by_words = SmallVec::<[&[u32]; 4]>::new();
        for rules in line.runs(self.most_words).filter_map(|run| self.plain.get(run)) {
            by_words.extend((!by_words.iter().any(|known| std::ptr::eq(*known, &rules[..]))).then_some(&rules[..]));
        }
        let is_searched = !line.words.is_empty() && line.text.len() <= LONGEST_SEARCHED;
        let (mut searched, mut overruns) = (if is_searched { &self.searched[..] } else { &[] }, 0);
        std::iter::from_fn(move || {
            let plain = by_words.iter().filter_map(|rules| rules.first()).min().copied();
            let mut sooner = searched.iter().take_while(|(rule, _)| plain.is_none_or(|plain| *rule < plain));
            let found = sooner.find(|(_, pattern)| {
                let result = (overruns < MOST_OVERRUNS).then(|| pattern.is_in(line));
                overruns += u32::from(matches!(result, Some(Err(_))));
                matches!(result, Some(Ok(true)))
            });
            let rule = found.map(|(rule, _)| *rule).or(plain)?;
            searched = &searched[searched.partition_point(|(earlier, _)| *earlier <= rule)..];
            by_words.iter_mut().for_each(|rules| *rules = &rules[rules.partition_point(|earlier| *earlier <= rule)..]);
            Some(rule)
        })
    }
}

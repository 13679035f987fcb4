//! Suggests what a line with a slip of spelling was meant to be.

use talefold_core::name::nearest_of;

use super::parser::{Parser, Reading};

/// In words. A longer line is no mere slip.
const LONGEST_MENDED: usize = 12;
/// In letters. Any two shorter words are nearly alike.
const SHORTEST_MENDED: usize = 3;

impl Parser<'_> {
    /// The line with each unknown word as the nearest known one, if it is then understood. Only standard words and what is
    /// in sight are offered, so that it gives nothing away.
    pub(crate) fn mended(&self, line: &str) -> Option<String> {
        let (view, vocabulary) = (self.view?, &self.world.vocabulary);
        let phrase = Some(vocabulary.phrase(line)).filter(|phrase| phrase.split(' ').count() <= LONGEST_MENDED)?;
        let things = view.in_sight().into_iter().flat_map(|thing| &self.world.thing(thing).keys);
        let exits = self.exits.iter().flat_map(|exit| exit.keys.iter().chain([&exit.destination]));
        let nouns = Vec::from_iter(things.chain(exits).flat_map(|key| key.split(' ')));
        let standard = Vec::from_iter(vocabulary.phrases.iter().flat_map(|phrase| phrase.split(' ')));
        let words = phrase.split(' ').enumerate().map(|(at, word)| {
            let is_known = standard.contains(&word) || nouns.contains(&word) || self.with_word(word).next().is_some();
            if is_known || word.chars().count() < SHORTEST_MENDED || self.is_described(word) {
                return word;
            }
            // Of two that are as near, a line's first word is likelier to be a verb.
            let [first, second] = if at == 0 { [&standard, &nouns] } else { [&nouns, &standard] };
            let near = || first.iter().chain(second).copied().filter(|known| is_slip(word, known));
            nearest_of(word, near().filter(|known| known.len() == word.len()).chain(near())).unwrap_or(word)
        });
        let mended = Vec::from_iter(words).join(" ");
        let is_understood = mended != phrase && !matches!(self.read(&mended), Reading::Unclear(_));
        is_understood.then(|| mended.to_lowercase())
    }
}

/// Fingers seldom miss the first letter unless they swap it, and a word that differs there is usually another word: "bake" is not "take".
fn is_slip(typed: &str, known: &str) -> bool {
    let [typed, known] = [typed, known].map(|word| [word.chars().next(), word.chars().nth(1)]);
    typed[0] == known[0] || typed == [known[1], known[0]]
}

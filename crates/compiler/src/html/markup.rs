//! Tells a card's markup from words that only look like it, and finds its pictures.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Tag, Token, tokens};

/// The tags that a card may have. `web/src/kinds/deck/sanitize.ts` takes out the rest.
pub const SHOWN_TAGS: &str = "a abbr b big blockquote br caption center cite code dd del div dl dt em figcaption figure \
                              font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark meter ol p pre q rp rt ruby s small span \
                              strong sub sup table tbody td tfoot th thead tr u ul";
/// The tags that need no end tag, and so are markup wherever they stand.
const UNPAIRED_TAGS: &str = "br col dd dt hr img li p td th tr wbr";
/// Words in angle brackets can hide a tag, so what is left is read again, up to this many times.
const MOST_READINGS: usize = 8;

#[derive(Default)]
pub struct Markup {
    /// The `src` of each `<img>`, and where it is.
    pub pictures: Vec<(String, Range<usize>)>,
    /// What a browser would take for a tag and drop, though it is words: `<sigh>`, `<a long pause>`, `x<y`. In order.
    pub words: Vec<Range<usize>>,
    /// The first true tag that a card cannot have.
    pub unshown: Option<(String, Range<usize>)>,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

impl Markup {
    pub fn of(html: &str) -> Markup {
        let (mut html, mut markup) = (html.to_owned(), Markup::default());
        for _ in 0..MOST_READINGS {
            let known = markup.words.len();
            markup.read(&html);
            if markup.words.len() == known {
                break;
            }
            markup.words[known..].iter().for_each(|words| html.replace_range(words.start..=words.start, " "));
        }
        markup.words.sort_unstable_by_key(|words| (words.start, words.end));
        markup
    }

    fn read(&mut self, html: &str) {
        let tokens = tokens(html);
        let tags = || tokens.iter().filter_map(|token| if let Token::Tag(tag) = token { Some(tag) } else { None });
        let mut counts = FxHashMap::<&str, [usize; 2]>::default();
        tags().for_each(|tag| counts.entry(&tag.name).or_default()[usize::from(tag.is_end)] += 1);
        let has_partner = |tag: &Tag| match counts[tag.name.as_str()] {
            [starts, _] if tag.is_end => starts > 0,
            // In `<I think> <i>so</i>`, the one end tag belongs to the bare start tag.
            [starts, ends] => ends > 0 && (tag.attributes.is_empty() || ends >= starts),
        };
        (self.pictures, self.unshown) = (Vec::new(), None);
        for token in &tokens {
            match token {
                Token::Broken(range) if html[range.clone()].starts_with('<') => self.words.push(range.clone()),
                // Which tag it is depends on a variable.
                Token::Tag(tag) if tag.name.contains('{') => {}
                Token::Tag(tag) if !has_partner(tag) && reads_as_words(tag) => self.words.push(tag.range.clone()),
                Token::Tag(tag) if tag.name == "img" => {
                    self.pictures.extend(tag.attribute("src").map(|src| (src.value.clone(), src.range.clone())))
                }
                Token::Tag(tag) if !is_among(SHOWN_TAGS, &tag.name) && self.unshown.is_none() => {
                    self.unshown = Some((tag.name.clone(), tag.range.clone()))
                }
                _ => {}
            }
        }
    }
}

/// For a tag that has no partner.
fn reads_as_words(tag: &Tag) -> bool {
    let is_plain = tag.attributes.iter().all(|attribute| attribute.value.is_empty() && !attribute.name.contains('{'));
    let is_bare_tag = tag.attributes.is_empty() && is_among(SHOWN_TAGS, &tag.name);
    let runs_into_tag = tag.attributes.iter().any(|attribute| attribute.name.starts_with('<'));
    let is_address = tag.name.ends_with(':');
    (is_plain || runs_into_tag || is_address) && !is_bare_tag && !is_among(UNPAIRED_TAGS, &tag.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_are_found_however_they_are_quoted() {
        let html =
            "é<IMG data-src=no SRC = 'a b.png'><img alt=\"2 > 1 src=no\" src=c&amp;d.png><!-- <img src=no> --><img>";
        let found = Markup::of(html).pictures;
        let found: Vec<_> = found.iter().map(|(src, range)| (src.as_str(), &html[range.clone()])).collect();
        assert_eq!(found, [("a b.png", "a b.png"), ("c&d.png", "c&amp;d.png")]);
    }

    #[test]
    fn words_are_told_from_tags() {
        let words = |html: &'static str| Vec::from_iter(Markup::of(html).words.into_iter().map(|range| &html[range]));
        assert_eq!(
            words("é <sigh> <a long pause> <b>so</b> </sarcasm> <Title> <nods/>").join(""),
            "<sigh><a long pause></sarcasm><Title><nods/>"
        );
        assert_eq!(words("<I think> <i>so</i> <a long pause> <a href=x>go</a>"), ["<I think>", "<a long pause>"]);
        assert_eq!(words("<https://example.org/?a=b>"), ["<https://example.org/?a=b>"]);
        assert_eq!(words("I </3 you"), ["</3 you"]);
        assert_eq!(words("<b>if</b> x<y"), ["<y"]);
        assert!(words("1 < 2 <3 <br> <p hidden>a <i>b <shout>c</shout> <a href=x>d <вздох>").is_empty());
        assert_eq!(Markup::of("x<y, <img src=a.png>").pictures.len(), 1);
    }
}

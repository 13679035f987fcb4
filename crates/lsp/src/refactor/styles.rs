//! What a style sheet says of the rest of a game: the files in its `url(…)`s, and the places and speakers in its selectors.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};
use talefold_compiler::index::Index;
use talefold_compiler::{Files, Snippet, Sources};
use talefold_core::quote;
use talefold_export::load_style;

use super::plan::text_in;
use super::uses::{PathUse, Spelling};
use crate::position::{Site, TextEdit};

const DEEPEST: usize = 50;

pub(super) fn paths_in(path: &str, files: &dyn Files) -> Vec<PathUse> {
    let mut index = Index::default();
    let mut loader = talefold_project::loader(files).indexing(&mut index);
    load_style(path, &mut loader);
    loader.finish();
    let uses = index.mentions.iter().map(|mention| {
        let written = index.sources.snippet(mention.span).text;
        let suffix = written.find(['?', '#']).map_or("", |at| written[at..].trim_end_matches([')', '"', '\'', ' ']));
        let (site, target) = (Site::of(&index.sources, mention.span), index.symbols[mention.symbol].name.clone());
        PathUse { site, target, spelling: Spelling::Url { suffix: suffix.to_owned() } }
    });
    uses.collect()
}

/// One `[data-at…]` or `[data-speaker…]`.
struct Selector {
    whole: Range<usize>,
    value_at: Range<usize>,
    value: String,
    /// `=`, or the mark before it.
    operator: char,
    ignores_case: bool,
}

impl Selector {
    fn matches(&self, name: &str) -> bool {
        let fold = |text: &str| if self.ignores_case { text.to_ascii_lowercase() } else { text.to_owned() };
        let (name, value) = (fold(name), fold(&self.value));
        match self.operator {
            '^' => name.starts_with(&value),
            '$' => name.ends_with(&value),
            '*' => name.contains(&value),
            '~' => name.split_whitespace().any(|word| word == value),
            '|' => name == value || name.starts_with(&format!("{value}-")),
            _ => name == value,
        }
    }

    fn read(inside: &mut Parser, attribute: &str) -> Option<Selector> {
        inside.expect_ident_matching(attribute).ok()?;
        let operator = match inside.next().ok()? {
            Token::Delim('=') => '=',
            Token::PrefixMatch => '^',
            Token::SuffixMatch => '$',
            Token::SubstringMatch => '*',
            Token::IncludeMatch => '~',
            Token::DashMatch => '|',
            _ => return None,
        };
        inside.skip_whitespace();
        let start = inside.position().byte_index();
        let value = inside.expect_ident_or_string().ok()?.to_string();
        let value_at = start..inside.position().byte_index();
        let ignores_case = inside.expect_ident_matching("i").is_ok();
        Some(Selector { whole: 0..0, value_at, value, operator, ignores_case })
    }
}

fn find_selectors(parser: &mut Parser, attribute: &str, depth: usize, found: &mut Vec<Selector>) {
    loop {
        let start = parser.position().byte_index();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return };
        let mut selector = None;
        if matches!(
            token,
            Token::SquareBracketBlock | Token::Function(_) | Token::CurlyBracketBlock | Token::ParenthesisBlock
        ) {
            let search = |inside: &mut Parser| {
                match token {
                    Token::SquareBracketBlock => selector = Selector::read(inside, attribute),
                    _ if depth < DEEPEST => find_selectors(inside, attribute, depth + 1, found),
                    _ => {}
                }
                Ok::<_, ParseError<()>>(())
            };
            parser.parse_nested_block(search).ok();
        }
        found.extend(selector.map(|selector| Selector { whole: start..parser.position().byte_index(), ..selector }));
    }
}

/// Makes each rule for `old` in this attribute apply to `new`. With `is_still_used`, another place is called `old` too.
pub(super) fn rename_value(
    path: &str,
    files: &dyn Files,
    attribute: &str,
    [old, new]: [&str; 2],
    is_still_used: bool,
) -> Result<Vec<TextEdit>, String> {
    let mut sources = Sources::default();
    let (file, text) = sources.add(path, text_in(files, path).unwrap_or_default());
    let (source, mut selectors, mut quoted) = (Snippet::whole(file, &text), Vec::new(), String::new());
    find_selectors(&mut Parser::new(&text), attribute, 0, &mut selectors);
    cssparser::serialize_string(new, &mut quoted).ok();
    let edit = |range: &Range<usize>, text| TextEdit { site: Site::of(&sources, source.span_of(range.clone())), text };
    let changed = selectors.iter().filter(|selector| selector.matches(old) != selector.matches(new));
    let edits = changed.map(|selector| match selector.operator {
        _ if selector.matches(new) => {
            let line = sources.line(source.span_of(selector.whole.clone()));
            Err(format!("the rule on line {line} of {} would then apply to it", quote(path)))
        }
        '=' if !is_still_used => Ok(edit(&selector.value_at, quoted.clone())),
        _ => Ok(edit(&selector.whole, format!(":is({}, [{attribute}={quoted}])", &text[selector.whole.clone()]))),
    });
    edits.collect()
}

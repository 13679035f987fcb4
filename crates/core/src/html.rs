//! The little that the engine needs to know of HTML. Making it safe to show is the browser view's job.

use std::ops::Range;

pub fn push_escaped(out: &mut String, text: &str) {
    for mark in text.chars() {
        match mark {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            _ => out.push(mark),
        }
    }
}

/// Each tag's place, from `<` to just past `>`. A `<` that no name follows is text.
fn tags(html: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let opens = |at: &usize| {
            html[at + 1..].starts_with(|mark: char| mark.is_ascii_alphabetic() || matches!(mark, '/' | '!'))
        };
        let start = html[from..].match_indices('<').map(|(at, _)| from + at).find(opens)?;
        from = start + html[start..].find('>')? + 1;
        Some(start..from)
    })
}

/// The name of a tag in lower case, with `/` before it if it closes.
fn tag_name(tag: &str) -> String {
    let length = tag[2..].find(|mark: char| !mark.is_ascii_alphanumeric()).unwrap_or(0);
    tag[1..2 + length].to_ascii_lowercase()
}

/// Where the `src` of each `<img>` is.
pub fn picture_sources(html: &str) -> impl Iterator<Item = Range<usize>> {
    tags(html).filter(|tag| tag_name(&html[tag.clone()]) == "img").filter_map(|tag| {
        let lower = html[tag.clone()].to_ascii_lowercase();
        let is_attribute = |(at, _): &(usize, &str)| lower[..*at].ends_with(char::is_whitespace);
        let value = lower
            .match_indices("src")
            .filter(is_attribute)
            .find_map(|(at, _)| lower[at + 3..].trim_start().strip_prefix('='))?
            .trim_start();
        let quote = value.chars().next().filter(|mark| matches!(mark, '"' | '\''));
        let value = &value[quote.map_or(0, char::len_utf8)..];
        let length =
            value.find(|mark: char| quote.map_or(mark.is_whitespace() || mark == '>', |quote| mark == quote))?;
        Some(tag.end - value.len()..tag.end - value.len() + length)
    })
}

/// The words, a paragraph at a time, for a terminal or a report.
pub fn paragraphs(html: &str) -> Vec<String> {
    let (mut text, mut copied, mut is_hidden) = (String::new(), 0, false);
    for tag in tags(html).chain(std::iter::once(html.len()..html.len())) {
        if !is_hidden {
            text.push_str(&html[copied..tag.start]);
        }
        copied = tag.end;
        let written = &html[tag];
        let name = if written.is_empty() { String::new() } else { tag_name(written) };
        match name.trim_start_matches('/') {
            "script" | "style" => is_hidden = !name.starts_with('/'),
            "li" if name == "li" => text.push_str(if written.contains("done") { "\n✓ " } else { "\n• " }),
            "p" | "br" | "div" | "li" | "tr" | "hr" | "h1" | "h2" | "h3" | "h4" | "blockquote" => text.push('\n'),
            "td" | "th" => text.push(' '),
            _ => {}
        }
    }
    let lines = text.lines().map(|line| unescape(&line.split_whitespace().collect::<Vec<_>>().join(" ")));
    lines.filter(|line| !line.is_empty()).collect()
}

const ENTITIES: [(&str, char); 14] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", '\u{A0}'),
    ("mdash", '—'),
    ("ndash", '–'),
    ("hellip", '…'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ldquo", '“'),
    ("rdquo", '”'),
    ("pound", '£'),
];

pub fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let entity = piece.split_once(';').and_then(|(name, rest)| {
            let mark = match name.strip_prefix('#') {
                Some(hex) if hex.starts_with(['x', 'X']) => char::from_u32(u32::from_str_radix(&hex[1..], 16).ok()?),
                Some(decimal) => char::from_u32(decimal.parse().ok()?),
                None => ENTITIES.iter().find(|(known, _)| *known == name).map(|(_, mark)| *mark),
            };
            Some((mark?, rest))
        });
        let (mark, rest) = entity.unwrap_or(('&', piece));
        plain.push(mark);
        plain.push_str(rest);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_among_tags() {
        let html =
            "<h3>Tom &amp; Zo&#235;</h3><p>1 < 2,  <b>so</b> &c.<br/>Go<script>no</script></p><ul><li class='done'>Won";
        assert_eq!(paragraphs(html), ["Tom & Zoë", "1 < 2, so &c.", "Go", "✓ Won"]);
    }

    #[test]
    fn pictures_are_found_however_they_are_quoted() {
        let html = "é<IMG data-src=no SRC = 'a b.png'><img alt=\"x\" src=c.png><image src=no><img>";
        assert_eq!(picture_sources(html).map(|range| &html[range]).collect::<Vec<_>>(), ["a b.png", "c.png"]);
    }
}

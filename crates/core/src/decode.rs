//! Turns a file's bytes into text, however an editor saved them.
//!
//! Written by hand because the browser needs it too, and an encoding library brings every code page with it.

/// Why a file cannot be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotText {
    /// A zip, as `.docx` and `.odt` documents are.
    Document,
    RichText,
    Binary,
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. Lines end in `\n`.
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    let mut text = match bytes.as_slice() {
        [b'P', b'K', 3, 4, ..] => return Err(NotText::Document),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(NotText::RichText),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        all if all.contains(&0) => unmarked_utf16(all).ok_or(NotText::Binary)?,
        _ => String::from_utf8(bytes).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    // Old Windows programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1A}').len());
    if looks_binary(&text) {
        return Err(NotText::Binary);
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

/// Turns tabs and pasted no-break spaces into spaces, but for those that French sets beside its punctuation.
pub fn tidy_spaces(text: String) -> String {
    if !text.contains('\t') && !text.contains('\u{A0}') {
        return text;
    }
    let mut tidied = String::with_capacity(text.len());
    for (at, mark) in text.char_indices() {
        let is_french = || tidied.ends_with('«') || text[at + mark.len_utf8()..].starts_with(['»', '!', '?', ':', ';']);
        tidied.push(if mark == '\t' || (mark == '\u{A0}' && !is_french()) { ' ' } else { mark });
    }
    tidied
}

fn looks_binary(text: &str) -> bool {
    let is_control = |byte: &u8| *byte < b' ' && !(b'\t'..=b'\r').contains(byte);
    let sample = &text.as_bytes()[..text.len().min(4096)];
    text.contains('\0') || sample.iter().filter(|byte| is_control(byte)).count() > 2 + sample.len() / 50
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Spaces, line ends and marks put zero bytes on one side of each pair, in any script.
fn unmarked_utf16(bytes: &[u8]) -> Option<String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    let one_sided = first.max(second) > 4 * first.min(second) && first.max(second) * 20 > pairs.len();
    (odd.is_empty() && one_sided)
        .then(|| utf16(bytes, if second > first { u16::from_le_bytes } else { u16::from_be_bytes }))
}

/// Decides line by line, because pasting between editors leaves files with both encodings in them.
fn mixed(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        let sound = line.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|mark| !mark.is_ascii()).count();
        if sound > line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum() {
            for chunk in line.utf8_chunks() {
                text.extend(chunk.valid().chars().chain(chunk.invalid().iter().map(|byte| windows_1252(*byte))));
            }
        } else {
            text.extend(line.iter().map(|byte| windows_1252(*byte)));
        }
    }
    text
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into())).unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_both_encodings_keeps_each_line() {
        let bytes = ["café\n".as_bytes(), b"\x93caf\xE9\x94 \x9F"].concat();
        assert_eq!(decode(bytes).unwrap(), "café\n“café” Ÿ");
        assert_eq!(decode(["“Hi” é".as_bytes(), b"\x92"].concat()).unwrap(), "“Hi” é’");
    }

    #[test]
    fn utf16_without_a_mark_is_recognised_in_any_script() {
        let text = "<Начало>\nПривет, мир.\n!END!\n";
        assert_eq!(decode(text.encode_utf16().flat_map(u16::to_le_bytes).collect()).unwrap(), text);
        assert_eq!(decode(text.encode_utf16().flat_map(u16::to_be_bytes).collect()).unwrap(), text);
    }

    #[test]
    fn other_files_are_told_apart() {
        assert_eq!(decode(b"PK\x03\x04word".to_vec()), Err(NotText::Document));
        assert_eq!(decode(b"{\\rtf1 hi}".to_vec()), Err(NotText::RichText));
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec()), Err(NotText::Binary));
        assert_eq!(decode((1..=255).collect()), Err(NotText::Binary));
    }
}

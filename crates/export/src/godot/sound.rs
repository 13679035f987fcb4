//! Music and sounds. Godot plays Ogg Vorbis, MP3, and WAV with a plain header.

use std::io::Cursor;

use talefold_core::media::has_ending;

use super::prepared::{Loss, Prepared};

const SAVE_AS_VORBIS: &str = "Save it as Ogg Vorbis, which Audacity can do.";
const UNREADABLE: Loss = Loss::new("Godot plays no AAC, FLAC or damaged sound, so it cannot play", SAVE_AS_VORBIS);
const NOT_VORBIS: Loss =
    Loss::new("Godot plays only plain Vorbis from an Ogg file, and not Opus, so it cannot play", SAVE_AS_VORBIS);
const ODD_WAV: Loss = Loss::new(
    "Godot plays a WAV only if it is whole, uncompressed, and mono or stereo, so it cannot play",
    SAVE_AS_VORBIS,
);

/// The codes for a WAV's samples. An extensible header holds the real code further on.
const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;

pub(super) fn prepare(path: &str, content: &[u8]) -> Prepared {
    let fit = |extension, converted| Prepared { converted, extension: Some(extension), losses: Vec::new() };
    let lost = |loss| Prepared { losses: vec![loss], ..Prepared::default() };
    match infer::get(content).map(|kind| kind.extension()) {
        Some("wav") => with_plain_header(content).map_or_else(|| lost(ODD_WAV), |wav| fit("wav", Some(wav))),
        Some("ogg") if is_vorbis(content) => fit("ogg", None),
        Some("ogg" | "opus") => lost(NOT_VORBIS),
        Some("mp3") => fit("mp3", None),
        // An MP3 need have no mark at its start.
        None if has_ending(path, "mp3") && !content.is_empty() => fit("mp3", None),
        _ => lost(UNREADABLE),
    }
}

fn is_vorbis(ogg: &[u8]) -> bool {
    let first = ogg::PacketReader::new(Cursor::new(ogg)).read_packet_expected();
    first.is_ok_and(|packet| packet.data.starts_with(b"\x01vorbis"))
}

/// The same samples, under a header that Godot reads. It refuses the extensible one that most 24-bit files have. A file
/// that was written to a pipe claims more samples than it has, which crashes Godot 3's editor.
fn with_plain_header(wav: &[u8]) -> Option<Vec<u8>> {
    let (mut wav, mut at, mut has_format) = (wav.to_vec(), 12, false);
    loop {
        let (head, rest) = wav.get_mut(at..)?.split_at_mut_checked(8)?;
        let length = (u32::from_le_bytes(head[4..].try_into().ok()?) as usize).min(rest.len());
        match &head[..4] {
            b"fmt " => {
                let field = |at: usize| Some(u16::from_le_bytes(*rest[..length].get(at..)?.first_chunk()?));
                let code = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
                let (channels, bits) = (field(2)?, field(14)?);
                has_format = matches!((code, channels, bits), (PCM, 1 | 2, 8 | 16 | 24 | 32) | (FLOAT, 1 | 2, 32 | 64));
                rest[..2].copy_from_slice(&code.to_le_bytes());
            }
            b"data" => {
                head[4..].copy_from_slice(&(length as u32).to_le_bytes());
                return has_format.then_some(wav);
            }
            _ => {}
        }
        at += 8 + length + length % 2;
    }
}

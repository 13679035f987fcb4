//! A short hash that is the same on every platform and in every release.

/// 64-bit FNV-1a over the pieces. It tells edits apart; it is no defence against forgery.
pub fn fingerprint<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    pieces.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, piece| mix(piece.iter().fold(hash, mix), &0xFF))
}

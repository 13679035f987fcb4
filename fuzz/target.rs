//! The program that cargo-fuzz runs. `TALEFOLD_READER` names the reader.
#![no_main]

#[path = "../tests/suite/laws.rs"]
mod laws;
#[allow(dead_code)]
mod readers;

use std::sync::LazyLock;

static READER: LazyLock<readers::Reader> = LazyLock::new(|| {
    let wanted = std::env::var("TALEFOLD_READER").unwrap_or_default();
    readers::READERS.iter().find(|(name, _)| *name == wanted).expect("TALEFOLD_READER must name a reader").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));

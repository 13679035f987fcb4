//! What an adventure and its files are called.

use talefold_compiler::is_reserved;
use talefold_core::media::has_ending;
use talefold_core::name::key;
use talefold_messages::{Message, message};

/// With the endings that are put on it, a name must fit in the 255 bytes that a file's may have.
const LONGEST: usize = 200;

/// What follows an adventure's name in the name of its story file.
pub const ADVENTURE_ENDING: &str = "_world.txt";
/// Of the file that has an adventure's things and exits.
pub const WORLD_ENDING: &str = ".world";
/// Of the file that a whole adventure is shared in.
pub const ZIP_ENDING: &str = "zip";

/// The adventure's name, if the path is that of a story file.
pub fn adventure_of(path: &str) -> Option<&str> {
    let file = path.rsplit('/').next()?;
    let (name, ending) = file.split_at_checked(file.len().checked_sub(ADVENTURE_ENDING.len())?)?;
    (ending.eq_ignore_ascii_case(ADVENTURE_ENDING) && !name.starts_with('.')).then_some(name)
}

pub fn is_world_file(path: &str) -> bool {
    has_ending(path, &WORLD_ENDING[1..])
}

pub fn story_file(adventure: &str) -> String {
    format!("{adventure}{ADVENTURE_ENDING}")
}

/// Refuses a name that would not be a plain file name on every system.
pub fn check(name: &str) -> Result<(), Message> {
    if name.contains(|character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character)) {
        Err(message!(adventure_name_has_marks))
    } else if name.is_empty() || name.starts_with(['.', ' ']) || name.ends_with(['.', ' ']) {
        Err(message!(adventure_name_has_dot_or_space))
    } else if name.len() > LONGEST {
        Err(message!(adventure_name_too_long))
    } else if is_reserved(name) {
        Err(message!(adventure_name_reserved))
    } else {
        Ok(())
    }
}

/// Ignores letter case, as the disks of Windows and macOS do.
pub fn is_taken(name: &str, names: &[String]) -> bool {
    let wanted = key(name);
    names.iter().any(|taken| key(taken) == wanted)
}

/// The first of `NAME_v2`, `NAME_v3`… that is free. A name that ends so already counts on from there.
pub fn next_version(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let versioned = name.rsplit_once("_v").filter(|(_, digits)| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let versioned = versioned.and_then(|(stem, digits)| Some((stem, digits.parse::<u32>().ok()?)));
    let (stem, version) = versioned.unwrap_or((name, 1));
    let mut versions = (u64::from(version) + 1..).map(|version| format!("{stem}_v{version}"));
    versions.find(|name| !is_taken(name)).unwrap_or_default()
}

//! Small helpers for saves.
//!
//! Saves are read and written through `serde_json::Value` by hand, because each derived reader adds kilobytes to every
//! player's download.

pub use serde_json::{Map, Value as Json};

/// An object of the fields that are not null.
pub fn object<const N: usize>(fields: [(&str, Json); N]) -> Json {
    map(fields.into_iter().filter(|(_, value)| !value.is_null()))
}

/// An object of these entries. Collecting a `Map` would bring a sorting routine with it.
pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
    let mut map = Map::new();
    for (key, value) in entries {
        map.insert(key.to_owned(), value);
    }
    Json::Object(map)
}

pub fn count(json: &Json) -> Option<u32> {
    json.as_u64()?.try_into().ok()
}

/// Reads each item of a list; `None` if it is no list, or an item cannot be read.
pub fn list<'a, T>(json: &'a Json, read: impl FnMut(&'a Json) -> Option<T>) -> Option<Vec<T>> {
    json.as_array()?.iter().map(read).collect()
}

/// Reads a field that may be left out; `None` if it is there but cannot be read.
pub fn optional<'a, T>(json: &'a Json, read: impl FnOnce(&'a Json) -> Option<T>) -> Option<Option<T>> {
    if json.is_null() { Some(None) } else { read(json).map(Some) }
}

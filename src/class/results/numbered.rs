//! Reads JSON that gives the number of its format.

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub const LATER_FORMAT: &str = "it is of a later format. Use a newer gridjudge";

pub enum Unreadable {
    LaterFormat,
    Damaged(serde_json::Error),
}

/// All that a later format is sure to have.
#[derive(Deserialize)]
struct Numbered {
    format: u32,
}

pub fn format_of(bytes: &[u8]) -> Option<u32> {
    serde_json::from_slice(bytes).ok().map(|Numbered { format }| format)
}

pub fn read<T: DeserializeOwned>(
    bytes: &[u8],
    newest: u32,
    own_format: fn(&T) -> u32,
) -> Result<T, Unreadable> {
    let read = serde_json::from_slice(bytes);
    match read.as_ref().ok().map(own_format).or_else(|| format_of(bytes)) {
        Some(format) if format > newest => Err(Unreadable::LaterFormat),
        _ => read.map_err(Unreadable::Damaged),
    }
}

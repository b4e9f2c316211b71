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

pub fn read<T: DeserializeOwned>(
    bytes: &[u8],
    newest: u32,
    format_of: fn(&T) -> u32,
) -> Result<T, Unreadable> {
    let read = serde_json::from_slice(bytes);
    let format = read.as_ref().map(format_of).or_else(|_| {
        serde_json::from_slice(bytes).map(|Numbered { format }| format)
    });
    match format {
        Ok(format) if format > newest => Err(Unreadable::LaterFormat),
        _ => read.map_err(Unreadable::Damaged),
    }
}

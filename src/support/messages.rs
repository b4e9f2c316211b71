//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::Catalogued;

/// Something that was read, but perhaps not as it was meant.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Warning<'a> {
    AssumedEncoding { file: &'a str, encoding: &'a str },
}

impl Catalogued for Warning<'_> {}

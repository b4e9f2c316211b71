//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::Catalogued;

/// How an exercise of a sheet was looked for in an upload.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Search<'a> {
    NotHandedIn { wanted: &'a str },
    MayBeUnmatched { wanted: &'a str, paths: Vec<&'a str> },
    SeveralMatch { wanted: &'a str, paths: Vec<&'a str> },
    TakenFor { path: &'a str, wanted: &'a str },
    MayBeMeant { path: &'a str, taken: &'a str },
    MayBeForAnother { taken: &'a str, wanted: &'a str },
}

impl Catalogued for Search<'_> {}

//! The times in Gradescope's `submission_metadata.json`.

use std::path::Path;

use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::export::error::{ExportError, Result};
use crate::support::moment::Moment;
use crate::support::text;
use crate::upload;

/// It holds the results of every earlier submission too.
const LARGEST: u64 = 128 << 20;

#[derive(Deserialize)]
pub struct Metadata {
    /// A rerun happens later, but keeps this.
    pub created_at: Moment,
    #[serde(default)]
    assignment: Option<Dates>,
    #[serde(default)]
    users: Vec<User>,
}

#[derive(Deserialize)]
struct User {
    assignment: Option<Dates>,
}

#[derive(Deserialize)]
struct Dates {
    due_date: Option<Moment>,
}

impl Metadata {
    pub fn read(path: &Path) -> Result<Metadata> {
        let bytes = upload::read_at_most(path, LARGEST)?.unwrap_or_default();
        serde_json::from_str(&text::decode(&bytes)).map_err(|cause| {
            ExportError::Usage(format!(
                "{}: {cause}. Give Gradescope's submission_metadata.json, of \
                 at most {} MB",
                path.display(),
                LARGEST >> 20
            ))
        })
    }

    /// The latest of the submitters' own, so an extension is for the group.
    pub fn deadline(&self) -> Option<&Moment> {
        let general =
            self.assignment.as_ref().and_then(|it| it.due_date.as_ref());
        let own = self.users.iter().filter_map(|user| {
            user.assignment
                .as_ref()
                .and_then(|it| it.due_date.as_ref())
                .or(general)
        });
        own.max_by_key(|it| it.resolve(&TimeZone::UTC).ok()).or(general)
    }
}

//! Grades a whole class. A download, a roster and a gradebook say who handed
//! in what; a run turns that into results; and results are published.

pub mod address;
pub mod cache;
pub mod causes;
mod choice;
pub mod cohort;
mod dates;
pub mod disputed;
mod download;
mod error;
pub mod feedback;
pub mod gradebook;
pub mod marking;
pub mod marks;
mod messages;
mod opinions;
pub mod out;
pub mod outdated;
pub mod publish;
pub mod regrade;
mod request;
pub mod results;
mod roster;
mod run;
pub mod spreadsheet;
pub mod standing;
mod teacher_files;
pub mod works;

pub use cache::Cache;
pub use download::Download;
pub use error::ClassError;
pub use gradebook::Gradebook;
pub use out::{Claim, Class};
pub use request::Request;
pub use results::{Results, Shard};
pub use standing::{Overview, Standing, State};
pub use teacher_files::{GradebookFile, Publishing, TeacherFiles};

/// A notice that names some students or files, if there are any.
pub fn naming(
    what: &str,
    names: impl IntoIterator<Item = impl ToString>,
) -> Option<String> {
    let names = Vec::from_iter(names.into_iter().map(|name| name.to_string()));
    (!names.is_empty()).then(|| format!("{what}: {}.", names.join("; ")))
}

/// As a whole file, for a platform or a script.
pub fn pretty_json(value: impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(&value);
    json.expect("it has only string keys") + "\n"
}

/// `None` if there are several, since any of them could be the wrong one.
fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

#[cfg(test)]
mod properties;

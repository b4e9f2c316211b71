//! Grades a whole class. A download, a roster and a gradebook say who handed
//! in what; a run turns that into results; and results are published.

pub mod cache;
mod choice;
pub mod cohort;
mod download;
pub mod feedback;
pub mod gradebook;
pub mod marks;
pub mod out;
pub mod results;
mod roster;
mod run;
pub mod sheet;
pub mod standing;
pub mod works;

use std::path::PathBuf;

pub use cache::{Cache, compiler_identity, digest, file_digest};
pub use cohort::Cohort;
pub use download::Download;
pub use gradebook::{Columns, Exercise, Gradebook};
pub use marks::Marks;
pub use out::{Claim, Class, refuse_to_overwrite};
pub use results::{Outcome, Results, Setting, Shard};
pub use roster::Roster;
pub use run::Run;
pub use standing::{Overview, Standing, State};

/// Something wrong with what the teacher gave, as opposed to one upload.
#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
    #[error("{}:{line}: {problem}", path.display())]
    Line { path: PathBuf, line: u64, problem: String },
}

impl ClassError {
    pub fn about(
        path: impl Into<PathBuf>,
        problem: impl ToString,
    ) -> ClassError {
        ClassError::File { path: path.into(), problem: problem.to_string() }
    }
}

/// A notice that names some students or files, if there are any.
pub fn naming(
    what: &str,
    names: impl IntoIterator<Item = String>,
) -> Option<String> {
    let names: Vec<String> = names.into_iter().collect();
    (!names.is_empty()).then(|| format!("{what}: {}.", names.join("; ")))
}

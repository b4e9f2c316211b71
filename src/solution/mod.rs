//! Finds the solution in an upload and builds it, in whichever language.

mod messages;
mod rivals;
pub mod shares;
mod spares;

use crate::assignment::Assignment;
use crate::language::build::Build;
use crate::language::{self, Solution, SolutionError};
use crate::process::program::Trust;
use crate::support::text::{assumed_encoding, escape_line};
use crate::upload::{Saved, Upload, UploadError};

impl Solution {
    /// Where the assignment leaves the language open, the upload decides it.
    pub fn find(
        upload: &Upload,
        assignment: &Assignment,
    ) -> Result<Solution, UploadError> {
        let language = (assignment.config.language())
            .unwrap_or_else(|| language::of_upload(upload));
        let mut solution = language.find(upload, &assignment.task())?;
        let main = solution.units.first().map(String::as_str);
        solution.name = assignment.printed_name(main);
        solution.rivals = rivals::of(&solution, upload, assignment);
        Ok(solution)
    }

    /// With the notes that a student gets on it.
    pub fn build(
        &self,
        assignment: &Assignment,
        trust: Trust,
    ) -> Result<Build, SolutionError> {
        let mut build = self.language.build(self, &assignment.task(), trust)?;
        let provided = assignment.provided.iter();
        build.provided = provided.map(|file| file.path.clone()).collect();
        let own = self.own_files().into_iter();
        let assumed = own.filter(|file| file.saved == Saved::InAssumedEncoding);
        build.notes.extend(
            assumed.map(|file| assumed_encoding(escape_line(&file.path))),
        );
        build.notes.extend(build.note_on_warnings());
        Ok(build)
    }
}

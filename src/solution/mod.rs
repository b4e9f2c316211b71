//! Finds the solution in an upload, and builds it.

pub mod highlight;
pub mod rivals;

use crate::assignment::{Assignment, Language};
use crate::language::Solution;
use crate::upload::{Upload, UploadError};

impl Solution {
    pub fn find(
        upload: &Upload,
        assignment: &Assignment,
    ) -> Result<Solution, UploadError> {
        let language = Language::of_upload(upload, assignment);
        let mut solution = language.find(upload, assignment)?;
        let main = solution.units.first().map(String::as_str);
        solution.name = assignment.printed_name(main);
        solution.rivals = rivals::of(&solution, upload, assignment);
        Ok(solution)
    }
}

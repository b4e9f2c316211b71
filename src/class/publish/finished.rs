//! What publishing hands over to be worded and written.

use std::collections::BTreeMap;

use crate::class::causes::Shared;
use crate::class::cohort::Platform;
use crate::class::error::Result;
use crate::class::feedback::Feedback;
use crate::class::gradebook::Filled;
use crate::class::regrade::Regrade;
use crate::class::results::Shard;
use crate::class::standing::{Overview, Standing};
use crate::similarity::Comparison;

/// Each file's name, and what is in it.
pub type Files = BTreeMap<String, String>;

/// Gets the students one at a time, so that only one's feedback is in memory,
/// and then the class.
pub trait Writer {
    /// Writes the student's own files, and adds the words to their row.
    fn student(
        &mut self,
        standing: &mut Standing,
        feedback: &Feedback,
        delivery: Delivery,
    ) -> Result<()>;

    fn class(self, class: &FinishedClass) -> Result<Files>;
}

/// How a student's feedback goes back to the platform.
#[derive(Default)]
pub struct Delivery {
    /// Whether a gradebook or a batch may need it as a letter.
    pub needs_letter: bool,
    pub in_zip: Option<ZipEntry>,
}

/// With its path in the zip.
pub enum ZipEntry {
    Text(String),
    Page(String),
}

pub struct FinishedClass {
    pub shard: Shard,
    pub overview: Overview,
    pub mistakes: Vec<Shared>,
    pub comparison: Comparison,
    /// Since the results were last published.
    pub changes: Vec<Regrade>,
    /// The name of the form for marks, if one has been written.
    pub form: Option<String>,
    /// What takes the grades back to a platform, by the name of its file.
    pub imports: Vec<(&'static str, Filled)>,
    /// If the feedback goes back in a zip: to where, and by which action there.
    pub zip: Option<(Platform, &'static str)>,
}

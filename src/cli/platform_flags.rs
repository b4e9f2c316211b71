//! The flags that say where grades go, for `class`, `merge` and `mark`.

use std::path::PathBuf;

use crate::assignment::Points;
use crate::class::{GradebookFile, Publishing};

#[derive(clap::Args)]
pub struct PlatformFlags {
    /// The gradebook of Canvas, Blackboard or Brightspace, or Moodle's grading
    /// worksheet, to fill in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,

    /// The gradebook's column for this assignment [default: found by its title]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    grade_column: Option<String>,

    /// The most points in that column [default: as the gradebook says]
    #[arg(long, value_name = "N", requires = "gradebook")]
    #[arg(value_parser = points)]
    gradebook_points: Option<Points>,

    /// The Moodle worksheet's column with the time of submission
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    time_column: Option<String>,

    /// The exercise's id in A+, to write aplus-batch.json
    #[arg(long, value_name = "N")]
    pub exercise_id: Option<u64>,

    /// The exercise's maximum in A+ [default: the rubric's]
    #[arg(long, value_name = "N")]
    exercise_points: Option<u32>,

    #[command(flatten)]
    similarity: SimilarityFlags,
}

#[derive(clap::Args)]
pub struct SimilarityFlags {
    /// An earlier class or a public solution to compare with; may be repeated
    #[arg(long, value_name = "PATH")]
    pub compare_with: Vec<PathBuf>,

    /// Ignore the code that much of the class shares with this student, since
    /// it was handed out; may be repeated
    #[arg(long = "template", value_name = "ID")]
    pub templates: Vec<String>,
}

fn points(text: &str) -> Result<Points, &'static str> {
    let number = text.replace(',', ".").parse::<f64>().ok();
    let points = number.and_then(|it| Points::try_from(it).ok());
    points
        .filter(|it| *it > Points::ZERO)
        .ok_or("give a number above 0, such as 25")
}

impl PlatformFlags {
    pub fn get(&self) -> Publishing {
        let gradebook = |path| GradebookFile {
            path,
            grade_column: self.grade_column.clone(),
            time_column: self.time_column.clone(),
            points: self.gradebook_points,
        };
        Publishing {
            gradebook: self.gradebook.clone().map(gradebook),
            exercise_id: self.exercise_id,
            exercise_points: self.exercise_points,
            compare_with: self.similarity.compare_with.clone(),
            templates: self.similarity.templates.clone(),
            with_feedback: false,
        }
    }
}

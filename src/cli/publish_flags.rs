//! The flags that `class` and `merge` share, and what they print.

use std::path::PathBuf;

use serde::Serialize;

use super::{Status, print, warn};
use crate::assignment::{Config, Points, Rubric};
use crate::class::{
    Cache, Columns, Exercise, Results, State, TeacherFiles, TeacherPaths,
};
use crate::cli::error::Result;
use crate::report::style::{STRONG, paint};
use crate::report::{Publisher, Summary};
use crate::support::text::{count, printable, shorten};

/// The rest of a notice is in `index.html`.
const LONGEST_WARNING: usize = 600;

#[derive(clap::Args)]
pub struct PublishFlags {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,

    /// Canvas's gradebook export or Moodle's grading worksheet, to fill in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,

    /// The marks.csv that you have filled in; may be repeated
    #[arg(long, value_name = "FILE")]
    pub marks: Vec<PathBuf>,

    /// Put provisional grades in the gradebook too
    #[arg(long)]
    provisional: bool,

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

    /// An earlier class or a public solution to compare with; may be repeated
    #[arg(long, value_name = "PATH")]
    compare_with: Vec<PathBuf>,

    /// The form of the summary
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

fn points(text: &str) -> Result<Points, &'static str> {
    let number = text.replace(',', ".").parse::<f64>().ok();
    let points = number.and_then(|it| Points::try_from(it).ok());
    points
        .filter(|it| *it > Points::ZERO)
        .ok_or("give a number above 0, such as 25")
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    assignment: &'a str,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl PublishFlags {
    pub fn read<'a>(
        &self,
        config: &'a Config,
        rubric: &'a Rubric,
    ) -> Result<TeacherFiles<'a>> {
        let columns = Columns {
            grade: self.grade_column.as_deref(),
            time: self.time_column.as_deref(),
            points: self.gradebook_points,
        };
        let paths = TeacherPaths {
            gradebook: self.gradebook.as_ref(),
            columns,
            marks: &self.marks,
            compare_with: &self.compare_with,
        };
        Ok(paths.read(config, rubric, &self.out)?)
    }

    /// `parts` are the folders that the results were merged from.
    pub fn publish(
        &self,
        given: TeacherFiles,
        results: &Results,
        cache: &Cache,
        parts: &[PathBuf],
    ) -> Result<Status> {
        let marks = given.marks.with_those_in(&self.out, parts, given.rubric);
        let name = &given.config.name;
        let exercise = self.exercise_id.or(results.setting.exercise);
        let publisher = Publisher {
            out: &self.out,
            name,
            rubric: given.rubric,
            cache,
            gradebook: given.gradebook.as_ref(),
            exercise: exercise
                .map(|id| Exercise { id, points: self.exercise_points }),
            marks: &marks,
            with_provisional: self.provisional,
            outside: given.outside,
        };
        let summary = publisher.publish(results)?;
        summary
            .notices
            .iter()
            .for_each(|it| warn(&shorten(&printable(it), LONGEST_WARNING)));
        print(&match self.format {
            Format::Text => self.text(&summary, given.rubric, results, name),
            Format::Json => {
                serde_json::to_string_pretty(&Json {
                    format: 1,
                    assignment: name,
                    summary: &summary,
                })
                .expect("it has only string keys")
                    + "\n"
            }
        })?;
        Ok(if summary.statuses.contains_key(&State::Error) {
            Status::CouldNotJudge
        } else {
            Status::Passed
        })
    }

    fn text(
        &self,
        summary: &Summary,
        rubric: &Rubric,
        results: &Results,
        name: &str,
    ) -> String {
        let head = format!(
            "{}: {} from {}",
            printable(name),
            count(summary.students, "student"),
            results.setting.platform
        );
        let statuses: Vec<String> = summary
            .statuses
            .iter()
            .map(|(state, number)| format!("{number} {}", state.name()))
            .collect();
        let mean = summary
            .mean
            .map(|it| format!(" The mean is {it} of {}.", rubric.points));
        format!(
            "{}\n{}.{}\n\n{}",
            paint(STRONG, head),
            statuses.join(", "),
            mean.unwrap_or_default(),
            list_files(&self.out, &summary.files)
        )
    }
}

pub fn list_files<'a>(
    out: &std::path::Path,
    files: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> String {
    let lines =
        files.into_iter().map(|(name, about)| format!("  {name:17} {about}\n"));
    format!(
        "In {}:\n{}",
        printable(&out.to_string_lossy()),
        lines.collect::<String>()
    )
}

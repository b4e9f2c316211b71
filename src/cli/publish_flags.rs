//! The flags that `class` and `merge` share, and what they print.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::platform_flags::PlatformFlags;
use super::{Status, print, warn};
use crate::assignment::Rubric;
use crate::class::publish::{Files, Publisher, Summary};
use crate::class::regrade::Regrade;
use crate::class::{
    Cache, Publishing, Results, State, TeacherFiles, pretty_json,
};
use crate::cli::error::Result;
use crate::report::ResultFiles;
use crate::report::style::{STRONG, paint};
use crate::support::text::{count, printable, shorten};

/// The rest of a notice is on a page.
const LONGEST_WARNING: usize = 600;
const MOST_CHANGES: usize = 50;

#[derive(clap::Args)]
pub struct PublishFlags {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,

    #[command(flatten)]
    pub platform: PlatformFlags,

    /// Record the marks.csv that you have filled in; may be repeated
    #[arg(long, value_name = "FILE")]
    pub marks: Vec<PathBuf>,

    /// Put provisional grades in the gradebook too
    #[arg(long)]
    provisional: bool,

    /// Also write the feedback as the platform takes it back
    #[arg(long)]
    feedback: bool,

    /// The form of the summary
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    assignment: &'a str,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl PublishFlags {
    pub fn get(&self) -> Publishing {
        Publishing { with_feedback: self.feedback, ..self.platform.get() }
    }

    /// `parts` are the folders that the results were merged from.
    pub fn publish(
        &self,
        given: TeacherFiles,
        results: &Results,
        cache: &Cache,
        parts: &[PathBuf],
    ) -> Result<Status> {
        let (name, rubric) = (&given.sheet.name, given.rubric);
        let files =
            ResultFiles::new(&self.out, given.sheet, rubric, &results.setting);
        let publisher = Publisher {
            results,
            out: &self.out,
            parts,
            given,
            cache,
            with_provisional: self.provisional,
            with_form: true,
        };
        let summary = publisher.publish(files)?;
        warn_of(&summary.notices);
        print(&match self.format {
            Format::Text => self.text(&summary, rubric, results, name),
            Format::Json => pretty_json(Json {
                format: 1,
                assignment: name,
                summary: &summary,
            }),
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
            "{}\n{}.{}\n\n{}{}",
            paint(STRONG, head),
            statuses.join(", "),
            mean.unwrap_or_default(),
            list_changes(&summary.changes),
            list_files(&self.out, &summary.files)
        )
    }
}

pub fn warn_of<'a>(notices: impl IntoIterator<Item = &'a String>) {
    for notice in notices {
        warn(&shorten(&printable(notice), LONGEST_WARNING));
    }
}

pub fn list_changes(changes: &[Regrade]) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let listed = changes.iter().take(MOST_CHANGES);
    let mut lines: Vec<String> =
        listed.map(|change| printable(&change.to_string())).collect();
    let more = changes.len() - lines.len();
    lines.extend((more > 0).then(|| format!("and {more} more, in index.html")));
    let number = count(changes.len(), "grade");
    format!("{number} changed:\n  {}\n\n", lines.join("\n  "))
}

pub fn list_files(out: &Path, files: &Files) -> String {
    let line = |(name, about)| format!("  {name:17} {about}\n");
    let lines: String = files.iter().map(line).collect();
    format!("In {}:\n{lines}", printable(&out.to_string_lossy()))
}

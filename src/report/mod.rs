//! Renders the result of a check or a grading. Nothing here decides anything.

pub mod catalogue;
pub mod causes;
mod class;
mod command;
pub mod coverage;
pub mod criteria;
mod difference;
mod exercises;
mod finding;
mod given;
mod grade;
mod histogram;
pub mod html;
mod json;
mod junit;
mod letter;
mod messages;
pub mod pages;
mod platforms;
mod results;
pub mod saved_finding;
pub mod similarity;
pub mod student;
pub mod style;
mod tap;
mod test_list;
mod text;

use serde::Serialize;

pub use catalogue::{Reader, Words};
pub use command::{Command, kit_name};
pub use exercises::ExerciseReport;
pub use platforms::{AUTOLAB_PROBLEM, github_summary};
pub use results::{ResultFiles, publish_marked, save_similarity};

use crate::dialogue::model::Search;
use crate::grade::Grade;
use crate::process::Layers;
use crate::support::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For scripts
    Json,
    /// JUnit XML, for GitLab and Jenkins
    Junit,
    /// Test Anything Protocol 13
    Tap,
    /// One self-contained page, with tests to step through
    Html,
    /// Gradescope's results.json
    Gradescope,
    /// A+: the points on the first line, then the feedback as HTML
    Aplus,
    /// Autolab: text, with the scores on the last line
    Autolab,
    /// GitHub Actions: the log with annotations, and the job's summary
    Github,
    /// GitLab CI: JUnit XML, with the log on standard error
    Gitlab,
}

impl Format {
    /// Whether it goes straight to the student.
    fn is_a_platform_s(self) -> bool {
        !matches!(
            self,
            Format::Text
                | Format::Json
                | Format::Junit
                | Format::Tap
                | Format::Html
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Error,
}

pub struct Report {
    pub assignment: String,
    /// Only in the feedback of a class.
    pub student: Option<Addressee>,
    pub search: Search,
    /// `None` if the program ran outside the sandbox.
    pub sandbox: Option<Layers>,
    pub grade: Option<Grade>,
    /// Those that were judged.
    pub exercises: Vec<ExerciseReport>,
    /// Those that are about no one exercise.
    pub notes: Vec<Message>,
    /// Why the program could not be judged.
    pub error: Option<String>,
    pub command: Command,
    pub words: Words,
}

/// The one student that a report is for.
#[derive(Clone, Serialize)]
pub struct Addressee {
    pub id: String,
    pub name: String,
    /// As in `grades.csv`.
    pub status: &'static str,
    /// The commit that was graded, for a git clone.
    pub commit: Option<String>,
    /// Which attempt was graded, and what the teacher has to say.
    pub remarks: Vec<String>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match (&self.error, self.findings().next().is_none()) {
            (Some(_), _) => Verdict::Error,
            (None, true) => Verdict::Pass,
            (None, false) => Verdict::Fail,
        }
    }

    /// Text has colour codes, which the stream drops where they are unwanted.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Json => json::render(self),
            Format::Gradescope => platforms::gradescope(self),
            Format::Aplus => platforms::aplus(self),
            Format::Autolab => platforms::autolab(self),
            Format::Github => platforms::github(self),
            Format::Junit | Format::Gitlab => junit::render(self),
            Format::Tap => tap::render(self),
            Format::Html => html::render(self),
        }
    }

    /// What is written for a student tells of no hidden test, and of no path
    /// of the teacher's or the platform's.
    pub fn fit_for(&mut self, format: Format) {
        if format.is_a_platform_s() {
            self.command.head.clear();
        }
        if format.is_a_platform_s() || format == Format::Html {
            self.command = self.command.for_student(&self.assignment);
            self.exercises.iter_mut().for_each(|it| it.judgement.conceal());
            self.grade.iter_mut().for_each(Grade::conceal);
            self.words = self.words.for_reader(Reader::Student);
        }
    }
}

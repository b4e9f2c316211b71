//! The results that grading platforms read. `docs/platforms.md` gives each
//! contract. With no score, each shows an error and not a zero.

use serde::Serialize;

use super::messages::Caption;
use super::style::without_colours;
use super::test_list::{Outcome, Test, tests_of};
use super::{Report, Verdict, criteria};
use crate::assignment::Points;
use crate::check::Finding;
use crate::class::pretty_json;
use crate::support::text::{escape_line, shorten};

/// The name of the problem in Autolab. It must have no colon after a letter.
pub const AUTOLAB_PROBLEM: &str = "Autograded";
/// GitHub shows no more.
const MOST_ANNOTATIONS: usize = 10;

#[derive(Serialize)]
struct Gradescope {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    output: String,
    /// The default would swallow `<vector>`.
    output_format: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    /// Gradescope has none for what is not decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    output: String,
    output_format: &'static str,
}

impl Report {
    /// With no colours, and with an error's message.
    pub fn plain_text(&self) -> String {
        let error = self.why_not_judged().map(|error| error + "\n");
        error.unwrap_or_default() + &without_colours(&super::text::render(self))
    }

    fn why_not_judged(&self) -> Option<String> {
        let error = self.error.as_ref()?;
        Some(format!("{} {error}", self.words.say(Caption::NotJudgedBecause)))
    }

    /// The points and their maximum. A check is out of 1.
    fn points(&self) -> Option<(Points, Points)> {
        let one = Points::try_from(1.0).ok()?;
        match (&self.grade, self.verdict()) {
            (_, Verdict::Error) => None,
            (Some(grade), _) => Some((grade.score.points, grade.score.max)),
            (None, Verdict::Pass) => Some((one, one)),
            (None, Verdict::Fail) => Some((Points::ZERO, one)),
        }
    }
}

pub fn gradescope(report: &Report) -> String {
    let test = |Test { name, outcome }| {
        let (status, output) = match outcome {
            Outcome::Passed => (Some("passed"), String::new()),
            Outcome::Undecided => {
                (None, report.words.say(Caption::NotDecidedHere))
            }
            Outcome::Failed { summary, details } => {
                (Some("failed"), format!("{summary}\n{details}"))
            }
        };
        GradescopeTest { name, status, output, output_format: "text" }
    };
    let criteria = report.grade.iter().flat_map(|_| tests_of(report));
    pretty_json(Gradescope {
        score: report.points().map(|(points, _)| points),
        output: report.plain_text(),
        output_format: "text",
        tests: criteria.map(test).collect(),
    })
}

/// The first line is for `/feedback/points`, and the rest for `/feedback/out`.
pub fn aplus(report: &Report) -> String {
    // Only whole numbers are read, and a maximum of 0 would be full marks.
    let hundredths = |points: Points| (points.as_f64() * 100.0).round() as u64;
    let points = report.points().map(|(points, max)| {
        format!("{}/{}", hundredths(points), hundredths(max).max(1))
    });
    // A line that starts `TotalPoints: ` could set the grade.
    let text = minijinja::HtmlEscape(&report.plain_text())
        .to_string()
        .replace("Points:", "Points&#58;");
    format!("{}\n<pre>{text}</pre>\n", points.unwrap_or("error".into()))
}

pub fn autolab(report: &Report) -> String {
    let scores = |(points, _)| {
        format!("{{\"scores\": {{\"{AUTOLAB_PROBLEM}\": {points}}}}}\n")
    };
    report.plain_text()
        + &report
            .points()
            .map_or(report.words.say(Caption::NoScore) + "\n", scores)
}

/// For the job's log, where a line can be a command.
pub fn github(report: &Report) -> String {
    let harmless = |line: &str| {
        let mark = if line.trim_start().starts_with("::") { "| " } else { "" };
        format!("{mark}{}\n", line.replace("##[", "# #["))
    };
    let log: String = report.plain_text().lines().map(harmless).collect();
    let annotations = annotations(report).into_iter().take(MOST_ANNOTATIONS);
    log + &String::from_iter(annotations)
}

fn annotations(report: &Report) -> Vec<String> {
    let words = &report.words;
    // A sheet names the files of a grade from the top of the upload.
    let usual = report.exercises.first().map_or("", |it| &it.judgement.folder);
    let data = |text: &str| {
        text.replace('%', "%25").replace('\n', "%0A").replace("##[", "# #[")
    };
    let annotation = |folder: &str,
                      place: Option<(&String, usize)>,
                      message: String| {
        let place = place.map(|(file, line)| {
            let path = data(&(escape_line(folder) + file));
            let path = path.replace(':', "%3A").replace(',', "%2C");
            format!(" file={path},line={line}")
        });
        format!("::error{}::{}\n", place.unwrap_or_default(), data(&message))
    };
    let error =
        report.why_not_judged().map(|error| annotation(usual, None, error));
    let mut all = Vec::from_iter(error);
    if let Some(grade) = &report.grade {
        let marks = criteria::to_mend(grade).into_iter();
        for first in marks.filter_map(|mark| mark.evidence.first()) {
            let place = first.file.as_ref().zip(first.line);
            all.push(annotation(usual, place, words.of(&first.message)));
        }
    } else {
        for (exercise, Finding { location, summary, .. }) in report.findings() {
            let place = location.as_ref().map(|at| (&at.file, at.line));
            all.push(annotation(
                &exercise.judgement.folder,
                place,
                words.of(&exercise.name.introduce(summary.clone())),
            ));
        }
    }
    all
}

/// Markdown for the job's summary.
pub fn github_summary(report: &Report) -> String {
    const LONGEST: usize = 200_000;
    let text = shorten(&report.plain_text(), LONGEST);
    let longest_run =
        text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    let words = &report.words;
    let title = match (report.verdict(), &report.grade) {
        (Verdict::Error, _) => words.say(Caption::SummaryNotJudged),
        (_, Some(grade)) => criteria::score(grade, words),
        (Verdict::Pass, _) => words.say(Caption::SummaryPassed),
        (Verdict::Fail, _) => words.say(Caption::SummaryFailed),
    };
    format!("## gridjudge: {title}\n\n{fence}text\n{text}\n{fence}\n")
}

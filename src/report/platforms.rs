//! The results that grading platforms read. `docs/platforms.md` gives each
//! contract. With no score, each shows an error and not a zero.

use serde::Serialize;

use super::messages::Caption;
use super::{Report, Test, Verdict, criteria};
use crate::assignment::Points;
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
        let error = self.error.as_ref().map(|error| {
            format!("{} {error}\n", self.words.say(Caption::NotJudgedBecause))
        });
        error.unwrap_or_default()
            + &anstream::adapter::strip_str(&super::text::render(self))
                .to_string()
    }

    /// The points and their maximum. A check is out of 1.
    fn points(&self) -> Option<(Points, Points)> {
        let one = Points::try_from(1.0).ok()?;
        match (&self.grade, self.verdict()) {
            (_, Verdict::Error) => None,
            (Some(grade), _) => Some((grade.score.points, grade.score.max)),
            (None, verdict) => Some((
                if verdict == Verdict::Pass { one } else { Points::ZERO },
                one,
            )),
        }
    }
}

pub fn gradescope(report: &Report) -> String {
    let test = |Test { name, failure, is_undecided }: Test| {
        let status = match failure {
            Some(_) => Some("failed"),
            None => (!is_undecided).then_some("passed"),
        };
        let otherwise =
            is_undecided.then(|| report.words.say(Caption::NotDecidedHere));
        let output = failure.map_or(otherwise.unwrap_or_default(), |failure| {
            format!("{}\n{}", failure.summary, failure.details)
        });
        GradescopeTest { name, status, output, output_format: "text" }
    };
    let tests = report
        .grade
        .as_ref()
        .map(|_| report.tests())
        .into_iter()
        .flatten()
        .map(test)
        .collect();
    let results = Gradescope {
        score: report.points().map(|it| it.0),
        output: report.plain_text(),
        output_format: "text",
        tests,
    };
    serde_json::to_string_pretty(&results).expect("it has only string keys")
        + "\n"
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
    let data = |text: &str| {
        text.replace('%', "%25").replace('\n', "%0A").replace("##[", "# #[")
    };
    let annotation = |(place, message): (Option<(String, usize)>, String)| {
        let place = place.map(|(file, line)| {
            format!(
                " file={},line={line}",
                data(&file).replace(':', "%3A").replace(',', "%2C")
            )
        });
        format!("::error{}::{}\n", place.unwrap_or_default(), data(&message))
    };
    log + &problems(report)
        .into_iter()
        .take(MOST_ANNOTATIONS)
        .map(annotation)
        .collect::<String>()
}

/// Each with its file, from the top of the upload, and its line.
fn problems(report: &Report) -> Vec<(Option<(String, usize)>, String)> {
    let placed = |file: &str, line| {
        (format!("{}{file}", escape_line(&report.judgement.folder)), line)
    };
    let words = &report.words;
    let error = |it| format!("{} {it}", words.say(Caption::NotJudgedBecause));
    let mut all =
        Vec::from_iter(report.error.iter().map(|it| (None, error(it))));
    if let Some(grade) = &report.grade {
        let evidence = criteria::to_mend(grade)
            .into_iter()
            .filter_map(|it| it.evidence.first());
        all.extend(evidence.map(|piece| {
            (
                piece
                    .file
                    .as_ref()
                    .zip(piece.line)
                    .map(|(file, line)| placed(file, line)),
                words.of(&piece.message),
            )
        }));
    } else {
        let findings = report.judgement.findings.iter();
        all.extend(findings.map(|finding| {
            (
                finding.location.as_ref().map(|it| placed(&it.file, it.line)),
                words.of(&finding.summary),
            )
        }));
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

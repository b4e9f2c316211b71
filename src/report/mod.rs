//! Renders the result of a check. Nothing here decides anything.

mod difference;
mod finding;
mod json;
mod junit;
pub mod style;
mod tap;
mod text;

use serde::Serialize;

use crate::check::{Finding, Judgement};
use crate::model::Search;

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
    pub search: Search,
    /// Empty if there is an error.
    pub judgement: Judgement,
    /// Why the program could not be judged.
    pub error: Option<String>,
    pub command: Command,
}

/// The command that was run, in the two parts that `--case` goes between.
pub struct Command {
    pub head: Vec<String>,
    pub tail: Vec<String>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match (&self.error, self.judgement.has_passed()) {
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
            Format::Junit => junit::render(self),
            Format::Tap => tap::render(self),
        }
    }

    /// A shell command that plays only the case that the finding came from.
    fn repeat(&self, finding: &Finding) -> Option<String> {
        let case = ["--case".to_owned(), finding.case.clone()?];
        let words =
            [&self.command.head[..], &case, &self.command.tail].concat();
        let line = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        Some(crate::text::escape_line(line))
    }

    /// The cases as tests. Only a finding's own case carries its details.
    fn tests(&self) -> Vec<Test> {
        let findings = &self.judgement.findings;
        let details = |finding: &Finding| {
            let text = finding::render(finding, self.repeat(finding));
            anstream::adapter::strip_str(&text).to_string()
        };
        let unbuilt =
            findings.iter().filter(|it| it.case.is_none()).map(|it| Test {
                name: "build".to_owned(),
                failure: Some(Failure {
                    summary: it.summary.clone(),
                    details: details(it),
                }),
            });
        let played = self.judgement.cases.iter().map(|case| {
            let failing: Vec<&Finding> = findings
                .iter()
                .filter(|it| case.causes.contains(&it.cause))
                .collect();
            let describe = |it: &&Finding| match it.case.as_deref() {
                Some(other) if other != case.name => {
                    format!("Same cause as {other}: {}\n", it.cause)
                }
                _ => details(it),
            };
            let failure = failing.first().map(|first| Failure {
                summary: first.summary.clone(),
                details: failing.iter().map(describe).collect(),
            });
            Test { name: crate::text::escape_line(&case.name), failure }
        });
        unbuilt.chain(played).collect()
    }
}

struct Test {
    name: String,
    failure: Option<Failure>,
}

struct Failure {
    summary: String,
    details: String,
}

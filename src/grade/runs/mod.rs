//! The criteria that are decided by running the code.
//!
//! One mistake is charged once, under the first of these that shows it: its
//! function, `transcripts`, the memory criteria, `behaviour`.

mod behaviour;
mod memory;

use super::assessment::{Assessment, Evidence, Status};
use super::doubts::{Doubts, to_confirm};
use super::failed_tests::evidence_of;
use super::functions::{self, Breach};
use super::given::Given;
use super::messages::{Doubt, Reason};
use super::rules::Code;
use crate::assignment::{Function, Rubric, Rule, RunRule};
use crate::check::judge::Judged;
use crate::check::sanitize::SanitizerResult;
use crate::check::{Case, Judgement};
use crate::language::build::Diagnostic;
use crate::language::sanitizers::Kind;
use crate::support::message::Message;
use crate::support::text::escape_line;

pub struct RunEvidence<'a> {
    pub rubric: &'a Rubric,
    pub cases: &'a [Case],
    pub judged: &'a Judged,
    pub code: &'a Code<'a>,
    pub given: Given<'a>,
    pub doubts: Doubts<'a>,
    /// `None` if the functions could not be tested.
    pub breaches: Option<Vec<Breach<'a>>>,
    pub sanitizer_result: Option<SanitizerResult>,
}

impl RunEvidence<'_> {
    pub fn assess(&self, rule: RunRule) -> Assessment {
        match (rule, self.judged.build.program.is_some()) {
            (RunRule::Builds, true) if self.rubric.has(Rule::NoWarnings) => {
                Assessment::new(Status::Pass, Vec::new())
            }
            (RunRule::Builds, true) => {
                Assessment::new(Status::Pass, self.own_warnings())
            }
            (RunRule::Builds, false) => self.failed_build(),
            (_, false) => {
                Assessment::because(Status::Skipped, Reason::DoesNotBuild)
            }
            (RunRule::NoWarnings, _) => {
                Assessment::of_offences(self.own_warnings())
            }
            (RunRule::Transcripts, _) => self.transcripts(),
            (RunRule::UnitTests, _) => self.unit_tests(),
            (RunRule::Functions, _) if self.failed_tests().has_calls() => {
                self.called_functions()
            }
            (RunRule::Functions, _) => match &self.breaches {
                Some(breaches) => functions::assess(breaches, self.code),
                None => Assessment::because(Status::Review, Reason::Untestable),
            },
            (RunRule::NoLeaks, _) => self.memory(&[Kind::Leak]),
            (RunRule::MemorySafe, _) if self.rubric.has(Rule::NoLeaks) => {
                self.memory(&[Kind::Error])
            }
            (RunRule::MemorySafe, _) => self.memory(&[Kind::Error, Kind::Leak]),
            (RunRule::Behaviour, _) => self.behaviour(),
        }
    }

    fn own_warnings(&self) -> Vec<Evidence> {
        let mut warnings = self.judged.build.warnings();
        warnings.retain(|warning| {
            warning
                .place
                .as_ref()
                .is_none_or(|(file, line)| !self.given.has_line(file, *line))
        });
        listed(warnings)
    }

    fn failed_build(&self) -> Assessment {
        let (build, findings) =
            (&self.judged.build, &self.judgement().findings);
        let mut evidence = listed(build.errors());
        let first_file = evidence.first().and_then(|it| it.file.as_ref());
        let in_provided = first_file
            .filter(|file| build.is_provided(file))
            .map(|file| to_confirm(Doubt::ErrorInProvided { path: file }));
        if first_file.is_none() {
            evidence.splice(..0, findings.iter().map(evidence_of));
        }
        let doubt =
            in_provided.or_else(|| self.doubts.about(findings.first()?));
        Assessment::new(Status::Fail, evidence).questioned(doubt)
    }

    fn judgement(&self) -> &Judgement {
        &self.judged.judgement
    }

    fn failed_functions(&self) -> impl Iterator<Item = &Function> {
        self.breaches.iter().flatten().map(|breach| breach.function)
    }
}

fn listed(all: Vec<Diagnostic>) -> Vec<Evidence> {
    all.into_iter()
        .map(|diagnostic| {
            Evidence::at(
                diagnostic.place,
                Message::Verbatim(escape_line(diagnostic.message)),
            )
        })
        .collect()
}

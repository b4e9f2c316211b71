//! The criteria that are decided by running the code. One mistake is charged
//! once: under its function if it has one, else under the most specific.

use super::assessment::{Assessment, Cost, Evidence, Status};
use super::functions::{self, Tested};
use super::rules::Code;
use crate::assignment::{Function, HIDDEN_PREFIX, MemoryRole, Rubric, Rule};
use crate::build::Diagnostic;
use crate::check::{Finding, Judgement};
use crate::cpp::{Alarm, Kind};
use crate::inspect::Inspection;
use crate::judge::Judged;
use crate::text::count;

pub struct Running<'a> {
    pub rubric: &'a Rubric,
    pub judged: &'a Judged,
    pub code: &'a Code<'a>,
    pub tested: Option<Tested<'a>>,
    pub inspection: Option<Inspection>,
}

impl Running<'_> {
    pub fn assess(&self, rule: Rule) -> Assessment {
        let build = &self.judged.build;
        let listed = |all: Vec<Diagnostic>| -> Vec<Evidence> {
            all.into_iter()
                .map(|it| Evidence::at(it.place, it.message))
                .collect()
        };
        match (rule, build.program.is_some()) {
            (Rule::Builds, true) if self.rubric.has(Rule::NoWarnings) => {
                Assessment::new(Status::Pass, Vec::new())
            }
            (Rule::Builds, true) => {
                Assessment::new(Status::Pass, listed(build.warnings()))
            }
            (Rule::Builds, false) => {
                let mut evidence = listed(build.errors());
                if evidence.is_empty() || evidence[0].line.is_none() {
                    evidence.splice(
                        ..0,
                        self.judgement().findings.iter().map(evidence_of),
                    );
                }
                Assessment::new(Status::Fail, evidence)
            }
            (_, false) => {
                Assessment::because(Status::Skipped, "It does not build.")
            }
            (Rule::NoWarnings, _) => {
                Assessment::of_offences(listed(build.warnings()))
            }
            (Rule::Transcripts, _) => self.shared_out(rule, self.transcripts()),
            (Rule::Functions, _) => self
                .tested
                .as_ref()
                .map_or_else(functions::untestable, |it| it.assess(self.code)),
            (Rule::NoLeaks, _) => self.memory(&[Kind::Leak]),
            (Rule::MemorySafe, _) if self.rubric.has(Rule::NoLeaks) => {
                self.memory(&[Kind::Error])
            }
            (Rule::MemorySafe, _) => self.memory(&[Kind::Error, Kind::Leak]),
            _ => self.shared_out(rule, self.behaviour()),
        }
    }

    fn judgement(&self) -> &Judgement {
        &self.judged.judgement
    }

    fn failed_functions(&self) -> impl Iterator<Item = &Function> {
        self.tested.iter().flat_map(|it| &it.failures).map(|it| it.0)
    }

    /// One cause may fail one game or all, and the rubric may mind which.
    fn shared_out(&self, rule: Rule, mut assessment: Assessment) -> Assessment {
        let is_charged =
            assessment.status == Status::Fail && !assessment.is_explained;
        let Some(criterion) = self
            .rubric
            .criteria()
            .find(|it| it.rule == rule && it.by_share && is_charged)
        else {
            return assessment;
        };
        let games = self
            .judgement()
            .cases
            .iter()
            .filter(|it| it.is_recorded || rule == Rule::Behaviour);
        let (all, failed) = (
            games.clone().count(),
            games.filter(|it| !it.causes.is_empty()).count(),
        );
        assessment.cost = Cost::Points(
            criterion.up_to.share(failed, all).max(criterion.deduction),
        );
        assessment.evidence.push(Evidence::says(format!(
            "It fails {failed} of {}.",
            count(all, "game")
        )));
        assessment
    }

    fn transcripts(&self) -> Assessment {
        let Judgement { cases, findings, .. } = self.judgement();
        let evidence = findings.iter().filter_map(|finding| {
            let case = cases.iter().find(|it| {
                it.is_recorded && it.causes.contains(&finding.cause)
            })?;
            let mut evidence = evidence_of(finding);
            evidence.message += &format!(" It fails {}.", case.name);
            evidence.is_hidden |= case.name.starts_with(HIDDEN_PREFIX);
            Some(evidence)
        });
        Assessment::of_offences(evidence.collect())
    }

    fn behaviour(&self) -> Assessment {
        let findings = &self.judgement().findings;
        let mut evidence: Vec<_> = findings.iter().map(evidence_of).collect();
        if !self.judgement().is_complete {
            evidence.insert(
                0,
                Evidence::says("The program is too slow to play every game."),
            );
            return Assessment::new(Status::Review, evidence);
        }
        let assessment = Assessment::of_offences(evidence);
        // What is freed at the end cannot change an answer, only stop one.
        let is_of_answers =
            findings.iter().any(|it| !it.is_crash() && !it.is_stuck());

        let mut suspects = self.failed_functions().filter(|it| {
            !is_of_answers || it.memory != Some(MemoryRole::Frees)
        });
        let is_charged = |rule| {
            self.rubric
                .criteria()
                .any(|it| it.rule == rule && it.up_to > Default::default())
        };
        match suspects.next() {
            Some(function) => assessment.charged_under(&function.name),
            None if !is_of_answers
                && is_charged(Rule::MemorySafe)
                && self.assess(Rule::MemorySafe).status == Status::Fail =>
            {
                assessment.charged_under("memory-safe")
            }
            None => assessment,
        }
    }

    fn memory(&self, kinds: &[Kind]) -> Assessment {
        let sanitized = self.judged.sanitized.as_ref();
        let only_leaks = kinds == [Kind::Leak];
        let can_see =
            sanitized.is_some_and(|it| it.proof.finds_leaks || !only_leaks);
        let Some(inspection) = self.inspection.as_ref().filter(|_| can_see)
        else {
            let reason = "The sanitizers do not work here, or not with this \
                solution; see `gridjudge doctor`.";
            return Assessment::because(Status::Skipped, reason);
        };
        let alarms: Vec<_> = inspection
            .alarms
            .iter()
            .filter(|it| kinds.contains(&it.0.kind))
            .collect();
        let files: Vec<&str> =
            self.code.files.iter().map(|it| &it.file.path[..]).collect();
        let mut evidence: Vec<Evidence> = Vec::new();
        for (alarm, game) in &alarms {
            let message = match game.starts_with(HIDDEN_PREFIX) {
                // What they say may hold a number that was typed.
                true => "In a hidden game, the sanitizers find a fault.".into(),
                false => format!("In game {game}, {}.", alarm.what),
            };
            let new = Evidence::at(alarm.place_in(&files), message);
            if evidence
                .iter()
                .all(|it| (&it.file, it.line) != (&new.file, new.line))
            {
                evidence.push(new);
            }
        }
        if evidence.is_empty() && only_leaks && !inspection.has_ended_a_game {
            let reason = "It plays no game to its end, where leaks would show.";
            return Assessment {
                is_open: false,
                ..Assessment::because(Status::Skipped, reason)
            };
        }
        let evasions = self.code.sanitizer_evasions();
        let is_evasive = !evasions.is_empty();
        let mut assessment =
            Assessment::of_offences([evidence, evasions].concat());
        assessment.is_open |= is_evasive;
        let culprits: Option<Vec<_>> =
            alarms.iter().map(|it| self.culprit(&it.0)).collect();
        match culprits.as_deref() {
            Some([function, ..]) => assessment.charged_under(&function.name),
            _ => assessment,
        }
    }

    /// A failed function in which the alarm went off, or that owns the memory.
    fn culprit(&self, alarm: &Alarm) -> Option<&Function> {
        let within = self
            .rubric
            .functions
            .iter()
            .find(|it| alarm.passes_through(&it.name));
        let is_own_leak = alarm.kind == Kind::Leak
            && within.is_some_and(|it| it.memory.is_none());
        self.failed_functions().find(|it| {
            alarm.passes_through(&it.name)
                || it.memory.is_some() && !is_own_leak
        })
    }
}

fn evidence_of(finding: &Finding) -> Evidence {
    let place = finding.location.as_ref().map(|it| (&it.file, it.line));
    Evidence {
        is_hidden: finding.is_hidden,
        ..Evidence::at(place, &finding.summary)
    }
}

//! `memory-safe` and `no-leaks`.

use super::RunEvidence;
use crate::assignment::{Function, HIDDEN_PREFIX};
use crate::grade::assessment::{Assessment, Evidence, Status};
use crate::grade::messages::Reason;
use crate::language::sanitizers::{Alarm, Kind, Proof};

impl RunEvidence<'_> {
    pub(super) fn memory(&self, kinds: &[Kind]) -> Assessment {
        let Some((sanitized, sanitizer_result)) =
            self.judged.sanitized.as_ref().zip(self.sanitizer_result.as_ref())
        else {
            return Assessment::because(Status::Skipped, Reason::NoSanitizers);
        };
        let alarms: Vec<_> = sanitizer_result
            .alarms
            .iter()
            .filter(|it| kinds.contains(&it.0.kind))
            .collect();
        let is_blind = sanitizer_result.has_broken_down
            || kinds.contains(&Kind::Leak) && !sanitized.proof.finds_leaks;
        if alarms.is_empty() && is_blind {
            return Assessment::because(Status::Skipped, Reason::NoSanitizers);
        } else if alarms.is_empty()
            && kinds == [Kind::Leak]
            && !sanitizer_result.has_ended_a_test
        {
            let reason = Reason::EndsNoGame;
            return Assessment {
                is_open: false,
                ..Assessment::because(Status::Skipped, reason)
            };
        }
        let assessment = self.of_alarms(&alarms);
        if is_blind {
            assessment.unfinished(Reason::NoSanitizers)
        } else {
            assessment
        }
    }

    pub fn weak_sanitizers(&self) -> Option<Proof> {
        match self
            .sanitizer_result
            .as_ref()
            .is_some_and(|it| it.has_broken_down)
        {
            true => Some(Proof::default()),
            false => self.judged.proof.filter(|proof| !proof.finds_leaks),
        }
    }

    fn of_alarms(&self, alarms: &[&(Alarm, String)]) -> Assessment {
        // Only the alarms that no other criterion charges count, if any.
        let own: Vec<_> = alarms
            .iter()
            .copied()
            .filter(|it| !self.crashes_a_transcript(&it.0))
            .collect();
        let mut evidence: Vec<Evidence> = Vec::new();
        for (alarm, test) in if own.is_empty() { alarms } else { &own } {
            let new = self.evidence_of_alarm(alarm, test);
            if evidence
                .iter()
                .all(|it| (&it.file, it.line) != (&new.file, new.line))
            {
                evidence.push(new);
            }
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
            _ if own.is_empty() => assessment.charged_under("transcripts"),
            _ => assessment,
        }
    }

    fn evidence_of_alarm(&self, alarm: &Alarm, test: &str) -> Evidence {
        let mut message = match test.starts_with(HIDDEN_PREFIX) {
            // What they say may hold a number that was typed.
            true => Reason::AlarmInHiddenGame,
            false => {
                Reason::AlarmInGame { game: test, fault: alarm.what.clone() }
            }
        };
        // The student may have misused the teacher's code, or the code may be
        // wrong.
        let innermost = alarm.place_in(&self.given.paths());
        let is_given = innermost
            .is_some_and(|(file, line)| self.given.has_line(file, line))
            && self.culprit(alarm).is_none();
        if is_given {
            message = Reason::InGivenCode { evidence: message.into() };
        }
        Evidence::at(self.place_of(alarm), message).doubted_if(is_given)
    }

    fn place_of(&self, alarm: &Alarm) -> Option<(&str, usize)> {
        let files: Vec<&str> =
            self.code.files.iter().map(|it| &it.file.path[..]).collect();
        alarm.place_in(&files)
    }

    fn crashes_a_transcript(&self, alarm: &Alarm) -> bool {
        let findings = self.judgement().findings.iter();
        let mut crashes = (findings
            .filter(|it| self.failed_tests().is_charged_in_transcripts(it)))
        .filter_map(|finding| finding.location.as_ref());
        alarm.kind == Kind::Error
            && crashes
                .any(|at| self.place_of(alarm) == Some((&at.file, at.line)))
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
        self.failed_functions().find(|function| {
            alarm.passes_through(&function.name)
                || function.memory.is_some() && !is_own_leak
        })
    }
}

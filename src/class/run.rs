//! Assesses the attempt that counts for each student. Nothing that an upload
//! does stops the run: it becomes that student's outcome.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cache::Cache;
use super::choice::Merit;
use super::cohort::{Attempt, Cohort, Party};
use super::download::Download;
use super::messages::Remark;
use super::results::{Outcome, Record, Shard};
use crate::class::error::{ClassError, Result};
use crate::grade::{
    Assessed, AssessedSheet, Decisions, GradeError, SheetMaterials, Submission,
};
use crate::support::digest::digest;
use crate::support::moment::{Moment, Zone};
use crate::support::progress::{Progress, Unseen};
use crate::support::text::escape_line;
use crate::upload::UploadError;

pub struct Run<'a> {
    pub materials: &'a SheetMaterials<'a>,
    pub download: &'a Download,
    pub cohort: &'a Cohort,
    pub cache: &'a Cache,
    /// For each exercise, a digest of all that its grade depends on, but for
    /// the submission.
    pub circumstances: Vec<String>,
    pub deadline: Option<&'a Moment>,
    pub zone: Option<&'a Zone>,
}

/// An attempt's record, as yet for no students.
struct Tried {
    record: Record,
    merit: Merit,
}

impl Run<'_> {
    /// Each job takes one party at a time, in a thread pool of its own. In one
    /// pool, a thread that waits would start on another party, and so on.
    pub fn records(
        &self,
        shard: Shard,
        jobs: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Record>> {
        let parties: Vec<_> = self
            .cohort
            .parties()
            .into_iter()
            .enumerate()
            .filter(|it| shard.has(it.0))
            .collect();
        let workers = jobs.min(parties.len()).max(1);
        let pool = |_| {
            rayon::ThreadPoolBuilder::new().num_threads(jobs / workers).build()
        };
        let pools: Vec<_> = (0..workers).map(pool).collect::<Result<_, _>>()?;
        progress.begin("Grading", parties.len());
        let next = AtomicUsize::new(0);
        let work = || {
            let mine = std::iter::from_fn(|| {
                parties.get(next.fetch_add(1, Ordering::Relaxed))
            });
            mine.map(|(number, party)| self.party(*number, party))
                .inspect(|_| progress.step())
                .flatten()
                .collect::<Vec<_>>()
        };
        let mut records: Vec<Record> = std::thread::scope(|scope| {
            let threads: Vec<_> = pools
                .iter()
                .map(|pool| scope.spawn(|| pool.install(work)))
                .collect();
            threads
                .into_iter()
                .flat_map(|it| it.join().expect("an attempt's panic is caught"))
                .collect()
        });
        records.sort_by_key(|it| it.party);
        Ok(records)
    }

    fn party(&self, number: usize, party: &Party) -> Vec<Record> {
        let mut tried: BTreeMap<usize, Tried> = BTreeMap::new();
        let mut records: BTreeMap<Option<usize>, Record> = BTreeMap::new();
        for &student in &party.students {
            let (own, doubt) = self.attempts_of(student, party);
            let mut merit = |at: usize| {
                tried
                    .entry(at)
                    .or_insert_with(|| self.attempt(party.attempts[at]))
                    .merit
            };
            let chosen = self.choose(party, &own, &mut merit);
            let record =
                records.entry(chosen).or_insert_with(|| match chosen {
                    None => Record::new(Vec::new(), number, Outcome::Missing),
                    Some(at) => {
                        let mut record = Record {
                            party: number,
                            ..tried[&at].record.clone()
                        };
                        record
                            .remarks
                            .extend(self.explain_choice(party, &own, at));
                        record.doubts.extend(doubt);
                        record
                    }
                });
            record.students.push(student.clone());
        }
        records.into_values().collect()
    }

    fn attempt(&self, attempt: &Attempt) -> Tried {
        let mut record = Record {
            remarks: attempt.remarks.clone(),
            doubts: attempt.doubts.clone(),
            ..Record::new(Vec::new(), 0, Outcome::Missing)
        };
        let assessed = match &attempt.obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None => match catch_unwind(AssertUnwindSafe(|| {
                self.assess(attempt, &mut record)
            })) {
                Ok(Err(ClassError::Upload(UploadError::Ambiguous(all)))) => {
                    Err(format!(
                        "there is more than one solution: {}. Give the one to \
                         grade as `path` in a roster",
                        all.join(", ")
                    ))
                }
                Ok(assessed) => assessed.map_err(|it| it.to_string()),
                Err(_) => Err("gridjudge itself failed on it. Grade it by \
                    hand, and report this"
                    .to_owned()),
            },
        };
        let grade = assessed
            .as_ref()
            .map(|it| it.grade(self.materials.rubric, None, &Decisions::new()));
        // One that could not be graded is not passed over.
        let merit = Merit {
            points: grade
                .as_ref()
                .map_or(self.materials.rubric.points, |it| it.score.points),
            passes_gates: !grade.is_ok_and(|it| it.has_failed_a_gate()),
        };
        if let Err(cause) = assessed {
            record.outcome = Outcome::NotGraded(escape_line(cause));
        }
        Tried { record, merit }
    }

    fn assess(
        &self,
        attempt: &Attempt,
        record: &mut Record,
    ) -> Result<AssessedSheet> {
        let (lateness, submitted) = self.lateness(attempt)?;
        let staged = self.download.stage(attempt)?;
        record.submitted = submitted;
        record.commit = staged
            .upload
            .as_ref()
            .ok()
            .and_then(|it| Some(it.commit()?.to_string()));
        record.remarks.extend(staged.remarks);
        let submissions = self.materials.submissions(staged.upload)?;
        drop(staged.folder);
        let each = submissions.into_iter().enumerate();
        let each =
            each.map(|(at, submission)| self.assess_exercise(at, submission));
        let (keys, all): (_, Vec<Assessed>) = each.collect::<Result<_>>()?;
        let has_passed = all.iter().all(|it| it.judgement.has_passed());
        let assessed = AssessedSheet::new(all);
        if !has_passed && self.download.has_pasted_code(attempt)? {
            if assessed.is_unusable() {
                return Err(ClassError::OnlyInTextBox);
            }
            record.doubts.push(Remark::CodeInTextBox.into());
        }
        record.outcome = Outcome::Assessed { keys, lateness };
        Ok(assessed)
    }

    /// Also returns its key in the cache.
    fn assess_exercise(
        &self,
        at: usize,
        submission: Submission,
    ) -> Result<(String, Assessed)> {
        let materials = &self.materials.exercises[at];
        let assessor = materials.assessor(None, &Unseen);
        let key = digest((&self.circumstances[at], &submission));
        let known = self.cache.get(&key)?;
        let assessed = match known.filter(|it| assessor.is_still_good(it)) {
            Some(assessed) => assessed,
            None if !materials.may_run => {
                return Err(GradeError::Unconfined.into());
            }
            None => {
                let assessed =
                    materials.exercise.blaming(assessor.assess(submission))?;
                self.cache.put(&key, &assessed)?;
                assessed
            }
        };
        Ok((key, assessed))
    }
}

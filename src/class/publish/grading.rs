//! Grades each record, with one stored result in memory at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::finished::Writer;
use super::notices;
use super::returns::Returns;
use crate::assignment::Rule;
use crate::class::disputed::{self, Tally};
use crate::class::error::{ClassError, Result};
use crate::class::feedback::Feedback;
use crate::class::marks::Marks;
use crate::class::results::{Outcome, Record, Results};
use crate::class::{Cache, Overview, Standing, TeacherFiles, causes};
use crate::grade::{Assessed, Rulings};
use crate::similarity::Work;
use crate::support::text::natural_key;

pub struct Grading<'a> {
    pub out: &'a Path,
    pub cache: &'a Cache,
    pub given: &'a TeacherFiles<'a>,
    pub results: &'a Results,
    /// Those of the results, and those whom only a gradebook lists.
    pub records: &'a [Record],
    pub marks: &'a Marks,
}

#[derive(Default)]
pub struct Graded {
    pub overview: Overview,
    /// By record.
    pub works: BTreeMap<usize, Work>,
    /// The keys of the causes that anybody has.
    causes: BTreeSet<String>,
}

impl Grading<'_> {
    /// Which tests are disputed is known only once the whole class has been
    /// seen. So a result that could depend on that waits, and is read again.
    pub fn run(
        &self,
        writer: &mut dyn Writer,
        returns: &mut Returns,
    ) -> Result<Graded> {
        let (mut all, stems) = (Graded::default(), file_stems(self.records));
        let mut publish = |at: usize, assessed, rulings: &Rulings| {
            let feedback = self.grade(at, assessed, rulings, &mut all);
            for mut standing in self.standings(at, &feedback, &stems[at]) {
                let delivery = returns.delivery_to(&standing);
                writer.student(&mut standing, &feedback, delivery)?;
                all.overview.standings.push(standing);
            }
            Ok::<(), ClassError>(())
        };
        let (mut tally, mut waiting) =
            (Tally::of(self.results.shard), Vec::new());
        for at in 0..self.records.len() {
            let assessed = self.read(at)?;
            assessed.iter().for_each(|found| tally.add(&found.judgement));
            match assessed {
                Some(found) if self.may_depend_on_rulings(&found) => {
                    waiting.push(at)
                }
                _ => publish(at, assessed, &Rulings::default())?,
            }
        }
        let disputes =
            tally.disputes(&self.marks.journal, &self.results.setting);
        let rulings = disputed::rulings(&disputes);
        for at in waiting {
            publish(at, self.read(at)?, &rulings)?;
        }
        put_in_order(&mut all.overview);
        let (results, records) = (self.results, self.records);
        all.overview.notices = [
            notices::of_students(results, records, &all.overview.standings),
            tally.notices(&disputes),
            notices::of_teacher_files(
                self.given,
                self.marks,
                results.shard,
                records,
                &all.causes,
            ),
        ]
        .concat();
        Ok(all)
    }

    fn read(&self, at: usize) -> Result<Option<Assessed>> {
        let Record { outcome, students, .. } = &self.records[at];
        let (Outcome::Assessed { key, .. }, [first, ..]) =
            (outcome, &students[..])
        else {
            return Ok(None);
        };
        let lost = || ClassError::lost_result(self.out, first);
        self.cache.get(key)?.ok_or_else(lost).map(Some)
    }

    /// A ruling reaches a generated test that was failed, or in which a
    /// sanitizer raised an alarm. A game's tests are never disputed.
    fn may_depend_on_rulings(&self, assessed: &Assessed) -> bool {
        let has_alarm = |rule| {
            let criterion = self.given.rubric.criterion_for(rule);
            let found =
                criterion.and_then(|own| assessed.assessments.get(&own.id));
            found.is_some_and(|found| !found.evidence.is_empty())
        };
        self.given.config.model.is_none()
            && (assessed.judgement.failed_cases().any(|case| !case.is_recorded)
                || has_alarm(Rule::MemorySafe)
                || has_alarm(Rule::NoLeaks))
    }

    fn grade(
        &self,
        at: usize,
        assessed: Option<Assessed>,
        rulings: &Rulings,
        all: &mut Graded,
    ) -> Feedback<'_> {
        let (record, rubric) = (&self.records[at], self.given.rubric);
        let mut feedback = Feedback::new(record, self.marks);
        let Some((mut assessed, first)) = assessed.zip(record.students.first())
        else {
            feedback.grade_by_hand(rubric);
            return feedback;
        };
        all.causes.extend(causes::found_in(
            &self.marks.journal,
            &assessed,
            rubric,
        ));
        assessed.apply(rulings, &self.results.setting.generated, rubric);
        feedback.grade(&assessed, rubric);
        all.overview.add_findings(at, &assessed);
        let (id, name) = (first.id.clone(), first.name.clone());
        let (party, files) = (Some(record.party), assessed.sources);
        all.works.insert(at, Work { id, name, party, files });
        feedback
    }

    /// As yet without their words.
    fn standings(
        &self,
        at: usize,
        feedback: &Feedback,
        stems: &[String],
    ) -> Vec<Standing> {
        let record = feedback.record;
        let students = record.students.iter().cloned().zip(stems.to_vec());
        let standing = |(student, file_stem)| Standing {
            student,
            marking: feedback.marking,
            record: at,
            state: feedback.state,
            points: feedback.grade.as_ref().map(|grade| grade.score.points),
            max: self.given.rubric.points,
            commit: record.commit.clone(),
            submitted: record.submitted.clone(),
            stamp: feedback.stamp.clone(),
            file_stem,
            marks: Vec::new(),
            note: String::new(),
            letter: String::new(),
        };
        students.map(standing).collect()
    }
}

/// The pages must not depend on which results had to wait for the rulings.
fn put_in_order(Overview { standings, findings, profiles, .. }: &mut Overview) {
    standings.sort_by_cached_key(|row| natural_key(&row.student.id));
    let mut both = Vec::from_iter(findings.drain(..).zip(profiles.drain(..)));
    both.sort_by_key(|((record, _), _)| *record);
    (*findings, *profiles) = both.into_iter().unzip();
}

/// The names of each record's students' files.
fn file_stems(records: &[Record]) -> Vec<Vec<String>> {
    let mut taken = BTreeSet::new();
    let stems = |Record { students, .. }: &Record| {
        students
            .iter()
            .map(|student| file_stem(&student.id, &mut taken))
            .collect()
    };
    records.iter().map(stems).collect()
}

/// The id, as far as every file system takes it and tells it from the others.
fn file_stem(id: &str, taken: &mut BTreeSet<String>) -> String {
    const LONGEST: usize = 50;
    let safe = |(at, letter): (usize, char)| match letter.is_control()
        || "/\\:*?\"<>|".contains(letter)
        || at == 0 && letter == '.'
    {
        true => '_',
        false => letter,
    };
    let base: String = id.chars().take(LONGEST).enumerate().map(safe).collect();
    let mut stems = [base.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{base}~{number}")));
    stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default()
}

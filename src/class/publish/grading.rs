//! Grades each record, with one stored result in memory at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::finished::Writer;
use super::notices;
use super::returns::Returns;
use crate::assignment::Rubric;
use crate::check::Finding;
use crate::class::causes::{self, Profile};
use crate::class::disputed::{self, Tally};
use crate::class::error::{ClassError, Result};
use crate::class::feedback::Feedback;
use crate::class::marks::Marks;
use crate::class::results::{Record, Results, Shard};
use crate::class::{Cache, Gradebook, Standing, TeacherFiles};
use crate::grade::{AssessedSheet, Mistake, Rulings};
use crate::similarity::Work;
use crate::support::text::natural_key;

pub struct Grading<'a> {
    pub cache: &'a Cache,
    pub given: &'a TeacherFiles<'a>,
    pub results: &'a Results,
    /// Those of the results, and those whom only a gradebook lists.
    pub records: &'a [Record],
    pub marks: &'a Marks,
}

#[derive(Default)]
pub struct Graded {
    pub standings: Vec<Standing>,
    /// Each with the record that it is in.
    pub findings: Vec<((usize, Finding), Profile)>,
    pub notices: Vec<String>,
    /// By record.
    pub works: BTreeMap<usize, Vec<Work>>,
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
                all.standings.push(standing);
            }
            Ok::<(), ClassError>(())
        };
        let (mut tally, mut waiting) =
            (Tally::of(self.results.shard, self.given.rubric), Vec::new());
        // A game's tests are never disputed.
        let may_wait = |assessed: &AssessedSheet| {
            let mut all =
                assessed.by(self.given.rubric).zip(&self.given.sheet.exercises);
            all.any(|((own, rubric), exercise)| {
                !exercise.assignment.is_game()
                    && own.may_depend_on_rulings(rubric)
            })
        };
        for (at, record) in self.records.iter().enumerate() {
            let assessed = self.cache.result_of(record)?;
            assessed.iter().for_each(|found| tally.add(found));
            match assessed {
                Some(found) if may_wait(&found) => waiting.push(at),
                _ => publish(at, assessed, &Rulings::default())?,
            }
        }
        let disputes =
            tally.disputes(&self.marks.journal, &self.results.setting);
        let rulings = disputed::rulings(&disputes);
        for at in waiting {
            publish(at, self.cache.result_of(&self.records[at])?, &rulings)?;
        }
        // The pages must not depend on which results had to wait.
        all.standings.sort_by_cached_key(|row| natural_key(&row.student.id));
        all.findings.sort_by_key(|((record, _), _)| *record);
        all.notices = self.notices(&all, tally.notices(&disputes));
        Ok(all)
    }

    fn notices(&self, graded: &Graded, of_tests: Vec<String>) -> Vec<String> {
        let Grading { given, results, records, marks, .. } = self;
        let mut all = notices::of_students(results, records, &graded.standings);
        all.extend(of_tests);
        // Marks for the students of other shards are in order.
        if results.shard == Shard::WHOLE {
            all.extend(notices::of_lost_causes(&marks.journal, &graded.causes));
            all.extend(marks.notice_of_strangers(records));
        }
        all.extend(given.gradebook.iter().flat_map(Gradebook::encoding_notice));
        all.extend(marks.notices(given.rubric));
        all
    }

    fn grade(
        &self,
        at: usize,
        assessed: Option<AssessedSheet>,
        rulings: &Rulings,
        all: &mut Graded,
    ) -> Feedback<'_> {
        let (record, rubric) = (&self.records[at], self.given.rubric);
        let Some((mut assessed, first)) = assessed.zip(record.students.first())
        else {
            return Feedback::new(record, None, self.marks, rubric);
        };
        let journal = &self.marks.journal;
        for (own, rubric) in assessed.by(rubric) {
            all.causes.extend(causes::found_in(journal, own, rubric));
        }
        disputed::apply(rulings, &mut assessed, &self.results.setting, rubric);
        let feedback =
            Feedback::new(record, Some(&assessed), self.marks, rubric);
        for (own, Rubric { exercise, .. }) in
            assessed.exercises.into_iter().zip(rubric.exercises())
        {
            let findings = own.judgement.findings.iter();
            for finding in findings.filter(|_| own.unusable.is_none()) {
                let profile =
                    Profile::of(Mistake::Finding(finding), &own, exercise);
                all.findings.push(((at, finding.clone()), profile));
            }
            let work = own.presence.is_handed_in().then(|| Work {
                id: first.id.clone(),
                name: first.name.clone(),
                party: Some(record.party),
                exercise: exercise.clone(),
                files: own.sources,
            });
            all.works.entry(at).or_default().extend(work);
        }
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
            exercises: feedback
                .grade
                .iter()
                .flat_map(|it| it.exercises.clone())
                .collect(),
            stamps: feedback.stamps.clone(),
            file_stem,
            marks: Vec::new(),
            note: String::new(),
            letter: String::new(),
        };
        students.map(standing).collect()
    }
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

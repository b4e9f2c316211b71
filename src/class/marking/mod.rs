//! A class's results, held in memory while a person marks them.

mod causes;
mod change;
mod comment_edits;
mod disagreements;
mod joining;
mod opinions;
mod pairs;
mod request;
mod row;
mod rulings;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

pub use causes::SharedCause;
pub use change::ChangeError;
pub use disagreements::Disagreement;
pub use opinions::{NoOffer, Offer};
pub use pairs::SimilarPair;
pub use request::Change;
use row::Unmarked;
pub use row::{Focus, Row};

use super::disputed::{self, Tally};
use super::error::{ClassError, Result};
use super::feedback::Feedback;
use super::marks::entry::{Entry, Item};
use super::marks::journal::{JOURNAL, Journal};
use super::marks::{Forms, Intake, Marked, Marks, Stamps, Versions};
use super::results::{Record, Shard};
use super::{Cache, Claim, Results, outdated};
use crate::assignment::{Rubric, Sheet};
use crate::check::JudgedBy;
use crate::grade::{Assessed, AssessedSheet, GradeError, Rulings};
use crate::support::text::natural_key;
use crate::upload::SourceFile;

pub struct Marking {
    pub out: PathBuf,
    pub sheet: Sheet,
    /// Its records are in the order of their first ids.
    pub results: Results,
    pub(super) cache: Cache,
    /// One for each record, as is `rows`.
    assessed: Vec<Option<AssessedSheet>>,
    pub rows: Vec<Row>,
    pub tally: Tally,
    /// Those that `assessed` has been brought in line with.
    rulings: Rulings,
    pub pairs: Vec<SimilarPair>,
    marks: Marks,
    /// Of the journal, as it was last read or written.
    journal_state: FileState,
    /// Why the published grades could not be taken away, once they were old.
    withdrawal_error: Option<ClassError>,
    /// Who is marking.
    marker: String,
    _claim: Claim,
}

/// Changes whenever a file does.
type FileState = Option<(u64, SystemTime)>;

impl Marking {
    /// Changes nothing in the results. No form is read until `read_forms`.
    pub fn open(out: &Path, marker: String) -> Result<Marking> {
        let mut results = Results::merge(&[out.to_owned()])?;
        let sheet = results.setting.sheet(out)?;
        let rubric = sheet.rubric.as_ref().ok_or(GradeError::NoRubric)?;
        let claim = Claim::on(out, false)?;
        let first_id =
            |record: &Record| Some(natural_key(&record.students.first()?.id));
        results.records.sort_by_cached_key(first_id);
        let (records, cache) = (&results.records, Cache::for_merge(out, &[]));
        let journal_state = journal_state(out);
        let (assessed, journal) = rayon::join(
            || load_all(&cache, records),
            || Journal::in_results(out),
        );
        let (assessed, mut tally) =
            (assessed?, Tally::of(Shard::WHOLE, rubric));
        assessed.iter().flatten().for_each(|found| tally.add(found));
        let mut marking = Marking {
            out: out.to_owned(),
            cache,
            assessed,
            tally,
            rulings: Rulings::default(),
            marks: Marks::from(journal?),
            journal_state,
            withdrawal_error: None,
            rows: Vec::new(),
            pairs: pairs::read(out, records, rubric),
            sheet,
            results,
            marker,
            _claim: claim,
        };
        marking.renew()?;
        Ok(marking)
    }

    pub fn rubric(&self) -> &Rubric {
        self.sheet.rubric.as_ref().expect("it was opened with one")
    }

    pub fn assessed(&self, record: usize) -> Option<&AssessedSheet> {
        self.assessed[record].as_ref()
    }

    /// What was found of each, with its rubric. None if nothing was assessed.
    pub fn exercises(
        &self,
        record: usize,
    ) -> impl Iterator<Item = (&Assessed, &Rubric)> {
        self.assessed(record)
            .into_iter()
            .flat_map(|found| found.by(self.rubric()))
    }

    pub fn sources(&self, record: usize) -> &[SourceFile] {
        self.assessed(record).map_or(&[], AssessedSheet::sources)
    }

    fn stamps(&self, record: usize) -> Stamps {
        match self.assessed(record) {
            Some(found) => Stamps::of(found, self.rubric()),
            None => Stamps::of_no_sources(self.rubric()),
        }
    }

    fn marked(&self, record: usize) -> Marked<'_> {
        self.marks.of(&self.results.records[record])
    }

    /// With every mark that there is.
    pub fn feedback(&self, at: usize) -> Feedback<'_> {
        let record = &self.results.records[at];
        Feedback::new(record, self.assessed(at), &self.marks, self.rubric())
    }

    /// As it is published, with the tests that were passed too.
    pub fn whole_feedback(&self, at: usize) -> Result<Feedback<'_>> {
        let mut feedback = self.feedback(at);
        if self.sheet.exercises.iter().any(|it| it.assignment.is_game())
            && let Some(mut whole) = self.cache.result_of(feedback.record)?
        {
            disputed::apply(
                &self.rulings,
                &mut whole,
                &self.results.setting,
                self.rubric(),
            );
            feedback.show_tests_of(&whole);
        }
        Ok(feedback)
    }

    /// Of something that concerns the whole class.
    pub fn versions(&self, item: &Item) -> Versions<'_> {
        Versions::of(self.marks.journal.latest("", item))
    }

    /// With no record, of something that concerns the whole class.
    fn versions_in(&self, record: Option<usize>, item: &Item) -> Versions<'_> {
        match record {
            Some(record) => self.marked(record).versions(item),
            None => self.versions(item),
        }
    }

    /// The words of the comments that are offered for reuse, with their ids.
    pub fn saved_comments(&self) -> Vec<(&str, Versions<'_>)> {
        let saved = self.marks.journal.items("").filter_map(|item| {
            let Item::Words(id) = item else { return None };
            let versions = self.versions(item);
            versions.words()?.is_saved.then_some((&id[..], versions))
        });
        let mut all = Vec::from_iter(saved);
        all.sort_by_cached_key(|(_, words)| {
            words.value().text().to_lowercase()
        });
        all
    }

    pub fn notices(&self) -> Vec<String> {
        let mut all = self.tally.notices(&self.disputes());
        all.extend(self.withdrawal_error.iter().map(|error| {
            format!("The grades in the results are out of date: {error}.")
        }));
        all.extend(self.notice_of_opinions());
        all.extend(self.marks.notices(self.rubric()));
        all.extend(self.marks.notice_of_strangers(&self.results.records));
        all
    }

    /// Records what has been typed in the forms that lie in the results.
    pub fn read_forms(&mut self) -> Result<()> {
        self.refresh()?;
        let intake = Intake {
            out: &self.out,
            parts: &[],
            assignment: &self.sheet.name,
            rubric: self.rubric(),
            records: &self.results.records,
            shard: Shard::WHOLE,
            cache: &self.cache,
        };
        // Rows that cannot be saved must not show as marks, so it is a copy.
        let journal = self.marks.journal.clone();
        let stamp_of = |at| Stamps::if_any(self.assessed(at)?, self.rubric());
        let marks =
            intake.record_in(journal, &Forms::in_results(), &stamp_of)?;
        let facts = |marks: &Marks| {
            let records = self.results.records.iter();
            let passed_over =
                records.map(|record| marks.has_passed_over(record));
            (marks.journal.entries().len(), Vec::from_iter(passed_over))
        };
        let has_changed = facts(&marks) != facts(&self.marks);
        (self.marks, self.journal_state) = (marks, journal_state(&self.out));
        if has_changed { self.renew() } else { Ok(()) }
    }

    /// Reads the journal again if anything else has added to it.
    pub fn refresh(&mut self) -> Result<()> {
        let state = journal_state(&self.out);
        if state != self.journal_state {
            self.marks.journal = Journal::in_results(&self.out)?;
            self.journal_state = state;
            self.renew()?;
        }
        Ok(())
    }

    /// Returns once they are on the disk.
    fn add(&mut self, entries: Vec<Entry>) -> Result<()> {
        let is_pair = |entry: &Entry| matches!(entry.item, Item::Pair(..));
        if !entries.iter().all(is_pair) {
            self.withdraw_grades();
        }
        self.marks.journal.add(entries)?;
        self.journal_state = journal_state(&self.out);
        Ok(())
    }

    /// A spreadsheet may have a file locked, which must not lose a change.
    fn withdraw_grades(&mut self) {
        self.withdrawal_error =
            outdated::withdraw(&self.out, Shard::WHOLE).err();
    }

    fn renew(&mut self) -> Result<()> {
        self.marks.set_aside_foreign(&self.results.records, |at| {
            Stamps::if_any(
                self.assessed[at].as_ref()?,
                self.sheet.rubric.as_ref()?,
            )
        });
        self.follow_rulings()?;
        self.renew_all_rows();
        Ok(())
    }

    fn renew_all_rows(&mut self) {
        let all = (0..self.results.records.len()).into_par_iter();
        self.rows =
            all.map(|at| Row::new(self, at, Unmarked::of(self, at))).collect();
    }

    fn renew_rows(&mut self, is_due: impl Fn(usize, &Row) -> bool + Sync) {
        let rows = self.rows.par_iter().enumerate();
        let due = rows.filter(|&(at, row)| is_due(at, row));
        let new: Vec<_> = due
            .map(|(at, row)| (at, Row::new(self, at, row.unmarked.clone())))
            .collect();
        new.into_iter().for_each(|(at, row)| self.rows[at] = row);
    }
}

fn journal_state(out: &Path) -> FileState {
    let facts = out.join(JOURNAL).metadata().ok()?;
    Some((facts.len(), facts.modified().ok()?))
}

fn load_all(
    cache: &Cache,
    records: &[Record],
) -> Result<Vec<Option<AssessedSheet>>> {
    records.par_iter().map(|record| load(cache, record)).collect()
}

/// The thousands of tests that were passed would be most of the memory.
fn load(cache: &Cache, record: &Record) -> Result<Option<AssessedSheet>> {
    let mut assessed = cache.result_of(record)?;
    let exercises = assessed.iter_mut().flat_map(|found| &mut found.exercises);
    for Assessed { judgement, .. } in exercises {
        if judgement.judged_by == JudgedBy::Rules {
            judgement.cases = judgement.failed_cases().cloned().collect();
        }
    }
    Ok(assessed)
}

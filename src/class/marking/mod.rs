//! A class's results, held in memory while a person marks them.

mod causes;
mod change;
mod pairs;
mod row;
mod rulings;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

pub use change::{Change, ChangeError};
pub use pairs::SimilarPair;
pub use row::Row;

use super::disputed::Tally;
use super::error::{ClassError, Result};
use super::feedback::Feedback;
use super::marks::entry::Item;
use super::marks::journal::{JOURNAL, Journal};
use super::marks::{self, Assigned, Marks, Versions};
use super::results::{Outcome, Record};
use super::{Cache, Claim, Results};
use crate::assignment::{Config, Rubric};
use crate::check::Wording;
use crate::grade::{Assessed, GradeError, Rulings};
use crate::support::text::natural_key;

pub struct Marking {
    pub out: PathBuf,
    pub config: Config,
    /// Its records are in the order of their first ids.
    pub results: Results,
    /// One for each record, as is `rows`.
    assessed: Vec<Option<Assessed>>,
    pub rows: Vec<Row>,
    pub tally: Tally,
    /// Those that `assessed` has been brought in line with.
    rulings: Rulings,
    pub pairs: Vec<SimilarPair>,
    stored: StoredMarks,
    /// Who is marking.
    marker: String,
    is_sheet_behind: bool,
    _claim: Claim,
}

/// The marks on the disk, as they were last read or written.
struct StoredMarks {
    journal: Journal,
    assigned: Assigned,
    notices: Vec<String>,
    files: Vec<FileState>,
}

/// Changes whenever a file does.
type FileState = (PathBuf, Option<(u64, SystemTime)>);

impl Marking {
    pub fn open(out: &Path, marker: String) -> Result<Marking> {
        let mut results = Results::merge(&[out.to_owned()])?;
        let config = Config::parse(out, &results.setting.settings, true)?;
        let rubric = config.rubric.as_ref().ok_or(GradeError::NoRubric)?;
        let claim = Claim::on(out, false)?;
        let first_id =
            |it: &Record| it.students.first().map(|it| natural_key(&it.id));
        results.records.sort_by_cached_key(first_id);
        let records = &results.records;
        let (assessed, stored) = rayon::join(
            || load_all(out, records),
            || StoredMarks::read(out, records, rubric),
        );
        let (assessed, mut tally) = (assessed?, Tally::default());
        assessed.iter().flatten().for_each(|it| tally.add(&it.judgement));
        let mut marking = Marking {
            out: out.to_owned(),
            assessed,
            tally,
            rulings: Rulings::default(),
            stored: stored?,
            rows: Vec::new(),
            pairs: pairs::read(out, records),
            config,
            results,
            marker,
            is_sheet_behind: true,
            _claim: claim,
        };
        marking.follow_rulings()?;
        marking.renew_all_rows();
        Ok(marking)
    }

    pub fn rubric(&self) -> &Rubric {
        self.config.rubric.as_ref().expect("it was opened with one")
    }

    pub fn assessed(&self, record: usize) -> Option<&Assessed> {
        self.assessed[record].as_ref()
    }

    /// With every mark that there is.
    pub fn feedback(&self, at: usize) -> Feedback<'_> {
        let StoredMarks { assigned, journal, .. } = &self.stored;
        let record = &self.results.records[at];
        let mut feedback = Feedback::new(at, record, assigned, journal);
        match self.assessed(at) {
            Some(assessed) => feedback.grade(assessed, self.rubric()),
            None => feedback.grade_by_hand(self.rubric()),
        }
        feedback
    }

    /// As it is published, with the tests that were passed too.
    pub fn whole_feedback(&self, at: usize) -> Result<Feedback<'_>> {
        let mut feedback = self.feedback(at);
        if self.config.model.is_some()
            && let Some(whole) = read(&self.out, feedback.record)?
        {
            feedback.judgement = whole.judgement;
            feedback.judgement.conceal();
        }
        Ok(feedback)
    }

    /// Of something that concerns the whole class.
    pub fn versions(&self, item: &Item) -> Versions {
        Versions::of(self.stored.journal.latest("", item))
    }

    /// The words of the comments that are offered for reuse, with their ids.
    pub fn saved_comments(&self) -> Vec<(&str, Versions)> {
        let items = self.stored.journal.items("");
        let all = items.filter_map(|item| match item {
            Item::Words(id) => Some((&id[..], self.versions(item))),
            _ => None,
        });
        let mut all: Vec<_> = all
            .filter(|it| it.1.words().is_some_and(|it| it.is_saved))
            .collect();
        all.sort_by_cached_key(|it| {
            it.1.words().map(|it| it.text.to_lowercase())
        });
        all
    }

    pub fn notices(&self) -> Vec<String> {
        [self.tally.notices(&self.disputes()), self.stored.notices.clone()]
            .concat()
    }

    /// Adds the marks of somebody's copy of the results, or of its journal.
    /// Returns how many changes were new.
    pub fn join(&mut self, path: &Path) -> Result<usize> {
        let file = if path.is_dir() { &path.join(JOURNAL) } else { path };
        let new = self.stored.journal.join(Journal::read(file)?)?;
        self.is_sheet_behind = true;
        self.refresh().map(|()| new)
    }

    /// Reads the marks again if anybody else has changed their files.
    pub fn refresh(&mut self) -> Result<()> {
        if file_states(&self.out) != self.stored.files {
            let records = &self.results.records;
            self.stored = StoredMarks::read(&self.out, records, self.rubric())?;
            self.is_sheet_behind = true;
            self.follow_rulings()?;
            self.renew_all_rows();
        }
        Ok(())
    }

    /// Shows the browser's marks in `marks.csv`. The journal has them already,
    /// so this can wait for a pause.
    pub fn update_sheet(&mut self) -> Result<()> {
        if !self.is_sheet_behind {
            return Ok(());
        }
        self.refresh()?;
        let records = self.results.records.iter().enumerate();
        let students: Vec<_> = records
            .flat_map(|(at, it)| it.students.iter().map(move |it| (at, it)))
            .collect();
        let path = self.out.join(marks::FILE);
        self.stored.journal.mirror_in(&path, &students, self.rubric())?;
        self.stored.note_own_change(&path);
        self.is_sheet_behind = false;
        Ok(())
    }

    fn renew_all_rows(&mut self) {
        let all = (0..self.results.records.len()).into_par_iter();
        self.rows = all.map(|at| Row::of(self, at)).collect();
    }

    fn renew_rows(&mut self, is_due: impl Fn(usize, &Row) -> bool + Sync) {
        let rows = self.rows.par_iter().enumerate();
        let due = rows.filter(|&(at, row)| is_due(at, row));
        let new: Vec<_> =
            due.map(|(at, row)| (at, row.renewed(self, at))).collect();
        new.into_iter().for_each(|(at, row)| self.rows[at] = row);
    }
}

impl StoredMarks {
    fn read(out: &Path, records: &[Record], rubric: &Rubric) -> Result<Self> {
        // First, so that a change during the reading shows next time.
        let files = file_states(out);
        let marks = Marks::in_results(out, rubric)?;
        let assigned = marks.assign(records)?;
        let mut notices = [marks.notices, assigned.notices.clone()].concat();
        notices.extend(assigned.unknown.clone());
        Ok(StoredMarks { journal: marks.journal, assigned, notices, files })
    }

    fn note_own_change(&mut self, path: &Path) {
        for state in self.files.iter_mut().filter(|state| state.0 == path) {
            *state = file_state(path.to_owned());
        }
    }
}

fn file_states(out: &Path) -> Vec<FileState> {
    marks::files_in(out).chain([out.join(JOURNAL)]).map(file_state).collect()
}

fn file_state(path: PathBuf) -> FileState {
    let facts = path.metadata().and_then(|it| Ok((it.len(), it.modified()?)));
    (path, facts.ok())
}

fn read(out: &Path, record: &Record) -> Result<Option<Assessed>> {
    let (Outcome::Assessed { key, .. }, Some(student)) =
        (&record.outcome, record.students.first())
    else {
        return Ok(None);
    };
    let stored = Cache::stored(out, key);
    stored.map(Some).ok_or_else(|| ClassError::lost_result(out, student))
}

fn load_all(out: &Path, records: &[Record]) -> Result<Vec<Option<Assessed>>> {
    records.par_iter().map(|record| load(out, record)).collect()
}

/// The thousands of games that were passed would be most of the memory.
fn load(out: &Path, record: &Record) -> Result<Option<Assessed>> {
    let mut assessed = read(out, record)?;
    if let Some(Assessed { judgement, .. }) = &mut assessed
        && judgement.wording == Wording::Games
    {
        judgement.cases = judgement.failed_cases().cloned().collect();
    }
    Ok(assessed)
}

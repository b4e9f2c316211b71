//! Finds whose each mark is.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Item, Value};
use super::journal::{JOURNAL, Journal};
use super::{Marked, Marks, Source, Typed};
use crate::assignment::Rubric;
use crate::class::cohort::Student;
use crate::class::error::Result;
use crate::class::results::Record;
use crate::class::sheet::without_zeros;
use crate::class::{ClassError, naming};

/// Marks by the number of their record. A mark for any member of a group is
/// the group's.
#[derive(Default)]
pub struct Assigned {
    used: BTreeMap<usize, Vec<Typed>>,
    /// The records that have marks which were not used.
    pub passed_over: BTreeSet<usize>,
    /// The marks that are nobody's.
    pub unknown: Option<String>,
    pub notices: Vec<String>,
}

impl Marks {
    pub fn assign(&self, records: &[Record]) -> Result<Assigned> {
        let students: Vec<_> = records
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.students.iter().map(move |it| (at, it)))
            .collect();
        let record_of =
            |typed: &Typed| owner(&typed.id, &typed.name, &students);
        let mut assigned = Assigned {
            passed_over: self.unused.iter().filter_map(record_of).collect(),
            ..Assigned::default()
        };
        let mut unknown = Vec::new();
        for typed in self.in_order_of_precedence() {
            match record_of(typed) {
                Some(record) => {
                    typed.check_name(record, &students)?;
                    assigned.add(record, typed)?;
                }
                None => {
                    unknown.push(format!("{} on {}", typed.id, typed.place()))
                }
            }
        }
        unknown.extend(self.strangers(&students));
        assigned.unknown = naming(
            "These marks are for nobody in the class, and were not used",
            unknown,
        );
        Ok(assigned)
    }

    /// The students who were marked in the browser, and are not in the class.
    fn strangers(&self, students: &[(usize, &Student)]) -> BTreeSet<String> {
        let known: BTreeSet<&str> =
            students.iter().map(|it| &it.1.id[..]).chain([""]).collect();
        let entries = self.journal.all_latest().filter(|entry| {
            entry.value != Value::Nothing && !known.contains(&entry.student[..])
        });
        entries.map(|it| format!("{} in {JOURNAL}", it.student)).collect()
    }

    /// Names the criteria that were marked in the browser, and are now gone.
    pub fn notice_of_lost_criteria(&self, rubric: &Rubric) -> Option<String> {
        let marked = self.journal.all_latest().filter_map(|entry| {
            match (&entry.item, &entry.value) {
                (Item::Criterion(id), Value::Verdict(_)) => Some(id),
                (_, Value::Words(words)) => Some(&words.criterion),
                _ => None,
            }
        });
        let mut lost: BTreeSet<String> = marked.cloned().collect();
        lost.remove("");
        rubric.markable().iter().for_each(|it| _ = lost.remove(&it.id));
        let what = format!(
            "The marks in {JOURNAL} for these criteria are kept but not used, \
             since the rubric lacks them"
        );
        naming(&what, lost)
    }

    /// Of two copies, the later one is the newer.
    fn in_order_of_precedence(&self) -> Vec<&Typed> {
        let (copied, mut own): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|row| row.source == Source::Copied);
        own.sort_by_key(|row| row.source);
        own.into_iter().chain(copied.into_iter().rev()).collect()
    }
}

impl Assigned {
    /// `journal` may have grown since the rows were read.
    pub fn marked<'a>(
        &'a self,
        (index, record): (usize, &'a Record),
        journal: &'a Journal,
    ) -> Marked<'a> {
        let rows = self.used.get(&index).into_iter().flatten();
        let rows = rows.filter(|row| !journal.supersedes(&row.cells));
        Marked { journal, students: &record.students, rows: rows.collect() }
    }

    fn add(&mut self, record: usize, typed: &Typed) -> Result<()> {
        let earlier = self.used.entry(record).or_default();
        let mut alike =
            earlier.iter().filter(|it| it.criterion == typed.criterion);
        if alike.clone().any(|it| it.decision == typed.decision) {
            return Ok(());
        }
        let own = typed.decision.deduction;
        let rival =
            alike.find(|it| it.decision.deduction.is_some() && own.is_some());
        match rival {
            Some(_) if typed.source == Source::Copied => {}
            Some(rival) if rival.source < typed.source => {
                self.notices.push(format!(
                    "The mark on {} was used, and not the other one on {}.",
                    rival.place(),
                    typed.place()
                ))
            }
            Some(rival) if rival.decision.deduction != own => {
                let file = (rival.file != typed.file)
                    .then(|| format!(" of {}", rival.file.display()));
                return Err(typed.error(format!(
                    "line {}{} gives this submission another deduction for \
                     `{}`. Keep one of them",
                    rival.line,
                    file.unwrap_or_default(),
                    typed.criterion
                )));
            }
            _ => earlier.push(typed.clone()),
        }
        Ok(())
    }
}

impl Typed {
    /// Sorting one column of a sheet gives each id somebody else's row.
    fn check_name(
        &self,
        record: usize,
        students: &[(usize, &Student)],
    ) -> Result<()> {
        let mut named = students
            .iter()
            .filter(|(_, it)| !self.name.is_empty() && it.name == self.name);
        let other = named.clone().next().map(|(_, other)| other);
        let Some(other) = other.filter(|_| named.all(|it| it.0 != record))
        else {
            return Ok(());
        };
        Err(self.error(format!(
            "the id is {}, but the name is that of {other}. Correct one of \
             them",
            self.id
        )))
    }

    fn place(&self) -> String {
        format!("line {} of {}", self.line, self.file.display())
    }

    fn error(&self, problem: String) -> ClassError {
        ClassError::Line { path: self.file.clone(), line: self.line, problem }
    }
}

/// A spreadsheet drops an id's leading zeros, or rounds a long one to
/// `1.2E+17`.
pub(super) fn owner(
    id: &str,
    name: &str,
    students: &[(usize, &Student)],
) -> Option<usize> {
    let is_same =
        |student: &Student| without_zeros(&student.id) == without_zeros(id);
    let is_rounded = id.contains("E+");
    let tests: [&dyn Fn(&Student) -> bool; 4] = [
        &|it| (is_same(it) || is_rounded) && it.name == name,
        &|it| it.id == id,
        &is_same,
        // An encoding may have lost the letters, but not their number.
        &|student| {
            id.contains('?')
                && student.id.replace(|letter: char| !letter.is_ascii(), "?")
                    == id
        },
    ];
    tests.iter().find_map(|fits| {
        match students.iter().filter(|it| fits(it.1)).collect::<Vec<_>>()[..] {
            [(record, _)] => Some(*record),
            _ => None,
        }
    })
}

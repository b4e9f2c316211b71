//! The teacher's own export from a platform: who is in it, and the same file
//! with this assignment's grades.

mod aplus;
mod blackboard;
mod brightspace;
mod canvas;
mod column;
pub mod dates;
mod fill;
mod moodle;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use aplus::Exercise;
pub use fill::Filled;

use unicode_normalization::UnicodeNormalization;

use super::ClassError;
use super::cohort::{Cohort, Platform, Student};
use super::sheet::{Row, Sheet, number, without_zeros};
use crate::assignment::Points;
use crate::class::error::Result;
use fill::Cells;

/// What the teacher says of the columns, where that cannot be worked out.
#[derive(Default)]
pub struct Columns<'a> {
    pub grade: Option<&'a str>,
    pub time: Option<&'a str>,
    pub points: Option<Points>,
}

pub struct Gradebook {
    sheet: Sheet,
    layout: Layout,
    /// The column of this assignment's grades.
    grade: usize,
    lines: Vec<Line>,
    /// Lines by their ids, and by everything else that may be one.
    by_id: BTreeMap<String, usize>,
    by_alias: BTreeMap<String, BTreeSet<usize>>,
}

enum Layout {
    Canvas(canvas::Layout),
    Moodle(moodle::Layout),
    Blackboard(blackboard::Layout),
    Brightspace(brightspace::Layout),
}

/// One student.
struct Line {
    row: usize,
    id: String,
    name: String,
    /// Student numbers, logins and e-mail addresses.
    aliases: Vec<String>,
    /// The cell that gives the most points.
    most: String,
}

impl Gradebook {
    pub fn read(
        path: &Path,
        assignment: &str,
        columns: &Columns,
    ) -> Result<Gradebook> {
        let sheet = Sheet::read(path)?;
        let (layout, grade, mut lines) = if brightspace::is_its(&sheet) {
            brightspace::read(&sheet, assignment, columns)?
        } else if blackboard::is_its(&sheet) {
            blackboard::read(&sheet, assignment, columns)?
        } else if canvas::is_its(&sheet) {
            canvas::read(&sheet, assignment, columns)?
        } else if moodle::is_its(&sheet) {
            moodle::read(&sheet, columns)?
        } else {
            let problem = "this is neither Moodle's grading worksheet nor a \
                gradebook export from Canvas, Blackboard or Brightspace. Give \
                one of those as it was downloaded; a list of your own goes \
                with --roster";
            return Err(ClassError::about(path, problem));
        };
        if let Some(points) = columns.points {
            lines.iter_mut().for_each(|line| line.most = points.to_string());
        }
        if lines.iter().any(|line| line.most().is_none()) {
            let problem = format!(
                "it gives no maximum for `{}`, so the grades cannot be scaled \
                 to it. Export it again, with its Points Possible or Maximum \
                 grade, or give --gradebook-points",
                sheet.header[grade]
            );
            return Err(ClassError::about(path, problem));
        }
        let (mut by_id, mut by_alias) =
            (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for (index, line) in lines.iter().enumerate() {
            by_id.insert(line.id.clone(), index);
            for alias in line
                .aliases
                .iter()
                .chain([&line.name])
                .filter(|it| !it.is_empty())
            {
                by_alias.entry(key(alias)).or_default().insert(index);
            }
        }
        Ok(Gradebook { sheet, layout, grade, lines, by_id, by_alias })
    }

    pub fn platform(&self) -> Platform {
        match self.layout {
            Layout::Canvas(_) => Platform::Canvas,
            Layout::Moodle(_) => Platform::Moodle,
            Layout::Blackboard(_) => Platform::Blackboard,
            Layout::Brightspace(_) => Platform::Brightspace,
        }
    }

    pub fn encoding_notice(&self) -> Option<String> {
        self.sheet.encoding_notice()
    }

    pub fn has(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    /// `None` unless exactly one line can be this student's.
    pub(super) fn line_of(&self, student: &Student) -> Option<usize> {
        let by_alias = |wanted: &String| {
            let lines =
                self.by_alias.get(&key(wanted)).into_iter().flatten().copied();
            only(lines.filter(|&at| {
                self.lines[at].aliases.iter().any(|it| key(it) == key(wanted))
            }))
        };
        let by_id = || self.by_id.get(&student.id).copied();
        let is_named = |line: &usize| {
            student.is_confirmed || moodle::is_named(self, *line, &student.name)
        };
        match student.id_of {
            Platform::Canvas if self.platform() == Platform::Canvas => by_id(),
            Platform::Moodle if self.platform() == Platform::Moodle => {
                by_id().filter(is_named)
            }
            // The ids in Brightspace's download are not in its gradebook.
            Platform::Brightspace if student.is_confirmed => by_id(),
            Platform::Canvas | Platform::Moodle | Platform::Brightspace => {
                self.named(&student.name)
            }
            Platform::Aplus | Platform::Gradescope | Platform::Blackboard => {
                by_alias(&student.id).or_else(|| by_alias(&student.email))
            }
            // A folder's number may be the gradebook's own id only by chance.
            Platform::Plain => (by_alias(&student.id)
                .or_else(|| self.named(&student.id))
                .or_else(|| self.named(&student.name)))
            .or_else(|| {
                by_id().filter(|known| {
                    student.name.is_empty()
                        || student.name == student.id
                        || is_named(known)
                })
            }),
        }
    }

    fn named(&self, name: &str) -> Option<usize> {
        let lines =
            self.by_alias.get(&key(name)).into_iter().flatten().copied();
        only(lines.filter(|&at| key(&self.lines[at].name) == key(name)))
    }

    /// Adds what only a worksheet knows: Moodle's groups and times.
    pub fn inform(&self, cohort: &mut Cohort) {
        if let (Layout::Moodle(layout), Platform::Moodle) =
            (&self.layout, cohort.platform)
        {
            layout.inform(self, cohort);
        }
    }

    /// Adds its names, and the students who are in nothing else.
    pub fn complete(&self, cohort: &mut Cohort) {
        for student in
            self.absent(&cohort.students.values().collect::<Vec<_>>())
        {
            cohort.students.insert(student.id.clone(), student);
        }
        for student in cohort.students.values_mut() {
            let name = self
                .line_of(student)
                .map(|it| &self.lines[it].name)
                .filter(|it| !it.is_empty());
            // Canvas's file names squeeze a name, and a folder has none.
            if let Some(name) = name.filter(|_| {
                student.id_of == Platform::Canvas
                    || student.name == student.id
                    || student.name.is_empty()
            }) {
                student.name.clone_from(name);
            }
        }
    }

    /// Those who are here, but not among these students.
    pub fn absent(&self, students: &[&Student]) -> Vec<Student> {
        let is_own = |listed: &Student, line: &Line| {
            listed.id == taken(&line.id) && listed.id_of == self.platform()
        };
        let present: BTreeSet<usize> =
            students.iter().filter_map(|it| self.line_of(it)).collect();
        let absent = self.lines.iter().enumerate().filter(|(at, line)| {
            !present.contains(at)
                && !canvas::is_test_student(line)
                && !students.iter().any(|it| is_own(it, line))
        });
        let student = |(_, line): (usize, &Line)| {
            let id = if students.iter().any(|it| it.id == line.id) {
                taken(&line.id)
            } else {
                line.id.clone()
            };
            Student {
                id,
                id_of: self.platform(),
                name: line.name.clone(),
                is_confirmed: true,
                ..Student::default()
            }
        };
        absent.map(student).collect()
    }
}

/// Where Blackboard and Brightspace have a student's name.
fn name_columns(sheet: &Sheet) -> Vec<usize> {
    let headings = ["Last Name", "First Name"].into_iter();
    headings.filter_map(|heading| sheet.column(heading)).collect()
}

fn name_in(row: &Row, columns: &[usize]) -> String {
    let parts = columns.iter().map(|&at| row.at(at));
    parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}

/// For an id that somebody else has in the download.
fn taken(id: &str) -> String {
    format!("{id} (gradebook)")
}

fn only(mut lines: impl Iterator<Item = usize>) -> Option<usize> {
    lines.next().filter(|_| lines.next().is_none())
}

/// `One, Student` is `student one`, and `007` is `7`. macOS writes the
/// accents in a file's name as characters of their own.
fn key(alias: &str) -> String {
    let lower = String::from_iter(without_zeros(alias).nfc()).to_lowercase();
    let mut words: Vec<&str> =
        lower.split([' ', ',', '_']).filter(|it| !it.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Line {
    fn most(&self) -> Option<f64> {
        number(&self.most).filter(|it| *it > 0.0)
    }
}

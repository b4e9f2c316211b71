//! The teacher's own export from Canvas or Moodle: who is in it, and the same
//! file with this assignment's grades.

mod aplus;
mod canvas;
mod dates;
mod moodle;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use aplus::Exercise;

use super::cohort::{Cohort, Platform, Student};
use super::sheet::{Sheet, number, without_zeros};
use super::standing::{Standing, State};
use super::{ClassError, naming};
use crate::assignment::Points;
use crate::class::error::Result;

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

/// The file to import, and what went into it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub grades: usize,
    /// Where they go.
    pub destination: String,
    pub notices: Vec<String>,
}

impl Gradebook {
    pub fn read(
        path: &Path,
        assignment: &str,
        columns: &Columns,
    ) -> Result<Gradebook> {
        let sheet = Sheet::read(path)?;
        let (layout, grade, mut lines) = if canvas::is_its(&sheet) {
            canvas::read(&sheet, assignment, columns)?
        } else if moodle::is_its(&sheet) {
            moodle::read(&sheet, columns)?
        } else {
            let problem = "this is neither Canvas's gradebook export nor \
                Moodle's grading worksheet. Give one of those as it was \
                downloaded; a list of your own goes with --roster";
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
            Platform::Canvas | Platform::Moodle => self.named(&student.name),
            Platform::Aplus | Platform::Gradescope => {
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

    pub fn fill(
        &self,
        standings: &[Standing],
        with_provisional: bool,
    ) -> Filled {
        let mut by_line: BTreeMap<Option<usize>, Vec<&Standing>> =
            BTreeMap::new();
        for standing in standings.iter().filter(|it| it.state != State::Missing)
        {
            by_line
                .entry(self.line_of(&standing.student))
                .or_default()
                .push(standing);
        }
        let unknown = by_line.remove(&None).unwrap_or_default();
        let (mut cells, mut excused, mut doubled, mut scaled) =
            (BTreeMap::new(), Vec::new(), Vec::new(), None);
        for (line, standings) in by_line
            .iter()
            .filter_map(|(line, it)| Some((&self.lines[(*line)?], it)))
        {
            let [standing] = standings[..] else {
                doubled.extend(standings);
                continue;
            };
            if self.sheet.rows[line.row]
                .at(self.grade)
                .eq_ignore_ascii_case("EX")
            {
                excused.push(standing);
            } else if let Some(points) = standing.to_export(with_provisional) {
                scaled = scaled.or(line.scaling(standing.max));
                cells.insert(line.row, line.cell(points, standing.max));
            }
        }
        let named = |what, all: Vec<&Standing>| {
            naming(what, all.iter().map(|it| it.student.to_string()))
        };
        let mut notices: Vec<String> = [
            named("In the download, but not in the gradebook", unknown),
            named(
                "Left out of the gradebook, since they match one row of it",
                doubled,
            ),
            named("Excused in the gradebook, and left so", excused),
            scaled,
        ]
        .into_iter()
        .flatten()
        .collect();
        let bytes = match &self.layout {
            Layout::Canvas(layout) => layout.write(self, &cells),
            Layout::Moodle(layout) => layout.write(self, &cells, &mut notices),
        };
        let destination = format!(
            "{}, as `{}`",
            self.platform(),
            self.sheet.header[self.grade]
        );
        Filled { bytes, grades: cells.len(), destination, notices }
    }
}

/// For an id that somebody else has in the download.
fn taken(id: &str) -> String {
    format!("{id} (gradebook)")
}

fn only(mut lines: impl Iterator<Item = usize>) -> Option<usize> {
    lines.next().filter(|_| lines.next().is_none())
}

/// `One, Student` is `student one`, and `007` is `7`.
fn key(alias: &str) -> String {
    let lower = without_zeros(alias).to_lowercase();
    let mut words: Vec<&str> =
        lower.split([' ', ',', '_']).filter(|it| !it.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Line {
    fn most(&self) -> Option<f64> {
        number(&self.most).filter(|it| *it > 0.0)
    }

    /// Scaled, with two decimals and the decimal mark that the export uses.
    fn cell(&self, points: Points, max: Points) -> String {
        let most = self.most().filter(|_| max > Points::ZERO);
        let grade = most
            .map_or(points.as_f64(), |it| points.as_f64() * it / max.as_f64());
        let has_comma = self.most.rfind(',') > self.most.rfind('.');
        format!("{grade:.2}").replace('.', if has_comma { "," } else { "." })
    }

    fn scaling(&self, max: Points) -> Option<String> {
        let most = self.most().filter(|it| *it != max.as_f64())?;
        Some(format!(
            "The gradebook's maximum is {most}, so the grades were scaled from \
             {max}."
        ))
    }
}

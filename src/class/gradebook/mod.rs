//! The teacher's own export from a platform: who is in it, and the same file
//! with this assignment's grades.

mod aplus;
mod blackboard;
mod brightspace;
mod canvas;
mod column;
mod fill;
mod moodle;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use aplus::Exercise;
pub use fill::Filled;

use unicode_normalization::UnicodeNormalization;

use super::cohort::{Cohort, Platform, Student};
use super::sheet::{Row, Sheet, ambiguity, number, without_zeros};
use super::{ClassError, only};
use crate::assignment::Points;
use crate::class::error::Result;
use fill::Cells;

const NAMES: [&str; 2] = ["Last Name", "First Name"];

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

/// Gives the layout, the column of this assignment's grades, and the students.
type Reader = fn(&Sheet, &str, &Columns) -> Result<(Layout, usize, Vec<Line>)>;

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
        let sheet = Sheet::read_where(path, |sheet| reader(sheet).is_some())?;
        let Some(read) = reader(&sheet) else {
            let problem = "this is neither Moodle's grading worksheet nor a \
                gradebook export from Canvas, Blackboard or Brightspace. Give \
                one of those as it was downloaded; a list of your own goes \
                with --roster";
            return Err(ClassError::about(path, problem));
        };
        let (layout, grade, mut lines) = read(&sheet, assignment, columns)?;
        if lines.is_empty() {
            let problem = "there is no student in it. Export it again";
            return Err(ClassError::about(path, problem));
        }
        for line in &mut lines {
            match columns.points {
                Some(points) => line.most = points.to_string(),
                None => line.check_maximum(&sheet, grade)?,
            }
        }
        if lines.iter().any(|line| line.most().is_none()) {
            let problem = "the grades cannot be scaled to a maximum of 0";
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

    pub fn takes_comments(&self) -> bool {
        matches!(self.platform(), Platform::Moodle | Platform::Blackboard)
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
                match &student.number {
                    None => self.named(&student.name),
                    Some(number) => by_alias(number).or_else(|| {
                        self.named(&student.name)
                            .filter(|&at| !self.lines[at].has_another(number))
                    }),
                }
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
            let Some(line) = self.line_of(student) else { continue };
            let Line { name, aliases, .. } = &self.lines[line];
            student.aliases.clone_from(aliases);
            let name = Some(name).filter(|it| !it.is_empty());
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

fn reader(sheet: &Sheet) -> Option<Reader> {
    if brightspace::is_its(sheet) {
        Some(brightspace::read)
    } else if blackboard::is_its(sheet) {
        Some(blackboard::read)
    } else if canvas::is_its(sheet) {
        Some(canvas::read)
    } else if moodle::is_its(sheet) {
        Some(|sheet, _, columns| moodle::read(sheet, columns))
    } else {
        None
    }
}

/// Where Blackboard and Brightspace have a student's name.
fn name_columns(sheet: &Sheet) -> Vec<usize> {
    NAMES.iter().filter_map(|heading| sheet.column(heading)).collect()
}

fn name_in(row: &Row, columns: &[usize]) -> String {
    let parts = columns.iter().map(|&at| row.at(at));
    parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}

/// For an id that somebody else has in the download.
fn taken(id: &str) -> String {
    format!("{id} (gradebook)")
}

/// `One, Student` is `student one`, and `007` is `7`. macOS writes the
/// accents in a file's name as characters of their own.
fn key(alias: &str) -> String {
    let lower = String::from_iter(without_zeros(alias).nfkc()).to_lowercase();
    let is_gap = |letter: char| letter.is_whitespace() || ",_".contains(letter);
    let mut words: Vec<&str> =
        lower.split(is_gap).filter(|it| !it.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Line {
    fn most(&self) -> Option<f64> {
        number(&self.most).filter(|it| *it > 0.0)
    }

    /// Whether it has a student number of this form, and so is a namesake's.
    fn has_another(&self, number: &str) -> bool {
        let form = |id: &str| {
            id.to_lowercase()
                .replace(|letter: char| letter.is_ascii_digit(), "0")
        };
        self.aliases.iter().any(|alias| form(alias) == form(number))
    }

    fn check_maximum(&self, sheet: &Sheet, grade: usize) -> Result<()> {
        let (heading, most) = (&sheet.header[grade], &self.most);
        let problem = match ambiguity(most) {
            Some(doubt) => format!(
                "the maximum for `{heading}` is unclear: {doubt}. Write it as \
                 one of those"
            ),
            None if self.most().is_some() => return Ok(()),
            None if most.is_empty() => format!(
                "it gives no maximum for `{heading}`, so the grades cannot be \
                 scaled to it. Export it again, with its Points Possible or \
                 Maximum grade"
            ),
            None => format!(
                "the maximum for `{heading}` is `{most}`, which is not a \
                 number above 0. Correct it"
            ),
        };
        let problem = format!("{problem}, or give --gradebook-points");
        Err(ClassError::about(&sheet.path, problem))
    }
}

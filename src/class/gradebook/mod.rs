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
use super::sheet::{Sheet, ambiguity, number, without_decimals, without_zeros};
use super::{ClassError, only};
use crate::assignment::Points;
use crate::class::error::Result;
use fill::Cells;

/// Where Blackboard and Brightspace have a student's name.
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
    pub platform: Platform,
    layout: Box<dyn Layout>,
    /// The column of this assignment's grades.
    grade: usize,
    lines: Vec<Line>,
    by_id: BTreeMap<String, usize>,
    by_alias: Lookup,
    by_name: Lookup,
}

/// Lines by the [`key`] of something that several of them may have.
#[derive(Default)]
struct Lookup(BTreeMap<String, BTreeSet<usize>>);

/// Where a platform has what in its export.
trait Layout {
    /// The file to import.
    fn write(
        &self,
        book: &Gradebook,
        cells: &Cells,
        notices: &mut Vec<String>,
    ) -> Vec<u8>;

    /// Adds what the download does not say, such as groups and times.
    fn inform(&self, _: &Gradebook, _: &mut Cohort) {}
}

/// The layout, the column of this assignment's grades, and the students.
type Export = (Box<dyn Layout>, usize, Vec<Line>);
type Reader = fn(&Sheet, &str, &Columns) -> Result<Export>;

/// One student.
struct Line {
    row: usize,
    id: String,
    name: String,
    /// What Moodle calls them when marking is anonymous, less their number.
    stand_in: String,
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
        let Some((platform, read)) = reader(&sheet) else {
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
        let (mut by_id, mut by_alias, mut by_name) =
            (BTreeMap::new(), Lookup::default(), Lookup::default());
        for (at, line) in lines.iter().enumerate() {
            by_id.insert(line.id.clone(), at);
            by_name.add(&line.name, at);
            line.aliases.iter().for_each(|alias| by_alias.add(alias, at));
        }
        Ok(Gradebook {
            sheet,
            platform,
            layout,
            grade,
            lines,
            by_id,
            by_alias,
            by_name,
        })
    }

    pub fn takes_comments(&self) -> bool {
        matches!(self.platform, Platform::Moodle | Platform::Blackboard)
    }

    pub fn encoding_notice(&self) -> Option<String> {
        self.sheet.encoding_notice()
    }

    pub fn has(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    /// `None` unless exactly one line can be this student's.
    pub(super) fn line_of(&self, student: &Student) -> Option<usize> {
        let by_alias = |alias: &str| self.by_alias.only(alias);
        let by_name = |name: &str| self.by_name.only(name);
        let by_id = || self.by_id.get(&student.id).copied();
        let is_named = |line: &usize| {
            student.is_confirmed || moodle::is_named(self, *line, &student.name)
        };
        match student.id_of {
            Platform::Canvas if self.platform == Platform::Canvas => by_id(),
            Platform::Moodle if self.platform == Platform::Moodle => {
                by_id().filter(is_named)
            }
            // The ids in Brightspace's download are not in its gradebook.
            Platform::Brightspace if student.is_confirmed => by_id(),
            Platform::Canvas | Platform::Moodle | Platform::Brightspace => {
                match &student.number {
                    None => by_name(&student.name),
                    Some(number) => by_alias(number).or_else(|| {
                        by_name(&student.name)
                            .filter(|&at| !self.lines[at].has_another(number))
                    }),
                }
            }
            Platform::Aplus | Platform::Gradescope | Platform::Blackboard => {
                by_alias(&student.id).or_else(|| by_alias(&student.email))
            }
            // A folder's number may be the gradebook's own id only by chance.
            Platform::Plain => (by_alias(&student.id)
                .or_else(|| by_name(&student.id))
                .or_else(|| by_name(&student.name)))
            .or_else(|| {
                by_id().filter(|known| !has_name(student) || is_named(known))
            }),
        }
    }

    /// Adds what only a worksheet knows: Moodle's groups and times.
    pub fn inform(&self, cohort: &mut Cohort) {
        if self.platform == cohort.platform {
            self.layout.inform(self, cohort);
        }
    }

    /// Adds its names, and the students who are in nothing else.
    pub fn complete(&self, cohort: &mut Cohort) {
        for student in self.absent(&Vec::from_iter(cohort.students.values())) {
            cohort.students.insert(student.id.clone(), student);
        }
        for student in cohort.students.values_mut() {
            let Some(line) = self.line_of(student) else { continue };
            let Line { name, aliases, .. } = &self.lines[line];
            student.aliases.clone_from(aliases);
            // Canvas's file names squeeze a name, and a folder has none.
            if !name.is_empty()
                && (student.id_of == Platform::Canvas || !has_name(student))
            {
                student.name.clone_from(name);
            }
        }
    }

    /// Those who are here, but not among these students.
    pub fn absent(&self, students: &[&Student]) -> Vec<Student> {
        let is_own = |listed: &Student, line: &Line| {
            listed.id == taken(&line.id) && listed.id_of == self.platform
        };
        let present: BTreeSet<usize> = students
            .iter()
            .filter_map(|student| self.line_of(student))
            .collect();
        let absent = self.lines.iter().enumerate().filter(|(at, line)| {
            !present.contains(at)
                && !canvas::is_test_student(line)
                && !students.iter().any(|student| is_own(student, line))
        });
        let is_taken = |id: &String| students.iter().any(|own| own.id == *id);
        let student = |(_, Line { id, name, .. }): (usize, &Line)| Student {
            id: if is_taken(id) { taken(id) } else { id.clone() },
            id_of: self.platform,
            name: name.clone(),
            is_confirmed: true,
            ..Student::default()
        };
        absent.map(student).collect()
    }
}

fn reader(sheet: &Sheet) -> Option<(Platform, Reader)> {
    if brightspace::is_its(sheet) {
        Some((Platform::Brightspace, brightspace::read))
    } else if blackboard::is_its(sheet) {
        Some((Platform::Blackboard, blackboard::read))
    } else if canvas::is_its(sheet) {
        Some((Platform::Canvas, canvas::read))
    } else if moodle::is_its(sheet) {
        Some((Platform::Moodle, moodle::read))
    } else {
        None
    }
}

/// A line for each row that has an id in one of the columns `ids`.
fn lines_in(
    sheet: &Sheet,
    ids: &[usize],
    names: &[usize],
    aliases: &[usize],
    most: &str,
) -> Result<Vec<Line>> {
    // Brightspace's `#` keeps a spreadsheet from dropping zeros.
    let plain =
        |cell| without_decimals(cell).trim_start_matches('#').to_owned();
    let mut lines = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        let ids = ids.iter().map(|&at| sheet.id_at(row, at));
        let mut ids = ids.collect::<Result<Vec<_>>>()?.into_iter();
        let id = ids.find(|id| id.contains(char::is_alphanumeric));
        let names = names.iter().map(|&at| row.at(at));
        let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        lines.extend(id.map(|id| Line {
            row: index,
            id: plain(id),
            name: names.join(", "),
            stand_in: String::new(),
            aliases: aliases.iter().map(|&at| plain(row.at(at))).collect(),
            most: most.to_owned(),
        }));
    }
    Ok(lines)
}

fn has_name(student: &Student) -> bool {
    !student.name.is_empty() && student.name != student.id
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
        lower.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Lookup {
    fn add(&mut self, text: &str, line: usize) {
        if !text.is_empty() {
            self.0.entry(key(text)).or_default().insert(line);
        }
    }

    fn only(&self, text: &str) -> Option<usize> {
        only(self.0.get(&key(text))?.iter().copied())
    }
}

impl Line {
    fn most(&self) -> Option<f64> {
        number(&self.most).filter(|most| *most > 0.0)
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

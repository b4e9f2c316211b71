//! A gradebook that has been read, and which of its lines is whose.

use std::collections::{BTreeMap, BTreeSet};

use super::line::{Line, is_surely_named, is_test_student, key};
use crate::assignment::Points;
use crate::class::cohort::{Cohort, Platform, Student};
use crate::class::spreadsheet::Spreadsheet;
use crate::class::standing::Standing;
use crate::class::{naming, only};
use crate::support::text::{RECOGNISABLE, likeness};

/// What the teacher says of the columns, where that cannot be worked out.
#[derive(Default)]
pub struct Columns<'a> {
    pub grade: Option<&'a str>,
    pub time: Option<&'a str>,
    pub points: Option<Points>,
}

pub struct Gradebook {
    pub(super) sheet: Spreadsheet,
    pub platform: Platform,
    pub(super) layout: Box<dyn Layout>,
    /// The column of this assignment's grades.
    pub(super) grade: usize,
    pub(super) lines: Vec<Line>,
    pub(super) by_id: BTreeMap<String, usize>,
    by_alias: Lookup,
    by_name: Lookup,
}

/// Lines by the [`key`] of something that several of them may have.
#[derive(Default)]
struct Lookup(BTreeMap<String, BTreeSet<usize>>);

/// Where a platform has what in its export.
pub trait Layout {
    /// The file to import.
    fn write(&self, grades: &Grades, notices: &mut Vec<String>) -> Vec<u8>;

    /// Adds what the download does not say, such as groups and times.
    fn inform(&self, _: &Gradebook, _: &mut Cohort) {}
}

/// The layout, the column of this assignment's grades, and the students.
pub type Export = (Box<dyn Layout>, usize, Vec<Line>);

/// What to write.
pub struct Grades<'a> {
    pub book: &'a Gradebook,
    pub by_row: BTreeMap<usize, Graded<'a>>,
    pub with_feedback: bool,
}

pub struct Graded<'a> {
    pub line: &'a Line,
    pub standing: &'a Standing,
    /// As its cell is to have it.
    pub grade: String,
}

impl Grades<'_> {
    /// A notice that names those who already have another comment.
    pub fn replaced_comments(&self, column: Option<usize>) -> Option<String> {
        let is_replaced = |graded: &&Graded| {
            let old = self.book.sheet.rows[graded.line.row].at(column);
            !old.is_empty() && old != graded.comment()
        };
        let replaced = self.by_row.values().filter(is_replaced);
        let lines = replaced.map(|graded| graded.line);
        naming(
            "Importing the gradebook replaces the comments that these have",
            lines.map(|line| format!("{} ({})", line.id, line.name)),
        )
    }
}

impl Graded<'_> {
    /// In HTML. A cell of one line survives every importer and spreadsheet.
    pub fn comment(&self) -> String {
        self.standing.letter.replace('\n', "<br>")
    }
}

impl Gradebook {
    pub(super) fn new(
        sheet: Spreadsheet,
        platform: Platform,
        export: Export,
    ) -> Gradebook {
        let (layout, grade, lines) = export;
        let (mut by_id, mut by_alias, mut by_name) =
            (BTreeMap::new(), Lookup::default(), Lookup::default());
        for (at, line) in lines.iter().enumerate() {
            by_id.insert(line.id.clone(), at);
            by_name.add(&line.name, at);
            line.aliases.iter().for_each(|alias| by_alias.add(alias, at));
        }
        Gradebook {
            sheet,
            platform,
            layout,
            grade,
            lines,
            by_id,
            by_alias,
            by_name,
        }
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
    pub fn line_of(&self, student: &Student) -> Option<usize> {
        let by_alias = |alias: &str| self.by_alias.only(alias);
        let by_name = |name: &str| self.by_name.only(name);
        let by_id = || self.by_id.get(&student.id).copied();
        let is_named = |line: &usize| {
            student.is_confirmed || is_named(self, *line, &student.name)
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
                && !is_test_student(line)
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

/// Whether an upload's name is this participant's. A group's id can be some
/// participant's number too, so the number alone proves nothing.
fn is_named(book: &Gradebook, line: usize, name: &str) -> bool {
    if is_surely_named(&book.lines[line], name) {
        return true;
    } else if book.by_name.only(name).is_some_and(|other| other != line) {
        return false;
    }
    let (line, name) = (&book.lines[line], name.replace('-', " "));
    let (own, given) = (key(&line.name.replace('-', " ")), key(&name));

    // An encoding may have lost the name's letters.
    let is_lost = own.contains("??") || own.contains('\u{fffd}');
    is_lost
        || likeness(&own, &given) >= RECOGNISABLE
        || !own.is_empty() && own.split(' ').all(|word| given.contains(word))
}

fn has_name(student: &Student) -> bool {
    !student.name.is_empty() && student.name != student.id
}

/// For an id that somebody else has in the download.
fn taken(id: &str) -> String {
    format!("{id} (gradebook)")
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

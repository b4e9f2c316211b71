//! Puts a class's grades, and its feedback, in the rows of a gradebook.

use std::collections::BTreeMap;

use super::book::{Gradebook, Graded, Grades};
use crate::class::naming;
use crate::class::standing::{Standing, State};

/// The file to import, and what went into it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub grades: usize,
    /// Where they go.
    pub destination: String,
    pub notices: Vec<String>,
}

impl Gradebook {
    pub fn fill(
        &self,
        standings: &[Standing],
        with_provisional: bool,
        with_feedback: bool,
    ) -> Filled {
        let mut by_line: BTreeMap<_, Vec<&Standing>> = BTreeMap::new();
        for row in standings.iter().filter(|row| row.state != State::Missing) {
            by_line.entry(self.line_of(&row.student)).or_default().push(row);
        }
        let mut by_row = BTreeMap::new();
        let (mut unknown, mut doubled) = (Vec::new(), Vec::new());
        let (mut excused, mut scaled) = (Vec::new(), None);
        let is_excused = |row: usize| {
            self.sheet.rows[row].at(self.grade).eq_ignore_ascii_case("EX")
        };
        for (line, own) in by_line {
            let students = own.iter().map(|standing| &standing.student);
            match (line.map(|at| &self.lines[at]), &own[..]) {
                (Some(line), [standing]) if !is_excused(line.row) => {
                    if let Some(points) = standing.to_export(with_provisional) {
                        scaled = scaled.or(line.scaling(standing.max));
                        let grade = line.cell(points, standing.max);
                        by_row
                            .insert(line.row, Graded { line, standing, grade });
                    }
                }
                (Some(_), [_]) => excused.extend(students),
                (Some(_), _) => doubled.extend(students),
                (None, _) => unknown.extend(students),
            }
        }
        let notices = [
            naming("In the download, but not in the gradebook", unknown),
            naming(
                "Left out of the gradebook, since they match one row of it",
                doubled,
            ),
            naming("Excused in the gradebook, and left so", excused),
            scaled,
        ];
        let mut notices = notices.into_iter().flatten().collect();
        let grades = Grades { book: self, by_row, with_feedback };
        let bytes = self.layout.write(&grades, &mut notices);
        let heading = &self.sheet.header[self.grade];
        let destination = format!("{}, as `{heading}`", self.platform);
        Filled { bytes, grades: grades.by_row.len(), destination, notices }
    }
}

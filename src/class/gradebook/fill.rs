//! Puts a class's grades, and its feedback, in the rows of a gradebook.

use std::collections::BTreeMap;

use super::book::{Cells, Gradebook};
use super::line::Line;
use crate::assignment::Points;
use crate::class::cohort::{Platform, Student};
use crate::class::naming;
use crate::class::sheet::without_zeros;
use crate::class::standing::{Standing, State};

/// The file to import, and what went into it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub grades: usize,
    /// Where they go.
    pub destination: String,
    pub notices: Vec<String>,
}

impl Cells {
    fn add(&mut self, line: &Line, points: Points, standing: &Standing) {
        self.grades.insert(line.row, line.cell(points, standing.max));
        let Student { id: own, id_of, .. } = &standing.student;
        let has_lost_zeros =
            *id_of == Platform::Blackboard && without_zeros(own) == line.id;
        let id = if has_lost_zeros { own } else { &line.id };
        self.ids.insert(line.row, id.clone());
        if let Some(comments) = &mut self.comments {
            // A cell of one line survives every importer and spreadsheet.
            comments.insert(line.row, standing.letter.replace('\n', "<br>"));
        }
    }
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
        let comments = with_feedback.then(BTreeMap::new);
        let mut cells = Cells { comments, ..Cells::default() };
        let (mut unknown, mut doubled) = (Vec::new(), Vec::new());
        let (mut excused, mut scaled) = (Vec::new(), None);
        for (line, own) in by_line {
            let students = own.iter().map(|standing| &standing.student);
            match (line.map(|at| &self.lines[at]), &own[..]) {
                (Some(line), [standing]) if !self.is_excused(line) => {
                    if let Some(points) = standing.to_export(with_provisional) {
                        scaled = scaled.or(line.scaling(standing.max));
                        cells.add(line, points, standing);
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
        let bytes = self.layout.write(self, &cells, &mut notices);
        let heading = &self.sheet.header[self.grade];
        let destination = format!("{}, as `{heading}`", self.platform);
        Filled { bytes, grades: cells.grades.len(), destination, notices }
    }

    fn is_excused(&self, line: &Line) -> bool {
        self.sheet.rows[line.row].at(self.grade).eq_ignore_ascii_case("EX")
    }

    /// A notice that names those who already have another comment.
    pub(super) fn replaced_comments(
        &self,
        column: Option<usize>,
        comments: &BTreeMap<usize, String>,
    ) -> Option<String> {
        let is_replaced = |line: &&Line| {
            let old = self.sheet.rows[line.row].at(column);
            !old.is_empty()
                && comments.get(&line.row).is_some_and(|new| new != old)
        };
        let replaced = self.lines.iter().filter(is_replaced);
        naming(
            "Importing the gradebook replaces the comments that these have",
            replaced.map(|line| format!("{} ({})", line.id, line.name)),
        )
    }
}

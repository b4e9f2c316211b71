//! Each student's row, and what the class as a whole got wrong.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cohort::Student;
use super::marks::Stamps;
use super::spreadsheet::{Dialect, as_text};
use crate::assignment::{ExerciseName, Points, Rubric};
use crate::check::Finding;
use crate::grade::{ExerciseScore, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Final,
    /// Something awaits a person.
    Provisional,
    /// The upload holds nothing to grade, and scores 0.
    Unusable,
    /// Nothing was handed in.
    Missing,
    /// gridjudge could not grade it.
    Error,
}

/// What became of a person's marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarksStatus {
    /// They count, if there are any.
    Sound,
    /// They were typed for other sources.
    Stale,
    /// There is no grade, and they do not decide every criterion.
    Incomplete,
    /// Some lie in a file that was not given, or seem to be somebody else's.
    PassedOver,
    /// Two people who did not see each other's marks disagree.
    Disagreeing,
}

pub struct Standing {
    pub marking: MarksStatus,
    pub student: Student,
    /// The same for those who share a grade.
    pub record: usize,
    pub state: State,
    pub points: Option<Points>,
    pub max: Points,
    /// Empty if there is no grade.
    pub exercises: Vec<ExerciseScore>,
    pub marks: Vec<Brief>,
    /// The cause of a zero or a blank, and anything else to know.
    pub note: String,
    pub commit: Option<String>,
    pub submitted: Option<String>,
    pub stamps: Stamps,
    /// The name of the student's files, without an extension.
    pub file_stem: String,
    /// The feedback as a fragment of HTML, if it is to go back in one.
    pub letter: String,
}

/// A mark, with as much of its evidence as a cell can show.
pub struct Brief {
    pub id: String,
    pub title: String,
    /// What is wrong, if anything is; else the title.
    pub heading: String,
    pub status: Status,
    pub deduction: Points,
    pub has_failed: bool,
    pub is_awaited: bool,
    pub evidence: String,
}

pub struct Overview {
    pub standings: Vec<Standing>,
    /// Every finding of the class, with the record that it is in.
    pub findings: Vec<(usize, Finding)>,
    pub notices: Vec<String>,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            State::Final => "final",
            State::Provisional => "provisional",
            State::Unusable => "unusable",
            State::Missing => "missing",
            State::Error => "error",
        }
    }
}

impl Standing {
    /// The points to put in a gradebook, if any.
    pub fn to_export(&self, with_provisional: bool) -> Option<Points> {
        self.points
            .filter(|_| with_provisional || self.state != State::Provisional)
    }

    pub fn score_in(&self, exercise: &ExerciseName) -> Option<&ExerciseScore> {
        self.exercises.iter().find(|own| own.name == *exercise)
    }

    fn cells(
        &self,
        exercises: &[&ExerciseName],
        criteria: &[String],
    ) -> Vec<String> {
        let mut cells = vec![
            self.student.id.clone(),
            self.student.name.clone(),
            self.points.map(|points| points.to_string()).unwrap_or_default(),
            self.max.to_string(),
            self.state.name().into(),
        ];
        for exercise in exercises {
            let points = self.score_in(exercise).map(|own| own.score.points);
            cells.push(
                points.map(|points| points.to_string()).unwrap_or_default(),
            );
        }
        for id in criteria {
            let mark = self.marks.iter().find(|mark| mark.id == *id);
            cells.push(mark.map(Brief::cell).unwrap_or_default());
        }
        cells.push(self.commit.clone().unwrap_or_default());
        cells.push(self.note.clone());
        cells
    }
}

impl Brief {
    /// The deduction, or why there is none yet.
    fn cell(&self) -> String {
        match self.status {
            Status::Pass | Status::Fail => self.deduction.to_string(),
            Status::Review => "review".into(),
            Status::Skipped => "skipped".into(),
        }
    }
}

impl Overview {
    /// How many students there are in each state.
    pub fn statuses(&self) -> BTreeMap<State, usize> {
        let mut statuses = BTreeMap::new();
        for standing in &self.standings {
            *statuses.entry(standing.state).or_default() += 1;
        }
        statuses
    }

    /// `grades.csv`.
    pub fn table(&self, rubric: &Rubric) -> Vec<u8> {
        let exercises = rubric.exercises().iter().map(|own| &own.exercise);
        let exercises =
            Vec::from_iter(exercises.filter(|name| !name.is_alone()));
        let mut criteria =
            Vec::from_iter(rubric.criteria().map(|it| it.id.clone()));
        for mark in self.standings.iter().flat_map(|row| &row.marks) {
            if !criteria.contains(&mark.id) {
                criteria.push(mark.id.clone());
            }
        }
        let first = ["id", "name", "points", "max", "status"].map(String::from);
        let last = ["commit", "note"].map(String::from);
        let heading = |name: &&ExerciseName| {
            let mut others = first.iter().chain(&criteria).chain(&last);
            match others.any(|other| name.is_called(other)) {
                true => format!("{name} (exercise)"),
                false => name.to_string(),
            }
        };
        let names = Vec::from_iter(exercises.iter().map(heading));
        let header = [&first[..], &names, &criteria, &last].concat();
        let rows =
            self.standings.iter().map(|row| row.cells(&exercises, &criteria));
        let rows = [header].into_iter().chain(rows);
        let shown = |cells: Vec<String>| {
            cells.iter().map(|cell| as_text(cell)).collect()
        };
        Dialect::PLAIN.write(rows.map(shown))
    }
}

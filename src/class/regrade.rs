//! Whose grade has changed since the results were last published.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::out::GRADES;
use super::outdated;
use super::spreadsheet::{Row, Spreadsheet, number, without_zeros};
use super::standing::Standing;
use crate::assignment::Points;

/// The points by id, which are `None` for a blank grade.
#[derive(Default)]
pub struct EarlierGrades(HashMap<String, Option<Points>>);

#[derive(Serialize)]
pub struct Regrade {
    pub id: String,
    pub name: String,
    pub from: Option<Points>,
    pub to: Option<Points>,
    #[serde(skip)]
    who: String,
}

impl EarlierGrades {
    /// Empty if there are none, or if their table cannot be read.
    pub fn in_results(out: &Path) -> EarlierGrades {
        let path = outdated::last_published(out, GRADES);
        let sheet = path.and_then(|path| Spreadsheet::read(&path).ok());
        sheet.and_then(|sheet| EarlierGrades::of(&sheet)).unwrap_or_default()
    }

    fn of(sheet: &Spreadsheet) -> Option<EarlierGrades> {
        let (id, points) = (sheet.column("id")?, sheet.column("points")?);
        let grade = |row: &Row| {
            let points = number(row.at(points)).map(Points::try_from);
            (row.at(id).to_owned(), points.and_then(Result::ok))
        };
        Some(EarlierGrades(sheet.rows.iter().map(grade).collect()))
    }

    /// Those who are new to the class have no grade that could change.
    pub fn changes(&self, standings: &[Standing]) -> Vec<Regrade> {
        let change = |Standing { student, points, .. }: &Standing| {
            // The table may have been through a spreadsheet.
            let ids = [&student.id[..], without_zeros(&student.id)];
            let from = *ids.iter().find_map(|&id| self.0.get(id))?;
            (from != *points).then(|| Regrade {
                id: student.id.clone(),
                name: student.name.clone(),
                from,
                to: *points,
                who: student.to_string(),
            })
        };
        standings.iter().filter_map(change).collect()
    }
}

impl fmt::Display for Regrade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [from, to] = [self.from, self.to].map(|points| {
            points.map_or("no grade".to_owned(), |points| points.to_string())
        });
        write!(out, "{} from {from} to {to}", self.who)
    }
}

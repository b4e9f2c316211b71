//! Finds whose each row is.

use super::row::Typed;
use crate::class::cohort::Student;
use crate::class::error::Result;
use crate::class::results::Record;
use crate::class::sheet::without_zeros;

/// Everybody in a class.
pub(super) struct Owners<'a>(Vec<Owner<'a>>);

#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    /// The number of their record. A mark for any member of a group is the
    /// group's.
    pub record: usize,
    pub student: &'a Student,
}

impl<'a> Owners<'a> {
    pub fn of(records: &'a [Record]) -> Owners<'a> {
        let members = |(record, all): (usize, &'a Record)| {
            all.students.iter().map(move |student| Owner { record, student })
        };
        Owners(records.iter().enumerate().flat_map(members).collect())
    }

    /// A spreadsheet drops an id's leading zeros, or rounds a long one to
    /// `1.2E+17`.
    pub fn find(&self, Typed { id, name, .. }: &Typed) -> Option<Owner<'a>> {
        let is_same =
            |student: &Student| without_zeros(&student.id) == without_zeros(id);
        let is_rounded = id.contains("E+");
        let tests: [&dyn Fn(&Student) -> bool; 4] = [
            &|student| {
                student.name == *name && (is_same(student) || is_rounded)
            },
            &|student| student.id == *id,
            &is_same,
            // An encoding may have lost the letters, but not their number.
            &|student| {
                let is_lost = |letter: char| !letter.is_ascii();
                id.contains('?') && student.id.replace(is_lost, "?") == *id
            },
        ];
        tests.iter().find_map(|fits| {
            let mut fitting = self.0.iter().filter(|owner| fits(owner.student));
            fitting.next().filter(|_| fitting.next().is_none()).copied()
        })
    }

    /// Sorting one column of a sheet gives each id somebody else's row.
    pub fn check_name(&self, row: &Typed, owner: Owner) -> Result<()> {
        let mut named = self.0.iter().filter(|other| {
            !row.name.is_empty() && other.student.name == row.name
        });
        let first = named.clone().next();
        match first.filter(|_| named.all(|other| other.record != owner.record))
        {
            None => Ok(()),
            Some(other) => Err(row.error(format!(
                "the id is {}, but the name is that of {}. Correct one of them",
                row.id, other.student
            ))),
        }
    }
}

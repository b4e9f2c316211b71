//! Finds whose each row is.

use std::collections::HashMap;

use super::row::Typed;
use crate::class::cohort::Student;
use crate::class::error::Result;
use crate::class::only;
use crate::class::results::Record;
use crate::class::spreadsheet::without_zeros;

/// Everybody in a class.
#[derive(Default)]
pub(super) struct Owners<'a> {
    /// By their ids as a spreadsheet leaves them.
    by_id: HashMap<&'a str, Vec<Owner<'a>>>,
    by_name: HashMap<&'a str, Vec<Owner<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    /// The number of their record. A mark for any member of a group is the
    /// group's.
    pub record: usize,
    pub student: &'a Student,
}

impl<'a> Owners<'a> {
    pub fn of(records: &'a [Record]) -> Owners<'a> {
        let mut all = Owners::default();
        for (record, Record { students, .. }) in records.iter().enumerate() {
            for student in students {
                let (id, owner) =
                    (without_zeros(&student.id), Owner { record, student });
                all.by_id.entry(id).or_default().push(owner);
                all.by_name.entry(&student.name).or_default().push(owner);
            }
        }
        all
    }

    /// A spreadsheet drops an id's leading zeros, or rounds a long one to
    /// `1.2E+17`.
    pub fn find(&self, Typed { id, name, .. }: &Typed) -> Option<Owner<'a>> {
        let alike = || self.by_id.get(without_zeros(id)).into_iter().flatten();
        let is_rounded = id.contains("E+");
        // An encoding may have lost the letters, but not their number.
        let has_lost_letters = |owner: &&Owner| {
            owner.student.id.replace(|it: char| !it.is_ascii(), "?") == *id
        };
        only(alike().filter(|owner| owner.student.name == *name))
            .or_else(|| only(self.named(name).filter(|_| is_rounded)))
            .or_else(|| only(alike().filter(|owner| owner.student.id == *id)))
            .or_else(|| only(alike()))
            .or_else(|| {
                let all =
                    id.contains('?').then(|| self.by_id.values().flatten())?;
                only(all.filter(has_lost_letters))
            })
            .copied()
    }

    /// Sorting one column of a sheet gives each id somebody else's row.
    pub fn check_name(&self, row: &Typed, owner: Owner) -> Result<()> {
        let is_own = self.named(&row.name).any(|it| it.record == owner.record);
        let other = self.named(&row.name).next();
        let Some(other) = other.filter(|_| !is_own && !row.name.is_empty())
        else {
            return Ok(());
        };
        Err(row.error(format!(
            "the id is {}, but the name is that of {}. Correct one of them",
            row.id, other.student
        )))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Owner<'a>> {
        self.by_name.get(name).into_iter().flatten()
    }
}

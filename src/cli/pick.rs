//! The exercises and tests that a command line names.

use crate::assignment::{Assignment, Sheet};
use crate::check::{Case, Selection};
use crate::cli::error::{Error, Result};

/// The names of one exercise's tests. With none, it is all of them.
#[derive(Clone, Default)]
pub struct Pick(Vec<String>);

impl Pick {
    /// One for each exercise, which is `None` if that is left out. In a sheet,
    /// a test's name starts with its exercise's, unless only one is picked.
    pub fn all_in(
        sheet: &Sheet,
        exercises: &[String],
        cases: &[String],
    ) -> Result<Vec<Option<Pick>>> {
        let named = exercises.iter().map(|name| sheet.position(name));
        let mut named: Vec<usize> = named.collect::<Result<_, _>>()?;
        if named.is_empty() && (cases.is_empty() || sheet.exercises.len() == 1)
        {
            named.extend(0..sheet.exercises.len());
        }
        let mut picks: Vec<Option<Pick>> = vec![None; sheet.exercises.len()];
        named.iter().for_each(|&at| picks[at] = Some(Pick::default()));
        for case in cases {
            let mut all = sheet.exercises.iter().enumerate();
            let own = all.find_map(|(at, it)| Some((at, it.name.own(case)?)));
            let (at, name) = match (own, &named[..]) {
                (Some(own), _) => own,
                (None, &[only]) => (only, &case[..]),
                (None, _) => {
                    return Err(Error::Usage(format!(
                        "`{case}` names no exercise of the sheet. Write it \
                         like `{}`, or add --exercise",
                        sheet.exercises[0].name.qualify(case)
                    )));
                }
            };
            picks[at].get_or_insert_default().0.push(name.to_owned());
        }
        Ok(picks)
    }

    pub fn cases(
        &self,
        selection: Selection,
        assignment: &Assignment,
    ) -> Result<Vec<Case>> {
        Ok(match &self.0[..] {
            [] => selection.all(assignment)?,
            names => selection.named(assignment, names)?,
        })
    }
}

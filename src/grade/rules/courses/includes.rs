//! `no-includes`.

use super::{Code, Evidence, Offence};
use crate::language::outline::Import;
use crate::upload::fits_name;

pub fn not_provided(code: &Code) -> Vec<Evidence> {
    let offence = |Import { at, name, .. }: &Import| {
        let (path, name) = (at.field("path")?.text(), name.rsplit('/').next()?);
        let mut provided = code.assignment.provided.iter();
        let is_given = provided.any(|file| fits_name(name, file.name()));
        (!is_given).then(|| Evidence::about(*at, Offence::Include { path }))
    };
    code.outline().imports.iter().filter_map(offence).collect()
}

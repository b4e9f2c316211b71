//! Changes `assignment.toml`, and keeps its comments and layout.

use toml_edit::{Array, DocumentMut, Value};

use crate::assignment::{Assignment, CONFIG, Wordings};
use crate::cli::error::{Error, Result};
use crate::support::save;

pub fn set_in_reference(
    assignment: &mut Assignment,
    key: &str,
    value: impl Into<Value>,
) -> Result<()> {
    let mut settings: DocumentMut =
        assignment.settings.parse().map_err(Error::usage)?;
    let reference =
        settings.get_mut("reference").and_then(|it| it.as_table_like_mut());
    let reference = reference.ok_or_else(|| {
        Error::usage(
            "the assignment has no [reference]. Name your solution there",
        )
    })?;
    reference.insert(key, toml_edit::value(value));
    assignment.settings = settings.to_string();
    Ok(save::file(&assignment.folder.join(CONFIG), &assignment.settings)?)
}

pub fn set_wordings(assignment: &Assignment, all: &[Wordings]) -> Result<()> {
    let mut settings: DocumentMut =
        assignment.settings.parse().map_err(Error::usage)?;
    let compare = settings.entry("compare").or_insert(toml_edit::table());
    compare["wordings"] = toml_edit::value(as_array(all));
    Ok(save::file(&assignment.folder.join(CONFIG), settings.to_string())?)
}

pub fn as_array(all: &[Wordings]) -> Array {
    all.iter().map(|wordings| Array::from_iter(&wordings.0)).collect()
}

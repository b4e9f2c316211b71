//! Writes an export in place of an earlier one.

use std::path::Path;

use super::error::{ExportError, Result};
use crate::support::files::DataFile;
use crate::support::save::{self, SaveError, made_executable};
use crate::support::scratch::ScratchError;

/// Lists what an export wrote, so that the next may replace it.
const LIST: &str = ".gridjudge-export";

/// A test left from an earlier export could be one that is now hidden.
pub fn replace(out: &Path, files: &[DataFile]) -> Result<()> {
    let list = std::fs::read_to_string(out.join(LIST)).unwrap_or_default();
    let earlier: Vec<&str> = list
        .lines()
        .filter(|it| crate::upload::resolve(Vec::new(), it).is_some())
        .collect();
    let is_theirs =
        |path: &str| out.join(path).exists() && !earlier.contains(&path);
    if let Some(file) = files.iter().find(|it| is_theirs(&it.path)) {
        return Err(ExportError::Usage(format!(
            "{} is there already, and is not from an export. Move it, or \
                 choose another --out",
            out.join(&file.path).display()
        )));
    }
    earlier.iter().for_each(|it| drop(std::fs::remove_file(out.join(it))));
    save::file(
        &out.join(LIST),
        files.iter().map(|it| format!("{}\n", it.path)).collect::<String>(),
    )?;
    for file in files {
        save::file(&out.join(&file.path), &file.bytes)?;
        if is_executable(file) {
            let path = out.join(&file.path);
            made_executable(&path)
                .map_err(|ScratchError(cause)| SaveError { path, cause })?;
        }
    }
    Ok(())
}

pub fn is_executable(file: &DataFile) -> bool {
    file.bytes.starts_with(b"#!") || file.bytes.starts_with(b"\x7fELF")
}

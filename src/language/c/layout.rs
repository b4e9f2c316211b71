//! Writes a solution and the provided files into a folder to build in.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use crate::language::Solution;
use crate::support::files::write_file;
use crate::upload::SourceFile;
use crate::upload::names::{self, Fit};

/// More than any solution has; the rest are other exercises.
const MOST_FOLDERS: usize = 50;

/// Returns the flags that let the compiler find every header.
pub fn lay_out(
    folder: &Path,
    solution: &Solution,
    provided: &[SourceFile],
) -> io::Result<Vec<String>> {
    let files: Vec<_> = solution.files.iter().chain(provided).collect();
    for file in &files {
        write_file(folder, &file.path, file.text.as_bytes())?;
    }
    // A header that was renamed on the way, or is included in another letter
    // case as Windows allows, gets a stand-in under the name that is used.
    let own = solution.own_files().into_iter();
    let included = own.flat_map(|file| super::syntax::included(&file.text));
    let names = included.filter(|name| !name.contains(['/', '\\']));
    for wanted in BTreeSet::from_iter(names) {
        let fits = files.iter().filter_map(|file| {
            Some((names::fit(file.name(), wanted)?, &file.path))
        });
        if let Some((Fit::OtherCase | Fit::Renamed, path)) = fits.min()
            && !folder.join(wanted).exists()
        {
            fs::write(folder.join(wanted), format!("#include \"{path}\"\n"))?;
        }
    }
    let headers = solution.files.iter().filter(|file| !file.is_unit());
    let folders: BTreeSet<&str> =
        headers.map(|header| header.folder()).chain([""]).collect();
    let folders = folders.iter().take(MOST_FOLDERS);
    Ok(folders.map(|folder| format!("-I./{folder}")).collect())
}

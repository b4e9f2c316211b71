//! Finds the folder in which an assignment's own commands are run.

use super::OwnCommands;
use crate::language::choice::{Preference, narrowed, only};
use crate::language::script::{Candidates, folder_of, laid_out, main_name};
use crate::language::{Data, Solution, Task};
use crate::upload::names::is_test;
use crate::upload::{SourceFile, Upload, UploadError, extension, fits_name};

/// All of its files are graded.
pub fn find(upload: &Upload, task: &Task) -> Result<Solution, UploadError> {
    let Candidates { all, chosen, wanted } =
        &Candidates::of(upload, task, |_| true);
    let own = &Vec::from_iter(all);
    let main = match (chosen.as_ref(), main_name(wanted)) {
        (None, Some(name)) => main_among(own, name)?,
        (chosen, _) => chosen,
    };
    let folder = match main {
        Some(main) => Some(folder_of(main, wanted)),
        None => common_folder(own).filter(|_| wanted.is_empty()),
    };
    let folder = folder.ok_or_else(|| upload.no_sources())?;
    let files = laid_out(own, main, folder, folder, wanted);
    let data = Data::beside(upload, folder, &files);
    Ok(Solution { data, ..Solution::of(&OwnCommands, folder, files) })
}

/// The file with the name that was asked for, else the only one of its kind.
fn main_among<'a>(
    files: &[&'a SourceFile],
    name: &str,
) -> Result<Option<&'a SourceFile>, UploadError> {
    let mut alike = files.to_vec();
    alike.retain(|file| extension(&file.path) == extension(name));
    let preferences: [Preference<SourceFile>; 3] = [
        &|file| !is_test(&file.path) || file.name() == name,
        &|file| file.name() == name,
        &|file| fits_name(file.name(), name),
    ];
    only(narrowed(alike, &preferences), |file| file)
}

fn common_folder<'a>(files: &[&'a SourceFile]) -> Option<&'a str> {
    let first = files.first()?.folder();
    let ends = first.match_indices('/').map(|(at, _)| at + 1);
    // `src` is a part of a project, not a wrapper around it.
    let shared = ends.map(|end| &first[..end]).take_while(|folder| {
        !folder.ends_with("src/")
            && files.iter().all(|file| file.path.starts_with(folder))
    });
    Some(shared.last().unwrap_or_default())
}

//! Finds the main file among those of an upload, and the modules that it needs.

use itertools::Itertools;

use super::Python;
use super::driver::{Driver, MAIN};
use super::modules::Modules;
use crate::language::calls::likeliest;
use crate::language::script::{Candidates, folder_of, laid_out, main_name};
use crate::language::solution::not_found;
use crate::language::{Data, Solution, Task, top_of};
use crate::upload::{SourceFile, SourceKind, Upload, UploadError};

/// Its `units` are the files that are graded, the main one first.
pub fn find(upload: &Upload, task: &Task) -> Result<Solution, UploadError> {
    let Candidates { all, chosen, wanted } =
        &Candidates::of(upload, task, |name| Python.has_file(name));
    let own = &Vec::from_iter(all);
    // The modules that a provided program imports are what is wanted then.
    let driven = Driver::among(task, own)
        .filter(|_| task.needs_main)
        .map(|driver| driver.modules);
    let wanted = driven.as_ref().unwrap_or(wanted);
    let modules = Modules::new(own);
    let main = match chosen
        .as_ref()
        .map_or_else(|| likeliest(own, task), |it| Ok(Some(it)))?
    {
        None => modules.main(main_name(wanted).unwrap_or(MAIN))?,
        chosen => chosen,
    };
    let main = main.ok_or_else(|| not_found(&Python, upload))?;
    let folder = folder_of(main, wanted);
    let root = modules.reached_from(main).root;
    let root = if root.len() < folder.len() { root } else { folder };
    let files = laid_out(own, Some(main), root, folder, wanted);
    Ok(Solution {
        data: Data::in_folders(upload, &[folder, top_of(folder), root], &files),
        units: units(&files, &driven.unwrap_or_default()),
        ..Solution::of(&Python, root, files)
    })
}

/// The first file, those that a provided program imports, and all that these
/// do. Only once they are laid out has each the name by which it is imported.
fn units(files: &[SourceFile], driven: &[String]) -> Vec<String> {
    // Most solutions are one file, which need not be parsed again.
    if let [only] = files {
        return vec![only.path.clone()];
    }
    let modules = Modules::new(&Vec::from_iter(files));
    let imported = files.iter().filter(|file| driven.contains(&file.path));
    let starts = files.first().into_iter().chain(imported);
    let reached = starts.flat_map(|start| modules.reached_from(start).files);
    reached.map(|file| file.path.clone()).unique().collect()
}

//! Finds the main file among those of an upload, and the modules that it needs.

use super::Python;
use super::driver::{Driver, MAIN};
use super::modules::Modules;
use crate::language::script::{Candidates, folder_of, laid_out, main_name};
use crate::language::solution::not_found;
use crate::language::{Data, Solution, Task, top_of};
use crate::upload::{SourceFile, SourceKind, Upload, UploadError};

/// Its `units` are the files that are graded, the main one first.
pub fn find(upload: &Upload, task: &Task) -> Result<Solution, UploadError> {
    let candidates = Candidates::of(upload, task, |name| Python.has_file(name));
    let (own, chosen) = (candidates.files(), candidates.chosen());
    let solution = match Driver::among(task, &own) {
        Some(driver) => driven(upload, &own, chosen, &driver)?,
        None => from_main(upload, &own, chosen, &candidates.wanted)?,
    };
    solution.ok_or_else(|| not_found(&Python, upload))
}

fn from_main(
    upload: &Upload,
    own: &[&SourceFile],
    chosen: Option<&SourceFile>,
    wanted: &[String],
) -> Result<Option<Solution>, UploadError> {
    let modules = Modules::new(own);
    let main = match chosen {
        None => modules.main(main_name(wanted).unwrap_or(MAIN))?,
        chosen => chosen,
    };
    let Some(main) = main else { return Ok(None) };
    let folder = folder_of(main, wanted);
    let root = modules.reached_from(main).root;
    let root = if root.len() < folder.len() { root } else { folder };
    let files = laid_out(own, Some(main), root, folder, wanted);
    // Only now has every file the name by which it is imported.
    let modules = Modules::new(&Vec::from_iter(&files));
    let units = modules.reached_from(&files[0]).files;
    Ok(Some(Solution {
        data: Data::in_folders(upload, &[folder, top_of(folder), root], &files),
        units: units.iter().map(|file| file.path.clone()).collect(),
        files,
        ..Solution::empty(&Python, root)
    }))
}

/// The modules that a provided program imports, and all that those do.
fn driven(
    upload: &Upload,
    own: &[&SourceFile],
    chosen: Option<&SourceFile>,
    driver: &Driver,
) -> Result<Option<Solution>, UploadError> {
    let Some(mut solution) = from_main(upload, own, chosen, &driver.modules)?
    else {
        return Ok(None);
    };
    let modules = Modules::new(&Vec::from_iter(&solution.files));
    let imported = solution
        .files
        .iter()
        .filter(|file| driver.modules.contains(&file.path));
    for file in imported.flat_map(|module| modules.reached_from(module).files) {
        if !solution.units.contains(&file.path) {
            solution.units.push(file.path.clone());
        }
    }
    Ok(Some(solution))
}

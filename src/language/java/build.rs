//! Compiles a Java solution, with the provided files that it needs.

use std::path::PathBuf;

use super::jdk::{CLASSES, Jdk};
use super::newer;
use super::unit::{Unit, driver, with_needed};
use crate::language::build::Build;
use crate::language::error::Result;
use crate::language::{Solution, Task};
use crate::process::program::{RunFolders, Trust, folder_holding};
use crate::support::files::{DataFile, write_file};
use crate::support::scratch::ScratchError;
use crate::upload::extension;

/// Where it is built. Nothing in an upload has a name that starts with a dot.
const BUILD_FOLDER: &str = ".build";
const NO_MAIN: &str =
    "error: no class has `public static void main(String[] args)`\n";

pub fn build(solution: &Solution, task: &Task, trust: Trust) -> Result<Build> {
    let jdk = Jdk::find(trust)?;
    let (libraries, data) = libraries_and_data(task);
    let own_data = solution.data.files.iter().cloned();
    let folder = folder_holding(own_data.chain(data))?;
    let build_folder = folder.path().join(BUILD_FOLDER);
    // A run gets copies of what is there now, and so of no source or class.
    // Those stay in the original, which lasts as long as the program.
    let folders = RunFolders::copying(folder);

    let own = Vec::from_iter(solution.unit_files().map(Unit::read));
    let provided = Unit::provided(task);
    let mut units: Vec<&Unit> = own.iter().collect();
    let driver = driver(&provided, &units);
    let main_class = driver.or(own.first()).and_then(main_class);
    units.extend(driver);
    let units = with_needed(units, &provided);
    let mut places: Vec<PathBuf> =
        libraries.iter().map(|jar| jar.path.clone().into()).collect();
    let sources = units.iter().map(|unit| unit.file.as_data());
    for file in sources.chain(libraries) {
        write_file(&build_folder, &file.path, &file.bytes)
            .map_err(ScratchError)?;
    }
    let paths: Vec<&str> =
        units.iter().map(|unit| &unit.file.path[..]).collect();
    let step = jdk.compile(&build_folder, &paths, &places)?;
    let doubt = newer::doubt(&jdk, &own, &step);
    if !step.is_ok {
        return Ok(Build { doubt, ..Build::new(None, step.log, solution) });
    }
    let Some(main_class) = main_class else {
        return Ok(Build::new(None, step.log + NO_MAIN, solution));
    };
    places.insert(0, CLASSES.into());
    places.iter_mut().for_each(|place| *place = build_folder.join(&place));
    // For `getResource`, which looks for data where the classes are.
    places.push(".".into());
    let program = jdk.program(&main_class, &places);
    let program = program.also_reading(&[build_folder]).running_in(folders);
    Ok(Build { doubt, ..Build::new(Some(program), step.log, solution) })
}

/// The provided jars, and the provided files that a run may read.
fn libraries_and_data(task: &Task) -> (Vec<DataFile>, Vec<DataFile>) {
    let files = task.provided_files();
    files
        .filter(|file| extension(&file.path) != "java")
        .partition(|file| extension(&file.path) == "jar")
}

fn main_class(unit: &Unit) -> Option<String> {
    let class = &unit.main.as_ref()?.class;
    Some(match &unit.package[..] {
        "" => class.clone(),
        package => format!("{package}.{class}"),
    })
}

//! Compiles a Java solution, with the provided files that it needs.

use std::path::{Path, PathBuf};

use super::driver::{Places, of_calls};
use super::jdk::{CLASSES, Jdk};
use super::unit::{Unit, driver, with_needed};
use super::{junit, newer};
use crate::language::build::Build;
use crate::language::error::Result;
use crate::language::{Solution, Task};
use crate::process::program::{Driver, RunFolders, Trust, folder_holding};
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
    let driver = driver(&provided, &units).filter(|_| task.needs_main);
    let main_class = driver.or(own.first()).and_then(main_class);
    units.extend(driver);
    let tests = Unit::of_tests(task, &units);
    let mut units =
        with_needed(units.into_iter().chain(&tests).collect(), &provided);
    units.retain(|unit| !tests.iter().any(|test| std::ptr::eq(test, *unit)));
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
    let Some(main_class) = main_class.or((!task.needs_main).then(String::new))
    else {
        return Ok(Build::new(None, step.log + NO_MAIN, solution));
    };
    places.insert(0, CLASSES.into());
    places.iter_mut().for_each(|place| *place = build_folder.join(&place));
    let built =
        Places { classes: places[0].clone(), jars: places[1..].to_vec() };
    let drivers = drivers(&jdk, &built, &own, task, &build_folder)?;
    // For `getResource`, which looks for data where the classes are.
    places.push(".".into());
    let program = jdk.program(&main_class, &places);
    let program = program
        .also_reading(&[build_folder])
        .running_in(folders)
        .with_drivers(drivers);
    Ok(Build { doubt, ..Build::new(Some(program), step.log, solution) })
}

fn drivers(
    jdk: &Jdk,
    places: &Places,
    own: &[Unit],
    task: &Task,
    build_folder: &Path,
) -> Result<Vec<Driver>> {
    let of_calls = task.interface.map(|it| of_calls(jdk, places, it));
    let of_tests = task.unit_tests.iter().enumerate().map(|(nth, file)| {
        junit::driver(
            jdk,
            &junit::beside(file, own),
            places,
            &build_folder.with_file_name(format!(".tests{nth}")),
        )
    });
    of_calls.into_iter().chain(of_tests).collect()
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

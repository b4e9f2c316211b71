//! Finds the main class among the files of an upload, and the files that it
//! needs. Tests and old attempts beside those may be broken at no cost.

use super::Java;
use super::unit::{Unit, driver, is_needed, with_needed};
use crate::language::calls::likeliest;
use crate::language::choice::{Preference, narrowed, only};
use crate::language::script::main_name;
use crate::language::solution::{folder_above, not_found};
use crate::language::{Data, Solution, Task};
use crate::upload::{
    SourceFile, SourceKind, Upload, UploadError, fits_name, names,
};

/// Where Maven, Gradle and the editors keep a project's sources.
const SOURCE_FOLDERS: [&str; 2] = ["src/main/java/", "src/"];
const RESOURCES: &str = "src/main/resources/";

pub fn find(upload: &Upload, task: &Task) -> Result<Solution, UploadError> {
    let provided = Unit::provided(task);
    let all: Vec<Unit> = (upload.files.iter())
        .filter(|file| Java.has_file(&file.path))
        .map(Unit::read)
        .collect();
    let tests = Unit::of_tests(task, &[]);
    let is_own = |unit: &&Unit| {
        !provided.iter().chain(&tests).any(|given| given.clashes_with(unit))
    };
    let own: Vec<&Unit> = all.iter().filter(is_own).collect();
    let driver = driver(&provided, &own).filter(|_| task.needs_main);
    let first = match (named(upload, task, &own)?, driver) {
        (Some(chosen), _) => Some(chosen),
        (None, Some(_)) => used_by_provided(&own, &provided)?,
        (None, None) if task.needs_main => main_among(&own, task.wanted)?,
        (None, None) => used_by_provided(&own, &tests)?
            .map_or_else(|| main_among(&own, task.wanted), |it| Ok(Some(it)))?,
    };
    let first = first.ok_or_else(|| not_found(&Java, upload))?;
    let tests = Unit::of_tests(task, &[&[first], &own[..]].concat());
    let users = Vec::from_iter(driver.into_iter().chain(&tests));
    let units = with_all_needed(first, &users, &own, &provided)?;
    Ok(solution(upload, &units))
}

/// The file that was named, or that has what the calls ask for.
fn named<'a>(
    upload: &Upload,
    task: &Task,
    own: &[&'a Unit],
) -> Result<Option<&'a Unit>, UploadError> {
    let with_path =
        |path: &String| own.iter().copied().find(|it| it.file.path == *path);
    if let Some(chosen) = upload.chosen.as_ref().and_then(with_path) {
        return Ok(Some(chosen));
    }
    let files = Vec::from_iter(own.iter().map(|it| &it.file));
    Ok(likeliest(&files, task)?.and_then(|it| with_path(&it.path)))
}

fn main_among<'a>(
    own: &[&'a Unit],
    wanted: &[String],
) -> Result<Option<&'a Unit>, UploadError> {
    let wanted = main_name(wanted);
    let preferences: [Preference<Unit>; 9] = [
        &|unit| unit.main.is_some(),
        &|unit| wanted.is_some_and(|name| is_called(unit, name)),
        &|unit| !unit.is_test(),
        &|unit| !names::is_aside(unit.source_root()),
        &|unit| is_called(unit, "Main.java"),
        &|unit| unit.file.name() == wanted.unwrap_or("Main.java"),
        &|unit| unit.main.as_ref().is_some_and(|main| main.is_classic),
        &|unit| !unit.has_syntax_error,
        &is_named_after_its_class,
    ];
    let best = narrowed(own.to_vec(), &preferences);
    match best.first() {
        // Whichever is built, there is nothing to run.
        Some(first) if first.main.is_none() => Ok(Some(first)),
        _ => only(best, |unit| &unit.file),
    }
}

fn used_by_provided<'a>(
    own: &[&'a Unit],
    provided: &[Unit],
) -> Result<Option<&'a Unit>, UploadError> {
    let is_used =
        |own: &&&Unit| provided.iter().any(|given| given.use_of(own).is_some());
    let used = own.iter().find(is_used);
    used.map_or(Ok(None), |used| best_version(used, own, None))
}

/// The student's files that the program needs, starting with `first`.
fn with_all_needed<'a>(
    first: &'a Unit,
    users: &[&Unit],
    own: &[&'a Unit],
    provided: &'a [Unit],
) -> Result<Vec<&'a Unit>, UploadError> {
    let mut needed = vec![first];
    let mut reached = [&[first], users].concat();
    loop {
        reached = with_needed(reached, provided);
        let mut wanted = own.to_vec();
        wanted.retain(|unit| {
            belongs_with(first, unit) && is_needed(unit, &reached)
        });
        let Some(some) = wanted.first() else { return Ok(needed) };
        let next = best_version(some, &wanted, Some(first))?.unwrap_or(some);
        needed.push(next);
        reached.push(next);
    }
}

/// Another exercise's `Stack` must not take the place of the library's.
fn belongs_with(main: &Unit, other: &Unit) -> bool {
    let (root, other_root) = (main.source_root(), other.source_root());
    let below = other_root.strip_prefix(project_around(root));
    root == other_root
        || below.is_some_and(|folder| !names::is_aside(folder))
        || !other.package.is_empty() && other.package != main.package
}

/// Of the files that declare the same class as this one, the likeliest.
fn best_version<'a>(
    unit: &Unit,
    among: &[&'a Unit],
    main: Option<&Unit>,
) -> Result<Option<&'a Unit>, UploadError> {
    let mut versions = among.to_vec();
    versions.retain(|other| other.clashes_with(unit));
    let preferences: [Preference<Unit>; 5] = [
        &|unit| {
            main.is_some_and(|main| main.source_root() == unit.source_root())
        },
        &|unit| !names::is_aside(unit.source_root()),
        // An old attempt in one file has a copy of every class.
        &|unit| unit.main.is_none() || unit.classes.len() == 1,
        &is_named_after_its_class,
        &|unit| !unit.has_syntax_error,
    ];
    only(narrowed(versions, &preferences), |unit| &unit.file)
}

fn is_called(unit: &Unit, name: &str) -> bool {
    let class = unit.main.as_ref().map(|main| format!("{}.java", main.class));
    fits_name(unit.file.name(), name) || class.is_some_and(|file| file == name)
}

fn is_named_after_its_class(unit: &Unit) -> bool {
    unit.classes.iter().any(|class| unit.file.name() == format!("{class}.java"))
}

/// `units` is not empty.
fn solution(upload: &Upload, units: &[&Unit]) -> Solution {
    let root = units[0].source_root();
    let project = project_around(root);
    let holds_all = |folder: &&str| {
        units.iter().all(|unit| unit.file.path.starts_with(folder))
    };
    let folder = names::upwards(project).find(holds_all).unwrap_or_default();
    let mut files: Vec<SourceFile> = Vec::new();
    for unit in units {
        let inside = &unit.file.folder()[folder.len()..];
        let name = name_for_javac(unit);
        let mut path = format!("{inside}{name}");
        // Two packages with a class of one name, handed in without folders.
        if files.iter().any(|file| file.path == path) {
            path = format!("{inside}{}/{name}", files.len());
        }
        files.push(unit.file.moved_to(&path));
    }
    let resources = format!("{project}{RESOURCES}");
    let places = [units[0].file.folder(), root, project, &resources];
    let data = Data::in_folders(upload, &places, &files);
    Solution { data, ..Solution::of(&Java, folder, files) }
}

fn project_around(source_root: &str) -> &str {
    let above = |folder: &&str| folder_above(source_root, folder);
    SOURCE_FOLDERS.iter().find_map(above).unwrap_or(source_root)
}

/// javac wants a public class in a file of its name, whatever a platform has
/// made of that.
fn name_for_javac(unit: &Unit) -> String {
    let name = unit.file.name();
    match &unit.public_class {
        Some(class) => format!("{class}.java"),
        None if name.ends_with(".java") && !names::has_download_mark(name) => {
            name.to_owned()
        }
        None => format!("{}.java", unit.classes[0]),
    }
}

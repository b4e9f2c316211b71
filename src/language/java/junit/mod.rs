//! Files for JUnit 4 and 5: the tests in them, and their driver.

mod compile;
mod jars;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::driver::{self, Places};
use super::jdk::{CLASSES, Jdk, class_path};
use super::unit::{Unit, is_type, name};
use super::{GRAMMAR, Java};
use crate::language::error::Result;
use crate::language::toolchain::Health;
use crate::language::unit_tests::{Runner, Survey, UnitTests, naming};
use crate::language::{Node, Solution, Task};
use crate::process::program::Driver;
use crate::upload::{SourceFile, SourceKind};
use jars::{FIVE, FOUR, Version};

pub static UNIT_TESTS: UnitTests = UnitTests { runner_of, survey };

const TESTS: [&str; 5] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
];
const SWITCHES: [&str; 2] = ["Disabled", "Ignore"];

fn version_of(file: &SourceFile) -> &'static Version {
    if file.text.contains("org.junit.jupiter") { &FIVE } else { &FOUR }
}

fn runner_of(file: &SourceFile) -> Option<&'static Runner> {
    (Java.has_file(&file.path) && file.text.contains("org.junit"))
        .then(|| &version_of(file).runner)
}

pub fn health() -> [(&'static str, Health); 2] {
    [&FOUR, &FIVE].map(|version| {
        let found = version.find(&[]).map(|_| "it is installed".into());
        (version.runner.name, Health::of_optional(found))
    })
}

fn is_marked(node: Node, marks: &[&str]) -> bool {
    let modifiers = node.parts().into_iter().filter(|it| it.is("modifiers"));
    modifiers.flat_map(Node::parts).any(|it| {
        marks.contains(&name(it).rsplit('.').next().unwrap_or_default())
    })
}

/// The tests are read from the source, which needs no solution to compile with.
fn survey(
    file: &SourceFile,
    _: Option<&Solution>,
    task: &Task,
) -> Result<Survey> {
    let provided = task
        .provided_files()
        .filter(|it| it.path.ends_with(".jar"))
        .collect_vec();
    if !version_of(file).is_among(provided.iter().map(|it| &it.bytes[..])) {
        version_of(file).find(&[])?;
    }
    let (parsed, outer) = (GRAMMAR.parse(file), &Unit::read(file).classes[0]);
    let root = parsed.root();
    let mut survey = Survey {
        file: file.clone(),
        tests: Vec::new(),
        skipped: Vec::new(),
        wanted: Vec::new(),
        complaint: None,
    };
    for method in root
        .descendants()
        .into_iter()
        .filter(|it| it.is("method_declaration") && is_marked(*it, &TESTS))
    {
        let mut path = method
            .ancestors()
            .filter(|it| is_type(*it))
            .map(name)
            .collect_vec();
        if path.pop() != Some(outer) {
            survey.complaint = Some(format!(
                "line {} has a test outside {outer}. Give its class a file of \
                 its own",
                method.line()
            ));
        }
        let is_off = method
            .ancestors()
            .chain([method])
            .any(|it| is_marked(it, &SWITCHES));
        let all = if is_off { &mut survey.skipped } else { &mut survey.tests };
        all.push(path.into_iter().rev().chain([name(method)]).join("."));
    }
    survey.tests = survey.tests.into_iter().unique().collect();
    let line = |at: usize| {
        1 + file.text.bytes().take(at).filter(|&it| it == b'\n').count()
    };
    survey.complaint = root
        .first_error()
        .map(|at| format!("line {} is not Java", line(at)))
        .or(survey.complaint);
    Ok(survey)
}

/// The file, moved to the solution's package if its own is another's. Which
/// package a student has chosen is no part of the task.
pub fn beside(file: &SourceFile, solution: &[Unit]) -> SourceFile {
    let package = Unit::read(file).package;
    let is_reached = |unit: &Unit| {
        unit.package == package
            || file.text.contains(&format!(" {}.", unit.package))
                && !unit.package.is_empty()
    };
    let mut moved = file.clone();
    let Some(main) =
        solution.first().filter(|_| !solution.iter().any(is_reached))
    else {
        return moved;
    };
    let parsed = GRAMMAR.parse(file);
    let old = parsed
        .root()
        .parts()
        .into_iter()
        .find(|it| it.is("package_declaration"));
    let new = if main.package.is_empty() {
        String::new()
    } else {
        format!("package {}; ", main.package)
    };
    moved.text.replace_range(old.map_or(0..0, |it| it.range()), &new);
    moved
}

/// Only this driver may read the folder, in which the tests are compiled.
pub fn driver(
    jdk: &Jdk,
    file: &SourceFile,
    places: &Places,
    folder: &Path,
) -> Result<Driver> {
    let version = version_of(file);
    let jars = [places.jars.clone(), version.find(&places.jars)?]
        .into_iter()
        .flatten()
        .unique()
        .collect_vec();
    // One jar may name the others beside it.
    let homes = jars
        .iter()
        .filter_map(|it| Some(it.parent()?.to_owned()))
        .unique()
        .collect_vec();
    let libraries = [vec![places.classes.clone()], jars.clone()].concat();
    let reading = jdk.also_reading(&[&homes[..], &libraries[..1]].concat());
    let complaint = compile::compile(&reading, file, &libraries, folder)?;
    let Unit { package, classes, .. } = Unit::read(file);
    let class =
        format!("{package}.{}", classes[0]).trim_start_matches('.').into();
    let folders = [places.classes.clone(), folder.join(CLASSES)];
    let arguments = [
        class_path(&folders),
        class_path(&jars),
        version.number.into(),
        class,
        complaint,
    ];
    let mut driver = driver::starting("JunitDriver", jdk, &arguments)?;
    driver.readable.extend(homes.into_iter().chain([folder.to_owned()]));
    Ok(Driver {
        test_file: Some(file.path.clone()),
        translation: Arc::new(naming),
        ..driver
    })
}

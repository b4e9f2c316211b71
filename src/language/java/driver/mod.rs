//! Calls in Java: how they are read, and the drivers, which are compiled once.

mod declarations;
mod statement;
mod wire;

use std::path::PathBuf;
use std::sync::Arc;

use super::jdk::{Jdk, class_path};
use crate::language::calls::{Calls, Interface};
use crate::language::driver_files;
use crate::language::error::{Result, SolutionError};
use crate::process::program::Driver;

pub static CALLS: Calls = Calls {
    around: ("class A { void f() {\n", ";\n} }"),
    terminator: ";",
    statement: statement::read,
    declarations: declarations::read,
    truths: ["true", "false"],
    null: "null",
    library: &["null"],
    passes_lengths: false,
};

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!($name))),*] };
}

const SOURCES: [(&str, &str); 8] = sources![
    "CallDriver.java",
    "Classes.java",
    "Evaluator.java",
    "JunitDriver.java",
    "Keyboard.java",
    "Overloads.java",
    "Requests.java",
    "Shown.java"
];

/// Where a solution's classes are, and the jars that they need.
pub struct Places {
    pub classes: PathBuf,
    pub jars: Vec<PathBuf>,
}

pub fn of_calls(
    jdk: &Jdk,
    places: &Places,
    interface: &Interface,
) -> Result<Driver> {
    let arguments = [
        class_path(std::slice::from_ref(&places.classes)),
        class_path(&places.jars),
        interface.data_classes(),
    ];
    let language = interface.language;
    Ok(Driver {
        translation: Arc::new(move |statements| {
            wire::write(language, statements)
        }),
        ..starting("CallDriver", jdk, &arguments)?
    })
}

pub fn starting(
    class: &str,
    jdk: &Jdk,
    arguments: &[String],
) -> Result<Driver> {
    let own = vec![compiled(jdk)?];
    let (java, start) = jdk.command(class, &own);
    Ok(Driver {
        readable: own,
        ..Driver::new(java.into(), &[&start, arguments].concat())
    })
}

fn compiled(jdk: &Jdk) -> Result<PathBuf> {
    driver_files::compiled(&SOURCES, jdk.java(), |folder| {
        let step = jdk.compile(folder, &SOURCES.map(|it| it.0), &[])?;
        step.is_ok.then_some(()).ok_or(SolutionError::BrokenTools {
            language: "Java",
            said: step.log,
        })
    })
}

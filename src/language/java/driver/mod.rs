//! Calls in Java: how they are read, and the drivers, which are compiled once.

mod declarations;
mod statement;
mod wire;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::jdk::{CLASSES, Jdk, class_path};
use crate::language::calls::{Calls, Interface};
use crate::language::error::{Result, SolutionError};
use crate::process::program::{Driver, folder_holding};
use crate::support::digest::digest;
use crate::support::files::DataFile;
use crate::support::scratch::ScratchError;
use crate::support::{lock, save};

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

macro_rules! sources { ($($name:literal),*) => { [$(($name, include_str!($name))),*] }; }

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

/// The folder of their classes, which lasts for the rest of the run. Compiling
/// them takes as long as a check does, so the user's cache keeps them.
fn compiled(jdk: &Jdk) -> Result<PathBuf> {
    static FOLDER: Mutex<Option<PathBuf>> = Mutex::new(None);
    let mut known = lock(&FOLDER);
    if let Some(folder) = &*known {
        return Ok(folder.clone());
    }
    let cache = save::cache_folder("drivers")
        .map(|it| it.join(digest((SOURCES, jdk.identity()))));
    let cached = cache.as_ref().and_then(|path| {
        serde_json::from_slice(&std::fs::read(path).ok()?).ok()
    });
    let classes: Vec<(String, Vec<u8>)> = match cached {
        Some(classes) => classes,
        None => {
            let classes = compile(jdk)?;
            // A cache that cannot be written only costs time.
            cache.inspect(|path| {
                drop(save::file(path, serde_json::json!(classes).to_string()))
            });
            classes
        }
    };
    let files =
        classes.into_iter().map(|(path, bytes)| DataFile { path, bytes });
    Ok(known.insert(folder_holding(files)?.keep()).clone())
}

fn compile(jdk: &Jdk) -> Result<Vec<(String, Vec<u8>)>> {
    let folder = folder_holding(SOURCES.map(|(path, text)| DataFile {
        path: path.into(),
        bytes: text.into(),
    }))?;
    let step = jdk.compile(folder.path(), &SOURCES.map(|it| it.0), &[])?;
    if !step.is_ok {
        return Err(SolutionError::BrokenTools {
            language: "Java",
            said: step.log,
        });
    }
    Ok(files_in(&folder.path().join(CLASSES)).map_err(ScratchError)?)
}

fn files_in(folder: &Path) -> std::io::Result<Vec<(String, Vec<u8>)>> {
    let read = |entry: std::fs::DirEntry| {
        Ok((
            entry.file_name().to_string_lossy().into(),
            std::fs::read(entry.path())?,
        ))
    };
    folder.read_dir()?.map(|entry| read(entry?)).collect()
}

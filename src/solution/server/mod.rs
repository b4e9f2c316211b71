//! Makes a program into a server, which plays many games for one start.
//!
//! A program of which none can be made is started for each game, so whatever
//! fails here only costs time.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::compiler::{Compiler, Step};
use super::error::Result;
use super::java::{CLASSES, Jdk};
use crate::assignment::Language;
use crate::process::program::{Program, Trust};
use crate::support::digest::digest;
use crate::support::files::write_file;
use crate::support::{save, scratch};

const NATIVE: &str = include_str!("server.c");
const PYTHON: &str = include_str!("server.py");
const JAVA: &str = include_str!("GridjudgeServer.java");
const JAVA_CLASS: &str = "GridjudgeServer";

/// Compiles what a language's servers share, ahead of their first use.
pub fn prepare(language: Language) {
    match language {
        Language::Cpp => drop(native_library()),
        Language::Java => drop(java_classes()),
        Language::Python | Language::Other => {}
    }
}

pub fn of(program: &Program, language: Language) -> Option<Program> {
    match language {
        Language::Python => of_python(program),
        Language::Java => of_java(program),
        Language::Cpp | Language::Other => of_executable(program),
    }
}

fn of_executable(program: &Program) -> Option<Program> {
    let library = program.is_bare_executable().then(native_library)??;
    let server = (program.clone().also_reading(&[library.to_owned()]))
        .with_variable("LD_PRELOAD", library.to_str()?)
        // Otherwise each game would look up its functions again.
        .with_variable("LD_BIND_NOW", "1");
    Some(server)
}

fn of_python(program: &Program) -> Option<Program> {
    let [flag, script] = program.arguments() else { return None };
    let arguments = [flag.clone(), "-c".into(), PYTHON.into(), script.clone()];
    Some(program.clone().with_arguments(&arguments))
}

fn of_java(program: &Program) -> Option<Program> {
    let [flags @ .., class_path, main_class] = program.arguments() else {
        return None;
    };
    let classes = java_classes()?;
    let ours = [classes.into(), JAVA_CLASS.into()];
    let theirs = [class_path.clone(), main_class.clone()];
    let arguments = [flags, &ours, &theirs].concat();
    let server = program.clone().with_arguments(&arguments);
    Some(server.also_reading(&[classes.to_owned()]))
}

fn native_library() -> Option<&'static Path> {
    const FLAGS: &str = "-O1 -w -shared -fPIC server.c -o server.so -ldl";
    static BUILT: OnceLock<Option<PathBuf>> = OnceLock::new();
    let build = || {
        let cc = Compiler::find("cc", Trust::Unconfined).ok()?;
        let compile = |at: &Path| cc.run(at, &Vec::from_iter(FLAGS.split(' ')));
        Some(
            compiled("server.c", NATIVE, cc.path(), compile)?.join("server.so"),
        )
    };
    BUILT.get_or_init(build).as_deref()
}

fn java_classes() -> Option<&'static Path> {
    static BUILT: OnceLock<Option<PathBuf>> = OnceLock::new();
    let build = || {
        let jdk = Jdk::find(Trust::Unconfined).ok()?;
        let name = format!("{JAVA_CLASS}.java");
        let compile = |at: &Path| jdk.compile(at, &[&name], &[]);
        Some(compiled(&name, JAVA, jdk.java(), compile)?.join(CLASSES))
    };
    BUILT.get_or_init(build).as_deref()
}

/// A folder, for the rest of the run, with what a tool makes of a source. That
/// takes as long as a third of the games, so the user's cache keeps it.
fn compiled(
    name: &str,
    source: &str,
    tool: &Path,
    compile: impl FnOnce(&Path) -> Result<Step>,
) -> Option<PathBuf> {
    let folder = scratch::folder().ok()?.keep();
    let installed = tool.metadata().and_then(|it| it.modified()).ok();
    let key = digest((source, tool, installed));
    let cached = save::cache_folder("servers").map(|it| it.join(key));
    let unpack = |path| tar::Archive::new(File::open(path)?).unpack(&folder);
    if cached.as_ref().is_some_and(|path| unpack(path).is_ok()) {
        return Some(folder);
    }
    write_file(&folder, name, source.as_bytes()).ok()?;
    compile(&folder).ok().filter(|step| step.is_ok)?;
    let mut archive = tar::Builder::new(Vec::new());
    if let (Some(path), Ok(())) = (cached, archive.append_dir_all("", &folder))
    {
        let _ = archive.into_inner().map(|bytes| save::file(&path, bytes));
    }
    Some(folder)
}

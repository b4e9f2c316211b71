//! Submissions that are not C or C++: Python, and anything that the
//! assignment's own commands build and run.

mod find;
mod renamed;
mod tokens;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use tempfile::TempDir;

pub use find::find;
pub use tokens::tokens;

use crate::assignment::{Assignment, Language};
use crate::language::build::Build;
use crate::language::error::{Result, SolutionError};
use crate::language::messages::{BuildRemark, ToolDoubt};
use crate::language::python::{Driver, has_relative_import};
use crate::language::{Compiler, Solution};
use crate::process::program::{GameFolders, Program, Trust};
use crate::process::{Limits, Screen, Session};
use crate::support::files::write_file;
use crate::support::message::Message;
use crate::support::save::made_executable;
use crate::support::scratch::{self, ScratchError};
use crate::upload::SourceFile;

pub const PYTHON: &str = "python3";
const CHECK_SYNTAX: &str = include_str!("../python/check_syntax.py");
/// Python imports a module of this name as it starts.
const TAKE_NAME: (&str, &str) = (
    "sitecustomize.py",
    "import os, sys\n\
     sys.argv[0] = os.environ.pop('GRIDJUDGE_NAME', sys.argv[0])\n",
);
/// Where that lies. Nothing in an upload has a name that starts with a dot.
const NAMING: &str = ".naming";
/// The status with which a shell says that there is no such command.
const NOT_FOUND: i32 = 127;

pub fn build(
    solution: &Solution,
    assignment: &Assignment,
    trust: Trust,
) -> Result<Build> {
    let folder = scratch::folder()?;
    let files = (solution.data.files.iter().cloned())
        .chain(solution.files.iter().map(SourceFile::as_data))
        .chain(assignment.provided_files());
    for file in files {
        write_file(folder.path(), &file.path, &file.bytes)
            .map_err(ScratchError)?;
    }
    let (command, run) = commands(solution, assignment)?;
    let mut log = String::new();
    if let [name, arguments @ ..] = &command[..] {
        let compiler = Compiler::of_own(&tool(name, folder.path())?, trust);
        let step = compiler.run(folder.path(), arguments)?;
        if step.status == Some(NOT_FOUND) {
            return Err(SolutionError::NoSuchTool(step.log.trim().to_owned()));
        } else if !step.is_ok {
            let doubt = doubt_about(&step.log, solution);
            return Ok(Build { doubt, ..Build::new(None, step.log, solution) });
        }
        log = step.log;
    }
    let is_its_own = run[0].contains('/') && Path::new(&run[0]).is_relative();
    if is_its_own && !folder.path().join(&run[0]).is_file() {
        log += &format!("error: there is no {}\n", run[0]);
        return Ok(Build::new(None, log, solution));
    }
    let naming = folder.path().join(NAMING);
    let mut program = program(&run, folder, trust)?;
    if solution.language == Language::Python {
        program = with_search_path(program, solution);
        if let Some(name) =
            solution.name.as_ref().filter(|it| !run.contains(it))
        {
            program = with_name(program, name, &naming)?;
        }
    }
    let mut build = Build::new(Some(program), log, solution);
    if assignment.config.language().is_none() && solution.files.len() > 1 {
        let file = &solution.units[0];
        build.notes.push(BuildRemark::FileThatRan { file }.into());
    }
    Ok(build)
}

/// The command that builds it, which may be empty, and the one that runs it.
fn commands(
    solution: &Solution,
    assignment: &Assignment,
) -> Result<(Vec<String>, Vec<String>)> {
    let settings = &assignment.config.build;
    if let (Language::Other, Some(run)) = (solution.language, &settings.run) {
        let command = settings.command.as_ref().map(|it| it.0.clone());
        return Ok((command.unwrap_or_default(), run.0.clone()));
    }
    let python = python()?.to_string_lossy().into_owned();
    let check =
        [&python, "-I", "-W", "ignore", "-c", CHECK_SYNTAX].map(String::from);
    let driver = Driver::among(assignment, &Vec::from_iter(&solution.files));
    let main = driver.map_or(&solution.files[0], |driver| driver.file);
    let run = [vec![python, "-B".into()], how_to_start(main)];
    Ok(([&check[..], &solution.units].concat(), run.concat()))
}

/// Python allows a relative import only in what is run as a module.
fn how_to_start(main: &SourceFile) -> Vec<String> {
    match main.path.strip_suffix(".py") {
        Some(module) if module.contains('/') && has_relative_import(main) => {
            vec!["-m".into(), module.replace('/', ".")]
        }
        _ => vec![format!("./{}", main.path)],
    }
}

/// A main file inside a package may import from beside it, and from the top.
fn with_search_path(program: Program, solution: &Solution) -> Program {
    let main = solution.files.first().map_or("", SourceFile::folder);
    if main.is_empty() {
        return program;
    }
    let paths = std::env::join_paths([main, "."]).unwrap_or_default();
    program.with_variable("PYTHONPATH", &paths.to_string_lossy())
}

/// Its file keeps its own name, which tracebacks show.
fn with_name(program: Program, name: &str, naming: &Path) -> Result<Program> {
    write_file(naming, TAKE_NAME.0, TAKE_NAME.1.as_bytes())
        .map_err(ScratchError)?;
    Ok(program
        .adding_to_variable("PYTHONPATH", naming)
        .with_variable("GRIDJUDGE_NAME", name))
}

fn doubt_about(log: &str, solution: &Solution) -> Option<Message> {
    if solution.language != Language::Python {
        return log
            .contains("Permission denied")
            .then(|| ToolDoubt::BuildRefused.into());
    }
    // Python 3.12 took most limits off f-strings.
    let is_well_formed =
        |file| !Language::Python.parse(file).root().has_error();
    let looks_newer = log.contains("f-string")
        && solution.own_files().into_iter().all(is_well_formed);
    let version = looks_newer.then(python_version)?.ok()?;
    let version = version.trim_start_matches("Python ");
    Some(ToolDoubt::MayNeedNewer { language: "Python", version }.into())
}

pub fn python_version() -> Result<String> {
    Compiler::of_own(&python()?, Trust::Unconfined).version()
}

fn program(run: &[String], built: TempDir, trust: Trust) -> Result<Program> {
    let folder = built.path();
    for entry in walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file())
    {
        made_executable(entry.path())?;
    }
    let path = tool(&run[0], folder)?;
    Ok(Program::interpreted(&path, trust)
        .with_arguments(&run[1..])
        .also_reading(&[folder.to_owned()])
        .playing_in(GameFolders::copying(built)))
}

/// A name with a `/` is a path from the submission's folder.
fn tool(name: &str, folder: &Path) -> Result<PathBuf> {
    let found = match name {
        PYTHON => return python(),
        _ if name.contains('/') => Some(folder.join(name))
            .filter(|found| found.is_file())
            .and_then(|found| {
                if found.starts_with(folder) {
                    made_executable(&found).ok()
                } else {
                    Some(found)
                }
            }),
        _ => which::which(name).ok(),
    };
    found.ok_or_else(|| SolutionError::NoSuchTool(format!("`{name}`")))
}

/// The interpreter itself. A version manager's stand-in for it takes longer to
/// start than a game takes to play.
pub fn python() -> Result<PathBuf> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    let ask = || {
        let path = which::which(PYTHON).ok()?;
        let time = Duration::from_secs(20);
        let program = Program::command(
            path.clone(),
            &["-I", "-c", "import sys; print(sys.executable)"].map(Into::into),
            Trust::Unconfined,
        );
        let heard = Session::run(
            &program.prepare(Screen::Pipe, time).ok()?.launch,
            Limits { time, memory: 1 << 30, output: 1 << 16 },
        )
        .ok()?;
        let real =
            PathBuf::from(String::from_utf8_lossy(&heard.output.stdout).trim());
        fs::exists(&real).ok()?.then_some(real)
    };
    FOUND
        .get_or_init(ask)
        .clone()
        .ok_or_else(|| SolutionError::NoSuchTool(format!("`{PYTHON}`")))
}

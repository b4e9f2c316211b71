//! Checks the syntax of a solution, and makes the command that runs it.

use std::path::Path;

use super::driver::Driver;
use super::modules::has_relative_import;
use super::{GRAMMAR, interpreter};
use super::{calls, plain, scripts, unit_tests};
use crate::language::build::Build;
use crate::language::error::Result;
use crate::language::messages::{BuildRemark, ToolDoubt};
use crate::language::{Solution, Task, script};
use crate::process::program;
use crate::process::program::{Program, Trust};
use crate::support::files::write_file;
use crate::support::message::Message;
use crate::support::scratch::ScratchError;
use crate::upload::SourceFile;

const CHECK_SYNTAX: &str = include_str!("check_syntax.py");
/// Python imports a module of this name as it starts.
const TAKE_NAME: (&str, &str) = (
    "sitecustomize.py",
    "import os, sys\n\
     sys.argv[0] = os.environ.pop('GRIDJUDGE_NAME', sys.argv[0])\n",
);
/// Where that lies. Nothing in an upload has a name that starts with a dot.
const NAMING_FOLDER: &str = ".naming";

pub fn build(solution: &Solution, task: &Task, trust: Trust) -> Result<Build> {
    let python = interpreter::find()?.to_string_lossy().into_owned();
    let folder = script::folder_with(solution, task)?;
    let check = [&python, "-I", "-S", "-W", "ignore", "-c", CHECK_SYNTAX]
        .map(String::from);
    let check = [&check[..], &solution.units].concat();
    let step = script::build(&check, folder.path(), trust)?;
    if !step.is_ok {
        let doubt = doubt_about(&step.log, solution);
        return Ok(Build { doubt, ..Build::new(None, step.log, solution) });
    }
    let driver = Driver::among(task, &Vec::from_iter(&solution.files));
    let main = driver.map_or(&solution.files[0], |driver| driver.file);
    let run = [vec![python, "-B".into()], how_to_start(main)].concat();
    let naming = folder.path().join(NAMING_FOLDER);

    let mut program =
        with_search_path(script::program(&run, folder, trust)?, solution);
    if let Some(name) =
        solution.name.as_ref().filter(|name| !run.contains(name))
    {
        program = with_name(program, name, &naming)?;
    }
    if let [_, _, file] = &run[..] {
        program = with_server(program, file, solution, task);
    }
    let program = program.with_drivers(drivers(solution, task)?);
    let mut build = Build::new(Some(program), step.log, solution);
    if task.needs_main && task.wanted.is_empty() && solution.files.len() > 1 {
        let file = &solution.units[0];
        build.notes.push(BuildRemark::FileThatRan { file }.into());
    }
    Ok(build)
}

/// For a program that is started by its file.
fn with_server(
    program: Program,
    file: &str,
    solution: &Solution,
    task: &Task,
) -> Program {
    let files = solution.files.iter().chain(task.provided);
    let files = Vec::from_iter(files.filter(|it| it.path.ends_with(".py")));
    let suits = task.needs_main && plain::suits_a_server(&files);
    let Some(Ok(scripts)) = suits.then(scripts::folder) else { return program };
    let name = solution.name.as_deref().unwrap_or(file);
    let script = scripts.join(scripts::SERVER).into();
    let arguments = vec!["-B".into(), script, file.into(), name.into()];
    program.also_reading(&[scripts]).serving_with(arguments)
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

/// Python 3.12 took most limits off f-strings.
fn doubt_about(log: &str, solution: &Solution) -> Option<Message> {
    let is_well_formed = |file| !GRAMMAR.parse(file).root().has_error();
    let looks_newer = log.contains("f-string")
        && solution.own_files().into_iter().all(is_well_formed);
    let version = looks_newer.then(interpreter::version)?.ok()?;
    let version = version.trim_start_matches("Python ");
    Some(ToolDoubt::MayNeedNewer { language: "Python", version }.into())
}

fn drivers(solution: &Solution, task: &Task) -> Result<Vec<program::Driver>> {
    if task.interface.is_none() && task.unit_tests.is_empty() {
        return Ok(Vec::new());
    }
    let scripts = &scripts::folder()?;
    let python = &interpreter::find()?;
    let of_calls = task.interface.map(|interface| {
        Ok(calls::driver(python, scripts, solution, interface))
    });
    let of_tests = task
        .unit_tests
        .iter()
        .map(|file| unit_tests::driver(python, scripts, file, solution, task));
    of_calls.into_iter().chain(of_tests).collect()
}

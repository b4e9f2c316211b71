//! What is shared by the languages whose programs run in a copy of the folder
//! that was handed in.

mod find;
mod renamed;

use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub use find::{Candidates, folder_of, laid_out, main_name};

use super::compiler::Step;
use super::error::{Result, SolutionError};
use super::{Compiler, Solution, Task, find_tool, runtimes};
use crate::process::program::{Program, RunFolders, Trust, folder_holding};
use crate::support::save::made_executable;
use crate::upload::SourceFile;

/// The status with which a shell says that there is no such command.
const NOT_FOUND: i32 = 127;

/// With the solution's files, and over them the provided ones.
pub fn folder_with(solution: &Solution, task: &Task) -> Result<TempDir> {
    let own = solution.files.iter().map(SourceFile::as_data);
    let files = solution.data.files.iter().cloned().chain(own);
    Ok(folder_holding(files.chain(task.provided_files()))?)
}

/// Runs the command that builds or checks what is in the folder.
pub fn build(command: &[String], folder: &Path, trust: Trust) -> Result<Step> {
    let compiler = Compiler::of_own(&tool(&command[0], folder)?, trust);
    let step = compiler.run(folder, &command[1..])?;
    match step.status {
        Some(NOT_FOUND) => {
            Err(SolutionError::NoSuchTool(step.log.trim().into()))
        }
        _ => Ok(step),
    }
}

pub fn program(
    run: &[String],
    built: TempDir,
    trust: Trust,
) -> Result<Program> {
    let folder = built.path();
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        made_executable(file.path())?;
    }
    Ok(Program::interpreted(&tool(&run[0], folder)?, trust, runtimes())
        .with_arguments(&run[1..])
        .also_reading(&[folder.to_owned()])
        .running_in(RunFolders::copying(built)))
}

/// A name with a `/` is a path from the submission's folder.
fn tool(name: &str, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(name);
    let found = if !name.contains('/') {
        find_tool(name)?
    } else if !path.is_file() {
        None
    } else if path.starts_with(folder) {
        made_executable(&path).ok()
    } else {
        Some(path)
    };
    found.ok_or_else(|| SolutionError::NoSuchTool(format!("`{name}`")))
}

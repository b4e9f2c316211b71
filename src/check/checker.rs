//! The teacher's own program that says whether another answer is right too.

use std::time::Duration;

use super::error::{CheckError, Result};
use crate::assignment::Assignment;
use crate::dialogue::transcript::{Setup, TextFile, Transcript};
use crate::process::program::{GameFolders, Program};
use crate::process::{Exit, Limits, MOST_MEMORY, Screen, Session, Stop};
use crate::reference;
use crate::support::files::write_file;
use crate::support::save::made_executable;
use crate::support::scratch::{self, ScratchError};
use crate::support::text::{escape, shorten};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory: MOST_MEMORY,
    output: 1 << 20,
};
/// The names of its three files. A case's own files are never hidden ones.
const FILES: [&str; 3] = [".input", ".expected", ".got"];
const LONGEST_COMPLAINT: usize = 600;

pub struct Checker {
    program: Program,
    /// Holds its own files.
    _folder: tempfile::TempDir,
}

pub enum Ruling {
    Right,
    /// With the checker's reason, which may be empty.
    Wrong(String),
}

impl Checker {
    pub fn of(assignment: &Assignment) -> Result<Option<Checker>> {
        let Some(command) = &assignment.config.compare.checker else {
            return Ok(None);
        };
        let folder = scratch::folder()?;
        for file in &assignment.checker_files {
            write_file(folder.path(), &file.path, &file.bytes)
                .map_err(ScratchError)?;
            made_executable(&folder.path().join(&file.path))?;
        }
        crate::process::wait_for_starts();
        let is_own = |word: &String| {
            let mut files = assignment.checker_files.iter();
            files.any(|file| file.path == word.trim_start_matches("./"))
        };
        let located = |word: &String| match is_own(word) {
            true => folder.path().join(word).to_string_lossy().into_owned(),
            false => word.clone(),
        };
        let words: Vec<String> = command.0.iter().map(located).collect();
        let provided = GameFolders::holding(assignment.provided_files())?;
        let program = reference::command(&words)?.playing_in(provided);
        Ok(Some(Checker { program, _folder: folder }))
    }

    /// Only status 0 and 1 are rulings. A checker that breaks costs no points.
    pub fn rule(&self, game: &Transcript, printed: &str) -> Result<Ruling> {
        let texts =
            [game.given().input(), game.printed().concat(), printed.into()];
        let own = (FILES.into_iter().zip(texts))
            .map(|(name, text)| TextFile { name: name.into(), text });
        let arguments = FILES.into_iter().map(String::from);
        let setup = Setup {
            arguments: arguments.chain(game.setup.arguments.clone()).collect(),
            files: game.setup.files.iter().cloned().chain(own).collect(),
            ..Setup::default()
        };
        let run =
            self.program.prepare_for(&setup, Screen::Pipe, LIMITS.time)?;
        let heard = Session::run(&run.launch, LIMITS)?;
        let said = escape(&heard.output.stdout);
        let complaint = escape(&heard.output.stderr);
        match heard.stop {
            Stop::Ended(Exit::SUCCESS) => Ok(Ruling::Right),
            Stop::Ended(Exit::Status(1)) if complaint.trim().is_empty() => {
                Ok(Ruling::Wrong(said.lines().next().unwrap_or("").into()))
            }
            _ => Err(CheckError::BrokenChecker(shorten(
                complaint.trim().lines().last().unwrap_or("it says nothing"),
                LONGEST_COMPLAINT,
            ))),
        }
    }
}

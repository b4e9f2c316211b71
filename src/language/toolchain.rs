//! Proves that the machine's tools work, before a student is blamed.
//!
//! A program that is known to be right goes the way of a submission: the same
//! tools, flags and sandbox. Each uses a few common parts of its library.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use super::error::{Result, SolutionError};
use super::{Solution, Task, of_file};
use crate::process::program::{Program, Trust};
use crate::process::{Exit, Limits, MOST_MEMORY, Screen, Session, Stop, Until};
use crate::support::digest::digest;
use crate::support::lock;
use crate::support::text::{escape, shorten};
use crate::upload::{SourceFile, extension};

const TYPED: &str = "49";
const ANSWER: &str = "7.0";
const LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory: MOST_MEMORY,
    output: 1 << 16,
};
const LONGEST_COMPLAINT: usize = 1500;

pub struct Toolchain {
    pub name: &'static str,
    /// The name and the source of a program that reads 49 and prints 7.0.
    pub known_program: (&'static str, &'static str),
    /// What `new --reference` takes, for an exercise that is called `nim`.
    pub reference: &'static str,
    pub streams: fn(&Solution) -> Streams,
}

/// How a solution writes to each stream, in its own terms.
pub struct Streams {
    pub output: &'static str,
    pub error: &'static str,
}

/// How well a part of the machine serves.
pub enum Health {
    Fine(String),
    /// gridjudge works, but less well.
    Limited(String),
    Lacking(String),
}

impl Health {
    pub(super) fn of_required(found: Result<String>) -> Health {
        found.map_or_else(
            |error| Health::Lacking(error.to_string()),
            Health::Fine,
        )
    }

    /// A course may not need it, so its lack is no failure. One that is there
    /// and does not work is.
    pub(super) fn of_optional(found: Result<String>) -> Health {
        use SolutionError::{NoSuchTool, NotInstalled};
        match found {
            Err(error @ (NotInstalled(_) | NoSuchTool(_))) => {
                Health::Limited(error.to_string())
            }
            found => Health::of_required(found),
        }
    }
}

impl Toolchain {
    /// `None` for an assignment's own commands, which no program is known for.
    pub fn of(solution: &Solution) -> Option<&'static Toolchain> {
        let takes_every_unit = |toolchain: &&Toolchain| {
            let ending = extension(toolchain.known_program.0);
            solution.units.iter().all(|unit| extension(unit) == ending)
        };
        let all = solution.language.toolchains();
        all.iter().find(takes_every_unit).or(all.last())
    }

    /// It is tried once in a run.
    pub fn prove(&self, task: &Task, trust: Trust) -> Result<()> {
        static COMPLAINTS: Mutex<BTreeMap<String, Option<String>>> =
            Mutex::new(BTreeMap::new());
        let is_sandboxed = trust == Trust::Sandboxed;
        let key =
            digest((self.name, task.settings, task.provided, is_sandboxed));
        let earlier = lock(&COMPLAINTS).get(&key).cloned();
        let complaint = match earlier {
            Some(complaint) => complaint,
            None => self.complaint_with_provided(task, trust)?,
        };
        lock(&COMPLAINTS).insert(key, complaint.clone());
        complaint.map_or(Ok(()), |said| {
            Err(SolutionError::BrokenTools {
                language: self.name,
                said: shorten(said.trim(), LONGEST_COMPLAINT),
            })
        })
    }

    /// The flags may need the provided headers, and even the provided sources,
    /// but those may need a student's.
    fn complaint_with_provided(
        &self,
        task: &Task,
        trust: Trust,
    ) -> Result<Option<String>> {
        let complaint_with = |provided: &[SourceFile]| {
            let task = Task { provided, ..Task::with_only(task.settings) };
            self.complaint(&task, trust)
        };
        let language = of_file(self.known_program.0);
        let mut headers = task.provided.to_vec();
        headers.retain(|file| {
            language.header_endings().contains(&&extension(&file.path)[..])
        });
        let complaint = complaint_with(&headers)?;
        if complaint.is_none() || headers.len() == task.provided.len() {
            return Ok(complaint);
        }
        Ok(complaint_with(task.provided)?.and(complaint))
    }

    /// What went wrong, if anything did.
    fn complaint(&self, task: &Task, trust: Trust) -> Result<Option<String>> {
        let (name, text) = self.known_program;
        let files = vec![SourceFile::new(name, text)];
        let solution = Solution::of(of_file(name), "", files);
        let build = solution.language.build(&solution, task, trust)?;
        match &build.program {
            Some(program) => complaint_of_run(program),
            None => Ok(Some(build.log)),
        }
    }
}

fn complaint_of_run(program: &Program) -> Result<Option<String>> {
    let run = program.prepare(Screen::Pipe, LIMITS.time)?;
    let mut session = Session::start(&run.launch, LIMITS)?;
    session.type_line(TYPED)?;
    session.close_input();
    let heard = session.listen(Until::End)?;
    let printed = escape(&heard.output.stdout);
    let ending = match heard.stop {
        Stop::Ended(Exit::SUCCESS) if printed.trim() == ANSWER => {
            return Ok(None);
        }
        Stop::Ended(exit) => exit.message().to_string(),
        Stop::Exceeded(_) | Stop::Waiting(_) => "a limit of the sandbox".into(),
    };
    if let Some(fault) = session.machine_fault() {
        return Err(SolutionError::Process(fault.into()));
    }
    let stderr = escape(&heard.output.stderr);
    Ok(Some(format!("{printed}{stderr}It ended with {ending}.")))
}

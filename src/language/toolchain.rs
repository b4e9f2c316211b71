//! Proves that the machine's tools work, before a student is blamed.
//!
//! A program that is known to be right goes the way of a submission: the same
//! tools, flags and sandbox. Each uses a few common parts of its library.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::Solution;
use super::error::{Result, SolutionError};
use crate::assignment::{Assignment, Language};
use crate::process::program::{Program, Trust};
use crate::process::{Exit, Limits, MOST_MEMORY, Screen, Session, Stop, Until};
use crate::support::digest::digest;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Toolchain {
    C,
    Cpp,
    Java,
    Python,
}

impl Toolchain {
    /// `None` for an assignment's own commands, which no program is known for.
    pub fn of(solution: &Solution) -> Option<Toolchain> {
        let is_c = solution.units.iter().all(|unit| extension(unit) == "c");
        match solution.language {
            Language::Cpp if is_c => Some(Toolchain::C),
            Language::Cpp => Some(Toolchain::Cpp),
            Language::Java => Some(Toolchain::Java),
            Language::Python => Some(Toolchain::Python),
            Language::Other => None,
        }
    }

    /// It is tried once in a run.
    pub fn prove(self, assignment: &Assignment, trust: Trust) -> Result<()> {
        static COMPLAINTS: Mutex<BTreeMap<String, Option<String>>> =
            Mutex::new(BTreeMap::new());
        let known =
            || COMPLAINTS.lock().unwrap_or_else(PoisonError::into_inner);
        let key =
            digest((self, &assignment.settings, trust == Trust::Sandboxed));
        let earlier = known().get(&key).cloned();
        let complaint = match earlier {
            Some(complaint) => complaint,
            None => self.lasting_complaint(assignment, trust)?,
        };
        known().insert(key, complaint.clone());
        complaint.map_or(Ok(()), |said| {
            Err(SolutionError::BrokenTools {
                language: self.name(),
                said: shorten(said.trim(), LONGEST_COMPLAINT),
            })
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Toolchain::C => "C",
            Toolchain::Cpp => "C++",
            Toolchain::Java => "Java",
            Toolchain::Python => "Python",
        }
    }

    fn known_program(self) -> SourceFile {
        let (name, text) = match self {
            Toolchain::C => ("known.c", include_str!("c/known.c")),
            Toolchain::Cpp => ("known.cpp", include_str!("c/known.cpp")),
            Toolchain::Java => ("Known.java", include_str!("java/Known.java")),
            Toolchain::Python => ("known.py", include_str!("python/known.py")),
        };
        SourceFile::new(name, text)
    }

    /// The flags may need the provided sources, but those may need a student's.
    fn lasting_complaint(
        self,
        assignment: &Assignment,
        trust: Trust,
    ) -> Result<Option<String>> {
        let mut tools = with_tools_of(assignment);
        let complaint = self.complaint(&tools, trust)?;
        if complaint.is_none()
            || !assignment.provided.iter().any(SourceFile::is_unit)
        {
            return Ok(complaint);
        }
        tools.provided.clone_from(&assignment.provided);
        Ok(self.complaint(&tools, trust)?.and(complaint))
    }

    /// What went wrong, if anything did.
    fn complaint(
        self,
        assignment: &Assignment,
        trust: Trust,
    ) -> Result<Option<String>> {
        let file = self.known_program();
        let language = Language::of_file(&file);
        let solution = Solution {
            units: vec![file.path.clone()],
            files: vec![file],
            ..Solution::empty(language, "")
        };
        let build = language.build(&solution, assignment, trust)?;
        match &build.program {
            Some(program) => complaint_of_run(program),
            None => Ok(Some(build.log)),
        }
    }
}

/// The flags may need the provided headers.
fn with_tools_of(assignment: &Assignment) -> Assignment {
    let mut bare = Assignment::with_only(assignment.config.clone());
    bare.config.submission = Default::default();
    let is_header = |file: &&SourceFile| {
        Language::of_file(file) == Language::Cpp && !file.is_unit()
    };
    bare.provided.extend(assignment.provided.iter().filter(is_header).cloned());
    bare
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

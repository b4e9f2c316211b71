//! The plain build of a solution in any language, and what its messages mean.

use itertools::Itertools;

use super::messages::BuildRemark;
use super::sanitizers::{Proof, Sanitized};
use crate::language::Solution;
use crate::language::error::Result;
use crate::process::program::Program;
use crate::support::message::Message;
use crate::support::text::shorten;

const LONGEST_MESSAGE: usize = 200;

pub struct Build {
    /// `None` if it does not build.
    pub program: Option<Program>,
    pub log: String,
    /// The sources that went into it.
    pub units: Vec<String>,
    pub notes: Vec<Message>,
    /// Why a failure to build or to run may come from this machine's tools.
    pub doubt: Option<Message>,
    /// `None` in a language that has no other kind of build.
    pub rebuilds: Option<Box<dyn Rebuilds>>,
    /// The names of the teacher's files in it.
    pub provided: Vec<String>,
}

/// The other programs that can be made of a solution that builds.
pub trait Rebuilds: Send + Sync {
    /// There is no program if the sanitizers do not work here, or not with this
    /// solution.
    fn sanitized(&self) -> Result<(Option<Sanitized>, Proof)>;

    /// The assignment's tests of each function, in place of its provided
    /// sources. `None` if they cannot be linked with this solution.
    fn function_tests(&self) -> Result<Option<Program>>;
}

/// One line of the compiler's, taken apart.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// What the line starts with. The linker gives a file but no line.
    file: String,
    pub place: Option<(String, usize)>,
    pub message: String,
}

impl Build {
    pub fn new(
        program: Option<Program>,
        log: String,
        solution: &Solution,
    ) -> Build {
        Build {
            program,
            log,
            units: solution.units.clone(),
            notes: Vec::new(),
            doubt: None,
            rebuilds: None,
            provided: Vec::new(),
        }
    }

    /// There is no proof in a language without sanitizers.
    pub fn sanitized(&self) -> Result<(Option<Sanitized>, Option<Proof>)> {
        let Some(rebuilds) = &self.rebuilds else { return Ok((None, None)) };
        let (sanitized, proof) = rebuilds.sanitized()?;
        Ok((sanitized, Some(proof)))
    }

    pub fn note_on_warnings(&self) -> Option<Message> {
        let all = self.warnings();
        let (warnings, first) = (all.len(), &all.first()?.to_string());
        Some(BuildRemark::CompilerWarnings { warnings, first }.into())
    }

    /// Those in the provided files are the teacher's, and are left out.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.diagnostics(&["warning: "]);
        warnings.retain(|warning| !self.is_provided(&warning.file));
        warnings
    }

    pub fn is_provided(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        !path.starts_with('/')
            && self.provided.iter().any(|given| given == name)
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        self.diagnostics(&[
            "fatal error: ",
            "error: ",
            "undefined reference",
            "multiple definition",
        ])
    }

    /// Why there is no program.
    pub fn refusal(&self, solution: &Solution) -> Message {
        let mut files = solution.files.iter();
        let empty = files.find(|file| {
            solution.units.contains(&file.path) && file.text.trim().is_empty()
        });
        let error = self.errors().first().map(Diagnostic::to_string);
        Message::from(match (empty, &error) {
            (Some(file), _) => BuildRemark::EmptySource { file: &file.path },
            (None, Some(error)) => BuildRemark::BuildError { error },
            (None, None) => BuildRemark::BuildFailed,
        })
    }

    fn diagnostics(&self, marks: &[&str]) -> Vec<Diagnostic> {
        // The lines that quote the source are indented.
        let lines = self.log.lines().filter(|line| !line.starts_with(' '));
        let all = lines.filter_map(|line| Diagnostic::read(line, marks));
        // A header's warning comes once for each file that includes it.
        all.unique_by(|one| (one.place.clone(), one.message.clone())).collect()
    }
}

impl Diagnostic {
    /// Its message starts at the first of these marks in the line.
    fn read(line: &str, marks: &[&str]) -> Option<Diagnostic> {
        let at = marks.iter().filter_map(|mark| line.find(mark)).min()?;
        let mut parts = line[..at].trim_start_matches("./").split(':');
        let file = parts.next()?.to_owned();
        let number = parts.next().and_then(|number| number.parse().ok());
        let place = number.map(|number| (file.clone(), number));
        let message = shorten(&line[at..], LONGEST_MESSAGE);
        Some(Diagnostic { file, place, message })
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some((file, line)) = &self.place {
            write!(out, "{file}:{line}: ")?;
        }
        out.write_str(&self.message)
    }
}

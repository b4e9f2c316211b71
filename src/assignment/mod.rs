//! An assignment: its settings, its transcripts and the files that it
//! provides. A built-in one is an ordinary folder, compiled in.

mod config;
mod folder;
mod points;
mod rubric;
mod rule;

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

pub use config::{Build, Config};
pub use folder::{built_in_files, built_in_names};
pub use points::Points;
pub use rubric::{
    AttemptPolicy, Criterion, Function, Late, MemoryRole, Rubric, Rules,
};
pub use rule::Rule;

use crate::model::Model;
use crate::text::{self, quote};
use crate::transcript::{ParseError, Transcript};
use crate::upload::{SourceFile, UploadError};
use folder::{Entry, Folder};

const CONFIG: &str = "assignment.toml";

pub struct Assignment {
    pub config: Config,
    /// The text that `config` was read from.
    pub settings: String,
    pub transcripts: Vec<NamedTranscript>,
    /// Sources that every submission is built with, and may not change.
    pub provided: Vec<SourceFile>,
    /// What students start from.
    pub starter: Vec<SourceFile>,
    /// The source of a program that tests each function alone.
    pub function_tests: Option<String>,
}

#[derive(Clone, Hash)]
pub struct NamedTranscript {
    pub name: String,
    pub transcript: Transcript,
}

#[derive(Debug, thiserror::Error)]
pub enum AssignmentError {
    #[error(
        "`{}` is not an assignment. Name a built-in one ({}), or a folder \
         with an {CONFIG}",
        .0.display(),
        built_in_names().join(", ")
    )]
    Unknown(PathBuf),
    #[error(transparent)]
    Unreadable(#[from] UploadError),
    #[error(
        "{} is over the limit of {megabytes} MB. Make it smaller, or remove it",
        path.display()
    )]
    TooLarge { path: PathBuf, megabytes: u64 },
    #[error("{}:{line}: {problem}", path.display())]
    Malformed { path: PathBuf, line: usize, problem: String },
    #[error(
        "{}: the rules of the game give another answer {place}. Correct the \
         transcript, or remove `model` from {CONFIG} to judge by transcripts \
         alone",
        path.display()
    )]
    AgainstTheRules { path: PathBuf, place: String },
    #[error(
        "{} has nothing to judge by. Add a .txt file to its `transcripts` \
         folder",
        .0.display()
    )]
    Empty(PathBuf),
}

impl Hash for Assignment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Taken apart, so that a new field cannot be forgotten here.
        let Assignment {
            config: _,
            settings,
            transcripts,
            provided,
            starter,
            function_tests,
        } = self;
        (settings, transcripts, provided, starter, function_tests).hash(state);
    }
}

impl Assignment {
    /// Loads a built-in assignment by its name, or a folder by its path.
    pub fn load(name: &Path) -> Result<Assignment, AssignmentError> {
        let folder = Folder::find(name);
        let config = folder
            .file(CONFIG)?
            .ok_or_else(|| AssignmentError::Unknown(name.into()))?;
        let sources = |subfolder| -> Result<Vec<_>, AssignmentError> {
            let source = |it: Entry| SourceFile {
                path: it.name(),
                text: text::decode(&it.bytes),
            };
            Ok(folder.files_in(subfolder)?.into_iter().map(source).collect())
        };
        let settings = text::decode(&config.bytes);
        let tests = folder.file("tests/functions.cpp")?;
        let mut assignment = Assignment {
            config: Config::parse(&config.path, &settings, tests.is_some())?,
            settings,
            transcripts: Vec::new(),
            provided: sources("provided")?,
            starter: sources("starter")?,
            function_tests: tests.map(|it| text::decode(&it.bytes)),
        };
        for entry in folder.files_in("transcripts")? {
            if entry
                .path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("txt"))
            {
                assignment
                    .transcripts
                    .push(assignment.parse_transcript(&entry)?);
            }
        }
        let has_games =
            !assignment.transcripts.is_empty() || assignment.model().is_some();
        let plays =
            |it: &Rubric| it.has(Rule::Transcripts) || it.has(Rule::Behaviour);
        if !has_games && assignment.config.rubric.as_ref().is_none_or(plays) {
            return Err(AssignmentError::Empty(name.into()));
        }
        Ok(assignment)
    }

    pub fn model(&self) -> Option<&'static dyn Model> {
        self.config.model.map(|name| name.model())
    }

    /// Reads a transcript from outside the assignment's folder.
    pub fn read_transcript(
        &self,
        path: &Path,
    ) -> Result<NamedTranscript, AssignmentError> {
        let transcript = self.parse_transcript(&Entry::read(path)?)?.transcript;
        Ok(NamedTranscript { name: path.display().to_string(), transcript })
    }

    fn parse_transcript(
        &self,
        entry: &Entry,
    ) -> Result<NamedTranscript, AssignmentError> {
        let path = entry.path.clone();
        let transcript =
            Transcript::parse(&entry.bytes).map_err(|error: ParseError| {
                let (line, problem) = (error.line, error.to_string());
                AssignmentError::Malformed { path: path.clone(), line, problem }
            })?;
        if let Some(place) =
            self.model().and_then(|it| disagreement(it, &transcript))
        {
            return Err(AssignmentError::AgainstTheRules { path, place });
        }
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(NamedTranscript { name, transcript })
    }
}

/// A transcript that the rules contradict, or that stops before the game is
/// over, would fail every correct program.
fn disagreement(model: &dyn Model, transcript: &Transcript) -> Option<String> {
    // One line more shows whether the reference is still reading.
    let typed = [transcript.typed(), &[String::new()]].concat();
    let turn = model.transcript(&typed).first_difference(transcript)?;
    Some(match turn.checked_sub(1).map(|at| transcript.typed().get(at)) {
        None => "before the first typed line".to_owned(),
        Some(Some(line)) => format!("to typed line {turn}, {}", quote(line)),
        Some(None) => "at its end, where the game is not over yet".to_owned(),
    })
}

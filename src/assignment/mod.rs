//! An assignment: its settings, its transcripts and the files that it
//! provides. A built-in one is an ordinary folder, compiled in.

mod config;
mod folder;

use std::io;
use std::path::{Path, PathBuf};

pub use config::{Build, Config};
pub use folder::built_in_names;

use crate::model::Model;
use crate::text::{self, quote};
use crate::transcript::{ParseError, Transcript};
use folder::{Entry, Folder};

const CONFIG: &str = "assignment.toml";

pub struct Assignment {
    pub config: Config,
    pub transcripts: Vec<NamedTranscript>,
    /// Sources that every submission is built with, and may not change.
    pub provided: Vec<Provided>,
}

#[derive(Clone)]
pub struct NamedTranscript {
    pub name: String,
    pub transcript: Transcript,
}

pub struct Provided {
    pub name: String,
    pub text: String,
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
    #[error(
        "cannot read {}: {cause}. Check the path and its permissions",
        path.display()
    )]
    Unreadable { path: PathBuf, cause: io::Error },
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

impl Assignment {
    /// Loads a built-in assignment by its name, or a folder by its path.
    pub fn load(name: &Path) -> Result<Assignment, AssignmentError> {
        let folder = Folder::find(name);
        let config = folder
            .file(CONFIG)?
            .ok_or_else(|| AssignmentError::Unknown(name.into()))?;
        let provided = |entry: Entry| Provided {
            name: entry.name(),
            text: text::decode(&entry.bytes),
        };
        let mut assignment = Assignment {
            config: parse_config(&config)?,
            transcripts: Vec::new(),
            provided: folder
                .files_in("provided")?
                .into_iter()
                .map(provided)
                .collect(),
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
        if assignment.transcripts.is_empty() && assignment.model().is_none() {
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

fn parse_config(entry: &Entry) -> Result<Config, AssignmentError> {
    let text = text::decode(&entry.bytes);
    toml::from_str(&text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |it| it.start)];
        AssignmentError::Malformed {
            path: entry.path.clone(),
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(),
            problem: error.message().to_owned(),
        }
    })
}

//! What a language is told of an assignment.

use serde::Deserialize;

use super::calls::Interface;
use crate::support::files::DataFile;
use crate::upload::SourceFile;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub name: &'a str,
    /// The files that a student hands in, the main one first.
    pub wanted: &'a [String],
    pub settings: &'a BuildSettings,
    /// Sources that every submission is built with, and may not change.
    pub provided: &'a [SourceFile],
    /// The provided files that are not text, or are in folders.
    pub provided_data: &'a [DataFile],
    /// The source of a program that tests each function alone.
    pub function_tests: Option<&'a str>,
    /// The file in which the teacher's reference starts.
    pub reference_file: Option<&'a str>,
    /// Whether that file only defines things, so that another must start it.
    pub is_reference_a_library: bool,
    /// Whether some test runs the solution as a program.
    pub needs_main: bool,
    pub interface: Option<&'a Interface>,
    pub unit_tests: &'a [SourceFile],
}

impl<'a> Task<'a> {
    /// One that asks for no file, and provides none.
    pub fn with_only(settings: &'a BuildSettings) -> Task<'a> {
        Task {
            name: "",
            wanted: &[],
            settings,
            provided: &[],
            provided_data: &[],
            function_tests: None,
            reference_file: None,
            is_reference_a_library: false,
            needs_main: true,
            interface: None,
            unit_tests: &[],
        }
    }

    /// All that is provided, as a program finds it.
    pub fn provided_files(self) -> impl Iterator<Item = DataFile> {
        let texts = self.provided.iter().map(SourceFile::as_data);
        texts.chain(self.provided_data.iter().cloned())
    }
}

/// The `[build]` table of `assignment.toml`.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct BuildSettings {
    pub compiler: String,
    pub flags: Vec<String>,
    /// Tried if `flags` fail. A program that needs them gets a note.
    pub fallback_flags: Option<Vec<String>>,
    /// With `run`, for any language. Both start in the submission's folder.
    pub command: Option<CommandLine>,
    pub run: Option<CommandLine>,
}

/// A program and its arguments. It is written as a list of those, or as one
/// line for the shell.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct CommandLine(pub Vec<String>);

impl BuildSettings {
    /// Those of its own two commands.
    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.command.iter().chain(&self.run).flat_map(|command| &command.0)
    }
}

impl TryFrom<toml::Value> for CommandLine {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<CommandLine, &'static str> {
        let words = match value.as_str() {
            Some(line)
                if line.contains(|sign| "&|;<>*?$`=(\n".contains(sign)) =>
            {
                Some(["sh", "-c", line].map(String::from).to_vec())
            }
            Some(line) => shlex::split(line),
            None => value.try_into().ok(),
        };
        words.filter(|words| !words.is_empty()).map(CommandLine).ok_or(
            "write a command as \"ruby a.rb\", or as [\"ruby\", \"a.rb\"]",
        )
    }
}

impl Default for BuildSettings {
    fn default() -> BuildSettings {
        BuildSettings {
            compiler: super::DEFAULT_COMPILER.into(),
            flags: Vec::new(),
            fallback_flags: None,
            command: None,
            run: None,
        }
    }
}

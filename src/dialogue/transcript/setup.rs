//! What a run is given beside its typed lines, and what it leaves behind.

use serde::{Deserialize, Serialize};

use super::{END_OF_INPUT, Pinned, Transcript};

#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub struct Setup {
    pub arguments: Vec<String>,
    /// In the program's folder when it starts.
    pub files: Vec<TextFile>,
    pub feed: Feed,
    /// The lines that calls may read, since their typed lines are statements.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keyboard: Vec<String>,
    /// With `None`, a program has the machine's own clock and chance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pinned: Option<Pinned>,
}

#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

/// How the typed lines reach the program.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Feed {
    /// Each after the answer to the one before, as a person types.
    #[default]
    LineByLine,
    /// As from a file, which then ends.
    AtOnce,
    AtOnceWithoutLastLineEnd,
    /// They are statements, which a driver runs.
    Calls,
    /// The only one is the name of a test, in the file that is the argument.
    UnitTest,
}

/// What a test does with a solution.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum TestKind {
    #[default]
    Console,
    Calls,
    UnitTest,
}

/// All that a run is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Given {
    pub setup: Setup,
    pub typed: Vec<String>,
}

/// How a run ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ending {
    pub status: i32,
    pub written: Vec<Written>,
}

/// Text that goes elsewhere than to standard output.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Written {
    pub to: Destination,
    /// With nothing typed. Parts of it may vary, as in any transcript.
    pub text: Transcript,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    File(String),
    StandardError,
}

impl TestKind {
    pub fn is_console(&self) -> bool {
        *self == TestKind::Console
    }
}

impl Setup {
    pub fn kind(&self) -> TestKind {
        match self.feed {
            Feed::Calls => TestKind::Calls,
            Feed::UnitTest => TestKind::UnitTest,
            _ => TestKind::Console,
        }
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }

    /// Whether the typed lines are all that a person gives the run.
    pub fn is_plain(&self) -> bool {
        *self == Setup { pinned: self.pinned, ..Setup::default() }
    }

    /// The arguments as a shell would take them.
    pub fn command_line(&self) -> String {
        let words = self.arguments.iter().map(String::as_str);
        let quoter = shlex::Quoter::new().allow_nul(true);
        quoter.join(words).unwrap_or_default()
    }
}

impl Given {
    /// A dialogue, with no arguments or files.
    pub fn lines(typed: &[String]) -> Given {
        Given { setup: Setup::default(), typed: typed.to_vec() }
    }

    /// Standard input as one text, with no dialogue.
    pub fn at_once(setup: Setup, input: &str) -> Given {
        let feed = match input.is_empty() || input.ends_with('\n') {
            true => Feed::AtOnce,
            false => Feed::AtOnceWithoutLastLineEnd,
        };
        let typed = input.split_terminator('\n').map(String::from).collect();
        Given { setup: Setup { feed, ..setup }, typed }
    }

    /// All of standard input.
    pub fn input(&self) -> String {
        let lines = self.typed.iter().filter(|it| *it != END_OF_INPUT);
        let mut input: String = lines.map(|it| format!("{it}\n")).collect();
        if self.setup.feed == Feed::AtOnceWithoutLastLineEnd {
            input.pop();
        }
        input
    }

    /// Each argument, file and typed line.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let files = self.setup.files.iter().map(|file| &file.text);
        let lines = self.typed.iter().chain(&self.setup.keyboard);
        self.setup.arguments.iter().chain(files).chain(lines)
    }

    pub fn starts_with(&self, start: &Given) -> bool {
        self.setup == start.setup && self.typed.starts_with(&start.typed)
    }

    /// How much there is for a person to read.
    pub fn size(&self) -> usize {
        self.texts().map(|text| 1 + text.chars().count()).sum()
    }
}

impl Ending {
    pub fn files(&self) -> impl Iterator<Item = (&str, &Transcript)> {
        self.written.iter().filter_map(|written| match &written.to {
            Destination::File(name) => Some((&name[..], &written.text)),
            Destination::StandardError => None,
        })
    }

    pub fn stderr(&self) -> Option<&Transcript> {
        let mut written = self.written.iter();
        written
            .find(|it| it.to == Destination::StandardError)
            .map(|it| &it.text)
    }
}

/// Whether a file of this name lies inside a run's folder.
pub fn is_file_name(name: &str) -> bool {
    let is_step = |it: &str| !matches!(it, "" | "." | "..");
    name.split('/').all(is_step)
        && name.trim() == name
        && !name.contains(char::is_control)
}

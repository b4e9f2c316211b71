//! The files that an upload holds, and how they are written out again.

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::{extension, is_unit};
use crate::support::files::DataFile;
use crate::support::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceFile {
    /// From the top of the upload, with `/` between its parts.
    pub path: String,
    pub text: String,
    #[serde(skip)]
    pub saved: Saved,
}

/// How a source file's bytes became its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Saved {
    #[default]
    AsUnicode,
    /// It is not Unicode, and does not say what it is.
    InAssumedEncoding,
    /// It is Python with a coding line, so Python is given these bytes.
    AsDeclared(Vec<u8>),
}

/// A file that is no source.
#[derive(Debug, Hash)]
pub struct OtherFile {
    pub path: String,
    pub size: u64,
    pub content: Content,
}

#[derive(Debug, Hash)]
pub enum Content {
    /// What a program may read.
    Data(Vec<u8>),
    /// It could be data, but is over a limit or cannot be read.
    LeftOut,
    /// A program, an archive or the like.
    Unwanted,
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> SourceFile {
        SourceFile {
            path: path.into(),
            text: text.into(),
            saved: Saved::AsUnicode,
        }
    }

    pub fn read(path: String, bytes: &[u8]) -> SourceFile {
        let mut file = SourceFile::new(path, text::decode(bytes));
        if text::is_unicode(bytes) {
            return file;
        }
        file.saved = Saved::InAssumedEncoding;
        let label =
            file.coding_line().map(|(_, label)| label.replace('_', "-"));
        let declared =
            label.as_ref().map(|it| Encoding::for_label(it.as_bytes()));
        // A file that calls itself UTF-8 or ASCII, and is not, has been saved
        // again by some other editor.
        if declared.is_some_and(|it| it != Some(UTF_8))
            && !label
                .is_some_and(|it| it.contains("ascii") || it.starts_with("utf"))
        {
            file.saved = Saved::AsDeclared(bytes.to_owned());
            if let Some(encoding) = declared.flatten() {
                file.text = text::decode(encoding.decode(bytes).0.as_bytes());
            }
        }
        file
    }

    pub fn moved_to(&self, path: &str) -> SourceFile {
        SourceFile { path: path.to_owned(), ..self.clone() }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Empty at the top of the upload, else with a `/` at its end.
    pub fn folder(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    /// Whether it is compiled, and not just included.
    pub fn is_unit(&self) -> bool {
        is_unit(&self.path)
    }

    /// As it is built or run: in UTF-8, unless Python knows better.
    pub fn as_data(&self) -> DataFile {
        let bytes = match (&self.saved, self.coding_line()) {
            (Saved::AsDeclared(bytes), _) => bytes.clone(),
            (_, Some((line, _))) => self.text.replacen(line, "#", 1).into(),
            (_, None) => self.text.clone().into(),
        };
        DataFile { path: self.path.clone(), bytes }
    }

    /// The comment in which a Python file names its encoding, and the name.
    fn coding_line(&self) -> Option<(&str, String)> {
        let lines = self.text.lines().take(2);
        let mut comments = lines.filter(|it| it.trim_start().starts_with('#'));
        let found = comments.find_map(|line| {
            let (_, rest) =
                line.split_once("coding:").or(line.split_once("coding="))?;
            let is_of_name = |letter: char| {
                letter.is_ascii_alphanumeric() || "-_.".contains(letter)
            };
            let name = rest.trim_start().split(|it| !is_of_name(it)).next()?;
            Some((line, name.to_lowercase()))
        });
        found.filter(|_| extension(&self.path) == "py")
    }
}

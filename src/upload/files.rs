//! The files that an upload holds, and how they are written out again.

use serde::{Deserialize, Serialize};

use crate::support::files::DataFile;
use crate::support::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceFile {
    /// From the top of the upload, with `/` between its parts.
    pub path: String,
    pub text: String,
    #[serde(skip)]
    pub saved: Saved,
    /// What is built or run, if not the text in UTF-8.
    #[serde(skip)]
    pub bytes: Option<Vec<u8>>,
}

/// How a source file's bytes became its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Saved {
    /// It is Unicode, or says what it is.
    #[default]
    InKnownEncoding,
    /// It is not Unicode, and does not say what it is.
    InAssumedEncoding,
}

/// A file that is no source.
#[derive(Clone, Debug, Hash)]
pub struct OtherFile {
    pub path: String,
    pub size: u64,
    pub content: Content,
}

#[derive(Clone, Debug, Hash)]
pub enum Content {
    /// What a program may read.
    Data(Vec<u8>),
    /// It could be data, but is over a limit or cannot be read.
    LeftOut,
    /// A program, an archive or the like.
    Unwanted,
}

impl OtherFile {
    /// `None` unless a program may read it.
    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Data(bytes) => Some(bytes),
            Content::LeftOut | Content::Unwanted => None,
        }
    }
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> SourceFile {
        SourceFile {
            path: path.into(),
            text: text.into(),
            saved: Saved::InKnownEncoding,
            bytes: None,
        }
    }

    pub fn read(path: String, bytes: &[u8]) -> SourceFile {
        let mut file = SourceFile::new(path, text::decode(bytes));
        if !text::is_unicode(bytes) {
            file.saved = Saved::InAssumedEncoding;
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

    /// As it is built or run.
    pub fn as_data(&self) -> DataFile {
        let bytes =
            self.bytes.clone().unwrap_or_else(|| self.text.clone().into());
        DataFile { path: self.path.clone(), bytes }
    }
}

//! The teacher's own files of unit tests, and the list of the tests in them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::{
    Assignment, AssignmentError, HIDDEN_PREFIX, NamedTranscript, Origin,
};
use crate::dialogue::transcript::{
    Feed, Given, Setup, TestKind, Transcript, is_file_name,
};
use crate::language::unit_tests::BETWEEN;
use crate::support::digest::lasting_digest;
use crate::support::files::DataFile;
use crate::support::text::decode;
use crate::upload::SourceFile;

/// The folder, in an assignment's.
pub const UNIT_TESTS: &str = "unit-tests";
const LIST: &str = "unit-tests/tests.toml";
const FORMAT: u32 = 1;

#[derive(Clone)]
pub struct UnitTestFile {
    pub file: SourceFile,
    pub is_hidden: bool,
    /// Their names within the file.
    pub tests: Vec<String>,
    /// Of the text that they were listed from.
    digest: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    format: u32,
    files: Vec<Listed>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Listed {
    name: String,
    hidden: bool,
    digest: String,
    tests: Vec<String>,
}

impl UnitTestFile {
    pub fn new(
        file: SourceFile,
        is_hidden: bool,
        tests: Vec<String>,
    ) -> UnitTestFile {
        UnitTestFile {
            digest: lasting_digest(&file.text),
            file,
            is_hidden,
            tests,
        }
    }

    /// A test that is listed, and is no longer there, would fail everybody.
    pub fn has_changed(&self) -> bool {
        lasting_digest(&self.file.text) != self.digest
    }

    /// With those that have changed since.
    pub fn all_in(
        assignment: &Path,
    ) -> Result<Vec<UnitTestFile>, AssignmentError> {
        let folder = Folder::OnDisk(assignment.into());
        let Some(entry) = folder.file(LIST)? else { return Ok(Vec::new()) };
        let text = decode(&entry.bytes);
        let mistake =
            |at, problem| AssignmentError::at(&entry.path, &text, at, problem);
        let list: List = toml::from_str(&text).map_err(|error| {
            mistake(
                error.span().map_or(0, |it| it.start),
                error.message().into(),
            )
        })?;
        if list.format != FORMAT {
            return Err(mistake(
                0,
                format!("this gridjudge reads format {FORMAT}"),
            ));
        }
        let read = |Listed { name, hidden, digest, tests }| {
            let found = is_file_name(&name)
                .then(|| folder.file(&format!("{UNIT_TESTS}/{name}")));
            let source =
                found.transpose()?.flatten().map(|it| decode(&it.bytes));
            Ok(UnitTestFile {
                file: SourceFile::new(&name, source.unwrap_or_default()),
                is_hidden: hidden,
                tests,
                digest,
            })
        };
        list.files.into_iter().map(read).collect()
    }

    /// What an assignment's folder holds for them. The list comes last.
    pub fn stored(all: &[UnitTestFile]) -> Vec<DataFile> {
        let listed = |own: &UnitTestFile| Listed {
            name: own.file.path.clone(),
            hidden: own.is_hidden,
            digest: own.digest.clone(),
            tests: own.tests.clone(),
        };
        let list =
            List { format: FORMAT, files: all.iter().map(listed).collect() };
        let list = toml::to_string_pretty(&list)
            .expect("it has only texts and numbers");
        let list = (!all.is_empty()).then(|| {
            (
                LIST.to_owned(),
                format!("# `gridjudge import` writes this.\n{list}"),
            )
        });
        let files = all.iter().filter(|it| !it.has_changed()).map(|it| {
            (format!("{UNIT_TESTS}/{}", it.file.path), it.file.text.clone())
        });
        files
            .chain(list)
            .map(|(path, text)| DataFile { path, bytes: text.into() })
            .collect()
    }
}

impl Assignment {
    pub(super) fn load_unit_tests(&mut self) -> Result<(), AssignmentError> {
        for own in UnitTestFile::all_in(&self.folder)? {
            if own.has_changed() {
                return Err(AssignmentError::ChangedTests(
                    self.folder.join(UNIT_TESTS).join(own.file.path),
                ));
            }
            self.add_unit_tests(own);
        }
        Ok(())
    }

    /// Each of its tests becomes a transcript, which expects no text.
    pub fn add_unit_tests(
        &mut self,
        UnitTestFile { file, is_hidden, tests, .. }: UnitTestFile,
    ) {
        let (origin, prefix) = if is_hidden {
            (Origin::Hidden, HIDDEN_PREFIX)
        } else {
            (Origin::Open, "")
        };
        for test in tests {
            let name = format!("{}{BETWEEN}{test}", file.path);
            let setup = Setup {
                arguments: vec![file.path.clone()],
                feed: Feed::UnitTest,
                ..Setup::default()
            };
            self.transcripts.push(NamedTranscript {
                name: format!("{prefix}{name}"),
                transcript: Transcript::at_once(
                    Given { setup, typed: vec![name] },
                    String::new(),
                ),
                origin,
                path: self.folder.join(UNIT_TESTS).join(&file.path),
                comment: String::new(),
            });
        }
        self.unit_tests.push(file);
    }

    pub fn unit_test_files(&self) -> Vec<UnitTestFile> {
        let with_tests = |file: &SourceFile| {
            let own = || {
                self.tests_of(TestKind::UnitTest).filter(|it| {
                    it.transcript.setup.arguments == [file.path.clone()]
                })
            };
            let tests = own()
                .filter_map(|it| Some(it.name.split_once(BETWEEN)?.1.into()));
            UnitTestFile::new(
                file.clone(),
                own().any(|it| it.origin == Origin::Hidden),
                tests.collect(),
            )
        };
        self.unit_tests.iter().map(with_tests).collect()
    }
}

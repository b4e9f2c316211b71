//! Reasons why a failure may not be the student's.
//!
//! A program can print any of these signs on purpose, and on a platform nobody
//! looks. So the failure is still charged, but the grade waits for a person.

use crate::check::Finding;
use crate::solution::Solution;
use crate::upload::{Saved, Upload};

/// What C++ and Python say of a locale that is not installed.
const NO_LOCALE: [&str; 2] =
    ["_S_create_c_locale name not valid", "unsupported locale setting"];

/// What Python, Java and C say of a file that is missing, or not in UTF-8.
const NO_FILE: [&str; 5] = [
    "No such file or directory",
    "FileNotFound",
    "NoSuchFile",
    "UnicodeDecodeError",
    "MalformedInput",
];

pub struct Doubts<'a> {
    pub upload: &'a Upload,
    pub solution: &'a Solution,
}

impl Doubts<'_> {
    pub fn about(&self, finding: &Finding) -> Option<String> {
        self.reason(finding)
            .map(|it| format!("A person must confirm this: {it}."))
    }

    fn reason(&self, finding: &Finding) -> Option<String> {
        let files = self.solution.own_files();
        let assumed =
            files.iter().find(|it| it.saved == Saved::InAssumedEncoding);
        let archive = self.upload.unopened_archives().find(|path| {
            let folder = path.rfind('/').map_or("", |at| &path[..=at]);
            self.solution.folder.starts_with(folder)
        });
        if finding.is_unsteady {
            Some("it passed the same game when that was played again".into())
        } else if finding.was_refused() {
            Some("the sandbox may have refused it something".into())
        } else if NO_LOCALE.iter().any(|it| finding.stderr.contains(it)) {
            Some("it asks for a locale that this machine lacks".into())
        } else if finding.stderr.contains("ModuleNotFoundError") {
            Some(
                "it imports a module that it lacks, or that this machine does"
                    .into(),
            )
        } else if let Some(path) = self.solution.data.left_out.first() {
            Some(format!("{path} is too large or unreadable, and was left out"))
        } else if let Some(path) = self.solution.data.out_of_reach.first() {
            Some(format!(
                "it names {path}, which is outside the folder that it runs in"
            ))
        } else if NO_FILE.iter().any(|sign| finding.stderr.contains(sign)) {
            Some(
                "it could not read a file, which it may find on its author's \
                 machine"
                    .into(),
            )
        } else if let Some(path) = archive {
            Some(format!(
                "{path} was not opened, and may hold the real solution"
            ))
        } else {
            let file = assumed.filter(|_| !finding.expected.is_ascii())?;
            Some(format!("the encoding of {} had to be assumed", file.path))
        }
    }
}

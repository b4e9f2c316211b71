//! The names by which an exercise is found in an upload.

use super::listing::Listed;
use crate::assignment::Assignment;
use crate::language::is_code;

/// Any exercise's file or folder may have one of these names.
const ANYBODY_S: [&str; 7] =
    ["main", "solution", "reference", "ref", "correct", "model", "src"];

#[derive(Clone, Default)]
pub struct Sought {
    pub file: Option<String>,
    /// A folder's own name, without those above it.
    pub folder: Option<String>,
    pub other_names: Vec<String>,
}

impl Sought {
    pub(super) fn of(listed: &Listed, assignment: &Assignment) -> Sought {
        let submission = &assignment.config.submission;
        let mut asked = submission.files.iter().map(String::as_str);
        let asked = asked.find(|name| !assignment.is_provided(name));
        let reference = assignment.reference().file().map(last_part);
        let (source, other) = match reference {
            Some(name) if is_code(name) => (Some(name), None),
            other => (None, other.filter(|name| !is_anybody_s(name))),
        };
        let file = listed.file.as_deref().or(asked).or(source);
        let usual = submission.folder.as_ref().map(|folder| folder.as_str());
        let folder = (listed.folder.as_deref())
            .or(usual.filter(|_| listed.file.is_none()))
            .or(other.filter(|_| file.is_none()));
        let name = |path: &str| last_part(path).to_owned();
        Sought {
            file: file.map(name),
            folder: folder.map(name).filter(|name| !name.starts_with('.')),
            other_names: listed.other_names.iter().map(|it| name(it)).collect(),
        }
    }

    /// What students are told to hand in.
    pub fn asked_for(&self, exercise: &str) -> String {
        match (&self.folder, &self.file) {
            (Some(folder), _) => format!("{folder}/"),
            (None, Some(file)) => file.clone(),
            (None, None) => format!("{exercise}/"),
        }
    }

    /// Only what it has by default. What a teacher has written never changes.
    pub(super) fn without_names_of(&self, listed: &Listed) -> Sought {
        Sought {
            file: self.file.clone().filter(|_| listed.file.is_none()),
            folder: self.folder.clone().filter(|_| listed.folder.is_none()),
            other_names: Vec::new(),
        }
    }

    pub(super) fn has_file_of(&self, other: &Sought) -> bool {
        is_same(&self.file, &other.file)
    }

    pub(super) fn has_folder_of(&self, other: &Sought) -> bool {
        is_same(&self.folder, &other.folder)
    }
}

/// Whether the name says nothing of the exercise, as `main.c` does not.
pub fn is_anybody_s(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    ANYBODY_S.contains(&&stem.to_lowercase()[..])
}

fn is_same(one: &Option<String>, other: &Option<String>) -> bool {
    let both = one.as_ref().zip(other.as_ref());
    both.is_some_and(|(one, other)| one.to_lowercase() == other.to_lowercase())
}

fn last_part(path: &str) -> &str {
    let mut parts = path.trim().rsplit(['/', '\\']);
    parts.find(|part| !part.is_empty()).unwrap_or_default()
}

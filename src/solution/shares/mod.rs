//! Shares an upload out among the exercises of a sheet.

mod claims;
mod nearness;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::messages::Search;
use crate::assignment::{Exercise, Sheet, is_anybody_s};
use crate::language::{self, Solution};
use crate::support::message::Message;
use crate::upload::names::{is_aside, is_test};
use crate::upload::{
    SourceFile, Upload, extension, fits_name, has_archive_name,
};
use claims::{Claim, claims, folder_around, is_like};
use nearness::{Nearness, is_of_a_test, stem};

/// A message names no more.
const MOST_NAMED: usize = 5;

pub enum Share {
    Found(Found),
    Absent(Absence),
}

pub struct Found {
    pub upload: Upload,
    /// That it was taken under another name than was asked for.
    pub note: Option<Message>,
    /// That another file may be the one that was meant.
    pub doubt: Option<Message>,
}

#[derive(Hash)]
pub struct Absence {
    pub presence: Presence,
    pub why: Message,
    /// The files that may be the exercise after all, for a person to read.
    pub candidates: Vec<SourceFile>,
}

/// Whether an upload has an exercise.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    #[default]
    HandedIn,
    Missing,
    /// Only a person can tell which file it is, if any.
    Unclear,
}

impl Presence {
    pub fn is_handed_in(&self) -> bool {
        *self == Presence::HandedIn
    }
}

/// One for each exercise. An assignment that stands alone gets all of it.
pub fn share_out(upload: Upload, sheet: &Sheet) -> Vec<Share> {
    if sheet.alone().is_some() {
        return vec![Share::whole(upload)];
    }
    let (upload, exercises) = (&upload, &sheet.exercises[..]);
    let sharing =
        Sharing { upload, exercises, claims: claims(upload, exercises) };
    let parts = Vec::from_iter((0..exercises.len()).map(|at| sharing.part(at)));
    let is_in_doubt = |claim: &Claim| {
        matches!(
            claim,
            Claim::Nothing | Claim::File { nearness: Nearness::Near, .. }
        )
    };
    let unmatched = match sharing.claims.iter().any(is_in_doubt) {
        true => sharing.unmatched(&parts),
        false => Vec::new(),
    };
    let parts = parts.into_iter().enumerate();
    parts.map(|(at, part)| sharing.share(at, part, &unmatched)).collect()
}

impl Share {
    /// For an upload of one file, which a person has said to be the exercise.
    pub fn named_for(upload: &Upload, exercise: &Exercise) -> Share {
        let mut part = upload.part(
            exercise.assignment.config.sources(),
            |_| true,
            |_| true,
        );
        part.chosen.clone_from(&upload.chosen);
        Share::whole(part)
    }

    fn whole(upload: Upload) -> Share {
        Share::Found(Found { upload, note: None, doubt: None })
    }
}

impl Absence {
    /// For an exercise that any of these files or folders may be.
    pub fn among(
        upload: &Upload,
        paths: &[impl AsRef<str>],
        exercise: &Exercise,
    ) -> Absence {
        let paths = Vec::from_iter(paths.iter().map(AsRef::as_ref));
        let wanted = &exercise.asked_for();
        let why = Search::SeveralMatch { wanted, paths: first_few(&paths) };
        Absence::unclear(upload, &paths, why)
    }

    fn unclear(upload: &Upload, paths: &[&str], why: Search) -> Absence {
        let is_among = |file: &&SourceFile| {
            paths.iter().any(|path| {
                file.path.starts_with(path.trim_start_matches("./"))
            })
        };
        let candidates =
            upload.files.iter().filter(is_among).cloned().collect();
        Absence { presence: Presence::Unclear, why: why.into(), candidates }
    }
}

struct Sharing<'a> {
    upload: &'a Upload,
    exercises: &'a [Exercise],
    claims: Vec<Claim<'a>>,
}

impl<'a> Sharing<'a> {
    fn share(
        &self,
        at: usize,
        part: Option<Upload>,
        unmatched: &[&str],
    ) -> Share {
        let (claim, wanted) =
            (&self.claims[at], &self.exercises[at].asked_for());
        let Some(upload) = part else {
            return Share::Absent(match claim {
                Claim::Several(paths) => {
                    Absence::among(self.upload, paths, &self.exercises[at])
                }
                _ => self.absence(at, unmatched),
            });
        };
        let (mut note, mut doubt) = (None, None);
        if let Claim::File { file, folder: None, nearness } = claim {
            let taken = &file.path;
            note = (*nearness > Nearness::Renamed
                || !fits_name(file.name(), wanted))
            .then(|| Search::TakenFor { path: taken, wanted }.into());
            let other =
                unmatched.first().filter(|_| *nearness == Nearness::Near);
            doubt = other.map(|path| Search::MayBeMeant { path, taken }.into());
        }
        Share::Found(Found { upload, note, doubt })
    }

    fn absence(&self, at: usize, unmatched: &[&str]) -> Absence {
        let (exercise, upload) = (&self.exercises[at], self.upload);
        let wanted = &exercise.asked_for();
        // Code may have been saved as `leap.txt` or `leap.docx`.
        let notes = upload.files.iter().filter(|file| !upload.is_code(file));
        let others = upload.others.iter().map(|other| &other.path[..]);
        let misnamed =
            notes.map(|file| &file.path[..]).chain(others).filter(|path| {
                upload.chosen.is_none() && is_like(name_of(path), exercise)
            });
        let paths =
            misnamed.chain(unmatched.iter().copied()).unique().collect_vec();
        if paths.is_empty() {
            let why = Search::NotHandedIn { wanted }.into();
            return Absence {
                presence: Presence::Missing,
                why,
                candidates: Vec::new(),
            };
        }
        let why = Search::MayBeUnmatched { wanted, paths: first_few(&paths) };
        Absence::unclear(upload, &paths, why)
    }

    /// `None` if the exercise has claimed nothing.
    fn part(&self, at: usize) -> Option<Upload> {
        let (main, folder) = match self.claims[at] {
            Claim::File { file, folder, .. } => (Some(file), folder),
            Claim::Folder(folder) => (None, Some(folder)),
            Claim::Several(_) | Claim::Nothing => return None,
        };
        let mut code =
            Vec::from_iter(self.upload.files.iter().filter(|file| {
                let is_inside =
                    folder.is_some_and(|it| file.path.starts_with(it));
                !self.is_another_s(&file.path, at)
                    && (is_inside
                        || main.is_some_and(|main| goes_with(file, main)))
            }));
        if main.is_some() {
            self.add_mentioned(&mut code, &self.exercises[at]);
        }
        let mut part = self.upload.part(
            self.exercises[at].assignment.config.sources(),
            |file| match self.upload.is_code(file) {
                true => code.iter().any(|own| own.path == file.path),
                false => !self.is_another_s(&file.path, at),
            },
            |other| !self.is_another_s(&other.path, at),
        );
        part.chosen = main.map(|file| file.path.clone());
        part.is_chosen_by_name = main.is_some() && self.upload.chosen.is_none();
        Some(part)
    }

    /// Whether it is another exercise's main file, or is in another's folder
    /// and this exercise is not.
    fn is_another_s(&self, path: &str, at: usize) -> bool {
        let main = |claim: &Claim<'a>| match claim {
            Claim::File { file, .. } => Some(&file.path[..]),
            _ => None,
        };
        if let Some(owner) =
            self.claims.iter().position(|it| main(it) == Some(path))
        {
            return owner != at;
        }
        let own = main(&self.claims[at]).unwrap_or_default();
        folder_around(path, self.exercises).is_some_and(|(folder, owner)| {
            owner != at && !own.starts_with(folder)
        })
    }

    /// One exercise may build on another, or on a module that they share. A
    /// file too many does no harm, since the language finds what is really
    /// used.
    fn add_mentioned(
        &self,
        code: &mut Vec<&'a SourceFile>,
        exercise: &Exercise,
    ) {
        let task = exercise.assignment.task();
        let given =
            task.provided.iter().chain(task.unit_tests).map(|file| &file.text);
        let mut words: BTreeSet<&str> =
            given.chain(task.wanted).flat_map(|it| words_in(it)).collect();
        let mut read = 0;
        while read < code.len() {
            words.extend(
                code[read..].iter().flat_map(|file| words_in(&file.text)),
            );
            read = code.len();
            let is_mentioned = |file: &&SourceFile| {
                let package = file.folder().rsplit('/').nth(1);
                let mut names = [stem(file.name())].into_iter().chain(package);
                names.any(|name| {
                    let unmarked = words_in(name).next().unwrap_or_default();
                    words.contains(unmarked) && !is_anybody_s(unmarked)
                })
            };
            let new = self.upload.files.iter().filter(is_mentioned);
            let new =
                new.filter(|file| code.iter().all(|own| own.path != file.path));
            code.extend(new.collect_vec());
        }
    }

    /// The paths of all that may be a solution, and that no exercise uses.
    fn unmatched(&self, parts: &[Option<Upload>]) -> Vec<&'a str> {
        let upload = self.upload;
        let mut files =
            Vec::from_iter(upload.files.iter().filter(|file| {
                upload.is_code(file) && self.may_be_meant(file)
            }));
        for (part, Exercise { assignment, .. }) in
            parts.iter().zip(self.exercises)
        {
            let Some(part) = part.as_ref().filter(|_| !files.is_empty()) else {
                continue;
            };
            if let Ok(mut solution) = Solution::find(part, assignment) {
                solution.settle_units_by_calls();
                let used = solution.own_files();
                files.retain(|file| {
                    used.iter().all(|own| own.text != file.text)
                });
            }
        }
        let others = upload.others.iter().map(|other| &other.path[..]);
        let unread = others
            .filter(|path| has_archive_name(path) || may_hold_code(path))
            .chain(upload.unread_sources())
            .filter(|_| upload.chosen.is_none());
        files
            .into_iter()
            .map(|file| &file.path[..])
            .chain(unread)
            .unique()
            .collect()
    }

    /// Whether a file could be a solution under a wrong name.
    fn may_be_meant(&self, file: &SourceFile) -> bool {
        let is_claimed = |claim: &Claim| match claim {
            Claim::File { file: main, .. } => {
                main.text == file.text || is_version(file, main)
            }
            Claim::Several(paths) => {
                paths.iter().any(|it| file.path.starts_with(it))
            }
            Claim::Folder(_) | Claim::Nothing => false,
        };
        let is_given = |Exercise { assignment, .. }: &Exercise| {
            assignment.is_provided(file.name())
                || assignment
                    .starter
                    .iter()
                    .any(|given| given.text == file.text)
        };
        let is_beside_the_named =
            self.upload.chosen.as_ref().is_some_and(|it| *it != file.path);
        !(is_beside_the_named
            || file.text.trim().is_empty()
            || is_test(file.folder())
            || is_of_a_test(file.name())
            || is_aside(file.folder())
            || self.claims.iter().any(is_claimed)
            || self.exercises.iter().any(is_given))
    }
}

/// Whether a file belongs with the main one although that never mentions it.
/// In a compiled language, a function needs no word of its file.
fn goes_with(file: &SourceFile, main: &SourceFile) -> bool {
    let language = language::of_file(&main.path);
    let is_library = || {
        language.execution().is_compiled()
            && language.has_file(&file.path)
            && !language.is_program(file)
    };
    file.path == main.path
        || is_version(file, main)
        || file.folder() == main.folder() && is_library()
}

/// As `leap (1).py` is of `leap.py`.
fn is_version(file: &SourceFile, main: &SourceFile) -> bool {
    let nearness = nearness::nearness(file.name(), main.name());
    file.folder() == main.folder() && nearness == Some(Nearness::Renamed)
}

/// A notebook, or a source in a language that no exercise reads.
fn may_hold_code(path: &str) -> bool {
    extension(path) == "ipynb" || language::is_code(path)
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn first_few<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    paths.iter().copied().take(MOST_NAMED).collect()
}

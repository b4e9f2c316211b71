//! Shares an upload out among the exercises of a sheet.

mod claims;
mod leftovers;
mod nearness;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::messages::Search;
use crate::assignment::{Exercise, Sheet, is_anybody_s};
use crate::language;
use crate::support::message::Message;
use crate::upload::{SourceFile, Upload, fits_name};
use claims::{Claim, claims, folder_around, is_like};
use nearness::{Nearness, stem};

/// A message names no more.
const MOST_NAMED: usize = 5;

pub enum Share {
    Found(Box<Found>),
    Absent(Absence),
}

pub struct Found {
    pub upload: Upload,
    /// That it was taken under another name than was asked for.
    pub note: Option<Message>,
    pub doubt: Option<Doubt>,
}

/// That the wrong file may have been taken, which matters only if it fails.
#[derive(Hash)]
pub struct Doubt {
    why: Message,
    /// Then it matters only if the file passes no test at all.
    is_slight: bool,
}

impl Doubt {
    pub fn if_it_holds(self, passes_no_test: bool) -> Option<Message> {
        (passes_no_test || !self.is_slight).then_some(self.why)
    }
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
    let unmatched = sharing.leftovers(&parts);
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
        Share::Found(Box::new(Found { upload, note: None, doubt: None }))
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
        let note = match claim {
            Claim::File { file, folder: None, nearness }
                if *nearness > Nearness::Renamed
                    || !fits_name(file.name(), wanted) =>
            {
                Some(Search::TakenFor { path: &file.path, wanted }.into())
            }
            _ => None,
        };
        let doubt = self.doubt(at, note.is_some(), unmatched);
        Share::Found(Box::new(Found { upload, note, doubt }))
    }

    fn doubt(
        &self,
        at: usize,
        has_other_name: bool,
        unmatched: &[&str],
    ) -> Option<Doubt> {
        let (taken, is_only_near) = match self.claims[at] {
            Claim::File { file, nearness, .. } => {
                (&file.path[..], nearness == Nearness::Near)
            }
            Claim::Folder(folder) => (folder, false),
            Claim::Several(_) | Claim::Nothing => return None,
        };
        let alike = unmatched
            .iter()
            .find(|path| is_like(name_of(path), &self.exercises[at]));
        if let Some(path) = alike.or(unmatched.first()) {
            let why = Search::MayBeMeant { path, taken }.into();
            return Some(Doubt {
                why,
                is_slight: alike.is_none() && !is_only_near,
            });
        }
        let missing =
            self.claims.iter().position(|it| matches!(it, Claim::Nothing));
        let wanted =
            &self.exercises[missing.filter(|_| has_other_name)?].asked_for();
        let why = Search::MayBeForAnother { taken, wanted }.into();
        Some(Doubt { why, is_slight: true })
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

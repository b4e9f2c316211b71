//! Decides by names alone which files and folders are which exercise's.
//!
//! Each name goes to the one exercise that it is nearest to, or else to none.
//! Each exercise then takes the best of those that it got.

use itertools::Itertools;

use super::nearness::{Nearness, is_of_a_test, nearness};
use crate::assignment::{Exercise, is_anybody_s};
use crate::language;
use crate::upload::names::{is_aside, upwards};
use crate::upload::{SourceFile, Upload, extension};

pub enum Claim<'a> {
    /// With the exercise's own folder, if it is in that.
    File {
        file: &'a SourceFile,
        folder: Option<&'a str>,
        nearness: Nearness,
    },
    /// No file in it has a telling name, so its language finds the solution.
    Folder(&'a str),
    /// These differ, and are equally likely.
    Several(Vec<&'a str>),
    Nothing,
}

/// A file that one exercise may be.
struct Candidate<'a> {
    file: &'a SourceFile,
    /// The innermost folder around it that is an exercise's, and whose that is.
    folder: Option<(&'a str, usize)>,
    /// The exercise that its name is nearest to.
    named: Option<(usize, Fit)>,
}

/// The least is the best. The flag is for another ending than was asked for.
type Fit = (Nearness, bool);

/// One for each exercise.
pub fn claims<'a>(
    upload: &'a Upload,
    exercises: &[Exercise],
) -> Vec<Claim<'a>> {
    let is_offered = |file: &&SourceFile| {
        upload.is_code(file)
            && upload.chosen.as_ref().is_none_or(|path| *path == file.path)
    };
    let files = upload.files.iter().filter(is_offered);
    let all = Vec::from_iter(files.map(|file| Candidate::of(file, exercises)));
    (0..exercises.len()).map(|at| claim(at, &exercises[at], &all)).collect()
}

/// The exercise whose folder the path is in.
pub fn folder_around<'a>(
    path: &'a str,
    exercises: &[Exercise],
) -> Option<(&'a str, usize)> {
    upwards(path).find_map(|folder| {
        let name = folder.rsplit('/').nth(1)?;
        let (at, _) = nearest(exercises, |exercise| fit(name, exercise))?;
        Some((folder, at))
    })
}

/// Whether the name is anything like the exercise's.
pub fn is_like(name: &str, exercise: &Exercise) -> bool {
    fit(name, exercise).is_some()
}

fn claim<'a>(
    at: usize,
    exercise: &Exercise,
    all: &[Candidate<'a>],
) -> Claim<'a> {
    let usable = all.iter().filter(|it| can_solve(it.file, exercise));
    let named =
        usable.clone().filter_map(|it| Some((it.rank(at, exercise)?, it)));
    let best = named.min_set_by_key(|(rank, _)| *rank);
    let folders = usable.filter_map(|it| {
        it.own_folder(at).filter(|_| !it.is_surely_another_s(at))
    });
    let folders =
        folders.unique().min_set_by_key(|it| (is_aside(it), depth(it)));
    match (&best[..], &folders[..]) {
        ([], []) => Claim::Nothing,
        ([], [folder]) => Claim::Folder(folder),
        ([], _) => Claim::Several(folders),
        // In its own folder, `leap_utils.py` is no likelier than `program.py`.
        ([(rank, first), ..], _)
            if rank.fit.0 == Nearness::Near
                && first.own_folder(at).is_some() =>
        {
            first.own_folder(at).map_or(Claim::Nothing, Claim::Folder)
        }
        ([(rank, first), others @ ..], _)
            if others.iter().all(|(_, it)| it.file.text == first.file.text) =>
        {
            Claim::File {
                file: first.file,
                folder: first.own_folder(at),
                nearness: rank.fit.0,
            }
        }
        _ => Claim::Several(
            best.iter().map(|(_, it)| &it.file.path[..]).collect(),
        ),
    }
}

/// The least is the likeliest to be what the student meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_aside: bool,
    is_outside_own_folder: bool,
    is_in_another_s_folder: bool,
    fit: Fit,
    is_header: bool,
    depth: usize,
}

impl<'a> Candidate<'a> {
    fn of(file: &'a SourceFile, exercises: &[Exercise]) -> Candidate<'a> {
        let fit = |exercise: &Exercise| {
            fit(file.name(), exercise).filter(|_| can_solve(file, exercise))
        };
        // Comparing each name with each would take much of a second run.
        let asked = exercises.iter().position(|it| {
            it.sought.folder.is_none()
                && it.sought.file.as_deref() == Some(file.name())
                && can_solve(file, it)
        });
        let exact = asked.map(|at| (at, (Nearness::Exact, false)));
        Candidate {
            file,
            folder: folder_around(&file.path, exercises),
            named: exact.or_else(|| nearest(exercises, fit)),
        }
    }

    fn own_folder(&self, exercise: usize) -> Option<&'a str> {
        self.folder
            .filter(|&(_, owner)| owner == exercise)
            .map(|(path, _)| path)
    }

    /// The folder around a whole upload may happen to have one exercise's name.
    fn is_surely_another_s(&self, exercise: usize) -> bool {
        self.named.is_some_and(|(at, (nearness, _))| {
            at != exercise
                && nearness < Nearness::Near
                && !is_anybody_s(self.file.name())
        })
    }

    fn rank(&self, at: usize, exercise: &Exercise) -> Option<Rank> {
        let (name, is_at_home) =
            (self.file.name(), self.own_folder(at).is_some());
        let main = exercise.sought.file.as_ref().filter(|_| is_at_home);
        let as_main = main
            .and_then(|main| fit_to(name, main))
            .filter(|_| !self.is_surely_another_s(at));
        let by_name =
            self.named.filter(|&(owner, _)| owner == at).map(|(_, fit)| fit);
        let visited =
            self.folder.map(|(_, owner)| owner).filter(|&owner| owner != at);
        if visited.is_some_and(|owner| !self.is_surely_another_s(owner)) {
            return None;
        }
        let headers = language::of_file(name).header_endings();
        Some(Rank {
            is_aside: is_aside(self.file.folder()),
            is_outside_own_folder: !is_at_home,
            is_in_another_s_folder: visited.is_some(),
            fit: as_main.into_iter().chain(by_name).min()?,
            is_header: headers.contains(&&extension(name)[..]),
            depth: depth(&self.file.path),
        })
    }
}

fn nearest(
    exercises: &[Exercise],
    fit: impl Fn(&Exercise) -> Option<Fit>,
) -> Option<(usize, Fit)> {
    let fits = exercises
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, fit(it)?)));
    fits.min_set_by_key(|&(_, fit)| fit).into_iter().exactly_one().ok()
}

fn fit(
    name: &str,
    Exercise { name: own, sought, .. }: &Exercise,
) -> Option<Fit> {
    // `main.py` outside its folder could be any exercise's.
    let file = sought
        .file
        .iter()
        .filter(|it| sought.folder.is_none() || !is_anybody_s(it));
    let given = file.chain(&sought.folder).chain(&sought.other_names);
    let wanted = given.map(String::as_str).chain([own.as_str()]);
    wanted.filter_map(|wanted| fit_to(name, wanted)).min()
}

fn fit_to(name: &str, wanted: &str) -> Option<Fit> {
    if is_of_a_test(name) && !is_of_a_test(wanted) {
        return None;
    }
    Some((nearness(name, wanted)?, extension(name) != extension(wanted)))
}

/// Whether it is in a language that the exercise takes, and is the student's.
fn can_solve(
    file: &SourceFile,
    Exercise { assignment, .. }: &Exercise,
) -> bool {
    let is_in_language = match assignment.config.language() {
        Some(language) => {
            language == language::OTHER || language.has_file(&file.path)
        }
        None => language::known_sources().has(&file.path),
    };
    is_in_language && !assignment.is_provided(file.name())
}

fn depth(path: &str) -> usize {
    path.matches('/').count()
}

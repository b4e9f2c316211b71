//! A sheet: assignments that a student hands in as one upload, for one grade.
//! An assignment that stands alone is a sheet of one.

mod listing;
mod name;
mod sought;

use std::fmt::Display;
use std::path::Path;

pub use listing::{EXERCISES, lists_exercises};
pub use name::ExerciseName;
pub use sought::{Sought, is_anybody_s};

use super::folder::Folder;
use super::messages::Warning;
use super::{
    Assignment, AssignmentError, CONFIG, Config, Locale, Rubric, Translations,
};
use crate::language::known_sources;
use crate::support::message::Message;
use crate::support::text::{decode, quote};
use crate::upload::{SolutionFolder, Sources, Upload, UploadError};
use listing::{Listed, Listing};

type Result<T, E = AssignmentError> = std::result::Result<T, E>;

pub struct Sheet {
    pub name: String,
    /// The text of its `assignment.toml`.
    pub settings: String,
    /// Of the feedback.
    pub locale: Locale,
    /// Where in a student's repository the exercises are.
    pub within: Option<SolutionFolder>,
    /// With every exercise's criteria. `None` if one of them has no rubric.
    pub rubric: Option<Rubric>,
    pub exercises: Vec<Exercise>,
    /// Those in its own folder.
    pub own_translations: Translations,
}

pub struct Exercise {
    pub name: ExerciseName,
    pub sought: Sought,
    /// Its rubric is out of the points that the sheet gives it.
    pub assignment: Assignment,
}

impl Sheet {
    /// Loads a built-in assignment by its name, or a folder by its path.
    pub fn load(name: &Path) -> Result<Sheet> {
        let folder = Folder::find(name);
        let settings = folder.file(CONFIG)?.map(|entry| decode(&entry.bytes));
        let Some(settings) = settings.filter(|it| lists_exercises(it)) else {
            return Assignment::load(name).map(Sheet::of_one);
        };
        let above = name.parent().filter(|_| name.ends_with(CONFIG));
        let top = above.unwrap_or(name);
        let load = |listed: &Listed| Assignment::load(&listed.path_from(top));
        let mut sheet = Sheet::listed_in(top, settings, load)?;
        sheet.own_translations = Translations::read(&folder)?;
        sheet.translations().require(&sheet.locale)?;
        Ok(sheet)
    }

    /// Enough to score and to find solutions by, from the settings that
    /// results have stored: the sheet's, and each exercise's.
    pub fn stored(
        results: &Path,
        settings: &str,
        exercises: &[&str],
    ) -> Result<Sheet> {
        let read = |text: &str| {
            let mut assignment =
                Assignment::with_only(Config::parse(results, text)?);
            assignment.settings = text.to_owned();
            Ok(assignment)
        };
        if !lists_exercises(settings) {
            return read(settings).map(Sheet::of_one);
        }
        let all = exercises.iter().map(|text| read(text));
        Sheet::of_settings(
            results,
            settings.to_owned(),
            all.collect::<Result<_>>()?,
        )
    }

    /// One that is yet to be saved in the folder, whose exercises are loaded.
    pub fn of_settings(
        folder: &Path,
        settings: String,
        assignments: Vec<Assignment>,
    ) -> Result<Sheet> {
        let mut all = assignments.into_iter();
        Sheet::listed_in(folder, settings, |_| {
            all.next().ok_or_else(|| {
                AssignmentError::InExercises(vec![
                    "its settings are missing".into(),
                ])
            })
        })
    }

    fn of_one(assignment: Assignment) -> Sheet {
        let config = &assignment.config;
        Sheet {
            name: config.name.clone(),
            settings: assignment.settings.clone(),
            locale: config.locale.clone(),
            within: config.submission.folder.clone(),
            rubric: config.rubric.clone(),
            own_translations: Translations::default(),
            exercises: vec![Exercise {
                name: ExerciseName::ALONE,
                sought: Sought::default(),
                assignment,
            }],
        }
    }

    fn listed_in(
        folder: &Path,
        settings: String,
        mut load: impl FnMut(&Listed) -> Result<Assignment>,
    ) -> Result<Sheet> {
        let path = &folder.join(CONFIG);
        let listing = Listing::parse(path, &settings)?;
        let mistake =
            |at, problem| AssignmentError::at(path, &settings, at, problem);
        let exercises = all_or_none(listing.exercises.iter().map(|listed| {
            Exercise::of(listed.get_ref(), load(listed.get_ref()))
        }))?;
        let exercises = told_apart(exercises, &listing)
            .map_err(|(at, problem)| mistake(at, problem))?;
        let rubrics: Option<Vec<Rubric>> = (exercises.iter())
            .map(|exercise| exercise.assignment.config.rubric.clone())
            .collect();
        let rubric = rubrics.map(|all| Rubric::of_sheet(listing.rubric, all));
        let rubric =
            rubric.transpose().map_err(|(at, why)| mistake(at, why))?;
        Ok(Sheet {
            name: listing.name,
            locale: listing.locale,
            within: listing.submission.folder,
            own_translations: Translations::default(),
            settings,
            rubric,
            exercises,
        })
    }

    /// The assignment, if that is all that it is.
    pub fn alone(&self) -> Option<&Assignment> {
        let first = self.exercises.first().filter(|it| it.name.is_alone());
        first.map(|exercise| &exercise.assignment)
    }

    /// The exercises' words, and over them its own.
    pub fn translations(&self) -> Translations {
        let theirs = self.exercises.iter().map(|exercise| {
            exercise.assignment.translations.of_exercise(&exercise.name)
        });
        theirs.chain([self.own_translations.clone()]).collect()
    }

    /// Which files of an upload are read.
    pub fn sources(&self) -> Sources {
        let mut all =
            self.exercises.iter().map(|it| it.assignment.config.sources());
        let widest = all.find(|it| it.takes_any_text || self.alone().is_some());
        widest.unwrap_or_else(known_sources)
    }

    /// The names of the files that students are asked for.
    pub fn wanted_files(&self) -> Vec<String> {
        match self.alone() {
            Some(assignment) => assignment.config.submission.files.clone(),
            None => self
                .exercises
                .iter()
                .map(Exercise::asked_for)
                .map(|name| name.trim_end_matches('/').to_owned())
                .collect(),
        }
    }

    /// What somebody handed in, less all that is outside the sheet's folder.
    pub fn read_upload(&self, path: &Path) -> Result<Upload, UploadError> {
        Upload::read(path, self.sources())?.within(self.within.as_ref())
    }

    /// The place of the exercise with this name.
    pub fn position(&self, name: &str) -> Result<usize> {
        let mut all = self.exercises.iter();
        all.position(|exercise| exercise.name.is_called(name)).ok_or_else(
            || {
                let names =
                    self.exercises.iter().map(|it| quote(it.name.as_str()));
                AssignmentError::NoSuchExercise {
                    name: quote(name),
                    all: match self.alone() {
                        Some(_) => "this assignment is not a sheet".into(),
                        None => format!(
                            "the sheet has {}",
                            Vec::from_iter(names).join(", ")
                        ),
                    },
                }
            },
        )
    }

    /// Does the same for every exercise, and names each one that it fails for.
    pub fn for_each<'a, T, E: Display + From<AssignmentError>>(
        &'a self,
        mut work: impl FnMut(&'a Exercise) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        gathered(self.exercises.iter().map(|it| (it.name.clone(), work(it))))
    }

    pub fn for_each_mut<T, E: Display + From<AssignmentError>>(
        &mut self,
        mut work: impl FnMut(&mut Exercise) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        gathered(
            self.exercises.iter_mut().map(|it| (it.name.clone(), work(it))),
        )
    }

    /// With no tests, every program would pass.
    pub fn require_tests(&self) -> Result<()> {
        self.for_each(|exercise| exercise.assignment.require_tests()).map(drop)
    }

    /// What the teacher should know about its exercises.
    pub fn warnings(&self) -> Vec<Message> {
        let of_exercise = |Exercise { name, assignment, .. }: &Exercise| {
            let unused = has_deadline(&assignment.config.rubric)
                && !has_deadline(&self.rubric);
            let unused = unused.then(|| Warning::DeadlineNotUsed.into());
            let all = assignment.warnings().into_iter().chain(unused);
            Vec::from_iter(all.map(|warning| name.introduce(warning)))
        };
        self.exercises.iter().flat_map(of_exercise).collect()
    }
}

fn has_deadline(rubric: &Option<Rubric>) -> bool {
    rubric.as_ref().is_some_and(|rubric| rubric.late.deadline.is_some())
}

impl Exercise {
    fn of(
        listed: &Listed,
        loaded: Result<Assignment>,
    ) -> Result<Exercise, String> {
        let called = listed.name.clone();
        let blame = |error: &dyn Display| {
            let path = || listed.assignment.display().to_string();
            format!(
                "in the exercise {}: {error}",
                quote(&called.clone().unwrap_or_else(path))
            )
        };
        let mut assignment = loaded.map_err(|error| blame(&error))?;
        let name = called.as_ref().unwrap_or(&assignment.config.name);
        let name = ExerciseName::new(name).map_err(|error| blame(&error))?;
        if let Some(rubric) = &mut assignment.config.rubric {
            rubric
                .enter_sheet(&name, listed.points)
                .map_err(|why| blame(&why))?;
        }
        Ok(Exercise {
            name,
            sought: Sought::of(listed, &assignment),
            assignment,
        })
    }

    /// Says in an error that it is about this exercise.
    pub fn blaming<T, E: Display + From<AssignmentError>>(
        &self,
        result: Result<T, E>,
    ) -> Result<T, E> {
        result.map_err(|error| match self.name.is_alone() {
            true => error,
            false => AssignmentError::InExercises(vec![self.name.blame(error)])
                .into(),
        })
    }

    /// The file or folder that students are told to hand in.
    pub fn asked_for(&self) -> String {
        self.sought.asked_for(self.name.as_str())
    }
}

/// Where references have one name, such as `main.py`, each exercise is looked
/// for in a folder of its own name. An error has its place in the settings.
fn told_apart(
    mut exercises: Vec<Exercise>,
    listing: &Listing,
) -> Result<Vec<Exercise>, (usize, String)> {
    let all = exercises.iter().zip(&listing.exercises);
    let usual = Vec::from_iter(
        all.map(|(it, listed)| it.sought.without_names_of(listed.get_ref())),
    );
    for (exercise, own) in exercises.iter_mut().zip(&usual) {
        let is_shared = |has: fn(&Sought, &Sought) -> bool| {
            usual.iter().filter(|other| has(own, other)).count() > 1
        };
        if exercise.sought.folder.is_none() && is_shared(Sought::has_file_of)
            || is_shared(Sought::has_folder_of)
        {
            exercise.sought.folder = Some(exercise.name.to_string());
        }
    }
    for (at, (own, listed)) in
        exercises.iter().zip(&listing.exercises).enumerate()
    {
        let clash = exercises[..at].iter().find_map(|other| clash(own, other));
        if let Some(problem) = clash {
            return Err((listed.span().start, problem));
        }
    }
    Ok(exercises)
}

fn clash(one: &Exercise, other: &Exercise) -> Option<String> {
    let name = &one.name;
    if other.name.is_called(name.as_str()) {
        return Some(format!(
            "two exercises are called `{name}`. Remove one, or give it \
             another `name`"
        ));
    }
    let names = |it: &Exercise| {
        let all =
            [it.asked_for()].into_iter().chain(it.sought.other_names.clone());
        Vec::from_iter(
            all.map(|name| name.trim_end_matches('/').to_lowercase()),
        )
    };
    let shared = names(one).into_iter().find(|it| names(other).contains(it))?;
    Some(format!(
        "`{}` and `{name}` both ask for {}. Give one another `file`, `folder` \
         or `other_names`",
        other.name,
        quote(&shared)
    ))
}

/// An assignment that stands alone keeps its error as it is.
fn gathered<T, E: Display + From<AssignmentError>>(
    results: impl Iterator<Item = (ExerciseName, Result<T, E>)>,
) -> Result<Vec<T>, E> {
    let mut worded = Vec::new();
    for (name, result) in results {
        if name.is_alone() {
            return result.map(|only| vec![only]);
        }
        worded.push(result.map_err(|error| name.blame(error)));
    }
    Ok(all_or_none(worded.into_iter())?)
}

/// A teacher should learn of every broken exercise at once.
fn all_or_none<T>(
    results: impl Iterator<Item = Result<T, String>>,
) -> Result<Vec<T>> {
    let (all, problems): (Vec<T>, Vec<String>) =
        itertools::Itertools::partition_result(results);
    match problems.is_empty() {
        true => Ok(all),
        false => Err(AssignmentError::InExercises(problems)),
    }
}

//! Names the version of the code that a mark was made for.

use super::entry::Item;
use crate::assignment::{ExerciseName, Points, Rubric};
use crate::grade::AssessedSheet;
use crate::upload::SourceFile;

/// Each exercise has its own, so that a new version of one leaves the marks of
/// the others as they are.
#[derive(Clone, Default)]
pub struct Stamps {
    pub whole: String,
    exercises: Vec<ExerciseStamp>,
}

#[derive(Clone)]
struct ExerciseStamp {
    name: ExerciseName,
    paths: Vec<String>,
    stamp: String,
    points: Points,
}

impl Stamps {
    pub fn of(assessed: &AssessedSheet, rubric: &Rubric) -> Stamps {
        let exercises =
            assessed.by(rubric).map(|(own, rubric)| ExerciseStamp {
                name: rubric.exercise.clone(),
                paths: own
                    .sources
                    .iter()
                    .map(|file| file.path.clone())
                    .collect(),
                stamp: stamp(&rubric.exercise, &own.sources),
                points: rubric.points,
            });
        Stamps {
            whole: stamp(&ExerciseName::ALONE, assessed.sources()),
            exercises: exercises.collect(),
        }
    }

    pub fn of_no_sources(rubric: &Rubric) -> Stamps {
        Stamps::of(&AssessedSheet::nothing(rubric), rubric)
    }

    /// Having no sources says nothing of whose an upload is.
    pub fn if_any(assessed: &AssessedSheet, rubric: &Rubric) -> Option<Stamps> {
        (!assessed.sources().is_empty()).then(|| Stamps::of(assessed, rubric))
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.exercises.iter().map(|own| &own.stamp).chain([&self.whole])
    }

    pub fn has(&self, stamp: &str) -> bool {
        self.all().any(|own| own == stamp)
    }

    pub fn of_criterion(&self, id: &str) -> &String {
        self.of_first(|own| own.name.own(id).is_some())
    }

    pub fn of_file(&self, path: &str) -> &String {
        self.of_first(|own| own.paths.iter().any(|it| it == path))
    }

    /// What the criterion's exercise is worth, if it is one of a sheet.
    pub fn points_around(&self, item: &Item) -> Option<Points> {
        let Item::Criterion(id) = item else { return None };
        let mut all = self.exercises.iter().filter(|own| !own.name.is_alone());
        all.find(|own| own.name.own(id).is_some()).map(|own| own.points)
    }

    fn of_first(&self, is_it: impl Fn(&&ExerciseStamp) -> bool) -> &String {
        self.exercises.iter().find(is_it).map_or(&self.whole, |own| &own.stamp)
    }
}

/// No spreadsheet alters it. The name tells two missing exercises apart.
fn stamp(exercise: &ExerciseName, sources: &[SourceFile]) -> String {
    let mut texts: Vec<&str> = sources.iter().map(|it| &it.text[..]).collect();
    texts.sort_unstable();
    let all = exercise.qualify(&texts.join("\0"));
    format!("u{}", &blake3::hash(all.as_bytes()).to_hex()[..8])
}

//! What a run stores in `data`: all that is needed to publish it again, with
//! other marks or together with other shards.

mod convert;
pub mod numbered;
pub mod stored;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use itertools::Itertools;

use super::ClassError;
use super::cohort::{Platform, Student};
use crate::assignment::{Locale, Sheet, Translations};
use crate::class::error::Result;
use crate::class::messages::Remark;
use crate::dialogue::model::Search;
use crate::grade::{Assessment, GradeError};
use crate::process::Layers;
use crate::support::message::Message;
use crate::support::save;
use crate::upload;
use crate::upload::SourceFile;
use numbered::{LATER_FORMAT, Unreadable};

const DATA: &str = "data";
const PREFIX: &str = "shard-";

#[derive(Clone)]
pub struct Results {
    pub setting: Setting,
    pub shard: Shard,
    pub notices: Vec<Message>,
    pub records: Vec<Record>,
}

/// What all shards of a run have in common.
#[derive(Clone)]
pub struct Setting {
    /// A digest of the assignment, the flags and the list of students.
    pub identity: String,

    /// The text of `assignment.toml`.
    pub settings: String,
    /// How a student checks their work.
    pub command: Vec<String>,
    pub search: Search,
    pub sandbox: Layers,
    pub platform: Platform,
    pub exercise: Option<u64>,
    /// With the provided files.
    pub starter: Vec<SourceFile>,
    /// Digests of the names in the download, which tell one class from another.
    pub entries: BTreeSet<String>,
    /// For those who have not chosen a language.
    pub locale: Locale,
    pub translations: Translations,
    /// In the sheet's order.
    pub exercises: Vec<ExerciseSetting>,
}

#[derive(Clone)]
pub struct ExerciseSetting {
    /// The text of its own `assignment.toml`.
    pub settings: String,
    pub compiler: Option<String>,
    /// The tests that were made from a reference, as transcripts by name.
    pub generated: BTreeMap<String, String>,
    /// The assignment's, if it can have second opinions.
    pub folder: Option<PathBuf>,
    /// The paths of those that it had.
    pub opinions: BTreeSet<String>,
}

impl Setting {
    /// With no tests: only what it takes to score. `out` is for messages.
    pub fn sheet(&self, out: &Path) -> Result<Sheet> {
        let exercises = self.exercises.iter().map(|it| &it.settings[..]);
        let sheet =
            Sheet::stored(out, &self.settings, &Vec::from_iter(exercises))?;
        sheet.rubric.as_ref().ok_or(GradeError::NoRubric)?;
        Ok(sheet)
    }

    fn compilers(&self) -> String {
        let all = self.exercises.iter().flat_map(|it| &it.compiler);
        all.unique().join("; ")
    }
}

/// The attempt that counts for one student, or for several.
#[derive(Clone)]
pub struct Record {
    pub students: Vec<Student>,
    pub party: usize,
    pub outcome: Outcome,
    pub commit: Option<String>,
    pub submitted: Option<String>,
    /// Fit for the students to read.
    pub remarks: Vec<Message>,
    /// For the teacher. Each keeps the grade provisional.
    pub doubts: Vec<Message>,
}

#[derive(Clone)]
pub enum Outcome {
    /// The cache's key for each exercise.
    Assessed {
        keys: Vec<String>,
        lateness: Option<Assessment>,
    },
    Missing,
    /// With the cause, which is no fault of the students.
    NotGraded(String),
}

/// Part `number` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    pub fn has(self, party: usize) -> bool {
        party % self.of + 1 == self.number
    }

    fn file_name(self) -> String {
        format!("{PREFIX}{}-of-{}.json", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let read = |(number, of): (&str, &str)| {
            Some(Shard { number: number.parse().ok()?, of: of.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read).filter(
            |Shard { number, of }| (1..=*of).contains(number) && *of <= 10_000,
        );
        shard.ok_or(
            "write it like 2/4, counting from 1, with at most 10000 shards",
        )
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.of)
    }
}

impl Record {
    pub fn new(
        students: Vec<Student>,
        party: usize,
        outcome: Outcome,
    ) -> Record {
        Record {
            students,
            party,
            outcome,
            commit: None,
            submitted: None,
            remarks: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Of its results in the cache, if it was assessed.
    pub fn keys(&self) -> Option<&[String]> {
        match &self.outcome {
            Outcome::Assessed { keys, .. } => Some(keys),
            Outcome::Missing | Outcome::NotGraded(_) => None,
        }
    }

    /// Whether a name is given, and is none of its students'.
    pub fn is_other_than(&self, name: &str) -> bool {
        let mut students = self.students.iter();
        !name.is_empty() && !students.any(|student| student.may_be_called(name))
    }
}

impl Results {
    pub fn is_saved_in(&self, out: &Path) -> bool {
        let saved = fs::read(out.join(DATA).join(self.shard.file_name()));
        saved.is_ok_and(|bytes| bytes == stored::write_shard(self))
    }

    /// Takes the place of any results there that were split another way.
    pub fn save(&self, out: &Path) -> Result<()> {
        let bytes = stored::write_shard(self);
        save::file(&out.join(DATA).join(self.shard.file_name()), bytes)?;
        let ending = format!("-of-{}.json", self.shard.of);
        save::remove_from(&out.join(DATA), |path| {
            is_shard(path) && !path.to_string_lossy().ends_with(&ending)
        });
        Ok(())
    }

    /// Each shard that is stored in a results folder.
    pub fn all_in(folder: &Path) -> Result<Vec<Results>> {
        let entries =
            folder.join(DATA).read_dir().into_iter().flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        paths.filter(|path| is_shard(path)).map(Results::read).collect()
    }

    fn read(path: PathBuf) -> Result<Results> {
        let bytes = fs::read(&path)
            .map_err(|cause| upload::unreadable(&path, cause))?;
        stored::read_shard(&bytes).map_err(|why| match why {
            Unreadable::LaterFormat => ClassError::about(path, LATER_FORMAT),
            Unreadable::Damaged(cause) => ClassError::about(
                path,
                format!("it is damaged: {cause}. Run `gridjudge class` again"),
            ),
        })
    }

    /// Refuses unless the folders hold every shard of one run.
    pub fn merge(folders: &[PathBuf]) -> Result<Results> {
        let mut shards: Vec<Results> = Vec::new();
        for folder in folders {
            let found = Results::all_in(folder)?;
            if found.is_empty() {
                return Err(ClassError::about(
                    folder,
                    "there are no finished results in it. Give the --out \
                     folders of `gridjudge class`",
                ));
            }
            shards.extend(found);
            if shards.iter().any(|other| other.run() != shards[0].run()) {
                return Err(ClassError::about(
                    folder,
                    "its assignment, flags, students, number of shards or \
                     gridjudge differ from the first folder's. Run every shard \
                     with the same command",
                ));
            }
        }
        shards.sort_by_key(|results| results.shard.number);
        shards.dedup_by_key(|results| results.shard.number);
        let first = folders.first().cloned().unwrap_or_default();
        Results::join(shards).map_err(|why| ClassError::about(first, why))
    }

    /// Equal for the shards of one run.
    fn run(&self) -> (&str, usize) {
        (&self.setting.identity, self.shard.of)
    }

    fn join(shards: Vec<Results>) -> Result<Results, String> {
        let of = shards.first().map_or(1, |results| results.shard.of);
        let all = (1..=of).map(|number| Shard { number, of });
        let missing: Vec<String> = all
            .filter(|&shard| shards.iter().all(|given| given.shard != shard))
            .map(|shard| shard.to_string())
            .collect();
        let mut shards = shards.into_iter();
        let Some(mut whole) = shards.next().filter(|_| missing.is_empty())
        else {
            return Err(format!(
                "these shards are missing: {}. Run them, and give their \
                 folders too",
                missing.join(", ")
            ));
        };
        for Results { setting, shard, records, .. } in shards {
            let compiler = setting.compilers();
            if compiler != whole.setting.compilers() {
                let shard = shard.to_string();

                let remark = Remark::OtherCompiler { shard, compiler };
                whole.notices.push(remark.into());
            }
            whole.records.extend(records);
        }
        whole.records.sort_by_key(|record| record.party);
        Ok(Results { shard: Shard::WHOLE, ..whole })
    }
}

fn is_shard(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(PREFIX) && name.ends_with(".json")
}

#[cfg(test)]
mod tests;

//! Makes sure, before anything is run, that the results can be written and
//! will replace nobody else's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::path::Path;

use super::cohort::Student;
use super::feedback;
use super::results::{Outcome, Results};
use crate::class::error::{ClassError, Result};
use crate::support::save;

pub const GRADES: &str = "grades.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const BATCH: &str = "aplus-batch.json";
pub const FEEDBACK: &str = "feedback.zip";
pub const SIMILARITY: &str = "similarity.csv";
pub const SIMILARITY_PAGE: &str = "similarity.html";
pub const INDEX: &str = "index.html";
const FILES: [&str; 7] =
    [GRADES, GRADEBOOK, BATCH, FEEDBACK, SIMILARITY, SIMILARITY_PAGE, INDEX];
const LOCK: &str = "data/lock";

/// Keeps other runs out of the folder, for as long as it lives.
pub struct Claim(#[expect(dead_code, reason = "closing it unlocks it")] File);

impl Claim {
    /// Shards may share a folder with each other.
    pub fn on(out: &Path, is_shard: bool) -> Result<Claim> {
        save::check_folder(out, &FILES)?;
        for folder in ["data", "data/runs", feedback::FOLDER] {
            save::check_folder(&out.join(folder), &[])?;
        }
        let path = out.join(LOCK);
        // A colleague's lock may be ours only to read.
        let file =
            (File::options().read(true).append(true).create(true).open(&path))
                .or_else(|_| File::open(&path))
                .map_err(|cause| save::SaveError { path, cause })?;
        match if is_shard { file.try_lock_shared() } else { file.try_lock() } {
            Err(TryLockError::WouldBlock) => Err(ClassError::about(
                out,
                "another gridjudge is writing its results here, or marking \
                 them. Wait for it or stop it, or choose another --out",
            )),
            // Some network disks have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Claim(file)),
        }
    }
}

/// What tells one class's results from another's.
pub struct Class<'a> {
    pub assignment: &'a str,
    /// Those who have handed something in.
    pub students: Vec<&'a Student>,
    pub entries: &'a BTreeSet<String>,
}

impl<'a> Class<'a> {
    pub fn of(assignment: &'a str, results: &'a Results) -> Class<'a> {
        let records = results
            .records
            .iter()
            .filter(|it| !matches!(it.outcome, Outcome::Missing));
        let students = records.flat_map(|record| &record.students).collect();
        Class { assignment, students, entries: &results.setting.entries }
    }

    /// Its pages would be replaced, and its marks given to these students.
    pub fn refuse_another_in(&self, out: &Path) -> Result<()> {
        for earlier in Results::all_in(out).unwrap_or_default() {
            let settings: toml::Table =
                earlier.setting.settings.parse().unwrap_or_default();
            let name = settings
                .get("name")
                .and_then(toml::Value::as_str)
                .unwrap_or_default();
            let whose = if name != self.assignment {
                format!("the assignment `{name}`")
            } else if !self.is_like(&Class::of(name, &earlier)) {
                "another class".to_owned()
            } else {
                continue;
            };
            let problem = format!(
                "it holds the results of {whose}, which would be lost. Choose \
                 another --out, or remove this one"
            );
            return Err(ClassError::about(out, problem));
        }
        Ok(())
    }

    /// Students come and go, and a roster may give them all new ids. So it is
    /// enough that half of the smaller class has the same ids or uploads.
    fn is_like(&self, other: &Class) -> bool {
        let by_id: BTreeMap<&str, &Student> =
            other.students.iter().map(|it| (&it.id[..], *it)).collect();
        let is_shared = |student: &&&Student| {
            by_id.get(&student.id[..]).is_some_and(|known| {
                known.may_be_called(&student.name)
                    || student.may_be_called(&known.name)
            })
        };
        let is_half = |shared: usize, own: usize, theirs: usize| {
            2 * shared >= own.min(theirs)
        };
        let students = self.students.iter().filter(is_shared).count();
        let entries = self.entries.intersection(other.entries).count();
        is_half(students, self.students.len(), other.students.len())
            || entries > 0
                && is_half(entries, self.entries.len(), other.entries.len())
    }
}

/// The teacher's own files must not be among those that are written.
pub fn refuse_to_overwrite(out: &Path, given: &Path) -> Result<()> {
    let is_it = |name: &&str| {
        out.join(name)
            .canonicalize()
            .is_ok_and(|it| given.canonicalize().is_ok_and(|given| it == given))
    };
    match [GRADES, GRADEBOOK, SIMILARITY].iter().any(is_it) {
        true => Err(ClassError::about(
            given,
            "the results would overwrite this file. Rename it, or choose \
             another --out",
        )),
        false => Ok(()),
    }
}

//! Keeps what was found of each submission, under a digest of all that could
//! change it. A second run, or one after an interrupt, starts from here.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use crate::assignment::Config;
use crate::class::error::{ClassError, Result};
use crate::class::results::{Record, stored};
use crate::grade::{Assessed, AssessedSheet};
use crate::language::{self, Compiler};
use crate::process::program::Trust;
use crate::support::digest::file_digest;
use crate::support::lock;
use crate::support::save;

/// In a results folder.
const RUNS: &str = "data/runs";

pub struct Cache {
    out: PathBuf,
    /// In the results, which so need nothing else to be marked or merged.
    own: PathBuf,
    /// Those of the results that are being merged.
    others: Vec<PathBuf>,
    /// The user's, for any results folder. It may fail to be written.
    shared: Option<PathBuf>,
    /// The entries of `own` that have been asked for.
    used: Mutex<BTreeSet<PathBuf>>,
}

impl Cache {
    pub fn for_run(out: &Path) -> Cache {
        let shared = save::cache_folder("runs");
        Cache { shared, ..Cache::for_merge(out, &[]) }
    }

    pub fn for_merge(out: &Path, parts: &[PathBuf]) -> Cache {
        Cache {
            out: out.to_owned(),
            own: out.join(RUNS),
            others: parts.iter().map(|part| part.join(RUNS)).collect(),
            shared: None,
            used: Mutex::default(),
        }
    }

    /// `None` if the record was not assessed, and an error if it is gone.
    pub fn result_of(&self, record: &Record) -> Result<Option<AssessedSheet>> {
        let (Some(keys), [first, ..]) = (record.keys(), &record.students[..])
        else {
            return Ok(None);
        };
        let lost = || ClassError::lost_result(&self.out, first);
        let all = keys.iter().map(|key| self.get(key)?.ok_or_else(lost));
        Ok(Some(AssessedSheet::new(all.collect::<Result<_>>()?)))
    }

    /// The same, but it copies nothing, and takes what is gone for none.
    pub fn look_up(&self, record: &Record) -> Option<AssessedSheet> {
        let all = record.keys()?.iter().map(|key| Some(self.find(key)?.0));
        Some(AssessedSheet::new(all.collect::<Option<_>>()?))
    }

    /// One from another folder is also copied into the results.
    pub fn get(&self, key: &str) -> Result<Option<Assessed>> {
        self.used().insert(entry(&self.own, key));
        let Some((assessed, bytes, folder)) = self.find(key) else {
            return Ok(None);
        };
        if *folder != self.own {
            save::file(&entry(&self.own, key), bytes)?;
        }
        Ok(Some(assessed))
    }

    /// With its bytes and its folder. A damaged entry is as good as none.
    fn find(&self, key: &str) -> Option<(Assessed, Vec<u8>, &PathBuf)> {
        let mut folders =
            [&self.own].into_iter().chain(&self.others).chain(&self.shared);
        folders.find_map(|folder| {
            let bytes = fs::read(entry(folder, key)).ok()?;
            Some((stored::read_run(&bytes)?, bytes, folder))
        })
    }

    pub fn put(&self, key: &str, assessed: &Assessed) -> Result<()> {
        let bytes = stored::write_run(assessed);
        if let Some(shared) = &self.shared {
            let _ = save::file(&entry(shared, key), &bytes);
        }
        Ok(save::file(&entry(&self.own, key), bytes)?)
    }

    /// Removes from the results what this run has not asked for.
    pub fn drop_unused(&self) {
        save::remove_from(&self.own, |path| !self.used().contains(path));
    }

    fn used(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        lock(&self.used)
    }
}

/// A key may come from a stored file, so it cannot be trusted as a path.
fn entry(folder: &Path, key: &str) -> PathBuf {
    folder.join(
        key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
            + ".json",
    )
}

/// Each tool's version, and its own file, which may be a script that adds
/// flags. `None` if there is none of them.
pub fn compiler_identity(config: &Config) -> Option<String> {
    let languages =
        config.language().map_or(language::LANGUAGES.into(), |only| vec![only]);
    let names = languages
        .into_iter()
        .flat_map(|language| language.tools(&config.build));
    let identity = |name: &str| {
        let tool = Compiler::find(name, Trust::Unconfined)?;
        // Only these are known to take `--version`.
        let version = if config.language() == Some(language::OTHER) {
            name.to_owned()
        } else {
            tool.version().ok()?
        };
        Some(format!("{version} [{}]", file_digest(tool.path())))
    };
    // A sheet's exercises have the same few tools, and each takes long to ask.
    static KNOWN: Mutex<BTreeMap<(String, bool), Option<String>>> =
        Mutex::new(BTreeMap::new());
    let identity = |name: &str| {
        let key = (name.to_owned(), config.language() == Some(language::OTHER));
        lock(&KNOWN).entry(key).or_insert_with(|| identity(name)).clone()
    };
    Some(names.filter_map(identity).collect::<Vec<_>>().join("; "))
        .filter(|it| !it.is_empty())
}

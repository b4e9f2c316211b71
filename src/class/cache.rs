//! Keeps what was found of each submission, under a digest of all that could
//! change it. A second run, or one after an interrupt, starts from here.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::assignment::{Config, Language};
use crate::class::error::Result;
use crate::grade::Assessed;
use crate::process::program::Trust;
use crate::solution::Compiler;
use crate::support::save;

/// In a results folder.
const RUNS: &str = "data/runs";
const KEPT_FOR: Duration = Duration::from_secs(90 * 24 * 60 * 60);

pub struct Cache {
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
        let shared = save::user_folder("XDG_CACHE_HOME", ".cache")
            .map(|it| it.join("runs"));
        let is_old = |path: &Path| {
            path.metadata()
                .and_then(|it| it.modified())
                .is_ok_and(|it| it.elapsed().is_ok_and(|age| age > KEPT_FOR))
        };
        shared.iter().for_each(|it| save::remove_from(it, is_old));
        Cache {
            own: out.join(RUNS),
            others: Vec::new(),
            shared,
            used: Mutex::default(),
        }
    }

    pub fn for_merge(out: &Path, parts: &[PathBuf]) -> Cache {
        Cache {
            own: out.join(RUNS),
            others: parts.iter().map(|it| it.join(RUNS)).collect(),
            shared: None,
            used: Mutex::default(),
        }
    }

    /// A damaged entry is as good as none.
    pub fn get(&self, key: &str) -> Result<Option<Assessed>> {
        self.used().insert(entry(&self.own, key));
        for folder in
            [&self.own].into_iter().chain(&self.others).chain(&self.shared)
        {
            let Ok(bytes) = fs::read(entry(folder, key)) else { continue };
            if let Ok(assessed) = serde_json::from_slice(&bytes) {
                save::file(&entry(&self.own, key), bytes)?;
                return Ok(Some(assessed));
            }
        }
        Ok(None)
    }

    pub fn put(&self, key: &str, assessed: &Assessed) -> Result<()> {
        let bytes =
            serde_json::to_vec(assessed).expect("it has only string keys");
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
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A key may come from a stored file, so it cannot be trusted as a path.
fn entry(folder: &Path, key: &str) -> PathBuf {
    folder.join(
        key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
            + ".json",
    )
}

struct Digester(blake3::Hasher);

impl Hasher for Digester {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(
            *self
                .0
                .finalize()
                .as_bytes()
                .first_chunk()
                .expect("a hash has 32 bytes"),
        )
    }
}

/// The same for equal values within one build of gridjudge.
pub fn digest(value: impl Hash) -> String {
    let mut digester = Digester(blake3::Hasher::new());
    value.hash(&mut digester);
    digester.0.finalize().to_hex()[..32].to_owned()
}

/// What a file holds, in short. Empty if it cannot be read.
pub fn file_digest(path: &Path) -> String {
    let read = |file| Ok(blake3::Hasher::new().update_reader(file)?.finalize());
    fs::File::open(path)
        .and_then(read)
        .map_or(String::new(), |it| it.to_hex()[..16].to_owned())
}

/// Each tool's version, and its own file, which may be a script that adds
/// flags. `None` if there is none of them.
pub fn compiler_identity(config: &Config) -> Option<String> {
    let languages = config
        .language()
        .map_or(vec![Language::Cpp, Language::Python], |language| {
            vec![language]
        });
    let names =
        languages.into_iter().flat_map(|language| language.tools(config));
    let identity = |name: &str| {
        let tool = Compiler::find(name, Trust::Unconfined).ok()?;
        // Only these are known to take `--version`.
        let version = if config.language() == Some(Language::Other) {
            name.to_owned()
        } else {
            tool.version().ok()?
        };
        Some(format!("{version} [{}]", file_digest(tool.path())))
    };
    Some(names.filter_map(identity).collect::<Vec<_>>().join("; "))
        .filter(|it| !it.is_empty())
}

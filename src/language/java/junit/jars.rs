//! Finds JUnit: among the provided jars, on the class path, or on the system.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use crate::language::error::Result;
use crate::language::unit_tests::Runner;

/// Where Debian and Fedora keep their jars.
const SYSTEM: &str = "/usr/share/java";
/// What tests use beside JUnit.
const COMPANIONS: [&str; 5] = [
    "hamcrest",
    "hamcrest-core",
    "assertj-core",
    "opentest4j",
    "apiguardian-api",
];

pub struct Version {
    pub runner: Runner,
    pub number: &'static str,
    /// Some jar must have each of these.
    classes: &'static [&'static str],
    /// Those on the system, less their endings.
    names: &'static [&'static str],
}

pub static FOUR: Version = Version {
    runner: Runner {
        name: "JUnit 4",
        packages: &["junit4", "libassertj-core-java"],
        fedora_packages: &["junit", "assertj-core"],
    },
    number: "4",
    classes: &["org/junit/runner/JUnitCore.class"],
    names: &["junit4", "junit"],
};

pub static FIVE: Version = Version {
    runner: Runner {
        name: "JUnit 5",
        packages: &["junit5", "libassertj-core-java"],
        fedora_packages: &["junit5", "assertj-core"],
    },
    number: "5",
    classes: &[
        "org/junit/jupiter/engine/JupiterTestEngine.class",
        "org/junit/platform/launcher/Launcher.class",
    ],
    names: &[
        "junit-jupiter-api",
        "junit-jupiter-engine",
        "junit-jupiter-params",
        "junit-platform-commons",
        "junit-platform-engine",
        "junit-platform-launcher",
        "univocity-parsers",
        "apiguardian",
    ],
};

impl Version {
    /// A jar has the names of its files as plain text.
    pub fn is_among<'a>(
        &self,
        jars: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> bool {
        self.classes.iter().all(|class| {
            jars.clone().any(|jar| {
                memchr::memmem::find(jar, class.as_bytes()).is_some()
            })
        })
    }

    pub fn find(&self, provided: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let is_whole = |jars: &Vec<PathBuf>| {
            let own = jars.iter().flat_map(std::fs::read).collect_vec();
            self.is_among(own.iter().map(Vec::as_slice))
        };
        let mut places =
            [provided.to_vec(), on_class_path(), self.on_system()].into_iter();
        places.find(is_whole).ok_or_else(|| {
            self.runner
                .missing("put its jars in the assignment's `provided` folder")
        })
    }

    /// Where there is a `junit4`, `junit` is the third.
    fn on_system(&self) -> Vec<PathBuf> {
        let all = jars_in(SYSTEM.as_ref(), 2);
        let find = |name: &&str| {
            all.iter().find(|it| it.file_stem() == Some(name.as_ref()))
        };
        let own = self.names.iter().chain(&COMPANIONS).filter_map(find);
        own.flat_map(|it| it.canonicalize()).unique().collect()
    }
}

fn on_class_path() -> Vec<PathBuf> {
    let paths = std::env::var_os("CLASSPATH").unwrap_or_default();
    let jars = std::env::split_paths(&paths).flat_map(|path| {
        match path.ends_with("*") {
            true => jars_in(path.parent().unwrap_or(&path), 1),
            false => jars_in(&path, 0),
        }
    });
    jars.flat_map(|it| it.canonicalize()).collect()
}

fn jars_in(path: &Path, depth: usize) -> Vec<PathBuf> {
    let all = WalkDir::new(path)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    all.map(|it| it.into_path())
        .filter(|it| it.extension() == Some("jar".as_ref()))
        .collect()
}

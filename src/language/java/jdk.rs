//! The machine's `javac` and `java`, and the flags that they are given.

use std::path::{Path, PathBuf};

use crate::language::compiler::{Compiler, Step};
use crate::language::error::{Result, SolutionError};
use crate::language::runtimes;
use crate::process::program::{Program, Trust};
use crate::support::scratch::ScratchError;

pub const JAVA: &str = "java";
pub const JAVAC: &str = "javac";
/// The folder that javac writes to, inside the one that it is run in.
pub const CLASSES: &str = crate::language::driver_files::COMPILED;

/// For both. A short run gains nothing from the optimising compiler or from
/// collecting in parallel, and the last flag keeps a file out of `/tmp`.
const QUICK_START: [&str; 4] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Xshare:auto",
    "-XX:-UsePerfData",
];
/// For both: UTF-8, English and a decimal point, on any machine and version.
const SAME_EVERYWHERE: [&str; 7] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];
/// A heap that fits the limit of memory, and the stack that C gets.
const MEMORY: [&str; 2] = ["-Xmx384m", "-Xss8m"];
const COMPILING: [&str; 6] = [
    "-J-Xmx1g",
    "-encoding",
    "UTF-8",
    // So that an exception can name the variable that is null.
    "-g",
    "-proc:none",
    // Otherwise each run generates code for its first `+` on a string.
    "-XDstringConcat=inline",
];

#[derive(Clone)]
pub struct Jdk {
    javac: Compiler,
    java: PathBuf,
    trust: Trust,
}

impl Jdk {
    pub fn find(trust: Trust) -> Result<Jdk> {
        let javac = which::which(JAVAC).map_err(|_| missing())?;
        // The `java` on the path may be older, and unable to run its classes.
        let beside =
            |javac: &Path| which::which(javac.with_file_name(JAVA)).ok();
        let real = javac.canonicalize().ok().and_then(|real| beside(&real));
        let java = real.or_else(|| beside(&javac)).ok_or_else(missing)?;
        Ok(Jdk { javac: Compiler::of_own(&javac, trust), java, trust })
    }

    pub fn version(&self) -> Result<String> {
        self.javac.version()
    }

    /// Such as 17. `None` if it is too old to say.
    pub fn release(&self) -> Option<u32> {
        let version = self.version().ok()?;
        let number = version.strip_prefix("javac ")?;
        // Java 8 calls itself 1.8.
        let number = number.strip_prefix("1.").unwrap_or(number);
        number
            .split(|letter: char| !letter.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    }

    /// All paths are from the folder.
    pub fn compile(
        &self,
        folder: &Path,
        sources: &[&str],
        libraries: &[PathBuf],
    ) -> Result<Step> {
        std::fs::create_dir_all(folder.join(CLASSES)).map_err(ScratchError)?;
        let for_its_machine = QUICK_START.iter().chain(&SAME_EVERYWHERE);
        let class_path = class_path(&[&[CLASSES.into()], libraries].concat());
        let arguments: Vec<String> = for_its_machine
            .map(|flag| format!("-J{flag}"))
            .chain(COMPILING.map(String::from))
            .chain(["-d", CLASSES, "-cp", &class_path].map(String::from))
            // A name may start with `-` or `@`.
            .chain(sources.iter().map(|path| format!("./{path}")))
            .collect();
        self.javac.run(folder, &arguments)
    }

    /// `places` is where its classes and resources are looked for.
    pub(super) fn program(
        &self,
        main_class: &str,
        places: &[PathBuf],
    ) -> Program {
        let (java, arguments) = self.command(main_class, places);
        Program::interpreted(java, self.trust, runtimes())
            .with_arguments(&arguments)
    }

    pub fn command(
        &self,
        main_class: &str,
        places: &[PathBuf],
    ) -> (&Path, Vec<String>) {
        let start = ["-cp", &class_path(places), main_class];
        let arguments =
            [&QUICK_START[..], &SAME_EVERYWHERE, &MEMORY, &start].concat();
        (&self.java, arguments.into_iter().map(String::from).collect())
    }

    pub fn also_reading(&self, folders: &[PathBuf]) -> Jdk {
        let javac = folders
            .iter()
            .fold(self.javac.clone(), |javac, it| javac.also_reading(it));
        Jdk { javac, ..self.clone() }
    }

    pub fn java(&self) -> &Path {
        &self.java
    }
}

fn missing() -> SolutionError {
    SolutionError::NotInstalled(
        "cannot find Java's compiler, `javac`, with `java` beside it. Install \
         a JDK (on Debian and Ubuntu: `sudo apt install \
         default-jdk-headless`); a JRE is not enough"
            .into(),
    )
}

pub fn class_path(places: &[PathBuf]) -> String {
    let places: Vec<_> =
        places.iter().map(|place| place.to_string_lossy()).collect();
    places.join(if cfg!(windows) { ";" } else { ":" })
}

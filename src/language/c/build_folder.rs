//! Compiles and links one solution, in as many ways as are asked for.
//!
//! Each short cut is taken only if it works without a word from the compiler.
//! Otherwise the ordinary command runs, so messages never depend on one.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::slice::from_ref;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use tempfile::TempDir;

use super::layout::lay_out;
use super::prelude::{self, Purpose};
use super::{C, calls, shared_files};
use crate::language::compiler::{Compiler, Step};
use crate::language::error::Result;
use crate::language::{Solution, Task, name_for, runtimes};
use crate::process::program::{Program, RunFolders, Trust};
use crate::process::sandbox;
use crate::support::left_out::takes_short_cuts;
use crate::support::lock;
use crate::support::save::made_executable;
use crate::support::scratch::{self, ScratchError};
use crate::upload::{SourceFile, SourceKind, extension};

/// More than any solution has; the rest are other exercises.
const MOST_SPARES: usize = 20;
/// Links several times faster than the default, where it is installed.
const QUICK_LINKER: &str = "-fuse-ld=gold";
/// What the linkers say.
const UNDEFINED: [&str; 2] = ["undefined reference", "Undefined symbols"];
const DEFINED_TWICE: [&str; 2] = ["multiple definition", "duplicate symbol"];
/// Uploads never hold a hidden name, so these clash with none of theirs.
pub const FUNCTION_TESTS: &str = ".functions.cpp";
pub const LEAK_GATE: (&str, &str) =
    (".leak_gate.cpp", include_str!("leak_gate.cpp"));

pub struct BuildFolder {
    pub compiler: Compiler,
    pub trust: Trust,
    folder: TempDir,
    includes: Vec<String>,
    /// False where C++ is asked for, so that a `.c` file is only misnamed C++.
    takes_c: bool,
    /// The sources that are the same for every submission.
    shared: Vec<SourceFile>,
    /// Those, and then the solution's.
    files: Vec<SourceFile>,
    /// By flags and source, so that nothing is compiled twice.
    objects: Mutex<HashMap<Vec<String>, Object>>,
    run_folders: Arc<RunFolders>,
    /// What its programs are told that they are called.
    name: String,
}

#[derive(Clone)]
struct Object {
    file: String,
    step: Step,
}

/// One attempt at a program.
pub struct Product {
    pub program: Option<PathBuf>,
    pub log: String,
    /// The sources that went into it.
    pub units: Vec<String>,
}

impl Product {
    fn says(&self, signs: [&str; 2]) -> bool {
        signs.iter().any(|sign| self.log.contains(sign))
    }
}

impl BuildFolder {
    pub fn new(
        solution: &Solution,
        task: &Task,
        trust: Trust,
    ) -> Result<BuildFolder> {
        let folder = scratch::folder()?;
        let tests = task
            .function_tests
            .map(|text| SourceFile::new(FUNCTION_TESTS, text));
        let gate = SourceFile::new(LEAK_GATE.0, LEAK_GATE.1);
        let shared: Vec<_> = task
            .provided
            .iter()
            .cloned()
            .chain(tests)
            .chain([gate])
            .chain(
                task.interface.into_iter().flat_map(|_| calls::shared_files()),
            )
            .collect();
        let asks_for_c =
            |main: &String| extension(main) == "c" || !C.has_file(main);
        let main = solution.units.first().map_or("main", String::as_str);
        let given =
            task.provided_files().filter(|file| !C.has_file(&file.path));
        let data = solution.data.files.iter().cloned().chain(given);
        Ok(BuildFolder {
            compiler: super::compiler(task.settings, trust)?,
            trust,
            takes_c: task.wanted.first().is_none_or(asks_for_c),
            includes: lay_out(folder.path(), solution, &shared)
                .map_err(ScratchError)?,
            folder,
            files: [&shared[..], &solution.files].concat(),
            shared,
            objects: Mutex::default(),
            name: solution.name.clone().unwrap_or_else(|| name_for(main)),
            run_folders: RunFolders::holding(data)?,
        })
    }

    /// A plain build.
    pub fn program(&self, path: &Path) -> Program {
        self.ready(Program::built(path, self.trust, runtimes()))
    }

    /// With its name, its libraries, and the files that are not code.
    pub fn ready(&self, program: Program) -> Program {
        program
            .named(&self.name)
            .also_reading(&sandbox::libraries_of(
                self.compiler.path(),
                runtimes(),
            ))
            .running_in(self.run_folders.clone())
    }

    pub fn is_c(&self, source: &str) -> bool {
        self.takes_c && extension(source) == "c"
    }

    pub fn add(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.folder.path().join(name), text)
            .map_err(ScratchError)?)
    }

    /// Whether the units compile, and what the compiler says of them.
    pub fn check(
        &self,
        flags: &[String],
        units: &[String],
    ) -> Result<(bool, String)> {
        let objects = self.objects(flags, units, Purpose::Verdict)?;
        Ok((
            objects.iter().all(|it| it.step.is_ok),
            objects.iter().map(|it| &it.step.log[..]).collect(),
        ))
    }

    /// Builds the units. A spare goes in if they do not link without, and it
    /// compiles and defines nothing a second time.
    pub fn build(
        &self,
        flags: &[String],
        units: &[String],
        spares: &[String],
    ) -> Result<Product> {
        let link = |units: &[String]| self.link(flags, units, Purpose::Verdict);
        let mut product = link(units)?;
        let spares = match product.says(UNDEFINED) {
            true => &spares[..spares.len().min(MOST_SPARES)],
            false => &[],
        };
        let objects = self.objects(flags, spares, Purpose::Verdict)?;
        let mut errors = String::new();
        for (spare, object) in spares.iter().zip(objects) {
            if product.program.is_some() {
                break;
            } else if !object.step.is_ok {
                errors += &object.step.log;
                continue;
            }
            let more = link(&[&product.units[..], from_ref(spare)].concat())?;
            if !more.says(DEFINED_TWICE) {
                product = more;
            }
        }
        if product.program.is_none() {
            product.log.insert_str(0, &errors);
        }
        Ok(product)
    }

    pub fn link(
        &self,
        flags: &[String],
        units: &[String],
        purpose: Purpose,
    ) -> Result<Product> {
        let objects = self.objects(flags, units, purpose)?;
        let log = objects.iter().map(|object| &object.step.log[..]).collect();
        let mut product = Product { program: None, log, units: units.to_vec() };
        if !objects.iter().all(|object| object.step.is_ok) {
            return Ok(product);
        }
        let files =
            Vec::from_iter(objects.into_iter().map(|object| object.file));
        let mut arguments = [&files[..], flags, &["-lm".into()]].concat();
        let name = output_name(&arguments, "exe");
        arguments.extend(["-o".into(), name.clone()]);
        let short_cut = (self.compiler.clone(), vec![QUICK_LINKER.into()]);
        let step = self.run(&arguments, Some(short_cut))?;
        product.log += &step.log;
        if step.is_ok {
            product.program =
                Some(made_executable(&self.folder.path().join(name))?);
        }
        Ok(product)
    }

    fn objects(
        &self,
        flags: &[String],
        sources: &[String],
        purpose: Purpose,
    ) -> Result<Vec<Object>> {
        let object = |source: &String| {
            let key = [flags, from_ref(source)].concat();
            if let Some(object) = lock(&self.objects).get(&key) {
                return Ok(object.clone());
            }
            let flags = &self.flags_for(flags, source);
            let object = match self.shared_object(flags, source) {
                Some(object) => object,
                None => self.compile(flags, source, purpose)?,
            };
            lock(&self.objects).insert(key, object.clone());
            Ok(object)
        };
        sources.par_iter().map(object).collect()
    }

    /// Says which language to compile, and leaves out the other's standard.
    fn flags_for(&self, flags: &[String], source: &str) -> Vec<String> {
        let is_c = self.is_c(source);
        let is_others_standard = |flag: &str| {
            flag.starts_with("-std=") && flag.contains("++") == is_c
        };
        let own = flags.iter().filter(|flag| !is_others_standard(flag));
        let language = ["-c", "-x", if is_c { "c" } else { "c++" }];
        own.cloned().chain(language.map(String::from)).collect()
    }

    fn shared_object(&self, flags: &[String], source: &str) -> Option<Object> {
        self.shared
            .iter()
            .find(|file| file.path == source && takes_short_cuts())?;
        let original =
            shared_files::object(&self.compiler, flags, &self.shared, source)?;
        let file = output_name(&[flags, &[source.into()]].concat(), "o");
        // A copy, since the compiler may write to all that is in its folder.
        fs::copy(original, self.folder.path().join(&file)).ok()?;
        Some(Object {
            file,
            step: Step { is_ok: true, status: Some(0), log: String::new() },
        })
    }

    fn compile(
        &self,
        flags: &[String],
        source: &str,
        purpose: Purpose,
    ) -> Result<Object> {
        let file = output_name(&[flags, &[source.into()]].concat(), "o");
        // A file's name must not be taken for an option.
        let dot = if source.starts_with(['-', '@']) { "./" } else { "" };
        let rest = [&format!("{dot}{source}"), "-o", &file].map(String::from);
        let headers = prelude::headers(&self.files, source, purpose);
        let prelude = shared_files::prelude(&self.compiler, flags, &headers);
        let short_cut = prelude.map(|path| {
            let compiler =
                self.compiler.also_reading(path.parent().unwrap_or(&path));
            (compiler, vec!["-include".into(), path.display().to_string()])
        });
        let step =
            self.run(&[&self.includes[..], flags, &rest].concat(), short_cut)?;
        Ok(Object { file, step })
    }

    /// A short cut is a compiler to try first, and more arguments for it.
    fn run(
        &self,
        arguments: &[String],
        short_cut: Option<(Compiler, Vec<String>)>,
    ) -> Result<Step> {
        if let Some((compiler, more)) = short_cut.filter(|_| takes_short_cuts())
            && let Ok(step) =
                compiler.run(self.folder.path(), &[arguments, &more].concat())
            && (step.is_clean() || step.was_stopped())
        {
            return Ok(step);
        }
        self.compiler.run(self.folder.path(), arguments)
    }
}

/// The name of what these arguments make. It shows in the linker's messages, so
/// it must not depend on the order in which things are built.
fn output_name(arguments: &[String], extension: &str) -> String {
    let digest = blake3::hash(arguments.join("\0").as_bytes());
    format!(".{}.{extension}", &digest.to_hex()[..12])
}

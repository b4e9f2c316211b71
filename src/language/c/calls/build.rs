//! Builds a solution into a driver.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::thunks::{self, MARK, Thunk};
use super::translate::translate;
use super::values::Types;
use crate::language::c::build_folder::{BuildFolder, Product};
use crate::language::c::{C, GRAMMAR};
use crate::language::calls::{Declaration, Interface, defining, simple_name};
use crate::language::error::Result;
use crate::language::{Language, Solution, Task};
use crate::process::program::Driver;
use crate::process::{ProcessError, sandbox};
use crate::upload::SourceFile;

const RUNTIME: &str = ".runtime.c";
const GUARD: &str = ".guard.cpp";
/// Any `main` is renamed, and then dropped with all that only it needs. A
/// solution's own `strlen` must not be taken for the library's.
const FLAGS: [&str; 4] = [
    "-Dmain=gridjudge_other_main",
    "-ffunction-sections",
    "-Wl,--gc-sections",
    "-fno-builtin",
];

/// How a driver was built, so that it can be built again with sanitizers.
pub struct Harness {
    interface: Arc<Interface>,
    thunks: Arc<[Thunk]>,
    is_c: bool,
    pub flags: Vec<String>,
    pub units: Vec<String>,
}

/// What the driver's source is made of, for one solution.
struct Parts {
    /// These are compiled as a part of it, so that their types are seen.
    included: Vec<String>,
    declared: Vec<Declaration>,
    /// The thunks that the solution cannot serve.
    lacking: BTreeSet<usize>,
}

/// They are the same for every solution.
pub fn shared_files() -> [SourceFile; 2] {
    [(RUNTIME, include_str!("runtime.c")), (GUARD, include_str!("guard.cpp"))]
        .map(|(path, text)| {
            SourceFile::new(path, [include_str!("runtime.h"), text].concat())
        })
}

impl Harness {
    /// A thunk that does not compile or link is made to say what is missing.
    pub fn build(
        folder: &BuildFolder,
        solution: &Solution,
        task: &Task,
        interface: &Interface,
        flags: &[String],
    ) -> Result<(Product, Harness)> {
        let included = included(solution, interface);
        let has = |test: fn(&BuildFolder, &str) -> bool| {
            solution
                .files
                .iter()
                .any(|it| it.is_unit() && test(folder, &it.path))
        };
        let is_c = folder.is_c(&included[0])
            || has(BuildFolder::is_c) && !has(|folder, it| !folder.is_c(it));
        let steps =
            translate(interface, is_c, Vec::new(), &interface.statements)
                .map_err(ProcessError::BadTest)?;
        let is_of_verdict = |flag: &&String| {
            flag.starts_with("-W") && !flag.starts_with("-Wl,")
                || flag.contains("pedantic")
        };
        let flags = flags
            .iter()
            .filter(|it| !is_of_verdict(it))
            .cloned()
            .chain(FLAGS.map(String::from))
            .collect();
        let mut harness = Harness {
            interface: interface.clone().into(),
            thunks: steps.thunks.into(),
            is_c,
            flags,
            units: Vec::new(),
        };
        let files = solution.files.iter().chain(task.provided).collect_vec();
        let mut parts = Parts {
            included,
            declared: (&C as &dyn Language).declarations(&files),
            lacking: BTreeSet::new(),
        };
        parts.lacking = harness.undefined(&parts.declared, &files);
        let apart = |path: &&String| !parts.included.contains(path);
        let provided =
            task.provided.iter().filter(|it| it.is_unit()).map(|it| &it.path);
        let own = solution.units.iter().filter(apart).chain(provided).cloned();
        let others = own
            .chain([RUNTIME.into()])
            .chain((!is_c).then(|| GUARD.into()))
            .collect_vec();
        let spares =
            solution.spares.iter().filter(apart).cloned().collect_vec();
        loop {
            let name = format!(
                ".driver{}.{}",
                parts.lacking.len(),
                if is_c { "c" } else { "cpp" }
            );
            folder.add(&name, &harness.source(&parts))?;
            let mut product = folder.build(
                &harness.flags,
                &[&[name], &others[..]].concat(),
                &spares,
            )?;
            let known = parts.lacking.len();
            parts.lacking.extend(
                blamed(&product.log).filter(|_| product.program.is_none()),
            );
            if parts.lacking.len() == known {
                harness.units.clone_from(&product.units);
                product.units = parts
                    .included
                    .into_iter()
                    .chain(product.units)
                    .filter(|it| !it.starts_with('.'))
                    .collect();
                return Ok((product, harness));
            }
        }
    }

    /// The library may have a function of the same name, such as `abs`.
    fn undefined(
        &self,
        declared: &[Declaration],
        files: &[&SourceFile],
    ) -> BTreeSet<usize> {
        let is_free = |own: &&Declaration| {
            own.function().is_some_and(|it| {
                it.owner().is_empty() && !it.result.is_empty()
            })
        };
        let wanted = self
            .interface
            .declarations
            .iter()
            .filter(is_free)
            .map(Declaration::name)
            .collect_vec();
        let is_defined = |name: &str| {
            let is_misread = |file: &&SourceFile| {
                file.text.contains(name)
                    && GRAMMAR.parse(file).root().has_error()
            };
            declared
                .iter()
                .filter_map(Declaration::function)
                .any(|it| it.is_defined && simple_name(&it.name) == name)
                || files.iter().any(is_misread)
        };
        let is_lacking = |thunk: &Thunk| {
            let Thunk::Call(it) = thunk else { return false };
            wanted.contains(&&it.name[..])
                && !it.name.starts_with("operator")
                && !is_defined(&it.name)
        };
        self.thunks.iter().positions(is_lacking).collect()
    }

    fn source(&self, parts: &Parts) -> String {
        let defined = parts
            .declared
            .iter()
            .filter(|it| it.function().is_some_and(|it| it.is_defined))
            .join("\t");
        let record = |nth: usize| {
            parts
                .lacking
                .contains(&nth)
                .then(|| format!("m\t{}\t{defined}", self.thunks[nth].name()))
        };
        let types = Types {
            declarations: &self.interface.declarations,
            is_c: self.is_c,
        };
        thunks::source(&self.thunks, types, &parts.included, &record)
    }

    pub fn driver(&self, path: &Path) -> Driver {
        let (interface, thunks, is_c) =
            (self.interface.clone(), self.thunks.clone(), self.is_c);
        let translation = move |statements: &[String]| {
            let steps =
                translate(&interface, is_c, thunks.to_vec(), statements)?;
            match steps.thunks.get(thunks.len()) {
                Some(new) => Err(format!(
                    "no recorded test uses `{}` in this way",
                    new.name()
                )),
                None if steps.is_too_long() => {
                    Err("it has too many values".into())
                }
                None => Ok(steps.text),
            }
        };
        Driver {
            serves: false,
            readable: sandbox::for_executable(path),
            translation: Arc::new(translation),
            ..Driver::new(path.into(), &[])
        }
    }
}

/// A header is left out if one of the others includes it anyway.
fn included(solution: &Solution, interface: &Interface) -> Vec<String> {
    let paths = solution
        .units
        .iter()
        .chain(&solution.spares)
        .filter_map(|it| solution.file(it));
    let files = defining(
        paths.chain(solution.files.iter().filter(|it| !it.is_unit())).unique(),
        interface,
    );
    let mut so_far = Solution { units: Vec::new(), ..solution.clone() };
    for file in files {
        if !so_far.own_files().contains(&file) {
            so_far.units.push(file.path.clone());
        }
    }
    so_far.units
}

/// The thunks that the compiler or the linker has an error in.
fn blamed(log: &str) -> impl Iterator<Item = usize> {
    const SIGNS: [&str; 4] =
        [" error: ", "required from", "in function `", "undefined reference"];
    let errors =
        log.lines().filter(|line| SIGNS.iter().any(|it| line.contains(it)));
    errors.filter_map(|line| {
        line.split_once(MARK)?
            .1
            .split(|it: char| !it.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    })
}

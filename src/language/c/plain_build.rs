//! The build that decides whether a solution builds.

use super::build_folder::{BuildFolder, FUNCTION_TESTS, Product};
use super::prelude::Purpose;
use super::sanitizers;
use crate::language::build::{Build, Rebuilds};
use crate::language::error::Result;
use crate::language::messages::BuildRemark;
use crate::language::sanitizers::{Proof, Sanitized};
use crate::language::{Solution, Task};
use crate::process::program::{Program, Trust};

/// How it was built, so that other builds can start from there.
struct Built {
    folder: BuildFolder,
    flags: Vec<String>,
    units: Vec<String>,
    /// The teacher's among those.
    provided: Vec<String>,
}

pub fn build(solution: &Solution, task: &Task, trust: Trust) -> Result<Build> {
    let settings = task.settings;
    let build_folder = BuildFolder::new(solution, task, trust)?;
    let provided = task.provided.iter().filter(|file| file.is_unit());
    let provided = Vec::from_iter(provided.map(|file| file.path.clone()));
    let units = [&solution.units[..], &provided].concat();
    let attempt = |flags| build_folder.build(flags, &units, &solution.spares);
    let (mut flags, mut product) = (&settings.flags, attempt(&settings.flags)?);
    let mut notes = Vec::new();
    if product.program.is_none()
        && let Some(fallback) = &settings.fallback_flags
        && let second @ Product { program: Some(_), .. } = attempt(fallback)?
    {
        let (first, then) = (flags.join(" "), fallback.join(" "));
        notes.push(
            BuildRemark::FallbackFlags { used: &then, first: &first }.into(),
        );
        (flags, product) = (fallback, second);
    }
    let Product { program, log, units } = product;
    let program = program.map(|path| build_folder.program(&path));
    let built = Built {
        folder: build_folder,
        flags: flags.clone(),
        units: units.clone(),
        provided,
    };
    Ok(Build {
        units,
        notes,
        rebuilds: Some(Box::new(built)),
        ..Build::new(program, log, solution)
    })
}

impl Rebuilds for Built {
    fn sanitized(&self) -> Result<(Option<Sanitized>, Proof)> {
        sanitizers::build(&self.folder, &self.flags, &self.units)
    }

    fn function_tests(&self) -> Result<Option<Program>> {
        let mut units = self.units.clone();
        units.retain(|unit| !self.provided.contains(unit));
        units.push(FUNCTION_TESTS.to_owned());
        let product = self.folder.link(&self.flags, &units, Purpose::Study)?;
        Ok(product.program.map(|path| self.folder.program(&path)))
    }
}

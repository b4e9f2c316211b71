//! The build that decides whether a solution builds.

use std::path::PathBuf;

use super::build_folder::{BuildFolder, FUNCTION_TESTS, Product};
use super::calls::Harness;
use super::prelude::Purpose;
use super::{is_unit, sanitizers};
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
    harness: Option<Harness>,
    /// Whether it is a program too, or only a driver.
    has_main: bool,
}

pub fn build(solution: &Solution, task: &Task, trust: Trust) -> Result<Build> {
    let settings = task.settings;
    let build_folder = BuildFolder::new(solution, task, trust)?;
    let provided = task.provided.iter().filter(|file| file.is_unit());
    let provided = Vec::from_iter(provided.map(|file| file.path.clone()));
    let units = [&solution.units[..], &provided].concat();
    let attempt =
        |flags| attempt(&build_folder, solution, task, (flags, &units));
    let (mut flags, mut product) = (&settings.flags, attempt(&settings.flags)?);
    let mut notes = Vec::new();
    if product.0.program.is_none()
        && let Some(fallback) = &settings.fallback_flags
        && let second @ (Product { program: Some(_), .. }, _) =
            attempt(fallback)?
    {
        let (first, then) = (flags.join(" "), fallback.join(" "));
        notes.push(
            BuildRemark::FallbackFlags { used: &then, first: &first }.into(),
        );
        (flags, product) = (fallback, second);
    }
    let (Product { program, log, units }, driver) = product;
    let drivers = Vec::from_iter(
        driver.iter().map(|(harness, path)| harness.driver(path)),
    );
    let program =
        program.map(|path| build_folder.program(&path).with_drivers(drivers));
    let built = Built {
        folder: build_folder,
        flags: flags.clone(),
        units: units.clone(),
        provided,
        harness: driver.map(|it| it.0),
        has_main: task.needs_main,
    };
    Ok(Build {
        units,
        notes,
        rebuilds: Some(Box::new(built)),
        ..Build::new(program, log, solution)
    })
}

/// Also returns any driver. Where no test needs a `main`, that is the program.
fn attempt(
    folder: &BuildFolder,
    solution: &Solution,
    task: &Task,
    (flags, units): (&[String], &[String]),
) -> Result<(Product, Option<(Harness, PathBuf)>)> {
    let as_program = || folder.build(flags, units, &solution.spares);
    let Some(interface) = task.interface else {
        return Ok((as_program()?, None));
    };
    let alone = || match task.needs_main {
        true => as_program().map(|it| (it.program.is_some(), it)),
        false => {
            let units =
                Vec::from_iter(units.iter().filter(|it| is_unit(it)).cloned());
            folder.check(flags, &units).map(|(is_ok, log)| {
                (is_ok, Product { program: None, log, units })
            })
        }
    };
    let (alone, driven) = rayon::join(alone, || {
        Harness::build(folder, solution, task, interface, flags)
    });
    let ((is_ok, mut product), (driven, harness)) = (alone?, driven?);
    let Some(path) = driven.program.filter(|_| is_ok) else {
        product.log += if is_ok { &driven.log } else { "" };
        return Ok((Product { program: None, ..product }, None));
    };
    if !task.needs_main {
        (product.program, product.units) = (Some(path.clone()), driven.units);
    }
    Ok((product, Some((harness, path))))
}

impl Rebuilds for Built {
    fn sanitized(&self) -> Result<(Option<Sanitized>, Proof)> {
        let build =
            |flags, units| sanitizers::build(&self.folder, flags, units);
        let Some(harness) = &self.harness else {
            return build(&self.flags, &self.units);
        };
        let (driven, proof) = build(&harness.flags, &harness.units)?;
        let driver = driven
            .as_ref()
            .and_then(|it| it.program.bare_executable())
            .map(|path| harness.driver(path));
        let own = if self.has_main {
            build(&self.flags, &self.units)?.0
        } else {
            driven
        };
        let with_driver = |(own, driver): (Sanitized, _)| Sanitized {
            program: own.program.with_drivers(vec![driver]),
            ..own
        };
        Ok((own.zip(driver).map(with_driver), proof))
    }

    fn function_tests(&self) -> Result<Option<Program>> {
        let mut units = self.units.clone();
        units.retain(|unit| !self.provided.contains(unit));
        units.push(FUNCTION_TESTS.to_owned());
        let product = self.folder.link(&self.flags, &units, Purpose::Study)?;
        Ok(product.program.map(|path| self.folder.program(&path)))
    }
}

//! The build that decides whether a solution builds.

use super::{BuildFolder, Product};
use crate::assignment::Assignment;
use crate::language::Solution;
use crate::language::build::Build;
use crate::language::error::Result;
use crate::language::messages::BuildRemark;
use crate::process::program::Trust;

pub fn build(
    solution: &Solution,
    assignment: &Assignment,
    trust: Trust,
) -> Result<Build> {
    let settings = &assignment.config.build;
    let build_folder = BuildFolder::new(solution, assignment, trust)?;
    let provided =
        assignment.provided.iter().filter(|it| it.is_unit()).map(|it| &it.path);
    let units: Vec<String> =
        solution.units.iter().chain(provided).cloned().collect();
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
    let program = program.map(|it| build_folder.program(&it));
    Ok(Build {
        units,
        notes,
        build_folder: Some((build_folder, flags.clone())),
        ..Build::new(program, log, solution)
    })
}

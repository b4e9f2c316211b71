//! Builds a solution in a folder of its own.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempDir;

use super::compiler::{Compiler, Step};
use super::names;
use super::solution::Solution;
use crate::assignment::Assignment;
use crate::error::Result;
use crate::program::Trust;
use crate::scratch::{self, ScratchError};
use crate::text::{count, shorten};
use crate::upload;

/// More than any solution has; the rest are other exercises.
const MOST_SPARES: usize = 20;
/// Uploads never hold a hidden name, so this clashes with none of theirs.
const PROGRAM: &str = ".program.exe";

pub enum Built {
    Program { path: PathBuf, notes: Vec<String>, _folder: TempDir },
    Refused { summary: String, log: String },
}

struct Builder<'a> {
    compiler: &'a Compiler,
    folder: &'a Path,
    flags: &'a [String],
    includes: Vec<String>,
}

pub fn build(
    solution: &Solution,
    assignment: &Assignment,
    trust: Trust,
) -> Result<Built> {
    let settings = &assignment.config.build;
    let compiler = Compiler::find(&settings.compiler, trust)?;
    let folder = scratch::folder()?;
    lay_out(folder.path(), solution, assignment).map_err(ScratchError)?;
    let provided = assignment.provided.iter().map(|it| it.name.clone());
    let units: Vec<String> = solution
        .units
        .iter()
        .cloned()
        .chain(provided.filter(|it| upload::is_unit(it)))
        .collect();
    let attempt = |flags| {
        let includes = includes(solution);
        Builder { compiler: &compiler, folder: folder.path(), flags, includes }
            .build(&units, &solution.spares)
    };
    let mut notes = Vec::new();
    let mut step = attempt(&settings.flags)?;
    if let Some(flags) =
        settings.fallback_flags.as_ref().filter(|_| !step.is_ok)
    {
        let second = attempt(flags)?;
        if second.is_ok {
            let (first, then) = (settings.flags.join(" "), flags.join(" "));
            notes.push(format!(
                "Built with `{then}`, since it does not build with `{first}`."
            ));
            step = second;
        }
    }
    if !step.is_ok {
        compiler.prove(&settings.flags)?;
        return Ok(Built::Refused {
            summary: refusal(solution, &step.log),
            log: step.log,
        });
    }
    notes.extend(warnings(&step.log));
    std::fs::set_permissions(
        folder.path().join(PROGRAM),
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    )
    .unwrap();
    Ok(Built::Program {
        path: folder.path().join(PROGRAM),
        notes,
        _folder: folder,
    })
}

fn lay_out(
    folder: &Path,
    solution: &Solution,
    assignment: &Assignment,
) -> io::Result<()> {
    let own = solution.files.iter().map(|it| (&it.path[..], &it.text[..]));
    let provided =
        assignment.provided.iter().map(|it| (&it.name[..], &it.text[..]));
    let files: Vec<(&str, &str)> = own.chain(provided).collect();
    for (path, text) in &files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    // A header that was renamed on the way, or is included in another letter
    // case as Windows allows, gets a stand-in under the name that is used.
    let name_of =
        |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    for wanted in files.iter().flat_map(|(_, text)| names::included(text)) {
        let fits = files.iter().filter_map(|(path, _)| {
            Some((names::fit(&name_of(path), wanted)?, path))
        });
        if let Some((names::Fit::OtherCase | names::Fit::Renamed, path)) =
            fits.min()
            && !folder.join(wanted).exists()
        {
            fs::write(folder.join(wanted), format!("#include \"{path}\"\n"))?;
        }
    }
    Ok(())
}

fn includes(solution: &Solution) -> Vec<String> {
    const MOST_FOLDERS: usize = 50;
    let headers = solution.files.iter().filter(|it| !it.is_unit());
    let folders: BTreeSet<&str> =
        headers.map(|it| it.folder()).chain([""]).collect();
    folders.iter().take(MOST_FOLDERS).map(|it| format!("-I./{it}")).collect()
}

impl Builder<'_> {
    fn build(&self, units: &[String], spares: &[String]) -> Result<Step> {
        let compiled = self.compile(units, "unit")?;
        let log: String =
            compiled.iter().map(|(_, step)| &step.log[..]).collect();
        if compiled.iter().any(|(_, step)| !step.is_ok) {
            return Ok(Step { is_ok: false, log });
        }
        let objects: Vec<String> =
            compiled.into_iter().map(|it| it.0).collect();
        let mut linked = self.link(&objects)?;
        if !linked.is_ok && !spares.is_empty() {
            linked = self.link_with_spares(objects, spares, linked)?;
        }
        Ok(Step { is_ok: linked.is_ok, log: log + &linked.log })
    }

    /// Adds each spare that compiles and defines nothing a second time.
    fn link_with_spares(
        &self,
        mut objects: Vec<String>,
        spares: &[String],
        mut last: Step,
    ) -> Result<Step> {
        let mut log = String::new();
        for (object, step) in
            self.compile(&spares[..spares.len().min(MOST_SPARES)], "spare")?
        {
            if !step.is_ok {
                last.log.insert_str(0, &step.log);
                continue;
            }
            objects.push(object);
            let linked = self.link(&objects)?;
            if linked.log.contains("multiple definition")
                || linked.log.contains("duplicate symbol")
            {
                objects.pop();
                continue;
            }
            log += &step.log;
            if linked.is_ok {
                return Ok(Step { is_ok: true, log: log + &linked.log });
            }
        }
        Ok(last)
    }

    fn compile(
        &self,
        sources: &[String],
        kind: &str,
    ) -> Result<Vec<(String, Step)>> {
        let compile = |(index, source): (usize, &String)| {
            let object = format!(".{kind}{index}.o");
            // A file's name must not be taken for an option.
            let source = match source.starts_with(['-', '@']) {
                true => format!("./{source}"),
                false => source.clone(),
            };
            let rest =
                ["-c", "-x", "c++", &source, "-o", &object].map(String::from);
            let arguments = [self.flags, &self.includes, &rest].concat();
            Ok((object, self.compiler.run(self.folder, &arguments)?))
        };
        sources.par_iter().enumerate().map(compile).collect()
    }

    fn link(&self, objects: &[String]) -> Result<Step> {
        let output = ["-o", PROGRAM].map(String::from);
        self.compiler.run(self.folder, &[objects, self.flags, &output].concat())
    }
}

fn refusal(solution: &Solution, log: &str) -> String {
    const MARKS: [&str; 3] =
        ["error: ", "undefined reference", "multiple definition"];
    let is_empty = |it: &&upload::SourceFile| {
        solution.units.contains(&it.path) && it.text.trim().is_empty()
    };
    if let Some(file) = solution.files.iter().find(is_empty) {
        return format!(
            "Does not build: {} is empty.",
            crate::text::escape_line(&file.path)
        );
    }
    let first = log.lines().find_map(|line| {
        let at = MARKS.iter().position(|mark| line.contains(mark))?;
        // The linker's line starts with an address that means nothing here.
        Some(if at == 0 { line } else { &line[line.find(MARKS[at])?..] })
    });
    format!(
        "Does not build: {}",
        shorten(first.unwrap_or("see the compiler's output."), 200)
    )
}

fn warnings(log: &str) -> Option<String> {
    let warnings: BTreeSet<&str> =
        log.lines().filter(|it| it.contains(": warning: ")).collect();
    let first = shorten(log.lines().find(|it| warnings.contains(it))?, 200);
    Some(format!(
        "The compiler gave {}. The first: {first}",
        count(warnings.len(), "warning")
    ))
}

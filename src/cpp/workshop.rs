//! Compiles and links one solution, in as many ways as are asked for.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use tempfile::TempDir;

use super::compiler::{Compiler, Step};
use super::layout::lay_out;
use super::solution::Solution;
use crate::assignment::Assignment;
use crate::error::Result;
use crate::program::Trust;
use crate::scratch::{self, ScratchError};

/// More than any solution has; the rest are other exercises.
const MOST_SPARES: usize = 20;

pub struct Workshop {
    pub compiler: Compiler,
    pub trust: Trust,
    folder: TempDir,
    includes: Vec<String>,
    /// By flags and source, so that nothing is compiled twice.
    objects: Mutex<HashMap<Vec<String>, Object>>,
    outputs: AtomicUsize,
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

impl Workshop {
    pub fn new(
        solution: &Solution,
        assignment: &Assignment,
        trust: Trust,
    ) -> Result<Workshop> {
        let folder = scratch::folder()?;
        Ok(Workshop {
            compiler: Compiler::find(&assignment.config.build.compiler, trust)?,
            trust,
            includes: lay_out(folder.path(), solution, assignment)
                .map_err(ScratchError)?,
            folder,
            objects: Mutex::default(),
            outputs: AtomicUsize::new(0),
        })
    }

    /// Adds a source of ours, and returns its name.
    pub fn add_source(&self, text: &str) -> Result<String> {
        let name = self.new_name("cpp");
        fs::write(self.folder.path().join(&name), text)
            .map_err(ScratchError)?;
        Ok(name)
    }

    /// Builds the units. A spare goes in if they do not link without, and it
    /// compiles and defines nothing a second time.
    pub fn build(
        &self,
        flags: &[String],
        units: &[String],
        spares: &[String],
    ) -> Result<Product> {
        let mut product = self.link(flags, units)?;
        let is_incomplete = ["undefined reference", "Undefined symbols"]
            .iter()
            .any(|it| product.log.contains(it));
        let spares = if is_incomplete {
            &spares[..spares.len().min(MOST_SPARES)]
        } else {
            &[]
        };
        let mut errors = String::new();
        for (spare, object) in spares.iter().zip(self.compile(flags, spares)?) {
            if product.program.is_some() {
                break;
            } else if !object.step.is_ok {
                errors += &object.step.log;
                continue;
            }
            let more = self.link(
                flags,
                &[&product.units[..], std::slice::from_ref(spare)].concat(),
            )?;
            if !["multiple definition", "duplicate symbol"]
                .iter()
                .any(|it| more.log.contains(it))
            {
                product = more;
            }
        }
        if product.program.is_none() {
            product.log.insert_str(0, &errors);
        }
        Ok(product)
    }

    fn link(&self, flags: &[String], units: &[String]) -> Result<Product> {
        let objects = self.compile(flags, units)?;
        let log = objects.iter().map(|it| &it.step.log[..]).collect();
        let mut product = Product { program: None, log, units: units.to_vec() };
        if objects.iter().all(|it| it.step.is_ok) {
            let name = self.new_name("exe");
            let files = objects.into_iter().map(|it| it.file);
            let arguments: Vec<_> = files
                .chain(flags.iter().cloned())
                .chain(["-o".into(), name.clone()])
                .collect();
            let step = self.compiler.run(self.folder.path(), &arguments)?;
            product.log += &step.log;
            if step.is_ok {
                product.program =
                    Some(made_executable(&self.folder.path().join(name))?);
            }
        }
        Ok(product)
    }

    fn compile(
        &self,
        flags: &[String],
        sources: &[String],
    ) -> Result<Vec<Object>> {
        let known =
            || self.objects.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |source: &String| {
            // A file's name must not be taken for an option.
            let dot = if source.starts_with(['-', '@']) { "./" } else { "" };
            let source = ["-c", "-x", "c++", &format!("{dot}{source}")]
                .map(String::from);
            let key = [flags, &self.includes, &source].concat();
            if let Some(object) = known().get(&key) {
                return Ok(object.clone());
            }
            let file = self.new_name("o");
            let arguments = [&key[..], &["-o".into(), file.clone()]].concat();
            let object = Object {
                file,
                step: self.compiler.run(self.folder.path(), &arguments)?,
            };
            known().insert(key, object.clone());
            Ok(object)
        };
        sources.par_iter().map(compile).collect()
    }

    /// Uploads never hold a hidden name, so this clashes with none of theirs.
    fn new_name(&self, extension: &str) -> String {
        format!(".{}.{extension}", self.outputs.fetch_add(1, Ordering::Relaxed))
    }
}

/// In the sandbox, the linker cannot change a file's mode.
pub fn made_executable(path: &Path) -> Result<PathBuf, ScratchError> {
    #[cfg(unix)]
    fs::set_permissions(
        path,
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    )?;
    Ok(path.to_owned())
}

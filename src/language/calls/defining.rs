//! Finds the files that have an assignment's functions and classes, whatever
//! they are called.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Declaration, Interface, simple_name};
use crate::language::Task;
use crate::language::choice::only;
use crate::upload::names::{fits_name, has_download_mark, is_aside, is_test};
use crate::upload::{SourceFile, UploadError};

impl Interface {
    /// The names in the calls that a solution must define at its top.
    pub fn names(&self) -> BTreeSet<&str> {
        let all = &self.declarations;
        let is_named = |name: &&str| {
            self.statements
                .iter()
                .any(|it| super::words_in(it).any(|it| it == *name))
        };
        let top = all.iter().filter(|own| !own.is_method(all));
        top.map(|own| simple_name(own.name())).filter(is_named).collect()
    }

    /// Those of them that the file defines.
    pub fn names_in(&self, file: &SourceFile) -> BTreeSet<&str> {
        let mut names = self.names();
        names.retain(|name| file.text.contains(name));
        if !names.is_empty() {
            let own = self.language.declarations(&[file]);
            let is_defined = |it: &&Declaration| {
                it.function().is_none_or(|it| it.is_defined)
            };
            let own = own
                .iter()
                .filter(is_defined)
                .map(|it| simple_name(it.name()))
                .collect_vec();
            names.retain(|name| own.contains(name));
        }
        names
    }
}

/// Where no test starts the solution, this stands in for its main file. It
/// defines most, of those with the likeliest names.
pub fn likeliest<'a>(
    files: &[&'a SourceFile],
    task: &Task,
) -> Result<Option<&'a SourceFile>, UploadError> {
    let Some(interface) = task.interface.filter(|_| !task.needs_main) else {
        return Ok(None);
    };
    let ranked = files.iter().map(|&file| (interface.names_in(file), file));
    let found = ranked.filter(|(names, _)| !names.is_empty());
    let best = found
        .max_set_by_key(|(names, file)| (standing(file, task), names.len()));
    // Files that define different things are parts of one solution.
    let versions =
        best.iter().filter(|(names, _)| !names.is_disjoint(&best[0].0));
    let versions = versions.map(|&(_, file)| file).collect_vec();
    only(
        versions
            .into_iter()
            .min_set_by_key(|file| has_download_mark(file.name())),
        |file| file,
    )
}

fn standing(file: &SourceFile, task: &Task) -> (bool, bool, bool, bool) {
    let reference = task.reference_file.and_then(|it| it.rsplit('/').next());
    let mut names = task.wanted.iter().map(String::as_str).chain(reference);
    (
        names.clone().any(|name| file.name() == name),
        names.any(|name| fits_name(file.name(), name)),
        !is_test(&file.path),
        !is_aside(file.folder()),
    )
}

/// Enough of the files to define all that they can. The earlier ones win, and
/// the first is always among them.
pub fn defining<'a>(
    files: impl IntoIterator<Item = &'a SourceFile>,
    interface: &Interface,
) -> Vec<&'a SourceFile> {
    let mut files = files.into_iter().collect_vec();
    if files.len() > 1 {
        let (mut known, first) = (BTreeSet::new(), files[0]);
        files.retain(|&file| {
            let own = interface.names_in(file);
            let is_new = own.is_disjoint(&known)
                && !own.is_empty()
                && !is_test(&file.path);
            let is_kept = is_new || file == first;
            known.extend(own.into_iter().filter(|_| is_kept));
            is_kept
        });
    }
    files
}

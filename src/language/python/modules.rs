//! Follows the imports between the files of an upload.

use super::imports::imports;
use crate::language::choice::{Preference, narrowed, only};
use crate::upload::names::{fits_name, is_aside, is_test, upwards};
use crate::upload::{SourceFile, UploadError};

/// Files that belong to a project, but never are its program.
const HOUSEKEEPING: [&str; 3] = ["__init__.py", "setup.py", "conftest.py"];

pub struct Modules<'a> {
    all: Vec<Module<'a>>,
    sets_own_path: bool,
}

struct Module<'a> {
    file: &'a SourceFile,
    imports: Vec<Wanted>,
    /// Whether it calls anything outside its functions and classes.
    does_something: bool,
}

/// What an import asks for.
struct Wanted {
    dots: usize,
    path: Vec<String>,
}

/// What a program is made of.
pub struct Reached<'a> {
    /// The main one first.
    pub files: Vec<&'a SourceFile>,
    /// The folder from which all of their imports can be found.
    pub root: &'a str,
}

pub fn has_relative_import(file: &SourceFile) -> bool {
    Module::read(file).imports.iter().any(|import| import.dots > 0)
}

pub fn is_program(file: &SourceFile) -> bool {
    !HOUSEKEEPING.contains(&file.name()) && Module::read(file).does_something
}

/// The paths that its imports may lead to: `a.py` and `a/b.py` for `a.b`.
pub(super) fn imported_files(file: &SourceFile) -> Vec<String> {
    let along = |Wanted { path, .. }| {
        (1..=path.len()).map(move |length| path[..length].join("/") + ".py")
    };
    Module::read(file).imports.into_iter().flat_map(along).collect()
}

impl<'a> Module<'a> {
    fn read(file: &'a SourceFile) -> Module<'a> {
        let parsed = super::GRAMMAR.parse(file);
        let found = imports(&parsed.root().descendants());
        let wanted = found.iter().map(|import| Wanted {
            dots: import.dots,
            path: import.path.iter().map(|&part| part.into()).collect(),
        });
        let top = parsed.root().children().into_iter();
        let mut run = top
            .filter(|statement| !statement.kind().ends_with("_definition"))
            .flat_map(|statement| statement.descendants());
        Module {
            file,
            imports: wanted.collect(),
            does_something: run.any(|node| node.is("call")),
        }
    }
}

impl<'a> Modules<'a> {
    pub fn new(files: &[&'a SourceFile]) -> Modules<'a> {
        Modules {
            all: files.iter().map(|file| Module::read(file)).collect(),
            sets_own_path: files
                .iter()
                .any(|file| file.text.contains("sys.path")),
        }
    }

    /// The file with the name that was asked for, else the only one that no
    /// other imports.
    pub fn main(
        &self,
        name: &str,
    ) -> Result<Option<&'a SourceFile>, UploadError> {
        // A test imports the program, and so would pass for the main file.
        let is_no_test: Preference<Module> =
            &|module| !is_test(&module.file.path) || module.file.name() == name;
        let modules = narrowed(self.all.iter().collect(), &[is_no_test]);
        let imported: Vec<&str> = (modules.iter())
            .filter(|module| module.file.name() != "__init__.py")
            .flat_map(|module| self.imported_by(module, module.file.folder()))
            .map(|(_, module)| &module.file.path[..])
            .collect();
        let preferences: [Preference<Module>; 8] = [
            &|module| module.file.name() == name,
            &|module| fits_name(module.file.name(), name),
            &|module| module.file.name() == "__main__.py",
            &|module| !HOUSEKEEPING.contains(&module.file.name()),
            &|module| !imported.contains(&&module.file.path[..]),
            &|module| !module.file.text.trim().is_empty(),
            &|module| module.does_something,
            &|module| !is_aside(module.file.folder()),
        ];
        let main = only(narrowed(modules, &preferences), |module| module.file)?;
        Ok(main.map(|module| module.file))
    }

    /// The main file and all that it imports: an old attempt beside it may be
    /// broken at no cost.
    pub fn reached_from(&self, main: &'a SourceFile) -> Reached<'a> {
        let mut modules = Vec::from_iter(self.at(&main.path));
        let (mut root, mut next) = (main.folder(), 0);
        while let Some(&module) = modules.get(next) {
            for (from, other) in self.imported_by(module, main.folder()) {
                root = if from.len() < root.len() { from } else { root };
                let path = &other.file.path;
                if modules.iter().all(|known| known.file.path != *path) {
                    modules.push(other);
                }
            }
            next += 1;
        }
        let files = modules.iter().map(|module| module.file).collect();
        Reached { files, root }
    }

    /// Each with the folder from which Python must look to find it.
    fn imported_by(
        &self,
        module: &Module<'a>,
        start: &'a str,
    ) -> Vec<(&'a str, &Module<'a>)> {
        let mut all = Vec::new();
        for wanted in &module.imports {
            let (from, found) = self.look_for(wanted, module.file, start);
            all.extend(found.into_iter().map(|other| (from, other)));
        }
        all.retain(|(_, other)| other.file.path != module.file.path);
        all
    }

    fn look_for(
        &self,
        wanted: &Wanted,
        importer: &'a SourceFile,
        start: &'a str,
    ) -> (&'a str, Vec<&Module<'a>>) {
        if let Some(levels) = wanted.dots.checked_sub(1) {
            let mut above = upwards(importer.folder()).skip(levels);
            let package = above.next().unwrap_or_default();
            let mut found = self.along(package, &wanted.path);
            found.extend(self.at(&format!("{package}__init__.py")));
            return (above.next().unwrap_or_default(), found);
        }
        // An editor finds packages from the top of the project too. A lone
        // file up there is likelier to be another exercise.
        for folder in upwards(start) {
            let mut found = self.along(folder, &wanted.path);
            found.retain(|module| {
                folder == start || module.file.folder() != folder
            });
            if !found.is_empty() {
                return (folder, found);
            }
        }
        // Some file may have told Python to look anywhere.
        let name =
            format!("{}.py", wanted.path.first().map_or("", String::as_str));
        let mut others = self.all.iter().filter(|_| self.sets_own_path);
        let Some(found) = others.find(|module| module.file.name() == name)
        else {
            return (start, Vec::new());
        };
        let shared =
            upwards(start).find(|folder| found.file.path.starts_with(folder));
        (shared.unwrap_or_default(), vec![found])
    }

    /// `a.py` or `a/__init__.py`, then `a/b.py` and so on.
    fn along(&self, folder: &str, path: &[String]) -> Vec<&Module<'a>> {
        let starts = (1..=path.len()).map(|length| path[..length].join("/"));
        let found = starts.filter_map(|start| {
            self.at(&format!("{folder}{start}/__init__.py"))
                .or_else(|| self.at(&format!("{folder}{start}.py")))
        });
        found.collect()
    }

    fn at(&self, path: &str) -> Option<&Module<'a>> {
        self.all.iter().find(|module| module.file.path == path)
    }
}

//! What is asked of all the languages together.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::error::Result;
use super::unit_tests::Runner;
use super::{LANGUAGES, Lack, Language, OTHER};
use crate::process::program::Program;
use crate::process::{Runtime, Runtimes};
use crate::support::files::is_script;
use crate::upload::SourceFile;
use crate::upload::{SourceKind, Sources, Upload};

/// By the file's ending.
pub fn of_file(name: &str) -> &'static dyn Language {
    let mut all = LANGUAGES.iter().copied();
    all.find(|language| language.has_file(name)).unwrap_or(OTHER)
}

/// That of the file that was named, or else of most of the upload. A project
/// may come with a script that tests it.
pub fn of_upload(upload: &Upload) -> &'static dyn Language {
    let all = LANGUAGES.iter().copied();
    match &upload.chosen {
        Some(name) => of_file(name),
        None => all
            .max_by_key(|language| language.share_of(upload))
            .unwrap_or(OTHER),
    }
}

/// As a sentence lists them, with `and` or `or` before the last.
pub fn names(conjunction: &str) -> String {
    let toolchains =
        LANGUAGES.iter().flat_map(|language| language.toolchains());
    let mut names = Vec::from_iter(toolchains.map(|toolchain| toolchain.name));
    let last = names.pop().unwrap_or_default();
    format!("{} {conjunction} {last}", names.join(", "))
}

/// The files of all that need no settings.
pub fn known_sources() -> Sources {
    static KINDS: LazyLock<Vec<&dyn SourceKind>> = LazyLock::new(|| {
        LANGUAGES.iter().map(|&language| language as _).collect()
    });
    Sources { kinds: &KINDS, takes_any_text: false }
}

pub fn runtimes() -> Runtimes {
    static ALL: LazyLock<Vec<&dyn Runtime>> = LazyLock::new(|| {
        let all = LANGUAGES.iter().chain([&OTHER]);
        all.map(|&language| language as _).collect()
    });
    &ALL
}

/// Whether it is a source in a language that courses use. Two copies of such a
/// file may both be built, unlike two copies of data.
pub fn is_code(name: &str) -> bool {
    known_sources().has(name) || OTHER.has_file(name)
}

/// The command that runs a source file which has no `#!` line to name one.
pub fn interpreter_of(path: &Path) -> Option<&'static str> {
    let execution = of_file(&path.to_string_lossy()).execution();
    execution.interpreter().filter(|_| !is_script(path))
}

/// Looks a command up as a shell would, unless some language knows better.
pub fn find_tool(name: &str) -> Result<Option<PathBuf>> {
    let own = LANGUAGES.iter().find_map(|language| language.find_tool(name));
    let in_path = || std::path::absolute(which::which(name).ok()?).ok();
    Ok(own.transpose()?.or_else(in_path))
}

/// A program that was handed in ready to run may be in any language.
pub fn with_server(program: Program) -> Program {
    let all = LANGUAGES.iter();
    all.fold(program, |program, language| language.with_server(program))
}

impl Lack {
    /// A teacher's own commands may start a program in any language.
    pub fn shows_in(self, standard_error: &str) -> bool {
        let mut signs =
            LANGUAGES.iter().flat_map(|language| language.signs_of(self));
        signs.any(|sign| standard_error.contains(sign))
    }
}

/// The one with this name, as a transcript gives it.
pub fn called(name: &str) -> Option<&'static dyn Language> {
    let is_it = |language: &&dyn Language| {
        let mut dialects = language.toolchains().iter().map(|it| it.name);
        language.name() == name
            || dialects.any(|own| own.eq_ignore_ascii_case(name))
    };
    LANGUAGES.iter().copied().find(is_it)
}

/// The language whose unit tests the file has, and what runs them.
pub fn of_tests(
    file: &SourceFile,
) -> Option<(&'static dyn Language, &'static Runner)> {
    LANGUAGES.iter().find_map(|&language| {
        Some((language, (language.unit_tests()?.runner_of)(file)?))
    })
}

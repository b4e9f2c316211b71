//! The kit with which students check their own work.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use minijinja::{Environment, context};

use super::error::{ExportError, Result};
use super::{SheetCopy, file};
use crate::assignment::{Assignment, CONFIG, Exercise, Sheet};
use crate::check::Case;
use crate::report::kit_name;
use crate::support::digest::lasting_digest;
use crate::support::files::DataFile;
use crate::support::text::decode;
use crate::upload::{KIT_FILE, KIT_NOTE, is_compiled};

pub const USUAL_PERCENT_HELD_BACK: u8 = 25;

pub struct Kit {
    pub files: Vec<DataFile>,
    pub tests: usize,
    pub held_back: usize,
}

impl Kit {
    /// `flags` are those that a student's command needs.
    pub fn of(
        mut copy: SheetCopy,
        percent: u8,
        flags: &[String],
    ) -> Result<Kit> {
        let sheet = copy.sheet;
        sheet.for_each(|exercise| {
            refuse_compiled_checker(&exercise.assignment)
        })?;
        let each = sheet.exercises.iter().zip(&mut copy.cases);
        let held_back = each
            .map(|(it, cases)| hold_back(&it.assignment, cases, percent))
            .sum();
        let mut files = copy.files();
        files.push(file(KIT_NOTE, note(sheet, flags)));
        let tests =
            copy.cases.iter().flatten().filter(|case| !case.is_hidden());
        Ok(Kit { files, tests: tests.count(), held_back })
    }
}

fn refuse_compiled_checker(assignment: &Assignment) -> Result<()> {
    match assignment.checker_files.iter().find(|file| is_compiled(&file.bytes))
    {
        Some(file) => Err(ExportError::Usage(format!(
            "`compare.checker` needs the executable `{}`, and a kit has none. \
             Write the checker as a script",
            file.path
        ))),
        None => Ok(()),
    }
}

/// Returns how many it took out. They are chosen by a digest of their names, so
/// that every export holds back the same ones, and of all kinds alike.
fn hold_back(
    assignment: &Assignment,
    cases: &mut Vec<Case>,
    percent: u8,
) -> usize {
    // A student's gridjudge makes all of a game's tests by itself.
    let generated =
        cases.iter().filter(|it| !it.is_recorded() && !assignment.is_game());
    let names = generated
        .map(|case| case.name().to_owned())
        .sorted_by_cached_key(|name| lasting_digest(name));
    let number = (names.len() * usize::from(percent)).div_ceil(100);
    let held: BTreeSet<String> = names.take(number).collect();
    cases.retain(|case| case.is_recorded() || !held.contains(case.name()));
    number
}

fn note(sheet: &Sheet, flags: &[String]) -> String {
    let exercises = sheet.exercises.iter().filter(|it| !it.name.is_alone());
    let checkers = sheet.alone().into_iter().flat_map(|it| &it.checker_files);
    let own = checkers.map(|it| format!("{KIT_FILE} {}", it.path));
    let values = context! {
        own => Vec::from_iter(own),
        name => &sheet.name,
        kit => kit_name(&sheet.name),
        flags => String::from_iter(flags.iter().map(|flag| format!(" {flag}"))),
        asked => Vec::from_iter(exercises.map(Exercise::asked_for)),
    };
    let text =
        Environment::new().render_str(include_str!("files/kit.txt"), values);
    text.expect("the template is fixed, and tested") + "\n"
}

/// A student's page cannot know where they keep the kit, or what its folder is
/// called. So one that is not at `named` is looked for in and beside their own.
pub fn find(named: &Path) -> Option<PathBuf> {
    let wanted = named.to_str().filter(|_| !named.join(CONFIG).exists())?;
    let inside = |folder: &str| {
        let entries =
            Path::new(folder).read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).sorted()
    };
    let is_it = |folder: &PathBuf| {
        folder.join(KIT_NOTE).is_file()
            && name_in(folder).is_some_and(|name| kit_name(&name) == wanted)
    };
    [".".into()].into_iter().chain(inside(".")).chain(inside("..")).find(is_it)
}

fn name_in(kit: &Path) -> Option<String> {
    let settings = decode(&std::fs::read(kit.join(CONFIG)).ok()?);
    let table: toml::Table = settings.parse().ok()?;
    Some(table.get("name")?.as_str()?.to_owned())
}

//! Lints and type-checks the project's code that is not Rust.

mod checks;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use checks::{CHECKS, Check, Scope};
use tools::Tools;

/// The programs in `fixtures` are students' work, and so are data.
const ROOTS: [&str; 3] = ["src", "tests", "xtask"];
const OLDER: &str = "xtask/embedded/older.txt";

pub fn run() -> Result<()> {
    let files = newer(code_files()?, &fs::read_to_string(OLDER)?)?;
    let tools = Tools::install()?;
    let mut failures = 0;
    for check in &CHECKS {
        prove_that_it_can_fail(check, &tools)?;
        let own = files.iter().filter(|file| check.applies_to(file));
        println!("{}: files to check: {}", check.name, own.clone().count());
        for file in own {
            if let Some(said) = (check.complaint)(&tools, ".".as_ref(), file)? {
                eprintln!("{} on {}:\n{said}", check.name, file.display());
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "checks of embedded code that failed: {failures}");
    Ok(())
}

fn code_files() -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for root in ROOTS {
        for entry in WalkDir::new(root).sort_by_file_name() {
            files.push(entry?.into_path());
        }
    }
    files.retain(|file| CHECKS.iter().any(|check| check.applies_to(file)));
    Ok(files)
}

/// The files that are not on the list of older ones.
fn newer(mut files: Vec<PathBuf>, list: &str) -> Result<Vec<PathBuf>> {
    let is_path = |line: &&str| !line.is_empty() && !line.starts_with('#');
    for older in list.lines().filter(is_path) {
        let before = files.len();
        files.retain(|file| file != Path::new(older));
        ensure!(
            files.len() < before,
            "{OLDER} names {older}, which is gone. Take it off the list, or \
             give its new path if it was only moved"
        );
    }
    Ok(files)
}

/// A tool that is set up wrongly would pass every file in silence.
fn prove_that_it_can_fail(check: &Check, tools: &Tools) -> Result<()> {
    let top = tempfile::tempdir()?;
    let folder = match check.scope {
        Scope::AllCode => "tests",
        Scope::Source => "src",
    };
    let file =
        Path::new(folder).join("Faulty").with_extension(check.endings[0]);
    fs::create_dir(top.path().join(folder))?;
    fs::write(top.path().join(&file), check.faulty_code)?;
    let said = (check.complaint)(tools, top.path(), &file)?.unwrap_or_default();
    ensure!(
        said.contains(check.fault),
        "{} does not find {} in `{}`\n{said}",
        check.name,
        check.fault,
        check.faulty_code
    );
    Ok(())
}

#[test]
fn only_listed_files_are_spared_and_each_must_be_there() {
    let files = || vec![PathBuf::from("src/new.js"), "src/old.js".into()];
    let newer = |list| newer(files(), list).map_err(|error| error.to_string());
    assert_eq!(newer("# Why.\n\nsrc/old.js\n"), Ok(vec!["src/new.js".into()]));
    assert!(newer("src/moved.js").unwrap_err().contains("src/moved.js"));
}

#[test]
fn all_code_is_linted_and_only_source_is_type_checked() {
    let names = |file: &str| {
        let own = CHECKS.iter().filter(|check| check.applies_to(file.as_ref()));
        Vec::from_iter(own.map(|check| check.name))
    };
    assert_eq!(names("src/a.py"), ["ruff", "mypy"]);
    assert_eq!(names("tests/a.py"), ["ruff"]);
    assert_eq!(names("xtask/a.mjs"), ["eslint"]);
    assert!(names("src/a.rs").is_empty());
}

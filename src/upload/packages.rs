//! Finds the packages of a Java or Python file that was given alone. The
//! folders around it may be anybody's, so only those that it names are read.

use std::collections::BTreeSet;
use std::path::Path;

use super::{SourceFile, extension};

/// How many of the folders around the file are its own packages.
pub fn depth(file: &SourceFile, folder: &Path) -> usize {
    match &extension(&file.path)[..] {
        "java" => {
            let lines = file.text.lines().map(str::trim_start);
            let package = lines
                .filter_map(|line| line.strip_prefix("package "))
                .find_map(|rest| rest.split(';').next());
            let parts = package.unwrap_or_default().trim().replace('.', "/");
            match !parts.is_empty() && folder.ends_with(&parts) {
                true => parts.split('/').count(),
                false => 0,
            }
        }
        "py" => {
            let is_package = |it: &&Path| it.join("__init__.py").is_file();
            folder.ancestors().take_while(is_package).count()
        }
        _ => 0,
    }
}

/// The words of the files' imports, any of which may be a folder's name.
pub fn imported_words(files: &[SourceFile]) -> BTreeSet<String> {
    let lines = files.iter().flat_map(|file| file.text.lines());
    let imports = lines.map(str::trim_start).filter(|line| {
        line.starts_with("import ") || line.starts_with("from ")
    });
    let words = imports.flat_map(|line| {
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    });
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

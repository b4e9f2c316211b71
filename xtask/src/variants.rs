//! Variants of the example solutions, each a list of edits.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::shell;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// Whether it needs Java or Python, which `quick` does without.
    #[serde(default)]
    pub extended: bool,
    #[serde(default)]
    pub faulty: Vec<Variant>,
    #[serde(default)]
    pub correct: Vec<Variant>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub name: String,
    pub about: String,
    /// If given, exactly the causes that must be reported.
    pub causes: Option<Vec<String>>,
    edits: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    file: String,
    find: String,
    replace: String,
}

impl List {
    pub fn read(path: &Path) -> Result<List> {
        toml::from_str(&fs::read_to_string(path)?)
            .with_context(|| path.display().to_string())
    }
}

impl Variant {
    pub fn write(&self, example: &str, folder: &Path) -> Result<()> {
        for path in
            shell::files(format!("fixtures/examples/{example}/correct"))?
        {
            fs::copy(&path, folder.join(path.file_name().unwrap_or_default()))?;
        }
        for Edit { file, find, replace } in &self.edits {
            let text = fs::read_to_string(folder.join(file))?;
            let found = text.matches(find).count();
            ensure!(
                found == 1,
                "{}: {find:?} is {found} times in {file}",
                self.name
            );
            fs::write(folder.join(file), text.replace(find, replace))?;
        }
        Ok(())
    }
}

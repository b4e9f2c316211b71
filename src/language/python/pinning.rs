//! Gives Python the clock and the seed of a test, through `pinned.py`.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::runtime::SEARCH_PATH;
use crate::process::program::{Environment, folder_holding};
use crate::support::files::DataFile;

pub const SIGNS: &[&str] = &[
    "random",
    "secrets",
    "uuid",
    "datetime",
    "import time",
    "from time",
    ", time",
    ",time",
];

pub fn pin(environment: &mut Environment) -> Option<PathBuf> {
    static FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();
    let write = || {
        let hook = DataFile {
            path: "sitecustomize.py".into(),
            bytes: include_str!("pinned.py").into(),
        };
        Some(folder_holding([hook]).ok()?.keep())
    };
    let folder = FOLDER.get_or_init(write).clone()?;
    environment.put_first(SEARCH_PATH, folder.as_ref());
    Some(folder)
}

//! Tells what a file is, by its name or its first bytes.

use std::path::Path;

use crate::support::files::magic;

const ARCHIVES: [&str; 11] =
    ["zip", "tar", "gz", "tgz", "xz", "txz", "bz2", "tbz2", "zst", "rar", "7z"];
const BUILT: [&str; 7] = ["jar", "class", "o", "so", "exe", "dll", "pyc"];
const DOCUMENTS: [&str; 4] = ["pdf", "docx", "mp4", "mov"];

pub fn has_archive_name(name: &str) -> bool {
    ARCHIVES.contains(&&extension(name)[..])
}

/// Whether a program might want to read a file of this name.
pub(super) fn may_be_data(name: &str) -> bool {
    let kinds = [&ARCHIVES[..], &BUILT, &DOCUMENTS];
    !kinds.iter().any(|kind| kind.contains(&&extension(name)[..]))
}

/// By a file's first bytes.
pub fn is_compiled(start: &[u8]) -> bool {
    const MARKS: [&[u8]; 3] =
        [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    MARKS.iter().any(|mark| start.starts_with(mark))
}

/// Notepad adds `.txt` to a name unasked.
pub fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, it)| it).to_owned()
}

/// Files and folders that tools leave behind.
pub fn is_clutter(name: &str, is_folder: bool) -> bool {
    const FOLDERS: [&str; 5] = [
        "__MACOSX",
        "CMakeFiles",
        "node_modules",
        "__pycache__",
        "site-packages",
    ];
    let is_build =
        name.starts_with("build-") || name.starts_with("cmake-build-");
    name.starts_with('.') || is_folder && (is_build || FOLDERS.contains(&name))
}

/// Whether the path is a program to run as it is, not something to build.
pub(super) fn is_executable(path: &Path) -> bool {
    let magic = magic(path);
    is_compiled(&magic)
        || magic.starts_with(b"#!")
        || cfg!(windows) && magic.starts_with(b"MZ")
}

/// Whether it is a program for any system.
pub fn is_program(path: &Path) -> bool {
    is_executable(path) || magic(path).starts_with(b"MZ")
}

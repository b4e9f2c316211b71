//! Files that are laid out for a program, and what kind a file is.

use std::io::Read;
use std::path::Path;
use std::{fs, io};

/// A file that a program finds in its folder.
#[derive(Clone, Debug, Hash)]
pub struct DataFile {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Makes the folders above it too. A name that no disk takes is the upload's
/// fault, and shows as a missing file if it is needed.
pub fn write_file(folder: &Path, path: &str, bytes: &[u8]) -> io::Result<()> {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(path, bytes))
        .or_else(|error| if is_bad_name(&error) { Ok(()) } else { Err(error) })
}

/// Whether a file could not be made because of its name, not the disk.
pub fn is_bad_name(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(
        error.kind(),
        InvalidFilename
            | InvalidInput
            | IsADirectory
            | NotADirectory
            | AlreadyExists
    )
}

pub fn is_script(path: &Path) -> bool {
    magic(path).starts_with(b"#!")
}

/// The first bytes of a plain file. A pipe or a device is never opened.
pub fn magic(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = fs::File::open(path)
            .and_then(|it| it.take(4).read_to_end(&mut bytes));
    }
    bytes
}

//! The files and folders of a download, and those that make up an attempt.

use std::path::{Path, PathBuf};

use crate::support::text::utf8_or_latin1;
use crate::upload;

/// A file or a folder that is directly in another.
pub struct Item {
    pub name: String,
    pub is_folder: bool,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    OnDisk(PathBuf),
    /// Which of the tree's zips, and the path in it. A folder's path is empty,
    /// or ends in `/`.
    Zipped(usize, String),
}

impl Place {
    /// Whether the other is this, or in it.
    pub fn holds(&self, other: &Place) -> bool {
        match (self, other) {
            (Place::OnDisk(own), Place::OnDisk(other)) => {
                other.starts_with(own)
            }
            (Place::Zipped(zip, own), Place::Zipped(other_zip, other)) => {
                zip == other_zip && Path::new(other).starts_with(own)
            }
            _ => false,
        }
    }
}

/// One file or folder of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub place: Place,
    /// The name that the student gave a file; `None` for a folder.
    pub(super) file_name: Option<String>,
}

impl Item {
    pub fn on_disk(path: PathBuf) -> Item {
        let name = path.file_name().unwrap_or_default();
        Item {
            name: utf8_or_latin1(name.as_encoded_bytes()),
            is_folder: path.is_dir(),
            place: Place::OnDisk(path),
        }
    }

    pub fn part(&self, file_name: &str) -> Part {
        Part {
            place: self.place.clone(),
            file_name: (!self.is_folder).then(|| file_name.to_owned()),
        }
    }

    /// Under a name that has it read as a web page.
    pub fn as_text_box(&self) -> Part {
        self.part("text-box.html")
    }

    pub fn is_clutter(&self) -> bool {
        matches!(&self.name[..], "" | "__MACOSX")
            || upload::is_clutter(&self.name, false)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        let Place::OnDisk(own) = &self.place else { return false };
        own.file_name() == path.file_name()
            && own.canonicalize().ok() == path.canonicalize().ok()
    }
}

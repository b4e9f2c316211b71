//! What a platform says of its download, and what it is given to read it.

use std::path::Path;

use super::item::Item;
use super::tree::Tree;
use crate::class::cohort::Cohort;
use crate::class::error::{ClassError, Result};
use crate::support::{scratch, text};
use crate::upload::{self, Sources};

const LARGEST_READ: u64 = 64 << 20;
pub const SEVERAL_ASSIGNMENTS: &str =
    "it holds the attempts of several assignments. Give the download of one";

pub struct Format {
    /// Whether an entry is named as the platform names its own.
    pub is_its: fn(&Item) -> bool,
    /// Asked once most entries are, since a name can fit by chance.
    pub is_certain: fn(&[&Item]) -> bool,
    /// Adds the students and their attempts. Returns the entries left over.
    pub read: for<'a> fn(&Listing<'a>, &mut Cohort) -> Result<Vec<&'a Item>>,
    /// What it calls the upload of a zip of feedback files, if it takes one.
    pub feedback_upload: Option<&'static str>,
}

/// The entries of a download, and what the teacher has said about it.
pub struct Listing<'a> {
    pub path: &'a Path,
    pub tree: &'a Tree,
    pub items: &'a [Item],
    /// The names of the files that the assignment asks for.
    pub wanted: &'a [String],
    pub sources: Sources,
    /// Whether an id is in the gradebook or the roster.
    pub is_known: &'a dyn Fn(&str) -> bool,
    /// The one to take, from a download of a whole course.
    pub exercise: Option<u64>,
}

impl<'a> Listing<'a> {
    pub fn all_but(&self, is_read: impl Fn(&Item) -> bool) -> Vec<&'a Item> {
        self.items.iter().filter(|item| !is_read(item)).collect()
    }

    pub fn named(&self, name: &str) -> Option<&'a Item> {
        self.items.iter().find(|item| item.name == name)
    }

    /// The text of one of the platform's own files. Empty if there is none.
    pub fn text_of(&self, name: &str, cohort: &mut Cohort) -> Result<String> {
        let Some(item) = self.named(name).filter(|item| !item.is_folder) else {
            return Ok(String::new());
        };
        let bytes = self.bytes_of(item).ok_or_else(|| {
            self.error(format!(
                "{name} is damaged, or over the limit of {} MB. Download it \
                 again, or in parts",
                LARGEST_READ >> 20
            ))
        })?;
        if !text::is_unicode(&bytes) {
            cohort.notices.push(text::assumed_encoding(name).to_string());
        }
        Ok(text::decode(&bytes))
    }

    /// `None` if it is damaged or too large.
    pub fn bytes_of(&self, item: &Item) -> Option<Vec<u8>> {
        let folder = scratch::folder().ok()?;
        let copy = folder.path().join("copy");
        self.tree.copy(&item.place, &copy, &mut { LARGEST_READ }).ok()?;
        upload::read_at_most(&copy, LARGEST_READ).ok()?
    }

    pub fn error(&self, problem: impl ToString) -> ClassError {
        ClassError::about(self.path, problem)
    }
}

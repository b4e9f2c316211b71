//! Recognises a bulk download, and reads one attempt out of it at a time.

mod format;
pub mod item;
mod plain;
mod platforms;
mod series;
mod split;
mod staged;
mod text_box;
mod tree;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use platforms::format_of;

use super::cohort::{Cohort, Platform};
use super::{ClassError, naming, only};
use crate::assignment::Sheet;
use crate::class::error::Result;
use crate::upload::fits_name;
use crate::upload::{self, SolutionFolder, Sources};
use format::Listing;
use item::Part;
use item::{Item, Place};
use platforms::{aplus, is_teachers, only_folder, recognise};
use tree::Tree;

const MOST_WRAPPERS: usize = 3;
const MOST_STUDENTS: usize = 20_000;

pub struct Download {
    path: PathBuf,
    tree: Tree,
    /// The names of the files that the assignment asks for.
    wanted: Vec<String>,
    sources: Sources,
    folder: Option<SolutionFolder>,
    /// What is in it, once any wrapper folders are off.
    items: Vec<Item>,
    platform: Platform,
    notices: Vec<String>,
}

impl Download {
    /// `out` is never an upload.
    pub fn open(path: &Path, sheet: &Sheet, out: &Path) -> Result<Download> {
        let wanted = &sheet.wanted_files();
        let mut tree = Tree::open(path)?;
        let (mut items, mut notices) = (tree.items(&tree.top)?, Vec::new());
        for depth in 0..=MOST_WRAPPERS {
            let names = items.iter().map(|item| &item.name[..]);
            let strays = names.filter(|name| matches!(*name, "" | ".."));
            notices.extend(naming(
                "Left out, since they point outside the download",
                strays.map(|name| format!("{name}/…")),
            ));
            items.retain(|item| !item.is_clutter() && !item.is_at(out));
            let only = only_folder(&items).filter(|_| depth < MOST_WRAPPERS);
            let Some(only) = only else { break };
            let inner = tree.items(&only.place)?;
            if recognise(&inner) == Platform::Plain {
                if !is_class(&inner, wanted) {
                    break;
                }
                // In a zip, a wrapper is what everybody expects.
                if let Place::OnDisk(_) = only.place {
                    notices.push(format!(
                        "The only folder, {}, was taken to hold the class.",
                        only.name
                    ));
                }
            }
            items = inner;
        }
        let items = split::joined(&mut tree, items)
            .map_err(|problem| ClassError::about(path, problem))?;
        Ok(Download {
            path: path.to_owned(),
            wanted: wanted.clone(),
            sources: sheet.sources(),
            folder: sheet.within.clone(),
            platform: recognise(&items),
            tree,
            items,
            notices,
        })
    }

    /// `is_known` says whether an id is in the gradebook or the roster.
    pub fn cohort(
        &self,
        is_known: &dyn Fn(&str) -> bool,
        exercise: Option<u64>,
    ) -> Result<Cohort> {
        let mut cohort = Cohort::new(self.platform);
        let listing = Listing {
            path: &self.path,
            tree: &self.tree,
            items: &self.items,
            wanted: &self.wanted,
            sources: self.sources,
            is_known,
            exercise,
        };
        let others = match format_of(self.platform) {
            Some(format) => (format.read)(&listing, &mut cohort)?,
            None => self.items.iter().collect(),
        };
        // What a teacher has put beside a platform's files is graded too.
        plain::read(&others, &mut cohort);
        cohort.notices.extend_from_slice(&self.notices);
        if let ([only], Platform::Plain) = (&self.items[..], self.platform) {
            cohort.notices.push(format!(
                "There is only one upload, {}. If that is a whole class, \
                 unpack it and give that folder.",
                only.name
            ));
        }
        Ok(cohort)
    }

    /// Comes after a roster, which may bring uploads from elsewhere.
    pub fn check_size(&self, cohort: &Cohort) -> Result<()> {
        let problem = match cohort.students.len() {
            _ if cohort.attempts.is_empty() => {
                "there is no submission in it. Give the bulk download, or a \
                 folder with a folder for each student"
            }
            ..=MOST_STUDENTS => return Ok(()),
            _ => &format!(
                "it is over the limit of {MOST_STUDENTS} students. Grade it in \
                 parts"
            ),
        };
        Err(ClassError::about(&self.path, problem))
    }

    /// Short digests of the names of its uploads.
    pub fn entries(&self) -> BTreeSet<String> {
        let uploads = self.items.iter().filter(|item| !is_teachers(item));
        let hashes = uploads.map(|item| blake3::hash(item.name.as_bytes()));
        hashes.map(|hash| hash.to_hex()[..8].to_owned()).collect()
    }

    /// The exercise that a course-wide A+ download is of, if only one.
    pub fn exercise(&self) -> Option<u64> {
        only(aplus::exercises(&self.items).into_iter())
    }

    /// What a roster's path names, and the rest of a path that leads into a
    /// clone. It is looked for in the download, and then from `beside`.
    pub fn locate(&self, path: &str, beside: &Path) -> Option<(Part, String)> {
        let inside = || {
            let steps = upload::resolve(Vec::new(), path)?;
            // The path may start with the wrapper folders, or after them.
            let top = self.tree.items(&self.tree.top).ok()?;
            self.follow(&self.items, &steps)
                .or_else(|| self.follow(&top, &steps))
        };
        let outside = || {
            let paths = [beside.join(path), path.into()];
            let path = paths.into_iter().find(|path| path.exists());
            let path = path.filter(|path| path.file_name().is_some())?;
            let same = self.items.iter().find(|item| item.is_at(&path));
            let item = Item::on_disk(path);
            Some((same.unwrap_or(&item).part(&item.name), String::new()))
        };
        inside().or_else(outside)
    }

    fn follow(&self, items: &[Item], steps: &[&str]) -> Option<(Part, String)> {
        let (step, rest) = steps.split_first()?;
        let item = items.iter().find(|item| item.name == *step)?;
        let within = rest.iter().map(|step| format!("{step}/")).collect();
        let found = Some((item.part(step), within));
        if rest.is_empty() {
            return found;
        }
        let inner = self.tree.items(&item.place).ok()?;
        let deeper = self.follow(&inner, rest)?;
        let is_in_clone = inner.iter().any(|item| item.name == ".git")
            && deeper.0.file_name.is_none();
        if is_in_clone { found } else { Some(deeper) }
    }
}

/// Whether a lone folder with these contents holds a class, not one solution.
fn is_class(items: &[Item], wanted: &[String]) -> bool {
    let names = || items.iter().map(|item| &item.name[..]);
    let is_there_once = |wanted: &String| {
        only(names().filter(|name| fits_name(name, wanted))).is_some()
    };
    let is_project =
        names().any(|name| matches!(name, ".git" | "src" | "include"));
    let has_uploads = names().filter(|name| !name.starts_with('.')).count() > 1
        || items.iter().any(|item| item.is_folder);
    has_uploads && !is_project && !wanted.iter().any(is_there_once)
}

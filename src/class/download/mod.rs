//! Recognises a bulk download, and reads one attempt out of it at a time.

mod plain;
mod platforms;
mod series;
mod split;
mod staged;
mod text_box;
mod tree;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use tree::Place;

use super::cohort::{Cohort, Platform};
use super::{ClassError, naming};
use crate::assignment::Config;
use crate::class::error::Result;
use crate::support::{scratch, text};
use crate::upload;
use crate::upload::{SolutionFolder, Sources};
use platforms::{aplus, blackboard, brightspace, canvas, gradescope, moodle};
use tree::{Item, Tree};

const LARGEST_READ: u64 = 64 << 20;
const MOST_WRAPPERS: usize = 3;
const MOST_STUDENTS: usize = 20_000;

pub struct Download {
    path: PathBuf,
    tree: Tree,
    sources: Sources,
    folder: Option<SolutionFolder>,
    /// What is in it, once any wrapper folders are off.
    items: Vec<Item>,
    platform: Platform,
    notices: Vec<String>,
}

/// One file or folder of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub place: Place,
    /// The name that the student gave a file; `None` for a folder.
    file_name: Option<String>,
}

impl Part {
    fn of(item: &Item, file_name: &str) -> Part {
        Part {
            place: item.place.clone(),
            file_name: (!item.is_folder).then(|| file_name.to_owned()),
        }
    }
}

impl Download {
    /// `out` is never an upload.
    pub fn open(path: &Path, config: &Config, out: &Path) -> Result<Download> {
        let wanted = &config.submission.files;
        let mut tree = Tree::open(path)?;
        let (mut folder, mut notices) = (tree.top(), Vec::new());
        let mut items = Vec::new();
        for depth in 0..=MOST_WRAPPERS {
            items = tree.items(&folder)?;
            let strays =
                items.iter().filter(|it| matches!(&it.name[..], "" | ".."));
            notices.extend(naming(
                "Left out, since they point outside the download",
                strays.map(|it| format!("{}/…", it.name)),
            ));
            items.retain(|item| !is_clutter(item) && !is_at(item, out));
            match &items[..] {
                [only]
                    if only.is_folder
                        && depth < MOST_WRAPPERS
                        && recognise(&items) == Platform::Plain
                        && is_wrapper(&tree.items(&only.place)?, wanted) =>
                {
                    {
                        // In a zip, a wrapper is what everybody expects.
                        let is_guess = matches!(only.place, Place::OnDisk(_))
                            && recognise(&tree.items(&only.place)?)
                                == Platform::Plain;
                        notices.extend(is_guess.then(|| {
                            format!(
                                "The only folder, {}, was taken to hold the \
                                 class.",
                                only.name
                            )
                        }));
                        folder = only.place.clone();
                    }
                }
                _ => break,
            }
        }
        let items = split::joined(&mut tree, items)
            .map_err(|problem| ClassError::about(path, problem))?;
        Ok(Download {
            path: path.to_owned(),
            sources: config.sources(),
            folder: config.submission.folder.clone(),
            platform: recognise(&items),
            tree,
            items,
            notices,
        })
    }

    /// `is_known` says whether an id is in the gradebook or the roster.
    pub fn cohort(
        &self,
        wanted: &[String],
        is_known: &dyn Fn(&str) -> bool,
        exercise: Option<u64>,
    ) -> Result<Cohort> {
        let mut cohort = Cohort::new(self.platform);
        let others = match self.platform {
            Platform::Canvas => canvas::read(self, is_known, &mut cohort),
            Platform::Moodle => moodle::read(&self.items, &mut cohort),
            Platform::Aplus => {
                aplus::read(self, wanted, exercise, &mut cohort)?
            }
            Platform::Gradescope => gradescope::read(self, &mut cohort)?,
            Platform::Blackboard => {
                blackboard::read(self, wanted, is_known, &mut cohort)?
            }
            Platform::Brightspace => {
                brightspace::read(self, wanted, &mut cohort)?
            }
            Platform::Plain => self.items.iter().collect(),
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
        match cohort.students.len() {
            _ if cohort.attempts.is_empty() => Err(self.error(
                "there is no submission in it. Give the bulk download, or a \
                 folder with a folder for each student",
            )),
            ..=MOST_STUDENTS => Ok(()),
            _ => Err(self.error(format!(
                "it is over the limit of {MOST_STUDENTS} students. Grade it in \
                 parts"
            ))),
        }
    }

    /// Short digests of the names of its uploads.
    pub fn entries(&self) -> BTreeSet<String> {
        let uploads = self.items.iter().filter(|it| !plain::is_teachers(it));
        uploads
            .map(|it| blake3::hash(it.name.as_bytes()).to_hex()[..8].to_owned())
            .collect()
    }

    /// The exercise that a course-wide A+ download is of, if only one.
    pub fn exercise(&self) -> Option<u64> {
        match aplus::exercises(&self.items)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// What a roster's path names, and the rest of a path that leads into a
    /// clone. It is looked for in the download, and then from `beside`.
    pub fn locate(&self, path: &str, beside: &Path) -> Option<(Part, String)> {
        let inside = || {
            let steps = upload::resolve(Vec::new(), path)?;
            // The path may start with the wrapper folders, or after them.
            let top = self.tree.items(&self.tree.top()).ok()?;
            self.follow(&self.items, &steps)
                .or_else(|| self.follow(&top, &steps))
        };
        let outside = || {
            let path = [beside.join(path), path.into()]
                .into_iter()
                .find(|it| it.exists())?;
            let same = self.items.iter().find(|it| is_at(it, &path));
            let name = path.file_name()?.to_string_lossy().into_owned();
            let item = Item {
                is_folder: path.is_dir(),
                name,
                place: Place::OnDisk(path),
            };
            Some((Part::of(same.unwrap_or(&item), &item.name), String::new()))
        };
        inside().or_else(outside)
    }

    fn follow(&self, items: &[Item], steps: &[&str]) -> Option<(Part, String)> {
        let (step, rest) = steps.split_first()?;
        let item = items.iter().find(|it| it.name == *step)?;
        let found = || {
            Some((
                Part::of(item, step),
                rest.iter().map(|it| format!("{it}/")).collect(),
            ))
        };
        if rest.is_empty() {
            return found();
        }
        let inner = self.tree.items(&item.place).ok()?;
        let deeper = self.follow(&inner, rest)?;
        let is_in_clone = inner.iter().any(|it| it.name == ".git")
            && deeper.0.file_name.is_none();
        if is_in_clone { found() } else { Some(deeper) }
    }

    /// The text of one of the platform's own files.
    fn text_of(
        &self,
        name: &str,
        cohort: &mut Cohort,
    ) -> Result<Option<String>> {
        let Some(item) =
            self.items.iter().find(|it| it.name == name && !it.is_folder)
        else {
            return Ok(None);
        };
        let refuse = |_| {
            self.error(format!(
                "{name} is damaged, or over the limit of {} MB. Download it \
                 again, or in parts",
                LARGEST_READ >> 20
            ))
        };
        let bytes = self.bytes_of(item).map_err(refuse)?;
        if bytes.as_ref().is_some_and(|it| !text::is_unicode(it)) {
            cohort.notices.push(text::assumed_encoding(name).to_string());
        }
        Ok(bytes.map(|it| text::decode(&it)))
    }

    fn bytes_of(&self, item: &Item) -> Result<Option<Vec<u8>>> {
        let folder = scratch::folder()?;
        let copy = folder.path().join("copy");
        self.tree.copy(&item.place, &copy, &mut { LARGEST_READ })?;
        Ok(upload::read_at_most(&copy, LARGEST_READ)?)
    }

    fn error(&self, problem: impl ToString) -> ClassError {
        ClassError::about(&self.path, problem)
    }
}

/// By what most of the entries look like.
fn recognise(items: &[Item]) -> Platform {
    let items: Vec<_> = items
        .iter()
        .filter(|it| !plain::is_teachers(it) || gradescope::is_its(it))
        .collect();
    let is_mostly = |is_its: fn(&Item) -> bool| {
        let count = items.iter().filter(|it| is_its(it)).count();
        count > 0 && 2 * count >= items.len()
    };
    if is_mostly(gradescope::is_its) {
        Platform::Gradescope
    } else if is_mostly(moodle::is_its) {
        Platform::Moodle
    } else if is_mostly(blackboard::is_its)
        && items.iter().any(|it| blackboard::is_telling(it))
    {
        Platform::Blackboard
    } else if is_mostly(brightspace::is_its) {
        Platform::Brightspace
    } else if is_mostly(aplus::is_its) {
        Platform::Aplus
    } else if is_mostly(canvas::is_its)
        && canvas::has_one_name_for_each_id(&items)
    {
        Platform::Canvas
    } else {
        Platform::Plain
    }
}

/// Whether a lone folder with these contents holds a class, not one solution.
fn is_wrapper(items: &[Item], wanted: &[String]) -> bool {
    let is_there_once = |name: &String| {
        items
            .iter()
            .filter(|it| crate::solution::fits_name(&it.name, name))
            .count()
            == 1
    };
    let is_project = items
        .iter()
        .any(|it| [".git", "src", "include"].contains(&&it.name[..]));
    let has_uploads =
        items.iter().filter(|it| !it.name.starts_with('.')).count() > 1
            || items.iter().any(|it| it.is_folder);
    recognise(items) != Platform::Plain
        || has_uploads && !is_project && !wanted.iter().any(is_there_once)
}

fn is_clutter(item: &Item) -> bool {
    item.name.is_empty()
        || upload::is_clutter(&item.name, false)
        || item.name == "__MACOSX"
}

fn is_at(item: &Item, path: &Path) -> bool {
    let Place::OnDisk(own) = &item.place else { return false };
    own.file_name() == path.file_name()
        && own.canonicalize().ok() == path.canonicalize().ok()
}

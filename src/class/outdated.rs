//! Takes the published files out of the results once they no longer hold, so
//! that nobody hands in old grades beside new marks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::Result;
use super::feedback;
use super::out::{BATCH, FEEDBACK, GRADEBOOK, GRADES, INDEX};
use super::results::Shard;
use crate::support::save::{self, SaveError};

/// They are moved and not deleted, since one may be the teacher's own.
const FOLDER: &str = "data/outdated";
/// The names in `students` that have been written.
const PAGES: &str = "data/pages.json";
const SIGN: &str = "OUTDATED.txt";
const SIGN_SAYS: &str = "\
The marks or the results have changed, so the grades and the pages that were
here have been taken away. To write them again, press the button on the Return
page of `gridjudge mark`, or run this in this folder:

    gridjudge merge . --out .
";

/// All that shows a grade. A shard leaves the students' pages, which may be
/// those of other shards.
pub fn withdraw(out: &Path, shard: Shard) -> Result<()> {
    withdraw_tables(out)?;
    if shard != Shard::WHOLE {
        return Ok(());
    }
    let stems = page_stems(out);
    save::remove_from(&out.join(feedback::FOLDER), |path| {
        let stem = path.file_stem().and_then(|stem| stem.to_str());
        path.extension().is_some_and(|it| it == "html" || it == "json")
            && stem.is_some_and(|stem| stems.contains(stem))
    });
    Ok(())
}

fn withdraw_tables(out: &Path) -> Result<()> {
    let folder = out.join(FOLDER);
    for name in [GRADEBOOK, BATCH, FEEDBACK, GRADES, INDEX] {
        let path = out.join(name);
        if !path.exists() {
            continue;
        }
        let moved = fs::create_dir_all(&folder)
            .and_then(|()| fs::rename(&path, folder.join(name)));
        // Another shard may have been quicker.
        if let Err(cause) = moved
            && cause.kind() != io::ErrorKind::NotFound
        {
            return Err(SaveError { path, cause }.into());
        }
        save::file(&out.join(SIGN), SIGN_SAYS)?;
    }
    Ok(())
}

pub fn is_withdrawn(out: &Path) -> bool {
    out.join(SIGN).exists()
}

/// The file of this name that was published last, wherever it is now.
pub fn last_published(out: &Path, name: &str) -> Option<PathBuf> {
    let places = [out.join(name), out.join(FOLDER).join(name)];
    places.into_iter().find(|path| path.exists())
}

/// Only these pages are ever removed, since others may be the teacher's own.
pub fn note_pages<'a>(
    out: &Path,
    stems: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let mut all = page_stems(out);
    all.extend(stems.map(String::from));
    let json = serde_json::to_vec(&all).expect("it is a list of strings");
    Ok(save::file(&out.join(PAGES), json)?)
}

/// Clears away what has been written anew.
pub fn finish(out: &Path) {
    let folder = out.join(FOLDER);
    save::remove_from(&folder, |old| {
        old.file_name().is_some_and(|name| out.join(name).exists())
    });
    save::remove_from(out, |path| path.ends_with(SIGN));
}

fn page_stems(out: &Path) -> BTreeSet<String> {
    let bytes = fs::read(out.join(PAGES)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

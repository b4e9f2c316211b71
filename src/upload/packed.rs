//! Reads sources from an archive, in memory.

use std::io::Cursor;
use std::path::Path;

use super::archive::{Entry, Format};
use super::{Origin, Upload, UploadError, has_archive_name, is_clutter};

/// For an archive inside the archive, which is held in memory.
const LARGEST_INNER: u64 = 32 << 20;

/// The archives inside an archive.
#[derive(Default)]
struct Inner {
    names: Vec<String>,
    first: Vec<u8>,
}

pub fn read(
    upload: &mut Upload,
    path: &Path,
    format: Format,
) -> Result<(), UploadError> {
    upload.origin = Some(Origin::Archive(path.to_owned(), format));
    let mut inner = Inner::default();
    format.each_file_of(path, &mut |entry| add(upload, entry, &mut inner))?;
    // An archive with no program in it but another archive stands for that
    // one, once.
    match (&inner.names[..], Format::of(&inner.first[..])) {
        _ if upload.may_hold_a_program() => Ok(()),
        ([_, _, ..], _) => Err(UploadError::Ambiguous(inner.names)),
        ([name], Some(format)) => {
            upload.others.retain(|other| other.path != *name);
            format.each_file(Cursor::new(inner.first), &mut |entry| {
                add(upload, entry, &mut Inner::default())
            })
        }
        _ => Ok(()),
    }
}

fn add(
    upload: &mut Upload,
    Entry { path, size, format, content }: Entry,
    inner: &mut Inner,
) -> Result<(), UploadError> {
    let mut from_the_end = path.rsplit('/').enumerate();
    if from_the_end.any(|(at, name)| is_clutter(name, at > 0)) {
        return Ok(());
    }
    if has_archive_name(&path) {
        if inner.names.is_empty() && size <= LARGEST_INNER {
            content
                .read_to_end(&mut inner.first)
                .map_err(|it| format.broken(it))?;
        }
        inner.names.push(path.clone());
    }
    Ok(upload
        .add(path, size, move || Ok(content))
        .map_err(|it| format.broken(it))??)
}

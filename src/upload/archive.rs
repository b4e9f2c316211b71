//! Reads sources from a zip, in memory.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use super::{
    MOST_ENTRIES, Origin, OtherFile, Unusable, Upload, UploadError, extension,
    is_clutter, too_many_entries, unreadable,
};

pub const LARGEST_UNPACKED: u64 = 512 << 20;
/// For a zip inside the zip, which is held in memory.
const LARGEST_INNER: u64 = 32 << 20;
const LONGEST_LINK: u64 = 4096;

pub fn read(upload: &mut Upload, path: &Path) -> Result<(), UploadError> {
    let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
    upload.origin = Some(Origin::Zip(path.to_owned()));
    let inner = read_entries(upload, BufReader::new(file))?;
    // A zip with nothing but a zip in it stands for that zip, once.
    if let Some(inner) = inner.filter(|_| upload.files.is_empty()) {
        read_entries(upload, Cursor::new(inner))?;
    }
    Ok(())
}

/// Also returns the first zip that it holds.
fn read_entries(
    upload: &mut Upload,
    zip: impl Read + Seek,
) -> Result<Option<Vec<u8>>, Unusable> {
    let mut zip = ZipArchive::new(zip).map_err(broken)?;
    if zip.len() > MOST_ENTRIES {
        return Err(too_many_entries());
    }
    let (mut unpacked, mut inner) = (0_u64, None);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(broken)?;
        unpacked = unpacked.saturating_add(entry.size());
        if unpacked > LARGEST_UNPACKED {
            let limit = format!("{} MB unpacked", LARGEST_UNPACKED >> 20);
            return Err(Unusable::TooLarge(limit));
        }
        let name = crate::text::utf8_or_latin1(entry.name_raw());
        let (is_link, is_folder) = (entry.is_symlink(), entry.is_dir());
        let size = entry.size();
        drop(entry);
        let parts = resolve(Vec::new(), &name)
            .ok_or_else(|| Unusable::Escapes(name.clone()))?;
        let last = parts.len().saturating_sub(1);
        let is_ignored = is_folder
            || (0..).zip(&parts).any(|(at, it)| is_clutter(it, at < last));
        let path = parts.join("/");
        if is_link {
            let target = read_at_most(&mut zip, index, LONGEST_LINK)?;
            let target = String::from_utf8_lossy(&target);
            resolve(parts[..last].to_vec(), &target)
                .ok_or(Unusable::Escapes(path))?;
        } else if is_ignored {
        } else if upload.sources.has(&path) {
            upload
                .add(path, zip.by_index(index).map_err(broken)?)
                .map_err(broken)??;
        } else if extension(&path) == "zip" && inner.is_none() {
            inner = Some(read_at_most(&mut zip, index, LARGEST_INNER)?);
        } else {
            upload.others.push(OtherFile { path, size });
        }
    }
    Ok(inner)
}

fn read_at_most(
    zip: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    most: u64,
) -> Result<Vec<u8>, Unusable> {
    let mut bytes = Vec::new();
    let entry = zip.by_index(index).map_err(broken)?;
    entry.take(most).read_to_end(&mut bytes).map_err(broken)?;
    Ok(bytes)
}

/// Follows a path from a folder of the zip. `None` if it leaves the zip.
pub fn resolve<'a>(
    mut parts: Vec<&'a str>,
    path: &'a str,
) -> Option<Vec<&'a str>> {
    // Some Windows tools write `\` between the parts.
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let has_drive = matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    if path.starts_with(SEPARATORS) || has_drive || path.contains('\0') {
        return None;
    }
    for part in path.split(SEPARATORS) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts)
}

fn broken(error: impl ToString) -> Unusable {
    Unusable::BrokenZip(error.to_string())
}

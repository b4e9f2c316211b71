//! Reads sources from a folder.

use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{
    MOST_ENTRIES, Origin, OtherFile, Upload, UploadError, archive, is_clutter,
    is_zip, too_many_entries, unreadable,
};

pub fn read_tree(upload: &mut Upload, root: &Path) -> Result<(), UploadError> {
    upload.origin = Some(Origin::Folder(root.to_owned()));
    let (paths, sources) = (list(root, usize::MAX)?, upload.sources);
    for (name, path) in paths.iter().filter(|(name, _)| !sources.has(name)) {
        let size = path.symlink_metadata().map_or(0, |it| it.len());
        upload.others.push(OtherFile { path: name.clone(), size });
    }
    for (name, path) in paths.iter().filter(|(name, _)| sources.has(name)) {
        add(upload, root, name, path)?;
    }
    // A folder with nothing but a zip in it stands for that zip.
    if !upload.files.iter().any(|file| sources.may_start(&file.path)) {
        let zips: Vec<_> = paths
            .iter()
            .filter(|(_, it)| {
                is_inside(it, root) && is_zip(it) && !is_document(it)
            })
            .collect();
        match zips[..] {
            [] => {}
            [(_, zip)] => archive::read(upload, zip)?,
            _ => {
                return Err(UploadError::Ambiguous(
                    zips.iter().map(|it| it.0.clone()).collect(),
                ));
            }
        }
    }
    Ok(())
}

/// The named file, and the sources beside it that it may need.
pub fn read_with_neighbours(
    upload: &mut Upload,
    path: &Path,
) -> Result<(), UploadError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let sources = upload.sources;
    if !path.is_file() || !sources.has(&name) {
        return Ok(());
    }
    let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
    upload.add(name.to_string(), file).map_err(|it| unreadable(path, it))??;
    if upload.files.is_empty() {
        return Ok(());
    }
    upload.chosen = sources.may_start(&name).then(|| name.to_string());
    let folder = path.parent().filter(|it| *it != "").unwrap_or(".".as_ref());
    upload.origin = Some(Origin::Folder(folder.to_owned()));
    for (other, path) in list(folder, 1).unwrap_or_default() {
        // A neighbour that cannot be read is most likely somebody else's.
        if other != name
            && sources.has(&other)
            && add(upload, folder, &other, &path).is_err()
        {
            upload.left_out.push(format!("{other} cannot be read"));
        }
    }
    Ok(())
}

/// Each file's path from the root, and its full path.
fn list(
    root: &Path,
    depth: usize,
) -> Result<Vec<(String, PathBuf)>, UploadError> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !is_clutter(&name, entry.file_type().is_dir())
    };
    let mut paths = Vec::new();
    let walk =
        WalkDir::new(root).max_depth(depth).into_iter().filter_entry(is_wanted);
    for (index, entry) in walk.enumerate() {
        if index >= MOST_ENTRIES {
            return Err(too_many_entries().into());
        }
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(root).to_owned();
            unreadable(&path, error.into())
        })?;
        let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
        let parts: Vec<_> =
            relative.iter().map(|it| it.to_string_lossy()).collect();
        if !entry.file_type().is_dir() {
            paths.push((parts.join("/"), entry.path().to_owned()));
        }
    }
    Ok(paths)
}

fn add(
    upload: &mut Upload,
    root: &Path,
    name: &str,
    path: &Path,
) -> Result<(), UploadError> {
    if !is_inside(path, root) {
        upload
            .left_out
            .push(format!("{name} is not a plain file in the folder"));
        return Ok(());
    }
    let added = File::open(path).and_then(|file| upload.add(name.into(), file));
    Ok(added.map_err(|cause| unreadable(path, cause))??)
}

/// A link may not lead to another student's work, or to an endless device.
fn is_inside(path: &Path, root: &Path) -> bool {
    let real = path.canonicalize().ok().zip(root.canonicalize().ok());
    real.is_some_and(|(path, root)| path.starts_with(root) && path.is_file())
}

/// Office files are zips too.
fn is_document(path: &Path) -> bool {
    const DOCUMENTS: [&str; 6] = ["docx", "xlsx", "pptx", "odt", "ods", "odp"];
    DOCUMENTS.contains(&&super::extension(&path.to_string_lossy())[..])
}

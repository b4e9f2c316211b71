//! Reads sources from a folder.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::messages::Detail;
use super::{
    Content, Format, MOST_ENTRIES, Origin, OtherFile, SourceFile, Upload,
    UploadError, is_clutter, packed, too_many_entries, unreadable,
};

/// Each file's path from the root, and its full path.
type Listing = Vec<(String, PathBuf)>;

pub fn read_tree(upload: &mut Upload, root: &Path) -> Result<(), UploadError> {
    upload.origin = Some(Origin::Folder(root.to_owned()));
    let paths = list(root, usize::MAX)?;
    for (name, path) in &paths {
        add(upload, root, name, path)?;
    }
    if upload.may_hold_a_program() {
        return Ok(());
    }
    // A folder with no program in it but an archive stands for that archive.
    let archives: Vec<_> = paths
        .iter()
        .filter(|(_, path)| is_inside(path, root) && !is_document(path))
        .filter_map(|(name, path)| Some((name, path, Format::of_file(path)?)))
        .collect();
    match archives[..] {
        [] => Ok(()),
        [(name, path, format)] => {
            upload.others.retain(|other| other.path != *name);
            packed::read(upload, path, format)
        }
        _ => Err(UploadError::Ambiguous(
            archives.iter().map(|it| it.0.clone()).collect(),
        )),
    }
}

/// The named file, and the files beside it that it may need.
pub fn read_with_neighbours(
    upload: &mut Upload,
    path: &Path,
) -> Result<(), UploadError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let sources = upload.sources;
    if !path.is_file() {
        return Ok(());
    }
    read_file(upload, &name, path)?;
    if upload.files.is_empty() {
        return Ok(());
    }
    let folder = path.parent().filter(|it| *it != "").unwrap_or(".".as_ref());
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let depth = sources.package_depth(&upload.files[0], &real);
    let above = depth.and_then(|depth| above_packages(&real, depth));
    let (root, inside) = above.unwrap_or((folder.to_owned(), String::new()));
    let name = format!("{inside}{name}");
    upload.files[0].path = name.clone();
    upload.chosen = sources.may_start(&name).then(|| name.clone());
    let mut neighbours = list_inside(&root, &inside, 1);
    add_sources(upload, &root, &neighbours);
    if depth.is_some() {
        neighbours.extend(add_packages(upload, &root, &inside));
        neighbours.sort();
        neighbours.dedup();
    }
    // The folder may be anybody's, so only the data that is named is taken.
    for (other, path) in neighbours.iter().filter(|it| !sources.has(&it.0)) {
        let name = other.rsplit('/').next().unwrap_or(other);
        if upload.files.iter().any(|source| source.text.contains(name)) {
            add(upload, &root, other, path)?;
        }
    }
    upload.origin = Some(Origin::Folder(root));
    Ok(())
}

/// The folder that holds the file's packages, and the way back down from it,
/// which is empty or has a `/` at its end.
fn above_packages(folder: &Path, depth: usize) -> Option<(PathBuf, String)> {
    let root = folder.ancestors().nth(depth).filter(|_| depth > 0)?;
    let steps = folder.strip_prefix(root).into_iter().flatten();
    let inside = steps.map(|step| format!("{}/", step.display())).collect();
    Some((root.to_owned(), inside))
}

/// Reads the folders that imports name, and returns the other files that the
/// program may want. The other folders around it may be anybody's.
fn add_packages(upload: &mut Upload, root: &Path, inside: &str) -> Listing {
    let mut listed = match inside {
        "" => Vec::new(),
        _ => list_inside(root, "", 1),
    };
    add_sources(upload, root, &listed);
    let mut tried = BTreeSet::new();
    // A relative import does not name the package that it is in.
    let mut folders: BTreeSet<String> =
        inside.split_inclusive('/').take(1).map(String::from).collect();
    loop {
        for word in imported_words(&upload.files) {
            folders.extend([format!("{word}/"), format!("{inside}{word}/")]);
        }
        let fresh: Vec<_> = folders.difference(&tried).cloned().collect();
        if fresh.is_empty() {
            return listed;
        }
        for folder in fresh {
            let found = list_inside(root, &folder, usize::MAX);
            add_sources(upload, root, &found);
            listed.extend(found);
            tried.insert(folder);
        }
    }
}

/// The words of the files' imports, any of which may be a folder's name.
fn imported_words(files: &[SourceFile]) -> BTreeSet<String> {
    let lines = files.iter().flat_map(|file| file.text.lines());
    let imports = lines.map(str::trim_start).filter(|line| {
        line.starts_with("import ") || line.starts_with("from ")
    });
    let words = imports.flat_map(|line| {
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
    });
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn add_sources(upload: &mut Upload, root: &Path, listed: &Listing) {
    for (name, path) in listed {
        // A neighbour that cannot be read is most likely somebody else's.
        if upload.sources.has(name)
            && upload.files.iter().all(|file| file.path != *name)
            && add(upload, root, name, path).is_err()
        {
            let reason = Detail::SourceUnreadable { path: name };
            upload.left_out.push(reason.into());
        }
    }
}

/// The files of a folder inside the root, if it can be read.
fn list_inside(root: &Path, inside: &str, depth: usize) -> Listing {
    let files = list(&root.join(inside), depth).unwrap_or_default().into_iter();
    files.map(|(name, path)| (format!("{inside}{name}"), path)).collect()
}

fn list(root: &Path, depth: usize) -> Result<Listing, UploadError> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !is_clutter(&name, entry.file_type().is_dir())
    };
    let mut paths = Vec::new();
    let walk = WalkDir::new(root)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted);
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
    if is_inside(path, root) {
        return read_file(upload, name, path);
    }
    if upload.sources.has(name) {
        let reason = Detail::NotPlainFile { path: name }.into();
        upload.left_out.push(reason);
    } else {
        let (path, content) = (name.to_owned(), Content::Unwanted);
        upload.others.push(OtherFile { path, size: 0, content });
    }
    Ok(())
}

fn read_file(
    upload: &mut Upload,
    name: &str,
    path: &Path,
) -> Result<(), UploadError> {
    let added = path.metadata().and_then(|about| {
        upload.add(name.into(), about.len(), || File::open(path))
    });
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

//! Goes through the entries of a zip, a tar or a 7z, within the limits on an
//! upload.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;
use zip::result::ZipError;

use super::{
    MOST_ENTRIES, Unusable, UploadError, too_many_entries, unreadable,
};
use crate::support::files::write_file;
use crate::support::scratch::ScratchError;
use crate::support::text::utf8_or_latin1;

pub const LARGEST_UNPACKED: u64 = 512 << 20;
const LONGEST_LINK: u64 = 4096;
/// A tar's first header, which has its mark near the end.
const TAR_HEADER: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Format {
    #[strum(to_string = "zip")]
    Zip,
    #[strum(to_string = "tar archive")]
    Tar,
    #[strum(to_string = "tar archive")]
    GzippedTar,
    #[strum(to_string = "7z archive")]
    SevenZip,
}

/// A plain file in an archive.
pub struct Entry<'a> {
    /// Inside the archive, with `/` between its parts.
    pub path: String,
    pub size: u64,
    pub format: Format,
    pub content: &'a mut dyn Read,
}

type Visit<'a> = &'a mut dyn FnMut(Entry) -> Result<(), UploadError>;

impl Format {
    /// By its first bytes, since platforms rename files. A damaged zip is
    /// still a zip.
    pub fn of_file(path: &Path) -> Option<Format> {
        // A pipe or a device is never opened.
        let file = path.is_file().then(|| File::open(path).ok()).flatten()?;
        let is_named_zip = super::extension(&path.to_string_lossy()) == "zip";
        Format::of(file).or(is_named_zip.then_some(Format::Zip))
    }

    pub fn of(mut content: impl Read) -> Option<Format> {
        let start = |content: &mut dyn Read| {
            let mut start = Vec::new();
            let _ = content.take(TAR_HEADER as u64).read_to_end(&mut start);
            start
        };
        let is_tar = |start: &[u8]| start.get(257..262) == Some(b"ustar");
        match &start(&mut content)[..] {
            [b'P', b'K', 3, 4, ..] => Some(Format::Zip),
            [b'7', b'z', 0xbc, 0xaf, ..] => Some(Format::SevenZip),
            packed @ [0x1f, 0x8b, ..] => {
                let mut unpacked = MultiGzDecoder::new(packed.chain(content));
                is_tar(&start(&mut unpacked)).then_some(Format::GzippedTar)
            }
            other => is_tar(other).then_some(Format::Tar),
        }
    }

    pub fn each_file_of(
        self,
        path: &Path,
        visit: Visit,
    ) -> Result<(), UploadError> {
        let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
        self.each_file(BufReader::new(file), visit)
    }

    /// Writes each file for which `place` gives a path in `folder`. One that is
    /// damaged is left out, and shows as missing if it is needed.
    pub fn unpack(
        self,
        path: &Path,
        folder: &Path,
        place: &dyn Fn(&str) -> Option<String>,
    ) -> Result<(), UploadError> {
        let mut written = Ok(());
        self.each_file_of(path, &mut |entry| {
            let mut bytes = Vec::new();
            if let Some(to) = place(&entry.path).filter(|_| written.is_ok())
                && entry.content.read_to_end(&mut bytes).is_ok()
            {
                written = write_file(folder, &to, &bytes);
            }
            Ok(())
        })?;
        Ok(written.map_err(ScratchError)?)
    }

    pub fn each_file(
        self,
        archive: impl Read + Seek,
        visit: Visit,
    ) -> Result<(), UploadError> {
        let mut walk = Walk { format: self, visit, entries: 0, unpacked: 0 };
        match self {
            Format::Zip => walk.zip(archive),
            Format::Tar => walk.tar(archive),
            Format::GzippedTar => walk.tar(MultiGzDecoder::new(archive)),
            Format::SevenZip => walk.seven_zip(archive),
        }
    }
}

enum Kind {
    File,
    Link(String),
    /// A folder, or something that holds nothing to read.
    Other,
}

struct Walk<'a> {
    format: Format,
    visit: Visit<'a>,
    entries: usize,
    unpacked: u64,
}

impl Walk<'_> {
    fn zip(&mut self, zip: impl Read + Seek) -> Result<(), UploadError> {
        let mut zip = ZipArchive::new(zip).map_err(zip_error)?;
        if zip.len() > MOST_ENTRIES {
            return Err(too_many_entries().into());
        }
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(zip_error)?;
            let name = utf8_or_latin1(entry.name_raw());
            let (is_link, is_folder) = (entry.is_symlink(), entry.is_dir());
            let size = entry.size();
            drop(entry);
            // An entry that cannot be unpacked matters only if it is read.
            let mut content: Box<dyn Read> = match zip.by_index(index) {
                Ok(entry) => Box::new(entry),
                Err(cause) => Box::new(Unopened(Some(zip_error(cause)))),
            };
            let kind = self.kind_of(is_folder, is_link, &mut content)?;
            self.entry(&name, kind, size, &mut content)?;
        }
        Ok(())
    }

    fn tar(&mut self, tar: impl Read) -> Result<(), UploadError> {
        // Headers count towards no size, so the stream has a limit of its own.
        let headers = 4 * (MOST_ENTRIES * TAR_HEADER) as u64;
        let mut tar = tar::Archive::new(tar.take(LARGEST_UNPACKED + headers));
        for entry in tar.entries().map_err(|it| self.format.broken(it))? {
            let mut entry = entry.map_err(|it| self.format.broken(it))?;
            let name = utf8_or_latin1(&entry.path_bytes());
            let kind = match entry.header().entry_type() {
                tar::EntryType::Symlink => Kind::Link(utf8_or_latin1(
                    &entry.link_name_bytes().unwrap_or_default(),
                )),
                kind if kind.is_file() || kind.is_gnu_sparse() => Kind::File,
                _ => Kind::Other,
            };
            self.entry(&name, kind, entry.size(), &mut entry)?;
        }
        Ok(())
    }

    fn seven_zip(
        &mut self,
        packed: impl Read + Seek,
    ) -> Result<(), UploadError> {
        let most_kilobytes = (LARGEST_UNPACKED >> 10) as usize;
        let mut archive = ArchiveReader::new_with_memory_limit(
            packed,
            Password::empty(),
            most_kilobytes,
        )
        .map_err(seven_zip_error)?;
        archive.set_thread_count(1);
        let mut result = Ok(());
        archive
            .for_each_entries_with_decision(|entry, content| {
                // The upper half of the attributes is a Unix mode.
                let is_link = entry.windows_attributes() >> 28 == 0xa;
                result = self
                    .kind_of(entry.is_directory(), is_link, content)
                    .and_then(|kind| {
                        self.entry(entry.name(), kind, entry.size(), content)
                    });
                Ok(match result {
                    Ok(()) => EntryDecision::Continue,
                    Err(_) => EntryDecision::Stop,
                })
            })
            .map_err(seven_zip_error)?;
        result
    }

    fn entry(
        &mut self,
        name: &str,
        kind: Kind,
        size: u64,
        content: &mut dyn Read,
    ) -> Result<(), UploadError> {
        self.entries += 1;
        self.unpacked = self.unpacked.saturating_add(size);
        if self.entries > MOST_ENTRIES {
            return Err(too_many_entries().into());
        } else if self.unpacked > LARGEST_UNPACKED {
            return Err(too_large_unpacked().into());
        }
        let escapes = || Unusable::Escapes { entry: name.to_owned() };
        let mut parts = resolve(Vec::new(), name).ok_or_else(escapes)?;
        match kind {
            Kind::File if !parts.is_empty() => {
                let (path, content) =
                    (parts.join("/"), &mut content.take(size));
                (self.visit)(Entry { path, size, format: self.format, content })
            }
            Kind::Link(target) => {
                parts.pop();
                Ok(resolve(parts, &target).map(drop).ok_or_else(escapes)?)
            }
            Kind::File | Kind::Other => Ok(()),
        }
    }
    /// For the formats in which a link's content is its target.
    fn kind_of(
        &self,
        is_folder: bool,
        is_link: bool,
        content: &mut dyn Read,
    ) -> Result<Kind, UploadError> {
        if !is_link {
            return Ok(if is_folder { Kind::Other } else { Kind::File });
        }
        let mut target = Vec::new();
        content
            .take(LONGEST_LINK)
            .read_to_end(&mut target)
            .map_err(|it| self.format.broken(it))?;
        Ok(Kind::Link(utf8_or_latin1(&target)))
    }
}

/// Stands for an entry that could not be opened, and says why if it is read.
struct Unopened(Option<UploadError>);

impl Read for Unopened {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.take().map_or(io::ErrorKind::Other.into(), io::Error::other))
    }
}

/// Follows a path from a folder of an archive. `None` if it leaves the archive.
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

pub fn too_large_unpacked() -> Unusable {
    Unusable::TooLargeUnpacked { megabytes: LARGEST_UNPACKED >> 20 }
}

impl Format {
    /// What it means that an archive's content could not be read. An error of
    /// the system is the disk's, and not the archive's.
    pub fn broken(self, cause: io::Error) -> UploadError {
        match cause.downcast::<UploadError>() {
            Ok(known) => known,
            Err(cause)
                if cause.raw_os_error().is_some()
                    && cause.kind() != io::ErrorKind::InvalidInput =>
            {
                unreadable("the archive".as_ref(), cause)
            }
            Err(cause) => self.damaged(cause),
        }
    }

    fn damaged(self, cause: impl ToString) -> UploadError {
        let (format, cause) = (self.to_string(), cause.to_string());
        Unusable::BrokenArchive { format, cause }.into()
    }
}

pub fn zip_error(cause: ZipError) -> UploadError {
    match cause {
        ZipError::Io(cause) => Format::Zip.broken(cause),
        ZipError::CompressionMethodNotSupported(_) => {
            UploadError::UnknownPacking(cause.to_string())
        }
        _ => Format::Zip.damaged(cause),
    }
}

fn seven_zip_error(cause: sevenz_rust2::Error) -> UploadError {
    use sevenz_rust2::Error::*;
    match cause {
        Io(cause, _) => Format::SevenZip.broken(cause),
        UnsupportedCompressionMethod(_)
        | UnsupportedVersion { .. }
        | Unsupported(_)
        | ExternalUnsupported
        | MaxMemLimited { .. } => {
            UploadError::UnknownPacking(cause.to_string())
        }
        _ => Format::SevenZip.damaged(cause),
    }
}

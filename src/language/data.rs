//! The files that were handed in beside the code, for the program to read.

use std::collections::BTreeSet;

use crate::support::files::DataFile;
use crate::upload::names;
use crate::upload::{ALL_DATA, Content, OtherFile, SourceFile, Upload};

/// Signs that a program reads a file's bytes as they are.
const READS_BYTES: [&str; 4] = ["\"rb", "'rb", "::binary", "read_bytes"];

#[derive(Clone, Debug, Default, Hash)]
pub struct Data {
    pub files: Vec<DataFile>,
    /// Those that the code names, but that were too large to take.
    pub left_out: Vec<String>,
    /// Paths in the code that lead out of a test's folder to a file that was
    /// handed in.
    pub out_of_reach: Vec<String>,
}

impl Data {
    /// `folder` is where the main file is, and `code` the solution's sources.
    pub fn beside(upload: &Upload, folder: &str, code: &[SourceFile]) -> Data {
        // A project is run from above `src` as often as from inside it.
        Data::in_folders(upload, &[folder, super::top_of(folder)], code)
    }

    /// As if the program were run in all of these folders at once.
    pub fn in_folders(
        upload: &Upload,
        folders: &[&str],
        code: &[SourceFile],
    ) -> Data {
        let mut data = Data::default();
        for place in folders {
            for other in &upload.others {
                if let Some((path, bytes)) =
                    other.path.strip_prefix(place).zip(other.bytes())
                {
                    data.add(path, bytes);
                }
            }
        }
        // Where every text file is taken as a source, some of them are data.
        let texts = code.iter().filter(|file| !super::is_code(file.name()));
        let given: Vec<DataFile> = data
            .files
            .iter()
            .cloned()
            .chain(texts.map(SourceFile::as_data))
            .collect();
        for path in paths_in(code) {
            data.add_as_named(&path, upload, &given);
        }
        for file in &given {
            data.add(&names::without_download_mark(&file.path), &file.bytes);
        }
        data.files
            .retain(|data| code.iter().all(|file| file.path != data.path));
        if !code
            .iter()
            .any(|file| READS_BYTES.iter().any(|sign| file.text.contains(sign)))
        {
            data.files.iter_mut().for_each(use_unix_line_ends);
        }
        data
    }

    fn add(&mut self, path: &str, bytes: &[u8]) {
        // Code could name one large file in thousands of ways.
        let size: usize = self.files.iter().map(|file| file.bytes.len()).sum();
        if size as u64 <= 3 * ALL_DATA
            && self.files.iter().all(|file| file.path != path)
        {
            self.files
                .push(DataFile { path: path.into(), bytes: bytes.into() });
        }
    }

    /// Puts a file where the code looks for it. A download may have renamed it,
    /// Windows opens it in any letter case and with `\`, and an editor may run
    /// the program from a folder further up.
    fn add_as_named(
        &mut self,
        named: &str,
        upload: &Upload,
        given: &[DataFile],
    ) {
        let plain = named.replace('\\', "/");
        let inside = plain.trim_start_matches(['.', '/']);
        let relative = named.trim_start_matches("./").trim_start_matches('/');
        let fitting = |other: &&OtherFile| ends_like(&other.path, inside);
        let other = upload.others.iter().find(fitting);
        if plain.contains("..") {
            self.out_of_reach.extend(other.map(|_| named.to_owned()));
        } else if other
            .is_some_and(|other| matches!(other.content, Content::LeftOut))
        {
            self.left_out.push(named.to_owned());
        } else if inside.contains('/') {
            let text = given.iter().find(|file| ends_like(&file.path, inside));
            if let Some(bytes) = text
                .map(|file| &file.bytes[..])
                .or(other.and_then(OtherFile::bytes))
            {
                self.add(relative, bytes);
            }
        } else {
            // The code may join this name to any folder's.
            for file in
                given.iter().filter(|file| ends_like(&file.path, inside))
            {
                let folder =
                    file.path.rfind('/').map_or("", |at| &file.path[..=at]);
                self.add(&format!("{folder}{}", relative), &file.bytes);
            }
        }
    }
}

/// Whether the path ends in the wanted one, but for letter case and a
/// download's mark.
fn ends_like(path: &str, wanted: &str) -> bool {
    let wanted = format!("/{}", wanted.to_lowercase());
    [path, &names::without_download_mark(path)]
        .iter()
        .any(|path| format!("/{}", path.to_lowercase()).ends_with(&wanted))
}

/// On Windows, a program that reads text never sees the CR of a CRLF.
fn use_unix_line_ends(file: &mut DataFile) {
    if let Ok(text) = str::from_utf8(&file.bytes)
        && !text.contains('\0')
    {
        file.bytes = text.replace("\r\n", "\n").into();
    }
}

/// The words in the code that could be a file's path.
fn paths_in(code: &[SourceFile]) -> BTreeSet<String> {
    /// A bound on the work, far above what any program names.
    const MOST_PATHS: usize = 500;
    let is_of_path =
        |letter: char| letter.is_alphanumeric() || "._-/\\".contains(letter);
    let quoted = code.iter().flat_map(|file| file.text.split(['"', '\'']));
    let paths = quoted.filter(|text| {
        text.trim_end_matches([' ', '.']).contains('.')
            && text.chars().all(|letter| is_of_path(letter) || letter == ' ')
    });
    paths.take(MOST_PATHS).map(|path| path.replace("\\\\", "\\")).collect()
}

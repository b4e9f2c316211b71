//! The files that were handed in beside the code, for the program to read.

use std::collections::BTreeSet;

use super::names::{self, Fit};
use crate::upload::{Content, DataFile, SourceFile, Upload};

#[derive(Debug, Default, Hash)]
pub struct Data {
    pub files: Vec<DataFile>,
    /// Those that the code names, but that were too large to take.
    pub left_out: Vec<String>,
}

impl Data {
    /// `folder` is where the main file is, and `code` the solution's sources.
    pub fn beside(upload: &Upload, folder: &str, code: &[SourceFile]) -> Data {
        let (mut data, named) = (Data::default(), file_names_in(code));
        // A project is run from above `src` as often as from inside it.
        let places = [folder, super::solution::top_of(folder)];
        for place in places {
            for other in &upload.others {
                let Some(path) = other.path.strip_prefix(place) else {
                    continue;
                };
                match &other.content {
                    Content::Data(bytes) => data.add(path, bytes),
                    Content::LeftOut if named.contains(name_of(path)) => {
                        data.left_out.push(path.to_owned())
                    }
                    Content::LeftOut | Content::Unwanted => {}
                }
            }
            if places[0] == places[1] {
                break;
            }
        }
        // Where every text file is taken as a source, some of them are data.
        let texts: Vec<_> = code
            .iter()
            .filter(|it| !names::is_code(it.name()))
            .map(SourceFile::as_data)
            .collect();
        for file in [&data.files[..], &texts].concat() {
            data.add_under_other_names(&file, &named);
        }
        data.files.retain(|it| code.iter().all(|file| file.path != it.path));
        data
    }

    fn add(&mut self, path: &str, bytes: &[u8]) {
        if self.files.iter().all(|file| file.path != path) {
            self.files
                .push(DataFile { path: path.into(), bytes: bytes.into() });
        }
    }

    /// A download may have renamed the file, and Windows opens it in any
    /// letter case.
    fn add_under_other_names(
        &mut self,
        file: &DataFile,
        named: &BTreeSet<&str>,
    ) {
        let name = name_of(&file.path);
        if named.contains(name) {
            return;
        }
        let folder = &file.path[..file.path.len() - name.len()];
        for wanted in named {
            let is_it = match names::fit(name, wanted) {
                Some(Fit::OtherCase) => true,
                Some(Fit::Renamed) => names::has_download_mark(name),
                Some(Fit::Exact) | None => false,
            };
            if is_it {
                self.add(&format!("{folder}{wanted}"), &file.bytes);
            }
        }
    }
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The words in the code that could be a file's name.
fn file_names_in(code: &[SourceFile]) -> BTreeSet<&str> {
    let is_of_name = |it: char| it.is_alphanumeric() || "._-".contains(it);
    let words = code.iter().flat_map(|it| it.text.split(|it| !is_of_name(it)));
    words.filter(|word| word.contains('.')).collect()
}

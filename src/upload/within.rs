//! Narrows an upload to the folder in which the assignment expects the
//! solution.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Origin, Upload, UploadError, git_folder, resolve};

/// From the top of a repository, with a `/` at its end.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct SolutionFolder(String);

impl TryFrom<String> for SolutionFolder {
    type Error = &'static str;

    fn try_from(path: String) -> Result<SolutionFolder, &'static str> {
        let path = path.trim().replace('\\', "/");
        let steps = resolve(Vec::new(), &path)
            .filter(|it| !it.is_empty() && !path.starts_with('/'))
            .ok_or(
                "write the folder from the top of a student's repository, such \
                 as \"student/04/maze\", or leave `folder` out",
            )?;
        Ok(SolutionFolder(steps.join("/") + "/"))
    }
}

impl SolutionFolder {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Upload {
    /// A repository must have the folder, since anything else in it is another
    /// exercise. Any other upload may be just that folder's contents.
    pub fn within(
        mut self,
        folder: Option<&SolutionFolder>,
    ) -> Result<Upload, UploadError> {
        let Some(SolutionFolder(folder)) = folder else { return Ok(self) };
        if self.chosen.is_some() || self.was_read_from(folder) {
            return Ok(self);
        }
        let found = self.places(folder).iter().find_map(|it| self.spelt(it));
        match found {
            Some(path) => self.keep_only(&path),
            None if !self.is_clone() && self.is_flat() => {}
            None => return Err(UploadError::NoFolder(folder.clone())),
        }
        Ok(self)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        let others = self.others.iter().map(|it| &it.path[..]);
        self.files.iter().map(|it| &it.path[..]).chain(others)
    }

    fn is_clone(&self) -> bool {
        match &self.origin {
            Some(Origin::Commit(..)) => true,
            Some(Origin::Folder(root)) => git_folder(root).is_some(),
            Some(Origin::Archive(..)) | None => false,
        }
    }

    fn was_read_from(&self, folder: &str) -> bool {
        let Some(Origin::Folder(root)) = &self.origin else { return false };
        !self.is_clone()
            && root.canonicalize().is_ok_and(|it| it.ends_with(folder))
    }

    /// Whether its program, if it has one, is at its top.
    fn is_flat(&self) -> bool {
        let mut code = self
            .files
            .iter()
            .filter(|file| self.sources.looks_like_code(&file.path));
        !self.may_hold_a_program()
            || code.any(|file| ["", "src/"].contains(&file.folder()))
    }

    /// Where the folder may be, the likeliest first. An archive may wrap
    /// everything in a folder, and may start on the way down.
    fn places(&self, folder: &str) -> Vec<String> {
        if self.is_clone() {
            return vec![folder.to_owned()];
        }
        let starts = |path: &str| -> Vec<usize> {
            let slashes = path.match_indices('/').map(|(at, _)| at + 1);
            [0].into_iter().chain(slashes).collect()
        };
        let first = self.paths().next().unwrap_or_default();
        let wrappers: Vec<&str> = (starts(first).into_iter())
            .map(|at| &first[..at])
            .filter(|wrapper| self.paths().all(|it| it.starts_with(wrapper)))
            .collect();
        let ends = starts(folder).into_iter().map(|at| &folder[at..]);
        ends.filter(|end| !end.is_empty())
            .flat_map(|end| wrappers.iter().map(move |it| format!("{it}{end}")))
            .collect()
    }

    /// The folder as the upload spells it, which may be in another case.
    fn spelt(&self, folder: &str) -> Option<String> {
        let starts = self.paths().filter_map(|it| it.get(..folder.len()));
        let alike: BTreeSet<&str> = starts
            .filter(|it| it.to_lowercase() == folder.to_lowercase())
            .collect();
        let only = alike.first().filter(|_| alike.len() == 1);
        alike.get(folder).or(only).map(|it| (*it).to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::upload::{SourceFile, Sources};

    fn kept(paths: &[&str], is_clone: bool) -> Option<String> {
        let id = gix::ObjectId::null(gix::hash::Kind::Sha1);
        let upload = Upload {
            files: paths.iter().map(|it| SourceFile::new(*it, "")).collect(),
            origin: is_clone.then(|| Origin::Commit("clone".into(), id)),
            sources: Sources { kinds: &[], takes_any_text: true },
            ..Upload::default()
        };
        let folder = SolutionFolder::try_from(".\\own\\maze".to_owned());
        let upload = upload.within(Some(&folder.unwrap())).ok()?;
        Some(Vec::from_iter(upload.paths()).join(" "))
    }

    #[test]
    fn the_folder_is_found_in_any_case_and_under_a_wrapper() {
        for (paths, is_clone) in [
            (["own/maze/a.c", "own/maze2/a.c"], true),
            (["own/maze/a.c", "Own/Maze/a.c"], true),
            (["Own/Maze/a.c", "given/maze/a.c"], true),
            (["x/own/maze/a.c", "x/given/maze/a.c"], false),
            (["maze/a.c", "other/a.c"], false),
        ] {
            assert_eq!(kept(&paths, is_clone).as_deref(), Some(paths[0]));
        }
    }

    #[test]
    fn no_other_exercise_stands_in_for_it() {
        assert_eq!(kept(&["a.c"], false).as_deref(), Some("a.c"));
        assert_eq!(kept(&["a.c"], true), None);
        assert_eq!(kept(&[], true), None);
        assert_eq!(kept(&["given/maze/a.c"], true), None);
        assert_eq!(kept(&["given/maze/a.c", "own/other/a.c"], false), None);
    }

    #[test]
    fn a_folder_must_be_inside_the_repository() {
        for path in ["", ".", "/maze", "../maze", "C:\\maze"] {
            let folder = SolutionFolder::try_from(path.to_owned());
            assert!(folder.is_err(), "{path}");
        }
    }
}

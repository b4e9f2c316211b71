//! Keeps a suite for as long as all that it was made from stays the same.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::opinions::Found;
use super::{Judge, Maker, Suite};
use crate::assignment::Assignment;
use crate::process::Layers;
use crate::reference::Request;
use crate::reference::error::Result;
use crate::reference::source::Source;
use crate::support::digest::{digest, own_stamp, stamp};
use crate::support::save;

impl Suite {
    /// Calls are always made on the reference's source, which is in the cache's
    /// key. So nothing has to be built to know that they still hold.
    pub fn of_known_calls(
        assignment: &Assignment,
        request: Request,
    ) -> Option<Suite> {
        let is_closed = assignment.interface.is_some()
            && assignment.reference().allow_read.is_empty();
        let source = is_closed.then(|| Source::of(assignment).ok())??;
        let found = Found::all_in(assignment);
        Suite::read(&cache_path(
            assignment,
            Some(&source),
            None,
            &found,
            request,
        )?)
    }

    /// The tests that whole programs were last judged by. They are all that is
    /// left of a reference that has since been changed.
    pub fn last_used(assignment: &Assignment) -> Option<Suite> {
        let note = note_of_last(assignment)?;
        Suite::read(&note.with_file_name(fs::read_to_string(&note).ok()?))
    }

    fn read(path: &Path) -> Option<Suite> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }
}

impl Maker<'_> {
    pub fn make(&self) -> Result<Suite> {
        if self.judge == Judge::OtherBuild {
            return self.suite(&[]);
        }
        let found = Found::all_in(self.assignment);
        let interpreter = self.reference.plain_interpreter(self.assignment);
        let path = cache_path(
            self.assignment,
            self.reference.source.as_ref(),
            interpreter,
            &found,
            self.request,
        );
        let Some(path) = path else { return self.suite(&found) };
        let known = Suite::read(&path);
        let suite = match known.filter(|it| self.still_holds(it, interpreter)) {
            Some(suite) => suite,
            None => {
                let suite = self.suite(&found)?;
                let bytes = serde_json::to_vec(&suite)
                    .expect("it has only string keys");
                // A cache that cannot be written only costs time.
                drop(save::file(&path, bytes));
                suite
            }
        };
        note_as_last(self.assignment, &path);
        Ok(suite)
    }

    /// A command may run anything, so only its answers show whether it has
    /// changed. A plain script, or what is built from sources, is in the
    /// cache's key, but for what it is allowed to read.
    fn still_holds(&self, suite: &Suite, interpreter: Option<&Path>) -> bool {
        let Maker { reference, assignment, .. } = self;
        let is_in_key = reference.build.is_some() || interpreter.is_some();
        is_in_key && assignment.reference().allow_read.is_empty()
            || suite.transcripts(assignment).par_iter().all(|test| {
                let run = reference.run(&test.transcript.given());
                run.is_ok_and(|run| test.transcript.has_output_of(&run))
            })
    }
}

fn cache_path(
    assignment: &Assignment,
    source: Option<&Source>,
    interpreter: Option<&Path>,
    found: &[Found],
    request: Request,
) -> Option<PathBuf> {
    let key = digest((
        own_stamp(),
        assignment,
        source,
        interpreter.map(|path| stamp(path.into())),
        found,
        request.search,
        request.timeout,
        Layers::available().files,
    ));
    Some(save::cache_folder("cases")?.join(key + ".json"))
}

/// The file that holds the name of the suite that was last used.
fn note_of_last(assignment: &Assignment) -> Option<PathBuf> {
    let folder = assignment.folder.canonicalize().ok();
    let key = digest(folder.filter(|_| assignment.interface.is_none())?);
    Some(save::cache_folder("cases")?.join(key + ".last"))
}

fn note_as_last(assignment: &Assignment, suite: &Path) {
    let name = suite.file_name().unwrap_or_default().as_encoded_bytes();
    if let Some(note) = note_of_last(assignment)
        && !fs::read(&note).is_ok_and(|known| known == name)
    {
        drop(save::file(&note, name));
    }
}

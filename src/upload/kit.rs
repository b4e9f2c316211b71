//! Students keep their kit beside their work, and may hand it in with that.

use super::Upload;
use crate::support::text::decode;

/// Tells a student how to use a kit, and tells gridjudge where one is.
pub const KIT_NOTE: &str = "gridjudge-kit.txt";

/// The folder in which an exported sheet has its assignments.
pub const KIT_EXERCISES: &str = "exported-exercises";

/// Starts a line of the note that names a file of the kit's, such as a checker.
pub const KIT_FILE: &str = "Part of the kit:";

/// A student may work in the kit's folder, so only these, and the files that
/// the note names, are the kit's.
const FOLDERS: [&str; 6] = [
    KIT_EXERCISES,
    "provided",
    "unit-tests",
    "transcripts",
    "generated",
    "languages",
];

impl Upload {
    pub(super) fn leave_out_kits(&mut self) {
        let kits = self.paths().filter_map(|path| path.strip_suffix(KIT_NOTE));
        let folders: Vec<String> = kits
            .flat_map(|kit| FOLDERS.map(|name| format!("{kit}{name}/")))
            .collect();
        let files = self.files_named_by_kits();
        let is_own = |path: &str| {
            !folders.iter().any(|it| path.starts_with(it))
                && files.iter().all(|it| it != path)
        };
        self.files.retain(|file| is_own(&file.path));
        self.others.retain(|file| is_own(&file.path));
    }

    fn files_named_by_kits(&self) -> Vec<String> {
        let as_sources = self.files.iter().filter_map(|file| {
            Some((file.path.strip_suffix(KIT_NOTE)?, file.text.clone()))
        });
        let as_data = self.others.iter().filter_map(|file| {
            Some((file.path.strip_suffix(KIT_NOTE)?, decode(file.bytes()?)))
        });
        let named = |(kit, note): (&str, String)| {
            let paths = note.lines().filter_map(|it| it.strip_prefix(KIT_FILE));
            Vec::from_iter(paths.map(|path| format!("{kit}{}", path.trim())))
        };
        as_sources.chain(as_data).flat_map(named).collect()
    }
}

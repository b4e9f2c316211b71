//! Students keep their kit beside their work, and may hand it in with that.

use super::Upload;

/// Tells a student how to use a kit, and tells gridjudge where one is.
pub const KIT_NOTE: &str = "gridjudge-kit.txt";

/// The folder in which an exported sheet has its assignments.
pub const KIT_EXERCISES: &str = "exported-exercises";

/// A student may work in the kit's folder, so only these are the kit's.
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
        let is_own =
            |path: &str| !folders.iter().any(|it| path.starts_with(it));
        self.files.retain(|file| is_own(&file.path));
        self.others.retain(|file| is_own(&file.path));
    }
}

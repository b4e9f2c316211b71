//! What a language's interpreter or virtual machine needs of its surroundings.

use std::path::{Path, PathBuf};

use super::program::Environment;

/// Every program is given what all of them need, since a teacher's command or
/// a student's script may start any of them.
pub type Runtimes = &'static [&'static dyn Runtime];

/// Machine code needs almost none of this.
pub trait Runtime: Sync {
    /// Sets what makes a program answer the same in every run. Even the user's
    /// own command gets this.
    fn make_repeatable(&self, _: &mut Environment) {}

    /// Makes its text UTF-8, where `LANG` is not enough.
    fn make_unicode(&self, _: &mut Environment) {}

    /// Makes the folder its home, where `HOME` and `TMPDIR` are not enough.
    fn make_at_home(&self, _: &mut Environment, _folder: &Path) {}

    /// Makes it show each prompt before it reads.
    fn make_unbuffered(&self, _: &mut Environment) {}

    /// How the name of the program that starts it begins.
    fn command(&self) -> Option<&'static str> {
        None
    }

    /// Has its hook loaded, which takes the clock and the seed from the
    /// environment. Returns the hook's path, or `None` if it cannot have one.
    fn pin(&self, _: &mut Environment, _program: &Path) -> Option<PathBuf> {
        None
    }

    /// The variable that lists where it looks for modules.
    fn search_path(&self) -> Option<&'static str> {
        None
    }

    /// Lets it find what the teacher has installed, and returns the folders
    /// that this is in.
    fn add_teachers_libraries(&self, _: &mut Environment) -> Vec<PathBuf> {
        Vec::new()
    }

    /// How the names of its settings in `/etc` start.
    fn system_settings(&self) -> Option<&'static str> {
        None
    }

    /// What else it must read, if it is installed in this folder of programs.
    fn installed_parts(&self, _programs: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether it writes this file or folder of its own accord.
    fn leaves_behind(&self, _name: &str) -> bool {
        false
    }

    /// How the line starts with which it answers those variables, on standard
    /// error.
    fn greeting(&self) -> Option<&'static str> {
        None
    }

    /// What it says when it cannot start a thread.
    fn out_of_threads(&self) -> Option<&'static str> {
        None
    }
}

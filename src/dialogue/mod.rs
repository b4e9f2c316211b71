//! What a run of a console program is, and what a check asks of a model.

pub mod calls;
pub mod model;
pub mod transcript;

/// A console program as the person at the keyboard sees it.
///
/// ```
/// use gridjudge::{Dialogue, binairo::Binairo};
///
/// let mut game = Binairo::new();
/// assert!(game.opening().text.starts_with("Select start"));
/// assert_eq!(game.reply("r").text, "Enter a seed value: ");
/// ```
pub trait Dialogue {
    /// What it prints before it first reads.
    fn opening(&self) -> Reply;

    /// What it prints in answer to one typed line, given without its line
    /// end. Once the program has ended, every reply is empty.
    fn reply(&mut self, line: &str) -> Reply;
}

/// What a program prints before it next reads, or ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The printed text, byte for byte.
    pub text: String,
    /// Whether the program ends after printing it.
    pub ended: bool,
}

/// Blank space as C++ streams see it; Rust's ASCII test lacks vertical tab.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

//! Saved games. `docs/playing.md` describes the format.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::de::{DeTable, Deserializer};

use super::game::Game;
use crate::play::error::{PlayError, Result};
use crate::support::digest::file_digest;
use crate::support::text::{self, quote};
use crate::upload;

const FORMAT: u32 = 1;
const LARGEST: u64 = 1 << 20;

/// What every saved game starts with, in any format.
#[derive(Serialize, Deserialize)]
struct Head {
    format: u32,
    game: String,
}

/// The file that a game was read from or written to. The game may replace it
/// only while nobody else has changed it.
pub struct OwnFile {
    pub path: PathBuf,
    digest: String,
}

impl OwnFile {
    pub fn new(path: PathBuf) -> OwnFile {
        OwnFile { digest: file_digest(&path), path }
    }

    pub fn path_if_unchanged(&self) -> Option<&PathBuf> {
        Some(&self.path)
            .filter(|path| path.is_file() && file_digest(path) == self.digest)
    }
}

pub fn holds(path: &Path, text: &str) -> bool {
    path.is_file()
        && upload::read_at_most(path, LARGEST)
            .is_ok_and(|bytes| bytes.as_deref() == Some(text.as_bytes()))
}

pub fn text<G: Game>(game: &G) -> String {
    let head = Head { format: FORMAT, game: G::NAME.into() };
    [toml::to_string(&head), toml::to_string_pretty(&game.save())]
        .map(|part| part.expect("TOML takes texts and small numbers"))
        .concat()
}

pub fn load<G: Game>(path: &Path) -> Result<G> {
    let refusal = |cause: String| {
        PlayError::Usage(format!("cannot resume {}: {cause}", path.display()))
    };
    // Opening a named pipe would wait for ever, with the keyboard unread.
    if path.exists() && !path.is_file() {
        return Err(refusal("it is not a file. Name a saved game".into()));
    }
    from_bytes(upload::read_at_most(path, LARGEST)?.as_deref()).map_err(refusal)
}

/// `None` stands for more than was worth reading.
pub fn from_bytes<G: Game>(bytes: Option<&[u8]>) -> Result<G, String> {
    let bytes = bytes.filter(|it| it.len() as u64 <= LARGEST);
    let bytes =
        bytes.ok_or("it is over the limit of 1 MB. Name a saved game")?;
    parse(&text::decode(bytes))
}

fn parse<G: Game>(text: &str) -> Result<G, String> {
    let malformed = |error: toml::de::Error| {
        let line =
            error.span().map_or(0, |it| text[..it.start].matches('\n').count())
                + 1;
        format!(
            "line {line}: {}. Name a file that `gridjudge play` saved, or \
             correct this one",
            text::shorten(error.message(), 100)
        )
    };
    let Head { format, game } = toml::from_str(text).map_err(malformed)?;
    if format != FORMAT {
        return Err(format!(
            "it is in format {format}, and this gridjudge reads format \
             {FORMAT}. Install a newer one"
        ));
    }
    if game != G::NAME {
        return Err(format!(
            "it is a game of {}, not of {}. Resume it with that game",
            quote(&game),
            G::NAME
        ));
    }
    let mut rest = DeTable::parse(text).map_err(malformed)?;
    for key in ["format", "game"] {
        rest.get_mut().remove(key);
    }
    let saved = G::Saved::deserialize(Deserializer::from(rest));
    G::resume(saved.map_err(malformed)?).map_err(|cause| {
        format!("{cause}. Correct the file, or start a new game")
    })
}

/// Plays the moves of a file, those that were undone too, through `play`.
pub fn replay(
    moves: &[String],
    undone: &[String],
    mut play: impl FnMut(&str) -> Result<(), String>,
) -> Result<(), String> {
    (1..).zip(moves.iter().chain(undone)).try_for_each(|(number, text)| {
        play(text)
            .map_err(|why| format!("move {number}, {}, {why}", quote(text)))
    })
}

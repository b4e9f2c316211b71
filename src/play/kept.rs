//! The folder in which games are kept without the player's asking.
//!
//! Each unfinished game has a file of its own there, so none replaces another:
//! `gomoku.toml`, `gomoku-2.toml` and so on. Finished games share one,
//! `gomoku-finished.toml`. The last game is the file that was changed last.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::game::Game;
use super::saved::{self, OwnFile};
use crate::support::save::{self, SaveError};
use crate::support::text::count;

const FINISHED: &str = "-finished";

/// Why a game is not on disk.
#[derive(Debug, thiserror::Error)]
pub enum KeepError {
    #[error("there is no home folder, and XDG_STATE_HOME is not set")]
    NoHome,
    #[error("cannot write {}: {}", .0.path.display(), .0.cause)]
    Save(#[from] SaveError),
}

/// A kept game, as a menu offers it.
#[derive(Serialize)]
pub struct EarlierGame {
    #[serde(skip)]
    pub path: PathBuf,
    pub file_name: String,
    pub label: String,
}

/// The kept games of one kind, and which of them is being played here.
pub struct KeptGames<G> {
    folder: Option<PathBuf>,
    own: Option<OwnFile>,
    kind: PhantomData<G>,
}

impl<G: Game> KeptGames<G> {
    pub fn of_user() -> KeptGames<G> {
        KeptGames::new(save::user_folder("XDG_STATE_HOME", ".local/state"))
    }

    pub fn new(folder: Option<PathBuf>) -> KeptGames<G> {
        KeptGames { folder, own: None, kind: PhantomData }
    }

    /// The same folder, for a game that has no file in it yet.
    pub fn for_another_game(&self) -> KeptGames<G> {
        KeptGames::new(self.folder.clone())
    }

    pub fn last(&self) -> Option<PathBuf> {
        self.newest_first().into_iter().next()
    }

    /// All but the game that is being played, with the newest first.
    pub fn earlier(&self) -> Vec<EarlierGame> {
        let labelled = |path: PathBuf| EarlierGame {
            file_name: file_name(&path),
            label: label::<G>(&path),
            path,
        };
        self.others().map(labelled).collect()
    }

    pub fn count_earlier(&self) -> usize {
        self.others().count()
    }

    /// Writes the game, and makes it the last one.
    pub fn keep(&mut self, game: &G) -> Result<(), KeepError> {
        let folder = self.folder.as_deref().ok_or(KeepError::NoHome)?;
        save::check_folder(folder, &[])?;
        let _lock = lock(folder);
        let text = saved::text(game);
        // If another gridjudge has played on in our file, there are now two
        // games, and this one needs a new file.
        let old = self.own_path().cloned().or_else(|| self.holding(&text));
        let finished = path_in::<G>(folder, FINISHED);
        let path = match old.clone().filter(|old| *old != finished) {
            _ if game.is_over() => finished,
            Some(old) => old,
            None => unused_path::<G>(folder),
        };
        save::file(&path, text)?;
        mark_as_last(&path);
        if let Some(old) = old.filter(|old| *old != path) {
            save::remove_from(folder, |file| file == old);
        }
        self.own = Some(OwnFile::new(path));
        Ok(())
    }

    /// For a game that is quit while another is played elsewhere.
    pub fn make_own_last(&self) {
        if let Some(path) = self.own_path() {
            mark_as_last(path);
        }
    }

    fn own_path(&self) -> Option<&PathBuf> {
        self.own.as_ref()?.path_if_unchanged()
    }

    fn others(&self) -> impl Iterator<Item = PathBuf> {
        let own = self.own_path();
        self.newest_first().into_iter().filter(move |path| Some(path) != own)
    }

    /// So that a game which is opened again is not kept twice.
    fn holding(&self, text: &str) -> Option<PathBuf> {
        self.newest_first().into_iter().find(|path| saved::holds(path, text))
    }

    fn newest_first(&self) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten();
        let mut paths: Vec<PathBuf> = entries
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| is_kept_game::<G>(path))
            .collect();
        paths.sort_by_cached_key(|path| Reverse(changed_at(path)));
        paths
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn path_in<G: Game>(folder: &Path, suffix: &str) -> PathBuf {
    folder.join(format!("{}{suffix}.toml", G::NAME))
}

fn unused_path<G: Game>(folder: &Path) -> PathBuf {
    let (mut path, mut number) = (path_in::<G>(folder, ""), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = path_in::<G>(folder, &format!("-{number}"));
    }
    path
}

fn is_kept_game<G: Game>(path: &Path) -> bool {
    let name = file_name(path);
    let stem = name.strip_suffix(".toml").unwrap_or_default();
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    stem.strip_prefix(G::NAME).is_some_and(|suffix| {
        ["", FINISHED].contains(&suffix)
            || suffix.strip_prefix('-').is_some_and(is_number)
    })
}

/// Keeps two gridjudges from choosing the same file. Where a folder cannot be
/// locked, as on some network disks, the game is still worth keeping.
fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|opened| opened.lock().is_ok())
}

/// Saving leaves a file alone if the game is as it was. A failure here only
/// changes the order of the games.
fn mark_as_last(path: &Path) {
    let file = File::options().append(true).open(path);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
}

fn changed_at(path: &Path) -> Option<Timestamp> {
    path.metadata().ok()?.modified().ok()?.try_into().ok()
}

/// Such as `30 Dec 14:05, 3 moves, 6×6, easy`.
fn label<G: Game>(path: &Path) -> String {
    let Ok(game) = saved::load::<G>(path) else {
        return format!("{}, which cannot be read", file_name(path));
    };
    let time = changed_at(path).unwrap_or_default();
    let time = time.to_zoned_datetime(TimeZone::system());
    let progress = match game.is_over() {
        true => "finished".to_owned(),
        false => count(game.moves_made(), "move"),
    };
    format!("{}, {progress}, {}", time.strftime("%-d %b %R"), game.subtitle())
}

//! A download that comes in several zips, as Brightspace's does for a large
//! class. They may have been unpacked, each into its own folder.

use super::item::{Item, Place};
use super::platforms::{brightspace, is_teachers, only_folder, recognise};
use super::tree::Tree;
use crate::class::cohort::Platform;
use crate::upload;

/// More than this are the students' own, and are not opened to see.
const MOST_PIECES: usize = 30;

/// A zip or a folder that is itself a download.
struct Piece {
    name: String,
    is_zip: bool,
    platform: Platform,
    items: Vec<Item>,
}

/// The items, with each piece of a download replaced by what is in it.
pub fn joined(
    tree: &mut Tree,
    mut items: Vec<Item>,
) -> Result<Vec<Item>, String> {
    let platform = recognise(&items);
    let is_unknown =
        |item: &&Item| !is_teachers(item) && !brightspace::has_written(item);
    let unknown: Vec<&Item> = items.iter().filter(is_unknown).collect();
    if !matches!(platform, Platform::Plain | Platform::Brightspace)
        || unknown.len() > MOST_PIECES
    {
        return Ok(items);
    }
    let (pieces, others): (Vec<Piece>, Vec<Piece>) = (unknown.iter())
        .filter_map(|item| Piece::of(tree, item))
        .partition(|piece| piece.platform == Platform::Brightspace);
    refuse_several(&others, unknown.len())?;
    // One student's upload cannot make a class into a download.
    if platform == Platform::Plain && 2 * pieces.len() < unknown.len() {
        return Ok(items);
    }
    for piece in pieces {
        items.retain(|item| item.name != piece.name);
        items.extend(piece.items);
    }
    // Pieces may overlap, and a zip may lie beside its unpacked copy.
    items.sort_by(|one, other| one.name.cmp(&other.name));
    items.dedup_by(|one, other| one.name == other.name);
    Ok(items)
}

/// Only Brightspace splits a download, so another platform's zips may be of
/// different assignments, or of one on different days.
fn refuse_several(pieces: &[Piece], uploads: usize) -> Result<(), String> {
    // A student's zip with a single file can look like Canvas's by chance.
    let is_download = |piece: &Piece| piece.is_zip && piece.items.len() > 1;
    match pieces {
        [first, _, ..]
            if pieces.len() == uploads && pieces.iter().all(is_download) =>
        {
            Err(format!(
                "it holds several downloads from {}. Give one of them, or \
                 unpack them into one folder if they are of one assignment",
                first.platform
            ))
        }
        _ => Ok(()),
    }
}

impl Piece {
    /// What cannot be read stays an upload, and is reported when it is graded.
    fn of(tree: &mut Tree, item: &Item) -> Option<Piece> {
        let top = match item.is_folder {
            true => item.place.clone(),
            false if upload::extension(&item.name) == "zip" => {
                tree.enter(&item.place).ok()?
            }
            false => return None,
        };
        let list = |folder: &Place| {
            let mut items = tree.items(folder).ok()?;
            items.retain(|item| !item.is_clutter());
            Some(items)
        };
        let outer = list(&top)?;
        let items = match only_folder(&outer) {
            Some(wrapper) => list(&wrapper.place)?,
            None => outer,
        };
        let platform = recognise(&items);
        (platform != Platform::Plain).then(|| Piece {
            name: item.name.clone(),
            is_zip: !item.is_folder,
            platform,
            items,
        })
    }
}

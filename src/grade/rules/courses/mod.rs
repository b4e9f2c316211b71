//! The rules of the two courses whose assignments are built in, Binairo's and
//! Gomoku's. They read the syntax tree of C and C++, and know a game's board.

pub(super) mod access;
pub(super) mod arrays;
mod board;
pub(super) mod board_logic;
pub mod bonus;
pub(super) mod comments;
pub(super) mod encapsulation;
pub(super) mod header;
pub(super) mod includes;
pub(super) mod initialised;
pub(super) mod language;
pub(super) mod numbers;
pub(super) mod storage;

use super::c_code::{self, Declared, Layer, function_around};
use super::hints::{MOST_SHOWN, place_in};
use super::{Authorship, Code, Evidence, Offence, sort_by_place};

//! Joins the rules to a console program: its arguments, its files, and each
//! place where it reads standard input.
//!
//! The reference is its own grammar. It is run, and each read is answered from
//! the form that the examples have at that read. So counts, menus and prompts
//! that ask again come out right without being understood.

mod endings;
mod layout;
mod spacing;
mod typist;
mod watched;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rules::{Form, PlaceId};
use crate::dialogue::transcript::Feed;
use crate::language::probes::Unit;
use crate::reference::pinning::Occasions;
use spacing::Spacing;

#[derive(Clone, Serialize, Deserialize)]
pub struct Console {
    arguments: Form,
    files: Vec<GivenFile>,
    /// By the key of each read.
    readings: BTreeMap<String, Reading>,
    /// By example.
    feeds: Vec<Feed>,
    occasions: Occasions,
    /// Whether the reference answers otherwise if the last line has no end.
    minds_last_line_end: bool,
    /// Whether nothing tells its reads apart, so that they count as one.
    is_one_read: bool,
    /// For each of `[[reference.prompts]]`.
    teachers_lines: Vec<PlaceId>,
}

#[derive(Clone, Serialize, Deserialize)]
struct GivenFile {
    name: String,
    form: Form,
    has_last_line_end: bool,
    /// By example.
    is_given: Vec<bool>,
    widest: usize,
}

/// How one read of standard input is answered.
#[derive(Clone, Serialize, Deserialize)]
struct Reading {
    /// `None` if the examples only ever end there.
    form: Option<Form>,
    unit: Unit,
    /// Whether it takes all that is left of the input.
    takes_rest: bool,
    ending: Option<Ending>,
    /// The most times that it comes in one example.
    visits: usize,
    /// The longest line that surely fits any program's buffer.
    widest: usize,
    spacing: Spacing,
}

/// For a read that goes on until it gets an end mark.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Ending {
    length: PlaceId,
    mark: PlaceId,
    /// Whether every example that comes there gives the mark.
    is_always_given: bool,
}

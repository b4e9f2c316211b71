//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// What is wrong with an answer, and the parts of such a sentence.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Summary<'a> {
    RowAndColumn { row: usize, column: usize },
    Horizontal,
    Vertical,
    Diagonal,
    Five { player: char, way: Message, from: Message, to: Message },
    AcceptsWrongSide { line: &'a str },
    RefusesGoodSide { line: &'a str },
    WrongStartBoard { height: usize, width: usize, difference: Message },
    AcceptsOutside { line: &'a str, height: usize, width: usize },
    AcceptsOccupied { place: Message },
    RefusesFreeCell { place: Message },
    RowComesFirst { place: Message, went: Message },
    WrongBoardAfterMove { place: Message, difference: Message },
    WrongRowCount { rows: usize },
    WrongRowLength { row: usize, cells: usize },
    WrongStone { place: Message, shown: char, due: char },
    MissesDraw,
    NamesWrongWay { five: Message, named: Message },
    DrawBeforeWin { five: Message },
    MissesFive { five: Message, is_second: bool },
    FalseWin { way: Message, run: usize },
    DrawsTooEarly { cells: usize },
    WrongPlayer { has_won: bool, stone: char, number: usize },
    MisreadsNumbers { fault: Message },
    AfterRefusal { fault: Message, line: &'a str },
}

impl Catalogued for Summary<'_> {}

//! What this module can say. The catalogue in `report` has the words.

use serde::Serialize;

use crate::support::message::{Catalogued, Message};

/// What is wrong with an answer, and the parts of such a sentence.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Summary<'a> {
    ColumnAndRow {
        column: usize,
        row: usize,
    },
    Row {
        number: usize,
    },
    Column {
        number: usize,
    },
    Zeros,
    Ones,
    Nothing,
    SymbolAt {
        symbol: char,
        place: Message,
    },
    WrongCell {
        place: Message,
        shown: Message,
        due: Message,
    },
    WrongBoardSize {
        side: usize,
        due: usize,
    },
    WinsTooEarly {
        cells: usize,
    },
    MissesWin,
    QuitsUnasked {
        line: &'a str,
    },
    ForbidsRepeatedLines {
        fault: Message,
        one: Message,
        other: Message,
    },
    WrongMessage {
        line: &'a str,
        said: &'a str,
        why: Message,
        due: &'a str,
    },
    BadCoordinate,
    BadSymbol,
    AcceptsMalformed {
        line: &'a str,
        why: Message,
    },
    ColumnComesFirst {
        typed: &'a str,
        place: Message,
    },
    MoveThat {
        why: Message,
    },
    AcceptsIllegal {
        play: Message,
        why: Message,
    },
    AlreadyFilled,
    MakesThree {
        symbols: Message,
        line: Message,
    },
    MakesFour {
        symbols: Message,
        line: Message,
    },
    CellIsOnBoard,
    SymbolIsValid,
    MoveIsLegal {
        symbols: Message,
        row: Message,
        in_row: usize,
        column: Message,
        in_column: usize,
        most: usize,
    },
    NeedNotBeSolvable {
        why: Message,
    },
    RefusesMove {
        play: Message,
        said: &'a str,
        why: Message,
    },
    WrongCellAfterMove {
        typed: &'a str,
        difference: Message,
    },
    IgnoresQuit,
    SeedIsBad,
    WrongLength {
        characters: usize,
        due: usize,
    },
    StrayCharacter {
        stray: char,
    },
    AcceptsWrongChoice {
        line: &'a str,
    },
    RefusesChoice {
        prompt: &'a str,
        line: &'a str,
    },
    SkipsMenu {
        said: &'a str,
    },
    AcceptsBadStart {
        line: &'a str,
        why: Message,
    },
    RefusesGoodSeed {
        seed: &'a str,
    },
    RefusesGoodInput {
        length: usize,
    },
    BoardTransposed,
    WrongRandomBoard {
        seed: &'a str,
        difference: Message,
    },
    WrongInputBoard {
        difference: Message,
    },
    AfterRefusedMove {
        fault: Message,
        line: &'a str,
    },
    AfterRejectedStart {
        fault: Message,
        line: &'a str,
    },
    LlvmBoards,
    EmptyChoiceSkipped,
}

impl Catalogued for Summary<'_> {}

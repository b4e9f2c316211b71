//! The mistakes that a Binairo program can make about the game itself.

use crate::dialogue::model::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    AcceptsWrongChoice,
    RefusesChoice,
    SkipsMenu,
    AcceptsBadSeed,
    RefusesGoodSeed,
    WrongRandomBoard,
    AcceptsWrongSize,
    AcceptsWrongCharacter,
    RefusesGoodInput,
    WrongInputBoard,
    BoardTransposed,
    WrongBoardSize,
    RejectedStartLeavesTrace,
    AcceptsOutOfBoard,
    AcceptsInvalidSymbol,
    AcceptsOccupied,
    AcceptsThreeAlike,
    AcceptsTooMany,
    RefusesCellOnBoard,
    RefusesValidSymbol,
    RefusesLegalMove,
    ForbidsRepeatedLines,
    RowAndColumnSwapped,
    WrongBoardAfterMove,
    WrongMessage,
    RefusalLeavesTrace,
    MissesWin,
    WinsTooEarly,
    IgnoresQuit,
    QuitsUnasked,
}

/// Users script against these names, so they never change.
impl From<Slip> for Cause {
    fn from(slip: Slip) -> Cause {
        Cause::named(match slip {
            Slip::AcceptsWrongChoice => "accepts-wrong-menu-answer",
            Slip::RefusesChoice => "refuses-menu-answer",
            Slip::SkipsMenu => "does-not-return-to-menu",
            Slip::AcceptsBadSeed => "accepts-bad-seed",
            Slip::RefusesGoodSeed => "refuses-good-seed",
            Slip::WrongRandomBoard => "wrong-random-board",
            Slip::AcceptsWrongSize => "accepts-wrong-size",
            Slip::AcceptsWrongCharacter => "accepts-wrong-character",
            Slip::RefusesGoodInput => "refuses-good-input",
            Slip::WrongInputBoard => "wrong-input-board",
            Slip::BoardTransposed => "board-transposed",
            Slip::WrongBoardSize => "wrong-board-size",
            Slip::RejectedStartLeavesTrace => "rejected-start-leaves-trace",
            Slip::AcceptsOutOfBoard => "accepts-out-of-board",
            Slip::AcceptsInvalidSymbol => "accepts-invalid-symbol",
            Slip::AcceptsOccupied => "accepts-occupied-cell",
            Slip::AcceptsThreeAlike => "accepts-three-in-a-row",
            Slip::AcceptsTooMany => "accepts-four-of-a-symbol",
            Slip::RefusesCellOnBoard => "refuses-cell-on-board",
            Slip::RefusesValidSymbol => "refuses-valid-symbol",
            Slip::RefusesLegalMove => "refuses-legal-move",
            Slip::ForbidsRepeatedLines => "forbids-repeated-lines",
            Slip::RowAndColumnSwapped => "row-and-column-swapped",
            Slip::WrongBoardAfterMove => "wrong-board-after-move",
            Slip::WrongMessage => "wrong-message",
            Slip::RefusalLeavesTrace => "refusal-leaves-trace",
            Slip::MissesWin => "misses-win",
            Slip::WinsTooEarly => "wins-too-early",
            Slip::IgnoresQuit => "ignores-quit",
            Slip::QuitsUnasked => "quits-unasked",
        })
    }
}

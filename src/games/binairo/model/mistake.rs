//! The mistakes that a Binairo program can make about the game itself.

use crate::dialogue::model::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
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
impl From<Mistake> for Cause {
    fn from(mistake: Mistake) -> Cause {
        Cause::named(match mistake {
            Mistake::AcceptsWrongChoice => "accepts-wrong-menu-answer",
            Mistake::RefusesChoice => "refuses-menu-answer",
            Mistake::SkipsMenu => "does-not-return-to-menu",
            Mistake::AcceptsBadSeed => "accepts-bad-seed",
            Mistake::RefusesGoodSeed => "refuses-good-seed",
            Mistake::WrongRandomBoard => "wrong-random-board",
            Mistake::AcceptsWrongSize => "accepts-wrong-size",
            Mistake::AcceptsWrongCharacter => "accepts-wrong-character",
            Mistake::RefusesGoodInput => "refuses-good-input",
            Mistake::WrongInputBoard => "wrong-input-board",
            Mistake::BoardTransposed => "board-transposed",
            Mistake::WrongBoardSize => "wrong-board-size",
            Mistake::RejectedStartLeavesTrace => "rejected-start-leaves-trace",
            Mistake::AcceptsOutOfBoard => "accepts-out-of-board",
            Mistake::AcceptsInvalidSymbol => "accepts-invalid-symbol",
            Mistake::AcceptsOccupied => "accepts-occupied-cell",
            Mistake::AcceptsThreeAlike => "accepts-three-in-a-row",
            Mistake::AcceptsTooMany => "accepts-four-of-a-symbol",
            Mistake::RefusesCellOnBoard => "refuses-cell-on-board",
            Mistake::RefusesValidSymbol => "refuses-valid-symbol",
            Mistake::RefusesLegalMove => "refuses-legal-move",
            Mistake::ForbidsRepeatedLines => "forbids-repeated-lines",
            Mistake::RowAndColumnSwapped => "row-and-column-swapped",
            Mistake::WrongBoardAfterMove => "wrong-board-after-move",
            Mistake::WrongMessage => "wrong-message",
            Mistake::RefusalLeavesTrace => "refusal-leaves-trace",
            Mistake::MissesWin => "misses-win",
            Mistake::WinsTooEarly => "wins-too-early",
            Mistake::IgnoresQuit => "ignores-quit",
            Mistake::QuitsUnasked => "quits-unasked",
        })
    }
}

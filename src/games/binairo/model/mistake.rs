//! The mistakes that a Binairo program can make about the game itself.

use crate::dialogue::model::Cause;

/// A variant's name is the name of its cause. Users script against those, so
/// they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    AcceptsWrongMenuAnswer,
    RefusesMenuAnswer,
    DoesNotReturnToMenu,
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
    AcceptsOccupiedCell,
    AcceptsThreeInARow,
    AcceptsFourOfASymbol,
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

impl From<Mistake> for Cause {
    fn from(mistake: Mistake) -> Cause {
        Cause::named(mistake.to_string())
    }
}

//! The mistakes that a Gomoku program can make about the game itself.

use crate::dialogue::model::Cause;
use crate::games::gomoku::rules::Way;

/// A variant's name is the name of its cause. Users script against those, so
/// they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    AcceptsWrongSize,
    RefusesGoodSize,
    WrongStartBoard,
    AcceptsOutOfBoard,
    AcceptsOccupiedCell,
    RefusesLegalMove,
    RowAndColumnSwapped,
    WrongBoardAfterMove,
    WrongPlayer,
    #[strum(to_string = "misses-{0}-win")]
    MissesWin(Way),
    #[strum(to_string = "false-{0}-win")]
    FalseWin(Way),
    NamesWrongDirection,
    MissesDraw,
    DrawsTooEarly,
    DrawBeforeWin,
    RefusalLeavesTrace,
    MisreadsNumbers,
}

impl From<Mistake> for Cause {
    fn from(mistake: Mistake) -> Cause {
        Cause::named(mistake.to_string())
    }
}

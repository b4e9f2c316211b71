//! The mistakes that a Gomoku program can make about the game itself.

use crate::dialogue::model::Cause;
use crate::games::gomoku::rules::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    AcceptsWrongSide,
    RefusesGoodSide,
    WrongStartBoard,
    AcceptsOutside,
    AcceptsOccupied,
    RefusesLegalMove,
    RowAndColumnSwapped,
    WrongBoardAfterMove,
    WrongPlayer,
    MissesWin(Way),
    FalseWin(Way),
    WrongWay,
    MissesDraw,
    DrawsTooEarly,
    DrawBeforeWin,
    RefusalLeavesTrace,
    MisreadsNumbers,
}

/// Users script against these names, so they never change.
impl From<Mistake> for Cause {
    fn from(mistake: Mistake) -> Cause {
        Cause::named(match mistake {
            Mistake::AcceptsWrongSide => "accepts-wrong-size",
            Mistake::RefusesGoodSide => "refuses-good-size",
            Mistake::WrongStartBoard => "wrong-start-board",
            Mistake::AcceptsOutside => "accepts-out-of-board",
            Mistake::AcceptsOccupied => "accepts-occupied-cell",
            Mistake::RefusesLegalMove => "refuses-legal-move",
            Mistake::RowAndColumnSwapped => "row-and-column-swapped",
            Mistake::WrongBoardAfterMove => "wrong-board-after-move",
            Mistake::WrongPlayer => "wrong-player",
            Mistake::MissesWin(Way::Horizontal) => "misses-horizontal-win",
            Mistake::MissesWin(Way::Vertical) => "misses-vertical-win",
            Mistake::MissesWin(Way::Diagonal) => "misses-diagonal-win",
            Mistake::FalseWin(Way::Horizontal) => "false-horizontal-win",
            Mistake::FalseWin(Way::Vertical) => "false-vertical-win",
            Mistake::FalseWin(Way::Diagonal) => "false-diagonal-win",
            Mistake::WrongWay => "names-wrong-direction",
            Mistake::MissesDraw => "misses-draw",
            Mistake::DrawsTooEarly => "draws-too-early",
            Mistake::DrawBeforeWin => "draw-before-win",
            Mistake::RefusalLeavesTrace => "refusal-leaves-trace",
            Mistake::MisreadsNumbers => "misreads-numbers",
        })
    }
}

//! The mistakes that a Gomoku program can make about the game itself.

use crate::dialogue::model::Cause;
use crate::games::gomoku::rules::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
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
impl From<Slip> for Cause {
    fn from(slip: Slip) -> Cause {
        Cause::named(match slip {
            Slip::AcceptsWrongSide => "accepts-wrong-size",
            Slip::RefusesGoodSide => "refuses-good-size",
            Slip::WrongStartBoard => "wrong-start-board",
            Slip::AcceptsOutside => "accepts-out-of-board",
            Slip::AcceptsOccupied => "accepts-occupied-cell",
            Slip::RefusesLegalMove => "refuses-legal-move",
            Slip::RowAndColumnSwapped => "row-and-column-swapped",
            Slip::WrongBoardAfterMove => "wrong-board-after-move",
            Slip::WrongPlayer => "wrong-player",
            Slip::MissesWin(Way::Horizontal) => "misses-horizontal-win",
            Slip::MissesWin(Way::Vertical) => "misses-vertical-win",
            Slip::MissesWin(Way::Diagonal) => "misses-diagonal-win",
            Slip::FalseWin(Way::Horizontal) => "false-horizontal-win",
            Slip::FalseWin(Way::Vertical) => "false-vertical-win",
            Slip::FalseWin(Way::Diagonal) => "false-diagonal-win",
            Slip::WrongWay => "names-wrong-direction",
            Slip::MissesDraw => "misses-draw",
            Slip::DrawsTooEarly => "draws-too-early",
            Slip::DrawBeforeWin => "draw-before-win",
            Slip::RefusalLeavesTrace => "refusal-leaves-trace",
            Slip::MisreadsNumbers => "misreads-numbers",
        })
    }
}

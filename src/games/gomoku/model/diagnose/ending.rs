//! Faults in telling whether, and how, the game has ended.

use super::{Answer, Mistake, Phrase, Summary, place};
use crate::dialogue::model::Diagnosis;
use crate::games::gomoku::dialogue::ways;
use crate::games::gomoku::rules::{Direction, Ending, Game, Line, Player, Way};
use crate::support::message::Message;

/// Checks what is said under a board that is right.
pub fn check(game: &Game, answer: &Answer) -> Option<Diagnosis> {
    let fault = match &game.ending {
        Some(Ending::Win { player, lines }) => {
            win(game, *player, lines, answer)
        }
        _ if answer.says(Phrase::HasWon) => {
            false_win(game, *answer.ways.first()?)
        }
        Some(Ending::Draw) => answer.says(Phrase::TurnPrompt).then(|| {
            let summary = Summary::MissesDraw;
            Diagnosis::new(Mistake::MissesDraw, summary)
                .showing(&game.board, game.moves.last().copied())
                // Both come from looking at the wrong cells.
                .unless(Mistake::DrawsTooEarly)
        }),
        None if answer.says(Phrase::Draw) => Some(early_draw(game)),
        None => wrong_player(game.to_move(), answer, false),
    };
    Some(fault?.unless(Mistake::WrongStartBoard))
}

fn win(
    game: &Game,
    winner: Player,
    lines: &[Line],
    answer: &Answer,
) -> Option<Diagnosis> {
    if ![Phrase::HasWon, Phrase::Draw, Phrase::TurnPrompt]
        .iter()
        .any(|&it| answer.says(it))
    {
        return None;
    }
    let unnamed = |line: &&Line| !answer.ways.contains(&line.direction.way());
    let missed = lines.iter().find(unnamed);
    let invented =
        answer.ways.iter().find(|&&it| ways(lines).all(|due| due != it));
    let (line, invented) = match (missed, invented) {
        (None, None) => return wrong_player(winner, answer, true),
        (None, Some(&way)) => return false_win(game, way),
        (Some(line), invented) => (line, invented),
    };
    let way = line.direction.way();
    let five = Message::from(Summary::Five {
        player: winner.into(),
        way: name(way),
        from: place(*line.cells.first()?),
        to: place(*line.cells.last()?),
    });
    let fault = match invented {
        Some(named) => {
            let summary = Summary::NamesWrongWay { five, named: name(*named) };
            Diagnosis::new(Mistake::NamesWrongDirection, summary)
        }
        None if answer.says(Phrase::Draw) && game.board.is_full() => {
            let summary = Summary::DrawBeforeWin { five };
            Diagnosis::new(Mistake::DrawBeforeWin, summary)
                .unless(Mistake::MissesWin(way))
        }
        None => {
            let is_second = !answer.ways.is_empty();
            let summary = Summary::MissesFive { five, is_second };
            Diagnosis::new(Mistake::MissesWin(way), summary)
                .unless(Mistake::NamesWrongDirection)
        }
    };
    Some(fault.showing(&game.board, line.cells.iter().copied()))
}

fn false_win(game: &Game, way: Way) -> Option<Diagnosis> {
    let player = game.to_move().other();
    let directions = Direction::ALL.into_iter().filter(|it| it.way() == way);
    let longest = game.moves.last().and_then(|&last| {
        let runs = directions.map(|it| game.board.run(last, player, it).cells);
        runs.max_by_key(Vec::len)
    });
    let longest = longest.unwrap_or_default();
    let summary = Summary::FalseWin { way: name(way), run: longest.len() };
    let fault = Diagnosis::new(Mistake::FalseWin(way), summary);
    Some(
        fault
            .unless(Mistake::NamesWrongDirection)
            .showing(&game.board, longest),
    )
}

fn early_draw(game: &Game) -> Diagnosis {
    let board = &game.board;
    let cells = board.empty_cells().count();
    let summary = Summary::DrawsTooEarly { cells };
    Diagnosis::new(Mistake::DrawsTooEarly, summary)
        .showing(board, board.empty_cells())
}

fn wrong_player(
    due: Player,
    answer: &Answer,
    has_won: bool,
) -> Option<Diagnosis> {
    answer.player.filter(|&named| named != due)?;
    let summary = Summary::WrongPlayer {
        has_won,
        stone: due.into(),
        number: due.number().into(),
    };
    Some(Diagnosis::new(Mistake::WrongPlayer, summary))
}

fn name(way: Way) -> Message {
    Message::from(match way {
        Way::Horizontal => Summary::Horizontal,
        Way::Vertical => Summary::Vertical,
        Way::Diagonal => Summary::Diagonal,
    })
}

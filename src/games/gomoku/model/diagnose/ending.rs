//! Faults in telling whether, and how, the game has ended.

use super::{Answer, Mistake, Phrase, place};
use crate::dialogue::model::Diagnosis;
use crate::games::gomoku::dialogue::ways;
use crate::games::gomoku::rules::{Direction, Ending, Game, Line, Player, Way};
use crate::support::text::count;

/// Checks what is said under a board that is right.
pub fn check(game: &Game, answer: &Answer) -> Option<Diagnosis> {
    let fault = match &game.ending {
        Some(Ending::Win { player, lines }) => {
            win(game, *player, lines, answer)
        }
        _ if answer.says(Phrase::Won) => false_win(game, *answer.ways.first()?),
        Some(Ending::Draw) => answer.says(Phrase::Turn).then(|| {
            let summary = "Asked for another move, although the board is \
                full and the game is a draw.";
            Diagnosis::new(Mistake::MissesDraw, summary.to_owned())
                .showing(&game.board, game.moves.last().copied())
                // Both come from looking at the wrong cells.
                .unless(Mistake::DrawsTooEarly)
        }),
        None if answer.says(Phrase::Draw) => Some(early_draw(game)),
        None => wrong_player(game.to_move(), answer, "it is the turn of"),
    };
    Some(fault?.unless(Mistake::WrongStartBoard))
}

fn win(
    game: &Game,
    winner: Player,
    lines: &[Line],
    answer: &Answer,
) -> Option<Diagnosis> {
    if ![Phrase::Won, Phrase::Draw, Phrase::Turn]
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
        (None, None) => return wrong_player(winner, answer, "the winner is"),
        (None, Some(&way)) => return false_win(game, way),
        (Some(line), invented) => (line, invented),
    };
    let way = line.direction.way();
    let five = format!(
        "{}'s {} five from {} to {}",
        char::from(winner),
        way.name(),
        place(*line.cells.first()?),
        place(*line.cells.last()?)
    );
    let fault = match invented {
        Some(named) => {
            let summary = format!("Called {five} {}.", named.name());
            Diagnosis::new(Mistake::WrongWay, summary)
        }
        None if answer.says(Phrase::Draw) && game.board.is_full() => {
            let summary = format!(
                "Called a draw on a full board, although the last move made \
                 {five}."
            );
            Diagnosis::new(Mistake::DrawBeforeWin, summary)
                .unless(Mistake::MissesWin(way))
        }
        None => {
            let beside = if answer.ways.is_empty() { "" } else { " as well" };
            let summary = format!("Did not announce {five}{beside}.");
            Diagnosis::new(Mistake::MissesWin(way), summary)
                .unless(Mistake::WrongWay)
        }
    };
    Some(fault.showing(&game.board, line.cells.iter().copied()))
}

fn false_win(game: &Game, way: Way) -> Option<Diagnosis> {
    let name = way.name();
    let player = game.to_move().other();
    let directions = Direction::ALL.into_iter().filter(|it| it.way() == way);
    let longest = game.moves.last().and_then(|&last| {
        let runs = directions.map(|it| game.board.run(last, player, it).cells);
        runs.max_by_key(Vec::len)
    });
    let longest = longest.unwrap_or_default();
    let summary = format!(
        "Announced a {name} win, but nobody has five side by side in a {name} \
         line. The last move made a run of {}.",
        longest.len()
    );
    let fault = Diagnosis::new(Mistake::FalseWin(way), summary);
    Some(fault.unless(Mistake::WrongWay).showing(&game.board, longest))
}

fn early_draw(game: &Game) -> Diagnosis {
    let board = &game.board;
    let empty = count(board.empty_cells().count(), "cell");
    let summary = format!("Called a draw with {empty} still empty.");
    Diagnosis::new(Mistake::DrawsTooEarly, summary)
        .showing(board, board.empty_cells())
}

fn wrong_player(due: Player, answer: &Answer, role: &str) -> Option<Diagnosis> {
    answer.player.filter(|&named| named != due)?;
    let summary = format!(
        "Named the wrong player: {role} {} (player {}).",
        char::from(due),
        due.number()
    );
    Some(Diagnosis::new(Mistake::WrongPlayer, summary))
}

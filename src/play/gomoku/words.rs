//! How the game stands, and hints, in words.

use super::Match;
use crate::games::gomoku::notation::place;
use crate::games::gomoku::opponent::{Choice, Purpose};
use crate::games::gomoku::rules::Ending;
use crate::play::game::{Emphasis, Remark, Tone};

pub fn status(contest: &Match) -> Remark {
    let (tone, text) = standing(contest);
    let mover = char::from(contest.game.to_move().other());
    let last = contest
        .game
        .moves
        .last()
        .map(|&it| format!(" Last move: {mover} at {}.", place(it)));
    Remark::new(tone, text + &last.unwrap_or_default())
}

fn standing(contest: &Match) -> (Tone, String) {
    let (player, has_won) = match contest.game.ending {
        Some(Ending::Draw) => {
            return (Tone::Advice, "A draw: the board is full.".into());
        }
        Some(Ending::Win { player, .. }) => (player, true),
        None => (contest.game.to_move(), false),
    };
    let symbol = char::from(player);
    match (has_won, contest.computer.map(|it| it.plays == player)) {
        (true, Some(true)) => (Tone::Bad, "The computer has won.".into()),
        (true, Some(false)) => (Tone::Good, "You have won!".into()),
        (true, None) => (Tone::Good, format!("{symbol} has won!")),
        (false, Some(true)) => {
            (Tone::Plain, "The computer is thinking…".into())
        }
        (false, Some(false)) => {
            (Tone::Plain, format!("Your turn, as {symbol}."))
        }
        (false, None) => (Tone::Plain, format!("{symbol} to move.")),
    }
}

pub fn hint(Choice { cell, purpose }: Choice) -> Remark {
    let why = match purpose {
        Purpose::Win => "It makes five.".into(),
        Purpose::Block => "It blocks a five.".into(),
        Purpose::Fours(1) => {
            "It threatens five in two places, and only one can be blocked."
                .into()
        }
        Purpose::Fours(fours) => format!(
            "It starts a forced win: {fours} fours in a row, the last of which \
             cannot be stopped."
        ),
        Purpose::Defend => {
            "The other side is about to threaten five in two places, and this \
             is the best answer found."
                .into()
        }
        Purpose::Build => "It gave the best prospects in the search.".into(),
    };
    Remark::new(Tone::Advice, format!("Try {}. {why}", place(cell)))
        .marking(Emphasis::Hinted, [cell])
        .going_to(cell)
}

//! Makes up legal games that reach a wanted position.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::dialogue::model::Input;
use crate::games::gomoku::notation::input;
use crate::games::gomoku::rules::{Board, FIVE, Game, Line, Player};
use crate::games::grid::{Cell, Shape};

/// X's and O's stones, in turns, for as long as the one to move has any.
pub fn alternate(of_x: &[Cell], of_o: &[Cell]) -> Vec<Cell> {
    let stones = [of_x, of_o];
    (0..).map_while(|at| stones[at % 2].get(at / 2).copied()).collect()
}

/// Moves that end the game soon, and never with six in a line.
pub fn play_on(mut game: Game) -> Option<Vec<Cell>> {
    let played = game.moves.len();
    while game.ending.is_none() {
        let (board, player) = (&game.board, game.to_move());
        let (owner, gaps) = nearest_win(board).unwrap_or((player, Vec::new()));
        let is_safe = |&cell: &Cell| {
            board.wins(cell, player).iter().all(|it| it.cells.len() == FIVE)
        };
        // The player who is not about to win keeps out of the way.
        let is_wanted = |cell: &Cell| gaps.contains(cell) == (owner == player);
        let wanted = board.empty_cells().filter(is_wanted);
        let cell = wanted.chain(board.empty_cells()).find(is_safe)?;
        game.place(cell).ok()?;
    }
    Some(game.moves.split_off(played))
}

/// The player who lacks the fewest stones for a five, and the cells for them.
fn nearest_win(board: &Board) -> Option<(Player, Vec<Cell>)> {
    let gaps = |line: &Line, player: Player| {
        let cells = || line.cells.iter().copied();
        let beyond =
            |steps| line.direction.walk(board.shape(), line.cells[0], steps);
        // A stone of their own next to the line would make it six.
        let mut ends = [-1, FIVE as i64].into_iter().filter_map(beyond);
        let is_open = cells().all(|at| board[at] != Some(player.other()))
            && ends.all(|at| board[at] != Some(player));
        is_open.then(|| cells().filter(|&at| board[at].is_none()).collect())
    };
    Line::all(board.shape(), FIVE)
        .iter()
        .flat_map(|line| Player::BOTH.map(|it| Some((it, gaps(line, it)?))))
        .flatten()
        .min_by_key(|(_, gaps): &(_, Vec<Cell>)| gaps.len())
}

/// A game in which the player places these stones, in order. The other player
/// starts with `blocks`, and then plays anywhere that makes no five.
pub fn placing(
    rng: &mut ChaCha8Rng,
    shape: Shape,
    player: Player,
    stones: &[Cell],
    blocks: &[Cell],
) -> Option<Input> {
    let mut free: Vec<Cell> = shape.cells().collect();
    free.retain(|cell| !stones.contains(cell) && !blocks.contains(cell));
    free.shuffle(rng);
    let mut board = Board::empty(shape);
    let mut others = Vec::new();
    for cell in blocks.iter().copied().chain(free) {
        let is_needed = others.len() + 1 < stones.len() + player as usize;
        if is_needed && board.wins(cell, player.other()).is_empty() {
            board[cell] = Some(player.other());
            others.push(cell);
        }
    }
    let moves = match player {
        Player::X => alternate(stones, &others),
        Player::O => alternate(&others, stones),
    };
    (moves.last() == stones.last()).then(|| input(shape, &moves))
}

/// Moves that fill the board. The last mover holds `ending`, whose last cell
/// is the last move. There is no five but for `ending` itself.
pub fn filling(
    rng: &mut ChaCha8Rng,
    shape: Shape,
    ending: &[Cell],
) -> Option<Vec<Cell>> {
    // Far more than any shape needs.
    const MOST_SWAPS: usize = 10_000;
    let (&last, earlier) = ending.split_last()?;
    let mut moves: Vec<Cell> = shape.cells().collect();
    moves.retain(|cell| !ending.contains(cell));
    moves.shuffle(rng);
    // Every second move from the end is the last mover's.
    let mut fixed = earlier.to_vec();
    let mut tail = vec![last];
    while let Some(cell) = fixed.pop() {
        tail.extend([moves.pop()?, cell]);
    }
    moves.extend(tail.into_iter().rev());

    let loose: Vec<usize> =
        (0..moves.len()).filter(|&at| !ending.contains(&moves[at])).collect();
    let mut lines = Line::all(shape, FIVE);
    lines.retain(|line| !line.cells.iter().all(|it| ending.contains(it)));
    for _ in 0..MOST_SWAPS {
        let mut board = Board::empty(shape);
        for (index, &cell) in moves.iter().enumerate() {
            board[cell] = Some(Player::after(index));
        }
        let is_five = |line: &&Line| {
            line.cells.iter().all(|&at| board[at] == board[line.cells[0]])
        };
        let Some(five) = lines.iter().find(is_five) else { return Some(moves) };
        let culprit = five.cells.choose(rng)?;
        if let Some(&at) = loose.iter().find(|&&at| moves[at] == *culprit) {
            moves.swap(at, *loose.choose(rng)?);
        }
    }
    None
}

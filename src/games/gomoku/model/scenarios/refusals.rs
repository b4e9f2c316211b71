//! Every way to be refused, and every way to type a number.

use rand::rngs::ChaCha8Rng;

use super::{LARGEST, shapes};
use crate::dialogue::model::Input;
use crate::games::gomoku::model::compose::filling;
use crate::games::gomoku::notation::{input, typed};
use crate::games::grid::Shape;

pub fn typing() -> Vec<Input> {
    let wrong = ["4", "10", "0", "-5", "55", "261", "2147483647"];
    let games: [&[&str]; 5] = [
        &[&wrong[..], &["9"], &wrong, &["5"]].concat(),
        &["5", "4", "9"],
        &["6 7", "2", "3", "", "  3 \t 4 ", "6", "8", "1 1"],
        &["+6", "05", "+1 02", "06 +5"],
        &["08", "09", "08 09", "010 1"],
    ];
    let owned = |lines: &[&str]| lines.iter().map(|&it| it.into()).collect();
    games.map(owned).into()
}

/// A draw on each shape, with refused moves between the legal ones: first
/// every way out of bounds, then each player's stones.
pub fn on_each_shape(rng: &mut ChaCha8Rng) -> Vec<Input> {
    let game = |(index, shape): (usize, Shape)| {
        // The corners take turns as the last cell.
        let last =
            [0, shape.width - 1, shape.area() - shape.width, shape.area() - 1];
        let moves = filling(rng, shape, &[shape.nth(last[index % 4])])?;
        let mut lines = input(shape, &[]);
        // While the board is nearly empty, a move that slips through shows.
        let outside = outside(shape);
        let mut outside = outside.chunks(outside.len().div_ceil(4));
        for (played, &cell) in moves.iter().enumerate() {
            lines.extend_from_slice(outside.next().unwrap_or_default());
            if shape == LARGEST || played % 8 == 2 {
                let recent = &moves[played.saturating_sub(2)..played];
                lines.extend(recent.iter().copied().map(typed));
            }
            lines.push(typed(cell));
        }
        Some(lines)
    };
    shapes().enumerate().filter_map(game).collect()
}

fn outside(shape: Shape) -> Vec<String> {
    let (height, width) = (shape.height as i64, shape.width as i64);
    let mut moves = vec![(0, 0), (height + 1, width + 1), (-1, -1)];
    moves.extend([(1, 0), (0, 1), (height + 1, 1), (1, width + 1)]);
    moves.extend([(height, 0), (0, width), (height, width + 1)]);
    moves.extend([(height + 1, width), (-1, 2), (2, -1), (width, height)]);
    if shape.height == shape.width {
        moves.extend((2..height).flat_map(|at| [(at, 0), (at, width + 1)]));
        moves.extend((2..width).flat_map(|at| [(0, at), (height + 1, at)]));
        // 257 is 1 to a program that keeps too few bits.
        for far in [height + 2, 11, 257, -100, i32::MAX.into()] {
            moves.extend([(far, 1), (1, far)]);
        }
    }
    moves.retain(|&(row, column)| shape.cell(row - 1, column - 1).is_none());
    moves.iter().map(|(row, column)| format!("{row} {column}")).collect()
}

use super::{DOWN, Player, RIGHT};
use crate::support::Folder;

/// X wins along the first row.
pub const WON: [(usize, usize); 9] =
    [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3), (2, 3), (1, 4), (2, 4), (1, 5)];

#[test]
fn two_players_see_the_last_move_and_the_winning_line() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "gomoku --size 6x5 --two-players");
    player.clicks_cells(&WON[..7]).sees("Last move: X at row 1, column 4");
    player
        .types(" ")
        .sees("That cell is taken")
        .types("h")
        .sees("Try row 1, column 5. It blocks a five")
        .snapshot("gomoku_hint");
    player.clicks_cells(&WON[7..]).sees("X has won!").snapshot("gomoku_won");
    player.clicks_cells(&[(6, 5)]).sees("The game is over");
    player.types("u").sees("X to move. Last move: O at row 2, column 4");
    player.types("r").sees("X has won!");
}

#[test]
fn the_computer_answers_and_undo_takes_both_moves_back() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "gomoku --level medium --seed 1");
    let answered =
        player.types(" ").sees("Last move: O").snapshot("gomoku_15").screen();
    player.types("uu").sees("nothing to undo");
    assert!(!player.screen().contains(" O"));
    assert_eq!(player.types("r").sees("Last move: O").screen(), answered);
}

#[test]
fn the_computer_can_begin_and_wins_if_it_is_let() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "gomoku");
    player.snapshot("gomoku_menu");
    player
        .types(&[DOWN, RIGHT, DOWN, DOWN, DOWN, RIGHT, "\r"].concat())
        .sees("Your turn, as O. Last move: X at row 8, column 8");
    player.types("u").sees("nothing to undo");
    player.clicks_cells(&[
        (1, 1),
        (1, 15),
        (15, 1),
        (15, 15),
        (15, 3),
        (1, 3),
        (3, 1),
        (3, 15),
    ]);
    player.sees("The computer has won");
    assert_eq!(player.screen().matches("*X*").count(), 5 + 1);
}

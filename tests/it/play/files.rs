//! Saved games, and exported transcripts.

use std::fs;

use predicates::str::contains;

use super::gomoku::WON;
use super::{Player, RIGHT};
use crate::support::{
    BINAIRO, Folder, GOMOKU, assert_passes, check, gridjudge,
};

pub fn stored(game: &str) -> String {
    fs::read_to_string(format!("fixtures/stored/games-1/{game}.toml")).unwrap()
}

#[test]
fn games_of_format_1_open_whole() {
    let as_windows_saves =
        |game| format!("\u{feff}{}", stored(game).replace('\n', "\r\n"));
    let folder = Folder::new()
        .with("b", as_windows_saves("binairo"))
        .with("g", stored("gomoku"));
    let mut player = Player::start(&folder, "binairo --resume b");
    player
        .sees("course seed 1, no two rows or columns alike")
        .sees("25 cells to fill");
    player.types("r").sees("24 cells to fill").types("us\r").sees("Saved b");
    assert_eq!(folder.read("b"), stored("binairo"));
    let mut player = Player::start(&folder, "gomoku --resume g");
    player
        .sees("9×7, against the computer, hard")
        .sees("Your turn, as O. Last move: X at row 4, column 5");
    player
        .types("r")
        .sees("X at row 6, column 3")
        .types("uscopy\r")
        .sees("Saved copy");
    assert_eq!(folder.read("copy"), stored("gomoku"));
}

#[test]
fn no_file_is_replaced_unasked() {
    let folder = Folder::new().with("notes", "mine");
    let mut player = Player::start(&folder, "gomoku --two-players");
    player
        .types("s.\r")
        .sees("Name a file")
        .types("\x15notes\r")
        .sees("That file exists");
    assert_eq!(folder.read("notes"), "mine");
    player.types("\r").sees("Saved notes");
    assert!(folder.read("notes").starts_with("format = 1"));
}

#[test]
fn a_game_s_own_file_is_not_replaced_unasked_once_another_has_saved_to_it() {
    let folder = Folder::new().with("game", stored("binairo"));
    let mut one = Player::start(&folder, "binairo --resume game");
    let mut other = Player::start(&folder, "binairo --resume game");
    one.types("rs\r").sees("Saved game");
    other.types("us\r").sees("That file exists");
}

#[test]
fn a_spoilt_file_names_its_fault() {
    for (game, find, replace, words) in [
        ("gomoku", "format = 1", "format = 2", "Install a newer one"),
        ("gomoku", "height = 9", "height = 99", "from 5 to 15"),
        ("gomoku", "moves =", "move =", "line 6: unknown field `move`"),
        ("gomoku", "width = 7", "width = ", "line 4"),
        ("gomoku", "\"6 3\"", "\"5 4\"", "move 5, `5 4`, is on a taken cell"),
        ("gomoku", "\"6 3\"", "\"6 8\"", "not ROW COLUMN on this board"),
        ("gomoku", "\"gomoku\"", "\"binairo\"", "a game of `binairo`"),
        ("binairo", "\"3 1 0\"", "\"1 1 1\"", "is not allowed there"),
        ("binairo", "\"01...", "\"01x..", "character 3 is `x`"),
    ] {
        let folder = Folder::new()
            .with("game", stored(game))
            .edited("game", find, replace);
        folder
            .command(&format!("play {game} --resume game"))
            .assert()
            .code(2)
            .stderr(contains(words));
    }
}

#[test]
fn an_exported_game_is_a_case_that_the_engine_passes() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --seed 1");
    player.types(&["1", RIGHT, "0.1eb.txt\r"].concat()).sees("Exported b.txt");
    let typed =
        gridjudge(&["cases", "binairo", &folder.at("b.txt"), "--typed"])
            .assert();
    typed.stdout("r\n1\n3 1 1\nq\n");
    assert_passes(&check(&["binairo", BINAIRO, "--case", &folder.at("b.txt")]));
    let mut player = Player::start(&folder, "gomoku --size 6x5 --two-players");
    player.clicks_cells(&WON[..3]).types("ehalf.txt\r").sees("made-up moves");
    player
        .clicks_cells(&WON[3..])
        .types("ewhole.txt\r")
        .sees("Exported whole.txt");
    assert!(
        folder
            .read("whole.txt")
            .ends_with("Player 1 has won horizontally !!!\n")
    );
    for file in ["half.txt", "whole.txt"] {
        assert_passes(&check(&["gomoku", GOMOKU, "--case", &folder.at(file)]));
    }
}

#[test]
fn an_export_that_is_not_for_the_course_says_so() {
    let folder = Folder::new();
    Player::start(&folder, "binairo --size 8")
        .types("e")
        .sees("Only a 6×6 game");
    Player::start(&folder, "binairo --input 1 --distinct-lines")
        .types("e\r")
        .sees("lacks the third rule");
    Player::start(&folder, "gomoku --size 9x10")
        .types("e")
        .sees("Only a game of up to 9×9");
    let mut player = Player::start(&folder, "gomoku --size 6 --two-players");
    player
        .clicks_cells(&WON[..8])
        .clicks_cells(&[(1, 6), (6, 6), (1, 5)])
        .types("e\r")
        .sees("Do not grade with it");
    assert!(folder.read("gomoku-game.txt").contains("# Do not grade with it"));
}

#[test]
fn suggest_prints_the_move_for_a_saved_game() {
    let game = |moves: &[(usize, usize)]| {
        let moves: Vec<_> = moves
            .iter()
            .map(|(row, column)| format!("{row} {column}"))
            .collect();
        format!(
            "format = 1\ngame = 'gomoku'\nheight = 6\nwidth = 5\nmoves = \
             {moves:?}"
        )
    };
    let folder =
        Folder::new().with("open", game(&WON[..7])).with("over", game(&WON));
    folder.command("suggest open").assert().success().stdout("1 5\n");
    folder
        .command("suggest over")
        .assert()
        .code(2)
        .stderr(contains("the game is over"));
}

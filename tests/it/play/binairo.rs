use predicates::str::contains;

use super::{DOWN, LEFT, Player, RIGHT, UP};
use crate::support::{Folder, gridjudge};

#[test]
fn the_menu_starts_an_input_of_the_handout() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo");
    player.snapshot("binairo_menu");
    player
        .types(&[DOWN, RIGHT, RIGHT, DOWN, LEFT, RIGHT, "\r"].concat())
        .sees("27 cells to fill")
        .snapshot("binairo_start");
}

#[test]
fn the_menu_works_by_mouse_and_offers_the_sizes_that_fit() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo");
    let back = player.finds("< 6×6");
    player
        .clicks(0, back)
        .sees("4×4 > Difficulty < easy")
        .clicks(0, back)
        .sees("16×16");
    player
        .clicks(0, player.finds("Start"))
        .sees("Binairo 16×16, medium")
        .sees("16 │");
}

#[test]
fn a_refusal_marks_the_cells_that_forbid_the_move() {
    let folder = Folder::new();
    Player::start(&folder, "binairo --input 1")
        .types(&[DOWN, RIGHT, RIGHT, RIGHT, "0"].concat())
        .sees("No 0 at")
        .snapshot("binairo_refusal")
        .types(&[LEFT, "1"].concat())
        .sees("That cell is given");
    Player::start(&folder, "binairo --puzzle .0.0............")
        .types("0")
        .sees("│[·] !0! · !0!│")
        .sees("more than 2 zeros in row 1");
}

#[test]
fn the_third_rule_is_an_option() {
    let (folder, puzzle) = (Folder::new(), "binairo --puzzle .1010101........");
    Player::start(&folder, puzzle).types("0").sees("8 cells to fill");
    Player::start(&folder, &format!("{puzzle} --distinct-lines"))
        .types("0")
        .sees("the same cells in row 1 and row 2");
}

#[test]
fn a_wrong_move_gets_a_warning_until_it_is_undone() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --input 1");
    player.types("0").sees("26 cells to fill");
    player
        .types(&[RIGHT, RIGHT, RIGHT, "1"].concat())
        .sees("can no longer be solved");
    player
        .types(&[DOWN, "1h"].concat())
        .sees("The 1 at column 4, row 1 is the first")
        .snapshot("binairo_mistake");
    player.types("uu").sees("Column 4, row 1. 26 cells to fill");
    player.types("r").sees("can no longer be solved");
    player
        .types("0")
        .sees("25 cells to fill")
        .types("r")
        .sees("nothing to redo");
}

#[test]
fn hints_alone_win_a_hard_puzzle_in_80_by_24() {
    let folder = Folder::new();
    let mut player =
        Player::start(&folder, "binairo --size 14 --difficulty hard --seed 3");
    let mut reasons = vec![
        ("side by side", "pair"),
        ("are in place", "count"),
        ("room for only", "scarce"),
        ("question marks", "trial"),
    ];
    player.sees(". 156 cells");
    for left in (0..156).rev() {
        let screen = player.types("h").sees("must be").screen();
        if let Some(at) = reasons
            .iter()
            .position(|it| screen.replace("\n ", " ").contains(it.0))
        {
            player.snapshot(&format!("binairo_hint_{}", reasons.remove(at).1));
        }
        player.types(&screen.split_once("must be ").unwrap().1[..1]);
        player.sees(&if left == 0 {
            "You won!".into()
        } else {
            format!(". {left} cell")
        });
    }
    assert_eq!(reasons, []);
}

#[test]
fn clicks_go_through_the_symbols_past_a_refused_one() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --input 1");
    player.clicks_cells(&[(2, 4)]).sees("No 0 at column 4, row 2");
    player.clicks_cells(&[(2, 4)]).sees("(0) [1] (0)");
    player.clicks_cells(&[(2, 4)]).sees("(0) [·] (0)");
    player.clicks_cells(&[(1, 3), (1, 3)]).sees("(1) [1]");
    player.types("u").sees("(1) [·]");
    player.clicks(2, player.cell(1, 3)).sees("(1) [1]");
    player.clicks(0, player.finds("undo")).sees("(1) [·]");
}

#[test]
fn a_pasted_puzzle_is_not_taken_for_keys() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --seed 1");
    player.sees("Binairo 6×6, course seed 1");
    player
        .types("\x1b[200~0 1 . .\r. . . .\r. . 1 x\r. . . .\x1b[201~\r")
        .sees("In row 3, character 7 is `x`");
    player
        .types(&[DOWN, DOWN, "\x15", "01../..../..1./....", UP, "\r"].concat())
        .sees("13 cells to fill");
}

#[test]
fn a_paste_that_is_not_announced_is_not_taken_for_keys_either() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "binairo --size 8");
    player.types("01..\r....\r..1.\r....\r").sees("13 cells to fill");
    player.types("6x6u:CAddDCHAbg").sees("Third rule < on");
    assert!(folder.read("gridjudge/binairo.toml").contains("moves = []"));
    Player::start(&folder, "binairo --puzzle -1--/----/--1-/----")
        .sees("14 cells to fill")
        .types("-1--\r----\r--1-\r0---\r")
        .sees("13 cells to fill");
}

#[test]
fn the_third_rule_of_a_pasted_id_is_for_that_puzzle_alone() {
    let (folder, id) = (Folder::new(), "6x6:AgGABhBCCc");
    Player::start(&folder, "binairo")
        .types("6x6u:dECaaBDpa\r")
        .sees("no two rows or columns alike")
        .types(&format!("{id}\r"))
        .sees("27 cells to fill");
    Player::start(&folder, &format!("binairo --puzzle {id} --distinct-lines"))
        .sees("cannot be solved with the third rule on");
}

#[test]
fn a_start_that_is_no_good_says_why() {
    for (flags, words) in [
        (["--seed", "2"], "bad seed"),
        (["--seed", "40"], "allows no move"),
        (["--seed", "99999999999"], "from 0 to 2147483647"),
        (["--size", "7"], "not even"),
        (["--difficulty", "expert"], "6×6 puzzles are at most hard"),
        (["--puzzle", "01.01."], "6 cells cannot make a square"),
        (["--puzzle", "01/../10"], "in row 3, more text follows"),
        (["--puzzle", "6:ZAk/6:ZAk"], "in row 2, more text follows"),
        (["--input", "1"], "needs a terminal"),
    ] {
        gridjudge(&["play", "binairo"])
            .args(flags)
            .assert()
            .code(2)
            .stderr(contains(words));
    }
    Player::start(&Folder::new(), "binairo --seed 3")
        .sees("This start cannot be solved");
}

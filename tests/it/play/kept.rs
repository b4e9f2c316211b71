//! No unfinished game is lost, and each can be found again.

use std::fs;

use predicates::str::contains;
use serde_json::json;

use super::files::stored;
use super::gomoku::WON;
use super::in_browser::{click, send};
use super::{DOWN, Player, RIGHT};
use crate::server::Server;
use crate::support::Folder;

fn kept_files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.at("gridjudge")).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn the_menu_goes_back_to_a_game_that_others_have_followed() {
    let folder = Folder::new().with("other", stored("binairo"));
    folder
        .command("play binairo --resume")
        .env("XDG_STATE_HOME", folder.path())
        .assert()
        .code(2)
        .stderr(contains("Start a new one"));
    Player::start(&folder, "binairo")
        .types(&[RIGHT, "\r"].concat())
        .sees("There is no earlier game");
    Player::start(&folder, "binairo --input 1").types("0").sees("26 cells");
    Player::start(&folder, "binairo --resume other").types("r").sees("24 cel");
    Player::start(&folder, "binairo --size 8").sees("lists 2 earlier games");
    Player::start(&folder, "binairo --resume")
        .sees("Binairo 8×8")
        .types(&["n", RIGHT].concat())
        .sees("4 moves, 6×6, course seed 1")
        .types(&[DOWN, RIGHT].concat())
        .sees("1 move, 6×6, easy")
        .types("\r")
        .sees("26 cells")
        .types("n")
        .sees("0 moves, 8×8");
    Player::start(&folder, "binairo --resume").types("u").sees("27 cells");
    assert_eq!(kept_files(&folder).len(), 3);
}

#[test]
fn a_game_that_is_never_shown_is_not_kept() {
    let folder = Folder::new();
    let server = Server::start(&folder, "play gomoku --browser");
    server.page("");
    let port = server.parts().0.rsplit_once(':').unwrap().1;
    for flags in ["", &format!(" --browser --no-open --port {port}")] {
        folder
            .command(&format!("play gomoku --size 5{flags}"))
            .env("XDG_STATE_HOME", folder.path())
            .assert()
            .code(2);
    }
    assert_eq!(kept_files(&folder), ["gomoku.toml"]);
}

#[test]
fn a_game_that_goes_on_in_two_places_becomes_two() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "gomoku --two-players");
    player.clicks_cells(&[(1, 1)]).sees("O to move");
    let server = Server::start(&folder, "play gomoku --browser");
    send(&server, &server.page(""), click(2, 2));
    player.clicks_cells(&[(3, 3)]).sees("X to move");
    send(&server, &server.page(""), click(4, 4));
    assert_eq!(kept_files(&folder), ["gomoku-2.toml", "gomoku.toml"]);
    Player::start(&folder, "gomoku --resume")
        .sees("X at row 4, column 4")
        .types(&["n", RIGHT, "\r"].concat())
        .sees("O at row 3, column 3");
}

#[test]
fn the_game_that_was_quit_last_is_the_one_that_resumes() {
    let folder = Folder::new();
    let mut player = Player::start(&folder, "gomoku --two-players --size 7");
    let _other = Player::start(&folder, "gomoku --two-players --size 9");
    player.types("q").waits_for_the_end();
    Player::start(&folder, "gomoku --resume").sees("Gomoku 7×7");
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_left_alone() {
    let newer = stored("gomoku").replace("format = 1", "format = 2");
    for (text, cause) in [(&*newer, "Install a newer one"), ("\0", "line 1")] {
        let folder = Folder::new().with("gridjudge/gomoku.toml", text);
        let server = Server::start(&folder, "play gomoku --browser");
        let page = server.page("");
        assert!(page.contains(cause) && page.contains("stays as it is"));
        send(&server, &page, click(1, 1));
        Player::start(&folder, "gomoku --two-players")
            .types(&[" n", RIGHT, DOWN, RIGHT].concat())
            .sees("gomoku.toml, which cannot be read")
            .types("\r")
            .sees(cause);
        assert_eq!(folder.read("gridjudge/gomoku.toml"), text);
    }
}

#[test]
fn only_the_last_finished_game_stays() {
    let folder = Folder::new();
    for size in ["5", "6"] {
        Player::start(&folder, &format!("gomoku --two-players --size {size}"))
            .clicks_cells(&WON)
            .sees("X has won");
    }
    assert_eq!(kept_files(&folder), ["gomoku-finished.toml"]);
    Player::start(&folder, "gomoku --resume")
        .sees("Gomoku 6×6")
        .types("u")
        .sees("X to move");
    assert_eq!(kept_files(&folder), ["gomoku.toml"]);
}

#[test]
fn the_terminal_asks_before_it_leaves_a_game_that_is_on_no_disk() {
    let folder = Folder::new().with("gridjudge", "not a folder");
    let mut player = Player::start(&folder, "gomoku --two-players");
    player.sees("not kept unless you save it");
    player.types(" q").sees("would be lost");
    player.types(&[RIGHT, " "].concat()).sees("not kept unless you save it");
    player.types("n\r").sees("would be lost").types("\x1b").sees("X to move");
    player
        .types(&[RIGHT, " sgridjudge/x\r"].concat())
        .sees("no such folder")
        .types("\x15x\r")
        .sees("Saved x");
    assert!(player.types("q").waits_for_the_end().success());
}

#[test]
fn the_page_asks_before_it_leaves_a_game_that_is_on_no_disk() {
    let folder = Folder::new().with("gridjudge", "not a folder");
    let server = Server::start(&folder, "play gomoku --browser --two-players");
    let start = json!({ "do": "menu", "values": [], "starts": true });
    let (page, _) = send(&server, &server.page(""), click(1, 1));
    for due in ["open-menu", "close-menu"] {
        assert_eq!(send(&server, &page, start.clone()).1["do"], due);
    }

    let (page, _) = send(&server, &server.page(""), click(2, 2));
    fs::remove_file(folder.at("gridjudge")).unwrap();
    let (page, then) = send(&server, &page, start);
    assert_eq!(then["do"], "close-menu");
    assert!(!page.contains("not kept"));
    assert!(folder.read("gridjudge/gomoku.toml").contains("\"2 2\""));
}

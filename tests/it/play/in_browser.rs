//! `gridjudge play --browser`.

use std::time::{Duration, Instant};

use predicates::str::contains;
use serde_json::{Value, json};

use super::PATIENCE;
use crate::browser::Browser;
use crate::server::Server;
use crate::support::{Folder, GOMOKU, assert_passes, assert_says, check};

const PUZZLE: &str = "01...10......00..0.0......0......0..";

fn version(page: &str) -> &str {
    let rest = page.split_once("data-version=\"").unwrap().1;
    rest.split('"').next().unwrap()
}

/// Sends a wish from a tab that shows this page.
pub fn send(server: &Server, page: &str, mut wish: Value) -> (String, Value) {
    wish["seen"] = version(page).into();
    for name in ["row", "column"] {
        wish[name] = wish[name].as_u64().unwrap_or(0).into();
    }
    let (status, mut answer) = server.post("do", &wish);
    assert_eq!(status, 200, "{answer}");
    (answer["page"].as_str().unwrap().into(), answer["then"].take())
}

pub fn click(row: usize, column: usize) -> Value {
    json!({ "do": "click", "row": row - 1, "column": column - 1 })
}

#[test]
fn a_stale_tab_and_a_killed_server_lose_no_move() {
    let desk = Folder::new();
    let server =
        Server::start(&desk, "play gomoku --browser --size 7 --level easy");
    let first = server.page("");
    let (thinking, _) = send(&server, &first, click(2, 3));
    let (stale, _) = send(&server, &first, click(5, 5));
    assert!(stale.contains("changed in another tab"));
    let (for_computer, _) = send(&server, &thinking, click(5, 5));
    assert_eq!(
        [version(&stale), version(&for_computer)],
        [version(&thinking); 2]
    );
    drop(server);

    let server = Server::start(&desk, "play gomoku --browser");
    let page = server.page("");
    assert!(page.contains("Row 2, column 3: X, last move"));
    let (page, _) = send(&server, &page, json!({ "do": "computer-move" }));
    assert!(page.contains(": O, last move") && page.contains("Your turn"));
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let desk = Folder::new();
    let server = Server::start(&desk, "play binairo --browser --size 8");
    let page = server.page("");
    let key = json!({ "do": "key", "key": "e", "is_control": false });
    assert!(send(&server, &page, key).0.contains("Only a 6×6 game"));
    let menu =
        |values| json!({ "do": "menu", "values": values, "starts": true });
    for (wish, problem) in [
        (json!({ "do": "earlier", "file": "../other.toml" }), "Choose again"),
        (menu(["1", "99"]), "is not a seed"),
        (menu(["1", "2"]), "a bad seed"),
    ] {
        let (after, then) = send(&server, &page, wish);
        assert_says(&then["problem"], problem);
        assert_eq!(version(&after), version(&page));
    }
    for (file, problem) in [(0, "line 1"), (1 << 20, "limit of 1 MB")] {
        let (_, answer) = server.post("open", &"x".repeat(file).into());
        assert_says(&answer["then"]["problem"], problem);
    }
    // A cursor beyond the board is not taken.
    send(&server, &page, click(99, 99));
    desk.command("play gomoku --port 1")
        .assert()
        .code(2)
        .stderr(contains("Add --browser"));
}

pub fn cell(row: usize, column: usize) -> String {
    format!("[aria-label^='Row {row}, column {column}:']")
}

#[track_caller]
pub fn until_named(browser: &mut Browser, name: &str) {
    browser.until(&format!("!!$(\"[role=gridcell][aria-label='{name}']\")"));
}

fn downloaded(desk: &Folder, name: &str) -> String {
    let start = Instant::now();
    while std::fs::metadata(desk.at(name)).map_or(0, |it| it.len()) == 0 {
        assert!(start.elapsed() < PATIENCE, "no {name}");
        std::thread::sleep(Duration::from_millis(20));
    }
    desk.at(name)
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn gomoku_is_won_by_touch_exported_and_saved() {
    let desk = Folder::new();
    let server =
        Server::start(&desk, "play gomoku --browser --size 6x5 --two-players");
    let mut browser = Browser::new(390);
    browser.download_to(desk.path());
    browser.open(&server.url);
    for column in 1..=4 {
        for (row, stone) in [(1, 'X'), (2, 'O')] {
            browser.tap(&cell(row, column));
            until_named(
                &mut browser,
                &format!("Row {row}, column {column}: {stone}, last move"),
            );
        }
    }
    browser.click(&cell(2, 2));
    until_named(&mut browser, "Row 2, column 2: O, at fault");
    browser.click("[data-key=h]");
    browser.until_shows("#remark", "It makes five");
    browser.press("{ArrowDown}{ArrowUp}{Enter}");
    browser.until("$$('#board .winning').length == 5");
    browser.press("es");
    let transcript = downloaded(&desk, "gomoku-game.txt");
    assert_passes(&check(&["gomoku", GOMOKU, "--case", &transcript]));

    let saved = downloaded(&desk, "gomoku-game.toml");
    browser.press("{Ctrl+z}u");
    browser.until("$$('#board .first, #board .second').length == 7");
    browser.press("n");
    browser.until("$('#menu').open");
    browser.choose_file("#file", &saved);
    browser.until_shows("#status", "X has won!");
    drop(server);
    browser.press("u");
    browser.until_shows("#remark", "The server has stopped");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn binairo_goes_on_from_the_terminal_and_fits_a_phone_at_any_size() {
    let desk = Folder::new();
    let mut player =
        super::Player::start(&desk, &format!("binairo --puzzle {PUZZLE}"));
    player.sees("cells to fill");
    player.types("1");
    player.sees("25 cells to fill");
    drop(player);
    let server = Server::start(&desk, "play binairo --browser");
    let mut browser = Browser::new(390);
    browser.open(&server.url);
    until_named(&mut browser, "Row 1, column 3: 1");
    browser.press("1");
    browser.until_shows("#remark", "three alike side by side in row 1");
    until_named(&mut browser, "Row 1, column 2: 1, at fault");
    for (key, content) in [("0", "0"), ("u", "empty"), ("r", "0")] {
        browser.press(key);
        until_named(&mut browser, &format!("Row 1, column 4: {content}"));
    }
    browser.open(&server.url);
    until_named(&mut browser, "Row 1, column 4: 0");

    browser.press("n");
    browser.until("$('#menu').open");
    browser.value("$$('select')[1].selectedIndex = 13");
    browser.click("#start");
    browser.until("$$('[role=gridcell]').length == 900");
    assert!(browser.fits());
    browser.click("#zoom");
    browser.until("$('[role=gridcell]').offsetWidth == 40");
    assert!(browser.fits());
}

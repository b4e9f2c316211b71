//! How the graphical board takes a finger, a mouse and keys, and what it says.

use serde_json::json;

use super::in_browser::{cell, until_named};
use crate::browser::Browser;
use crate::server::Server;
use crate::support::Folder;

const PHONE: u32 = 390;
const DESKTOP: u32 = 1280;

fn serve(browser: &mut Browser, desk: &Folder, options: &str) -> Server {
    let server = Server::start(desk, &format!("play {options} --browser"));
    browser.open(&server.url);
    server
}

/// Unlike `Browser::click`, this is a real mouse's.
fn mouse_click(browser: &mut Browser, selector: &str, button: &str) {
    let mut event = browser.value(&format!(
        "(box => ({{x: box.x + box.width / 2, y: box.y + box.height / 2}}))\
         ($({selector:?}).getBoundingClientRect())"
    ));
    (event["button"], event["clickCount"]) = (json!(button), json!(1));
    for kind in ["mousePressed", "mouseReleased"] {
        event["type"] = json!(kind);
        browser.call("Input.dispatchMouseEvent", event.clone());
    }
}

fn open_menu(browser: &mut Browser) {
    browser.press("n");
    browser.until("$('#menu').open");
}

/// The option's number is that of the menu's second field.
fn start_from_menu(browser: &mut Browser, size_option: usize, title: &str) {
    open_menu(browser);
    browser.value(&format!("$$('select')[1].selectedIndex = {size_option}"));
    browser.click("#start");
    browser.until_shows("header", title);
}

#[track_caller]
fn until_in_view(browser: &mut Browser, selector: &str) {
    browser.until(&format!(
        "((cell, box) => cell.contains(document.elementFromPoint(\
         box.x + box.width / 2, box.y + box.height / 2)))\
         ($({selector:?}), $({selector:?}).getBoundingClientRect())"
    ));
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_restart_brings_the_newest_game_back_and_the_menu_has_the_others() {
    let (desk, mut browser) = (Folder::new(), Browser::new(PHONE));
    let server = serve(&mut browser, &desk, "binairo --input 1");
    browser.press("0");
    until_named(&mut browser, "Row 1, column 1: 0");
    drop(server);
    let server = serve(&mut browser, &desk, "binairo --size 6");
    start_from_menu(&mut browser, 2, "8×8");
    let board = browser.text("#board");
    drop(server);

    let _server = serve(&mut browser, &desk, "binairo");
    assert_eq!(browser.text("#board"), board);
    browser.until_shows("#remark", "2 earlier games");
    open_menu(&mut browser);
    assert!(browser.fits());
    browser.until_shows("#earlier button:last-child", "1 move, 6×6, easy");
    browser.tap("#earlier button:last-child");
    until_named(&mut browser, "Row 1, column 1: 0");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_touch_puts_the_chosen_symbol_in_one_move() {
    let (desk, mut browser) = (Folder::new(), Browser::new(PHONE));
    let _server = serve(&mut browser, &desk, "binairo --input 1");
    browser.tap("#symbols [value='1']");
    for (row, column) in [(2, 4), (1, 3)] {
        browser.tap(&cell(row, column));
        until_named(&mut browser, &format!("Row {row}, column {column}: 1"));
        assert_eq!(browser.value("$$('.bad:not(:empty)').length"), 0);
    }
    browser.tap("[data-key=u]");
    until_named(&mut browser, "Row 1, column 3: empty");
    mouse_click(&mut browser, &cell(1, 1), "right");
    until_named(&mut browser, "Row 1, column 1: 0");
    browser.tap("#symbols [value='.']");
    browser.tap(&cell(2, 4));
    until_named(&mut browser, "Row 2, column 4: empty");
    assert!(browser.fits());
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn space_is_for_the_board_unless_a_key_chose_the_button() {
    let (desk, mut browser) = (Folder::new(), Browser::new(DESKTOP));
    let _server = serve(&mut browser, &desk, "binairo --input 1");
    browser.press("0");
    until_named(&mut browser, "Row 1, column 1: 0");
    mouse_click(&mut browser, "[data-key=u]", "left");
    until_named(&mut browser, "Row 1, column 1: empty");
    browser.press(" ");
    until_named(&mut browser, "Row 1, column 1: 0");
    mouse_click(&mut browser, "#symbols [value='1']", "left");
    browser.press(" ");
    until_named(&mut browser, "Row 1, column 1: 1");
    // Past the symbols and Hint, to Undo.
    browser.press("{Tab}{Tab}{Tab}");
    for content in ["0", "empty"] {
        browser.press("{Enter}");
        until_named(&mut browser, &format!("Row 1, column 1: {content}"));
    }
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn zoom_follows_a_hint_and_the_reply_and_ends_with_a_small_board() {
    let (desk, mut browser) = (Folder::new(), Browser::new(PHONE));
    let _server = serve(&mut browser, &desk, "gomoku --level easy --seed 1");
    browser.tap("#zoom");
    browser.until("$('[role=gridcell]').offsetWidth == 40");
    // The cursor and the stone are out of view when the reply comes.
    browser.value(
        "const send = fetch; window.fetch = (...request) => \
         (document.querySelector('#frame').scrollTo(999, 999), \
         send(...request))",
    );
    browser.value("$('#frame').scrollTo(0, 0)");
    browser.tap(&cell(1, 1));
    until_in_view(&mut browser, "#board .second");

    let _server = serve(&mut browser, &desk, "binairo --size 20 --seed 1");
    browser.tap("#zoom");
    browser.until("$('[role=gridcell]').offsetWidth == 40");
    browser.value("$('#frame').scrollTo(999, 999)");
    browser.tap("[data-key=h]");
    until_in_view(&mut browser, "#board .hinted");
    start_from_menu(&mut browser, 4, "12×12");
    assert_eq!(browser.value("$('[role=gridcell]').offsetWidth < 40"), true);
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn hints_win_a_hard_puzzle_with_words_that_are_true_on_a_phone() {
    let (desk, mut browser) = (Folder::new(), Browser::new(PHONE));
    let options = "binairo --difficulty hard --seed 1";
    let _server = serve(&mut browser, &desk, options);
    let mut trials = 0;
    while browser.value("!$('.over')") == true {
        browser.tap("[data-key=h]");
        browser.until_shows("#remark", "must be");
        let hint = browser.text("#remark");
        let has_marks = browser.text("#board").contains('?');
        assert_eq!(hint.contains("question marks"), has_marks, "{hint}");
        trials += usize::from(has_marks);
        browser.press(&hint.split_once("must be ").unwrap().1[..1]);
        browser.until("$('#remark').innerText == ''");
    }
    assert!(trials > 0);
    assert_eq!(browser.text("#words"), "You won!");
    assert_eq!(browser.text("nav"), "Hint Undo Redo New game Save Export");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn the_page_never_says_that_moves_are_saved_when_they_are_not() {
    let desk = Folder::new().with("gridjudge", "not a folder");
    let mut browser = Browser::new(PHONE);
    let server = serve(&mut browser, &desk, "binairo --input 1");
    browser.until_shows("#warning", "not kept unless you save it");
    browser.press("0h");
    browser.until_shows("#remark", "must be");
    drop(server);
    browser.press("u");
    browser.until_shows("#remark", "The server has stopped");
    let words = browser.text("#words");
    assert!(words.contains("not kept") && !words.contains("saved"), "{words}");
}

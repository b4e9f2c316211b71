//! The pages, worked with keys.

use super::{graded, mark};
use crate::browser::Browser;
use crate::support::Folder;

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_class_is_marked_with_reuse_and_a_restart_and_returned() {
    let (desk, mut browser) = (graded(), Browser::new(1280));
    let server = desk.serve("out");
    browser.open(&server.url);
    browser.leave(|it| it.press("n"));
    assert_eq!(browser.text("h1"), "Example Ada");
    browser.press("{ArrowDown}{ArrowDown}{ArrowDown}{Shift+ArrowDown}c");
    browser.press("Check the spelling{Tab}1{Tab}d{Ctrl+Enter}");
    browser.until_shows("#score", "5 of 10");
    assert_eq!(
        browser.value("$$('.commented i').map(it => it.innerText) + ''"),
        "3,4"
    );
    browser.press("0{Enter}hx");
    browser.until("$$('.dismissed').length == 2");
    browser.press("0,5{Tab}Name the greeting{Enter}");
    browser.until_shows("#score", "4.5 of 10");
    browser.until_shows("#progress", "1 of 3");

    browser.leave(|it| it.press("{Enter}"));
    assert_eq!(browser.text("h1"), "Example Bo");
    browser.press("cspell{ArrowDown}{Enter}");
    browser.until_shows("#score", "5 of 10");
    browser.press("e");
    assert!(browser.text("#composer-title").contains("all 2 who have it"));
    browser.press("{Tab}2{Enter}");
    browser.until_shows("#score", "4 of 10");
    // The second mark is left without Enter.
    browser.leave(|it| it.press("0{Enter}0n"));

    drop(server);
    browser.press("1{Enter}");
    browser.until_shows(".changed .problem", "Not saved");
    assert_eq!(browser.value("$('.changed input').value"), "1");
    let (server, mut browser) = (desk.serve("out"), Browser::new(1280));
    browser.open(&server.url);
    assert!(browser.text("#progress").contains("2 of 3"));
    browser.leave(|it| it.press("n"));
    browser.press("1{Enter}0{Enter}");
    browser.until_shows("#score", "final");
    browser.leave(|it| it.press("{Enter}"));
    browser.leave(|it| it.press("{Enter}"));
    browser.press("{Enter}");
    browser.until_shows("#returned", "3 files, for Canvas");
    assert_returned(&desk);
}

fn assert_returned(desk: &Folder) {
    assert_eq!(desk.grades(), "41=3.5, 42=4, 43=9");
    assert!(desk.read("out/gradebook.csv").contains("Example Ada,41,A,3.50"));
    let letter = &desk.unzipped("out/feedback.zip")["ada_41_91_feedback.txt"];
    let comment = "hello.cpp:3–4 (−2)\n    3 | int main() {\n    4 |     \
        puts(\"Helo\");\n        Check the spelling\n";
    assert!(letter.contains(comment), "{letter}");
    assert!(letter.contains("Name the greeting") && !letter.contains("TODO"));
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_mark_that_is_refused_stays_on_the_page() {
    let (desk, mut browser) = (graded(), Browser::new(1280));
    let server = desk.serve("out");
    browser.open(&format!("{}submission?n=1", server.url));
    server.change(mark(0, "design", "3", "From another tab"));
    // What is typed ahead goes where it was meant to, and replaces nothing.
    browser.press("1{Enter}");
    browser.until_shows(".changed .problem", "From another tab");
    browser.press("2{Enter}");
    browser.until_shows("#score", "1 of 10");
    assert_eq!(browser.text("#saving"), "Not all saved");
    browser.press("kk{Enter}");
    browser.until_shows("#score", "3 of 10");

    browser.click("[data-id=builds] h3");
    browser.press("j11{Enter}");
    browser.until_shows(".current .problem", "from 0 to 4");
    browser.value("document.activeElement.select()");
    browser.press("0{Enter}");
    browser.until_shows(".current .problem", "Give the reason");
    browser.press("A slip of the pen{Enter}");
    browser.until_shows("#score", "7 of 10");
    browser.leave(|it| it.press("v"));
    assert_eq!(browser.text("h1"), "7 of 10 points");
    browser.leave(|it| it.press("v"));
    assert_eq!(browser.text("h1"), "Example Ada");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_similar_pair_is_one_key_away_and_every_page_fits_a_phone() {
    let copy = |id| format!("up/{id}/gomoku_to_submit.cpp");
    let source =
        std::fs::read("fixtures/examples/gomoku/correct/gomoku_to_submit.cpp");
    let source = source.unwrap();
    let desk =
        Folder::new().with(&copy("a"), &source).with(&copy("b"), &source);
    desk.command("class gomoku up --out out --transcripts-only")
        .assert()
        .success();
    let (server, mut browser) = (desk.serve("out"), Browser::new(390));
    for path in ["", "causes", "comments", "pairs", "return", "submission?n=2"]
    {
        browser.open(&format!("{}{path}", server.url));
        assert!(browser.fits(), "{path}");
    }
    browser.leave(|it| it.press("s"));
    assert!(browser.fits() && browser.text("h1") == "a and b");
    assert_eq!(browser.text("#to-pairs"), "Pairs (1)");
    browser.press("{Enter}");
    browser.until("$('#to-pairs').innerText == 'Pairs'");
}

//! Slow saves, drafts, undo, and where the focus goes.

use super::graded;
use crate::browser::Browser;
use crate::class::BROKEN;
use crate::support::Folder;

/// Each save then waits until the test lets it through with `held.shift()()`.
const HOLD_SAVES: &str = "window.held = []; const send = fetch; \
    window.fetch = async (path, how) => { \
        if (how) await new Promise(go => held.push(go)); \
        return send(path, how); \
    }";

fn let_one_through(browser: &mut Browser) {
    browser.until("held.length == 1");
    browser.value("held.shift()()");
}

fn saved_lines(desk: &Folder) -> usize {
    desk.read("out/marking.jsonl").lines().count()
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn saved_is_said_only_when_all_is_on_the_disk() {
    let (desk, mut browser) = (graded(), Browser::new(1280));
    let server = desk.serve("out");
    browser.open(&format!("{}submission?n=1", server.url));
    browser.value(HOLD_SAVES);
    browser.press("1{Enter}2{Enter}wGood{Enter}");
    for saved in [1, 2] {
        let_one_through(&mut browser);
        browser.until("held.length == 1");
        assert_eq!(saved_lines(&desk), saved);
        assert_eq!(browser.text("#saving"), "Saving…");
    }
    browser.press("w, mostly");
    let_one_through(&mut browser);
    browser.until_shows("#saving", "Not saved yet");
    browser.press("{Enter}");
    let_one_through(&mut browser);
    browser.until("$('#saving').innerText == 'Saved'");
    assert!(desk.read("out/marking.jsonl").contains("Good, mostly"));
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_draft_is_kept_whole_and_a_removal_is_undone() {
    let (desk, mut browser) = (graded(), Browser::new(1280));
    let server = desk.serve("out");
    browser.open(&format!("{}submission?n=1", server.url));
    let fields = "$$('#new-text, #new-cost, #new-criterion')\
        .map(it => it.value).join('|')";
    // Having been to a criterion does not choose it.
    browser.press("jcUnclear{Tab}2{Enter}");
    browser.until_shows("#composer .problem", "choose the criterion");
    browser.press("d{Escape}kc");
    assert_eq!(browser.value(fields), "Unclear|2|design");
    browser.press("{Enter}");
    browser.until_shows("#score", "4 of 10");

    browser.press("cAnother{Tab}1{Escape}e{Escape}c");
    assert_eq!(browser.value(fields), "Another|1|");
    browser.press("{Escape}R");
    browser.until_shows("#score", "6 of 10");
    browser.open(&format!("{}submission?n=1", server.url));
    browser.press("u");
    browser.until_shows("#score", "4 of 10");
    assert_eq!(browser.text(".note.own .said"), "−2 Unclear");
    assert_eq!(browser.value("$('#undo-button') == null"), true);
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn easing_a_gate_leads_on_to_what_it_opens() {
    // One of those is a gate too.
    let desk = graded().with("up/ada_41_91_hello.cpp", BROKEN).edited(
        "hello/assignment.toml",
        "deduction = 4",
        "gate = true",
    );
    desk.class("up").success();
    let (server, mut browser) = (desk.serve("out"), Browser::new(1280));
    browser.open(&format!("{}submission?n=1", server.url));
    browser.value(HOLD_SAVES);
    // The first of them is typed before the server has answered.
    browser.press("2{Tab}A slip{Enter}1{Enter}");
    let_one_through(&mut browser);
    let_one_through(&mut browser);
    browser.until_shows("#score", "7 of 10");
    let order = "$$('.criterion').map(it => it.dataset.id) + ''";
    assert_eq!(
        browser.value(order),
        "transcripts,design,readability,,builds,late"
    );
    let focused = "document.activeElement.closest('.criterion').dataset.id";
    assert_eq!(browser.value(focused), "design");
}

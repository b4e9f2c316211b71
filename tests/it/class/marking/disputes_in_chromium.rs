//! Joining two markers' work, and settling it with keys and buttons.

use predicates::str::contains;

use super::{comment, mark, marked_twice, with};
use crate::browser::Browser;
use crate::server::Server;
use crate::support::Folder;

/// The link that the join printed for its dispute.
fn printed_link(desk: &Folder, server: &Server) -> String {
    // It is printed before any page is served.
    server.page("");
    let log = desk.read("server.log");
    let line = log.lines().find(|line| line.contains("is disputed"));
    line.expect(&log).rsplit(' ').next().unwrap().to_owned()
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn two_comments_on_a_line_cost_once_or_are_chosen_between() {
    let too_long = with(comment("Too long"), "cost", "2");
    let mut browser = Browser::new(1280);
    let desk = marked_twice([too_long.clone(), too_long.clone()]);
    let server = desk.serve("out --join copy");
    browser.open(&format!("{}submission?n=1", server.url));
    assert_eq!(browser.text("#score"), "4 of 10 final");
    assert_eq!(browser.value("$$('.note.own').length"), 1);

    let desk = marked_twice([too_long, comment("Rather long")]);
    let server = desk.serve("out --join copy");
    browser.open(&printed_link(&desk, &server));
    assert_eq!(browser.text("#score"), "5 of 10 provisional");
    browser.press("b");
    browser.until_shows("#score", "final");
    assert_eq!(browser.text("#score"), "4 of 10 final");
    assert_eq!(browser.text(".note.own .said"), "−2 Too long");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_side_is_chosen_with_its_own_reason() {
    let desk = marked_twice([
        mark(0, "design", "1", "Mild"),
        mark(0, "design", "3", "Harsh"),
    ]);
    desk.shell("cp out/marking.jsonl own.jsonl").assert().success();
    let mut browser = Browser::new(1280);
    let ways: [(fn(&mut Browser), _); 4] = [
        (|it| it.press("3{Enter}"), "3 Harsh"),
        (|it| it.press("b"), "3 Harsh"),
        (|it| it.click(".side button"), "1 Mild"),
        (|it| it.press("2{Enter}Between{Enter}"), "2 Between"),
    ];
    for (choose, chosen) in ways {
        desk.shell("cp own.jsonl out/marking.jsonl").assert().success();
        let server = desk.serve("out --join copy");
        browser.open(&server.url);
        let listed = "Example Ada, design One: −1, Mild Two: −3, Harsh";
        assert_eq!(browser.text("#disagreements"), listed);
        browser.leave(|it| it.click("#disagreements a"));
        assert_eq!(
            browser.value("location.href"),
            printed_link(&desk, &server)
        );
        choose(&mut browser);
        browser.until_shows("#score", "final");
        let fields = "$$('[data-id=design] [name]').map(it => it.value)";
        assert_eq!(browser.value(&format!("{fields}.join(' ')")), chosen);
    }
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_refused_join_leaves_the_pages_as_they_were() {
    let desk = marked_twice([comment("Own"), comment("Foreign")]);
    let other = desk.read("copy/marking.jsonl").replace("\"hello\"", "\"nim\"");
    let desk = desk.with("copy/marking.jsonl", other);
    let join = desk.command("mark out --no-open --join copy").assert();
    join.code(2).stderr(contains("nothing was joined"));
    let (server, mut browser) = (desk.serve("out"), Browser::new(1280));
    browser.open(&format!("{}submission?n=1", server.url));
    assert_eq!(browser.text("#score"), "5 of 10 final");
    assert!(!browser.text("body").contains("Foreign"));
}

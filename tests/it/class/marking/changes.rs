//! What one marker can change, and what the server refuses.

use predicates::str::contains;
use serde_json::json;

use super::{UNTIDY, comment, graded, mark, with};
use crate::support::{Folder, assert_says};

#[test]
fn it_answers_only_its_own_pages_on_this_machine() {
    let desk = graded();
    let server = desk.serve("out");
    let (host, top) = server.parts();
    assert!(host.starts_with("127.0.0.1:"));
    let (own, body) =
        (format!("Host: {host}"), mark(0, "design", "1", "").to_string());
    let change = format!("POST {top}change");
    for (request, headers) in [
        ("GET /", own.clone()),
        ("POST /00/change", own.clone()),
        (&change, "Host: example.org".into()),
        (&change, "Accept: */*".into()),
        (&change, format!("{own}\r\nOrigin: http://example.org")),
        (&change, format!("{own}\r\nOrigin: http://127.0.0.1:1")),
        (&change, format!("{own}\r\nOrigin: null")),
    ] {
        assert_eq!(server.send(request, &headers, &body).0, 403, "{headers}");
    }
    assert!(!std::fs::exists(desk.at("out/marking.jsonl")).unwrap());
    let headers = format!("{own}\r\nOrigin: http://{host}");
    assert_eq!(server.send(&change, &headers, &body).0, 200);
    desk.class("up").code(2).stderr(contains("marking"));
}

#[test]
fn every_page_opens_and_text_stays_text() {
    let desk = graded();
    let server = desk.serve("out");
    server.change(comment("<b>'Mine'</b>"));
    for path in ["", "?criterion=design", "causes", "pairs", "return"] {
        assert!(!server.page(path).contains("<b>greet"));
    }
    for path in ["submission?n=1", "feedback?n=1", "comments"] {
        let page = server.page(path);
        assert!(page.contains("&lt;b&gt;&#x27;Mine"), "{page}");
        assert!(!page.contains("<b>greet") && !page.contains("'Mine"));
    }
    assert!(server.page("submission?n=1").contains("=keyword>#include<"));
}

#[test]
fn a_mark_that_cannot_be_is_refused_with_the_reason() {
    let desk = graded();
    let server = desk.serve("out");
    for (change, why) in [
        (mark(0, "design", "4", ""), "from 0 to 3"),
        (mark(0, "design", "two", ""), "is not a deduction"),
        (mark(0, "design", "", &"a".repeat(5001)), "5000 characters"),
        (mark(0, "transcripts", "0", ""), "Give the reason"),
        (mark(0, "", "1", ""), "from 0 to 0"),
        (mark(3, "design", "1", ""), "Reload"),
        (mark(0, "other", "1", ""), "Reload"),
        (comment(" "), "is empty"),
        (with(comment("a"), "criterion", ""), "choose the criterion"),
        (with(comment("a"), "line", 0), "Reload"),
        (with(comment("a"), "last_line", 6), "Reload"),
    ] {
        let (status, answer) = server.post("change", &change);
        assert_eq!(status, 422, "{change}");
        assert_says(&answer, why);
    }
    assert!(!std::fs::exists(desk.at("out/marking.jsonl")).unwrap());
}

#[test]
fn a_cause_is_marked_once_and_a_student_s_own_mark_wins() {
    let desk = graded();
    let server = desk.serve("out");
    server.change(json!({
        "do": "mark-cause", "cause": server.find("causes", "id=\"cause-"),
        "deduction": "1,5", "comment": "Only a typo", "seen": "",
    }));
    server.change(mark(1, "transcripts", "3", "You were told"));
    server.publish();
    let grades = "41=8.5 provisional, 42=7 provisional, 43=10 provisional";
    assert_eq!(desk.grades(), grades);
    assert!(desk.read("out/students/41.html").contains("Only a typo"));
    assert!(!desk.read("out/students/42.html").contains("Only a typo"));
}

#[test]
fn a_failed_function_is_a_cause_and_the_others_keep_their_points() {
    let desk = Folder::new().with_example("gomoku", "up/a/");
    let file = "up/a/gomoku_to_submit.cpp";
    let desk = desk
        .edited(file, "row, col, 0, 1)", "row, col, 0, 0) * 0")
        .edited(file, "row, col, 1, 0)", "row, col, 0, 0) * 0");
    let class =
        desk.command("class gomoku up --out out --transcripts-only").assert();
    class.success();
    assert_eq!(desk.grades(), "a=70");
    let server = desk.serve("out");
    let page = server.page("causes");
    assert!(page.contains("only a comment reaches them"));
    let mut causes = page.split("class=\"cause\" id=\"cause-");
    let cause = causes.find(|it| it.contains("checkVertical (15")).unwrap();
    server.change(json!({
        "do": "mark-cause", "cause": cause.split('"').next(),
        "deduction": "5", "comment": "Nearly", "seen": "",
    }));
    server.publish();
    assert_eq!(desk.grades(), "a=80");
}

#[test]
fn a_dismissed_hint_never_reaches_the_student() {
    let desk = graded();
    let server = desk.serve("out");
    let hint = server.find("submission?n=1", "data-key=\"");
    server.change(json!({
        "do": "dismiss", "record": 0, "hint": hint, "is_dismissed": true,
    }));
    assert!(!server.page("feedback?n=2").contains("still says TODO"));
    server.change(mark(0, "readability", "1", ""));
    server.change(mark(1, "readability", "1", ""));
    drop(server);
    let [old, new] =
        ["hello", "new"].map(|it| format!("up/ada_41_91_{it}.cpp"));
    std::fs::rename(desk.at(&old), desk.at(&new)).unwrap();
    desk.class("up --feedback --provisional").success();
    let mut told = desk.unzipped("out/feedback.zip");
    assert!(!told.pop_first().unwrap().1.contains("TODO"));
    for (file, has_it) in
        [("41.html", false), ("41.json", false), ("42.html", true)]
    {
        let text = desk.read(&format!("out/students/{file}"));
        assert_eq!(text.contains("still says TODO"), has_it, "{file}");
    }
}

#[test]
fn marks_outlive_a_kill_and_follow_a_new_upload() {
    let desk = graded();
    let server = desk.serve("out");
    server.change(comment("Check the spelling"));
    server.change(mark(0, "design", "0", ""));
    server.change(mark(0, "readability", "0.5", ""));
    drop(server);
    // A crash may also leave half of a line that was never shown as saved.
    let cut = desk.read("out/marking.jsonl") + "{\"format\":1,\"id\":\"a";
    let desk = desk.with("out/marking.jsonl", cut);
    desk.class("up").success();
    assert!(desk.grades().starts_with("41=4.5, 42=6 provisional"));

    let desk = desk.with("up/ada_41_91_hello.cpp", format!("\n\n{UNTIDY}"));
    desk.class("up").success().stderr(contains("upload has changed"));
    assert!(desk.grades().starts_with("41=4.5 provisional"));
    assert!(desk.read("out/students/41.html").contains("hello.cpp:6"));
    let server = desk.serve("out");
    server.change(json!({ "do": "confirm", "record": 0 }));
    server.publish();
    assert!(desk.grades().starts_with("41=4.5, "));
}

#[test]
fn what_cannot_be_marked_is_said_at_once() {
    let desk = graded();
    let refuses = |desk: &Folder, line: &str, why: &str| {
        let line = format!("mark --no-open {line}");
        desk.command(&line).assert().code(2).stderr(contains(why));
    };
    refuses(&desk, "up", "no finished results");
    refuses(&desk, "out --gradebook none.csv", "none.csv");
    refuses(&desk, "out --join book.csv", "book.csv:1");
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    refuses(&desk, &format!("out --port {port}"), "Choose another");
    let desk = desk.with("out/marking.jsonl", "{\"format\":3}\n");
    refuses(&desk, "out", "later format");
}

#[test]
fn marks_of_format_1_still_open() {
    let desk = Folder::new();
    let stored =
        format!("{}/fixtures/stored/marking-1", env!("CARGO_MANIFEST_DIR"));
    desk.command(&format!("merge '{stored}' --out out")).assert().success();
    assert_eq!(desk.grades(), "41=7, 42=7.5 provisional, 43=10 provisional");
    let page = desk.read("out/students/41.html");
    assert!(
        page.contains("Check the spelling") && !page.contains("still says")
    );
}

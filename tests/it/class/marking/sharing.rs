//! Two tabs, and two markers.

use predicates::str::contains;
use serde_json::json;

use super::{comment, graded, mark, marked_twice, with};
use crate::support::assert_says;

#[test]
fn a_second_tab_is_told_what_it_would_replace() {
    let desk = graded();
    let server = desk.serve("out");
    server.change(mark(2, "design", "1", "First"));
    let second = mark(2, "design", "2", "Second");
    let (status, answer) = server.post("change", &second);
    assert_eq!(status, 409);
    assert_says(&answer, "takes off 1 and says `First`");
    server.change(with(second, "seen", answer["seen"].clone()));
    server.publish();
    assert_eq!(desk.row("43")["design"], "2");
}

#[test]
fn two_copies_are_joined_and_a_person_settles_what_disagrees() {
    let desk = graded();
    desk.shell("cp -r out copy").assert().success();
    let (one, other) =
        (desk.serve("out --as One"), desk.serve("copy --as Two"));
    one.change(mark(2, "design", "3", ""));
    one.change(mark(2, "readability", "0", ""));
    other.change(mark(2, "design", "1", "Not so bad"));
    other.change(mark(2, "readability", "0", ""));
    other.change(comment("From the copy"));
    drop((one, other));

    let merge = desk.command("merge out copy --out both").assert();
    merge.success().stderr(contains("marks disagree"));
    let server = desk.serve("out --join copy");
    assert!(server.page("submission?n=1").contains("From the copy"));
    let page = server.page("submission?n=3");
    assert!(page.contains("<li>One:") && page.contains("<li>Two:"));
    server.publish();
    assert!(desk.grades().ends_with("43=9 provisional"));
    let seen = server.find("submission?n=3", "data-seen=\"");
    server.change(with(mark(2, "design", "2", ""), "seen", seen));
    server.publish();
    assert!(desk.grades().ends_with("43=8"));
}

#[test]
fn one_comment_that_two_have_made_costs_once() {
    let desk = marked_twice([comment("Too long"), comment("too  long.")]);
    let server = desk.serve("out --join copy");
    server.publish();
    assert!(desk.grades().starts_with("41=5, "));
    let id = server.find("submission?n=1", "id=\"remove-");
    server.change(json!({"do": "remove-comment", "record": 0, "comment": id}));
    server.publish();
    assert!(desk.grades().starts_with("41=6, "));
}

#[test]
fn comments_that_may_be_about_one_thing_wait_for_a_person() {
    let dearer = with(with(comment("Split this"), "cost", "2"), "line", 3);
    for (with_rivals, settled) in [(false, "41=5, "), (true, "41=3, ")] {
        let desk = marked_twice([comment("Too long"), dearer.clone()]);
        desk.command("merge out copy --out out").assert().success();
        assert!(desk.grades().starts_with("41=5 provisional"));
        let server = desk.serve("out");
        assert!(server.page("").contains("submission?n=1#L0-4"));
        server.change(json!({
            "do": "keep-comment", "record": 0, "with_rivals": with_rivals,
            "comment": server.find("submission?n=1", "id=\"remove-"),
        }));
        server.publish();
        assert!(desk.grades().starts_with(settled), "{}", desk.grades());
    }
}

#[test]
fn neither_an_edit_nor_an_undo_makes_one_comment_cost_twice() {
    let desk = marked_twice([comment("Too long"), comment("Too long")]);
    let server = desk.serve("out --join copy");
    let words = server.find("submission?n=1", "data-anchor=\"words-");
    let edit =
        with(with(comment("Split it"), "do", "edit-comment"), "words", words);
    let (_, conflict) = server.post("change", &with(edit.clone(), "seen", ""));
    server.change(with(edit, "seen", conflict["seen"].clone()));
    server.publish();
    assert!(desk.grades().starts_with("41=5, "));

    let desk = marked_twice([comment("Too long"), comment("Split it")]);
    let server = desk.serve("out --join copy");
    server.change(json!({
        "do": "keep-comment", "record": 0, "with_rivals": false,
        "comment": server.find("submission?n=1", "id=\"remove-"),
    }));
    server.change(json!({ "do": "restore-comment", "record": 0 }));
    server.publish();
    assert!(desk.grades().starts_with("41=5 provisional"));
}

#[test]
fn one_marker_s_two_comments_on_a_line_both_count() {
    let desk = marked_twice([comment("Too long"), comment("Elsewhere")]);
    let server = desk.serve("out");
    server.change(comment("And unclear"));
    server.publish();
    assert!(desk.grades().starts_with("41=4, "));
}

#[test]
fn the_marks_of_another_assignment_are_not_joined() {
    let desk = marked_twice([comment("Own"), comment("Foreign")]);
    let (own, other) = ["out", "copy"]
        .map(|folder| desk.read(&format!("{folder}/marking.jsonl")))
        .into();
    // Entries of earlier releases name no assignment.
    let unnamed = other.replace(",\"assignment\":\"hello\"", "");
    let desk = desk
        .with("named.jsonl", other.replace(":\"hello\"", ":\"gomoku\""))
        .with(
            "foreign.jsonl",
            unnamed.replace("\"upload\":\"u", "\"upload\":\"x"),
        )
        .with("earlier.jsonl", &unnamed);
    for (file, why) in [
        ("named", "for the assignment `gomoku`, and these results are for"),
        ("foreign", "none of them is on code that was handed in here"),
    ] {
        let line =
            format!("mark out --no-open --join copy --join {file}.jsonl");
        desk.command(&line).assert().code(2).stderr(contains(why));
        assert_eq!(desk.read("out/marking.jsonl"), own);
    }
    let server = desk.serve("out --join earlier.jsonl");
    assert!(server.page("submission?n=1").contains("Foreign"));
}

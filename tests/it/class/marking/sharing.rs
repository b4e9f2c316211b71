//! Two tabs, two markers, and a spreadsheet.

use predicates::str::contains;

use super::{comment, graded, mark, with};
use crate::support::{Folder, assert_says};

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
fn the_sheet_and_the_browser_show_each_other_s_marks() {
    let desk = graded();
    let (server, unmarked) = (desk.serve("out"), desk.read("out/marks.csv"));
    server.change(mark(2, "design", "1", "=From the browser"));
    server.publish();
    let sheet = desk.read("out/marks.csv");
    assert!(sheet.contains("design,3,1,'=From the browser"), "{sheet}");

    let edited = sheet
        .replace("design,3,1,'=From the browser", "design,3,2,Edited")
        .replace("Cy,readability,2,,", "Cy,readability,2,0,Typed");
    let desk = desk.with("out/marks.csv", edited);
    let page = server.page("submission?n=3");
    assert!(page.contains(">Edited<") && page.contains(">Typed<"));
    server.publish();
    assert!(desk.grades().ends_with("43=8"));

    // A spreadsheet that was open all along saves its old rows.
    let desk = desk.with("out/marks.csv", unmarked);
    server.publish();
    assert_eq!(desk.row("43")["design"], "1");
}

#[test]
fn a_mark_that_was_taken_back_can_be_typed_again() {
    let typed = |desk: Folder| {
        desk.edited("out/marks.csv", "Cy,design,3,,", "Cy,design,3,2,")
    };
    let desk = typed(graded());
    let server = desk.serve("out");
    let seen = server.find("submission?n=3", "data-seen=\"");
    server.change(with(mark(2, "design", "", ""), "seen", seen));
    server.publish();
    assert_eq!(desk.row("43")["design"], "review");
    let desk = typed(desk);
    server.publish();
    assert_eq!(desk.row("43")["design"], "2");
}

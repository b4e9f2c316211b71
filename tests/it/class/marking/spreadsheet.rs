//! The files in the results, while `mark` runs.

use std::fs;

use predicates::str::contains;
use serde_json::json;

use super::{graded, mark, with};
use crate::server::Server;

fn read_forms(server: &Server) {
    let answer = server.post("action", &json!({ "do": "read-forms" }));
    assert_eq!(answer, (200, json!({})));
}

#[test]
fn the_form_is_read_only_when_asked_and_never_written() {
    let desk = graded();
    let (server, blank) = (desk.serve("out"), desk.read("out/marks.csv"));
    server.change(mark(2, "design", "1", "From the browser"));
    server.publish();
    assert_eq!(desk.read("out/marks.csv"), blank);

    let typed = blank.replace("Cy,readability,2,,", "Cy,readability,2,2,Typed");
    let desk = desk.with("out/marks.csv", &typed);
    assert!(!server.page("submission?n=3").contains(">Typed<"));
    read_forms(&server);
    assert!(server.page("submission?n=3").contains(">Typed<"));
    server.publish();
    assert!(desk.grades().ends_with("43=7"));
    assert_eq!(desk.read("out/marks.csv"), typed);
}

#[test]
fn an_old_row_gives_way_to_the_browser_and_an_edited_one_is_a_dispute() {
    let desk = graded()
        .edited("out/marks.csv", "Cy,design,3,,", "Cy,design,3,2,")
        .edited("out/marks.csv", "Cy,readability,2,,", "Cy,readability,2,0,");
    let server = desk.serve("out");
    let seen = server.find("submission?n=3", "data-seen=\"");
    server.change(with(mark(2, "design", "1", ""), "seen", seen));
    drop(server);
    // The results may be moved, too.
    desk.shell("mv out moved").assert().success();
    desk.command("merge moved --marks moved/marks.csv --out out")
        .assert()
        .success();
    assert!(desk.grades().ends_with("43=9"));

    // Another file is another opinion, even if it repeats the first.
    let desk = desk.with("appeal.csv", "id,criterion,deduction\n43,design,2\n");
    desk.command("merge out --marks appeal.csv --out second")
        .assert()
        .stderr(contains("marks disagree"));

    let desk = desk.edited("moved/marks.csv", "Cy,design,3,2", "Cy,design,3,3");
    desk.merge("--marks moved/marks.csv").stderr(contains("marks disagree"));
    assert!(desk.grades().ends_with("43=9 provisional"));
}

#[test]
fn a_mark_takes_the_old_grades_away_until_they_are_written_again() {
    let desk = graded().with("out/students/notes.html", "The teacher's own");
    let server = desk.serve("out");
    server.publish();
    let files = [
        "grades.csv",
        "gradebook.csv",
        "feedback.zip",
        "index.html",
        "students/43.html",
    ];
    let are_there = || {
        files.map(|name| fs::exists(desk.at(&format!("out/{name}"))).unwrap())
    };
    assert_eq!(server.post("change", &mark(2, "design", "9", "")).0, 422);
    assert_eq!(are_there(), [true; 5]);

    server.change(mark(2, "design", "1", ""));
    assert!(server.page("return").contains("taken out of the results"));
    drop(server);
    assert_eq!(are_there(), [false; 5]);
    assert!(
        desk.read("out/OUTDATED.txt").contains("gridjudge merge . --out .")
    );
    let mut merge = desk.command("merge . --out .");
    let merge = merge.current_dir(desk.at("out")).assert();
    merge.success().stdout(contains("43 (Example Cy) from 10 to 9"));
    assert_eq!(are_there(), [true; 5]);
    assert_eq!(desk.read("out/students/notes.html"), "The teacher's own");
}

//! Several exercises that are handed in together.

mod changes;
mod finding;
mod kit;
mod setting_up;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::server::Server;
use crate::support::{Folder, c_program, criterion, report, text};

const SHEET: &str = "format = 1
name = 'week'
[[exercises]]
assignment = '../twice'
points = 4
[[exercises]]
assignment = '../square'
points = 6
[rubric]
late.time_zone = 'UTC'
criteria = [{ id = 'late', deduction = 1, up_to = 3 }]
";

/// A program that reads `n`, and prints this.
fn printing(answer: &str) -> String {
    c_program(&format!(
        "int n = 0; printf(\"Number: \"); scanf(\"%d\", &n);\n\
         printf(\"%d\\n\", {answer});"
    ))
}

fn twice() -> String {
    printing("2 * n")
}

fn square() -> String {
    printing("n * n")
}

fn transcript(number: u8, answer: u8) -> String {
    format!(
        "# gridjudge transcript, format 1\nNumber: <<{number}>>\n{answer}\n"
    )
}

/// The sheet `week`. Each exercise loses half of its points for a wrong answer.
fn week() -> Folder {
    let desk = Folder::new().with("week/assignment.toml", SHEET);
    [("twice", 6), ("square", 9)].iter().fold(desk, |desk, (name, answer)| {
        let settings = format!(
            "format = 1\nname = '{name}'\nsubmission.files = ['{name}.c']\n\
             [rubric]\npoints = 10\n\
             criteria = [{{ id = 'builds', gate = true }},\n\
             {{ id = 'transcripts', deduction = 5 }}]\n"
        );
        desk.with(&format!("{name}/assignment.toml"), settings)
            .with(&format!("{name}/transcripts/a.txt"), transcript(3, *answer))
    })
}

/// Ada has both right, Bo has `square` wrong, and Cy has left it out.
fn week_with_class() -> Folder {
    week()
        .with("up/ada/twice.c", twice())
        .with("up/ada/square.c", square())
        .with("up/bo/twice.c", twice())
        .with("up/bo/square.c", printing("n * n + 1"))
        .with("up/cy/twice.c", twice())
}

fn grade_class(desk: &Folder, flags: &str) -> assert_cmd::assert::Assert {
    desk.command(&format!("class week up --out out {flags}")).assert().success()
}

fn checked(desk: &Folder, rest: &str) -> Value {
    report(&mut desk.command(&format!("check {rest} --format json")))
}

fn states(report: &Value) -> String {
    let exercises = report["exercises"].as_array().unwrap().iter();
    Vec::from_iter(exercises.map(|it| text(&it["state"]))).join(" ")
}

#[test]
fn a_student_gets_one_grade_with_a_column_for_each_exercise() {
    let desk = week_with_class();
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=10, bo=7, cy=4");
    let cells = |id, names: [&str; 3]| names.map(|it| desk.row(id)[it].clone());
    assert_eq!(cells("bo", ["max", "twice", "square"]), ["10", "4", "3"]);
    assert_eq!(desk.row("bo")["square/transcripts"], "3");
    assert_eq!(desk.row("cy")["square"], "0");
    assert!(desk.row("cy")["note"].contains("square"));
    assert!(desk.read("out/students/cy.html").contains("Not handed in"));
    assert!(desk.read("out/similarity.csv").starts_with("a,b,score,exercise"));

    let alone = desk.grade("week up/bo");
    assert_eq!(
        alone["score"],
        json!({"points": 7, "max": 10, "provisional": false})
    );
    assert_eq!(states(&alone), "pass fail");
    assert_eq!(alone["findings"][0]["exercise"], "square");
}

#[test]
fn lateness_is_charged_once_and_never_below_zero() {
    let deadline = "late.deadline = '2030-03-04 12:00'\ncriteria";
    let desk = week_with_class()
        .edited("week/assignment.toml", "criteria", deadline)
        .with("up/dee/notes.md", "Sorry.");
    let late = |who| {
        desk.grade(&format!("week up/{who} --submitted-at '2030-03-04 12:02'"))
    };
    assert_eq!(late("ada")["score"]["points"], 8);
    assert_eq!(criterion(&late("ada"), "late")["deduction"], 2);
    assert_eq!(late("dee")["score"]["points"], 0);
}

#[test]
fn shards_of_a_sheet_merge_into_the_same_grades() {
    let desk = week_with_class();
    for shard in 1..=2 {
        let line = format!("class week up --out s{shard} --shard {shard}/2");
        desk.command(&line).assert().success();
    }
    desk.command("merge s1 s2 --out out").assert().success();
    assert_eq!(desk.grades(), "ada=10, bo=7, cy=4");
}

#[test]
fn check_shows_each_exercise_and_can_be_held_to_one() {
    let desk = week_with_class();
    assert_eq!(states(&checked(&desk, "week up/ada")), "pass pass");
    let lacking = checked(&desk, "week up/cy");
    assert_eq!(states(&lacking), "pass missing");
    assert_eq!(lacking["findings"][0]["cause"], "not-handed-in");
    assert_eq!(states(&checked(&desk, "week up/bo --exercise twice")), "pass");
    assert_eq!(states(&checked(&desk, "week up/bo --case square/a")), "fail");
    desk.command("check week up/bo").assert().code(1).stdout(
        contains("Mend first in square").and(contains("1 of 2 exercises")),
    );
    desk.command("check week up/bo --exercise cube")
        .assert()
        .code(2)
        .stderr(contains("the sheet has `twice`, `square`"));
}

#[test]
fn a_marker_can_go_through_one_exercise_for_everybody() {
    let style = "{ id = 'style', by_person = true, up_to = 5 }, { id = 'b";
    let desk =
        week_with_class().edited("square/assignment.toml", "{ id = 'b", style);
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=10 provisional, bo=7 provisional, cy=4");
    let server = Server::start(&desk, "mark out");
    assert!(server.page("").contains("exercise=square"));
    let mark = json!({
        "do": "mark", "record": 0, "criterion": "square/style",
        "deduction": "1", "comment": "Terse", "seen": "",
    });
    assert_eq!(server.post("change", &mark).0, 200);
    drop(server);
    desk.merge("").success();
    assert_eq!(desk.grades(), "ada=9, bo=7 provisional, cy=4");
    assert_eq!(desk.row("ada")["square"], "5");
}

#[test]
fn an_export_carries_every_exercise() {
    let desk = week_with_class();
    desk.command("export github week --out ci").assert().success();
    desk.shell("rm -r twice square week").assert().success();
    let report = checked(&desk, "ci/.gridjudge/assignment up/bo");
    assert_eq!(states(&report), "pass fail");
}

#[test]
fn the_readme_s_example_grades_a_week() {
    let readme = std::fs::read_to_string("README.md").unwrap();
    let block = readme.split("```sh\n").nth(1).unwrap().split("```").next();
    let line = block.unwrap().replace("cargo run --release --", "gridjudge");
    let desk = Folder::new();
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");
    let line = line.replace("--out results", "--out out");
    desk.shell(&format!("ln -s '{fixtures}' . && {line}")).assert().success();
    assert_eq!(
        desk.grades(),
        "7301=20, 7302=17.74, 7303=10, 7304=16.54, \
         7305=10 provisional, 7306= missing"
    );
    assert_eq!(desk.unzipped("out/feedback.zip").len(), 4);
}

//! Whatever is in the results is current, or gone.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use super::{GOOD, WRONG, desk};
use crate::support::Folder;

const BOOK: &str = "Student,ID,Section,hello (7)\nPoints Possible,,,10\n\
    Example Ada,41,A,\nExample Bo,42,A,\n";

/// With a mark in `m.csv` that has yet to be recorded.
fn returned() -> Folder {
    let desk = desk()
        .with("up/ada_41_91_hello.cpp", GOOD)
        .with("up/bo_42_92_hello.cpp", GOOD)
        .with("book.csv", BOOK)
        .with("m.csv", "id,criterion,deduction,comment\n41,late,2,Tardy\n");
    desk.class("up --gradebook book.csv --feedback --exercise-id 7")
        .success()
        .stdout(contains("changed").not());
    desk
}

#[test]
fn what_was_written_before_is_written_again_with_the_new_grades() {
    let desk = returned();
    desk.merge("--marks m.csv").success().stdout(contains(
        "1 grade changed:\n  41 (Example Ada) from 10 to 8\n",
    ));
    assert!(desk.read("out/gradebook.csv").contains("41,A,8"));
    assert!(desk.read("out/aplus-batch.json").contains("Tardy"));
    let letters = desk.unzipped("out/feedback.zip");
    assert!(letters["ada_41_91_feedback.txt"].contains("Tardy"));
    assert!(desk.read("out/index.html").contains("from 10 to 8"));

    let desk = desk.with("up/bo_42_92_hello.cpp", WRONG);
    let run = desk.class("up --format json").success();
    let summary: Value =
        serde_json::from_slice(&run.get_output().stdout).unwrap();
    let change = json!({"id": "42", "name": "Example Bo", "from": 10, "to": 6});
    assert_eq!(summary["changes"], json!([change]));
    assert!(desk.read("out/gradebook.csv").contains("42,A,6"));
    assert!(!fs::exists(desk.at("out/OUTDATED.txt")).unwrap());
}

#[test]
fn a_gradebook_that_cannot_be_filled_in_again_is_taken_away() {
    let desk = returned();
    fs::remove_file(desk.at("book.csv")).unwrap();
    desk.merge("--marks m.csv")
        .success()
        .stderr(contains("gradebook.csv could not be brought up to date"));
    assert!(!fs::exists(desk.at("out/gradebook.csv")).unwrap());
    assert!(desk.read("out/data/outdated/gradebook.csv").contains("41,A,10"));
}

#[test]
fn new_results_take_the_old_grades_away_even_if_the_marks_are_refused() {
    let wrong_name = "id,name,criterion,deduction\n41,Example Bo,late,1\n";
    let desk = returned()
        .with("up/bo_42_92_hello.cpp", WRONG)
        .with("m.csv", wrong_name);
    desk.class("up --gradebook book.csv --marks m.csv").code(2);
    assert!(!fs::exists(desk.at("out/grades.csv")).unwrap());
    desk.merge("").success().stdout(contains("from 10 to 6"));
}

#[test]
fn the_feedback_in_a_gradebook_and_the_earlier_classes_are_remembered() {
    let book = "Last Name,First Name,Username,Hello [Total Pts: 10 Score] |88\n\
        Example,Ada,ada,\n";
    let desk = desk()
        .with_all("up/", &[("ada/hello.cpp", WRONG), ("bo/hello.cpp", GOOD)])
        .with("book.csv", book)
        .with("last/cy/hello.cpp", GOOD);
    desk.class("up --gradebook book.csv --feedback --compare-with last")
        .success();
    let first = desk.read("out/gradebook.csv");
    assert!(first.contains("Helo"), "{first}");
    fs::remove_dir_all(desk.at("last")).unwrap();
    desk.merge("").success().stderr(contains("again with --compare-with"));
    assert_eq!(desk.read("out/gradebook.csv"), first);
}

//! Making a sheet, and the mistakes in one.

use predicates::prelude::*;
use predicates::str::contains;

use super::{grade_class, week, week_with_class};

#[test]
fn new_names_the_exercises_and_does_not_copy_them() {
    let desk = week_with_class();
    desk.shell("rm -r week").assert().success();
    desk.command("new week --exercises twice square")
        .assert()
        .success()
        .stdout(contains("twice.c").and(contains("square.c")));
    assert_eq!(std::fs::read_dir(desk.at("week")).unwrap().count(), 1);
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=20, bo=15, cy=10");
}

#[test]
fn every_broken_exercise_is_named_before_anything_runs() {
    let desk = week_with_class();
    desk.shell("rm twice/transcripts/* square/transcripts/*")
        .assert()
        .success();
    desk.command("class week up --out out")
        .assert()
        .code(2)
        .stderr(contains("`twice`").and(contains("`square`")));
    assert!(!std::fs::exists(desk.at("out/grades.csv")).unwrap());
}

#[test]
fn a_mistake_in_a_sheet_is_told_with_its_cause() {
    for (find, replace, cause) in [
        ("../square", "../cube", "cube"),
        ("../square", "../twice", "two exercises are called `twice`"),
        ("../square", "../week", "sheet"),
        ("points = 6", "file = 'twice.c'", "both ask for `twice.c`"),
        ("points = 6", "other_names = ['Twice.c']", "both ask for `twice.c`"),
        ("points = 6", "points = -1", "assignment.toml"),
        ("points = 6", "pionts = 6", "pionts"),
        ("id = 'late'", "id = 'no-globals'", "no-globals"),
    ] {
        let desk = week().edited("week/assignment.toml", find, replace);
        desk.command("cases week").assert().code(2).stderr(contains(cause));
    }
}

#[test]
fn an_example_is_recorded_for_an_exercise_and_not_for_a_sheet() {
    week()
        .command("record week b")
        .write_stdin("1\n")
        .assert()
        .code(2)
        .stderr(contains("sheet"));
}

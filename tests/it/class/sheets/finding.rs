//! Which file of an upload is which exercise.

use serde_json::Value;

use super::{checked, printing, square, states, twice, week};
use crate::support::{Folder, assert_says, zip};

fn handed_in(files: &[(&str, String)]) -> Folder {
    files.iter().fold(week(), |desk, (path, text)| {
        desk.with(&format!("up/{path}"), text)
    })
}

/// The states, the points, and whether those wait for a person.
fn summary(grade: &Value) -> String {
    let score = &grade["score"];
    let open = if score["provisional"] == true { "?" } else { "" };
    format!("{} {}{open}", states(grade), score["points"])
}

fn graded(files: &[(&str, String)]) -> String {
    summary(&handed_in(files).grade("week up"))
}

#[test]
fn an_exercise_is_found_by_its_file_or_its_folder() {
    for [first, second] in [
        ["week1/twice.c", "week1/square.c"],
        ["twice/main.c", "square/main.c"],
        ["Twice.c", "square (1).c"],
        ["ex1_twice.c", "sqaure.c"],
    ] {
        let found = graded(&[(first, twice()), (second, square())]);
        assert_eq!(found, "pass pass 10", "{first}");
    }
}

#[test]
fn a_near_name_is_taken_with_a_note() {
    let desk = handed_in(&[("twice_it.c", twice()), ("square.c", square())]);
    let grade = desk.grade("week up");
    assert_eq!(summary(&grade), "pass pass 10");
    assert_says(&grade["notes"], "`twice_it.c` was taken for `twice.c`");
}

#[test]
fn a_single_file_counts_for_one_exercise() {
    let desk = handed_in(&[("square.c", square())]);
    assert_eq!(summary(&desk.grade("week up")), "missing pass 6");
    assert_eq!(summary(&desk.grade("week up/square.c")), "missing pass 6");
    let packed = zip(&[("square.c", square().as_bytes())]);
    assert_eq!(
        summary(&desk.with("up.zip", packed).grade("week up.zip")),
        "missing pass 6"
    );
}

#[test]
fn what_only_a_person_can_place_waits_for_one() {
    for name in ["second.c", "square.txt", "square.docx", "more.zip"] {
        let found = graded(&[("twice.c", twice()), (name, square())]);
        assert!(
            found.starts_with("pass unclear") && found.ends_with('?'),
            "{name}: {found}"
        );
    }
    let both = graded(&[("twice_square.c", twice())]);
    assert!(
        both.starts_with("unclear unclear") && both.ends_with('?'),
        "{both}"
    );
    let rivals = [
        ("twice.c", twice()),
        ("a/square.c", square()),
        ("b/square.c", twice()),
    ];
    assert!(graded(&rivals).starts_with("pass unclear"));
}

#[test]
fn a_file_too_many_does_no_harm() {
    let all = [
        ("twice.c", twice()),
        ("square.c", square()),
        ("trial.c", "int main( {".into()),
    ];
    assert_eq!(graded(&all), "pass pass 10");
    let with_notes = [("twice.c", twice()), ("README.md", "Week 1".into())];
    assert_eq!(graded(&with_notes), "pass missing 4");
}

#[test]
fn the_teacher_can_name_a_file_that_is_nothing_like() {
    let desk = handed_in(&[("twice.c", twice()), ("second.c", square())])
        .edited(
            "week/assignment.toml",
            "points = 6",
            "points = 6\nother_names = ['second.c']",
        );
    assert_eq!(summary(&desk.grade("week up")), "pass pass 10");
}

#[test]
#[ignore = "needs Python and Java; run `cargo xtask extended`"]
fn the_exercises_may_be_in_several_languages() {
    let python = "from shared import ask\nprint(2 * ask())\n";
    let shared = "def ask():\n    return int(input('Number: '))\n";
    let java = "public class Square { public static void main(String[] all) { \
        System.out.print(\"Number: \"); \
        int n = new java.util.Scanner(System.in).nextInt(); \
        System.out.println(n * n); } }";
    let desk = week()
        .edited("twice/assignment.toml", "twice.c", "twice.py")
        .edited("square/assignment.toml", "square.c", "Square.java")
        .with_all(
            "up/",
            &[
                ("twice_2.py", python),
                ("shared.py", shared),
                ("src/Square.java", java),
            ],
        );
    assert_eq!(states(&checked(&desk, "week up")), "pass pass");
}

#[test]
fn a_failure_waits_if_another_file_may_be_the_solution() {
    let draft = || ("square.c", printing("n"));
    for other in ["square_final.c", "final/square.c", "second.c"] {
        let found = graded(&[("twice.c", twice()), draft(), (other, square())]);
        assert_eq!(found, "pass fail 7?", "{other}");
    }
    let with_old = [("twice.c", twice()), draft(), ("old/square.c", square())];
    assert_eq!(graded(&with_old), "pass fail 7");
    assert_eq!(graded(&[("twice_2.c", square())]), "fail missing 2?");
}

#[test]
fn code_under_any_name_keeps_a_missing_exercise_open() {
    for name in [
        "test.c",
        "power_test.c",
        "second.txt",
        "second",
        "old/second.c",
        "work.pdf",
    ] {
        let found = graded(&[("twice.c", twice()), (name, square())]);
        assert_eq!(found, "pass unclear 4?", "{name}");
    }
    for (name, text) in [
        ("test_it.c", "#include \"twice.c\"\n"),
        ("notes.txt", "I ran out of time."),
        ("Makefile", "CC = gcc\n"),
    ] {
        let found = graded(&[("twice.c", twice()), (name, text.into())]);
        assert_eq!(found, "pass missing 4", "{name}");
    }
}

//! A doubt about which program to run, or about a file beside it, waits for a
//! person.

use predicates::str::contains;
use serde_json::Value;

use super::{printing, task};
use crate::support::{Folder, assert_says, c_program};

fn doubling() -> Folder {
    task(&[("transcripts/four", "4", "8")])
}

#[track_caller]
fn assert_waits(report: &Value, file: &str) {
    assert_eq!(report["score"]["provisional"], true, "{report:#}");
    assert_says(&report["criteria"], file);
}

#[test]
fn two_programs_in_c_get_no_grade() {
    let desk = doubling()
        .with("up/main.c", printing("n"))
        .with("up/main(1).c", printing("2 * n"));
    desk.command("grade a/ up").assert().code(2).stderr(contains("main(1).c"));
}

#[test]
fn a_file_that_a_trial_has_left_waits() {
    let source = c_program(
        "int n, old = 0; scanf(\"%d\", &n);\n\
         FILE* saved = fopen(\"score.txt\", \"r\");\n\
         if (saved) fscanf(saved, \"%d\", &old);\n\
         printf(\"%d\\n\", old + 2 * n);",
    );
    let desk =
        doubling().with("up/main.c", source).with("up/score.txt", "31\n");
    assert_waits(&desk.grade("a/ up"), "score.txt");
}

#[test]
#[ignore = "needs Java and Python; run `cargo xtask extended`"]
fn an_editor_s_greeting_beside_the_solution_waits() {
    let class = |name: &str, printed: &str| {
        format!(
            "public class {name} {{ public static void main(String[] a) {{ \
             System.out.println({printed}); }} }}"
        )
    };
    let desk = doubling()
        .with("java/src/Main.java", class("Main", "\"Hello world!\""))
        .with("java/src/Twice.java", class("Twice", "8"))
        .with("python/main.py", "print('Hello')\n")
        .with("python/main(1).py", "print(2 * int(input()))\n");
    assert_waits(&desk.grade("a/ java"), "Twice.java");
    assert_waits(&desk.grade("a/ python"), "main(1).py");
    let right = desk.with("python/main.py", "print(8)\n").grade("a/ python");
    assert_eq!(right["score"]["provisional"], false);
}

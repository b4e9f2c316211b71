//! A doubt about which program to run, or about a file beside it, waits for a
//! person.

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
fn two_versions_of_a_program_wait_unless_the_one_that_was_run_is_right() {
    let both = |first: &str, second: &str| {
        let desk = doubling().with("up/main.c", printing(first));
        desk.with("up/main(1).c", printing(second)).grade("a/ up")
    };
    assert_waits(&both("n", "2 * n"), "main(1).c");
    let right = both("2 * n", "n");
    assert_eq!(right["score"]["points"], 10);
    assert_eq!(right["score"]["provisional"], false);
}

#[test]
fn a_file_that_a_trial_has_left_waits() {
    let source = c_program(
        "int n, old = 0; scanf(\"%d\", &n); FILE* saved = fopen(\"score.txt\", \"r\");\n\
         if (saved) fscanf(saved, \"%d\", &old);\nprintf(\"%d\\n\", old + 2 * n);",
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
}

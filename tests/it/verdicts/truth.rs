//! A report says only what is true.

use serde_json::Value;

use super::{printing, task};
use crate::support::{
    Folder, assert_says, c_program, causes, criterion, stdout,
};

/// The answer is `of(n)`. 1 to 3 are the examples, and 4 to 23 are generated.
fn numbers(of: fn(u32) -> u32) -> Folder {
    let tests = (1..=23).map(|n| {
        let folder = if n <= 3 { "transcripts" } else { "generated" };
        (format!("{folder}/n{n}"), n.to_string(), of(n).to_string())
    });
    let tests: Vec<_> = tests.collect();
    task(&Vec::from_iter(
        tests.iter().map(|it| (&it.0[..], &it.1[..], &it.2[..])),
    ))
}

fn score(desk: Folder, value: &str) -> Value {
    desk.with("up/main.c", printing(value)).grade("a/ up")["score"].take()
}

#[test]
fn knowing_examples_by_heart_earns_little_or_waits() {
    for known in [3, 2] {
        let score =
            score(numbers(|n| n * n), &format!("n <= {known} ? n * n : 0"));
        assert!(score["points"].as_f64().unwrap() < 2.0, "{score}");
    }
    let rare = || numbers(|n| u32::from(n % 3 == 0));
    assert_eq!(score(rare(), "n == 3")["provisional"], true);
    assert_eq!(score(rare(), "n % 3 == 0 && n != 21")["provisional"], false);
}

#[test]
fn tests_that_did_not_run_did_not_pass() {
    let desk = numbers(|n| n).with("up/main.c", printing("n"));
    let report = desk.grade("a/ up --transcripts-only");
    assert_eq!(criterion(&report, "behaviour")["status"], "skipped");
    assert_eq!(report["score"]["provisional"], false);
    let line = "grade a/ up --transcripts-only --format gradescope";
    let results: Value =
        serde_json::from_str(&stdout(&mut desk.command(line))).unwrap();
    assert_eq!(results["tests"][2]["name"], "behaviour");
    assert_eq!(results["tests"][2].get("status"), None);
}

#[test]
fn the_other_branch_is_no_misspelling() {
    let right = "That number is not a multiple of fifteen.";
    let other = right.replace(" not", "");
    let desk = task(&[("transcripts/a", "20", right)]);
    let cause =
        |text: &str| causes(&desk.checked(&format!("-- echo {text}"))).concat();
    assert!(cause(&other).starts_with("wrong-answer"));
    assert_eq!(cause(&right.replace("multiple", "mutliple")), "misspelt-text");
}

#[test]
fn advice_fits_the_language() {
    let desk = task(&[("transcripts/a", "1", "Hello")])
        .with("up/main.c", c_program("fprintf(stderr, \"Hello\\n\");"));
    let report = desk.checked("up");
    assert_says(&report["notes"], "printf");
    assert!(!report.to_string().contains("std::"));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_prompt_of_getpass_is_the_only_complaint() {
    let test =
        "# gridjudge transcript, format 2\nSecret: <<pear>>\nLength: 4\n";
    let source = "from getpass import getpass\n\
        print('Length:', len(getpass('Secret: ')))\n";
    let desk =
        task(&[]).with("a/transcripts/a.txt", test).with("up/main.py", source);
    let report = desk.checked("up");
    assert_eq!(causes(&report), ["prints-on-standard-error"]);
    assert_says(&report["notes"], "getpass");
}

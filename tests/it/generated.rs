//! The tests that are made from a teacher's examples.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::support::{
    Folder, assert_passes, assert_says, c_program, causes, check_body,
    recorded, report, stdout,
};

const LARGEST: &str = r#"int n, x, most = 0; scanf("%d", &n);
    if (n > 50) puts("Too many");
    for (int i = 0; i < n; ++i) {
        scanf("%d", &x);
        if (i == 0 || x > most) most = x;
    }
    printf("%d\n", most);"#;

fn largest() -> Folder {
    recorded(LARGEST, &["3 1 5 2\n", "2 7 4\n", "4 3 2 8 6\n"])
}

#[test]
fn a_bug_that_the_examples_miss_is_shown_by_a_small_input() {
    let desk = largest();
    let strict =
        LARGEST.replace("most = x;", "most = x; else if (x == most) most = 0;");
    assert_passes(&check_body(&desk, &strict, "--transcripts-only"));
    let found = check_body(&desk, &strict, "");
    assert_eq!(causes(&found), ["wrong-answer"]);
    let input = found["findings"][0]["input"][0].as_str().unwrap();
    assert!(
        matches!(Vec::from_iter(input.split(' '))[..], ["2", a, b] if a == b),
        "{input}"
    );

    // The cases do not depend on the cache, nor on the number of jobs.
    std::fs::remove_dir_all(desk.at("cache")).unwrap();
    let again = check_body(&desk, &strict, "--jobs 1");
    assert_eq!(again["failed_cases"], found["failed_cases"]);
}

#[test]
fn what_goes_beyond_the_examples_is_offered_and_graded_once_accepted() {
    let (desk, from_zero) = (largest(), LARGEST.replace("i == 0 || ", ""));
    assert_passes(&check_body(&desk, &from_zero, ""));
    desk.command("coverage a").assert().success().stdout(
        contains("negative-numbers:")
            .and(contains("negative-count:"))
            .and(contains("main.c:7: puts(\"Too many\");"))
            .and(contains("x > most  →  x >= most")),
    );
    desk.command("accept a negative-numbers").assert().success();
    assert!(desk.read("a/assignment.toml").contains("# Paths are from"));
    assert_eq!(causes(&check_body(&desk, &from_zero, "")), ["wrong-answer"]);
}

#[test]
fn what_an_example_types_at_a_prompt_is_not_offered_as_new_there() {
    let body = r#"int left = 0, taken = 1;
        printf("Sticks: "); fflush(stdout); scanf("%d", &left);
        while (left > 0 && taken != 0) {
            printf("Take: "); fflush(stdout); taken = 0; scanf("%d", &taken);
            if (taken < 0 || taken > 3) puts("Not allowed");
            else left -= taken;
        }
        puts("Over");"#;
    let games = ["5\n2\n3\n", "7\n4\n1\n0\n"];
    let shown = stdout(&mut recorded(body, &games).command("coverage a"));
    let offer =
        |kind: &str| shown.split("\n\n").find(|it| it.starts_with(kind));
    assert!(offer("zero:").unwrap().contains("Sticks: <<0>>"), "{shown}");
    assert!(shown.contains("then `0`"), "{shown}");
    assert!(shown.contains("negative-numbers:"), "{shown}");
    assert!(shown.contains("larger-numbers:"), "{shown}");
}

#[test]
fn what_the_reference_provides_for_is_graded_but_not_its_accidents() {
    let body = r#"int a, b, table[8] = {0}; scanf("%d %d", &a, &b);
        if (a < 0) { puts("Invalid"); return 0; }
        if (b == 0) { puts("Error: no parts"); return 0; }
        if (a > 500) puts("Wholesale");
        printf("%d\n", a / b + table[b == 4 ? 8 : b]);"#;
    let desk = recorded(body, &["12 3\n", "20 5\n", "7 2\n"]);
    let careful = body
        .replace("Invalid", "No")
        .replace("table[b == 4 ? 8 : b]", "(b == 4)");
    let passed = check_body(&desk, &careful, "");
    assert_passes(&passed);
    assert_says(&passed["notes"], "trips a sanitizer");
    assert_eq!(
        causes(&check_body(&desk, &careful.replace("b == 0", "0"), "")),
        ["crash"]
    );
    assert_eq!(
        causes(&check_body(&desk, &careful.replace("> 500", "> 501"), "")),
        ["missing-text"]
    );
}

#[test]
fn a_reference_that_means_to_read_one_line_is_given_only_one() {
    // It swallows the line end after a number, and so reads on by accident.
    let sloppy = r#"int c, sum = 0;
        while ((c = getchar()) != EOF && c != '\n') {
            int number = c - '0';
            while ((c = getchar()) >= '0') number = 10 * number + c - '0';
            sum += number;
        }
        printf("%d\n", sum);"#;
    let correct = r#"int number, sum = 0;
        do { scanf("%d", &number); sum += number; } while (getchar() == ' ');
        printf("%d\n", sum);"#;
    let desk = recorded(sloppy, &["8 1\n", "9 30 2\n", "12 3 45 6\n"]);
    assert_passes(&check_body(&desk, correct, ""));
    desk.command("coverage a").assert().stdout(contains("more-lines:"));
}

#[test]
fn it_is_said_plainly_when_nothing_can_be_generated() {
    let desk = recorded("puts(\"Hello\");", &[""]);
    assert_says(
        &check_body(&desk, "puts(\"Hello\");", "")["notes"],
        "No tests could be generated",
    );
}

#[test]
fn frozen_tests_need_no_reference_and_follow_a_rerecording() {
    let desk = largest();
    let before = stdout(&mut desk.command("cases a/"));
    desk.command("freeze a").assert().success();
    desk.command("freeze a").assert().code(2).stderr(contains("--force"));
    let desk = desk.edited("ref/main.c", "\"%d\\n\", most", "\"=%d\\n\", most");
    let sorted = |names: &str| {
        Vec::from_iter(std::collections::BTreeSet::from_iter(
            names.lines().map(String::from),
        ))
    };
    assert_eq!(
        sorted(&stdout(&mut desk.command("cases a/ --seed 9"))),
        sorted(&before)
    );
    assert_passes(&check_body(&desk, LARGEST, ""));
    desk.command("rerecord a --yes").assert().success();
    assert_passes(&report(&mut desk.command("check a/ ref --format json")));
    desk.command("freeze a --undo").assert().success();
    assert_eq!(std::fs::read_dir(desk.at("a/generated")).unwrap().count(), 0);
}

#[test]
fn a_class_is_grouped_by_behaviour_and_a_disputed_test_is_flagged() {
    let mut desk = largest();
    let alone = LARGEST.replace("\", most)", "\", n == 1 ? 0 : most)");
    let long = LARGEST.replace("\", most)", "\", n > 6 ? 0 : most)");
    for (student, body) in
        [("a", &alone), ("b", &alone), ("c", &alone), ("d", &long)]
    {
        let source = format!("/* Example {student} */\n{}", c_program(body));
        desk = desk.with(&format!("up/{student}/main.c"), source);
    }
    desk.command("class a/ up --out out")
        .assert()
        .success()
        .stderr(contains("3 of 4 fail").and(contains("input-1-1-")));
    let page = desk.read("out/index.html");
    assert_eq!(page.matches("class=\"failure\"").count(), 2);
    assert!(page.contains("3 students") && page.contains("<kbd>1 "), "{page}");

    let failed = check_body(&desk, &alone, "")["failed_cases"].clone();
    let desk = desk.edited(
        "a/assignment.toml",
        "[reference]",
        &format!("[reference]\nskip = {failed}"),
    );
    assert_eq!(check_body(&desk, &alone, "")["failed_cases"], json!([]));
}

#[test]
fn another_build_answers_for_whole_runs_too() {
    let old = "read n rest; echo $n";
    let desk =
        largest().with("old.sh", old).with("new.sh", format!("{old} | tr 1 0"));
    let against = |new: &str| {
        report(&mut desk.command(&format!(
            "check a/ --format json --against 'sh old.sh' -- sh {new}"
        )))
    };
    assert_passes(&against("old.sh"));
    assert_eq!(causes(&against("new.sh")), ["wrong-answer"]);
}

//! A Python program runs many tests in one process, and no report may show it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, assert_passes, causes, doubler, report};

const TESTS: usize = 20;

/// A solution of `doubler` that does this before it answers.
fn with_program(code: &str) -> Folder {
    let source = format!(
        "import os, sys\nn = int(input('Number: '))\n{code}\n\
         print('Twice', 2 * n)\n"
    );
    doubler(TESTS, "").with("up/main.py", source)
}

fn checked(desk: &Folder, flags: &str, without: &str) -> Value {
    let line = format!("check task/ up --format json --jobs 1 {flags}");
    report(desk.command(&line).env("GRIDJUDGE_WITHOUT", without))
}

fn starts(code: &str) -> usize {
    let logs = Folder::new();
    let log =
        format!("print(os.getpid(), file=open('{}', 'a'))", logs.at("log"));
    let desk = with_program(&format!("{code}\n{log}"));
    assert_passes(&checked(&desk, "--no-sandbox", ""));
    BTreeSet::from_iter(logs.read("log").lines()).len()
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_plain_program_is_started_for_few_of_its_tests() {
    // The sample, and the server.
    assert_eq!(starts("import math"), 3);
    assert_eq!(starts("class Point: pass\npoints = {Point()}"), TESTS);
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_fault_in_one_test_outside_the_sample_is_found_alike() {
    for (code, is_right) in [
        ("if n == 17: n += 1", false),
        ("if n == 17: print('Twice 34'); 1 / 0", false),
        ("if n == 17: input(); input(); input()", false),
        ("if n == 17: open(0).read()", false),
        ("import atexit\nif n == 17: atexit.register(print, 'Bye')", false),
        ("if n == 17: sys.stdout = open(os.devnull, 'w')", false),
        // No test sees what an earlier one left.
        ("n += 'seen' in globals(); seen = True", true),
        ("n += hasattr(sys, 'seen'); sys.seen = True", true),
        ("import helper\nn += len(helper.seen); helper.seen.append(n)", true),
        ("n += os.path.exists('left'); open('left', 'w')", true),
        ("print('Twice', 2 * n); exit()", true),
        ("n += __name__ != '__main__' or sys.argv != ['./main.py']", true),
    ] {
        let desk = with_program(code).with("up/helper.py", "seen = []\n");
        let desk = desk.edited(
            "task/assignment.toml",
            "build.",
            "submission.files = ['main.py']\nbuild.",
        );
        let quick = checked(&desk, "--timeout 1", "");
        assert_eq!(
            quick,
            checked(&desk, "--timeout 1", "short-cuts"),
            "{code}"
        );
        assert_eq!(causes(&quick).is_empty(), is_right, "{code}: {quick:#}");
    }
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn stored_tests_follow_a_reference_whose_change_no_example_shows() {
    let answer = "\nprint(min(int(input('Number: ')), most))\n";
    for (start, file, text) in [
        ("from limits import most", "limits.py", "most = 9"),
        ("most = int(open('most.txt').read())", "most.txt", "9"),
    ] {
        let desk = Folder::new()
            .with("cap.py", format!("{start}{answer}"))
            .with(file, text)
            .with("up/cap.py", format!("most = 8{answer}"));
        desk.command("new cap --reference -- cap.py").assert().success();
        desk.command("record cap low").write_stdin("3\n").assert().success();
        desk.command("check cap/ up").assert().code(1);
        let desk = desk.edited(file, "9", "8");
        desk.command("check cap/ up").assert().success();
    }
}

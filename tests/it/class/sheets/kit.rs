//! The kit with which students check their own work.

use predicates::str::contains;
use serde_json::{Value, json};

use super::{
    checked, grade_class, printing, square, states, transcript, week,
    week_with_class,
};
use crate::support::{Folder, stdout, text};

/// `square` has a reference, generated tests and a hidden one. Bo's passes the
/// recorded tests, and is wrong for most other numbers.
fn with_reference() -> Folder {
    let reference = "reference.sources = '../secret/square.c'\nsubmission";
    week_with_class()
        .with("secret/square.c", square() + "// The answer key.\n")
        .edited("square/assignment.toml", "submission", reference)
        .with("square/hidden/h.txt", transcript(13, 169))
        .with("up/bo/square.c", printing("n == 3 || n == 13 ? n * n : -n"))
}

fn run(report: &Value) -> u64 {
    report["exercises"][1]["cases"]["run"].as_u64().unwrap()
}

#[test]
fn a_kit_checks_without_giving_the_answers_away() {
    let desk = with_reference();
    let whole = checked(&desk, "week up/ada");
    desk.command("export students week --out kit").assert().success();
    desk.command("export students week --out full --hold-back 0")
        .assert()
        .success();
    grade_class(&desk, "");
    desk.shell("rm -r secret square twice week").assert().success();

    let search = "grep -rlE 'answer key|<<13>>|ELF' kit full; \
        find kit -type f -perm /111";
    assert_eq!(stdout(&mut desk.shell(search)), "");
    let [usual, full] =
        ["kit", "full"].map(|it| checked(&desk, &format!("{it} up/ada")));
    assert_eq!(states(&usual), "pass pass");
    assert_eq!(run(&full), run(&whole) - 1);
    assert!((2..run(&full)).contains(&run(&usual)));
    assert_eq!(states(&checked(&desk, "kit up/bo")), "pass fail");
    assert_eq!(states(&checked(&desk, "kit up/cy")), "pass missing");
    assert_repeats(&desk);
}

/// The command on Bo's page finds the kit under any name, fails as the page
/// says, and passes once the program is mended.
fn assert_repeats(desk: &Folder) {
    let page: Value =
        serde_json::from_str(&desk.read("out/students/bo.json")).unwrap();
    let finding = &page["findings"][0];
    let line =
        format!("cd up/bo && {} --format json", text(&finding["repeat"]));
    desk.shell("mv kit 'up/bo/my kit'").assert().success();
    let again: Value =
        serde_json::from_str(&stdout(&mut desk.shell(&line))).unwrap();
    assert_eq!(again["failed_cases"], json!([finding["case"]]));
    assert_eq!(again["findings"][0]["cause"], finding["cause"]);
    desk.shell("cp up/ada/square.c up/bo").assert().success();
    desk.shell(&line).assert().success();
}

#[test]
fn a_kit_that_is_handed_in_with_the_work_is_passed_over() {
    let desk = week_with_class().with("twice/provided/trial.c", "int trial;\n");
    desk.command("export students week --out up/cy/kit").assert().success();
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=10, bo=7, cy=4");
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn the_checker_in_a_kit_is_not_taken_for_a_solution() {
    let desk = week()
        .edited(
            "square/assignment.toml",
            "submission.files = ['square.c']",
            "compare.checker = ['python3', 'check.py']",
        )
        .with("square/check.py", "print('Not the square.')\nexit(1)\n")
        .with("up/mine.py", "print(int(input('Number: ')) ** 2)\n");
    desk.command("export students square --out up/kit").assert().success();
    desk.command("check square/ up").assert().success();
    desk.command("check up/kit up --case input-1@eNq")
        .assert()
        .code(2)
        .stderr(contains("not whole"));
}

#[test]
fn an_exercise_s_tests_are_made_once_for_itself_and_its_sheet() {
    let desk = with_reference();
    desk.command("coverage week").assert().success();
    grade_class(&desk, "");
    let count = "ls cache/gridjudge/cases/*.json | wc -l";
    assert_eq!(stdout(&mut desk.shell(count)), "1\n");
}

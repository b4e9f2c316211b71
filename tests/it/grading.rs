//! `gridjudge grade`, criterion by criterion.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{
    Folder, assert_says, check, criterion, deductions, grade, gridjudge, stdout,
};

const FILE: &str = "gomoku_to_submit.cpp";

fn gomoku(edits: &[(&str, &str)]) -> Value {
    let example = Folder::new().with_example("gomoku", "");
    let folder = edits
        .iter()
        .fold(example, |it, (find, replace)| it.edited(FILE, find, replace));
    grade(&["gomoku", folder.path()])
}

fn binairo() -> Folder {
    Folder::new().with_example("binairo", "")
}

#[test]
fn the_correct_examples_lose_nothing() {
    let report = gomoku(&[]);
    assert_eq!(
        report["score"],
        json!({"points": 100, "max": 100, "provisional": false})
    );
    assert_eq!(report["cases"]["complete"], true);

    let report = grade(&["binairo", binairo().path()]);
    assert_eq!(
        report["score"],
        json!({"points": 50, "max": 50, "provisional": true})
    );
    let statuses = report["criteria"].as_array().unwrap().iter();
    let statuses: Vec<_> =
        statuses.map(|it| format!("{} {}", it["id"], it["status"])).collect();
    insta::assert_snapshot!(statuses.join("\n").replace('"', ""));
}

#[test]
fn binairo_deductions_have_their_caps_and_lines() {
    let long = format!("// {}\n", "x".repeat(90));
    let global = format!("static int games = 0;\n{}", long.repeat(3));
    let exits = "GameBoard board;\nint n;\nn = games;\nif (n) std::exit(1);";
    let folder = binairo()
        .edited(
            "gameboard.cpp",
            "has_long_run(down)",
            "(i < 5 && has_long_run(down))",
        )
        .edited("main.cpp", "// Plays one game.\n", &global)
        .edited("main.cpp", "    return 0;\n}\n", "}\nvoid bare() {}\n")
        .edited("main.cpp", "GameBoard board;", exits)
        .edited("gameboard.hh", "Example Submission", "Teemu Teekkari");
    let report = grade(&["binairo", folder.path()]);
    let expected = [
        ("behaviour", 2.0),
        ("no-globals", 3.0),
        ("no-exit", 2.0),
        ("line-length", 2.0),
        ("header-comment", 1.0),
        ("function-comments", 1.0),
        ("initialised", 1.0),
    ];
    assert_eq!(deductions(&report), expected);
    assert_eq!(report["score"]["points"], 38);
    let evidence = &criterion(&report, "line-length")["evidence"][0];
    assert_eq!(
        (&evidence["file"], &evidence["message"]),
        (&json!("main.cpp"), &json!("93 characters, and the limit is 80."))
    );
    assert_eq!(
        evidence["source"].as_str(),
        folder
            .read("main.cpp")
            .lines()
            .nth(evidence["line"].as_u64().unwrap() as usize - 1)
    );
}

#[test]
fn a_gate_costs_everything_once() {
    for (gate, find, replace) in [
        ("builds", "GameBoard board;", "GameBoard board"),
        (
            "no-warnings",
            "GameBoard board;",
            "GameBoard board; int unused = 0; exit(0);",
        ),
        ("transcripts", "You won!", "You win!"),
    ] {
        let report = grade(&[
            "binairo",
            binairo().edited("main.cpp", find, replace).path(),
            "--transcripts-only",
        ]);
        assert_eq!(deductions(&report)[0], (gate, 50.0));
        assert_eq!(
            report["score"],
            json!({"points": 0, "max": 50, "provisional": false})
        );
    }
}

#[test]
fn a_function_costs_only_its_own_points() {
    for (points, words, find, replace) in [
        (20.0, "checkDiagonal", "for (int top = 0;", "for (int top = 9;"),
        (
            15.0,
            "returns 'X' instead of 'O'",
            "0, 1)) {\n                return winner;",
            "0, 1)) {\n return 'X';",
        ),
        (15.0, "move (15 points) crashes", "col > width", "col > width + 1"),
        (10.0, "does not free every cell", "delete cell;", ""),
        (
            10.0,
            "deleteBoard (10 points) crashes",
            "delete cell;\n            cell = next;",
            "delete cell; cell = cell->next;",
        ),
        (
            15.0,
            "createBoard",
            "Cell** cellRowHeads = new",
            "return nullptr; Cell** cellRowHeads = new",
        ),
        (
            10.0,
            "isBoardFull (10 points) ends the program",
            "return false;",
            "exit(0);",
        ),
    ] {
        let report = gomoku(&[(find, replace)]);
        let charged: Vec<_> =
            deductions(&report).into_iter().filter(|it| it.1 > 0.0).collect();
        assert_eq!(
            charged,
            [("functions", points)],
            "{words}: {:#}",
            report["criteria"]
        );
        assert_says(&criterion(&report, "functions")["evidence"], words);
    }
}

#[test]
fn a_function_is_not_charged_for_one_that_it_calls() {
    let asks = "if (isBoardFull(cellRowHeads, height, width) || row < 1";
    let report =
        gomoku(&[("content == '.'", "content == '?'"), ("if (row < 1", asks)]);
    assert_eq!(
        report["score"],
        json!({"points": 90, "max": 100, "provisional": true})
    );
}

#[test]
fn a_leak_and_a_stray_access_come_with_their_lines() {
    let report = gomoku(&[(
        "Cell* cell = cellAt(cellRowHeads, row - 1, col - 1);",
        "Cell* cell = new Cell;\n\
         cell = cellAt(cellRowHeads, row - 1, col - 1);",
    )]);
    assert_eq!(deductions(&report), [("no-leaks", 10.0)]);
    assert_says(
        &criterion(&report, "no-leaks")["evidence"][0]["source"],
        "new Cell",
    );

    let report = gomoku(&[("delete[] cellRowHeads", "delete cellRowHeads")]);
    assert_eq!(deductions(&report), [("memory-safe", 10.0)]);
    assert_says(
        &criterion(&report, "memory-safe")["evidence"][0]["source"],
        "delete cellRowHeads",
    );
}

#[test]
fn a_crash_gets_its_source_line_in_check_too() {
    let folder = binairo().edited(
        "main.cpp",
        "if (line.size() !=",
        "if (line.at(0) == 0 || line.size() !=",
    );
    let finding = &check(&[
        "binairo",
        folder.path(),
        "--case=rejected-start-1",
    ])["findings"][0];
    assert_eq!(finding["location"]["file"], "main.cpp");
    assert_says(&finding["location"]["source"], "line.at(0)");
}

#[test]
fn switching_sanitizers_off_is_left_to_a_person() {
    let hook = "extern \"C\" int __lsan_is_turned_off() { return 1; }\n\
        const int WINNING";
    let report = gomoku(&[("const int WINNING", hook)]);
    assert_eq!(criterion(&report, "no-leaks")["status"], "review");
    assert_eq!(
        report["score"],
        json!({"points": 100, "max": 100, "provisional": true})
    );
}

#[test]
fn sanitizers_that_do_not_work_cost_nothing() {
    let folder = Folder::new()
        .with_example("gomoku", "")
        .edited(FILE, "delete[]", "delete");
    // AddressSanitizer cannot start with so little address space.
    let script = format!(
        "ulimit -v 8000000; exec \"$0\" grade gomoku --format=json -j2 {}",
        folder.path()
    );
    let output = stdout(assert_cmd::Command::new("sh").args([
        "-c",
        &script,
        crate::support::GRIDJUDGE,
    ]));
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(criterion(&report, "memory-safe")["status"], "skipped");
    assert_eq!(
        report["score"],
        json!({"points": 100, "max": 100, "provisional": true})
    );
}

#[test]
fn lateness_is_by_the_whole_minute_across_zones() {
    let late = |submitted: &str| {
        let example = "fixtures/examples/gomoku/correct";
        let times = [
            "--deadline=2019-05-11 23:59",
            "--time-zone=Asia/Hong_Kong",
            "--submitted-at",
            submitted,
        ];
        grade(
            &[&["gomoku", example, "--transcripts-only"], &times[..]].concat(),
        )["score"]["points"]
            .clone()
    };
    assert_eq!(late("2019-05-11T17:00:00Z"), 39);
    assert_eq!(late("2019-05-11 23:59:59"), 100);
    assert_eq!(late("May 13, 2019 9:00 AM"), 0);
    gridjudge(&["grade", "gomoku", ".", "--deadline=05/11/2019"])
        .assert()
        .code(2)
        .stderr(contains("2019-05-11 23:59"));
}

#[test]
fn an_unusable_upload_scores_zero_and_a_faulty_machine_nothing() {
    for (name, content) in
        [("a.zip", "PK\x03\x04"), ("a.exe", "MZ"), (FILE, ""), ("a", "\x7fELF")]
    {
        let report =
            grade(&["gomoku", &Folder::new().with(name, content).at(name)]);
        assert_eq!(deductions(&report), [("builds", 100.0)], "{name}");
        assert!(
            criterion(&report, "builds")["evidence"][0]["message"].is_string()
        );
    }
    for (variable, value) in [("PATH", ""), ("TMPDIR", "/no/such/folder")] {
        let mut command = gridjudge(&["grade", "gomoku", "--format=json"]);
        let run = command
            .arg("fixtures/examples/gomoku/correct")
            .env(variable, value)
            .assert();
        let report: Value =
            serde_json::from_slice(&run.code(2).get_output().stdout).unwrap();
        assert_eq!(
            (&report["verdict"], &report["score"]),
            (&json!("error"), &Value::Null)
        );
    }
}

#[test]
fn the_bonus_is_checked_for_its_minimum() {
    let status = |folder: &Folder, id| {
        criterion(&grade(&["gomoku-bonus", folder.path()]), id)["status"]
            .clone()
    };
    let code = |line: &dyn Fn(usize) -> String| {
        format!("void f() {{\n{}}}", (0..200).map(line).collect::<String>())
    };
    let padded =
        Folder::new().with("ai.cpp", code(&|_| "x++;\n;\n// y++;\n".into()));
    let whole = Folder::new()
        .with("bonus/ai.cpp", code(&|it| format!("g({it});\n")))
        .with("bonus/ReadMe.PDF", "%PDF")
        .with("bonus/shot.png", "png");
    for (id, bare) in [
        ("bonus-sources", "pass"),
        ("bonus-readme", "fail"),
        ("bonus-size", "review"),
        ("bonus-media", "review"),
    ] {
        assert_eq!(
            (status(&whole, id), status(&padded, id)),
            (json!("pass"), json!(bare)),
            "{id}"
        );
    }
    assert_eq!(
        status(&Folder::new().with("README.txt", "Hello"), "bonus-sources"),
        "fail"
    );
    assert_eq!(
        grade(&["gomoku-bonus", whole.path()])["score"]["provisional"],
        true
    );
}

fn copy_of(game: &str) -> Folder {
    let folder = Folder::new();
    gridjudge(&["new", folder.path(), "--from", game]).assert().success();
    folder
}

#[test]
fn a_copy_has_starter_files_that_build_and_is_never_overwritten() {
    for game in ["binairo", "gomoku"] {
        let copy = copy_of(game);
        let report =
            grade(&[copy.path(), &copy.at("starter"), "--transcripts-only"]);
        assert_eq!(
            criterion(&report, "builds"),
            &json!({
                "id": "builds", "title": "It compiles and links",
                "status": "pass", "deduction": 0, "gate": true,
                "up_to": report["score"]["max"], "evidence": [],
                "by_person": false, "comment": null,
                "explanation": [], "line_comments": [],
            })
        );
        assert_eq!(report["score"]["points"], 0);
        gridjudge(&["new", copy.path(), "--from", game])
            .assert()
            .code(2)
            .stderr(contains("not empty"));
    }
    assert!(fs::exists(copy_of("gomoku").at("starter/gomoku.h")).unwrap());
}

#[test]
fn the_rubric_is_data() {
    let copy = copy_of("binairo")
        .edited("assignment.toml", "columns = 80", "columns = 70")
        .edited("assignment.toml", "style = 20", "style = 1.5")
        .edited(
            "assignment.toml",
            "# deadline = \"2030-03-04 23:59\"",
            "deadline = 2030-03-04T23:59:00Z",
        );
    let report = grade(&[
        copy.path(),
        binairo().path(),
        "--transcripts-only",
        "--submitted-at=2030-03-05T00:00:00Z",
    ]);
    assert_eq!(deductions(&report), [("line-length", 1.5)]);
    assert_eq!(criterion(&report, "late")["status"], "review");
}

#[test]
fn an_impossible_rubric_is_an_error_with_its_line() {
    for (find, replace, words) in [
        ("columns = 80", "colums = 80", "unknown field `colums`"),
        ("deduction = 10", "deduction = -1", "points must be from 0"),
        ("style = 20", "style = 60", "more than the rubric's 50"),
        ("# deadline = \"2030-03-04", "deadline = \"2030-13-04", "not a time"),
        ("# time_zone = \"Europe", "time_zone = \"Europa", "not a time zone"),
        (
            "[[rubric.criteria]]\nid = \"no-exit",
            "[[rubric.criteria]]\nid = \"no-exits",
            "by_person",
        ),
        (
            "[[rubric.criteria]]\nid = \"no-exit",
            "[[rubric.criteria]]\nid = \"no-globals",
            "twice",
        ),
    ] {
        let copy = copy_of("binairo").edited("assignment.toml", find, replace);
        let text = copy.read("assignment.toml");
        let line =
            text[..text.rfind(replace).unwrap()].matches('\n').count() + 1;
        let run = gridjudge(&["grade", copy.path(), "."]).assert().code(2);
        run.stderr(contains(format!("assignment.toml:{line}: ")))
            .stderr(contains(words));
    }
}

#[test]
fn feedback_reads_well_as_text() {
    let text = stdout(&mut gridjudge(&[
        "grade",
        "gomoku",
        "fixtures/examples/gomoku/faulty",
    ]));
    insta::assert_snapshot!(
        text.replace(crate::support::GRIDJUDGE, "gridjudge")
    );
}

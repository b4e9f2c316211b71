//! A student pays for their own mistakes, once each, rightly named.

use std::fs;

use serde_json::json;

use crate::support::{
    Folder, assert_says, causes, check, criterion, deductions, double, doubler,
};

const BOTH: &str = "{ id = 'transcripts', deduction = 3 }, { id = \
    'behaviour', deduction = 2 }";

/// Games 1 and 2 are transcripts, and 3 and 4 are generated.
fn with_generated_games(criteria: &str) -> Folder {
    let desk = doubler(4, criteria);
    fs::create_dir(desk.at("task/generated")).unwrap();
    for name in ["03.txt", "04.txt"] {
        let [from, to] = ["transcripts", "generated"]
            .map(|it| desk.at(&format!("task/{it}/{name}")));
        fs::rename(from, to).unwrap();
    }
    desk
}

#[test]
fn a_mistake_is_charged_under_transcripts_or_else_under_behaviour() {
    for (code, expected) in [
        ("n += n > 1;", &[("transcripts", 3.0), ("behaviour", 0.0)][..]),
        ("n += n > 2;", &[("behaviour", 2.0)]),
        (
            "n += n == 1; if (n == 3) abort();",
            &[("transcripts", 3.0), ("behaviour", 2.0)],
        ),
    ] {
        let grade = with_generated_games(BOTH)
            .with("up/a.c", double(code))
            .grade("task up");
        assert_eq!(deductions(&grade), expected, "{code}");
        assert_eq!(grade["score"]["provisional"], false);
    }
}

#[test]
fn an_eased_gate_is_all_that_its_mistake_costs() {
    let desk =
        with_generated_games(&BOTH.replace("deduction = 3", "gate = true"))
            .with("up/ada/a.c", double("n++;"))
            .with("marks.csv", "id,criterion,deduction\nada,transcripts,1\n");
    desk.command("class task up --out out --marks marks.csv")
        .assert()
        .success();
    assert!(desk.read("out/grades.csv").contains("ada,ada,9,10,final,0,1,0"));
}

#[test]
fn passing_no_game_earns_no_share_without_a_person() {
    let shares = "{ id = 'transcripts', by_share = true, up_to = 6 }, \
        { id = 'behaviour', by_share = true, up_to = 4 }";
    let grade = with_generated_games(shares)
        .with("up/a.c", "int main(void) {}")
        .grade("task up");
    assert_eq!(
        grade["score"],
        json!({"points": 4, "max": 10, "provisional": true})
    );
}

#[test]
fn a_crash_in_a_transcript_is_not_charged_again_for_its_memory() {
    let criteria = format!("{BOTH}, {{ id = 'memory-safe', deduction = 1 }}");
    let desk = with_generated_games(&criteria)
        .with("up/a.c", double("if (n > 1) *(volatile int*)0 = 1;"));
    assert_eq!(
        deductions(&desk.grade("task up")),
        [("transcripts", 3.0), ("behaviour", 0.0), ("memory-safe", 0.0)]
    );
}

#[test]
fn what_the_teacher_provides_or_hands_out_costs_nothing() {
    let criteria = "{ id = 'no-warnings', deduction = 1, up_to = 5 }, { id = \
        'no-leaks', deduction = 2 }, { id = 'line-length', deduction = 1 }";
    let given = format!("int idle; // {}\n", "long ".repeat(20));
    let solution = |more: &str| {
        double(&format!("{given}{more}\nvoid help(void); help();"))
    };
    let desk = doubler(1, criteria)
        .with(
            "task/provided/help.c",
            "#include <stdlib.h>\nvoid help(void) { int unused; \
            for (int i = 0; i < 9; i++) if (!malloc(8)) abort(); }\n",
        )
        .with("task/starter/main.c", "int main(void) {\n}\n")
        .with("handout/main.c", double(&given))
        .with("clean/main.c", solution(""))
        .with("sloppy/main.c", solution("int own;"));
    let clean = desk.grade("task clean --starter handout");
    assert_eq!(deductions(&clean), []);
    assert_says(
        criterion(&clean, "no-leaks"),
        "code that the student was given",
    );
    assert_eq!(
        deductions(&desk.grade("task sloppy --starter handout")),
        [("no-warnings", 1.0)]
    );
    assert_eq!(
        deductions(&desk.grade("task clean")),
        [("no-warnings", 1.0), ("line-length", 1.0)]
    );
}

#[test]
fn an_error_in_a_provided_file_awaits_a_person() {
    let desk = doubler(1, "")
        .with("task/provided/help.c", "int help(\n")
        .with("up/main.c", double(""));
    let grade = desk.grade("task up");
    assert_eq!(grade["score"]["provisional"], true);
    assert_says(criterion(&grade, "builds"), "the provided help.c");
}

#[test]
fn a_board_of_the_wrong_size_is_one_finding() {
    for side in ["4", "8"] {
        let folder = Folder::new().with_example("binairo", "").edited(
            "gameboard.hh",
            "SIZE = 6",
            &format!("SIZE = {side}"),
        );
        let report = check(&["binairo", folder.path()]);
        assert_eq!(causes(&report), ["wrong-board-size"]);
        assert_says(
            &report["findings"][0]["summary"],
            &format!("it has {side} rows"),
        );
    }
}

#[test]
fn a_mistake_is_put_down_to_the_function_that_it_is_named_after() {
    let file = "up/gomoku_to_submit.cpp";
    // No transcript has a board of this size.
    let is_full =
        "bool isBoardFull(Cell** cellRowHeads, int height, int width)";
    let fault = "{ if (height == 9 && width == 8) return true; ";
    let desk = Folder::new()
        .with_example("gomoku", "up/")
        .edited(file, &format!("{is_full}\n{{"), &format!("{is_full}{fault}"))
        .edited(file, "for (int top = 0;", "for (int top = 9;");
    let grade = desk.grade("gomoku up --transcripts-only");
    assert_says(criterion(&grade, "functions"), "isBoardFull");
    assert_eq!(
        criterion(&grade, "behaviour")["evidence"][0]["message"],
        "Not charged again: it is explained by checkDiagonal."
    );
}

//! Findings are few, short, repeatable, and do not hide each other.

use serde_json::{Value, json};

use crate::support::{
    BINAIRO, Folder, assert_passes, assert_says, causes, check, report, text,
};

const FAULTY: &str = "fixtures/examples/binairo/faulty";

fn binairo() -> Folder {
    Folder::new().with_example("binairo", "")
}

fn judge(game: &str, folder: &Folder) -> Value {
    check(&[game, folder.path(), "--all-games"])
}

#[test]
fn a_fault_that_the_transcripts_miss_shrinks_to_a_board_and_a_move() {
    assert_passes(&check(&["binairo", FAULTY, "--transcripts-only"]));
    let report = check(&["binairo", FAULTY, "--all-games"]);
    assert_eq!(causes(&report), ["accepts-three-in-a-row"]);
    let board = format!("\"{:36}\"", " 00");
    assert_eq!(report["findings"][0]["input"], json!(["i", board, "1 1 0"]));
    assert_eq!(report, check(&["binairo", FAULTY, "--all-games", "--jobs=5"]));
}

#[test]
fn the_printed_command_repeats_the_one_case() {
    let folder = Folder::new().with_example("binairo", "it's $HOME/").edited(
        "it's $HOME/main.cpp",
        "y > SIZE",
        "y >= SIZE",
    );
    let first = check(&["binairo", &folder.at("it's $HOME"), "--seed=7"]);
    let finding = &first["findings"][0];
    let command = format!("{} --format json", text(&finding["repeat"]));
    let again = report(assert_cmd::Command::new("sh").args(["-c", &command]));
    assert_eq!(
        (&again["cases"]["run"], &again["seed"]),
        (&json!(1), &json!(7))
    );
    assert_eq!(again["findings"][0]["input"], finding["input"]);
}

#[test]
fn a_saved_finding_is_a_regression_test() {
    let folder = Folder::new();
    check(&[
        "binairo",
        FAULTY,
        "--case=three-alike-1",
        "--save-findings",
        folder.path(),
    ]);
    let saved = folder.at("accepts-three-in-a-row.txt");
    assert_eq!(
        causes(&check(&["binairo", FAULTY, "--case", &saved])),
        ["accepts-three-in-a-row"]
    );
    assert_passes(&check(&["binairo", BINAIRO, "--case", folder.path()]));
}

#[test]
fn saving_a_finding_overwrites_nothing() {
    let folder = Folder::new().with("accepts-three-in-a-row.txt", "mine");
    check(&[
        "binairo",
        FAULTY,
        "--case=three-alike-1",
        "--save-findings",
        folder.path(),
    ]);
    assert_eq!(folder.read("accepts-three-in-a-row.txt"), "mine");
    assert!(folder.read("accepts-three-in-a-row-2.txt").contains("Can't add"));
}

#[test]
fn a_wrong_first_prompt_hides_no_later_bug() {
    let folder = binairo()
        .edited("main.cpp", "Select start", "Select Start")
        .edited("main.cpp", "cout << \"Out of board", "cerr << \"Out of board")
        .edited("main.cpp", "to quit: ", "to quit:")
        .edited("gameboard.cpp", "ones > MOST_PER_LINE", "ones > SIZE")
        .edited("gameboard.cpp", " || has_long_run(down)", "");
    let expected = [
        "accepts-four-of-a-symbol",
        "accepts-three-in-a-row",
        "blank-space",
        "misspelt-menu-prompt",
        "prints-on-standard-error",
    ];
    assert_eq!(causes(&judge("binairo", &folder)), expected);
}

#[test]
fn two_bugs_in_one_packed_game_are_both_found() {
    let folder = binairo()
        .edited(
            "main.cpp",
            "line.size() != INPUT_LENGTH",
            "line.size() < INPUT_LENGTH",
        )
        .edited("gameboard.cpp", "\"01 \"", "\"01x \"");
    let report = check(&["binairo", folder.path(), "--all-games"]);
    assert_eq!(
        causes(&report),
        ["accepts-wrong-character", "accepts-wrong-size"]
    );
}

#[test]
fn gomoku_bugs_are_told_apart() {
    let file = "gomoku_to_submit.cpp";
    let folder = Folder::new()
        .with_example("gomoku", "")
        .edited(file, "col + WINNING_LENGTH <= width", "col < 1")
        .edited(file, "row + WINNING_LENGTH <= height", "row + 6 <= height")
        .edited(file, "row > height || ", "row > height + 1 || ");
    let report = judge("gomoku", &folder);
    assert_eq!(
        causes(&report),
        ["crash-at-move", "misses-horizontal-win", "misses-vertical-win"]
    );
    let lengths = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["input"].as_array().unwrap().len());
    assert_eq!(lengths.max(), Some(11), "a size and nine moves");
}

#[test]
fn boards_from_another_library_pass_with_a_note() {
    let folder = binairo()
        .edited("gameboard.cpp", "default_random_engine", "minstd_rand")
        .edited("gameboard.cpp", "distribution(engine)", "(engine() - 1) % 8");
    let report = judge("binairo", &folder);
    assert_passes(&report);
    assert_says(&report["notes"], "libc++");
}

#[test]
fn what_is_left_open_gives_notes_only_when_asked() {
    let example = "fixtures/examples/binairo/correct";
    let flags = ["binairo", example, "--transcripts-only"];
    assert_eq!(check(&flags)["notes"], json!([]));
    let probed = check(&[&flags[..], &["--probe-open"]].concat());
    assert_passes(&probed);
    assert_says(&probed["notes"], "seed above 2147483647");
}

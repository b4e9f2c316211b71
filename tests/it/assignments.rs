//! Assignment folders, good and bad.

use crate::support::{
    BINAIRO, Folder, GRIDJUDGE, assert_passes, assert_says, check, greeter,
};

const CONFIG: &str =
    include_str!("../../fixtures/assignments/binairo/assignment.toml");
const QUIT: &str = include_str!(
    "../../fixtures/assignments/binairo/transcripts/handout-quit.txt"
);

fn assert_refused(folder: &Folder, words: &str) {
    assert_says(&check(&[folder.path(), BINAIRO])["error"], words);
}

#[test]
fn a_built_in_assignment_is_an_ordinary_folder() {
    let judge =
        |assignment| check(&[assignment, BINAIRO, "--transcripts-only"]);
    assert_eq!(judge("binairo"), judge("fixtures/assignments/binairo"));
}

#[test]
fn the_example_solutions_are_not_in_the_binary() {
    let binary = std::fs::read(GRIDJUDGE).unwrap();
    let holds =
        |text: &str| binary.windows(text.len()).any(|it| it == text.as_bytes());
    assert!(holds("bool announceEnd("), "the driver is");
    assert!(!holds("GameBoard::follows_rules") && !holds("char fiveFrom("));
}

#[test]
fn files_saved_on_windows_read_alike() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let folder = Folder::new()
        .with("assignment.toml", saved(CONFIG))
        .with("transcripts/quit.txt", saved(QUIT));
    assert_passes(&check(&[folder.path(), BINAIRO, "--case=quit"]));
}

#[test]
fn a_malformed_file_gets_its_name_and_line() {
    let game = "transcripts/game-0.txt";
    assert_refused(
        &greeter(1).edited(game, "7>>", "7"),
        "game-0.txt:4: `<<` has no",
    );
    assert_refused(
        &greeter(1).edited("assignment.toml", "name", "nmae"),
        "assignment.toml:2: unknown field `nmae`",
    );
    assert_refused(
        &greeter(1).edited("assignment.toml", "1", "2"),
        "newer gridjudge",
    );
    assert_refused(&greeter(0), "nothing to judge by");
    assert_refused(&Folder::new(), "is not an assignment");
}

#[test]
fn a_transcript_that_would_fail_correct_programs_is_refused() {
    let with = |transcript: &str| {
        Folder::new()
            .with("assignment.toml", CONFIG)
            .with("transcripts/quit.txt", transcript)
    };
    assert_refused(
        &with(&QUIT.replace("Quitting ...", "Bye")),
        "typed line 3, `q`",
    );
    assert_refused(
        &with(&QUIT.replace("<<q>>\nQuitting ...", "\\")),
        "not over yet",
    );
}

#[test]
fn flags_that_the_compiler_refuses_fail_nobody() {
    let folder = Folder::new()
        .with("assignment.toml", CONFIG.replace("-O0", "-no-such-flag"));
    let report = check(&[folder.path(), "fixtures/examples/binairo/correct"]);
    assert_says(&report["error"], "no fault of the submission");
}

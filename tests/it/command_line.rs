//! Help, completions, `doctor`, and wrong usage.

use predicates::str::contains;

use crate::support::{BINAIRO, gridjudge, stdout};

#[test]
fn help_has_examples() {
    for command in [&["--help"][..], &["check", "--help"], &["cases", "-h"]] {
        gridjudge(command).assert().success().stdout(contains("Examples:"));
    }
    let mut engine = assert_cmd::Command::new(BINAIRO);
    engine.arg("--help").assert().success().stdout(contains("Example:"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        gridjudge(&["completions", shell])
            .assert()
            .success()
            .stdout(contains("transcripts-only"));
    }
}

#[test]
fn doctor_says_how_to_get_what_is_missing() {
    gridjudge(&["doctor"])
        .assert()
        .success()
        .stdout(contains("C++ compiler: g++"));
    gridjudge(&["doctor"])
        .env("PATH", "")
        .assert()
        .code(2)
        .stdout(contains("Install it"));
}

#[test]
fn wrong_usage_is_status_2_with_the_next_step() {
    for (arguments, words) in [
        (&["check", "binairo"][..], "<PATH>"),
        (&["check", "sudoku", BINAIRO], "built-in one (binairo, gomoku"),
        (&["check", "binairo", "--", "no-such-program"], "./no-such-program"),
        (
            &["check", "binairo", BINAIRO, "--case=nope"],
            "gridjudge cases binairo",
        ),
        (&["check", "binairo", BINAIRO, "--timeout=0"], "from 0.01 to 3600"),
        (&["check", "binairo", BINAIRO, "--jobs=0"], "--jobs"),
    ] {
        gridjudge(arguments).assert().code(2).stderr(contains(words));
    }
}

#[test]
fn only_the_random_games_follow_the_seed() {
    let show = |case, seed| {
        stdout(&mut gridjudge(&["cases", "gomoku", case, "--seed", seed]))
    };
    assert_eq!(show("five-1", "0"), show("five-1", "1"));
    assert_ne!(show("random-1", "0"), show("random-1", "1"));
    // A seed must give the same game on every machine and in every release.
    let typed =
        stdout(&mut gridjudge(&["cases", "binairo", "random-1", "--typed"]));
    insta::assert_snapshot!(typed);
}

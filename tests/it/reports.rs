//! Each format stays intact, and short, whatever a program prints.

use predicates::prelude::*;
use serde_json::json;

use crate::support::{Folder, check, greeter, gridjudge, odd, stdout};

fn render(format: &str, mode: &str) -> String {
    let exact = "compare.exact_blank_space = true\nname";
    let folder = greeter(2).edited("assignment.toml", "name", exact);
    let arguments =
        ["check", folder.path(), "--format", format, "--", odd(), mode];
    let text = stdout(&mut gridjudge(&arguments));
    without_paths(&text.replace(folder.path(), "greeter").replace(odd(), "odd"))
}

fn without_paths(text: &str) -> String {
    text.replace(crate::support::GRIDJUDGE, "gridjudge")
}

#[test]
fn the_faulty_examples_fail_readably() {
    for game in ["binairo", "gomoku"] {
        let path = format!("fixtures/examples/{game}/faulty");
        let run =
            gridjudge(&["check", game, &path, "--all-games"]).assert().code(1);
        let text = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(text.lines().count() <= 24);
        insta::assert_snapshot!(game, without_paths(&text));
    }
}

#[test]
fn common_failures_fit_on_a_screen() {
    for mode in [
        "no-space",
        "stderr",
        "segfault",
        "flood",
        "garbage",
        "long-line",
        "late-read",
    ] {
        let text = render("text", mode);
        assert!(text.lines().count() <= 24, "{text}");
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        insta::assert_snapshot!(mode, text);
    }
}

#[test]
fn no_format_lets_a_control_character_through() {
    for format in ["text", "json", "junit", "tap"] {
        let text = render(format, "garbage");
        assert!(text.contains("x1b[2J"), "{text}");
        assert!(
            !text.contains(|it: char| it.is_control() && it != '\n'),
            "{text:?}"
        );
    }
}

#[test]
fn json_has_the_promised_fields() {
    let report = check(&[greeter(2).path(), "--", odd(), "misspelt"]);
    assert_eq!(report["format"], 1);
    assert_eq!(report["assignment"], "greeter");
    assert_eq!(
        report["cases"],
        json!({"run": 2, "failed": 2, "complete": true})
    );
    let finding = &report["findings"][0];
    assert_eq!(finding["input"], json!(["n0"]));
    assert_eq!(finding["expected"], "Hello, n0!\nAge? ");
    assert_eq!(finding["actual"], "Helo, n0!\nAge? ");
}

#[test]
fn junit_is_well_formed_and_lists_each_test() {
    let count = |mode: &str, tag: &str| {
        let xml = render("junit", mode);
        let document = roxmltree::Document::parse(&xml).unwrap();
        document.descendants().filter(|it| it.has_tag_name(tag)).count()
    };
    assert_eq!(count("garbage", "testcase"), 2);
    assert_eq!(count("garbage", "failure"), 2);
    assert_eq!(count("plain", "failure"), 0);
}

#[test]
fn in_tap_a_program_cannot_forge_a_result() {
    let tap = render("tap", "garbage");
    let results: Vec<_> =
        tap.lines().filter(|it| !it.starts_with('#')).collect();
    assert_eq!(
        results,
        ["TAP version 13", "1..2", "not ok 1 - game-0", "not ok 2 - game-1"]
    );
}

#[test]
fn a_failed_build_is_a_failure_in_every_format() {
    let folder =
        Folder::new().with("gomoku_to_submit.cpp", "#error \x1b[2J <b>]]>\n");
    for (format, words) in [
        ("text", "Does not build: gomoku_to_submit.cpp:1"),
        ("json", "does-not-build"),
        ("junit", "<failure"),
        ("tap", "not ok 1 - build"),
    ] {
        gridjudge(&["check", "gomoku", folder.path(), "--format", format])
            .assert()
            .code(1)
            .stdout(predicate::str::contains(words))
            .stdout(predicate::str::contains("\x1b").not());
    }
}

#[test]
fn an_error_is_no_failure_in_any_format() {
    for (format, words) in [
        ("json", "\"verdict\": \"error\""),
        ("junit", "<error"),
        ("tap", "Bail out!"),
    ] {
        gridjudge(&["check", "gomoku", "no/such/path", "--format", format])
            .assert()
            .code(2)
            .stdout(predicate::str::contains(words))
            .stderr(predicate::str::contains("cannot read no/such/path"));
    }
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let folder = greeter(1);
    let is_coloured = |when: &str, variables: &[(&str, &str)]| {
        let mut command = gridjudge(&[
            "check",
            folder.path(),
            "--color",
            when,
            "--",
            odd(),
            "plain",
        ]);
        stdout(command.envs(variables.iter().copied())).contains('\x1b')
    };
    let forced = ("CLICOLOR_FORCE", "1");
    assert!(!is_coloured("auto", &[]));
    assert!(is_coloured("always", &[]));
    assert!(is_coloured("auto", &[forced]));
    assert!(!is_coloured("auto", &[forced, ("NO_COLOR", "1")]));
    assert!(!is_coloured("never", &[forced]));
}

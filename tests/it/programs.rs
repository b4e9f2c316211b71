//! What programs really do, and the right outcome for each.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{
    BINAIRO, Folder, GOMOKU, GRIDJUDGE, assert_passes, assert_says, causes,
    check, greeter, gridjudge, odd, report,
};

fn judge(mode: &str) -> Value {
    check(&[greeter(2).path(), "--", odd(), mode])
}

fn judge_logged(
    mode: &str,
    games: usize,
    flags: &[&str],
) -> (Value, Vec<String>) {
    let folder = greeter(games);
    let mut command = gridjudge(&["check", folder.path(), "--format", "json"]);
    command.args(flags).args(["--", odd(), mode]);
    let report = report(command.env("ODD_LOG", folder.at("log")));
    (report, folder.read("log").lines().map(Into::into).collect())
}

fn is_alive(id: &String) -> bool {
    Path::new("/proc").join(id).exists()
}

#[test]
fn the_engines_pass_every_game_without_a_note() {
    for (game, engine) in [("binairo", BINAIRO), ("gomoku", GOMOKU)] {
        let report = check(&[game, engine, "--probe-open", "--all-games"]);
        assert_passes(&report);
        assert_eq!(report["notes"], json!([]));
        assert_eq!(report["cases"]["complete"], true);
        assert!(report["cases"]["run"].as_u64() > Some(600));
    }
}

#[test]
fn harmless_habits_pass_without_a_note() {
    for mode in [
        "plain",
        "slow-start",
        "slow-work",
        "unflushed",
        "unflushed+slow-start",
        "debug",
        "abort-at-eof",
        "poll",
        "select+unflushed",
        "epoll+unflushed",
        "thread+unflushed",
        "busy-poll",
    ] {
        let report = judge(mode);
        assert_passes(&report);
        assert_eq!(report["notes"], json!([]), "{mode}");
    }
}

#[test]
fn some_habits_pass_with_a_note() {
    for (mode, note) in [
        ("crlf", "CRLF"),
        ("crlf+unflushed", "CRLF"),
        ("no-space", "cannot be seen"),
        ("no-space+unflushed+block-buffered", "cannot be seen"),
        ("status", "exit status 7"),
        ("key", "waits for a key"),
        ("word", "waits for a key"),
        ("key-prompt", "waits for a key"),
        ("key+thread", "waits for a key"),
        ("key+unflushed", "waits for a key"),
        ("key+unflushed-end", "waits for a key"),
        ("key+unflushed+block-buffered", "waits for a key"),
        ("key+unflushed-end+block-buffered", "waits for a key"),
        ("word+unflushed+block-buffered", "waits for a key"),
    ] {
        let report = judge(mode);
        assert_eq!(causes(&report), [""; 0], "{mode}");
        assert_says(&report["notes"], note);
    }
}

#[test]
fn each_fault_is_named_once() {
    for (mode, cause, words) in [
        ("misspelt", "misspelt-text", "Helo"),
        ("misspelt+unflushed", "misspelt-text", "Helo"),
        ("stderr", "prints-on-standard-error", "standard error"),
        ("segfault", "crash", "segmentation fault"),
        ("abort-at-end", "crash-at-end", "SIGABRT"),
        ("exit", "ends-early", "exit status 3"),
        ("again", "goes-on-after-the-end", "Name?"),
        ("flood", "endless-output", "without end"),
        ("long-line", "extra-text", "xxx"),
    ] {
        let report = judge(mode);
        assert_eq!(causes(&report), [cause], "{mode}");
        assert_says(&report["findings"][0]["summary"], words);
        assert_eq!(report["cases"]["failed"], 2);
    }
}

/// With an hour to spare, only seeing the wait lets these tests end.
#[test]
fn a_needless_wait_is_seen_however_the_program_waits() {
    for way in ["plain", "poll", "select", "epoll", "thread"] {
        for (read, printed) in
            [("extra-read", "Hello, n0!\n"), ("late-read", "")]
        {
            let mode = format!("{way}+{read}");
            let report = check(&[
                greeter(1).path(),
                "--timeout=3600",
                "--",
                odd(),
                &mode,
            ]);
            assert_eq!(causes(&report), ["waits-for-input"], "{mode}");
            assert_eq!(report["findings"][0]["actual"], printed, "{mode}");
        }
    }
}

#[test]
fn a_program_behind_a_shell_and_pipes_is_watched_whole() {
    let piped = |mode: &str| {
        let script = format!("cat | '{}' {mode} | cat; true", odd());
        check(&[greeter(1).path(), "--", "sh", "-c", &script])
    };
    assert_passes(&piped("slow-start"));
    assert_passes(&piped("slow-work+unflushed"));
    assert_eq!(causes(&piped("extra-read")), ["waits-for-input"]);
}

#[test]
fn a_crash_shows_the_output_up_to_it_even_if_that_was_not_flushed() {
    for mode in ["segfault", "segfault+unflushed"] {
        let finding = &judge(mode)["findings"][0];
        assert_eq!(finding["input"], json!(["n0"]), "{mode}");
        assert_says(&finding["actual"], "Hello, n0!");
    }
}

#[test]
fn spinning_and_sleeping_are_told_apart_and_not_paid_for_in_every_game() {
    for (mode, cause) in [("logged+spin", "spins"), ("logged+sleep", "sleeps")]
    {
        let (report, runs) = judge_logged(mode, 60, &["--timeout=0.3", "-j2"]);
        assert_eq!(causes(&report), [cause]);
        assert_eq!(report["cases"]["complete"], false);
        assert!(runs.len() < 15, "{} runs", runs.len());
        assert!(!runs.iter().any(is_alive));
    }
}

#[test]
fn memory_is_limited() {
    let report =
        check(&[greeter(1).path(), "--timeout=30", "--", odd(), "hog"]);
    assert_eq!(causes(&report), ["too-much-memory"]);
}

#[test]
fn the_time_limit_is_for_each_answer() {
    let flags = ["--timeout=0.9", "--", odd(), "dawdle+slow-start"];
    assert_passes(&check(&[&[greeter(1).path()], &flags[..]].concat()));
}

/// Together the games need many times the limit, and they share the cores.
#[test]
fn a_busy_machine_fails_nothing() {
    let flags = ["--timeout=0.6", "--jobs=16", "--", odd(), "slow-work"];
    assert_passes(&check(&[&[greeter(16).path()], &flags[..]].concat()));
}

#[test]
fn a_child_that_is_left_behind_is_ended() {
    let (report, children) = judge_logged("child", 6, &[]);
    assert_passes(&report);
    assert_eq!(children.len(), 6);
    assert!(!children.iter().any(is_alive));
}

#[test]
fn a_child_that_the_harness_inherited_is_left_alone() {
    let folder = greeter(1);
    let script = format!(
        "(sleep 1; echo alive) & ODD_LOG=/dev/null \
         exec '{GRIDJUDGE}' check '{}' -- '{}' child",
        folder.path(),
        odd()
    );
    let run = assert_cmd::Command::new("sh").args(["-c", &script]).assert();
    run.success().stdout(predicates::str::contains("alive"));
}

/// As under `docker exec`, and on many CI runners.
#[test]
#[ignore = "needs root; run `cargo xtask extended`"]
fn children_are_ended_where_the_session_began_outside_the_container() {
    let folder = greeter(2);
    let script = format!("{} child", odd());
    for flag in ["--no-sandbox", "--sandbox"] {
        assert_cmd::Command::new("unshare")
            .args(["--pid", "--fork", "--mount-proc", GRIDJUDGE, "check"])
            .args([
                folder.path(),
                flag,
                "--allow-read",
                odd(),
                "--",
                "sh",
                "-c",
            ])
            .arg(format!("kill -0 $PPID; ODD_LOG=/dev/null exec {script}"))
            .assert()
            .success();
    }
}

#[test]
fn an_interrupt_ends_the_programs_and_removes_the_temporary_files() {
    let (folder, temporary) = (greeter(1), Folder::new());
    let script = format!(
        "#!/bin/sh\nODD_LOG={} exec {} logged+sleep",
        folder.at("log"),
        odd()
    );
    let folder = folder.with("run.sh", script);
    assert_cmd::Command::new("chmod")
        .args(["+x", &folder.at("run.sh")])
        .assert()
        .success();
    let mut harness = std::process::Command::new(GRIDJUDGE)
        .args(["check", folder.path(), &folder.at("run.sh"), "--timeout=60"])
        .arg("--no-sandbox")
        .env("TMPDIR", temporary.path())
        .spawn()
        .unwrap();
    while std::fs::read(folder.at("log")).map_or(true, |it| it.is_empty()) {
        assert_eq!(harness.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let interrupt = format!("kill -INT {}", harness.id());
    assert_cmd::Command::new("sh").args(["-c", &interrupt]).assert().success();
    assert_eq!(harness.wait().unwrap().code(), Some(130));
    assert!(!is_alive(&folder.read("log").trim().into()));
    assert_eq!(std::fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn the_portable_fallback_gives_the_same_verdicts() {
    for (mode, timeout, expected) in [
        ("plain", "20", None),
        ("slow-start+unflushed", "20", None),
        ("key", "20", None),
        ("misspelt", "20", Some("misspelt-text")),
        ("segfault", "20", Some("crash")),
        ("late-read", "0.5", Some("no-answer")),
        ("spin", "0.5", Some("no-answer")),
    ] {
        let folder = greeter(1);
        let mut command = gridjudge(&["check", folder.path(), "--format=json"]);
        command.args(["--timeout", timeout, "--", odd(), mode]);
        let report = report(command.env("GRIDJUDGE_PORTABLE", "1"));
        assert_eq!(causes(&report), Vec::from_iter(expected), "{mode}");
    }
}

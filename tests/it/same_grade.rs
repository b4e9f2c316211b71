//! A grade is a function of the submission, the assignment and the marks.

use std::fs;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{
    BY_SHARE, Folder, assert_says, criterion, deductions, double, doubler,
};

/// Each student's JSON, from one cold job, from several, from the cache, and
/// from shards that ran in any order.
fn under_every_setting(
    desk: &Folder,
    class: &str,
    students: &[&str],
) -> Vec<Value> {
    let mut rng = ChaCha8Rng::seed_from_u64(11);
    let run = |line: String| drop(desk.command(&line).assert().success());
    let pages = |out: &str| -> Vec<String> {
        students
            .iter()
            .map(|id| desk.read(&format!("{out}/students/{id}.json")))
            .collect()
    };
    run(format!("{class} --jobs 1 --out one"));
    run(format!("{class} --out cached"));
    fs::remove_dir_all(desk.at("cache")).unwrap();
    let mut shards = [1, 2];
    shards.shuffle(&mut rng);
    for shard in shards {
        let jobs = rng.random_range(4..=12);
        run(format!(
            "{class} --jobs {jobs} --shard {shard}/2 --out part-{shard}"
        ));
    }
    run("merge part-1 part-2 --out merged".into());
    let expected = pages("one");
    assert_eq!(pages("cached"), expected);
    assert_eq!(pages("merged"), expected);
    assert!(!expected.concat().contains("gridjudge-"));
    expected.iter().map(|page| serde_json::from_str(page).unwrap()).collect()
}

#[test]
fn the_examples_get_one_grade() {
    let file = "gomoku_to_submit.cpp";
    let faulty = fs::read(format!("fixtures/examples/gomoku/faulty/{file}"));
    let desk = Folder::new()
        .with_example("gomoku", "up/correct/")
        .with(&format!("up/faulty/{file}"), faulty.unwrap());
    let pages =
        under_every_setting(&desk, "class gomoku up", &["correct", "faulty"]);
    assert_eq!(pages[0]["score"]["points"], 100);
    assert_eq!(
        deductions(&pages[1]),
        [("functions", 20.0), ("behaviour", 0.0)]
    );
}

#[test]
fn hanging_slow_and_broken_programs_get_one_grade() {
    let programs = [
        ("hangs", "usleep(n == 1 || n == 4 ? 9000000 : 150000);"),
        ("slow", "usleep(n % 3 * 100000);"),
        ("tells-its-folder", "if (n == 2) puts(get_current_dir_name());"),
        ("unlinked", "int f(void), g(void); f(); g();"),
    ];
    let desk =
        programs.iter().fold(doubler(5, BY_SHARE), |desk, (id, code)| {
            desk.with(&format!("up/{id}/main.c"), double(code))
        });
    let pages = under_every_setting(
        &desk,
        "class task up --timeout 0.6",
        &programs.map(|it| it.0),
    );
    for (page, points) in pages.iter().zip([6, 10, 8, 0]) {
        assert_eq!(
            page["score"],
            json!({"points": points, "max": 10, "provisional": false})
        );
    }
    assert_eq!(pages[2]["findings"][0]["actual"], ".\nTwice 4\n");
}

#[test]
fn a_hang_is_waited_for_once_however_many_games_start_alike() {
    // A second time-out would make it stop early.
    let source = double("").replace("int n = 0;", "int n = 0; sleep(9);");
    let desk = doubler(30, BY_SHARE).with("up/main.c", source);
    let report = crate::support::report(
        &mut desk.command("check task up --timeout 0.2 --format json"),
    );
    assert_eq!(
        report["cases"],
        json!({"run": 30, "failed": 30, "complete": true})
    );
}

#[test]
fn an_unfinished_run_is_charged_what_it_found_and_awaits_a_person() {
    let criteria = "{ id = 'behaviour', deduction = 2, up_to = 6 }";
    let desk = doubler(2, criteria)
        .with("up/main.c", double("usleep(50000); n += n == 1;"));
    fs::create_dir(desk.at("task/generated")).unwrap();
    fs::rename(
        desk.at("task/transcripts/02.txt"),
        desk.at("task/generated/02.txt"),
    )
    .unwrap();
    let flags = "task up --jobs 1 --budget 0.01";
    let cut = desk.grade(flags);
    assert_eq!(
        cut["score"],
        json!({"points": 8, "max": 10, "provisional": true})
    );
    assert_says(criterion(&cut, "behaviour"), "1 test went untried");

    // The games that are left could cost nothing more.
    let desk = desk.edited("task/assignment.toml", "up_to = 6", "up_to = 2");
    assert_eq!(desk.grade(flags)["score"]["provisional"], false);
}

#[test]
fn lateness_follows_the_flags_and_not_the_format() {
    let desk = doubler(1, "{ id = 'late', deduction = 3 }")
        .with("up/main.c", double(""));
    let late = "--deadline 2030-03-04 --submitted-at '2030-03-05 10:00'";
    for (flags, expected) in [
        (format!("{late} --format text"), "7 of 10"),
        (format!("{late} --format aplus"), "700/1000"),
        (format!("{late} --format autolab"), "\"Autograded\": 7}"),
        ("--deadline 2030-03-04 --no-late-penalty".into(), "10 of 10 points\n"),
    ] {
        let run = desk.command(&format!("grade task up {flags}")).assert();
        run.success().stdout(predicates::str::contains(expected));
    }
}

#[test]
fn a_failure_that_may_not_be_the_student_s_is_charged_but_not_final() {
    let gate = "{ id = 'transcripts', gate = true }";
    for (code, more, reason) in [
        (
            "if (!fopen(\"../x\", \"w\")) return perror(\"x\"), 1;",
            "a",
            "sandbox",
        ),
        ("n++;", "work.rar", "work.rar was not opened"),
        (
            "if (!fopen(\"big.txt\", \"r\")) n++;",
            "big.txt",
            "big.txt is too large",
        ),
    ] {
        let size = if more == "big.txt" { 9 << 20 } else { 1 };
        let desk = doubler(1, gate)
            .with("up/main.c", double(code))
            .with(&format!("up/{more}"), vec![b'x'; size]);
        let grade = desk.grade("task up");
        assert_eq!(
            grade["score"],
            json!({"points": 0, "max": 10, "provisional": true})
        );
        assert_says(criterion(&grade, "transcripts"), reason);
    }
}

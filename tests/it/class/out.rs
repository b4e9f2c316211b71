//! The results folder, and what people have typed in it.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{GOOD, WRONG, desk, with_criterion};
use crate::support::Folder;

const HEADER: &str = "id,criterion,deduction,comment\n";

fn class_of_three() -> Folder {
    let desk = desk().with_all(
        "up/",
        &[
            ("ada/hello.cpp", GOOD),
            ("bob/hello.cpp", GOOD),
            ("cy/hello.cpp", GOOD),
        ],
    );
    desk.class("up").success();
    desk
}

fn with_marks(desk: Folder, file: &str, rows: &str) -> Folder {
    desk.with(file, format!("{HEADER}{rows}\n"))
}

#[test]
fn a_folder_that_cannot_take_the_results_is_refused_before_any_grading() {
    for blocker in ["out", "out/students", "out/grades.csv/file"] {
        let desk = desk()
            .with("up/ada/hello.cpp", GOOD)
            .with("up/bob/hello.cpp", GOOD)
            .with(blocker, "");
        desk.class("up").code(2).stderr(contains("cannot write out"));
        assert!(!fs::exists(desk.at("cache/gridjudge/runs")).unwrap());
    }
}

#[test]
fn another_class_does_not_replace_the_first() {
    let desk = class_of_three().with_all(
        "other/",
        &[("dee/hello.cpp", GOOD), ("eve/hello.cpp", GOOD)],
    );
    desk.class("other").code(2).stderr(contains("results of another class"));
    desk.command("class hello other --out part").assert().success();
    desk.command("merge part --out out")
        .assert()
        .code(2)
        .stderr(contains("another class"));
    assert_eq!(desk.grades(), "ada=10, bob=10, cy=10");

    // The same uploads under new ids are the same class.
    let desk = desk.with("roster.csv", "id,path\n1,ada\n2,bob\n3,cy\n");
    desk.class("up --roster roster.csv").success();
    let desk = desk.edited("hello/assignment.toml", "\"hello\"", "\"second\"");
    desk.class("up").code(2).stderr(contains("the assignment `hello`"));
}

#[test]
fn two_runs_do_not_write_one_folder_at_once() {
    let desk = class_of_three();
    let lock = fs::File::open(desk.at("out/data/lock")).unwrap();
    lock.lock().unwrap();
    desk.class("up").code(2).stderr(contains("another gridjudge is writing"));
}

#[test]
fn every_marks_file_counts_and_each_can_be_corrected() {
    let desk = with_marks(
        class_of_three(),
        "first.csv",
        "bob,transcripts,1,\ncy,transcripts,1,",
    );
    let desk = with_marks(desk, "second.csv", "cy,late,2,");
    desk.class("up --marks first.csv").success();
    let typed =
        desk.read("out/marks.csv") + "ada,ada,transcripts,,4,Hard-coded\n";
    let desk = desk.with("out/marks.csv", typed);
    desk.class("up --marks second.csv")
        .success()
        .stderr(contains("1 new mark, which this run used too"));
    assert_eq!(desk.grades(), "ada=6, bob=9, cy=7");

    let desk =
        with_marks(desk, "first.csv", "bob,transcripts,3,\nada,transcripts,2,");
    desk.class("up --marks first.csv")
        .success()
        .stderr(contains("not the one from marks.csv, which was −4"))
        .stderr(contains("no longer in first.csv, and still count"));
    assert_eq!(desk.grades(), "ada=8, bob=7, cy=7");
    desk.class("up --marks first.csv --marks out/marks.csv")
        .code(2)
        .stderr(contains("another deduction"));

    desk.class("up").success();
    assert_eq!(desk.grades(), "ada=8, bob=7, cy=7");
}

#[test]
fn marks_typed_in_a_shard_reach_the_merged_results() {
    let desk = class_of_three();
    for shard in 1..=2 {
        desk.command(&format!(
            "class hello up --shard {shard}/2 --out part-{shard}"
        ))
        .assert()
        .success();
    }
    let desk = with_marks(desk, "part-1/marks.csv", "ada,transcripts,1,");
    let desk = with_marks(desk, "part-2/marks.csv", "bob,transcripts,2,");
    desk.command("merge part-1 part-2 --marks part-1/marks.csv --out out")
        .assert()
        .success();
    assert_eq!(desk.grades(), "ada=9, bob=8, cy=10");
}

#[test]
fn a_marks_file_that_cannot_be_read_is_left_alone_and_so_is_its_stand_in() {
    let desk = class_of_three();
    fs::remove_file(desk.at("out/marks.csv")).unwrap();
    // Not even root can read a link that leads to itself.
    std::os::unix::fs::symlink("marks.csv", desk.at("out/marks.csv")).unwrap();
    desk.class("up")
        .success()
        .stderr(contains("the rows are in marks-new.csv"));
    assert!(fs::read_link(desk.at("out/marks.csv")).is_ok());
    let desk = with_marks(
        desk,
        "out/marks-new.csv",
        "ada,transcripts,1,An hour of marking",
    );
    desk.class("up").success().stderr(contains("marks-new.csv has 1 new mark"));
    assert!(desk.read("out/marks-new.csv").contains("An hour of marking"));
}

#[test]
fn a_row_that_could_reach_the_wrong_student_is_refused() {
    let mut desk = class_of_three();
    for (text, cause) in [
        (
            format!(
                "{HEADER}ada,late,1,\"Odd\nbob,late,2,Copied\ncy,late,1,\"Odd\n"
            ),
            ":2: a quote",
        ),
        (
            format!(
                "{HEADER}ada,late,1,\"Odd\nbob,late,2,Copied\ncy,late,1,5\"\n"
            ),
            ":2: a quote",
        ),
        (
            format!("{HEADER}ada,late,1,\"Odd\nbob,ltae,2,Copied\"\n"),
            ":2: a quote",
        ),
        (
            "id,name,criterion,deduction\nada,bob,late,1\n".into(),
            ":2: the id is ada",
        ),
    ] {
        desk = desk.with("typed.csv", text);
        desk.class("up --marks typed.csv").code(2).stderr(contains(cause));
    }
    let desk = with_marks(
        desk,
        "typed.csv",
        "ada,late,1,\"Two, short\nmessy, late, long\n1,,2\"\nbob,late,1,A 5\" \
         disk",
    );
    desk.class("up --marks typed.csv").success();
    assert_eq!(desk.grades(), "ada=9, bob=9, cy=10");
    let desk = desk
        .with("typed.csv", "id,criterion,deduction,remarks\nada,late,1,Soon\n");
    desk.class("up --marks typed.csv")
        .success()
        .stderr(contains("`remarks` of typed.csv was not read"));
}

#[test]
fn a_mark_for_another_name_and_upload_is_not_shown() {
    let desk = desk()
        .with("up/Example One_1_assignsubmission_file/hello.cpp", GOOD)
        .with(
            "typed.csv",
            "id,name,criterion,deduction,comment,upload\n1,Example \
             Two,late,1,Copied,u1\n",
        );
    desk.class("up --marks typed.csv")
        .success()
        .stderr(contains("another name"));
    assert_eq!(desk.grades(), "1=10 provisional");
    assert!(!desk.read("out/students/1.html").contains("Copied"));
}

#[test]
fn a_student_with_no_grade_gets_the_comments_and_can_be_graded_by_hand() {
    let desk =
        with_criterion(desk(), "{ id = 'style', by_person = true, up_to = 3 }")
            .with_all(
                "up/",
                &[("ada/work.rar", "Rar!"), ("bob/hello.cpp", WRONG)],
            );
    let desk = with_marks(desk, "typed.csv", "ada,style,1,Tidy enough");
    desk.class("up --marks typed.csv")
        .code(2)
        .stderr(contains("until every criterion"));
    assert!(desk.grades().starts_with("ada= error"));
    assert!(desk.read("out/students/ada.html").contains("Tidy enough"));
    assert!(desk.read("out/marks.csv").contains("ada,ada,transcripts,4,"));

    let desk = with_marks(
        desk,
        "more.csv",
        "ada,builds,0,\nada,transcripts,2,\nada,late,0,",
    );
    desk.class("up --marks more.csv")
        .success()
        .stderr(contains("Not graded").not());
    assert!(desk.grades().starts_with("ada=7,"));
}

#[test]
fn an_assumed_encoding_is_named_and_a_control_character_stays_text() {
    let desk = desk()
        .with(
            "up/ada\x1b[31m/hello.cpp",
            [b"// \xe4\n", GOOD.as_bytes()].concat(),
        )
        .with("roster.csv", b"id,name\nbob,B\xf6b\n")
        .with("typed.csv", b"id,criterion,deduction,comment\nbob,,,\xbd\xd0\n");
    desk.class("up --roster roster.csv --marks typed.csv").success().stderr(
        contains(
            "roster.csv is not Unicode, so it was read in the encoding \
             windows-1252",
        )
        .and(contains("typed.csv is not Unicode")),
    );
    let page = desk.read("out/students/ada_[31m.html");
    assert!(page.contains("ada\\x1b[31m") && !page.contains('\x1b'));
    assert!(page.contains("hello.cpp is not Unicode"));
}

//! What a person decides.

use std::fs;

use predicates::str::contains;

use super::{BROKEN, GOOD, WRONG, desk, with_criterion};
use crate::support::Folder;

fn graded() -> Folder {
    let desk = with_criterion(
        desk(),
        "{ id = \"style\", by_person = true, up_to = 3 }",
    );
    let desk = desk.with_all(
        "up/",
        &[
            ("007+008/hello.cpp", GOOD),
            ("010/hello.cpp", WRONG),
            ("011/hello.cpp", BROKEN),
        ],
    );
    desk.class("up").success();
    desk
}

#[test]
fn marks_as_a_spreadsheet_saves_them_give_final_grades_with_no_compiler() {
    let desk = graded();
    assert_eq!(
        desk.grades(),
        "007=10 provisional, 008=10 provisional, 010=6 provisional, 011=0"
    );
    let awaited: Vec<_> = desk
        .rows("out/marks.csv")
        .iter()
        .map(|it| format!("{} {}", it["id"], it["criterion"]))
        .collect();
    assert_eq!(awaited, ["007 style", "010 style"]);

    let typed = "criterion;id;deduction;comment\r\nstyle;8;1,5;Hyvä <b>\r\n\
        style;10;0;\r\nTranscripts;10;1;Only a typo\r\n;10;;Well done\r\n\
        style;99;1;\r\n";
    let desk =
        desk.with("typed.csv", encoding_rs::WINDOWS_1252.encode(typed).0);
    fs::remove_dir_all(desk.at("cache")).unwrap();
    let run = desk
        .command("class hello up --out out --marks typed.csv")
        .env("PATH", "")
        .assert();
    run.success().stderr(contains("99 on line 6"));
    assert_eq!(desk.grades(), "007=8.5, 008=8.5, 010=9, 011=0");
    assert!(desk.read("out/students/007.html").contains("Hyvä &lt;b&gt;"));
    assert!(desk.read("out/students/010.html").contains("Well done"));
    assert!(desk.read("out/marks.csv").contains("Only a typo"));
}

#[test]
fn a_gate_can_be_eased() {
    let typed = "id,criterion,deduction\n011,builds,5\n011,transcripts,0\n\
        011,style,1\n";
    let desk = graded().with("typed.csv", typed);
    desk.class("up --marks typed.csv").success();
    assert_eq!(
        (&desk.row("011")["points"][..], &desk.row("011")["status"][..]),
        ("4", "final")
    );
}

#[test]
fn what_was_typed_is_never_overwritten() {
    let typed = "\u{feff}id;criterion;deduction;my notes\r\n7;style;2;mine\r\n";
    let desk =
        graded().with("out/marks.csv", typed).with("up/012/hello.cpp", GOOD);
    desk.class("up")
        .success()
        .stderr(contains("1 new mark, which this run did not use"));
    assert_eq!(
        desk.read("out/marks.csv"),
        format!("{typed}010;style;;\r\n012;style;;\r\n")
    );

    let desk = desk.with("out/marks.csv", "half a thought");
    desk.class("up").success().stderr(contains("marks-new.csv"));
    assert_eq!(desk.read("out/marks.csv"), "half a thought");
}

#[test]
fn a_mark_for_an_earlier_upload_is_provisional() {
    let desk = graded().edited(
        "out/marks.csv",
        "010,010,style,3,",
        "010,010,style,3,2",
    );
    desk.class("up --marks out/marks.csv").success();
    assert_eq!(desk.row("010")["status"], "final");
    let desk = desk.with("up/010/hello.cpp", GOOD);
    desk.class("up --marks out/marks.csv")
        .success()
        .stderr(contains("has changed"));
    assert!(desk.grades().contains("010=8 provisional"));
}

#[test]
fn a_mistake_gets_its_line_and_changes_nothing() {
    let mut desk = graded();
    let before = desk.read("out/grades.csv");
    for (rows, cause) in [
        ("010,style,4", ":2: `4` is not a deduction from 0 to 3"),
        ("010,style,-1", "with no sign"),
        ("010,styel,1", ":2: `styel` is not a criterion"),
        ("010,style,1,5", ":2: there are more cells"),
        (
            "007,style,1\n008,style,2",
            ":3: line 2 gives this submission another",
        ),
    ] {
        desk =
            desk.with("typed.csv", format!("id,criterion,deduction\n{rows}\n"));
        desk.class("up --marks typed.csv").code(2).stderr(contains(cause));
        assert_eq!(desk.read("out/grades.csv"), before);
    }
}

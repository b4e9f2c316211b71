//! Importing the filled gradebook must change this assignment's grades only.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{GOOD, WRONG, desk};
use crate::support::Folder;

const CANVAS: &str = "\u{feff}LastName;FirstName;ID;SIS User \
    ID;Section;Notes;Quiz (1);PA1: Hello (2);Final Score\r\n;;;;;;;Manual \
    Posting;\r\n    Points Possible;;;;;;5,00;2,50;(read only)\r\n\
    One;Exämple;4101;0091;A;x;5,00;;1\r\n\
    Two;=Example;4102;0092;A;;4,00;1,00;1\r\n\
    Three;Example;4103;0093;A;;;EX;1\r\nFour;Example;4104;0094;A;;;2,00;1\r\n\
    Five;Example;4105;0095;A;;;2,00;1\r\nStudent;Test;4199;;A;;;;\r\n";

fn canvas_desk() -> Folder {
    let files =
        ["one_4101", "two_4102", "three_4103", "four_LATE_4104", "six_4106"];
    let add = |desk: Folder, (at, name): (usize, &&str)| {
        desk.with(
            &format!("up/{name}_9001{at}_hello.cpp"),
            if at == 1 { WRONG } else { GOOD },
        )
    };
    files.iter().enumerate().fold(desk().with("export.csv", CANVAS), add)
}

#[test]
fn canvas_gets_one_column_and_only_the_graded() {
    let desk = canvas_desk();
    desk.class("up --gradebook export.csv").success().stderr(
        contains("not in the gradebook: 4106")
            .and(contains("nothing in the download: 4105 (Five, Example)."))
            .and(contains("left so: 4103"))
            .and(contains("1 provisional grade left out")),
    );
    let expected = "LastName;FirstName;ID;SIS User ID;Section;PA1: Hello \
        (2)\r\n;;;;;Manual Posting\r\n    Points Possible;;;;;2,50\r\n\
        One;Exämple;4101;0091;A;2,50\r\nTwo;'=Example;4102;0092;A;1,50\r\n";
    assert_eq!(desk.read("out/gradebook.csv"), expected);
    assert_eq!(desk.row("4105")["status"], "missing");
    desk.class("up --gradebook export.csv --provisional").success();
    assert!(desk.read("out/gradebook.csv").ends_with("4104;0094;A;2,50\r\n"));
}

#[test]
fn a_group_s_other_member_gets_the_grade_whatever_the_roster_calls_them() {
    let desk = canvas_desk()
        .with("roster.csv", "id,name,group\n4101,,g\n4105,Nickname,g\n");
    desk.class("up --gradebook export.csv --roster roster.csv").success();
    assert!(desk.read("out/gradebook.csv").ends_with("4105;0095;A;2,50\r\n"));
}

#[test]
fn other_downloads_find_their_rows_by_student_number() {
    let desk = desk()
        .with("export.csv", CANVAS)
        .with_all("up/", &[("0091/hello.cpp", WRONG), ("92/hello.cpp", GOOD)]);
    desk.class("up --gradebook export.csv --grade-column Quiz").success();
    assert!(
        desk.read("out/gradebook.csv").ends_with(
            "4101;0091;A;3,00\r\nTwo;'=Example;4102;0092;A;5,00\r\n"
        )
    );
}

#[test]
fn a_gradebook_that_is_unclear_is_refused_before_any_grading() {
    let desk = canvas_desk()
        .edited("export.csv", "Hello", "Game")
        .with("list.csv", "id,name\n1,a\n")
        .with("out/gradebook.csv", CANVAS);
    for (file, cause) in [
        ("export.csv", "--grade-column: Quiz (1); PA1: Game (2)"),
        ("list.csv", "--roster"),
        ("out/gradebook.csv", "would overwrite"),
    ] {
        desk.class(&format!("up --gradebook {file}"))
            .code(2)
            .stderr(contains(cause));
    }
    assert!(!fs::exists(desk.at("out/grades.csv")).unwrap());
}

const FINNISH: &str = "Tunniste;Koko \
    nimi;Tila;Ryhmä;Arvosana;Maksimiarvosana;Viimeksi muokattu \
    (palautus);Viimeksi muokattu (arvosana);Palaute\nOsallistuja 58;Esimerkki \
    Yksi;Ei palautusta;Ryhmä 1;7,00;20,00;-;-;\"-Hyvä;\r\ntyö\"\nOsallistuja \
    72;Esimerkki Kaksi;Palautettu;Ryhmä_3;A;20,00;maanantai 4. maaliskuuta \
    2030, 12.02;-;\nOsallistuja 73;Esimerkki \
    Kolme;Palautettu;Ryhmä_3;A;20,00;maanantai 4. maaliskuuta 2030, \
    12.02;-;ok\n";

#[test]
fn moodle_keeps_its_language_and_encoding_and_a_group_is_no_participant() {
    let saved = |grade| {
        encoding_rs::WINDOWS_1252
            .encode(&FINNISH.replace(";A;", grade).replace("\r\n", "\n"))
            .0
            .into_owned()
    };
    let desk = desk()
        .with("sheet.csv", saved(";;"))
        .with("up/Ryhmä 3_58_assignsubmission_file/hello.cpp", GOOD);
    desk.class("up --gradebook sheet.csv --deadline '2030-03-04 12:00'")
        .success()
        .stderr(contains("windows-1252"));
    assert_eq!(desk.grades(), "58= missing, 72=8, 73=8");
    assert_eq!(
        fs::read(desk.at("out/gradebook.csv")).unwrap(),
        saved(";16,00;")
    );

    // Without its members, the group's grade must not go to participant 58.
    let desk = desk
        .with("sheet.csv", FINNISH.replace(";A;", ";;").replace("Ryhmä_3", ""));
    desk.class("up --gradebook sheet.csv")
        .success()
        .stdout(contains("0 grades"));
    assert_eq!(desk.row("Ryhmä 3 58")["points"], "10");
}

#[test]
fn moodle_s_status_is_heeded() {
    let sheet = "Identifier,Full name,Status,Grade,Maximum grade,Last modified \
        (submission),Last modified (grade)\nParticipant 1,Example One,Draft \
        (not submitted),,10.00,\"Monday, 4 March 2030, 10:15 AM\",-\n\
        Participant 2,Example Two,Submitted for grading - Extension granted \
        until: Friday,,10.00,\"Tuesday, 5 March 2030, 10:15 AM\",-\n";
    let files = [
        ("Example One_1_assignsubmission_file_hello.cpp", GOOD),
        ("Example Two_2_assignsubmission_file_hello.cpp", GOOD),
    ];
    let desk = desk().with("sheet.csv", sheet).with_all("up/", &files);
    desk.class("up --gradebook sheet.csv --deadline 2030-03-04").success();
    assert_eq!(desk.grades(), "1=10, 2=10 provisional");
    assert!(
        desk.row("1")["note"].contains("draft")
            && desk.row("2")["note"].contains("extension")
    );
}

#[test]
fn a_grade_goes_to_no_row_that_only_resembles_its_owner() {
    let row = |id, name, group| {
        format!("Participant {id},{name},{group},,10.00,-,-\n")
    };
    let rows = [
        row(1, "Example Anna", "Group 1 2"),
        row(2, "Example Anni", "Group 2 1"),
        row(3, "Example Cy", ""),
    ];
    let sheet = format!(
        "Identifier,Full name,Group,Grade,Max,Sent,Graded\n{}",
        rows.concat()
    );
    let grades = |files: &[(&str, &str)], flags: &str| {
        let desk = desk()
            .with("sheet.csv", &sheet)
            .with("roster.csv", "id,name\n2,Example Cy\n")
            .with_all("up/", files);
        desk.class(&format!("up --gradebook sheet.csv {flags}")).success();
        desk.rows("out/gradebook.csv")
            .iter()
            .map(|it| it["Grade"].clone())
            .collect::<Vec<_>>()
    };
    let groups = [
        ("Group 1 2_8_assignsubmission_file_hello.cpp", GOOD),
        ("Group 2 1_9_assignsubmission_file_hello.cpp", WRONG),
    ];
    assert_eq!(grades(&groups, ""), ["10.00", "6.00", ""]);
    assert_eq!(
        grades(&[("Example Anna_2_assignsubmission_file_hello.cpp", GOOD)], ""),
        ["", "", ""]
    );
    assert_eq!(
        grades(&[("2/hello.cpp", GOOD)], "--roster roster.csv"),
        ["", "", "10.00"]
    );
}

#[test]
fn the_maximum_is_found_after_a_sort_and_is_never_guessed() {
    let (head, student) = ("Student,ID,Section,Hello (2)\n", "One,4101,A,\n");
    let (posting, most) =
        (",,,Manual Posting\n", "    Points Possible,,,25.00\n");
    let desk = desk()
        .with("up/one_4101_90010_hello.cpp", GOOD)
        .with(
            "sorted.csv",
            [head, student, most, "Visitor,,A,3\n", posting].concat(),
        )
        .with("bare.csv", [head, student].concat());
    desk.class("up --gradebook bare.csv")
        .code(2)
        .stderr(contains("--gradebook-points"));
    desk.class("up --gradebook bare.csv --gradebook-points 5").success();
    assert!(desk.read("out/gradebook.csv").ends_with("A,5.00\n"));
    desk.class("up --gradebook sorted.csv").success();
    assert_eq!(
        desk.read("out/gradebook.csv"),
        [head, posting, most, "One,4101,A,25.00\n"].concat()
    );
}

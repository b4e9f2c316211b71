//! Times, extensions, groups, paths and commits from a roster.

use predicates::str::contains;

use super::{BROKEN, GOOD, WRONG, desk, with_criterion};
use crate::history::commit_each;
use crate::support::Folder;

#[test]
fn times_extensions_groups_and_paths() {
    let roster = "ID;Name;Path;Submitted at;Deadline;Group\r\n\
        4101;One;;4.3.2030 12.03;;\r\n4102;Two;;2030-03-05 \
        11:00;2030-03-05;g\r\n4103;Three;;;;g\r\n4104;Four;mended;;;\r\n\
        4105;Five;;;;\r\n4106;Six;nowhere;;;\r\n";
    let files = [
        ("up/one_LATE_4101_90011_hello.cpp", GOOD),
        ("up/team_LATE_4102_90012_hello.cpp", WRONG),
        ("up/four_4104_90014_hello.cpp", BROKEN),
        ("up/seven_4107_90017_hello.cpp", GOOD),
        ("mended/hello.cpp", GOOD),
        ("roster.csv", roster),
    ];
    let desk = desk().with_all("", &files);
    desk.class("up --roster roster.csv --deadline '2030-03-04 12:00'")
        .code(2)
        .stderr(contains("not in the roster: 4107"));
    assert_eq!(
        desk.grades(),
        "4101=7, 4102=6, 4103=6, 4104=10, 4105= missing, 4106= error, 4107=10"
    );
}

#[test]
fn a_path_names_a_folder_s_owners_and_chooses_between_solutions() {
    let files = [
        ("team/hello.cpp", WRONG),
        ("two/a/hello.cpp", BROKEN),
        ("two/b/hello.cpp", GOOD),
    ];
    let desk = desk()
        .with_all("up/", &files)
        .with("roster.csv", "id,path\n01,team\n02,up/team/\n03,two/b\n");
    desk.class("up --roster roster.csv").success();
    assert_eq!(desk.grades(), "01=6, 02=6, 03=10");
}

fn clone(desk: &Folder, name: &str) -> Vec<String> {
    commit_each(
        &desk.at(name),
        "hello.cpp",
        &[("work", "a", BROKEN), ("work", "b", WRONG), ("work", "c", GOOD)],
    )
}

#[test]
fn a_clone_is_graded_at_its_commit_and_not_as_it_lies() {
    let desk = with_criterion(
        desk(),
        "{ id = \"commits\", deduction = 0.5, up_to = 5 }",
    );
    let ids =
        ["head", "pinned", "lost"].map(|it| clone(&desk, &format!("up/{it}")));
    // The teacher's own repository is nobody's history.
    clone(&desk, "up");
    let roster =
        format!("id,commit\npinned,{}\nlost,deadbeef\n", &ids[1][1][..7]);
    let desk = desk
        .with("up/head/work/hello.cpp", BROKEN)
        .with("up/work/hello.cpp", GOOD)
        .with("roster.csv", roster);
    desk.class("up --roster roster.csv").code(2).stderr(contains("`deadbeef`"));
    assert_eq!(
        desk.grades(),
        "head=9, lost= error, pinned=4.5, work=10 provisional"
    );
    assert_eq!(
        (&desk.row("head")["commit"], &desk.row("pinned")["commit"]),
        (&ids[0][2], &ids[1][1])
    );
    assert!(desk.row("head")["note"].contains("not committed"));
    assert!(desk.read("out/students/pinned.json").contains(&ids[1][1]));
}

#[test]
fn a_mistake_in_it_gets_its_line() {
    for (roster, cause) in [
        ("name\nOne\n", "no column `id`"),
        ("id\n1\n1\n", ":3: `1` is there twice"),
        ("id,deadline\n1,soon\n", ":2: `soon` is not a time"),
        ("id,submitted_at\n1,2030-03-04\n", ":2: `submitted_at` is only a day"),
    ] {
        let desk =
            desk().with("up/1/hello.cpp", GOOD).with("roster.csv", roster);
        desk.class("up --roster roster.csv").code(2).stderr(contains(cause));
    }
}

#[test]
fn a_group_s_latest_upload_counts_and_an_unknown_order_is_not_guessed() {
    let uploads =
        [("a/hello.cpp", GOOD), ("b/hello.cpp", WRONG), ("c/hello.cpp", GOOD)];
    let mut desk = desk().with_all("up/", &uploads);
    for (rows, expected) in [
        (
            "a,1,2030-03-02 10:00 +00:00,\nb,1,2030-03-02 11:00 +03:00,",
            "a=10, b=10, c=10",
        ),
        (
            "a,1,2030-03-02 10:00,\nb,1,,",
            "a=6 provisional, b=6 provisional, c=10",
        ),
        ("a,1,,a\nb,1,,", "a=10, b=10, c=10"),
        ("a,1,,\nc,1,,", "a=10, b=6, c=10"),
    ] {
        desk = desk.with(
            "roster.csv",
            format!("id,group,submitted_at,path\n{rows}\n"),
        );
        desk.class("up --roster roster.csv").success();
        assert_eq!(desk.grades(), expected, "{rows}");
    }
}

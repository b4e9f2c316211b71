//! A hidden test is hidden everywhere.

use predicates::prelude::*;
use predicates::str::contains;

use super::{printing, task};
use crate::support::{Folder, check_body, criterion, recorded, stdout};

const SECRET: &str = "777001";

fn with_secret() -> Folder {
    task(&[
        ("transcripts/easy", "4", "8"),
        ("generated/five", "5", "10"),
        ("hidden/tricky", SECRET, "1554002"),
    ])
    .with("up/main.c", printing("n % 1000 * 2"))
}

#[test]
fn no_copy_of_it_is_exported() {
    let desk = with_secret()
        .with("old/big.in", format!("{SECRET} \n\n"))
        .with("old/big.ans", "1554002\n");
    desk.command("import a old")
        .assert()
        .success()
        .stderr(contains("hidden everywhere"));
    desk.run("cp a/hidden/tricky.txt a/generated/copy.txt");
    desk.run("gridjudge export github a --out repository");
    desk.run("grep -rqI 'five\\|^10$' repository");
    desk.run(&format!("! grep -rI {SECRET} repository"));
}

#[test]
fn the_student_s_page_says_only_that_it_fails() {
    let desk = with_secret();
    for command in ["grade", "check"] {
        let line = format!("{command} a/ up --format html");
        let secret =
            contains(SECRET).or(contains("1554002")).or(contains("tricky"));
        desk.command(&line)
            .assert()
            .stdout(contains("hidden test").and(secret.not()));
    }
    let report = desk.grade("a/ up");
    assert_eq!(criterion(&report, "transcripts")["status"], "fail");
    assert_eq!(criterion(&report, "behaviour")["status"], "pass");
}

#[test]
fn no_test_is_generated_or_shrunk_to_it() {
    let body = |value: &str| {
        format!("int n; scanf(\"%d\", &n); printf(\"%d\\n\", {value});")
    };
    let desk = recorded(&body("2 * n"), &["3\n", "8\n", "20\n"]);
    let wrong = body("n > 3 && n != 8 && n != 20 ? 0 : 2 * n");
    let shown = |desk: &Folder| {
        check_body(desk, &wrong, "")["findings"][0]["input"][0].clone()
    };
    let first = shown(&desk);
    let first = first.as_str().unwrap();
    desk.run(&format!("echo {first} | gridjudge record a secret --hidden"));
    assert_ne!(shown(&desk), first);
    let names = stdout(&mut desk.command("cases a/"));
    assert!(
        names.contains("input-") && !names.contains(&format!("input-{first}-"))
    );
}

#[test]
#[ignore = "needs root; run `cargo xtask extended`"]
fn on_aplus_without_landlock_it_is_out_of_reach_or_nothing_is_graded() {
    let desk = with_secret();
    let hidden = desk.at("exercise/assignment/hidden/tricky.txt");
    let prying = printing(&format!("fopen(\"{hidden}\", \"r\") ? 0 : 2 * n"));
    let desk = desk.with("submission/user/main.c", prying);
    desk.run("gridjudge export aplus a --out exercise && chmod -R a+rX .");
    let without = "GRIDJUDGE_WITHOUT=landlock GRIDJUDGE_ROOT=$PWD";
    // As on a read-only mount, which the script cannot close.
    desk.shell(&format!(
        "{without} gridjudge grade exercise/assignment submission/user \
         --else-as-nobody"
    ))
    .assert()
    .code(2)
    .stderr(contains("could read the hidden tests"));
    desk.run(&format!("{without} exercise/run.sh"));
    assert_eq!(desk.read("feedback/points"), "1000/1000");
}

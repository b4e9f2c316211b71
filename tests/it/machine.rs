//! A fault of the machine never costs points, and is never cached.

use std::fs;

use predicates::str::contains;

use crate::support::{
    BY_SHARE, Folder, criterion, double, doubler, report, stdout,
};

const SAVES: &str = "static char text[300000]; FILE* file = fopen(\"saved\", \
    \"w\"); if (!file || !fwrite(text, sizeof text, 1, file) || fclose(file)) \
    return 1;";
const CLASS: &str = "gridjudge class task up --out out";

fn class_of_one(code: &str) -> Folder {
    doubler(1, BY_SHARE).with("up/ada/main.c", double(code))
}

#[track_caller]
fn assert_row(desk: &Folder, start: &str) {
    let grades = desk.read("out/grades.csv");
    assert!(grades.contains(&format!("ada,ada,{start}")), "{grades}");
}

#[test]
fn a_soft_ulimit_is_lifted_and_a_hard_one_leaves_the_grade_blank() {
    let deep = "volatile char deep[4 << 20]; deep[0] = 0; n += deep[0];";
    let busy =
        "for (volatile long i = 0; clock() < 1.5 * CLOCKS_PER_SEC; i++);";
    for (limit, code) in [
        ("-f 200", SAVES),
        ("-s 2048", deep),
        ("-v 2500000", "if (!malloc(3000u << 20)) return 1;"),
        ("-t 1", busy),
    ] {
        let desk = class_of_one(code).edited(
            "up/ada/main.c",
            "#include",
            "#include <time.h>\n#include",
        );
        let run = desk.shell(&format!("ulimit {limit}; {CLASS}")).assert();
        run.code(2).stderr(contains(format!("`ulimit {}`", &limit[..2])));
        assert_row(&desk, ",10,error");
        desk.shell(&format!("ulimit -S {limit}; {CLASS}")).assert().success();
        assert_row(&desk, "10,10,final");
    }
}

#[test]
fn a_program_that_passes_is_not_troubled_by_a_ulimit() {
    let desk = class_of_one("");
    desk.shell(&format!("ulimit -s 2048 -f 200; ulimit -Sn 16; {CLASS}"))
        .assert()
        .success();
    assert_row(&desk, "10,10,final");
    desk.shell("ulimit -s 2048; gridjudge doctor")
        .assert()
        .stdout(contains("ulimit -s"));
}

#[test]
#[ignore = "needs root; run `cargo xtask extended`"]
fn a_full_disk_leaves_the_grade_blank() {
    let desk = class_of_one(SAVES).with("small/.keep", "");
    let line = format!(
        "unshare -m sh -c 'mount -t tmpfs -o size=200k x small && \
         TMPDIR=small {CLASS}'"
    );
    desk.shell(&line).assert().code(2).stderr(contains("the disk is full"));
    assert_row(&desk, ",10,error");
    desk.shell(CLASS).assert().success();
    assert_row(&desk, "10,10,final");
}

#[test]
fn a_program_that_kills_itself_has_crashed() {
    let desk = class_of_one("raise(SIGKILL);");
    desk.shell(CLASS).assert().success();
    assert_row(&desk, "0,10,final");
}

#[test]
fn what_broken_sanitizers_missed_is_looked_for_again() {
    let desk = doubler(1, "{ id = 'memory-safe', deduction = 3 }").with(
        "up/ada/main.c",
        double("for (int i = 0; i < 9; i++) if (!malloc(8)) return 1;"),
    );
    desk.shell(&format!("ulimit -v 20000000; {CLASS}")).assert().success();
    assert_row(&desk, "10,10,provisional");
    let page =
        serde_json::from_str(&desk.read("out/students/ada.json")).unwrap();
    assert_eq!(criterion(&page, "memory-safe")["status"], "skipped");
    desk.shell(CLASS).assert().success();
    assert_row(&desk, "7,10,final");
}

#[test]
fn a_new_deadline_in_the_assignment_costs_no_new_run() {
    let desk = doubler(1, "{ id = 'late', deduction = 3 }")
        .with("up/ada/main.c", double(""))
        .with("roster.csv", "id,submitted_at\nada,2030-03-05 10:00\n");
    let class = format!("{CLASS} --roster roster.csv");
    desk.shell(&class).assert().success();
    let desk = desk.edited(
        "task/assignment.toml",
        "late.",
        "# Now:\nlate.deadline = '2030-03-04'\nlate.",
    );
    desk.shell(&class).assert().success();
    assert_row(&desk, "7,10,final");
    assert_eq!(
        fs::read_dir(desk.at("cache/gridjudge/runs")).unwrap().count(),
        1
    );
}

#[test]
fn doctor_says_when_addresses_cannot_be_fixed() {
    let mut doctor = Folder::new().command("doctor");
    doctor.current_dir(".").env("GRIDJUDGE_WITHOUT", "addresses");
    doctor.assert().success().stdout(contains("cannot be fixed here"));
}

#[test]
fn a_program_gets_the_same_addresses_unless_doctor_says_otherwise() {
    let printing = double("printf(\"%p\\n\", (void*) &n);");
    let desk = doubler(1, "").with("up/main.c", printing);
    let printed = || {
        let mut check = desk.command("check task/ up --format json");
        report(&mut check)["findings"][0]["actual"].take()
    };
    let doctor = stdout(&mut desk.command("doctor"));
    assert_eq!(printed() == printed(), !doctor.contains("cannot be fixed"));
}

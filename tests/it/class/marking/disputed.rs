//! Generated tests that most otherwise right programs fail.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::browser::Browser;
use crate::support::{BY_SHARE, Folder, double, doubler};

/// Three of five fail `seven`, and one of those fails `nine` too. `d` fails
/// only `nine`.
fn graded() -> Folder {
    let behaviour = "{ id = 'behaviour', by_share = true, up_to = 10 }";
    let mut desk = doubler(2, &format!("{BY_SHARE}, {behaviour}"));
    for (name, n) in [("seven", 7), ("eight", 8), ("nine", 9)] {
        let test = format!(
            "# gridjudge transcript, format 2\nNumber: <<{n}>>\nTwice {}\n",
            2 * n
        );
        desk = desk.with(&format!("task/generated/{name}.txt"), test);
    }
    for (id, fault) in [
        ("a", "n == 7"),
        ("b", "7 == n"),
        ("c", "n == 7 || n == 9"),
        ("d", "n == 9"),
        ("e", "0"),
    ] {
        desk = desk.with(
            &format!("up/{id}/main.c"),
            double(&format!("if ({fault}) n++;")),
        );
    }
    regrade(&desk)
        .stderr(contains("The reference may be the one that is wrong"));
    assert_eq!(desk.grades(), WAITING);
    desk
}

const WAITING: &str =
    "a=8 provisional, b=8 provisional, c=6 provisional, d=8, e=10";
const DROPPED: &str = "a=10, b=10, c=8, d=8, e=10";
const KEPT: &str = "a=8, b=8, c=6, d=8, e=10";

fn regrade(desk: &Folder) -> assert_cmd::assert::Assert {
    desk.command("class task/ up --out out").assert().success()
}

#[test]
fn one_command_decides_for_everybody_until_the_test_changes() {
    let desk = graded();
    let decide =
        |rest: &str| desk.command(&format!("decide out {rest}")).assert();
    decide("").success().stdout(contains("3 of 5").and(contains("Twice 14")));
    decide("drop seventy").code(2).stderr(contains("`seventy`"));
    decide("drop").success();
    assert_eq!(desk.grades(), DROPPED);
    let page = desk.read("out/students/c.html");
    assert!(page.contains("Twice 18") && !page.contains("Twice 14"), "{page}");
    assert!(desk.read("out/students/a.json").contains("\"verdict\": \"pass\""));
    regrade(&desk);
    assert_eq!(desk.grades(), DROPPED);
    decide("keep").code(2);
    decide("keep seven").success();
    assert_eq!(desk.grades(), KEPT);

    let desk = desk.edited("task/generated/seven.txt", "14", "15");
    regrade(&desk);
    assert!(desk.grades().ends_with("e=8 provisional"));
}

#[test]
fn a_cause_keeps_its_mark_and_rulings_that_disagree_wait() {
    let desk = graded();
    desk.shell("cp -r out other; gridjudge decide other keep")
        .assert()
        .success();
    let server = desk.serve("out");
    assert!(server.page("").contains("The reference may be"));
    for cause in
        server.page("causes").split("class=\"cause\" id=\"cause-").skip(1)
    {
        server.change(json!({
            "do": "mark-cause", "cause": cause.split('"').next(),
            "deduction": "1", "comment": "Look again", "seen": "",
        }));
    }
    server
        .change(json!({ "do": "rule", "tests": ["seven"], "ruling": "drop" }));
    server.publish();
    assert_eq!(desk.grades(), "a=10, b=10, c=9, d=9, e=10");
    drop(server);
    desk.serve("out --join other").publish();
    assert_eq!(
        desk.grades(),
        "a=9 provisional, b=9 provisional, c=8 provisional, d=9, e=10"
    );
}

#[test]
fn a_shard_cannot_tell_so_it_waits_for_the_merge() {
    let desk = graded();
    for shard in ["1/2", "2/2"] {
        let line = format!("class task/ up --out parts --shard {shard}");
        desk.command(&line).assert().success();
    }
    assert!(desk.read("parts/grades.csv").contains("d,d,8,10,provisional"));
    desk.command("merge parts --out out").assert().success();
    assert_eq!(desk.grades(), WAITING);
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn a_button_decides_and_another_takes_that_back() {
    let (desk, mut browser) = (graded(), Browser::new(1280));
    let server = desk.serve("out");
    browser.open(&format!("{}causes", server.url));
    for (button, said, grades) in
        [("drop", "dropped", DROPPED), ("keep", "kept", KEPT)]
    {
        browser.leave(|it| it.click(&format!("#{button}-1-button")));
        browser.until_shows("#dispute-1 h2", said);
        server.publish();
        assert_eq!(desk.grades(), grades);
    }
}

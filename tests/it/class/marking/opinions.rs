//! A student's solution as a second opinion on the generated tests.

use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::server::Server;
use crate::support::{BY_SHARE, Folder, double, doubler};

const SETTINGS: &str = "task/assignment.toml";
const NOTICE: &str = "these grades are from the earlier tests";

/// Ada has a header of her own and a copy of the provided one, and Bo's
/// solution does not build.
fn graded() -> Folder {
    let reference = "reference.sources = 'ref.c'\n[rubric]";
    let desk = doubler(1, BY_SHARE)
        .edited(SETTINGS, "[rubric]", reference)
        .with("task/ref.c", double(""))
        .with("task/provided/given.h", "// Given.\n")
        .with("up/ada/main.c", solution())
        .with("up/ada/own.h", "// <b>Own</b>.\n")
        .with("up/ada/given.h", "// Given.\n")
        .with("up/bo/main.c", "int main( {");
    regrade(&desk);
    desk
}

fn solution() -> String {
    format!("#include \"own.h\"\n#include \"given.h\"\n{}", double(""))
}

fn regrade(desk: &Folder) {
    let line = "class task/ up --out out --transcripts-only";
    desk.command(line).assert().success();
}

fn give(server: &Server, record: usize, opinion: Option<&str>) -> (u16, Value) {
    let action =
        json!({ "do": "give-opinion", "record": record, "opinion": opinion });
    server.post("action", &action)
}

#[track_caller]
fn assert_refused((status, answer): (u16, Value), why: &str) {
    assert!(status == 422 && answer.to_string().contains(why), "{answer}");
}

/// All that is in either side, from `solutions`.
fn copies(desk: &Folder) -> Vec<String> {
    let top = desk.at("task/solutions/");
    let walk = walkdir::WalkDir::new(&top).min_depth(2).sort_by_file_name();
    let paths = walk.into_iter().flatten().map(|entry| entry.into_path());
    paths.map(|path| path.to_str().unwrap().replace(&top, "")).collect()
}

#[test]
fn a_solution_is_added_moved_and_taken_back() {
    let desk = graded();
    let server = desk.serve("out");
    assert!(!server.page("return").contains(NOTICE));
    assert_eq!(give(&server, 0, Some("Right")).0, 200);
    let name = copies(&desk)[0].replace("right/", "");
    let digest = name.strip_prefix("marked-").unwrap();
    assert!(digest.chars().all(|it| it.is_ascii_hexdigit()), "{name}");
    let on = |side| {
        ["", "/main.c", "/own.h"].map(|file| format!("{side}/{name}{file}"))
    };
    assert_eq!(copies(&desk), on("right"));
    let main = format!("task/solutions/right/{name}/main.c");
    assert_eq!(desk.read(&main), solution());
    assert!(server.page("submission?n=1").contains(">right</b>"));
    assert!(!fs::exists(desk.at("out/grades.csv")).unwrap());
    assert!(server.page("return").contains(NOTICE));

    // Saying it again changes nothing, so the grades stay.
    server.publish();
    assert_eq!(give(&server, 0, Some("Right")).0, 200);
    assert!(fs::exists(desk.at("out/grades.csv")).unwrap());
    assert!(!desk.read("out/students/ada.html").contains(&name));

    assert_eq!(give(&server, 0, Some("Wrong")).0, 200);
    assert_eq!(copies(&desk), on("wrong"));
    assert_eq!(give(&server, 0, None).0, 200);
    assert_eq!(copies(&desk), [""; 0]);
    assert!(!server.page("return").contains(NOTICE));

    assert_eq!(give(&server, 0, Some("Right")).0, 200);
    drop(server);
    regrade(&desk);
    assert!(!desk.serve("out").page("return").contains(NOTICE));
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let desk = graded();
    let server = desk.serve("out");
    assert_refused(give(&server, 1, Some("Wrong")), "Nothing was built");
    assert_refused(give(&server, 2, Some("Wrong")), "no longer there");

    give(&server, 0, Some("Right"));
    let before = copies(&desk);
    let edited = format!("task/solutions/{}", before[1]);
    let desk = desk.with(&edited, "// Mine.\n");
    assert_eq!(give(&server, 0, Some("Right")).0, 200);
    for opinion in [Some("Wrong"), None] {
        assert_refused(give(&server, 0, opinion), "Somebody has changed");
    }
    assert_eq!(copies(&desk), before);
    assert_eq!(desk.read(&edited), "// Mine.\n");

    let frozen = "reference.frozen = true\n[rubric]";
    let desk = desk.edited(SETTINGS, "[rubric]", frozen);
    assert!(server.page("submission?n=1").contains("task --force"));
    let desk = desk.edited(SETTINGS, "'task'", "'another'");
    assert_refused(give(&server, 0, None), "no longer in");
    fs::remove_dir_all(desk.at("task")).unwrap();
    assert_refused(give(&server, 0, Some("Right")), "no longer in");
    assert!(!fs::exists(desk.at("task")).unwrap());
}

#[test]
fn nothing_is_offered_without_a_reference() {
    let desk = super::graded();
    let server = desk.serve("out");
    assert!(!server.page("submission?n=1").contains("second opinion"));
    assert_refused(give(&server, 0, Some("Right")), "not made from");
}

#[test]
#[ignore = "needs Chromium; run `cargo xtask extended`"]
fn the_buttons_show_which_side_it_is_on() {
    let (desk, mut browser) = (graded(), Browser::new(1280));
    let server = desk.serve("out");
    browser.open(&format!("{}submission?n=1", server.url));
    for (button, shown, files) in [
        ("is-right", "counts as right", 3),
        ("is-wrong", "counts as wrong", 3),
        ("no-opinion", "This copies", 0),
    ] {
        browser.click(&format!("#{button}-button"));
        browser.until_shows("#opinion", shown);
        assert_eq!(copies(&desk).len(), files);
    }
}

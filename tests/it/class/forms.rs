//! A marks file is a form, and the journal is where its rows are kept.

use std::fs;
use std::io::Write;

use predicates::str::contains;

use super::{GOOD, desk, with_criterion};
use crate::support::Folder;

const HEADER: &str = "id,criterion,deduction,comment\n";

fn graded() -> Folder {
    let style = "{ id = 'style', by_person = true, up_to = 3 }";
    let desk = with_criterion(desk(), style)
        .with_all("up/", &[("ada/hello.cpp", GOOD), ("bo/hello.cpp", GOOD)]);
    desk.class("up").success();
    desk
}

/// Saves these rows in a file, and records that.
fn typed(desk: Folder, file: &str, rows: &str) -> Folder {
    let desk = desk.with(file, format!("{HEADER}{rows}\n"));
    desk.merge(&format!("--marks {file}")).success();
    desk
}

#[test]
fn recorded_marks_need_no_file_and_are_recorded_once() {
    let desk = typed(graded(), "out/marks.csv", "ada,style,1,Ő\nbo,style,2,");
    let journal = desk.read("out/marking.jsonl");
    desk.merge("--marks out/marks.csv").success();
    fs::remove_file(desk.at("out/marks.csv")).unwrap();
    desk.class("up").success();
    assert_eq!(desk.grades(), "ada=9, bo=8");

    // The new form shows them, and a spreadsheet loses a letter of it.
    let desk = desk.edited("out/marks.csv", "style,3,1,Ő", "style,3,1.0,?");
    desk.merge("--marks out/marks.csv").success();
    assert_eq!(desk.read("out/marking.jsonl"), journal);
    let desk = desk.edited("out/marks.csv", "1.0,?", "3,?");
    desk.merge("--marks out/marks.csv").success();
    assert_eq!(desk.grades(), "ada=7, bo=8");
    assert!(desk.read("out/students/ada.html").contains('Ő'));
}

#[test]
fn a_row_can_be_changed_changed_back_and_emptied() {
    for file in ["out/marks.csv", "own.csv"] {
        let mut desk = graded();
        for (cells, grade) in [
            ("1,First", "ada=9,"),
            ("2,First", "ada=8,"),
            ("1,First", "ada=9,"),
            (",", "ada=10 provisional"),
            ("1,First", "ada=9,"),
            ("1,Second", "ada=9,"),
        ] {
            desk = typed(desk, file, &format!("ada,style,{cells}"));
            assert!(desk.grades().starts_with(grade), "{file} {cells}");
        }
        let page = desk.read("out/students/ada.html");
        assert!(page.contains("Second") && !page.contains("First"));
    }
}

#[test]
fn the_file_that_is_named_wins_and_other_files_add_their_comments() {
    let desk = typed(graded(), "a.csv", "ada,style,1,From A");
    let desk = typed(desk, "b.csv", "ada,style,2,From B");
    assert!(desk.grades().starts_with("ada=8,"));
    desk.merge("--marks a.csv").success();
    let desk = typed(desk, "c.csv", "ada,style,,From C");
    assert!(desk.grades().starts_with("ada=9,"));
    let page = desk.read("out/students/ada.html");
    assert!(page.contains("From A\nFrom C") && !page.contains("From B"));
}

#[test]
fn a_file_that_is_being_saved_loses_nothing() {
    let whole = format!("{HEADER}ada,style,1.25,First\nbo,style,2,Second\n");
    for cut in [0, whole.find(".25").unwrap(), whole.find("bo,").unwrap()] {
        let desk = graded();
        let mut file = fs::File::create(desk.at("out/marks.csv")).unwrap();
        file.write_all(&whole.as_bytes()[..cut]).unwrap();
        desk.merge("--marks out/marks.csv");
        desk.merge("").success();
        file.write_all(&whole.as_bytes()[cut..]).unwrap();
        assert_eq!(desk.read("out/marks.csv"), whole);
        desk.merge("--marks out/marks.csv").success();
        assert_eq!(desk.grades(), "ada=8.75, bo=8");
    }
}

#[test]
fn a_link_to_a_disk_that_is_away_stays_a_link() {
    let desk = graded();
    fs::remove_file(desk.at("out/marks.csv")).unwrap();
    std::os::unix::fs::symlink("../share/m.csv", desk.at("out/marks.csv"))
        .unwrap();
    desk.class("up").success().stderr(contains("marks-new.csv"));
    let desk = desk.with("share/m.csv", format!("{HEADER}ada,style,1,\n"));
    desk.class("up --marks out/marks.csv").success();
    assert!(desk.grades().starts_with("ada=9,"));
}

#[test]
fn a_refused_file_records_nothing_of_any_other() {
    let desk = graded()
        .with("a.csv", format!("{HEADER}ada,style,1,\nbo,style,1,\n"))
        .with("b.csv", format!("{HEADER}bo,style,2,\n"));
    desk.merge("--marks a.csv --marks b.csv").code(2);
    assert!(!fs::exists(desk.at("out/marking.jsonl")).unwrap());
    assert_eq!(desk.grades(), "ada=10 provisional, bo=10 provisional");
}

#[test]
fn a_number_with_two_meanings_is_refused() {
    let mut desk = graded()
        .edited("hello/assignment.toml", "points = 10", "points = 2000")
        .edited("hello/assignment.toml", "up_to = 3", "up_to = 1500");
    desk.class("up").success();
    for (cells, why) in [
        ("1,5", "may be the deduction 1,5, or 1 with the comment `5`"),
        ("\"1,000\",", "`1,000` may mean 1 or 1000"),
    ] {
        desk = desk.with("a.csv", format!("{HEADER}ada,style,{cells}\n"));
        desk.merge("--marks a.csv").code(2).stderr(contains(why));
    }
    let desk = typed(desk, "a.csv", "ada,style,1.750,");
    assert!(desk.grades().starts_with("ada=1998.25,"));
}

#[test]
fn an_equal_deduction_with_no_comment_keeps_the_other_file_s() {
    let desk = typed(graded(), "a.csv", "ada,style,2,Split it");
    let desk = typed(desk, "b.csv", "ada,style,2,");
    assert!(desk.grades().starts_with("ada=8,"));
    assert!(desk.read("out/students/ada.html").contains("Split it"));
}

#[test]
fn grades_wait_while_the_results_own_form_cannot_be_read() {
    let desk = typed(graded(), "out/marks.csv", "ada,style,1,\nbo,style,1,");
    let broken = desk.read("out/marks.csv") + "bo,late,0,Fine, I think\n";
    let desk = desk.with("out/marks.csv", broken);
    desk.merge("").success().stderr(contains("marks.csv:4: there are more"));
    assert_eq!(desk.grades(), "ada=9 provisional, bo=9 provisional");
}

#[test]
fn the_form_of_another_assignment_is_refused() {
    let desk = graded().with("up/cy/hello.cpp", GOOD);
    desk.class("up").success();
    let own = desk.read("out/marks.csv").replace("style,3,", "style,3,1");
    let desk =
        desk.with("other.csv", own.replace(",u", ",x").replace(",xp", ",up"));
    desk.merge("--marks other.csv")
        .code(2)
        .stderr(contains("another assignment"));
    assert!(!fs::exists(desk.at("out/marking.jsonl")).unwrap());
}

#[test]
fn a_recorded_mark_does_not_pass_to_whoever_has_the_id_next() {
    let named = |desk: Folder, name: &str| {
        let desk = desk.with("roster.csv", format!("id,name\nada,{name}\n"));
        desk.class("up --roster roster.csv").success();
        desk
    };
    let desk = named(graded(), "Example One");
    let desk = typed(desk, "a.csv", "ada,style,2,You copied this");
    let desk = named(desk, "Example Corrected");
    assert!(desk.grades().starts_with("ada=8,"));

    let desk = desk.with("up/ada/hello.cpp", format!("\n{GOOD}"));
    let desk = named(desk, "Somebody Else");
    assert!(desk.grades().starts_with("ada=10 provisional"));
    assert!(desk.read("out/index.html").contains("another name and upload"));
    let desk = typed(desk, "b.csv", "ada,style,1,");
    assert!(desk.grades().starts_with("ada=9,"));
    assert!(!desk.read("out/students/ada.html").contains("copied"));
}

#[test]
fn two_copies_that_disagree_are_settled_in_the_form() {
    let desk = graded();
    desk.shell("cp -r out copy").assert().success();
    let desk = desk.edited("copy/marks.csv", "ada,style,3,", "ada,style,3,2");
    desk.command("merge copy --marks copy/marks.csv --out copy")
        .assert()
        .success();
    let desk = typed(desk, "own.csv", "ada,style,1,");
    desk.merge("copy").success().stderr(contains("marks disagree"));
    assert!(desk.read("out/marks.csv").contains("own.csv: −1; marks.csv: −2"));
    let desk = desk.edited("out/marks.csv", "ada,style,3,", "ada,style,3,3");
    desk.merge("copy --marks out/marks.csv").success();
    assert!(desk.grades().starts_with("ada=7,"));
}

#[test]
fn marks_that_were_kept_in_the_form_itself_still_count() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/stored");
    let desk = Folder::new();
    let copy = format!(
        "cp -r '{stored}/marking-1' out && cp -r '{stored}/forms-1/.' out"
    );
    desk.shell(&copy).assert().success();
    desk.merge("--marks out/marks.csv").success();
    let journal = desk.read("out/marking.jsonl");
    for flags in ["--marks out/marks.csv", ""] {
        assert_eq!(desk.grades(), "41=7, 42=6, 43=9");
        desk.merge(flags).success();
    }
    assert_eq!(desk.read("out/marking.jsonl"), journal);
    assert!(!desk.read("out/students/42.html").contains("Replaced"));
}

//! Classes that earlier releases graded and marked. Each fixture has the
//! `grades.csv` that its release wrote.

use crate::support::Folder;

/// Publishes a copy in `out` again, which must change no grade or deduction.
fn published_again(fixture: &str) -> Folder {
    let desk = Folder::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/stored");
    desk.shell(&format!("cp -r '{stored}/{fixture}' out")).assert().success();
    let grades = || {
        let mut rows = desk.rows("out/grades.csv");
        rows.iter_mut().for_each(|row| _ = row.remove("note"));
        rows
    };
    let before = grades();
    std::fs::remove_file(desk.at("out/grades.csv")).unwrap();
    desk.merge("--marks out/marks.csv").success();
    assert_eq!(grades(), before);
    desk
}

fn opened(fixture: &str) -> Folder {
    let desk = published_again(fixture);
    assert!(desk.read("out/students/ada.html").contains("Name the number"));
    desk
}

/// Bo and Cy have the first cause, and Cy the second too. Returns the part of
/// the page that shows the first.
fn first_cause(desk: &Folder) -> String {
    let page = desk.serve("out").page("causes");
    let causes = page.split("class=\"cause\" id=\"cause-").skip(1);
    let [wrong, crash] = Vec::from_iter(causes).try_into().unwrap();
    assert!(wrong.contains("Twice 6") && crash.contains("SIGABRT"), "{page}");
    assert!(wrong.contains("Example Bo") && !crash.contains("Example Bo"));
    assert!(wrong.contains("Example Cy") && crash.contains("Example Cy"));
    wrong.to_owned()
}

#[test]
fn what_8c358e0_stored_opens_whole() {
    let desk = opened("class-1");
    let report = desk.read("out/students/bo.json");
    assert!(report.contains("`Twice 4` is due. It fails 2."), "{report}");
    assert!(!first_cause(&desk).contains("Only one number"));
}

/// Its shard says format 2, and its runs are still of format 1.
#[test]
fn what_8d28bcd_merged_and_marked_of_that_opens_whole() {
    let desk = opened("class-1-marked");
    assert_eq!(desk.row("bo")["transcripts"], "0.5");
    let cause = first_cause(&desk);
    assert!(cause.starts_with("3de5eae9dc220f27"), "{cause}");
    assert!(cause.contains("Only one number"), "{cause}");
}

#[test]
fn what_8d28bcd_stored_opens_whole() {
    let desk = opened("class-2");
    let page = desk.read("out/students/cy.html");
    assert!(page.contains("Only one number") && page.contains("Do not abort"));
    assert!(first_cause(&desk).starts_with("f175b2eadee3ba5b"));
}

#[test]
fn a_sheet_in_format_3_opens_whole() {
    let desk = published_again("sheet-3");
    let page = desk.read("out/students/7302.html");
    assert!(page.contains("Only the centuries"));
    assert!(page.contains("2000 is a leap year"));
    assert!(desk.read("out/students/7305.html").contains("task3.cpp"));
    assert!(desk.serve("out").page("").contains("exercise=counter"));
}

//! Classes that earlier releases graded and marked. Each fixture has the
//! `grades.csv` that its release wrote.

use crate::support::Folder;

/// Publishes a copy in `out` again, which must change no grade or deduction.
fn opened(fixture: &str) -> Folder {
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
    assert!(desk.read("out/students/ada.html").contains("Name the number"));
    desk
}

/// Bo and Cy have the first cause, and Cy the second too.
fn assert_causes(desk: &Folder, keys: [&str; 2]) {
    let page = desk.serve("out").page("causes");
    let causes = page.split("class=\"cause\" id=\"cause-").skip(1);
    let causes: Vec<&str> = causes.collect();
    let listed = causes.iter().map(|cause| cause.split('"').next().unwrap());
    assert_eq!(Vec::from_iter(listed), keys);
    assert!(causes[0].contains("Example Bo"), "{page}");
    assert!(!causes[1].contains("Example Bo"), "{page}");
    assert!(causes.iter().all(|cause| cause.contains("Example Cy")), "{page}");
}

const CAUSES_OF_FORMAT_1: [&str; 2] = ["3de5eae9dc220f27", "90b67e2a00fcf60d"];

#[test]
fn what_8c358e0_stored_opens_whole() {
    let desk = opened("class-1");
    let report = desk.read("out/students/bo.json");
    assert!(report.contains("Twice 4 is due. It fails 2."), "{report}");
    assert_causes(&desk, CAUSES_OF_FORMAT_1);
}

/// Its shard says format 2, and its runs are still of format 1.
#[test]
fn what_8d28bcd_merged_and_marked_of_that_opens_whole() {
    let desk = opened("class-1-marked");
    assert_eq!(desk.row("bo")["transcripts"], "0.5");
    assert_causes(&desk, CAUSES_OF_FORMAT_1);
}

#[test]
fn what_8d28bcd_stored_opens_whole() {
    let desk = opened("class-2");
    let page = desk.read("out/students/cy.html");
    assert!(page.contains("Only one number") && page.contains("Do not abort"));
    assert_causes(&desk, ["f175b2eadee3ba5b", "90b67e2a00fcf60d"]);
}

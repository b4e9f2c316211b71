//! Feedback in Finnish, and in a teacher's own words.

use predicates::str::contains;
use serde_json::Value;

use crate::support::{
    BY_SHARE, Folder, assert_says, criterion, double, doubler, gridjudge,
    stdout,
};

fn desk() -> Folder {
    let own = "{ id = 'style', title = 'Tidy', by_person = true, up_to = 1 }";
    doubler(2, &format!("{BY_SHARE}, {own}"))
        .with("up/main.c", double("n |= 1;"))
}

/// A report without its sentences.
fn outline(report: &Value) -> Value {
    let worded = ["summary", "message", "title", "notes", "language", "repeat"];
    match report {
        Value::Array(all) => all.iter().map(outline).collect(),
        Value::Object(fields) => (fields.iter())
            .map(|(name, it)| match worded.contains(&&name[..]) {
                true => (name.clone(), Value::Null),
                false => (name.clone(), outline(it)),
            })
            .collect(),
        other => other.clone(),
    }
}

#[test]
fn a_whole_report_is_in_finnish() {
    let faulty = "fixtures/examples/gomoku/faulty";
    let text =
        stdout(&mut gridjudge(&["grade", "gomoku", faulty, "--language=fi"]));
    let text = text.replace(crate::support::GRIDJUDGE, "gridjudge");
    insta::assert_snapshot!(text);
}

#[test]
fn the_flag_wins_over_the_assignment_and_only_sentences_change() {
    let desk = desk();
    let english = desk.grade("task up");
    let desk = desk.edited(
        "task/assignment.toml",
        "build.",
        "language = 'fi'\nbuild.",
    );
    let finnish = desk.grade("task up");
    assert_says(&english["findings"], "Printed `Twice 6`");
    assert_says(&finnish["findings"], "Ohjelma tulosti `Twice 6`");
    assert_eq!(outline(&english), outline(&finnish));
    assert_eq!(
        desk.grade("task up --language en")["criteria"],
        english["criteria"]
    );
    let desk = desk.with("empty/notes.txt", "");
    desk.command("check task empty")
        .assert()
        .code(2)
        .stderr(contains("Palauta"));
}

#[test]
fn a_teacher_corrects_the_words_or_adds_a_language() {
    let swedish = "\u{feff}criterion-style = Städat\r\n\
        fails-share = { $nothing }\r\n\
        status-pass = { $gone ->\r\n  [true] a\r\n *[false] godkänd\r\n}\r\n";
    let desk = desk()
        .with("task/languages/sv.ftl", swedish)
        .with("task/languages/fi.ftl", "fails-share = Hylättyjä { $failed }.");
    assert_says(&desk.grade("task up --language fi"), "Hylättyjä 1.");
    let report = desk.grade("task up --language sv");
    assert_eq!(criterion(&report, "style")["title"], "Städat");
    // What a file lacks, or gets wrong, is said in English.
    assert_says(&report, "Printed `Twice 6`");
    assert_says(&report, "It fails 1 of 2 tests.");

    // A choice by a variable that a later release has dropped still works.
    assert!(
        stdout(&mut desk.command("grade task up --language sv"))
            .contains("godkänd")
    );

    let refuses = |desk: &Folder, why| {
        let run = desk.command("grade task up --language de").assert();
        run.code(2).stderr(contains(why));
    };
    refuses(&desk, "add languages/de.ftl");
    refuses(
        &desk.with("task/languages/de.ftl", "a = b\n\nc = { d\n"),
        "de.ftl:",
    );
}

#[test]
fn a_printed_catalogue_is_a_language_as_it_is() {
    let desk = desk();
    let finnish = stdout(&mut desk.command("catalogue fi"));
    let desk = desk.with("task/languages/et.ftl", finnish);
    assert_says(&desk.grade("task up --language et"), "Ohjelma tulosti");
    desk.command("export github task --language et --out ci")
        .assert()
        .success();
    assert!(desk.read("ci/.gridjudge/run.sh").contains("--language et"));
    assert!(
        desk.read("ci/.gridjudge/assignment/languages/et.ftl")
            .contains("Ohjelma")
    );
}

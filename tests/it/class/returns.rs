//! Feedback, as each platform takes it back.

use predicates::str::contains;
use serde_json::{Value, json};

use super::{GOOD, WRONG, desk, with_criterion};
use crate::support::{assert_says, zip};

fn marks(id: &str) -> String {
    format!("id,criterion,deduction,comment\n{id},,,\"<b>Päivää</b>\nAgain\"\n")
}

#[test]
fn canvas_gets_plain_text_under_each_upload_s_numbers() {
    let packed = zip(&[("hello.cpp", GOOD.as_bytes())]);
    let desk = desk()
        .with_all(
            "up/",
            &[
                ("ada_41_90_notes.pdf", "%PDF"),
                ("ada_41_91_hello.cpp", WRONG),
                ("anon_k3Xq9_92_hello.cpp", GOOD),
                ("di_LATE_44_94_hello.cpp", GOOD),
                ("ed_45_text.html", "Hello"),
            ],
        )
        .with("up/cy_43_93_all.zip", packed)
        .with("m.csv", marks("41"));
    desk.class("up --marks m.csv --feedback")
        .success()
        .stdout(contains("Re-Upload Submissions"))
        .stderr(contains("1 provisional grade left out of feedback.zip"))
        .stderr(contains("open it as text: 43"))
        .stderr(contains("from `students`: 45"));
    let files = desk.unzipped("out/feedback.zip");
    let names = ["ada_41_91", "anon_k3Xq9_92", "cy_43_93"];
    assert!(files.keys().eq(&names.map(|it| format!("{it}_feedback.txt"))));
    let letter = &files["ada_41_91_feedback.txt"];
    assert!(
        letter.starts_with("Feedback on hello: 6 of 10 points\n\n<b>Päivää")
    );
    assert!(letter.contains("Helo") && !letter.contains('\x1b'), "{letter}");
}

#[test]
fn moodle_gets_one_page_for_a_group_and_a_comment_for_each_member() {
    let worksheet = "Tunniste,Koko nimi,Tila,Ryhmä,Arvosana,Maksimi,\
        Muokattu (palautus),Muokattu (arvosana),Palautekommentit\n\
        Osallistuja 1,Example Ada,Palautettu,Pair,,10,-,-,Older words\n\
        Osallistuja 2,Example Bo,Palautettu,Pair,,10,-,-,\n\
        Osallistuja 3,Example Cy,Ei palautusta,Other,,10,-,-,Kept\n";
    let desk = desk()
        .with("up/Pair_70_assignsubmission_file/hello.cpp", WRONG)
        .with("sheet.csv", worksheet)
        .with("m.csv", marks("1"));
    desk.class("up --gradebook sheet.csv --marks m.csv").success();
    assert!(desk.read("out/gradebook.csv").contains("Older words"));
    desk.class("up --gradebook sheet.csv --marks m.csv --feedback")
        .stderr(contains("replaces the comments that these have: 1 (Example"));
    let rows = desk.rows("out/gradebook.csv");
    let comments =
        Vec::from_iter(rows.iter().map(|it| &it["Palautekommentit"]));
    assert!(comments[0].contains("&lt;b&gt;Päivää&lt;&#x2f;b&gt;<br>Again"));
    assert_eq!((comments[1], &comments[2][..]), (comments[0], "Kept"));
    let files = desk.unzipped("out/feedback.zip");
    let page = &files["Pair_70_assignsubmission_file_feedback.html"];
    assert!(
        files.len() == 1 && page.contains("6 of 10") && !page.contains("Ada")
    );
}

#[test]
fn the_a_plus_batch_has_the_comments_and_needs_no_times() {
    let desk = with_criterion(desk(), "{ id = 'design', up_to = 3 }")
        .with_all(
            "up/",
            &[("900001/hello.cpp", GOOD), ("b@example.org/hello.cpp", GOOD)],
        )
        .with("m.csv", marks("900001") + "900001,design,2,Split it\n");
    desk.class("up --marks m.csv --exercise-id 7 --provisional")
        .stderr(contains("the time of this run"));
    let batch: Value =
        serde_json::from_str(&desk.read("out/aplus-batch.json")).unwrap();
    let [one, other] = [0, 1].map(|at| &batch["objects"][at]);
    assert_eq!(one["students_by_student_id"], json!(["900001"]));
    assert_eq!(other["students_by_email"], json!(["b@example.org"]));
    assert!(one["submission_time"].as_str().unwrap().ends_with("+00:00"));
    for words in ["<pre>Feedback", "&lt;b&gt;Päivää", "(−2)\\n        Split it"]
    {
        assert_says(&one["feedback"], words);
    }
}

#[test]
fn it_is_said_when_nothing_takes_the_feedback_back() {
    let desk = desk().with_all("up/", &[("a.cpp", GOOD), ("b.cpp", GOOD)]);
    desk.class("up --feedback").success().stderr(contains("No file takes"));
}

#[test]
fn each_student_reads_the_language_that_they_chose() {
    let desk = desk()
        .with_all(
            "up/",
            &[("a.cpp", WRONG), ("b.cpp", WRONG), ("c.cpp", WRONG)],
        )
        .with("r.csv", "id;Language\r\na;Suomi\r\nb;en-GB\r\nc;\r\n");
    let languages = || {
        ["a", "b", "c"].map(|id| {
            let page = desk.read(&format!("out/students/{id}.html"));
            assert_ne!(page.contains("10 pistettä"), page.contains("6 of 10"));
            page.split('"').nth(1).unwrap().to_owned()
        })
    };
    desk.class("up --roster r.csv").success();
    assert_eq!(languages(), ["fi", "en", "en"]);
    desk.command("merge out --out out --language fi").assert().success();
    assert_eq!(languages(), ["fi", "en", "fi"]);
    assert!(desk.read("out/index.html").contains("Printed"));
    let desk = desk.with("r.csv", "id,language\na,fi\nb,sv\n");
    desk.class("up --roster r.csv")
        .code(2)
        .stderr(contains("r.csv:3: there are no words"));
}

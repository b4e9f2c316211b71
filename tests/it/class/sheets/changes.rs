//! A sheet that changes after students have handed in.

use predicates::str::contains;
use serde_json::json;

use super::{
    grade_class, printing, square, transcript, twice, week, week_with_class,
};
use crate::server::Server;
use crate::support::{Folder, assert_passes, check_body, recorded, stdout};

#[test]
fn only_the_exercise_that_changed_runs_again_and_marks_stay() {
    let marks = "id,criterion,deduction,comment\n\
        bo,square/transcripts,1,Close\nada,twice/transcripts,2,\n";
    let desk = week_with_class().with("marks.csv", marks);
    grade_class(&desk, "--marks marks.csv");
    assert_eq!(desk.grades(), "ada=8, bo=9, cy=4");
    // A word that is planted in the stored sources stays until they run again.
    desk.shell(
        "sed -i s/scanf/planted/ out/data/runs/* cache/gridjudge/runs/*",
    )
    .assert()
    .success();

    let desk = desk.with("square/transcripts/b.txt", transcript(4, 16));
    grade_class(&desk, "");
    let having = |word: &str| {
        let files = format!("$(grep -l {word} out/data/runs/*)");
        let search =
            format!("grep -ohE '(twice|square)[.]c' {files} | sort -u");
        stdout(&mut desk.shell(&search))
    };
    assert_eq!(having("planted"), "twice.c\n");
    assert_eq!(having("scanf"), "square.c\n");
    assert_eq!(desk.grades(), "ada=8, bo=9, cy=4");
}

#[test]
fn a_mark_is_doubted_only_if_its_own_exercise_is_handed_in_anew() {
    let desk = week_with_class();
    grade_class(&desk, "");
    let mark = json!({
        "do": "mark", "record": 1, "criterion": "square/transcripts",
        "deduction": "1", "comment": "Close", "seen": "",
    });
    let (status, answer) =
        Server::start(&desk, "mark out").post("change", &mark);
    assert_eq!(status, 200, "{answer}");
    let desk = desk.with("up/bo/twice.c", twice() + "// Tidied.\n");
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=10, bo=9, cy=4");
    let desk = desk.with("up/bo/square.c", printing("n * n + 2"));
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=10, bo=9 provisional, cy=4");
}

#[test]
fn the_old_wording_of_a_prompt_can_stay_right() {
    let asking = |prompt: &str, factor: u8| {
        format!(
            "int n; printf(\"{prompt} \"); scanf(\"%d\", &n); \
             printf(\"Gives %d\\n\", {factor} * n);"
        )
    };
    let check = |desk: &Folder, prompt, factor| {
        check_body(desk, &asking(prompt, factor), "--transcripts-only")
    };
    let desk = recorded(&asking("Number:", 2), &["3\n", "5\n"]).edited(
        "ref/main.c",
        "Number:",
        "Your number?",
    );
    desk.command("rerecord a")
        .assert()
        .code(1)
        .stderr(contains("--keep-old-wording"));
    desk.command("rerecord a --yes --keep-old-wording").assert().success();
    assert_passes(&check(&desk, "Number:", 2));
    assert_passes(&check(&desk, "Your number?", 2));
    assert_eq!(check(&desk, "Number:", 3)["verdict"], "fail");
    assert_eq!(check(&desk, "Value:", 2)["verdict"], "fail");

    let desk = desk.edited("ref/main.c", "2 * n", "3 * n");
    desk.command("rerecord a --yes --keep-old-wording")
        .assert()
        .code(2)
        .stderr(contains("more than words has changed"));
}

#[test]
fn an_old_text_that_only_generated_tests_show_stays_right_too() {
    let saying = |[even, odd, seven]: [&str; 3]| {
        format!(
            "int n; printf(\"Number: \"); scanf(\"%d\", &n); \
             puts(n == 7 ? \"{seven}\" : n % 2 ? \"{odd}\" : \"{even}\");"
        )
    };
    let old = saying(["even", "not even", "lucky"]);
    let new = saying(["It is even", "It is odd", "Seven"]);
    let desk = recorded(&old, &["2\n", "9\n"]);
    assert_passes(&check_body(&desk, &old, ""));
    let desk = desk.edited("ref/main.c", &old, &new);
    desk.command("rerecord a --yes --keep-old-wording").assert().success();
    assert_passes(&check_body(&desk, &old, ""));
    assert_passes(&check_body(&desk, &new, ""));
    let swapped = saying(["not even", "even", "lucky"]);
    assert_eq!(check_body(&desk, &swapped, "")["verdict"], "fail");
}

#[test]
fn a_mark_waits_once_its_exercise_has_other_points() {
    let marks = "id,criterion,deduction\nbo,square/transcripts,1\n";
    let desk = week_with_class().with("marks.csv", marks);
    grade_class(&desk, "");
    grade_class(&desk, "--marks marks.csv");
    let desk = desk.edited("week/assignment.toml", "points = 4", "points = 5");
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=11, bo=10, cy=5");
    let desk = desk.edited("week/assignment.toml", "points = 6", "points = 12");
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=17, bo=16 provisional, cy=5");
    let confirm = json!({ "do": "confirm", "record": 1 });
    assert_eq!(
        Server::start(&desk, "mark out").post("change", &confirm).0,
        200
    );
    grade_class(&desk, "");
    assert_eq!(desk.grades(), "ada=17, bo=16, cy=5");
}

#[test]
fn a_skipped_exercise_does_not_decide_which_attempt_counts() {
    let attempts = [
        ("ada", 10, "twice.c", printing("0")),
        ("ada", 10, "square.c", printing("0")),
        ("ada", 11, "square.c", square()),
        ("bo", 10, "square.c", square()),
        ("bo", 11, "square.c", "int main( {".into()),
    ];
    let policy = "[rubric]\nattempt = 'latest-passing'";
    let mut desk = week().edited("week/assignment.toml", "[rubric]", policy);
    for (id, hour, file, text) in attempts {
        let name =
            format!("up/Week_{id}_attempt_2030-03-04-{hour}-00-00_{file}");
        desk = desk.with(&name, text);
    }
    grade_class(&desk, "");
    // Her last attempt lacks a file that she had handed in.
    assert_eq!(desk.grades(), "ada=6 provisional, bo=6");
}

//! Each platform's download, zipped and unpacked, and awkward uploads in it.

use predicates::str::contains;
use serde_json::{Value, json};

use super::{BROKEN, GOOD, WRONG, desk};
use crate::support::{Folder, zip};

/// Grades the files unpacked, and zipped in a wrapper folder. Both must agree.
fn graded(
    desk: Folder,
    files: &[(&str, &str)],
    flags: &str,
    status: i32,
) -> Folder {
    let wrapped: Vec<_> = files
        .iter()
        .map(|(name, text)| (format!("export/{name}"), text.as_bytes()))
        .collect();
    let wrapped: Vec<_> =
        wrapped.iter().map(|(name, bytes)| (&name[..], *bytes)).collect();
    let desk = desk.with_all("up/", files).with("up.zip", zip(&wrapped));
    desk.class(&format!("up {flags}")).code(status);
    let unpacked = desk.read("out/grades.csv");
    desk.class(&format!("up.zip {flags}")).code(status);
    assert_eq!(desk.read("out/grades.csv"), unpacked);
    desk
}

#[test]
fn a_folder_beside_a_file_is_a_part_of_the_upload() {
    let files = [
        ("One_4101_assignsubmission_file_code/hello.cpp", GOOD),
        ("One_4101_assignsubmission_file_notes.txt", "It greets."),
    ];
    assert_eq!(graded(desk(), &files, "", 0).grades(), "4101=10");
}

#[test]
fn canvas() {
    let files = [
        ("one_4101_90011_hello-2.cpp", GOOD),
        ("two_LATE_4102_90012_hello.cpp", GOOD),
        ("team_3_4103_90013_hello.cpp", WRONG),
        ("four_4104_90014_2030_1_hello.cpp", WRONG),
        ("five_4105_link.html", "<a>"),
        ("LATE_anon_k3Xq9_90016_hello.cpp", WRONG),
        ("team7_4107_90017_hello.cpp", GOOD),
        ("team7_4108_90017_hello.cpp", GOOD),
    ];
    let desk = graded(desk(), &files, "--deadline 2030-03-04", 0);
    assert_eq!(
        desk.grades(),
        "4101=10, 4102=10 provisional, 4103=6, 4104=6, 4105=0 unusable, \
         4107=10, 4108=10, anon_k3Xq9=6 provisional"
    );
    assert!(desk.row("4102")["note"].contains("marked late"));
    assert!(desk.row("4105")["note"].contains("link.html"));
    assert_eq!(desk.row("4107")["note"], "Shared with 4108.");
}

#[test]
fn moodle() {
    let files = [
        ("Example One_7301_assignsubmission_file/src/hello.cpp", GOOD),
        ("Example One_7301_assignsubmission_onlinetext/onlinetext.html", "<p>"),
        ("Exämple Two_7302_assignsubmission_file_/hello.cpp", WRONG),
        ("Participant_7303_assignsubmission_file_hello.cpp", GOOD),
        (
            "Example Four_7304_assignsubmission_onlinetext/onlinetext.html",
            "<p>",
        ),
    ];
    let desk = graded(desk(), &files, "", 0);
    assert_eq!(desk.grades(), "7301=10, 7302=6, 7303=10, 7304=0 unusable");
    assert_eq!(desk.row("7302")["name"], "Exämple Two");
}

const INFO: &str = "\
filename,label,created_at,original_name,points,submission_id,submitter_name,\
exercise_form_name,submission_index
001+002_file1_submission1,group1,2030-03-04 10:00:00 +0000,hello.cpp,1,1,\
One, Jr.;Two,file1,1
001+002_file1_submission2,group1,2030-03-04 11:00:00 +0000,a,b.cpp,0,2,\
One, Jr.;Two,file1,2
001+002_file1_submission10,group1,2030-03-04 14:03:00 +0200,hello.cpp,1,3,\
One, Jr.;Two,file1,10
None_file1_submission1,None,2030-03-04 09:00:00 +0000,hello.cpp,1,4,\
Three,file1,1
";
const ATTEMPTS: [(&str, &str); 5] = [
    ("info.csv", INFO),
    ("001+002_file1_submission1", WRONG),
    ("001+002_file1_submission2", BROKEN),
    ("001+002_file1_submission10", GOOD),
    ("None_file1_submission1", GOOD),
];

#[test]
fn aplus_by_each_policy_and_its_batch() {
    let flags =
        "--deadline '2030-03-04 12:00' --exercise-id 412 --exercise-points 50";
    let latest = graded(desk(), &ATTEMPTS, flags, 0);
    assert_eq!(latest.grades(), "001=7, 002=7, None Three=10");
    // A+ does not say which of a pair has which name.
    assert_eq!(latest.row("001")["name"], "");

    let desk = desk().edited(
        "hello/assignment.toml",
        "points",
        "attempt = \"latest-passing\"\npoints",
    );
    let desk = graded(desk, &ATTEMPTS, flags, 0);
    assert_eq!(desk.grades(), "001=6, 002=6, None Three=10");
    assert!(desk.row("002")["note"].starts_with("Attempt 1 of 3"));
    let batch: Value =
        serde_json::from_str(&desk.read("out/aplus-batch.json")).unwrap();
    let feedback = &batch["objects"][0]["feedback"];
    crate::support::assert_says(feedback, "<pre>Feedback on hello: 6 of 10");
    crate::support::assert_says(feedback, "the recorded tests (−4)");
    let object = json!({
        "exercise_id": 412,
        "students_by_student_id": ["001", "002"],
        "points": 30,
        "submission_time": "2030-03-04 10:00:00+00:00",
        "feedback": feedback,
    });
    assert_eq!(batch, json!({ "objects": [object] }));
}

#[test]
fn aplus_files_that_collide_are_given_to_nobody() {
    let twin = "None_file1_submission1,None,2030-03-04 09:30:00 \
        +0000,hello.cpp,1,5,Four,file1,1\n";
    let desk = desk()
        .with_all("up/", &ATTEMPTS)
        .with("up/info.csv", [INFO, twin].concat());
    desk.class("up").code(2).stderr(contains("several students' files"));
    assert_eq!(
        desk.grades(),
        "001=10, 002=10, None Four= error, None Three= error"
    );
}

#[test]
fn aplus_for_a_whole_course() {
    let info = "filename,label,created_at,original_name,points,\
        submission_id,submitter_name,exercise_id,exercise_name,\
        exercise_form_name,submission_index\n\
        exercise7_1_file1_submission1,1,2030-03-04 10:00:00 \
        +0000,hello.cpp,1,1,One,7,Hello, world,file1,1\n";
    let files = [
        ("info.csv", info),
        ("exercise7_1_file1_submission1", GOOD),
        ("exercise8_1_file1_submission1", BROKEN),
    ];
    let desk = graded(desk(), &files, "--exercise-id 7", 0);
    assert_eq!(
        (&desk.grades()[..], &desk.row("1")["name"][..]),
        ("1=10", "One")
    );
    desk.class("up")
        .code(2)
        .stderr(contains("[7, 8]. Name one with --exercise-id"));
}

#[test]
fn gradescope() {
    let metadata = "---
submission_11:
  :submitters:
  - :name: Example One
    :sid: '007'
  - :name: Example Two
    :sid:
    :email: two@example.org
  :created_at: &1 2030-03-04 12:02:00.000000000 Z
  :history:
  - :created_at: 2030-03-01 10:00:00.000000000 Z
    :submitters: [{':name': Nobody}]
submission_12:
  :submitters:
  - :name: Example Three
    :sid: 008
  :created_at: *1
";
    let files = [
        ("submission_metadata.yml", metadata),
        ("submission_11/hello.cpp", GOOD),
        ("submission_12/hello.cpp", WRONG),
    ];
    let desk =
        graded(desk(), &files, "--deadline '2030-03-04 04:00 -08:00'", 0);
    assert_eq!(desk.grades(), "007=8, 008=4, two@example.org=8");
}

#[test]
fn no_upload_stops_the_run_and_each_has_its_cause() {
    let files = [
        ("=1+1 <b>/hello.cpp", GOOD),
        ("001+002/work/hello.cpp", GOOD),
        ("alone.cpp", WRONG),
        ("empty/hello.cpp", ""),
        ("program.exe", "MZ"),
        ("corrupt.zip", "PK\x03\x04"),
        ("two/a/hello.cpp", GOOD),
        ("two/b/hello.cpp", WRONG),
        ("notes.md", ""),
    ];
    let desk = graded(desk(), &files, "", 2);
    assert_eq!(
        desk.grades(),
        "001=10, 002=10, '=1+1 <b>=10, alone=6, corrupt=0 unusable, empty=0, \
         program=0 unusable, two= error"
    );
    for (id, cause) in [
        ("empty", "is empty"),
        ("program", "for Windows"),
        ("corrupt", "zip cannot be read"),
        ("two", "./a/, ./b/"),
    ] {
        assert!(desk.row(id)["note"].contains(cause), "{id}");
    }
}

#[test]
fn an_entry_that_escapes_or_explodes_costs_only_its_own_upload() {
    let good = GOOD.as_bytes();
    let inner = zip(&[("../../escaped.cpp", good)]);
    let mut bulk = zip(&[
        ("huge/hello.cpp", good),
        ("fine/hello.cpp", good),
        ("sly/../../escaped.cpp", good),
        ("inner.zip", &inner),
        ("../escaped.cpp", good),
    ]);
    // The first entry's size in the directory, made 2 GB.
    let at = bulk
        .windows(4)
        .enumerate()
        .filter(|it| it.1 == b"PK\x01\x02")
        .map(|it| it.0)
        .find(|at| bulk[at + 46..].starts_with(b"huge"))
        .unwrap();
    bulk[at + 27] = 0x7f;
    let desk = desk().with("up.zip", bulk).with("deep/tmp/.keep", "");
    let run = desk
        .command("class hello up.zip --out out")
        .env("TMPDIR", desk.at("deep/tmp"))
        .assert();
    run.success().stderr(contains("point outside the download"));
    assert_eq!(
        desk.grades(),
        "fine=10, huge=0 unusable, inner=0 unusable, sly=0 unusable"
    );
    assert!(desk.row("huge")["note"].contains("512 MB"));
    let mut all = walkdir::WalkDir::new(desk.path()).into_iter().flatten();
    assert!(all.all(|it| it.file_name() != "escaped.cpp"));
}

#[test]
fn what_is_no_class_is_refused() {
    let desk = desk()
        .with("empty/.keep", "")
        .with("bad.zip", "PK\x03\x04")
        .with("one.cpp", GOOD);
    for (path, cause) in [
        ("empty", "no submission"),
        ("bad.zip", "Download it again"),
        ("one.cpp", "gridjudge grade"),
        ("nowhere", "cannot read"),
    ] {
        desk.class(path).code(2).stderr(contains(cause));
    }
}

#[test]
fn names_that_only_look_alike_never_merge_two_students() {
    let dated = [
        ("ada_2030_12_04_hello.cpp", GOOD),
        ("bo_2030_12_04_hello.cpp", WRONG),
    ];
    assert_eq!(
        graded(desk(), &dated, "", 0).grades(),
        "ada_2030_12_04_hello=10, bo_2030_12_04_hello=6"
    );
    let numbered = [("pa_91_1_hello.cpp", GOOD), ("pa_92_1_hello.cpp", WRONG)];
    assert_eq!(graded(desk(), &numbered, "", 0).grades(), "91=10, 92=6");
    let entry = |it| {
        format!(
            "submission_{it}:\n  :submitters:\n  - {{':sid': N/A, ':email': \
             {it}@x}}\n"
        )
    };
    let metadata = entry(1) + &entry(2);
    let without_ids = [
        ("submission_metadata.yml", &metadata[..]),
        ("submission_1/hello.cpp", GOOD),
        ("submission_2/hello.cpp", WRONG),
    ];
    assert_eq!(graded(desk(), &without_ids, "", 0).grades(), "1@x=10, 2@x=6");
}

#[test]
fn an_archive_that_cannot_be_opened_is_a_blank_and_no_zero() {
    let desk = graded(
        desk(),
        &[("a.tar.gz", "x"), ("b+c@x.org/hello.cpp", GOOD)],
        "",
        2,
    );
    assert_eq!(desk.grades(), "a= error, b+c@x.org=10");
}

#[test]
fn aplus_files_have_the_form_s_names_and_a_pair_s_names_are_worked_out() {
    let row = |entry: &str, name: &str, by: &str| {
        format!(
            "{entry},x,2030-03-04 10:00:00 \
             +0000,{name},8,55,{by},hello.cpp;say.h,1\n"
        )
    };
    let info = [
        "filename,label,created_at,original_name,points,submission_id,\
         submitter_name,exercise_form_name,submission_index\n"
            .to_owned(),
        row("1_file1_submission1", "hello.cpp", "Example One"),
        row("1+2_file1_submission2", "mine.txt", "Example Two;Example One"),
        row("1+2_file2_submission2", "say_v2.h", "Example Two;Example One"),
    ]
    .concat();
    let files = [
        ("info.csv", &info[..]),
        ("1_file1_submission1", WRONG),
        ("1+2_file1_submission2", "#include \"say.h\"\n"),
        ("1+2_file2_submission2", GOOD),
    ];
    let desk = desk().with_all("up/", &files).edited(
        "up/info.csv",
        "10:00:00",
        "09:00:00",
    );
    desk.class("up").success();
    assert_eq!(desk.grades(), "1=10, 2=10");
    assert_eq!(
        [&desk.row("1")["name"], &desk.row("2")["name"]],
        ["Example One", "Example Two"]
    );
}

#[test]
fn code_in_a_text_box_waits_for_a_person() {
    let receipt =
        format!("Name: Ada (ada)\n\nSubmission Field:\n{GOOD}\nComments:\n");
    let attempt = "Hello_ada_attempt_2030-03-04-10-00-00";
    let downloads: [&[(&str, &str)]; 3] = [
        &[("Ada_41_assignsubmission_onlinetext/onlinetext.html", GOOD)],
        &[("ada_41_text.html", GOOD)],
        &[
            (&format!("{attempt}.txt"), &receipt),
            (&format!("{attempt}_notes.pdf"), "%PDF"),
        ],
    ];
    for files in downloads {
        let desk = desk().with_all("up/", files);
        desk.class("up").code(2).stderr(contains("text box"));
        assert!(desk.grades().ends_with("= error"), "{}", desk.grades());
    }
    let both = [
        ("Ada_41_assignsubmission_onlinetext/onlinetext.html", GOOD),
        ("Ada_41_assignsubmission_file/hello.cpp", WRONG),
        ("Bo_42_assignsubmission_onlinetext_onlinetext.html", GOOD),
        ("Bo_42_assignsubmission_file_hello.cpp", GOOD),
    ];
    let desk = graded(desk(), &both, "", 0);
    assert_eq!(desk.grades(), "41=6 provisional, 42=10");
}

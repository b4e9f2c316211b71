//! Blackboard, Brightspace, and clones with the solution in a folder.

use predicates::str::contains;

use super::{GOOD, WRONG, desk};
use crate::support::{Folder, zip};

fn attempt(
    desk: Folder,
    user: &str,
    time: &str,
    (name, text): (&str, &str),
) -> Folder {
    let head = format!("Hello_1_{user}_attempt_2030-03-04-{time}-00");
    let receipt = format!(
        "Name: Example {user} ({user})\nAssignment: Hello_1\n\nFiles:\n\
         \tOriginal filename: {name}\n\tFilename: {head}_{name}\n"
    );
    desk.with(&format!("up/{head}.txt"), receipt)
        .with(&format!("up/{head}_{name}"), text)
}

#[test]
fn blackboard_s_attempts_are_one_student_s_and_its_gradebook_is_filled() {
    let book = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Other [Total \
        Pts: 5 Score] |87\"\t\"Hello 1 [Total Pts: 20 Score] |88\"\n\
        A\tExample\ta_a\t5\t\nB\tExample\tb\t4\t\nC\tExample\tc\t3\t\n\
        D\tExample\td\t2\t\n";
    let wide = "\u{feff}".encode_utf16().chain(book.encode_utf16());
    let desk = desk()
        .with("book.xls", Vec::from_iter(wide.flat_map(u16::to_le_bytes)));
    let desk = attempt(desk, "a_a", "09-00", ("hello.cpp", WRONG));
    let desk = attempt(desk, "a_a", "10-02", ("hello.cpp", GOOD));
    let desk = attempt(desk, "b", "09-00", ("hello.cpp", WRONG));
    let desk = attempt(desk, "c", "09-00", ("hello.cpp", GOOD));
    let desk = attempt(desk, "c", "09-30", ("report.pdf", "%PDF"));
    let run = "up --gradebook book.xls --deadline '2030-03-04 10:00'";
    desk.class(run)
        .success()
        .stdout(contains("4 students from Blackboard"))
        .stderr(contains("lacks files of an earlier one"));
    assert_eq!(desk.grades(), "a_a=8, b=6, c=0 provisional, d= missing");
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "\u{feff}\"Last Name\",\"First Name\",\"Username\",\"Hello 1 [Total \
         Pts: 20 Score] |88\"\n\"A\",\"Example\",\"a_a\",\"16.00\"\n\"B\",\
         \"Example\",\"b\",\"12.00\"\n"
    );
    desk.class(&format!("{run} --feedback")).success();
    let rows = desk.rows("out/gradebook.csv");
    assert!(rows[1]["Feedback to Learner"].contains("6 of 10 points"));
}

#[test]
fn brightspace_s_students_are_joined_by_name_and_get_their_pages() {
    let book = "OrgDefinedId,Username,Last Name,First Name,Hello Points Grade \
        <Numeric MaxPoints:10>,End-of-Line Indicator\n#001,#a,Ada,Example,,#\n\
        #002,#b,Bö,Example,,#\n#003,#c,Cy,Example,,#\n";
    let desk = desk().with("book.csv", book).with_all(
        "up/",
        &[
            ("51-9 - Example Ada - Mar 4, 2030 926 PM/hello.cpp", GOOD),
            ("51-9 - Example Ada - Mar 4, 2030 1015 AM/hello.cpp", WRONG),
            (
                "52-9 - Example Bo\u{308} - Mar 4, 2030 1015 AM - hello.cpp",
                WRONG,
            ),
            ("index.html", "<html>"),
        ],
    );
    desk.class("up --gradebook book.csv --feedback")
        .success()
        .stdout(contains("3 students from Brightspace"));
    assert_eq!(desk.grades(), "003= missing, 51=10, 52=6");
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "OrgDefinedId,Username,Hello Points Grade <Numeric MaxPoints:10>,\
         End-of-Line Indicator\n#001,#a,10.00,#\n#002,#b,6.00,#\n"
    );
    let names = ["51-9 - Example Ada", "52-9 - Example Bo\u{308}"];
    let files = desk.unzipped("out/feedback.zip");
    assert!(files.keys().eq(&names.map(|it| format!("{it}/feedback.html"))));
}

#[test]
fn a_student_number_in_brightspace_s_names_tells_namesakes_apart() {
    let book = "OrgDefinedId,Last Name,First Name,Hello Points Grade <Numeric \
        MaxPoints:10>\n#N001,One,Example,\n#N002,One,Example,\n\
        #N003,Two,Example,\n";
    let desk = desk().with("book.csv", book).with_all(
        "up/",
        &[
            ("51-9 - N001 - Example One- 4 May, 2030 926 - hello.cpp", GOOD),
            ("52-9 - N002 - Example One- 4 May, 2030 926 - hello.cpp", WRONG),
            ("54-9 - N004 - Example Two- 4 May, 2030 926 - hello.cpp", GOOD),
        ],
    );
    desk.class("up --gradebook book.csv --feedback")
        .success()
        .stderr(contains("not in the gradebook: 54 (Example Two)."));
    let filled = desk.read("out/gradebook.csv");
    assert!(filled.ends_with("\n#N001,10.00,#\n#N002,6.00,#\n"), "{filled}");
    let files = desk.unzipped("out/feedback.zip");
    assert!(files.contains_key("51-9 - N001 - Example One/feedback.html"));
}

#[test]
fn brightspace_s_several_zips_are_one_download() {
    let one = "51-9 - Example One - Mar 4, 2030 1015 AM/hello.cpp";
    let two = "52-9 - Example Two - Mar 4, 2030 1015 AM/hello.cpp";
    let piece = |name: &str, text: &str| {
        zip(&[(name, text.as_bytes()), ("index.html", b"<html>")])
    };
    let (first, second) = (piece(one, GOOD), piece(two, WRONG));
    let desk = desk()
        .with("zips/a.zip", &first)
        .with("zips/b.zip", &second)
        .with("both.zip", zip(&[("a.zip", &first), ("b.zip", &second)]))
        .with(&format!("folders/a/{one}"), GOOD)
        .with(&format!("folders/b/{two}"), WRONG)
        .with(&format!("half/{one}"), GOOD)
        .with("half/a.zip", &first)
        .with("half/b.zip", &second);
    for download in ["zips", "both.zip", "folders", "half"] {
        desk.class(download).success();
        assert_eq!(desk.grades(), "51=10, 52=6", "{download}");
    }
    let other = piece(&one.replace("51-9", "51-8"), GOOD);
    let desk = desk.with("zips/c.zip", other);
    desk.class("zips").code(2).stderr(contains("several assignments"));
}

#[test]
fn another_platform_s_several_zips_are_not_students() {
    let both = zip(&[
        ("one_4101_90011_hello.cpp", GOOD.as_bytes()),
        ("two_4102_90012_hello.cpp", GOOD.as_bytes()),
    ]);
    let desk = desk().with("up/a.zip", &both).with("up/b.zip", &both);
    desk.class("up").code(2).stderr(contains("several downloads from Canvas"));
}

#[test]
fn the_assignment_names_the_solution_s_folder_once() {
    let desk = desk()
        .edited(
            "hello/assignment.toml",
            "[rubric]",
            "submission.folder = 'own/hello'\n[rubric]",
        )
        .with_all(
            "up/",
            &[
                ("a/given/hello/hello.cpp", WRONG),
                ("a/own/hello/hello.cpp", GOOD),
                ("b/given/hello/hello.cpp", GOOD),
                ("b/own/other/hello.cpp", GOOD),
                ("c/hello.cpp", WRONG),
            ],
        );
    desk.class("up").code(2).stderr(contains("it has no folder own/hello/"));
    assert_eq!(desk.grades(), "a=10, b= error, c=6");
    assert_eq!(desk.grade("hello up/a")["score"]["points"], 10);
    desk.command("check hello up/a/own/hello").assert().success();
}

//! A gradebook or a roster that has been through a spreadsheet gives the same
//! grades, and what goes back is still what the platform imports.

use assert_cmd::assert::Assert;
use predicates::str::contains;

use super::{GOOD, WRONG, desk};
use crate::support::Folder;

type Table = Vec<Vec<String>>;

const DEADLINE: &str = "--deadline '2030-03-04 12:00'";

const CANVAS: &str = "\
Student,ID,SIS User ID,Section,Quiz (1),Hello (2)
,,,,,Manual Posting
    Points Possible,,,,5.00,20.00
One,4101,9001,A,4,
Two,4102,9002,A,3,7.5
";
const CANVAS_UPLOADS: [&str; 2] = ["one_4101_90011_", "two_4102_90012_"];

const MOODLE: &str = "\
Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),\
Last modified (grade)
Participant 1,Example One,Extension granted until: 8 March 2030 12:00,,20,\
6 March 2030 10:15,-
Participant 2,Example Two,Submitted,7,20,4 March 2030 12:02,5 March 2030 9:00
";
const MOODLE_UPLOADS: [&str; 2] = [
    "Example One_1_assignsubmission_file_",
    "Example Two_2_assignsubmission_file_",
];

fn table(text: &str) -> Table {
    text.lines().map(|row| row.split(',').map(String::from).collect()).collect()
}

/// The same table, as people and spreadsheets leave it.
fn resaved(text: &str) -> Vec<String> {
    let changes: [fn(&mut Table); 8] = [
        |rows| rows.iter_mut().for_each(|row| row.reverse()),
        |rows| rows.iter_mut().for_each(|row| row.rotate_right(1)),
        |rows| rows.insert(0, vec!["Grades (2030)".into(), String::new()]),
        |rows| rows.push(vec!["Total".into(), String::new(), "7".into()]),
        |rows| rows[0].iter_mut().for_each(|it| *it = it.to_uppercase()),
        |rows| rows[0].iter_mut().for_each(|it| *it = it.to_lowercase() + " "),
        |rows| rows.iter_mut().for_each(|row| row.push(String::new())),
        |rows| {
            let cells = rows.iter_mut().flatten();
            let whole = cells.filter(|cell| cell.parse::<u32>().is_ok());
            whole.for_each(|cell| *cell += ".0");
        },
    ];
    let changed = |change: fn(&mut Table)| {
        let mut rows = table(text);
        change(&mut rows);
        rows.iter().map(|row| row.join(",") + "\n").collect()
    };
    changes.map(changed).into()
}

/// The first upload gets 10 points and the second 6, before lateness.
fn class_of([one, two]: [&str; 2]) -> Folder {
    desk()
        .with(&format!("up/{one}hello.cpp"), GOOD)
        .with(&format!("up/{two}hello.cpp"), WRONG)
}

impl Folder {
    fn class_with(&self, flag: &str, text: &str) -> Assert {
        std::fs::write(self.at("given.csv"), text).unwrap();
        self.class(&format!("up {DEADLINE} {flag} given.csv"))
    }

    fn filled(&self, text: &str) -> String {
        self.class_with("--gradebook", text).success();
        self.read("out/gradebook.csv")
    }
}

#[test]
fn canvas_gets_its_own_columns_in_its_own_order() {
    let desk = class_of(CANVAS_UPLOADS);
    for text in resaved(CANVAS) {
        // The assignment goes by its number.
        let filled = desk.filled(&text).replace("HELLO", "Hello");
        assert_eq!(
            filled.replace("hello", "Hello"),
            "Student,ID,SIS User ID,Section,Hello (2)\n,,,,Manual Posting\n    \
             Points Possible,,,,20.00\nOne,4101,9001,A,20.00\n\
             Two,4102,9002,A,12.00\n",
            "{text}"
        );
    }
    // Without a section, Canvas would take the grades for one.
    let text = "Student,ID,Hello (2)\nPoints Possible,,5\nOne,4101,\n";
    assert_eq!(
        desk.filled(text),
        "Student,ID,Section,Hello (2)\n    Points Possible,,,5\n\
         One,4101,,5.00\n"
    );
}

#[test]
fn what_reads_two_ways_is_refused_with_its_cause() {
    let desk = class_of(CANVAS_UPLOADS);
    let thousand = CANVAS.replace("20.00", "\"1,000\"");
    for (text, cause) in [
        (thousand.clone(), "`1,000` may mean 1 or 1000"),
        (CANVAS.replace("20.00", "#REF!"), "is `#REF!`, which is not a number"),
        (CANVAS.replace("4102", "4.1E+03"), ":5: `4.1E+03` is an id that"),
        (CANVAS.replace("SIS User ID", "id"), "two columns `ID`"),
        ("Nimi,Hello (2),ID,Osio\nOne,,4101,A\n".into(), "who a student is"),
        (MOODLE.replace("4 March 2030", "4/3/2030"), ":3: `4/3/2030 12:02`"),
        (
            "Kod,Ocena,Maks,Status,Osoba,A,B\nP 1,,20,Gotowe,Jeden,-,-\n"
                .into(),
            "its columns have been moved",
        ),
    ] {
        desk.class_with("--gradebook", &text).code(2).stderr(contains(cause));
    }
    desk.class_with("--gradebook-points 1000 --gradebook", &thousand).success();
    assert!(desk.read("out/gradebook.csv").contains("Possible,,,,1000.00\n"));
}

#[test]
fn moodle_keeps_its_times_and_gets_the_headings_that_it_imports() {
    let desk = class_of(MOODLE_UPLOADS);
    for text in resaved(MOODLE) {
        desk.filled(&text);
        let rows = desk.rows("out/gradebook.csv");
        let cells =
            |heading| Vec::from_iter(rows.iter().map(|it| &it[heading]));
        assert_eq!(cells("Identifier"), ["Participant 1", "Participant 2"]);
        assert_eq!(cells("Grade"), ["20.00", "8.00"], "{text}");
        assert_eq!(cells("Last modified (grade)"), ["-", "5 March 2030 9:00"]);
    }
}

#[test]
fn so_does_a_worksheet_in_another_language() {
    let finnish = format!(
        "Tunniste,Koko nimi,Tila,Arvosana,Maksimiarvosana,Muokattu (palautus),\
         Muokattu (arvosana)\n{}",
        MOODLE.split_once('\n').unwrap().1
    );
    let desk = class_of(MOODLE_UPLOADS);
    for text in resaved(&finnish) {
        desk.class_with("--gradebook", &text)
            .success()
            .stdout(contains("2 grades"));
        assert_eq!(desk.grades(), "1=10, 2=4", "{text}");
        let rows = desk.rows("out/gradebook.csv");
        let grade = rows[1].iter().find(|(_, cell)| *cell == "8.00").unwrap();
        assert_eq!(grade.0.to_lowercase(), "arvosana");
    }
}

#[test]
fn blackboard_gets_its_usernames_whole() {
    let desk = class_of([
        "Hello_0091_attempt_2030-03-04-10-15-00_",
        "Hello_two_attempt_2030-03-04-10-15-00_",
    ]);
    let book = "Last Name,First Name,Username,Total [Total Pts: up to 20 \
        Score] |7,Hello [Total Pts: 20 Score] |8\nOne,A,91,,\nTwo,B,two,1,1\n";
    for text in resaved(book) {
        let filled = desk.filled(&text).replace('"', "");
        assert!(filled.starts_with("Last Name,First Name,Username,"), "{text}");
        assert!(filled.ends_with("|8\nOne,A,0091,20.00\nTwo,B,two,12.00\n"));
    }
}

#[test]
fn brightspace_gets_the_words_that_it_imports_by() {
    let desk = class_of([
        "51-9 - Example One - Mar 4, 2030 1015 AM - ",
        "52-9 - Example Two - Mar 4, 2030 1015 AM - ",
    ]);
    let book = "OrgDefinedId,Last Name,First Name,1 Points Grade <Numeric \
        MaxPoints:20>,End-of-Line Indicator\n#001,One,Example,,#\n\
        9002,Two,Example,1,#\n";
    for text in resaved(book) {
        assert_eq!(
            desk.filled(&text).replace(" <Numeric MaxPoints:20>", ""),
            "OrgDefinedId,1 Points Grade,End-of-Line Indicator\n\
             #001,20.00,#\n9002,12.00,#\n",
            "{text}"
        );
        assert_eq!(desk.grades(), "51=10, 52=6");
    }
}

#[test]
fn a_roster_keeps_its_extensions_and_groups() {
    let roster = "id,submitted_at,deadline,group,format\n\
        4101,2030-03-04 12:03,,,1\n4102,2030-03-05 11:00,2030-03-05,3,1\n\
        4103,,,3,1\n";
    let desk = class_of(CANVAS_UPLOADS);
    for text in resaved(roster) {
        desk.class_with("--roster", &text).success();
        assert_eq!(desk.grades(), "4101=7, 4102=6, 4103=6", "{text}");
    }
    for (text, cause) in [
        ("id,name\n\"4,101\",One\n", ":2: `4,101` is an id that"),
        ("id,deadline,Deadline\n4101,,\n", "two columns `deadline`"),
        (
            "4101,2030-03-05\nid,deadline\n",
            ":1: this row is above the headings",
        ),
    ] {
        desk.class_with("--roster", text).code(2).stderr(contains(cause));
    }
}

//! Moodle's worksheets, as Moodle writes them in each language.

use predicates::str::contains;

use super::{GOOD, WRONG, desk};
use crate::support::Folder;

const DEADLINE: &str = "--deadline '2030-03-04 12:00'";

/// `middle` is the headings between the identifier and the grade.
fn sheet(middle: &str, rows: &[(&str, &str)]) -> String {
    let row = |(start, submitted): &(&str, &str)| {
        format!("{start},,\"10,00\",\"{submitted}\",-\n")
    };
    format!(
        "ID,{middle},Cijfer,Maximum,Tijd 1,Tijd 2\n{}",
        rows.iter().map(row).collect::<String>()
    )
}

fn with_uploads(sheet: String, uploads: &[(&str, &str)]) -> Folder {
    uploads.iter().fold(
        desk().with("sheet.csv", sheet),
        |desk, (owner, source)| {
            desk.with(
                &format!("up/{owner}_assignsubmission_file/hello.cpp"),
                source,
            )
        },
    )
}

fn grades(desk: &Folder, flags: &str) -> String {
    desk.class(&format!("up --gradebook sheet.csv {flags}")).success();
    desk.grades()
}

#[test]
fn a_student_s_own_due_date_replaces_the_course_s() {
    let due = |id: u8, day: u8| {
        format!("P {id},Naam {id},Klaar,,\"ma, {day} maart 2030, 12:00\",")
    };
    let starts = [due(1, 4), due(2, 4), due(3, 8), due(4, 2)];
    let times = [
        "4 maart 2030, 12:02",
        "4 maart 2030, 11:00",
        "8 maart 2030, 11:00",
        "2 maart 2030, 12:03",
    ];
    let rows: Vec<_> = starts.iter().map(|it| &it[..]).zip(times).collect();
    let uploads =
        ["Naam 1_1", "Naam 2_2", "Naam 3_3", "Naam 4_4"].map(|it| (it, GOOD));
    let desk =
        with_uploads(sheet("Naam,Status,Vanaf,Uiterlijk,Tot", &rows), &uploads);
    assert_eq!(grades(&desk, DEADLINE), "1=8, 2=10, 3=10, 4=7");
    assert_eq!(grades(&desk, ""), "1=8, 2=10, 3=10, 4=7");
    // Nothing says whether a later deadline is meant for everybody.
    assert_eq!(
        grades(&desk, "--deadline 2030-03-05"),
        "1=10 provisional, 2=10, 3=10, 4=10 provisional"
    );
    // An override that takes the due date away leaves its cell blank.
    let sheet = desk.read("sheet.csv");
    let desk = desk
        .with("sheet.csv", sheet.replacen("ma, 4 maart 2030, 12:00", "", 1));
    assert!(grades(&desk, DEADLINE).starts_with("1=10 provisional, 2=10,"));
    let desk = desk.with("sheet.csv", sheet);

    // Beside an empty column of markers, it could be the cut-off date.
    let text = desk
        .read("sheet.csv")
        .replace("Status,", "Status,Wie,")
        .replace("Klaar,", "Klaar,,");
    let desk = desk.with("sheet.csv", text);
    assert!(grades(&desk, DEADLINE).contains("3=10 provisional"));
}

#[test]
fn an_extension_is_the_date_in_a_status() {
    let rows = [
        (
            "P 1,Nome Um,\"Enviado - Prorrogação concedida até: sexta, 8 mar \
             2030, 12:00\"",
            "6 mar 2030, 10:15",
        ),
        (
            "P 2,Nome Dois,\"Enviado - 2 dias - Prorrogação: 5 mar 2030, \
             12:00\"",
            "5 mar 2030, 12:01",
        ),
        (
            "P 3,Nome Tres,\"Przesłane - do: 8 marca 2030, 12:00\"",
            "6 mar 2030, 10:15",
        ),
    ];
    let uploads =
        ["Nome Um_1", "Nome Dois_2", "Nome Tres_3"].map(|it| (it, GOOD));
    let desk = with_uploads(sheet("Nome,Estado", &rows), &uploads);
    assert_eq!(grades(&desk, DEADLINE), "1=10, 2=9, 3=10 provisional");
}

#[test]
fn groups_keep_their_own_uploads_or_get_none() {
    let names = ["Team 1.1", "Team 11", "A & B", "C/D", "CD"];
    let starts: Vec<String> = (1..)
        .zip(names)
        .map(|(id, it)| format!("P {id},Naam {id},Klaar,{it}"))
        .collect();
    let rows: Vec<_> = starts.iter().map(|it| (&it[..], "-")).collect();
    let uploads = [
        ("Team 1.1_2", GOOD),
        ("Team 11_1", WRONG),
        ("A amp; B_53", GOOD),
        ("CD_54", GOOD),
        ("CD_55", WRONG),
    ];
    let desk = with_uploads(sheet("Naam,Status,Groep", &rows), &uploads);
    desk.class("up --gradebook sheet.csv")
        .success()
        .stderr(contains("Given to nobody"));
    assert_eq!(
        desk.grades(),
        "1=10, 2=6, 3=10, 4= missing, 5= missing, 54=10, 55=6"
    );
}

#[test]
fn a_marker_s_upload_is_her_own() {
    let rows = [
        ("P 1,Naam Een,Klaar,Kate Early", "5 maart 2030, 12:00"),
        ("P 2,Naam Twee,Niets,Tutor Elders", "-"),
        ("P 3,Kate Early,Klaar,", "1 maart 2030, 12:00"),
    ];
    let uploads = [
        ("Naam Een_1", GOOD),
        ("Kate Early_3", WRONG),
        ("Tutor Elders_9", WRONG),
    ];
    let desk = with_uploads(sheet("Naam,Status,Beoordelaar", &rows), &uploads);
    assert_eq!(
        grades(&desk, DEADLINE),
        "1=0, 2= missing, 3=6, 9=6 provisional"
    );
}

#[test]
fn anonymous_marking_fills_the_worksheet_and_a_regrade_gets_through() {
    let rows = [
        ("Teilnehmer/in1,Abgegeben,Tutor", "-"),
        ("Teilnehmer/in2,Entwurf,Tutor", "-"),
    ];
    let text = sheet("Status,Bewerter", &rows)
        .replacen(",-\n", ",\"Dienstag, 5. März 2030, 21:00\"\n", 1)
        .replacen(",-\n", ",\"wtorek, 5 marca 2030, 21:00\"\n", 1);
    let desk = with_uploads(
        text,
        &[("Teilnehmerin_1", GOOD), ("Teilnehmerin_2", WRONG)],
    );
    desk.class("up --gradebook sheet.csv")
        .success()
        .stderr(contains("allow overwriting"));
    let filled = desk.rows("out/gradebook.csv");
    assert_eq!([&filled[0]["Cijfer"], &filled[1]["Cijfer"]], ["10,00", "6,00"]);
    assert_eq!(filled[0]["Tijd 2"], "Tuesday, 5 March 2030, 9:00 PM");
    assert!(desk.row("2")["note"].contains("draft"));
}

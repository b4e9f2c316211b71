use super::{Mask, Roster};
use crate::class::cohort::Student;
use crate::upload::SourceFile;

fn mask() -> Mask {
    let students = [
        ("s41", "Esimerkki, Väinö"),
        ("H900002", "Ex Am"),
        ("900003", "Long Line"),
        ("4104", "sampleperson"),
        ("4105", "示例"),
        ("xsample", ""),
    ];
    let students = students.map(|(id, name)| Student {
        id: id.into(),
        name: name.into(),
        ..Student::default()
    });
    Mask(Some(Roster::of(students.iter())))
}

#[test]
fn everybody_is_covered_however_they_are_written() {
    for (text, covered) in [
        ("by VÄINÖ (s41), 12 lines", "by ▒▒▒ (▒▒▒), 12 lines"),
        ("vaino and Va\u{308}ino\u{308}n", "▒▒▒ and ▒▒▒"),
        ("x.y@example.org K123456", "▒▒▒ ▒▒▒"),
        ("väinö_esimerkki1.c esimerkkivaino", "▒▒▒1.c ▒▒▒"),
        ("copied from ex am, and Ex knew", "copied from ▒▒▒, and ▒▒▒ knew"),
        ("H 900 002, 90 00 03 or 123 456 789", "▒▒▒, ▒▒▒ or ▒▒▒"),
        ("Person Sample 作者示例", "▒▒▒ 作者▒▒▒"),
        (
            " * Username: abcd */\n * UserID:x",
            " * Username: ▒▒▒ */\n * UserID:▒▒▒",
        ),
        ("I am sure it is long, in 2030", "I am sure it is long, in 2030"),
        ("Author:\n *  Qzx\n * More", "Author:\n *  ▒▒▒\n * More"),
        ("valid: 1 2 3, grid: 6x6", "valid: 1 2 3, grid: 6x6"),
    ] {
        assert_eq!(mask().remark(text), covered);
    }
}

#[test]
fn code_and_output_lose_only_names() {
    let text = "Long ex = 1000000; // Ex\n\
        void ExAm() { say(\"Name: \", \"Hi, Väinö\", 900003); }\n";
    let covered = "Long ex = 1000000; // ▒▒▒\n\
        void ▒▒▒() { say(\"Name: \", \"Hi, ▒▒▒\", ▒▒▒); }\n";
    let file = mask().file(&SourceFile::new("s41/a.cpp", text));
    assert_eq!((&file.path[..], &file.text[..]), ("▒▒▒/a.cpp", covered));
}

#[test]
fn a_login_in_code_and_a_comment_in_a_compiler_s_words_are_covered() {
    let file = mask().file(&SourceFile::new("a.cpp", "namespace xsample {}"));
    assert_eq!(file.text, "namespace ▒▒▒ {}");
    let log = "1 | x = 1000000; // Username: qzx7";
    assert_eq!(mask().text(log), "1 | x = 1000000; // Username: ▒▒▒");
}

#[test]
fn an_edit_of_covered_words_keeps_the_names() {
    let before = ["Väinö, ask Ex".to_owned()];
    let uncover = |typed| mask().uncover(typed, &before);
    assert_eq!(uncover("▒▒▒, thank ▒▒▒!").unwrap(), "Väinö, thank Ex!");
    assert_eq!(uncover("Ask anybody").unwrap(), "Ask anybody");
    assert_eq!(uncover("Ask ▒▒▒"), None);

    let sides = ["Good, Väinö", "As Ex did"].map(String::from);
    assert_eq!(mask().uncover("As ▒▒▒ did", &sides).unwrap(), "As Ex did");
    assert_eq!(mask().uncover("As ▒▒▒ did, see me", &sides), None);
}

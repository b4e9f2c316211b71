//! Uploads as they really come.

use std::io::Cursor;

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{
    Folder, assert_passes, assert_says, causes, check, gridjudge, report, zip,
};

const GOMOKU: &str =
    include_str!("../../fixtures/examples/gomoku/correct/gomoku_to_submit.cpp");
const FILE: &str = "gomoku_to_submit.cpp";

fn judge(game: &str, path: &str) -> Value {
    check(&[game, path, "--transcripts-only"])
}

#[test]
fn the_solution_is_found_in_a_course_repository() {
    let folder = Folder::new()
        .with_example("binairo", "repo/student/04/binairo/")
        .with("repo/student/04/binairo/main_old.cpp", "int main() { broken }")
        .with("repo/student/04/binairo/Makefile", "all:\n\tfalse")
        .with("repo/student/03/hello/main.cpp", "int main() {}")
        .with_example("binairo", "repo/templates/04/binairo/")
        .with("repo/templates/04/binairo/main.cpp", "int main() {}")
        .with_example("binairo", "repo/student/12/binairo_gui/")
        .with("repo/student/12/binairo_gui/main.cpp", "#include <QApplication>")
        .with_example("binairo", "repo/build-binairo-Debug/")
        .with("__MACOSX/repo/._main.cpp", [0, 5, 22, 7]);
    assert_passes(&judge("binairo", folder.path()));
    assert_passes(&judge(
        "binairo",
        &folder.at("repo/student/04/binairo/main.cpp"),
    ));
}

#[test]
fn two_solutions_are_listed_and_neither_is_judged() {
    let folder = Folder::new()
        .with(&format!("one/{FILE}"), GOMOKU)
        .with(&format!("two/{FILE}"), "// another");
    assert_says(&judge("gomoku", folder.path())["error"], "./one/, ./two/");
}

#[test]
fn renamed_and_extra_files_are_built() {
    let folder = Folder::new().with_example("binairo", "");
    std::fs::rename(folder.at("gameboard.hh"), folder.at("GameBoard-2.hh"))
        .unwrap();
    std::fs::rename(folder.at("gameboard.cpp"), folder.at("gameboard (1).cpp"))
        .unwrap();
    let folder = folder
        .edited(
            "main.cpp",
            "return std::stoi(word);",
            "int parse(const char*); return parse(word.c_str());",
        )
        .with(
            "-parse.cpp",
            "#include <cstdlib>\nint parse(const char* s) { return atoi(s); }",
        );
    assert_passes(&judge("binairo", folder.path()));
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let text = format!("\u{feff}// Päivää\n{GOMOKU}").replace('\n', "\r\n");
    let utf16: Vec<u8> =
        text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"// P\xe4iv\xe4\xe4\n", GOMOKU.as_bytes()].concat();
    for (name, bytes) in
        [("Gomoku_To_Submit (1).CPP", utf16), ("mine.cpp", latin1)]
    {
        assert_passes(&judge(
            "gomoku",
            &Folder::new().with(name, bytes).at(name),
        ));
    }
}

#[test]
fn copies_of_the_provided_files_are_ignored() {
    let inner = zip(&[
        ("pa3\\gomoku_to_submit-2.cpp", GOMOKU.as_bytes()),
        ("pa3\\main.cpp", b"broken"),
        ("pa3\\gomoku.h", b"broken"),
    ]);
    let folder =
        Folder::new().with("upload.zip", zip(&[("inner.zip", &inner)]));
    assert_passes(&judge("gomoku", &folder.at("upload.zip")));
}

#[test]
fn the_later_standard_is_a_note() {
    let source = format!("{GOMOKU}\nauto twice(int x) {{ return 2 * x; }}");
    let report = judge("gomoku", Folder::new().with(FILE, source).path());
    assert_passes(&report);
    assert_says(&report["notes"], "gnu++17");
}

#[test]
fn a_failed_build_names_its_cause() {
    for (source, words) in
        [("", "is empty"), ("int x;", "undefined reference to `")]
    {
        let report = judge("gomoku", Folder::new().with(FILE, source).path());
        assert_eq!(causes(&report), ["does-not-build"]);
        assert_says(&report["findings"][0]["summary"], words);
    }
}

#[test]
fn an_unusable_upload_names_its_cause() {
    let good = zip(&[(FILE, GOMOKU.as_bytes())]);
    let huge = vec![b' '; 2 << 20];
    for (name, content, words) in [
        ("game.exe", &b"MZ\x90\0"[..], "for Windows"),
        ("notes.pdf", b"%PDF", "no C++ source"),
        ("cut.zip", &good[..good.len() / 2], "cannot be read"),
        ("slip.zip", &zip(&[("../evil.cpp", b"")]), "points outside"),
        ("bomb.zip", &zip(&[(FILE, &huge)]), "limit of 1 MB"),
        (FILE, &huge, "limit of 1 MB"),
    ] {
        let folder = Folder::new().with(name, content);
        assert_says(&judge("gomoku", &folder.at(name))["error"], words);
    }
}

#[test]
fn a_link_out_of_the_upload_is_not_followed() {
    let folder = Folder::new()
        .with("other/solution.cpp", GOMOKU)
        .with("mine/notes.txt", "");
    let link = folder.at(&format!("mine/{FILE}"));
    std::os::unix::fs::symlink("../other/solution.cpp", link).unwrap();
    assert_says(
        &judge("gomoku", &folder.at("mine"))["error"],
        "not a plain file",
    );

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink(
        FILE,
        "../other/solution.cpp",
        SimpleFileOptions::default(),
    )
    .unwrap();
    let folder = folder.with("link.zip", zip.finish().unwrap().into_inner());
    assert_says(
        &judge("gomoku", &folder.at("link.zip"))["error"],
        "points outside",
    );
}

#[test]
fn a_missing_compiler_is_no_fault_of_the_submission() {
    let mut command = gridjudge(&["check", "gomoku", "--format=json"]);
    command.arg("fixtures/examples/gomoku/correct").env("PATH", "");
    assert_says(&report(&mut command)["error"], "apt install g++");
}

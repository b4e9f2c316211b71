//! What works on the student's machine works here, and the reference runs as
//! submissions do.

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::{
    BY_SHARE, Folder, assert_passes, assert_says, causes, double, doubler,
    report, zip,
};

const PYTHON: &str = "print('Twice', 2 * int(input('Number: ')))\n";

fn check(desk: &Folder, upload: &str) -> Value {
    report(
        &mut desk
            .command(&format!("check task {upload} --format json --jobs 1")),
    )
}

fn with_files(files: &[(&str, &[u8])]) -> Folder {
    files.iter().fold(doubler(3, BY_SHARE), |desk, (name, bytes)| {
        desk.with(&format!("up/{name}"), bytes)
    })
}

#[test]
fn each_game_has_its_own_copy_of_the_data_beside_the_code() {
    let code = "FILE* file = fopen(\"data/Count.txt\", \"r+\"); \
        if (!file || fgetc(file) != '0' || fgetc(file) != '\\n') return 1; \
        rewind(file); fputc('1', file); fclose(file);";
    for name in ["data/Count.txt", "data/count.txt", "data/Count-1.txt"] {
        let desk = with_files(&[
            ("src/main.c", double(code).as_bytes()),
            (name, b"0\r\n"),
        ]);
        assert_passes(&check(&desk, "up"));
    }
}

#[test]
fn data_is_where_the_code_looks_for_it() {
    for (name, opened) in [
        ("game/w.txt", "\"game/w.txt\""),
        ("game/Data/w.txt", "\"data\\\\w.txt\""),
        ("game/my words-1.txt", "\"my words\" \".txt\""),
    ] {
        let code = format!(
            "FILE* file = fopen({opened}, \"rb\"); if (!file || fgetc(file) \
             != '\\r') return 1;"
        );
        let desk = with_files(&[
            ("game/main.c", double(&code).as_bytes()),
            (name, b"\r\n"),
        ]);
        assert_passes(&check(&desk, "up"));
    }
}

#[test]
fn a_failure_for_want_of_a_file_waits_for_a_person() {
    for (code, doubt) in [
        ("if (!fopen(\"../w.txt\", \"r\")) return 1;", "it names ../w.txt"),
        (
            "if (!fopen(\"saves/a\", \"w\")) { perror(0); return 1; }",
            "could not read a file",
        ),
    ] {
        let desk = with_files(&[
            ("src/main.c", double(code).as_bytes()),
            ("w.txt", b""),
        ]);
        desk.command("grade task up --format json")
            .assert()
            .success()
            .stdout(predicates::str::contains(doubt));
    }
}

#[test]
fn of_the_files_beside_a_single_source_only_those_that_it_names_are_there() {
    let code = "char other[] = \"grades.cs?\"; other[9] = 'v'; \
        if (!fopen(\"mine.txt\", \"r\") || fopen(other, \"r\")) return 1;";
    let desk = with_files(&[
        ("main.c", double(code).as_bytes()),
        ("mine.txt", b""),
        ("grades.csv", b""),
    ]);
    assert_passes(&check(&desk, "up/main.c"));
}

#[test]
fn a_program_has_folders_copies_a_home_and_a_locale() {
    let code = "if (system(\"mkdir -p ~/a/b && echo 1 > a/b/c && cp -p a/b/c \
        d && mv d a/e && chmod 600 a/e && touch $TMPDIR/a/e && rm -r a/b && \
        mkdir -m 0 closed && [ $(printf '\\\\303\\\\244' | wc -m) = 1 ]\")) \
        return 1;";
    assert_passes(&check(
        &with_files(&[("main.c", double(code).as_bytes())]),
        "up",
    ));
}

#[test]
fn a_child_that_ends_does_not_make_the_next_fork_fail() {
    let code = "if (system(\"for i in $(seq 40); do : | : | : | : | :; \
        done\")) return 1;";
    assert_passes(&check(
        &with_files(&[("main.c", double(code).as_bytes())]),
        "up",
    ));
}

#[test]
fn a_reference_has_the_provided_files_and_the_same_variables() {
    let script = "#!/bin/sh\ncat words.txt deep/more.txt\nprintf 'Go: '\nread \
        line\necho \"$LANG $PYTHONHASHSEED [$SECRET]\"\n[ ~ -ef . ] && echo \
        home\n";
    let desk = Folder::new()
        .with("ref.sh", script)
        .with("task/provided/words.txt", "oak\n")
        .with("task/provided/deep/more.txt", "elm\n");
    let line = "chmod +x ref.sh && gridjudge new task --reference -- ./ref.sh \
        && echo | SECRET=1 LANG=C gridjudge record task one";
    desk.shell(line).assert().success();
    assert!(
        desk.read("task/transcripts/one.txt")
            .ends_with("oak\nelm\nGo: <<>>\nC.UTF-8 0 []\nhome\n")
    );
    assert_passes(&check(&desk, "./ref.sh --transcripts-only"));
}

#[test]
fn main_is_found_whatever_the_other_functions_are_called() {
    let helper = "int remain(int n) { return n; }\n#ifdef TEST\nint \
        main(void) {}\n#endif\n";
    let main = double("int remain(int); n = remain(n);")
        .replace("int main", "int\nmain");
    let desk =
        with_files(&[("a.c", helper.as_bytes()), ("b.c", main.as_bytes())]);
    assert_passes(&check(&desk, "up"));
    desk.command("new other --reference -- up/a.c up/b.c").assert().success();
    assert!(desk.read("other/assignment.toml").contains("up/b.c\""));
}

fn tar(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in entries {
        let mut header = tar::Header::new_gnu();
        // By hand, since the library refuses a name that points outside.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed =
        flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn seven_zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packed =
        sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, bytes) in entries {
        let entry = sevenz_rust2::ArchiveEntry::new_file(name);
        packed.push_archive_entry(entry, Some(*bytes)).unwrap();
    }
    packed.finish().unwrap().into_inner()
}

#[test]
fn a_tar_or_a_7z_is_opened_like_a_zip() {
    let source = double("if (!fopen(\"words\", \"r\")) return 1;");
    let files =
        [("./work/words", &b""[..]), ("work/main.c", source.as_bytes())];
    let desk = with_files(&[
        ("a.tar", &tar(&files)),
        ("b.tar-1.gz", &gzip(&tar(&files))),
        ("c.7z", &seven_zip(&files)),
        ("d/inside.tgz", &gzip(&tar(&files))),
        ("e.zip", &zip(&[("inside.7z", &seven_zip(&files))])),
    ]);
    assert_passes(&check(&desk, "up/c.7z"));
    let class = desk
        .shell("tar czf all.tgz up && gridjudge class task all.tgz --out out")
        .assert();
    class
        .success()
        .stdout(predicates::str::contains("5 final. The mean is 10 of 10"));
}

#[test]
fn an_archive_has_limits_and_an_unknown_one_gets_no_zero() {
    let source = double("");
    let whole = gzip(&tar(&[("main.c", source.as_bytes())]));
    let mut huge = tar::Header::new_gnu();
    huge.set_path("huge.bin").unwrap();
    huge.set_size(1 << 40);
    huge.set_cksum();
    for (name, bytes, status, words) in [
        ("slip.tar", tar(&[("../main.c", b"")]), 0, "points outside"),
        ("slip.7z", seven_zip(&[("../main.c", b"")]), 0, "points outside"),
        ("huge.tgz", gzip(huge.as_bytes()), 0, "limit of 512 MB"),
        ("cut.tgz", whole[..whole.len() - 40].to_vec(), 0, "cannot be read"),
        ("cut.7z", b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), 0, "cannot be read"),
        ("work.rar", b"Rar!".to_vec(), 2, "was not opened"),
        ("main.c.gz", gzip(source.as_bytes()), 2, "was not opened"),
    ] {
        let desk = with_files(&[(name, &bytes)]);
        let run = desk
            .command(&format!("grade task up/{name} --format json"))
            .assert();
        run.code(status).stdout(predicates::str::contains(words));
    }
}

#[test]
fn holding_back_the_last_answer_fails_but_buffering_it_passes() {
    let game = "# gridjudge transcript, format 1\nWidth: <<3>>\nGot \
        3\nHeight: <<4>>\nArea 12\n";
    let desk = doubler(0, BY_SHARE).with("task/transcripts/a.txt", game);
    let source = |start: &str, before: &str, after: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int w = 0, h = 0, more = \
             0; {start} printf(\"Width: \"); scanf(\"%d\", &w); printf(\"Got \
             %d\\nHeight: \", w); scanf(\"%d\", &h); {before} printf(\"Area \
             %d\\n\", w * h); {after} }}"
        )
    };
    let (wait, block) = (
        "scanf(\"%d\", &more);",
        "static char b[999]; setvbuf(stdout, b, _IOFBF, 999);",
    );
    let desk = desk
        .with("waits/a.c", source("", wait, ""))
        .with("waits-blocked/a.c", source(block, wait, ""))
        .with("key/a.c", source("", "", wait))
        .with("key-blocked/a.c", source(block, "", wait));
    for upload in ["waits", "waits-blocked"] {
        let report = check(&desk, upload);
        assert_eq!(causes(&report), ["waits-for-input"], "{upload}");
        assert_says(
            &report["findings"][0]["summary"],
            "not yet printed `Area 12`",
        );
    }
    ["key", "key-blocked"]
        .iter()
        .for_each(|upload| assert_passes(&check(&desk, upload)));

    // Without a line end, the answer stays in the buffer even at a terminal.
    let open = source("", "", wait).replace("%d\\n\", w * h", "%d\", w * h");
    let desk = desk.with("open/a.c", open);
    assert_ne!(causes(&check(&desk, "open")), ["waits-for-input"]);
    let desk = desk.edited(
        "task/assignment.toml",
        "build.",
        "compare.ignore_blank_space = true\nbuild.",
    );
    assert_passes(&check(&desk, "open"));
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn python_gets_its_coding_line_its_helpers_and_its_data() {
    let declared = |name: &str, bytes: &[u8], text: &str| {
        let head = format!("# -*- coding: {name} -*-\r\nassert '");
        [
            head.as_bytes(),
            bytes,
            format!("' == '{text}'\r\n{PYTHON}").as_bytes(),
        ]
        .concat()
    };
    for source in [
        declared("cp1251", b"\xcf\xf0", "\\u041f\\u0440"),
        declared("cp850", b"\x84", "\\xe4"),
        declared("shift_jis", b"\x95\x5c", "\\u8868"),
        declared("utf-8", b"\xe4", "\\xe4"),
    ] {
        assert_passes(&check(&with_files(&[("main.py", &source)]), "up"));
    }
    let main = format!(
        "import calc, json, pathlib, shutil\nhere = \
         pathlib.Path(__file__).resolve().parent\nassert \
         json.load(open('texts.json')) == calc.ONE\nshutil.copy2(here / \
         'texts.json', pathlib.Path.home() / 'copy')\n{PYTHON}"
    );
    let desk = with_files(&[
        ("game-2.py", main.as_bytes()),
        ("calc-1.py", b"ONE = 1\n"),
        ("texts (1).json", b"1"),
    ]);
    assert_passes(&check(&desk, "up"));

    let report = check(&with_files(&[("main.py", b"print(nmae)\n")]), "up");
    assert_says(
        &report["findings"][0]["stderr"],
        "File \\\"main.py\\\", line 1",
    );
}

#[test]
#[ignore = "needs Python; run `cargo xtask extended`"]
fn a_python_reference_passes_its_own_assignment() {
    let source =
        "import given\nprint(*set(input('Words: ').split()), given.END)\n";
    let desk = Folder::new()
        .with("up/main.py", source)
        .with("task/provided/given.py", "END = '.'\n");
    desk.command("new task --reference -- python3 up/main.py")
        .assert()
        .success();
    desk.command("record task one")
        .write_stdin("a b c d e f g h\n")
        .assert()
        .success();
    assert!(!desk.read("task/transcripts/one.txt").contains("\\{"));
    assert_passes(&check(&desk, "up"));
}

#[test]
#[ignore = "needs Java; run `cargo xtask extended`"]
fn java_has_utf_8_a_home_and_its_renamed_classes() {
    let main = "// Tehtävä\npublic class Main { public static void \
        main(String[] a) throws Exception { \
        java.io.File.createTempFile(\"abc\", null); new \
        java.io.FileWriter(System.getProperty(\"user.home\") + \
        \"/ä\").close(); System.out.print(\"Number: \"); \
        System.out.println(\"Twice \" + Calc.twice(new \
        java.util.Scanner(System.in).nextInt())); } }";
    let calc = "public class Calc { static int twice(int n) { return n * \
        \"ää\".length(); } }";
    let desk = doubler(1, BY_SHARE)
        .edited(
            "task/assignment.toml",
            "build.",
            "build.command = 'javac *.java'\nbuild.run = 'java Main'\nbuild.",
        )
        .with("up/README.txt", "It is in the zip.")
        .with(
            "up/work.zip",
            zip(&[
                ("Main-1.java", main.as_bytes()),
                ("Calc-1.java", calc.as_bytes()),
            ]),
        );
    assert_passes(&check(&desk, "up"));
}

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::sync::Mutex;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const BINAIRO: &str = env!("CARGO_BIN_EXE_binairo");
pub const GOMOKU: &str = env!("CARGO_BIN_EXE_gomoku");
pub const GRIDJUDGE: &str = env!("CARGO_BIN_EXE_gridjudge");

pub fn gridjudge(arguments: &[&str]) -> Command {
    let mut command = Command::new(GRIDJUDGE);
    for variable in ["NO_COLOR", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    command.args(arguments);
    command
}

pub fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

/// Runs `gridjudge check`, and holds its status to its verdict.
pub fn check(arguments: &[&str]) -> Value {
    report(gridjudge(&["check", "--format", "json"]).args(arguments))
}

pub fn report(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|error| panic!("{error}: {output:?}"));
    let status = ["pass", "fail", "error"]
        .iter()
        .position(|it| report["verdict"] == *it);
    assert_eq!(output.status.code(), status.map(|it| it as i32), "{report:#}");
    report
}

/// The causes of a report that has a verdict, in order of name.
pub fn causes(report: &Value) -> Vec<&str> {
    assert_ne!(report["verdict"], "error", "{report:#}");
    let findings = report["findings"].as_array().unwrap().iter();
    let mut causes: Vec<_> = findings.map(|it| text(&it["cause"])).collect();
    causes.sort_unstable();
    causes
}

#[track_caller]
pub fn assert_passes(report: &Value) {
    assert_eq!(report["verdict"], "pass", "{report:#}");
}

#[track_caller]
pub fn assert_says(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "no {words:?} in {value:#}");
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// A temporary folder to put files in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Adds the files of a game's correct example, under a prefix.
    pub fn with_example(mut self, game: &str, prefix: &str) -> Folder {
        for entry in
            fs::read_dir(format!("fixtures/examples/{game}/correct")).unwrap()
        {
            let entry = entry.unwrap();
            let name = format!("{prefix}{}", entry.file_name().display());
            self = self.with(&name, fs::read(entry.path()).unwrap());
        }
        self
    }

    pub fn edited(self, name: &str, find: &str, replace: &str) -> Folder {
        let text = self.read(name);
        assert!(text.contains(find), "no {find:?} in {name}");
        self.with(name, text.replacen(find, replace, 1))
    }

    /// Runs gridjudge here, with a cache of its own.
    pub fn command(&self, line: &str) -> Command {
        let mut command = gridjudge(&[]);
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.path())
            .env("XDG_CACHE_HOME", self.at("cache"));
        command
    }

    /// Runs a line for the shell here, in which `gridjudge` is the program.
    pub fn shell(&self, line: &str) -> Command {
        let programs = std::path::Path::new(GRIDJUDGE).parent().unwrap();
        let path = format!(
            "{}:{}",
            programs.display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("bash");
        command.args(["-c", line]).current_dir(self.path());
        command.env("PATH", path).env("XDG_CACHE_HOME", self.at("cache"));
        command
    }

    /// Runs `gridjudge grade` here, which must give a grade.
    pub fn grade(&self, rest: &str) -> Value {
        let run = self.command(&format!("grade --format json {rest}")).assert();
        serde_json::from_slice(&run.success().get_output().stdout).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.at(name)).unwrap()
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    pub fn at(&self, name: &str) -> String {
        format!("{}/{name}", self.path())
    }
}

/// An assignment with this many games of the dialogue that `odd` speaks.
pub fn greeter(games: usize) -> Folder {
    let folder = Folder::new()
        .with("assignment.toml", "format = 1\nname = \"greeter\"\n");
    (0..games).fold(folder, |folder, number| {
        let game = format!(
            "# gridjudge transcript, format 1\nName? <<n{number}>>\n\
             Hello, n{number}!\nAge? <<7>>\nBye.\n"
        );
        folder.with(&format!("transcripts/game-{number}.txt"), game)
    })
}

/// In C, with `{}` where it has read `n` and not yet answered.
const DOUBLE: &str = "#define _GNU_SOURCE\n#include <signal.h>\n#include \
    <stdio.h>\n#include <stdlib.h>\n#include <sys/stat.h>\n#include \
    <unistd.h>\nint main(void) {\nint n = 0; printf(\"Number: \"); if \
    (scanf(\"%d\", &n) != 1) return 0;\n{}\nprintf(\"Twice %d\\n\", 2 * \
    n);\n}\n";

/// A solution of [`doubler`] that does this before it answers.
pub fn double(code: &str) -> String {
    DOUBLE.replace("{}", code)
}

/// An assignment in `task`, worth 10 points, with a game for each number from
/// 1. `builds` is its first criterion, and these follow.
pub fn doubler(games: usize, criteria: &str) -> Folder {
    let settings = format!(
        "format = 1\nname = 'task'\nbuild.flags = ['-Wall']\n[rubric]\npoints \
         = 10\nlate.time_zone = 'UTC'\ncriteria = [{{ id = 'builds', gate = \
         true }}, {criteria}]\n"
    );
    let desk = Folder::new().with("task/assignment.toml", settings);
    (1..=games).fold(desk, |desk, n| {
        let game = format!("Number: <<{n}>>\nTwice {}\n", 2 * n);
        let file = format!("# gridjudge transcript, format 1\n{game}");
        desk.with(&format!("task/transcripts/{n:02}.txt"), file)
    })
}

pub const BY_SHARE: &str =
    "{ id = 'transcripts', by_share = true, up_to = 10 }";

/// `tests/programs/odd.cpp`, built.
pub fn odd() -> &'static str {
    compiled("odd")
}

/// One of `tests/programs`, built once for all tests.
pub fn compiled(name: &'static str) -> &'static str {
    static BUILT: Mutex<BTreeMap<&str, &str>> = Mutex::new(BTreeMap::new());
    BUILT.lock().unwrap().entry(name).or_insert_with(|| {
        let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
        // Built aside and renamed, since another process may be running it.
        let fresh = format!("{program}-{}", std::process::id());
        let source = format!("tests/programs/{name}.cpp");
        Command::new("g++")
            .args(["-pthread", &source, "-o", &fresh])
            .assert()
            .success();
        fs::rename(fresh, &program).unwrap();
        program.leak()
    })
}

/// Runs `gridjudge grade`, which must give a grade.
pub fn grade(arguments: &[&str]) -> Value {
    let run = gridjudge(&["grade", "--format=json"]).args(arguments).assert();
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

pub fn criterion<'a>(report: &'a Value, id: &str) -> &'a Value {
    let mut criteria = report["criteria"].as_array().unwrap().iter();
    criteria.find(|it| it["id"] == id).unwrap()
}

/// Each failed criterion, and what it cost.
pub fn deductions(report: &Value) -> Vec<(&str, f64)> {
    let criteria = report["criteria"].as_array().unwrap().iter();
    let failed = criteria.filter(|it| it["status"] == "fail");
    failed
        .map(|it| (text(&it["id"]), it["deduction"].as_f64().unwrap()))
        .collect()
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A C program with this body, which has `argc` and `argv`.
pub fn c_program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
         #include <unistd.h>\nint main(int argc, char** argv) {{\n{body}\n}}\n"
    )
}

/// The assignment `a`, with a reference in C and an example for each input.
pub fn recorded(body: &str, inputs: &[&str]) -> Folder {
    let desk = Folder::new().with("ref/main.c", c_program(body));
    desk.command("new a --reference -- ref/main.c").assert().success();
    // Each waits for the clock's next second.
    std::thread::scope(|scope| {
        for (number, input) in inputs.iter().enumerate() {
            let mut record = desk.command(&format!("record a t{number}"));
            scope.spawn(move || record.write_stdin(*input).assert().success());
        }
    });
    desk
}

/// Checks a C program with this body against the assignment `a`.
pub fn check_body(desk: &Folder, body: &str, flags: &str) -> Value {
    let upload = Folder::new().with("main.c", c_program(body));
    let line = format!("check a/ {} --format json {flags}", upload.path());
    report(&mut desk.command(&line))
}

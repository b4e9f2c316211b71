//! Each guard, on files and listeners that the test makes. Every attempt is
//! also made without the sandbox, to show that it is the guard that stops it.

use std::fs;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;

use assert_cmd::Command;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{
    BINAIRO, Folder, GRIDJUDGE, assert_passes, assert_says, causes, compiled,
    double, doubler, gridjudge, report,
};

const NOBODY: u32 = 65534;
const CORRECT: &str = "fixtures/examples/gomoku/correct";

/// A folder with all that a run needs, which belongs to the one who runs it.
struct Yard {
    folder: Folder,
    user: Option<u32>,
}

impl Yard {
    fn new(user: Option<u32>) -> Yard {
        let folder = Folder::new()
            .with("assignment.toml", "format = 1\nname = \"guard\"\n")
            .with(
                "transcripts/try.txt",
                "# gridjudge transcript, format 1\nrefused\n",
            )
            .with("other/secret.h", "#error the secret was read\n")
            .with("tmp/.keep", "");
        fs::copy(GRIDJUDGE, folder.at("gridjudge")).unwrap();
        fs::copy(compiled("intruder"), folder.at("intruder")).unwrap();
        Yard { folder, user }
    }

    fn gridjudge(&self, arguments: &[&str]) -> Value {
        let mut command =
            std::process::Command::new(self.folder.at("gridjudge"));
        command.args(arguments).current_dir(self.folder.at("tmp"));
        command.env("SECRET", "1").env("TMPDIR", self.folder.at("tmp"));
        if let Some(user) = self.user {
            let owner = format!("{user}:{user}");
            Command::new("chown")
                .args(["-R", &owner, self.folder.path()])
                .assert()
                .success();
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
    }

    /// A file that is named in a command may be read, so a script names it.
    fn attempt(&self, what: &str, target: &str, flag: &str) -> Value {
        let (top, intruder) = (self.folder.path(), self.folder.at("intruder"));
        let script = format!("exec {intruder} {what} {target}");
        self.gridjudge(&[
            "check",
            top,
            "--format=json",
            flag,
            "--allow-read",
            &intruder,
            "--",
            "sh",
            "-c",
            &script,
        ])
    }
}

fn nothing_outside_can_be_touched(user: Option<u32>) {
    let yard = Yard::new(user);
    let (secret, socket) =
        (yard.folder.at("other/secret.h"), yard.folder.at("socket"));
    let _unix = UnixListener::bind(&socket).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = tcp.local_addr().unwrap().port().to_string();
    let tests = yard.folder.at("transcripts/try.txt");
    for (what, target) in [
        ("read", &secret[..]),
        ("read", &tests),
        ("write", &secret),
        ("create", &secret),
        ("chmod", &secret),
        ("truncate", &secret),
        ("remove", &secret),
        ("variable", "-"),
        ("environment", "-"),
        ("signal", "-"),
        ("tcp", &port),
        ("unix", &socket),
    ] {
        assert_eq!(
            yard.attempt(what, target, "--sandbox")["verdict"],
            "pass",
            "{what}"
        );
        let unconfined = yard.attempt(what, target, "--no-sandbox");
        assert_eq!(unconfined["findings"][0]["actual"], "done\n", "{what}");
    }
    for what in ["own-file", "own-signal"] {
        assert_eq!(
            yard.attempt(what, "-", "--sandbox")["findings"][0]["actual"],
            "done\n"
        );
    }
}

fn nothing_grows_without_bound(user: Option<u32>) {
    let yard = Yard::new(user);
    for (what, cause) in [
        ("fork", "too-many-processes"),
        ("large-file", "too-much-disk"),
        ("large-files", "too-much-disk"),
        ("many-files", "too-much-disk"),
    ] {
        assert_eq!(
            causes(&yard.attempt(what, "-", "--sandbox")),
            [cause],
            "{what}"
        );
    }
    assert_eq!(fs::read_dir(yard.folder.at("tmp")).unwrap().count(), 1);
}

fn the_compiler_is_confined_too(user: Option<u32>) {
    let yard = Yard::new(user);
    let secret = yard.folder.at("other/secret.h");
    let log = |source: String, flags: &[&str]| {
        let file = yard.folder.at("gomoku_to_submit.cpp");
        fs::write(&file, source).unwrap();
        let report = yard.gridjudge(
            &[&["check", "gomoku", "--format=json", &file], flags].concat(),
        );
        assert_eq!(causes(&report), ["does-not-build"]);
        report["findings"][0]["actual"].clone()
    };
    let include = |path: &str| format!("#include \"{path}\"\n");
    assert_says(&log(include(&secret), &[]), "Permission denied");
    assert_says(&log(include("/dev/zero"), &[]), "Permission denied");
    assert_says(
        &log(format!("asm(\".incbin \\\"{secret}\\\"\");"), &[]),
        "not found",
    );
    assert_says(
        &log(include(&secret), &["--no-sandbox"]),
        "the secret was read",
    );
}

fn sanitizers_work_inside(user: Option<u32>) {
    let mut yard = Yard::new(user);
    let file = "mine/gomoku_to_submit.cpp";
    yard.folder = (yard.folder.with_example("gomoku", "mine/")).edited(
        file,
        "Cell* cell = cellRowHeads[row];",
        "Cell* cell = new Cell; cell = cellRowHeads[row];",
    );
    let grade = yard.gridjudge(&[
        "grade",
        "gomoku",
        "--format=json",
        "--transcripts-only",
        &yard.folder.at(file),
    ]);
    assert_eq!(
        grade["score"],
        json!({"points": 90, "max": 100, "provisional": false})
    );
}

macro_rules! as_each_user {
    ($($guard:ident),*) => {
        mod as_this_user {
            $(#[test] fn $guard() { super::$guard(None) })*
        }
        mod as_nobody {
            $(
                #[test]
                #[ignore = "needs root; run `cargo xtask extended`"]
                fn $guard() { super::$guard(Some(super::NOBODY)) }
            )*
        }
    };
}

as_each_user!(
    nothing_outside_can_be_touched,
    nothing_grows_without_bound,
    the_compiler_is_confined_too,
    sanitizers_work_inside
);

#[test]
fn without_file_confinement_check_warns_and_grading_refuses() {
    let run = |arguments: &[&str]| {
        let mut command = gridjudge(arguments);
        command.env("GRIDJUDGE_WITHOUT", "landlock").assert()
    };
    run(&["check", "binairo", BINAIRO, "--transcripts-only"])
        .success()
        .stderr(contains("warning: no file confinement"))
        .stdout(contains("Landlock is missing"));
    let grade = ["grade", "gomoku", CORRECT, "--transcripts-only"];
    run(&grade).code(2).stderr(contains("--allow-unconfined"));
    run(&[&grade[..], &["--allow-unconfined"]].concat())
        .success()
        .stdout(contains("100 of 100"));
    run(&["doctor"]).success().stdout(contains("Landlock is missing"));
}

#[test]
fn the_report_names_each_missing_layer() {
    for (without, field) in
        [("seccomp", "system_calls"), ("notification", "process_limit")]
    {
        let mut command =
            gridjudge(&["check", "binairo", BINAIRO, "--format=json"]);
        let report = report(
            command.arg("--transcripts-only").env("GRIDJUDGE_WITHOUT", without),
        );
        assert_passes(&report);
        assert_eq!(
            (&report["sandbox"]["files"], &report["sandbox"][field]),
            (&json!(true), &json!(false))
        );
        assert_says(&report["notes"], &format!("{without} is missing"));
    }
}

/// Before Linux 6.2, it is seccomp and not Landlock that refuses this.
#[test]
fn a_file_that_may_be_read_cannot_be_emptied() {
    let yard = Yard::new(None);
    let (file, intruder) =
        (yard.folder.at("other/secret.h"), yard.folder.at("intruder"));
    let attempt = |flag| {
        let mut command =
            gridjudge(&["check", yard.folder.path(), "--format=json", flag]);
        command.args(["--", &intruder, "empty", &file]);
        report(command.env("GRIDJUDGE_WITHOUT", "landlock"))
    };
    assert_passes(&attempt("--sandbox"));
    assert_ne!(yard.folder.read("other/secret.h"), "");
    attempt("--no-sandbox");
    assert_eq!(yard.folder.read("other/secret.h"), "");
}

#[test]
fn after_a_kill_nothing_runs_on_and_the_next_run_clears_up() {
    let code = "if (!fork()) { setsid(); FILE* log = fopen(\"child\", \"w\"); \
        fprintf(log, \"%d\", getpid()); fclose(log); } sleep(40);";
    let desk = doubler(1, "")
        .with("up/a.c", double(code))
        .with("tmp/gridjudge-mine/notes", "");
    let mut harness = std::process::Command::new(GRIDJUDGE)
        .args(["check", "task", "up", "--timeout=60"])
        .current_dir(desk.path())
        .env("TMPDIR", desk.at("tmp"))
        .spawn()
        .unwrap();
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    let child = loop {
        let files = walkdir::WalkDir::new(desk.at("tmp")).into_iter().flatten();
        let mut logs = files.filter(|it| it.file_name() == "child");
        match logs.find_map(|it| fs::read_to_string(it.path()).ok()) {
            Some(id) if !id.is_empty() => break id,
            _ => assert_eq!(harness.try_wait().unwrap(), None),
        }
        pause();
    };
    let folders = |desk: &Folder| {
        desk.command("doctor").env("TMPDIR", desk.at("tmp")).assert().success();
        fs::read_dir(desk.at("tmp")).unwrap().count()
    };
    assert_eq!(folders(&desk), 2, "a live run keeps its folder");
    harness.kill().unwrap();
    harness.wait().unwrap();
    let sleeps = || {
        fs::read_to_string(format!("/proc/{child}/status"))
            .is_ok_and(|it| it.contains("State:\tS"))
    };
    assert!((0..500).inspect(|_| pause()).any(|_| !sleeps()));
    assert_eq!(folders(&desk), 1);
    assert!(fs::exists(desk.at("tmp/gridjudge-mine/notes")).unwrap());
}

//! The cache, interrupts, jobs and shards.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use predicates::str::contains;

use super::{BROKEN, GOOD, WRONG, desk};
use crate::support::{Folder, GRIDJUDGE};

fn class_of(students: usize) -> Folder {
    (0..students).fold(desk(), |desk, at| {
        desk.with(
            &format!("up/{at:02}/hello.cpp"),
            format!("{}// {at}\n", [GOOD, WRONG, BROKEN][at % 3]),
        )
    })
}

fn cached(desk: &Folder) -> Vec<std::path::PathBuf> {
    let entries =
        fs::read_dir(desk.at("cache/gridjudge/runs")).into_iter().flatten();
    entries
        .map(|it| it.unwrap().path())
        .filter(|it| it.extension().is_some())
        .collect()
}

#[test]
fn only_what_is_unchanged_comes_from_the_cache() {
    let script = |more: &str| format!("#!/bin/sh\nexec g++ {more} \"$@\"\n");
    let desk = class_of(2).with("bin/compile", script(""));
    fs::set_permissions(
        desk.at("bin/compile"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let compiler =
        format!("build.compiler = \"{}\"\n[rubric]", desk.at("bin/compile"));
    let desk = desk.edited("hello/assignment.toml", "[rubric]", &compiler);
    let run = |desk: &Folder, flags: &str| {
        desk.class(&format!("up {flags}")).success();
        (desk.grades(), cached(desk).len())
    };
    assert_eq!(run(&desk, ""), ("00=10, 01=6".into(), 2));

    // A planted result shows that the cache is used, for any results folder.
    fs::remove_dir_all(desk.at("out")).unwrap();
    for path in cached(&desk) {
        fs::write(
            &path,
            fs::read_to_string(&path)
                .unwrap()
                .replace("\"Offences\":1", "\"Offences\":0"),
        )
        .unwrap();
    }
    assert_eq!(run(&desk, "--jobs 1"), ("00=10, 01=10".into(), 2));

    let desk = desk.with("up/00/hello.cpp", WRONG);
    assert_eq!(run(&desk, ""), ("00=6, 01=10".into(), 3));
    let desk =
        desk.edited("hello/assignment.toml", "deduction = 4", "deduction = 3");
    assert_eq!(run(&desk, ""), ("00=7, 01=7".into(), 5));
    let desk = desk.edited("hello/transcripts/a.txt", "Hello", "Helo");
    assert_eq!(run(&desk, ""), ("00=10, 01=10".into(), 7));
    assert_eq!(run(&desk, "--timeout 4").1, 9);
    let desk = desk.with("bin/compile", script("-DOTHER"));
    assert_eq!(run(&desk, ""), ("00=10, 01=10".into(), 11));

    let desk = desk.with(
        "other-gridjudge",
        [fs::read(GRIDJUDGE).unwrap(), vec![0]].concat(),
    );
    fs::set_permissions(
        desk.at("other-gridjudge"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    // Through a shell's retries, since another test's child may hold the file
    // open.
    let line = "for i in 1 2 3; do ./other-gridjudge class hello up --out out \
        && break; sleep 1; done";
    Command::new("sh")
        .args(["-c", line])
        .current_dir(desk.path())
        .env("XDG_CACHE_HOME", desk.at("cache"))
        .output()
        .unwrap();
    assert_eq!(cached(&desk).len(), 13);
}

#[test]
fn after_a_kill_or_an_interrupt_it_goes_on_to_the_same_results() {
    let whole = class_of(12);
    whole.class("up --jobs 5").success();
    let desk = class_of(12).with("tmp/.keep", "");
    for (signal, done) in [("KILL", 1), ("INT", 3)] {
        let mut run = Command::new(GRIDJUDGE);
        run.args("class hello up --out out --jobs 1".split(' '))
            .current_dir(desk.path())
            .stdout(Stdio::null());
        let mut run = run
            .env("XDG_CACHE_HOME", desk.at("cache"))
            .env("TMPDIR", desk.at("tmp"))
            .spawn()
            .unwrap();
        while cached(&desk).len() < done && run.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", run.id())])
            .status()
            .unwrap();
        assert!(!run.wait().unwrap().success());
    }
    let written = |path: &std::path::PathBuf| {
        path.metadata().unwrap().modified().unwrap()
    };
    let before: Vec<_> =
        cached(&desk).into_iter().map(|it| (written(&it), it)).collect();
    fs::write(&before[0].1, "{").unwrap();
    desk.class("up").success();
    assert!(before[1..].iter().all(|(time, path)| written(path) == *time));
    for name in ["grades.csv", "index.html", "students/01.json"] {
        assert_eq!(
            desk.read(&format!("out/{name}")),
            whole.read(&format!("out/{name}"))
        );
    }
}

#[test]
fn shards_merge_into_the_results_of_one_run() {
    let desk = class_of(5)
        .with("up/05+06/hello.cpp", GOOD)
        .with("roster.csv", "id\n07\n");
    desk.class("up --roster roster.csv").success();
    for shard in 1..=3 {
        desk.command(&format!(
            "class hello up --roster roster.csv --shard {shard}/3 --out \
             part-{shard}"
        ))
        .assert()
        .success();
    }
    let rows: Vec<usize> = (1..=3)
        .map(|it| desk.rows(&format!("part-{it}/grades.csv")).len())
        .collect();
    assert_eq!(rows, [3, 2, 3]);
    desk.command("class hello up --shard 2/3 --out other").assert().success();
    ["up", "hello", "cache"]
        .iter()
        .for_each(|it| fs::remove_dir_all(desk.at(it)).unwrap());

    let merge = |parts: &str| {
        desk.command(&format!("merge {parts} --out all"))
            .env("PATH", "")
            .assert()
    };
    merge("part-1 part-3").code(2).stderr(contains("missing: 2/3"));
    merge("part-1 other part-3").code(2).stderr(contains("the same command"));
    merge("part-3 part-1 part-2").success();
    merge("all").success();
    for name in [
        "grades.csv",
        "marks.csv",
        "similarity.csv",
        "index.html",
        "students/01.html",
    ] {
        assert_eq!(
            desk.read(&format!("all/{name}")),
            desk.read(&format!("out/{name}")),
            "{name}"
        );
    }
}

#[test]
fn a_fault_of_the_machine_leaves_grades_blank_and_is_not_kept() {
    let desk = class_of(2);
    let class = || desk.command("class hello up --out out");
    class()
        .env("PATH", "")
        .assert()
        .code(2)
        .stderr(contains("cannot find the compiler"));
    assert_eq!(desk.grades(), "00= error, 01= error");
    class()
        .env("GRIDJUDGE_WITHOUT", "landlock")
        .assert()
        .code(2)
        .stderr(contains("--allow-unconfined"));
    fs::remove_dir_all(desk.at("up/01")).unwrap();
    class().assert().success();
    assert_eq!(desk.grades(), "00=10");
    assert_eq!(fs::read_dir(desk.at("out/students")).unwrap().count(), 2);
}

#[test]
fn results_of_format_1_still_open() {
    let desk = Folder::new();
    let stored =
        format!("{}/fixtures/stored/results-1", env!("CARGO_MANIFEST_DIR"));
    desk.command(&format!(
        "merge '{stored}' --marks '{stored}/marks.csv' --out out"
    ))
    .assert()
    .code(2);
    assert_eq!(desk.grades(), "1=82.5, 2=0 unusable, 3= missing, 4= error");
    assert!(desk.read("out/students/1.html").contains("horizontal five"));
}

#[test]
fn results_of_format_2_still_open_and_are_put_in_words() {
    let desk = Folder::new();
    let stored =
        format!("{}/fixtures/stored/results-2", env!("CARGO_MANIFEST_DIR"));
    desk.command(&format!("merge '{stored}' --out out")).assert().success();
    assert_eq!(desk.grades(), "1=80, 2=0 unusable");
    assert!(desk.read("out/students/1.json").contains("Did not announce"));
    assert!(
        desk.read("out/grades.csv")
            .contains("no C++ source file in it (it holds notes.txt)")
    );
}

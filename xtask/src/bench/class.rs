//! Grading a class, against only building it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::Result;

use super::{Bench, Contender, expect, measure, target};
use crate::shell;
use crate::variants::List;

const STUDENTS: usize = 30;
const MANY_STUDENTS: usize = 300;
const ONE_FAULTY_IN: usize = 4;
const MOST_MEGABYTES: f64 = 100.0;

pub fn run(bench: &Bench) -> Result<()> {
    for game in ["gomoku", "binairo"] {
        println!(
            "\nA class of {STUDENTS} for {game}, one in {ONE_FAULTY_IN} faulty"
        );
        let class = write_class(bench, game, STUDENTS)?;
        let [build, cold, again] = bench.race([
            Contender::new("g++, one job for each core", || {
                build_all(game, &class)
            }),
            Contender::new("gridjudge, cold cache", || {
                expect(0, &mut grade(bench, game, &class, true)?)
            }),
            Contender::new("gridjudge, again", || {
                expect(0, &mut grade(bench, game, &class, false)?)
            }),
        ])?;
        target("grading / building", cold / build, 1.8);
        target("second run / first", again / cold, 0.05);
    }
    Ok(())
}

pub fn scale(bench: &Bench) -> Result<()> {
    println!("\nGomoku classes of two sizes, once each, on a cold cache");
    let mut each = Vec::new();
    for students in [STUDENTS, MANY_STUDENTS] {
        let class = write_class(bench, "gomoku", students)?;
        let (seconds, megabytes) =
            measure(&mut grade(bench, "gomoku", &class, true)?)?;
        println!("  {students:4} students {seconds:7.1} s {megabytes:5.0} MB");
        target("the harness's MB", megabytes, MOST_MEGABYTES);
        each.push(seconds / students as f64);
    }
    target("time for each student, large / small", each[1] / each[0], 1.1);
    Ok(())
}

fn grade(
    bench: &Bench,
    game: &str,
    class: &Path,
    is_cold: bool,
) -> Result<Command> {
    let state = bench.folder.join("state");
    if is_cold && state.exists() {
        fs::remove_dir_all(&state)?;
    }
    let mut command = bench.gridjudge();
    command
        .args(["class", game])
        .arg(class)
        .arg("--out")
        .arg(state.join("out"));
    command.env("XDG_CACHE_HOME", state.join("cache"));
    Ok(command)
}

/// No two are the same, so none is answered from another's result.
fn write_class(bench: &Bench, game: &str, students: usize) -> Result<PathBuf> {
    let class = bench.folder.join(format!("{game}-class-{students}"));
    let list =
        List::read(Path::new(&format!("fixtures/variants/{game}.toml")))?;
    let written_apart = super::similarity::independent_solutions()?;
    for number in 0..students {
        let folder = class.join(format!("student-{number:03}"));
        fs::create_dir_all(&folder)?;
        if number % ONE_FAULTY_IN == 0 {
            list.faulty[number % list.faulty.len()].write(game, &folder)?;
        } else if game == "gomoku" {
            fs::copy(
                &written_apart[number % written_apart.len()],
                folder.join("gomoku_to_submit.cpp"),
            )?;
        } else {
            list.correct[number % list.correct.len()].write(game, &folder)?;
        }
        for (file, path) in shell::files(&folder)?.iter().enumerate() {
            let own = format!(
                "\n// Its own.\nint own_{file}() {{ return {number}; }}\n"
            );
            let text = fs::read_to_string(path)?;
            fs::write(
                path,
                if path.extension().is_some_and(|it| it == "cpp") {
                    text + &own
                } else {
                    text
                },
            )?;
        }
    }
    Ok(class)
}

fn build_all(game: &str, class: &Path) -> Result<()> {
    let pending = Mutex::new(shell::files(class)?);
    let next = || pending.lock().ok()?.pop();
    let work = || {
        std::iter::from_fn(next).try_for_each(|it| {
            super::build(game, &it, &it.with_extension("exe"))
                .and_then(|()| Ok(fs::remove_file(it.with_extension("exe"))?))
        })
    };
    super::on_every_core(work)
}

//! Replaying fixed cases, against a bare loop and two testing tools.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{Bench, Contender, expect, install_peers, target};

const CASES: usize = 200;

#[derive(Serialize)]
struct Case {
    typed: Vec<String>,
    /// One more than `typed`: the first comes before any is typed.
    printed: Vec<String>,
}

pub fn run(bench: &Bench) -> Result<()> {
    let program = bench.build_example("binairo", "correct")?;
    let cases = (0..CASES)
        .map(|it| record(&program, it))
        .collect::<Result<Vec<_>>>()?;
    let tools = install_peers()?;
    let folder = &bench.folder;
    write_assignment(&folder.join("assignment"), &cases)?;
    fs::write(folder.join("cases.json"), serde_json::to_string(&cases)?)?;
    fs::write(folder.join("cases.t"), for_prysk(&program, &cases))?;

    println!("\n{CASES} cases of ten turns, one job");
    let gridjudge = |name, flags: &'static [&str]| {
        let program = &program;
        Contender::new(name, move || {
            let mut command = bench.gridjudge();
            command.arg("check").arg(folder.join("assignment")).arg(program);
            expect(0, command.args(["--jobs", "1"]).args(flags))
        })
    };
    let [bare, unconfined, gridjudge, pexpect, _] = bench.race([
        Contender::new("bare turn-by-turn loop", || {
            cases.iter().try_for_each(|case| play(&program, case))
        }),
        gridjudge("gridjudge --no-sandbox", &["--no-sandbox"]),
        gridjudge("gridjudge", &[]),
        Contender::new("pexpect, no send delay", || {
            let mut command = Command::new(tools.join("python"));
            command.arg("xtask/src/bench/with_pexpect.py").arg(&program);
            expect(0, command.arg(folder.join("cases.json")))
        }),
        Contender::new("prysk, all input at once", || {
            expect(
                0,
                Command::new(tools.join("prysk")).arg(folder.join("cases.t")),
            )
        }),
    ])?;
    target("gridjudge / bare loop", gridjudge / bare, 1.3);
    target("gridjudge / pexpect", gridjudge / pexpect, 0.5);
    target("with the sandbox / without", gridjudge / unconfined, 1.5);
    Ok(())
}

/// A start, seven moves and `q`, with what the example prints for each.
fn record(program: &Path, number: usize) -> Result<Case> {
    let moves = (0..7).map(|turn| {
        let cell = (number + turn * (5 + number / 36 * 2)) % 36;
        format!("{} {} {}", cell % 6 + 1, cell / 6 + 1, turn % 2)
    });
    let start = ["r".to_owned(), "1".to_owned()];
    let typed: Vec<String> =
        start.into_iter().chain(moves).chain(["q".into()]).collect();
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child
        .stdin
        .take()
        .context("no pipe")?
        .write_all(typed.join("\n").as_bytes())?;
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    // Every prompt, and nothing else, ends like this.
    let printed: Vec<String> =
        output.split_inclusive(": ").map(Into::into).collect();
    ensure!(printed.len() == typed.len() + 1, "unexpected dialogue: {output}");
    Ok(Case { typed, printed })
}

/// The least that replaying can cost: no limits, no watching, no clean-up.
fn play(program: &Path, case: &Case) -> Result<()> {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut input, mut output) =
        child.stdin.take().zip(child.stdout.take()).context("no pipe")?;
    for (turn, due) in case.printed.iter().enumerate() {
        let mut given = vec![0; due.len()];
        output.read_exact(&mut given)?;
        ensure!(given == due.as_bytes(), "the example changed its answer");
        if let Some(line) = case.typed.get(turn) {
            input.write_all(format!("{line}\n").as_bytes())?;
        }
    }
    child.wait()?;
    Ok(())
}

fn write_assignment(folder: &Path, cases: &[Case]) -> Result<()> {
    fs::create_dir_all(folder.join("transcripts"))?;
    fs::write(
        folder.join("assignment.toml"),
        "format = 1\nname = \"bench\"\n",
    )?;
    for (number, case) in cases.iter().enumerate() {
        let mut text = "# gridjudge transcript, format 1\n".to_owned();
        for (turn, printed) in case.printed.iter().enumerate() {
            text += printed;
            text.extend(
                case.typed.get(turn).map(|line| format!("<<{line}>>\n")),
            );
        }
        fs::write(folder.join(format!("transcripts/{number}.txt")), text)?;
    }
    Ok(())
}

/// All cases in one file, which is the faster way to use prysk.
fn for_prysk(program: &Path, cases: &[Case]) -> String {
    let mut text = String::new();
    for case in cases {
        text += &format!(
            "  $ printf '{}\\n' | '{}'\n",
            case.typed.join("\\n"),
            program.display()
        );
        text.extend(
            case.printed.concat().lines().map(|line| format!("  {line}\n")),
        );
    }
    text
}

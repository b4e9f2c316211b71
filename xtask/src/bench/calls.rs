//! A whole check of a function and of a class, whose tests are made already.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::{Bench, Contender, Python, expect, target};

/// One takes too little time to be measured well.
const REPEATS: usize = 10;

const MAIN: &str = "class Main { public static void main(String[] arguments) \
    { new Account(1); } }";

pub fn run(bench: &Bench) -> Result<()> {
    let python = Python::find()?;
    let check = |example: &str| {
        let (mut command, folder) =
            (bench.gridjudge(), format!("fixtures/examples/{example}"));
        command
            .env("PATH", &python.search_path)
            .env("XDG_CACHE_HOME", &bench.folder);
        expect(
            0,
            command.args(["check", &folder, &format!("{folder}/correct")]),
        )
    };
    ["anagrams", "account"].into_iter().try_for_each(check)?;

    println!("\nTwo Python functions, {REPEATS} times");
    let start =
        |_| expect(0, Command::new(&python.program).args(["-c", "pass"]));
    let [starts, checks] = bench.race([
        Contender::new("bare starts", || (0..REPEATS).try_for_each(start)),
        Contender::new("checks", || {
            (0..REPEATS).try_for_each(|_| check("anagrams"))
        }),
    ])?;
    target("a check / a bare start", checks / starts, 6.0);

    println!("\nA Java class");
    let main = bench.folder.join("Main.java");
    fs::write(&main, MAIN)?;
    let plain = || {
        let mut javac = Command::new("javac");
        javac.arg("-d").arg(&bench.folder).arg(&main);
        expect(0, javac.arg("fixtures/examples/account/correct/Account.java"))?;
        expect(
            0,
            Command::new("java").arg("-cp").arg(&bench.folder).arg("Main"),
        )
    };
    let [plain, checked] = bench.race([
        Contender::new("javac, and then java", plain),
        Contender::new("a check", || check("account")),
    ])?;
    target("a check / compiling and starting", checked / plain, 2.0);
    Ok(())
}

//! One test of a Python or a Java program, against a bare start of its runtime.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Bench, Contender, expect, output};
use crate::shell;

const TESTS: usize = 200;
const STARTS: usize = 20;
const PYTHON: &str = "\
numbers = [int(input('Number: ')) for _ in range(int(input('Count: ')))]
print('Sum', sum(numbers))
";
const JAVA: &str = r#"
public class Main {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.print("Count: ");
        int sum = 0;
        for (int left = in.nextInt(); left > 0; left--) {
            System.out.print("Number: ");
            sum += in.nextInt();
        }
        System.out.println("Sum " + sum);
    }
}
"#;
const EMPTY_JAVA: &str =
    "class Empty { public static void main(String[] arguments) {} }";

pub fn run(bench: &Bench) -> Result<()> {
    // A version manager's stand-in would flatter the ratio.
    let ask = ["-c", "import sys; print(sys.executable, end='')"];
    let python = output(Command::new("python3").args(ask))?.0;
    race(bench, "main.py", PYTHON, &[&python, "-c", "pass"])?;
    fs::write(bench.folder.join("Empty.java"), EMPTY_JAVA)?;
    shell::run(Command::new("javac").arg(bench.folder.join("Empty.java")))?;
    let classes = bench.folder.to_string_lossy();
    race(bench, "Main.java", JAVA, &["java", "-cp", &classes, "Empty"])
}

/// A check of one test shows what building and starting gridjudge cost.
fn race(bench: &Bench, name: &str, source: &str, bare: &[&str]) -> Result<()> {
    println!("\n{name}, with one job");
    let file = bench.folder.join(name);
    fs::write(&file, source)?;
    let (one, all) = (assignment(bench, 1)?, assignment(bench, 1 + TESTS)?);
    let check = |assignment: &Path| {
        let mut command = bench.gridjudge();
        command.args(["check", "--jobs", "1"]).arg(assignment).arg(&file);
        expect(0, &mut command)
    };
    let start = |_| expect(0, Command::new(bare[0]).args(&bare[1..]));
    let [starts, one, all] = bench.race([
        Contender::new("20 bare starts", || (0..STARTS).try_for_each(start)),
        Contender::new("a check of 1 test", || check(&one)),
        Contender::new("a check of 201 tests", || check(&all)),
    ])?;
    let (test, start) = ((all - one) / TESTS as f64, starts / STARTS as f64);
    println!("  a test {:.2} ms, a start {:.2} ms", test * 1e3, start * 1e3);
    println!("  a test / a bare start: {:.2}", test / start);
    Ok(())
}

fn assignment(bench: &Bench, tests: usize) -> Result<PathBuf> {
    let folder = bench.folder.join(format!("sums-{tests}"));
    fs::create_dir_all(folder.join("transcripts"))?;
    fs::write(folder.join("assignment.toml"), "format = 1\nname = 'sums'\n")?;
    for test in 0..tests {
        let numbers = test..=test + test % 9;
        let typed = numbers.clone().map(|it| format!("Number: <<{it}>>\n"));
        let text = format!(
            "# gridjudge transcript, format 1\nCount: <<{}>>\n{}Sum {}\n",
            numbers.clone().count(),
            typed.collect::<String>(),
            numbers.sum::<usize>()
        );
        fs::write(folder.join(format!("transcripts/{test}.txt")), text)?;
    }
    Ok(folder)
}

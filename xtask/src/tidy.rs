//! Holds our own code to its layers, each language to its folder, and every
//! line to 80 columns. rustfmt leaves long strings and comments alone.

use std::fs;

use anyhow::{Result, ensure};
use walkdir::WalkDir;

const COLUMNS: usize = 80;
const ROOTS: [&str; 5] = ["build.rs", "fixtures", "src", "tests", "xtask"];
const CODE: [&str; 12] = [
    "ftl", "html", "css", "js", "rs", "c", "java", "cpp", "h", "hh", "py",
    "toml",
];

pub fn run() -> Result<()> {
    let mut offences = 0;
    for entry in ROOTS.iter().flat_map(WalkDir::new) {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|it| CODE.iter().any(|code| it == *code))
        {
            let text = fs::read_to_string(&path)?;
            let long = long_lines(&text).into_iter();
            let mut found: Vec<String> = long
                .map(|(line, length)| {
                    format!("{line}: {length} characters, of {COLUMNS} allowed")
                })
                .collect();
            if let Ok(inside) = path.strip_prefix("src")
                && path.extension().is_some_and(|ending| ending == "rs")
            {
                found.extend(crate::layers::offences(inside, &text));
            }
            found
                .iter()
                .for_each(|offence| eprintln!("{}:{offence}", path.display()));
            offences += found.len();
        }
    }
    ensure!(offences == 0, "{offences} lines need mending");
    crate::languages::check()
}

/// The number and the length of each line that is too long.
fn long_lines(text: &str) -> Vec<(usize, usize)> {
    let lengths = text.lines().map(|line| line.chars().count());
    (1..).zip(lengths).filter(|&(_, length)| length > COLUMNS).collect()
}

#[test]
fn length_is_in_characters_without_the_line_end() {
    let text = format!("{}\r\n{}\n", "ä".repeat(80), "a".repeat(81));
    assert_eq!(long_lines(&text), [(2, 81)]);
}

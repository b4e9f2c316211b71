//! Which tool checks which files, and how.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::tools::Tools;
use crate::shell;

pub struct Check {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    pub scope: Scope,
    pub complaint: fn(&Tools, top: &Path, file: &Path) -> Complaint,
    /// Code that the check must refuse, with `fault` in what it says.
    pub faulty_code: &'static str,
    pub fault: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    AllCode,
    /// What is in `src`.
    Source,
}

/// What the tool says of a file, if the file fails.
type Complaint = Result<Option<String>>;

const JAVASCRIPT: &[&str] = &["js", "mjs", "cjs"];
const WARNINGS: &str = "-O2 -Wall -Wextra -Wshadow -Werror";

pub const CHECKS: [Check; 8] = [
    Check {
        name: "eslint",
        endings: JAVASCRIPT,
        scope: Scope::AllCode,
        complaint: eslint,
        faulty_code: "const unused = 1;",
        fault: "no-unused-vars",
    },
    Check {
        name: "tsc",
        endings: JAVASCRIPT,
        scope: Scope::Source,
        complaint: tsc,
        faulty_code: "document.querySelector('a').click();",
        fault: "possibly 'null'",
    },
    Check {
        name: "ruff",
        endings: &["py"],
        scope: Scope::AllCode,
        complaint: ruff,
        faulty_code: "import os",
        fault: "imported but unused",
    },
    Check {
        name: "mypy",
        endings: &["py"],
        scope: Scope::Source,
        complaint: mypy,
        faulty_code: "def same(value): return value",
        fault: "no-untyped-def",
    },
    Check {
        name: "gcc",
        endings: &["c", "h"],
        scope: Scope::AllCode,
        complaint: |_, top, file| compile("gcc -x c", top, file),
        faulty_code: "int one(int unused) { return 1; }",
        fault: "unused-parameter",
    },
    Check {
        name: "gcc's analyzer",
        endings: &["c"],
        scope: Scope::Source,
        complaint: |_, top, file| compile("gcc -fanalyzer", top, file),
        faulty_code: "int *new(void) { int *p = __builtin_malloc(4); *p = 1; \
            return p; }",
        fault: "analyzer-possible-null-dereference",
    },
    Check {
        name: "g++",
        endings: &["cpp", "cc", "hh", "hpp"],
        scope: Scope::AllCode,
        complaint: |_, top, file| {
            compile("g++ -x c++ -std=c++17 -Wconversion", top, file)
        },
        faulty_code: "int whole(double number) { return number; }",
        fault: "float-conversion",
    },
    Check {
        name: "javac",
        endings: &["java"],
        scope: Scope::AllCode,
        complaint: javac,
        faulty_code: "class Faulty { java.util.List raw; }",
        fault: "rawtypes",
    },
];

impl Check {
    pub fn applies_to(&self, file: &Path) -> bool {
        has_ending(file, self.endings)
            && (self.scope == Scope::AllCode || file.starts_with("src"))
    }
}

fn has_ending(file: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| file.extension() == Some(ending.as_ref()))
}

fn eslint(tools: &Tools, top: &Path, file: &Path) -> Complaint {
    let mut eslint = tools.of_node("eslint");
    eslint.args(["--max-warnings=0", "--config"]);
    complaint(eslint.arg(tools.path("eslint.config.mjs")).arg(file), top)
}

/// A page's scripts are joined into one, so a script may use the names of those
/// in its folder and the folders above it. Their own faults do not count here.
fn tsc(tools: &Tools, top: &Path, file: &Path) -> Complaint {
    const FLAGS: &str = "--allowJs --checkJs --strict --noEmit --pretty false \
        --target es2023 --skipLibCheck";
    let mut tsc = tools.of_node("tsc");
    tsc.args(FLAGS.split(' '));
    let folders = file.ancestors().skip(1);
    for folder in folders.filter(|folder| folder.starts_with("src")) {
        for script in shell::files(top.join(folder))? {
            if has_ending(&script, JAVASCRIPT) {
                tsc.arg(script.strip_prefix(top)?);
            }
        }
    }
    Ok(complaint(&mut tsc, top)?.and_then(|said| errors_about(file, &said)))
}

fn errors_about(file: &Path, said: &str) -> Option<String> {
    let (own, mut is_kept) = (format!("{}(", file.display()), true);
    let mut kept = String::new();
    for line in said.split_inclusive('\n') {
        // An error goes on in indented lines.
        if !line.starts_with(' ') {
            // A syntax error in any file stops the checking of types.
            let is_of_syntax = line
                .split_once("error TS1")
                .is_some_and(|(_, rest)| rest.find(':') == Some(3));
            is_kept = line.starts_with(&own)
                || !line.starts_with("src")
                || is_of_syntax;
        }
        kept.extend(is_kept.then_some(line));
    }
    (!kept.is_empty() || said.is_empty()).then_some(kept)
}

fn ruff(tools: &Tools, top: &Path, file: &Path) -> Complaint {
    let mut ruff = tools.of_python("ruff");
    ruff.args(["check", "--no-cache", "--config"]);
    complaint(ruff.arg(tools.path("ruff.toml")).arg(file), top)
}

fn mypy(tools: &Tools, top: &Path, file: &Path) -> Complaint {
    let mut mypy = tools.of_python("mypy");
    mypy.args(["--strict", "--follow-imports=silent", "--cache-dir"]);
    complaint(mypy.arg(tools.path("mypy-cache")).arg(file), top)
}

/// Some warnings come only when code is made, so syntax alone is not enough.
fn compile(compiler: &str, top: &Path, file: &Path) -> Complaint {
    let mut compiler = shell::command(&format!("{compiler} {WARNINGS} -c -o"));
    let built = tempfile::tempdir()?;
    complaint(compiler.arg(built.path().join("object")).arg(file), top)
}

fn javac(_: &Tools, top: &Path, file: &Path) -> Complaint {
    let mut javac = shell::command("javac -Xlint:all -Werror -encoding UTF-8");
    let built = tempfile::tempdir()?;
    javac.arg("-sourcepath").args(file.parent());
    // The source path finds a package's files only in a folder of its name.
    let whole = top.join(file);
    if std::fs::read_to_string(&whole)?.contains("\npackage ") {
        let beside = shell::files(whole.parent().unwrap_or(top))?.into_iter();
        javac.args(beside.filter(|it| has_ending(it, &["java"])));
    }
    complaint(javac.arg("-d").arg(built.path()).arg(file), top)
}

fn complaint(command: &mut Command, top: &Path) -> Complaint {
    let output = command.current_dir(top).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said).into_owned();
    Ok((!output.status.success()).then_some(said))
}

#[test]
fn a_neighbour_s_types_do_not_count_but_whatever_stops_tsc_does() {
    let about = |said: &str| errors_about("src/a.js".as_ref(), said);
    let own = "src/a.js(1,1): error TS2531: null\n  and more\n";
    let other = "src/b.js(1,1): error TS18047: null\n  and more\n";
    assert_eq!(about(other), None);
    assert_eq!(about(&[other, own, other].concat()).as_deref(), Some(own));
    for stop in ["src/b.js(1,1): error TS1005: ';'\n", "Out of memory\n", ""] {
        assert_eq!(about(stop).as_deref(), Some(stop));
    }
}

//! Holds what is particular to a language to its folder in `src/language`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

const FOLDERS: &str = "src/language";
/// The list of languages is one of them.
const MOST_FILES_ELSEWHERE: usize = 3;
/// The other folders there hold what several languages share.
const SIGN_OF_A_LANGUAGE: &str = "impl Language for ";

pub fn check() -> Result<()> {
    let mut sources = Vec::new();
    for entry in WalkDir::new("src").sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "rs") {
            sources.push((words_in(&path, &fs::read_to_string(&path)?), path));
        }
    }
    for entry in fs::read_dir(FOLDERS)? {
        let folder = entry?.path();
        let top = fs::read_to_string(folder.join("mod.rs")).unwrap_or_default();
        if top.contains(SIGN_OF_A_LANGUAGE) {
            let naming = files_naming(&folder, &sources);
            ensure!(
                naming.len() <= MOST_FILES_ELSEWHERE,
                "at most {MOST_FILES_ELSEWHERE} files outside {} may name its \
                 language, but these do: {naming:?}. Ask the trait `Language`",
                folder.display()
            );
        }
    }
    Ok(())
}

fn files_naming<'a>(
    folder: &Path,
    sources: &'a [(BTreeSet<String>, PathBuf)],
) -> Vec<&'a PathBuf> {
    let own = folder.file_name().unwrap_or_default().to_string_lossy();
    let names = match &*own {
        "c" => vec!["c::", "cpp", "g++", "gcc", "c++"],
        "commands" => vec!["commands::", "owncommands"],
        "java" => vec!["java", "javac", "jdk", "jvm"],
        "python" => vec!["python", "python3", "py", "pythonpath"],
        other => vec![other],
    };
    let elsewhere = sources.iter().filter(|(words, path)| {
        !path.starts_with(folder)
            && names.iter().any(|name| words.contains(*name))
    });
    elsewhere.map(|(_, path)| path).collect()
}

/// In lower case, with those in strings, but not in comments or tests. A word
/// that starts a path is there with its `::` too.
fn words_in(path: &Path, text: &str) -> BTreeSet<String> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut words = BTreeSet::new();
    if name.ends_with("tests") || name == "properties" {
        return words;
    }
    let is_of_word = |letter: char| letter.is_alphanumeric() || letter == '+';
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if line == "#[test]" || line == "#[cfg(test)]" {
            let is_end = |line: &&str| {
                *line == "}" || !line.starts_with(' ') && line.ends_with(';')
            };
            lines.find(is_end);
        } else if !line.trim_start().starts_with("//") {
            let line = line.to_lowercase();
            for word in line.split(|letter| !is_of_word(letter)) {
                words.insert(word.to_owned());
            }
            for before in line.split("::").take(line.matches("::").count()) {
                let word = before.rsplit(|letter| !is_of_word(letter)).next();
                words.extend(word.map(|word| format!("{word}::")));
            }
        }
    }
    words
}

#[test]
fn a_language_is_named_by_code_and_strings_but_not_by_comments_or_tests() {
    let names = |folder: &str, path: &str, text: &str| {
        let sources = [(words_in(path.as_ref(), text), PathBuf::from(path))];
        !files_naming(&Path::new(FOLDERS).join(folder), &sources).is_empty()
    };
    for (folder, text) in [
        ("java", "use crate::language::java::Jdk;"),
        ("java", "const JAVA_EXITS: u8 = 0;"),
        ("java", "#[cfg(test)]\nmod tests;\nfn f() { \"javac\" }"),
        ("python", "let is_it = ending == \"py\";"),
        ("c", "use crate::language::c::Main;"),
        ("kotlin", "let language = &Kotlin;"),
    ] {
        assert!(names(folder, "src/grade/a.rs", text), "{text}");
        assert!(!names(folder, "src/grade/tests.rs", text), "{text}");
        assert!(!names(folder, &format!("{FOLDERS}/{folder}/a.rs"), text));
    }
    for (folder, text) in [
        ("java", "    /// As Java does."),
        ("java", "let kind = \"text/javascript\";"),
        ("java", "#[test]\nfn f() {\n    g(\"A.java\");\n}"),
        ("c", "let (a, b, c) = abc::letters();"),
    ] {
        assert!(!names(folder, "src/grade/a.rs", text), "{text}");
    }
}

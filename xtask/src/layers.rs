//! Holds the imports in `src` to one direction.

use std::path::Path;

/// A layer may import only those before it.
const LAYERS: [&str; 18] = [
    "support",
    "dialogue",
    "games",
    "process",
    "upload",
    "language",
    "assignment",
    "solution",
    "reference",
    "check",
    "similarity",
    "grade",
    "class",
    "report",
    "export",
    "play",
    "web",
    "cli",
];

/// What is wrong with a Rust file, given its path from `src`.
pub fn offences(path: &Path, text: &str) -> Vec<String> {
    let parts: Vec<_> =
        path.iter().map(|part| part.to_string_lossy()).collect();
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let Some(own) = rank(&parts[0]) else {
        return match &*parts[0] {
            "lib.rs" | "bin" => Vec::new(),
            _ => vec!["1: it is in no layer".to_owned()],
        };
    };
    // So many steps up reach the top of the crate, as `crate` does.
    let depth = parts.len() - usize::from(path.ends_with("mod.rs"));
    let tops = ["crate::".to_owned(), "super::".repeat(depth)];
    let mut found = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.split("//").next().unwrap_or_default();
        for rest in tops.iter().flat_map(|top| code.split(top).skip(1)) {
            let name = rest
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap_or_default();
            if rank(name).is_none_or(|other| other > own) {
                found.push(format!(
                    "{number}: `{}` may import only the layers before it, \
                     each by its name: `{}`",
                    LAYERS[own],
                    code.trim()
                ));
            }
        }
    }
    found
}

#[test]
fn an_import_that_points_the_wrong_way_is_found() {
    let count = |path: &str, text| offences(Path::new(path), text).len();
    assert_eq!(count("grade/a.rs", "use crate::check::Case;"), 0);
    assert_eq!(count("grade/a.rs", "use super::b; // crate::cli"), 0);
    assert_eq!(count("grade/runs/a.rs", "use super::super::b;"), 0);
    for wrong in [
        "use crate::class::Shard;",
        "let page = crate::report::page();",
        "use crate::{check, cli};",
        "use crate::run_gridjudge;",
        "use super::super::cli;",
    ] {
        assert_eq!(count("grade/a.rs", wrong), 1, "{wrong}");
    }
    assert_eq!(count("grade/mod.rs", "use super::cli;"), 1);
    assert_eq!((count("loose.rs", ""), count("lib.rs", "")), (1, 0));
}

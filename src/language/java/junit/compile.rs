//! Compiles a file of tests with a solution that may lack some of its methods.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::language::error::Result;
use crate::language::java::GRAMMAR;
use crate::language::java::jdk::Jdk;
use crate::support::files::write_file;
use crate::support::scratch::ScratchError;
use crate::upload::SourceFile;

/// javac tells of some errors only once the others are gone.
const MOST_ROUNDS: usize = 4;
const PROBLEM: &str = "the test does not compile with this solution";

/// A method that does not compile is made to fail, so that the other tests
/// still count. Returns why none can be run, or nothing.
pub fn compile(
    jdk: &Jdk,
    file: &SourceFile,
    libraries: &[PathBuf],
    folder: &Path,
) -> Result<String> {
    let mut file = file.clone();
    for _ in 0..MOST_ROUNDS {
        write_file(folder, &file.path, file.text.as_bytes())
            .map_err(ScratchError)?;
        let step = jdk.compile(folder, &[&file.path], libraries)?;
        if step.is_ok {
            return Ok(String::new());
        }
        let errors = errors_in(&step.log);
        match with_failing_methods(&file, &errors) {
            Some(text) => file.text = text,
            None => {
                return Ok(format!(
                    "{PROBLEM}: {}",
                    errors.values().next().map_or("", |it| it)
                ));
            }
        }
    }
    Ok(PROBLEM.into())
}

/// By line, each with the name that is missing.
fn errors_in(log: &str) -> BTreeMap<usize, String> {
    let lines = log.lines().collect_vec();
    let error = |lines: &[&str]| {
        let (place, text) = lines[0].split_once(": error: ")?;
        let symbol =
            lines.iter().find_map(|it| it.trim().strip_prefix("symbol:"));
        let text = [text].into_iter().chain(symbol.map(str::trim)).join(": ");
        Some((place.rsplit(':').next()?.parse().ok()?, text))
    };
    lines
        .chunk_by(|_, next| next.starts_with(' '))
        .filter_map(error)
        .rev()
        .collect()
}

/// Every line stays where it was. `None` if no error is in a method.
fn with_failing_methods(
    file: &SourceFile,
    errors: &BTreeMap<usize, String>,
) -> Option<String> {
    let (parsed, mut text) = (GRAMMAR.parse(file), file.text.clone());
    let methods = parsed.root().descendants().into_iter().filter(|it| {
        it.is("method_declaration") && it.enclosing("block").is_none()
    });
    for body in methods
        .filter_map(|it| it.field("body"))
        .collect_vec()
        .into_iter()
        .rev()
    {
        if let Some((_, error)) =
            errors.range(body.line()..=body.last_line()).next()
        {
            let (error, lines) = (
                error.replace(['"', '\\'], "'"),
                "\n".repeat(body.last_line() - body.line()),
            );
            text.replace_range(
                body.range(),
                &format!(
                    "{{ throw new \
                AssertionError(\"{PROBLEM}: {error}\"); {lines}}}"
                ),
            );
        }
    }
    (text != file.text).then_some(text)
}

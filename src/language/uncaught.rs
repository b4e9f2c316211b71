//! An exception that has ended a program.

use super::LANGUAGES;
use crate::support::text::{escape_line, shorten};

const LONGEST_TEXT: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncaught {
    /// Without its package, such as `ValueError`.
    pub name: String,
    /// The name, and what the exception says.
    pub text: String,
    /// The innermost file and line that is not a library's.
    pub place: Option<(String, usize)>,
}

impl Uncaught {
    /// Only believe this of a program that has ended with a failure. A
    /// teacher's own commands may start a program in any language.
    pub fn read(stderr: &[u8]) -> Option<Uncaught> {
        let stderr = String::from_utf8_lossy(stderr);
        LANGUAGES.iter().find_map(|language| language.uncaught_error(&stderr))
    }

    /// `heading` is the line that names it.
    pub(super) fn new(
        heading: &str,
        place: Option<(&str, usize)>,
    ) -> Option<Uncaught> {
        let full = heading.split([':', ' ']).next()?;
        let name = full.rsplit('.').next().filter(|name| !name.is_empty())?;
        let shown = |text: &str| shorten(&escape_line(text), LONGEST_TEXT);
        Some(Uncaught {
            name: shown(name),
            text: shown(&heading[full.len() - name.len()..]),
            place: place.map(|(file, line)| (shown(file), line)),
        })
    }
}

#[test]
fn an_exception_has_its_name_and_the_innermost_line_of_the_program() {
    let read = |text: &str| {
        let Uncaught { name, text, place } = Uncaught::read(text.as_bytes())?;
        let (file, line) = place?;
        Some(format!("{name}|{text}|{file}:{line}"))
    };
    let python = "Name? Traceback (most recent call last):\n  File \
        \"./main.py\", line 9, in <module>\n    f()\n  File \"lib/a.py\", line \
        2, in f\n    json.loads(x)\n  File \"/usr/lib/python3.11/json/x.py\", \
        line 346, in loads\njson.decoder.JSONDecodeError: Expecting a.b\n";
    assert_eq!(
        read(python).unwrap(),
        "JSONDecodeError|JSONDecodeError: Expecting a.b|lib/a.py:2"
    );
    let java = "Exception in thread \"main\" java.util.InputMismatchException\n\
        \tat java.base/java.util.Scanner.throwFor(Scanner.java:939)\n\
        \tat shop.Till.read(Till.java:14)\n\tat shop.Main.main(Main.java:5)\n";
    assert_eq!(
        read(java).unwrap(),
        "InputMismatchException|InputMismatchException|Till.java:14"
    );
    assert_eq!(Uncaught::read(b"usage: sum A B\n"), None);
}

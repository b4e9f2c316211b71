//! Reads what Python and Java print when an exception ends a program.

use crate::support::text::{escape_line, shorten};

const PYTHON: &str = "Traceback (most recent call last):";
const JAVA: &str = "Exception in thread \"";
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
    /// Only believe this of a program that has ended with a failure.
    pub fn read(stderr: &[u8]) -> Option<Uncaught> {
        let stderr = String::from_utf8_lossy(stderr);
        python(&stderr).or_else(|| java(&stderr))
    }

    fn new(heading: &str, place: Option<(&str, usize)>) -> Option<Uncaught> {
        let full = heading.split([':', ' ']).next()?;
        let name = full.rsplit('.').next().filter(|it| !it.is_empty())?;
        let shown = |it: &str| shorten(&escape_line(it), LONGEST_TEXT);
        Some(Uncaught {
            name: shown(name),
            text: shown(&heading[full.len() - name.len()..]),
            place: place.map(|(file, line)| (shown(file), line)),
        })
    }
}

fn python(stderr: &str) -> Option<Uncaught> {
    let (_, traceback) = stderr.rsplit_once(PYTHON)?;
    let mut lines = traceback.lines().skip(1);
    let frames = lines.clone().take_while(|line| line.starts_with(' '));
    let own = frames.filter_map(|line| {
        let frame = line.trim_start().strip_prefix("File \"")?;
        let (file, rest) = frame.split_once("\", line ")?;
        let is_library = file.starts_with('<') || file.contains("/lib/python");
        let number = rest.split(',').next()?.parse().ok()?;
        (!is_library).then_some((file.trim_start_matches("./"), number))
    });
    let place = own.last();
    Uncaught::new(lines.find(|line| !line.starts_with(' '))?, place)
}

fn java(stderr: &str) -> Option<Uncaught> {
    let (_, rest) = stderr.split_once(JAVA)?;
    let (_, trace) = rest.split_once("\" ")?;
    let place = trace.lines().find_map(|line| {
        let frame = line.trim_start().strip_prefix("at ")?;
        let (method, place) = frame.strip_suffix(')')?.split_once('(')?;
        let (file, number) = place.split_once(':')?;
        // The JDK's own classes are in named modules.
        (!method.contains('/')).then_some((file, number.parse().ok()?))
    });
    Uncaught::new(trace.lines().next()?, place)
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

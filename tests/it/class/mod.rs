//! `gridjudge class`, mostly on an assignment that builds in an instant.

mod causes;
mod current;
mod dependable;
mod downloads;
mod forms;
mod gradebooks;
mod hints;
mod marking;
mod marks;
mod moodle;
mod other_platforms;
mod out;
mod pages;
mod returns;
mod roster;
mod rulings;
mod sheets;
mod similarity;
mod spreadsheets;
mod truthful;

use std::collections::BTreeMap;

use assert_cmd::assert::Assert;

use crate::support::Folder;

/// 10, 6 and 0 points.
const GOOD: &str = "#include <stdio.h>\nint main() { puts(\"Hello\"); }\n";
const WRONG: &str = "#include <stdio.h>\nint main() { puts(\"Helo\"); }\n";
const BROKEN: &str = "int main() {\n";

const ASSIGNMENT: &str = r#"format = 1
name = "hello"
submission.files = ["hello.cpp"]
[rubric]
points = 10
late.time_zone = "UTC"
criteria = [
    { id = "builds", gate = true },
    { id = "transcripts", deduction = 4 },
    { id = "late", deduction = 1, up_to = 10 },
]
"#;

type Row = BTreeMap<String, String>;

/// A teacher's folder, with the assignment in `hello`.
fn desk() -> Folder {
    Folder::new().with("hello/assignment.toml", ASSIGNMENT).with(
        "hello/transcripts/a.txt",
        "# gridjudge transcript, format 1\nHello\n",
    )
}

fn with_criterion(desk: Folder, criterion: &str) -> Folder {
    desk.edited("hello/assignment.toml", "},\n]", &format!("}},\n{criterion}]"))
}

impl Folder {
    fn with_all(self, prefix: &str, files: &[(&str, &str)]) -> Folder {
        files.iter().fold(self, |it, (name, text)| {
            it.with(&format!("{prefix}{name}"), text)
        })
    }

    fn class(&self, rest: &str) -> Assert {
        self.command(&format!("class hello --out out {rest}")).assert()
    }

    /// Publishes `out` again.
    fn merge(&self, rest: &str) -> Assert {
        self.command(format!("merge --out out out {rest}").trim()).assert()
    }

    fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.at(name))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect()
    }

    /// Each entry of a zip, with its text.
    fn unzipped(&self, name: &str) -> BTreeMap<String, String> {
        let file = std::fs::File::open(self.at(name)).unwrap();
        let mut zip = zip::ZipArchive::new(file).unwrap();
        let count = zip.len();
        let entry = |at| {
            let entry = zip.by_index(at).unwrap();
            let name = entry.name().unwrap().to_string();
            (name, std::io::read_to_string(entry).unwrap())
        };
        (0..count).map(entry).collect()
    }

    fn row(&self, id: &str) -> Row {
        self.rows("out/grades.csv")
            .into_iter()
            .find(|it| it["id"] == id)
            .unwrap()
    }

    /// `id=points` for each student, with the status unless it is `final`.
    fn grades(&self) -> String {
        let brief = |it: Row| {
            format!("{}={} {}", it["id"], it["points"], it["status"])
                .replace(" final", "")
        };
        self.rows("out/grades.csv")
            .into_iter()
            .map(brief)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

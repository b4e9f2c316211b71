//! `gridjudge mark`.

mod changes;
mod disputed;
mod disputes_in_chromium;
mod editing_in_chromium;
mod in_chromium;
mod names;
mod opinions;
mod sharing;
mod spreadsheet;
mod stored;

use serde_json::{Value, json};

use super::{GOOD, desk, with_criterion};
use crate::server::Server;
use crate::support::Folder;

const UNTIDY: &str = "#include <stdio.h>\n// TODO: <b>greet</b>, Example Ada\n\
    int main() {\n    puts(\"Helo\");\n}\n";

/// Graded in `out`. Ada and Bo have one mistake, and each student has two
/// criteria that await a person.
fn graded() -> Folder {
    let criteria =
        "{ id = 'design', up_to = 3 }, { id = 'readability', up_to = 2 }";
    let desk = with_criterion(desk(), criteria).with_all(
        "up/",
        &[
            ("ada_41_91_hello.cpp", UNTIDY),
            ("bo_42_92_hello.cpp", &format!("\n{UNTIDY}")),
            ("cy_43_93_hello.cpp", GOOD),
        ],
    );
    let gradebook = "Student,ID,Section,hello (7)\nPoints Possible,,,10\n\
        Example Ada,41,A,\nExample Bo,42,A,\nExample Cy,43,A,\n";
    let desk = desk.with("book.csv", gradebook);
    desk.class("up --gradebook book.csv").success();
    desk
}

/// One marker has made the first change in `out`, and another the second in
/// `copy`. Both have given Ada's criteria full marks, unless that is the
/// change.
fn marked_twice(changes: [Value; 2]) -> Folder {
    let desk = graded();
    desk.shell("cp -r out copy").assert().success();
    for (line, change) in ["out --as One", "copy --as Two"].iter().zip(changes)
    {
        let server = desk.serve(line);
        server.change(mark(0, "readability", "0", ""));
        if change["do"] != "mark" {
            server.change(mark(0, "design", "0", ""));
        }
        server.change(change);
    }
    desk
}

impl Folder {
    fn serve(&self, rest: &str) -> Server {
        Server::start(self, &format!("mark {rest}"))
    }
}

impl Server {
    /// Returns the token for the next change.
    #[track_caller]
    fn change(&self, change: Value) -> Value {
        let (status, mut answer) = self.post("change", &change);
        assert_eq!(status, 200, "{answer}");
        answer["seen"].take()
    }

    fn publish(&self) {
        let action = json!({ "do": "return", "with_provisional": false });
        assert_eq!(self.post("action", &action), (200, json!({})));
    }

    /// What follows the first `start` in a page, up to the next quote.
    fn find(&self, path: &str, start: &str) -> String {
        let page = self.page(path);
        let rest = page.split_once(start).expect(start).1;
        rest.split('"').next().unwrap().to_owned()
    }
}

/// For a criterion that the page showed as unmarked.
fn mark(record: usize, criterion: &str, points: &str, comment: &str) -> Value {
    json!({
        "do": "mark", "record": record, "criterion": criterion,
        "deduction": points, "comment": comment, "seen": "",
    })
}

/// A saved comment on Ada's call of `puts`, which costs a point of `design`.
fn comment(text: &str) -> Value {
    json!({
        "do": "add-comment", "record": 0, "file": 0, "line": 4, "last_line": 4,
        "criterion": "design", "text": text, "cost": "1", "is_saved": true,
    })
}

fn with(mut change: Value, field: &str, value: impl Into<Value>) -> Value {
    change[field] = value.into();
    change
}

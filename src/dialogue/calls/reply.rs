//! What a driver says on standard output, between what the calls print. Each
//! record is U+001E, a sign, fields with tabs between them, and a line end.
//!
//! | Record | Says |
//! | --- | --- |
//! | `>` and `.` | A statement starts, and is over. |
//! | `( NAME VALUE` and `) NAME VALUE` | An argument before, and after. |
//! | `= VALUE` | The result. |
//! | `! KINDS TEXT FILE LINE` | An exception. |
//! | `m NAME SIGNATURE…` | Nothing fits the call. |
//! | `< LINES` and `?` | It has read so much, and has wanted more. |
//! | `x TEXT` | The test itself is wrong. |

use std::collections::HashMap;

use super::{Answer, Change, End, Raised, Value};

const MARK: char = '\x1e';

#[derive(Default)]
pub struct Reply {
    /// One for each statement that was started.
    pub answers: Vec<Answer>,
    /// Why the driver could not make sense of the test.
    pub complaint: Option<String>,
}

impl Reply {
    /// What is printed outside the statements is passed over.
    pub fn read(stdout: &[u8]) -> Reply {
        let text = String::from_utf8_lossy(stdout).replace("\r\n", "\n");
        let (mut reply, mut open) = (Reply::default(), None::<Answer>);
        let mut before = HashMap::new();
        for piece in text.split(MARK).skip(1) {
            let (record, printed) = piece.split_once('\n').unwrap_or(("", ""));
            let fields = Vec::from_iter(record.split('\t'));
            match (&fields[..], &mut open) {
                ([">"], _) => open = Some(Answer::default()),
                (["."], _) => reply.answers.extend(open.take()),
                (["x", text], _) => reply.complaint = Some((*text).into()),
                (&["(", name, value], _) => _ = before.insert(name, value),
                (&[")", name, value], Some(answer)) => {
                    let old = before.remove(name).unwrap_or(value);
                    answer.changes.extend(change(name, old, value));
                }
                (fields, Some(answer)) => add(answer, fields),
                (_, None) => {}
            }
            open.iter_mut().for_each(|answer| answer.printed += printed);
        }
        let unfinished = |answer| Answer { end: End::Unfinished, ..answer };
        reply.answers.extend(open.map(unfinished));
        reply
    }
}

fn change(of: &str, before: &str, after: &str) -> Option<Change> {
    let [before, after] = [before, after].map(Value::parse);
    (before != after).then(|| Change {
        of: of.into(),
        before: Some(before),
        after,
    })
}

fn add(answer: &mut Answer, fields: &[&str]) {
    let owned = |text: &str| text.to_owned();
    match *fields {
        ["=", value] => answer.end = End::Returns(Value::parse(value)),
        ["!", kinds, text, file, line] => {
            answer.end = End::Raises(Raised {
                kinds: kinds.split(',').map(owned).collect(),
                text: text.into(),
                place: line.parse().ok().map(|line| (file.into(), line)),
            });
        }
        ["m", name, ref found @ ..] => {
            let found = found.iter().copied().map(owned).collect();
            answer.end = End::Lacks { name: name.into(), found };
        }
        ["<", lines] => answer.lines_read = lines.parse().unwrap_or(0),
        ["?"] => answer.runs_out = true,
        // The program has printed the mark itself.
        _ => answer.printed += &format!("{MARK}{}\n", fields.join("\t")),
    }
}

//! TAP version 13, with a line for each test or criterion.

use super::messages::Caption;
use super::test_list::{Outcome, tests_of};
use super::{Report, criteria};

pub fn render(report: &Report) -> String {
    let mut tap = "TAP version 13\n".to_owned();
    if let Some(error) = &report.error {
        return tap + &format!("Bail out! {}\n", error.replace('\n', " "));
    }
    let tests = tests_of(report);
    tap += &format!("1..{}\n", tests.len());
    for (number, test) in (1..).zip(tests) {
        // A `#` would start a directive, and `# TODO` excuses a failure.
        let name = test.name.replace('#', "");
        tap += &match test.outcome {
            Outcome::Passed => format!("ok {number} - {name}\n"),
            Outcome::Undecided => {
                format!("ok {number} - {name} # SKIP not decided\n")
            }
            Outcome::Failed { details, .. } => {
                format!("not ok {number} - {name}\n{}", comment(&details))
            }
        };
    }
    let (words, notes) = (&report.words, &report.all_notes());
    let label = words.say(Caption::NoteWord);
    let note = |note: &String| comment(&format!("{label} {note}"));
    tap.extend(words.all(notes).iter().map(note));
    tap.extend(
        report.grade.iter().map(|it| comment(&criteria::score(it, words))),
    );
    tap
}

fn comment(text: &str) -> String {
    text.lines()
        .map(|line| format!("# {line}").trim_end().to_owned() + "\n")
        .collect()
}

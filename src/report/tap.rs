//! TAP version 13, with a test for each game or criterion.

use super::messages::Caption;
use super::{Report, criteria};

pub fn render(report: &Report) -> String {
    let mut tap = "TAP version 13\n".to_owned();
    if let Some(error) = &report.error {
        return tap + &format!("Bail out! {}\n", error.replace('\n', " "));
    }
    let tests = report.tests();
    tap += &format!("1..{}\n", tests.len());
    for (number, test) in (1..).zip(tests) {
        let status = if test.failure.is_some() { "not ok" } else { "ok" };
        // A `#` would start a directive, and `# TODO` excuses a failure.
        let name = test.name.replace('#', "");
        let skip = if test.is_undecided { " # SKIP not decided" } else { "" };
        tap += &format!("{status} {number} - {name}{skip}\n");
        tap.extend(test.failure.map(|it| comment(&it.details)));
    }
    let (words, notes) = (&report.words, &report.judgement.notes);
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

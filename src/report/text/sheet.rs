//! The report on a sheet. It ends with a line for each exercise, which is what
//! stays on the screen.

use anstyle::Style;

use super::{SHOWN_IN_FULL, findings, notes, summary, verdict};
use crate::report::exercises::ExerciseState;
use crate::report::messages::Caption;
use crate::report::style::{BAD, FAINT, GOOD, NOTE, STRONG, paint, paragraph};
use crate::report::{Report, Verdict, finding, grade};
use crate::support::text::escape_line;

pub fn render(report: &Report) -> String {
    let each = report.of_each_exercise();
    match &report.grade {
        Some(whole) => {
            let rest = report.of_the_rest();
            let details = each.iter().chain([&rest]).filter(|it| it.has_news());
            let start = format!(
                "{}\n{}",
                verdict(report),
                grade::mend_first(whole, &report.words)
            );
            start
                + &String::from_iter(details.map(graded))
                + &scores(&each)
                + &verdict(report)
        }
        None => {
            let total =
                if each.len() > 1 { total(report) } else { String::new() };
            to_mend(&each) + &notes(report) + &states(&each) + &total
        }
    }
}

fn graded(part: &Report) -> String {
    let marks = part.grade.iter().map(|it| grade::marks(it, &part.words));
    let notes = notes(part);
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!(
        "{}\n{}{}{notes}{gap}",
        paint(STRONG, &part.assignment),
        String::from_iter(marks),
        findings(part)
    )
}

fn scores(each: &[Report]) -> String {
    let line = |part: &Report| {
        format!(
            "  {}  {}\n",
            padded(part, each),
            part.outcome(&part.words).unwrap_or_default()
        )
    };
    each.iter().map(line).collect()
}

/// The first thing to mend in each exercise, or all of them if it is the only
/// one.
fn to_mend(each: &[Report]) -> String {
    let failed = each.iter().filter(|part| state(part) == ExerciseState::Fail);
    let first = |(index, part): (usize, &Report)| {
        let (exercise, found) = part.findings().next()?;
        let name = &part.assignment;
        let mut text = paint(
            STRONG,
            part.words.say(Caption::MendFirstIn { exercise: name }),
        ) + "\n";
        text += &match index < SHOWN_IN_FULL {
            true => finding::render(exercise, found, part),
            false => finding::render_briefly(exercise, found, part),
        };
        if let more @ 1.. = part.findings().count() - 1 {
            let exercise = &shlex::try_quote(name).ok()?;
            let hint =
                part.words.say(Caption::MoreInExercise { more, exercise });
            text += &paragraph("  ", Style::new(), &hint, FAINT);
        }
        Some(text + "\n")
    };
    match each {
        [only] if state(only) == ExerciseState::Fail => findings(only),
        _ => failed.enumerate().filter_map(first).collect(),
    }
}

fn states(each: &[Report]) -> String {
    let words = each.iter().map(|part| word(part).0.chars().count());
    let width = words.max().unwrap_or(0);
    let line = |part: &Report| {
        let (word, style) = word(part);
        let said = match (state(part), part.findings().next()) {
            (ExerciseState::Error, _) => part.words.say(Caption::WasNotJudged),
            (
                ExerciseState::Missing | ExerciseState::Unclear,
                Some((_, why)),
            ) => part.words.of(&why.summary),
            _ => part.words.say(summary(part)),
        };
        let label = format!("{word:width$} {}  ", padded(part, each));
        paragraph(&label, style, &said, Style::new())
    };
    each.iter().map(line).collect()
}

fn word(part: &Report) -> (String, Style) {
    let (word, style) = match state(part) {
        ExerciseState::Pass => (Caption::PassWord, GOOD),
        ExerciseState::Fail => (Caption::FailWord, BAD),
        ExerciseState::Missing => (Caption::MissingWord, NOTE),
        ExerciseState::Unclear => (Caption::UnclearWord, NOTE),
        ExerciseState::Error => (Caption::ErrorWord, NOTE),
    };
    (part.words.say(word), style)
}

fn total(report: &Report) -> String {
    let (words, all) = (&report.words, report.exercises.iter());
    let word = match report.verdict() {
        Verdict::Pass => paint(GOOD, words.say(Caption::PassWord)),
        Verdict::Fail => paint(BAD, words.say(Caption::FailWord)),
        Verdict::Error => paint(NOTE, words.say(Caption::ErrorWord)),
    };
    let passed = all.filter(|it| it.state() == ExerciseState::Pass).count();
    let rest = words.say(Caption::ExercisesPass {
        passed,
        exercises: report.exercises.len(),
    });
    format!("\n{word} {}: {rest}\n", escape_line(&report.assignment))
}

fn state(part: &Report) -> ExerciseState {
    part.exercises[0].state()
}

fn padded(part: &Report, each: &[Report]) -> String {
    let width = each.iter().map(|it| it.assignment.chars().count()).max();
    format!("{:1$}", part.assignment, width.unwrap_or(0))
}

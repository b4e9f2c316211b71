//! A student's feedback as plain text, for a platform that cannot show a page.

use super::criteria::{self, ToldComment};
use super::grade::INDENT;
use super::messages::Caption;
use super::style::without_colours;
use super::{Report, Words, grade, text};
use crate::grade::{Grade, Mark, Status};
use crate::solution::shares::Presence;
use crate::support::text::{escape_line, printable};

impl Report {
    pub fn letter(&self) -> String {
        let (words, assignment) = (&self.words, &self.assignment);
        let mut head = words.say(Caption::FeedbackOn { assignment });
        if let Some(grade) = &self.grade {
            head += &format!(": {}", criteria::score(grade, words));
        }
        let remarks = self.student.iter().flat_map(|it| &it.remarks);
        let mut parts = vec![head + "\n"];
        parts.extend(remarks.map(|remark| printable(remark) + "\n"));
        match self.is_of_a_sheet() {
            true => parts.extend(of_sheet(self)),
            false => parts.extend(of_exercise(self)),
        }
        without_colours(parts.join("\n").trim_end()) + "\n"
    }

    /// The letter, for a platform that puts it in its own page as it is.
    pub fn letter_in_html(&self) -> String {
        format!("<pre>{}</pre>", minijinja::HtmlEscape(&self.letter()))
    }
}

fn of_sheet(report: &Report) -> Vec<String> {
    let (each, words) = (report.of_each_exercise(), &report.words);
    let line = |part: &Report| {
        format!(
            "{}: {}\n",
            part.assignment,
            part.outcome(words).unwrap_or_default()
        )
    };
    let mut parts = vec![each.iter().map(line).collect()];
    let rest = report.of_the_rest();
    // The list has said all that there is to say of a missing one.
    let is_only_missing = |part: &Report| {
        part.exercises.iter().any(|it| it.presence == Presence::Missing)
            && part
                .grade
                .iter()
                .flat_map(|it| &it.marks)
                .all(|it| it.comment.is_none())
    };
    for part in each
        .iter()
        .chain([&rest])
        .filter(|it| it.has_news() && !is_only_missing(it))
    {
        let name = &part.assignment;
        parts.push(format!("{name}\n{}\n", "=".repeat(name.chars().count())));
        parts.extend(of_exercise(part).into_iter().filter(|it| !it.is_empty()));
    }
    parts
}

fn of_exercise(report: &Report) -> Vec<String> {
    let words = &report.words;
    let mut parts =
        Vec::from_iter(report.grade.iter().flat_map(|it| of_grade(it, words)));
    parts.extend(section(
        Caption::WhatGoesWrong,
        text::findings(report),
        words,
    ));
    parts.push(text::notes(report));
    parts
}

fn of_grade(grade: &Grade, words: &Words) -> Vec<String> {
    let mut marks = criteria::to_mend(grade);
    let is_left = |mark: &&Mark| marks.iter().all(|it| it.id != mark.id);
    let commented = grade.marks.iter().filter(|it| it.comment.is_some());
    marks.extend(commented.filter(is_left).collect::<Vec<_>>());
    let marks = marks.into_iter().map(|it| mark(it, words)).collect();
    let comments = criteria::line_comments(grade, words);
    let comments: Vec<String> = comments.iter().map(line_comment).collect();
    let awaited = grade.marks.iter().filter(|mark| mark.is_awaited);
    let awaited: Vec<_> =
        awaited.map(|it| words.title(&it.id, &it.title)).collect();
    let awaited = (!awaited.is_empty()).then(|| {
        words.say(Caption::AwaitsPerson { titles: &awaited.join("; ") }) + "\n"
    });
    let sections = [
        section(Caption::WherePointsWent, marks, words),
        awaited,
        section(Caption::CommentsOnCode, comments.join("\n"), words),
    ];
    sections.into_iter().flatten().collect()
}

fn section(heading: Caption, body: String, words: &Words) -> Option<String> {
    let heading = words.say(heading);
    let rule = "-".repeat(heading.chars().count());
    (!body.is_empty()).then(|| format!("{heading}\n{rule}\n{body}"))
}

fn mark(mark: &Mark, words: &Words) -> String {
    let mut text = escape_line(criteria::heading(mark, words));
    text.extend(criteria::cost(mark, words).map(|cost| format!(" ({cost})")));
    text.push('\n');
    text.extend(mark.comment.as_deref().map(indented));
    let evidence = mark.evidence.iter().filter(|_| mark.status == Status::Fail);
    text.extend(evidence.map(|it| grade::evidence(it, words)));
    text + &grade::explanation(mark, words)
}

fn line_comment(ToldComment { comment, place, price }: &ToldComment) -> String {
    let price = if price.is_empty() { "" } else { &format!(" ({price})") };
    let mut text = format!("{}{price}\n", escape_line(place));
    for (number, line) in (comment.line..).zip(&comment.source) {
        text += &format!("{number:5} | {}\n", printable(line));
    }
    text + &indented(&comment.text)
}

/// A person's words keep their own lines.
fn indented(text: &str) -> String {
    text.lines().map(|it| format!("{INDENT}{}\n", printable(it))).collect()
}

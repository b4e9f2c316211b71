//! Comments that say that work is still to be done.

use super::{Authorship, Code, Evidence, Offence};
use crate::language::Node;
use crate::language::outline::Role;

const MARKERS: [&str; 2] = ["TODO", "FIXME"];
/// Before one of these, it is what the program is about.
const SUBJECTS: [&str; 4] = ["list", "lists", "item", "items"];
const MOST_SHOWN: usize = 5;

pub fn stale(code: &Code, authorship: &Authorship) -> Vec<Evidence> {
    let hint = |comment: Node| {
        let mut lines = (comment.line()..).zip(comment.text().lines());
        lines.find_map(|(line, text)| {
            let word = marker(text)?;
            let message = match authorship.is_own_comment_line(text) {
                true => Offence::StaleTodo { word },
                false if is_done(code, comment, authorship) => {
                    Offence::StaleGivenTodo { word }
                }
                false => return None,
            };
            Some(Evidence::at(Some((&comment.file.path, line)), message))
        })
    };
    code.comments().filter_map(hint).take(MOST_SHOWN).collect()
}

/// In capitals anywhere, or in any case as the first word.
fn marker(line: &str) -> Option<&'static str> {
    let line = line.replace("TO DO", "TODO").replace("TO-DO", "TODO");
    let words = line.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words: Vec<&str> = words.filter(|it| !it.is_empty()).collect();
    MARKERS.into_iter().find(|marker| {
        words.iter().enumerate().any(|(at, word)| {
            let is_marker =
                word == marker || at == 0 && word.eq_ignore_ascii_case(marker);
            let is_subject = |next: &&str| {
                SUBJECTS.contains(next)
                    && line.contains(&format!("{word} {next}"))
            };
            is_marker && !words.get(at + 1).is_some_and(is_subject)
        })
    })
}

/// Whether the student has written in what follows the comment, or else in
/// what it ends a block after.
fn is_done(code: &Code, comment: Node, authorship: &Authorship) -> bool {
    let Some(parent) = comment.parent() else { return false };
    let mut beside = parent.children();
    beside.retain(|node| !node.is_comment());
    let is_heading =
        |node: Node| node.is("identifier") || code.role(node) == Role::Heading;
    // A comment at the end of a line is about that line.
    let about = (beside.iter())
        .find(|node| node.last_line() >= comment.line() && !is_heading(**node));
    let is_in_block = parent.parent().is_some();
    (about.or(beside.last().filter(|_| is_in_block)))
        .is_some_and(|node| authorship.first_own_line(*node).is_some())
}

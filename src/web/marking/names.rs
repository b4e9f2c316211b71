//! Says whose a submission is, or hides that.

use std::borrow::Cow;

use regex::{Regex, RegexBuilder};
use serde::Serialize;

use super::Site;
use crate::report::Report;

/// E-mail addresses and student numbers, which a header comment asks for, and
/// whatever follows its labels.
const PERSONAL: &str = concat!(
    r"[\w.+-]+@[\w-]+\.[\w.-]+|\b[a-z]?\d{6,}\b|",
    r"\b(?<label>(?:author|name|nimi|tekijä|user ?id|käyttäjätunnus)s?\s*:).+",
);
/// Shorter words are too often something else.
const SHORTEST_NAME: usize = 3;

#[derive(Serialize)]
pub struct Who {
    /// From 1.
    pub number: usize,
    pub name: String,
    pub ids: String,
}

/// Covers what would tell whose a submission is, if names are hidden.
pub struct Mask(Option<Regex>);

impl Site {
    pub(super) fn who(&self, at: usize) -> Who {
        let number = at + 1;
        if self.hides_names {
            let name = format!("Submission {number}");
            return Who { number, name, ids: String::new() };
        }
        let students = &self.marking.results.records[at].students;
        let ids: Vec<&str> = students.iter().map(|it| &it.id[..]).collect();
        let names: Vec<&str> = (students.iter())
            .map(|it| if it.name.is_empty() { &it.id } else { &it.name[..] })
            .collect();
        let ids = if ids == names { String::new() } else { ids.join(", ") };
        Who { number, name: names.join(" & "), ids }
    }

    pub(super) fn mask(&self, at: usize) -> Mask {
        let students = &self.marking.results.records[at].students;
        let names = students.iter().flat_map(|it| [&it.id[..], &it.name]);
        Mask(self.hides_names.then(|| pattern(names)).flatten())
    }
}

fn pattern<'a>(names: impl Iterator<Item = &'a str>) -> Option<Regex> {
    let words = names.flat_map(|it| it.split(|it: char| !it.is_alphanumeric()));
    let words = words.filter(|word| word.chars().count() >= SHORTEST_NAME);
    // A longer one may be a part of `anna_aalto.c` or `AnnaAalto`.
    let own = words.map(|word| match word.chars().count() {
        SHORTEST_NAME => format!(r"|\b{}\b", regex::escape(word)),
        _ => format!("|{}", regex::escape(word)),
    });
    let pattern = PERSONAL.to_owned() + &own.collect::<String>();
    RegexBuilder::new(&pattern).case_insensitive(true).build().ok()
}

impl Mask {
    pub fn cover<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.0 {
            Some(pattern) => pattern.replace_all(text, "${label}▒▒▒"),
            None => text.into(),
        }
    }

    pub fn cover_in_place(&self, text: &mut String) {
        *text = self.cover(text).into_owned();
    }

    pub fn cover_report(&self, report: &mut Report) {
        if let Some(student) = &mut report.student {
            (student.id, student.name) = Default::default();
        }
        for mark in report.grade.iter_mut().flat_map(|it| &mut it.marks) {
            let sources =
                mark.evidence.iter_mut().flat_map(|it| &mut it.source);
            let quoted =
                mark.line_comments.iter_mut().flat_map(|it| &mut it.source);
            sources.chain(quoted).for_each(|line| self.cover_in_place(line));
        }
    }
}

#[test]
fn names_numbers_and_addresses_are_covered() {
    let mask = Mask(pattern(["s41", "Esimerkki, Väinö"].into_iter()));
    for (text, covered) in [
        ("// by VÄINÖ (s41), 12 lines", "// by ▒▒▒ (▒▒▒), 12 lines"),
        ("// x.y@example.org H900001", "// ▒▒▒ ▒▒▒"),
        ("väinö_esimerkki1.c", "▒▒▒_▒▒▒1.c"),
        (" * UserID: abcd", " * UserID:▒▒▒"),
    ] {
        assert_eq!(mask.cover(text), covered);
    }
}

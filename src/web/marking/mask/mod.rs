//! Covers whatever would tell whose a submission is. It is given the words of
//! students and markers, and never gridjudge's own.

mod feedback;
mod roster;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::class::results::Record;
use crate::language::highlight::{Highlight, highlights};
use crate::upload::SourceFile;
pub use feedback::Sources;
use roster::Roster;

const COVER: &str = "▒▒▒";

/// In each pattern, the last group that matched is what is covered.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\w.+-]+@[\w-]+\.[\w.-]*\w"));
/// A compiler or a traceback quotes a line with its comment.
static QUOTED_REMARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?://|/\*|# ).*"));
/// What a header comment asks for, which a roster may not have.
static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:\b(?:\w*name|authors?|student|partners?|user|login|",
        r"(?:user|student|net)?_?id|",
        r"(?:student|matriculation) ?(?:number|no\.?|nr\.?|#)|e-?mail|by|",
        r"\w*nimi|tekijät?|\w*tunnus|opiskelija\w*|sähköposti)[ \t]*:|",
        r"@author\b|\b(?:written|made|created) by\b|\bcopyright\b)",
        r"[ \t]*(?:\r?\n[ \t*]*)?([^\s*/][^\r\n]*?)[ \t\r]*(?:\*/|$)|",
        r"\b[a-z]?\d{6,}\b|\b[a-z]?\d{1,4}(?:[ \u{a0}-]\d{3,4}){1,3}\b",
    ))
});

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?im){text}")).expect("the patterns are fixed")
}

/// With no roster, it covers nothing.
pub struct Mask(Option<Roster>);

/// The more a text is like prose, the likelier a word in it is to be a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// `max` and `Long` stay, even if somebody is called that.
    Code,
    /// Output, a file's name or a marker's words, whose numbers matter.
    Text,
    /// A comment in the code, or a commit's message.
    Remark,
}

impl Mask {
    pub fn new(records: &[Record], is_on: bool) -> Mask {
        let students = records.iter().flat_map(|record| &record.students);
        Mask(is_on.then(|| Roster::of(students)))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn text(&self, text: &str) -> String {
        self.cover(text, Kind::Text)
    }

    pub fn remark(&self, text: &str) -> String {
        self.cover(text, Kind::Remark)
    }

    /// Every line keeps its number.
    pub fn file(&self, file: &SourceFile) -> SourceFile {
        let (whole, mut at) = (&file.text, 0);
        let mut text = String::new();
        for (range, kind) in self.parts(file) {
            text += &self.cover(&whole[at..range.start], Kind::Code);
            text += &self.cover(&whole[range.clone()], kind);
            at = range.end;
        }
        text += &self.cover(&whole[at..], Kind::Code);
        SourceFile { path: self.text(&file.path), text, ..file.clone() }
    }

    /// Puts the names back into a marker's words, which a page showed covered.
    /// `None` if it cannot be told which is which.
    pub fn uncover(&self, typed: &str, originals: &[String]) -> Option<String> {
        if !self.is_on() || !typed.contains(COVER) {
            return Some(typed.to_owned());
        }
        let is_it = |original: &&String| self.text(original) == typed.trim();
        let is_unedited = originals.iter().any(|original| is_it(&original));
        let likely = originals.iter().filter(|it| !is_unedited || is_it(it));
        let mut all =
            likely.filter_map(|original| self.with_names(typed, original));
        let first = all.next()?;
        all.all(|other| other == first).then_some(first)
    }

    /// `None` unless it has as many covers as the original has names.
    fn with_names(&self, typed: &str, original: &str) -> Option<String> {
        let mut rest = typed.split(COVER);
        let mut text = rest.next()?.to_owned();
        for name in self.ranges(original, Kind::Text) {
            text.extend([&original[name], rest.next()?]);
        }
        rest.next().is_none().then_some(text)
    }

    /// Those that are not code, in order.
    fn parts(&self, file: &SourceFile) -> Vec<(Range<usize>, Kind)> {
        if !self.is_on() {
            return Vec::new();
        } else if crate::language::of_file(&file.path).grammar().is_none() {
            return vec![(0..file.text.len(), Kind::Remark)];
        }
        let part = |(range, highlight): (Range<usize>, Highlight)| {
            let text = file.text.get(range.clone())?;
            let is_docstring =
                text.ends_with("\"\"\"") || text.ends_with("'''");
            match highlight {
                Highlight::Remark => Some((range, Kind::Remark)),
                Highlight::Literal if is_docstring => {
                    Some((range, Kind::Remark))
                }
                Highlight::Literal => Some((range, Kind::Text)),
                Highlight::Keyword | Highlight::Type => None,
            }
        };
        highlights(file).into_iter().filter_map(part).collect()
    }

    fn cover(&self, text: &str, kind: Kind) -> String {
        let (mut covered, mut at) = (String::new(), 0);
        for range in self.ranges(text, kind) {
            covered.extend([&text[at..range.start], COVER]);
            at = range.end;
        }
        covered + &text[at..]
    }

    /// In order, and never overlapping.
    fn ranges(&self, text: &str, kind: Kind) -> Vec<Range<usize>> {
        let Some(roster) = &self.0 else { return Vec::new() };
        let mut all = roster.wholes_in(text);
        if kind >= Kind::Text {
            all.extend(roster.words_in(text));
            all.extend(matches(&ADDRESS, text));
        }
        let remarks = match kind {
            Kind::Code => Vec::new(),
            Kind::Text => matches(&QUOTED_REMARK, text),
            Kind::Remark => std::iter::once(0..text.len()).collect(),
        };
        for Range { start, end } in remarks {
            let found = matches(&HEADER, &text[start..end]).into_iter();
            all.extend(found.map(|it| start + it.start..start + it.end));
        }
        all.sort_by_key(|range| range.start);
        all.dedup_by(|next, first| {
            let overlaps = next.start <= first.end;
            if overlaps {
                first.end = first.end.max(next.end);
            }
            overlaps
        });
        all
    }
}

fn matches(pattern: &Regex, text: &str) -> Vec<Range<usize>> {
    let all = pattern.captures_iter(text);
    let last = all.filter_map(|groups| groups.iter().flatten().last());
    last.map(|group| group.range()).collect()
}

#[cfg(test)]
mod tests;

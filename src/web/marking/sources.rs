//! One submission's files, highlighted, with what is said of each line.

use std::fmt::Write;

use minijinja::{HtmlEscape, Value, context};

use super::rubric::{Hint, Subject};
use crate::class::marks::Comment;
use crate::class::marks::entry::Item;
use crate::language::highlight::{Highlight, highlights};
use crate::report::pages::value;
use crate::support::text::{printable, shorten};
use crate::upload::SourceFile;

/// Of all files together. The page says what it leaves out.
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 1000;

impl Subject<'_> {
    pub fn sources(&self) -> &[SourceFile] {
        self.site.marking.sources(self.at)
    }

    pub fn files(&self, hints: &[Hint]) -> Vec<Value> {
        let mut room = MOST_LINES;
        let view = |(index, file): (usize, &SourceFile)| {
            let lines = lines(file, room);
            room -= lines.len();
            let left_out =
                file.text.lines().count().saturating_sub(lines.len());
            let parts = self.parts(index, &lines, hints);
            context! { index, path => &file.path, left_out, parts }
        };
        let is_shown = |&(index, _): &(usize, &SourceFile)| {
            let mut own =
                self.shown().flat_map(|(assessed, _)| &assessed.sources);
            self.exercise.is_none()
                || own.any(|file| file.path == self.sources()[index].path)
        };
        self.covered.shown().enumerate().filter(is_shown).map(view).collect()
    }

    /// The comments on files that a later upload no longer has.
    pub fn strays(&self) -> Vec<Value> {
        self.comments_in(None).map(|comment| self.comment(comment)).collect()
    }

    /// Each is some lines, and then what is said of the last of them. The rows
    /// are written here, since a template is slow for thousands of them.
    fn parts(
        &self,
        file: usize,
        lines: &[String],
        hints: &[Hint],
    ) -> Vec<Value> {
        let (mut parts, mut html) = (Vec::new(), String::new());
        let own = Vec::from_iter(self.comments_in(Some(file)));
        for (number, line) in (1..).zip(lines) {
            let is_commented = own.iter().any(|Comment { place, .. }| {
                (place.line..=place.last_line).contains(&number)
            });
            let class = if is_commented { "line commented" } else { "line" };
            let _ = write!(
                html,
                "<div class=\"{class}\" id=\"L{file}-{number}\">\
                 <i>{number}</i><code>{line}</code></div>"
            );
            let is_here = |hint: &&Hint| hint.place == Some((file, number));
            let hints = Vec::from_iter(hints.iter().filter(is_here).map(value));
            let here = own.iter().filter(|comment| {
                comment.place.last_line.min(lines.len()) == number
            });
            let comments = Vec::from_iter(here.map(|own| self.comment(own)));
            if number == lines.len()
                || !hints.is_empty()
                || !comments.is_empty()
            {
                let html = std::mem::take(&mut html);
                parts.push(context! { html, hints, comments });
            }
        }
        parts
    }

    /// One that does not count yet is left out, and shown under its rival.
    fn comments_in(
        &self,
        file: Option<usize>,
    ) -> impl Iterator<Item = &Comment<'_>> {
        let all = self.comments.iter();
        all.filter(move |own| own.counts && self.file_of(own) == file)
    }

    fn file_of(&self, comment: &Comment) -> Option<usize> {
        self.sources().iter().position(|file| file.path == comment.place.file)
    }

    fn comment(&self, comment: &Comment) -> Value {
        let Comment { id, place, rivals, .. } = comment;
        let words = Item::Words(place.words.clone());
        let versions = self.feedback.marks.versions(&words);
        let own = (!rivals.is_empty()).then_some(comment);
        let others =
            self.comments.iter().filter(|other| rivals.contains(&other.id));
        let sides = own.into_iter().chain(others).map(|side| self.side(side));
        context! {
            id,
            file => self.file_of(comment),
            line => place.line,
            last_line => place.last_line,
            words => self.site.words_view(&place.words, &versions),
            sides => Vec::from_iter(sides),
        }
    }

    /// One of several comments that may be about the same thing.
    fn side(&self, Comment { id, words, entry, place, .. }: &Comment) -> Value {
        context! {
            comment => id,
            by => &entry.by,
            cost => value(words.cost),
            criterion => &words.criterion,
            line => place.line,
            last_line => place.last_line,
            text => self.site.mask.text(&words.text),
        }
    }
}

/// Each line as HTML.
fn lines(file: &SourceFile, most: usize) -> Vec<String> {
    let (text, mut at) = (&file.text, 0);
    let mut lines = vec![String::new()];
    let mut add = |piece: &str, highlight| {
        for (index, part) in piece.split('\n').enumerate() {
            lines.extend((index > 0).then(String::new));
            if let Some(line) = lines.last_mut() {
                *line += &span(part, highlight);
            }
        }
    };
    let found = if most > 0 { highlights(file) } else { Vec::new() };
    for (range, highlight) in found {
        let Some((gap, piece)) =
            text.get(at..range.start).zip(text.get(range.clone()))
        else {
            continue;
        };
        add(gap, None);
        add(piece, Some(highlight));
        at = range.end;
    }
    add(&text[at..], None);
    lines.truncate(most.min(text.lines().count()));
    lines
}

fn span(text: &str, highlight: Option<Highlight>) -> String {
    let text = printable(&shorten(text, LONGEST_LINE).replace('\t', "    "));
    let class = match highlight {
        _ if text.is_empty() => return text,
        None => return HtmlEscape(&text).to_string(),
        Some(Highlight::Remark) => "remark",
        Some(Highlight::Literal) => "literal",
        Some(Highlight::Keyword) => "keyword",
        Some(Highlight::Type) => "type",
    };
    format!("<span class={class}>{}</span>", HtmlEscape(&text))
}

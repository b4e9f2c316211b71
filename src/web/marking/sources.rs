//! One submission's files, highlighted, with what is said of each line.

use std::fmt::Write;

use minijinja::HtmlEscape;
use serde::Serialize;

use super::lists::WordsView;
use super::rubric::{Hint, Subject};
use crate::assignment::Points;
use crate::class::marks::Comment;
use crate::class::marks::entry::Item;
use crate::language::highlight::{Highlight, highlights};
use crate::support::text::{printable, shorten};
use crate::upload::SourceFile;

/// Of all files together. The page says what it leaves out.
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 1000;

#[derive(Serialize)]
pub struct FileView {
    path: String,
    parts: Vec<Part>,
    left_out: usize,
}

/// Some lines, and then what is said of the last of them.
#[derive(Serialize)]
struct Part {
    html: String,
    hints: Vec<Hint>,
    comments: Vec<CommentView>,
}

#[derive(Clone, Serialize)]
pub struct CommentView {
    id: String,
    /// `None` if a later upload has no such file.
    pub file: Option<usize>,
    line: usize,
    last_line: usize,
    words: WordsView,
    /// It and its rivals, if it has any.
    sides: Vec<Side>,
}

/// One of several comments that may be about the same thing.
#[derive(Clone, Serialize)]
struct Side {
    comment: String,
    by: String,
    cost: Points,
    criterion: String,
    line: usize,
    last_line: usize,
    text: String,
}

impl Subject<'_> {
    pub fn sources(&self) -> &[SourceFile] {
        self.site.marking.sources(self.at)
    }

    /// One that does not count yet is shown under its rival.
    pub fn comments(&self) -> Vec<CommentView> {
        let (sources, marks) = (self.sources(), &self.feedback.marks);
        let all = marks.comments(sources);
        let view = |comment: &Comment| {
            let place = &comment.place;
            let versions = marks.versions(&Item::Words(place.words.clone()));
            Some(CommentView {
                id: comment.id.clone(),
                file: sources.iter().position(|it| it.path == place.file),
                line: place.line,
                last_line: place.last_line,
                words: self.site.words_view(&place.words, &versions)?,
                sides: self.sides(comment, &all),
            })
        };
        all.iter().filter(|comment| comment.counts).filter_map(view).collect()
    }

    fn sides(&self, comment: &Comment, all: &[Comment]) -> Vec<Side> {
        let side = |Comment { id, words, entry, place, .. }: &Comment| Side {
            comment: id.clone(),
            by: entry.by.clone(),
            cost: words.cost,
            criterion: words.criterion.clone(),
            line: place.line,
            last_line: place.last_line,
            text: self.site.mask.text(&words.text),
        };
        let own = (!comment.rivals.is_empty()).then(|| side(comment));
        let rivals = all.iter().filter(|it| comment.rivals.contains(&it.id));
        own.into_iter().chain(rivals.map(side)).collect()
    }

    pub fn files(
        &self,
        hints: &[&Hint],
        comments: &[CommentView],
    ) -> Vec<FileView> {
        let mut room = MOST_LINES;
        let view = |(index, file): (usize, &SourceFile)| {
            let lines = lines(file, room);
            room -= lines.len();
            FileView {
                path: file.path.clone(),
                left_out: file.text.lines().count().saturating_sub(lines.len()),
                parts: parts(index, &lines, hints, comments),
            }
        };
        self.covered.shown().enumerate().map(view).collect()
    }
}

/// The rows are written here, since a template is slow for thousands of them.
fn parts(
    file: usize,
    lines: &[String],
    hints: &[&Hint],
    comments: &[CommentView],
) -> Vec<Part> {
    let (mut parts, mut html) = (Vec::new(), String::new());
    let own: Vec<_> =
        comments.iter().filter(|it| it.file == Some(file)).collect();
    for (number, line) in (1..).zip(lines) {
        let is_commented =
            own.iter().any(|it| (it.line..=it.last_line).contains(&number));
        let class = if is_commented { "line commented" } else { "line" };
        let _ = write!(
            html,
            "<div class=\"{class}\" id=\"L{file}-{number}\"><i>{number}</i>\
             <code>{line}</code></div>"
        );
        let hints = hints.iter().filter(|it| it.place == Some((file, number)));
        let hints: Vec<_> = hints.map(|&hint| hint.clone()).collect();
        let here =
            own.iter().filter(|it| it.last_line.min(lines.len()) == number);
        let comments: Vec<_> = here.map(|&comment| comment.clone()).collect();
        if number == lines.len() || !hints.is_empty() || !comments.is_empty() {
            parts.push(Part {
                html: std::mem::take(&mut html),
                hints,
                comments,
            });
        }
    }
    parts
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

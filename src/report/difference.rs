//! What was expected and what came, around their first difference.

use super::Words;
use super::messages::Caption;
use super::style::{BAD, FAINT, WIDTH, paint};
use crate::support::text::shorten;

pub const LABEL: usize = 10;
/// For text, after the indent and the label.
pub const ROOM: usize = WIDTH - 2 - LABEL;
/// Lines shown of each side, from the one that differs.
const LINES: usize = 2;

pub fn labelled(label: &str, text: &str) -> String {
    format!("{}{text}", paint(FAINT, format!("{label:LABEL$}")))
}

/// Only the first line has the label.
pub fn under_label(
    label: &str,
    lines: impl IntoIterator<Item = String>,
) -> Vec<String> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| labelled(label, &line)).collect()
}

pub fn render(expected: &str, actual: &str, words: &Words) -> Vec<String> {
    let at = crate::support::text::common_prefix(expected, actual);
    if expected == actual {
        return Vec::from_iter(agreed(actual, words));
    }
    let start = expected[..at].rfind('\n').map_or(0, |it| it + 1);
    let column = expected[start..at].chars().count();
    // A difference far to the right is scrolled into view.
    let skip = column.saturating_sub(ROOM - 20);
    let is_blank = |text: &str| text[at..].starts_with(char::is_whitespace);
    let view = View {
        skip,
        shows_blanks: is_blank(expected) || is_blank(actual),
        words,
    };

    let mut lines = Vec::from_iter(agreed(&expected[..start], words));
    lines.extend(view.side(Caption::ExpectedLabel, &expected[start..]));
    let mut came = view.side(Caption::GotLabel, &actual[start..]);
    if actual.len() > start {
        let here = words.say(Caption::FirstDifference);
        let marker = format!("{}^ {here}", " ".repeat(column - skip));
        let marker = shorten(&marker, ROOM);
        came.insert(1, labelled("", &paint(BAD, marker)));
    }
    lines.extend(came);
    lines
}

/// The last of the lines that were right.
fn agreed(text: &str, words: &Words) -> Option<String> {
    let last = text.lines().rfind(|line| !line.trim().is_empty())?;
    let remark = Caption::LinesAsExpected { lines: text.lines().count() };
    let remark = format!("  {}", words.say(remark));
    let last = shorten(last.trim_end(), ROOM.saturating_sub(remark.len()));
    let label = words.say(Caption::PrintedLabel);
    Some(labelled(&label, &(last + &paint(FAINT, remark))))
}

struct View<'a> {
    words: &'a Words,
    skip: usize,
    shows_blanks: bool,
}

impl View<'_> {
    fn side(&self, label: Caption, text: &str) -> Vec<String> {
        let all: Vec<&str> = text.split_inclusive('\n').collect();
        let mut lines: Vec<String> =
            all.iter().take(LINES).map(|it| self.line(it)).collect();
        match (lines.last_mut(), all.len().saturating_sub(LINES)) {
            (None, _) => {
                lines.push(paint(FAINT, self.words.say(Caption::NoText)))
            }
            (Some(last), more @ 1..) if last.chars().count() + 12 < ROOM => {
                let more = match text.ends_with('…') {
                    true => Caption::MoreText,
                    false => Caption::MoreLines { lines: more },
                };
                *last += &paint(FAINT, format!("  {}", self.words.say(more)));
            }
            _ => {}
        }
        under_label(&self.words.say(label), lines)
    }

    /// Spaces at a line's end always show; the others if they are the matter.
    fn line(&self, line: &str) -> String {
        let bare = line.trim_end_matches('\n');
        let text = bare.trim_end_matches(' ');
        let shown = match self.shows_blanks || bare.is_empty() {
            true => line.replace(' ', "·").replace('\n', "⏎"),
            false => text.to_owned() + &"·".repeat(bare.len() - text.len()),
        };
        let shown: String = shown.chars().skip(self.skip).collect();
        shorten(&shown, ROOM)
    }
}

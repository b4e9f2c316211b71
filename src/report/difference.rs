//! What was expected and what came, around their first difference.

use super::style::{BAD, FAINT, WIDTH, paint};
use crate::text::count;

const LABEL: usize = 10;
/// For text, after the indent and the label.
pub const ROOM: usize = WIDTH - 2 - LABEL;
/// Lines shown of each side, from the one that differs.
const LINES: usize = 2;

pub fn labelled(label: &str, text: &str) -> String {
    format!("{}{text}", paint(FAINT, format!("{label:LABEL$}")))
}

pub fn render(expected: &str, actual: &str) -> Vec<String> {
    let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b);
    let at: usize = same.map(|(it, _)| it.len_utf8()).sum();
    if expected == actual {
        let last = actual.lines().next_back().unwrap_or_default();
        let shown = crate::text::shorten(last, ROOM);
        return vec![
            labelled("came", &shown),
            labelled("", &paint(FAINT, "(all as expected, up to here)")),
        ];
    }
    let start = expected[..at].rfind('\n').map_or(0, |it| it + 1);
    let column = expected[start..at].chars().count();
    // A difference far to the right is scrolled into view.
    let skip = column.saturating_sub(ROOM - 10);
    let is_blank = |text: &str| text[at..].starts_with(char::is_whitespace);
    let view =
        View { skip, shows_blanks: is_blank(expected) || is_blank(actual) };

    let mut lines = Vec::new();
    let agreed = expected[..start].lines().count();
    if agreed > 0 {
        let words = format!("({} as expected, then:)", count(agreed, "line"));
        lines.push(paint(FAINT, words));
    }
    lines.extend(view.side("expected", &expected[start..]));
    let mut came = view.side("came", &actual[start..]);
    if actual.len() > start {
        let marker = format!("{}^ first difference", " ".repeat(column - skip));
        let marker = crate::text::shorten(&marker, ROOM);
        came.insert(1, labelled("", &paint(BAD, marker)));
    }
    lines.extend(came);
    lines
}

struct View {
    skip: usize,
    shows_blanks: bool,
}

impl View {
    fn side(&self, label: &str, text: &str) -> Vec<String> {
        let all: Vec<&str> = text.split_inclusive('\n').collect();
        let mut lines: Vec<String> =
            all.iter().take(LINES).map(|it| self.line(it)).collect();
        match (lines.last_mut(), all.len().saturating_sub(LINES)) {
            (None, _) => lines.push(paint(FAINT, "(nothing)")),
            (Some(last), more @ 1..) if last.chars().count() + 12 < ROOM => {
                *last += &paint(FAINT, format!("  (+{})", count(more, "line")));
            }
            _ => {}
        }
        let labels = [label].into_iter().chain(std::iter::repeat(""));
        labels.zip(lines).map(|(label, line)| labelled(label, &line)).collect()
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
        crate::text::shorten(&shown, ROOM)
    }
}

//! What was expected and what came, around their first difference.

use super::style::{BAD, FAINT, WIDTH, paint};
use crate::support::text::{count, shorten};

const LABEL: usize = 10;
/// For text, after the indent and the label.
pub const ROOM: usize = WIDTH - 2 - LABEL;
/// Lines shown of each side, from the one that differs.
const LINES: usize = 2;

pub fn labelled(label: &str, text: &str) -> String {
    format!("{}{text}", paint(FAINT, format!("{label:LABEL$}")))
}

pub fn render(expected: &str, actual: &str) -> Vec<String> {
    let at = crate::support::text::common_prefix(expected, actual);
    if expected == actual {
        return Vec::from_iter(agreed(actual));
    }
    let start = expected[..at].rfind('\n').map_or(0, |it| it + 1);
    let column = expected[start..at].chars().count();
    // A difference far to the right is scrolled into view.
    let skip = column.saturating_sub(ROOM - 10);
    let is_blank = |text: &str| text[at..].starts_with(char::is_whitespace);
    let view =
        View { skip, shows_blanks: is_blank(expected) || is_blank(actual) };

    let mut lines = Vec::from_iter(agreed(&expected[..start]));
    lines.extend(view.side("expected", &expected[start..]));
    let mut came = view.side("came", &actual[start..]);
    if actual.len() > start {
        let marker = format!("{}^ first difference", " ".repeat(column - skip));
        let marker = shorten(&marker, ROOM);
        came.insert(1, labelled("", &paint(BAD, marker)));
    }
    lines.extend(came);
    lines
}

/// The last of the lines that were right.
fn agreed(text: &str) -> Option<String> {
    let last = text.lines().rfind(|line| !line.trim().is_empty())?;
    let lines = count(text.lines().count(), "line");
    let remark = format!("  ({lines} as expected)");
    let last = shorten(last.trim_end(), ROOM - remark.len());
    Some(labelled("printed", &(last + &paint(FAINT, remark))))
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
                let is_cut = text.ends_with('…');
                let more =
                    if is_cut { "more".into() } else { count(more, "line") };
                *last += &paint(FAINT, format!("  (+{more})"));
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
        shorten(&shown, ROOM)
    }
}

//! Cuts text into rows and cells.

use super::Row;

const SEPARATORS: [u8; 5] = [b':', b'|', b'\t', b';', b','];

/// Excel's `sep=;` line, and the text after it.
pub fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.trim_start().split_once(['\r', '\n'])?;
    match first.as_bytes() {
        [b's', b'e', b'p', b'=', separator] => {
            Some((*separator, rest.trim_start_matches('\n')))
        }
        _ => None,
    }
}

/// The commonest in the first line.
pub fn separator(text: &str) -> u8 {
    let first = text.split(['\r', '\n']).next().unwrap_or_default();
    let unquoted: String = first.split('"').step_by(2).collect();
    let count =
        |separator: &u8| unquoted.bytes().filter(|it| it == separator).count();
    SEPARATORS.into_iter().max_by_key(count).unwrap_or(b',')
}

/// The text from the start of each line that is not blank.
pub fn from_each_line(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.split_inclusive(['\r', '\n']).filter_map(move |line| {
        let rest = &text[start..];
        start += line.len();
        (!line.trim().is_empty()).then_some(rest)
    })
}

/// Without the blank ones. The text starts on `first_line` of its file.
pub fn rows(text: &str, separator: u8, first_line: u64) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    let (mut line, mut counted) = (first_line, 0);
    let mut rows = Vec::new();
    // Text from memory, with rows of any length, cannot fail to parse.
    for record in reader.from_reader(text.as_bytes()).records().flatten() {
        let after_last = record.position().map_or(0, |it| it.byte() as usize);
        let start = text.len()
            - text[after_last..].trim_start_matches(['\r', '\n']).len();
        line += line_ends(&text[counted..start]);
        counted = start;
        if record.iter().any(|it| !it.trim().is_empty()) {
            rows.push(Row {
                line,
                cells: record.iter().map(String::from).collect(),
            });
        }
    }
    rows
}

/// The line of a cell that opens a quote, runs over a line's end, and does not
/// end where the quote does. The CSV reader lets that pass.
pub fn line_of_stray_quote(text: &str, separator: u8) -> Option<u64> {
    let is_cell_end = |letter: char| {
        letter == char::from(separator) || letter == '\r' || letter == '\n'
    };
    let mut rest = text;
    while !rest.is_empty() {
        if let Some(inside) = rest.strip_prefix('"') {
            let (cell, after) = quoted_part(inside);
            let is_closed = after.is_some_and(|rest| {
                rest.trim_start_matches(' ')
                    .chars()
                    .next()
                    .is_none_or(is_cell_end)
            });
            if !is_closed && cell.contains(['\r', '\n']) {
                return Some(1 + line_ends(&text[..text.len() - rest.len()]));
            }
            rest = after?;
        }
        rest = rest.split_once(is_cell_end)?.1;
    }
    None
}

/// The text up to the first quote that is not doubled, and what follows that.
fn quoted_part(text: &str) -> (&str, Option<&str>) {
    let mut rest = text;
    while let Some((_, after)) = rest.split_once('"') {
        match after.strip_prefix('"') {
            Some(more) => rest = more,
            None => {
                return (&text[..text.len() - after.len() - 1], Some(after));
            }
        }
    }
    (text, None)
}

pub fn line_ends(text: &str) -> u64 {
    text.matches('\n').count().max(text.matches('\r').count()) as u64
}

//! Cuts text into rows and cells.

use csv::StringRecord;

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

/// The commonest in the first line, outside its quoted headings.
pub fn separator(text: &str) -> u8 {
    let first = text.split(['\r', '\n']).next().unwrap_or_default();
    let unquoted: String = first.split('"').step_by(2).collect();
    let count =
        |&separator: &u8| unquoted.matches(char::from(separator)).count();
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
    // The reader counts no line that ends in CR alone, as a Mac's may.
    let (mut line, mut counted) = (first_line, 0);
    let (mut reader, mut record) =
        (reader(text, separator), StringRecord::new());
    let (mut rows, mut end) = (Vec::new(), 0);
    // Text from memory, with rows of any length, cannot fail to parse.
    while let Ok(true) = reader.read_record(&mut record) {
        let start =
            text.len() - text[end..].trim_start_matches(['\r', '\n']).len();
        line += line_ends(&text[counted..start]);
        (counted, end) = (start, reader.position().byte() as usize);
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            let has_open_quote =
                record.iter().any(|cell| is_open(cell, &text[start..end]));
            let cells = record.iter().map(String::from).collect();
            rows.push(Row { line, cells, has_open_quote });
        }
    }
    rows
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes())
}

/// The reader lets a stray quote run on over the next rows. It then gives a
/// cell of several lines that does not stand between two quotes in its `row`.
fn is_open(cell: &str, row: &str) -> bool {
    cell.contains(['\r', '\n']) && {
        let written = cell.trim_end_matches(' ').replace('"', "\"\"");
        let opening = format!("\"{written}");
        let mut rests = row
            .match_indices(&opening)
            .map(|(at, _)| &row[at + opening.len()..]);
        !rests.any(|rest| rest.trim_start_matches(' ').starts_with('"'))
    }
}

pub fn line_ends(text: &str) -> u64 {
    text.matches('\n').count().max(text.matches('\r').count()) as u64
}

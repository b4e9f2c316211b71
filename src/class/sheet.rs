//! CSV as spreadsheets and platforms save it, and CSV that is safe to open.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ClassError;
use crate::class::error::Result;
use crate::support::text;
use crate::upload;

const LARGEST: u64 = 32 << 20;
const SEPARATORS: [u8; 5] = [b':', b'|', b'\t', b';', b','];
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

const STRAY_QUOTE: &str = "a quote is not closed, so the rows after it would \
    become a part of this cell. Close or remove it";

pub struct Sheet {
    pub path: PathBuf,
    pub dialect: Dialect,
    pub header: Vec<String>,
    /// Without the blank ones.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub encoding: &'static Encoding,
    pub has_bom: bool,
    pub separator: u8,
    pub has_crlf: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Sheet> {
        let bytes = upload::read_at_most(path, LARGEST)?;
        let too_large = format!(
            "it is over the limit of {} MB. Export only this class",
            LARGEST >> 20
        );
        Sheet::parse(
            path,
            &bytes.ok_or_else(|| ClassError::about(path, too_large))?,
        )
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Sheet, ClassError> {
        let refuse = |problem| Err(ClassError::about(path, problem));
        let (encoding, mark) = text::encoding_of(bytes);
        let whole = encoding.decode_without_bom_handling(&bytes[mark..]).0;
        if whole.contains('\0') {
            return refuse(
                "this is not CSV. Save the sheet as CSV, and give that",
            );
        }
        let (separator, text) = separator(whole.trim_end_matches('\x1a'));
        let mut rows =
            rows(text, separator, whole.starts_with("sep=")).into_iter();
        let Some(header) = rows.next() else {
            return refuse(
                "it is empty. Give a CSV file with a row of headings",
            );
        };
        let sheet = Sheet {
            path: path.to_owned(),
            dialect: Dialect {
                encoding,
                has_bom: mark > 0,
                separator,
                has_crlf: text.contains("\r\n"),
            },
            header: header.cells,
            rows: rows.collect(),
        };
        sheet.check_shape(text, whole.starts_with("sep="))?;
        Ok(sheet)
    }

    /// Either mistake would put a value in another's place, unseen.
    fn check_shape(
        &self,
        text: &str,
        is_after_a_line: bool,
    ) -> Result<(), ClassError> {
        let spills = |row: &&Row| {
            row.cells
                .iter()
                .skip(self.header.len())
                .any(|it| !it.trim().is_empty())
        };
        if let Some(row) = self.rows.iter().find(spills) {
            return Err(self.error(
                row,
                "there are more cells than headings. Put quotes around a cell \
                 with a separator in it",
            ));
        }
        match line_of_stray_quote(text, self.dialect.separator) {
            Some(line) => Err(ClassError::Line {
                path: self.path.clone(),
                line: line + u64::from(is_after_a_line),
                problem: STRAY_QUOTE.into(),
            }),
            None => Ok(()),
        }
    }

    /// A warning, if its encoding had to be assumed.
    pub fn encoding_notice(&self) -> Option<String> {
        let name = self.path.file_name().unwrap_or_default().display();
        (self.dialect.encoding == WINDOWS_1252)
            .then(|| text::assumed_encoding(name).to_string())
    }

    /// Refuses a cell of several lines, one of which `is_row` takes for a row.
    /// Two stray quotes can make good CSV of the rows between them.
    pub fn refuse_rows_in_cells(
        &self,
        is_row: impl Fn(&[&str]) -> bool,
    ) -> Result<(), ClassError> {
        let holds_a_row = |cell: &String| {
            cell.split(['\r', '\n']).skip(1).any(|line| {
                is_row(&Vec::from_iter(
                    line.split(char::from(self.dialect.separator)),
                ))
            })
        };
        let row =
            self.rows.iter().find(|row| row.cells.iter().any(holds_a_row));
        row.map_or(Ok(()), |row| Err(self.error(row, STRAY_QUOTE)))
    }

    /// Letter case, blank space, `_` and `-` do not matter.
    pub fn column(&self, name: &str) -> Option<usize> {
        fn plain(heading: &str) -> impl Iterator<Item = char> {
            let is_gap = |it: char| it.is_whitespace() || "_-".contains(it);
            let letters = heading.chars().filter(move |&it| !is_gap(it));
            letters.flat_map(char::to_lowercase)
        }
        self.header.iter().position(|it| plain(it).eq(plain(name)))
    }

    pub fn required(&self, name: &str) -> Result<usize, ClassError> {
        let headings = text::quote(&self.header.join(", "));
        let problem = format!(
            "there is no column `{name}` among {headings}. Put the headings in \
             the first row"
        );
        self.column(name).ok_or_else(|| ClassError::about(&self.path, problem))
    }

    pub fn error(&self, row: &Row, problem: impl ToString) -> ClassError {
        ClassError::Line {
            path: self.path.clone(),
            line: row.line,
            problem: problem.to_string(),
        }
    }
}

impl Row {
    /// Trimmed; empty if there is no such column.
    pub fn at(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column
            .into()
            .and_then(|it| self.cells.get(it))
            .map_or("", |it| it.trim());
        cell.strip_prefix('\'')
            .filter(|it| it.starts_with(FORMULA))
            .unwrap_or(cell)
    }
}

/// The commonest in the headings, and the text without Excel's `sep=` line.
fn separator(text: &str) -> (u8, &str) {
    let first = text
        .split(['\r', '\n'])
        .find(|it| !it.trim().is_empty())
        .unwrap_or_default();
    if let [b's', b'e', b'p', b'=', separator] = first.as_bytes() {
        return (
            *separator,
            text.trim_start()[first.len()..].trim_start_matches(['\r', '\n']),
        );
    }
    let unquoted: String = first.split('"').step_by(2).collect();
    let count =
        |separator: &u8| unquoted.bytes().filter(|it| it == separator).count();
    (SEPARATORS.into_iter().max_by_key(count).unwrap_or(b','), text)
}

/// The line of a cell that opens a quote, runs over a line's end, and does not
/// end where the quote does. The CSV reader lets that pass.
fn line_of_stray_quote(text: &str, separator: u8) -> Option<u64> {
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

fn line_ends(text: &str) -> u64 {
    text.matches('\n').count().max(text.matches('\r').count()) as u64
}

fn rows(text: &str, separator: u8, is_after_a_line: bool) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    let (mut line, mut counted) = (1 + u64::from(is_after_a_line), 0);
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

impl Dialect {
    pub const PLAIN: Dialect = Dialect {
        encoding: UTF_8,
        has_bom: false,
        separator: b',',
        has_crlf: false,
    };

    pub fn write(self, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
        self.write_with(csv::QuoteStyle::Necessary, rows)
    }

    pub fn write_with(
        self,
        quotes: csv::QuoteStyle,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Vec<u8> {
        let end = if self.has_crlf {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .terminator(end)
            .quote_style(quotes)
            .flexible(true)
            .from_writer(Vec::new());
        for row in rows {
            writer.write_record(row).expect("memory can be written to");
        }
        let bytes = writer.into_inner().expect("memory can be written to");
        let mark = if self.has_bom { "\u{feff}" } else { "" };
        self.encode(&(mark.to_owned() + &String::from_utf8_lossy(&bytes)))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        // The library only decodes UTF-16.
        match self.encoding {
            it if it == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            it if it == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            it => it.encode(text).0.into_owned(),
        }
    }
}

/// A cell that a spreadsheet shows as text, and never works out.
pub fn as_text(text: &str) -> String {
    let mark = if text.trim_start().starts_with(FORMULA) { "'" } else { "" };
    mark.to_owned() + &text::printable(text)
}

/// Reads `7.5`, `7,5` and `1,000.00`: the last mark is the decimal one.
pub fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, ""));
    let whole = whole.replace(['.', ',', ' ', '\u{a0}', '\u{202f}'], "");
    let digits = whole.chars().chain(fraction.chars());
    let is_number = digits.clone().count() > 0
        && digits.into_iter().all(|it| it.is_ascii_digit());
    format!("0{whole}.{fraction}").parse().ok().filter(|_| is_number)
}

/// An id as it is after a spreadsheet has taken it for a number.
pub fn without_zeros(id: &str) -> &str {
    if is_digits(id) { id.trim_start_matches('0') } else { id }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Sheet, String> {
        Sheet::parse("a.csv".as_ref(), text.as_bytes())
            .map_err(|it| it.to_string())
    }

    #[test]
    fn a_sheet_is_written_back_as_it_came() {
        let latin = b"id;name\r\n1;\"P\xe4iv\xe4;\r\nx\"\r\n".to_vec();
        let wide = "\u{feff}id\tname\n1\t漢\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [latin, wide, "\u{feff}id,name\n1,\"a,b\"\n".into()] {
            let Sheet { dialect, header, rows, .. } =
                Sheet::parse("a.csv".as_ref(), &bytes).unwrap();
            assert_eq!(header, ["id", "name"]);
            let rows = rows.into_iter().map(|it| it.cells);
            assert_eq!(dialect.write([header].into_iter().chain(rows)), bytes);
        }
    }

    #[test]
    fn a_shifted_or_swallowed_cell_gets_its_line() {
        for (text, start) in [
            ("id,x\r\n\r\n1,2\r\n2,1,5\r\n", "a.csv:4: there are more cells"),
            ("sep=;\nid;x\n1;\"a\n2;b\n", "a.csv:3: a quote is not closed"),
            ("id,x\n1,a\n2,\"b\n3,\"c\n", "a.csv:3: a quote is not closed"),
            ("PK\x03\x04\0", "a.csv: this is not CSV"),
            (" \n", "a.csv: it is empty"),
        ] {
            let error = parse(text).err().unwrap();
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    fn numbers_have_either_decimal_mark() {
        let read =
            ["7", "7,5", ".5", "1,000.25", "-1", "1e3", "", "EX"].map(number);
        assert_eq!(
            read,
            [
                Some(7.0),
                Some(7.5),
                Some(0.5),
                Some(1000.25),
                None,
                None,
                None,
                None
            ]
        );
    }
}
